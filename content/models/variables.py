"""Random variables: what an update gives, and what a question is asked about.

A variable holds the names of a model's values, and no numbers. So a question's steps are written
once, and a misconception is a substitution for some of those names.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import NamedTuple

from content.distributions import Distribution
from content.expressions import Expression
from content.models.formulas import Formula
from content.models.steps import Step
from content.quantity_types import QuantityType


class Role(StrEnum):
    """Which variable of an update. The values are the names in a query."""

    POSTERIOR = "x"
    PRIOR = "prior"
    NEXT = "next"  # the future observation
    PRIOR_NEXT = "prior_next"  # the same, predicted before the data


@dataclass(frozen=True)
class Family:
    """A kind of distribution. Each closed form takes the parameters' names, and is optional."""

    name: str
    build: Callable[..., Distribution]  # takes the parameters as floats
    notation: str  # a format string over the parameters, in the calculator's syntax if it has one
    _: KW_ONLY
    is_discrete: bool = False
    is_in_calculator: bool = True
    symbols: tuple[str, ...] = ()  # of the parameters, in a formula
    definition: str = ""  # shown with a result, if the calculator's name is not a usual one
    mean: ClosedForm | None = None
    variance: ClosedForm | None = None


class ClosedForm(NamedTuple):
    """A summary of a family as an expression, with the `Step.rule` and `Step.reason` for it."""

    build_expression: Callable[..., Expression]
    rule: str
    reason: str


@dataclass(frozen=True)
class ParametricVariable:
    """A variable whose distribution is `family` at the values called `parameters`."""

    family: Family
    parameters: tuple[str, ...]
    description: str  # a noun phrase, which may be a template: "the true rate"
    quantity_type: QuantityType
    _: KW_ONLY
    steps: tuple[Step, ...] = ()  # compute any parameter that the update's own steps do not
    formula: Formula | None = None  # of `steps`
    mean_name: str = ""  # set if an input or a step already has this value
    sd_name: str = ""
    variance_name: str = ""


@dataclass(frozen=True)
class TableVariable:
    """One of a few hypotheses. Each tuple has an entry for each, or is empty."""

    hypotheses: tuple[str, ...]
    probabilities: tuple[str, ...]
    _: KW_ONLY
    values: tuple[str, ...] = ()  # the number that each hypothesis stands for
    likelihoods: tuple[str, ...] = ()  # of all the data, if this is a posterior
    description: str = "the unknown"
    quantity_type: QuantityType = QuantityType.REAL  # of `values`
    odds_name: str = ""  # set if an input or a step already has the odds of the first hypothesis
    factor_name: str = ""  # the same for its Bayes factor
    repetitions_name: str = ""  # set if `likelihoods` are powers, to their exponent


@dataclass(frozen=True)
class MixtureVariable:
    """A future observation, which has its own distribution under each hypothesis of `weights`."""

    weights: TableVariable
    components: tuple[ParametricVariable, ...]
    description: str


@dataclass(frozen=True)
class JointVariable:
    """A row and a column of a table, whose `cells` are counts or joint probabilities."""

    rows: tuple[str, ...]
    columns: tuple[str, ...]
    cells: tuple[tuple[str, ...], ...]
    quantity_type: QuantityType


type Variable = ParametricVariable | TableVariable | MixtureVariable | JointVariable


class WrongVariable(NamedTuple):
    """A variable as one misconception has it. Every question about it is answered again."""

    misconception: str
    substitutions: Mapping[str, float] = frozendict()  # replace those steps or inputs
    variable: Variable | None = None  # set if the misconception uses another distribution


class DataPrediction(NamedTuple):
    """The data as a variable, for the Bayes factor between one value of `x` and the prior."""

    observed: str  # the value that the variable took
    at_point: ParametricVariable
    under_prior: ParametricVariable
    best_fit: float  # the value of `x` that predicts the data best
    is_uniform: bool = False  # under the prior, each count of a binomial is equally likely
