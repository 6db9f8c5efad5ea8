"""A continuous distribution that is known only by the logarithm of its density."""

import math
from bisect import bisect_right
from collections.abc import Iterable

import numpy as np
from numpy.polynomial import chebyshev, legendre
from scipy import optimize

from content.distributions.family import CENTRAL_INTERVAL_TAIL
from content.distributions.finite import FloatArray
from content.distributions.panels import LogDensity, Tail, fit_panels

_GAUSS_NODES, _GAUSS_WEIGHTS = legendre.leggauss(10)
_EXPONENT_TOLERANCE = 1e-3  # a tail's exponent is an estimate
_MODE_ZOOM_COUNT, _MODE_POINT_COUNT = 7, 33


class DensityDistribution:
    """The arguments are those of `fit_panels`, and construction raises its DensityError.

    Probabilities and moments are accurate to about 1e-7 or better.
    """

    is_discrete = False

    def __init__(
        self,
        log_density: LogDensity,
        bounds: tuple[float, float],
        breakpoints: Iterable[float] = (),
        max_evaluation_count: int = 50_000,
    ) -> None:
        self._log_density = log_density
        self._bounds = bounds
        self._panels = panels = fit_panels(log_density, bounds, breakpoints, max_evaluation_count)
        self.log_normalizer = panels.log_normalizer
        self._edges: list[float] = np.append(panels.nodes[:, 0], panels.nodes[-1, -1]).tolist()
        half_widths = np.diff(self._edges)[:, None] / 2
        self._integrals = chebyshev.chebint(panels.coefficients, lbnd=-1, axis=1) * half_widths
        lower_mass, upper_mass = (math.exp(tail.log_mass) for tail in panels.tails)
        # Element `i` is the mass below edge `i`, and the mass above it.
        self._lower_masses = np.cumsum([lower_mass, *panels.masses.tolist()])
        self._upper_masses = np.cumsum([upper_mass, *panels.masses[::-1].tolist()])[::-1]
        indexes = np.flatnonzero(panels.log_heights.max(axis=1) > -math.inf)
        self._support = (
            bounds[0] if indexes[0] == 0 else self._edges[indexes[0]],
            bounds[1] if indexes[-1] == len(panels.nodes) - 1 else self._edges[indexes[-1] + 1],
        )

    def support(self) -> tuple[float, float]:
        return self._support

    def pmf(self, x: float) -> float:
        return 0.0

    def pdf(self, x: float) -> float:
        if not self._bounds[0] <= x <= self._bounds[1] or math.isinf(x):
            return math.nan if math.isnan(x) else 0.0
        if self._edges[0] <= x < self._edges[-1]:
            return max(self._evaluate_panel(self._panels.coefficients, x)[1], 0.0)
        tail = self._panels.tails[int(x >= self._edges[-1])]
        if tail.log_mass == -math.inf:
            return 0.0
        if x == tail.origin:
            if abs(tail.exponent - 1) < _EXPONENT_TOLERANCE:
                return self.pdf(tail.edge)
            return math.inf if tail.exponent < 1 else 0.0
        return _compute_tail_mass(tail, x) * abs(tail.exponent / (x - tail.origin))

    def cdf(self, x: float) -> float:
        return self._split_mass(x)[0]

    def sf(self, x: float) -> float:
        return self._split_mass(x)[1]

    def ppf(self, probability: float) -> float:
        if probability > 0.5:
            return self.isf(1 - probability)
        if not probability > 0:
            return self._support[0] if probability == 0 else math.nan
        # Where the density is 0 between two masses, the least value is the first one's end.
        probability *= 1 - 1e-13
        return self._find_quantile(
            probability, 0, int(self._lower_masses.searchsorted(probability))
        )

    def isf(self, probability: float) -> float:
        if probability >= 0.5:
            return self.ppf(1 - probability)
        if not probability > 0:
            return self._support[1] if probability == 0 else math.nan
        return self._find_quantile(probability, 1, int((self._upper_masses > probability).sum()))

    def mean(self) -> float:
        return self.compute_moment(1)

    def var(self) -> float:
        mean = self.mean()
        return self.compute_moment(2, mean) if math.isfinite(mean) else abs(mean)

    def std(self) -> float:
        return math.sqrt(self.var())

    def mode(self) -> float:
        lower, upper = self._bounds
        for end in self._bounds:
            if self.pdf(end) == math.inf:
                return end
        points, logs = self._panels.nodes.ravel(), self._panels.log_heights.ravel()
        for _ in range(_MODE_ZOOM_COUNT):
            peak = float(points[(logs >= logs.max() - 1e-14).argmax()])
            low = points[points < peak].max(initial=points[0])
            high = points[points > peak].min(initial=points[-1])
            points = np.union1d(np.linspace(low, high, _MODE_POINT_COUNT), [peak])
            with np.errstate(all="ignore"):
                logs = np.nan_to_num(self._log_density(points), nan=-math.inf, posinf=-math.inf)
        # The search cannot separate values that differ by less than this.
        tolerance = 1e-7 * (self.isf(0.25) - self.ppf(0.25)) + 1e-12 * abs(peak)
        candidates = (lower, upper, 0.0, float(f"{peak:.4g}"))
        return next((x for x in candidates if abs(x - peak) <= tolerance), peak)

    def get_central_interval(self) -> tuple[float, float]:
        return self.ppf(CENTRAL_INTERVAL_TAIL), self.isf(CENTRAL_INTERVAL_TAIL)

    def compute_moment(self, power: int, center: float = 0.0) -> float:
        """Return the mean of (X - `center`) ** `power`, which is infinite or nan if it diverges."""
        points, masses = self._list_gauss_points(np.array(self._edges))
        moment = float(masses @ (points - center) ** power)
        for tail in self._panels.tails:
            if tail.log_mass == -math.inf:
                continue
            term = math.exp(tail.log_mass) * (tail.edge - center) ** power
            if tail.exponent < 0 or (tail.origin == center and power < 0):
                if (tail.exponent + power) * math.copysign(1, tail.exponent) < _EXPONENT_TOLERANCE:
                    term = math.copysign(math.inf, term)
                else:
                    term *= tail.exponent / (tail.exponent + power)
            moment += term
        return moment

    def discretize(self, edges: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Return points and masses that integrate any function that is smooth between `edges`.

        `edges` is ascending. The mass beyond each of its ends is placed at that end.
        """
        inner_edges = np.clip(edges, self._edges[0], self._edges[-1])
        low, high = float(inner_edges[0]), float(inner_edges[-1])
        all_edges = np.union1d(np.clip(self._edges, low, high), inner_edges)
        points, masses = self._list_gauss_points(all_edges)
        return np.r_[low, points, high], np.r_[self.cdf(low), masses, self.sf(high)]

    def _list_gauss_points(self, edges: FloatArray) -> tuple[FloatArray, FloatArray]:
        """Return Gauss-Legendre points and masses. No interval of `edges` may span two panels."""
        own_edges, half_widths = np.array(self._edges), np.diff(edges) / 2
        indexes = own_edges.searchsorted(edges[:-1], side="right") - 1
        offsets = half_widths * (_GAUSS_NODES[:, None] + 1)
        positions = (
            2 * (edges[:-1] - own_edges[indexes] + offsets) / np.diff(own_edges)[indexes] - 1
        )
        heights = chebyshev.chebval(positions, self._panels.coefficients[indexes].T, tensor=False)
        masses = np.maximum(heights, 0) * half_widths * _GAUSS_WEIGHTS[:, None]
        return (edges[:-1] + offsets).T.ravel(), masses.T.ravel()

    def _evaluate_panel(self, coefficients: FloatArray, x: float) -> tuple[int, float]:
        """Return the index of the panel of `x`, and the value of that row of `coefficients`."""
        index = bisect_right(self._edges, x) - 1
        left, right = self._edges[index : index + 2]
        position = 2 * (x - left) / (right - left) - 1
        # Clenshaw's recurrence. `chebval` costs ten times as much on one number.
        current = previous = 0.0
        for coefficient in reversed(coefficients[index].tolist()):
            current, previous = coefficient + 2 * position * current - previous, current
        return index, current - position * previous

    def _split_mass(self, x: float) -> tuple[float, float]:
        """Return the masses below and above `x`, each without cancellation."""
        if math.isnan(x):
            return math.nan, math.nan
        if not self._support[0] < x < self._support[1]:
            return (0.0, 1.0) if x <= self._support[0] else (1.0, 0.0)
        if x < self._edges[0]:
            mass = _compute_tail_mass(self._panels.tails[0], x)
            return mass, 1 - mass
        if x >= self._edges[-1]:
            mass = _compute_tail_mass(self._panels.tails[1], x)
            return 1 - mass, mass
        index, mass = self._evaluate_panel(self._integrals, x)
        panel_mass = self._panels.masses.item(index)
        mass = min(max(mass, 0), panel_mass)
        below = self._lower_masses.item(index) + mass
        above = self._upper_masses.item(index + 1) + (panel_mass - mass)
        return min(below, 1.0), min(above, 1.0)

    def _find_quantile(self, probability: float, side: int, edge_index: int) -> float:
        """Return the x just below edge `edge_index` with `_split_mass(x)[side] == probability`."""
        if edge_index in (0, len(self._edges)):
            tail_side = int(edge_index > 0)
            tail = self._panels.tails[tail_side]
            log_mass = math.log(probability if side == tail_side else 1 - probability)
            log_ratio = min((log_mass - tail.log_mass) / tail.exponent, 500)
            return tail.origin + (tail.edge - tail.origin) * math.exp(log_ratio)
        left, right = self._edges[edge_index - 1 : edge_index + 1]

        def compute_excess(x: float) -> float:
            return (self._split_mass(x)[side] - probability) * (-1 if side else 1)

        if compute_excess(left) >= 0:
            return left
        if compute_excess(right) <= 0:
            return right
        return float(optimize.brentq(compute_excess, left, right, xtol=1e-14 * (right - left)))


def _compute_tail_mass(tail: Tail, x: float) -> float:
    ratio = (x - tail.origin) / (tail.edge - tail.origin)
    return math.exp(tail.log_mass) * math.pow(ratio, tail.exponent)
