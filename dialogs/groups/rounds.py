"""A round's life cycle: a first vote, an optional second vote, and then a reveal or a stop."""

from msgspec.structs import replace

from content.course import Course
from content.item import Item
from dialogs.actions import groups
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.groups.held_solutions import is_item_held
from dialogs.groups.lookup import RoundView, find_open_round, find_open_set, load_settings
from dialogs.groups.notices import send_throttled_notice
from dialogs.groups.permissions import get_starter_id, require_admin
from dialogs.groups.round_messages import (
    RoundTimer,
    close_round,
    open_vote,
    refresh_message,
    repost_round,
)
from dialogs.groups.scoring import reveal_round
from dialogs.groups.submissions import end_vote, list_final_submissions
from dialogs.interaction.attempts import create_attempt
from dialogs.lookup import find_by_name
from dialogs.messages import Message
from dialogs.questions.round_secrecy import select_group_results
from dialogs.questions.rounds import grade_submissions, is_split, requires_private_chat
from dialogs.state import AttemptMode, Round
from dialogs.views import buttons
from dialogs.views.assignment_rules import RuleNotice
from dialogs.views.group_notices import GroupNotice
from dialogs.views.group_sets import render_ending_prompt
from dialogs.views.groups import describe_time_until_reveal, render_unknown_exercise
from dialogs.views.round_results import render_first_vote

ROUND_CODE_LENGTH = 10
_INTRODUCTORY_LESSON_COUNT = 2
_MAX_QUEUE_DELAY_SECONDS = 15
_MIN_ANSWERS_FOR_REVOTE = 2


def require_no_open_round(context: TurnContext) -> bool:
    """Return whether the chat has no open round. If it has one, say so."""
    if find_open_round(context, context.state.round_code):
        send_throttled_notice(context, GroupNotice.ROUND_ALREADY_OPEN)
        return False
    return True


def create_round_attempt(context: TurnContext, item: Item) -> AttemptView:
    view = create_attempt(context, item, AttemptMode.ROUND, prefers_variant=True)
    if not item.lesson.owner:
        return view
    return AttemptView(item, replace(view.attempt, group_id=context.chat_key.chat_id))


def post_round(
    context: TurnContext,
    view: AttemptView,
    starter_id: int,
    *,
    in_lesson: bool = False,
    preamble: str = "",
    scheduled_seconds: int = 0,
) -> None:
    """Post a new round. `scheduled_seconds` is the length of a daily or weekly one."""
    if is_item_held(context, view.item):
        if in_lesson:
            message = Message(RuleNotice.ROUND_HELD, [[buttons.NEXT]])
            context.responses.send(message.with_preamble(preamble))
        else:
            send_throttled_notice(context, RuleNotice.ROUND_HELD)
        return
    settings = load_settings(context)
    number = settings.round_count + 1
    context.add_change(replace(settings, round_count=number, is_bot_removed=False))
    round_ = Round(
        context.generate_code(ROUND_CODE_LENGTH),
        context.chat_key,
        view.attempt,
        number,
        scheduled_seconds or settings.round_seconds,
        starter_id=starter_id,
        in_lesson=in_lesson,
        is_scheduled=bool(scheduled_seconds),
    )
    open_vote(context, round_, view, preamble)


def list_introductory_items(course: Course) -> list[Item]:
    """Return the problems with variants that a group can be asked before any lesson."""
    items = [i for i in course.practice_items if i.spec.vary and i.model_class.is_introductory]
    # Later lessons ask harder questions of the same models.
    lessons = list(course.lessons.values())[:_INTRODUCTORY_LESSON_COUNT]
    skills = {skill for lesson in lessons for item in lesson.exercises for skill in item.skills}
    return [item for item in items if skills.issuperset(item.skills)] or items


def start_round(context: TurnContext, action: groups.StartRound) -> None:
    if not require_no_open_round(context):
        return
    if context.event.queue_delay > _MAX_QUEUE_DELAY_SECONDS:
        send_throttled_notice(context, GroupNotice.GROUP_RATE_LIMITED)
    elif item := _select_item(context, action.query):
        post_round(context, create_round_attempt(context, item), get_starter_id(context))
    else:
        send_throttled_notice(context, render_unknown_exercise(context.course))


def start_next_round(context: TurnContext, action: groups.StartNextRound) -> None:
    if action.round_code in (context.state.round_code, context.state.scheduled_round_code):
        start_round(context, groups.StartRound())
    elif require_no_open_round(context):
        context.responses.answer_callback(GroupNotice.EARLIER_ROUND)


def reveal_open_round(context: TurnContext, _: groups.RevealOpenRound) -> None:
    if not (found := find_open_round(context, context.state.round_code)):
        _respond_without_round(context)
    elif require_admin(
        context, GroupNotice.STARTER_OR_ADMIN_ONLY, starter_id=found.round.starter_id
    ):
        reveal_round(context, *found)


def request_reveal(context: TurnContext, action: groups.RequestReveal) -> None:
    if not (found := _require_control(context, action)):
        return
    round_, view = found
    if _can_revote(found) and not round_.revote_offered and _is_group_split(context, found):
        context.add_change(replace(round_, revote_offered=True))
        context.responses.answer_callback(GroupNotice.REVOTE_OFFER, show_alert=True)
    else:
        reveal_round(context, round_, view)


