"""A weighted average of a few distributions."""

import math
from collections.abc import Callable, Sequence

lazy import numpy as np
lazy from scipy import optimize

from content.distributions.family import CENTRAL_INTERVAL_TAIL
from content.distributions.finite import FiniteDistribution
from content.distributions.protocols import Distribution
from content.distributions.tabulation import tabulate_distribution

_MODE_SEARCH_POINT_COUNT = 101


def mix_distributions(weights: Sequence[float], components: Sequence[Distribution]) -> Distribution:
    """Return the mixture of `components`, which are all discrete or all continuous.

    Raises SupportTooLargeError if a discrete one has too many values.
    """
    pairs = [(weight, each) for weight, each in zip(weights, components, strict=True) if weight]
    if not pairs or any(not weight > 0 or math.isnan(each.cdf(0)) for weight, each in pairs):
        return FiniteDistribution([], [])
    if len(pairs) == 1:
        return pairs[0][1]
    if not components[0].is_discrete:
        return _ContinuousMixture(pairs)
    tables = [(weight, tabulate_distribution(each)) for weight, each in pairs]
    return FiniteDistribution(
        np.concatenate([table.values for _, table in tables]),
        np.concatenate([weight * table.probabilities for weight, table in tables]),
    )


class _ContinuousMixture:
    is_discrete = False

    def __init__(self, pairs: Sequence[tuple[float, Distribution]]) -> None:
        total = sum(weight for weight, _ in pairs)
        self._weights = [weight / total for weight, _ in pairs]
        self._components = [component for _, component in pairs]

    def support(self) -> tuple[float, float]:
        lowers, uppers = zip(*(each.support() for each in self._components), strict=True)
        return min(lowers), max(uppers)

    def pmf(self, x: float) -> float:
        return 0.0

    def pdf(self, x: float) -> float:
        return self._average(lambda each: each.pdf(x))

    def cdf(self, x: float) -> float:
        return self._average(lambda each: each.cdf(x))

    def sf(self, x: float) -> float:
        return self._average(lambda each: each.sf(x))

    def ppf(self, probability: float) -> float:
        bounds = [each.ppf(probability) for each in self._components]
        return find_root(lambda x: self.cdf(x) - probability, min(bounds), max(bounds))

    def isf(self, probability: float) -> float:
        bounds = [each.isf(probability) for each in self._components]
        return find_root(lambda x: probability - self.sf(x), min(bounds), max(bounds))

    def mean(self) -> float:
        return self._average(lambda each: each.mean())

    def var(self) -> float:
        mean = self.mean()
        return self._average(lambda each: each.var() + (each.mean() - mean) ** 2)

    def std(self) -> float:
        return math.sqrt(self.var())

    def mode(self) -> float:
        modes = [each.mode() for each in self._components]
        points = sorted({*modes, *np.linspace(min(modes), max(modes), _MODE_SEARCH_POINT_COUNT)})
        index = max(range(len(points)), key=lambda index: self.pdf(points[index]))
        low, high = points[max(index - 1, 0)], points[min(index + 1, len(points) - 1)]
        result = optimize.minimize_scalar(
            lambda x: -self.pdf(x), bounds=(low, high), options={"xatol": 1e-9 * (high - low)}
        )
        return float(max(points[index], result.x, key=self.pdf))

    def get_central_interval(self) -> tuple[float, float]:
        return self.ppf(CENTRAL_INTERVAL_TAIL), self.isf(CENTRAL_INTERVAL_TAIL)

    def _average(self, get_value: Callable[[Distribution], float]) -> float:
        return math.sumprod(self._weights, map(get_value, self._components))


def find_root(
    increasing: Callable[[float], float],
    low: float,
    high: float,
    *,
    relative_tolerance: float = 1e-15,
) -> float:
    """Return the root of `increasing`, or the bound that is nearest to one."""
    if not increasing(low) < 0:
        return low
    if not increasing(high) > 0:
        return high
    return float(
        optimize.brentq(
            increasing, low, high, xtol=1e-300, rtol=relative_tolerance, maxiter=500, disp=False
        )
    )
