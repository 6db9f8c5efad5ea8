"""Rounding and formatting numbers for display. Halves are rounded away from zero.

A number's digits depend on its size and on its *scale*, the smallest difference that changes its
meaning. The scale of a number between 0 and 1 is its distance to 1, unless it is a `Figure` with
another. So no function here displays an uncertain probability as 0, 1 or 100%.
"""

import math
from decimal import Context
from fractions import Fraction
from typing import Self

type Number = Fraction | float

DEFAULT_SIGNIFICANT_DIGITS = 5
PERCENT_BASE = 100
# Stands for a positive value that is too small to compute. It is displayed only as a bound.
UNDERFLOW = Fraction(1, 10**600)

_MIN_EXPONENT = -300  # a smaller `Figure` may have been computed from UNDERFLOW
_MIN_FIGURE = Fraction(10) ** _MIN_EXPONENT
_MAX_NINES = 12
_MIN_DISTANCE_TO_ONE = Fraction(1, 10**_MAX_NINES)  # a nearer value is written as 1 − x
_POSITIONAL_MAGNITUDES = range(-6, 15)  # other numbers are written with an exponent
_MAX_FIXED_PLACES = 15
_MAX_FLOAT_ERROR_ULPS = 8
_MAX_EXACT_EXPONENT_BITS = 10_000  # exact rounding of a smaller number can take minutes


class Figure(Fraction):
    """A value with the scale that chooses its digits. Arithmetic on it gives a plain Fraction.

    `scale` is an estimate's SD, 0 to display every digit, infinity to depend on size alone, or
    None for the default.
    """

    __slots__ = ("scale",)
    scale: Number | None

    def __new__(cls, value: Number, denominator: int = 1, *, scale: Number | None = 0) -> Self:
        numerator, divisor = (
            _to_fraction(value) if isinstance(value, float) else value
        ).as_integer_ratio()
        figure = super().__new__(cls, numerator, divisor * denominator)
        figure.scale = scale
        return figure


def _to_fraction(number: Number) -> Fraction:
    """Return the decimal that a float stands for, so that it rounds as the exact value does."""
    if not isinstance(number, float):
        return Fraction(number) if isinstance(number, int) else number
    short_text = f"{number:.12g}"
    is_short = abs(float(short_text) - number) <= _MAX_FLOAT_ERROR_ULPS * math.ulp(number)
    return Fraction(short_text if is_short else str(number))


def to_float_probability(probability: Number) -> float:
    """Return the nearest float that is 0 or 1 only if `probability` is."""
    if probability in (0, 1):
        return float(probability)
    return min(max(float(probability), math.ulp(0)), math.nextafter(1, 0))


def from_float_probability(probability: float) -> Fraction:
    """Return `probability`, or a bound if a float cannot hold its distance to 0 or 1."""
    if 0 < 1 - probability < _MIN_DISTANCE_TO_ONE:
        return 1 - UNDERFLOW
    return UNDERFLOW if 0 < probability < _MIN_FIGURE else _to_fraction(probability)


def get_magnitude(number: Number) -> int:
    """Return the exponent of the first significant digit of `number`, which must not be 0."""
    numerator, denominator = number.as_integer_ratio()
    numerator = abs(numerator)
    # The logarithms are inexact near a power of 10, so compare integers with the nearest one.
    nearest = round(math.log10(numerator) - math.log10(denominator))
    if nearest < 0:
        return nearest if numerator * 10**-nearest >= denominator else nearest - 1
    return nearest if numerator >= denominator * 10**nearest else nearest - 1


def _get_scale(number: Number, value: Fraction) -> Number:
    if isinstance(number, Figure) and number.scale:
        return number.scale
    return 1 - value if 0 < value.numerator < value.denominator else math.inf


def _is_exact(number: Number) -> bool:
    return isinstance(number, Figure) and number.scale == 0


def _is_terminating(value: Fraction) -> bool:
    return pow(10, value.denominator.bit_length(), value.denominator) == 0


