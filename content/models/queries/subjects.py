"""What a question is about: one variable, or a difference or ratio of two."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, replace
from functools import lru_cache

from content.distributions import (
    Distribution,
    FiniteDistribution,
    Operation,
    combine_distributions,
    mix_distributions,
)
from content.errors import ModelInputError
from content.models import families
from content.models.inputs import make_slug
from content.models.queries.syntax import QUERY_KEY
from content.models.steps import Step
from content.models.variables import (
    Family,
    JointVariable,
    MixtureVariable,
    ParametricVariable,
    Role,
    TableVariable,
    Variable,
)
from content.quantity_types import QuantityType

_NOTATIONS_BY_OPERATION = frozendict(
    {
        Operation.DIFFERENCE: "{} − {}",
        Operation.RATIO: "{} ÷ {}",
        Operation.ODDS_RATIO: "odds({}) ÷ odds({})",
    }
)


@dataclass(frozen=True)
class Single:
    """One variable of one group. `name` is its name in a query."""

    name: str
    variable: Variable
    role: Role
    group_index: int = 0
    _: KW_ONLY
    group_label: str = ""
    hypothesis: str = ""  # set for one component of a mixture
    prior: Variable | None = None  # set for a posterior whose prior is proper

    def list_components(self) -> list[Single]:
        """Return the variable under each hypothesis of a mixture, or else nothing."""
        if not isinstance(mixture := self.variable, MixtureVariable):
            return []
        return [
            replace(
                self,
                name=f"{self.name}|{make_slug(name)}",
                variable=replace(each, description=f"{mixture.description} under “{name}”"),
                hypothesis=name,
            )
            for name, each in zip(mixture.weights.hypotheses, mixture.components, strict=True)
        ]


@dataclass(frozen=True)
class Pair:
    """`operation` on two independent variables."""

    first: Single
    second: Single
    operation: Operation
    description: str

    @property
    def name(self) -> str:
        notation = _NOTATIONS_BY_OPERATION[self.operation]
        return notation.format(self.first.name, self.second.name).replace(" ", "")

    @property
    def is_difference(self) -> bool:
        return self.operation is Operation.DIFFERENCE


type Subject = Single | Pair


def list_singles(subject: Subject) -> tuple[Single, ...]:
    return (subject.first, subject.second) if isinstance(subject, Pair) else (subject,)


def is_numeric(variable: Variable) -> bool:
    """Return whether `variable` takes numbers, as opposed to names."""
    if isinstance(variable, TableVariable):
        return bool(variable.values)
    return not isinstance(variable, JointVariable)


def is_trial(single: Single) -> bool:
    """Return whether `single` is one result, which is either 0 or 1."""
    variables = (each.variable for each in single.list_components() or [single])
    return all(
        isinstance(each, ParametricVariable) and each.family is families.BERNOULLI
        for each in variables
    )


def iter_variable_steps(variable: Variable) -> Iterator[Step]:
    """Yield the steps that `variable` needs beyond its update's."""
    if isinstance(variable, ParametricVariable):
        yield from variable.steps
    elif isinstance(variable, MixtureVariable):
        for component in variable.components:
            yield from component.steps


def to_parametric(subject: Subject) -> ParametricVariable:
    """Return any subject as one family with a flat list of parameters.

    Raises ModelInputError if it does not take numbers.
    """
    if isinstance(subject, Single):
        return convert_variable(subject.variable)
    first, second = to_parametric(subject.first), to_parametric(subject.second)
    is_count = first.quantity_type.is_exact and second.quantity_type.is_exact
    return ParametricVariable(
        _build_pair_family(first.family, second.family, len(first.parameters), subject.operation),
        first.parameters + second.parameters,
        subject.description,
        QuantityType.POSITIVE
        if subject.operation is Operation.ODDS_RATIO and not is_count
        else QuantityType.REAL,
    )


def convert_variable(variable: Variable) -> ParametricVariable:
    """Return `variable` as one family with a flat list of parameters. Raises ModelInputError."""
    match variable:
        case ParametricVariable():
            return variable
        case MixtureVariable(weights=weights, components=components):
            shapes = tuple((each.family, len(each.parameters)) for each in components)
            names = (name for each in components for name in each.parameters)
            return ParametricVariable(
                _build_mixture_family(shapes),
                (*weights.probabilities, *names),
                variable.description,
                components[0].quantity_type,
            )
        case TableVariable() if variable.values:
            parameters = (*variable.values, *variable.probabilities)
            return ParametricVariable(
                _TABLE_FAMILY, parameters, variable.description, variable.quantity_type
            )
        case TableVariable():
            message = (
                "These hypotheses are names, not numbers. Ask about one, as in P(h1), or give "
                "each a number, as in values=1,2."
            )
            raise ModelInputError(QUERY_KEY, message)
        case JointVariable():
            message = "A table has rows and columns, not numbers. Ask as in P(column1|row2)."
            raise ModelInputError(QUERY_KEY, message)


def _build_table(*parameters: float) -> Distribution:
    count = len(parameters) // 2
    return FiniteDistribution(parameters[:count], parameters[count:])


_TABLE_FAMILY = Family("table", _build_table, "the table", is_discrete=True, is_in_calculator=False)


@lru_cache(maxsize=64)
def _build_mixture_family(shapes: tuple[tuple[Family, int], ...]) -> Family:
    """`shapes` has each component's family and parameter count. The weights come first."""

    def build(*parameters: float) -> Distribution:
        remaining = iter(parameters[len(shapes) :])
        components = [
            family.build(*(next(remaining) for _ in range(count))) for family, count in shapes
        ]
        return mix_distributions(parameters[: len(shapes)], components)

    is_discrete = shapes[0][0].is_discrete
    return Family(
        "mixture", build, "the prediction", is_discrete=is_discrete, is_in_calculator=False
    )


@lru_cache(maxsize=64)
def _build_pair_family(
    first: Family, second: Family, first_count: int, operation: Operation
) -> Family:
    def build(*parameters: float) -> Distribution:
        return combine_distributions(
            first.build(*parameters[:first_count]),
            second.build(*parameters[first_count:]),
            operation,
        )

    notation = "the difference" if operation is Operation.DIFFERENCE else "the ratio"
    if first.is_in_calculator and second.is_in_calculator:
        notation = f"({_NOTATIONS_BY_OPERATION[operation].format(first.notation, second.notation)})"
    is_discrete = first.is_discrete and second.is_discrete
    return Family("pair", build, notation, is_discrete=is_discrete, is_in_calculator=False)
