"""A message as a view renders it, before it is addressed and its buttons are encoded."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from content.chart_specs import ChartSpec
from dialogs.actions.base import Action
from dialogs.html import format_italic, join_paragraphs

OPTION_LETTERS = "ABCDEFGHIJ"
# The label under which `ChatState.offered_buttons` stores a message's default action.
DEFAULT_ACTION_LABEL = "yes"


class DeepLink(NamedTuple):
    """A link that opens the private chat with the bot, and sends `/start payload`."""

    payload: str


class ButtonSpec(NamedTuple):
    """A button. Unless `is_persistent`, it goes stale when the question changes."""

    label: str
    action: Action | DeepLink
    is_persistent: bool = False


type KeyboardSpec = Sequence[Sequence[ButtonSpec]]


class Message(Struct, frozen=True):
    """HTML text, with an optional keyboard and chart."""

    text: str
    keyboard: KeyboardSpec = ()
    chart: ChartSpec | None = None
    shows_caption: bool = False  # whether the chart's own caption follows `text`
    default_action: Action | None = None  # what a typed "yes" does

    @property
    def caption(self) -> str:
        return format_italic(self.chart.caption) if self.chart else ""

    @property
    def full_text(self) -> str:
        return join_paragraphs(self.text, self.caption) if self.shows_caption else self.text

    def with_preamble(self, preamble: str) -> Message:
        """Return this message with the paragraph `preamble`, if any, before its text."""
        return replace(self, text=join_paragraphs(preamble, self.text)) if preamble else self

    def with_keyboard(self, keyboard: KeyboardSpec) -> Message:
        return replace(self, keyboard=keyboard)
