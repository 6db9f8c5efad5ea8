"""The families of counts."""

import math
from abc import abstractmethod
from collections.abc import Callable
from functools import lru_cache

lazy import numpy as np
lazy from scipy import special

from content.distributions.continuous import BetaDistribution
from content.distributions.family import Family
from content.distributions.finite import (
    TIE_TOLERANCE,
    FiniteDistribution,
    FloatArray,
    compute_lower_tail,
    compute_upper_tail,
)
from content.distributions.log_terms import compute_binomial_log_term, compute_poisson_log_term
from content.distributions.quadrature import integrate_over_quantiles

MAX_TABULATED_TRIALS = 20_000
_MAX_COUNT = 2**63


def find_least_count(is_reached: Callable[[int], bool], guess: int, upper: float) -> float:
    """Return the least count up to `upper` at which the monotone predicate `is_reached` holds."""
    low, high, step = guess - 1, guess, 1
    while high < upper and not is_reached(high):
        if high > _MAX_COUNT:
            return math.inf
        low, high, step = high, int(min(high + step, upper)), step * 2
    if high == guess:
        while low >= 0 and is_reached(low):
            low, high, step = max(low - step, -1), low, step * 2
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if is_reached(middle) else (middle, high)
    return high


class CountFamily(Family, frozen=True):
    """A distribution on consecutive non-negative integers."""

    @property
    def is_discrete(self) -> bool:
        return True

    def pdf(self, x: float) -> float:
        return 0.0 if self.is_valid() and not math.isnan(x) else math.nan

    def pmf(self, x: float) -> float:
        return math.exp(self.logpmf(x))

    def logpmf(self, x: float) -> float:
        if not self.is_valid() or math.isnan(x):
            return math.nan
        lower, upper = self.support()
        if not (lower <= x <= upper and x % 1 == 0):
            return -math.inf
        return 0.0 if lower == upper else min(self._logpmf(x), 0.0)

    def tabulate(self, first_count: float, last_count: float) -> FiniteDistribution:
        """Return the distribution restricted to the counts from `first_count` to `last_count`."""
        counts = np.arange(first_count, last_count + 1, dtype=float)
        # The ratios need no gamma functions, whose logarithms would cancel.
        with np.errstate(divide="ignore"):
            log_ratios = np.log(self._compute_mass_ratios(counts[:-1]))
        log_masses = np.concatenate([[0], np.cumsum(log_ratios)])
        return FiniteDistribution(counts, np.exp(log_masses - log_masses.max()))

    @abstractmethod
    def _compute_mass_ratios(self, counts: FloatArray) -> FloatArray:
        """Return `pmf(count + 1) / pmf(count)` for each of `counts`."""

    @abstractmethod
    def _logpmf(self, count: float) -> float: ...

    def _ppf(self, probability: float) -> float:
        if probability > 0.5:
            return self._isf(compute_upper_tail(probability))
        threshold = probability * (1 - TIE_TOLERANCE)
        return self._search(lambda count: self.cdf(count) >= threshold, special.ndtri(probability))

    def _isf(self, probability: float) -> float:
        if probability > 0.5:
            return self.ppf(compute_lower_tail(probability))
        threshold = probability * (1 + TIE_TOLERANCE)
        return self._search(lambda count: self.sf(count) <= threshold, -special.ndtri(probability))

    def _search(self, is_reached: Callable[[int], bool], z_score: float) -> float:
        upper = self.support()[1]
        guess = self.mean() + float(z_score) * self.std()
        return find_least_count(is_reached, int(min(max(0, guess), upper, _MAX_COUNT)), upper)


def _find_least_peak(position: float) -> float:
    """Return the least mode, if the mass rises from `k - 1` to `k` only for `k < position`."""
    return float(max(math.ceil(position - 4 * math.ulp(position)) - 1, 0))


