"""A sequence of updates: for each stage, one bar that the hypotheses divide between them."""

import math
from itertools import accumulate

from matplotlib.figure import Figure

from bot.charts import style
from bot.charts.labels import format_share, shorten_sequence
from bot.charts.layout import create_figure
from bot.charts.legend import (
    FILLS,
    SWATCH_WIDTH,
    Legend,
    draw_box,
    draw_swatch_text,
    list_drawable_names,
)
from bot.charts.text_fitting import fit_text
from content.chart_specs import SequenceChartSpec

_BAR_HEIGHT = 32
_VALUE_LINE_HEIGHT = 34
_STAGE_GAP = 16


def draw_sequence_chart(spec: SequenceChartSpec) -> Figure:
    """Draw a stacked bar for each stage, above the probability of each of its segments."""
    spec = shorten_sequence(spec)
    legend = Legend(list_drawable_names(spec.names), FILLS)
    labels = [
        fit_text(label, style.CONTENT_WIDTH, max_lines=2, bold=True)
        for label in list_drawable_names(spec.stage_labels, "stage")
    ]
    line_count = math.ceil(len(spec.names) / 4)
    column_count = math.ceil(len(spec.names) / line_count)
    column_width = style.CONTENT_WIDTH / column_count
    stage_height = _STAGE_GAP + _BAR_HEIGHT + 12 + line_count * _VALUE_LINE_HEIGHT
    height = legend.height + sum(label.height + stage_height for label in labels)
    figure, axes = create_figure("Belief after each piece of evidence", height)
    legend.draw(axes, 0)

    top = legend.height
    for label, row in zip(labels, spec.probabilities, strict=True):
        label.draw(axes, style.MARGIN, top + _STAGE_GAP)
        bar_top = top + _STAGE_GAP + label.height + 4
        widths = [probability * style.CONTENT_WIDTH for probability in row]
        lefts = accumulate(widths, initial=style.MARGIN)
        # A tiny segment is only an edge, so its neighbors are drawn first.
        segments = sorted(zip(widths, lefts, FILLS, strict=False), reverse=True)
        for width, left, fill in segments:
            draw_box(axes, left, bar_top, width, _BAR_HEIGHT, fill)
        for index, probability in enumerate(row):
            line, column = divmod(index, column_count)
            text_width = column_width - SWATCH_WIDTH - 4
            block = fit_text(format_share(probability), text_width, style.SMALL_FONT_SIZE)
            left = style.MARGIN + column * column_width
            if column and len(row) == 2:
                left = style.IMAGE_WIDTH - style.MARGIN - SWATCH_WIDTH - block.width
            value_top = bar_top + _BAR_HEIGHT + 10 + line * _VALUE_LINE_HEIGHT
            draw_swatch_text(axes, left, value_top, block, FILLS[index])
        top += label.height + stage_height
    return figure
