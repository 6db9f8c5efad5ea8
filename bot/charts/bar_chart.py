"""Horizontal bar charts: two values of each hypothesis, plain values, and success rates."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from bot.charts import style
from bot.charts.labels import format_rate, list_bar_series
from bot.charts.layout import create_figure
from bot.charts.legend import FILLS, Fill, draw_box, list_drawable_names
from bot.charts.rate_chart_spec import RateChartRow, RateChartSpec
from bot.charts.text_fitting import fit_text, measure_text_width, replace_missing_glyphs
from content.chart_specs import BarChartSpec, LikelihoodChartSpec, ValueBarsSpec

MAX_RATE_ROW_COUNT = 40

_MAX_NAME_WIDTH = 240
_MAX_VALUE_WIDTH = 220
_COLUMN_GAP = 14
_BAR_HEIGHT = 30
_BAR_PITCH = 36
_MIN_BAR_LENGTH = 2  # so that a tiny value differs from zero


class _Rows(NamedTuple):
    """A figure that has its title and row names, and the space that is left for bars."""

    figure: Figure
    axes: Axes
    tops: NDArray[np.float64]
    centers: NDArray[np.float64]
    bar_left: float
    max_bar_length: float

    def scale_bars(self, fractions: Iterable[float]) -> list[float]:
        """Convert fractions of the maximum bar length to pixels."""
        return [
            max(fraction * self.max_bar_length, _MIN_BAR_LENGTH) if fraction else 0
            for fraction in fractions
        ]


def draw_bar_chart(spec: BarChartSpec | LikelihoodChartSpec) -> Figure:
    """Draw a prior bar for each hypothesis, and a bar for its posterior or its likelihood."""
    names = list_drawable_names(spec.names)
    if isinstance(spec, BarChartSpec):
        title, color = "Belief before and after the evidence", style.BLUE
    else:
        title, color = "How each starts, and how well it fits", style.GREEN
    upper, lower = list_bar_series(spec)
    upper_labels, lower_labels = (
        [f"{label} {series.name}" for label in series.labels] for series in (upper, lower)
    )
    rows = _create_rows(title, names, upper_labels + lower_labels, bars_per_row=2, max_name_lines=5)
    rows.axes.hlines(rows.tops, style.MARGIN, style.IMAGE_WIDTH - style.MARGIN, style.GRAY)
    for lengths, labels, offset, face_color, edge_color in (
        (upper.lengths, upper_labels, -_BAR_PITCH / 2, style.LIGHT_ORANGE, style.ORANGE),
        (lower.lengths, lower_labels, _BAR_PITCH / 2, color, color),
    ):
        bars = rows.axes.barh(
            rows.centers + offset,
            rows.scale_bars(lengths),
            height=_BAR_HEIGHT - 3,  # the edge adds its line width
            left=rows.bar_left,
            color=face_color,
            edgecolor=edge_color,
            linewidth=[3 if length else 0 for length in lengths],
        )
        rows.axes.bar_label(bars, labels, padding=10)
    return rows.figure


def draw_value_bars(spec: ValueBarsSpec) -> Figure:
    """Draw a bar from 0 to each value. Only the highlighted one, if there is one, is dark."""
    texts = [
        fit_text(replace_missing_glyphs(text, "?"), _MAX_VALUE_WIDTH, style.SMALL_FONT_SIZE)
        for text in spec.value_texts
    ]
    rows = _create_rows(
        replace_missing_glyphs(spec.title, "Side by side"),
        list_drawable_names(spec.labels, "row"),
        [text.lines[0] for text in texts],
        bars_per_row=1,
        max_name_lines=4,
    )
    low, high = min(0, *spec.values), max(0, *spec.values)
    scale = rows.max_bar_length / max(high - low, 1e-300)
    zero_x = rows.bar_left - low * scale
    for index, (value, text, center) in enumerate(
        zip(spec.values, texts, rows.centers, strict=True)
    ):
        is_dark = spec.highlighted_index in (index, None)
        fill = FILLS[0] if is_dark else Fill(style.LIGHT_BLUE, style.BLUE)
        draw_box(rows.axes, zero_x, center - _BAR_HEIGHT / 2, value * scale, _BAR_HEIGHT, fill)
        text.draw(rows.axes, zero_x + max(value, 0) * scale + 10, center - text.height / 2)
    rows.axes.vlines(zero_x, 0, 2 * rows.centers[-1] - rows.tops[-1], style.DARK_GRAY)
    return rows.figure


def draw_rate_chart(spec: RateChartSpec) -> Figure:
    """Draw a bar for each of the first MAX_RATE_ROW_COUNT rows. The title states any omission."""
    title = spec.title
    if len(spec.rows) > MAX_RATE_ROW_COUNT:
        title += f" (first {MAX_RATE_ROW_COUNT} of {len(spec.rows)})"
    rates = spec.rows[:MAX_RATE_ROW_COUNT]
    names = list_drawable_names([rate.name for rate in rates], "row")
    if not rates:
        names, rates = [""], (RateChartRow("", 0, 0),)
    labels = [format_rate(rate.correct_count, rate.total_count) for rate in rates]
    rows = _create_rows(title, names, labels, bars_per_row=1, max_name_lines=2)
    backgrounds = rows.axes.barh(
        rows.centers,
        rows.max_bar_length,
        height=_BAR_HEIGHT,
        left=rows.bar_left,
        color=style.LIGHT_GRAY,
        edgecolor=style.GRAY,
    )
    rows.axes.bar_label(backgrounds, labels, padding=10)
    lengths = rows.scale_bars(rate.correct_count / (rate.total_count or 1) for rate in rates)
    rows.axes.barh(rows.centers, lengths, height=_BAR_HEIGHT, left=rows.bar_left, color=style.BLUE)
    return rows.figure


def _create_rows(
    title: str,
    names: Sequence[str],
    bar_labels: Sequence[str],
    *,
    bars_per_row: int,
    max_name_lines: int,
) -> _Rows:
    """Create a figure with a row for each of `names`, reserving space for `bar_labels`."""
    # All names share a font size, which shrinks before any name takes a fourth line.
    font_size = style.FONT_SIZE
    for name in names:
        block = fit_text(name, _MAX_NAME_WIDTH, font_size, max_lines=min(max_name_lines, 3))
        font_size = block.font_size
    blocks = [
        fit_text(name, _MAX_NAME_WIDTH, font_size, max_lines=max_name_lines) for name in names
    ]
    padding = 14 * bars_per_row - 4
    bars_height = _BAR_PITCH * bars_per_row
    heights = np.array([max(block.height, bars_height) + padding for block in blocks])
    tops = heights.cumsum() - heights
    centers = tops + heights / 2

    figure, axes = create_figure(title, heights.sum())
    for block, center in zip(blocks, centers, strict=True):
        block.draw(axes, style.MARGIN, center - block.height / 2)
    name_width = max(block.width for block in blocks) + _COLUMN_GAP
    label_width = max(measure_text_width(label, style.SMALL_FONT_SIZE) for label in bar_labels)
    max_bar_length = max(style.CONTENT_WIDTH - name_width - label_width - _COLUMN_GAP, 1)
    return _Rows(figure, axes, tops, centers, style.MARGIN + name_width, max_bar_length)
