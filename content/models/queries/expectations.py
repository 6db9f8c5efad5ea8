"""The mean of a formula in one variable, such as `1/x`, and the height of a curve at a point."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

lazy import numpy as np
lazy from numpy.typing import ArrayLike, NDArray
lazy from scipy import integrate

from content.distributions import Distribution
from content.distributions.tabulation import tabulate_distribution
from content.grammar.formulas import ParsedFormula
from content.models.base import MisconceptionValue
from content.models.formulas import Formula
from content.models.queries import calls
from content.models.queries.beliefs import Belief
from content.models.queries.moments import Summary, reduce_subject
from content.models.queries.question import Derivation
from content.quantity_types import QuantityType
from content.slow_work import count_evaluation

_RELATIVE_TOLERANCE = 1e-7
_EVALUATION_COST = 5  # a formula on an array costs as much as this many plain integrands
_MAX_OMITTED_SHARE = 1e-6  # of a sum, in the last term of a count's truncated tail


@dataclass(frozen=True)
class FormulaMean(Summary):
    """The mean of `formula`, which was written as `text`."""

    formula: ParsedFormula
    text: str

    @property
    def query(self) -> str:
        return f"mean({self.text})"

    @property
    def description(self) -> str:
        return f"the mean of {self.text}"

    @property
    def quantity_type(self) -> QuantityType:
        return QuantityType.REAL

    def derive(self) -> Derivation:
        return Derivation(
            calls.build_call(self.variable, _get_call(self.formula, self.text)),
            "Work the formula out at each possible value, and weigh the results by their chances.",
            "The formula at the mean is not its mean, unless the formula is a straight line.",
            formula=Formula(
                "mean = f(v₁) × p₁\n  + f(v₂) × p₂ + …",
                (("f", "the formula"), ("v", "a possible value"), ("p", "its chance")),
            ),
        )

    def compute(self, belief: Belief) -> float:
        return _compute_mean(self.formula, belief.get_distribution(self.subject))

    def describe_undefined_result(self) -> str:
        return "the formula is undefined or infinite at values that are possible"

    def describe_method(self) -> str:
        return "Apply the formula to each possible value first, and average afterwards."

    def list_restatements(self) -> tuple[str, ...]:
        return (
            f"Imagine finding {self.text} many times over. What would it average?",
            "Picture a new column in the table, with the formula's result. What is its mean?",
        )

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        yield (
            "plug-in",
            float(_evaluate(self.formula, belief.get_distribution(self.subject).mean())),
        )


@dataclass(frozen=True)
class Density(Summary):
    """The height of a continuous subject's curve at the value `point`."""

    point: str

    @property
    def query(self) -> str:
        return f"density({self.subject.name},{self.point})"

    @property
    def description(self) -> str:
        return f"the density of {self.variable.description} at {{{self.point}}}"

    @property
    def quantity_type(self) -> QuantityType:
        return QuantityType.REAL

    def derive(self) -> Derivation:
        variable, parts = reduce_subject(self.subject)
        return Derivation(
            calls.build_call(variable, calls.DENSITY, self.point),
            "A density is the height of the curve.",
            "It is a chance for each unit of width, so it can be above 1.",
            parts,
            template=calls.build_template(variable, calls.DENSITY),
        )

    def compute(self, belief: Belief) -> float:
        return belief.get_distribution(self.subject).pdf(belief.get_value(self.point))

    def describe_undefined_result(self) -> str:
        return "the curve is infinitely high there"

    def describe_method(self) -> str:
        return "Find the curve, and read off its height at that point."

    def list_restatements(self) -> tuple[str, ...]:
        return (
            f"How high is the curve at {{{self.point}}}?",
            "Take a thin strip around that point. What is its chance, divided by its width?",
        )


@lru_cache(maxsize=64)
def _get_call(formula: ParsedFormula, text: str) -> calls.Call:
    phrase = f"average of {text} over {{}}"
    return calls.Call("formula_mean", "", phrase, partial(_compute_mean, formula))


def _evaluate(formula: ParsedFormula, points: ArrayLike) -> NDArray[np.float64]:
    (name,) = formula.variable_names
    sign, logarithm = formula.evaluate_logarithm({name: np.asarray(points, dtype=float)})
    with np.errstate(all="ignore"):
        return np.asarray(sign * np.exp(logarithm))


def _compute_mean(formula: ParsedFormula, distribution: Distribution) -> float:
    """Return the mean of `formula`, or nan if its sum or integral does not converge."""
    if distribution.is_discrete:
        table = tabulate_distribution(distribution)
        with np.errstate(all="ignore"):
            terms = _evaluate(formula, table.values) * table.probabilities
            is_truncated = table.values[-1] < distribution.support()[1]
            has_heavy_tail = abs(terms[-1]) > _MAX_OMITTED_SHARE * abs(terms).sum()
            return math.nan if is_truncated and has_heavy_tail else float(terms.sum())

    def evaluate_tail(tail: float, *, is_upper: bool) -> float:
        count_evaluation(_EVALUATION_COST)
        return float(_evaluate(formula, (distribution.isf if is_upper else distribution.ppf)(tail)))

    halves = []
    for is_upper in False, True:
        integrand = partial(evaluate_tail, is_upper=is_upper)
        # With `full_output`, a failure to converge is a fourth result, and not a warning.
        value, _, _, *failure = integrate.quad(
            integrand, 0, 0.5, epsabs=0, epsrel=_RELATIVE_TOLERANCE, limit=100, full_output=True
        )
        halves.append(math.nan if failure else float(value))
    is_cancelled = abs(sum(halves)) < _RELATIVE_TOLERANCE * abs(halves[0])
    return 0.0 if is_cancelled else sum(halves)
