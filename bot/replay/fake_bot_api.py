"""An in-memory Bot API, which stores the bot's messages and rejects what Telegram would."""

import time
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from http import HTTPStatus
from typing import Any

from bot.replay.api_objects import (
    Json,
    SentMessage,
    Upload,
    build_bot_info_json,
    build_chat_member_json,
    build_file_json,
    build_user_json,
)
from bot.replay.api_validation import (
    BotApiError,
    KeyboardRows,
    check_keyboard,
    check_text,
    parse_reaction,
)
from dialogs.html import count_utf16_units, escape_html

# These repeat the dialog layer's limits, so that a wrong value there fails the tests.
_MAX_TEXT_LENGTH = 4096
_MAX_CAPTION_LENGTH = 1024
_MAX_CALLBACK_ANSWER_LENGTH = 200
_MAX_DOWNLOAD_BYTES = 20 * 2**20


@dataclass(frozen=True, slots=True)
class MessageChanged:
    """A message was sent or, if `before` is set, edited."""

    after: SentMessage
    before: SentMessage | None = None


@dataclass(frozen=True, slots=True)
class CallbackAnswered:
    """A callback query was answered."""

    callback_query_id: str
    user_id: int
    text: str
    show_alert: bool


@dataclass(frozen=True, slots=True)
class ReactionSet:
    """The bot reacted to a user's message."""

    chat_id: int
    message_id: int
    emoji: str


type ApiEvent = MessageChanged | CallbackAnswered | ReactionSet


