"""Printing any tree of the formula grammar, without sympy's evaluation."""

import re
from fractions import Fraction

import sympy

from content.models.printing import ArithmeticPrinter
from content.number_formatting import Figure, format_number

_FUNCTION_NAMES = frozendict(
    AbsoluteValue="abs", Minimum="min", Maximum="max", Floor="floor", Ceiling="ceil",
    Nearest="round", exp="exp", log="ln",
)  # fmt: skip
_ATOM = re.compile(r"[\w.π]+", re.ASCII)
_THOUSANDS_SEPARATOR = re.compile(r"(?<=\d),(?=\d)")


class FormulaPrinter(ArithmeticPrinter):
    """Adds the nodes and the nestings that no built-in model has."""

    def _print_Rational(self, number: sympy.Rational) -> str:
        return format_number(Figure(Fraction(number.p, number.q)))

    def _print_LongNumeral(self, numeral: sympy.UnevaluatedExpr) -> str:
        return self._print_Rational(numeral.args[0])

    def _print_Pi(self, _: sympy.Expr) -> str:
        return "π"

    def _print_Mul(self, expression: sympy.Mul) -> str:
        if expression.args[0] is sympy.S.NegativeOne:
            return f"−{self._format_operand(expression.args[1], sympy.Add)}"
        return super()._print_Mul(expression)

    def _print_Pow(self, expression: sympy.Pow) -> str:
        if expression.exp is sympy.S.Half or _ATOM.fullmatch(self._print(expression.exp)):
            return super()._print_Pow(expression)
        return f"{self._format_atom(expression.base)}^({self._format_argument(expression.exp)})"

    def _print_factorial(self, call: sympy.factorial) -> str:
        return f"{self._format_atom(call.args[0])}!"

    def _print_binomial(self, expression: sympy.binomial) -> str:
        return f"C({', '.join(map(self._format_argument, expression.args))})"

    def _print_Function(self, call: sympy.Function) -> str:
        name, arguments = _FUNCTION_NAMES[type(call).__name__], call.args
        if isinstance(call, sympy.log) and len(arguments) == 2:
            name, arguments = f"log{arguments[1].p}", arguments[:1]
        return f"{name}({', '.join(map(self._format_argument, arguments))})"

    def _format_atom(self, operand: sympy.Expr) -> str:
        text = self._format_argument(operand)
        return text if _ATOM.fullmatch(text) else f"({text})"

    def _format_argument(self, argument: sympy.Expr) -> str:
        return _THOUSANDS_SEPARATOR.sub("", self._print(argument))
