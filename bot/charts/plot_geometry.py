"""The axis and the labels of a `PlotSpec`, in PNG or text form."""

import math
from itertools import pairwise

from bot.charts.axis_range import AxisRange, Tick
from content.chart_specs import PlotSpec, Series
from content.number_formatting import Figure, format_number
from content.plots import merge_ranges

_MARKER_DIGITS = 4


def get_value_spacing(series: Series) -> float:
    """Return the least distance between two values of `series`, or 1 if it has only one."""
    return min((right - left for left, right in pairwise(series.x) if right > left), default=1)


def get_series_range(series: Series) -> tuple[float, float]:
    """Return the range of `series`, including the width of its outer bars."""
    low, high = series.x[0], series.x[-1]
    margin = max(0.6 * get_value_spacing(series), (high - low) / 60) if series.is_discrete else 0
    return low - margin, high + margin


def choose_plot_axis(spec: PlotSpec) -> AxisRange:
    """Return a range that shows each main series, and each reference and marker near them."""
    main_series = [series for series in spec.series if not series.is_reference] or spec.series
    references = [get_series_range(series) for series in spec.series if series.is_reference]
    low, high = merge_ranges(
        list(map(get_series_range, main_series)), [*((x, x) for _, x in spec.markers), *references]
    )
    # A marker at an end of the range would look like the plot's border.
    margin = 0.04 * (high - low)
    marker_xs = {x for _, x in spec.markers} - {x for series in spec.series for x in series.x}
    low, high = low - margin * (low in marker_xs), high + margin * (high in marker_xs)
    if high - low < (min_width := max(1e-12 * abs(high), 1e-290)):
        return AxisRange(low - min_width, high + min_width)
    return AxisRange(low, high)


def list_plot_ticks(spec: PlotSpec, axis: AxisRange, max_count: int) -> list[Tick]:
    """Return up to `max_count` ticks: at the bars' values if they are few, or at round values."""
    if not all(series.is_discrete for series in spec.series):
        return axis.list_ticks(max_count)
    values = sorted({x for series in spec.series for x in series.x if axis.low <= x <= axis.high})
    if len(values) <= max_count:
        return [Tick(axis.to_position(x), format_axis_value(x, axis)) for x in values]
    return axis.list_ticks(min(max_count, 7))


def format_axis_value(value: float, axis: AxisRange) -> str:
    """Format `value` with enough digits to locate it on `axis`."""
    scale = (axis.high - axis.low) / 4 if axis.low <= value <= axis.high else math.inf
    return format_number(Figure(value, scale=scale), _MARKER_DIGITS)


def describe_marker(label: str, x: float, axis: AxisRange) -> str:
    """Return `label` and its value, unless the label already has a number."""
    has_number = any(map(str.isdigit, label))
    text = label if has_number else f"{label} {format_axis_value(x, axis)}".lstrip()
    return text if axis.low <= x <= axis.high else f"{text} (off the chart)"


def is_shaded(spec: PlotSpec, x: float) -> bool:
    return any(low <= x <= high for low, high in spec.shaded_intervals)


def describe_shading(spec: PlotSpec, axis: AxisRange) -> str:
    """Describe each shaded interval by those of its ends that are inside the last series."""
    series, descriptions = spec.series[-1], []
    first, last = series.x[0], series.x[-1]
    for low, high in spec.shaded_intervals:
        values = [x for x in series.x if low <= x <= high] if series.is_discrete else ()
        start, end = (values[0], values[-1]) if values else (low, high)
        start_text, end_text = format_axis_value(start, axis), format_axis_value(end, axis)
        if end < first or start > last:
            descriptions.append("too far out to see")
        elif start == end:
            descriptions.append(start_text)
        elif start <= first:
            descriptions.append("all that shows" if end >= last else f"up to {end_text}")
        else:
            descriptions.append(
                f"from {start_text}" if end >= last else f"{start_text} to {end_text}"
            )
    return ", and ".join(dict.fromkeys(descriptions))


def is_series_cropped(series: Series, axis: AxisRange) -> bool:
    """Return whether `axis` omits a part of `series` that is high enough to see."""
    outside = (y for x, y in zip(series.x, series.y, strict=True) if not axis.low <= x <= axis.high)
    return max(outside, default=0) > max(series.y) / 20
