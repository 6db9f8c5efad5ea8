"""Grading a number at the precision that it was typed with, for a problem that sets none."""

from collections.abc import Collection
from fractions import Fraction

from content.lesson_files.schema import NumericPartSpec
from content.models.base import Model
from content.number_formatting import Number
from content.quantity_types import QuantityType
from content.tolerance import TWO_DIGIT_UNITS, get_margin, list_story_values, measure_error
from dialogs.grading.numeric import NumericGrade, diagnose_error, to_fraction
from dialogs.grading.result import GradeCode
from dialogs.parsing.types import ParsedNumber

_HALF_UNIT = Fraction(5_000_001, 10**7)  # so that a tie in floats may be rounded either way
_NUMERICAL_RELATIVE_ERROR = 1e-7  # digits beyond this depend on the method of computation
_NEGLIGIBLE_CHANCE = 1e-15
_MIN_PLACES_FOR_CERTAINTY = 3
_THREE_DIGIT_UNITS = 100
_MAX_PLACES = 300


def regrade_at_typed_precision(
    grade: NumericGrade,
    number: ParsedNumber,
    model: Model,
    part: NumericPartSpec,
    later_parts: Collection[NumericPartSpec],
) -> NumericGrade:
    """Return the grade of `number`, whose `grade` at the places of `part` is known.

    A numeral is correct if it is the answer rounded, and has enough digits to tell.
    """
    quantity_type, expected = model.get_quantity_type(part.value), model.get_value(part.value)
    value = to_fraction(number)
    if number.decimal_places is None or quantity_type.is_exact:
        return grade
    if grade.code is GradeCode.OUT_OF_RANGE and value:
        return grade
    error = measure_error(value, expected)
    is_near = error <= _NUMERICAL_RELATIVE_ERROR * get_margin(expected, quantity_type)
    is_certain = (
        quantity_type is QuantityType.PROBABILITY and value in (0, 1) and error < _NEGLIGIBLE_CHANCE
    )
    if is_certain or (is_near and grade.code is not GradeCode.INCORRECT):
        return NumericGrade(GradeCode.CORRECT)
    places = min(max(number.decimal_places, 0), _MAX_PLACES)
    if quantity_type is QuantityType.PROBABILITY and not places:  # 0 or 1
        return NumericGrade(GradeCode.TOO_FEW_DIGITS)
    unit = Fraction(1, 10**places)
    # The last zeros of 5,620 may only hold places. So may that of 120, but it is too rough to tell.
    widest_unit = unit if places else _find_last_digit_unit(value)
    if widest_unit * _THREE_DIGIT_UNITS <= abs(value):
        unit = widest_unit
    if error <= _HALF_UNIT * unit:
        is_rough = _is_too_rough(value, unit, model, part.value)
        return NumericGrade(GradeCode.TOO_FEW_DIGITS if is_rough else GradeCode.CORRECT)
    if grade.code is GradeCode.CORRECT:
        diagnosis = diagnose_error(number, model, part.value, places)
        return diagnosis if diagnosis.misconceptions else NumericGrade(GradeCode.ROUNDING_ERROR)
    later_values = (model.get_value(other.value) for other in later_parts)
    if grade.code is GradeCode.INCORRECT:
        if any(measure_error(value, other) <= _HALF_UNIT * unit for other in later_values):
            return NumericGrade(GradeCode.SWAPPED_PARTS)
        if error <= _HALF_UNIT * widest_unit and abs(value) >= TWO_DIGIT_UNITS * widest_unit:
            return NumericGrade(GradeCode.TOO_FEW_DIGITS)
    return grade


def _find_last_digit_unit(whole_value: Fraction) -> Fraction:
    digits = str(abs(int(whole_value)))
    return Fraction(10 ** (len(digits) - len(digits.rstrip("0") or digits)))


def _is_too_rough(value: Fraction, unit: Fraction, model: Model, name: str) -> bool:
    """Return whether `value` is a bound, or is one digit that a known wrong method also gives."""
    if not get_margin(value, model.get_quantity_type(name)):
        return not value or unit * 10**_MIN_PLACES_FOR_CERTAINTY > 1
    if abs(value) >= TWO_DIGIT_UNITS * unit:
        return False
    wrong_values: list[Number] = [wrong for _, wrong in model.get_misconceptions(name)]
    is_copied = value in list_story_values(model)
    return is_copied or any(measure_error(value, wrong) < unit / 2 for wrong in wrong_values)
