"""Converts Telegram updates into events, and drops those that are not meant for the bot."""

import logging
import re
import zlib
from collections.abc import Callable, Container
from typing import Any

import msgspec
from telegram import (
    CallbackQuery,
    Chat,
    ChatMember,
    ChatMemberRestricted,
    ChatMemberUpdated,
    Message,
    Update,
    User,
)

from bot.storage.inbox import IncomingUpdate
from bot.telegram.decoding import DECODE_ERRORS, decode_update
from bot.telegram.markdown_restoration import restore_markers
from dialogs.actions.base import parse_keyboard_token
from dialogs.events import (
    AttachmentMessage,
    BotAdded,
    BotBlocked,
    ButtonPress,
    ChatKey,
    CommandMessage,
    Document,
    Event,
    MessageEdited,
    Sender,
    TextMessage,
)

logger = logging.getLogger(__name__)

ALLOWED_UPDATES = (
    Update.MESSAGE,
    Update.EDITED_MESSAGE,
    Update.CALLBACK_QUERY,
    Update.MY_CHAT_MEMBER,
)
GENERAL_TOPIC_ID = 1
_MAX_ID = 2**53  # Telegram's ids have at most 52 significant bits
_MAX_FILE_NAME_LENGTH = 100
_COMMAND = re.compile(r"/(?P<name>\w+)(?:@(?P<username>\w+))?", re.ASCII)
# The first match wins: an animation also has a `document` field, and a venue a `location`.
_ATTACHMENT_TYPES = {
    "sticker": "sticker",
    "photo": "photo",
    "voice": "voice note",
    "video_note": "video",
    "video": "video",
    "live_photo": "photo",
    "animation": "GIF",
    "audio": "recording",
    "document": "file",
    "location": "location",
    "contact": "contact",
    "poll": "poll",
    "dice": "dice roll",
    "story": "story",
    "checklist": "checklist",
    "game": "game",
    "rich_message": "formatted message",
}

type RawUpdate = Any  # decoded JSON, not yet validated


class UpdateParser:
    """Parses one update at a time, so that a malformed one does not affect its batch."""

    def __init__(
        self,
        bot_id: int,
        bot_username: str,
        clock: Callable[[], float],
        generate_seed: Callable[[], int],
    ) -> None:
        self._bot_id = bot_id
        self._bot_username = bot_username.lower()
        self._clock = clock
        self._generate_seed = generate_seed

    def parse(self, raw_update: RawUpdate) -> IncomingUpdate:
        """Parse `raw_update`. If it is malformed, log only its id and return an empty update."""
        try:
            update = self._parse_update(decode_update(raw_update), raw_update)
            _validate_update(update)
        except DECODE_ERRORS:
            update = IncomingUpdate(_get_update_id(raw_update))
            logger.warning("skipped update %s, which could not be parsed", update.update_id)
        return update

    def _parse_update(self, update: Update, raw_update: RawUpdate) -> IncomingUpdate:
        update_id = update.update_id
        if update.message:
            return self._parse_message(update_id, update.message, raw_update[Update.MESSAGE].keys())
        if update.callback_query:
            return self._parse_callback_query(update_id, update.callback_query)
        if update.my_chat_member:
            return self._parse_membership_change(update_id, update.my_chat_member)
        if update.edited_message:
            return self._parse_edit(update_id, update.edited_message)
        return IncomingUpdate(update_id)

    def _parse_edit(self, update_id: int, message: Message) -> IncomingUpdate:
        text, parent_id = _get_text(message), _get_parent_id(message)
        if text is None or _is_automatic(message):
            return IncomingUpdate(update_id)
        if message.chat_id < 0 and (not parent_id or _COMMAND.match(text)):
            return IncomingUpdate(update_id)
        event = MessageEdited(text=text, **self._build_message_fields(message))
        return _build_message_update(update_id, message, event=event, reply_to_message_id=parent_id)

    def _parse_message(
        self, update_id: int, message: Message, field_names: Container[str]
    ) -> IncomingUpdate:
        if message.migrate_to_chat_id:
            return _build_message_update(update_id, message, new_chat_id=message.migrate_to_chat_id)
        if message.migrate_from_chat_id:
            update = _build_message_update(update_id, message, new_chat_id=message.chat_id)
            return msgspec.structs.replace(update, chat_id=message.migrate_from_chat_id)
        fields = self._build_message_fields(message)
        if (text := _get_text(message)) is None:
            event = self._parse_non_text(message, field_names, fields)
        else:
            event = self._parse_text(message, text, fields)
        if event is None:
            return IncomingUpdate(update_id)
        parent_id = _get_parent_id(message)
        return _build_message_update(update_id, message, event=event, reply_to_message_id=parent_id)

    def _parse_non_text(
        self, message: Message, field_names: Container[str], fields: dict[str, Any]
    ) -> Event | None:
        is_bot_new_member = any(user.id == self._bot_id for user in message.new_chat_members)
        if message.group_chat_created or is_bot_new_member:
            return BotAdded(**fields)
        if message.chat_id > 0:
            # The JSON's field names include attachments that the library could not decode.
            for field_name, attachment_type in _ATTACHMENT_TYPES.items():
                if field_name in field_names:
                    document = _to_document(message) if field_name == "document" else None
                    return AttachmentMessage(
                        attachment_type=attachment_type, document=document, **fields
                    )
        return None

    def _parse_text(self, message: Message, text: str, fields: dict[str, Any]) -> Event | None:
        is_group = message.chat_id < 0
        if _is_automatic(message):
            return None
        if command := _COMMAND.match(text):
            username = (command["username"] or "").lower()
            if is_group and username and username != self._bot_username:
                return None
            return CommandMessage(
                name=command["name"].lower(),
                argument=text[command.end() :].strip(),
                is_addressed=username == self._bot_username,
                **fields,
            )
        if is_group and message.reply_to_message is None:
            return None
        parent_id, token = _get_parent_id(message), _get_parent_token(message)
        return TextMessage(text=text, reply_to_message_id=parent_id, reply_to_token=token, **fields)

    def _parse_callback_query(self, update_id: int, query: CallbackQuery) -> IncomingUpdate:
        message = query.message
        if not isinstance(message, Message):
            return IncomingUpdate(update_id, callback_query_id=query.id)
        fields = self._build_event_fields(_get_chat_key(message), _to_sender(query.from_user))
        event = ButtonPress(data=query.data or "", message_id=message.message_id, **fields)
        digest = zlib.crc32(query.id.encode())
        return IncomingUpdate(update_id, message.chat_id, digest, event, callback_query_id=query.id)

    def _parse_membership_change(self, update_id: int, change: ChatMemberUpdated) -> IncomingUpdate:
        if change.chat.type == Chat.CHANNEL:
            return IncomingUpdate(update_id)
        chat_id, date = change.chat.id, int(change.date.timestamp()) if change.date else 0
        fields = self._build_event_fields(ChatKey(chat_id), _to_sender(change.from_user))
        event: Event | None = None
        if not _is_in_chat(change.new_chat_member):
            event = BotBlocked(**fields)
        elif chat_id < 0 and not _is_in_chat(change.old_chat_member):
            event = BotAdded(**fields)
        return IncomingUpdate(update_id, chat_id, digest=date, event=event, date=date)

    def _build_message_fields(self, message: Message) -> dict[str, Any]:
        return self._build_event_fields(_get_chat_key(message), _get_sender(message)) | {
            "message_id": message.message_id,
            "sent_at": (message.edit_date or message.date).timestamp(),
        }

    def _build_event_fields(self, chat_key: ChatKey, sender: Sender) -> dict[str, Any]:
        """Return the fields of every event. Transcripts depend on which updates draw a seed."""
        return {
            "chat_key": chat_key,
            "sender": sender,
            "timestamp": self._clock(),
            "seed": self._generate_seed(),
        }