def start_revote(context: TurnContext, action: groups.StartRevote) -> None:
    if not (found := _require_control(context, action)):
        return
    round_, view = found
    results = grade_submissions(view, list_final_submissions(context, round_, view))
    if not _can_revote(found):
        context.responses.answer_callback(GroupNotice.REVOTE_ALREADY_OPEN)
    elif len(results) < _MIN_ANSWERS_FOR_REVOTE:
        context.responses.answer_callback(GroupNotice.TOO_FEW_ANSWERS)
    else:
        submissions = end_vote(context, round_, view)
        # Only the first vote's message is shown as closed. The round itself stays open.
        refresh_message(context, replace(round_, revealed_at=context.now), view, submissions)
        summary = render_first_vote(select_group_results(view, round_, results))
        open_vote(context, replace(round_, vote_number=2, first_vote_summary=summary), view)


def stop_round(context: TurnContext, _: groups.StopRound) -> None:
    found = find_open_round(context, context.state.round_code)
    lesson_state, sender = context.state.group_lesson, context.event.sender
    starter_id = lesson_state.starter_id if lesson_state else None
    is_lesson_starter = sender.id == starter_id
    if found and not is_lesson_starter:
        starter_id = found.round.starter_id
    if not found and not lesson_state:
        _respond_without_round(context)
    elif require_admin(context, GroupNotice.STOP_IS_ADMIN_ONLY, starter_id=starter_id):
        if found:
            close_round(context, replace(found.round, is_stopped=True), found.view)
        # Any member can start a round between a lesson's rounds, so that gives no right to end it.
        if lesson_state and not (sender.is_admin or is_lesson_starter):
            context.responses.send_notice(GroupNotice.LESSON_STILL_OPEN)
        else:
            context.chat.update(group_lesson=None)
            context.responses.send_notice(GroupNotice.ROUND_STOPPED)


def handle_round_timer(context: TurnContext, round_: Round, timer: RoundTimer) -> None:
    if not (view := context.resolve_attempt(round_.attempt)):
        if timer is RoundTimer.CLOSE:
            context.add_change(replace(round_, revealed_at=context.now, is_stopped=True))
            context.responses.send_notice(GroupNotice.ROUND_EXERCISE_CHANGED)
    elif timer is RoundTimer.COUNTER:
        refresh_message(context, round_, view)
    elif timer is RoundTimer.NUDGE:
        repost_round(context, round_, view, GroupNotice.CLOSING_SOON)
    elif load_settings(context).is_bot_removed:  # nobody could see a reveal, so nothing counts
        close_round(context, replace(round_, is_stopped=True), view)
    else:
        reveal_round(context, round_, view)


def _respond_without_round(context: TurnContext) -> None:
    """Respond to /reveal or /stop, which may have been meant for a round that has just closed."""
    if first := find_open_set(context):
        if require_admin(context, GroupNotice.SET_IS_STARTER_ONLY, starter_id=first.starter_id):
            send_throttled_notice(context, render_ending_prompt(first))
    elif find_open_round(context, context.state.scheduled_round_code):
        send_throttled_notice(context, GroupNotice.ONLY_SCHEDULED_ROUND)
    else:
        send_throttled_notice(context, GroupNotice.NO_OPEN_ROUND)


def _select_item(context: TurnContext, query: str) -> Item | None:
    """Return the exercise `query`, or draw one on that topic, or else an introductory one."""
    course = context.course
    exercises = {item_id: item for item_id, item in course.items.items() if not item.card}
    if query:
        items = course.practice_items_by_topic.get(query.lower())
    else:
        items = list_introductory_items(course)
    if not items or query.lower() in exercises:
        return find_by_name(query, exercises)
    # Prefer an item whose reveal does not show the solution of a lesson's exercise.
    items = [item for item in items if item.has_variant_solutions] or items
    previous = context.store.get_round(context.state.round_code)
    other_items = [item for item in items if not previous or item.id != previous.attempt.item_id]
    return context.rng.choice(other_items or items)


def _can_revote(found: RoundView) -> bool:
    return found.round.vote_number == 1 and not requires_private_chat(found.view)


def _is_group_split(context: TurnContext, found: RoundView) -> bool:
    round_, view = found
    results = grade_submissions(view, list_final_submissions(context, round_, view))
    return is_split(select_group_results(view, round_, results).counted)


def _require_control(context: TurnContext, action: groups.RoundAction) -> RoundView | None:
    """Return the open round if the sender may end it. Otherwise respond, and return None."""
    if not (found := find_open_round(context, action.round_code)):
        context.responses.answer_callback(GroupNotice.ROUND_CLOSED)
        return None
    is_allowed = require_admin(
        context,
        GroupNotice.STARTER_OR_ADMIN_ONLY,
        starter_id=found.round.starter_id,
        detail=describe_time_until_reveal(round(found.round.closes_at - context.now)),
    )
    return found if is_allowed else None
