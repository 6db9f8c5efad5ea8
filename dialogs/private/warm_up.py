"""The optional warm-up: offering it, and saving and restoring the attempt that it interrupts."""

from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.messages import Message
from dialogs.private.attempts import open_item, show_attempt
from dialogs.views.lessons import add_warm_up_offer, render_lesson_opening


def offer_warm_up(context: TurnContext, view: AttemptView, message: Message) -> Message:
    """Return `message`, with an offer of the warm-up if `view` is a question of the opening."""
    if view.item.lesson is not context.course.opening or view.attempt.is_closed:
        return message
    return add_warm_up_offer(message, context.course.warm_up)


def open_warm_up(context: TurnContext) -> None:
    """Save the chat's attempt and open the first card, unless the warm-up is already open."""
    lesson, view = context.course.warm_up, context.get_open_attempt()
    if view and view.item.lesson is lesson:
        show_attempt(context, view)
        return
    context.chat.update(interrupted_attempt=context.state.attempt)
    open_item(context, lesson.items[0], preamble=render_lesson_opening(lesson))


def restore_interrupted_attempt(context: TurnContext) -> None:
    """Make the attempt that `open_warm_up` saved, which may be None, the chat's attempt."""
    attempt = context.state.interrupted_attempt
    if (view := context.resolve_attempt(attempt)) and not view.attempt.is_closed:
        # /solve or a group's round may have graded it or shown its solution in the meantime.
        history = context.recorder.apply_history(view).attempt
        attempt = view.with_changes(
            solution_viewed=view.attempt.solution_viewed or history.solution_viewed,
            has_first_outcome=view.attempt.has_first_outcome or history.has_first_outcome,
        ).attempt
    context.chat.rotate_keyboard_token(attempt=attempt, interrupted_attempt=None)
