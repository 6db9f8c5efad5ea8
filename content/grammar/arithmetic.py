"""Arithmetic in which every operation takes bounded time.

A value is an exact `Fraction` while it fits in `MAX_EXACT_BITS`, and a `Decimal` after that. An
operation raises ParseError outside its domain, and DecimalException on overflow or underflow.
"""

import math
import operator
from collections.abc import Callable
from decimal import Context, Decimal, DivisionByZero, InvalidOperation, Overflow, Underflow
from fractions import Fraction
from functools import lru_cache

from content.distributions import BetaDistribution, BinomialDistribution
from content.grammar.errors import ParseError, ParseErrorCode

type Number = Fraction | Decimal

MAX_EXACT_BITS = 1000  # below a float's 1,024, so that every exact value converts to a float
MAX_COUNT = 10**9
RESULT_EXPONENT_RANGE = range(-1000, 300)

_CONTEXT = Context(
    prec=42,
    Emax=10**8,
    Emin=-(10**8),
    traps=[DivisionByZero, InvalidOperation, Overflow, Underflow],
)
_RESULT_CONTEXT = Context(prec=30)

# These are the slowest operations, at up to 0.1 ms each. A message can contain hundreds, and
# "a(b)" is evaluated twice: in parts, to test for a restatement, and then as a product.
_compute_decimal_power = lru_cache(maxsize=256)(_CONTEXT.power)
_compute_decimal_log = lru_cache(maxsize=512)(_CONTEXT.ln)

E = _CONTEXT.exp(1)
PI = Decimal("3.141592653589793238462643383279502884197")

_LOG_SQRT_TWO_PI = Decimal("0.918938533204672741780329736405617639861397")
_STIRLING_DIVISORS = tuple(map(Fraction, ("12", "-360", "1260", "-1680", "1188", "-360360/691")))
_MAX_EXACT_FACTORIAL = 160


def _count_bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _to_decimal(value: Number) -> Decimal:
    if isinstance(value, Decimal):
        return value
    return _CONTEXT.divide(value.numerator, value.denominator)


def _apply_operation(
    exact_operation: Callable[[Fraction, Fraction], Fraction],
    decimal_operation: Callable[[Decimal, Decimal], Decimal],
    left: Number,
    right: Number,
) -> Number:
    """Apply `exact_operation` if both operands are exact, and `decimal_operation` otherwise."""
    if type(left) is Fraction and type(right) is Fraction:
        result = exact_operation(left, right)
        return result if _count_bits(result) <= MAX_EXACT_BITS else _to_decimal(result)
    return decimal_operation(_to_decimal(left), _to_decimal(right))


def add_numbers(left: Number, right: Number) -> Number:
    return _apply_operation(operator.add, _CONTEXT.add, left, right)


def multiply_numbers(left: Number, right: Number) -> Number:
    return _apply_operation(operator.mul, _CONTEXT.multiply, left, right)


def divide_numbers(dividend: Number, divisor: Number) -> Number:
    if not divisor:
        raise ParseError(ParseErrorCode.DIVISION_BY_ZERO)
    return _apply_operation(operator.truediv, _CONTEXT.divide, dividend, divisor)


def compute_power(base: Number, exponent: Number) -> Number:
    """Return `base` raised to `exponent`. Zero raised to zero is 1."""
    if not base and exponent < 0:
        raise ParseError(ParseErrorCode.DIVISION_BY_ZERO)
    if not exponent:
        return Fraction(1)
    if isinstance(exponent, Fraction) and exponent.denominator == 1:
        if (
            isinstance(base, Fraction)
            and _count_bits(base) * abs(exponent.numerator) <= MAX_EXACT_BITS
        ):
            return base**exponent.numerator
    elif base < 0:
        raise ParseError(ParseErrorCode.NOT_REAL)
    elif isinstance(exponent, Fraction) and exponent.denominator == 2:
        return compute_power(_compute_square_root(base), Fraction(exponent.numerator))
    return _compute_decimal_power(_to_decimal(base), _to_decimal(exponent))


def _compute_square_root(value: Number) -> Number:
    """Return the root of a non-negative `value`, exactly if it is the square of a fraction."""
    if isinstance(value, Fraction):
        numerator, denominator = math.isqrt(value.numerator), math.isqrt(value.denominator)
        if numerator**2 == value.numerator and denominator**2 == value.denominator:
            return Fraction(numerator, denominator)
    return _CONTEXT.sqrt(_to_decimal(value))


def compute_absolute_value(value: Number) -> Number:
    return value.copy_abs() if isinstance(value, Decimal) else abs(value)


# These first drop the guard digits, so that ln(8)/ln(2) is exactly 3.
def compute_floor(value: Number) -> Number:
    return Fraction(math.floor(convert_to_fraction(value)))


