"""The next observation: at one value of x, and averaged over a grid's distribution."""

import math
from fractions import Fraction
from functools import cache

lazy import numpy as np
lazy from scipy import special

from content.distributions import Distribution, FiniteDistribution, GammaDistribution
from content.distributions.finite import FloatArray
from content.errors import ModelInputError
from content.expressions import divide, multiply, sqrt
from content.models import families
from content.models.grid.factors import Binomial, Exponential, Factor, Normal, Poisson, Uniform
from content.models.steps import Step
from content.models.variables import ClosedForm, Family, ParametricVariable
from content.number_formatting import Number
from content.quantity_types import QuantityType
lazy from content.distributions.array_mixtures import (
    ExponentialMixture,
    NormalMixture,
    UniformMixture,
    merge_points,
)
lazy from content.distributions.density import DensityDistribution

MAX_FUTURE_COUNT = 100_000
_MAX_CELL_COUNT = 2_500_000  # in a table of every count at every value
_MAX_COMPONENT_COUNT = 5000  # of a continuous prediction
_BIN_WIDTH = 0.125  # in SDs of one observation; merging within it changes a chance by under 1e-7
_OMITTED_TAIL = 1e-14

type _Posterior = FiniteDistribution | DensityDistribution

_EXPONENTIAL = Family(
    "exponential",
    lambda rate: GammaDistribution(1, rate),
    "gamma(1, {})",
    mean=ClosedForm(
        lambda rate: divide(1, rate),
        "The mean wait is 1 ÷ the rate.",
        "If events come twice as often, you wait half as long for one.",
    ),
)
_UNIFORM = Family(
    "uniform",
    lambda limit: UniformMixture(np.array([limit]), np.ones(1)),
    "any number from 0 to {},",
    is_in_calculator=False,
)
_INTEGER_UNIFORM = Family(
    "integer_uniform",
    lambda limit: _mix_integer_uniforms(np.array([max(round(limit), 1)]), np.ones(1)),
    "a whole number from 1 to {},",
    is_discrete=True,
    is_in_calculator=False,
)


def build_observation(
    likelihood: Factor, value_name: str, description: str, size: Number
) -> ParametricVariable:
    """Return the next observation, if x is the value `value_name`. Raises ModelInputError.

    `size` is the value `next`.
    """
    count, real = QuantityType.COUNT, QuantityType.REAL
    is_count = isinstance(likelihood, Binomial | Poisson)
    description = description or ("the future count" if is_count else "the next observation")
    match likelihood:
        case Binomial():
            return ParametricVariable(families.BINOMIAL, ("next", value_name), description, count)
        case Poisson():
            step = Step(
                f"expected_at_{value_name}",
                f"Expected count at a rate of {{{value_name}}}",
                multiply(value_name, "next"),
                question=f"At a rate of {{{value_name}}}, how many events do you expect in an "
                "exposure of {next}?",
                rule="Multiply the rate by the exposure.",
                reason="Twice the exposure brings twice the events, on average.",
                description=f"the expected count at a rate of {{{value_name}}}",
                quantity_type=real,
                stage="expected_count",
            )
            return ParametricVariable(
                families.POISSON,
                (step.name,),
                description,
                count,
                steps=(step,),
                mean_name=step.name,
            )
        case Normal():
            sd_name, steps = (
                ("sigma", ()) if size == 1 else ("average_sd", (_get_average_sd_step(),))
            )
            return ParametricVariable(
                families.NORMAL,
                (value_name, sd_name),
                description,
                real,
                steps=steps,
                mean_name=value_name,
                sd_name=sd_name,
            )
        case Exponential():
            return ParametricVariable(_EXPONENTIAL, (value_name,), description, real)
        case Uniform(is_discrete=True):
            return ParametricVariable(_INTEGER_UNIFORM, (value_name,), description, count)
        case Uniform():
            return ParametricVariable(_UNIFORM, (value_name,), description, real)
    message = (
        "To predict, I need to know what kind of observation comes next. Give likelihood as "
        "binomial, poisson, exponential, uniform or normal."
    )
    raise ModelInputError("likelihood", message)


@cache
def _get_average_sd_step() -> Step:
    return Step(
        "average_sd",
        "SD of the future average",
        divide("sigma", sqrt("next")),
        question="If you knew the true mean, what would be the SD of an average of {next}?",
        rule="Divide one observation's SD by the square root of their number.",
        reason="In an average, high and low observations partly cancel.",
        description="the SD of the future average, at a known mean",
        quantity_type=QuantityType.POSITIVE,
    )


def validate_observation(
    likelihood: Factor, lower: Fraction | float, upper: Fraction | float
) -> None:
    """Raise ModelInputError unless each value from `lower` to `upper` predicts an observation."""
    if isinstance(likelihood, Exponential | Uniform) and not lower:
        raise ModelInputError("values", "A value of 0 predicts nothing here. Start above 0.")
    if isinstance(likelihood, Uniform) and likelihood.is_discrete and upper > MAX_FUTURE_COUNT:
        raise ModelInputError("values", f"To predict, keep values within {MAX_FUTURE_COUNT:,}.")


