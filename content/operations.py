"""The arithmetic operations in an expression that `content.expressions` built."""

from enum import Enum, auto

lazy import sympy

from content.expressions import Expression


class Operation(Enum):
    """An operation as a learner would name it."""

    ADD = auto()
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    POWER = auto()
    ROOT = auto()


def list_operations(expression: Expression) -> list[Operation]:
    """Return the operations in `expression`, outermost first."""
    if isinstance(expression, sympy.Function):
        notation = getattr(getattr(expression, "definition", None), "notation", None)
        return list_operations(notation(*expression.args)) if callable(notation) else []
    operations = [_get_operation(expression)]
    for argument in expression.args:
        operations += list_operations(argument)
    return [operation for operation in operations if operation]


def _get_operation(node: Expression) -> Operation | None:
    """Return None for a leaf, and for the negation or reciprocal inside − and ÷."""
    if _is_negation(node) or _is_reciprocal(node):
        return None
    if node.is_Add:
        return Operation.SUBTRACT if any(map(_is_negation, node.args)) else Operation.ADD
    if node.is_Mul:
        return Operation.DIVIDE if any(map(_is_reciprocal, node.args)) else Operation.MULTIPLY
    if node.is_Pow:
        return Operation.ROOT if node.exp is sympy.S.Half else Operation.POWER
    return None


def _is_negation(node: Expression) -> bool:
    return bool(node.is_Mul) and node.args[0] is sympy.S.NegativeOne


def _is_reciprocal(node: Expression) -> bool:
    return bool(node.is_Pow) and node.exp is sympy.S.NegativeOne
