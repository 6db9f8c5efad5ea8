"""Relate adjacent spans that form one unit: a chain of equations, a range or a split numeral."""

from collections.abc import Sequence
from math import inf

from content.grammar.errors import ParseError, ParseErrorCode
from content.grammar.tokens import Token, TokenKind, find_top_level_indexes, get_kinds, get_texts
from content.quantity_types import QuantityType
from dialogs.parsing.english.lexicon import (
    APPROXIMATIONS,
    CONCLUSIONS,
    CORRECTIONS,
    EQUATING_WORDS,
    HEDGES,
)
from dialogs.parsing.english.vocabulary import NOUNS, UNITS
from dialogs.parsing.expressions import parse_expression
from dialogs.parsing.number_spans import NumberSpan
from dialogs.parsing.prose import get_naming_words, has_only_fillers, is_single_clause
from dialogs.parsing.types import is_measurement

_NON_EQUATING_WORDS = HEDGES | CORRECTIONS | {"maybe", "or", "but", "to", "with", "after", "for"}
_NON_RESTATING_WORDS = CONCLUSIONS | {"and", "because"}
_RANGE_TOKEN_COUNTS = range(3, 8)  # from "0.2-0.3" to "1/4-1/3"


def validate_adjacent_spans(left: NumberSpan, right: NumberSpan) -> None:
    """Raise ParseError if the two spans may be one unit, as in "3:11", "0.2 to 0.3" or "45, 18"."""
    _validate_not_range_or_odds(left, right)
    separators = [token.text for token in right.prose_before]
    last, first = left.tokens[-1], right.tokens[0]
    if first.kind is TokenKind.PLUS and separators == ["\n"]:
        raise ParseError(ParseErrorCode.AMBIGUOUS_GROUPING)
    if not separators:
        if (
            left.is_compound != right.is_compound
            and not right.prose_after
            and not _is_restatement(left, right)
        ):
            # An operator may be missing from "0.6 0.08/0.064".
            raise ParseError(ParseErrorCode.INVALID_SYNTAX)
        if left.is_integer and first.text[0] in ".,":
            raise ParseError(ParseErrorCode.SPLIT_NUMBER)
    if not (last.kind is first.kind is TokenKind.NUMBER and first.text.isdecimal()):
        return
    is_count = left.quantity_type is QuantityType.COUNT
    if len(separators) == 1 and separators[0] in UNITS and left.is_integer and not is_count:
        raise ParseError(ParseErrorCode.MIXED_UNITS)  # 2 hrs 30
    if not separators:
        # Two integers are a list if they are counts. Otherwise a decimal mark may be missing.
        may_be_split = not is_count if last.text.isdecimal() else right.is_integer
        if may_be_split:
            raise ParseError(ParseErrorCode.SPLIT_NUMBER)
    elif separators in ([","], ["."]) and left.is_integer and not is_count:
        if [token.text for token in left.prose_before[-2:]] == ["normal", "("]:
            return
        is_probability = left.quantity_type is QuantityType.PROBABILITY
        is_total = get_texts(left.clause_before[-1:]) == {"of"} and right.clause_after
        if is_probability and (is_total or get_naming_words(right.clause_after)):
            return  # out of 1000, 9 are ill
        is_whole_message = right.is_integer and not left.prose_before and not right.prose_after
        alternatives = (f"{last.text}.{first.text}", f"{last.text}; {first.text}")
        raise ParseError(ParseErrorCode.SPLIT_NUMBER, alternatives if is_whole_message else ())


def _validate_not_range_or_odds(left: NumberSpan, right: NumberSpan) -> None:
    separators = [token.text for token in right.prose_before if token.text not in UNITS]
    follows_word = bool(left.prose_before) and left.prose_before[-1].kind is TokenKind.WORD
    has_letter_label = len(right.prose_before) == 2 and len(right.prose_before[0].text) == 1
    if separators == [":"] and not follows_word and not has_letter_label:  # "C:" is not a unit
        raise ParseError(ParseErrorCode.ODDS)
    words_before = get_texts(left.clause_before)
    if separators == ["to"] and "previously" not in words_before:
        are_integers = left.is_integer and right.is_integer
        raise ParseError(ParseErrorCode.ODDS if are_integers else ParseErrorCode.RANGE)
    has_plus_minus = TokenKind.PLUS_MINUS in get_kinds(right.prose_before)
    if (has_plus_minus and not is_measurement(left.quantity_type)) or "between" in words_before:
        raise ParseError(ParseErrorCode.RANGE)


