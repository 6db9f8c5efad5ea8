"""Renders charts as plain text for the terminal and for transcripts, without matplotlib.

Users' transcripts contain this output, so any change to it makes them fail.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from operator import mul

from rich.cells import cell_len
lazy import numpy as np

from bot.charts.axis_range import (
    AxisRange,
    Tick,
    choose_axis_range,
    compute_relative_densities,
    sample_positions,
)
from bot.charts.labels import (
    AREA_HEIGHT_LABEL,
    AREA_WIDTH_LABEL,
    NO_BREAK_SPACE,
    NO_EVIDENCE_LABEL,
    describe_interval,
    describe_table_total,
    format_area_product,
    format_area_ratio,
    format_area_sum,
    format_evidence_ratio,
    format_evidence_sum,
    format_group_rate,
    format_leaf_rates,
    format_share,
    format_tree_count,
    list_bar_series,
    list_curves,
    list_table_columns,
    shorten_sequence,
    wrap_text,
)
from bot.charts.plot_geometry import (
    choose_plot_axis,
    describe_marker,
    describe_shading,
    list_plot_ticks,
)
from content.chart_specs import (
    AreaChartSpec,
    BarChartSpec,
    ChartSpec,
    CurveChartSpec,
    DistributionChartSpec,
    FrequencyTreeSpec,
    LikelihoodChartSpec,
    PlotSpec,
    PriorAndDataChartSpec,
    SequenceChartSpec,
    Series,
    TreeLevel,
    ValueBarsSpec,
)
from content.distributions import CurveDistribution

COLUMN_COUNT = 34

_MAX_BAR_LENGTH = 20
_AREA_ROW_COUNT = 6
_SEQUENCE_BAR_LENGTH = 10
_MAX_TICK_COUNT = 5
_SPARKLINE_LEVELS = "▁▂▃▄▅▆▇█"
_MIN_VISIBLE_DENSITY = 0.02


def render_text_chart(spec: ChartSpec) -> str:
    """Render `spec`, without its caption, in lines of at most COLUMN_COUNT columns."""
    match spec:
        case FrequencyTreeSpec():
            lines = _render_frequency_tree(spec)
        case BarChartSpec() if spec.likelihoods:
            lines = _render_table_chart(spec)
        case AreaChartSpec():
            lines = _render_area_chart(spec)
        case BarChartSpec() | LikelihoodChartSpec():
            lines = _render_bar_chart(spec)
        case DistributionChartSpec() | PriorAndDataChartSpec():
            lines = _render_distribution_chart(spec)
        case PlotSpec():
            lines = _render_plot(spec)
        case ValueBarsSpec():
            lines = _render_value_bars(spec)
        case SequenceChartSpec():
            lines = _render_sequence(spec)
    return "\n".join(line.replace(NO_BREAK_SPACE, " ").rstrip() for line in lines)


def _render_frequency_tree(tree: FrequencyTreeSpec) -> Iterator[str]:
    size = format_tree_count(tree, TreeLevel.POPULATION, sum(each.count for each in tree.branches))
    yield from _wrap_line(f"{size} {tree.population_label}")
    for branch, prefix, indent in zip(tree.branches, ("├─ ", "└─ "), ("│  ", "   "), strict=True):
        count = format_tree_count(tree, TreeLevel.GROUPS, branch.count)
        seen = format_tree_count(tree, TreeLevel.LEAVES, branch.evidence_count)
        rest = format_tree_count(tree, TreeLevel.LEAVES, branch.count - branch.evidence_count)
        rates = format_group_rate(tree, branch), *format_leaf_rates(tree, branch)
        count, seen, rest = (
            f"{rate} → {text}" if rate else text
            for rate, text in zip(rates, (count, seen, rest), strict=True)
        )
        with_evidence = f"{seen} {tree.evidence_label}{NO_BREAK_SPACE}◀"
        yield from _wrap_line(f"{count} {branch.name}", prefix, indent)
        yield from _wrap_line(with_evidence, f"{indent}├─ ", f"{indent}│  ")
        yield from _wrap_line(f"{rest} ({NO_EVIDENCE_LABEL})", f"{indent}└─ ")
    if TreeLevel.RESULT not in tree.hidden_levels:
        yield from _wrap_line(f"{format_evidence_sum(tree)} {tree.evidence_label}")
        yield from _wrap_line(f"{tree.branches[0].name}: {format_evidence_ratio(tree)}")


def _render_bar_chart(spec: BarChartSpec | LikelihoodChartSpec) -> Iterator[str]:
    all_series = list_bar_series(spec)
    for index, name in enumerate(spec.names):
        yield from _wrap_line(name)
        for series, character in zip(all_series, "░█", strict=True):
            bar = character * round(_MAX_BAR_LENGTH * series.lengths[index])
            yield f"{series.name:>6} {series.labels[index]:>6} {bar}"


def _render_table_chart(spec: BarChartSpec) -> Iterator[str]:
    columns = list_table_columns(spec)
    width = max(len(label) for column in columns for label in column.labels)
    max_length = COLUMN_COUNT - 14 - width
    for index, name in enumerate(spec.names):
        yield from _wrap_line(name)
        for column, operator, character in zip(columns, " ×=→", "░▒▓█", strict=True):
            bar = character * round(max_length * column.lengths[index])
            yield f"{operator} {column.name:<10} {column.labels[index]:<{width}} {bar}"
    yield from _wrap_line(describe_table_total(spec))


def _render_area_chart(spec: AreaChartSpec) -> Iterator[str]:
    """Render the square, in which a strip or a shaded part that is not 0 has at least one cell."""
    spare_width = COLUMN_COUNT - 1 - 2 * len(spec.names)
    ends = [round(spare_width * share) for share in accumulate(spec.priors, initial=0.0)]
    widths = [end - start + 1 for start, end in pairwise(ends)]
    eighths = [max(round(8 * _AREA_ROW_COUNT * chance), chance > 0) for chance in spec.likelihoods]
    yield f"┌{'┬'.join('─' * width for width in widths)}┐"
    for row in reversed(range(_AREA_ROW_COUNT)):
        cells = (f" {_SPARKLINE_LEVELS}"[min(max(height - 8 * row, 0), 8)] for height in eighths)
        yield f"│{'│'.join(map(mul, cells, widths))}│"
    yield f"└{'┴'.join('─' * width for width in widths)}┘"
    yield " " + " ".join(str(index + 1).center(width) for index, width in enumerate(widths))
    yield from (AREA_WIDTH_LABEL, AREA_HEIGHT_LABEL)
    for index, name in enumerate(spec.names):
        yield from _wrap_line(name, f"{index + 1}. ", "   ")
        yield from _wrap_line(format_area_product(spec, index), "   ", "   ")
    if (result_index := spec.result_index) is not None:
        yield from _wrap_line(f"All shaded: {format_area_sum(spec)}")
        yield from _wrap_line(
            f"{spec.names[result_index]}: {format_area_ratio(spec, result_index)}"
        )


def _render_value_bars(spec: ValueBarsSpec) -> Iterator[str]:
    max_size = max(map(abs, spec.values)) or 1
    width = max(map(len, spec.value_texts))
    max_length = min(_MAX_BAR_LENGTH, COLUMN_COUNT - width - 3)
    rows = zip(spec.labels, spec.values, spec.value_texts, strict=True)
    for index, (label, value, text) in enumerate(rows):
        suffix = f"{NO_BREAK_SPACE}◀" if index == spec.highlighted_index else ""
        yield from _wrap_line(label + suffix)
        bar = ("░" if value < 0 else "█") * round(max_length * abs(value) / max_size)
        if max_length > 0:
            yield f"  {text:>{width}} {bar}"
        else:
            yield from _wrap_line(text, "  ", "  ")


def _render_sequence(spec: SequenceChartSpec) -> Iterator[str]:
    spec = shorten_sequence(spec)
    width = max(len(format_share(value)) for row in spec.probabilities for value in row)
    for stage_label, row in zip(spec.stage_labels, spec.probabilities, strict=True):
        yield from _wrap_line(stage_label)
        for name, probability in zip(spec.names, row, strict=True):
            bar = "█" * round(_SEQUENCE_BAR_LENGTH * probability)
            prefix = f"{bar:·<{_SEQUENCE_BAR_LENGTH}} {format_share(probability):<{width}} "
            yield from _wrap_line(name, prefix, " " * len(prefix))


def _render_plot(spec: PlotSpec) -> Iterator[str]:
    axis = choose_plot_axis(spec)
    for series in spec.series:
        yield from _wrap_line(series.label)
        yield _render_heights(_compute_column_heights(series, axis))
    ticks = list_plot_ticks(spec, axis, _MAX_TICK_COUNT)
    marker_xs = [x for _, x in spec.markers if axis.low <= x <= axis.high]
    intervals = [
        (low, high) for low, high in spec.shaded_intervals if low <= axis.high and high >= axis.low
    ]
    yield from _render_axis(axis, ticks, intervals, marker_xs)
    yield from _wrap_line(spec.axis_label)
    if spec.shaded_intervals:
        yield from _wrap_line(describe_shading(spec, axis), "══ ", "   ")
    for label, x in sorted(spec.markers, key=lambda marker: marker[1]):
        yield from _wrap_line(describe_marker(label, x, axis), "▲ ", "  ")


def _compute_column_heights(series: Series, axis: AxisRange) -> list[float]:
    """Return the greatest height of `series` in each column, as a fraction of its maximum."""
    heights = [0.0] * COLUMN_COUNT
    # Bars under two columns apart would have uneven gaps, so they are joined like a curve.
    is_dense = len(series.x) > COLUMN_COUNT / 2
    if is_dense or not series.is_discrete:
        centers = [axis.to_value((column + 0.5) / COLUMN_COUNT) for column in range(COLUMN_COUNT)]
        heights = np.interp(centers, series.x, series.y, left=0, right=0).tolist()
    for x, y in zip(series.x, series.y, strict=True):
        if axis.low <= x <= axis.high:
            column = _to_column(axis.to_position(x))
            heights[column] = max(heights[column], y)
    max_height = max(series.y) or 1
    return [height / max_height for height in heights]


def _render_distribution_chart(spec: CurveChartSpec) -> Iterator[str]:
    axis = choose_axis_range(spec)
    for curve in list_curves(spec):
        yield from _wrap_line(f"{curve.name}: {curve.summary}")
        if curve.distribution:
            yield _render_sparkline(curve.distribution, axis)
    interval = spec.shaded_interval if isinstance(spec, DistributionChartSpec) else None
    yield from _render_axis(axis, axis.list_ticks(_MAX_TICK_COUNT), [interval] if interval else [])
    yield from _wrap_line(spec.axis_label)
    if interval and isinstance(spec, DistributionChartSpec):
        yield from _wrap_line(describe_interval(interval, spec.posterior), "══ ", "   ")


def _render_sparkline(distribution: CurveDistribution, axis: AxisRange) -> str:
    """Render the maximum density within each column as a block character."""
    positions = sample_positions(distribution, axis, 4 * COLUMN_COUNT)
    densities = compute_relative_densities(distribution, axis, positions)
    heights = [0.0] * COLUMN_COUNT
    for column, density in zip(map(_to_column, positions), densities, strict=True):
        heights[column] = max(heights[column], density)
    return _render_heights(heights)


def _render_heights(heights: Iterable[float]) -> str:
    max_level = len(_SPARKLINE_LEVELS) - 1
    return "".join(
        _SPARKLINE_LEVELS[round(height * max_level)] if height > _MIN_VISIBLE_DENSITY else " "
        for height in heights
    )


def _render_axis(
    axis: AxisRange,
    ticks: Iterable[Tick],
    shaded_intervals: Iterable[tuple[float, float]],
    marker_xs: Sequence[float] = (),
) -> tuple[str, str]:
    """Return the axis line and the line of tick labels, omitting ticks that would overlap."""
    axis_line, label_line = ["─"] * COLUMN_COUNT, ""
    for shaded_interval in shaded_intervals:
        first, last = (_to_column(axis.to_position(end)) for end in shaded_interval)
        for column in range(first, last + 1):
            axis_line[column] = "═"
    for position, label in ticks:
        column = _to_column(position)
        start = min(max(column - len(label) // 2, 0), COLUMN_COUNT - len(label))
        if not label_line or start > len(label_line):
            axis_line[column] = "╤" if axis_line[column] == "═" else "┬"
            label_line = label_line.ljust(start) + label
    for x in marker_xs:
        axis_line[_to_column(axis.to_position(x))] = "▲"
    return "".join(axis_line), label_line


def _wrap_line(text: str, initial_indent: str = "", subsequent_indent: str = "") -> Iterator[str]:
    max_width = COLUMN_COUNT - len(initial_indent)
    lines = wrap_text(text, max_width, lambda part: max(cell_len(part), len(part)))
    for index, line in enumerate(lines):
        yield (subsequent_indent if index else initial_indent) + line


def _to_column(position: float) -> int:
    return min(int(position * COLUMN_COUNT), COLUMN_COUNT - 1)
