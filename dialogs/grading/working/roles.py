"""Decide which statement answers a part, or that the working is unfinished.

A message that is not an answer costs nothing. So that it cannot be used to test guesses, a value
that is not calculated from known ones gets the same role whether or not it is correct.
"""

from collections.abc import Callable, Sequence, Set
from itertools import starmap

from content.number_formatting import is_close
from dialogs.grading.working.labels import LabelReader
from dialogs.grading.working.quantities import Quantity, Role, Route
from dialogs.grading.working.resemblance import StepMatcher
from dialogs.grading.working.terms import Interval, Operator, get_digits
from dialogs.grading.working.tracing import Line
from dialogs.parsing.english.working_words import extract_terms

_MAX_CHECK_ERROR = 0.002  # in a check that shares add up to 1
_MAX_PASSING_COUNT = 3  # in prose, as in "both of the 2 tests"


class RoleFinder:
    """Gives the lines of one message their roles for one part."""

    def __init__(
        self,
        lines: Sequence[Line],
        route: Route,
        labels: LabelReader,
        is_correct: Callable[[Line], bool],
        *,
        asked_names: Set[str],
        solved_names: Set[str],
        is_unfinished: bool,
    ) -> None:
        """`is_correct` grades a line's own numbers. `is_unfinished` is what the learner says."""
        self.lines, self.route, self.labels = lines, route, labels
        self.matcher = StepMatcher(route)
        self._is_correct = is_correct
        self._asked_names, self._solved_names = asked_names, solved_names
        self._is_unfinished = is_unfinished

    def find_solution(self, *, has_later_parts: bool) -> Line | None:
        """Return the line that reaches the asked value, or a later answer that replaces it."""
        solutions = [line for line in self.lines if self._is_solution(line)]
        if not solutions:
            return None
        is_claimed = any(
            self._is_derived(line) or self.labels.names_asked_value(line.label)
            for line in solutions
        )
        if not (is_claimed or self.find_leading_answer()) and self.is_step(
            self.find_last_line(self.lines)
        ):
            return None
        last = solutions[-1]
        for line in reversed(self.lines[self.lines.index(last) + 1 :]):
            if self._replaces_solution(line, last, has_later_parts=has_later_parts):
                return line
        if last.miscopied_values:
            return last
        return next((line for line in reversed(solutions) if self._is_correct(line)), last)

    def find_attempt(self, lines: Sequence[Line], *, prefers_first: bool) -> Line | None:
        """Return the one of `lines` that is evidently meant as the answer, though it is not."""
        last = self.find_last_line(lines)
        labelled = [
            line
            for line in lines
            if self.labels.names_asked_value(line.label)
            and (line is last or not _is_on_route(line))
        ]
        if labelled and (prefers_first or not self._is_like_answer(last)):
            return labelled[-1]
        if not prefers_first:
            return None
        attempts = (line for line in lines if line.role is None and self._is_like_answer(line))
        return next(attempts, None)

    def find_leading_answer(self) -> Line | None:
        """Return the bare value that opens a message such as "0.75, because the total is 0.064"."""
        first = self.lines[0]
        is_bare = not (first.is_calculation or extract_terms(first.label) or _is_on_route(first))
        quantity_type = self.route.model.get_quantity_type(self.route.name)
        is_unused = not any(first in line.sources for line in self.lines)
        is_answer = is_bare and is_unused and quantity_type.contains(first.written.middle)
        return first if is_answer and not self._is_unfinished else None

    def find_last_line(self, lines: Sequence[Line]) -> Line:
        """Return the last of `lines` that is not a check, or a number mentioned in passing."""
        return next((line for line in reversed(lines) if not self._is_remark(line)), lines[-1])

    def is_step(self, line: Line) -> bool:
        """Return whether `line`, as the last of a message, leaves the working unfinished."""
        labels = self.labels
        if labels.names_asked_value(line.label):
            return False
        if self._is_candidate_value(line):
            return False
        if labels.may_name_asked_value(line.label):
            return _is_on_route(line)
        if not line.is_calculation and len(sources := line.sources) == 1:
            return labels.names_step(line.label) or self.is_step(sources[0])
        is_labelled = self._is_unfinished or labels.names_step(line.label)
        if line.role and self._is_coincidence(line):
            return False
        if self.list_optional_quantities(line):
            return True
        if line.role is Role.STEP:
            is_repeated = line.quantities[0].name in self._solved_names
            return is_labelled or not (is_repeated and self.list_misconceptions(line))
        if _is_on_route(line) and line.is_calculation:
            is_named = any(labels.names_quantity(line.label, other) for other in line.quantities)
            is_attempt = self._is_ratio_of_shares(line) or self.list_misconceptions(line)
            return self._is_unfinished or is_named or not is_attempt
        if not line.is_calculation:
            return is_labelled or (_is_on_route(line) and not self.list_misconceptions(line))
        if self._has_operands_of_last_step(line):
            return False
        resemblance = self.matcher.find_resemblance(line)
        if resemblance and resemblance.match.score:
            if resemblance.step.name == self.route.name:
                return resemblance.match.score < 2 and labels.names_step(line.label)
            is_own_step = resemblance.step.name in self.route.step_names
            if is_own_step and line.role is None and not self.list_misconceptions(line):
                return True
        if line.role is None and not self.list_misconceptions(line):
            return is_labelled or bool(self.list_step_misconceptions(line))
        return is_labelled and not (line.role is Role.UNRELATED and self._is_derived(line))

    def list_optional_quantities(self, line: Line) -> list[Quantity]:
        """Return the true values that `line` calculates and that the answer does not need.

        The list is empty if `line` is an attempt at the answer, or if confirming its value would
        confirm the answer to any part.
        """
        if line.role is not Role.UNRELATED or not line.is_calculation:
            return []
        for name in self._asked_names:
            answer, value = self.route.values[name], line.quantities[0].value
            if is_close(value, answer) or is_close(value, 1 - answer):
                return []
        named = [q for q in line.quantities if self.labels.names_other_quantity(line.label, q)]
        if named or self.list_misconceptions(line):
            return named
        quantity_type = self.route.model.get_quantity_type(self.route.name)
        may_be_answer = quantity_type.contains(line.written.middle) and not self._is_unfinished
        return [] if may_be_answer else line.quantities

    def list_misconceptions(self, line: Line) -> list[str]:
        """Return the misconceptions that give the value of `line` as the answer."""
        return self._match_misconceptions(self.route.name, _get_method_range(line))

    def list_step_misconceptions(self, line: Line) -> list[str]:
        """Return the misconceptions that give the value of `line` for an intermediate step."""
        names = [step.name for step in self.route.paths[0][:-1]]
        candidates = [(name, _get_method_range(line)) for name in names]
        if (resemblance := self.matcher.find_resemblance(line)) and resemblance.match.score:
            candidates += [
                (pattern.name, line.evaluate(term))
                for term, pattern in resemblance.match.differences
                if pattern.name in names
            ]
        return next(filter(None, starmap(self._match_misconceptions, candidates)), [])

    def _match_misconceptions(self, name: str, interval: Interval) -> list[str]:
        wrong_values = self.route.model.get_misconceptions(name)
        return [*dict.fromkeys(key for key, value in wrong_values if interval.contains(value))]

    def _is_solution(self, line: Line) -> bool:
        is_asked = any(quantity.role is Role.ASKED for quantity in line.quantities)
        if not (is_asked or self._is_correct(line)) or self.labels.names_rival(line.label):
            return False
        if line is self.lines[-1] or self.labels.names_asked_value(line.label):
            return True
        # An input or a step can equal the answer by chance.
        root = self.route.patterns_by_name[self.route.name].operator
        return not _is_on_route(line) or (
            line.term.operator is root and not self._resembles_earlier_step(line)
        )

    def _is_derived(self, line: Line) -> bool:
        """Return whether `line` is calculated from values other than the asked one."""
        return line.is_calculation and all(
            origin.is_explained and not origin.is_off_route for origin in line.origins.values()
        )

    def _replaces_solution(self, line: Line, solution: Line, *, has_later_parts: bool) -> bool:
        if self.labels.names_asked_value(line.label):
            return line.role in (None, Role.UNRELATED) and not self._is_remark(line)
        if has_later_parts or line is not self.lines[-1] or line.role or extract_terms(line.label):
            return False
        if solution in line.sources:
            return line.is_calculation and bool(self.list_misconceptions(line))
        return self._is_like_answer(line)

    def _is_like_answer(self, line: Line) -> bool:
        if not line.is_calculation or _is_on_route(line):
            return False
        return bool(self.list_misconceptions(line)) or self.resembles_last_step(line)

    def resembles_last_step(self, line: Line) -> bool:
        resemblance = self.matcher.find_resemblance(line)
        return bool(
            resemblance and resemblance.match.score and resemblance.step.name == self.route.name
        )

    def _resembles_earlier_step(self, line: Line) -> bool:
        resemblance = self.matcher.find_resemblance(line)
        return bool(resemblance and resemblance.step.name != self.route.name)

    def _is_coincidence(self, line: Line) -> bool:
        """Return whether `line` is an attempt at the answer that only happens to equal a step."""
        if line.has_unknown_operand and self.resembles_last_step(line):
            return True
        if self.labels.names_step(line.label):
            return False
        pattern = self.route.patterns_by_name.get(line.quantities[0].name)
        is_elaborate = len(line.origins) > 3 or any(source.false_side for source in line.sources)
        uses_step = any(
            source.role is Role.STEP and not source.quantities[0].is_count
            for source in line.sources
        )
        is_elaborate |= uses_step and bool(
            line.has_unknown_operand or self.list_misconceptions(line)
        )
        has_last_operator = (
            line.term.operator is self.route.patterns[self.route.paths[0][-1]].operator
        )
        return (
            is_elaborate
            and has_last_operator
            and not (pattern and pattern.operator is line.term.operator)
        )

    def _has_operands_of_last_step(self, line: Line) -> bool:
        """Return whether `line` combines what the answer is calculated from, in whatever way."""
        last_steps = [path[-1] for path in self.route.paths]
        if last_steps[0].is_distribution_call:
            return any(term.operator is Operator.CALL for term in line.term.iter_terms())
        names = {q.name for origin in line.origins.values() for q in origin.quantities}
        return any(
            1 < len(step.dependencies) == len(line.origins) and names.issuperset(step.dependencies)
            for step in last_steps
        )

    def _is_ratio_of_shares(self, line: Line) -> bool:
        """Return whether `line` divides one calculated share by another, as the answer does."""
        return line.term.operator is Operator.DIVIDE and all(
            any(
                q.role is Role.STEP and (q.is_count or q.name in self.route.share_names)
                for q in origin.quantities
            )
            for origin in line.origins.values()
        )

    def _is_candidate_value(self, line: Line) -> bool:
        """Return whether `line` ends the message with an input that the answer is picked from."""
        return (
            line is self.lines[-1]
            and not (line.is_calculation or self._is_unfinished)
            and any(quantity.name in self.route.candidate_names for quantity in line.quantities)
        )

    def _is_remark(self, line: Line) -> bool:
        if line.is_calculation:
            is_sum = line.term.operator is Operator.ADD and all(
                operand.operator is Operator.LEAF for operand in line.term.operands
            )
            return is_sum and line.written.widen(_MAX_CHECK_ERROR).contains(1)
        if line.sources or line.false_side or self._is_candidate_value(line):
            return False
        value = line.term.value
        is_small_count = value.is_integer() and value <= _MAX_PASSING_COUNT
        is_known = line.role is Role.INPUT or (is_small_count and bool(line.label))
        return is_known and not self.labels.names_asked_value(line.label)


def _get_method_range(line: Line) -> Interval:
    # A long number that the tutor cannot trace has probably been rounded.
    digit_counts = [len(get_digits(value).text) for value in line.unexplained_values]
    return line.written if min(digit_counts, default=0) > 2 else line.intended


def _is_on_route(line: Line) -> bool:
    return line.role is not None and line.role < Role.ASKED
