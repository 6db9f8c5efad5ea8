"""The difference or ratio of two independent discrete variables, without a table of all pairs."""

import math
import sys
from functools import cached_property

lazy import numpy as np
lazy from numpy.typing import NDArray

from content.distributions.family import CENTRAL_INTERVAL_TAIL
from content.distributions.finite import (
    TIE_TOLERANCE,
    VALUE_TOLERANCE,
    FiniteDistribution,
    FloatArray,
    SupportTooLargeError,
    compute_lower_tail,
    compute_upper_tail,
)
from content.distributions.operations import compute_product_moments

_MAX_TABLE_SIZE = 2_000_000
_RATIO_TOLERANCE = 1e-11  # relative; the odds of a probability near 1 have this rounding error
_MIN_FFT_MASS = 1e-15  # a smaller mass is within the rounding error of the transform
_MAX_FLOAT = sys.float_info.max / 4


class DiscretePair:
    """The distribution of `first / second` if `is_ratio` is true, else of `first - second`.

    No pair may be undefined, as 0/0 is. For each value of `second`, the result is monotone in
    `first`, so one `searchsorted` splits all the pairs at a given result.
    """

    is_discrete = True

    def __init__(
        self, first: FiniteDistribution, second: FiniteDistribution, *, is_ratio: bool
    ) -> None:
        self._first, self._second, self._is_ratio = first, second, is_ratio
        self._operator = np.divide if is_ratio else np.subtract
        magnitude = max(map(abs, (*first.support(), *second.support())))
        self._absolute_tolerance = 0.0 if is_ratio else VALUE_TOLERANCE * magnitude
        # The number of leading values of `second` at which the result decreases with `first`.
        self._negative_count = int(second.values.searchsorted(0)) if is_ratio else 0

    def support(self) -> tuple[float, float]:
        results = self._apply(self._first.values[[0, -1], None], self._second.values)
        return float(results.min()), float(results.max())

    def pmf(self, x: float) -> float:
        if math.isnan(x):
            return math.nan
        if math.isinf(x):
            return self.sf(_MAX_FLOAT) if x > 0 else self.cdf(-_MAX_FLOAT)
        low, high = self._split(x, tolerance_sign=-1), self._split(x)
        lower_tails, upper_tails = self._first.lower_tails, self._first.upper_tails
        masses = np.where(
            lower_tails[low] < 0.5,
            lower_tails[high] - lower_tails[low],
            upper_tails[low] - upper_tails[high],
        )
        return float((np.abs(masses) * self._second.probabilities).sum())

    def pdf(self, x: float) -> float:
        return math.nan if math.isnan(x) else 0.0

    def cdf(self, x: float) -> float:
        if not x < math.inf:
            return 1.0 if x > 0 else math.nan
        return self._sum_tails(self._split(x), is_upper=False)

    def sf(self, x: float) -> float:
        if not x < math.inf:
            return 0.0 if x > 0 else math.nan
        return self._sum_tails(self._split(x), is_upper=True)

    def ppf(self, probability: float) -> float:
        if not 0 <= probability <= 1:
            return math.nan
        if probability > 0.5:
            return self.isf(0 if probability == 1 else compute_upper_tail(probability))
        return self._search(probability * (1 - TIE_TOLERANCE), is_upper=False)

    def isf(self, probability: float) -> float:
        if not 0 <= probability <= 1:
            return math.nan
        if probability > 0.5:
            return self.ppf(compute_lower_tail(probability))
        return self._search(probability * (1 + TIE_TOLERANCE), is_upper=True)

    def mean(self) -> float:
        return self._moments[0]

    def var(self) -> float:
        return self._moments[1]

    def std(self) -> float:
        return math.sqrt(self.var())

    def mode(self) -> float:
        """Return the most probable value. Raises SupportTooLargeError as `table` does."""
        return self.table.mode()

    def get_central_interval(self) -> tuple[float, float]:
        return self.ppf(CENTRAL_INTERVAL_TAIL), self.isf(CENTRAL_INTERVAL_TAIL)

    @cached_property
    def table(self) -> FiniteDistribution:
        """Every result and its mass. Raises SupportTooLargeError if they are too many to list."""
        first, second = self._first, self._second
        pair_count = first.values.size * second.values.size
        if pair_count <= _MAX_TABLE_SIZE:
            return FiniteDistribution(
                self._apply(first.values[:, None], second.values).ravel(),
                np.outer(first.probabilities, second.probabilities).ravel(),
                absolute_tolerance=self._absolute_tolerance,
            )
        if not self._is_ratio and (table := _subtract_on_lattice(first, second)):
            return table
        raise SupportTooLargeError(f"{pair_count} pairs exceed the limit of {_MAX_TABLE_SIZE}.")

    @cached_property
    def _moments(self) -> tuple[float, float]:
        first, second = self._first, self._second
        if not self._is_ratio:
            return first.mean() - second.mean(), first.var() + second.var()
        reciprocal = FiniteDistribution(self._apply(1.0, second.values), second.probabilities)
        return compute_product_moments(
            (first.mean(), first.var()), (reciprocal.mean(), reciprocal.var()), first.support()
        )

    def _apply(self, first_values: FloatArray | float, second_values: FloatArray) -> FloatArray:
        with np.errstate(divide="ignore", over="ignore"):
            results: FloatArray = self._operator(first_values, second_values)
        return results

    def _split(self, x: float, *, tolerance_sign: int = 1) -> NDArray[np.intp]:
        """Return, for each value of `second`, the index in `first` where the result passes `x`."""
        first_values, second_values = self._first.values, self._second.values
        x = max(x, -_MAX_FLOAT)
        if not self._is_ratio:
            x += tolerance_sign * self._absolute_tolerance
            return first_values.searchsorted(second_values + x, side="right")
        x += tolerance_sign * max(_RATIO_TOLERANCE * abs(x), 1e-200)
        with np.errstate(over="ignore"):
            thresholds = np.minimum(second_values * x, _MAX_FLOAT)
        return first_values.searchsorted(thresholds, side="right")

    def _sum_tails(self, indexes: NDArray[np.intp], *, is_upper: bool) -> float:
        tails, opposite_tails = self._first.lower_tails, self._first.upper_tails
        if is_upper:
            tails, opposite_tails = opposite_tails, tails
        masses = tails[indexes]
        masses[: self._negative_count] = opposite_tails[indexes[: self._negative_count]]
        if masses.min() == 1:  # the weighted sum could round below 1
            return 1.0
        return min(float((masses * self._second.probabilities).sum()), 1.0)

    def _search(self, tail: float, *, is_upper: bool) -> float:
        """Return the least result with `sf <= tail` if `is_upper`, else with `cdf >= tail`."""
        low, high = self.support()
        if tail == 0:
            return high if is_upper else low
        while low < high:
            middle = max(low, -_MAX_FLOAT) / 2 + min(high, _MAX_FLOAT) / 2
            if math.isinf(low) or math.isinf(high):
                middle = -_MAX_FLOAT if math.isinf(low) else _MAX_FLOAT
            indexes = self._split(middle)
            mass = self._sum_tails(indexes, is_upper=is_upper)
            if mass <= tail if is_upper else mass >= tail:
                previous_high, high = high, self._find_neighbour(indexes, is_above=False)
                if high >= previous_high:  # the remaining results are equal within the tolerance
                    break
            else:
                low = self._find_neighbour(indexes, is_above=True)
        return 0.0 if abs(high) <= self._absolute_tolerance else high

    def _find_neighbour(self, indexes: NDArray[np.intp], *, is_above: bool) -> float:
        """Return the nearest result on one side of the split at `indexes`."""
        neighbours = indexes - (not is_above)
        neighbours[: self._negative_count] = indexes[: self._negative_count] - is_above
        exists = (neighbours >= 0) & (neighbours < self._first.values.size)
        results = self._apply(self._first.values[neighbours[exists]], self._second.values[exists])
        return float(results.min(initial=math.inf) if is_above else results.max(initial=-math.inf))


def _subtract_on_lattice(
    first: FiniteDistribution, second: FiniteDistribution
) -> FiniteDistribution | None:
    """Return the difference by convolution, or None if the values have no common spacing."""
    offsets = first.values - first.values[0], second.values[-1] - second.values
    span = offsets[0][-1] + offsets[1][0]
    step_count = round(span / min(np.diff(first.values).min(), np.diff(second.values).min()))
    if step_count > _MAX_TABLE_SIZE:
        return None
    step, size = span / step_count, 1 << step_count.bit_length()
    spectra = []
    for distribution, offset in zip((first, second), offsets, strict=True):
        indexes = np.rint(offset / step).astype(int)
        if np.abs(offset / step - indexes).max() > 1e-6:
            return None
        spectra.append(np.fft.rfft(np.bincount(indexes, distribution.probabilities), size))
    masses = np.fft.irfft(spectra[0] * spectra[1], size)[: step_count + 1]
    values = first.values[0] - second.values[-1] + step * np.arange(step_count + 1)
    values[np.abs(values) < 1e-6 * step] = 0
    return FiniteDistribution(values, np.where(masses < _MIN_FFT_MASS, 0, masses))
