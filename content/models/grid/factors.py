"""The functions of x that a grid multiplies: its weights, and the likelihood of its data."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, Self

lazy import numpy as np

from content.distributions import BinomialDistribution, PoissonDistribution
from content.distributions.finite import FloatArray
from content.expressions import Expression, divide, power
from content.grammar.errors import ParseError
from content.grammar.formulas import ParsedFormula
from content.models.formulas import Formula
from content.models.functions import DistributionFunction
from content.models.tabular.discrete_binomial import BINOMIAL_PMF
from content.number_formatting import UNDERFLOW, Number

VARIABLE_NAME = "x"
_LOG_UNDERFLOW = -math.log(UNDERFLOW.denominator)
_MAX_EXACT_POWER = 20
_X_LEGEND = ("x", "the candidate value")

type WrongStatistics = Iterator[tuple[str, dict[str, float]]]


@dataclass(frozen=True)
class Factor(ABC):
    """A function of x that is never negative. The templates are shown to learners."""

    # The fields that summarize the data. Each is also the name of one of the model's values.
    statistic_names: ClassVar[tuple[str, ...]] = ()
    domain: ClassVar[tuple[float, float]] = (-math.inf, math.inf)
    is_density: ClassVar[bool] = False
    unknown: ClassVar[str] = "the unknown"
    evidence: ClassVar[str] = "the data"
    convention: ClassVar[str] = ""
    rule: ClassVar[str] = "Put that value into the formula, in place of x."
    reason: ClassVar[str] = "The formula says how well each candidate value explains the data."
    call_template: ClassVar[str] = ""  # for the learner to fill in
    formula: ClassVar[Formula] = Formula(
        "P(E|x) = f(x)", (_X_LEGEND, ("f", "the likelihood that the problem gives"))
    )

    @abstractmethod
    def compute_log(self, x: FloatArray) -> FloatArray:
        """Return the logarithm at each `x`, or nan if there is none. numpy's errors must be off."""

    @property
    def notation(self) -> str:
        """A format string over the value and the statistics."""
        return "the value at {0}"

    @property
    def operation_count(self) -> int:
        """The cost of `compute_log`, in the operations of a formula."""
        return 4

    def compute_exact(self, x: Fraction) -> Fraction | None:
        return None

    def list_breakpoints(self) -> Sequence[float]:
        """Return the values of x at which it may have a spike, a corner or a jump."""
        return ()

    def enumerate_wrong_statistics(self) -> WrongStatistics:
        """Yield the statistics with which each misconception computes this likelihood."""
        yield from ()

    def get_statistics(self) -> dict[str, Number]:
        return {name: getattr(self, name) for name in self.statistic_names}

    def replace_statistics(self, statistics: Sequence[Number]) -> Self:
        return replace(self, **dict(zip(self.statistic_names, statistics, strict=True)))

    def build_expression(self, value_name: str, scale_name: str = "") -> Expression:
        """Return the factor at the value `value_name`, times e to the power of `scale_name`."""
        names = [value_name, *self.statistic_names]
        notation = f"({self.notation}) × e^{{{len(names)}}}" if scale_name else self.notation
        # Problems that differ only in their statistics share one function.
        prototype = self.replace_statistics([0] * len(self.statistic_names))
        return _get_function(prototype, notation)(*names, *filter(None, [scale_name]))


@lru_cache(maxsize=64)
def _get_function(prototype: Factor, notation: str) -> DistributionFunction:
    statistic_count = len(prototype.statistic_names)

    @lru_cache(maxsize=32)  # choosing a solution's digits repeats each call
    def compute(x: Number, *arguments: Number) -> Fraction:
        factor = prototype.replace_statistics(arguments[:statistic_count])
        scale = float(sum(arguments[statistic_count:]))
        if not scale and (exact := factor.compute_exact(Fraction(x))) is not None:
            return exact
        return compute_exponential(compute_single_log(factor, x) + scale)

    return DistributionFunction("grid_factor", compute, notation)


def compute_single_log(factor: Factor, x: Number) -> float:
    with np.errstate(all="ignore"):
        return float(factor.compute_log(np.array([float(x)]))[0])


def compute_exponential(logarithm: float) -> Fraction:
    """Return e to the power of `logarithm`, where a float would underflow to 0."""
    if logarithm < _LOG_UNDERFLOW:
        return Fraction(0) if logarithm == -math.inf else UNDERFLOW
    return Fraction(f"{Decimal(logarithm).exp():.15g}")


