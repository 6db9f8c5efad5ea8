"""Compute an unevaluated sympy tree on numpy arrays, with no underflow or overflow.

An operation uses ordinary floats while its results fit in them, and logarithms after that. An
undefined result is nan, and a division by zero is infinite.
"""

import math
import sys
from collections.abc import Callable, Mapping
from functools import partial, reduce
from typing import NamedTuple

import numpy as np
import sympy
from numpy.typing import NDArray
lazy from scipy import special

from content.grammar.evaluation import is_division
from content.grammar.expression_nodes import (
    AbsoluteValue,
    Ceiling,
    Floor,
    LongNumeral,
    Maximum,
    Minimum,
    Nearest,
)

type FloatArray = NDArray[np.float64]

_ROUNDING_GUARD_PLACES = 12
_CANCELLATION_TOLERANCE = 2 * sys.float_info.epsilon


class SignedLogarithm(NamedTuple):
    """The numbers `sign * exp(logarithm)`. Zero has the sign 0 and the logarithm -inf."""

    sign: FloatArray
    logarithm: FloatArray


type _Value = FloatArray | SignedLogarithm


def evaluate_on_arrays(tree: sympy.Expr, variables: Mapping[str, FloatArray]) -> SignedLogarithm:
    """Return the value of `tree` for each element of `variables`, which are broadcast together."""
    shape = np.broadcast_shapes(*(np.shape(array) for array in variables.values()))
    with np.errstate(all="ignore"):
        sign, logarithm = _to_logarithm(_evaluate_node(tree, variables))
    return SignedLogarithm(np.broadcast_to(sign, shape), np.broadcast_to(logarithm, shape))


def _to_logarithm(value: _Value) -> SignedLogarithm:
    if isinstance(value, SignedLogarithm):
        return value
    return SignedLogarithm(np.sign(value), np.log(np.abs(value)))


def _to_floats(value: _Value) -> FloatArray:
    return value.sign * np.exp(value.logarithm) if isinstance(value, SignedLogarithm) else value


def _try_floats(operation: Callable[..., FloatArray], *operands: _Value) -> FloatArray | None:
    """Return the result of `operation`, or None if it or an operand does not fit in floats."""
    if any(isinstance(operand, SignedLogarithm) for operand in operands):
        return None
    try:
        with np.errstate(over="raise", under="raise"):
            return operation(*operands)
    except FloatingPointError:
        return None


def _add(left: _Value, right: _Value) -> _Value:
    if (total := _try_floats(np.add, left, right)) is not None:
        # 0.3 - 0.1 * 3 is 0, and not a negative rounding error.
        return np.where(
            np.abs(total) < _CANCELLATION_TOLERANCE * np.abs(_to_floats(left)), 0, total
        )
    terms = _to_logarithm(left), _to_logarithm(right)
    shift = np.maximum(terms[0].logarithm, terms[1].logarithm)
    shift = np.where(np.isfinite(shift), shift, 0)
    first, second = (term.sign * np.exp(term.logarithm - shift) for term in terms)
    sign, logarithm = _to_logarithm(first + second)
    return SignedLogarithm(sign, logarithm + shift)


def _multiply(left: _Value, right: _Value) -> _Value:
    if (product := _try_floats(np.multiply, left, right)) is not None:
        return product
    first, second = _to_logarithm(left), _to_logarithm(right)
    return SignedLogarithm(first.sign * second.sign, first.logarithm + second.logarithm)


def _divide(dividend: _Value, divisor: _Value) -> _Value:
    if (quotient := _try_floats(np.divide, dividend, divisor)) is not None:
        return quotient
    first, second = _to_logarithm(dividend), _to_logarithm(divisor)
    sign = np.where(second.sign < 0, -first.sign, first.sign)
    return SignedLogarithm(sign, first.logarithm - second.logarithm)


def _compute_power(base: _Value, exponent: _Value) -> _Value:
    exponent = _to_floats(exponent)
    sign, base_logarithm = _to_logarithm(base)
    logarithm = np.where(exponent == 0, 0, exponent * base_logarithm)
    # `np.power` is very slow where it underflows, so its range is tested first.
    is_extreme = np.isfinite(logarithm) & (np.abs(logarithm) > math.log(1e300))
    if not isinstance(base, SignedLogarithm) and not is_extreme.any():
        return np.power(base, exponent)
    result_sign = np.power(sign, exponent) if (sign < 0).any() else np.ones_like(logarithm)
    result_sign = np.where(logarithm == -math.inf, 0, np.clip(result_sign, -1, 1))
    return SignedLogarithm(result_sign, np.where(np.isnan(result_sign), math.nan, logarithm))


