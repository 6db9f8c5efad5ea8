"""Distribution functions that a step's expression can call."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

lazy import sympy

from content.distributions import Distribution, NormalDistribution
from content.expressions import Expression, to_expression
from content.number_formatting import Number


@dataclass(frozen=True)
class DistributionFunction:
    """A sympy function that `implementation` computes numerically.

    `notation` says how a call is printed: a format string over its arguments, or a function
    from its arguments to an equal expression that would overflow if it were evaluated.
    """

    name: str
    implementation: Callable[..., Number]
    notation: str | Callable[..., Expression]
    accepts_arrays: bool = False  # whether `implementation` also works on numpy arrays

    def __call__(self, *symbol_names: str) -> Expression:
        return self._sympy_function(*map(to_expression, symbol_names))

    @cached_property
    def _sympy_function(self) -> sympy.FunctionClass:
        # lambdify looks for `_imp_`, as on the result of sympy's `implemented_function`.
        return sympy.Function(self.name, _imp_=staticmethod(self.implementation), definition=self)


Z_SCORE = DistributionFunction(
    "normal_ppf",
    lambda share: NormalDistribution(0, 1).ppf(float(share)),
    "normal(0, 1) quantile {}",
)


def compute_quantile(distribution: Distribution, probability: Number) -> float:
    """Return the quantile, from the smaller tail: a float near 1 has too few digits."""
    if probability <= 0.5:
        return distribution.ppf(float(probability))
    return distribution.isf(float(1 - probability))
