"""The probability of an event."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from content.chart_specs import ChartSpec, ValueBarsSpec
from content.expressions import Expression, add, divide, multiply, subtract
from content.models import families
from content.models.base import MisconceptionValue, Model, divide_or_nan
from content.models.formulas import Formula
from content.models.queries import calls
from content.models.queries.beliefs import Belief
from content.models.queries.charts import build_mixture_chart, build_plot
from content.models.queries.events import Bound, Event, Range, get_tail_call
from content.models.queries.moments import derive_mixture, reduce_subject
from content.models.queries.question import Derivation, Question, render_caption
from content.models.queries.runs import derive_run
from content.models.queries.subjects import Pair, Single, Subject, is_trial, to_parametric
from content.models.steps import Step
from content.models.variables import (
    JointVariable,
    MixtureVariable,
    ParametricVariable,
    Role,
    TableVariable,
    Variable,
)
from content.number_formatting import format_number
from content.quantity_types import QuantityType

# The names of the constants that a question may need to recognize, whatever the inputs are.
ZERO_NAME, ONE_NAME = "number(0)", "number(1)"
MAX_LISTED_PAIR_COUNT = 16  # two longer tables are compared by a call

_AREA_REASON = (
    "The whole curve has an area of 1. The chance of a range is its share of that area, and the "
    "calculator measures it."
)
_COUNT_REASON = (
    "Each possible count has its own chance. The calculator knows them, and adds up the ones "
    "that you ask for."
)
_PAIRS = Formula(
    "chance =\n  p₁ × q₁ + p₂ × q₂ + …",
    (("p × q", "the two groups' chances multiplied, for one pair in which it is true"),),
)
_BETWEEN = Formula(
    "P(low < X < high) =\n  P(X < high) − P(X < low)", (("low, high", "the ends of the range"),)
)
_COMPARISON = Formula(
    "P(X₂ > X₁) =\n  curve 2 above curve 1", (("X₁, X₂", "the two groups' unknown values"),)
)
_CONDITIONAL = Formula(
    "P(A|B) = P(A and B) ÷ P(B)", (("A", "what is asked about"), ("B", "what is known"))
)


def list_cells(subject: Subject) -> list[tuple[str, ...]]:
    """Return the names whose product is each cell's weight, or nothing if there are no cells."""
    if isinstance(subject, Single):
        return [(name,) for name in _list_cell_names(subject.variable)]
    names = [_list_cell_names(each.variable) for each in (subject.first, subject.second)]
    pairs = list(product(*names))
    return pairs if len(pairs) <= MAX_LISTED_PAIR_COUNT else []


def _list_cell_names(variable: Variable) -> Sequence[str]:
    if isinstance(variable, JointVariable):
        return [name for row in variable.cells for name in row]
    return variable.probabilities if isinstance(variable, TableVariable) else ()


def build_range_event(subject: Subject, range_: Range) -> Event:
    variable = to_parametric(subject)
    is_discrete = variable.family.is_discrete
    claim = f"{variable.description} is {range_.describe(is_discrete=is_discrete)}"
    return Event(range_.to_query(subject.name), claim, is_clause=True, range=range_)


