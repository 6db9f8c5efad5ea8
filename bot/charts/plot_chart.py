"""Draws a `PlotSpec`: its series share one panel if a common scale suits them all."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bot.charts import style
from bot.charts.axis_drawing import (
    PLOT_WIDTH,
    AxisFooter,
    are_spans_apart,
    center_span,
    choose_ticks,
    to_x,
)
from bot.charts.axis_range import AxisRange
from bot.charts.labels import format_share
from bot.charts.layout import create_figure
from bot.charts.legend import Fill, Legend, draw_box, list_drawable_names
from bot.charts.plot_geometry import (
    choose_plot_axis,
    describe_marker,
    describe_shading,
    get_value_spacing,
    is_series_cropped,
    is_shaded,
    list_plot_ticks,
)
from bot.charts.text_fitting import TextBlock, fit_text, measure_text_width, replace_missing_glyphs
from content.chart_specs import PlotSpec, Series

_SINGLE_PANEL_HEIGHT = 260
_STACKED_PANEL_HEIGHT = 112
_PANEL_GAP = 16
_LABEL_LINE_HEIGHT = 32
_MAX_OVERLAID_COUNT = 4
_MAX_OVERLAID_BAR_COUNT = 64
_MAX_PEAK_RATIO = 6  # a curve is unreadable beside one that is this many times taller
_MAX_BAR_SLOT_WIDTH = 130
_MIN_LABELLED_HEIGHT = 0.0005  # a smaller probability has a long label, and no visible bar
_MAX_BAR_TICK_COUNT = 13


class _Pen(NamedTuple):
    """The look of one series. Dash lengths are multiples of the line width."""

    color: str
    light_color: str
    dashes: tuple[float, ...]


_REFERENCE_PENS = (
    _Pen(style.ORANGE, style.LIGHT_ORANGE, (3.2, 2.4)),
    _Pen(style.DARK_GRAY, style.LIGHT_GRAY, (1.5, 2.4)),
)
# From the last series backward.
_MAIN_PENS = (
    _Pen(style.BLUE, style.LIGHT_BLUE, ()),
    _Pen(style.GREEN, style.LIGHT_GREEN, (0.2, 2)),
    _Pen(style.PURPLE, style.LIGHT_PURPLE, (4, 2, 0.2, 2)),
    _Pen(style.VERMILION, style.LIGHT_ORANGE, (1.5, 2.4)),
)


class _Panel(NamedTuple):
    """The conversion of a panel's values to pixels."""

    axis: AxisRange
    baseline: float
    pixels_per_unit: float

    def to_x(self, value: float) -> float:
        return to_x(self.axis.to_position(value))

    def to_y(self, height: float) -> float:
        return self.baseline - height * self.pixels_per_unit


class _MarkerLabel(NamedTuple):
    """A marker's text, in the row `line_index` above the last panel."""

    block: TextBlock
    left: float
    line_index: int
    x: float | None  # None if the marker is outside the axis


