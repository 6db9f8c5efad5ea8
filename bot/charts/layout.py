"""Creates the titled figure that every PNG chart starts from."""

import math

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bot.charts.style import CONTENT_WIDTH, DPI, IMAGE_WIDTH, MARGIN
from bot.charts.text_fitting import fit_text

_TITLE_FONT_SIZE = 32
_TITLE_GAP = 20


def create_figure(title: str, content_height: float) -> tuple[Figure, Axes]:
    """Return a figure with `content_height` pixels below its title, and frameless axes over it.

    The axes' data coordinates are pixels: x from the figure's left edge, and y downward from the
    top of the content. A chart uses no other axes, because subplots take 40% longer to render.
    """
    title_block = fit_text(title, CONTENT_WIDTH, _TITLE_FONT_SIZE, max_lines=2, bold=True)
    header_height = math.ceil(MARGIN + title_block.height + _TITLE_GAP)
    height = header_height + math.ceil(content_height) + MARGIN
    figure = Figure(figsize=(IMAGE_WIDTH, height, "px"), dpi=DPI)
    axes = figure.add_axes(
        (0, 0, 1, 1), xlim=(0, IMAGE_WIDTH), ylim=(height - header_height, -header_height)
    )
    axes.set_axis_off()
    title_block.draw(axes, MARGIN, MARGIN - header_height)
    return figure, axes
