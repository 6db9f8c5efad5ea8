"""Finding the question that a swipe-reply is about, without a row for each sent message.

A private chat's message ids increase. So the chat's state keeps only the id at which each of its
latest questions began, as a `MessageSpan`. Each part and each guided step is a question of its own.
"""

from zlib import crc32

from dialogs.context import TurnContext
from dialogs.events import ButtonPress, MessageEdited, TextMessage
from dialogs.glossary import find_requested_term
from dialogs.interaction.interruptions import send_with_resume_keyboard
from dialogs.private.attempts import show_attempt
from dialogs.questions.exams import count_parts
from dialogs.responses import SendExport, SendMessage
from dialogs.state import ChatState, MessageSpan, PrivateRoundDialog
from dialogs.state.exams import Exam, ExamPosition
from dialogs.views import buttons
from dialogs.views.glossary import render_definition
from dialogs.views.notices import Notice

_MAX_SPANS = 12
_SUBDIALOG_CHECKSUM = 0


def track_messages(context: TurnContext, previous_state: ChatState) -> None:
    """Count the turn's messages, and start a span if they are about another question."""
    event, state = context.event, context.state
    if not event.message_id or not (state.attempt or state.subdialog or state.exam):
        return
    sent_count = sum(
        isinstance(response, SendMessage | SendExport) and response.chat_key == event.chat_key
        for response in context.responses.build_responses()
    )
    last_id, spans = event.message_id, state.message_spans
    if isinstance(event, ButtonPress | MessageEdited):  # its message may be an old one
        last_id = max(last_id, state.last_message_id)
    checksum = _compute_checksum(context, state)
    # All buttons in the latest span have the current token, which `_find_checksum` relies on.
    has_new_token = state.keyboard_token != previous_state.keyboard_token
    if has_new_token or (checksum != spans[-1].checksum if spans else sent_count):
        spans = (*spans, MessageSpan(last_id + 1, checksum))[-_MAX_SPANS:]
    elif not sent_count:
        return
    context.chat.update(last_message_id=last_id + sent_count, message_spans=spans)


def is_reply_to_open_question(context: TurnContext, message_id: int) -> bool:
    """Return whether the message `message_id` is about the lesson's open question."""
    return _find_checksum(context, message_id) == _hash_attempt(context, context.state)


def find_exam_position(context: TurnContext, exam: Exam, message_id: int) -> ExamPosition | None:
    """Return the part of `exam` that the message `message_id` asked."""
    checksum = _find_checksum(context, message_id)
    positions = (
        ExamPosition(index, part_index)
        for index, question in enumerate(exam.questions)
        if (view := context.resolve_attempt(question.attempt))
        for part_index in range(count_parts(view))
    )
    return next((each for each in positions if _hash_exam_position(exam, each) == checksum), None)


def decline_misdirected_reply(context: TurnContext, text: str, message_id: int) -> bool:
    """If `text` replies to another question than would grade it, respond and return True."""
    state = context.state
    if _find_checksum(context, message_id) == _compute_checksum(context, state):
        return False
    if isinstance(state.subdialog, PrivateRoundDialog):
        context.responses.send_notice(Notice.REPLY_OUTSIDE_ROUND, [[buttons.BACK_TO_LESSON]])
    elif state.subdialog or not (view := context.get_open_question()):
        return False
    elif term := find_requested_term(context.course, text):
        send_with_resume_keyboard(context, render_definition(term, None))
    else:
        context.responses.codes.append(Notice.REPLY_TO_EARLIER_QUESTION)
        show_attempt(context, view, Notice.REPLY_TO_EARLIER_QUESTION)
    return True


def _find_checksum(context: TurnContext, message_id: int) -> int | None:
    """Return the checksum of the replied-to message `message_id`, or None if it is not known."""
    state, event = context.state, context.event
    token = event.reply_to_token if isinstance(event, TextMessage) else ""
    spans = state.message_spans
    if token and token != state.keyboard_token:
        spans = spans[:-1]  # after a button press, a span's first id is only a lower bound
    for span in reversed(spans):
        if span.first_message_id <= message_id:
            return span.checksum
    # 0.1.0 stored no spans. Every question gets a new token, except for the first guided step.
    if not token or token != state.keyboard_token:
        return None
    if isinstance(state.subdialog, PrivateRoundDialog):
        return _compute_checksum(context, state)
    return None if state.attempt and state.attempt.step_name else _hash_attempt(context, state)


def _compute_checksum(context: TurnContext, state: ChatState) -> int:
    """Identify what typed text goes to in `state`."""
    if isinstance(state.subdialog, PrivateRoundDialog):
        dialog = state.subdialog
        return crc32(f"{dialog.round_code} {dialog.attempt.part_index}".encode())
    return _SUBDIALOG_CHECKSUM if state.subdialog else _hash_attempt(context, state)


def _hash_exam_position(exam: Exam, position: ExamPosition | None) -> int:
    if position is None:
        return crc32(f"exam {exam.number}".encode())
    attempt = exam.questions[position.question_index].attempt
    return crc32(
        f"exam {attempt.item_id} {attempt.inputs} {attempt.seed} {position.part_index}".encode()
    )


def _hash_attempt(context: TurnContext, state: ChatState) -> int:
    """Return a checksum that two attempts share if the same text answers both."""
    if state.exam:
        return _hash_exam_position(state.exam, state.exam.position)
    if not (view := context.resolve_attempt(state.attempt)):
        return _SUBDIALOG_CHECKSUM
    attempt = view.attempt
    # The seed shuffles options, and so changes what a letter means.
    variant = attempt.inputs if view.is_numeric else f"{attempt.inputs} {attempt.seed}"
    return crc32(f"{attempt.item_id} {variant} {attempt.part_index} {attempt.step_name}".encode())
