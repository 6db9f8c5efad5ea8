"""The negation, odds and reciprocal of a variable, as operands of a ratio."""

import math
from collections.abc import Callable
from dataclasses import dataclass

lazy import numpy as np

from content.distributions.continuous import BetaDistribution, ContinuousFamily, GammaDistribution
from content.distributions.finite import FiniteDistribution
from content.distributions.protocols import Distribution, DistributionFunctions
from content.distributions.quadrature import integrate_over_quantiles


def _divide(numerator: float, denominator: float) -> float:
    return numerator / denominator if denominator else math.inf


class BetaPrimeDistribution(ContinuousFamily, frozen=True):
    """The odds of a Beta(a, b) variable, multiplied by `scale`.

    Odds above 1 use the beta distribution of the complement, because floats near 1 are sparse.
    """

    a: float
    b: float
    scale: float = 1.0

    def is_valid(self) -> bool:
        return 0 < self.a < math.inf and 0 < self.b < math.inf and 0 < self.scale < math.inf

    def support(self) -> tuple[float, float]:
        return 0, math.inf

    def _logpdf(self, x: float) -> float:
        total = x + self.scale
        if total == math.inf:
            return -math.inf
        if x <= self.scale:
            log_density = BetaDistribution(self.a, self.b).logpdf(x / total)
        else:
            log_density = BetaDistribution(self.b, self.a).logpdf(self.scale / total)
        return log_density + math.log(self.scale) - 2 * math.log(total)

    def _cdf(self, x: float) -> float:
        if x <= self.scale:
            return BetaDistribution(self.a, self.b).cdf(x / (x + self.scale))
        return BetaDistribution(self.b, self.a).sf(self.scale / (x + self.scale))

    def _sf(self, x: float) -> float:
        if x <= self.scale:
            return BetaDistribution(self.a, self.b).sf(x / (x + self.scale))
        return BetaDistribution(self.b, self.a).cdf(self.scale / (x + self.scale))

    def _ppf(self, probability: float) -> float:
        share = BetaDistribution(self.a, self.b).ppf(probability)
        complement = (
            1 - share if share < 0.99 else BetaDistribution(self.b, self.a).isf(probability)
        )
        return self.scale * _divide(share, complement)

    def _isf(self, probability: float) -> float:
        share = BetaDistribution(self.a, self.b).isf(probability)
        complement = (
            1 - share if share < 0.99 else BetaDistribution(self.b, self.a).ppf(probability)
        )
        return self.scale * _divide(share, complement)

    def _mean(self) -> float:
        return self.scale * self.a / (self.b - 1) if self.b > 1 else math.inf

    def _var(self) -> float:
        if self.b <= 2:
            return math.inf
        return self._mean() * self._mean() * (self.a + self.b - 1) / (self.a * (self.b - 2))

    def _mode(self) -> float:
        return self.scale * max(self.a - 1, 0) / (self.b + 1)


@dataclass(frozen=True)
class _Odds:
    """The odds of a continuous variable between 0 and 1."""

    source: DistributionFunctions
    is_discrete = False

    def support(self) -> tuple[float, float]:
        lower, upper = map(_to_odds, self.source.support())
        return lower, upper

    def pdf(self, x: float) -> float:
        return self.source.pdf(_to_probability(x)) / (1 + x) / (1 + x) if x >= 0 else 0.0

    def cdf(self, x: float) -> float:
        return self.source.cdf(_to_probability(x))

    def sf(self, x: float) -> float:
        return self.source.sf(_to_probability(x))

    def ppf(self, probability: float) -> float:
        return _to_odds(self.source.ppf(probability))

    def isf(self, probability: float) -> float:
        return _to_odds(self.source.isf(probability))


@dataclass(frozen=True)
class _Negation:
    """The negation of a continuous variable."""

    source: DistributionFunctions
    is_discrete = False

    def support(self) -> tuple[float, float]:
        lower, upper = self.source.support()
        return -upper, -lower

    def pdf(self, x: float) -> float:
        return self.source.pdf(-x)

    def cdf(self, x: float) -> float:
        return self.source.sf(-x)

    def sf(self, x: float) -> float:
        return self.source.cdf(-x)

    def ppf(self, probability: float) -> float:
        return -self.source.isf(probability)

    def isf(self, probability: float) -> float:
        return -self.source.ppf(probability)


def _to_odds(probability: float) -> float:
    return _divide(probability, 1 - probability)


def _to_probability(odds: float) -> float:
    return 1.0 if odds == math.inf else max(odds, 0) / (1 + max(odds, 0))


def negate_variable(source: DistributionFunctions) -> DistributionFunctions:
    if isinstance(source, FiniteDistribution):
        return FiniteDistribution(-source.values, source.probabilities)
    return _Negation(source)


def convert_to_odds(source: Distribution) -> DistributionFunctions:
    """Return the distribution of the odds of `source`, whose values are between 0 and 1."""
    if isinstance(source, FiniteDistribution):
        with np.errstate(divide="ignore"):
            return FiniteDistribution(source.values / (1 - source.values), source.probabilities)
    if isinstance(source, BetaDistribution):
        return BetaPrimeDistribution(source.a, source.b)
    return _Odds(source)


def compute_moments(source: DistributionFunctions) -> tuple[float, float]:
    """Return the mean and variance of a `Distribution`, or of a result of `convert_to_odds`."""
    if isinstance(source, Distribution):
        return source.mean(), source.var()
    return _integrate_moments(source, lambda x: x, source.isf)


def compute_reciprocal_moments(source: DistributionFunctions) -> tuple[float, float]:
    """Return the mean and variance of `1 / source`."""
    match source:
        case FiniteDistribution():
            with np.errstate(divide="ignore"):
                return compute_moments(FiniteDistribution(1 / source.values, source.probabilities))
        case BetaPrimeDistribution(a, b, scale):
            return compute_moments(BetaPrimeDistribution(b, a, 1 / scale))
        case BetaDistribution(a, b):
            mean, variance = compute_moments(BetaPrimeDistribution(b, a))
            return 1 + mean, variance
        case GammaDistribution(shape, rate):
            mean = _divide(rate, max(shape - 1, 0))
            return mean, _divide(mean * mean, max(shape - 2, 0))
    lower, upper = source.support()
    if lower < 0 < upper:
        return math.nan, math.nan
    if upper <= 0:
        mean, variance = compute_reciprocal_moments(negate_variable(source))
        return -mean, variance
    return _integrate_moments(source, lambda x: _divide(1, x), source.ppf)


def _integrate_moments(
    source: DistributionFunctions,
    transform: Callable[[float], float],
    find_tail_quantile: Callable[[float], float],
) -> tuple[float, float]:
    """Return the mean and variance of the positive variable `transform(source)`.

    `find_tail_quantile` inverts the tail of `source` in which `transform` grows.
    """
    near, far = (transform(find_tail_quantile(tail)) for tail in (1e-8, 1e-10))
    # If the tail decays like x^-index, the moments of order `index` and above diverge.
    index = _divide(math.log(100), math.log(far / near)) if far < math.inf else 0
    if index < 1.01:
        return math.inf, math.inf
    mean = integrate_over_quantiles(source, transform)
    if index < 2.01:
        return mean, math.inf

    def compute_squared_deviation(x: float) -> float:
        deviation = transform(x) - mean
        return deviation * deviation

    return mean, integrate_over_quantiles(source, compute_squared_deviation)
