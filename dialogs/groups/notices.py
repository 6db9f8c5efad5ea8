"""Notices in a group, where every message uses part of a shared rate limit."""

from zlib import crc32

from dialogs.context import TurnContext
from dialogs.events import ButtonPress
from dialogs.html import strip_html
from dialogs.messages import Message
from dialogs.views.notices import BaseNotice

_MIN_REPEAT_INTERVAL_SECONDS = 60


def send_throttled_notice(
    context: TurnContext, notice: Message | BaseNotice, mentioned_user_ids: tuple[int, ...] = ()
) -> None:
    """Answer a button press privately. Otherwise send `notice`, unless it was sent recently."""
    message = notice if isinstance(notice, Message) else Message(notice)
    if isinstance(context.event, ButtonPress):
        text = notice if isinstance(notice, BaseNotice) else strip_html(notice.text)
        context.responses.answer_callback(text)
        return
    recent_notices = {
        checksum: sent_at
        for checksum, sent_at in context.state.recent_notices
        if context.now - sent_at < _MIN_REPEAT_INTERVAL_SECONDS
    }
    checksum = crc32(message.text.encode("utf-8", "replace"))
    if checksum not in recent_notices:
        context.chat.update(recent_notices=(*recent_notices.items(), (checksum, context.now)))
        context.responses.send(message, mentioned_user_ids=mentioned_user_ids)
