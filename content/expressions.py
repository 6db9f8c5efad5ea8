"""Constructors for unevaluated sympy expressions, named as in the `operator` module.

sympy's own operators reorder and simplify terms. These keep the tree as it was written, so a
model's step prints in its authored order, and a learner's working has the same shapes as a step.
"""

from collections.abc import Callable

lazy import sympy

# A `type` alias is evaluated lazily, so a dataclass field can use it without loading sympy.
type Expression = sympy.Expr
# A `str` is the name of a symbol. It is never parsed.
type Operand = Expression | str | int


def to_expression(operand: Operand) -> Expression:
    if isinstance(operand, str):
        return sympy.Symbol(operand)
    return sympy.Integer(operand) if isinstance(operand, int) else operand


def add(*terms: Operand) -> Expression:
    return sympy.Add(*map(to_expression, terms), evaluate=False)


def multiply(*factors: Operand) -> Expression:
    return sympy.Mul(*map(to_expression, factors), evaluate=False)


def power(base: Operand, exponent: Operand) -> Expression:
    return sympy.Pow(to_expression(base), to_expression(exponent), evaluate=False)


def negate(operand: Operand) -> Expression:
    return multiply(-1, operand)


def subtract(minuend: Operand, subtrahend: Operand) -> Expression:
    return add(minuend, negate(subtrahend))


def divide(dividend: Operand, divisor: Operand) -> Expression:
    return multiply(dividend, power(divisor, -1))


def sqrt(operand: Operand) -> Expression:
    return power(operand, sympy.S.Half)


def rename_symbols(expression: Expression, rename: Callable[[str], str]) -> Expression:
    """Return `expression` with other names. Unlike `xreplace`, this evaluates nothing."""
    if isinstance(expression, sympy.Symbol):
        return sympy.Symbol(rename(expression.name))
    if not expression.args:
        return expression
    arguments = (rename_symbols(argument, rename) for argument in expression.args)
    return expression.func(*arguments, evaluate=False)
