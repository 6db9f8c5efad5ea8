"""The grammar of a calculation, which builds an unevaluated sympy tree."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from types import SimpleNamespace

import lark
import sympy

from content.expressions import add, divide, multiply, negate, power, sqrt
from content.grammar.errors import ParseError, ParseErrorCode
from content.grammar.expression_nodes import (
    AbsoluteValue,
    BetaCdf,
    BetaPpf,
    BinomialPmf,
    Ceiling,
    Floor,
    Maximum,
    Minimum,
    Nearest,
    create_percent_node,
)
from content.grammar.tokens import TokenKind

# A token's kind, with its leaf node if it is a NUMBER or a VARIABLE, and otherwise its text.
type Terminal = tuple[TokenKind, sympy.Expr | str]

# Terminals are named after TokenKind members. lark drops those that begin with an underscore.
# An implicit product may not follow a division, because people disagree on the value of 1/2(3).
_GRAMMAR = """
?sum: product
    | product addend+ -> add
?addend: _PLUS product
    | _MINUS product -> negate
?product: first_factor
    | first_factor (_TIMES implicit_product)+ -> multiply
?first_factor: implicit_product
    | product _DIVIDE signed -> divide
?implicit_product: signed
    | signed raised{adjacent_factor}+ -> multiply
?adjacent_factor: enclosed
    | enclosed _FACTORIAL -> factorial
?signed: raised{operand}
    | _MINUS signed -> negate
    | _PLUS signed
?raised{base}: base
    | base _POWER signed -> power
?operand: number
    | enclosed
    | number _CHOOSE number -> choose
    | operand _PERCENT -> percent
    | operand _FACTORIAL -> factorial
?enclosed: _OPEN_BRACKET sum _CLOSE_BRACKET
    | VARIABLE -> number
    | FUNCTION number -> call
    | FUNCTION _OPEN_BRACKET sum (_ARGUMENT_SEPARATOR sum)* _CLOSE_BRACKET -> call
number: NUMBER
%declare NUMBER VARIABLE FUNCTION _PLUS _MINUS _TIMES _DIVIDE _POWER _CHOOSE _PERCENT _FACTORIAL
%declare _OPEN_BRACKET _CLOSE_BRACKET _ARGUMENT_SEPARATOR
"""
_PAYLOAD_KINDS = (TokenKind.NUMBER, TokenKind.VARIABLE, TokenKind.FUNCTION)
_TERMINAL_NAMES = frozendict(
    (kind, kind.name if kind in _PAYLOAD_KINDS else f"_{kind.name}") for kind in TokenKind
)

_create_log = partial(sympy.log, evaluate=False)
_create_factorial = partial(sympy.factorial, evaluate=False)
_create_combination = partial(sympy.binomial, evaluate=False)
_create_binomial_pmf = partial(BinomialPmf, evaluate=False)

# The node constructor for each function name and argument count.
FUNCTION_BUILDERS: dict[tuple[str, int], Callable[..., sympy.Expr]] = {
    ("sqrt", 1): sqrt,
    ("exp", 1): partial(sympy.exp, evaluate=False),
    ("ln", 1): _create_log,
    ("log", 1): _create_log,
    ("log2", 1): lambda operand: _create_log(operand, 2),
    ("log10", 1): lambda operand: _create_log(operand, 10),
    ("factorial", 1): _create_factorial,
    ("ceil", 1): partial(Ceiling, evaluate=False),
    ("pbeta", 3): partial(BetaCdf, evaluate=False),
    ("qbeta", 3): partial(BetaPpf, evaluate=False),
    ("binom", 3): _create_binomial_pmf,
    ("binomial", 3): _create_binomial_pmf,
    **{
        (name, 2): _create_combination
        for name in ("c", "ncr", "comb", "combin", "choose", "binom", "binomial")
    },
}
MULTIPLE_ARGUMENT_FUNCTIONS = frozenset(name for name, count in FUNCTION_BUILDERS if count > 1)
# In a message these are ordinary words, as in "45 min". A formula has them as functions, and
# so does working, before a list.
_FORMULA_FUNCTION_BUILDERS: dict[tuple[str, int], Callable[..., sympy.Expr]] = {
    ("abs", 1): partial(AbsoluteValue, evaluate=False),
    ("floor", 1): partial(Floor, evaluate=False),
    ("round", 1): partial(Nearest, evaluate=False),
    **{("min", count): partial(Minimum, evaluate=False) for count in range(2, 7)},
    **{("max", count): partial(Maximum, evaluate=False) for count in range(2, 7)},
}


class _TerminalLexer(lark.lexer.Lexer):
    """A lexer for input that is already a sequence of terminals."""

    def __init__(self, _configuration: object) -> None:
        pass

    def lex(self, terminals: Sequence[Terminal]) -> Iterator[lark.Token]:  # type: ignore[override]
        for kind, payload in terminals:
            # The constructor would print a payload, so the payload is assigned afterwards.
            token = lark.Token(_TERMINAL_NAMES[kind], "")
            token.value = payload
            yield token


def _create_call(name: lark.Token, *arguments: sympy.Expr) -> sympy.Expr:
    signature = name.value, len(arguments)
    builder = FUNCTION_BUILDERS.get(signature) or _FORMULA_FUNCTION_BUILDERS.get(signature)
    if builder is None:
        raise ParseError(ParseErrorCode.INVALID_SYNTAX)
    return builder(*arguments)


@cache
def _get_parser() -> lark.Lark:
    transformer = SimpleNamespace(
        number=lambda children: children[0].value,
        call=lambda children: _create_call(*children),
        add=lambda children: add(*children),
        multiply=lambda children: multiply(*children),
        divide=lambda children: divide(*children),
        negate=lambda children: negate(*children),
        power=lambda children: power(*children),
        choose=lambda children: _create_combination(*children),
        percent=lambda children: create_percent_node(*children),
        factorial=lambda children: _create_factorial(*children),
    )
    return lark.Lark(
        _GRAMMAR, start="sum", parser="lalr", lexer=_TerminalLexer, transformer=transformer
    )


def build_expression_tree(terminals: Sequence[Terminal]) -> sympy.Expr:
    """Return the unevaluated tree of `terminals`, with its operands in the order typed.

    "a + b - c" is one Add and "a * b * c" is one Mul. Brackets keep their own node. Raises
    ParseError if `terminals` does not match the grammar.
    """
    try:
        return _get_parser().parse(terminals)
    except lark.UnexpectedInput:
        raise ParseError(ParseErrorCode.INVALID_SYNTAX) from None