def validate_not_range(span: NumberSpan) -> None:
    """Raise ParseError for "0.2-0.3" or "30-35%". A descending "1-0.678" is a subtraction."""
    tokens = span.tokens
    if "".join(token.text for token in tokens) in {"50-50", "50/50"}:
        raise ParseError(ParseErrorCode.ODDS)
    kinds = {TokenKind.MINUS, TokenKind.PLUS, TokenKind.TIMES}
    indexes = [index for index in find_top_level_indexes(tokens) if tokens[index].kind in kinds]
    if len(tokens) not in _RANGE_TOKEN_COUNTS or len(indexes) != 1 or indexes == [0]:
        return
    (index,) = indexes
    if tokens[index].text != "-" or tokens[index - 1].kind not in {
        TokenKind.NUMBER,
        TokenKind.PERCENT,
    }:
        return
    lower = parse_expression(tokens[:index], span.quantity_type)
    upper = parse_expression(tokens[index + 1 :], span.quantity_type)
    # "1-8%" is a complement, but "1-5%" and "30-35%" are ranges with one percent sign.
    shares_percent_sign = (
        upper.is_percent and not lower.is_percent and (lower.value > 1 or upper.value * 20 <= 1)
    )
    if lower.value < upper.value or shares_percent_sign:
        raise ParseError(ParseErrorCode.RANGE)


def _is_symbolic_equation(left: NumberSpan, right: NumberSpan) -> bool:
    """Return whether `left` begins a formula that equals `right`, as in "1 - P(A) = 0.4"."""
    prose = right.prose_before
    return left.ends_with_operator and len(prose) > 1 and prose[-1].kind is TokenKind.RELATION


def merge_chains(spans: Sequence[NumberSpan]) -> list[NumberSpan]:
    """Replace each chain of equal spans by one span, with the prose that surrounds the chain.

    The span kept is the last side of an equation, or the more precise of two restatements.
    """
    merged = [spans[0]]
    for right in spans[1:]:
        left = merged[-1]
        is_numeric = not left.ends_with_operator
        if is_numeric and _is_approximation(left, right):
            left.prose_after, left.is_last = right.prose_after, right.is_last
        elif _is_symbolic_equation(left, right) or (is_numeric and _is_equation(left, right)):
            right.equated_tokens = left.equated_tokens + left.tokens
            right.prose_before = [*left.prose_before, Token(TokenKind.RELATION, "=")]
            right.is_first = left.is_first
            if len(merged) > 1:
                merged[-2].prose_after = right.prose_before
            merged[-1] = right
        elif is_numeric and _is_restatement(left, right):
            kept = max(left, right, key=_get_precision)
            kept.prose_before, kept.prose_after = left.prose_before, right.prose_after
            kept.is_first, kept.is_last = left.is_first, right.is_last
            kept.equated_tokens = left.equated_tokens + left.tokens
            merged[-1] = kept
        else:
            merged.append(right)
    return merged


def _is_equation(left: NumberSpan, right: NumberSpan) -> bool:
    """Return whether the prose between the spans says that they are equal."""
    prose = right.prose_before
    words = get_texts(prose)
    # After a label, as in "red = 1/2 blue = 0.5", the noun is the next label.
    is_calculation = left.is_compound and (
        left.tokens[1].text[0].isalpha() or not get_naming_words(left.clause_before)
    )
    if is_calculation and prose and prose[0].text in NOUNS:
        # The noun belongs to the last operand in "45 out of 140 positives = 32%".
        is_agreed = has_only_fillers(prose[1:]) and left.expression.is_close_to(right.expression)
        return is_agreed and bool(words & EQUATING_WORDS or TokenKind.RELATION in get_kinds(prose))
    if not prose or not has_only_fillers(prose):
        return False
    if "comes" in words:
        words.discard("to")
    if "or" in words and words & APPROXIMATIONS:
        return left.expression.is_close_to(right.expression)
    if words & _NON_EQUATING_WORDS:
        return False
    if (
        prose[0].text == "("
        and not left.expression.is_expression
        and left.expression.is_restatement_of(right.expression)
    ):
        return False  # "4/13 (about 31%)" keeps the more precise of the two
    has_relation = TokenKind.RELATION in get_kinds(prose)
    if not has_relation and (words.isdisjoint(EQUATING_WORDS) or "and" in words):
        return False
    if left.is_compound and not left.is_worded_ratio:
        # On a new line or after a comma, "about 0.879" may be a second answer.
        return (
            is_single_clause(prose) or has_relation or left.expression.is_close_to(right.expression)
        )
    return left.expression.is_close_to(right.expression) or (has_relation and left.is_worded_ratio)


def _is_approximation(left: NumberSpan, right: NumberSpan) -> bool:
    """Return whether `right` is a fraction within 20% of `left`: "0.322, so about 1 in 3"."""
    is_fraction = len(right.tokens) == 3 and right.tokens[1].kind is TokenKind.DIVIDE
    words = get_texts(right.prose_before)
    if not is_fraction or left.is_compound or "and" in words or words.isdisjoint(APPROXIMATIONS):
        return False
    if not has_only_fillers(right.prose_before) or words & CORRECTIONS:
        return False
    return abs(left.expression.value - right.expression.value) * 5 < left.expression.value


def _is_restatement(left: NumberSpan, right: NumberSpan) -> bool:
    prose = right.prose_before
    if not has_only_fillers(prose) or get_texts(prose) & _NON_RESTATING_WORDS:
        return False
    if left.is_integer and right.is_integer:
        return False
    return left.expression.is_restatement_of(right.expression)


def _get_precision(span: NumberSpan) -> float:
    """Return a sort key that ranks calculations lowest, then decimals by length, then fractions."""
    expression = span.expression
    if expression.is_expression:
        return -1
    return inf if expression.decimal_places is None else expression.decimal_places
