"""Builds the JSON of Bot API objects, with the fields that Telegram sends."""

from dataclasses import dataclass, field
from typing import Any

from bot.replay.api_validation import KeyboardRows
from bot.replay.html_entities import parse_entities
from dialogs.html import strip_html

BOT_USER = {"id": 4242, "is_bot": True, "first_name": "Bayes Tutor", "username": "tutor_bot"}

_PHOTO_WIDTHS = (90, 320, 800)
_DISABLED_BOT_FEATURES = (
    "allows_users_to_create_topics",
    "can_connect_to_business",
    "can_manage_bots",
    "can_read_all_group_messages",
    "has_main_web_app",
    "has_topic_sidebar",
    "has_topics_enabled",
    "needs_inline_query_location",
    "supports_guest_queries",
    "supports_inline_queries",
    "supports_join_request_queries",
)
_ADMIN_RIGHTS = (
    "can_be_edited",
    "can_manage_chat",
    "can_change_info",
    "can_delete_messages",
    "can_invite_users",
    "can_restrict_members",
    "can_pin_messages",
    "can_manage_topics",
    "can_promote_members",
    "can_manage_video_chats",
    "can_post_stories",
    "can_edit_stories",
    "can_delete_stories",
)

type Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Upload:
    """A file that the bot has uploaded."""

    name: str
    content: bytes

    @property
    def file_id(self) -> str:
        return f"file{hash(self.content)}"


@dataclass(frozen=True, slots=True)
class SentMessage:
    """One of the bot's messages. `html` is its text, or the caption of its photo or document."""

    chat_id: int
    topic_id: int
    message_id: int
    date: int
    html: str
    buttons: KeyboardRows = field(default_factory=list)
    photo: Upload | None = None
    document: Upload | None = None

    @property
    def text(self) -> str:
        return strip_html(self.html)

    def find_button(self, label: str) -> dict[str, str] | None:
        buttons = (button for row in self.buttons for button in row)
        return next((button for button in buttons if button["text"] == label), None)

    def to_json(self) -> Json:
        message = build_message_json(
            self.chat_id, self.topic_id, self.message_id, self.date, BOT_USER
        )
        has_file = self.photo or self.document
        if self.html:
            message["caption" if has_file else "text"] = self.text
        if entities := parse_entities(self.html):
            message["caption_entities" if has_file else "entities"] = entities
        if self.photo:
            message["photo"] = [
                build_file_json(self.photo.file_id, width=width, height=width)
                for width in _PHOTO_WIDTHS
            ]
        if self.document:
            message["document"] = build_file_json(
                self.document.file_id, file_name=self.document.name
            )
        if self.buttons:
            message["reply_markup"] = {"inline_keyboard": self.buttons}
        return message


def build_user_json(user_id: int, name: str) -> Json:
    return {"id": user_id, "is_bot": False, "first_name": name, "language_code": "en"}


def build_bot_info_json() -> Json:
    """Return the result of `getMe`."""
    return BOT_USER | {"can_join_groups": True} | dict.fromkeys(_DISABLED_BOT_FEATURES, False)


def build_chat_json(chat_id: int) -> Json:
    if chat_id > 0:
        return {"id": chat_id, "type": "private", "first_name": "User"}
    return {"id": chat_id, "type": "supergroup", "title": "Group"}


def build_file_json(file_id: str, **fields: object) -> Json:
    return {"file_id": file_id, "file_unique_id": file_id, **fields}


def build_message_json(chat_id: int, topic_id: int, message_id: int, date: int, user: Json) -> Json:
    """Return a message from `user` that has no content yet."""
    chat = build_chat_json(chat_id)
    message = {"message_id": message_id, "date": date, "chat": chat, "from": user}
    if not topic_id:
        return message
    return message | {"message_thread_id": topic_id, "is_topic_message": True}


def build_chat_member_json(user: Json, status: str) -> Json:
    member = {"user": user, "status": status}
    if status == "administrator":
        return member | {"is_anonymous": False} | dict.fromkeys(_ADMIN_RIGHTS, True)
    if status == "kicked":
        return member | {"until_date": 0}
    return member
