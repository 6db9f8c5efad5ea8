"""Parse the answers in a learner's message."""

import re
from functools import lru_cache

from content.grammar.errors import ParseError, ParseErrorCode
from content.grammar.tokens import Token, TokenKind
from content.quantity_types import QuantityType
from dialogs.parsing.calculator import evaluate_calculator_input
from dialogs.parsing.confirmation import MAX_OFFER_BYTES, format_offer
from dialogs.parsing.english.calculator_phrases import CALL_START
from dialogs.parsing.mentions import list_mentioned_numbers
from dialogs.parsing.normalization import normalize_text
from dialogs.parsing.types import ParsedNumber, ParseFailure
lazy from dialogs.parsing.distribution_calls import replace_calls_in_prose
lazy from dialogs.parsing.english.answer_selection import select_answers
lazy from dialogs.parsing.english.vocabulary import UNITS
lazy from dialogs.parsing.expressions import parse_expression
lazy from dialogs.parsing.number_spans import NumberSpan, find_number_spans
lazy from dialogs.parsing.tokenizer import tokenize_text

# A probability with a longer denominator is 0 as an answer, and arithmetic on it is slow.
_MAX_DENOMINATOR_BITS = 2000
_PLAIN_NUMBER = re.compile(r"\s*[-−]?[\d.,]+(?: ?%| ?(?:/|out of|in) ?[\d,]+)?[\s?!]*")
_BETA = re.compile(r"\bbeta ?\(([\d.+ ]{1,30})[,;]([\d.+ ]{1,30})\)(?=(\D*+$)?)", re.IGNORECASE)
# A tilde before a decimal or a percentage means "approximately".
_INNER_MARK = re.compile(r"""[?"\U0001f300-\U0001faff]|(?<=of )~|~(?! ?\d{0,9}(?:[.,]\d|\d ?%))""")
_SENTENCE_ERROR_CODES = (ParseErrorCode.RANGE, ParseErrorCode.NEGATION)
_MIN_SENTENCE_WORDS = 6
_PLAIN_QUANTITY_KINDS = (
    [TokenKind.NUMBER],
    [TokenKind.MINUS, TokenKind.NUMBER],
    [TokenKind.NUMBER, TokenKind.COLON, TokenKind.NUMBER],
)
_BARE_NUMBER = re.compile(
    r"(?!50/50$|24/7$|0\d\d\b)(\d{0,15}\.?\d{1,20})(?:(%)|/(\d{1,15}))?", re.ASCII
)


def is_plain_number(text: str) -> bool:
    """Return whether `text` is a lone number or ratio, which cannot be working."""
    return _PLAIN_NUMBER.fullmatch(text) is not None


@lru_cache(maxsize=16)  # one message is checked several times
def is_plain_quantity(text: str, quantity_type: QuantityType) -> bool:
    """Return whether `text` is only odds or an amount, such as "evens" or "30 pounds"."""
    if quantity_type not in (QuantityType.ODDS, QuantityType.MONEY):
        return False
    try:
        tokens = tokenize_text(text, quantity_type)
    except ParseError:
        return False
    kinds = [t.kind for t in tokens if t.text not in UNITS and t.kind is not TokenKind.SENTENCE_END]
    return kinds in _PLAIN_QUANTITY_KINDS


def parse_numbers(
    text: str, quantity_type: QuantityType, context_words: frozenset[str] = frozenset()
) -> tuple[ParsedNumber, ...] | ParseFailure:
    """Return the answers that `text` gives, in the order typed, or why it has none.

    `quantity_type` is the type of the expected answer. It decides, for example, whether "1,250"
    is a decimal, a count in the thousands, or ambiguous. `context_words` are the lower-case
    words of the open exercise, which may be labels or units.
    """
    try:
        if tokens := _tokenize_bare_number(text):
            return (parse_expression(tokens, quantity_type).to_parsed_number(),)
        numbers, is_certain = _parse_message(text, quantity_type, context_words)
        if is_certain and not _depends_on_inner_mark(text, numbers, quantity_type, context_words):
            return numbers
        offer = format_offer(numbers, quantity_type)
        offered, is_offer_certain = _parse_message(offer, quantity_type, context_words)
        if (
            is_offer_certain
            and len(offered) == len(numbers)
            and len(offer.encode()) <= MAX_OFFER_BYTES
        ):
            return ParseFailure(ParseErrorCode.UNCONFIRMED, (offer,))
        return ParseFailure(ParseErrorCode.MULTIPLE_CANDIDATES)
    except ParseError as error:
        return _offer_only_numeral(text, error) or ParseFailure.from_error(error)


