"""Trace each number in a learner's working to its origin, and check each equals sign.

A calculation has two ranges. The written one checks its arithmetic. The intended one is what it
would give with no rounding and no miscalculation before it, and so checks its method.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import combinations
from typing import NamedTuple

from content.number_formatting import PERCENT_BASE
from dialogs.grading.working.equations import Agreement, compare_with_numeral, is_miscopy, overlaps
from dialogs.grading.working.quantities import Quantity, Role, Route, list_numerals
from dialogs.grading.working.terms import (
    Interval,
    Operator,
    Term,
    build_term,
    expand_calls,
    get_digits,
    get_unrounded_range,
)
from dialogs.parsing.statements.chains import Side, Statement

_CONSTANTS = (0, 1, PERCENT_BASE, math.e, math.pi)
_EXPONENTS = (0.5, 2)
_MAX_ROUNDING_DRIFT = 0.004  # relative, for a long numeral that was computed from rounded ones
_MAX_UNKNOWN_DRIFT = 0.1  # relative, for the result of a calculation with an unexplained number
_MAX_APPROXIMATION_ERROR = 0.2  # relative, as in 0.322 ≈ 1/3
_MAX_REREAD_ERRORS = 3  # with more false equations, other readings are not worth their time
_MAX_MENTAL_OPERANDS = 4
_MAX_SIMPLE_DENOMINATOR = 10
_MAX_MISCOPY_DISTANCE = 6  # in lines


# An unwritten step's value as written, its intended range, and the lines that it uses.
type _MentalStep = tuple[float, Interval, tuple[Line, ...]]


class _Preference(Enum):
    """Which reading of a number wins, if it has several."""

    COPIES = auto()
    KNOWN_VALUES = auto()  # over a copy of a miscalculated result
    MENTAL_STEPS = auto()  # over a known value
    SINGLE_COPY = auto()  # in "8 + 8", one number is a copy and the other is a known value


class Origin(NamedTuple):
    """What one number in a calculation stands for."""

    written: Interval
    intended: Interval
    sources: tuple[Line, ...] = ()  # the earlier lines whose results it uses
    quantities: Sequence[Quantity] = ()
    is_explained: bool = True
    is_miscopy: bool = False

    @property
    def is_off_route(self) -> bool:
        """Whether it is the asked value, or a true value that is not on the way to it."""
        return bool(self.quantities) and self.quantities[0].role >= Role.ASKED


@dataclass(slots=True, eq=False)
class Line:
    """One traced statement. A line of the message may hold several."""

    label: str
    sides: list[Side]
    term: Term  # of its first calculation, or else of its first numeral
    method_side: Side
    origins: dict[Term, Origin]
    written: Interval
    intended: Interval
    quantities: list[Quantity]  # those that `intended` could be
    # Each value that a later line may copy, with its ratio to `intended`.
    results: list[tuple[float, float]] = field(default_factory=list)
    false_side: Side | None = None  # the first that does not equal the side before it
    coarse_side: Side | None = None  # the first that is rounded to one digit

    @property
    def is_calculation(self) -> bool:
        return not self.method_side.is_numeral

    @property
    def role(self) -> Role | None:
        return self.quantities[0].role if self.quantities else None

    @property
    def sources(self) -> list[Line]:
        return [source for origin in self.origins.values() for source in origin.sources]

    @property
    def has_unknown_operand(self) -> bool:
        return bool(self.unexplained_values) or not all(source.role for source in self.sources)

    @property
    def unexplained_values(self) -> list[float]:
        return [leaf.value for leaf, origin in self.origins.items() if not origin.is_explained]

    @property
    def miscopied_values(self) -> list[float]:
        return [leaf.value for leaf, origin in self.origins.items() if origin.is_miscopy]

    def evaluate(self, term: Term) -> Interval:
        """Return the intended range of `term`, which is part of this line's calculation."""
        return term.evaluate({leaf: origin.intended for leaf, origin in self.origins.items()})


def build_terms(statements: Sequence[Statement]) -> dict[Side, Term]:
    sides = (side for statement in statements for side in statement.sides)
    return {side: expand_calls(build_term(side.number.expression), side.calls) for side in sides}


