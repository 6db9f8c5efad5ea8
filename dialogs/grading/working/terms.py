"""Calculations as trees of floats, which are evaluated on intervals to allow for rounding."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import islice, product
from typing import NamedTuple

import sympy

from content.expressions import Expression
from content.grammar.errors import ParseError
from content.grammar.evaluation import apply_operation, evaluate_expression
from content.grammar.expression_nodes import LongNumeral
from content.number_formatting import Number
from dialogs.parsing.statements.calls import Call

_FLOAT_ERROR = 1e-9
_MAX_CORNER_COUNT = 4  # enough for a call with two rounded arguments
_MAX_ONE_DIGIT_ERROR = 0.05  # relative; 0.05 may stand for 0.048, but 0.3 not for 0.325


class Interval(NamedTuple):
    """A closed range. Both ends are NaN if the calculation is undefined."""

    low: float
    high: float

    @classmethod
    def enclose(cls, *values: float) -> Interval:
        return cls(min(values), max(values))

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    def widen(self, margin: float = 0) -> Interval:
        """Extend each end by `margin`, and by floating-point error."""
        low, high = self
        margin += _FLOAT_ERROR * (max(-low, high))
        return Interval(low - margin, high + margin)

    def scale(self, factor: float) -> Interval:
        return Interval.enclose(self.low * factor, self.high * factor)

    def contains(self, value: float) -> bool:
        margin = _FLOAT_ERROR * abs(value)
        return self.low - margin <= value <= self.high + margin


class Operator(Enum):
    """The operation at the root of a `Term`."""

    LEAF = auto()
    ADD = auto()
    NEGATE = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    POWER = auto()
    CALL = auto()


@dataclass(slots=True, eq=False)
class Term:
    """A node of a learner's calculation or of a model's step. Sums and products are flattened."""

    operator: Operator
    operands: Sequence[Term] = ()
    value: float = math.nan  # of a leaf
    name: str = ""  # of a leaf that is a model's symbol
    function: Callable[[tuple[float, ...]], Number] | None = None  # of a call

    def iter_leaves(self) -> Iterator[Term]:
        return (term for term in self.iter_terms() if term.operator is Operator.LEAF)

    def iter_terms(self) -> Iterator[Term]:
        """Yield this term and all those within it, in the order written."""
        stack = [self]
        while stack:
            term = stack.pop()
            yield term
            stack += reversed(term.operands)

    def evaluate(self, intervals: Mapping[Term, Interval]) -> Interval:
        """Return the range of this term, when each leaf in `intervals` has that range."""
        if self.operator is Operator.LEAF:
            return intervals.get(self) or Interval(self.value, self.value)
        operands = [operand.evaluate(intervals) for operand in self.operands]
        try:
            return self._apply(operands)
        except ArithmeticError, ValueError, ParseError:
            return Interval(math.nan, math.nan)

    def _apply(self, operands: list[Interval]) -> Interval:
        if self.operator is Operator.NEGATE:
            return operands[0].scale(-1)
        if self.function is not None:
            corners = islice(product(*map(dict.fromkeys, operands)), _MAX_CORNER_COUNT)
            return Interval.enclose(*[float(self.function(corner)) for corner in corners])
        operation = _BINARY_OPERATIONS[self.operator]
        return reduce(lambda left, right: _apply_at_ends(operation, left, right), operands)


_BINARY_OPERATIONS: frozendict[Operator, Callable[[float, float], float]] = frozendict(
    {
        Operator.ADD: operator.add,
        Operator.MULTIPLY: operator.mul,
        Operator.DIVIDE: operator.truediv,
        Operator.POWER: math.pow,
    }
)


def _apply_at_ends(
    operation: Callable[[float, float], float], left: Interval, right: Interval
) -> Interval:
    if left.low == left.high and right.low == right.high:
        value = operation(left.low, right.low)
        return Interval(value, value)
    return Interval.enclose(*[operation(first, second) for first in left for second in right])


def build_term(node: Expression, values: Mapping[str, float] = frozendict()) -> Term:
    """Convert an unevaluated sympy tree. `values` has the value of each of its symbols."""
    if isinstance(node, sympy.Rational):
        return Term(Operator.LEAF, value=node.p / node.q)
    if isinstance(node, sympy.Symbol):
        return Term(Operator.LEAF, value=values[node.name], name=node.name)
    if isinstance(node, LongNumeral) or not node.args:
        return Term(Operator.LEAF, value=float(evaluate_expression(node)))
    first, last = node.args[0], node.args[-1]
    if isinstance(node, sympy.Mul) and len(node.args) == 2:
        if isinstance(last, sympy.Pow) and last.exp is sympy.S.NegativeOne:
            return Term(Operator.DIVIDE, (build_term(first, values), build_term(last.base, values)))
        if first is sympy.S.NegativeOne:
            return Term(Operator.NEGATE, (build_term(last, values),))
    operands = [build_term(argument, values) for argument in node.args]
    if isinstance(node, sympy.Pow):
        return Term(Operator.POWER, operands)
    if not isinstance(node, (sympy.Add, sympy.Mul)):
        return Term(Operator.CALL, operands, function=partial(_apply_function, type(node)))
    root = Operator.ADD if isinstance(node, sympy.Add) else Operator.MULTIPLY
    groups = (term.operands if term.operator is root else (term,) for term in operands)
    return Term(root, [term for group in groups for term in group])


def _apply_function(node_type: type, arguments: tuple[float, ...]) -> Number:
    values = [Fraction(f"{argument:.12g}") for argument in arguments]
    if definition := getattr(node_type, "definition", None):  # a model's `DistributionFunction`
        result: Number = definition.implementation(*values)
        return result
    return apply_operation(node_type, values)


def expand_calls(term: Term, calls: Sequence[Call]) -> Term:
    """Replace each leaf of `term` that stands for one of `calls`, so that its arguments show."""
    leaves = list(term.iter_leaves()) if calls else []
    for call in calls:
        if leaf := next((each for each in leaves if each.value == abs(call.value)), None):
            leaf.operator, leaf.value = Operator.CALL, math.nan
            leaf.operands = [_build_signed_leaf(argument) for argument in call.arguments]
            leaf.function = partial(_apply_call, call)
    return term


def _build_signed_leaf(value: float) -> Term:
    leaf = Term(Operator.LEAF, value=abs(value))
    return Term(Operator.NEGATE, (leaf,)) if value < 0 else leaf


def _apply_call(call: Call, arguments: tuple[float, ...]) -> float:
    if not all(map(math.isfinite, arguments)):
        return math.nan
    value = call.evaluate(tuple(float(f"{argument:.12g}") for argument in arguments))
    return -value if call.value < 0 else value  # its sign is a node of its own


class Digits(NamedTuple):
    """The digits of a numeral, without any leading zeros, and the unit of the last."""

    text: str
    unit: float


@lru_cache(maxsize=256)
def get_digits(value: float, decimal_places: int | None = None) -> Digits:
    """Return the digits of `value`, by default with no trailing zero after the decimal point."""
    if decimal_places is None:
        mantissa, _, exponent = f"{value:.11e}".partition("e")
        decimal_places = max(len(mantissa.partition(".")[2].rstrip("0")) - int(exponent or 0), 0)
    return Digits(
        f"{abs(value):.{decimal_places}f}".replace(".", "").lstrip("0"), 10.0**-decimal_places
    )


def get_unrounded_range(value: float, digits: Digits) -> Interval:
    """Return the values that a writer may have rounded or truncated to `value`."""
    half_unit = digits.unit / 2
    if len(digits.text) < 2:
        margin = min(half_unit, _MAX_ONE_DIGIT_ERROR * abs(value))
        return Interval(value - margin, value + margin)
    truncation = math.copysign(digits.unit * (1 - 1e-6), value)
    return Interval.enclose(value - half_unit, value + half_unit, value + truncation)
