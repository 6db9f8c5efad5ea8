"""Grading one number against a model. docs/learning.md states the rules in the same order."""

import math
from collections.abc import Collection
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from content.lesson_files.schema import NumericPartSpec
from content.misconceptions import get_owner_id, load_misconceptions, prefer_authored
from content.models.base import Model
from content.models.rounding_error import enumerate_rounded_results
from content.models.story_phrases import find_population_name
from content.number_formatting import PERCENT_BASE, Number, is_close, round_to_scaled_integer
from content.quantity_types import QuantityType
from content.tolerance import (
    TWO_DIGIT_UNITS,
    get_margin,
    get_tolerance,
    list_story_values,
    list_wrong_values,
    measure_error,
)
from dialogs.grading.result import GradeCode
from dialogs.parsing.types import ParsedNumber

# Each relative error is a share of the value's margin, which is its distance from 0 or 1.
# An error within both of these is put down to rounding, with no search.
_MAX_UNEXPLAINED_ROUNDING_UNITS = 5
_MAX_SMALL_RELATIVE_ERROR = 0.05
_MAX_RELATIVE_ROUNDING_ERROR = 0.4
_MAX_RELATIVE_STEP_ERROR = 0.1
_MAX_ERROR_OF_ROUNDED_BOUND = 0.1  # absolute
_STEP_RELATIVE_TOLERANCE = 0.005  # of the value itself
_STEP_DECIMAL_PLACES = 4
_MAX_EXTRA_COMPARED_PLACES = 9
_HALF_UNIT = 0.5000001  # so that a tie in floats may be rounded either way
_TYPES_WITH_PERCENT_OPERANDS = (QuantityType.ODDS, QuantityType.MONEY)


class NumericGrade(NamedTuple):
    """The rule that applied to one number, and every misconception that gives that number."""

    code: GradeCode
    misconceptions: tuple[str, ...] = ()


def to_fraction(number: ParsedNumber) -> Fraction:
    return Fraction(number.value.p, number.value.q)


def is_within_tolerance(value: Fraction, model: Model, part: NumericPartSpec) -> bool:
    return get_tolerance(model, part).accepts(value, model.get_value(part.value))


def is_small_error(value: Number, expected: Number, quantity_type: QuantityType) -> bool:
    return measure_error(value, expected) <= _MAX_SMALL_RELATIVE_ERROR * get_margin(
        expected, quantity_type
    )


def is_rate_difference(model: Model, name: str) -> bool:
    """Return whether the value `name` is one probability minus another, and may be a percentage."""
    step = model.steps.get(name)
    if step is None or step.quantity_type is not QuantityType.REAL:
        return False
    if step.expression.is_Symbol:
        return is_rate_difference(model, step.dependencies[0])
    return bool(step.expression.is_Add) and all(
        each in model.steps and model.get_quantity_type(each) is QuantityType.PROBABILITY
        for each in step.dependencies
    )


def convert_percent_to_count(number: ParsedNumber, model: Model, name: str) -> ParsedNumber:
    """Return "17%" as 17 if the value `name` is a count out of 100, and otherwise unchanged."""
    step = model.steps[name]
    if not (step.quantity_type.is_exact and number.is_percent) or number.decimal_places is None:
        return number
    bases = list(step.dependencies)
    # A total over every group of a tree is a share of its population.
    is_total = all(base in model.steps and model.get_quantity_type(base).is_exact for base in bases)
    if is_total and (population_name := find_population_name(model, name)):
        bases = [population_name]
    if not any(model.get_value(base) == PERCENT_BASE for base in bases):
        return number
    return ParsedNumber(number.value * PERCENT_BASE, number.decimal_places - 2, label=number.label)


