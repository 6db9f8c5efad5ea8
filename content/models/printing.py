"""Printing a step's expression with numbers in place of its symbols."""

from collections.abc import Callable

import sympy
from sympy.printing.printer import Printer

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MAX_SUPERSCRIPT_LENGTH = 3


class ArithmeticPrinter(Printer):  # type: ignore[misc]
    """Prints a tree from `content.expressions` in school notation and in its authored order."""

    def __init__(self, format_symbol: Callable[[str], str]) -> None:
        super().__init__()
        self._format_symbol = format_symbol

    def _print_Symbol(self, symbol: sympy.Symbol) -> str:
        return self._format_symbol(symbol.name)

    def _print_Exp1(self, _: sympy.Expr) -> str:
        return "e"

    def _print_Add(self, expression: sympy.Add) -> str:
        first, *rest = expression.args
        text: str = self._print(first)
        for term in rest:
            if term.is_Mul and term.args[0] is sympy.S.NegativeOne:
                text += f" − {self._format_operand(term.args[1], sympy.Add)}"
            else:
                text += f" + {self._format_operand(term, sympy.Add)}"
        return text

    def _print_Mul(self, expression: sympy.Mul) -> str:
        first, *rest = expression.args
        text = self._format_operand(first, sympy.Add)
        for factor in rest:
            if factor.is_Pow and factor.exp is sympy.S.NegativeOne:
                text += f" ÷ {self._format_tight_operand(factor.base, sympy.Add, sympy.Mul)}"
            else:
                text += f" × {self._format_operand(factor, sympy.Add, sympy.Mul)}"
        return text

    def _print_Pow(self, expression: sympy.Pow) -> str:
        if expression.exp is sympy.S.Half:
            return f"√({self._print(expression.base)})"
        base = self._format_tight_operand(expression.base, sympy.Add, sympy.Mul, sympy.Pow)
        if base[0].isdigit() and "e" in base:  # 1e-9² would read as a squared exponent
            base = f"({base})"
        exponent = self._format_argument(expression.exp)
        if exponent.isdigit() and len(exponent) <= _MAX_SUPERSCRIPT_LENGTH:
            return base + exponent.translate(_SUPERSCRIPTS)
        return f"{base}^{exponent}"

    def _print_binomial(self, expression: sympy.binomial) -> str:
        return f"C({','.join(map(self._format_argument, expression.args))})"

    def _print_Function(self, call: sympy.Function) -> str:
        notation = call.definition.notation
        if isinstance(notation, str):
            return notation.format(*map(self._format_argument, call.args))
        return str(self._print(notation(*call.args)))

    def _format_operand(self, operand: sympy.Expr, *parenthesized_types: type) -> str:
        """Print `operand`, in parentheses if it has a minus or is of `parenthesized_types`."""
        text: str = self._print(operand)
        if isinstance(operand, parenthesized_types) or (operand.is_Symbol and "−" in text):
            return f"({text})"
        return text

    def _format_tight_operand(self, operand: sympy.Expr, *parenthesized_types: type) -> str:
        """Print a divisor or a base, where a fraction such as 1/6 needs parentheses too."""
        text = self._format_operand(operand, *parenthesized_types)
        return f"({text})" if operand.is_Symbol and "/" in text and text[0] != "(" else text

    def _format_argument(self, argument: sympy.Expr) -> str:
        """Print `argument` without thousands separators, which would read as more arguments."""
        return str(self._print(argument)).replace(",", "")
