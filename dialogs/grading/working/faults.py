"""Find the first wrong statement of a learner's working."""

import re
from collections.abc import Sequence, Set

from msgspec.structs import replace

from content.number_formatting import PERCENT_BASE
from dialogs.grading.working.findings import MAX_QUOTE_LENGTH, Fault, FaultKind
from dialogs.grading.working.quantities import Role
from dialogs.grading.working.roles import RoleFinder
from dialogs.grading.working.terms import Operator
from dialogs.grading.working.tracing import Line
from dialogs.parsing.english.working_words import RESULT_WORDS, STEP_WORDS, extract_terms
from dialogs.parsing.statements.chains import Side, Working

_LINE_BREAK = re.compile("[\n\u2028\u2029]")
_NUMERAL = re.compile(r"-?[\d.]+ ?%?")


def find_miscalculation(lines: Sequence[Line], *, is_strict: bool) -> Fault | None:
    """Return the first false equation. If `is_strict`, a miscopy or coarse rounding counts too."""
    for index, line in enumerate(lines):
        follows_right_lines = _are_right(lines[:index])
        if is_strict and (values := line.miscopied_values):
            side = line.method_side
            return Fault(
                FaultKind.MISCOPY, side.line_number, side.text, values[0], follows_right_lines
            )
        if right := line.false_side or (line.coarse_side if is_strict else None):
            text = _quote_equation(line, right)
            return Fault(
                FaultKind.FALSE_EQUATION, right.line_number, text, None, follows_right_lines
            )
    return None


def find_method_fault(roles: RoleFinder, last: Line) -> tuple[Line, Fault]:
    """Return the first statement that makes the incorrect line `last` wrong, or `last`."""
    candidates = _collect_candidates(roles, last)
    candidates.update(_list_unused_errors(roles, last), _list_mislabelled_rates(roles))
    return _build_method_fault(roles, next(line for line in roles.lines if line in candidates))


def find_unused_fault(roles: RoleFinder, last: Line) -> tuple[Line, Fault] | None:
    """Return the first incorrect statement before the correct line `last`."""
    errors = _list_unused_errors(roles, last)
    return _build_method_fault(roles, errors[0]) if errors else None


def quote_faults(faults: Sequence[Fault], text: str, working: Working) -> tuple[Fault, ...]:
    """Quote each fault's line of `text` as it was typed, unless it needs narrowing down.

    A calculation that shares its line with other statements is quoted alone.
    """
    quoted = []
    for fault in faults:
        line_numbers = [{side.line_number for side in each.sides} for each in working.statements]
        on_line = [numbers for numbers in line_numbers if fault.line_number in numbers]
        typed_line = _LINE_BREAK.split(text)[fault.line_number - 1].strip()
        is_lone_number = _NUMERAL.fullmatch(fault.text) and len(typed_line) <= MAX_QUOTE_LENGTH
        if len(working.statements) == len(working.statements[0].sides) == 1:
            fault = replace(fault, text="")
        elif on_line == [{fault.line_number}] or is_lone_number:
            fault = replace(fault, text=typed_line)
        quoted.append(replace(fault, is_only_line="\n" not in text.strip()))
    return tuple(quoted)


def _build_method_fault(roles: RoleFinder, line: Line) -> tuple[Line, Fault]:
    kind, value = _classify_method_fault(roles, line)
    text = " = ".join(side.text for side in line.sides)
    follows_right_lines = _are_right(roles.lines[: roles.lines.index(line)])
    return line, Fault(kind, line.method_side.line_number, text, value, follows_right_lines)


def _are_right(lines: Sequence[Line]) -> bool:
    """Return whether `lines` hold a calculation, and only values that are known to be right."""
    are_known = all(line.role and line.role < Role.ASKED and not line.false_side for line in lines)
    return are_known and any(line.role is not Role.INPUT for line in lines)


def _quote_equation(line: Line, right: Side) -> str:
    index = next(index for index, side in enumerate(line.sides) if side is right)
    return f"{line.sides[index - 1].text} = {right.text}"


def _collect_candidates(roles: RoleFinder, last: Line) -> set[Line]:
    """Return `last`, and each incorrect line whose result reaches it."""
    missing_names = roles.route.step_names - _get_shown_names(roles.lines)
    candidates, pending = {last}, [last]
    while pending:
        line = pending.pop()
        sources = [s for s in line.sources if s.role is None and not _is_quoted_rate(roles, s)]
        if line.is_calculation:
            sources += _list_substitutes(roles, line, missing_names)
        else:
            sources += [source for source in line.sources if source.role is Role.UNRELATED]
        # A value from a calculator uses the parameters before it without repeating them.
        is_looked_up = roles.route.paths[0][-1].is_distribution_call and not line.is_calculation
        operands = roles.lines[: roles.lines.index(line)] if is_looked_up else line.sources
        sources += [s for s in operands if _is_mislabelled(roles, s, line, missing_names)]
        pending += [source for source in sources if source not in candidates]
        candidates.update(sources)
    return candidates


def _is_quoted_rate(roles: RoleFinder, line: Line) -> bool:
    """Return whether `line` is an input's percentage, written without its percent sign."""
    if line.is_calculation or not line.written.low > 1:
        return False
    quantities = roles.route.index.find(line.written.scale(1 / PERCENT_BASE))
    return any(quantity.role is Role.INPUT for quantity in quantities)


