"""The difference or ratio of two independent variables, at least one of which is continuous.

A discrete operand must be a `FiniteDistribution`.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

lazy from scipy import optimize, special

from content.distributions.family import CENTRAL_INTERVAL_TAIL
from content.distributions.finite import FiniteDistribution
from content.distributions.operations import compute_product_moments
from content.distributions.protocols import DistributionFunctions
from content.distributions.quadrature import compute_mass, integrate_over_quantiles
from content.distributions.transforms import (
    compute_moments,
    compute_reciprocal_moments,
    negate_variable,
)
from content.slow_work import count_evaluation

_ONE_SD_TAIL = 0.1587
_MAX_Z_SCORE = 40.0
_MAX_COORDINATE = 700.0  # the exponential of a larger one overflows
_MODE_SCAN_TAILS = (0.001, 0.02, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.98, 0.999)


def _measure_width(source: DistributionFunctions) -> float:
    """Return a measure of spread that is finite for every distribution: the SD, for a normal."""
    return (source.isf(_ONE_SD_TAIL) - source.ppf(_ONE_SD_TAIL)) / 2


def _integrate(
    source: DistributionFunctions,
    function: Callable[[float], float],
    bounds: tuple[float, float],
    split: float,
) -> float:
    """Return the expected value of `function`, counted only where `lower < source <= upper`."""
    lower, upper = bounds
    if isinstance(source, FiniteDistribution):
        count_evaluation(source.values.size)
        entries = zip(source.values.tolist(), source.probabilities.tolist(), strict=True)
        return math.fsum(mass * function(x) for x, mass in entries if lower < x <= upper)
    return integrate_over_quantiles(source, function, lower, upper, split)


@dataclass(frozen=True)
class _Line:
    """The line `x = slope * y + intercept`, for `y > min_y`. `slope` is positive.

    Each integral is over the narrower variable, across which the other's CDF is smooth. It stops
    at the bounds of the other's support, where that CDF has a corner.
    """

    x: DistributionFunctions
    y: DistributionFunctions
    is_y_narrower: bool
    slope: float = 1.0
    intercept: float = 0.0
    min_y: float = -math.inf

    def compute_mass_below(self) -> float:
        """Return the probability that `x` is below the line."""
        if self.is_y_narrower:
            inside = self._integrate_y(lambda y: self.x.cdf(self._to_x(y)))
            return inside + self.y.sf(self._get_y_bounds()[1])
        inside = self._integrate_x(lambda x: self.y.sf(self._to_y(x)))
        return inside + self.x.cdf(self._get_x_bounds()[0]) * self.y.sf(self.min_y)

    def compute_mass_above(self) -> float:
        """Return the probability that `x` is above the line."""
        if self.is_y_narrower:
            inside = self._integrate_y(lambda y: self.x.sf(self._to_x(y)))
            return inside + compute_mass(self.y, self.min_y, self._get_y_bounds()[0])
        inside = self._integrate_x(lambda x: compute_mass(self.y, self.min_y, self._to_y(x)))
        return inside + self.x.sf(self._get_x_bounds()[1]) * self.y.sf(self.min_y)

    def compute_density(self, weigh: Callable[[float], float]) -> float:
        """Return the integral along the line of the joint density times `weigh(y)`."""
        if self.is_y_narrower:
            return self._integrate_y(lambda y: self.x.pdf(self._to_x(y)) * weigh(y))
        integral = self._integrate_x(lambda x: self.y.pdf(self._to_y(x)) * weigh(self._to_y(x)))
        return integral / self.slope

    def _integrate_x(self, function: Callable[[float], float]) -> float:
        return _integrate(self.x, function, self._get_x_bounds(), self._to_x(self.y.ppf(0.5)))

    def _integrate_y(self, function: Callable[[float], float]) -> float:
        return _integrate(self.y, function, self._get_y_bounds(), self._to_y(self.x.ppf(0.5)))

    def _to_x(self, y: float) -> float:
        return self.slope * y + self.intercept

    def _to_y(self, x: float) -> float:
        return (x - self.intercept) / self.slope

    def _get_y_bounds(self) -> tuple[float, float]:
        lower, upper = (max(self._to_y(x), self.min_y) for x in self.x.support())
        return lower, upper

    def _get_x_bounds(self) -> tuple[float, float]:
        lower, upper = (self._to_x(max(y, self.min_y)) for y in self.y.support())
        return lower, upper


class ContinuousPair(ABC):
    """The distribution of a function of `first` and `second`."""

    is_discrete = False

    def __init__(self, first: DistributionFunctions, second: DistributionFunctions) -> None:
        self._first, self._second = first, second
        self._first_width, self._second_width = _measure_width(first), _measure_width(second)

    @abstractmethod
    def support(self) -> tuple[float, float]: ...

    def pmf(self, x: float) -> float:
        return math.nan if math.isnan(x) else 0.0

    def pdf(self, x: float) -> float:
        if not math.isfinite(x):
            return math.nan if math.isnan(x) else 0.0
        return self._compute_density(x)

    def cdf(self, x: float) -> float:
        return self._get_tail(x, is_upper=False)

    def sf(self, x: float) -> float:
        return self._get_tail(x, is_upper=True)

    def ppf(self, probability: float) -> float:
        if probability > 0.5:
            return self._find_quantile(1 - probability, is_upper=True)
        return self._find_quantile(probability, is_upper=False)

    def isf(self, probability: float) -> float:
        if probability > 0.5:
            return self._find_quantile(1 - probability, is_upper=False)
        return self._find_quantile(probability, is_upper=True)

    def mean(self) -> float:
        return self._moments[0]

    def var(self) -> float:
        return self._moments[1]

    def std(self) -> float:
        return math.sqrt(self.var())

    def mode(self) -> float:
        lower, upper = self.support()
        points = sorted({lower, upper, *map(self.ppf, _MODE_SCAN_TAILS)} - {-math.inf, math.inf})
        densities = [self.pdf(x) for x in points]
        index = densities.index(max(densities))
        left, right = points[max(index - 1, 0)], points[min(index + 1, len(points) - 1)]
        result = optimize.minimize_scalar(
            lambda share: -self.pdf(left + float(share) * (right - left)),
            bounds=(0, 1),
            options={"xatol": 1e-9},
        )
        peak = left + float(result.x) * (right - left)
        # A peak at a bound or at a corner is approached, but never reached.
        corners = [x for x in (lower, upper, 0.0) if abs(x - peak) < 1e-6 * (right - left)]
        return corners[0] if corners else peak

    def get_central_interval(self) -> tuple[float, float]:
        return self.ppf(CENTRAL_INTERVAL_TAIL), self.isf(CENTRAL_INTERVAL_TAIL)

    @cached_property
    def _moments(self) -> tuple[float, float]:
        return self._compute_moments()

    @cached_property
    def _medians(self) -> tuple[float, float]:
        return self._first.ppf(0.5), self._second.ppf(0.5)

    def _is_second_narrower(self, slope: float) -> bool:
        if self._first.is_discrete or self._second.is_discrete:
            return self._second.is_discrete
        return slope * self._second_width <= self._first_width

    def _get_tail(self, x: float, *, is_upper: bool) -> float:
        lower, upper = self.support()
        if math.isnan(x):
            return math.nan
        if x < lower or x == -math.inf:
            return float(is_upper)
        if x >= upper:
            return float(not is_upper)
        return min(self._compute_tail(x, is_upper=is_upper), 1.0)

    def _find_quantile(self, tail: float, *, is_upper: bool) -> float:
        """Solve on the probit scale, where the CDF is almost linear in the coordinate."""
        lower, upper = self.support()
        if not tail > 0:
            return math.nan if tail else upper if is_upper else lower
        sign, target = -1 if is_upper else 1, float(special.ndtri(tail))

        @cache
        def compute_error(coordinate: float) -> float:
            actual = special.ndtri(self._get_tail(self._to_value(coordinate), is_upper=is_upper))
            return sign * (min(max(float(actual), -_MAX_Z_SCORE), _MAX_Z_SCORE) - target)

        near = sign * target
        step = -math.copysign(min(1.5 * abs(compute_error(near)), 1) + 1e-6, compute_error(near))
        while compute_error(near) * compute_error(near + step) > 0:
            near, step = near + step, step * 3
            if abs(near) > 1e6:
                return upper if near > 0 else lower
        root = optimize.brentq(compute_error, near, near + step, xtol=1e-12, disp=False)
        value = self._to_value(root)
        is_zero = abs(value) < 1e-11 * abs(self._to_value(root + 0.1) - value) and lower < 0
        return 0.0 if is_zero else min(max(value, lower), upper)

    @abstractmethod
    def _to_value(self, coordinate: float) -> float:
        """Estimate the quantile with z-score `coordinate`. The estimates span the support."""

    @abstractmethod
    def _compute_tail(self, x: float, *, is_upper: bool) -> float: ...

    @abstractmethod
    def _compute_density(self, x: float) -> float: ...

    @abstractmethod
    def _compute_moments(self) -> tuple[float, float]: ...


def _stretch_tails(coordinate: float) -> float:
    """Return about `coordinate` near 0, and exponentially more far from it."""
    return 8 * math.sinh(min(max(coordinate / 8, -_MAX_COORDINATE), _MAX_COORDINATE))


class Difference(ContinuousPair):
    def support(self) -> tuple[float, float]:
        first, second = self._first.support(), self._second.support()
        return first[0] - second[1], first[1] - second[0]

    def _to_value(self, coordinate: float) -> float:
        width = math.hypot(self._first_width, self._second_width) or 1e-300
        return self._medians[0] - self._medians[1] + width * _stretch_tails(coordinate)

    def _get_line(self, x: float) -> _Line:
        return _Line(self._first, self._second, self._is_second_narrower(1), intercept=x)

    def _compute_tail(self, x: float, *, is_upper: bool) -> float:
        line = self._get_line(x)
        return line.compute_mass_above() if is_upper else line.compute_mass_below()

    def _compute_density(self, x: float) -> float:
        return self._get_line(x).compute_density(lambda _: 1)

    def _compute_moments(self) -> tuple[float, float]:
        first, second = compute_moments(self._first), compute_moments(self._second)
        return first[0] - second[0], first[1] + second[1]


class Ratio(ContinuousPair):
    """`second` has no mass at 0."""

    def __init__(self, first: DistributionFunctions, second: DistributionFunctions) -> None:
        super().__init__(first, second)
        self._negated_first = negate_variable(first)
        # For each sign of `second`: that sign times each of `first`, `-first` and `second`.
        self._branches = []
        if second.sf(0) > 0:
            self._branches.append((first, self._negated_first, second))
        if second.cdf(0) > 0:
            self._branches.append((self._negated_first, first, negate_variable(second)))

    def support(self) -> tuple[float, float]:
        corners = [
            0.0 if x == 0 else x / y if y > 0 else math.copysign(math.inf, x)
            for numerator, _, denominator in self._branches
            for x in numerator.support()
            for y in denominator.support()
            if not (math.isinf(x) and y == math.inf)
        ]
        return min(corners), max(corners)

    def pmf(self, x: float) -> float:
        if x == 0 and isinstance(self._first, FiniteDistribution):
            return self._first.pmf(0)
        return super().pmf(x)

    def _to_value(self, coordinate: float) -> float:
        numerator, denominator = self._medians
        if self._first.support()[0] >= 0 and self._second.support()[0] >= 0 and all(self._medians):
            log_width = math.hypot(
                math.asinh(self._first_width / numerator),
                math.asinh(self._second_width / denominator),
            )
            log_value = math.log(numerator) - math.log(denominator) + log_width * coordinate
            return math.exp(min(log_value, _MAX_COORDINATE))
        size = math.copysign(math.hypot(denominator, self._second_width), denominator)
        width = math.hypot(self._first_width, numerator / size * self._second_width) / abs(size)
        return numerator / size + (width or 1e-300) * _stretch_tails(coordinate)

    def _iterate_lines(self, x: float) -> Iterator[_Line]:
        """Yield the lines on which the ratio is `x`, with the numerator negated if `x` < 0."""
        is_y_narrower = self._is_second_narrower(abs(x))
        for numerator, negation, denominator in self._branches:
            yield _Line(
                numerator if x > 0 else negation, denominator, is_y_narrower, abs(x), min_y=0
            )

    def _compute_tail(self, x: float, *, is_upper: bool) -> float:
        if x == 0:
            return sum(
                (numerator.sf(0) if is_upper else numerator.cdf(0)) * denominator.sf(0)
                for numerator, _, denominator in self._branches
            )
        if is_upper == (x > 0):
            return sum(line.compute_mass_above() for line in self._iterate_lines(x))
        return sum(line.compute_mass_below() for line in self._iterate_lines(x))

    def _compute_density(self, x: float) -> float:
        if x == 0:
            return self._first.pdf(0) * _integrate(self._second, abs, (-math.inf, math.inf), 0)
        return sum(line.compute_density(abs) for line in self._iterate_lines(x))

    def _compute_moments(self) -> tuple[float, float]:
        return compute_product_moments(
            compute_moments(self._first),
            compute_reciprocal_moments(self._second),
            self._first.support(),
        )
