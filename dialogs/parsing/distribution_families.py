"""The calculator's families of distributions: their parameters, and the valid values of each."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from content.distributions import (
    BetaBinomialDistribution,
    BetaDistribution,
    BinomialDistribution,
    Distribution,
    GammaDistribution,
    NegativeBinomialDistribution,
    NormalDistribution,
    PoissonDistribution,
    StudentTDistribution,
    UniformDistribution,
)
from content.grammar.errors import ParseError, ParseErrorCode
from dialogs.parsing.types import DistributionFamily, ParameterError, Variable

MAX_SHAPE = 10**9  # the special functions are slow or inaccurate far beyond it
_MIN_POSITIVE, _MAX_MAGNITUDE = 1e-100, 1e100  # so that a variance does not overflow


class Domain(Enum):
    """The valid values of a parameter."""

    REAL = auto()
    POSITIVE = auto()
    SHAPE = auto()  # positive, and at most MAX_SHAPE
    COUNT = auto()
    EXPECTED_COUNT = auto()
    PROBABILITY = auto()


class Parameter(NamedTuple):
    names: tuple[str, ...]  # the first is displayed, and any can name an argument
    domain: Domain
    default: float | None = None


class FamilySpec(NamedTuple):
    create: Callable[..., Distribution]
    parameters: tuple[Parameter, ...]


def _create_gamma_poisson(shape: float, rate: float, exposure: float) -> Distribution:
    return NegativeBinomialDistribution(shape, rate / (rate + exposure))


_A = Parameter(("a", "alpha", "shape1"), Domain.SHAPE)
_B = Parameter(("b", "beta", "shape2"), Domain.SHAPE)
_TRIALS = Parameter(("n", "size", "trials"), Domain.COUNT)
_PROBABILITY = Parameter(("p", "prob"), Domain.PROBABILITY)
_SHAPE = Parameter(("shape",), Domain.SHAPE)
_RATE = Parameter(("rate",), Domain.POSITIVE, 1)

FAMILY_SPECS = frozendict(
    {
        DistributionFamily.BETA: FamilySpec(BetaDistribution, (_A, _B)),
        DistributionFamily.GAMMA: FamilySpec(GammaDistribution, (_SHAPE, _RATE)),
        DistributionFamily.NORMAL: FamilySpec(
            NormalDistribution,
            (Parameter(("mean",), Domain.REAL, 0), Parameter(("SD", "sd"), Domain.POSITIVE, 1)),
        ),
        DistributionFamily.STUDENT_T: FamilySpec(
            StudentTDistribution,
            (
                Parameter(("df",), Domain.SHAPE),
                Parameter(("centre", "center"), Domain.REAL, 0),
                Parameter(("scale",), Domain.POSITIVE, 1),
            ),
        ),
        DistributionFamily.EXPONENTIAL: FamilySpec(
            lambda rate: GammaDistribution(1, rate), (_RATE,)
        ),
        DistributionFamily.UNIFORM: FamilySpec(
            UniformDistribution,
            (Parameter(("min",), Domain.REAL, 0), Parameter(("max",), Domain.REAL, 1)),
        ),
        DistributionFamily.BINOMIAL: FamilySpec(BinomialDistribution, (_TRIALS, _PROBABILITY)),
        DistributionFamily.POISSON: FamilySpec(
            PoissonDistribution, (Parameter(("mean", "lambda"), Domain.EXPECTED_COUNT),)
        ),
        DistributionFamily.BETA_BINOMIAL: FamilySpec(BetaBinomialDistribution, (_TRIALS, _A, _B)),
        DistributionFamily.NEGATIVE_BINOMIAL: FamilySpec(
            NegativeBinomialDistribution, (Parameter(("size",), Domain.SHAPE), _PROBABILITY)
        ),
        DistributionFamily.GAMMA_POISSON: FamilySpec(
            _create_gamma_poisson, (_SHAPE, _RATE, Parameter(("exposure",), Domain.POSITIVE))
        ),
    }
)


def create_distribution(variable: Variable) -> Distribution:
    """Return the distribution of `variable`. Raises ParseError if a parameter is invalid."""
    spec, values = FAMILY_SPECS[variable.family], variable.parameters
    for parameter, value in zip(spec.parameters, values, strict=True):
        _validate_parameter(parameter, value)
    match variable.family, values:
        case DistributionFamily.UNIFORM, (lower, upper) if lower >= upper:
            raise ParseError(ParseErrorCode.REVERSED_BOUNDS)
        case DistributionFamily.NEGATIVE_BINOMIAL, (_, 0):
            raise ParameterError(ParseErrorCode.NON_POSITIVE_PARAMETER, _PROBABILITY.names[:1])
        case DistributionFamily.GAMMA_POISSON, (_, rate, exposure) if rate > MAX_SHAPE * exposure:
            raise ParseError(ParseErrorCode.OVERFLOW)  # `1 - p` would lose its digits
    distribution = spec.create(*values)
    if distribution.is_discrete and not distribution.mean() <= MAX_SHAPE:
        raise ParseError(ParseErrorCode.OVERFLOW)
    return distribution


def _validate_parameter(parameter: Parameter, value: float) -> None:
    match parameter.domain:
        case Domain.POSITIVE | Domain.SHAPE if value <= 0:
            raise ParameterError(ParseErrorCode.NON_POSITIVE_PARAMETER, parameter.names[:1])
        case Domain.EXPECTED_COUNT if value < 0:
            raise ParameterError(ParseErrorCode.NEGATIVE_PARAMETER, parameter.names[:1])
        case Domain.COUNT if value < 0 or value % 1:
            raise ParseError(ParseErrorCode.INVALID_COUNT)
        case Domain.PROBABILITY if not 0 <= value <= 1:
            raise ParseError(ParseErrorCode.INVALID_RATE)
    limit = MAX_SHAPE if parameter.domain in {Domain.SHAPE, Domain.COUNT} else _MAX_MAGNITUDE
    if value and not _MIN_POSITIVE <= abs(value) <= limit:
        raise ParseError(ParseErrorCode.OVERFLOW)
