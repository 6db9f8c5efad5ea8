"""Parse a run of arithmetic tokens into a tree, its value and its notation."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import pairwise

import sympy

from content.expressions import divide, negate
from content.grammar.errors import ParseError, ParseErrorCode
from content.grammar.evaluation import evaluate_expression
from content.grammar.expression_nodes import create_number_node, to_rational
from content.grammar.parser import Terminal, build_expression_tree
from content.grammar.tokens import BASIC_OPERATOR_KINDS, Token, TokenKind, find_top_level_indexes
from content.quantity_types import QuantityType
from dialogs.parsing.english.token_patterns import get_function_name
from dialogs.parsing.numerals import NumeralContext, is_integer_token, resolve_numeral
from dialogs.parsing.types import ParsedNumber

_CONSTANTS = frozendict({"e": sympy.E, "pi": sympy.pi, "π": sympy.pi})
_SCIENTIFIC_NOTATION_KINDS = [  # 3.22 x 10^-1
    TokenKind.NUMBER,
    TokenKind.TIMES,
    TokenKind.NUMBER,
    TokenKind.POWER,
    TokenKind.MINUS,
    TokenKind.NUMBER,
]
_RECURRING_DECIMAL_KINDS = [  # 0.2(27)
    TokenKind.NUMBER,
    TokenKind.OPEN_BRACKET,
    TokenKind.NUMBER,
    TokenKind.CLOSE_BRACKET,
]
_DIVISION_WORDS = frozenset({"over", "upon", "out of", "outof", "outta", "in", "of"})
_NON_REPEATING_KINDS = frozenset({TokenKind.PLUS, TokenKind.PERCENT})


@dataclass(slots=True)
class ParsedExpression:
    """A tree with its value. The other fields are as in `ParsedNumber`.

    The constructor evaluates `tree`, and raises ParseError if that fails.
    """

    tree: sympy.Expr = field(repr=False)
    decimal_places: int | None
    is_percent: bool = False
    is_expression: bool = False
    value: Fraction = field(init=False)

    def __post_init__(self) -> None:
        self.value = evaluate_expression(self.tree)

    def is_close_to(self, other: ParsedExpression) -> bool:
        """Return whether the values are equal, allowing for the rounding or truncation of one."""
        decimal_places = min(
            (item.decimal_places for item in (self, other) if item.decimal_places is not None),
            default=0,
        )
        if decimal_places == 0:
            return self.value == other.value
        return abs(self.value - other.value) < Fraction(1, 10**decimal_places)

    def is_restatement_of(self, other: ParsedExpression) -> bool:
        """Return whether this is the same value in another notation, as 75% is for 3/4."""
        return self._get_notation() != other._get_notation() and self.is_close_to(other)

    def _get_notation(self) -> tuple[bool, bool, bool]:
        return self.decimal_places is None, self.is_percent, self.is_expression

    def to_parsed_number(self, label: str = "") -> ParsedNumber:
        return ParsedNumber(
            to_rational(self.value),
            self.decimal_places,
            self.is_percent,
            self.is_expression,
            label,
            self.tree,
        )


def parse_expression(tokens: Sequence[Token], quantity_type: QuantityType) -> ParsedExpression:
    """Build and evaluate the tree of `tokens`. `quantity_type` disambiguates their numerals.

    Raises ParseError if the tokens are ambiguous or malformed, or cannot be evaluated.
    """
    kinds = [token.kind for token in tokens]
    if len(tokens) > 2:
        if _has_ambiguous_grouping(tokens, kinds):
            raise ParseError(ParseErrorCode.AMBIGUOUS_GROUPING)
        if any(left is right and left in _NON_REPEATING_KINDS for left, right in pairwise(kinds)):
            raise ParseError(ParseErrorCode.INVALID_SYNTAX)
    if literal := _parse_literal(tokens, kinds, quantity_type):
        return literal
    context = NumeralContext(tokens, quantity_type)
    tree = build_expression_tree([_to_terminal(token, context) for token in tokens])
    is_percent = kinds[-1] is TokenKind.PERCENT
    return ParsedExpression(tree, None, is_percent=is_percent, is_expression=True)


def _has_ambiguous_grouping(tokens: Sequence[Token], kinds: list[TokenKind]) -> bool:
    """Return whether the writer may have meant a grouping other than operator precedence gives."""
    if _has_ambiguous_division_word(tokens):
        return True  # 3 over 3 + 8
    ends_in_percent_divisor = kinds[-3:] == [TokenKind.DIVIDE, TokenKind.NUMBER, TokenKind.PERCENT]
    if ends_in_percent_divisor and kinds.count(TokenKind.PERCENT) == 1:
        return True  # 300/11%
    for index in range(len(tokens) - 2):
        first, second, third = tokens[index : index + 3]
        if (
            first.kind is TokenKind.FUNCTION
            and second.kind is TokenKind.NUMBER
            and third.kind in BASIC_OPERATOR_KINDS
            and TokenKind.DIVIDE not in kinds[:index]
        ):
            return True  # sqrt 1/0.28
        if second.text == "·" and first.text.isdecimal() and is_integer_token(third):
            return True  # 45·18
    return (
        kinds == _RECURRING_DECIMAL_KINDS
        and not is_integer_token(tokens[0])
        and tokens[2].text.isdecimal()
        and not tokens[2].text.endswith("00")
    )


def _has_ambiguous_division_word(tokens: Sequence[Token]) -> bool:
    """Return whether a word such as "over" has a top-level operator beside it.

    Multiplications before the word are allowed, because their grouping does not change the value.
    """
    if not any(token.text in _DIVISION_WORDS for token in tokens):
        return False
    top_level_tokens = (tokens[index] for index in find_top_level_indexes(tokens))
    operators = [token for token in top_level_tokens if token.kind in BASIC_OPERATOR_KINDS]
    has_division_word = any(operator.text in _DIVISION_WORDS for operator in operators)
    return has_division_word and any(
        operator.kind is not TokenKind.TIMES for operator in operators[:-1]
    )


def _parse_literal(
    tokens: Sequence[Token], kinds: list[TokenKind], quantity_type: QuantityType
) -> ParsedExpression | None:
    """Parse a numeral, a percentage or a fraction, with an optional sign or brackets.

    Return None for any other tokens, which need the grammar.
    """
    context = NumeralContext(tokens, quantity_type)
    match kinds:
        case [TokenKind.NUMBER]:
            value, decimal_places = resolve_numeral(tokens[0].text, context)
            return ParsedExpression(create_number_node(value), decimal_places)
        case [TokenKind.NUMBER, TokenKind.PERCENT]:
            value, decimal_places = resolve_numeral(tokens[0].text, context)
            tree = create_number_node(value / 100)
            return ParsedExpression(tree, decimal_places + 2, is_percent=True)
        case [TokenKind.NUMBER, TokenKind.DIVIDE, TokenKind.NUMBER]:
            dividend, dividend_places = resolve_numeral(tokens[0].text, context)
            divisor, divisor_places = resolve_numeral(tokens[2].text, context)
            tree = divide(create_number_node(dividend), create_number_node(divisor))
            has_decimals = dividend_places > 0 or divisor_places > 0
            return ParsedExpression(tree, None, is_expression=has_decimals)
        case [TokenKind.PLUS | TokenKind.MINUS as sign, TokenKind.NUMBER, *rest] if len(rest) <= 2:
            literal = _parse_literal(tokens[1:], kinds[1:], quantity_type)
            if literal is None or sign is TokenKind.PLUS:
                return literal
            return replace(literal, tree=negate(literal.tree))
        case [TokenKind.OPEN_BRACKET, *inner_kinds, TokenKind.CLOSE_BRACKET]:
            if TokenKind.OPEN_BRACKET not in inner_kinds:
                return _parse_literal(tokens[1:-1], inner_kinds, quantity_type)
    if kinds == _SCIENTIFIC_NOTATION_KINDS:
        mantissa, _, base, _, _, exponent = (token.text for token in tokens)
        if base == "10" and exponent.isdecimal():
            value, decimal_places = resolve_numeral(f"{mantissa}e-{exponent}", context)
            return ParsedExpression(create_number_node(value), decimal_places)
    return None


def _to_terminal(token: Token, context: NumeralContext) -> Terminal:
    match token.kind:
        case TokenKind.NUMBER:
            value, _ = resolve_numeral(token.text, context)
            return TokenKind.NUMBER, create_number_node(value)
        case TokenKind.CONSTANT:
            return TokenKind.NUMBER, _CONSTANTS[token.text]
        case TokenKind.FUNCTION:
            return TokenKind.FUNCTION, get_function_name(token.text)
    if not token.is_arithmetic:
        raise ParseError(ParseErrorCode.UNKNOWN_SYMBOL)
    return token.kind, token.text
