"""Help that is new each time: the item in other words, and worked examples."""

from zlib import crc32

from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.interaction.assignment_rules import count_available_hints, list_held_attempts
from dialogs.interaction.interruptions import build_resume_keyboard, send_with_resume_keyboard
from dialogs.messages import Message
from dialogs.state import AttemptMode
from dialogs.state.records import HelpKind
from dialogs.tutoring.examples import choose_example, compute_checksum
from dialogs.tutoring.focus import is_answer_secret
from dialogs.views.conversation.examples import iter_rephrasings, render_example
from dialogs.views.conversation.small_talk import ConversationNotice

_MAX_SHOWN_CHECKSUMS = 40


def send_help(
    context: TurnContext, view: AttemptView | None, message: Message, checksum: int | None = None
) -> None:
    """Send `message`, remember that it was shown, and record it as help if `view` is unsolved."""
    # Neither /solve's result nor a finished exam's question is the chat's attempt.
    is_result = view and view.is_own_problem and view.attempt.is_closed
    if view and not is_result and view.attempt.mode != AttemptMode.EXAM:
        checksum = _compute_text_checksum(message) if checksum is None else checksum
        shown = (*view.attempt.shown_checksums, checksum)[-_MAX_SHOWN_CHECKSUMS:]
        record_explanation(context, view.with_changes(shown_checksums=shown))
    context.responses.send(message.with_keyboard(build_resume_keyboard(context)))


def record_explanation(context: TurnContext, view: AttemptView) -> None:
    """Store `view` as the chat's attempt, and record help if it is unsolved."""
    if is_answer_secret(view):
        view = view.with_changes(used_help=True)
        context.recorder.record_help(view, HelpKind.EXPLANATION)
    context.chat.update(attempt=view.attempt)


def send_rephrasing(context: TurnContext, view: AttemptView, preamble: str = "") -> None:
    """Send the first rephrasing that has not been shown or, after those, a new example."""
    for message in iter_rephrasings(context.course, view, count_available_hints(context, view)):
        checksum = _compute_text_checksum(message)
        if message.text and checksum not in view.attempt.shown_checksums:
            send_help(context, view, message.with_preamble(preamble), checksum)
            return
    if not send_example(context, preamble):
        send_with_resume_keyboard(context, ConversationNotice.NO_OTHER_WORDING)


def send_example(context: TurnContext, preamble: str = "") -> bool:
    """Send an example like the latest attempt. Return False if none is left."""
    view = context.get_latest_attempt()
    shown_checksums = view.attempt.shown_checksums if view else ()
    held_checksums = (compute_checksum(held) for held, _ in list_held_attempts(context))
    excluded_checksums = {*shown_checksums, *held_checksums}
    if example := choose_example(context.course, view, context.rng, excluded_checksums):
        message = Message(render_example(example)).with_preamble(preamble)
        send_help(context, view, message, compute_checksum(example))
    return example is not None


def _compute_text_checksum(message: Message) -> int:
    return crc32(message.text.encode())
