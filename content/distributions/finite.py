"""A distribution on a list of values."""

import math

lazy import numpy as np
lazy from numpy.typing import ArrayLike, NDArray

from content.distributions.family import CENTRAL_INTERVAL_TAIL

type FloatArray = NDArray[np.float64]

# Probabilities within this relative distance are equal, as 0.4 + 0.1 and 0.5 are.
TIE_TOLERANCE = 1e-11
# Values within this relative distance are equal, as 0.1 + 0.2 and 0.3 are.
VALUE_TOLERANCE = 1e-14


class SupportTooLargeError(ValueError):
    """A result needs a list of a discrete distribution's values, and there are too many."""


def compute_upper_tail(probability: float) -> float:
    """Return `1 - probability`, increased by the rounding error of a `probability` near 1."""
    return min(1 - probability + math.ulp(1), 0.5)


def compute_lower_tail(probability: float) -> float:
    """Return `1 - probability`, reduced by the rounding error of a `probability` near 1."""
    return max(1 - probability - math.ulp(1), 0)


class FiniteDistribution:
    """`values` in any order, which may be infinite, with `probabilities` at any scale.

    The attributes of those names are sorted by value and normalized. Equal values are merged, and
    values of probability 0 are dropped. Values are equal within `VALUE_TOLERANCE` of their
    magnitude, or within `absolute_tolerance`.
    """

    is_discrete = True

    def __init__(
        self, values: ArrayLike, probabilities: ArrayLike, *, absolute_tolerance: float = 0.0
    ) -> None:
        points, masses = np.asarray(values, dtype=float), np.asarray(probabilities, dtype=float)
        if points.ndim != 1 or points.shape != masses.shape:
            raise ValueError(
                f"`values` has shape {points.shape} and `probabilities` has shape {masses.shape}. "
                "They must be lists of equal length."
            )
        self._absolute_tolerance = absolute_tolerance
        self._is_valid = bool(
            (masses >= 0).all()
            and 0 < masses.sum() < math.inf
            and not np.isnan(points[masses > 0]).any()
        )
        if self._is_valid:
            points, masses = points[masses > 0], masses[masses > 0]
            order = np.argsort(points, kind="stable")
            points, masses = points[order], masses[order]
            magnitudes = np.abs(np.nan_to_num(points[:-1], posinf=0, neginf=0))
            is_distinct = (
                points[1:] > points[:-1] + absolute_tolerance + VALUE_TOLERANCE * magnitudes
            )
            starts = np.flatnonzero(np.concatenate([[True], is_distinct]))
            points, masses = points[starts], np.add.reduceat(masses, starts) / masses.sum()
        else:
            points = masses = np.array([math.nan])
        self.values, self.probabilities = points, masses
        # Element `i` is the mass before index `i`, and the mass from index `i` on.
        self.lower_tails = np.concatenate([[0], np.minimum(np.cumsum(masses[:-1]), 1), [1]])
        self.upper_tails = np.concatenate([[1], np.minimum(np.cumsum(masses[:0:-1]), 1)[::-1], [0]])

    def is_valid(self) -> bool:
        """Return whether the arguments define a proper distribution."""
        return self._is_valid

    def support(self) -> tuple[float, float]:
        return float(self.values[0]), float(self.values[-1])

    def pmf(self, x: float) -> float:
        if not self._is_valid or math.isnan(x):
            return math.nan
        index = self._count_values_up_to(x) - 1
        is_present = index >= 0 and self.values[index] >= x - self._get_tolerance(x)
        return float(self.probabilities[index]) if is_present else 0.0

    def pdf(self, x: float) -> float:
        return 0.0 if self._is_valid and not math.isnan(x) else math.nan

    def cdf(self, x: float) -> float:
        if not self._is_valid or math.isnan(x):
            return math.nan
        return float(self.lower_tails[self._count_values_up_to(x)])

    def sf(self, x: float) -> float:
        if not self._is_valid or math.isnan(x):
            return math.nan
        return float(self.upper_tails[self._count_values_up_to(x)])

    def ppf(self, probability: float) -> float:
        if not 0 <= probability <= 1:
            return math.nan
        if probability > 0.5:
            return self.isf(0 if probability == 1 else compute_upper_tail(probability))
        index = self.lower_tails[1:].searchsorted(probability * (1 - TIE_TOLERANCE))
        return float(self.values[index])

    def isf(self, probability: float) -> float:
        if not 0 <= probability <= 1:
            return math.nan
        if probability > 0.5:
            return self.ppf(compute_lower_tail(probability))
        threshold = probability * (1 + TIE_TOLERANCE)
        return float(self.values[-self.upper_tails[:0:-1].searchsorted(threshold, side="right")])

    def mean(self) -> float:
        if np.isinf(self.values).any():
            return sum(bound for bound in self.support() if math.isinf(bound))
        return float((self.values * self.probabilities).sum())

    def var(self) -> float:
        if not math.isfinite(mean := self.mean()):
            return abs(mean)
        return float((np.square(self.values - mean) * self.probabilities).sum())

    def std(self) -> float:
        return math.sqrt(self.var())

    def mode(self) -> float:
        is_peak = self.probabilities >= self.probabilities.max() * (1 - TIE_TOLERANCE)
        return float(self.values[is_peak.argmax()])

    def get_central_interval(self) -> tuple[float, float]:
        return self.ppf(CENTRAL_INTERVAL_TAIL), self.isf(CENTRAL_INTERVAL_TAIL)

    def _count_values_up_to(self, x: float) -> int:
        return int(self.values.searchsorted(x + self._get_tolerance(x), side="right"))

    def _get_tolerance(self, x: float) -> float:
        return self._absolute_tolerance + VALUE_TOLERANCE * abs(x) if math.isfinite(x) else 0.0
