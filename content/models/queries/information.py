"""The value of seeing a forecast before choosing: a perfect one, or the one that is given."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import sumprod
from operator import mul

from content.chart_specs import ChartSpec
from content.expressions import subtract
from content.models.base import MisconceptionValue, Model
from content.models.formulas import Formula
from content.models.queries.beliefs import Belief
from content.models.queries.decisions import (
    LeastLoss,
    LossQuestion,
    build_loss_bars,
    build_minimum,
)
from content.models.queries.forecasts import Signal, SignalChance
from content.models.queries.moments import sum_products
from content.models.queries.question import Derivation
from content.models.steps import Step
from content.quantity_types import QuantityType


@dataclass(frozen=True)
class ForecastQuestion(LossQuestion):
    is_perfect: bool

    @property
    def forecast(self) -> str:
        return "a perfect forecast" if self.is_perfect else "the forecast"

    def build_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        bars = {"no forecast": min(self.compute_expected_losses(belief))}
        for is_perfect in dict.fromkeys([self.is_perfect, True]):
            informed = InformedLoss(self.subject, self.stakes, is_perfect)
            bars[f"with {informed.forecast}"] = informed.compute(belief)
        caption = "Your expected loss if you choose well. A forecast is worth the drop."
        return build_loss_bars("Expected loss", bars, model, caption, 1)


@dataclass(frozen=True)
class InformedLoss(ForecastQuestion):
    """The expected loss of choosing the best action after each result of the forecast."""

    @property
    def query(self) -> str:
        return "informed_loss" if self.is_perfect else "forecast_loss"

    @property
    def description(self) -> str:
        return f"the expected loss with {self.forecast}"

    def derive(self) -> Derivation:
        reason = (
            "You don't know yet what the forecast will say, only that you will act on it. So we "
            "average over its results."
        )
        if self.is_perfect:
            steps = tuple(map(self._build_case_step, range(len(self.stakes.slugs))))
            return Derivation(
                sum_products(self.probability_names, [step.name for step in steps]),
                "Multiply each case's least loss by that case's chance, and add them up.",
                reason,
                steps=steps,
            )
        chances = [SignalChance(self.subject, self.stakes, signal) for signal in Signal]
        losses = [LeastLoss(self.subject, self.stakes, signal) for signal in Signal]
        return Derivation(
            sum_products([each.name for each in chances], [each.name for each in losses]),
            "Multiply the least loss after each result by that result's chance, and add them up.",
            reason,
            (*losses, *chances),
        )

    def _build_case_step(self, index: int) -> Step:
        hypothesis = self.stakes.hypotheses[index]
        return Step(
            f"case_loss({self.stakes.slugs[index]})",
            f"Least loss if you know it is “{hypothesis}”",
            build_minimum([row[index] for row in self.stakes.losses]),
            question=f"If you knew it was “{hypothesis}”, what would the best action lose?",
            rule="In each case, take the action that loses least.",
            reason="A perfect forecast tells you the case before you choose. So you never make a "
            "mistake, though the right action may still cost something.",
            description=f"the least loss in the “{hypothesis}” case",
            quantity_type=QuantityType.MONEY,
            stage="case_loss",
            hypothesis=hypothesis,
        )

    def compute(self, belief: Belief) -> float:
        if self.is_perfect:
            least_losses = list(map(min, zip(*self.get_losses(belief), strict=True)))
            return sumprod(self.get_probabilities(belief), least_losses)
        probabilities, rows = self.get_probabilities(belief), self.get_losses(belief)
        products = (list(map(mul, probabilities, self.get_likelihoods(belief, s))) for s in Signal)
        return sum(min(sumprod(weights, row) for row in rows) for weights in products)

    def describe_method(self) -> str:
        return "Take each thing that the forecast could say. What would you do then, and lose?"

    def list_restatements(self) -> tuple[str, ...]:
        return (
            f"You always get {self.forecast} first, and act on it. What do you lose on average?",
            "Picture 100 occasions, sorted by what the forecast said. In each pile you make the "
            "best choice. What is your loss per occasion?",
        )

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        yield "forecast-unused", min(self.compute_expected_losses(belief))
        if not self.is_perfect:
            perfect = InformedLoss(self.subject, self.stakes, is_perfect=True)
            yield "forecast-as-perfect", perfect.compute(belief)


@dataclass(frozen=True)
class InformationValue(ForecastQuestion):
    @property
    def _informed_loss(self) -> InformedLoss:
        return InformedLoss(self.subject, self.stakes, self.is_perfect)

    @property
    def query(self) -> str:
        return "information_value" if self.is_perfect else "forecast_value"

    @property
    def description(self) -> str:
        return f"the value of {self.forecast}"

    @property
    def aliases(self) -> tuple[str, ...]:
        return "value", "worth"

    def derive(self) -> Derivation:
        before, after = LeastLoss(self.subject, self.stakes, None), self._informed_loss
        legend = (
            ("without", f"{before.description}, with no forecast"),
            ("with", after.description),
        )
        return Derivation(
            subtract(before.name, after.name),
            "Subtract your expected loss with the forecast from your best one without it.",
            "A forecast changes nothing but your choice. It is worth what those better choices "
            "save, and paying more would leave you worse off.",
            (before, after),
            formula=Formula("value = without − with", legend),
        )

    def compute(self, belief: Belief) -> float:
        return min(self.compute_expected_losses(belief)) - self._informed_loss.compute(belief)

    def describe_method(self) -> str:
        return "Compare two expected losses: choosing now, and choosing after the forecast."

    def list_restatements(self) -> tuple[str, ...]:
        return (
            f"How much does {self.forecast} save you, on average?",
            "Picture two people who both choose as well as they can. Only one gets the forecast. "
            "How much less does that one lose per occasion?",
        )

    def enumerate_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        yield "remaining-loss-for-value", self._informed_loss.compute(belief)

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        least, *others = sorted(self.compute_expected_losses(belief))
        yield "whole-loss", least
        if not self.is_perfect:
            perfect = InformationValue(self.subject, self.stakes, is_perfect=True)
            yield "forecast-as-perfect", perfect.compute(belief)
        for loss in others:
            yield "wrong-baseline", loss - self._informed_loss.compute(belief)
