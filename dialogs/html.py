"""Building Telegram's HTML. Text from a user or a lesson is escaped here."""

import html
import re
from collections.abc import Iterable, Sequence

TABLE_WIDTH = 30  # the fixed-width characters that a phone shows without wrapping
_MIN_LABEL_WIDTH = 6

_LESSON_MARKUP = re.compile(
    r"```\n?(?P<pre>.+?)\n?```|`(?P<code>[^`\n]+)`|\*\*(?P<b>[^\n]+?)\*\*", re.DOTALL
)
_TAG = re.compile(r"<[^>]+>")


def escape_html(text: str) -> str:
    return html.escape(text, quote=False)


def format_bold(text: str) -> str:
    return f"<b>{escape_html(text)}</b>"


def format_italic(text: str) -> str:
    return f"<i>{escape_html(text)}</i>"


def format_code(text: str) -> str:
    return f"<code>{escape_html(text)}</code>"


def render_lesson_markup(text: str) -> str:
    """Convert a lesson's **bold**, `code` and fenced blocks to HTML, and escape the rest."""

    def build_element(match: re.Match[str]) -> str:
        return f"<{match.lastgroup}>{match[match.lastindex or 0]}</{match.lastgroup}>"

    return _LESSON_MARKUP.sub(build_element, escape_html(text.strip()))


def strip_html(markup: str) -> str:
    return html.unescape(_TAG.sub("", markup))


def count_utf16_units(markup: str) -> int:
    """Return the length of `markup` as Telegram measures it: after parsing, in UTF-16."""
    return len(strip_html(markup).encode("utf-16-le", "replace")) // 2


def truncate_text(text: str, max_length: int) -> str:
    return text if len(text) <= max_length else text[: max_length - 1].rstrip() + "…"


def format_table(rows: Sequence[Sequence[str]]) -> str:
    """Right-align all columns but the first, which is truncated to fit TABLE_WIDTH."""
    label_width, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    available_width = TABLE_WIDTH - sum(widths) - len(widths)
    separator = "  " if label_width + len(widths) <= available_width else " "
    label_width = min(label_width, max(available_width, _MIN_LABEL_WIDTH))
    lines = (
        separator.join(
            [truncate_text(label, label_width).ljust(label_width), *map(str.rjust, cells, widths)]
        )
        for label, *cells in rows
    )
    return f"<pre>{escape_html('\n'.join(lines))}</pre>"


def join_paragraphs(*paragraphs: str) -> str:
    """Join the non-empty `paragraphs` with blank lines."""
    return "\n\n".join(filter(None, paragraphs))


def join_lines(lines: Iterable[str]) -> str:
    """Join the non-empty `lines`."""
    return "\n".join(filter(None, lines))


def join_sentences(*sentences: str) -> str:
    """Join the non-empty `sentences` with spaces."""
    return " ".join(filter(None, sentences))


def format_count(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def format_list(words: Sequence[str]) -> str:
    """Join `words` as in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
