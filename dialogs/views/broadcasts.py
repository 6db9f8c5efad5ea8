"""A teacher's message to a class."""

import math

from dialogs.actions.class_admin import ConfirmMessage, DiscardMessage, ManageClass
from dialogs.html import escape_html, format_bold, format_count, join_paragraphs
from dialogs.messages import ButtonSpec, Message
from dialogs.state import Classroom


def render_text_request(classroom: Classroom) -> Message:
    return Message(
        f"Type your message to {format_bold(classroom.name)}. You will see it before I send it.",
        [[ButtonSpec("Cancel", ManageClass(classroom.code))]],
    )


def render_length_error(length: int, max_length: int) -> Message:
    return Message(f"That has {length:,} characters, and a message may have {max_length:,}.")


def render_message(classroom: Classroom, sender_name: str, text: str) -> Message:
    heading = format_bold(f"From {sender_name or 'your teacher'}, to {classroom.name}")
    return Message(f"📣 {heading}\n{escape_html(text)}")


def render_preview(
    classroom: Classroom, message: Message, member_count: int, checksum: str
) -> Message:
    question = f"Send this to {format_count(member_count, 'learner')}? It can't be taken back."
    confirm = ButtonSpec("Send it", ConfirmMessage.for_class(classroom.code, checksum))
    row = [confirm, ButtonSpec("Don't send", DiscardMessage())]
    return Message(join_paragraphs(question, message.text), [row])


def render_receipt(member_count: int) -> Message:
    return Message(f"I'm sending it to {format_count(member_count, 'learner')}.")


def render_rate_limit(limit: int, wait_seconds: float) -> Message:
    wait = format_count(math.ceil(wait_seconds / 3600), "hour")
    return Message(f"A class gets at most {limit} messages a day. You can send another in {wait}.")
