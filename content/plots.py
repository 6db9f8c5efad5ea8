"""Samples distributions as the series of a `PlotSpec`."""

import math
from collections.abc import Iterable, Sequence

lazy import numpy as np

from content.chart_specs import Series
from content.distributions import Distribution, FiniteDistribution

type Range = tuple[float, float]

MAX_POINT_COUNT = 120
MAX_BAR_COUNT = 60

_MAX_WIDTH_RATIO = 5  # an optional range may widen the plot by this factor
_MAX_TAIL_IQRS = 4  # a heavy tail is cropped this many interquartile ranges beyond its quartile
_NEGLIGIBLE_MASS = 5e-4
_POLE_OFFSET = 0.006  # an unbounded density is capped at its value this far into the range


def sample_distribution(
    label: str,
    distribution: Distribution,
    *,
    is_reference: bool = False,
    x_range: Range | None = None,
) -> Series:
    """Return at most MAX_POINT_COUNT points of the density or the probability function.

    The points cover `x_range`, by default `choose_range(distribution)`. A discrete distribution
    with over MAX_BAR_COUNT values in that range becomes a curve.
    """
    x_range = x_range or choose_range(distribution)
    if isinstance(distribution, FiniteDistribution):
        x, y, is_discrete = _sample_finite(distribution, x_range)
    elif distribution.is_discrete:
        x, y, is_discrete = _sample_integers(distribution, x_range)
    else:
        (x, y), is_discrete = _sample_density(distribution, x_range), False
    # Four digits are below a pixel, and keep a queued chart small.
    heights = tuple(float(f"{height:.4g}") for height in y)
    return Series(label, tuple(map(float, x)), heights, is_discrete, is_reference)


def sample_on_common_range(
    distributions: Sequence[tuple[str, Distribution]],
    references: Sequence[tuple[str, Distribution]] = (),
) -> tuple[Series, ...]:
    """Sample each (label, distribution) over one range. The series of `references` come first."""
    reference_ranges = [choose_range(distribution) for _, distribution in references]
    low, high = merge_ranges([choose_range(each) for _, each in distributions], reference_ranges)
    margin = 0.02 * (high - low)  # keeps a spike off the edge
    x_range = low - margin, high + margin
    all_series = []
    for (label, reference), (own_low, own_high) in zip(references, reference_ranges, strict=True):
        text = label if low <= own_low and own_high <= high else f"{label} (zoomed in)"
        all_series.append(sample_distribution(text, reference, is_reference=True, x_range=x_range))
    return (*all_series, *(sample_distribution(*entry, x_range=x_range) for entry in distributions))


def merge_ranges(required_ranges: Sequence[Range], optional_ranges: Iterable[Range]) -> Range:
    """Return the hull of `required_ranges` and of each optional range that is not far wider."""
    low, high = min(low for low, _ in required_ranges), max(high for _, high in required_ranges)
    max_width = _MAX_WIDTH_RATIO * (high - low) or math.inf
    for other_low, other_high in optional_ranges:
        if max(high, other_high) - min(low, other_low) <= max_width:
            low, high = min(low, other_low), max(high, other_high)
    return low, high


def choose_range(distribution: Distribution) -> Range:
    """Return a finite range that shows the shape of `distribution`, cropping any heavy tail."""
    support_low, support_high = map(float, distribution.support())
    if isinstance(distribution, FiniteDistribution):
        if len(distribution.values) <= MAX_BAR_COUNT:
            return support_low, support_high
    elif distribution.is_discrete and support_high - support_low <= MAX_BAR_COUNT / 3:
        return support_low, support_high
    low, lower_quartile, upper_quartile, high = (
        float(distribution.ppf(probability))
        for probability in (_NEGLIGIBLE_MASS, 0.25, 0.75, 1 - _NEGLIGIBLE_MASS)
    )
    iqr = upper_quartile - lower_quartile
    if not distribution.is_discrete or iqr > MAX_BAR_COUNT / 10:
        # An unbounded density has a tiny IQR, so the crop also keeps 90% of the mass.
        low = max(low, min(lower_quartile - _MAX_TAIL_IQRS * iqr, distribution.ppf(0.05)))
        high = min(high, max(upper_quartile + _MAX_TAIL_IQRS * iqr, distribution.ppf(0.95)))
    if not distribution.is_discrete:
        # Most of the mass can be in a spike that is too narrow to draw, such as a vague gamma's.
        mean, sd = distribution.mean(), distribution.std()
        if math.isfinite(sd) and not (low < mean < high and high - low > 1e-9 * abs(high)):
            low, high = min(low, mean - 3 * sd), max(high, mean + 3 * sd)
    margin = 0.05 * (high - low)
    return float(max(low - margin, support_low)), float(min(high + margin, support_high))


def _list_points(distribution: Distribution, x_range: Range) -> list[float]:
    """Return points across `x_range`. Half resolve a distribution that is far narrower."""
    support_low, support_high = distribution.support()
    low, high = max(x_range[0], support_low), min(x_range[1], support_high)
    if low > high:
        return list(x_range)
    own_low, own_high = choose_range(distribution)
    margin = 0.25 * (own_high - own_low)  # brings each tail down to the baseline
    own_low, own_high = max(own_low - margin, low), min(own_high + margin, high)
    is_narrow = 0 < own_high - own_low < (high - low) / 2
    ranges = [(low, high), (own_low, own_high)] if is_narrow else [(low, high)]
    count = MAX_POINT_COUNT // len(ranges)
    return sorted({x for ends in ranges for x in np.linspace(*ends, count).tolist()})


def _sample_density(distribution: Distribution, x_range: Range) -> tuple[list[float], list[float]]:
    x = _list_points(distribution, x_range)
    y = [float(distribution.pdf(value)) for value in x]
    offset = _POLE_OFFSET * (x[-1] - x[0])
    for index, inner_x in (0, x[0] + offset), (-1, x[-1] - offset):
        if not math.isfinite(y[index]):
            y[index] = float(distribution.pdf(inner_x))
    cap = max((height for height in y if math.isfinite(height)), default=0) or 1
    return x, [height if math.isfinite(height) else cap for height in y]


def _sample_integers(
    distribution: Distribution, x_range: Range
) -> tuple[list[float], list[float], bool]:
    support_low, support_high = distribution.support()
    low, high = math.ceil(max(x_range[0], support_low)), math.floor(min(x_range[1], support_high))
    if low > high:
        return [x_range[0]], [0], True
    is_discrete = high - low < MAX_BAR_COUNT
    points = range(low, high + 1) if is_discrete else _list_points(distribution, (low, high))
    x: list[float] = sorted({round(point) for point in points})
    return x, [float(distribution.pmf(value)) for value in x], is_discrete


def _sample_finite(
    distribution: FiniteDistribution, x_range: Range
) -> tuple[list[float], list[float], bool]:
    """Return the values in `x_range`, or the means of runs of adjacent values."""
    x = np.asarray(distribution.values, dtype=float)
    y = np.asarray(distribution.probabilities, dtype=float)
    is_inside = (x_range[0] <= x) & (x <= x_range[1])
    x, y = x[is_inside], y[is_inside]
    if not len(x):
        return [x_range[0]], [0], True
    starts = np.arange(0, len(x), math.ceil(len(x) / MAX_POINT_COUNT))
    sizes = np.diff(starts, append=len(x))
    mean_x, mean_y = ((np.add.reduceat(values, starts) / sizes).tolist() for values in (x, y))
    return mean_x, mean_y, len(x) <= MAX_BAR_COUNT