def _compute_log_power(count: Number, x: FloatArray, peak: float, offset: FloatArray) -> FloatArray:
    """Return `count * log(x / peak)`, where `offset` is `x - peak`, even for a huge `count`."""
    if not count:
        return np.zeros_like(x)
    is_near = np.abs(offset) < peak / 2
    return float(count) * np.where(is_near, np.log1p(offset / peak), np.log(x / peak))


@dataclass(frozen=True)
class Flat(Factor):
    """Equal weights, or the likelihood of no data."""

    operation_count = 0

    def compute_log(self, x: FloatArray) -> FloatArray:
        return np.zeros_like(x)


@dataclass(frozen=True)
class Listed(Factor):
    """One number for each of a grid's values. `compute_log` must be given all of those."""

    entries: tuple[Fraction, ...]

    def compute_log(self, x: FloatArray) -> FloatArray:
        return np.asarray(np.log(np.array(self.entries, dtype=float)))


@dataclass(frozen=True)
class Typed(Factor):
    """A formula in x."""

    parsed: ParsedFormula

    @property
    def notation(self) -> str:
        return self.parsed.template.format_map({VARIABLE_NAME: "{0}"})

    @property
    def operation_count(self) -> int:
        return self.parsed.operation_count

    def compute_log(self, x: FloatArray) -> FloatArray:
        sign, logarithm = self.parsed.evaluate_logarithm({VARIABLE_NAME: x})
        return np.where(sign >= 0, logarithm, math.nan)

    def compute_exact(self, x: Fraction) -> Fraction | None:
        try:
            value = self.parsed.evaluate({VARIABLE_NAME: x})
        except ParseError:
            return None
        return value if value > UNDERFLOW else None

    def list_breakpoints(self) -> Sequence[float]:
        return [sign * numeral for numeral in self.parsed.numerals for sign in (1, -1)]


@dataclass(frozen=True)
class Binomial(Factor):
    k: Number = 0
    n: Number = 0

    statistic_names = ("k", "n")
    domain = (0, 1)
    unknown = "the true rate"
    evidence = "exactly {k} in {n}"
    rule = "Each likelihood is the chance of exactly that count at that rate."
    reason = (
        "The tries don't affect each other, so we multiply: the rate for each time it happened, "
        "and 1 − rate for each time it didn't. C(n,k) counts the orders they could come in."
    )
    call_template = "… of … at …%"
    formula = Formula(
        "P(E|x) = C(n,k) × x^k\n  × (1 − x)^(n − k)",
        (("x", "the candidate rate"), ("n", "the tries: {n}"), ("k", "the successes: {k}")),
    )

    def compute_log(self, x: FloatArray) -> FloatArray:
        k, n = round(self.k), round(self.n)
        peak = k / n if n else 0.5
        return (
            _compute_log_power(k, x, peak, x - peak)
            + _compute_log_power(n - k, 1 - x, 1 - peak, peak - x)
            + BinomialDistribution(n, peak).logpmf(k)
        )

    def build_expression(self, value_name: str, scale_name: str = "") -> Expression:
        return BINOMIAL_PMF("n", "k", value_name, "misses", *filter(None, [scale_name]))

    def enumerate_wrong_statistics(self) -> WrongStatistics:
        k, n = float(self.k), float(self.n)
        yield "rate-as-likelihood", {"k": 1, "n": 1}
        yield "misses-ignored", {"n": k}
        yield "wrong-exponent", {"n": n + k}


@dataclass(frozen=True)
class Poisson(Factor):
    events: Number = 0
    exposure: Number = 0

    statistic_names = ("events", "exposure")
    domain = (0, math.inf)
    unknown = "the event rate"
    evidence = "a count of exactly {events}"
    convention = "x is events per unit of exposure. The likelihood is that of the total count."
    rule = "Each likelihood is a Poisson chance, whose mean is that rate × the exposure."
    reason = "A rate fits well if the count that it leads you to expect is near the one you saw."
    call_template = "poisson(…) exactly …"
    formula = Formula(
        "P(E|x) = e^(−xt) × (xt)^k ÷ k!",
        (
            ("x", "the candidate rate"),
            ("t", "the exposure: {exposure}"),
            ("k", "the count: {events}"),
        ),
    )

    @property
    def notation(self) -> str:
        return f"poisson({'{0}' if self.exposure == 1 else '{0} × {2}'}) exactly {{1}}"

    def compute_log(self, x: FloatArray) -> FloatArray:
        count, means = float(self.events), x * float(self.exposure)
        log_peak = PoissonDistribution(count).logpmf(count) if count else 0
        return _compute_log_power(count, means, count, means - count) - (means - count) + log_peak

    def enumerate_wrong_statistics(self) -> WrongStatistics:
        yield "exposure-ignored", {"exposure": 1}