class BinomialDistribution(CountFamily, frozen=True):
    """The number of successes in `n` trials that each succeed with probability `p`."""

    n: float
    p: float

    def is_valid(self) -> bool:
        return self.n >= 0 and self.n % 1 == 0 and 0 <= self.p <= 1

    def support(self) -> tuple[float, float]:
        return self.n if self.p == 1 else 0, 0 if self.p == 0 else self.n

    def compute_sequence_log_probability(self, k: int) -> float:
        """Return the log probability of one particular sequence with `k` successes."""
        return float(special.xlogy(k, self.p) + special.xlog1py(self.n - k, -self.p))

    def _compute_mass_ratios(self, counts: FloatArray) -> FloatArray:
        return (self.n - counts) * self.p / ((counts + 1) * (1 - self.p))

    def _logpmf(self, count: float) -> float:
        return compute_binomial_log_term(count, self.n - count, self.p)

    def _cdf(self, x: float) -> float:
        return BetaDistribution(x // 1 + 1, self.n - x // 1).sf(self.p)

    def _sf(self, x: float) -> float:
        return BetaDistribution(x // 1 + 1, self.n - x // 1).cdf(self.p)

    def _mean(self) -> float:
        return self.n * self.p

    def _var(self) -> float:
        return self.n * self.p * (1 - self.p)

    def _mode(self) -> float:
        return _find_least_peak((self.n + 1) * self.p)


class PoissonDistribution(CountFamily, frozen=True):
    """A Poisson distribution with mean `mu`."""

    mu: float

    def is_valid(self) -> bool:
        return 0 <= self.mu < math.inf

    def support(self) -> tuple[float, float]:
        return 0, math.inf if self.mu else 0

    def _compute_mass_ratios(self, counts: FloatArray) -> FloatArray:
        return self.mu / (counts + 1)

    def _logpmf(self, count: float) -> float:
        return compute_poisson_log_term(count, self.mu)

    def _cdf(self, x: float) -> float:
        return float(special.gammaincc(x // 1 + 1, self.mu))

    def _sf(self, x: float) -> float:
        return float(special.gammainc(x // 1 + 1, self.mu))

    def _mean(self) -> float:
        return self.mu

    def _var(self) -> float:
        return self.mu

    def _mode(self) -> float:
        return _find_least_peak(self.mu)


class NegativeBinomialDistribution(CountFamily, frozen=True):
    """The number of failures before `shape` successes of probability `p`. `shape` is real.

    With `p = rate / (rate + exposure)`, it is a Poisson count whose rate is Gamma(shape, rate).
    """

    shape: float
    p: float

    def is_valid(self) -> bool:
        return 0 < self.shape < math.inf and 0 < self.p <= 1

    def support(self) -> tuple[float, float]:
        return 0, 0 if self.p == 1 else math.inf

    def _compute_mass_ratios(self, counts: FloatArray) -> FloatArray:
        return (counts + self.shape) * (1 - self.p) / (counts + 1)

    def _logpmf(self, count: float) -> float:
        log_share = math.log(self.shape) - math.log(self.shape + count)
        return log_share + compute_binomial_log_term(self.shape, count, self.p)

    def _cdf(self, x: float) -> float:
        return BetaDistribution(self.shape, x // 1 + 1).cdf(self.p)

    def _sf(self, x: float) -> float:
        return BetaDistribution(self.shape, x // 1 + 1).sf(self.p)

    def _mean(self) -> float:
        return self.shape * (1 - self.p) / self.p

    def _var(self) -> float:
        return self._mean() / self.p

    def _mode(self) -> float:
        return _find_least_peak(max(self.shape - 1, 0) * (1 - self.p) / self.p)


class BetaBinomialDistribution(CountFamily, frozen=True):
    """The number of successes in `n` trials whose shared success probability is Beta(a, b)."""

    n: float
    a: float
    b: float

    def is_valid(self) -> bool:
        return self.n >= 0 and self.n % 1 == 0 and BetaDistribution(self.a, self.b).is_valid()

    def support(self) -> tuple[float, float]:
        return 0, self.n

    def _compute_mass_ratios(self, counts: FloatArray) -> FloatArray:
        return (self.n - counts) / (counts + 1) * (counts + self.a) / (self.n - 1 - counts + self.b)

    def _logpmf(self, count: float) -> float:
        # At any rate, evidence = likelihood * prior / posterior. This rate keeps each term small.
        posterior = BetaDistribution(self.a + count, self.b + (self.n - count))
        rate = max(posterior.mean(), 1e-300)
        log_likelihood = compute_binomial_log_term(count, self.n - count, rate)
        log_prior = BetaDistribution(self.a, self.b).logpdf(rate)
        return log_likelihood + log_prior - posterior.logpdf(rate)

    def _cdf(self, x: float) -> float:
        return self._compute_tails(x // 1)[0]

    def _sf(self, x: float) -> float:
        return self._compute_tails(x // 1)[1]

    def _compute_tails(self, count: float) -> tuple[float, float]:
        """Return P(X <= count) and P(X > count)."""
        if self.n <= MAX_TABULATED_TRIALS:
            table = _tabulate_beta_binomial(self)
            return table.cdf(count), table.sf(count)
        if count < self._mean():
            lower_tail = self._integrate_tail(count, self.a, self.b)
            return lower_tail, 1 - lower_tail
        upper_tail = self._integrate_tail(self.n - count - 1, self.b, self.a)
        return 1 - upper_tail, upper_tail

    def _integrate_tail(self, count: float, a: float, b: float) -> float:
        """Return the probability of at most `count` successes at a Beta(a, b) rate.

        That is the probability that the rate is below order statistic `count + 1` of `n` uniform
        variables. The integral is over the narrower of the two, on which the other's CDF is smooth.
        """
        if count > self.n / 2 and a > b:  # rates near 0 have more precision than rates near 1
            rate, order = BetaDistribution(self.n - count, count + 1), BetaDistribution(b, a)
        else:
            rate, order = BetaDistribution(a, b), BetaDistribution(count + 1, self.n - count)
        if order.var() < rate.var():
            return min(integrate_over_quantiles(order, rate.cdf), 1.0)
        return min(integrate_over_quantiles(rate, order.sf), 1.0)

    def _mean(self) -> float:
        return self.n * (self.a / (self.a + self.b))

    def _var(self) -> float:
        return self.n * (self.a + self.b + self.n) * BetaDistribution(self.a, self.b).var()

    def _mode(self) -> float:
        if self.a > 1 and self.b > 1:
            return _find_least_peak((self.n + 1) * (self.a - 1) / (self.a + self.b - 2))
        return float(self.n) if self.a > self.b else 0.0


@lru_cache(maxsize=16)
def _tabulate_beta_binomial(distribution: BetaBinomialDistribution) -> FiniteDistribution:
    return distribution.tabulate(0, distribution.n)
