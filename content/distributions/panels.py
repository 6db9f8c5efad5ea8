"""Approximate a density by a Chebyshev polynomial on each of many adjacent panels.

The density is given by its logarithm, whose slope leads to a peak of any narrowness. Next to each
end of the range it is extrapolated as a power law, which covers a pole and an infinite range.
"""

import math
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.polynomial import chebyshev
from numpy.typing import NDArray

from content.distributions.finite import FloatArray

type LogDensity = Callable[[FloatArray], FloatArray]  # gives nan where there is no density
type _Mask = NDArray[np.bool_]

_DEGREE = 16
_NODES = chebyshev.chebpts2(_DEGREE + 1)
_TO_COEFFICIENTS = np.linalg.inv(chebyshev.chebvander(_NODES, _DEGREE)).T
_TO_SLOPES = chebyshev.chebval(_NODES, chebyshev.chebder(_TO_COEFFICIENTS.T))
_TO_INTEGRAL = chebyshev.chebval(1, chebyshev.chebint(np.eye(_DEGREE + 1), lbnd=-1))

_UNIFORM_PANEL_COUNT = 128
_SPLIT_COUNT = 4  # also the ratio of successive panels towards an end
_MAX_ROUND_COUNT = 24
_MIN_DISTANCE, _MAX_DISTANCE = 1e-40, 1e40  # of a panel from an end at 0, and from 0
_MIN_RELATIVE_WIDTH = 2.0**-42
_MIN_RELATIVE_RANGE = 1e-9
_MIN_TAIL_EXPONENT = 0.002  # a flatter tail cannot be distinguished from a divergent one
_PANEL_TOLERANCE, _TOTAL_TOLERANCE = 1e-10, 1e-6  # shares of the mass; the estimates are generous
_MAX_LOG_RANGE = 8  # within a panel, so that a far tail keeps its significant digits
_LOG_NEGLIGIBLE_MASS, _LOG_UNDERFLOW = -40, -690


class DensityFault(Enum):
    UNDEFINED = auto()  # it is negative, infinite or nan over an interval
    ZERO = auto()
    IMPROPER = auto()
    INACCURATE = auto()


class DensityError(ValueError):
    """The function cannot be normalized. `x` is where `fault` occurs, if it has a location."""

    def __init__(self, fault: DensityFault, x: float = math.nan) -> None:
        super().__init__(f"The density has the fault {fault.name} at x={x}.")
        self.fault, self.x = fault, x


class Tail(NamedTuple):
    """Past `edge`, the mass beyond x is `mass * ((x - origin) / (edge - origin)) ** exponent`."""

    origin: float  # the end of the range, or 0 if that is infinite
    edge: float
    exponent: float  # negative if the end is infinite
    log_mass: float
    relative_error: float = 0


class Panels(NamedTuple):
    """A normalized density. `nodes`, `log_heights` and `coefficients` have a row for each panel."""

    nodes: FloatArray
    log_heights: FloatArray  # not normalized
    coefficients: FloatArray
    masses: FloatArray
    tails: tuple[Tail, Tail]
    log_normalizer: float


def fit_panels(
    log_density: LogDensity,
    bounds: tuple[float, float],
    breakpoints: Iterable[float],
    max_evaluation_count: int,
) -> Panels:
    """Fit `log_density` within `bounds`. Raises DensityError.

    `breakpoints` are the values at which it may have a spike, a corner or a jump.
    """
    with np.errstate(all="ignore"):
        edges, tails = _choose_edges(log_density, bounds, breakpoints)
        nodes = _place_nodes(edges[:-1], edges[1:])
        logs = _evaluate_nodes(log_density, nodes)
        evaluation_count = nodes.size
        for round_index in range(_MAX_ROUND_COUNT + 1):
            panels, errors = _interpolate(nodes, logs, tails)
            is_split = (errors > _PANEL_TOLERANCE) | _find_hidden_peaks(panels)
            if evaluation_count < max_evaluation_count / 2:
                is_steep = _find_steep_panels(panels)
                if is_steep.sum() * _SPLIT_COUNT * len(_NODES) < max_evaluation_count / 2:
                    is_split |= is_steep
            is_split &= _get_widths(nodes) > _MIN_RELATIVE_WIDTH * np.abs(nodes[:, 0])
            evaluation_count += int(is_split.sum()) * _SPLIT_COUNT * len(_NODES)
            is_exhausted = (
                evaluation_count > max_evaluation_count or round_index == _MAX_ROUND_COUNT
            )
            if is_exhausted or not is_split.any():
                break
            nodes, logs = _split_panels(log_density, nodes, logs, is_split)
    tail_error = sum(math.exp(tail.log_mass) * tail.relative_error for tail in panels.tails)
    if not errors.sum() + tail_error < _TOTAL_TOLERANCE:
        raise DensityError(DensityFault.INACCURATE)
    return panels


