"""The operations on a distribution that have no closed form, as calls in a step's expression."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, cast

from content.distributions import Distribution, find_shortest_interval
from content.expressions import Expression
from content.models.functions import DistributionFunction, compute_quantile
from content.models.variables import Family, ParametricVariable
from content.number_formatting import UNDERFLOW, Figure, Number


class Call(NamedTuple):
    """One operation, and the two ways to print it."""

    name: str
    notation: str  # follows the distribution in the calculator, or "" if the calculator lacks it
    phrase: str  # otherwise; its first field is the distribution
    compute: Callable[..., Number]  # takes the distribution, then the arguments


def _to_probability(probability: float, complement: float, *, is_possible: bool) -> Number:
    """Return `probability`, from the smaller of the two: a float near 1 has too few digits."""
    if math.isnan(probability):
        return math.nan
    smaller = min(probability, complement)
    value = Figure(smaller) if smaller > 0 else UNDERFLOW if is_possible else Fraction(0)
    return value if probability <= complement else 1 - value


def _compute_at_most(distribution: Distribution, x: Number) -> Number:
    lower, upper = distribution.support()
    point = float(x)
    # Unless the point is at or beyond an end, a tail of 0 is one that underflowed.
    is_possible = lower < point < upper or (point == lower < upper and distribution.is_discrete)
    below = distribution.cdf(point)
    above = distribution.sf(point) if below > 0.5 else 1 - below
    return _to_probability(below, above, is_possible=is_possible)


def _compute_below(distribution: Distribution, x: Number) -> Number:
    point = float(x)
    if not (mass := distribution.pmf(point)):
        return _compute_at_most(distribution, point)
    if point <= distribution.support()[0]:
        return Fraction(0)
    at_least = distribution.sf(point) + mass
    below = max(distribution.cdf(point) - mass, 0) if at_least > 0.5 else 1 - at_least
    if below < mass / 1000:  # the subtraction has lost digits
        below = distribution.cdf(point - 1e-9 * max(abs(point), 1e-9))
    return _to_probability(below, at_least, is_possible=True)


def _compute_mass(distribution: Distribution, x: Number) -> Number:
    point = float(x)
    mass = distribution.pmf(point)
    complement = 1 - mass
    if mass > 0.999:
        complement = float(_compute_below(distribution, point)) + distribution.sf(point)
    return _to_probability(mass, complement, is_possible=False)


# Both ends, and the chart, come from one search.
find_interval_once = cast(
    "Callable[[Distribution, float], tuple[float, float]]",
    lru_cache(maxsize=16)(find_shortest_interval),
)


def _compute_above(distribution: Distribution, x: Number) -> Number:
    return 1 - _compute_at_most(distribution, x)


def _compute_at_least(distribution: Distribution, x: Number) -> Number:
    return 1 - _compute_below(distribution, x)


AT_MOST = Call("at_most", "at most {}", "share of {} at or below {}", _compute_at_most)
BELOW = Call("below", "below {}", "share of {} below {}", _compute_below)
ABOVE = Call("above", "above {}", "share of {} above {}", _compute_above)
AT_LEAST = Call("at_least", "at least {}", "share of {} at or above {}", _compute_at_least)
EXACTLY = Call("exactly", "exactly {}", "share of {} at {}", _compute_mass)
DENSITY = Call("density", "density at {}", "height of {} at {}", lambda each, x: each.pdf(float(x)))
QUANTILE = Call("quantile", "quantile {}", "where {} adds up to {}", compute_quantile)
MEAN = Call("mean", "mean", "balance point of {}", lambda each: each.mean())
SD = Call("sd", "sd", "spread of {}", lambda each: each.std())
MODE = Call("mode", "", "peak of {}", lambda each: each.mode())
SHORTEST_LOWER = Call(
    "shortest_lower",
    "",
    "start of the narrowest part of {} that holds {}",
    lambda each, level: find_interval_once(each, float(level))[0],
)
SHORTEST_UPPER = Call(
    "shortest_upper",
    "",
    "end of the narrowest part of {} that holds {}",
    lambda each, level: find_interval_once(each, float(level))[1],
)


def build_call(
    variable: ParametricVariable, call: Call, *argument_names: str, notation: str = ""
) -> Expression:
    """Return `call` on `variable`. `notation` replaces the whole of the usual one."""
    family, parameter_count = variable.family, len(variable.parameters)
    if not notation:
        # A family's notation may leave out its parameters, so the arguments are given by index.
        fields = (f"{{{parameter_count + index}}}" for index in range(len(argument_names)))
        pattern = f"{{}} {call.notation}" if build_template(variable, call) else call.phrase
        notation = pattern.format(_number_fields(family.notation), *fields)
    function = _get_function(family, parameter_count, call, notation)
    return function(*variable.parameters, *argument_names)


def build_template(variable: ParametricVariable, call: Call) -> str:
    """Return `call` with blanks for a learner to fill in, or "" if the calculator lacks it."""
    notation = f"{variable.family.notation} {call.notation}"
    return notation.replace("{}", "…") if call.notation and variable.family.is_in_calculator else ""


@lru_cache(maxsize=8)  # a grid's distribution can take megabytes
def build_distribution(family: Family, parameters: tuple[float, ...]) -> Distribution:
    return family.build(*parameters)


def _number_fields(notation: str) -> str:
    return notation.format(*(f"{{{index}}}" for index in range(notation.count("{"))))


@lru_cache(maxsize=256)
def _get_function(
    family: Family, parameter_count: int, call: Call, notation: str
) -> DistributionFunction:
    # Choosing a solution's digits repeats each call, and a quadrature takes milliseconds.
    @lru_cache(maxsize=32)
    def compute(*values: Number) -> Number:
        parameters = tuple(map(float, values[:parameter_count]))
        return call.compute(build_distribution(family, parameters), *values[parameter_count:])

    return DistributionFunction(f"distribution_{call.name}", compute, notation)