def draw_plot(spec: PlotSpec) -> Figure:
    """Draw each series, shade the last one, and label the markers above it."""
    axis, names = (
        choose_plot_axis(spec),
        list_drawable_names([s.label for s in spec.series], "part"),
    )
    pens, indexes = _assign_pens(spec.series), range(len(spec.series))
    groups = [list(indexes)] if _can_overlay(spec.series) else [[index] for index in indexes]
    legends = [
        Legend([names[i] for i in group], [_get_fill(spec, i, pens[i]) for i in group])
        for group in groups
    ]
    has_bars = all(series.is_discrete for series in spec.series)
    footer = AxisFooter(
        choose_ticks(partial(list_plot_ticks, spec, axis), _MAX_BAR_TICK_COUNT if has_bars else 7),
        spec.axis_label,
        describe_shading(spec, axis),
        [f"“{names[index]}”" for index in indexes if is_series_cropped(spec.series[index], axis)],
    )
    marker_labels = _place_marker_labels(spec, axis)
    markers_height = _LABEL_LINE_HEIGHT * len({label.line_index for label in marker_labels})
    plot_height = _SINGLE_PANEL_HEIGHT if len(groups) == 1 else _STACKED_PANEL_HEIGHT
    headroom = _LABEL_LINE_HEIGHT + 4 if any(s.is_discrete for s in spec.series) else 10
    panel_height = headroom + plot_height + _PANEL_GAP
    axis_y = sum(legend.height + panel_height for legend in legends) + markers_height - _PANEL_GAP
    default_title = "How likely each value is"
    title = replace_missing_glyphs(spec.title, default_title)
    figure, axes = create_figure(title, axis_y + footer.height)

    top = 0.0
    for group, legend in zip(groups, legends, strict=True):
        legend.draw(axes, top)
        top += legend.height
        line_tops = [top + headroom] * len(marker_labels)
        if group is groups[-1]:
            line_tops = [_draw_marker_label(axes, label, top) for label in marker_labels]
            top += markers_height
        peak = max(max(spec.series[index].y) for index in group) or 1
        panel = _Panel(axis, top + headroom + plot_height, plot_height / max(peak, 1e-300))
        footer.draw_grid(axes, panel.baseline, 0 if has_bars else plot_height)
        for index in group:
            if spec.series[index].is_discrete:
                _draw_bars(axes, panel, spec, index, group, pens[index])
            else:
                _draw_curve(axes, panel, spec, index, pens[index])
        for label, line_top in zip(marker_labels, line_tops, strict=True):
            if label.x is not None:
                ys = line_top, panel.baseline
                axes.plot((label.x, label.x), ys, color=style.BLACK, lw=2.5, dashes=(3, 2))
        top += panel_height
    footer.draw(axes, axis_y)
    return figure


def _can_overlay(all_series: Sequence[Series]) -> bool:
    if len(all_series) > _MAX_OVERLAID_COUNT or len({s.is_discrete for s in all_series}) > 1:
        return False
    if all_series[0].is_discrete and sum(len(s.x) for s in all_series) > _MAX_OVERLAID_BAR_COUNT:
        return len(all_series) == 1
    peaks = [max(series.y) for series in all_series]
    return max(peaks) <= _MAX_PEAK_RATIO * min(peaks)


def _assign_pens(all_series: Sequence[Series]) -> list[_Pen]:
    pens = []
    for index, series in enumerate(all_series):
        if series.is_reference:
            earlier_count = sum(other.is_reference for other in all_series[:index])
            pens.append(_REFERENCE_PENS[earlier_count % len(_REFERENCE_PENS)])
        else:
            later_count = sum(not other.is_reference for other in all_series[index + 1 :])
            pens.append(_MAIN_PENS[later_count % len(_MAIN_PENS)])
    return pens


def _has_shading(spec: PlotSpec, index: int) -> bool:
    return bool(spec.shaded_intervals) and index == len(spec.series) - 1


def _get_fill(spec: PlotSpec, index: int, pen: _Pen) -> Fill:
    """Return the colors of the swatch of series `index`, and of its unshaded bars."""
    is_light = spec.series[index].is_reference or _has_shading(spec, index)
    return Fill(pen.light_color if is_light else pen.color, pen.color)


def _draw_curve(axes: Axes, panel: _Panel, spec: PlotSpec, index: int, pen: _Pen) -> None:
    series = spec.series[index]

    def compute_outline(low: float, high: float) -> tuple[list[float], list[float]]:
        low, high = max(low, series.x[0], panel.axis.low), min(high, series.x[-1], panel.axis.high)
        values = [low, *(x for x in series.x if low < x < high), high] if low <= high else []
        heights = np.interp(values, series.x, series.y).tolist()
        return list(map(panel.to_x, values)), list(map(panel.to_y, heights))

    xs, ys = compute_outline(*panel.axis)
    axes.fill_between(xs, ys, panel.baseline, color=pen.color, alpha=0.14, lw=0)
    axes.plot(xs, ys, color=pen.color, lw=5, dashes=pen.dashes, dash_capstyle="round")
    for interval in spec.shaded_intervals if _has_shading(spec, index) else ():
        xs, ys = compute_outline(*interval)
        axes.fill_between(xs, ys, panel.baseline, color=style.MEDIUM_BLUE, lw=1)


