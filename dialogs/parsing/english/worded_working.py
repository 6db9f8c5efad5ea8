"""Recognize working in words by its arithmetic: "500 total minus 35 faulty leaves 465"."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import permutations

from content.grammar.errors import ParseError
from content.grammar.tokens import TokenKind, get_texts
from dialogs.parsing.english import lexicon
from dialogs.parsing.english.vocabulary import THIRD_PARTIES
from dialogs.parsing.equation_chains import merge_chains
from dialogs.parsing.number_spans import NumberSpan
from dialogs.parsing.prose import get_naming_words, is_single_clause

_BINARY_KINDS = frozenset({TokenKind.TIMES, TokenKind.DIVIDE})
_MAX_OPERAND_COUNT = 4
_MAX_OPERAND = 1e15
_RESULT_LINKS = lexicon.CONCLUSIONS | lexicon.split_words(
    "ratio result quotient gives yields together"
)
_EQUALITY_LINKS = lexicon.EQUATING_WORDS | lexicon.CLAIMS | {"=", "→", "->", "=>"}
_OPERATIONS = lexicon.MODIFIERS | lexicon.split_words(
    "over less take away sum normalise normalize normalising normalizing midpoint"
)
_JOINING_WORDS = lexicon.split_words("and of % - + * x /")
_OPERAND_MARKERS = lexicon.INPUT_NAMES | {"by", "from"}
_UNCERTAINTY_WORDS = (
    lexicon.QUESTION_WORDS | lexicon.SOURCES | THIRD_PARTIES | {"or", "than", "between", "nope"}
)


def is_worded_working(spans: Sequence[NumberSpan]) -> bool:
    """Return whether the last span is presented as a result, and follows from those before it."""
    *operands, result = spans
    words = {token.text for span in operands for token in span.all_tokens}
    link = get_texts(result.prose_before)
    # In "A is 0.2, B is 0.3 and C is 0.5", the sum is a coincidence.
    has_own_label = get_naming_words(result.clause_before) and (
        not is_single_clause(result.prose_before) or get_naming_words(spans[0].clause_before)
    )
    has_operation = words & _OPERATIONS or (
        len(operands) > 1 and words & _JOINING_WORDS and not has_own_label
    )
    is_conclusion = len(operands) > 1 and link & _RESULT_LINKS
    if not (is_conclusion or (has_operation and link & _EQUALITY_LINKS)):
        return False
    if words & _UNCERTAINTY_WORDS or lexicon.NEGATIONS & get_texts(spans[0].prose_before):
        return False
    if lexicon.LIST_MEMBER_NAMES & get_texts(result.clause_before) or _ends_equation(*spans[-2:]):
        return False
    value, places = abs(result.expression.value), result.expression.decimal_places
    if not 0 < value < _MAX_OPERAND:
        return False
    tolerance = min(0.6 * 10.0 ** -max(0, 9 if places is None else places), float(value) / 20)
    values = list(_get_magnitudes(operands[-_MAX_OPERAND_COUNT:]))
    candidates = list(_combine_values(values))
    if values and words & _OPERATIONS:
        last = values[-1]
        candidates += (1 - last, last / 2, last * 2, last**0.5, last**2, 1 / last)
    return any(abs(candidate - float(value)) <= tolerance for candidate in candidates)


def _ends_equation(left: NumberSpan, right: NumberSpan) -> bool:
    """Return whether `right` is the value of `left`, which needs no other operand."""
    is_operand = not left.is_compound and _OPERAND_MARKERS & get_texts(left.clause_before)
    if is_operand or left.tokens[0].kind in _BINARY_KINDS:
        return False
    return len(merge_chains([copy(left), copy(right)])) == 1


def _get_magnitudes(spans: Sequence[NumberSpan]) -> Iterator[float]:
    """Yield the absolute value of each span, without an operator that joins it to a word."""
    for span in spans:
        tokens = span.tokens[span.tokens[0].kind in _BINARY_KINDS :]
        tokens = tokens[:-1] if span.ends_with_operator else tokens
        try:
            value = (
                abs(NumberSpan(tokens, span.quantity_type, []).expression.value) if tokens else 0
            )
        except ParseError:
            continue
        if 1 / _MAX_OPERAND < value < _MAX_OPERAND:
            yield float(value)


def _combine_values(values: Sequence[float]) -> Iterator[float]:
    """Yield the result of each usual calculation on two or three of `values`."""
    for a, b in permutations(values, 2):
        yield from (a + b, a - b, a * b, a / b, a / (a + b), a * (1 - b), (a + b) / 2)
    for a, b, c in permutations(values, 3):
        yield from (a + b + c, a * b * c, a * b / c, a * b + c, (a + b) / c, a / (b + c))
