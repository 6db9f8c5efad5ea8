"""The responses of a turn. The outbox stores them, so tags and keys are pinned.

Text is Telegram's HTML, except in a callback answer.
"""

from collections.abc import Iterable
from enum import StrEnum, auto

from msgspec import Struct, field

from content.chart_specs import ChartSpec
from dialogs.events import ChatKey
from dialogs.uploads import UploadKind

MAX_TEXT_LENGTH = 4096
MAX_CAPTION_LENGTH = 1024
MAX_CALLBACK_ANSWER_LENGTH = 200


class Button(Struct, frozen=True, array_like=True):
    """An inline button. It is stored as an array, so the field order is fixed."""

    label: str
    data: str  # the callback data or, for a link, the argument of /start
    is_link: bool = False  # opens the private chat with the bot


type Keyboard = tuple[tuple[Button, ...], ...]


class SendMessage(Struct, frozen=True, tag="Send", omit_defaults=True):
    """A new message. With a `chart` it is a photo, and `text` is its caption."""

    chat_key: ChatKey = field(name="place")
    text: str
    keyboard: Keyboard = field(default=(), name="buttons")
    chart: ChartSpec | None = field(default=None, name="figure")
    # Set if the message will be edited or replied to.
    message_key: str | None = field(default=None, name="key")
    # Users named in a chat that is not their own, so that /forget can delete the queued message.
    mentioned_user_ids: tuple[int, ...] = field(default=(), name="about")


class EditMessage(Struct, frozen=True, tag="Edit", omit_defaults=True):
    """New text and buttons for a message that has no chart."""

    chat_key: ChatKey = field(name="place")
    target: str | int  # a `SendMessage.message_key` or a `ButtonPress.message_id`
    text: str
    keyboard: Keyboard = field(default=(), name="buttons")


class ReplyStatus(Struct, frozen=True, tag="ReplyStatus", omit_defaults=True, kw_only=True):
    """Whether a public reply to a round counts. It is a reaction or, if that fails, `text`."""

    chat_key: ChatKey = field(name="place")
    round_code: str = field(name="round")
    message_id: int = field(default=0, name="message")  # of the reply; 0 after a chat migration
    emoji: str
    sender_name: str = field(name="name")  # plain text
    text: str
    requires_text: bool = False  # whether `text` is sent even if the reaction succeeds
    mentioned_user_ids: tuple[int, ...] = field(default=(), name="about")

    @property
    def message_key(self) -> str:
        """The key of the text form. A reply to that message is a reply to the round."""
        return f"{self.round_code}:status{self.message_id}"


class CallbackAnswer(Struct, frozen=True):
    """Plain text that only the user who pressed a button sees. Each press gets exactly one."""

    text: str = ""
    show_alert: bool = False


class DatasetExport(Struct, frozen=True, tag="DatasetFile"):
    """An exercise's dataset, as CSV."""

    item_id: str = field(name="exercise")
    owner_id: int = 0  # of an uploaded lesson


class UserDataExport(Struct, frozen=True, tag="PersonalData"):
    """Everything that is stored about a user, as JSON."""

    user_id: int = field(name="user")


class ClassReportExport(Struct, frozen=True, tag="ClassReport"):
    """A class's report, chart and CSV."""

    class_code: str = field(name="code")


class UploadExport(Struct, frozen=True, tag="UploadedFile"):
    """A teacher's own file, as they sent it."""

    owner_id: int
    kind: UploadKind
    name: str


class StarterExport(Struct, frozen=True, tag="StarterLesson"):
    """The sample lesson and its dataset."""


class GradebookFormat(StrEnum):
    """The layout of a gradebook file."""

    STANDARD = auto()
    MOODLE = auto()
    CANVAS = auto()


class GradebookExport(Struct, frozen=True, tag="Gradebook"):
    """A class's scores, as CSV."""

    class_code: str = field(name="code")
    file_format: GradebookFormat = field(default=GradebookFormat.STANDARD, name="format")


type ExportRequest = (
    UploadExport
    | StarterExport
    | DatasetExport
    | UserDataExport
    | ClassReportExport
    | GradebookExport
)


class SendExport(Struct, frozen=True, tag="Deliver"):
    """Output that is too slow to build in a turn. `bot` builds it, and sends it in order."""

    chat_key: ChatKey = field(name="place")
    request: ExportRequest = field(name="parcel")


type Response = SendMessage | EditMessage | ReplyStatus | CallbackAnswer | SendExport


def join_response_text(responses: Iterable[Response]) -> str:
    """Return the text of the messages, edits and callback answers among `responses`."""
    texts = [each.text for each in responses if not isinstance(each, SendExport) and each.text]
    return "\n\n".join(texts)
