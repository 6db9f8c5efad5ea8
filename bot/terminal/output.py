"""Writes messages to standard output: styled and wrapped in a terminal, and plain in a pipe."""

import html
import io
import re
import sys
from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.text import Text

from content.chart_specs import ChartSpec
from dialogs.responses import Button, Keyboard
lazy from bot.charts.text_chart import render_text_chart

MAX_LINE_WIDTH = 88

# Control characters, bidirectional overrides, and the surrogates that undecodable bytes become.
_UNSAFE_CHARACTER = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_TAG_OR_TEXT = re.compile(r"<(/?)(\w+)[^>]*>|([^<]+)")
_STYLES_BY_TAG = {"b": "bold", "i": "italic", "code": "cyan", "pre": "cyan"}


def sanitize_control_characters(text: str) -> str:
    """Replace each character that could control the terminal with U+FFFD."""
    return _UNSAFE_CHARACTER.sub("\ufffd", text)


class ConsoleWriter:
    """Writes sanitized text to standard output."""

    def __init__(self) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        self._console = Console()

    def write_line(self, text: str = "", style: str = "") -> None:
        """Write plain `text` in the rich style `style`."""
        self._print(Text(sanitize_control_characters(text), style))

    def write_message(
        self, markup: str, keyboard: Keyboard = (), chart: ChartSpec | None = None
    ) -> None:
        """Write a message in Telegram's HTML, with a blank line after each paragraph.

        `chart` precedes its caption or, if the message lacks the caption, the last paragraph.
        """
        paragraphs = list(_parse_html(markup).split("\n\n")) if markup else []
        if chart:
            texts = [paragraph.plain for paragraph in paragraphs]
            index = texts.index(chart.caption) if chart.caption in texts else -1
            text_chart = sanitize_control_characters(render_text_chart(chart))
            paragraphs.insert(index, Text(text_chart, "cyan"))
        if keyboard:
            lines = (line for row in keyboard for line in self._wrap_buttons(row))
            paragraphs.append(Text("\n".join(lines), "bold green"))
        for paragraph in paragraphs:
            self._print(paragraph)
            self.write_line()

    @property
    def _line_width(self) -> int:
        return min(self._console.width, MAX_LINE_WIDTH)

    def _print(self, text: Text) -> None:
        self._console.print(text, width=self._line_width, soft_wrap=not self._console.is_terminal)

    def _wrap_buttons(self, row: Iterable[Button]) -> Iterator[str]:
        """Yield the lines of one keyboard row, breaking only between buttons."""
        line = ""
        for button in row:
            label = f"[{sanitize_control_characters(button.label)}]"
            if line and len(line) + len(label) >= self._line_width:
                yield line
                line = ""
            line = f"{line} {label}".lstrip()
        yield line


def _parse_html(markup: str) -> Text:
    """Convert Telegram's HTML to styled, sanitized text."""
    text, styles = Text(), list[str]()
    for closing_slash, tag, content in _TAG_OR_TEXT.findall(markup):
        if content:
            content = sanitize_control_characters(html.unescape(content))
            text.append(content, " ".join(styles).strip())
        elif closing_slash:
            styles.pop()
        else:
            styles.append(_STYLES_BY_TAG.get(tag, ""))
    return text
