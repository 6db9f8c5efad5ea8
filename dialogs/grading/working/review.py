"""Check one message of working: its answers, its first wrong line, or the step that it reaches."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from content.grammar.errors import ParseErrorCode
from content.misconceptions import ARITHMETIC
from content.number_formatting import PERCENT_BASE, format_number
from content.quantity_types import QuantityType
from dialogs.attempts import AttemptView
from dialogs.grading.answer_matching import list_pending_parts
from dialogs.grading.context_words import get_context_words
from dialogs.grading.numeric import NumericGrade, to_fraction
from dialogs.grading.parts import PartAnswer, grade_part
from dialogs.grading.result import NEAR_MISS_CODES, GradeCode
from dialogs.grading.working.diagnosis import narrow_misconceptions
from dialogs.grading.working.faults import (
    find_method_fault,
    find_miscalculation,
    find_unused_fault,
    quote_faults,
)
from dialogs.grading.working.findings import Fault, FaultKind, StepFinding
from dialogs.grading.working.labels import get_label_reader
from dialogs.grading.working.next_step import find_next_step
from dialogs.grading.working.quantities import Role, get_route
from dialogs.grading.working.recognition import is_working
from dialogs.grading.working.roles import RoleFinder
from dialogs.grading.working.selection import find_selected_line
from dialogs.grading.working.terms import Operator, Term
from dialogs.grading.working.tracing import Line, build_terms, trace_statements
from dialogs.parsing.english.working_words import AMBIGUOUS_RETRACTIONS, RETRACTIONS, is_unfinished
from dialogs.parsing.statements.chains import Side, Working, parse_working
from dialogs.parsing.types import ParsedNumber, ParseFailure
from dialogs.state import AttemptMode

_MISCALCULATION = NumericGrade(GradeCode.MISCALCULATION, (ARITHMETIC,))
_MAX_GRADED_UNITS = 2  # in the last place; `grade_part` is slow, and accepts nothing further off


class CheckedStep(NamedTuple):
    """The end of working that gives no answer."""

    number: ParsedNumber
    finding: StepFinding
    is_right: bool = False
    faults: tuple[Fault, ...] = ()
    misconceptions: tuple[str, ...] = ()
    is_lone_input: bool = False  # it only repeats an input, which is not the prompted step


def review_working(
    view: AttemptView, text: str, *, is_step_claim: bool = False
) -> list[PartAnswer] | CheckedStep | ParseFailure | None:
    """Check `text`, or return None if it is neither working nor a step.

    Only the last of the answers can be incorrect. If `is_step_claim`, the caller knows that `text`
    is about a step, whatever its words. In a round, working is always an answer. An equation
    with a side that cannot be evaluated gives a `ParseFailure`, whatever its result is.
    """
    quantity_types = {step.quantity_type for step in view.part_steps}
    working = parse_working(
        text,
        has_odds=QuantityType.ODDS in quantity_types,
        has_money=QuantityType.MONEY in quantity_types,
        retractions=RETRACTIONS - (AMBIGUOUS_RETRACTIONS & get_context_words(view)),
    )
    if working.equation_error:
        return ParseFailure(working.equation_error)
    if not working.statements:
        return None
    if working.statements[-1].has_undefined_name and not is_step_claim:
        return ParseFailure(ParseErrorCode.UNCONFIRMED, (working.statements[-1].sides[-1].text,))
    try:
        checked = _review_statements(view, text, working, is_step_claim=is_step_claim)
    except OverflowError:  # a part of a calculation is too large for a float
        return ParseFailure(ParseErrorCode.OVERFLOW) if "=" in text else None
    if isinstance(checked, list):
        return [each._replace(faults=quote_faults(each.faults, text, working)) for each in checked]
    return checked and checked._replace(faults=quote_faults(checked.faults, text, working))


def _review_statements(
    view: AttemptView, text: str, working: Working, *, is_step_claim: bool
) -> list[PartAnswer] | CheckedStep | None:
    open_index = view.attempt.part_index
    reviewer = _PartReviewer(view, working, open_index, is_step_claim=is_step_claim)
    roles = reviewer.roles
    selected_line = find_selected_line(roles.route, roles.lines, working.closing_words)
    if not (is_step_claim or selected_line or is_working(view, text, working, roles)):
        return None
    if view.attempt.mode == AttemptMode.ROUND:
        return [reviewer.check_round_answer()]
    later_indexes = [index for index in list_pending_parts(view) if index != open_index]
    line = selected_line or roles.find_solution(has_later_parts=bool(later_indexes))
    if line is None:
        lines = reviewer.list_own_lines(later_indexes)
        if not lines:  # another part's label can only help
            answers = _collect_answers(view, working, later_indexes, used_side_count=0)
            if answers and _is_accepted(answers[0]):
                return answers
            lines = reviewer.roles.lines
        line = reviewer.roles.find_attempt(lines, prefers_first=bool(later_indexes))
        if line is None:
            line = reviewer.roles.find_last_line(lines)
            if reviewer.roles.is_step(line):
                if not (leading_line := reviewer.roles.find_leading_answer()):
                    return reviewer.check_step(line)
                line = leading_line
    answer = reviewer.check_answer(line, is_last_part=not later_indexes)
    if not _is_accepted(answer):
        return [answer]
    used_side_count = reviewer.count_sides_through(line)
    return [answer, *_collect_answers(view, working, later_indexes, used_side_count)]


def _collect_answers(
    view: AttemptView, working: Working, part_indexes: Sequence[int], used_side_count: int
) -> list[PartAnswer]:
    """Return the answers to later parts. An incorrect one must follow the sides already used."""
    answers = []
    for part_index in part_indexes:
        reviewer = _PartReviewer(view, working, part_index)
        roles, is_last_part = reviewer.roles, part_index == part_indexes[-1]
        line = roles.find_solution(has_later_parts=not is_last_part)
        if line is None:
            unused = [x for x in roles.lines if reviewer.count_sides_through(x) > used_side_count]
            line = roles.find_attempt(unused, prefers_first=True) if unused else None
        if line is None:
            continue
        answers.append(reviewer.check_answer(line, is_last_part=is_last_part))
        if not _is_accepted(answers[-1]):
            break
        used_side_count = max(used_side_count, reviewer.count_sides_through(line))
    answered_indexes = {answer.part_index for answer in answers}
    open_indexes = [index for index in part_indexes if index not in answered_indexes]
    if used_side_count and open_indexes and all(map(_is_accepted, answers)):
        answers += _PartReviewer(view, working, open_indexes[0]).list_miscalculated_answers()
    return answers


class _PartReviewer:
    """Reads one message as working for one part."""

    def __init__(
        self, view: AttemptView, working: Working, part_index: int, *, is_step_claim: bool = False
    ) -> None:
        self._view, self._part_index = view, part_index
        model, name = view.model, view.item.spec.ask[part_index].value
        self._route = route = get_route(model, name)
        self._quantity_type = model.get_quantity_type(name)
        self._resolution = self._quantity_type.get_resolution(view.item.spec.ask[part_index].places)
        self.roles = RoleFinder(
            trace_statements(working.statements, _get_terms(working), route),
            route,
            get_label_reader(view.item, model, part_index),
            lambda line: self._find_correct_number(line) is not None,
            asked_names={part.value for part in view.item.spec.ask},
            solved_names={part.value for part in view.solved_parts},
            is_unfinished=is_step_claim or is_unfinished(working.text),
        )

    def count_sides_through(self, line: Line) -> int:
        """Return a position in the message that is the same for every part's lines."""
        lines = self.roles.lines
        return sum(len(other.sides) for other in lines[: lines.index(line) + 1])

    def list_own_lines(self, later_indexes: Sequence[int]) -> Sequence[Line]:
        """Return the lines that a label does not assign to a later part."""
        readers = [get_label_reader(self._view.item, self._route.model, i) for i in later_indexes]
        return [
            line
            for line in self.roles.lines
            if self.roles.labels.names_asked_value(line.label)
            or not any(reader.names_asked_value(line.label) for reader in readers)
        ]

    def list_miscalculated_answers(self) -> list[PartAnswer]:
        """Return the first false equation, if any, in working that stops short of this part."""
        lines = self.roles.lines
        if not (fault := find_miscalculation(lines, is_strict=False)):
            return []
        number = lines[-1].sides[-1].number
        return [PartAnswer(self._part_index, number, _MISCALCULATION, faults=(fault,))]

    def check_round_answer(self) -> PartAnswer:
        """Choose the answer whether or not it is correct, as it is echoed before the reveal."""
        roles = self.roles
        line = roles.find_attempt(roles.lines, prefers_first=False)
        line = line or roles.find_last_line(roles.lines)
        answer = self.check_answer(line, is_last_part=True)
        return answer._replace(number=self._list_numbers(line)[-1])

    def check_answer(self, line: Line, *, is_last_part: bool) -> PartAnswer:
        """Grade `line` as the answer, with the lines before it, or all if `is_last_part`."""
        roles = self.roles
        lines = roles.lines if is_last_part else roles.lines[: roles.lines.index(line) + 1]
        correct_number = self._find_correct_number(line)
        number = correct_number or self._list_numbers(line)[-1]
        grade = grade_part(self._view, self._part_index, number)
        answer = PartAnswer(self._part_index, number, grade, label=line.label)
        miscalculation = find_miscalculation(lines, is_strict=correct_number is None)
        is_method_right = self._is_intended_correct(line)
        if miscalculation and (is_method_right or correct_number):
            fault = replace(miscalculation, has_right_method=is_method_right)
            return answer._replace(grade=_MISCALCULATION, faults=(fault,))
        if grade.code is GradeCode.SWAPPED_PARTS and self._is_labelled_calculation(line):
            grade = NumericGrade(GradeCode.INCORRECT)
        if grade.code in (GradeCode.CORRECT, GradeCode.SWAPPED_PARTS) and not miscalculation:
            return answer
        if is_method_right:
            is_short = grade.code is GradeCode.TOO_FEW_DIGITS
            return (
                answer
                if is_short
                else answer._replace(grade=NumericGrade(GradeCode.ROUNDING_ERROR))
            )
        is_near = grade.code in NEAR_MISS_CODES and not _is_exactly_traced(line)
        is_lone_value = len(lines) == len(line.sides) == 1 and (
            not line.is_calculation
            or (grade.code is GradeCode.OUT_OF_RANGE and not roles.list_misconceptions(line))
        )
        if (is_near or is_lone_value) and not miscalculation:
            return answer
        return self._diagnose_method(answer, grade, line, miscalculation)

    def _is_labelled_calculation(self, line: Line) -> bool:
        """Return whether `line` is a calculation whose label fits this part and no other."""
        item = self._view.item
        named_indexes = [
            index
            for index in range(len(item.spec.ask))
            if get_label_reader(item, self._route.model, index).names_asked_value(line.label)
        ]
        return line.is_calculation and named_indexes == [self._part_index]

    def _diagnose_method(
        self, answer: PartAnswer, grade: NumericGrade, line: Line, miscalculation: Fault | None
    ) -> PartAnswer:
        """Find why `line` would not give the asked value even with no miscalculation."""
        roles = self.roles
        wrong_line, fault = find_method_fault(roles, line)
        misconceptions = roles.list_misconceptions(line)
        is_traced = _is_exactly_traced(line)
        if miscalculation and not misconceptions and not is_traced:
            # A number that cannot be traced may come from the miscalculation.
            is_after = fault.line_number > miscalculation.line_number
            if is_after and fault.kind is FaultKind.UNEXPLAINED_NUMBER:
                return answer._replace(grade=_MISCALCULATION, faults=(miscalculation,))
        if not (misconceptions or miscalculation or is_traced):
            misconceptions = list(grade.misconceptions)
        step_misconceptions = roles.list_step_misconceptions(wrong_line)
        if misconceptions:
            shared = [name for name in misconceptions if name in step_misconceptions]
            names = narrow_misconceptions(
                self._view, line, self._route.name, shared or misconceptions
            )
            grade = NumericGrade(GradeCode.MISCONCEPTION, names)
        elif step_misconceptions:
            grade = NumericGrade(GradeCode.MISCONCEPTION, (step_misconceptions[0],))
        elif grade.code is not GradeCode.REPEATED_ANSWER:
            grade = NumericGrade(GradeCode.INCORRECT)
        faults = _order_faults(miscalculation, fault)
        return answer._replace(grade=grade, faults=faults, calculation=line.method_side.number)

    def check_step(self, line: Line) -> CheckedStep:
        """Check working that ends at `line`, short of the answer."""
        roles, side = self.roles, line.sides[-1]
        value_text = (
            format_number(to_fraction(side.number)) if side.number.is_expression else side.text
        )
        finding = StepFinding(value_text)
        miscalculation = find_miscalculation(roles.lines, is_strict=True)
        on_route = [quantity for quantity in line.quantities if quantity.role < Role.ASKED]
        on_route = on_route or roles.list_optional_quantities(line)
        is_lone_value = (
            len(roles.lines) == len(line.sides) == 1 and not line.method_side.number.is_expression
        )
        if is_lone_value and not (on_route or miscalculation):
            # The response must be the same for the asked value as for any other number.
            return CheckedStep(side.number, finding)
        found = find_unused_fault(roles, line) if on_route else find_method_fault(roles, line)
        if found:
            wrong_line, fault = found
            names = roles.list_step_misconceptions(wrong_line)[:1]
            faults = _order_faults(miscalculation, _conceal_asked_value(fault, wrong_line))
            return CheckedStep(side.number, finding, faults=faults, misconceptions=tuple(names))
        if miscalculation:
            faults = (miscalculation,)
            return CheckedStep(side.number, finding, faults=faults, misconceptions=(ARITHMETIC,))
        quantity, fits_label = roles.labels.select_quantity(line.label, on_route)
        finding = replace(finding, meaning=quantity.to_meaning(self._route.model))
        if not (fits_label or line.is_calculation):
            return CheckedStep(side.number, finding)
        quantities = [other.quantities[0] for other in roles.lines if other.quantities]
        if quantity.role is Role.UNRELATED:  # only its operands are on the route
            quantities += [o.quantities[0] for o in line.origins.values() if o.quantities]
        completed_steps, next_step = find_next_step(
            self._route, [*quantities, quantity], self._view.attempt.completed_steps
        )
        finding = replace(finding, completed_steps=completed_steps, next_step=next_step)
        is_input = is_lone_value and all(
            other.role is Role.INPUT and other.name != self._view.attempt.prompted_step
            for other in on_route
        )
        return CheckedStep(side.number, finding, is_right=True, is_lone_input=is_input)

    def _list_numbers(self, line: Line) -> list[ParsedNumber]:
        """Return the value of each side of `line`, with a percentage as a probability."""
        numbers = [side.number for side in line.sides]
        if self._is_percentage(line) and not numbers[-1].is_percent:
            return [_divide_by_hundred(number) for number in numbers]
        return numbers

    def _is_percentage(self, line: Line) -> bool:
        """Return whether `line` multiplies a probability by 100."""
        if self._quantity_type is not QuantityType.PROBABILITY or not line.written.low > 1:
            return False
        factors = line.term.operands if line.term.operator is Operator.MULTIPLY else ()
        return any(factor.value == PERCENT_BASE for factor in factors)

    def _find_correct_number(self, line: Line) -> ParsedNumber | None:
        expected = self._route.value
        margin = _MAX_GRADED_UNITS * self._resolution
        for number in reversed(self._list_numbers(line)):
            is_near = abs(number.value.p / number.value.q - expected) <= margin
            if (
                is_near
                and grade_part(self._view, self._part_index, number).code is GradeCode.CORRECT
            ):
                return number
        return None

    def _is_intended_correct(self, line: Line) -> bool:
        is_traced = line.is_calculation or bool(line.sources)
        scale = PERCENT_BASE if self._is_percentage(line) else 1
        return is_traced and line.intended.contains(self._route.value * scale)