def predict_observation(likelihood: Factor, posterior: _Posterior, size: float) -> Distribution:
    """Average the next observation, of `size` trials or exposure, over `posterior`.

    Raises ModelInputError if that exceeds a limit.
    """
    if isinstance(posterior, FiniteDistribution):
        validate_observation(likelihood, *posterior.support())
    low, high = posterior.ppf(_OMITTED_TAIL), posterior.isf(_OMITTED_TAIL)
    # Each list of edges is spaced by about the width of one value's own prediction.
    match likelihood:
        case Binomial():
            first, last = (math.asin(math.sqrt(rate)) for rate in (low, high))
            angles = _divide_range(first, last, 1 / math.sqrt(size))
            return _mix_binomials(*_discretize(posterior, np.sin(angles) ** 2), round(size))
        case Poisson():
            roots = _divide_range(math.sqrt(low), math.sqrt(high), 1 / math.sqrt(size))
            rates, masses = _discretize(posterior, roots**2)
            return _mix_poissons(rates * size, masses)
        case Normal():
            sigma = float(likelihood.sigma) / math.sqrt(size)
            points, masses = _discretize(posterior, _divide_range(low, high, 2 * sigma))
            points, masses = merge_points(points, masses, _BIN_WIDTH * sigma)
            _validate_size(len(points), _MAX_COMPONENT_COUNT)
            return NormalMixture(points, masses, sigma, (posterior.mean(), posterior.var()))
        case Uniform(is_discrete=True):
            return _mix_integer_uniforms(*_discretize(posterior, np.array([low, high])))
    log_low, log_high = math.log(max(low, 1e-40)), math.log(min(high, 1e40))
    if isinstance(likelihood, Uniform):
        # Its density has a jump at each point, so the points must be very close.
        edges = np.exp(_divide_range(log_low, log_high, max(0.005, (log_high - log_low) / 4000)))
        moments = _compute_moment(posterior, 1), _compute_moment(posterior, 2)
        return UniformMixture(*_discretize(posterior, edges), moments)
    points, masses = _discretize(posterior, np.exp(_divide_range(log_low, log_high, 1)))
    log_points, masses = merge_points(np.log(points), masses, _BIN_WIDTH)
    moments = _compute_moment(posterior, -1), _compute_moment(posterior, -2)
    return ExponentialMixture(np.exp(log_points), masses, moments)


def _compute_moment(posterior: _Posterior, power: int) -> float:
    if isinstance(posterior, FiniteDistribution):
        return float(posterior.probabilities @ posterior.values**power)
    return posterior.compute_moment(power)


def _divide_range(low: float, high: float, width: float) -> FloatArray:
    count = (high - low) / width
    _validate_size(count, _MAX_COMPONENT_COUNT)
    return np.linspace(low, high, math.ceil(count) + 2)


def _discretize(posterior: _Posterior, edges: FloatArray) -> tuple[FloatArray, FloatArray]:
    if isinstance(posterior, FiniteDistribution):
        points, masses = posterior.values, posterior.probabilities
    else:
        points, masses = posterior.discretize(edges)
    is_kept = masses > _OMITTED_TAIL / len(points)
    return points[is_kept], masses[is_kept]


def _validate_size(size: float, limit: int) -> None:
    if not size <= limit:
        message = (
            "That prediction has too many cases to add up. Use fewer values, a narrower range or "
            "a smaller next."
        )
        raise ModelInputError("next", message)


def _mix_binomials(rates: FloatArray, masses: FloatArray, n: int) -> Distribution:
    _validate_size(len(rates) * (n + 1), _MAX_CELL_COUNT)
    counts = np.arange(n + 1.0)
    log_orders = -special.gammaln(counts + 1) - special.gammaln(n - counts + 1) + math.lgamma(n + 1)
    logs = np.outer(_take_log(rates), counts) + np.outer(_take_log(1 - rates), n - counts)
    return _mix_rows(counts, logs + log_orders, masses)


def _mix_poissons(means: FloatArray, masses: FloatArray) -> Distribution:
    least, greatest = float(means.min()), float(means.max())
    first = max(math.floor(least - 9 * math.sqrt(least)), 0)
    stop = math.ceil(greatest + 9 * math.sqrt(greatest) + 30)
    _validate_size(len(means) * (stop - first), _MAX_CELL_COUNT)
    _validate_size(stop, 100 * MAX_FUTURE_COUNT)  # beyond it, the logarithms lose their digits
    counts = np.arange(first, stop, dtype=float)
    logs = np.outer(_take_log(means), counts) - means[:, None] - special.gammaln(counts + 1)
    return _mix_rows(counts, logs, masses)


def _take_log(values: FloatArray) -> FloatArray:
    """Return the logarithms, with a finite one for 0, so that a power of 0 gives 1."""
    return np.log(values, out=np.full_like(values, -1e6), where=values > 0)


def _mix_rows(counts: FloatArray, logs: FloatArray, masses: FloatArray) -> Distribution:
    probabilities = np.exp(logs, out=np.zeros_like(logs), where=logs > -600)
    return FiniteDistribution(counts, masses @ probabilities)


def _mix_integer_uniforms(limits: FloatArray, masses: FloatArray) -> Distribution:
    heights = np.bincount(limits.astype(int), masses / limits)[1:]
    return FiniteDistribution(np.arange(1, len(heights) + 1), np.cumsum(heights[::-1])[::-1])
