"""The tokens of a message, and functions on sequences of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto


class TokenKind(StrEnum):
    """The role of a token. `operator_disambiguation` may change it after tokenization."""

    # Arithmetic
    NUMBER = auto()
    CONSTANT = auto()  # e, pi
    VARIABLE = auto()  # only in a formula
    FUNCTION = auto()
    PLUS = auto()
    MINUS = auto()
    TIMES = auto()
    DIVIDE = auto()
    POWER = auto()
    CHOOSE = auto()
    PERCENT = auto()
    FACTORIAL = auto()
    OPEN_BRACKET = auto()
    CLOSE_BRACKET = auto()
    ARGUMENT_SEPARATOR = auto()

    # Prose
    WORD = auto()
    PROBABILITY_NAME = auto()  # p(a|b)
    PART_LABEL = auto()  # "test 1", or the list marker in "a) 0.3"
    PLUS_MINUS = auto()  # ±
    INEQUALITY = auto()  # <, >=, !=
    RELATION = auto()  # =, ~ or an arrow
    SENTENCE_END = auto()  # includes a line break
    CLAUSE_SEPARATOR = auto()  # a comma, a dash or a bullet
    COLON = auto()
    PROSE_BRACKET = auto()  # a bracket around a remark
    FORMULA_OPERATOR = auto()  # an operator between names, as in p(a) * p(b)
    UNKNOWN_SYMBOL = auto()

    # Matched by the tokenizer, but never in its result
    ORDINAL = auto()  # becomes a WORD
    PRECISION = auto()  # "to 3 d.p.", which becomes the WORD "dp"
    IGNORED = auto()


OPERAND_START_KINDS = frozenset(
    {TokenKind.NUMBER, TokenKind.CONSTANT, TokenKind.OPEN_BRACKET, TokenKind.FUNCTION}
)
OPERAND_END_KINDS = frozenset(
    {
        TokenKind.NUMBER,
        TokenKind.CONSTANT,
        TokenKind.CLOSE_BRACKET,
        TokenKind.PERCENT,
        TokenKind.FACTORIAL,
    }
)
VALUE_KINDS = frozenset({TokenKind.NUMBER, TokenKind.CONSTANT})
BASIC_OPERATOR_KINDS = frozenset(
    {TokenKind.PLUS, TokenKind.MINUS, TokenKind.TIMES, TokenKind.DIVIDE}
)
_ARITHMETIC_KINDS = (
    OPERAND_START_KINDS
    | OPERAND_END_KINDS
    | BASIC_OPERATOR_KINDS
    | {TokenKind.POWER, TokenKind.CHOOSE, TokenKind.ARGUMENT_SEPARATOR}
)


@dataclass(slots=True)
class Token:
    """A numeral, an operator, a word or a punctuation mark."""

    kind: TokenKind
    text: str
    has_leading_space: bool = False
    # Counted from 1, in working. Any other token has 0.
    line_number: int = field(default=0, compare=False)
    is_guess: bool = False  # it is only the likeliest reading of what was typed
    skipped_words: tuple[str, ...] = ()  # an operator has "people" from "3 people in 11"

    @property
    def is_arithmetic(self) -> bool:
        return self.kind in _ARITHMETIC_KINDS

    @property
    def depth_change(self) -> int:
        """The change in bracket depth that this token causes."""
        if self.kind is TokenKind.OPEN_BRACKET:
            return 1
        return -1 if self.kind is TokenKind.CLOSE_BRACKET else 0


_BOUNDARY = Token(TokenKind.SENTENCE_END, "\n", has_leading_space=True)


def get_token(tokens: Sequence[Token], index: int) -> Token:
    """Return the token at `index`, or a line break if `index` is out of range."""
    return tokens[index] if 0 <= index < len(tokens) else _BOUNDARY


def get_texts(tokens: Iterable[Token]) -> set[str]:
    return {token.text for token in tokens}


def get_kinds(tokens: Iterable[Token]) -> set[TokenKind]:
    return {token.kind for token in tokens}


def find_top_level_indexes(tokens: Sequence[Token]) -> list[int]:
    """Return the indexes of the tokens outside all brackets, and of the outermost brackets."""
    indexes, depth = [], 0
    for index, token in enumerate(tokens):
        next_depth = depth + token.depth_change
        if depth == 0 or next_depth == 0:
            indexes.append(index)
        depth = next_depth
    return indexes


def enclose_tokens(tokens: Sequence[Token]) -> list[Token]:
    """Return `tokens`, which must not be empty, in brackets."""
    opening = Token(TokenKind.OPEN_BRACKET, "(", tokens[0].has_leading_space)
    first = replace(tokens[0], has_leading_space=False)
    return [opening, first, *tokens[1:], Token(TokenKind.CLOSE_BRACKET, ")")]