def _choose_edges(
    log_density: LogDensity, bounds: tuple[float, float], breakpoints: Iterable[float]
) -> tuple[FloatArray, tuple[Tail, Tail]]:
    """Return the first panels' edges, which are geometric towards each end and towards 0."""
    lower, upper = bounds
    width = upper - lower
    if width < _MIN_RELATIVE_RANGE * max(abs(lower), abs(upper)):
        raise DensityError(DensityFault.INACCURATE)
    edge_lists, tails = [np.fromiter(breakpoints, float)], []
    for end, direction in (lower, 1), (upper, -1):
        if math.isfinite(end):
            least_distance = max(abs(end) * _MIN_RELATIVE_WIDTH, _MIN_DISTANCE)
            edges = end + direction * _list_distances(least_distance, width / 2)
        else:
            edges = -direction * _list_distances(1e16, math.inf)[::-1]
        edge_lists.append(edges)
        tails.append(_fit_tail(log_density, end, edges))
    if math.isfinite(width):
        edge_lists.append(np.linspace(lower, upper, _UNIFORM_PANEL_COUNT + 1))
    if lower < 0 < upper:
        distances = _list_distances(_SPLIT_COUNT**-10, 1e16)
        edge_lists += [distances, -distances, np.zeros(1)]
    edges = np.unique(np.concatenate(edge_lists))
    return edges[(tails[0].edge <= edges) & (edges <= tails[1].edge)], (tails[0], tails[1])


def _list_distances(least: float, limit: float) -> FloatArray:
    count = math.ceil(math.log(min(limit, _MAX_DISTANCE) / least, _SPLIT_COUNT))
    return least * float(_SPLIT_COUNT) ** np.arange(count)


def _fit_tail(log_density: LogDensity, end: float, edges: FloatArray) -> Tail:
    """Fit the power law at `end`. `edges` lead away from it."""
    origin = end if math.isfinite(end) else 0.0
    logs = log_density(edges)
    log_distances = np.log(np.abs(edges - origin))
    # Very near an end, a formula such as x / (1 - exp(-x)) loses all of its digits.
    is_extreme = (log_distances < math.log(1e-12)) | math.isinf(end)
    is_lost = (~(logs < math.inf) & is_extreme)[:-4]
    start = int(np.flatnonzero(is_lost).max(initial=-2)) + 2
    edge, log_distances = float(edges[start]), log_distances[start : start + 3]
    log_masses = logs[start : start + 3] + log_distances
    direction = 1 if math.isfinite(end) else -1
    if not np.isfinite(log_masses).all():
        return Tail(origin, edge, direction * math.inf, -math.inf)
    exponent, next_exponent = (np.diff(log_masses) / np.diff(log_distances)).tolist()
    if direction * exponent < _MIN_TAIL_EXPONENT:
        # A logarithm this large has no digits left for the exponent, and the density is 0 there.
        if log_masses[0] < -1e12:
            return Tail(origin, edge, direction * math.inf, -math.inf)
        raise DensityError(DensityFault.IMPROPER, end)
    log_mass = float(log_masses[0]) - math.log(abs(exponent))
    return Tail(origin, edge, exponent, log_mass, abs(next_exponent / exponent - 1))


def _place_nodes(lefts: FloatArray, rights: FloatArray) -> FloatArray:
    nodes = lefts[:, None] + (rights - lefts)[:, None] * (_NODES + 1) / 2
    nodes[:, -1] = rights
    return nodes


def _get_widths(nodes: FloatArray) -> FloatArray:
    return nodes[:, -1] - nodes[:, 0]