def is_bound(number: Number) -> bool:
    """Return whether `number` is too near 0 or 1 to be displayed except as an inequality."""
    if not isinstance(number, Figure) or number.denominator < _MIN_FIGURE.denominator:
        return False
    return 0 < number < _MIN_FIGURE or 0 < 1 - number < _MIN_FIGURE


def choose_exponent(number: Number, significant_digits: int = DEFAULT_SIGNIFICANT_DIGITS) -> int:
    """Return the exponent of the last digit to display.

    That keeps `significant_digits`, every integer digit, and two fewer digits of the scale. It
    keeps up to two more if that makes the result exact.
    """
    value = _to_fraction(number)
    scale = _get_scale(number, value)
    magnitude = get_magnitude(value) if value else 0
    exponent = magnitude - significant_digits + 1
    if magnitude < _POSITIONAL_MAGNITUDES.stop:
        exponent = min(exponent, 0)
    if scale != math.inf:
        scale_digits = significant_digits if _is_near_one(value) else max(significant_digits - 2, 1)
        exponent = min(exponent, get_magnitude(scale) - scale_digits + 1)
    for candidate in range(exponent, exponent - 3, -1):
        if candidate <= 0 and pow(10, -candidate, value.denominator) == 0:
            return candidate
    return exponent


def _is_near_one(value: Fraction) -> bool:
    numerator, denominator = value.as_integer_ratio()
    return 0 < (denominator - numerator) * _MIN_DISTANCE_TO_ONE.denominator < denominator


def round_to_scaled_integer(number: Number, decimal_places: int) -> int:
    """Return `number` × 10 ** `decimal_places`, rounded to an integer."""
    numerator, denominator = number.as_integer_ratio()
    magnitude: int = (2 * abs(numerator) * 10**decimal_places + denominator) // (2 * denominator)
    return magnitude if numerator >= 0 else -magnitude


def round_to_exponent(number: Number, exponent: int) -> Figure:
    """Round to a multiple of 10 ** `exponent`. Every digit of the result is displayed."""
    value, unit = _to_fraction(number), 10 ** abs(exponent)
    if exponent > 0:
        return Figure(round_to_scaled_integer(value / unit, 0) * unit)
    return Figure(round_to_scaled_integer(value, -exponent), unit)


def round_significant(
    number: Number, significant_digits: int = DEFAULT_SIGNIFICANT_DIGITS
) -> Fraction:
    """Return the value that `format_number` displays for `number`."""
    if _is_exact(number):
        return _to_fraction(number)
    return round_to_exponent(number, choose_exponent(number, significant_digits))


def format_number(number: Number, significant_digits: int = DEFAULT_SIGNIFICANT_DIGITS) -> str:
    """Format `number` with thousands separators, or with an exponent if it is extreme."""
    if number.is_integer() and 0 <= (integer := int(number)) < 10**_POSITIONAL_MAGNITUDES.stop:
        return f"{integer:,}"
    if is_bound(number):
        return f"under 1e{_MIN_EXPONENT}" if number < 0.5 else f"over 0.{'9' * _MAX_NINES}"
    numerator, denominator = number.as_integer_ratio()
    if denominator.bit_length() - numerator.bit_length() > _MAX_EXACT_EXPONENT_BITS:
        return _format_from_logarithm(numerator, denominator, significant_digits)
    value = round_significant(number, significant_digits)
    if not _is_terminating(value):
        return str(value).replace("-", "−")
    return f"1 − {_format_decimal(1 - value)}" if _is_near_one(value) else _format_decimal(value)


def _format_from_logarithm(numerator: int, denominator: int, significant_digits: int) -> str:
    logarithm = math.log10(abs(numerator)) - math.log10(denominator)
    mantissa = Context(prec=significant_digits).create_decimal(10 ** (logarithm % 1)).normalize()
    exponent = math.floor(logarithm) + mantissa.adjusted()  # the mantissa may round up to 10
    return f"{'−' if numerator < 0 else ''}{mantissa.scaleb(-mantissa.adjusted()):f}e{exponent}"


