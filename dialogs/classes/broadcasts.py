"""A teacher's message to a class: its draft, its preview, and its rate limit."""

from functools import partial
from zlib import crc32

from msgspec.structs import replace

from dialogs.actions.class_admin import (
    ComposeMessage,
    ConfirmMessage,
    DiscardMessage,
    PreviewMessage,
)
from dialogs.classes.commands import ask_for_confirmation, resolve_button
from dialogs.classes.management import select_taught_class
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import build_resume_keyboard, reject_action
from dialogs.interaction.prompts import expect_argument
from dialogs.state import Classroom
from dialogs.views import broadcasts as views
from dialogs.views.class_notices import ClassNotice

MAX_MESSAGE_LENGTH = 1500  # even if each character is two UTF-16 units, it fits one message
MAX_MESSAGES_PER_DAY = 5
_DAY_SECONDS = 86400


def compose_message(context: TurnContext, action: ComposeMessage) -> None:
    """Only a code selects the class, because a message may well start with a class's name."""
    taught = context.store.list_taught_classes(context.user_id)
    code = next((each.code for each in taught if action.text.startswith(each.code)), "")
    draft = action.text.removeprefix(code).strip()
    is_valid = 0 < len(draft) <= MAX_MESSAGE_LENGTH
    context.chat.update(message_draft=draft if is_valid and taught else "")
    if len(draft) > MAX_MESSAGE_LENGTH and taught:
        context.responses.codes.append(ClassNotice.MESSAGE_TOO_LONG)
        context.responses.send(views.render_length_error(len(draft), MAX_MESSAGE_LENGTH))
    build_preview = partial(PreviewMessage.for_class, argument=_compute_checksum(draft))
    classroom = select_taught_class(
        context, code, build_preview if is_valid else ComposeMessage.for_class
    )
    if not (classroom and _require_sendable(context, classroom)):
        return
    if is_valid:
        _send_preview(context, classroom)
    else:
        context.responses.send(views.render_text_request(classroom))
        expect_argument(context, ComposeMessage, classroom.code)


def preview_message(context: TurnContext, action: PreviewMessage) -> None:
    if classroom := _resolve_draft(context, action):
        _send_preview(context, classroom)


def send_message(context: TurnContext, action: ConfirmMessage) -> None:
    if not (classroom := _resolve_draft(context, action)):
        return
    times = (*classroom.message_times, context.now)[-MAX_MESSAGES_PER_DAY:]
    context.add_change(replace(classroom, message_times=times))
    message = views.render_message(
        classroom, context.event.sender.name, context.state.message_draft
    )
    context.chat.update(message_draft="")
    member_ids = [member.user_id for member in context.store.list_members(classroom.code)]
    user_ids = (classroom.teacher_id, context.user_id)
    context.responses.send(views.render_receipt(len(member_ids)))
    for user_id in (*member_ids, *classroom.teacher_ids):
        if user_id != context.user_id:
            context.responses.send_to_user(user_id, message, mentioned_user_ids=user_ids)


def discard_message(context: TurnContext, _: DiscardMessage) -> None:
    if context.state.message_draft:
        context.chat.update(message_draft="")
        context.responses.send_notice(ClassNotice.MESSAGE_DISCARDED, build_resume_keyboard(context))
    else:
        reject_action(context, ClassNotice.DRAFT_EXPIRED)


def _resolve_draft(
    context: TurnContext, action: PreviewMessage | ConfirmMessage
) -> Classroom | None:
    """Return the class that the draft can go to. Otherwise respond, and return None."""
    if not (target := resolve_button(context, action)):
        return None
    classroom, checksum = target
    draft = context.state.message_draft
    if not draft or checksum != _compute_checksum(draft):
        reject_action(context, ClassNotice.DRAFT_EXPIRED)
        return None
    return classroom if _require_sendable(context, classroom) else None


def _require_sendable(context: TurnContext, classroom: Classroom) -> bool:
    """Return whether the class can get a message now. Otherwise say why not."""
    times = [each for each in classroom.message_times if each > context.now - _DAY_SECONDS]
    if not context.store.list_members(classroom.code):
        reject_action(context, ClassNotice.NO_MEMBERS)
    elif len(times) >= MAX_MESSAGES_PER_DAY:
        context.responses.codes.append(ClassNotice.MESSAGE_LIMIT)
        wait_seconds = times[0] + _DAY_SECONDS - context.now
        context.responses.send(views.render_rate_limit(MAX_MESSAGES_PER_DAY, wait_seconds))
    else:
        return True
    return False


def _send_preview(context: TurnContext, classroom: Classroom) -> None:
    draft = context.state.message_draft
    checksum = _compute_checksum(draft)
    message = views.render_message(classroom, context.event.sender.name, draft)
    member_count = len(context.store.list_members(classroom.code))
    preview = views.render_preview(classroom, message, member_count, checksum)
    repetition = PreviewMessage.for_class(classroom.code, checksum)
    ask_for_confirmation(context, preview, repetition, classroom.teacher_id)


def _compute_checksum(draft: str) -> str:
    return f"{crc32(draft.encode(errors='replace')):x}"
