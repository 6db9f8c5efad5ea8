"""Fits text into a given width, which matplotlib does only at the edges of a figure."""

import unicodedata
from functools import lru_cache, partial
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.textpath import TextToPath

from bot.charts.labels import wrap_text
from bot.charts.style import FONT_FAMILY, FONT_SIZE, LINE_HEIGHT, MIN_FONT_SIZE

_MAX_CHARACTER_COUNT = 300  # bounds the time spent measuring
_FONT_SIZE_STEP = 4


class TextBlock(NamedTuple):
    """Wrapped lines of text and their font."""

    lines: list[str]
    font_size: int
    bold: bool = False

    @property
    def width(self) -> float:
        return max(measure_text_width(line, self.font_size, self.bold) for line in self.lines)

    @property
    def height(self) -> float:
        return LINE_HEIGHT * self.font_size * len(self.lines)

    def draw(self, axes: Axes, x: float, top: float, **properties: Any) -> None:
        """Draw the block downward from `top`. `properties` are passed to `Axes.text`."""
        text, weight = "\n".join(self.lines), "bold" if self.bold else "normal"
        y = top + self.height / 2
        axes.text(x, y, text, size=self.font_size, weight=weight, va="center", **properties)


def fit_text(
    text: str,
    max_width: float,
    max_font_size: int = FONT_SIZE,
    *,
    max_lines: int = 1,
    bold: bool = False,
) -> TextBlock:
    """Wrap `text` at the largest font size that fits `max_width` and `max_lines`.

    Only at MIN_FONT_SIZE is a word split or the text shortened.
    """
    if len(text) > _MAX_CHARACTER_COUNT:
        text = _truncate_middle(text, _MAX_CHARACTER_COUNT)
    for font_size in (*range(max_font_size, MIN_FONT_SIZE, -_FONT_SIZE_STEP), MIN_FONT_SIZE):
        measure_width = partial(measure_text_width, font_size=font_size, bold=bold)
        if measure_width(text) <= max_width:
            return TextBlock([text], font_size, bold)
        if font_size == MIN_FONT_SIZE or max(map(measure_width, text.split(" "))) <= max_width:
            lines = wrap_text(text, max_width, measure_width)
            if len(lines) <= max_lines:
                return TextBlock(lines, font_size, bold)
    # Start from a slight overestimate of the length that fits.
    length = min(len(text) * max_lines // len(lines) + 8, len(text))
    while len(lines) > max_lines and length > 2:
        length -= 2
        lines = wrap_text(_truncate_middle(text, length), max_width, measure_width)
    return TextBlock(lines, MIN_FONT_SIZE, bold)


def measure_text_width(text: str, font_size: int, bold: bool = False) -> float:
    """Return the width of one line of `text` in pixels."""
    return font_size * _measure_width_in_ems(text, bold)


def replace_missing_glyphs(text: str, fallback: str) -> str:
    """Remove the symbols that the font lacks from `text`, or return `fallback` if it lacks letters.

    matplotlib would draw a box for each one, and name the character in a warning.
    """
    font = get_font(findfont(FontProperties(family=FONT_FAMILY)))
    text = " ".join(text.split())
    missing = {character for character in text if not font.get_char_index(ord(character))}
    if any(unicodedata.category(character).startswith("L") for character in missing):
        return fallback
    kept = (character for character in text if character not in missing and character.isprintable())
    return " ".join("".join(kept).split()) or fallback


@lru_cache(maxsize=1024)
def _measure_width_in_ems(text: str, bold: bool) -> float:
    font = FontProperties(family=FONT_FAMILY, weight="bold" if bold else "normal", size=1)
    width, _, _ = TextToPath().get_text_width_height_descent(text, font, ismath=False)
    return width


def _truncate_middle(text: str, length: int) -> str:
    """Keep `length` characters of `text`, including its end, where similar names often differ."""
    suffix_length = max(length // 3, 1)
    return f"{text[: length - suffix_length].rstrip()}…{text[-suffix_length:].lstrip()}"
