"""Opening, showing, suspending and closing a learner's attempt."""

from content.item import Item
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.html import join_paragraphs
from dialogs.interaction.assignment_rules import get_rules
from dialogs.interaction.attempts import create_attempt
from dialogs.interaction.interruptions import close_round_dialog, get_help_level
from dialogs.private.assigned_exercises import close_if_exhausted, describe_rules
from dialogs.private.miss_limits import exceeds_miss_limit
from dialogs.private.solver.own_attempt import leave_own_attempt
from dialogs.state import Attempt, AttemptMode, PrivateRoundDialog
from dialogs.state.records import ActivityKind
from dialogs.views.attempts import render_item, render_open_part
from dialogs.views.makeup import MakeupNotice

_MAX_SUSPENDED_ATTEMPTS = 3


def open_item(
    context: TurnContext,
    item: Item,
    mode: AttemptMode = AttemptMode.LESSON,
    *,
    prefers_variant: bool = False,
    preamble: str = "",
    original_item_id: str = "",
    target_misconception: str = "",
) -> None:
    """Start a new attempt at `item`, and show it after the paragraph `preamble`."""
    view = create_attempt(
        context,
        item,
        mode,
        prefers_variant=prefers_variant,
        target_misconception=target_misconception,
    )
    if original_item_id:
        view = view.with_changes(original_item_id=original_item_id)
    if exceeds_miss_limit(context, view):
        preamble = join_paragraphs(preamble, MakeupNotice.ANSWERS_KNOWN)
    if not item.card:
        view = context.recorder.apply_history(view)
        if view.attempt.is_variant and mode == AttemptMode.LESSON and get_rules(context, item):
            view = context.recorder.apply_variant_history(view)
        context.recorder.record_activity(ActivityKind.OPENED, view, part=mode.value)
    activate_attempt(context, view, preamble)


def activate_attempt(context: TurnContext, view: AttemptView, preamble: str = "") -> None:
    """Make `view` the open attempt. A partly answered lesson exercise is suspended."""
    leave_own_attempt(context)
    item, attempt = view
    state = context.state
    suspended = [other for other in state.suspended_attempts if other.item_id != item.id]
    if state.attempt and state.attempt.item_id != item.id and _should_suspend(state.attempt):
        suspended.append(state.attempt)
    is_in_lesson = (
        attempt.mode in (AttemptMode.LESSON, AttemptMode.REREAD) and item.lesson.exercises
    )
    is_warm_up = item.lesson is context.course.warm_up
    context.chat.rotate_keyboard_token(
        attempt=attempt,
        suspended_attempts=tuple(suspended[-_MAX_SUSPENDED_ATTEMPTS:]),
        lesson_id=item.lesson.id if is_in_lesson else state.lesson_id,
        interrupted_attempt=state.interrupted_attempt if is_warm_up else None,
        subdialog=None,
    )
    if not close_if_exhausted(context, view, preamble):
        show_attempt(context, view, preamble)


def close_attempt(context: TurnContext, view: AttemptView) -> None:
    context.chat.rotate_keyboard_token(attempt=view.with_changes(is_closed=True).attempt)


def show_attempt(context: TurnContext, view: AttemptView, preamble: str = "") -> None:
    """Send the story and the open part. Typed answers are then meant for `view`."""
    close_round_dialog(context)
    message = render_item(view, get_help_level(context, view))
    if rules_note := describe_rules(context, view):
        message = message.with_preamble(rules_note)
    context.responses.send(message.with_preamble(preamble))


def show_open_part(context: TurnContext, view: AttemptView, preamble: str) -> None:
    message = render_open_part(view, get_help_level(context, view))
    context.responses.send(message.with_preamble(preamble))


def get_current_attempt(context: TurnContext) -> AttemptView | None:
    """Return the attempt of an open round or exam, or else the learner's latest."""
    if isinstance(subdialog := context.state.subdialog, PrivateRoundDialog):
        return context.resolve_attempt(subdialog.attempt)
    return context.get_exam_attempt() or context.get_latest_attempt()


def _should_suspend(attempt: Attempt) -> bool:
    is_begun = bool(attempt.completed_parts or attempt.step_name)
    return is_begun and not attempt.is_closed and attempt.mode == AttemptMode.LESSON
