"""Find each number or calculation in a message, with the prose on either side of it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from content.grammar.errors import ParseError, ParseErrorCode
from content.grammar.tokens import (
    BASIC_OPERATOR_KINDS,
    OPERAND_END_KINDS,
    Token,
    TokenKind,
    find_top_level_indexes,
    get_kinds,
)
from content.quantity_types import QuantityType
from dialogs.parsing.english.lexicon import INPUT_NAMES, LIST_MEMBER_NAMES, RATIO_WORDS
from dialogs.parsing.expressions import ParsedExpression, parse_expression
from dialogs.parsing.numerals import is_integer_token
from dialogs.parsing.operator_disambiguation import disambiguate_operators
from dialogs.parsing.prose import split_clauses
from dialogs.parsing.tokenizer import tokenize_text

MAX_SPAN_COUNT = 60

# After one of these, a space and a numeral begin a new span.
_SPAN_END_KINDS = OPERAND_END_KINDS - {TokenKind.FACTORIAL}


@dataclass(eq=False)
class NumberSpan:
    """A run of arithmetic tokens: one number or one calculation."""

    tokens: list[Token]
    quantity_type: QuantityType
    prose_before: list[Token]  # since the previous span
    prose_after: list[Token] = field(default_factory=list)  # up to the next span
    label: str = ""
    equated_tokens: list[Token] = field(default_factory=list)  # of earlier spans said to equal it
    is_first: bool = False  # no number precedes `prose_before`
    is_last: bool = False  # no number follows `prose_after`

    @cached_property
    def expression(self) -> ParsedExpression:
        """The parsed tokens. Parsing is lazy, because only a chain's last side must be valid."""
        return parse_expression(self.tokens, self.quantity_type)

    @property
    def all_tokens(self) -> list[Token]:
        return self.prose_before + self.tokens + self.prose_after

    @property
    def clause_before(self) -> list[Token]:
        """The prose before the span in its own clause."""
        return split_clauses(self.prose_before)[-1]

    @property
    def clause_after(self) -> list[Token]:
        """The prose after the span in its own clause."""
        return split_clauses(self.prose_after)[0]

    @property
    def is_integer(self) -> bool:
        return len(self.tokens) == 1 and is_integer_token(self.tokens[0])

    @property
    def is_compound(self) -> bool:
        """Whether it has more tokens than a signed numeral or a percentage has."""
        return len(self.tokens) > 2

    @property
    def is_precise(self) -> bool:
        """Whether it is unlike the round numbers of small talk, such as 3, 1/2 and 50%."""
        value, places = self.expression.value, self.expression.decimal_places
        if self.expression.is_percent:
            return bool(places != 2 or (value * 10 > 1 and value * 20 % 1))
        if self.is_integer and value > 12 and value % 5:
            return True
        return bool(places or self.equated_tokens or (self.is_compound and value * 20 % 1))

    @property
    def ends_with_operator(self) -> bool:
        """Whether its last operand is missing, as when that is a name in "1 - P(A)"."""
        return self.tokens[-1].kind in BASIC_OPERATOR_KINDS

    @property
    def is_worded_ratio(self) -> bool:
        """Whether it is a ratio of counts such as "3 in 11" or "276 out of 858"."""
        return (
            len(self.tokens) == 3
            and self.tokens[1].text in RATIO_WORDS
            and is_integer_token(self.tokens[0])
            and is_integer_token(self.tokens[2])
        )

    @property
    def input_names(self) -> frozenset[str]:
        """The words of its label that name an input to the answer, such as "prior"."""
        words = self.label.split()
        return frozenset() if "posterior" in words else INPUT_NAMES.intersection(words)

    @property
    def is_step(self) -> bool:
        return self.label.startswith("step ")

    @property
    def is_list_member(self) -> bool:
        """Whether its label marks it as one of several answers, such as a mean and an SD."""
        is_numbered = self.label[-1:].isdecimal() and not self.is_step
        is_enumerated = is_numbered or self.label in {"a", "b", "c", "i", "ii"}
        has_member_name = not LIST_MEMBER_NAMES.isdisjoint(self.label.split())
        return (is_enumerated or has_member_name) and not self.input_names


def find_number_spans(text: str, quantity_type: QuantityType) -> list[NumberSpan]:
    """Return the spans in `text` in order, without evaluating any. There is at least one.

    Raises ParseError if `text` cannot be tokenized, or has more than `MAX_SPAN_COUNT` spans.
    """
    tokens = tokenize_text(text, quantity_type)
    disambiguate_operators(tokens, quantity_type)
    spans: list[NumberSpan] = []
    prose: list[Token] = []
    depth = 0
    for token in tokens:
        if not token.is_arithmetic:
            prose.append(token)
            continue
        if prose or not spans or (depth == 0 and _is_separate_number(spans[-1].tokens[-1], token)):
            spans.append(NumberSpan([], quantity_type, prose))
            prose = []
        spans[-1].tokens.append(token)
        depth += token.depth_change
    if len(spans) > MAX_SPAN_COUNT:
        raise ParseError(ParseErrorCode.TOO_LONG)
    for span, following in pairwise(spans):
        span.prose_after = following.prose_before
    spans[-1].prose_after = prose
    spans[0].is_first = spans[-1].is_last = True
    return spans


def _is_separate_number(previous: Token, token: Token) -> bool:
    return (
        previous.kind in _SPAN_END_KINDS
        and token.kind is TokenKind.NUMBER
        and token.has_leading_space
    )


def split_restatement(span: NumberSpan) -> list[NumberSpan]:
    """Split `span` in two if it ends with brackets that restate its value.

    Only spaced brackets that agree restate, as in "0.75 (3/4)". Others multiply. Raises ParseError
    if a part cannot be evaluated.
    """
    tokens = span.tokens
    if tokens[-1].kind is not TokenKind.CLOSE_BRACKET:
        return [span]
    top_level_indexes = find_top_level_indexes(tokens)
    open_index = top_level_indexes[-2] if len(top_level_indexes) > 2 else 0
    opening, previous = tokens[open_index], tokens[open_index - 1]
    if open_index == 0 or previous.kind not in OPERAND_END_KINDS or not opening.has_leading_space:
        return [span]
    bracket = [Token(TokenKind.PROSE_BRACKET, "(")]
    first = replace(span, tokens=tokens[:open_index], prose_after=bracket, is_last=False)
    second = replace(span, tokens=tokens[open_index:], prose_before=bracket, is_first=False)
    left, right = first.expression, second.expression
    # With one digit, 0.8 agrees with 3/4 only by coincidence.
    is_coincidence = left.decimal_places == 1 and left.value < 1 and left.value != right.value
    if left.is_restatement_of(right) and not is_coincidence:
        return [first, second]
    # "0.97 (0.06)" may be two values, unless other factors are in brackets too.
    opening.is_guess |= TokenKind.OPEN_BRACKET not in get_kinds(first.tokens)
    return [span]