class FakeBotApi:
    """The state of Telegram's chats, and the methods that the bot calls on them."""

    def __init__(self) -> None:
        self.messages: defaultdict[int, dict[int, SentMessage]] = defaultdict(dict)  # by chat id
        self.admins: set[tuple[int, int]] = set()  # (chat id, user id)
        self.anonymous_admins: set[tuple[int, int]] = set()
        self.reactions: dict[tuple[int, int], str] = {}  # the bot's, by (chat id, message id)
        self.allowed_reactions: dict[int, set[str]] = {}  # for each chat that restricts them
        self.topics: set[tuple[int, int]] = set()  # (chat id, topic id)
        self.blocked_chat_ids: set[int] = set()  # chats that have blocked or removed the bot
        self.migrated_chat_ids: dict[int, int] = {}  # old id: new id
        self.pending_callback_queries: dict[str, int] = {}  # query id: user id
        self.photos: dict[str, Upload] = {}  # by file id
        self.documents: dict[str, bytes] = {}  # those that users sent, by file id
        self.events: list[ApiEvent] = []
        self._last_message_ids: Counter[int] = Counter()

    def allocate_message_id(self, chat_id: int) -> int:
        self._last_message_ids[chat_id] += 1
        return self._last_message_ids[chat_id]

    def add_earlier_message(self, chat_id: int, topic_id: int) -> SentMessage:
        """Store a message that stands for one which the bot sent before the transcript began."""
        message = SentMessage(chat_id, topic_id, self.allocate_message_id(chat_id), 1, "…")
        self.messages[chat_id][message.message_id] = message
        return message

    def record_event(self, event: ApiEvent) -> None:
        """Record something that a user would see. A subclass can override this to react to it."""
        self.events.append(event)

    def list_messages(self, chat_id: int, topic_id: int) -> list[SentMessage]:
        """Return the bot's messages in a chat or topic, oldest first."""
        messages = self.messages[chat_id].values()
        return [message for message in messages if message.topic_id == topic_id]

    def find_messages_with_button(
        self, chat_id: int, topic_id: int, label: str
    ) -> list[SentMessage]:
        """Return the messages that have a button with `label`, newest first."""
        messages = reversed(self.list_messages(chat_id, topic_id))
        return [message for message in messages if message.find_button(label)]

    def read_document(self, path: str) -> bytes:
        """Return the document whose file id ends `path`, or raise BotApiError."""
        if (content := self.documents.get(path.rpartition("/")[2])) is None:
            raise BotApiError("invalid file_id")
        return content

    def call(self, method: str, parameters: Json) -> Any:
        """Return the `result` of a Bot API call, or raise BotApiError."""
        chat_id = parameters.get("chat_id", 0)
        if chat_id in self.migrated_chat_ids:
            description = "group chat was upgraded to a supergroup chat"
            raise BotApiError(description, migrate_to_chat_id=self.migrated_chat_ids[chat_id])
        if chat_id in self.blocked_chat_ids:
            raise BotApiError("bot was blocked by the user", HTTPStatus.FORBIDDEN)
        match method:
            case "sendMessage" | "sendPhoto" | "sendDocument":
                return self._send_message(chat_id, parameters)
            case "editMessageText":
                return self._edit_message(chat_id, parameters)
            case "answerCallbackQuery":
                return self._answer_callback_query(parameters)
            case "getChatMember":
                return self._build_member(chat_id, parameters["user_id"])
            case "getChatAdministrators":
                admins = sorted(self.admins | self.anonymous_admins)
                return [self._build_member(*admin) for admin in admins if admin[0] == chat_id]
            case "setMessageReaction":
                return self._set_reaction(chat_id, parameters)
            case "getFile":
                file_id = parameters["file_id"]
                size = len(self.read_document(file_id))
                if size > _MAX_DOWNLOAD_BYTES:
                    raise BotApiError("file is too big")
                return build_file_json(file_id, file_size=size, file_path=f"documents/{file_id}")
            case "getMe":
                return build_bot_info_json()
        raise BotApiError("Not Found", HTTPStatus.NOT_FOUND)

    def _send_message(self, chat_id: int, parameters: Json) -> Json:
        topic_id = parameters.get("message_thread_id", 0)
        if topic_id and (chat_id, topic_id) not in self.topics:
            raise BotApiError("message thread not found")
        photo, document = parameters.get("photo"), parameters.get("document")
        if isinstance(photo, str) and (photo := self.photos.get(photo)) is None:
            raise BotApiError("wrong file identifier/HTTP URL specified")
        html, buttons = _parse_content(parameters, is_caption=bool(photo or document))
        message_id, date = self.allocate_message_id(chat_id), int(time.time())
        message = SentMessage(chat_id, topic_id, message_id, date, html, buttons, photo, document)
        self.messages[chat_id][message_id] = message
        if photo:
            self.photos[photo.file_id] = photo
        self.record_event(MessageChanged(message))
        return message.to_json()

    def _edit_message(self, chat_id: int, parameters: Json) -> Json:
        before = self.messages[chat_id].get(parameters["message_id"])
        if before is None:
            raise BotApiError("message to edit not found")
        if before.photo or before.document:
            raise BotApiError("there is no text in the message to edit")
        html, buttons = _parse_content(parameters, is_caption=False)
        after = replace(before, html=html, buttons=buttons)
        if after == before:
            raise BotApiError("message is not modified")
        self.messages[chat_id][after.message_id] = after
        self.record_event(MessageChanged(after, before))
        return after.to_json() | {"edit_date": int(time.time())}

    def _build_member(self, chat_id: int, user_id: int) -> Json:
        user = build_user_json(user_id, "Member")
        if (chat_id, user_id) in self.anonymous_admins:
            return build_chat_member_json(user, "administrator") | {"is_anonymous": True}
        is_admin = (chat_id, user_id) in self.admins
        return build_chat_member_json(user, "administrator" if is_admin else "member")

    def _set_reaction(self, chat_id: int, parameters: Json) -> bool:
        message_id = parameters["message_id"]
        if not 0 < message_id <= self._last_message_ids[chat_id]:
            raise BotApiError("message to react not found")
        emoji = parse_reaction(parameters.get("reaction", []), self.allowed_reactions.get(chat_id))
        self.reactions[chat_id, message_id] = emoji
        self.record_event(ReactionSet(chat_id, message_id, emoji))
        return True

    def _answer_callback_query(self, parameters: Json) -> bool:
        query_id, text = parameters["callback_query_id"], parameters.get("text", "")
        if count_utf16_units(escape_html(text)) > _MAX_CALLBACK_ANSWER_LENGTH:
            raise BotApiError("MESSAGE_TOO_LONG")
        if query_id not in self.pending_callback_queries:
            raise BotApiError(
                "query is too old and response timeout expired or query ID is invalid"
            )
        user_id = self.pending_callback_queries.pop(query_id)
        self.record_event(
            CallbackAnswered(query_id, user_id, text, parameters.get("show_alert", False))
        )
        return True


def _parse_content(parameters: Json, *, is_caption: bool) -> tuple[str, KeyboardRows]:
    """Return the validated text or caption, and keyboard, of a send or an edit."""
    html = parameters.get("caption" if is_caption else "text", "")
    if html and parameters.get("parse_mode") != "HTML":
        raise BotApiError("the tutor's text must be sent as HTML")
    check_text(html, _MAX_CAPTION_LENGTH if is_caption else _MAX_TEXT_LENGTH, is_caption=is_caption)
    buttons = parameters.get("reply_markup", {}).get("inline_keyboard", [])
    check_keyboard(buttons)
    return html, buttons