def trace_statements(
    statements: Sequence[Statement], terms: Mapping[Side, Term], route: Route
) -> list[Line]:
    """Return a line for each statement, and for each further calculation that runs on from one."""
    tracer = _Tracer(route, terms)
    for statement in statements:
        sides = _drop_restated_formulas(statement.sides)
        label = statement.label
        while sides:
            sides, label = tracer.add_line(label, sides), ""
    return tracer.lines


def _drop_restated_formulas(sides: list[Side]) -> list[Side]:
    """Drop a side in names if the next side puts in their numbers, which is less ambiguous."""
    pairs = zip(sides, [*sides[1:], None], strict=True)
    return [s for s, after in pairs if not (s.has_names and after and not after.is_numeral)]


def _get_value(side: Side) -> float:
    return float(side.number.value.p / side.number.value.q)


class _Tracer:
    """The lines traced so far."""

    def __init__(self, route: Route, terms: Mapping[Side, Term]) -> None:
        self.lines: list[Line] = []
        self._terms = terms
        self._last_operator = route.patterns_by_name[route.name].operator
        self._mental_steps: list[_MentalStep] | None = None  # from the lines so far, once needed
        self._index = route.build_index(list_numerals(terms.values()))
        self._inputs = {q.value for q in route.index.quantities if q.role is Role.INPUT}
        self._constants = route.constants
        self._input_digits = {get_digits(given).text for given in self._inputs}
        self._step_values = [q.value for q in self._index.quantities if q.role is Role.STEP]

    def add_line(self, label: str, sides: list[Side]) -> list[Side]:
        """Trace the longest prefix of `sides` that is one chain of equations; return the rest."""
        self._mental_steps = None
        line = self._trace_side(label, sides[0])
        self.lines.append(line)
        for index, side in enumerate(sides[1:], 1):
            if not self._extend_line(line, side):
                return sides[index:]
        return []

    def _trace_side(self, label: str, side: Side) -> Line:
        line = self._read_side(label, side, _Preference.COPIES)
        may_be_answer = line.role is not Role.ASKED and line.term.operator is self._last_operator
        is_own_step = line.role is Role.STEP and not line.sources  # it uses no earlier result
        if is_own_step or (line.quantities and not may_be_answer):
            return line
        if not 0 < sum(other.false_side is not None for other in self.lines) <= _MAX_REREAD_ERRORS:
            return line
        # After a miscalculation, a number can equal a known one by chance.
        preferences = [_Preference.KNOWN_VALUES, _Preference.MENTAL_STEPS]
        if len({leaf.value for leaf in line.origins}) < len(line.origins):
            preferences.append(_Preference.SINGLE_COPY)
        for preference in preferences:
            other_reading = self._read_side(label, side, preference)
            if other_reading.role is Role.ASKED or (
                other_reading.role is Role.STEP and not line.quantities
            ):
                return other_reading
        return line

    def _read_side(self, label: str, side: Side, preference: _Preference) -> Line:
        term = self._terms[side]
        nodes = list(term.iter_terms())
        exponents = {node.operands[1] for node in nodes if node.operator is Operator.POWER}
        origins: dict[Term, Origin] = {}
        for leaf in (node for node in nodes if node.operator is Operator.LEAF):
            is_copy_used = preference is _Preference.SINGLE_COPY and any(
                other.value == leaf.value for other in origins
            )
            leaf_preference = _Preference.KNOWN_VALUES if is_copy_used else preference
            origins[leaf] = self._trace_leaf(leaf.value, leaf in exponents, leaf_preference)
        written = term.evaluate({leaf: origin.written for leaf, origin in origins.items()})
        intended = written
        if any(origin.intended != origin.written for origin in origins.values()):
            intended = term.evaluate({leaf: origin.intended for leaf, origin in origins.items()})
        line = Line(
            label, [side], term, side, origins, written, intended, self._index.find(intended)
        )
        # From an unknown value, only a step of the model's own is more than a coincidence.
        is_unexplained = line.role not in (Role.STEP, Role.ASKED) and line.has_unknown_operand
        if is_unexplained or _equals_input_by_chance(line):
            line.quantities = []
        if line.quantities:
            line.intended = Interval.enclose(*[quantity.value for quantity in line.quantities])
        line.results.append((_get_value(side), 1))
        return line

    def _trace_leaf(self, value: float, is_exponent: bool, preference: _Preference) -> Origin:
        point = Interval(value, value)
        exact = self._index.find(point)
        if value in _CONSTANTS or (is_exponent and value in _EXPONENTS):
            is_questionable = preference is _Preference.MENTAL_STEPS and not is_exponent
            origin = self._find_mental_step(value, point.widen()) if is_questionable else None
            return origin or Origin(point, point, quantities=exact)
        if origin := self._find_copy(value, point.widen(), preference):
            return origin
        if value in self._constants and not exact:  # the 2 of a halving is not 1.96, rounded
            return Origin(point, point)
        digits = get_digits(value)
        unrounded = get_unrounded_range(value, digits)
        if not exact:
            origin = self._find_copy(value, unrounded, preference)
            steps = [q for q in self._index.find(unrounded) if q.role is Role.STEP]
            if origin and steps and not overlaps(origin.intended, unrounded):
                origin = None  # an incorrect result happens to round to a step's value
        if origin is None and preference is _Preference.MENTAL_STEPS:
            origin = self._find_mental_step(value, unrounded)
        if origin:
            return origin
        is_unrounded = len(digits.text) < 2 or value.is_integer() or value in self._inputs
        if quantities := exact if exact and is_unrounded else self._index.find(unrounded):
            is_off_own_route = quantities[0].role in (Role.ALTERNATIVE, Role.FRAGMENT)
            origin = self._find_incorrect_total(value) if is_off_own_route else None
            return origin or _identify_leaf(value, quantities, 1)
        if quantities := self._index.find(unrounded.scale(-1)):  # its sign is a node of its own
            return _identify_leaf(value, quantities, -1)
        return self._find_mental_step(value, unrounded) or self._trace_unknown_leaf(
            value, unrounded
        )

    def _find_copy(self, value: float, copied: Interval, preference: _Preference) -> Origin | None:
        low, high = copied
        for line in reversed(self.lines):
            for result, ratio in line.results:
                if low <= abs(result) <= high and not (
                    line.false_side and preference is _Preference.KNOWN_VALUES
                ):
                    return _link_leaf(value, line, -ratio if result < 0 else ratio)
        return None

    def _find_mental_step(self, value: float, unrounded: Interval) -> Origin | None:
        """Explain `value` as one unwritten step from the latest results."""
        if self._mental_steps is None:
            self._mental_steps = list(self._iter_mental_steps())
        for result, intended, sources in self._mental_steps:
            if unrounded.low <= result <= unrounded.high:
                return Origin(_get_written_range(value, unrounded), intended, sources)
        return None

    def _find_incorrect_total(self, value: float) -> Origin | None:
        """Explain `value` as an unwritten sum of results, at least one of which is incorrect."""
        if not any(line.is_calculation and line.role is None for line in self.lines):
            return None
        origin = self._find_mental_step(value, Interval(value, value).widen())
        if origin is None or len(origin.sources) < 2:
            return None
        return None if all(source.role for source in origin.sources) else origin

    def _trace_unknown_leaf(self, value: float, unrounded: Interval) -> Origin:
        """Explain `value` as a result of early rounding or as a miscopy, if it can be either."""
        point, digits = Interval(value, value), get_digits(value).text
        if len(digits) > 2 and not value.is_integer():
            nearby = self._index.find(point.widen(_MAX_ROUNDING_DRIFT * value))
            if drifted := [q for q in nearby if len(get_digits(q.value).text) > len(digits)]:
                return _identify_leaf(value, drifted, 1)
        written = _get_written_range(value, unrounded)
        # An input with its point misplaced is an error of method.
        if digits not in self._input_digits:
            for line in reversed(self.lines[-_MAX_MISCOPY_DISTANCE:]):
                if line.is_calculation and is_miscopy(value, line.results[-1][0]):
                    return Origin(written, line.intended, (line,), is_miscopy=True)
        return Origin(written, point, is_explained=False)

    def _iter_mental_steps(self) -> Iterator[_MentalStep]:
        recent = [line for line in self.lines if line.role is not Role.INPUT]
        recent = recent[-_MAX_MENTAL_OPERANDS:]
        runs = (tuple(recent[start:]) for start in range(len(recent) - 2))
        for group in (*combinations(reversed(recent), 2), *runs):
            lows, highs = zip(*[line.intended for line in group], strict=True)
            yield sum(line.results[-1][0] for line in group), Interval(sum(lows), sum(highs)), group
        for line in reversed(recent):
            if line.quantities and overlaps(line.intended, line.written) and not line.false_side:
                continue  # a step from a right result would be a known value
            result, (low, high) = line.results[-1][0], line.intended
            yield 1 - result, Interval(1 - high, 1 - low), (line,)
            yield 1 + result, Interval(1 + low, 1 + high), (line,)
            for given in self._inputs:
                yield result * given, line.intended.scale(given), (line,)
            for known in self._step_values if line.quantities else ():
                yield result + known, Interval(low + known, high + known), (line,)

    def _extend_line(self, line: Line, side: Side) -> bool:
        """Add `side` to `line`, or return False if it begins a statement of its own."""
        if side.number.decimal_places is not None:
            return self._add_numeral(line, side, side.number.decimal_places)
        self.lines.pop()  # its own result must not explain the side that restates it
        other = self._trace_side(line.label, side)
        self.lines.append(line)
        previous = line.results[-1][0]
        shown = Interval.enclose(previous, *(() if line.false_side else line.written))
        if not overlaps(shown.widen(_MAX_ROUNDING_DRIFT * abs(previous) / 10), other.written):
            if _is_run_on(line, other):
                return False
            if _is_approximation(line, side):
                return True
            if not self._convert_odds(line, other.written):
                line.false_side = line.false_side or side
        if not line.is_calculation:  # "0.064 = 0.048 + 0.016"
            line.term, line.method_side, line.origins = other.term, side, other.origins
            line.intended, line.quantities = other.intended, other.quantities
        line.written = other.written
        line.sides.append(side)
        line.results.append((_get_value(side), 1))
        return True

    def _add_numeral(self, line: Line, side: Side, decimal_places: int) -> bool:
        value, previous_side = _get_value(side), line.sides[-1]
        previous = line.results[-1][0]
        written = Interval.enclose(previous, *(() if line.false_side else line.written))
        if line.unexplained_values:  # 1.7 may stand for 1.65, but (1 - 1.7)^2 not for 0.4225
            low, high = Interval.enclose(previous).widen(_MAX_UNKNOWN_DRIFT * abs(previous))
            written = Interval(max(written.low, low), min(written.high, high))
        agreement = compare_with_numeral(written, value, decimal_places)
        if agreement is not Agreement.EQUAL:
            unrounded = get_unrounded_range(value, get_digits(value, decimal_places))
            if self._convert_percent(line, side, unrounded) or self._convert_odds(line, unrounded):
                agreement = Agreement.EQUAL
            elif (
                _is_new_value(line, side)
                or self._has_implied_operand(line, side, unrounded)
                or self._has_reused_name(line, unrounded)
            ):
                if previous_side.has_names:
                    self.lines.pop()
                return False
        if agreement is Agreement.UNEQUAL:
            line.false_side = line.false_side or side
        elif agreement is Agreement.COARSE:
            line.coarse_side = line.coarse_side or side
        line.sides.append(side)
        if side.number.is_percent:
            line.results.append((value * PERCENT_BASE, PERCENT_BASE))
        line.results.append((value, 1))
        return True

    def _has_implied_operand(self, line: Line, side: Side, result: Interval) -> bool:
        """Return whether `side` needs an unwritten operand, as in "a quarter get both = 50"."""
        if len(line.sides) > 1:
            return False
        quantities = self._index.find(result)
        if not line.method_side.number.is_expression and line.written.high < 1 < result.low:
            is_simple = all(leaf.value <= _MAX_SIMPLE_DENOMINATOR for leaf in line.origins)
            has_base = line.written.low > 0 and self._index.find(result.scale(1 / line.written.low))
            is_count = any(quantity.is_count for quantity in quantities)
            return side.follows_prose or bool(is_simple and is_count and has_base)
        return side.follows_prose and all(
            found and found[0].role < Role.ASKED for found in (line.quantities, quantities)
        )

    def _has_reused_name(self, line: Line, result: Interval) -> bool:
        """Return whether a name in `line` may mean another value than the one that it was given.

        After "a = 2, b = 8", "a/(a+b)" may use the updated parameters. A name for an incorrect
        value does not get that reading if `result` is the asked value.
        """
        if not line.sides[-1].has_names or not (quantities := self._index.find(result)):
            return False
        return quantities[0].role is not Role.ASKED or not line.has_unknown_operand

    def _convert_percent(self, line: Line, side: Side, unrounded: Interval) -> bool:
        """Accept "48/64 × 100 = 75%" and "60% × 8% = 4.8", and rescale `line` to match."""
        if side.number.is_percent and any(leaf.value > 1 for leaf in line.origins):
            factor = 1 / PERCENT_BASE
        elif line.sides[-1].number.is_percent and not side.number.is_percent:
            factor = PERCENT_BASE
        else:
            return False
        if not overlaps(line.written.scale(factor), unrounded):
            return False
        line.results = [(result, ratio / factor) for result, ratio in line.results]
        self._restate(line, line.written.scale(factor), line.intended.scale(factor))
        return True

    def _convert_odds(self, line: Line, right: Interval) -> bool:
        """Accept "3:1 = 0.75", and make `line` the probability."""
        if not line.sides[-1].is_odds or min(line.written.low, line.intended.low) < 0:
            return False
        written, intended = (
            Interval(low / (1 + low), high / (1 + high))
            for low, high in (line.written, line.intended)
        )
        if not overlaps(written, right):
            return False
        line.results.clear()
        self._restate(line, written, intended)
        return True

    def _restate(self, line: Line, written: Interval, intended: Interval) -> None:
        line.written, line.intended = written, intended
        line.quantities = self._index.find(intended)


