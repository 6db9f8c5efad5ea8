"""A forecast that gives a warning or an all clear, and the belief after each result."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from math import isnan, sumprod

from content.chart_specs import ChartSpec, ValueBarsSpec
from content.expressions import add, divide, multiply, subtract
from content.models.base import MisconceptionValue, Model
from content.models.formulas import BAYES_LAW, Formula
from content.models.queries.beliefs import Belief
from content.models.queries.question import Derivation, Question
from content.models.queries.stakes import Stakes
from content.models.queries.subjects import Single
from content.models.steps import Step
from content.models.tabular.hypotheses import compute_posterior, enumerate_update_misconceptions
from content.models.variables import TableVariable
from content.number_formatting import format_percent
from content.quantity_types import QuantityType

_PLACES = 3


class Signal(StrEnum):
    """A result of the forecast. The values are the names in a query."""

    WARNING = "warning"
    ALL_CLEAR = "all_clear"

    @property
    def phrase(self) -> str:
        return "a warning" if self is Signal.WARNING else "an all clear"


@dataclass(frozen=True)
class StakesQuestion(Question):
    """A question about a `subject` whose variable is a table, with `stakes` on its hypotheses."""

    subject: Single
    stakes: Stakes

    @property
    def stage(self) -> str:
        """Shared by the questions that repeat one calculation, of which a learner does one."""
        return ""

    @property
    def probability_names(self) -> tuple[str, ...]:
        assert isinstance(self.subject.variable, TableVariable)
        return self.subject.variable.probabilities

    def get_probabilities(self, belief: Belief, signal: Signal | None = None) -> list[float]:
        """Return each hypothesis's probability, after `signal` if there is one."""
        priors = list(map(belief.get_value, self.probability_names))
        if not signal:
            return priors
        likelihoods = self.get_likelihoods(belief, signal)
        return [compute_posterior(priors, likelihoods, index) for index in range(len(priors))]

    def get_likelihoods(self, belief: Belief, signal: Signal) -> list[float]:
        chances = map(belief.get_value, self.stakes.warnings)
        return [chance if signal is Signal.WARNING else 1 - chance for chance in chances]

    def describe_undefined_result(self) -> str:
        return "this forecast always gives the same result"

    def iter_own_steps(self) -> Iterator[Step]:
        *steps, last = super().iter_own_steps()
        yield from steps
        yield replace(last, stage=self.stage)


@dataclass(frozen=True)
class SignalChance(StakesQuestion):
    signal: Signal

    @property
    def query(self) -> str:
        return f"p({self.signal})"

    @property
    def description(self) -> str:
        return f"the chance of {self.signal.phrase}"

    @property
    def quantity_type(self) -> QuantityType:
        return QuantityType.PROBABILITY

    def get_product_name(self, index: int) -> str:
        return f"product({self.stakes.slugs[index]},{self.signal})"

    def derive(self) -> Derivation:
        products = tuple(map(self._build_product_step, range(len(self.stakes.slugs))))
        return Derivation(
            add(*(step.name for step in products)),
            f"Add up all the ways to get {self.signal.phrase}.",
            "The forecast can say this in any of the cases. Only one is true, so we add.",
            steps=products,
        )

    def _build_product_step(self, index: int) -> Step:
        event = f"“{self.stakes.hypotheses[index]}” and {self.signal.phrase}"
        warning, rule = self.stakes.warnings[index], "Multiply each case's chance by its chance of"
        is_warning = self.signal is Signal.WARNING
        return Step(
            self.get_product_name(index),
            f"Chance of {event}",
            multiply(
                self.probability_names[index], warning if is_warning else subtract(1, warning)
            ),
            question=f"What is the chance of both {event}?",
            rule=f"{rule} {'a' if is_warning else 'no'} warning.",
            reason="That case must be true, and the forecast must then say this. For a share of a "
            "share, we multiply.",
            description=f"the chance of both {event}",
            stage=f"product({self.signal})",
            hypothesis=self.stakes.hypotheses[index],
        )

    def compute(self, belief: Belief) -> float:
        return sumprod(self.get_probabilities(belief), self.get_likelihoods(belief, self.signal))

    def describe_method(self) -> str:
        return f"Find the chance of {self.signal.phrase} in each case, and weight it by that case."

    def list_restatements(self) -> tuple[str, ...]:
        return (
            f"Picture 100 occasions like this one. On how many do you get {self.signal.phrase}?",
            f"Count every time the forecast gives {self.signal.phrase}, rightly or wrongly. "
            "What share of all its forecasts is that?",
        )

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        yield "complement", 1 - self.compute(belief)
        yield "unweighted-total", sum(self.get_likelihoods(belief, self.signal))

    def build_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        chances = {each.phrase: replace(self, signal=each).compute(belief) for each in Signal}
        caption = "How often the forecast gives each result."
        return _build_chance_bars("Chance of each result", chances, caption, self.signal)


