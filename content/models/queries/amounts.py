"""The best amount to choose, when too little and too much have different costs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from content.chart_specs import ChartSpec
from content.expressions import add, divide
from content.models.base import MisconceptionValue, Model
from content.models.formulas import Formula
from content.models.queries.beliefs import Belief
from content.models.queries.charts import build_plot
from content.models.queries.decisions import build_loss_bars
from content.models.queries.quantiles import Quantile
from content.models.queries.question import Derivation, Question
from content.models.queries.stakes import COST_DESCRIPTIONS, SHORTAGE_KEY, SURPLUS_KEY
from content.quantity_types import QuantityType

CRITICAL_SHARE = "critical_share"


@dataclass(frozen=True)
class CriticalShare(Question):
    """The probability of having enough that makes the expected loss least."""

    @property
    def query(self) -> str:
        return CRITICAL_SHARE

    @property
    def description(self) -> str:
        return "the share of the time that you should have enough"

    @property
    def label(self) -> str:
        return "Critical share"

    @property
    def quantity_type(self) -> QuantityType:
        return QuantityType.PROBABILITY

    def derive(self) -> Derivation:
        legend = (("S", COST_DESCRIPTIONS[SHORTAGE_KEY]), ("L", COST_DESCRIPTIONS[SURPLUS_KEY]))
        return Derivation(
            divide(SHORTAGE_KEY, add(SHORTAGE_KEY, SURPLUS_KEY)),
            "Divide the cost of one too few by the two costs together.",
            "One more unit saves a shortage if it is needed, and is left over if not. Keep adding "
            "units until those two risks cost the same on average. That happens at this share.",
            formula=Formula("share = S ÷ (S + L)", legend),
        )

    def compute(self, belief: Belief) -> float:
        shortage, surplus = map(belief.get_value, COST_DESCRIPTIONS)
        return shortage / (shortage + surplus)

    def describe_method(self) -> str:
        return "Compare the two costs. The more a shortage hurts, the more often you want enough."

    def list_restatements(self) -> tuple[str, ...]:
        return (
            "Out of 100 days, on how many should you have enough? Give it as a share.",
            "Put the two costs end to end. What share of that length is the cost of running short?",
        )

    def enumerate_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        yield "costs-ignored", 0.5
        yield "costs-swapped", 1 - self.compute(belief)

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        smaller, larger = sorted(map(belief.get_value, COST_DESCRIPTIONS))
        yield "odds", smaller / larger
        yield "odds", larger / smaller

    def build_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        costs = map(belief.get_value, COST_DESCRIPTIONS)
        bars = dict(zip(("one too few", "one too many"), costs, strict=True))
        caption = "What each mistake costs. The critical share is the first one's share of both."
        return build_loss_bars("Cost of each mistake", bars, model, caption, 0)


@dataclass(frozen=True)
class BestAmount(Quantile):
    """The quantile whose `share` is CRITICAL_SHARE."""

    @property
    def query(self) -> str:
        return f"best_amount({self.subject.name})"

    @property
    def description(self) -> str:
        return f"the best amount to allow for {self.variable.description}"

    @property
    def label(self) -> str:
        return f"Best amount for {self.variable.description}"

    @property
    def aliases(self) -> tuple[str, ...]:
        return "best", "amount", "quantile"

    def derive(self) -> Derivation:
        derivation = self.derive_quantile(
            self.share,
            "Find the amount that is enough for that share of the time.",
            "Below this amount, one more unit saves more than it risks. Above it, it risks more.",
        )
        return derivation._replace(parts=(*derivation.parts, CriticalShare(self.subject)))

    def describe_method(self) -> str:
        return "Use the two costs to find how often you want enough. Then find that quantile."

    def list_restatements(self) -> tuple[str, ...]:
        return (
            "How much should you have ready, so that shortages and leftovers together cost least?",
            "Picture 100 days in order, from the quietest to the busiest. The costs tell you how "
            "far along to go. What amount is there?",
        )

    def enumerate_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        distribution = belief.get_distribution(self.subject)
        yield "costs-ignored", distribution.ppf(0.5)
        yield "costs-swapped", distribution.ppf(1 - belief.get_value(self.share))

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        yield "costs-ignored", belief.get_distribution(self.subject).mean()

    def build_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        shaded = [(-math.inf, self.compute(belief))]
        caption = f"Shaded: where {{{self.name}}} is enough. That is the best amount."
        return build_plot(self, belief, model, shaded=shaded, marker="best", caption=caption)