def grade_number(
    number: ParsedNumber,
    model: Model,
    part: NumericPartSpec,
    later_parts: Collection[NumericPartSpec] = (),
    accepted_parts: Collection[NumericPartSpec] = (),
) -> NumericGrade:
    """Grade the answer to `part`. It may instead be the answer to one of the other parts."""
    name, value = part.value, to_fraction(number)
    quantity_type, places = get_tolerance(model, part)
    expected = model.get_value(name)
    if not _is_in_range(number, value, model, name):
        # A whole numeral above 1 is more likely to be a percentage without its sign.
        is_ratio = quantity_type is QuantityType.PROBABILITY and number.decimal_places != 0
        if is_ratio or quantity_type is QuantityType.ODDS:
            diagnosis = diagnose_error(number, model, name, places)
            if diagnosis.misconceptions:
                return diagnosis
        return NumericGrade(GradeCode.OUT_OF_RANGE)
    if quantity_type.is_exact:
        if value == expected:
            return NumericGrade(GradeCode.CORRECT)
        if any(value == model.get_value(other.value) for other in later_parts):
            return NumericGrade(GradeCode.SWAPPED_PARTS)
        return diagnose_error(number, model, name, 0)
    is_accepted = is_within_tolerance(value, model, part)
    if is_accepted and value != expected and _is_misconception_value(value, model, name):
        # One unit of tolerance must not pass a wrong method, and 1/2 is graded as 0.5 is.
        exact_places = next((n for n in range(places + 1) if (value * 10**n).is_integer()), None)
        if exact_places is not None:
            is_rounded = value * 10**places == round_to_scaled_integer(expected, places)
            is_accepted = is_rounded or _is_rounded_or_truncated(value, places, expected)
            if number.decimal_places is None:
                number = replace(number, decimal_places=exact_places)
    if number.decimal_places is not None and number.decimal_places < places:
        if grade := _grade_short_numeral(number, number.decimal_places, model, part):
            return grade
        is_accepted = is_accepted and bool(get_margin(value, quantity_type))
    if is_accepted:
        return NumericGrade(GradeCode.CORRECT)
    diagnosis = diagnose_error(number, model, name, places)
    if any(_is_swapped(number, model, other, diagnosis.misconceptions) for other in later_parts):
        return NumericGrade(GradeCode.SWAPPED_PARTS)
    if diagnosis.misconceptions:
        return diagnosis
    if any(is_within_tolerance(value, model, other) for other in accepted_parts):
        return NumericGrade(GradeCode.REPEATED_ANSWER)
    if _is_rounding_error(value, model, part):
        return NumericGrade(GradeCode.ROUNDING_ERROR)
    return diagnosis


def grade_step(
    number: ParsedNumber, model: Model, name: str, carried_value: Number
) -> NumericGrade:
    """Grade a guided step, for which two significant digits are usually enough.

    `carried_value` is the step's value when it is computed from the learner's earlier values.
    """
    quantity_type, value = model.get_quantity_type(name), to_fraction(number)
    if not _is_in_range(number, value, model, name):
        if quantity_type is QuantityType.ODDS:  # a percentage may be the probability
            diagnosis = diagnose_error(number, model, name, _STEP_DECIMAL_PLACES)
            if diagnosis.misconceptions:
                return diagnosis
        return NumericGrade(GradeCode.OUT_OF_RANGE)
    if quantity_type.is_exact:
        if value == carried_value:
            return NumericGrade(GradeCode.CORRECT)
        return diagnose_error(number, model, name, 0)
    targets = (carried_value, model.get_value(name))
    if value in targets:
        return NumericGrade(GradeCode.CORRECT)
    places = number.decimal_places
    is_shortened = places is not None and any(
        _is_rounded_or_truncated(value, places, target) for target in targets
    )
    near_targets = [
        target
        for target in targets
        if measure_error(value, target)
        <= _MAX_RELATIVE_STEP_ERROR * get_margin(target, quantity_type)
    ]
    is_wrong_value = _is_misconception_value(value, model, name)
    is_precise = any(
        math.isclose(value, target, rel_tol=_STEP_RELATIVE_TOLERANCE) for target in near_targets
    )
    if is_precise and (is_shortened or not is_wrong_value):
        return NumericGrade(GradeCode.CORRECT)
    if places is not None and is_shortened:
        has_two_digits = abs(round_to_scaled_integer(value, places)) >= TWO_DIGIT_UNITS
        is_wrong_value = is_wrong_value or value in list_story_values(model)
        is_enough = has_two_digits and near_targets and not is_wrong_value
        return NumericGrade(GradeCode.CORRECT if is_enough else GradeCode.TOO_FEW_DIGITS)
    # A small value is compared at three significant digits.
    magnitude = math.floor(math.log10(float(get_margin(value, quantity_type)) or 1))
    return diagnose_error(number, model, name, max(_STEP_DECIMAL_PLACES, 2 - magnitude))


