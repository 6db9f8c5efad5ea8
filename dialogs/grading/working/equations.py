"""Decide whether two sides are equal, at the digits that the writer shows."""

from enum import Enum, auto

from dialogs.grading.working.terms import Interval, get_digits, get_unrounded_range

# A long numeral's last digit depends on how the numbers before it were rounded.
_LONG_NUMERAL_DIGITS = 3
_LAST_DIGIT_UNITS = 1.5
_LAST_DIGITS_RELATIVE_ERROR = 2e-4


class Agreement(Enum):
    """How well the two sides of an equals sign agree."""

    EQUAL = auto()
    COARSE = auto()  # only if one digit is enough, as in 0.325 = 0.3
    UNEQUAL = auto()


def compare_with_numeral(left: Interval, value: float, decimal_places: int) -> Agreement:
    """Compare a side whose range is `left` with the numeral `value`."""
    digits = get_digits(value, decimal_places)
    if overlaps(left, get_unrounded_range(value, digits)):
        return Agreement.EQUAL
    units = left.middle / digits.unit
    is_exact = left.low == left.high and abs(units) < 1e12 and abs(units - round(units)) < 1e-6
    if len(digits.text) >= _LONG_NUMERAL_DIGITS and decimal_places and not is_exact:
        margin = max(_LAST_DIGIT_UNITS * digits.unit, _LAST_DIGITS_RELATIVE_ERROR * abs(value))
        if left.widen(margin).contains(value):
            return Agreement.EQUAL
    return Agreement.COARSE if left.widen(digits.unit / 2).contains(value) else Agreement.UNEQUAL


def overlaps(first: Interval, second: Interval) -> bool:
    low, high = first.widen()
    return low <= second.high and second.low <= high


def is_miscopy(value: float, original: float) -> bool:
    """Return whether `value` is `original` with its point moved, or two digits transposed."""
    digits, original_digits = get_digits(value), get_digits(original)
    if value == original or len(original_digits.text.rstrip("0")) < 2:
        return False
    if digits.text == original_digits.text:
        return (value > 1) == (original > 1)  # otherwise it may be a percentage or a count
    pairs = list(zip(digits.text, original_digits.text, strict=False))
    differences = [pair for pair in pairs if pair[0] != pair[1]]
    has_same_size = digits.unit == original_digits.unit and len(digits.text) == len(
        original_digits.text
    )
    return has_same_size and len(differences) == 2 and differences[0] == differences[1][::-1]