def _offer_only_numeral(text: str, error: ParseError) -> ParseFailure | None:
    """Offer the numeral in a sentence whose limit or negation may be about something else."""
    is_sentence = error.code in _SENTENCE_ERROR_CODES and len(text.split()) >= _MIN_SENTENCE_WORDS
    is_correction = error.code is ParseErrorCode.INVALID_SYNTAX and text.endswith("*")
    if not (is_sentence or is_correction) or len(mentions := list_mentioned_numbers(text)) != 1:
        return None
    offer = mentions[0].text
    is_valid = _tokenize_bare_number(offer) and len(offer) <= MAX_OFFER_BYTES
    return ParseFailure(ParseErrorCode.UNCONFIRMED, (offer,)) if is_valid else None


@lru_cache(maxsize=256)  # a class sends the same few answers, and a guided step parses each twice
def parse_answer_numbers(
    text: str, quantity_type: QuantityType, context_words: frozenset[str] = frozenset()
) -> tuple[ParsedNumber, ...] | ParseFailure:
    """Parse `text` as `parse_numbers` does, but also accept the calculator's terms."""
    lowered = text.lower()
    has_call = "(" in text and CALL_START.search(lowered) is not None
    if has_call or " at " in lowered or "@" in text or lowered.startswith("binom"):
        term = evaluate_calculator_input(text)
        if not isinstance(term, ParseFailure) and term.description is not None:
            excess_bits = term.value.q.bit_length() - term.value.p.bit_length()
            value = term.value.floor() if excess_bits >= _MAX_DENOMINATOR_BITS else term.value
            return (ParsedNumber(value, None, is_expression=True),)
        if has_call:
            return _parse_prose_with_calls(text, quantity_type, context_words)
    return parse_numbers(text, quantity_type, context_words)


def _parse_prose_with_calls(
    text: str, quantity_type: QuantityType, context_words: frozenset[str]
) -> tuple[ParsedNumber, ...] | ParseFailure:
    try:
        normalized = normalize_text(text)
        replaced = replace_calls_in_prose(normalized)
    except ParseError as error:
        return ParseFailure.from_error(error)
    return parse_numbers(text if replaced == normalized else replaced, quantity_type, context_words)


def parse_offer(failure: ParseFailure, quantity_type: QuantityType) -> tuple[ParsedNumber, ...]:
    """Return the numbers that `failure` offers for confirmation, if it offers any."""
    if failure.code is not ParseErrorCode.UNCONFIRMED:
        return ()
    return _parse_message(failure.alternatives[0], quantity_type, frozenset())[0]


def _parse_message(
    text: str, quantity_type: QuantityType, context_words: frozenset[str]
) -> tuple[tuple[ParsedNumber, ...], bool]:
    """Return the likeliest answers in `text`, and whether every token was accounted for."""
    text = _BETA.sub(_replace_beta, text)
    answers, is_certain = select_answers(find_number_spans(text, quantity_type), context_words)
    return tuple(map(_parse_answer, answers)), is_certain


def _depends_on_inner_mark(
    text: str,
    numbers: tuple[ParsedNumber, ...],
    quantity_type: QuantityType,
    context_words: frozenset[str],
) -> bool:
    """Return whether `text` has other values without its inner marks, as "half~ of 300" does."""
    inner_text = text.strip().rstrip("?")
    stripped = inner_text[:1] + _INNER_MARK.sub("", inner_text[1:-1]) + inner_text[1:][-1:]
    if stripped == inner_text:
        return False
    try:
        others, _ = _parse_message(stripped, quantity_type, context_words)
    except ParseError:
        return False
    return [number.value for number in others] != [number.value for number in numbers]


def _replace_beta(match: re.Match[str]) -> str:
    """Return a beta distribution as its parameters if no number follows it, or else as a label."""
    return "distribution" if match[3] is None else f"thus alpha = {match[1]}; beta = {match[2]}"


def _tokenize_bare_number(text: str) -> list[Token] | None:
    """Return the tokens of a lone decimal, percentage or fraction, which needs no prose rules."""
    match = _BARE_NUMBER.fullmatch(text)
    if match is None:
        return None
    numeral, percent_sign, divisor = match.groups()
    tokens = [Token(TokenKind.NUMBER, numeral)]
    if percent_sign:
        tokens.append(Token(TokenKind.PERCENT, percent_sign))
    elif divisor:
        tokens += [Token(TokenKind.DIVIDE, "/"), Token(TokenKind.NUMBER, divisor)]
    return tokens


def _parse_answer(span: NumberSpan) -> ParsedNumber:
    is_count = span.quantity_type is QuantityType.COUNT
    if is_count and span.is_worded_ratio and span.tokens[1].text != "in":
        # As a count, "276 of the 300" is 276.
        expression = parse_expression(span.tokens[:1], QuantityType.COUNT)
    else:
        expression = span.expression
    return expression.to_parsed_number(span.label)
