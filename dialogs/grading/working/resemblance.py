"""Find the step that an incorrect calculation was meant to be, by its shape and its numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from content.models.steps import Step
from dialogs.grading.working.quantities import Route
from dialogs.grading.working.terms import Interval, Operator, Term
from dialogs.grading.working.tracing import Line

_MAX_OPERAND_COUNT = 16
_MAX_DEPTH = 4


class Match(NamedTuple):
    """How a learner's term compares with one in a step."""

    score: int = 0  # the number of operands that agree
    differences: tuple[tuple[Term, Term], ...] = ()  # (the learner's operand, the step's)


class Resemblance(NamedTuple):
    step: Step
    match: Match


class StepMatcher:
    """Compares the lines of one message with the steps of a route."""

    def __init__(self, route: Route) -> None:
        self._route = route
        self._resemblances: dict[Line, Resemblance | None] = {}
        self._intervals: dict[Term, Interval] = {}

    def find_resemblance(self, line: Line) -> Resemblance | None:
        """Return the step that is most like `line`. The asked value's own wins a tie."""
        if line not in self._resemblances:
            self._resemblances[line] = max(
                (
                    Resemblance(step, self._match_operands(line, line.term, pattern, 0))
                    for step, pattern in self._route.patterns.items()
                    if _has_same_operator(line.term, pattern)
                ),
                key=lambda resemblance: resemblance.match.score,
                default=None,
            )
        return self._resemblances[line]

    def is_attempt_at(self, line: Line, pattern: Term) -> bool:
        """Return whether `line` shares a number with `pattern`, in position if it has its shape."""
        if _has_same_operator(line.term, pattern):
            return self._match_operands(line, line.term, pattern, 0).score > 0
        values = {leaf.value for leaf in pattern.iter_leaves()}
        return any(leaf.value in values for leaf in line.origins)

    def _match(self, line: Line, term: Term, pattern: Term, depth: int) -> Match:
        if self._has_value(line, term, pattern):
            return Match(2 if term.operands else 1)
        if depth < _MAX_DEPTH:
            definition = self._route.patterns_by_name.get(pattern.name, pattern)
            if _has_same_operator(term, definition):
                match = self._match_operands(line, term, definition, depth)
                # Agreement inside an operand counts for less than agreement of the whole.
                return Match(min(match.score, 2), match.differences)
        return Match(0, ((term, pattern),))

    def _has_value(self, line: Line, term: Term, pattern: Term) -> bool:
        if origin := line.origins.get(term):
            if any(quantity.name == pattern.name for quantity in origin.quantities):
                return True
            # An incorrect result still stands for the step that it was meant to be.
            for source in origin.sources:
                resemblance = None if source.quantities else self.find_resemblance(source)
                if (
                    resemblance
                    and resemblance.match.score
                    and resemblance.step.name == pattern.name
                ):
                    return True
        if term not in self._intervals:
            self._intervals[term] = line.evaluate(term)
        if pattern not in self._intervals:
            self._intervals[pattern] = pattern.evaluate({})
        return self._intervals[term].contains(self._intervals[pattern].middle)

    def _match_operands(self, line: Line, term: Term, pattern: Term, depth: int) -> Match:
        if term.operator in (Operator.ADD, Operator.MULTIPLY, Operator.CALL):
            matches = self._pair_operands(line, term.operands, pattern.operands, depth + 1)
        else:
            pairs = zip(term.operands, pattern.operands, strict=False)
            matches = [self._match(line, operand, other, depth + 1) for operand, other in pairs]
        differences = tuple(pair for match in matches for pair in match.differences)
        return Match(sum(match.score for match in matches), differences)

    def _pair_operands(
        self, line: Line, operands: Sequence[Term], patterns: Sequence[Term], depth: int
    ) -> list[Match]:
        """Pair the operands of a sum, product or call in any order, the most alike first."""
        candidates = [
            (self._match(line, operand, pattern, depth), operand, pattern)
            for operand in operands[:_MAX_OPERAND_COUNT]
            for pattern in patterns
        ]
        candidates.sort(key=lambda entry: (-entry[0].score, len(entry[0].differences)))
        paired: set[Term] = set()
        matches = []
        for match, operand, pattern in candidates:
            if operand not in paired and pattern not in paired:
                paired.update((operand, pattern))
                matches.append(match)
        return matches


def _has_same_operator(term: Term, pattern: Term) -> bool:
    return term.operator is pattern.operator is not Operator.LEAF