def _format_decimal(value: Fraction) -> str:
    """Format every digit of `value`, which must be a terminating decimal."""
    numerator, denominator = value.as_integer_ratio()
    context = Context(prec=numerator.bit_length() + denominator.bit_length())
    decimal = context.divide(abs(numerator), denominator).normalize(context)
    text = f"{decimal:,f}" if decimal.adjusted() in _POSITIONAL_MAGNITUDES else f"{decimal:e}"
    return f"−{text}" if numerator < 0 else text


def choose_decimal_places(number: Number, decimal_places: int, digit_count: int = 1) -> int:
    """Return `decimal_places`, unless that would round `number` to 0 or by its whole scale.

    The result then keeps `digit_count` digits of `number`, or of its scale.
    """
    value = _to_fraction(number)
    if _is_clear_of_rounding(number, value, decimal_places):
        return decimal_places
    distance = min(abs(value), _get_scale(number, value))
    if distance and abs(round_to_exponent(value, -decimal_places) - value) >= distance:
        return digit_count - 1 - get_magnitude(distance)
    return decimal_places


def _is_clear_of_rounding(number: Number, value: Fraction, decimal_places: int) -> bool:
    """Return whether `value` and its scale both exceed one unit, without Fraction arithmetic."""
    if decimal_places < 0:
        return False
    (numerator, denominator), factor = value.as_integer_ratio(), 10**decimal_places
    if isinstance(number, Figure) and number.scale:
        is_scale_clear = number.scale == math.inf or float(number.scale) * factor > 1
    else:
        is_scale_clear = (
            numerator >= denominator or (denominator - numerator) * factor > denominator
        )
    return bool(is_scale_clear and abs(numerator) * factor > denominator)


def round_fixed(number: Number, decimal_places: int) -> Fraction:
    """Return the value that `format_fixed` displays for `number`."""
    return round_to_exponent(number, -choose_decimal_places(number, decimal_places))


def format_fixed(number: Number, decimal_places: int) -> str:
    """Format `number` to `decimal_places`, or to more if `choose_decimal_places` needs them."""
    decimal_places = choose_decimal_places(number, decimal_places)
    if decimal_places > _MAX_FIXED_PLACES:
        return format_number(number)
    return _format_padded(_to_fraction(number), decimal_places)


def _format_padded(value: Fraction, decimal_places: int) -> str:
    scaled = round_to_scaled_integer(value, decimal_places)
    sign = "−" if scaled < 0 else ""
    integer_part, fractional_part = divmod(abs(scaled), 10**decimal_places)
    if decimal_places:
        return f"{sign}{integer_part:,}.{fractional_part:0{decimal_places}}"
    return f"{sign}{integer_part:,}"


def format_probability(probability: Number) -> str:
    """Format `probability` for a narrow column: to three decimal places, or as a bound."""
    thousandths = round_to_scaled_integer(_to_fraction(probability), 3)
    if thousandths == 0 and probability > 0:
        return "<0.001"
    if thousandths == 1000 and probability < 1:
        return ">0.999"
    return format_fixed(Figure(probability, scale=None), 3)


def round_percent(number: Number, decimal_places: int | None = None) -> Fraction:
    """Return the value that `format_percent` displays for `number`, divided by 100."""
    if decimal_places is not None:
        return round_fixed(number, decimal_places + 2)
    value = _to_fraction(number)
    if _is_exact(number) and _is_terminating(value):
        return value
    return round_to_exponent(value, min(choose_exponent(number, 3), -2))


def format_percent(number: Number, decimal_places: int | None = None) -> str:
    """Format `number` as a percentage, by default with three significant digits."""
    value = round_percent(number, decimal_places)
    if _is_near_one(value) and not _is_exact(number):
        return f"over 99.{'9' * (_MAX_NINES - 2)}%"
    if is_bound(number):
        return f"under 1e{_MIN_EXPONENT + 2}%"
    if decimal_places is not None and (value * 10 ** (decimal_places + 2)).is_integer():
        return f"{_format_padded(value * 100, decimal_places)}%"
    return f"{_format_decimal(value * 100)}%"


def is_close(number: Number, reference: Number) -> bool:
    """Return whether the two differ by no more than floating-point error."""
    return abs(float(number) - float(reference)) <= 1e-10 * abs(float(reference))
