"""The colors that tell hypotheses apart, and the legend that names them."""

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from bot.charts import style
from bot.charts.text_fitting import TextBlock, fit_text, replace_missing_glyphs

SWATCH_WIDTH = 36  # with the gap before its text

_SWATCH_SIZE = 24
_ENTRY_GAP = 28
_LINE_GAP = 6


class Fill(NamedTuple):
    """The colors of a shape."""

    face_color: str
    edge_color: str


# Dark and light alternate, so that neighbors also differ in gray.
FILLS = (
    Fill(style.BLUE, style.BLUE),
    Fill(style.LIGHT_ORANGE, style.ORANGE),
    Fill(style.GREEN, style.GREEN),
    Fill(style.LIGHT_PURPLE, style.PURPLE),
    Fill(style.VERMILION, style.VERMILION),
    Fill(style.GRAY, style.DARK_GRAY),
)


class Legend:
    """Labelled swatches, which fill each line from the left."""

    def __init__(self, labels: Sequence[str], fills: Sequence[Fill]) -> None:
        self._entries: list[tuple[float, float, TextBlock, Fill]] = []
        x, top, self.height = 0.0, 0.0, 0.0
        for label, fill in zip(labels, fills, strict=False):
            block = fit_text(label, style.CONTENT_WIDTH - SWATCH_WIDTH, max_lines=2)
            if x and x + SWATCH_WIDTH + block.width > style.CONTENT_WIDTH:
                x, top = 0, self.height
            self._entries.append((x, top, block, fill))
            x += SWATCH_WIDTH + block.width + _ENTRY_GAP
            self.height = max(self.height, top + block.height + _LINE_GAP)

    def draw(self, axes: Axes, top: float) -> None:
        for x, offset, block, fill in self._entries:
            draw_swatch_text(axes, style.MARGIN + x, top + offset, block, fill)


def draw_swatch_text(axes: Axes, left: float, top: float, block: TextBlock, fill: Fill) -> None:
    """Draw `block` after a square of `fill`."""
    swatch_top = top + (block.height / len(block.lines) - _SWATCH_SIZE) / 2
    draw_box(axes, left, swatch_top, _SWATCH_SIZE, _SWATCH_SIZE, fill)
    block.draw(axes, left + SWATCH_WIDTH, top)


def draw_box(axes: Axes, left: float, top: float, width: float, height: float, fill: Fill) -> None:
    """Draw a rectangle, unless its area is 0. Its edge keeps a tiny one visible."""
    if width and height:
        face_color, edge_color = fill
        axes.add_artist(Rectangle((left, top), width, height, fc=face_color, ec=edge_color, lw=2))


def list_drawable_names(names: Sequence[str], noun: str = "hypothesis") -> list[str]:
    """Return `names`, with `noun` and a number for any that the font cannot draw."""
    return [
        replace_missing_glyphs(name, f"{noun} {number}")
        for number, name in enumerate(names, start=1)
    ]
