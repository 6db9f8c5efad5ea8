"""The prior, the likelihood and the posterior, stacked above a shared axis.

Each has its own panel and vertical scale, so none hides another, however similar or unequal.
"""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from bot.charts import style
from bot.charts.axis_drawing import AxisFooter, choose_ticks, to_x
from bot.charts.axis_range import (
    AxisRange,
    choose_axis_range,
    compute_relative_densities,
    is_cropped,
    sample_positions,
)
from bot.charts.labels import Curve, describe_interval, list_curves
from bot.charts.layout import create_figure
from bot.charts.text_fitting import TextBlock, fit_text
from content.chart_specs import CurveChartSpec, DistributionChartSpec
from content.distributions import CurveDistribution

_PLOT_HEIGHT = 112
_HEADING_HEIGHT = 46
_PANEL_PITCH = _HEADING_HEIGHT + _PLOT_HEIGHT + 16
_AXIS_Y = 2 * _PANEL_PITCH + _HEADING_HEIGHT + _PLOT_HEIGHT
_SAMPLE_STEP_COUNT = 100
# Dash lengths are multiples of the line width. The patterns also distinguish the curves in gray.
_LINE_STYLES = (style.ORANGE, (3.2, 2.4)), (style.GREEN, (0.2, 2)), (style.BLUE, ())


def draw_distribution_chart(spec: CurveChartSpec) -> Figure:
    """Draw a panel for each curve, and shade `spec.shaded_interval` under the posterior."""
    axis = choose_axis_range(spec)
    curves = list_curves(spec)
    footer = _build_footer(spec, curves, axis)
    figure, axes = create_figure("From prior to posterior", _AXIS_Y + footer.height)

    for index, (curve, (color, dashes)) in enumerate(zip(curves, _LINE_STYLES, strict=True)):
        _draw_heading(axes, curve, index * _PANEL_PITCH)
        baseline = index * _PANEL_PITCH + _HEADING_HEIGHT + _PLOT_HEIGHT
        footer.draw_grid(axes, baseline, _PLOT_HEIGHT)
        if curve.distribution:
            positions = sample_positions(curve.distribution, axis, _SAMPLE_STEP_COUNT)
            xs, ys = _compute_outline(curve.distribution, axis, positions, baseline)
            axes.fill_between(xs, ys, baseline, color=color, alpha=0.14, lw=0)
            axes.plot(xs, ys, color=color, lw=5, dashes=dashes, dash_capstyle="round")

    if isinstance(spec, DistributionChartSpec) and spec.shaded_interval:
        low, high = map(axis.to_position, spec.shaded_interval)
        positions = sample_positions(spec.posterior, axis, _SAMPLE_STEP_COUNT)
        positions = [low, *(position for position in positions if low < position < high), high]
        xs, ys = _compute_outline(spec.posterior, axis, positions, _AXIS_Y)
        axes.fill_between(xs, ys, _AXIS_Y, color=style.MEDIUM_BLUE, lw=0)

    footer.draw(axes, _AXIS_Y)
    return figure


def _draw_heading(axes: Axes, curve: Curve, top: float) -> None:
    name = TextBlock([curve.name], style.FONT_SIZE, bold=True)
    indent = name.width + 16
    summary = fit_text(curve.summary, style.CONTENT_WIDTH - indent)
    name.draw(axes, style.MARGIN, top)
    summary.draw(axes, style.MARGIN + indent, top + name.height - summary.height, c=style.DARK_GRAY)


def _build_footer(spec: CurveChartSpec, curves: list[Curve], axis: AxisRange) -> AxisFooter:
    shading = ""
    if isinstance(spec, DistributionChartSpec) and spec.shaded_interval:
        shading = describe_interval(spec.shaded_interval, spec.posterior)
    cropped_names = [
        f"the {curve.name.lower()}"
        for curve in curves
        if curve.distribution and is_cropped(curve.distribution, axis)
    ]
    return AxisFooter(choose_ticks(axis.list_ticks), spec.axis_label, shading, cropped_names)


def _compute_outline(
    distribution: CurveDistribution, axis: AxisRange, positions: list[float], baseline: float
) -> tuple[list[float], list[float]]:
    """Return the x and y pixel coordinates of the density at `positions`."""
    densities = compute_relative_densities(distribution, axis, positions)
    return list(map(to_x, positions)), [baseline - density * _PLOT_HEIGHT for density in densities]
