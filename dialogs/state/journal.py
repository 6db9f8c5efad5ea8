"""What is kept for maintainers: the turns of a user's latest attempt, and flagged messages."""

from enum import StrEnum, auto

from msgspec import Raw

from dialogs.state.base import StoredStruct

RETENTION_DAYS = 30
RETENTION_SECONDS = RETENTION_DAYS * 86_400
NO_SNAPSHOT = Raw(b"null")


class EntryKind(StrEnum):
    """The type of an entry's event. The comments say what `JournalEntry.text` then holds."""

    TEXT = auto()  # the message or the command
    PRESS = auto()  # the callback data
    EDIT = auto()  # the new text
    ATTACHMENT = auto()  # its type


class JournalEntry(StoredStruct, frozen=True, array_like=True):
    """One turn's event. It is stored as an array, so the field order is fixed."""

    kind: EntryKind
    text: str
    timestamp: int
    seed: int
    message_id: int
    record_offset: int  # `Journal.record_count` before the turn
    record_count: int  # of those that the turn wrote
    checksum: int  # of the responses' text
    delay: int = 0  # the seconds from `Event.sent_at` until `timestamp`
    reply_to_message_id: int = 0
    reply_to_token: str = ""
    opened_inputs: str = ""  # of the attempt that the turn opened, if any
    # The `ChatState` before the turn, unless the previous entry's turn left it so.
    snapshot: Raw = NO_SNAPSHOT


class Journal(StoredStruct, frozen=True):
    """The turns since the latest attempt or exam was opened, from which it can be replayed."""

    started_at: float
    # Each is a `JournalEntry`. They stay encoded, so that a turn does not pay to parse them.
    entries: tuple[Raw, ...] = ()
    size: int = 0  # of `entries`, in bytes
    record_count: int = 0  # of the activity records that this chat has written since the start
    has_gap: bool = False  # the latest turn has no entry
    # HTML in UTF-8; empty if it may have named someone else. Its base64 keeps the row in ASCII,
    # which is faster to convert.
    last_response: bytes = b""


class FlagKind(StrEnum):
    """Why a maintainer should look at a turn."""

    FEEDBACK = auto()
    MISREAD = auto()  # the tutor did not understand the message


class Flag(StoredStruct, frozen=True):
    """A turn for a maintainer to look at."""

    user_id: int
    kind: FlagKind
    timestamp: float
    text: str  # the comment, or the message that was not understood
    item_id: str = ""
    inputs: str = ""
    journal: Journal | None = None  # of FEEDBACK
