"""Choose the reading of a numeral in an answer, where a comma, point or space can be ambiguous."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from content.grammar.errors import ParseError, ParseErrorCode
from content.grammar.tokens import Token, TokenKind, get_kinds
from content.number_parsing import MAX_NUMERAL_LENGTH, Numeral, parse_numeral_readings
from content.quantity_types import QuantityType

MAX_DECIMAL_PLACES = 200  # also the limit on negative decimal places, as in 1e200

_EXPONENT = re.compile(r" ?e([-+]?)(\d+)$")
_INTEGER = re.compile(r"\d+|[1-9]\d{0,2}(?:[ ,.]\d{3})+")


def is_integer_token(token: Token) -> bool:
    """Return whether `token` is digits alone, or digits grouped by commas or spaces."""
    return (
        token.kind is TokenKind.NUMBER
        and "." not in token.text
        and _INTEGER.fullmatch(token.text) is not None
    )


class NumeralContext:
    """The calculation around a numeral, and the type of the expected answer.

    Together they determine what a separator means. Each property is computed once, so that a long
    calculation takes linear time.
    """

    def __init__(self, tokens: Sequence[Token], quantity_type: QuantityType) -> None:
        self.tokens = tokens
        self.quantity_type = quantity_type

    @cached_property
    def numerals(self) -> set[str]:
        return {token.text for token in self.tokens if token.kind is TokenKind.NUMBER}

    @cached_property
    def has_percent(self) -> bool:
        return TokenKind.PERCENT in get_kinds(self.tokens)

    @cached_property
    def has_point(self) -> bool:
        return any("." in numeral for numeral in self.numerals)

    @cached_property
    def has_decimal_comma(self) -> bool:
        return any("," in numeral and not _INTEGER.fullmatch(numeral) for numeral in self.numerals)

    @cached_property
    def has_short_numeral(self) -> bool:
        return any(len(numeral) <= 2 for numeral in self.numerals)

    @cached_property
    def may_be_count_ratio(self) -> bool:
        """Whether it divides numerals that could all be integers, none of which is 1.

        1/1,333 is as likely to be odds converted to a probability as a ratio of counts.
        """
        return (
            len(self.numerals) > 1
            and "1" not in self.numerals
            and TokenKind.DIVIDE in get_kinds(self.tokens)
            and all(map(_INTEGER.fullmatch, self.numerals))
        )


def resolve_numeral(text: str, context: NumeralContext) -> tuple[Fraction, int]:
    """Return the value of the numeral `text` and its decimal places, which are at least 0.

    Raises ParseError if the numeral is malformed, ambiguous or too large.
    """
    if len(text) > MAX_NUMERAL_LENGTH:
        raise ParseError(ParseErrorCode.OVERFLOW)
    numeral = _select_reading(text, context)
    decimal_places = numeral.decimal_places
    if abs(decimal_places) > MAX_DECIMAL_PLACES:
        raise ParseError(ParseErrorCode.OVERFLOW)
    return numeral.to_fraction(), max(decimal_places, 0)


def _select_reading(text: str, context: NumeralContext) -> Numeral:
    readings = parse_numeral_readings(_normalize_exponent(text)).values()
    if not readings or not text[-1].isdecimal():
        raise ParseError(ParseErrorCode.TYPO)
    ungrouped = None
    for numeral in readings:
        if not numeral.is_grouped:
            ungrouped = numeral
        elif (separator := numeral.thousands_separator) and not numeral.exponent_part:
            if text.count(separator) > 1 or numeral.fractional_part:
                return numeral
            is_thousands = _is_thousands_separator(text, separator, context)
            if is_thousands is None:
                raise _build_ambiguity_error(text, separator, context)
            if is_thousands:
                return numeral
        elif text.endswith(",000"):  # Indian grouping, as in 1,00,000
            return numeral
    if ungrouped is None:
        raise ParseError(ParseErrorCode.TYPO)
    return ungrouped


def _normalize_exponent(text: str) -> str:
    """Remove the space before an exponent, and cap the exponent at three digits.

    A capped exponent still exceeds `MAX_DECIMAL_PLACES`, so it is an overflow and not a typo.
    """
    if "e" not in text:
        return text
    return _EXPONENT.sub(lambda match: f"e{match[1]}{min(int(match[2]), 999)}", text)


def _is_thousands_separator(text: str, separator: str, context: NumeralContext) -> bool | None:
    """Return whether the separator in "1,874", "1.874" or "1 874" groups digits, None if unsure."""
    is_count = context.quantity_type is QuantityType.COUNT
    is_probability = context.quantity_type is QuantityType.PROBABILITY
    is_only_numeral = len(context.numerals) == 1
    is_round = text.endswith("000")
    if separator == " ":
        may_be_two_counts = len(text) == len("276 582")
        is_one_count = is_count and not may_be_two_counts
        return True if not is_only_numeral or is_round or is_one_count else None
    if separator == ".":
        return None if is_count or (is_round and context.may_be_count_ratio) else False
    if is_only_numeral and context.has_percent:
        return False
    if is_count or context.has_point or context.quantity_type is QuantityType.MONEY:
        return True
    if is_round and context.quantity_type is QuantityType.ODDS:
        return True
    if context.has_decimal_comma:
        if is_round:
            return True
        return False if is_probability else None
    if is_only_numeral:
        return False if is_probability and len(context.tokens) <= 2 else None
    if text.endswith("00"):
        return True
    if context.may_be_count_ratio and (is_probability or not context.has_short_numeral):
        return True
    return None


def _build_ambiguity_error(text: str, separator: str, context: NumeralContext) -> ParseError:
    """Return the error for an ambiguous separator. A lone numeral's error has both meanings."""
    left, _, right = text.partition(separator)
    if separator == " ":
        code, alternatives = ParseErrorCode.SPLIT_NUMBER, (left + right, f"{left}; {right}")
    else:
        decimal = f"{left}.{right}"
        if context.quantity_type is QuantityType.COUNT:
            # As a count, a numeral with exactly three decimal places would be ambiguous again.
            decimal = decimal.rstrip("0").rstrip(".") if right.endswith("0") else decimal + "0"
        code, alternatives = ParseErrorCode.AMBIGUOUS_SEPARATOR, (decimal, left + right)
    return ParseError(code, alternatives if len(context.tokens) == 1 else ())
