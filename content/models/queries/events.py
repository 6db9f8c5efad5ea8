"""Events: what a probability, odds or a Bayes factor is of."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from content.distributions import Distribution
from content.models.queries import calls
from content.models.queries.beliefs import Belief
from content.number_formatting import Number


class Bound(NamedTuple):
    name: str  # of the input that holds it
    is_inclusive: bool


class Run(NamedTuple):
    """Consecutive trials that all give one result."""

    length: int
    is_success: bool


@dataclass(frozen=True)
class Range:
    """The values between two bounds, of which one may be missing, or else those outside them."""

    low: Bound | None
    high: Bound | None
    is_negated: bool = False

    @property
    def is_point(self) -> bool:
        return self.low == self.high

    @property
    def bounds(self) -> list[Bound]:
        return [bound for bound in (self.low, self.high) if bound]

    def to_query(self, subject_name: str) -> str:
        if self.low and self.is_point:
            return f"{subject_name}{'!=' if self.is_negated else '='}{self.low.name}"
        low = f"{self.low.name}<{'=' if self.low.is_inclusive else ''}" if self.low else ""
        high = f"<{'=' if self.high.is_inclusive else ''}{self.high.name}" if self.high else ""
        return f"{'!' if self.is_negated else ''}{low}{subject_name}{high}"

    def describe(self, *, is_discrete: bool) -> str:
        """Return a template that completes "it is ..."."""
        low, high, negation = self.low, self.high, "not " if self.is_negated else ""
        if low and self.is_point:
            return f"{negation}exactly {{{low.name}}}"
        if low and high and (not is_discrete or (low.is_inclusive and high.is_inclusive)):
            return f"{negation}between {{{low.name}}} and {{{high.name}}}"
        phrases = (
            get_tail_call(bound, is_upper=bound is low, is_discrete=is_discrete).notation.format(
                f"{{{bound.name}}}"
            )
            for bound in self.bounds
        )
        return negation + " and ".join(phrases)

    def compute_probability(self, distribution: Distribution, belief: Belief) -> float:
        def compute_tail(bound: Bound, *, is_upper: bool) -> Number:
            call = get_tail_call(bound, is_upper=is_upper, is_discrete=True)
            return call.compute(distribution, belief.get_value(bound.name))

        if self.low and self.is_point:
            probability = calls.EXACTLY.compute(distribution, belief.get_value(self.low.name))
        else:
            above_low = compute_tail(self.low, is_upper=True) if self.low else 1
            below_high = compute_tail(self.high, is_upper=False) if self.high else 1
            probability = above_low + below_high - 1
        return float(1 - probability if self.is_negated else probability)

    def list_intervals(self, belief: Belief, *, is_discrete: bool) -> list[tuple[float, float]]:
        """Return the closed intervals to shade, which leave out the bar at an exclusive bound."""

        def get_edge(bound: Bound | None, direction: int, *, is_inside: bool) -> float:
            if not bound:
                return -direction * math.inf
            value = belief.get_value(bound.name)
            if bound.is_inclusive == is_inside or not is_discrete:
                return value
            return value + (direction if is_inside else -direction) * 1e-9 * max(abs(value), 1e-9)

        is_inside = not self.is_negated
        low = get_edge(self.low, 1, is_inside=is_inside)
        high = get_edge(self.high, -1, is_inside=is_inside)
        return [(low, high)] if is_inside else [(-math.inf, low), (high, math.inf)]


@dataclass(frozen=True)
class Event:
    """A range of a subject's values, some of its cells, or both.

    A *cell* is a hypothesis, an entry of a joint table, or a pair of two groups' hypotheses.
    """

    query: str  # its canonical text
    claim: str  # a template: "the true rate is above {threshold}", or "“spam”"
    is_clause: bool  # whether `claim` follows "that", and not "of"
    range: Range | None = None
    indexes: tuple[int, ...] | None = None  # of the cells in which it happens
    condition_indexes: tuple[int, ...] | None = None  # of the cells that are known to hold
    condition: str = ""  # those cells in words: "“row 2”"
    unconditional_indexes: tuple[int, ...] = ()  # `indexes`, before the condition removed any
    # For a two-sided range, whether it is far enough up for its upper tails to be the small ones.
    uses_upper_tails: bool = False
    run: Run | None = None  # set if the event is a run that is short enough to work by hand

    def describe(self, noun: str) -> str:
        """Return a phrase such as "the chance that it is above 3", for the `noun` "chance"."""
        return f"the {noun} {'that' if self.is_clause else 'of'} {self.claim}"


def get_tail_call(bound: Bound, *, is_upper: bool, is_discrete: bool) -> calls.Call:
    """Return the call for the tail beyond `bound`. On a curve, the bound itself has no chance."""
    is_inclusive = bound.is_inclusive and is_discrete
    if is_upper:
        return calls.AT_LEAST if is_inclusive else calls.ABOVE
    return calls.AT_MOST if is_inclusive else calls.BELOW
