"""The nodes of a typed expression's sympy tree, other than those in `content.expressions`.

sympy must not evaluate, simplify, sort or print a tree that a user typed: any of those can take
unbounded time, as on 9^9^9^9. Assumption queries such as `is_positive` evaluate too. Compute a
tree with `evaluate_expression`, and inspect it only through node types and `args`.
"""

import sys
from fractions import Fraction

import sympy

from content.expressions import divide


class BinomialPmf(sympy.Function):  # type: ignore[misc]
    """The probability of exactly k successes in n trials at rate p. The arguments are k, n, p."""

    nargs = 3


class BetaCdf(sympy.Function):  # type: ignore[misc]
    """The mass of Beta(a, b) below x. The arguments are x, a, b."""

    nargs = 3


class BetaPpf(sympy.Function):  # type: ignore[misc]
    """The quantile of Beta(a, b) at the probability p. The arguments are p, a, b."""

    nargs = 3


class AbsoluteValue(sympy.Function):  # type: ignore[misc]
    """The magnitude of the argument."""

    nargs = 1


class Minimum(sympy.Function):  # type: ignore[misc]
    """The least argument. `sympy.Min` sorts its arguments even when it is unevaluated."""


class Maximum(sympy.Function):  # type: ignore[misc]
    """The greatest argument."""


class Floor(sympy.Function):  # type: ignore[misc]
    """The greatest integer that is not above the argument."""

    nargs = 1


class Ceiling(sympy.Function):  # type: ignore[misc]
    """The least integer that is not below the argument."""

    nargs = 1


class Nearest(sympy.Function):  # type: ignore[misc]
    """The integer nearest to the argument. Halves are rounded away from zero."""

    nargs = 1


class LongNumeral(sympy.UnevaluatedExpr):  # type: ignore[misc]
    """A wrapper, with a salted hash, for a `Rational` of about 19 digits or more.

    Python hashes an integer modulo a fixed prime, so long numerals can be typed to collide.
    sympy caches every node by hash, and would compare the colliding trees in quadratic time.
    """

    def __hash__(self) -> int:
        (value,) = self.args
        return hash(f"{value.p:x}/{value.q:x}")


def to_rational(value: Fraction) -> sympy.Rational:
    return sympy.Rational.from_coprime_ints(value.numerator, value.denominator)


def create_number_node(value: Fraction) -> sympy.Expr:
    """Return the leaf for a numeral whose value is `value`, which is not negative."""
    rational = to_rational(value)
    is_long = max(value.numerator, value.denominator) >= sys.hash_info.modulus
    return LongNumeral(rational) if is_long else rational


def create_percent_node(operand: sympy.Expr) -> sympy.Expr:
    """Return the node for `operand` percent. "8%" is the same leaf as "0.08"."""
    if isinstance(operand, sympy.Rational):
        return create_number_node(Fraction(operand.p, operand.q * 100))
    return divide(operand, 100)
