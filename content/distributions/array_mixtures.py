"""Mixtures of thousands of continuous distributions of one family, computed on arrays.

Each takes ascending `points`, which are the components' parameters, and their `masses`. The points
may omit a negligible tail on which a moment still depends, so the moments are arguments too.
"""

import math
from abc import abstractmethod
from statistics import NormalDist

import numpy as np
from scipy import optimize, special

from content.distributions.family import CENTRAL_INTERVAL_TAIL
from content.distributions.finite import FloatArray
from content.distributions.mixture import find_root


def merge_points(
    points: FloatArray, masses: FloatArray, width: float
) -> tuple[FloatArray, FloatArray]:
    """Replace the points in each bin of `width` by two that have the same first three moments."""
    _, bins = np.unique((points - points[0]) // width, return_inverse=True)
    totals = np.bincount(bins, masses)
    if 2 * len(totals) >= len(points):
        return points, masses
    means = np.bincount(bins, masses * points) / totals
    offsets = (points - means[bins]) / width
    variances = np.bincount(bins, masses * offsets**2) / totals + 1e-30
    shifts = np.bincount(bins, masses * offsets**3) / totals / variances / 2
    radii = np.sqrt(variances + shifts**2)
    signs = np.array([[-1], [1]])
    new_points = means + width * (shifts + signs * radii)
    return new_points.T.ravel(), (totals * (1 - signs * shifts / radii) / 2).T.ravel()


class _ArrayMixture:
    is_discrete = False

    def __init__(
        self, points: FloatArray, masses: FloatArray, mean: float, variance: float
    ) -> None:
        self._points, self._masses = points, masses / masses.sum()
        self._mean = mean
        self._variance = variance if math.isfinite(mean) else abs(mean)

    @abstractmethod
    def support(self) -> tuple[float, float]: ...

    @abstractmethod
    def cdf(self, x: float) -> float: ...

    @abstractmethod
    def sf(self, x: float) -> float: ...

    @abstractmethod
    def _compute_quantile(self, point: float, below: float, above: float) -> float:
        """Return the value of the component `point` that has those masses below and above it."""

    def pmf(self, x: float) -> float:
        return 0.0

    def ppf(self, probability: float) -> float:
        return self._find_quantile(probability, 1 - probability)

    def isf(self, probability: float) -> float:
        return self._find_quantile(1 - probability, probability)

    def mean(self) -> float:
        return self._mean

    def var(self) -> float:
        return self._variance

    def std(self) -> float:
        return math.sqrt(self._variance)

    def mode(self) -> float:
        return 0.0

    def get_central_interval(self) -> tuple[float, float]:
        return self.ppf(CENTRAL_INTERVAL_TAIL), self.isf(CENTRAL_INTERVAL_TAIL)

    def _find_quantile(self, below: float, above: float) -> float:
        if not (below > 0 and above > 0):
            return self.support()[int(above == 0)] if 0 in (below, above) else math.nan
        ends = (float(self._points[index]) for index in (0, -1))
        low, high = sorted(self._compute_quantile(point, below, above) for point in ends)

        def compute_excess(x: float) -> float:
            """Compare logarithms, which are nearly linear in a tail."""
            ratio = self.cdf(x) / below if below < above else above / (self.sf(x) + 1e-300)
            return math.log(ratio + 1e-300)

        return find_root(compute_excess, low, high, relative_tolerance=1e-11)


class NormalMixture(_ArrayMixture):
    """`points` are means, and `moments` are their mean and variance."""

    def __init__(
        self, points: FloatArray, masses: FloatArray, sigma: float, moments: tuple[float, float]
    ) -> None:
        super().__init__(points, masses, moments[0], moments[1] + sigma**2)
        self._sigma = sigma

    def support(self) -> tuple[float, float]:
        return -math.inf, math.inf

    def pdf(self, x: float) -> float:
        heights = np.exp(-np.square((x - self._points) / self._sigma) / 2)
        return float(self._masses @ heights) / (self._sigma * math.sqrt(math.tau))

    def cdf(self, x: float) -> float:
        return min(float(self._masses @ special.ndtr((x - self._points) / self._sigma)), 1.0)

    def sf(self, x: float) -> float:
        return min(float(self._masses @ special.ndtr((self._points - x) / self._sigma)), 1.0)

    def mode(self) -> float:
        indexes = np.cumsum(self._masses).searchsorted(np.linspace(0.001, 0.999, 200))
        start = max(np.unique(self._points[indexes]).tolist(), key=self.pdf)
        result = optimize.minimize_scalar(
            lambda z: -self.pdf(start + z * self._sigma), bounds=(-2, 2), options={"xatol": 1e-9}
        )
        return float(max(start, start + result.x * self._sigma, key=self.pdf))

    def _compute_quantile(self, point: float, below: float, above: float) -> float:
        z = NormalDist().inv_cdf(min(below, above))
        return point + self._sigma * (z if below < above else -z)


class ExponentialMixture(_ArrayMixture):
    """`points` are rates, and `moments` are the means of 1 / rate and of its square."""

    def __init__(
        self, points: FloatArray, masses: FloatArray, moments: tuple[float, float]
    ) -> None:
        super().__init__(points, masses, moments[0], 2 * moments[1] - moments[0] ** 2)

    def support(self) -> tuple[float, float]:
        return 0.0, math.inf

    def pdf(self, x: float) -> float:
        return 0.0 if x < 0 else float(self._masses @ (self._points * np.exp(-self._points * x)))

    def cdf(self, x: float) -> float:
        return min(float(self._masses @ -np.expm1(-self._points * max(x, 0))), 1.0)

    def sf(self, x: float) -> float:
        return min(float(self._masses @ np.exp(-self._points * max(x, 0))), 1.0)

    def _compute_quantile(self, point: float, below: float, above: float) -> float:
        return -(math.log1p(-below) if below < above else math.log(above)) / point


class UniformMixture(_ArrayMixture):
    """Each component is flat from 0 to its point. `moments` are the points' first two."""

    def __init__(
        self, points: FloatArray, masses: FloatArray, moments: tuple[float, float] | None = None
    ) -> None:
        first, second = moments or (float(masses @ points), float(masses @ points**2))
        super().__init__(points, masses, first / 2, second / 3 - first**2 / 4)
        # Element `i` sums over the components from index `i` on.
        self._heights, self._upper_masses = (
            np.append(np.cumsum(terms[::-1])[::-1], 0)
            for terms in (self._masses / points, self._masses)
        )
        self._lower_masses = np.append(0, np.cumsum(self._masses))

    def support(self) -> tuple[float, float]:
        return 0.0, float(self._points[-1])

    def pdf(self, x: float) -> float:
        return 0.0 if x < 0 else float(self._heights[self._points.searchsorted(x)])

    def cdf(self, x: float) -> float:
        index = self._points.searchsorted(x := min(max(x, 0), self._points[-1]))
        return min(float(self._lower_masses[index] + x * self._heights[index]), 1.0)

    def sf(self, x: float) -> float:
        index = self._points.searchsorted(x := min(max(x, 0), self._points[-1]))
        return min(max(float(self._upper_masses[index] - x * self._heights[index]), 0.0), 1.0)

    def _compute_quantile(self, point: float, below: float, above: float) -> float:
        return below * point
