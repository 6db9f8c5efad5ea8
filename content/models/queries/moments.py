"""The mean, variance and SD of a subject."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from content.chart_specs import ChartSpec
from content.distributions import Operation
from content.expressions import Expression, add, multiply, power, sqrt, subtract
from content.models import families
from content.models.base import MisconceptionValue, Model, divide_or_nan
from content.models.conjugate.steps import SD_ALIASES
from content.models.formulas import Formula
from content.models.queries import calls
from content.models.queries.beliefs import Belief, list_wrong_difference_sds
from content.models.queries.charts import build_plot
from content.models.queries.question import Derivation, Question
from content.models.queries.subjects import Pair, Single, Subject, to_parametric
from content.models.variables import MixtureVariable, ParametricVariable, TableVariable
from content.quantity_types import QuantityType

_TABLE_MEAN = Formula(
    "mean = v₁ × p₁ + v₂ × p₂ + …", (("v", "a possible value"), ("p", "its chance"))
)
_PREDICTION = Formula(
    "prediction =\n  p₁ × f₁ + p₂ × f₂ + …",
    (("p", "an explanation's chance now"), ("f", "what that explanation predicts")),
)
_DIFFERENCE_MEAN = Formula("mean of difference = m₂ − m₁", (("m₁, m₂", "the two groups' means"),))
_DIFFERENCE_VARIANCE = Formula(
    "variance of difference =\n  s₁² + s₂²", (("s₁, s₂", "the two groups' SDs"),)
)


@dataclass(frozen=True)
class Summary(Question):
    """A question whose answer is on the scale of its subject."""

    @property
    def variable(self) -> ParametricVariable:
        return to_parametric(self.subject)

    def describe_undefined_result(self) -> str:
        return "this distribution's tails are too heavy, or it allows a division by 0"

    def build_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        return build_plot(self, belief, model)

    def derive_with_call(self, call: calls.Call, rule: str, reason: str) -> Derivation:
        return Derivation(calls.build_call(self.variable, call), rule, reason)


@dataclass(frozen=True)
class Location(Summary):
    """A summary that is a point on the subject's axis."""

    @property
    def quantity_type(self) -> QuantityType:
        return self.variable.quantity_type

    @property
    def sd_name(self) -> str:
        return self.variable.sd_name

    def build_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        return build_plot(self, belief, model, marker=self.aliases[0])


@dataclass(frozen=True)
class Mean(Location):
    @property
    def query(self) -> str:
        return f"mean({self.subject.name})"

    @property
    def description(self) -> str:
        description = self.variable.description
        return f"the {'best estimate' if 'mean' in description else 'mean'} of {description}"

    @property
    def quantity_type(self) -> QuantityType:
        quantity_type = self.variable.quantity_type
        return QuantityType.REAL if quantity_type.is_exact else quantity_type

    @property
    def existing_name(self) -> str:
        return self.variable.mean_name

    @property
    def aliases(self) -> tuple[str, ...]:
        return "mean", "average", "expected"

    def derive(self) -> Derivation:
        match subject := self.subject:
            case Pair(first=first, second=second, operation=Operation.DIFFERENCE):
                means = Mean(first), Mean(second)
                return Derivation(
                    subtract(means[0].name, means[1].name),
                    "Subtract one group's mean from the other's.",
                    "Each group is as often above its mean as below, on balance. Those errors "
                    "average out, so the means simply subtract.",
                    means,
                    formula=_DIFFERENCE_MEAN,
                )
            case Single(variable=TableVariable() as table):
                return Derivation(
                    sum_products(table.values, table.probabilities),
                    "Multiply each value by its chance, and add them up.",
                    "A likelier value should count for more. The chances add up to 1, so the sum "
                    "is already an average.",
                    formula=_TABLE_MEAN,
                )
            case Single(variable=MixtureVariable()):
                return derive_mixture(subject, Mean)
        if form := self.variable.family.mean:
            return Derivation(form.build_expression(*self.variable.parameters), *form[1:])
        return self.derive_with_call(
            calls.MEAN,
            "Weigh each possible value by its chance, and add them up.",
            "A likelier value should count for more. There are too many to add by hand.",
        )

    def compute(self, belief: Belief) -> float:
        return belief.get_distribution(self.subject).mean()

    def describe_method(self) -> str:
        if isinstance(self.subject, Pair) and self.subject.is_difference:
            return "Find each group's mean, then subtract."
        return "A mean is an average in which each value counts as much as its chance."

    def list_restatements(self) -> tuple[str, ...]:
        return (
            f"Imagine {self.variable.description} turning out many times over. What would it "
            "average?",
            "Picture the chances as weights along a plank. Where would it balance?",
        )

    def enumerate_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        if isinstance(pair := self.subject, Pair) and pair.is_difference:
            means = (belief.get_distribution(each).mean() for each in (pair.first, pair.second))
            yield "ratio-for-difference", divide_or_nan(*means)

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        if isinstance(pair := self.subject, Pair):
            if pair.operation is Operation.RATIO:
                means = (belief.get_distribution(each).mean() for each in (pair.first, pair.second))
                yield "ratio-of-means", divide_or_nan(*means)
            return
        distribution = belief.get_distribution(pair)
        yield "mode-for-mean", distribution.mode()
        yield "median-for-mean", distribution.ppf(0.5)
        if isinstance(table := pair.variable, TableVariable):
            yield "values-averaged", fmean(map(belief.get_value, table.values))


