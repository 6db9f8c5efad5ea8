"""Tell working and steps from plain answers, questions, remarks and pasted problems."""

from dialogs.attempts import AttemptView
from dialogs.grading.context_words import get_context_words
from dialogs.grading.working.quantities import Role
from dialogs.grading.working.roles import RoleFinder
from dialogs.grading.working.terms import get_digits
from dialogs.grading.working.tracing import Line
from dialogs.parsing.english.working_words import (
    extract_terms,
    is_digression,
    is_plain_prose,
    is_unfinished,
)
from dialogs.parsing.numbers import parse_answer_numbers
from dialogs.parsing.statements.chains import Working
from dialogs.parsing.statements.notation import BETA_LABELS
from dialogs.parsing.types import ParseFailure
from dialogs.state import AttemptMode

_MAX_CLAIM_TERMS = 3
_MAX_NOTATION_WORDS = 6  # as in "theta|y ~ Beta(67, 113)", with its two labels


def is_working(view: AttemptView, text: str, working: Working, roles: RoleFinder) -> bool:
    """Return whether the message shows a calculation for this exercise, or claims a step."""
    lines = roles.lines
    equations = [line for line in lines if line.is_calculation and len(line.sides) > 1]
    equation_count = len(equations)
    if working.is_unreadable:
        return False
    if equation_count < 2:
        # A question may follow finished working.
        is_finished = any(map(roles.resembles_last_step, equations))
        own_text = working.text.partition("=")[0] if is_finished else working.text
        if is_digression(own_text, is_short=len(lines) < 3):
            return False
    is_plain = is_plain_prose(working.words, get_context_words(view), roles.labels.step_terms)
    if working.ends_with_distribution and len(lines) == 2:
        return is_plain or len(working.words) <= _MAX_NOTATION_WORDS
    if equation_count or working.ends_with_distribution:
        return is_plain or any(map(_uses_known_values, lines))
    if working.has_distribution and _is_read_from_wrong_distribution(roles):
        return True
    if working.has_algebra and roles.labels.names_asked_value(lines[-1].label):
        return True
    if working.has_bound and roles.route.paths[0][-1].is_distribution_call:
        return True
    has_calculation = any(line.method_side.number.is_expression for line in lines)
    if is_plain and has_calculation and (len(lines) > 1 or _is_read_alike(view, text, lines[0])):
        return True
    if view.attempt.mode == AttemptMode.ROUND:
        return False
    # A story quotes only inputs, so a value that takes a step to reach marks working in prose.
    step_count = sum(_is_step_value(line) for line in lines)
    is_mostly_known = 2 * sum(line.role is not None for line in lines) > len(lines)
    if step_count > 1 and is_mostly_known and (working.words or len(lines) > 2):
        return True
    if step_count and len(lines) > 1 and is_plain and working.words:
        return True
    last = roles.find_last_line(lines)
    # More numbers restate a problem, and more words make a remark.
    is_brief = len(lines) < 3 and len(extract_terms(" ".join(working.words))) <= _MAX_CLAIM_TERMS
    is_claim = is_plain and (is_brief or is_unfinished(working.text))
    if not is_claim or roles.labels.names_asked_value(last.label):
        return False
    if is_unfinished(working.text) or roles.labels.names_step(last.label):
        return True
    # "48 women" is no probability, but a bare 48 may be a percentage.
    quantity_type = view.model.get_quantity_type(roles.route.name)
    is_out_of_range = not quantity_type.contains(last.written.middle)
    is_count = is_out_of_range and roles.labels.names_group(last.label)
    return last.role is Role.STEP and (is_count or "(" in last.label)


def _is_read_alike(view: AttemptView, text: str, line: Line) -> bool:
    """Return whether the stricter parser of answers reads the lone calculation `line` too.

    With no equals sign, nothing else would show that a typo or a range was misread.
    """
    quantity_type = view.model.get_quantity_type(view.numeric_part.value)
    numbers = parse_answer_numbers(text, quantity_type, get_context_words(view))
    return not isinstance(numbers, ParseFailure) and (
        numbers[-1].value == line.method_side.number.value
    )


def _is_read_from_wrong_distribution(roles: RoleFinder) -> bool:
    """Return whether the last value follows parameters that are known, but are not all steps."""
    *earlier, last = roles.lines
    if not roles.route.paths[0][-1].is_distribution_call or last.role is Role.INPUT:
        return False
    parameters = [line for line in earlier if line.label in BETA_LABELS][-2:]
    return (
        0 < last.written.middle < 1
        and any(line.role for line in parameters)
        and any(line.role is not Role.STEP for line in parameters)
    )


def _is_step_value(line: Line) -> bool:
    is_input = any(
        quantity.role is Role.INPUT and quantity.scale == 1 for quantity in line.quantities
    )
    is_count = bool(line.quantities) and line.quantities[0].scale != 1
    # Some quantity is likely to equal a one-digit number, or a story's percentage, by chance.
    is_distinctive = line.is_calculation or len(get_digits(line.term.value).text) > 1
    is_step = is_count or (line.role in (Role.STEP, Role.ALTERNATIVE) and not is_input)
    return is_step and is_distinctive


def _uses_known_values(line: Line) -> bool:
    return any(origin.quantities and not origin.is_off_route for origin in line.origins.values())
