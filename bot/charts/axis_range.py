"""The axis range, ticks and density samples of a distribution chart, in PNG or text form.

A position is a fraction of the axis: 0 at its low end and 1 at its high end.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.charts.labels import format_tick
from content.chart_specs import CurveChartSpec, DistributionChartSpec
from content.distributions import CurveDistribution
from content.plots import choose_range

# A curve with over this many times the main curve's SD is cropped, or that curve is a spike.
_MAX_SD_RATIO = 12
# The range extends to an end of the shaded interval within this many SDs of the posterior mean.
_MAX_SHADED_END_SDS = 6.6


class Tick(NamedTuple):
    """A labelled position on the axis."""

    position: float
    label: str


class AxisRange(NamedTuple):
    """An interval of parameter values."""

    low: float
    high: float

    def to_value(self, position: float) -> float:
        return self.low + position * (self.high - self.low)

    def to_position(self, value: float) -> float:
        """Return the position of `value`, clamped to [0, 1]."""
        return min(max((value - self.low) / (self.high - self.low), 0), 1)

    def list_ticks(self, max_count: int) -> list[Tick]:
        """Return up to `max_count` ticks at round values: at least two if `max_count` > 4."""
        power = math.floor(math.log10((self.high - self.low) / max_count))
        for factor, exponent in (1, power), (2, power), (5, power), (1, power + 1), (2, power + 1):
            step = factor * Fraction(10) ** exponent
            indexes = range(
                math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1
            )
            if len(indexes) <= max_count:
                break
        return [
            Tick(self.to_position(float(index * step)), format_tick(index, step))
            for index in indexes
        ]


def choose_axis_range(spec: CurveChartSpec) -> AxisRange:
    """Return a range that shows the main curve, and each other curve of a comparable width.

    The main curve is the posterior or, if there is none, the narrower curve.
    """
    if isinstance(spec, DistributionChartSpec):
        main, shaded_interval = spec.posterior, spec.shaded_interval
    else:
        main = min(spec.prior, spec.likelihood, key=_measure_spread)
        shaded_interval = None
    center = main.mean() if math.isfinite(main.mean()) else main.mode()
    sd = _measure_spread(main)
    ends = [
        end
        for distribution in (spec.prior, spec.likelihood, main)
        if _measure_spread(distribution) <= _MAX_SD_RATIO * sd
        for end in _get_visible_range(distribution)
    ]
    ends += [end for end in shaded_interval or () if abs(end - center) < _MAX_SHADED_END_SDS * sd]
    low, high = min(ends), max(ends)
    # The margin keeps a spike off the edge, and the range wider than floating-point resolution.
    margin = max(0.03 * (high - low), 1e-12 * max(abs(low), abs(high)), 1e-290)
    support_low, support_high = main.support()
    return AxisRange(max(low - margin, support_low), min(high + margin, support_high))


def _get_visible_range(distribution: CurveDistribution) -> AxisRange:
    """Return the central interval, without the far ends of any heavy tail."""
    low, high = distribution.get_central_interval()
    if distribution.support()[1] < math.inf:
        return AxisRange(low, high)
    cropped_low, cropped_high = choose_range(distribution)
    return AxisRange(max(low, cropped_low), min(high, cropped_high))


def _measure_spread(distribution: CurveDistribution) -> float:
    """Return the SD or, if there is none, that of a normal curve with the same visible range."""
    if not distribution.is_valid():
        return math.inf
    if math.isfinite(sd := distribution.std()):
        return sd
    low, high = _get_visible_range(distribution)
    return (high - low) / _MAX_SHADED_END_SDS


def is_cropped(distribution: CurveDistribution, axis: AxisRange) -> bool:
    """Return whether `axis` omits over a tenth of the central interval at either end."""
    if not distribution.is_valid():
        return False
    central = _get_visible_range(distribution)
    return central.to_value(0.1) < axis.low or central.to_value(0.9) > axis.high


def sample_positions(
    distribution: CurveDistribution, axis: AxisRange, step_count: int
) -> list[float]:
    """Return sorted positions: `step_count` steps across `axis`, and as many across the curve.

    The second set resolves a curve that is narrower than one step of the first.
    """
    central = _get_visible_range(distribution) if distribution.is_valid() else axis
    grid = [index / step_count for index in range(step_count + 1)]
    # The two outer points bring each tail down to the baseline.
    central_grid = (axis.to_position(central.to_value(position)) for position in (-0.3, *grid, 1.3))
    return sorted({*grid, *central_grid})


def compute_relative_densities(
    distribution: CurveDistribution, axis: AxisRange, positions: Sequence[float]
) -> list[float]:
    """Return the density at each of `positions`, as a fraction of the maximum density."""
    compute_log_kernel = distribution.compute_log_kernel
    if distribution.is_valid() and distribution.has_bounded_density():
        log_maximum = compute_log_kernel(distribution.mode())
    else:
        # An improper or unbounded density has no maximum, so scale it just inside the ends.
        log_maximum = max(compute_log_kernel(axis.to_value(end)) for end in (0.006, 0.994))
    return [
        math.exp(min(compute_log_kernel(axis.to_value(position)) - log_maximum, 0))
        for position in positions
    ]