def _equals_input_by_chance(line: Line) -> bool:
    """Return whether `line` is a product of probabilities that equals inputs only."""
    return (
        line.role is Role.INPUT
        and line.term.operator is Operator.MULTIPLY
        and all(leaf.value < 1 for leaf in line.origins)
        and all(quantity.role is Role.INPUT for quantity in line.quantities)
    )


def _get_written_range(value: float, unrounded: Interval) -> Interval:
    return Interval(value, value) if value.is_integer() else unrounded


def _identify_leaf(value: float, quantities: list[Quantity], sign: int) -> Origin:
    values = [sign * quantity.value for quantity in quantities]
    return Origin(Interval.enclose(value, *values), Interval.enclose(*values), (), quantities)


def _link_leaf(value: float, line: Line, ratio: float) -> Origin:
    # A calculator may have carried more digits than the earlier line shows.
    carried = () if line.false_side else line.written.scale(ratio)
    written = Interval.enclose(value, *carried)
    return Origin(written, line.intended.scale(ratio), (line,), line.quantities)


def _is_run_on(line: Line, other: Line) -> bool:
    """Return whether `other` carries on from `line`, as in "6 × 8 = 48 + 16 = 64"."""
    result = abs(line.results[-1][0])
    is_copied = any(
        get_unrounded_range(leaf.value, get_digits(leaf.value)).contains(result)
        for leaf in other.origins
    )
    return is_copied or not line.is_calculation


def _is_approximation(line: Line, side: Side) -> bool:
    """Return whether `side` is a simple fraction near the numeral before it: "0.322 ≈ 1/3"."""
    previous = line.results[-1][0]
    is_near = abs(_get_value(side) - previous) <= _MAX_APPROXIMATION_ERROR * abs(previous)
    is_simple = not side.number.is_expression and side.number.value.p < 10
    return line.sides[-1].is_numeral and is_simple and is_near


def _is_new_value(line: Line, side: Side) -> bool:
    """Return whether two numerals are joined loosely, as in "10% = 75" or "64 = 6.4%"."""
    previous_side = line.sides[-1]
    if not previous_side.is_numeral:
        return False
    values = (_get_value(previous_side), _get_value(side))
    is_conversion = previous_side.number.is_percent != side.number.is_percent
    if is_conversion:
        return max(values) > 1
    return not line.is_calculation
