"""The area diagram: each product is a shaded rectangle of a unit square."""

from itertools import accumulate

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from bot.charts import style
from bot.charts.labels import (
    AREA_HEIGHT_LABEL,
    AREA_WIDTH_LABEL,
    format_area_product,
    format_area_ratio,
    format_area_sum,
    format_value,
)
from bot.charts.layout import create_figure
from bot.charts.legend import FILLS, SWATCH_WIDTH, draw_box, draw_swatch_text, list_drawable_names
from bot.charts.text_fitting import TextBlock, fit_text, measure_text_width
from content.chart_specs import AreaChartSpec

_SIDE = 460
_LEFT = (style.IMAGE_WIDTH - _SIDE) / 2
_TOP = 12
_BOTTOM = _TOP + _SIDE
_LEGEND_TOP = _BOTTOM + 90
_LABEL_HEIGHT = 34
_ROW_GAP = 8
_PADDING = 12


def draw_area_chart(spec: AreaChartSpec) -> Figure:
    """Draw the square, each strip's product and, unless they are hidden, the results."""
    names = list_drawable_names(spec.names)
    text_width = style.CONTENT_WIDTH - SWATCH_WIDTH
    rows = [
        (
            fit_text(name, text_width, max_lines=2, bold=True),
            fit_text(format_area_product(spec, index), text_width, max_lines=2),
        )
        for index, name in enumerate(names)
    ]
    result = _build_result(spec, names)
    result_height = sum(block.height for block in result) + 2 * _PADDING if result else 0
    rows_height = sum(name.height + product.height + _ROW_GAP for name, product in rows)
    height = _LEGEND_TOP + rows_height + _ROW_GAP + result_height
    figure, axes = create_figure("Shade who shows the evidence", height)
    _draw_square(axes, spec)

    top: float = _LEGEND_TOP
    for (name, product), fill in zip(rows, FILLS, strict=False):
        draw_swatch_text(axes, style.MARGIN, top, name, fill)
        product.draw(axes, style.MARGIN + SWATCH_WIDTH, top + name.height)
        top += name.height + product.height + _ROW_GAP
    top += _ROW_GAP
    if result:
        _draw_frame(axes, style.MARGIN, top, style.CONTENT_WIDTH, result_height)
    for block in result:
        block.draw(axes, style.IMAGE_WIDTH / 2, top + _PADDING, ha="center")
        top += block.height
    return figure


def _build_result(spec: AreaChartSpec, names: list[str]) -> list[TextBlock]:
    if spec.result_index is None:
        return []
    width = style.CONTENT_WIDTH - 40
    return [
        fit_text(f"All shaded: {format_area_sum(spec)}", width, max_lines=4),
        fit_text(f"“{names[spec.result_index]}” among them:", width, max_lines=3),
        fit_text(format_area_ratio(spec, spec.result_index), width, 36, max_lines=2, bold=True),
    ]


def _draw_square(axes: Axes, spec: AreaChartSpec) -> None:
    lefts = [_LEFT + _SIDE * share for share in accumulate(spec.priors[:-1], initial=0.0)]
    for left, prior, likelihood, fill in zip(
        lefts, spec.priors, spec.likelihoods, FILLS, strict=False
    ):
        width, height = prior * _SIDE, likelihood * _SIDE
        draw_box(axes, left, _BOTTOM - height, width, height, fill)
        _draw_strip_label(axes, format_value(prior), left, width, _BOTTOM + 6)
        # The label is above the shading, or on a white patch inside it if there is no room.
        has_space = _SIDE - height >= _LABEL_HEIGHT
        top = _BOTTOM - height + (-_LABEL_HEIGHT if has_space else _PADDING)
        _draw_strip_label(axes, format_value(likelihood), left, width, top)
    axes.vlines(lefts[1:], _TOP, _BOTTOM, style.DARK_GRAY, lw=1.5, zorder=0)
    _draw_frame(axes, _LEFT, _TOP, _SIDE, _SIDE, zorder=0)
    for y, label in (_TOP, "1"), (_BOTTOM, "0"):
        axes.text(_LEFT - 12, y, label, ha="right", va="center", color=style.DARK_GRAY)
    options = {"ha": "center", "va": "center", "color": style.DARK_GRAY}
    axes.text(_LEFT + _SIDE / 2, _BOTTOM + 56, AREA_WIDTH_LABEL, options)
    axes.text(_LEFT - 56, _TOP + _SIDE / 2, AREA_HEIGHT_LABEL, options, rotation=90)


def _draw_strip_label(axes: Axes, text: str, left: float, width: float, top: float) -> None:
    """Center `text` on a strip, if it fits. The legend has every number too."""
    if measure_text_width(text, style.SMALL_FONT_SIZE) + 10 <= width:
        background = {"fc": style.WHITE, "lw": 0, "pad": 2}
        block = TextBlock([text], style.SMALL_FONT_SIZE)
        block.draw(axes, left + width / 2, top, ha="center", bbox=background)


def _draw_frame(
    axes: Axes, left: float, top: float, width: float, height: float, zorder: int = 1
) -> None:
    axes.add_artist(
        Rectangle((left, top), width, height, fill=False, ec=style.BLACK, lw=3, zorder=zorder)
    )