def _is_mislabelled(roles: RoleFinder, source: Line, line: Line, missing_names: Set[str]) -> bool:
    """Return whether the true `source` of `line` is labelled as a step that was never done.

    In "b = 200 - 19 = 181", the value is the number of failures, and the label names another step.
    """
    terms = extract_terms(source.label) - RESULT_WORDS
    steps = [quantity for quantity in source.quantities if quantity.role is Role.STEP]
    if not source.quantities or any(terms <= step.terms for step in steps):
        return False
    own_terms = {term for q in source.quantities if q.role is Role.INPUT for term in q.name_terms}
    return bool(terms) and any(
        step.role is Role.STEP
        and step.name in missing_names
        and terms <= step.name_terms
        and own_terms.isdisjoint(step.name_terms)
        and not any(line.evaluate(term).contains(step.value) for term in line.term.iter_terms())
        for step in roles.route.index.quantities
    )


def _list_substitutes(roles: RoleFinder, line: Line, missing_names: Set[str]) -> list[Line]:
    """Return the true lines that `line` uses in place of a step that the learner never did."""
    resemblance = roles.matcher.find_resemblance(line)
    if resemblance is None or not resemblance.match.score:
        return []
    substitutes = []
    for term, pattern in resemblance.match.differences:
        if pattern.name in missing_names and term in line.origins:
            sources = line.origins[term].sources
            substitutes += [
                s for s in sources if _is_substitute(roles, s, pattern.name, len(sources))
            ]
    return substitutes


def _is_substitute(roles: RoleFinder, source: Line, name: str, source_count: int) -> bool:
    """Return whether `source` is wrongly used for the step `name`, or for a term of it."""
    expected = roles.route.patterns_by_name[name]
    operand_names = {operand.name for operand in expected.operands}
    is_operand = any(quantity.name in operand_names for quantity in source.quantities)
    if not source.is_calculation or is_operand or _has_own_label(roles, source, name):
        return False
    if source_count > 1:
        return source.role is Role.STEP
    return roles.matcher.is_attempt_at(source, expected)


def _has_own_label(roles: RoleFinder, line: Line, name: str) -> bool:
    """Return whether the label of `line` describes its own value, and not the step `name`."""
    terms = extract_terms(line.label)
    others = (quantity for quantity in roles.route.index.quantities if quantity.name == name)
    return any(terms & quantity.terms for quantity in line.quantities) and not (
        any(terms & quantity.terms for quantity in others) or terms & STEP_WORDS
    )


def _list_mislabelled_rates(roles: RoleFinder) -> list[Line]:
    """Return each input that is labelled like a factor of a product, but is not one.

    Beside a correct "P(+|ill) = 0.92", "P(+|healthy) = 0.94" gives the wrong rate.
    """
    conditionals = [line for line in roles.lines if "|" in line.label and line.quantities]
    factors = [
        line
        for line in conditionals
        if any(quantity.name in roles.route.factor_names for quantity in line.quantities)
    ]
    subjects = {line.label.partition("|")[0] for line in factors}
    return [
        line
        for line in conditionals
        if not line.is_calculation
        and any(q.role is Role.INPUT for q in line.quantities)
        and line not in factors
        and line.label.partition("|")[0] in subjects
    ]


def _list_unused_errors(roles: RoleFinder, last: Line) -> list[Line]:
    """Return the incorrect attempts, up to `last`, at a step that no line does correctly."""
    lines = roles.lines[: roles.lines.index(last) + 1]
    shown_names = _get_shown_names(lines)
    justified: set[Line] = set()
    for line in reversed(lines):
        if line.role is not None or line in justified:
            justified.update(line.sources)
    errors = []
    for line in lines:
        if line.role is not None or line in justified:
            continue
        if line.is_calculation:
            resemblance = roles.matcher.find_resemblance(line)
            is_attempt = bool(resemblance and resemblance.match.score)
            if is_attempt and resemblance and resemblance.step.name not in shown_names:
                errors.append(line)
        elif line.unexplained_values and roles.labels.names_step(line.label):
            errors.append(line)
    return errors


def _get_shown_names(lines: Sequence[Line]) -> set[str]:
    quantities = (quantity for line in lines for quantity in line.quantities)
    return {quantity.name for quantity in quantities if quantity.role is not Role.FRAGMENT}


def _classify_method_fault(roles: RoleFinder, line: Line) -> tuple[FaultKind, float | None]:
    if values := line.unexplained_values:
        return FaultKind.UNEXPLAINED_NUMBER, values[0]
    if not line.is_calculation and line.role is not None and line.role < Role.ASKED:
        return FaultKind.MISPLACED_NUMBER, line.term.value
    resemblance = roles.matcher.find_resemblance(line)
    if resemblance and resemblance.match.score and len(resemblance.match.differences) == 1:
        ((term, pattern),) = resemblance.match.differences
        if term.operator is pattern.operator is Operator.LEAF:
            return FaultKind.MISPLACED_NUMBER, term.value
    return FaultKind.METHOD, None