@dataclass(frozen=True)
class ForecastPosterior(StakesQuestion):
    """The probability of hypothesis `index` after `signal`."""

    signal: Signal
    index: int

    @property
    def query(self) -> str:
        return f"p({self.stakes.slugs[self.index]}|{self.signal})"

    @property
    def _hypothesis(self) -> str:
        return self.stakes.hypotheses[self.index]

    @property
    def description(self) -> str:
        return f"the chance of “{self._hypothesis}” after {self.signal.phrase}"

    @property
    def quantity_type(self) -> QuantityType:
        return QuantityType.PROBABILITY

    @property
    def stage(self) -> str:
        return f"posterior({self.signal})"

    @property
    def aliases(self) -> tuple[str, ...]:
        return (self._hypothesis,)

    def derive(self) -> Derivation:
        total = SignalChance(self.subject, self.stakes, self.signal)
        legend = (("H", f"“{self._hypothesis}”"), ("E", self.signal.phrase))
        return Derivation(
            divide(total.get_product_name(self.index), total.name),
            f"Find that case's share of all the ways to get {self.signal.phrase}.",
            "A forecast is evidence like any other. Once you have heard it, only the ways to get "
            "that result are left, so we divide by their total.",
            (total,),
            formula=Formula(BAYES_LAW.text, legend),
        )

    def compute(self, belief: Belief) -> float:
        return self.get_probabilities(belief, self.signal)[self.index]

    def describe_method(self) -> str:
        return f"Treat {self.signal.phrase} as evidence, and update as usual."

    def list_restatements(self) -> tuple[str, ...]:
        return (
            f"Look only at the times with {self.signal.phrase}. What share of them turn out to be "
            f"“{self._hypothesis}”?",
            f"You have just heard {self.signal.phrase}. How much should you believe "
            f"“{self._hypothesis}” now?",
        )

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        priors = self.get_probabilities(belief)
        likelihoods = self.get_likelihoods(belief, self.signal)
        yield "wrong-evidence", compute_posterior(priors, [1 - p for p in likelihoods], self.index)
        yield from enumerate_update_misconceptions(priors, likelihoods, self.index, _PLACES)

    def build_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        chances = {"no forecast": self.get_probabilities(belief)[self.index]}
        for signal in Signal:
            if not isnan(chance := replace(self, signal=signal).compute(belief)):
                chances[signal.phrase] = chance
        if self.signal.phrase not in chances:  # its chance underflowed
            return None
        caption = f"The chance of “{self._hypothesis}” after each result of the forecast."
        return _build_chance_bars(f"Chance of “{self._hypothesis}”", chances, caption, self.signal)


def _build_chance_bars(
    title: str, chances: Mapping[str, float], caption: str, signal: Signal
) -> ValueBarsSpec:
    texts = tuple(map(format_percent, chances.values()))
    index = list(chances).index(signal.phrase)
    return ValueBarsSpec(tuple(chances), tuple(chances.values()), texts, caption, index, title)
