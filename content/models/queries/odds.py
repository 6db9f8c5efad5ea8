"""The odds of an event, and the Bayes factor for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from content.chart_specs import ChartSpec, PlotSpec, ValueBarsSpec
from content.distributions import Distribution
from content.expressions import Expression, add, divide, multiply, power, subtract
from content.models import families
from content.models.base import MisconceptionValue, Model, divide_or_nan
from content.models.formulas import Formula
from content.models.queries import calls
from content.models.queries.beliefs import Belief
from content.models.queries.events import Event
from content.models.queries.moments import Mean
from content.models.queries.probabilities import Probability
from content.models.queries.question import Derivation, Question, render_caption
from content.models.queries.subjects import Single, Subject, to_parametric
from content.models.steps import Step
from content.models.variables import DataPrediction, ParametricVariable, Role, TableVariable
from content.number_formatting import format_number
from content.plots import sample_on_common_range
from content.quantity_types import QuantityType

# Beyond this, a plot gives each curve its own scale, and their heights cannot be compared.
_MAX_SD_RATIO = 5
_ODDS = Formula("odds = p ÷ (1 − p)", (("p", "the chance that it is true"),))
_ODDS_CHANGE = Formula(
    "factor = odds after\n  ÷ odds before", (("odds", "the chance for ÷ the chance against"),)
)
_LIKELIHOOD_RATIO = Formula(
    "factor = P(E|H₁) ÷ P(E|H₂)",
    (("E", "what you saw"), ("H₁", "the claim asked about"), ("H₂", "its rival")),
)
_FACTOR_REASON = (
    "Data favour the claim that predicted them better. The ratio says how many times better, "
    "whatever you believed before."
)


@dataclass(frozen=True)
class Odds(Question):
    """The odds of `chance` against `rival`, which is by default its opposite."""

    chance: Probability
    rival: Probability | None = None

    @property
    def event_query(self) -> str:
        return self.chance.event.query + (f",{self.rival.event.query}" if self.rival else "")

    @property
    def query(self) -> str:
        return f"odds({self.event_query})"

    @property
    def description(self) -> str:
        rival = f", against {self.rival.event.claim}" if self.rival else ""
        return self.chance.event.describe("odds") + rival

    @property
    def quantity_type(self) -> QuantityType:
        return QuantityType.ODDS

    @property
    def aliases(self) -> tuple[str, ...]:
        return ("odds",)

    @property
    def table(self) -> TableVariable | None:
        variable = self.subject.variable if isinstance(self.subject, Single) else None
        return variable if isinstance(variable, TableVariable) else None

    @property
    def row_pair(self) -> tuple[int, int] | None:
        """The two rows that are compared, if each side is one row of a table."""
        event, table = self.chance.event, self.table
        if not (table and event.indexes) or event.condition_indexes:
            return None
        others = [index for index in range(len(table.hypotheses)) if index not in event.indexes]
        rivals = self.rival.event.indexes or () if self.rival else others
        return (event.indexes[0], rivals[0]) if len(event.indexes) == len(rivals) == 1 else None

    @property
    def existing_name(self) -> str:
        return self.table.odds_name if self.table and self.row_pair == (0, 1) else ""

    def derive(self) -> Derivation:
        chance, rival = self.chance, self.rival
        return Derivation(
            divide(chance.name, rival.name if rival else subtract(1, chance.name)),
            "Odds are the chance for, divided by the chance against.",
            "A chance compares one side with the whole. Odds compare it with the other side.",
            (chance, rival) if rival else (chance,),
            formula=None if rival else _ODDS,
        )

    def compute(self, belief: Belief) -> float:
        chance = self.chance.compute(belief)
        return divide_or_nan(chance, self.rival.compute(belief) if self.rival else 1 - chance)

    def describe_undefined_result(self) -> str:
        return "the chance against is 0, or too near 0 to compute"

    def describe_method(self) -> str:
        return "Find the chance for and the chance against, then divide."

    def list_restatements(self) -> tuple[str, ...]:
        return (
            "How many times likelier is it to be true than not?",
            "Picture two piles of tickets, for and against. How many “for” tickets are there "
            "to each “against” ticket?",
        )

    def enumerate_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        yield "share-for-odds", self.chance.compute(belief)
        yield "odds-inverted", divide_or_nan(1, self.compute(belief))

    def build_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        return self.chance.build_chart(belief, model)


@dataclass(frozen=True)
class _Factor(Question):
    @property
    def quantity_type(self) -> QuantityType:
        return QuantityType.ODDS

    @property
    def aliases(self) -> tuple[str, ...]:
        return "factor", "bf", "ratio", "lr"

    def describe_undefined_result(self) -> str:
        return "one side has a chance of 0 before or after the data, or too near 0 to compute"

    def list_restatements(self) -> tuple[str, ...]:
        return (
            "How many times better did this claim predict the data than its rival did?",
            "Picture two forecasters, who each gave a chance for what then happened. Divide the "
            "first one's chance by the second one's.",
        )

    def ignores_misconception(self, misconception: str) -> bool:
        return misconception in ("prior-only", "data-only", "prior-ignored", "not-rescaled")


def _describe_factor(event: Event) -> str:
    return f"the Bayes factor for {'the claim that ' if event.is_clause else ''}{event.claim}"


@dataclass(frozen=True)
class BayesFactor(_Factor):
    """The factor by which the data multiplied the odds `before`, to give the odds `after`."""

    after: Odds
    before: Odds

    @property
    def query(self) -> str:
        return f"bayes_factor({self.after.event_query})"

    @property
    def description(self) -> str:
        rival = f", against {self.after.rival.event.claim}" if self.after.rival else ""
        return _describe_factor(self.after.chance.event) + rival

    @property
    def existing_name(self) -> str:
        table = self.after.table
        return table.factor_name if table and self.after.row_pair == (0, 1) else ""

    @property
    def _likelihoods(self) -> tuple[str, ...]:
        """The likelihoods of the two sides, if each is one row of a table."""
        table, rows = self.after.table, self.after.row_pair
        is_known = table and table.likelihoods and rows
        return tuple(table.likelihoods[row] for row in rows) if is_known and table and rows else ()

    @property
    def _repetitions_name(self) -> str:
        return self.after.table.repetitions_name if self.after.table and self._likelihoods else ""

    def derive(self) -> Derivation:
        if self._likelihoods:
            return Derivation(
                divide(*self._likelihoods),
                "Divide this claim's chance of the data by its rival's.",
                _FACTOR_REASON,
                formula=_LIKELIHOOD_RATIO,
            )
        return Derivation(
            divide(self.after.name, self.before.name),
            "Divide the odds after the data by the odds before.",
            "The data multiply the odds by the factor. Dividing takes out what you believed "
            "before, and leaves what the data did.",
            (self.before, self.after),
            formula=_ODDS_CHANGE,
        )

    def compute(self, belief: Belief) -> float:
        if self._likelihoods:
            return divide_or_nan(*map(belief.get_value, self._likelihoods))
        return divide_or_nan(self.after.compute(belief), self.before.compute(belief))

    def describe_method(self) -> str:
        if self._likelihoods:
            return "Find how likely the data are under each claim, then divide."
        return "Find the odds before the data and after them, then divide."

    def enumerate_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        yield "odds-inverted", divide_or_nan(1, self.compute(belief))

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        yield "posterior-odds-as-factor", self.after.compute(belief)
        yield "posterior-for-factor", self.after.chance.compute(belief)
        chances = (odds.chance.compute(belief) for odds in (self.after, self.before))
        yield "probabilities-divided", divide_or_nan(*chances)
        if self._likelihoods:
            own, rival = map(belief.get_value, self._likelihoods)
            yield "rival-left-out", own
            yield "likelihoods-subtracted", own - rival
            if count_name := self._repetitions_name:
                count = belief.get_value(count_name)
                yield "multiplied-for-power", count * divide_or_nan(own, rival) ** (1 / count)

    def list_alternative_steps(self) -> tuple[Step, ...]:
        if not self._repetitions_name:
            return ()
        single = power(divide(*self._likelihoods), divide(1, self._repetitions_name))
        return (
            _build_alternative_step(f"single({self.query})", "the factor of one result", single),
        )

    def build_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        table, rows = self.after.table, self.after.row_pair
        if table and rows and self._likelihoods:
            labels = [table.hypotheses[row] for row in rows]
            return _build_fit_chart(self, model, labels, self._likelihoods)
        return self.after.build_chart(belief, model)


@dataclass(frozen=True)
class PointFactor(_Factor):
    """The Bayes factor between one value of a continuous unknown and its whole prior.

    Without a `prediction`, it is the ratio of the posterior's density to the prior's there.
    """

    event: Event
    point: str
    prior: Subject
    prediction: DataPrediction | None

    @property
    def query(self) -> str:
        return f"bayes_factor({self.event.query})"

    @property
    def description(self) -> str:
        return _describe_factor(self.event)

    @property
    def _is_for_point(self) -> bool:
        return not (self.event.range and self.event.range.is_negated)

    def _order[T](self, for_point: T, for_prior: T) -> tuple[T, T]:
        return (for_point, for_prior) if self._is_for_point else (for_prior, for_point)

    def _list_sides(self) -> tuple[tuple[ParametricVariable, str], tuple[ParametricVariable, str]]:
        """Return the variable and the value that measure the point's fit, then the prior's."""
        if prediction := self.prediction:
            observed = prediction.observed
            return (prediction.at_point, observed), (prediction.under_prior, observed)
        return (to_parametric(self.subject), self.point), (to_parametric(self.prior), self.point)

    @property
    def _fit_names(self) -> tuple[str, str]:
        return f"fit({self.subject.name}={self.point})", f"fit({self.prior.name},{self.point})"

    def derive(self) -> Derivation:
        point = f"{{{self.point}}}"
        (at_point, _), (under_prior, _) = sides = self._list_sides()
        noun = "chance" if at_point.family.is_discrete else "density"
        if self.prediction:
            wordings = (
                (
                    f"the {noun} of the data if the true value is exactly {point}",
                    "This claim stakes everything on one value, so use that value alone.",
                ),
                (
                    f"the {noun} of the data, averaged over the prior",
                    "A vague claim spreads its bet over many values. It gets their average, and "
                    "not the best of them.",
                ),
            )
        else:
            reason = "The data move belief towards a value as much as it predicted them."
            wordings = (
                (f"the height of the posterior at {point}", reason),
                (f"the height of the prior at {point}", reason),
            )
        fit_steps = [
            _build_fit_step(name, *side, *wording)
            for name, side, wording in zip(self._fit_names, sides, wordings, strict=True)
        ]
        if self.prediction and self.prediction.is_uniform:
            fit_steps[1] = _to_uniform_step(fit_steps[1], at_point.parameters[0])
        rule = f"Put the {noun} for the claim that is asked about on top, and divide by the other."
        return Derivation(
            divide(*self._order(*self._fit_names)),
            rule,
            _FACTOR_REASON,
            steps=(*at_point.steps, *under_prior.steps, *fit_steps),
            formula=_LIKELIHOOD_RATIO,
        )

    def list_alternative_steps(self) -> tuple[Step, ...]:
        """Return the terms of a binomial that is worked by hand."""
        if not (self.prediction and self.prediction.at_point.family is families.BINOMIAL):
            return ()
        trials, successes = self.prediction.at_point.parameters[0], self.prediction.observed
        success_term = power(self.point, successes)
        failure_term = power(subtract(1, self.point), subtract(trials, successes))
        one_order = multiply(success_term, failure_term)
        point_fit, prior_fit = self._fit_names
        entries = (
            ("one_order", "the chance of one particular order, at the exact value", one_order),
            ("successes", "the chance of the successes alone, at the exact value", success_term),
            ("failures", "the chance of the failures alone, at the exact value", failure_term),
            ("orders", "the number of orders of the results", divide(point_fit, one_order)),
            ("reciprocal", "1 ÷ the chance of one particular order", divide(1, one_order)),
            ("counts", "the number of possible counts", add(trials, 1)),
            (
                "average_order",
                "the chance of one particular order, averaged over the prior",
                multiply(one_order, divide(prior_fit, point_fit)),
            ),
        )
        return tuple(
            _build_alternative_step(f"{name}({self.query})", description, expression)
            for name, description, expression in entries
        )

    def compute(self, belief: Belief) -> float:
        return self._divide(*(self._measure_fit(belief, *side) for side in self._list_sides()))

    def _divide(self, point_fit: float, prior_fit: float) -> float:
        return divide_or_nan(*self._order(point_fit, prior_fit))

    def _measure_fit(self, belief: Belief, variable: ParametricVariable, name: str) -> float:
        distribution = _get_distribution(belief, variable)
        measure = distribution.pmf if distribution.is_discrete else distribution.pdf
        return measure(belief.get_value(name))

    def describe_method(self) -> str:
        return (
            "Find how well the exact value predicted the data, and how well the prior did on "
            "average. Then divide."
        )

    def ignores_misconception(self, misconception: str) -> bool:
        return True  # the posterior is no part of the taught route

    def enumerate_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        yield "odds-inverted", divide_or_nan(1, self.compute(belief))

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        if not (prediction := self.prediction):
            return
        at_point, observed = prediction.at_point, prediction.observed
        point_fit = self._measure_fit(belief, at_point, observed)
        estimates = {
            "best-fit-for-average": prediction.best_fit,
            "plug-in": Mean(self.subject).compute(belief),
        }
        for misconception, estimate in estimates.items():
            fit = self._measure_fit(belief.substitute({self.point: estimate}), at_point, observed)
            yield misconception, self._divide(point_fit, fit)
        prior_fit = self._measure_fit(belief, prediction.under_prior, observed)
        yield "rival-left-out", self._order(point_fit, prior_fit)[0]
        if at_point.family is families.BINOMIAL:
            trials, successes, rate = map(
                belief.get_value, (at_point.parameters[0], observed, self.point)
            )
            one_order = rate**successes * (1 - rate) ** (trials - successes)
            yield "orders-not-counted", self._divide(one_order, prior_fit)
            if prediction.is_uniform:
                yield "zero-count-left-out", self._divide(point_fit, 1 / trials)
        if at_point.family is families.NORMAL:
            noiseless_fit = self._measure_fit(belief, to_parametric(self.prior), observed)
            yield "noise-left-out", self._divide(point_fit, noiseless_fit)

    def _list_claim_labels(self, model: Model) -> tuple[str, str]:
        return render_caption(f"Exactly {{{self.point}}}", model), "Vague claim"

    def build_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        names = self._order(*self._fit_names)
        top, bottom = (format_number(model.get_value(name), 4) for name in names)
        note = f" The Bayes factor divides their heights at the data: {top} ÷ {bottom}."
        if plot := self._plot_densities(belief, model, note):
            return plot
        labels = self._list_claim_labels(model) if self.prediction else ("After", "Before")
        return _build_fit_chart(self, model, self._order(*labels), names)

    def build_question_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        return self._plot_densities(belief, model, " Compare their heights at the data.")

    def _plot_densities(self, belief: Belief, model: Model, note: str) -> PlotSpec | None:
        """Plot both claims' densities, if one scale shows them. `note` ends the caption."""
        if not (prediction := self.prediction) or prediction.at_point.family.is_discrete:
            return None
        sharp, vague = (_get_distribution(belief, variable) for variable, _ in self._list_sides())
        if vague.std() > _MAX_SD_RATIO * sharp.std():
            return None
        sharp_label, vague_label = self._list_claim_labels(model)
        series = sample_on_common_range([(sharp_label, sharp)], [(vague_label, vague)])
        observed = belief.get_value(prediction.observed)
        if not series[-1].x[0] <= observed <= series[-1].x[-1]:
            return None
        caption = "Each curve is one claim's prediction." + note
        return PlotSpec("possible data", series, caption, markers=(("data", observed),))