def _grade_short_numeral(
    number: ParsedNumber, typed_places: int, model: Model, part: NumericPartSpec
) -> NumericGrade | None:
    """Grade a numeral with too few places, or return None if it is not the answer shortened."""
    value, expected = to_fraction(number), model.get_value(part.value)
    quantity_type, places = get_tolerance(model, part)
    if value == expected:
        return NumericGrade(GradeCode.CORRECT)
    # The author's own prompt may name the author's places, so they never cost a miss.
    is_rounded = value * 10**typed_places == round_to_scaled_integer(expected, typed_places)
    is_as_authored = is_rounded and typed_places >= quantity_type.get_decimal_places(part.places)
    if not (is_as_authored or _is_rounded_or_truncated(value, typed_places, expected)):
        return None
    is_wrong_value = _is_misconception_value(value, model, part.value)
    if not get_margin(value, quantity_type):
        # 1 is a plausible rounding of 0.97. For 0.857, a method that gives exactly 1 is likelier.
        diagnosis = diagnose_error(number, model, part.value, places)
        is_far = measure_error(value, expected) > _MAX_ERROR_OF_ROUNDED_BOUND
        return (
            diagnosis
            if is_far and diagnosis.misconceptions
            else NumericGrade(GradeCode.TOO_FEW_DIGITS)
        )
    if is_wrong_value and not is_as_authored:
        return diagnose_error(number, model, part.value, places)
    # "0.17" is 0.170 without its final zero, and "17%" is graded as "17 out of 100" is.
    lacks_only_zeros = value * 10**places == round_to_scaled_integer(expected, places)
    if lacks_only_zeros or (number.is_percent and is_within_tolerance(value, model, part)):
        return NumericGrade(GradeCode.CORRECT)
    return NumericGrade(GradeCode.TOO_FEW_DIGITS)


def _is_misconception_value(value: Fraction, model: Model, name: str) -> bool:
    approximation = float(value)
    return any(is_close(approximation, wrong) for _, wrong in model.get_misconceptions(name))


def _is_in_range(number: ParsedNumber, value: Fraction, model: Model, name: str) -> bool:
    quantity_type = model.get_quantity_type(name)
    # The last percent sign of "80%/10%" or "500 × 6%" belongs to an operand.
    has_percent_operand = number.is_expression and quantity_type in _TYPES_WITH_PERCENT_OPERANDS
    if number.is_percent and not (quantity_type.accepts_percent or has_percent_operand):
        return is_rate_difference(model, name)
    # A calculation of a count may have a fractional result, which is then graded as wrong.
    if quantity_type.is_exact and not (value.is_integer() or number.is_expression):
        return False
    return quantity_type.contains(value)


def _is_rounded_or_truncated(value: Fraction, decimal_places: int, expected: Number) -> bool:
    """Return whether `value` is non-zero, and is `expected` shortened to `decimal_places`."""
    rounded = round_to_scaled_integer(expected, decimal_places)
    truncated = int(expected * 10**decimal_places)
    return bool(value) and round_to_scaled_integer(value, decimal_places) in (rounded, truncated)


def diagnose_error(number: ParsedNumber, model: Model, name: str, places: int) -> NumericGrade:
    """Find the misconceptions that `number` identifies, at the precision it was typed with."""
    value, quantity_type = to_fraction(number), model.get_quantity_type(name)
    typed_places = places + 2
    if number.decimal_places is not None:
        typed_places = min(number.decimal_places, places + _MAX_EXTRA_COMPARED_PLACES)
    approximation, max_error = float(value), 1 / 10 ** min(typed_places, places)
    candidates = [
        pair for pair in model.get_misconceptions(name) if abs(pair[1] - approximation) <= max_error
    ]
    # Four-digit working can get a long number's last digits wrong, so also compare at `places`.
    for compared_places in dict.fromkeys((typed_places, min(typed_places, places))):
        matches = [
            (misconception, wrong_value)
            for misconception, wrong_value in candidates
            if _is_identified(wrong_value, value, compared_places, places, quantity_type)
        ]
        matches = [match for match in matches if get_owner_id(match[0])] or matches
        # A method that gives exactly this number is likelier than one that rounds to it.
        matches = [match for match in matches if is_close(match[1], value)] or matches
        if matches:
            return NumericGrade(GradeCode.MISCONCEPTION, prefer_authored(list(dict(matches))))
    if candidates and not quantity_type.is_exact and 0 <= typed_places < min(places, 2):
        return _diagnose_short_numeral(value, typed_places, model, name)
    return NumericGrade(GradeCode.INCORRECT)