@lru_cache(maxsize=1)  # each part of the exercise reads the same message
def _get_terms(working: Working) -> dict[Side, Term]:
    return build_terms(working.statements)


def _is_exactly_traced(line: Line) -> bool:
    """Return whether every number behind `line` is known, so that rounding explains nothing."""
    pending, seen = [line], {line}
    while pending:
        current = pending.pop()
        if current.unexplained_values:
            return False
        sources = {source for source in current.sources if source.role is None} - seen
        pending += sources
        seen |= sources
    return line.is_calculation or bool(line.sources)


def _conceal_asked_value(fault: Fault, line: Line) -> Fault:
    """Treat the asked value in a step as an unknown number, which a guess at it would be."""
    values = [
        leaf.value
        for leaf, origin in line.origins.items()
        if not origin.is_explained or (origin.is_off_route and not origin.sources)
    ]
    return replace(fault, kind=FaultKind.UNEXPLAINED_NUMBER, value=values[0]) if values else fault


def _is_accepted(answer: PartAnswer) -> bool:
    return answer.grade is not None and answer.grade.code is GradeCode.CORRECT


def _order_faults(miscalculation: Fault | None, method_fault: Fault) -> tuple[Fault, ...]:
    if miscalculation and miscalculation.line_number < method_fault.line_number:
        return miscalculation, method_fault
    return (method_fault,)


def _divide_by_hundred(number: ParsedNumber) -> ParsedNumber:
    places = None if number.decimal_places is None else number.decimal_places + 2
    return replace(
        number, value=number.value / PERCENT_BASE, decimal_places=places, is_percent=True
    )