@dataclass(frozen=True)
class Exponential(Factor):
    n: Number = 0
    sum: Number = 0

    statistic_names = ("n", "sum")
    domain = (0, math.inf)
    is_density = True
    unknown = "the event rate"
    evidence = "these waits"
    convention = "x is the rate, so the mean wait is 1 ÷ x."
    rule = "Each wait gives rate × e^(−rate × wait). Multiply those for all the waits."
    reason = "A high rate makes short waits common and long ones rare. The waits are independent."
    notation = "({0})^{1} × e^(−{0} × {2})"
    formula = Formula(
        "P(E|x) = x^n × e^(−xt)",
        (("x", "the candidate rate"), ("n", "the waits: {n}"), ("t", "their total: {sum}")),
    )

    def compute_log(self, x: FloatArray) -> FloatArray:
        return _compute_log_power(self.n, x, 1, x - 1) - x * float(self.sum)


@dataclass(frozen=True)
class Uniform(Factor):
    n: Number = 0
    largest: Number = 0
    is_discrete: bool = False  # an observation is an integer from 1 to x

    statistic_names = ("n", "largest")
    domain = (0, math.inf)
    unknown = "the upper limit"
    evidence = "these numbers"
    convention = "Each observation is equally likely to be anything up to x."
    rule = (
        "Each number seen gives 1 ÷ the upper limit. Multiply those together. "
        "A limit below a number that you saw gets 0."
    )
    reason = "The more numbers there are to draw from, the less likely is any particular one."
    notation = "(1 ÷ {0})^{1}"
    formula = Formula(
        "P(E|x) = (1 ÷ x)^n,\n  or 0 if x < m",
        (
            ("x", "the candidate upper limit"),
            ("n", "how many numbers you saw: {n}"),
            ("m", "the largest of them: {largest}"),
        ),
    )

    def compute_log(self, x: FloatArray) -> FloatArray:
        return np.where((x >= float(self.largest)) & (x > 0), -float(self.n) * np.log(x), -math.inf)

    def build_expression(self, value_name: str, scale_name: str = "") -> Expression:
        if scale_name or self.n > _MAX_EXACT_POWER:
            return super().build_expression(value_name, scale_name)
        return divide(1, value_name) if self.n == 1 else power(divide(1, value_name), "n")

    def enumerate_wrong_statistics(self) -> WrongStatistics:
        yield "seen-once", {"n": 1}
        yield "impossible-hypothesis-kept", {"largest": 0}
        yield "only-ruled-out", {"n": 0}


@dataclass(frozen=True)
class Normal(Factor):
    n: Number = 0
    mean: Number = 0
    sigma: Number = 1

    statistic_names = ("n", "mean", "sigma")
    is_density = True
    unknown = "the true mean"
    evidence = "an average of {mean}"
    convention = "sigma is one observation's SD. The likelihood is the density of the average."
    rule = (
        "Each likelihood is the height, at the average that you saw, of a bell curve around that "
        "value. Its SD is one observation's SD ÷ √n."
    )
    reason = "An average lands near the true mean, and nearer still when it has more observations."
    call_template = "normal(…, …) density at …"
    formula = Formula(
        "P(E|x) = the height at m of\n  normal(x, σ ÷ √n)",
        (
            ("x", "the candidate mean"),
            ("m", "the average seen: {mean}"),
            ("σ", "the SD of one observation: {sigma}"),
            ("n", "the number of observations: {n}"),
        ),
    )

    @property
    def notation(self) -> str:
        return f"normal({{0}}, {'{3}' if self.n == 1 else '{3} ÷ √{1}'}) density at {{2}}"

    def compute_log(self, x: FloatArray) -> FloatArray:
        error = float(self.sigma) / math.sqrt(self.n)
        return -np.square((x - float(self.mean)) / error) / 2 - math.log(
            error * math.sqrt(math.tau)
        )

    def list_breakpoints(self) -> Sequence[float]:
        return [float(self.mean)]

    def enumerate_wrong_statistics(self) -> WrongStatistics:
        yield "n-forgotten", {"n": 1}
        yield "n-squared", {"n": float(self.n) ** 2}


FLAT = Flat()