def _compute_exponential(exponent: _Value) -> _Value:
    exponent = _to_floats(exponent)
    if not (np.abs(exponent) > math.log(1e300)).any():
        return np.exp(exponent)
    return SignedLogarithm(np.where(exponent == -math.inf, 0.0, 1.0), exponent)


def _compute_logarithm(value: _Value, base: _Value | None = None) -> _Value:
    sign, logarithm = _to_logarithm(value)
    natural_logarithm = np.where(sign < 0, math.nan, logarithm)
    return natural_logarithm if base is None else natural_logarithm / np.log(_to_floats(base))


def _compute_factorial(value: _Value) -> _Value:
    """Return the gamma function at `value` + 1, so that a continuous variable has a factorial."""
    count = _to_floats(value)
    count = np.where(count > -1, count, math.nan)
    if not (count > 170).any():  # 171! overflows
        return np.asarray(special.gamma(count + 1))
    return _compute_exponential(special.gammaln(count + 1))


def _count_combinations(total: _Value, count: _Value) -> _Value:
    """Return the binomial coefficient, which is 0 unless `count` is from 0 to `total`."""
    n, k = _to_floats(total), _to_floats(count)
    logarithm = special.gammaln(n + 1) - special.gammaln(k + 1) - special.gammaln(n - k + 1)
    return _compute_exponential(np.where((k < 0) | (k > n), -math.inf, logarithm))


def _compute_absolute_value(value: _Value) -> _Value:
    if isinstance(value, SignedLogarithm):
        return SignedLogarithm(np.abs(value.sign), value.logarithm)
    return np.abs(value)


def _round_magnitude(value: FloatArray) -> FloatArray:
    return np.asarray(np.sign(value) * np.floor(np.abs(value) + 0.5))


def _round_to_integer(round_array: Callable[[FloatArray], FloatArray], value: _Value) -> _Value:
    """Apply `round_array`, after removing the error that makes 0.3 / 0.1 fall short of 3."""
    return round_array(np.round(_to_floats(value), _ROUNDING_GUARD_PLACES))


def _select_extreme(select: np.ufunc, left: _Value, right: _Value) -> _Value:
    """Apply `select`, which is `np.minimum` or `np.maximum`."""
    if (result := _try_floats(select, left, right)) is not None:
        return result
    first, second = _to_logarithm(left), _to_logarithm(right)
    sign = select(first.sign, second.sign)
    logarithm = np.where(first.sign == sign, first.logarithm, second.logarithm)
    same_sign_logarithm = sign * select(sign * first.logarithm, sign * second.logarithm)
    is_same_sign = first.sign * second.sign > 0
    return SignedLogarithm(sign, np.where(is_same_sign, same_sign_logarithm, logarithm))


_OPERATIONS: dict[type, Callable[..., _Value]] = {
    sympy.Add: lambda *terms: reduce(_add, terms),
    sympy.Mul: lambda *factors: reduce(_multiply, factors),
    sympy.Pow: _compute_power,
    sympy.exp: _compute_exponential,
    sympy.log: _compute_logarithm,
    sympy.factorial: _compute_factorial,
    sympy.binomial: _count_combinations,
    AbsoluteValue: _compute_absolute_value,
    Floor: partial(_round_to_integer, np.floor),
    Ceiling: partial(_round_to_integer, np.ceil),
    Nearest: partial(_round_to_integer, _round_magnitude),
    Minimum: lambda *values: reduce(partial(_select_extreme, np.minimum), values),
    Maximum: lambda *values: reduce(partial(_select_extreme, np.maximum), values),
    LongNumeral: lambda value: value,
    type(sympy.E): lambda: np.asarray(math.e),
    type(sympy.pi): lambda: np.asarray(math.pi),
}


def _evaluate_node(node: sympy.Expr, variables: Mapping[str, FloatArray]) -> _Value:
    if isinstance(node, sympy.Rational):
        return np.asarray(node.p / node.q)
    if type(node) is sympy.Symbol:
        return np.asarray(variables[node.name], dtype=float)
    if is_division(node):
        dividend, divisor = node.args[0], node.args[1].base
        return _divide(_evaluate_node(dividend, variables), _evaluate_node(divisor, variables))
    return _OPERATIONS[type(node)](*[_evaluate_node(argument, variables) for argument in node.args])
