"""The events that the tutor handles. Deferred updates store them, so tags and keys are pinned."""

from typing import NamedTuple

from msgspec import Struct, field

from dialogs.uploads import UploadCheck


class ChatKey(NamedTuple):
    """A chat, or one forum topic in it. A private chat has its user's id, as on Telegram."""

    chat_id: int
    topic_id: int = 0

    @property
    def is_group(self) -> bool:
        return self.chat_id < 0


class Sender(Struct, frozen=True):
    """The user who caused an event."""

    id: int
    name: str = ""
    # Looked up only if `machine.requires_admin_check` is true. None if the lookup failed.
    is_admin: bool | None = field(default=False, name="admin")
    # Posting as the group or as a channel, under an id that many users share.
    is_anonymous: bool = field(default=False, name="anonymous")


NO_SENDER = Sender(0)


class BaseEvent(Struct, frozen=True, kw_only=True):
    """The fields of every event. They are a turn's only clock and source of randomness."""

    chat_key: ChatKey = field(name="place")
    sender: Sender = field(name="person")
    timestamp: float = field(name="at")  # Unix time
    seed: int
    # In a group: the seconds that a message sent now would wait for the rate limiter.
    queue_delay: float = field(default=0, name="delay")
    # Telegram's id of the user's message, or of the message whose button was pressed. 0 if none.
    message_id: int = field(default=0, name="message")
    # When the user sent or edited the message, by Telegram's clock. 0 if that is not known.
    sent_at: float = 0
    # `key=value` pairs for an exercise that this turn opens. Only a transcript's @inputs sets it.
    fixed_inputs: str = ""


class TextMessage(BaseEvent, frozen=True, kw_only=True, tag="Said"):
    """A message that is not a command."""

    text: str
    # The `SendMessage.message_key` of the message that this one replies to.
    reply_to_key: str | None = field(default=None, name="reply_to")
    reply_to_message_id: int = field(default=0, name="quoted")  # 0 if it is not a reply
    # The keyboard token of that message's buttons. Empty if it has none.
    reply_to_token: str = field(default="", name="quoted_token")


class CommandMessage(BaseEvent, frozen=True, kw_only=True, tag="Commanded"):
    """A message that starts with a slash."""

    name: str  # in lower case, without the slash or the bot's username
    argument: str = ""
    is_addressed: bool = field(default=False, name="addressed")  # written as /name@this_bot
    # Those of `machine.list_named_user_ids` who are, or may be, anonymous admins.
    hidden_user_ids: tuple[int, ...] = field(default=(), name="hidden")


class ButtonPress(BaseEvent, frozen=True, kw_only=True, tag="Tapped"):
    """A callback query from an inline button."""

    data: str


class Document(Struct, frozen=True):
    """A file that a user sent, which has not been downloaded."""

    file_id: str
    name: str
    size: int = 0  # in bytes; 0 if Telegram did not say


class AttachmentMessage(BaseEvent, frozen=True, kw_only=True, tag="Shared"):
    """A message that has no text."""

    attachment_type: str = field(name="what")  # "sticker", "photo", "voice note", "file", ...
    document: Document | None = None


class UploadChecked(BaseEvent, frozen=True, kw_only=True, tag="UploadChecked"):
    """Follows an `AttachmentMessage` for which `machine.requires_upload_check` is true."""

    file_name: str
    check: UploadCheck


class MessageEdited(BaseEvent, frozen=True, kw_only=True, tag="Amended"):
    """The user edited the message `message_id`. A reaction can cause this with unchanged text."""

    text: str = ""
    reply_to_key: str | None = field(default=None, name="reply_to")  # as in `TextMessage`


class BotAdded(BaseEvent, frozen=True, kw_only=True, tag="Joined"):
    """The bot was added to a group."""


class BotBlocked(BaseEvent, frozen=True, kw_only=True, tag="Blocked"):
    """The bot may no longer send to this chat."""


class TimerFired(BaseEvent, frozen=True, kw_only=True, tag="Woke"):
    """The `Timer` with this `key` is due. The sender is `NO_SENDER`."""

    key: str


type Event = (
    TextMessage
    | CommandMessage
    | ButtonPress
    | AttachmentMessage
    | UploadChecked
    | MessageEdited
    | BotAdded
    | BotBlocked
    | TimerFired
)
