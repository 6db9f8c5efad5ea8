"""Compute the value of an unevaluated sympy tree in bounded time, without sympy's evaluation."""

from collections.abc import Callable, Mapping, Sequence
from decimal import DecimalException
from fractions import Fraction
from functools import partial, reduce

import sympy

from content.distributions import BetaDistribution
from content.grammar import arithmetic
from content.grammar.arithmetic import Number
from content.grammar.errors import ParseError, ParseErrorCode
from content.grammar.expression_nodes import (
    AbsoluteValue,
    BetaCdf,
    BetaPpf,
    BinomialPmf,
    Ceiling,
    Floor,
    LongNumeral,
    Maximum,
    Minimum,
    Nearest,
)

# The function that computes each type of node from the values of its `args`.
_OPERATIONS: dict[type, Callable[..., Number]] = {
    sympy.Add: lambda *terms: reduce(arithmetic.add_numbers, terms),
    sympy.Mul: lambda *factors: reduce(arithmetic.multiply_numbers, factors),
    sympy.Pow: arithmetic.compute_power,
    sympy.exp: arithmetic.compute_exponential,
    sympy.log: arithmetic.compute_logarithm,
    sympy.factorial: arithmetic.compute_factorial,
    sympy.binomial: arithmetic.count_combinations,
    BinomialPmf: arithmetic.compute_binomial_pmf,
    BetaCdf: partial(arithmetic.compute_beta_function, BetaDistribution.cdf),
    BetaPpf: partial(arithmetic.compute_beta_function, BetaDistribution.ppf),
    AbsoluteValue: arithmetic.compute_absolute_value,
    Floor: arithmetic.compute_floor,
    Ceiling: arithmetic.compute_ceiling,
    Nearest: arithmetic.compute_nearest_integer,
    Minimum: min,
    Maximum: max,
    LongNumeral: lambda value: value,
    type(sympy.E): lambda: arithmetic.E,
    type(sympy.pi): lambda: arithmetic.PI,
}


def evaluate_expression(
    expression: sympy.Expr, variables: Mapping[str, Fraction] = frozendict()
) -> Fraction:
    """Return the value of a tree from `build_expression_tree`, or of any of its subtrees.

    `variables` has the value of each symbol. Raises ParseError if an operation is undefined or a
    value is out of range.
    """
    try:
        return arithmetic.convert_to_fraction(_evaluate_node(expression, variables))
    except DecimalException:
        raise ParseError(ParseErrorCode.OVERFLOW) from None


def apply_operation(node_type: type, arguments: Sequence[Fraction]) -> Fraction:
    """Return the value of a node of `node_type`. Raises ParseError if it has none."""
    if node_type not in _OPERATIONS:
        raise ParseError(ParseErrorCode.UNKNOWN_SYMBOL)
    try:
        return arithmetic.convert_to_fraction(_OPERATIONS[node_type](*arguments))
    except DecimalException:
        raise ParseError(ParseErrorCode.OVERFLOW) from None


def _evaluate_node(node: sympy.Expr, variables: Mapping[str, Fraction]) -> Number:
    # A tree can be about as deep as MAX_TOKEN_COUNT, so each level must use only one stack frame.
    if isinstance(node, sympy.Rational):
        return Fraction(node.p, node.q)
    if type(node) is sympy.Symbol:
        return Fraction(variables[node.name])  # exact arithmetic needs this type, not a subclass
    if is_division(node):
        # Multiplying by a rounded reciprocal would round twice, and x/x might not be 1.
        dividend, reciprocal = node.args
        return arithmetic.divide_numbers(
            _evaluate_node(dividend, variables), _evaluate_node(reciprocal.base, variables)
        )
    return _OPERATIONS[type(node)](*[_evaluate_node(argument, variables) for argument in node.args])


def is_division(node: sympy.Expr) -> bool:
    """Return whether `node` has the shape that `content.expressions.divide` builds."""
    if type(node) is not sympy.Mul or len(node.args) != 2:
        return False
    return type(node.args[1]) is sympy.Pow and node.args[1].exp is sympy.S.NegativeOne
