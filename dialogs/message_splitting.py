"""Splitting a message that exceeds one of Telegram's length limits."""

import re
from collections.abc import Iterator

from dialogs.html import count_utf16_units, escape_html, strip_html
from dialogs.responses import MAX_CAPTION_LENGTH, MAX_TEXT_LENGTH

_TAG_OR_NEWLINE = re.compile(r"</?[a-z][^>]*>|\n")


def is_valid_caption(html: str) -> bool:
    """Return whether `html` is short enough to be sent with a picture."""
    return count_utf16_units(html) <= MAX_CAPTION_LENGTH


def split_text(html: str) -> Iterator[str]:
    """Yield `html` in parts of at most MAX_TEXT_LENGTH, each with balanced tags.

    It splits at the paragraph break nearest the middle, or else at a line break. Text with no
    break outside a tag loses its formatting and is split in half.
    """
    html = html.strip()
    # A character is at most two UTF-16 units, so short text needs no count.
    if len(html) * 2 <= MAX_TEXT_LENGTH or count_utf16_units(html) <= MAX_TEXT_LENGTH:
        yield html
        return
    if indexes := list(_find_line_breaks(html)):
        index = min(indexes, key=lambda i: (html[i + 1] != "\n", abs(i - len(html) // 2)))
        halves = html[:index].strip(), html[index:].strip()
    else:
        text = strip_html(html)
        halves = escape_html(text[: len(text) // 2]), escape_html(text[len(text) // 2 :])
    for half in halves:
        if half.strip():
            yield from split_text(half)


def _find_line_breaks(html: str) -> Iterator[int]:
    """Yield the index of each newline that is outside every element."""
    depth = 0
    for match in _TAG_OR_NEWLINE.finditer(html):
        if match[0] != "\n":
            depth += -1 if match[0].startswith("</") else 1
        elif depth == 0:
            yield match.start()