@dataclass(frozen=True)
class _Spread(Summary):
    @property
    def quantity_type(self) -> QuantityType:
        return QuantityType.POSITIVE

    @property
    def has_variance_formula(self) -> bool:
        match self.subject:
            case Pair() as pair:
                return pair.is_difference
            case Single(variable=variable):
                return isinstance(variable, TableVariable) or bool(self.variable.family.variance)

    def describe_method(self) -> str:
        if isinstance(self.subject, Pair) and self.subject.is_difference:
            return "Independent doubts add up as variances, even when you subtract the groups."
        return "Work with the variance, which is the SD squared."

    def list_restatements(self) -> tuple[str, ...]:
        return (
            f"How far from its mean could {self.variable.description} easily be?",
            "Picture darts scattered around a target. How wide is the scatter?",
        )

    def list_wrong_sds(self, belief: Belief) -> list[MisconceptionValue]:
        if not (isinstance(pair := self.subject, Pair) and pair.is_difference):
            return []
        sds = (belief.get_distribution(each).std() for each in (pair.first, pair.second))
        return list_wrong_difference_sds(*sds)

    def ignores_misconception(self, misconception: str) -> bool:
        # Its value is the other group's SD, which is a step of the right method.
        return misconception == "rival-as-known"


@dataclass(frozen=True)
class Variance(_Spread):
    @property
    def query(self) -> str:
        return f"variance({self.subject.name})"

    @property
    def description(self) -> str:
        return f"the variance of {self.variable.description}"

    @property
    def existing_name(self) -> str:
        return self.variable.variance_name

    @property
    def aliases(self) -> tuple[str, ...]:
        return "variance", "var"

    def derive(self) -> Derivation:
        variable = self.variable
        if not self.has_variance_formula or (variable.sd_name and not variable.family.variance):
            sd = StandardDeviation(self.subject)
            return Derivation(
                power(sd.name, 2),
                "A variance is the SD squared.",
                "Squares are the scale on which independent doubts add up.",
                (sd,),
            )
        match self.subject:
            case Pair(first=first, second=second):
                variances = Variance(first), Variance(second)
                return Derivation(
                    add(*(variance.name for variance in variances)),
                    "The variances of independent groups add, even for a difference.",
                    "Either group could be off, so the gap is less certain than each of them. "
                    "The errors partly cancel, which is why we add squares and not SDs.",
                    variances,
                    formula=_DIFFERENCE_VARIANCE,
                )
            case Single(variable=TableVariable() as table):
                mean = Mean(self.subject)
                squares = [power(subtract(value, mean.name), 2) for value in table.values]
                return Derivation(
                    sum_products(squares, table.probabilities),
                    "Square each value's distance from the mean. Weigh those by their chances.",
                    "Squaring stops the distances above and below the mean from cancelling.",
                    (mean,),
                )
        assert variable.family.variance
        build_expression, rule, reason = variable.family.variance
        return Derivation(build_expression(*variable.parameters), rule, reason)

    def compute(self, belief: Belief) -> float:
        return belief.get_distribution(self.subject).var()

    def enumerate_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        yield "sd-as-variance", self.compute(belief) ** 0.5
        yield from ((misconception, sd**2) for misconception, sd in self.list_wrong_sds(belief))


@dataclass(frozen=True)
class StandardDeviation(_Spread):
    @property
    def query(self) -> str:
        return f"sd({self.subject.name})"

    @property
    def description(self) -> str:
        return f"the SD of {self.variable.description}"

    @property
    def existing_name(self) -> str:
        return self.variable.sd_name

    @property
    def aliases(self) -> tuple[str, ...]:
        return SD_ALIASES

    def derive(self) -> Derivation:
        if not self.has_variance_formula:
            return self.derive_with_call(
                calls.SD,
                "The SD is the typical distance from the mean.",
                "It averages the squared distances, each by its chance, and takes the root.",
            )
        variance = Variance(self.subject)
        return Derivation(
            sqrt(variance.name),
            "The SD is the square root of the variance.",
            "A variance is in squared units. The root brings it back to the story's own.",
            (variance,),
            formula=Formula("SD = √variance", (("variance", variance.description),)),
        )

    def compute(self, belief: Belief) -> float:
        return belief.get_distribution(self.subject).std()

    def enumerate_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        yield "variance-as-sd", belief.get_distribution(self.subject).var()
        yield from self.list_wrong_sds(belief)


def sum_products(factors: Sequence[Expression | str], weights: Sequence[str]) -> Expression:
    return add(*map(multiply, factors, weights, strict=True))


def derive_mixture(subject: Single, ask: Callable[[Single], Question]) -> Derivation:
    """Ask the same question under each hypothesis of a mixture, and average the answers."""
    assert isinstance(subject.variable, MixtureVariable)
    parts = tuple(map(ask, subject.list_components()))
    weights = subject.variable.weights.probabilities
    if len(parts) == 1:
        return parts[0].derive()
    return Derivation(
        add(*(multiply(weight, part.name) for weight, part in zip(weights, parts, strict=True))),
        "Multiply each explanation's prediction by that explanation's chance, and add them up.",
        "You don't know which explanation is true, so each one gets a say. A likelier one gets "
        "a bigger say.",
        parts,
        formula=_PREDICTION,
    )


def reduce_subject(subject: Subject) -> tuple[ParametricVariable, tuple[Question, ...]]:
    """Return the simplest distribution of `subject`, and the questions that give its parameters."""
    variable = to_parametric(subject)
    if not (isinstance(subject, Pair) and subject.is_difference):
        return variable, ()
    if {to_parametric(each).family for each in (subject.first, subject.second)} != {
        families.NORMAL
    }:
        return variable, ()
    mean, sd = Mean(subject), StandardDeviation(subject)
    normal = ParametricVariable(
        families.NORMAL, (mean.name, sd.name), variable.description, variable.quantity_type
    )
    return normal, (mean, sd)
