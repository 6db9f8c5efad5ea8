"""Choosing between actions: each one's expected loss, the best one, and the break-even chance."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, reduce
from math import isnan, sumprod
from statistics import fmean
from typing import Any

lazy import numpy as np

from content.chart_specs import ChartSpec, ValueBarsSpec
from content.expressions import Expression, add, divide, subtract
from content.models.base import MisconceptionValue, Model, divide_or_nan
from content.models.formulas import Formula
from content.models.functions import DistributionFunction
from content.models.queries.beliefs import Belief
from content.models.queries.forecasts import ForecastPosterior, Signal, StakesQuestion
from content.models.queries.moments import sum_products
from content.models.queries.question import Derivation
from content.models.question_charts import build_question_caption
from content.number_formatting import Number, format_number
from content.quantity_types import QuantityType, add_currency

_MAX_QUESTION_BAR_COUNT = 9
_LOSS_FORMULA = Formula(
    "expected loss =\n  p₁ × L₁ + p₂ × L₂ + …",
    (("p", "the chance of one case"), ("L", "what the action loses in that case")),
)
_CHOICE_REASON = (
    "You can't know which case you are in, but you can choose. Over many such choices, the action "
    "with the lowest average costs you least."
)


@dataclass(frozen=True)
class LossQuestion(StakesQuestion):
    """A question about the actions of `stakes`, whose answer is usually money."""

    @property
    def quantity_type(self) -> QuantityType:
        return QuantityType.MONEY

    def get_losses(self, belief: Belief) -> list[list[float]]:
        return [list(map(belief.get_value, row)) for row in self.stakes.losses]

    def compute_expected_losses(self, belief: Belief, signal: Signal | None = None) -> list[float]:
        probabilities = self.get_probabilities(belief, signal)
        return [sumprod(probabilities, row) for row in self.get_losses(belief)]

    def format_case(self, action_index: int, hypothesis_index: int) -> str:
        return f"{self.stakes.actions[action_index]}, if {self.stakes.hypotheses[hypothesis_index]}"

    def build_question_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        losses = {
            self.format_case(action_index, index): loss
            for action_index, row in enumerate(self.get_losses(belief))
            for index, loss in enumerate(row)
        }
        if len(losses) > _MAX_QUESTION_BAR_COUNT:
            return None
        caption = f"What each action loses in each case. {build_question_caption(model, self.name)}"
        return build_loss_bars("Losses", losses, model, caption)


@dataclass(frozen=True)
class ChoiceQuestion(LossQuestion):
    """A question about the choice that is made after `signal`, or with no forecast."""

    signal: Signal | None

    def list_expected_losses(self) -> tuple[ExpectedLoss, ...]:
        indexes = range(len(self.stakes.actions))
        return tuple(ExpectedLoss(self.subject, self.stakes, self.signal, i) for i in indexes)

    def format_query(self, function: str) -> str:
        return f"{function}({self.signal})" if self.signal else function

    @property
    def condition(self) -> str:
        return f" after {self.signal.phrase}" if self.signal else ""

    def build_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        losses = self.compute_expected_losses(belief, self.signal)
        if any(map(isnan, losses)):  # the chance of `signal` underflowed
            return None
        caption = f"The expected loss of each action{self.condition}. The least is best."
        bars = dict(zip(self.stakes.actions, losses, strict=True))
        return build_loss_bars("Expected loss", bars, model, caption, _find_least_index(losses))


@dataclass(frozen=True)
class ExpectedLoss(ChoiceQuestion):
    """The expected loss of action `index`."""

    index: int

    @property
    def query(self) -> str:
        return f"loss({self.index + 1}{f'|{self.signal}' if self.signal else ''})"

    @property
    def description(self) -> str:
        return f"the expected loss of {self.stakes.actions[self.index]}{self.condition}"

    @property
    def aliases(self) -> tuple[str, ...]:
        return ("loss",)

    def derive(self) -> Derivation:
        row, stakes = self.stakes.losses[self.index], self.stakes
        indexes = [i for i, name in enumerate(row) if name not in stakes.zero_losses] or [0]
        parts = tuple(
            ForecastPosterior(self.subject, stakes, self.signal, i) for i in indexes if self.signal
        )
        probabilities = [p.name for p in parts] or [self.probability_names[i] for i in indexes]
        return Derivation(
            sum_products(probabilities, [row[index] for index in indexes]),
            "Multiply each of the action's losses by its chance, and add them up.",
            "Over many occasions, each case turns up as often as its chance says. So this sum is "
            "what the action would cost you on average.",
            parts,
            formula=_LOSS_FORMULA,
        )

    def compute(self, belief: Belief) -> float:
        return self.compute_expected_losses(belief, self.signal)[self.index]

    def describe_method(self) -> str:
        return "List what this action loses in each case. Then weight each loss by its chance."

    def list_restatements(self) -> tuple[str, ...]:
        action = self.stakes.actions[self.index]
        return (
            f"Picture making this choice 100 times, and always picking {action}. What do you lose "
            "in all? Divide that by 100.",
            f"Someone offers to pay whatever {action} ends up costing you. What fee would let "
            "them just break even over many years?",
        )

    def enumerate_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        losses = self.get_losses(belief)[self.index]
        probabilities = self.get_probabilities(belief, self.signal)
        yield "worst-case", max(losses)
        yield "likeliest-state-only", losses[probabilities.index(max(probabilities))]

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        losses = self.get_losses(belief)[self.index]
        probabilities = self.get_probabilities(belief, self.signal)
        if len(losses) == 2:
            yield "probabilities-swapped", sumprod(probabilities[::-1], losses)
        if self.signal:
            yield "no-update", self.compute_expected_losses(belief)[self.index]
        for index, loss in enumerate(self.compute_expected_losses(belief, self.signal)):
            if index != self.index:
                yield "other-action", loss
        yield "losses-averaged", fmean(losses)


@dataclass(frozen=True)
class LeastLoss(ChoiceQuestion):
    @property
    def query(self) -> str:
        return self.format_query("least_loss")

    @property
    def description(self) -> str:
        return f"the expected loss of the best action{self.condition}"

    @property
    def label(self) -> str:
        return f"Least expected loss{self.condition}"

    @property
    def aliases(self) -> tuple[str, ...]:
        return "least", "lowest", "best", "loss"

    def derive(self) -> Derivation:
        parts = self.list_expected_losses()
        return Derivation(
            build_minimum([part.name for part in parts]),
            "Take the least of the actions' expected losses.",
            _CHOICE_REASON,
            parts,
        )

    def compute(self, belief: Belief) -> float:
        return min(self.compute_expected_losses(belief, self.signal))

    def describe_method(self) -> str:
        return "Find the expected loss of each action, and then compare them."

    def list_restatements(self) -> tuple[str, ...]:
        return (
            "If you choose as well as you can, what do you still lose on average?",
            "Picture each action's average cost as a price tag. What does the cheapest one say?",
        )

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        for loss in self.compute_expected_losses(belief, self.signal):
            yield "other-action", loss


@dataclass(frozen=True)
class BestAction(LeastLoss):
    """The number of the action with the least expected loss, counted from 1."""

    @property
    def query(self) -> str:
        return self.format_query("best_action")

    @property
    def description(self) -> str:
        return f"the number of the best action{self.condition}"

    @property
    def label(self) -> str:
        return f"Best action{self.condition}"

    @property
    def quantity_type(self) -> QuantityType:
        return QuantityType.COUNT

    def derive(self) -> Derivation:
        parts = self.list_expected_losses()
        function = _get_list_function("position of the least of", _find_least_position, len(parts))
        return Derivation(
            function(*(part.name for part in parts)),
            "Pick the action with the least expected loss. The first one listed is number 1.",
            _CHOICE_REASON,
            parts,
        )

    def compute(self, belief: Belief) -> float:
        return _find_least_index(self.compute_expected_losses(belief, self.signal)) + 1

    def list_restatements(self) -> tuple[str, ...]:
        return (
            "If you had to make this choice every day, which action would cost you least?",
            "Picture each action's average cost as a price tag. Which one is the cheapest?",
        )

    def enumerate_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        rows, probabilities = self.get_losses(belief), self.get_probabilities(belief, self.signal)
        likeliest = probabilities.index(max(probabilities))
        yield "likeliest-state-only", _find_least_index([row[likeliest] for row in rows]) + 1
        yield "worst-case", _find_least_index(list(map(max, rows))) + 1

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        yield from ()


@dataclass(frozen=True)
class Regret(LossQuestion):
    """How much more the other of two actions loses than `best_index`, under hypothesis `index`."""

    index: int
    best_index: int

    @property
    def query(self) -> str:
        return f"regret({self.stakes.slugs[self.index]})"

    @property
    def mistake(self) -> str:
        action = self.stakes.actions[1 - self.best_index]
        return f"{action} in the “{self.stakes.hypotheses[self.index]}” case"

    @property
    def description(self) -> str:
        return f"the extra loss from {self.mistake}"

    def derive(self) -> Derivation:
        rows = self.stakes.losses
        return Derivation(
            subtract(rows[1 - self.best_index][self.index], rows[self.best_index][self.index]),
            "A mistake costs its own loss, minus the loss of the right action in that case.",
            "Whatever you would have lost anyway is not the mistake's fault, so we subtract it.",
        )

    def compute(self, belief: Belief) -> float:
        rows = self.get_losses(belief)
        return rows[1 - self.best_index][self.index] - rows[self.best_index][self.index]

    def describe_method(self) -> str:
        return "Look at that one case, and compare the two actions' losses."

    def list_restatements(self) -> tuple[str, ...]:
        return (
            f"It turns out to be “{self.stakes.hypotheses[self.index]}”, and you chose wrongly. "
            "How much would the other choice have saved?",
            "Picture two bills for the same day, one for each action. How far apart are they?",
        )

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        yield "other-loss-kept", self.get_losses(belief)[1 - self.best_index][self.index]

    def build_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        losses = (row[self.index] for row in self.get_losses(belief))
        caption = f"What each action loses in the “{self.stakes.hypotheses[self.index]}” case."
        bars = dict(zip(self.stakes.actions, losses, strict=True))
        return build_loss_bars("Losses", bars, model, caption, self.best_index)


@dataclass(frozen=True)
class BreakEven(LossQuestion):
    """The probability of the hypothesis of `miss` at which two actions tie."""

    miss: Regret

    @property
    def _false_alarm(self) -> Regret:
        return replace(self.miss, index=1 - self.miss.index, best_index=1 - self.miss.best_index)

    @property
    def query(self) -> str:
        index = self.miss.index
        return f"break_even({self.stakes.slugs[index]})" if index else "break_even"

    @property
    def description(self) -> str:
        hypothesis = self.stakes.hypotheses[self.miss.index]
        return f"the chance of “{hypothesis}” at which the two actions tie"

    @property
    def label(self) -> str:
        return f"Break-even chance of “{self.stakes.hypotheses[self.miss.index]}”"

    @property
    def quantity_type(self) -> QuantityType:
        return QuantityType.PROBABILITY

    def derive(self) -> Derivation:
        false_alarm, miss = self._false_alarm, self.miss
        legend = (("p", self.description), ("F", false_alarm.description), ("M", miss.description))
        return Derivation(
            divide(false_alarm.name, add(false_alarm.name, miss.name)),
            f"Divide the cost of {false_alarm.mistake} by the cost of both mistakes together.",
            "Each action risks one mistake. They tie when the two risks are equal on average: "
            "p × one cost = (1 − p) × the other. Solving for p gives this share.",
            (false_alarm, miss),
            formula=Formula("p = F ÷ (F + M)", legend),
        )

    def compute(self, belief: Belief) -> float:
        false_alarm = self._false_alarm.compute(belief)
        return false_alarm / (false_alarm + self.miss.compute(belief))

    def describe_method(self) -> str:
        return "There are two ways to choose wrongly. Find what each one costs, and compare them."

    def list_restatements(self) -> tuple[str, ...]:
        hypothesis = self.stakes.hypotheses[self.miss.index]
        return (
            f"How sure of “{hypothesis}” must you be before "
            f"{self.stakes.actions[self.miss.best_index]} is the better choice?",
            "Picture a seesaw with one mistake's cost on each end. The heavier one needs less "
            "chance to tip it. Where does it balance?",
        )

    def enumerate_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        yield "costs-ignored", 0.5
        yield "costs-swapped", 1 - self.compute(belief)

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        regrets = self._false_alarm, self.miss
        yield "odds", regrets[0].compute(belief) / regrets[1].compute(belief)
        first, second = (self.get_losses(belief)[1 - r.best_index][r.index] for r in regrets)
        yield "other-loss-kept", divide_or_nan(first, first + second)

    def build_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        bars = {
            self.format_case(1 - each.best_index, each.index): each.compute(belief)
            for each in (self._false_alarm, self.miss)
        }
        caption = "What each mistake costs. The break-even chance is the first one's share of both."
        return build_loss_bars("Cost of each mistake", bars, model, caption, 0)


def build_minimum(names: Sequence[str]) -> Expression:
    return _get_list_function("least of", _find_least, len(names))(*names)


def build_loss_bars(
    title: str,
    losses: Mapping[str, float],
    model: Model,
    caption: str,
    highlighted_index: int | None = None,
) -> ValueBarsSpec:
    labels = tuple(label.replace("“", "").replace("”", "") for label in losses)
    texts = tuple(_format_loss(loss, model.labels.currency) for loss in losses.values())
    return ValueBarsSpec(labels, tuple(losses.values()), texts, caption, highlighted_index, title)


def _format_loss(loss: float, currency: str) -> str:
    if not currency:
        return format_number(loss)
    # Rounding removes the float error of a whole amount, which is then shown with no decimals.
    return add_currency(QuantityType.MONEY.format_value(round(loss, 9), 2), currency)


def _find_least(*values: Any) -> Number:
    # Unlike `min`, this also takes the arrays of `enumerate_rounded_results`.
    least: Number = reduce(np.minimum, values)
    return least


def _find_least_index(values: Sequence[Number]) -> int:
    return values.index(min(values))


def _find_least_position(*values: Number) -> Number:
    return Fraction(_find_least_index(values) + 1)


@lru_cache(maxsize=32)
def _get_list_function(
    phrase: str, implementation: Callable[..., Number], count: int
) -> DistributionFunction:
    notation = f"{phrase} {', '.join(['{}'] * (count - 1))} and {{}}"
    name = phrase.replace(" ", "_")
    accepts_arrays = implementation is _find_least
    return DistributionFunction(name, implementation, notation, accepts_arrays=accepts_arrays)
