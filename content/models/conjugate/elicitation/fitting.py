"""Priors that have no closed form, found by a root search. A function gives NaN if none fits."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

lazy from scipy import optimize, special

from content.distributions import BetaDistribution
from content.models.formulas import Formula
from content.models.functions import DistributionFunction
from content.models.steps import Step
from content.number_formatting import Number
from content.quantity_types import QuantityType

QUANTILE_FORMULA = Formula(
    "area below q₁ = p₁\narea below q₂ = p₂",
    (
        ("q₁, q₂", "the two values that you named"),
        ("p₁, p₂", "the share of your belief below each. Only one curve meets both"),
    ),
)

# The range of a fitted shape. scipy's inverses lose accuracy and speed beyond it.
_MIN_SHAPE, _MAX_SHAPE = 0.02, 1e7
_MAX_SHARE_ERROR = 1e-7

type QuantileFit = Callable[[Number, Number, Number, Number], tuple[float, float]]


def _find_root(function: Callable[[float], float], low: float, high: float) -> float:
    """Return the root of a monotonic `function` between the positive bounds `low` and `high`."""
    try:
        logarithm = optimize.brentq(
            lambda x: function(math.exp(x)), math.log(low), math.log(high), xtol=1e-14, disp=False
        )
    except ValueError:  # the signs at the bounds are equal, or a value is NaN
        return math.nan
    return math.exp(logarithm)


@lru_cache(maxsize=256)
def fit_beta_quantiles(*points: Number) -> tuple[float, float]:
    """Return a and b. `points` are in the order of `Prior.quantile_names`."""
    low_share, low, high_share, high = map(float, points)
    if low + high > 1:  # mirror the problem, so that the search is for the smaller parameter
        b, a = fit_beta_quantiles(*(1 - points[index] for index in (2, 3, 0, 1)))
        return a, b

    def compute_error(a: float) -> float:
        return float(special.betainc(a, special.btdtrib(a, low_share, low), high)) - high_share

    a = _find_root(compute_error, _MIN_SHAPE, _MAX_SHAPE)
    b = float(special.btdtrib(a, low_share, low))
    errors = (BetaDistribution(a, b).cdf(low) - low_share, compute_error(a))
    return (a, b) if all(abs(error) < _MAX_SHARE_ERROR for error in errors) else (math.nan,) * 2


@lru_cache(maxsize=256)
def fit_gamma_quantiles(*points: Number) -> tuple[float, float]:
    """Return the shape and the rate. The ratio of two quantiles depends on the shape alone."""
    low_share, low, high_share, high = map(float, points)

    def compute_error(shape: float) -> float:
        standard_low, standard_high = special.gammaincinv(shape, (low_share, high_share))
        return float(standard_low / standard_high) - low / high

    shape = _find_root(compute_error, _MIN_SHAPE, _MAX_SHAPE)
    return shape, float(special.gammaincinv(shape, high_share)) / high


@lru_cache(maxsize=256)
def fit_beta_worth(mode: Number, variance: Number) -> float:
    """Return a + b. At a fixed `mode`, the variance falls from 1/12 as a + b rises from 2."""

    def compute_error(excess: float) -> float:
        distribution = BetaDistribution(1 + float(mode) * excess, 1 + float(1 - mode) * excess)
        return distribution.var() / float(variance) - 1

    return 2 + _find_root(compute_error, 1e-9, 1e15)


def build_fitted_step(
    name: str, fit: QuantileFit, index: int, quantile_names: Sequence[str], description: str
) -> Step:
    """Return the step of the parameter `name`, which is the result of `fit` at `index`."""
    function = DistributionFunction(
        f"{fit.__name__}_{name}",
        lambda *points: fit(*points)[index],
        "fit({} below {}, {} below {})",
    )
    return Step(
        name,
        "Prior's rate parameter" if name == "rate" else f"Prior's {name}",
        function(*quantile_names),
        reason="Two points fix the curve's two numbers. No formula gives them, so a computer "
        "adjusts both until the curve has the right area below each point.",
        description=description,
        quantity_type=QuantityType.POSITIVE,
        aliases=(name,),
    )