def _get_distribution(belief: Belief, variable: ParametricVariable) -> Distribution:
    return belief.get_distribution(Single("fit", variable, Role.PRIOR))


def _build_fit_step(
    name: str, variable: ParametricVariable, argument: str, description: str, reason: str
) -> Step:
    is_discrete = variable.family.is_discrete
    call = calls.EXACTLY if is_discrete else calls.DENSITY
    template = calls.build_template(variable, call)
    return Step(
        name,
        description.removeprefix("the "),
        calls.build_call(variable, call, argument),
        question=template and f"What is {description}? Fill in “{template}” and I'll work it out.",
        rule=template and f"The calculator does this. Fill in: /calc {template}",
        reason=reason,
        description=description,
        quantity_type=QuantityType.PROBABILITY if is_discrete else QuantityType.POSITIVE,
    )


def _build_alternative_step(name: str, description: str, expression: Expression) -> Step:
    return Step(
        name, description, expression, description=description, quantity_type=QuantityType.POSITIVE
    )


def _to_uniform_step(step: Step, trial_count_name: str) -> Step:
    """Return `step` as 1 ÷ (n + 1), which is its value under a flat prior."""
    return replace(
        step,
        expression=divide(1, add(trial_count_name, 1)),
        question=f"With a flat prior, how likely is any one count in {{{trial_count_name}}} tries?",
        rule="A flat prior makes every count equally likely. Count them, and include 0.",
    )


def _build_fit_chart(
    factor: Question, model: Model, labels: Sequence[str], names: Sequence[str]
) -> ValueBarsSpec:
    values = [model.get_value(name) for name in names]
    return ValueBarsSpec(
        tuple(labels),
        tuple(map(float, values)),
        tuple(format_number(value, 4) for value in values),
        render_caption(
            f"{factor.description} is {{{factor.name}}}: the first bar ÷ the second.", model
        ),
        highlighted_index=0,
        title="How well each predicted the data",
    )