def compute_ceiling(value: Number) -> Number:
    return Fraction(math.ceil(convert_to_fraction(value)))


def compute_nearest_integer(value: Number) -> Number:
    """Round `value`, with halves away from zero."""
    magnitude = math.floor(abs(convert_to_fraction(value)) + Fraction(1, 2))
    return Fraction(-magnitude if value < 0 else magnitude)


def compute_exponential(value: Number) -> Number:
    return _CONTEXT.exp(_to_decimal(value))


def compute_logarithm(value: Number, base: Number | None = None) -> Number:
    """Return the logarithm of `value` to `base`, or its natural logarithm if `base` is None."""
    if value <= 0:
        raise ParseError(ParseErrorCode.NON_POSITIVE_LOGARITHM)
    natural_log = _compute_decimal_log(_to_decimal(value))
    return natural_log if base is None else divide_numbers(natural_log, compute_logarithm(base))


def _to_count(value: Number) -> int:
    if value > MAX_COUNT:
        raise ParseError(ParseErrorCode.OVERFLOW)
    if value < 0 or value != int(value):
        raise ParseError(ParseErrorCode.INVALID_COUNT)
    return int(value)


def _to_count_and_total(count: Number, total: Number) -> tuple[int, int]:
    k, n = _to_count(count), _to_count(total)
    if k > n:
        raise ParseError(ParseErrorCode.COUNT_EXCEEDS_TOTAL)
    return k, n


@lru_cache(maxsize=512)  # the working checker and the parser of answers evaluate the same message
def _compute_log_factorial(n: int) -> Number:
    if n <= _MAX_EXACT_FACTORIAL:
        return compute_logarithm(Fraction(math.factorial(n)))
    # Stirling's series, which is accurate to 30 decimal places for n > _MAX_EXACT_FACTORIAL.
    correction = sum(
        Fraction(1, n ** (2 * index + 1)) / divisor
        for index, divisor in enumerate(_STIRLING_DIVISORS)
    )
    leading_term = multiply_numbers(Fraction(2 * n + 1, 2), _compute_decimal_log(n))
    return add_numbers(add_numbers(leading_term, _LOG_SQRT_TWO_PI), correction - Fraction(n))


def compute_factorial(value: Number) -> Number:
    n = _to_count(value)
    if n <= _MAX_EXACT_FACTORIAL:
        return Fraction(math.factorial(n))
    return compute_exponential(_compute_log_factorial(n))


def count_combinations(total: Number, count: Number) -> Number:
    """Return the binomial coefficient, `total` choose `count`."""
    k, n = _to_count_and_total(count, total)
    # The coefficient is at most 2**n, and at most n**min(k, n - k).
    if min(n, min(k, n - k) * n.bit_length()) <= MAX_EXACT_BITS:
        return Fraction(math.comb(n, k))
    log_divisor = add_numbers(_compute_log_factorial(k), _compute_log_factorial(n - k))
    log_result = _CONTEXT.subtract(_to_decimal(_compute_log_factorial(n)), _to_decimal(log_divisor))
    return compute_exponential(log_result)


def to_binomial_parameters(
    successes: Number, trials: Number, rate: Number
) -> tuple[int, int, float]:
    """Validate a binomial term's arguments, and return them as two integers and a float."""
    k, n = _to_count_and_total(successes, trials)
    if not 0 <= rate <= 1:
        raise ParseError(ParseErrorCode.INVALID_RATE)
    return k, n, float(rate)


def compute_binomial_pmf(successes: Number, trials: Number, rate: Number) -> Number:
    """Return the binomial probability, to the precision of a float."""
    k, n, p = to_binomial_parameters(successes, trials, rate)
    return compute_exponential(Decimal(BinomialDistribution(n, p).logpmf(k)))


def compute_beta_function(
    function: Callable[[BetaDistribution, float], float], argument: Number, a: Number, b: Number
) -> Number:
    """Apply the method `function` of Beta(`a`, `b`) to `argument`, in floating point."""
    if not (0 < a <= MAX_COUNT and 0 < b <= MAX_COUNT and 0 <= argument <= 1):
        raise ParseError(ParseErrorCode.INVALID_BETA_TERM)
    value = function(BetaDistribution(float(a), float(b)), float(argument))
    if math.isnan(value):
        raise ParseError(ParseErrorCode.OVERFLOW)
    return Decimal(f"{value:.12g}")


def convert_to_fraction(value: Number) -> Fraction:
    """Return a final result as a fraction that does not overflow a float.

    A `Decimal` is rounded to 30 significant digits.
    """
    if isinstance(value, Fraction):
        return value
    if not value:
        return Fraction(0)
    if value.adjusted() not in RESULT_EXPONENT_RANGE:
        raise ParseError(ParseErrorCode.OVERFLOW)
    return Fraction(_RESULT_CONTEXT.plus(value))
