"""Choosing a practice problem: on the weakest skill, on a named topic, or on a due skill."""

from collections.abc import Sequence

from content.item import Item
from content.skills import BASIC_SKILL_COUNT, SKILLS
from content.variants.generator import get_possible_misconceptions
from dialogs.actions.conversation import ChangeDifficulty
from dialogs.actions.learning import Practice, Review
from dialogs.context import TurnContext
from dialogs.html import join_paragraphs
from dialogs.lookup import find_closest_id
from dialogs.private.attempts import open_item
from dialogs.progress.knowledge_tracing import MasteryStatus, get_mastery_status
from dialogs.state import AttemptMode
from dialogs.views.conversation.small_talk import ConversationNotice
from dialogs.views.progress import render_nothing_due, render_practice_menu, render_review_opening

_MISCONCEPTION_WEIGHT = 3
_SKILL_INDEXES = frozendict((skill, index) for index, skill in enumerate(SKILLS))
_OPEN_STATUSES = (MasteryStatus.LEARNING, MasteryStatus.NEEDS_ANOTHER_STORY)


def handle_practice(context: TurnContext, action: Practice) -> None:
    open_practice_item(context, action.topic)


def handle_review(context: TurnContext, _: Review) -> None:
    open_review_item(context)


def change_difficulty(context: TurnContext, action: ChangeDifficulty) -> None:
    """Open the nearest problem in that direction, on the same skill if there is one."""
    if not (view := context.get_latest_attempt()):
        open_practice_item(context)
        return
    is_easier, current = action.direction == ChangeDifficulty.EASIER, view.item
    sign = -1 if is_easier else 1
    practice_items = [item for item in context.course.practice_items if item is not current]
    same_skill = [item for item in practice_items if {*item.skills} & {*current.skills}]
    met_skills = {*context.get_progress().skills, *current.skills, next(iter(SKILLS))}
    familiar = [item for item in practice_items if met_skills.issuperset(item.skills)]
    for items in (same_skill, familiar):
        if beyond := [i for i in items if sign * (i.spec.difficulty - current.spec.difficulty) > 0]:
            item, preamble = select_item(context, beyond), ""
            break
    else:
        level = [item for item in same_skill if item.spec.difficulty == current.spec.difficulty]
        item = select_item(context, level or same_skill or familiar)
        notices = ConversationNotice
        preamble = notices.NO_EASIER_PROBLEM if is_easier else notices.NO_HARDER_PROBLEM
    open_item(context, item, AttemptMode.PRACTICE, prefers_variant=True, preamble=preamble)


def open_practice_item(context: TurnContext, topic: str = "", preamble: str = "") -> None:
    """Open a problem on `topic`, which is a skill or a model, or else on the weakest skill."""
    items_by_topic = context.course.practice_items_by_topic
    topic = topic.lower() or _select_weakest_skill(context)
    if topic not in items_by_topic:
        titles = {skill: SKILLS[skill] for skill in context.course.practice_items_by_skill}
        if not (topic := find_closest_id(topic, titles) or ""):
            context.responses.send(render_practice_menu(context.course))
            return
    item = select_item(context, items_by_topic[topic])
    open_item(context, item, AttemptMode.PRACTICE, prefers_variant=True, preamble=preamble)


def open_review_item(context: TurnContext, preamble: str = "") -> None:
    if not (due_skills := context.recorder.list_due_skills()):
        day_count = min(context.recorder.count_days_until_due().values(), default=None)
        context.responses.send(render_nothing_due(day_count).with_preamble(preamble))
        return
    item = select_item(context, context.course.practice_items_by_skill[due_skills[0]])
    preamble = join_paragraphs(preamble, render_review_opening(due_skills))
    open_item(context, item, AttemptMode.REVIEW, prefers_variant=True, preamble=preamble)


def _select_weakest_skill(context: TurnContext) -> str:
    """Return the weakest skill met so far or, if none can progress today, the next new one."""
    estimates, skills = context.get_progress().skills, context.course.practice_items_by_skill
    met_skills = [skill for skill in skills if skill in estimates]
    met_skills.sort(key=lambda skill: estimates[skill].mastery)
    candidates = [
        *(skill for skill in met_skills if get_mastery_status(estimates[skill]) in _OPEN_STATUSES),
        *(skill for skill in skills if skill not in estimates),
        *met_skills,
    ]
    return candidates[0] if candidates else ""


def select_item(context: TurnContext, items: Sequence[Item]) -> Item:
    """Draw another story than the last, favouring those that test a recent misconception."""
    previous, progress = context.state.attempt, context.get_progress()
    # An item may also need a later skill, which the learner has not been taught.
    reached = max(min(map(_rank_item, items)), *map(_rank_skill, progress.skills), 0)
    items = [item for item in items if _rank_item(item) <= reached]
    items = [item for item in items if not previous or item.id != previous.item_id] or items
    # An item with only one solution is informative only once.
    items = [
        item
        for item in items
        if item.has_variant_solutions or item.id not in progress.with_first_outcome
    ] or items
    recent = progress.recent_misconceptions
    weights = [
        1 + _MISCONCEPTION_WEIGHT * len(get_possible_misconceptions(item).intersection(recent))
        for item in items
    ]
    return context.rng.choices(items, weights)[0]


def _rank_item(item: Item) -> int:
    return max(map(_rank_skill, item.skills), default=0)


def _rank_skill(skill: str) -> int:
    """Return the position of `skill` in teaching order. The basic skills count as one."""
    return max(_SKILL_INDEXES.get(skill, 0), BASIC_SKILL_COUNT - 1)