def _build_message_update(update_id: int, message: Message, **fields: Any) -> IncomingUpdate:
    digest = zlib.crc32(b"%d %d" % (message.chat_id, message.message_id))
    date = int(message.date.timestamp())
    return IncomingUpdate(update_id, message.chat_id, digest, date=date, **fields)


def _get_text(message: Message) -> str | None:
    """Return the text as typed. In a group, a reply's caption counts, as on a photo of working."""
    if message.text is not None:
        return restore_markers(message.text, message.entities)
    if message.caption and message.chat_id < 0 and message.reply_to_message:
        return restore_markers(message.caption, message.caption_entities)
    return None


def _is_automatic(message: Message) -> bool:
    is_from_bot = message.from_user and message.from_user.is_bot and not message.sender_chat
    return bool(is_from_bot or message.is_automatic_forward)


def _get_parent_id(message: Message) -> int:
    return message.reply_to_message.message_id if message.reply_to_message else 0


def _get_parent_token(message: Message) -> str:
    markup = message.reply_to_message.reply_markup if message.reply_to_message else None
    rows = markup.inline_keyboard if markup else ()
    tokens = (parse_keyboard_token(str(each.callback_data or "")) for row in rows for each in row)
    return next(filter(None, tokens), "")


def _get_chat_key(message: Message) -> ChatKey:
    # Reply chains and the General topic have thread ids too, but sending to those ids fails.
    is_in_topic = message.is_topic_message and message.message_thread_id != GENERAL_TOPIC_ID
    if is_in_topic and message.chat_id < 0:
        return ChatKey(message.chat_id, message.message_thread_id or 0)
    return ChatKey(message.chat_id)


def _get_sender(message: Message) -> Sender:
    sender = _to_sender(message.from_user) if message.from_user else Sender(message.chat_id)
    if sender_chat := message.sender_chat:
        is_admin = sender_chat.id == message.chat_id  # only an admin can post as the group
        return Sender(sender.id, sender_chat.title or "", is_admin, is_anonymous=True)
    return sender


def _to_document(message: Message) -> Document | None:
    if not (document := message.document):
        return None
    name = re.split(r"[/\\]", str(document.file_name or ""))[-1]
    name = "".join(filter(str.isprintable, name)).strip()[-_MAX_FILE_NAME_LENGTH:]
    return Document(document.file_id, name, document.file_size or 0)


def _to_sender(user: User) -> Sender:
    # `User.full_name` is None if the first name is empty, as it can be for a deleted account.
    return Sender(user.id, f"{user.first_name} {user.last_name or ''}".strip())


def _is_in_chat(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)


def _validate_update(update: IncomingUpdate) -> None:
    """Raise one of DECODE_ERRORS if storing `update` would fail its whole batch.

    python-telegram-bot does not check the types of values.
    """
    # The round trip rejects a value of the wrong type, and text with an unpaired surrogate.
    msgspec.json.decode(msgspec.json.encode(update), type=IncomingUpdate)
    ids = [update.update_id or 0, update.chat_id, update.reply_to_message_id, update.new_chat_id]
    if update.event:
        ids += [update.event.sender.id, update.event.chat_key.topic_id]
    if max(map(abs, ids)) >= _MAX_ID:
        raise ValueError(f"an id is not below {_MAX_ID}")


def _get_update_id(raw_update: RawUpdate) -> int | None:
    match raw_update:
        case {"update_id": int(update_id)}:
            return update_id
    return None