def _evaluate_nodes(log_density: LogDensity, nodes: FloatArray) -> FloatArray:
    """Return the logarithms at `nodes`. An isolated point with no value has no mass either."""
    logs = log_density(nodes.ravel()).reshape(nodes.shape)
    is_undefined = ~(logs < math.inf)
    if not is_undefined.any():
        return logs
    is_wide = _get_widths(nodes) > _MIN_RELATIVE_RANGE * np.abs(nodes[:, 0])
    is_faulty = is_undefined & ((is_undefined.sum(axis=1) > 2) & is_wide)[:, None]
    if is_faulty.any():
        points = nodes[is_faulty]
        raise DensityError(
            DensityFault.UNDEFINED, float(points[np.abs(np.log(np.abs(points))).argmin()])
        )
    return np.where(is_undefined, -math.inf, logs)


def _interpolate(
    nodes: FloatArray, logs: FloatArray, tails: tuple[Tail, Tail]
) -> tuple[Panels, FloatArray]:
    """Return the polynomials through `nodes`, and an estimate of the error of each one's mass."""
    half_widths = _get_widths(nodes) / 2
    shift = float((logs.max(axis=1) + np.log(half_widths)).max())
    if shift == -math.inf:
        raise DensityError(DensityFault.ZERO)
    heights = np.exp(logs - shift)
    # In a very narrow panel, rounding has moved each node by a noticeable share of the width.
    offsets = (nodes - nodes[:, :1]) / half_widths[:, None] - 1 - _NODES
    coefficients = (heights - heights @ _TO_SLOPES * offsets) @ _TO_COEFFICIENTS
    masses = np.maximum(coefficients @ _TO_INTEGRAL * half_widths, 0)
    total = float(masses.sum() + sum(np.exp(tail.log_mass - shift) for tail in tails))
    if not 0 < total < math.inf:
        raise DensityError(DensityFault.INACCURATE)
    errors = np.abs(coefficients[:, -2:]).sum(axis=1) * half_widths / total
    lower_tail, upper_tail = (
        tail._replace(log_mass=tail.log_mass - shift - math.log(total)) for tail in tails
    )
    log_normalizer = shift + math.log(total)
    panels = Panels(
        nodes, logs, coefficients / total, masses / total, (lower_tail, upper_tail), log_normalizer
    )
    return panels, errors


def _find_hidden_peaks(panels: Panels) -> _Mask:
    """Return a mask of the panels in which a peak may be far higher than any node."""
    logs = panels.log_heights[:, :-1].ravel() - panels.log_normalizer
    previous, current, following = logs[:-2], logs[1:-1], logs[2:]
    drops = current - np.minimum(previous, following)
    log_widths = np.repeat(np.log(_get_widths(panels.nodes)), _DEGREE)[1:-1]
    is_peak = (current > previous) & (current >= following) & (drops > 1)
    indexes = np.flatnonzero(is_peak & (current + drops + log_widths > _LOG_NEGLIGIBLE_MASS))
    mask = np.zeros(len(panels.nodes), dtype=bool)
    mask[indexes // _DEGREE] = mask[(indexes + 1) // _DEGREE] = True
    return mask


def _find_steep_panels(panels: Panels) -> _Mask:
    highest, lowest = panels.log_heights.max(axis=1), panels.log_heights.min(axis=1)
    log_masses = highest + np.log(_get_widths(panels.nodes)) - panels.log_normalizer
    is_steep: _Mask = (highest - lowest > _MAX_LOG_RANGE) & (lowest > -math.inf)
    is_steep &= log_masses > _LOG_UNDERFLOW
    return is_steep


def _split_panels(
    log_density: LogDensity, nodes: FloatArray, logs: FloatArray, mask: _Mask
) -> tuple[FloatArray, FloatArray]:
    edges = np.linspace(nodes[mask, 0], nodes[mask, -1], _SPLIT_COUNT + 1, axis=1)
    new_nodes = _place_nodes(edges[:, :-1].ravel(), edges[:, 1:].ravel())
    logs = np.concatenate([logs[~mask], _evaluate_nodes(log_density, new_nodes)])
    nodes = np.concatenate([nodes[~mask], new_nodes])
    order = nodes[:, 0].argsort()
    return nodes[order], logs[order]