def _draw_bars(
    axes: Axes, panel: _Panel, spec: PlotSpec, index: int, group: Sequence[int], pen: _Pen
) -> None:
    """Draw the bars of series `index`, beside those of the others in its panel's `group`."""
    series, axis = spec.series[index], panel.axis
    spacing = min(get_value_spacing(spec.series[other]) for other in group)
    slot_width = min(spacing / (axis.high - axis.low) * PLOT_WIDTH, _MAX_BAR_SLOT_WIDTH)
    pitch = max(0.84 * slot_width, 4) / len(group)
    offset = (group.index(index) - (len(group) - 1) / 2) * pitch
    fill, width = _get_fill(spec, index, pen), max(pitch - 3, 1)
    points = [(x, y) for x, y in zip(series.x, series.y, strict=True) if axis.low <= x <= axis.high]
    for x, y in points:
        is_dark = _has_shading(spec, index) and is_shaded(spec, x)
        left, top = panel.to_x(x) + offset - width / 2, panel.to_y(y)
        bar_fill = Fill(pen.color, pen.color) if is_dark else fill
        draw_box(axes, left, top, width, panel.baseline - top, bar_fill)
    if len(group) == 1 and points:
        _draw_bar_labels(axes, panel, points)


def _draw_bar_labels(axes: Axes, panel: _Panel, points: list[tuple[float, float]]) -> None:
    """Write its probability above each visible bar or, if they would touch, above the tallest."""

    def list_spans(font_size: int) -> list[tuple[float, float]]:
        return [
            center_span(panel.to_x(x), measure_text_width(format_share(y), font_size))
            for x, y in labelled
        ]

    labelled = [point for point in points if point[1] >= _MIN_LABELLED_HEIGHT]
    sizes = style.SMALL_FONT_SIZE, style.MIN_FONT_SIZE
    font_size = next((size for size in sizes if are_spans_apart(list_spans(size), size / 4)), 0)
    if not font_size:
        labelled, font_size = [max(points, key=lambda point: point[1])], style.SMALL_FONT_SIZE
    background = {"fc": style.WHITE, "lw": 0, "pad": 0}
    for (left, _), (_, y) in zip(list_spans(font_size), labelled, strict=True):
        top = panel.to_y(y) - 5
        axes.text(left, top, format_share(y), size=font_size, va="bottom", bbox=background)


def _place_marker_labels(spec: PlotSpec, axis: AxisRange) -> list[_MarkerLabel]:
    """Put each marker's label on the first line that has room for it."""
    labels: list[_MarkerLabel] = []
    line_ends: list[float] = []
    for name, value in sorted(spec.markers, key=lambda marker: marker[1]):
        text = describe_marker(replace_missing_glyphs(name, ""), value, axis)
        block = fit_text(text, style.CONTENT_WIDTH, style.SMALL_FONT_SIZE)
        x = to_x(axis.to_position(value))
        left, right = center_span(x, block.width)
        line_index = next((i for i, end in enumerate(line_ends) if left > end + 16), len(line_ends))
        line_ends[line_index : line_index + 1] = [right]
        is_inside = axis.low <= value <= axis.high
        labels.append(_MarkerLabel(block, left, line_index, x if is_inside else None))
    return labels


def _draw_marker_label(axes: Axes, label: _MarkerLabel, top: float) -> float:
    """Draw `label` in the rows that start at `top`, and return the y at which its line starts."""
    top += label.line_index * _LABEL_LINE_HEIGHT
    label.block.draw(axes, label.left, top, bbox={"fc": style.WHITE, "lw": 0, "pad": 1})
    return top + _LABEL_LINE_HEIGHT
