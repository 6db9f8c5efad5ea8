"""The mode, the median, other quantiles, and the ends of intervals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from content.chart_specs import ChartSpec
from content.expressions import add, divide, multiply, subtract
from content.models import families
from content.models.base import MisconceptionValue, Model
from content.models.formulas import Formula
from content.models.functions import Z_SCORE
from content.models.queries import calls
from content.models.queries.beliefs import Belief
from content.models.queries.charts import build_plot
from content.models.queries.moments import Location, reduce_subject
from content.models.queries.question import Derivation
from content.models.queries.subjects import Pair, Single
from content.models.steps import Step
from content.models.variables import TableVariable
from content.quantity_types import QuantityType

_MAX_RUNNING_TOTAL_TERMS = 12
_CALCULATOR_HINT = "The calculator finds quantiles: /calc normal(10, 2) quantile 0.25"
_QUANTILE_FORMULA = Formula(
    "P(X ≤ q) = p", (("q", "the quantile: the value to find"), ("p", "the share below it"))
)


@dataclass(frozen=True)
class Mode(Location):
    @property
    def query(self) -> str:
        return f"mode({self.subject.name})"

    @property
    def description(self) -> str:
        return f"the most likely value of {self.variable.description}"

    @property
    def aliases(self) -> tuple[str, ...]:
        return "mode", "peak", "map"

    def derive(self) -> Derivation:
        variable, parts = reduce_subject(self.subject)
        return Derivation(
            calls.build_call(variable, calls.MODE),
            "The mode is the value with the highest chance: the peak.",
            "If only an exact hit counts, the likeliest value is the best bet.",
            parts,
            formula=Formula("mode = v with the highest p", (("v", "a value"), ("p", "its chance"))),
        )

    def compute(self, belief: Belief) -> float:
        return belief.get_distribution(self.subject).mode()

    def describe_method(self) -> str:
        return "Look for the peak: the single most likely value."

    def list_restatements(self) -> tuple[str, ...]:
        return (
            "If you had to bet on one exact value, which would you pick?",
            "Picture the chances as a hill. Where is its top?",
        )

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        distribution = belief.get_distribution(self.subject)
        yield "mean-for-mode", distribution.mean()
        yield "median-for-mode", distribution.ppf(0.5)


@dataclass(frozen=True)
class Quantile(Location):
    """The least value with the value `share` of the probability at or below it."""

    share: str

    @property
    def query(self) -> str:
        return f"quantile({self.subject.name},{self.share})"

    @property
    def description(self) -> str:
        return f"the {{{self.share}:%}} quantile of {self.variable.description}"

    @property
    def aliases(self) -> tuple[str, ...]:
        return ("quantile",)

    def derive(self) -> Derivation:
        return self.derive_quantile(
            self.share,
            "Start from the lowest value, and add up the chances until they reach that share.",
            "A quantile is a tail probability backwards: you know the share, and want the value.",
        )

    def derive_quantile(
        self, share: str, rule: str, reason: str, steps: tuple[Step, ...] = ()
    ) -> Derivation:
        variable, parts = reduce_subject(self.subject)
        template = calls.build_template(variable, calls.QUANTILE)
        return Derivation(
            calls.build_call(variable, calls.QUANTILE, share),
            f"{rule} {_CALCULATOR_HINT}" if template else rule,
            reason,
            parts,
            steps,
            template,
            _QUANTILE_FORMULA,
        )

    def list_alternative_steps(self) -> tuple[Step, ...]:
        """Return a table's running totals, or a normal quantile's z-score and distance."""
        if isinstance(subject := self.subject, Single) and isinstance(
            subject.variable, TableVariable
        ):
            return _build_running_totals(subject.name, subject.variable.probabilities)
        variable, _ = reduce_subject(self.subject)
        if variable.family is not families.NORMAL:
            return ()
        z_name, sd = f"z({self.query})", variable.parameters[1]
        z_score = Step(
            z_name,
            "z-score",
            Z_SCORE(self._share_below),
            description="how many SDs that quantile is from the mean",
            quantity_type=QuantityType.REAL,
            aliases=("z",),
        )
        distance = Step(
            f"distance({self.query})",
            "Distance from the mean",
            multiply(z_name, sd),
            description="how far that quantile is from the mean",
            quantity_type=QuantityType.REAL,
        )
        return z_score, distance

    @property
    def _share_below(self) -> str:
        return self.share

    def compute(self, belief: Belief) -> float:
        return belief.get_distribution(self.subject).ppf(belief.get_value(self.share))

    def describe_method(self) -> str:
        return "Look for the value that has the right share of the probability below it."

    def list_restatements(self) -> tuple[str, ...]:
        return (
            f"Which value are you {{{self.share}:%}} sure that it stays under?",
            f"Picture 100 equally likely outcomes in order. Walk {{{self.share}:%}} of the way "
            "along. Which value is there?",
        )

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        yield "other-tail", belief.get_distribution(self.subject).isf(belief.get_value(self.share))


@dataclass(frozen=True)
class Median(Quantile):
    """A quantile whose `share` is one half."""

    @property
    def query(self) -> str:
        return f"median({self.subject.name})"

    @property
    def description(self) -> str:
        return f"the median of {self.variable.description}"

    @property
    def aliases(self) -> tuple[str, ...]:
        return "median", "middle"

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        distribution = belief.get_distribution(self.subject)
        yield "mean-for-median", distribution.mean()
        yield "mode-for-median", distribution.mode()
        if isinstance(self.subject, Single) and isinstance(self.subject.variable, TableVariable):
            values = self.subject.variable.values
            yield "values-averaged", sum(map(belief.get_value, values)) / len(values)


@dataclass(frozen=True)
class IntervalEnd(Quantile):
    """One end of an interval that holds `share`: the central one, or else the shortest."""

    is_upper: bool
    is_shortest: bool

    @property
    def _end(self) -> str:
        return "upper" if self.is_upper else "lower"

    @property
    def query(self) -> str:
        kind = "hdi" if self.is_shortest else "interval"
        return f"{self._end}({kind}({self.subject.name},{self.share}))"

    @property
    def _share_below(self) -> str:
        return f"{self._end}_share({self.share})"

    @property
    def _interval(self) -> str:
        return f"the {'shortest ' if self.is_shortest else ''}{{{self.share}:%}} interval"

    @property
    def description(self) -> str:
        return f"the {self._end} end of {self._interval} for {self.variable.description}"

    @property
    def aliases(self) -> tuple[str, ...]:
        return self._end, "high" if self.is_upper else "low"

    def derive(self) -> Derivation:
        if self.is_shortest:
            variable, parts = reduce_subject(self.subject)
            call = calls.SHORTEST_UPPER if self.is_upper else calls.SHORTEST_LOWER
            return Derivation(
                calls.build_call(variable, call, self.share),
                "Take the likeliest values first, until they hold the share that you need.",
                "The likeliest values pack the most probability into the least width.",
                parts,
                formula=Formula(
                    "P(L ≤ X ≤ U) = p",
                    (("L, U", "the ends, as close together as possible"), ("p", "the level")),
                ),
            )
        tail = Step(
            self._share_below,
            f"Share below the {self._end} end",
            divide((add if self.is_upper else subtract)(1, self.share), 2),
            question=f"A central {{{self.share}:%}} interval leaves equal tails. What share lies "
            f"below its {self._end} end?",
            rule="Split what the interval leaves out equally between the two tails.",
            reason="The truth could be too low for the interval, or too high. To be fair to both "
            "sides, each gets half of what is left out.",
            description=f"the share of the probability below the {self._end} end",
        )
        return self.derive_quantile(
            tail.name,
            "An end of the interval is the value with that share below it.",
            "Cutting off both tails leaves just the share that you want in the middle.",
            (tail,),
        )

    def compute(self, belief: Belief) -> float:
        return self._compute_end(belief, belief.get_value(self.share), is_shortest=self.is_shortest)

    def _compute_end(self, belief: Belief, level: float, *, is_shortest: bool) -> float:
        distribution = belief.get_distribution(self.subject)
        if is_shortest:
            return calls.find_interval_once(distribution, level)[self.is_upper]
        return (distribution.isf if self.is_upper else distribution.ppf)((1 - level) / 2)

    def describe_method(self) -> str:
        if self.is_shortest:
            return "Look for the narrowest range that holds that much of the probability."
        return "Cut equal tails off both sides. Each end is a quantile."

    def list_restatements(self) -> tuple[str, ...]:
        return (
            f"You want a range that you are {{{self.share}:%}} sure holds "
            f"{self.variable.description}. Where does it {'stop' if self.is_upper else 'start'}?",
            "Picture the chances as a loaf. Trim off the two crusts. Where do you cut?",
        )

    def enumerate_optional_misconceptions(self, belief: Belief) -> Iterator[MisconceptionValue]:
        level = belief.get_value(self.share)
        if self.is_shortest:
            yield "central-for-shortest", self._compute_end(belief, level, is_shortest=False)
        else:
            yield "tails-not-split", self._compute_end(belief, 2 * level - 1, is_shortest=False)

    def build_chart(self, belief: Belief, model: Model) -> ChartSpec | None:
        level = belief.get_value(self.share)
        if isinstance(self.subject, Pair) and not reduce_subject(self.subject)[1]:
            return build_plot(self, belief, model)
        lower, upper = (
            IntervalEnd(self.subject, self.share, is_upper, self.is_shortest)._compute_end(
                belief, level, is_shortest=self.is_shortest
            )
            for is_upper in (False, True)
        )
        caption = f"Shaded: {self._interval} for {self.variable.description}."
        return build_plot(self, belief, model, shaded=[(lower, upper)], caption=caption)


def _build_running_totals(subject_name: str, probabilities: Sequence[str]) -> tuple[Step, ...]:
    return tuple(
        Step(
            f"running_total({subject_name},{count})",
            "Running total",
            add(*probabilities[:count]),
            description=f"the chances of the first {count} values, added up",
        )
        for count in range(2, min(len(probabilities), _MAX_RUNNING_TOTAL_TERMS))
    )
