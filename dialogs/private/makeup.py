"""Passing an exercise that had too many misses, by solving a fresh problem on its skill."""

from content.item import Item
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.html import join_paragraphs
from dialogs.interaction.attempts import create_attempt
from dialogs.private.attempts import close_attempt, open_item
from dialogs.private.miss_limits import is_pending_exercise
from dialogs.progress.coverage import group_covered_items, list_lesson_skills
from dialogs.questions.guessing import estimate_guess_chance, get_miss_limit
from dialogs.state import Attempt, AttemptMode
from dialogs.views import makeup as makeup_views

# A guesser can try every problem in turn, so each must be far harder to guess than the exercise.
_MAX_GUESS_CHANCE = 0.02


def get_original_attempt(context: TurnContext, view: AttemptView) -> AttemptView | None:
    """Return a new attempt at the unsolved exercise that the makeup problem `view` decides."""
    if not (item := context.course.exercises.get(view.attempt.original_item_id)):
        return None
    attempt = Attempt(item.id, item.fingerprint, item.default_inputs, signature=item.signature)
    original = context.recorder.apply_history(AttemptView(item, attempt))
    return original if is_pending_exercise(context, original) else None


def continue_unsolved(context: TurnContext, view: AttemptView, feedback_text: str) -> None:
    """Follow the last correct answer of `view`, which does not solve it."""
    original = view if is_pending_exercise(context, view) else get_original_attempt(context, view)
    close_attempt(context, view)
    if original is None:
        context.responses.codes.append(makeup_views.MakeupNotice.NOT_SOLVED)
        context.responses.send(makeup_views.render_unsolved_practice().with_preamble(feedback_text))
    elif item := _select_problem(context, original.item):
        is_retry = original is not view
        offer = makeup_views.render_makeup_offer(original.item, is_retry=is_retry)
        open_item(
            context,
            item,
            AttemptMode.MAKEUP,
            prefers_variant=True,
            preamble=join_paragraphs(feedback_text, offer),
            original_item_id=original.item.id,
        )
    else:
        # The attempt must be open, because only then is a view of its solution recorded.
        reopened = create_attempt(context, original.item, AttemptMode.LESSON, prefers_variant=False)
        context.chat.update(attempt=context.recorder.apply_history(reopened).attempt)
        context.responses.codes.append(makeup_views.MakeupNotice.NO_FRESH_PROBLEM)
        message = makeup_views.render_solution_offer(original.item)
        context.responses.send(message.with_preamble(feedback_text))


def _select_problem(context: TurnContext, original: Item) -> Item | None:
    """Draw a problem that guessing cannot pass, in words like `original` if one is unseen."""
    items_by_skill = group_covered_items(context.course, [original.lesson])
    skills = original.skills or list_lesson_skills(original.lesson)
    items = [item for skill in skills for item in items_by_skill.get(skill, ())]
    seen_ids = context.get_progress().with_first_outcome
    candidates = [
        item
        for item in items
        if item.id not in seen_ids
        and get_miss_limit(item) is not None
        and estimate_guess_chance(item, 0) <= _MAX_GUESS_CHANCE
    ]
    varied = [item for item in items if item.has_variant_solutions]
    # A later exercise's story is left for its turn.
    varied = [item for item in varied if item in item.lesson.practice] or varied
    no_harder = [item for item in varied if item.spec.difficulty <= original.spec.difficulty]
    candidates = candidates or no_harder or varied
    return context.rng.choice(candidates) if candidates else None