def _diagnose_short_numeral(
    value: Fraction, typed_places: int, model: Model, name: str
) -> NumericGrade:
    """Diagnose `value` if it has two digits, and is one wrong value rounded and nothing else."""
    scaled_value = round_to_scaled_integer(value, typed_places)
    matches = {
        misconception: wrong_value
        for misconception, wrong_value in model.get_misconceptions(name)
        if abs(wrong_value - value) * 10**typed_places <= _HALF_UNIT
    }
    is_unambiguous = (
        abs(scaled_value) >= TWO_DIGIT_UNITS
        and matches
        and is_close(min(matches.values()), max(matches.values()))
        and abs(scaled_value - round_to_scaled_integer(model.get_value(name), typed_places)) > 1
        and value not in list_story_values(model)
    )
    if is_unambiguous:
        return NumericGrade(GradeCode.MISCONCEPTION, prefer_authored(list(matches)))
    return NumericGrade(GradeCode.INCORRECT)


def _is_identified(
    candidate: Number, value: Fraction, places: int, asked_places: int, quantity_type: QuantityType
) -> bool:
    """Return whether `value` is `candidate` at `places`, with enough digits to single it out."""
    error = abs(float(candidate) - float(value))
    if error > _HALF_UNIT / 10**places:
        return False
    # Many methods give nearly 0 or 1, so those identify only a method that gives them exactly.
    if not (margin := get_margin(value, quantity_type)):
        return candidate == value
    if quantity_type.is_exact or places < min(asked_places, 2):
        return is_close(candidate, value)
    return places >= max(asked_places, 2) or error <= _MAX_SMALL_RELATIVE_ERROR * margin


def _is_swapped(
    number: ParsedNumber, model: Model, other_part: NumericPartSpec, misconceptions: Collection[str]
) -> bool:
    """Return whether `number`, which matches `misconceptions`, is the answer to `other_part`."""
    if any(
        get_owner_id(name) or load_misconceptions()[name].overrides_swap for name in misconceptions
    ):
        return False
    value, other_value = to_fraction(number), model.get_value(other_part.value)
    quantity_type, asked_places = get_tolerance(model, other_part)
    places = asked_places
    if number.decimal_places is not None:
        places = max(min(number.decimal_places, places), 2)
    if _is_identified(other_value, value, places, asked_places, quantity_type):
        return True
    # One unit away is also a swap, unless a misconception explains the value exactly.
    return not misconceptions and is_within_tolerance(value, model, other_part)


def _is_rounding_error(value: Fraction, model: Model, part: NumericPartSpec) -> bool:
    """Return whether rounding explains `value`, and neither copying nor a wrong method does."""
    quantity_type, places = get_tolerance(model, part)
    expected = model.get_value(part.value)
    scaled_value = round_to_scaled_integer(value, places)
    error_units = abs(scaled_value - round_to_scaled_integer(expected, places))
    max_error = _MAX_RELATIVE_ROUNDING_ERROR * get_margin(expected, quantity_type)
    if error_units > 1 and measure_error(value, expected) > max_error:
        return False
    if not get_margin(value, quantity_type) or value in list_story_values(model):
        return False
    wrong_values = list_wrong_values(model, part.value)
    if any(round_to_scaled_integer(wrong, places) == scaled_value for wrong in wrong_values):
        return False
    is_near = error_units <= _MAX_UNEXPLAINED_ROUNDING_UNITS
    if error_units <= 1 or (is_near and is_small_error(value, expected, quantity_type)):
        return True
    return scaled_value in enumerate_rounded_results(model, part.value, places)
