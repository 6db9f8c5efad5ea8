"""The update of a grid, in log space."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

lazy import numpy as np

from content.distributions import FiniteDistribution
from content.distributions.finite import FloatArray
from content.errors import ModelInputError
from content.models.grid.factors import FLAT, Factor, Typed, Uniform
from content.models.grid.values import DiscreteValues, GridValues, ValueInterval
from content.models.tabular.hypotheses import IMPOSSIBLE_EVIDENCE_MESSAGE
from content.number_formatting import format_number
lazy from content.distributions.density import DensityDistribution
lazy from content.distributions.panels import DensityError, DensityFault

# The limit on a grid's points times the operations at each.
MAX_OPERATION_TOTAL = 1_600_000
_MAX_EVALUATION_COUNT = 40_000  # of a continuous grid
_MAX_LOGARITHM = 1e9  # a larger one has an error of over 1e-7


@dataclass(frozen=True)
class Grid:
    """A whole problem. sympy's caches keep it alive, so it holds no arrays."""

    values: GridValues
    weights: Factor
    likelihood: Factor

    @property
    def operation_count(self) -> int:
        return self.weights.operation_count + self.likelihood.operation_count

    def remove_data(self) -> Grid:
        return replace(self, likelihood=FLAT)


# Unlike a field's annotation, an alias is not evaluated, so it leaves the import lazy.
type _GridDistribution = FiniteDistribution | DensityDistribution


class GridUpdate(NamedTuple):
    """`log_total` is of the sum, or the integral, of weight × likelihood."""

    distribution: _GridDistribution
    log_total: float


@lru_cache(maxsize=4)  # each can take megabytes
def update_grid(grid: Grid) -> GridUpdate:
    """Return the posterior. Raises ModelInputError if there is none."""
    if isinstance(grid.values, ValueInterval):
        return _update_interval(grid, grid.values)
    logs = compute_log_column("weights", grid.weights, grid.values) + compute_log_column(
        "likelihood", grid.likelihood, grid.values
    )
    if (peak := float(logs.max())) == -math.inf:
        raise _build_zero_error(grid)
    # `np.exp` is slow where it underflows.
    products = np.exp(logs - peak, out=np.zeros_like(logs), where=logs - peak > -700)
    distribution = FiniteDistribution(get_points(grid.values), products)
    return GridUpdate(distribution, peak + math.log(products.sum()))


@lru_cache(maxsize=2)
def get_points(values: DiscreteValues) -> FloatArray:
    return values.to_array()


@lru_cache(maxsize=4)
def compute_log_column(key: str, factor: Factor, values: DiscreteValues) -> FloatArray:
    """Return the log of `factor` at each value. Raises ModelInputError for the input `key`."""
    with np.errstate(all="ignore"):
        logs = factor.compute_log(get_points(values))
    if not (is_defined := logs < math.inf).all():
        raise _build_undefined_error(key, float(values.get_value(int(is_defined.argmin()))))
    _validate_magnitude(key, factor, float(logs.max()))
    return logs


def _update_interval(grid: Grid, interval: ValueInterval) -> GridUpdate:
    weights, likelihood = grid.weights, grid.likelihood
    lower, upper = map(float, interval.get_bounds())
    if isinstance(likelihood, Uniform):  # its jump becomes an end of the range
        lower = max(lower, float(likelihood.largest))
        if lower >= upper:
            raise _build_zero_error(grid)
    try:
        distribution = DensityDistribution(
            lambda x: weights.compute_log(x) + likelihood.compute_log(x),
            (lower, upper),
            [*weights.list_breakpoints(), *likelihood.list_breakpoints()],
            min(MAX_OPERATION_TOTAL // (2 * grid.operation_count + 1), _MAX_EVALUATION_COUNT),
        )
    except DensityError as error:
        raise _convert_density_error(grid, error) from None
    _validate_magnitude("weights", weights, distribution.log_normalizer)
    _validate_magnitude("likelihood", likelihood, distribution.log_normalizer)
    return GridUpdate(distribution, distribution.log_normalizer)


def _validate_magnitude(key: str, factor: Factor, logarithm: float) -> None:
    if not _MAX_LOGARITHM < abs(logarithm) < math.inf:
        return
    if isinstance(factor, Typed):
        raise ModelInputError(key, f"The powers in {key} are too big to compute accurately.")
    if factor != FLAT:
        message = "The data are too far from all of these values to compute accurately. Check both."
        raise ModelInputError("values", message)


def _convert_density_error(grid: Grid, error: DensityError) -> ModelInputError:
    match error.fault:
        case DensityFault.UNDEFINED:
            with np.errstate(all="ignore"):
                has_weight = grid.weights.compute_log(np.array([error.x]))[0] < math.inf
            return _build_undefined_error("likelihood" if has_weight else "weights", error.x)
        case DensityFault.ZERO:
            return _build_zero_error(grid)
        case DensityFault.IMPROPER:
            curve = "prior" if grid.likelihood == FLAT else "posterior"
            end = format_number(error.x) if math.isfinite(error.x) else "infinity"
            message = (
                f"The {curve} is improper: the area under it is endless towards {end}, so it has "
                "no probabilities. Narrow the range, or change the weights."
            )
            return ModelInputError("values", message)
    message = (
        "That curve is too sharp to compute accurately. Give a step, or a range that fits it "
        "more closely."
    )
    return ModelInputError("values", message)


def _build_undefined_error(key: str, x: float) -> ModelInputError:
    message = (
        f"At x = {format_number(x)}, the formula for {key} is negative, infinite or has no value. "
        "Change it, or leave that out of values."
    )
    return ModelInputError(key, message)


def _build_zero_error(grid: Grid) -> ModelInputError:
    if grid.likelihood == FLAT:
        return ModelInputError("weights", "weights is 0 at every value. One must be above 0.")
    return ModelInputError("values", IMPOSSIBLE_EVIDENCE_MESSAGE)