@dataclass(frozen=True)
class Probability(Question):
    event: Event

    @property
    def query(self) -> str:
        return f"p({self.event.query})"

    @property
    def description(self) -> str:
        return self.event.describe("chance")

    @property
    def quantity_type(self) -> QuantityType:
        return QuantityType.PROBABILITY

    @property
    def existing_name(self) -> str:
        event, subject = self.event, self.subject
        if not isinstance(subject, Single):
            return ""
        if isinstance(table := subject.variable, TableVariable):
            is_one_row = event.indexes and len(event.indexes) == 1 and not event.condition_indexes
            return table.probabilities[event.indexes[0]] if event.indexes and is_one_row else ""
        return self._get_trial_chance() if self._is_point(ONE_NAME) else ""

    @property
    def aliases(self) -> tuple[str, ...]:
        return "probability", "chance"

    def _is_point(self, name: str) -> bool:
        return self.event.range == Range(Bound(name, True), Bound(name, True))

    def _get_trial_chance(self) -> str:
        """Return the name of the chance of a success, if the subject is a single trial."""
        variable = to_parametric(self.subject)
        return variable.parameters[0] if variable.family is families.BERNOULLI else ""

    def derive(self) -> Derivation:
        subject, range_ = self.subject, self.event.range
        if self.event.indexes is not None or range_ is None:
            return self._derive_from_cells()
        if isinstance(subject, Single) and isinstance(subject.variable, MixtureVariable):
            return derive_mixture(subject, self._ask_under_hypothesis)
        if self.event.run:
            return derive_run(self.event.run, to_parametric(subject), self.event.query)
        if range_.is_negated:
            return _derive_complement(self._ask(replace(range_, is_negated=False)))
        if self._is_point(ZERO_NAME) and self._get_trial_chance():
            one = Bound(ONE_NAME, True)
            return _derive_complement(self._ask(Range(one, one)))
        if range_.low and range_.high and not range_.is_point:
            return self._derive_from_tails(range_.low, range_.high)
        return self._derive_from_call(range_)

    def _ask(self, range_: Range) -> Probability:
        event = build_range_event(self.subject, range_)
        event = replace(event, uses_upper_tails=self.event.uses_upper_tails)
        return Probability(self.subject, event)

    def _ask_under_hypothesis(self, component: Single) -> Probability:
        assert self.event.range
        query = self.event.range.to_query(component.name)
        claim = f"{self.event.claim}, if “{component.hypothesis}” is true"
        return Probability(component, replace(self.event, query=query, claim=claim))

    def _derive_from_cells(self) -> Derivation:
        event, cells = self.event, list_cells(self.subject)

        def add_cells(indexes: Sequence[int]) -> Expression:
            terms = [multiply(*cells[index]) for index in indexes]
            return add(*terms) if terms else multiply(0, *cells[0])

        matching = add_cells(event.indexes or ())
        variable = self.subject.variable if isinstance(self.subject, Single) else None
        is_joint = isinstance(variable, JointVariable)
        if isinstance(self.subject, Pair):
            return Derivation(
                matching,
                "List the pairs for which it is true. Multiply within each pair, then add.",
                "The groups are independent, so a pair's chance is a product. Only one pair is "
                "the true one, so the pairs' chances add.",
                formula=_PAIRS,
            )
        if event.condition_indexes is None and not is_joint:
            return Derivation(
                matching,
                "Add up the chances of the rows for which it is true.",
                "Only one row is the true one, so no case is counted twice.",
            )
        quantity_type = (
            variable.quantity_type if isinstance(variable, JointVariable) else self.quantity_type
        )
        is_conditional = event.condition_indexes is not None
        whole = Step(
            f"whole({event.query})",
            f"Total for {event.condition}" if is_conditional else "The whole table",
            add_cells(event.condition_indexes or range(len(cells))),
            question=f"What do the entries for {event.condition} add up to?"
            if is_conditional
            else "What does the whole table add up to?",
            rule="Add up the entries that are still possible.",
            reason="A chance is a share of what is still possible, so that is the whole.",
            description="the total of the entries that are still possible",
            quantity_type=quantity_type,
        )
        return Derivation(
            divide(matching, whole.name),
            "Divide the entries that match by that total.",
            "Of everything that is still possible, this is the share for which it is true.",
            steps=(whole,),
            formula=_CONDITIONAL if is_conditional else None,
        )

    def _derive_from_tails(self, low: Bound, high: Bound) -> Derivation:
        if self.event.uses_upper_tails:
            outer, inner = Range(low, None), Range(Bound(high.name, not high.is_inclusive), None)
        else:
            outer, inner = Range(None, high), Range(None, Bound(low.name, not low.is_inclusive))
        parts = self._ask(outer), self._ask(inner)
        return Derivation(
            subtract(parts[0].name, parts[1].name),
            "Subtract the smaller tail from the larger one.",
            "The larger tail holds the range and the smaller tail too. Taking that one away "
            "leaves just the range.",
            parts,
            formula=_BETWEEN,
        )

    def _derive_from_call(self, range_: Range) -> Derivation:
        (variable, parts), bound = reduce_subject(self.subject), range_.bounds[0]
        is_discrete = variable.family.is_discrete
        call = get_tail_call(bound, is_upper=bool(range_.low), is_discrete=is_discrete)
        call = calls.EXACTLY if range_.is_point else call
        notation, template = "", calls.build_template(variable, call)
        rule = "Find the share of the distribution that lies in that range."
        formula = _build_call_formula(variable, call, bound)
        if not parts and call is calls.ABOVE and (notation := self._get_comparison_notation(bound)):
            template, formula = notation.replace("{}", "…"), _COMPARISON
            rule = "Compare the two whole curves: /calc beta(5, 3) above beta(2, 6)"
        elif template:
            rule = f"The calculator does this. Fill in: /calc {template}"
        return Derivation(
            calls.build_call(variable, call, bound.name, notation=notation),
            rule,
            _COUNT_REASON if is_discrete else _AREA_REASON,
            parts,
            template=template,
            formula=formula,
        )

    def _get_comparison_notation(self, margin: Bound) -> str:
        """Return the calculator's notation for one group above another, if it has one."""
        if not (isinstance(pair := self.subject, Pair) and pair.is_difference):
            return ""
        first, second = (to_parametric(each).family for each in (pair.first, pair.second))
        if not (first.is_in_calculator and second.is_in_calculator):
            return ""
        suffix = "" if margin.name == ZERO_NAME else " by {}"
        return f"{first.notation} above {second.notation}{suffix}"

    def compute(self, belief: Belief) -> float:
        if range_ := self.event.range:
            return range_.compute_probability(belief.get_distribution(self.subject), belief)
        weights = self._list_weights(belief)
        condition = self.event.condition_indexes or range(len(weights))
        total = sum(weights[index] for index in condition)
        return divide_or_nan(sum(weights[index] for index in self.event.indexes or ()), total)

    def _list_weights(self, belief: Belief) -> list[float]:
        assert isinstance(self.subject, Single)
        return list(map(belief.get_value, _list_cell_names(belief.get_variable(self.subject))))

    def describe_undefined_result(self) -> str:
        if self.event.condition_indexes is not None:
            return "what it takes as known has a chance of 0"
        return (
            "it allows a division by 0"
            if isinstance(self.subject, Pair)
            else super().describe_undefined_result()
        )

    def describe_method(self) -> str:
        subject = self.subject
        if isinstance(subject, Pair):
            return "Either group could turn out higher or lower than its mean. Allow for both."
        if isinstance(subject.variable, MixtureVariable):
            if len(subject.variable.components) == 1:
                return "Nothing is unknown but luck. Find what to expect, then ask the calculator."
            return "Let each explanation make its prediction, and weigh those by their chances."
        if self.event.run:
            return "Go one try at a time, and update your belief after each."
        if isinstance(subject.variable, JointVariable):
            return "Find the entries that are still possible, and the share of them that match."
        if subject.role in (Role.NEXT, Role.PRIOR_NEXT):
            return "A prediction allows for both your doubt about the unknown, and luck."
        return "The chance is the share of the distribution for which it is true."

    def list_restatements(self) -> tuple[str, ...]:
        outcome = (
            f"is it true that {self.event.claim}"
            if self.event.is_clause
            else (f"do you get {self.event.claim}")
        )
        return (
            f"Picture 100 equally likely ways that things could be. In how many {outcome}?",
            "Picture your belief as a pile of sand. What share of it lies where this is true?",
        )

    def ignores_misconception(self, misconception: str) -> bool:
        return misconception == "groups-swapped"  # it is the complement, or far from anything

    def enumerate_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        yield "complement", 1 - self.compute(belief)

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        subject, range_ = self.subject, self.event.range
        if range_ is None:
            yield from self._enumerate_condition_errors(belief)
            return
        distribution = belief.get_distribution(subject)
        for misconception, wrong_range in _enumerate_wrong_ranges(range_, distribution.is_discrete):
            yield misconception, wrong_range.compute_probability(distribution, belief)
        if isinstance(subject, Pair):
            if subject.is_difference and len(range_.bounds) == 1:
                yield from self._enumerate_comparison_errors(belief, subject, range_)
        elif isinstance(subject.variable, MixtureVariable):
            for name in subject.variable.weights.probabilities:
                yield "posterior-for-prediction", belief.get_value(name)
        elif range_.low and 1 < belief.get_value(range_.low.name) == distribution.support()[1]:
            # Every one of several trials succeeds.
            yield "seen-once", distribution.mean() / distribution.support()[1]

    def _enumerate_condition_errors(self, belief: Belief) -> Iterator[MisconceptionValue]:
        event, weights = self.event, self._list_weights(belief)
        if event.condition_indexes is None:
            return
        both = sum(weights[index] for index in event.indexes or ())
        asked = sum(weights[index] for index in event.unconditional_indexes)
        yield "condition-reversed", divide_or_nan(both, asked)
        yield "out-of-everyone", divide_or_nan(both, sum(weights))
        yield "prior-only", divide_or_nan(asked, sum(weights))

    def _enumerate_comparison_errors(
        self, belief: Belief, pair: Pair, range_: Range
    ) -> Iterator[MisconceptionValue]:
        margin = range_.bounds[0]
        first, second = (belief.get_distribution(each).mean() for each in (pair.first, pair.second))
        if belief.get_value(margin.name):
            yield "margin-ignored", self.compute(belief.substitute({margin.name: 0}))
        elif min(first, second) > 0:
            yield "share-of-means", (first if range_.low else second) / (first + second)
        is_above = first - second > belief.get_value(margin.name)
        yield "means-compared", float(is_above == bool(range_.low))
        cells, row_count = list_cells(pair), len(_list_cell_names(pair.second.variable))
        if self.event.indexes and len(cells) == row_count**2:
            matched = (cells[i] for i in self.event.indexes if i // row_count == i % row_count)
            yield (
                "matched-pairs-only",
                sum(belief.get_value(one) * belief.get_value(other) for one, other in matched),
            )

    def list_alternative_steps(self) -> tuple[Step, ...]:
        """Return the z-score of a normal tail."""
        range_ = self.event.range
        if not range_ or self.event.indexes is not None:
            return ()
        variable, _ = reduce_subject(self.subject)
        if variable.family is not families.NORMAL:
            return ()
        mean, sd = variable.parameters
        return tuple(
            Step(
                f"z({self.subject.name},{bound.name})",
                "z-score",
                divide(subtract(bound.name, mean), sd),
                description=f"how many SDs {{{bound.name}}} is from the mean",
                quantity_type=QuantityType.REAL,
                aliases=("z",),
            )
            for bound in range_.bounds
        )

    def build_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        if isinstance(subject := self.subject, Single) and isinstance(
            subject.variable, JointVariable
        ):
            return self._build_share_chart(model)
        if isinstance(subject, Single) and is_trial(subject):
            # Bars at 0 and 1 would only repeat the answer.
            parts = list(map(self._ask_under_hypothesis, subject.list_components()))
            return build_mixture_chart(self, parts, belief, model) if parts else None
        return self._plot(belief, model, f"Shaded: {self.description} is {{{self.name}:%}}.")

    def build_question_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        if to_parametric(self.subject).family.is_discrete if self.event.range else True:
            return None  # the height of a bar would be the answer
        return self._plot(belief, model, f"To find: {self.description}.")

    def _build_share_chart(self, model: Model) -> ValueBarsSpec:
        """Return bars for the entries that match and the others, of those still possible."""
        whole = model.get_value(f"whole({self.event.query})")
        matching = whole * model.get_value(self.name)
        values = matching, whole - matching
        is_conditional = self.event.condition_indexes is not None
        return ValueBarsSpec(
            ("Match", "The rest"),
            tuple(map(float, values)),
            tuple(map(format_number, values)),
            render_caption(f"{self.description} is the first bar's share of both.", model),
            highlighted_index=0,
            title="Within the known group" if is_conditional else "The whole table",
        )

    def _plot(self, belief: Belief, model: Model, caption: str) -> ChartSpec | None:
        if not (range_ := self.event.range):
            return None
        is_discrete = to_parametric(self.subject).family.is_discrete
        shaded = range_.list_intervals(belief, is_discrete=is_discrete)
        return build_plot(self, belief, model, shaded=shaded, caption=caption)


def _build_call_formula(
    variable: ParametricVariable, call: calls.Call, bound: Bound
) -> Formula | None:
    if not (family := variable.family).symbols:
        return None
    text = f"chance =\n  {family.notation.format(*family.symbols)}\n  {call.notation.format('c')}"
    parameters = ", ".join(family.symbols), f"your belief about {variable.description}"
    return Formula(text, (parameters, ("c", f"the number in the question: {{{bound.name}}}")))


def _derive_complement(opposite: Probability) -> Derivation:
    return Derivation(
        subtract(1, opposite.name),
        "Take the chance of the opposite from 1.",
        "Either it happens or it does not, so those two chances add up to 1.",
        (opposite,),
        formula=Formula("P(not A) = 1 − P(A)", (("A", "the opposite of what is asked"),)),
    )


def _enumerate_wrong_ranges(range_: Range, is_discrete: bool) -> Iterator[tuple[str, Range]]:
    low, high = range_.low, range_.high
    if range_.is_negated:
        return
    if range_.is_point:
        yield "at-most-k", Range(None, high)
        yield "at-least-k", Range(low, None)
        return
    if low and high:
        yield "one-end-only", Range(None, high)
        yield "one-end-only", Range(low, None)
    if not is_discrete:
        return
    if len(range_.bounds) == 1:
        point = Bound(range_.bounds[0].name, True)
        yield "exact-for-tail", Range(point, point)
    if low:
        yield "boundary-miscounted", Range(Bound(low.name, not low.is_inclusive), high)
    if high:
        yield "boundary-miscounted", Range(low, Bound(high.name, not high.is_inclusive))
