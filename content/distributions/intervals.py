"""The shortest interval that holds a given share of a distribution."""

import math
from functools import cache
from itertools import pairwise

lazy import numpy as np
lazy from scipy import optimize

from content.distributions.continuous_pairs import ContinuousPair
from content.distributions.finite import TIE_TOLERANCE, FiniteDistribution
from content.distributions.protocols import Distribution
from content.distributions.tabulation import tabulate_distribution

_SCAN_COUNT = 81
_WIDTH_TOLERANCE = 1e-9  # relative
_MAX_SPLIT = 21.0  # beyond it, one tail has under 1e-9 of the excluded mass
_SCAN_SPLIT = 5.0


def find_shortest_interval(distribution: Distribution, level: float) -> tuple[float, float]:
    """Return the bounds of the shortest interval whose probability reaches `level`.

    Among equally short intervals, a discrete one has the most mass, and a flat density's is
    central. Raises SupportTooLargeError if a discrete `distribution` cannot be tabulated.
    """
    if not 0 < level <= 1 or math.isnan(distribution.cdf(math.inf)):
        return math.nan, math.nan
    if level == 1:
        return distribution.support()
    if distribution.is_discrete:
        return _find_shortest_run(tabulate_distribution(distribution), level)
    return _minimize_width(distribution, level)


def _find_shortest_run(table: FiniteDistribution, level: float) -> tuple[float, float]:
    tails = table.lower_tails
    stops = tails.searchsorted(tails[:-1] + level * (1 - TIE_TOLERANCE))
    starts = np.flatnonzero(stops < tails.size)
    stops = np.maximum(stops[starts], starts + 1)
    lows, highs = table.values[starts], table.values[stops - 1]
    widths = np.subtract(highs, lows, out=np.zeros_like(lows), where=highs > lows)
    is_shortest = widths <= widths.min() * (1 + _WIDTH_TOLERANCE)
    masses = np.where(is_shortest, tails[stops] - tails[starts], 0)
    index = (masses >= masses.max() * (1 - TIE_TOLERANCE)).argmax()
    return float(lows[index]), float(highs[index])


def _minimize_width(distribution: Distribution, level: float) -> tuple[float, float]:
    """Search over `split`, the log of the ratio of the masses below and above the interval."""

    @cache
    def get_bounds(split: float) -> tuple[float, float]:
        lower_tail, upper_tail = ((1 - level) / (1 + math.exp(x)) for x in (-split, split))
        return distribution.ppf(lower_tail), distribution.isf(upper_tail)

    @cache
    def compare_densities(split: float) -> float:
        """Return the log ratio of the bounds' densities, with the sign of the width's slope."""
        low, high = (min(max(distribution.pdf(x), 1e-300), 1e300) for x in get_bounds(split))
        return math.log(low) - math.log(high)

    if isinstance(distribution, ContinuousPair):
        # Each quantile takes milliseconds, so descend from the central interval without a scan.
        direction = -math.copysign(1, compare_densities(0))
        splits = [0.0]
        for distance in (1, _SCAN_SPLIT, _MAX_SPLIT):
            splits.append(direction * distance)
            if compare_densities(splits[-1]) * direction > 0:
                break
        splits.sort()
    else:
        splits = [
            -_MAX_SPLIT,
            *np.linspace(-_SCAN_SPLIT, _SCAN_SPLIT, _SCAN_COUNT).tolist(),
            _MAX_SPLIT,
        ]
    minima = [
        optimize.brentq(compare_densities, left, right, xtol=1e-8, disp=False)
        for left, right in pairwise(splits)
        if compare_densities(left) < 0 < compare_densities(right)
    ]
    # The central interval is first if it is exact, and last otherwise, as the first of a tie wins.
    minima += [-math.inf, math.inf]
    minima.insert(0 if abs(compare_densities(0)) < 1e-9 else len(minima), 0)
    candidates = [get_bounds(split) for split in minima + splits]
    least_width = min(high - low for low, high in candidates)
    # A width is nan or negative where the inverse CDF has failed.
    shortest = (x for x in candidates if x[1] - x[0] <= least_width * (1 + _WIDTH_TOLERANCE))
    return next(shortest, (math.nan, math.nan))
