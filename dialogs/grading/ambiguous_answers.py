"""Finding a parsed message that the open exercise makes ambiguous. The answer plays no part."""

import re
from collections.abc import Sequence
from fractions import Fraction

lazy from rapidfuzz.distance import OSA

from content.grammar.errors import ParseErrorCode
from content.number_parsing import parse_numeral_readings
from content.quantity_types import QuantityType
from content.tolerance import get_tolerance
from dialogs.attempts import AttemptView
from dialogs.grading.context_words import get_context_words
from dialogs.grading.label_words import ANSWER_DESCRIPTIONS, add_synonyms
from dialogs.grading.numeric import to_fraction
from dialogs.parsing.confirmation import format_offer
from dialogs.parsing.english.lexicon import FIRST_PERSON
from dialogs.parsing.english.vocabulary import CONNECTIVES, FILLERS, RESULT_NAMES, UNITS
from dialogs.parsing.english.working_words import ANSWER_WORDS, extract_terms
from dialogs.parsing.types import ParsedNumber, ParseFailure, is_measurement
lazy from dialogs.parsing.english.quantity_phrases import find_minor_amount, mentions_currency

_LABELLED_VALUE = re.compile(
    r"(?:(?:the )?(?:probability|chance) of (?P<subject>[a-z' ]{1,60}) is"
    r"|(?P<label>[a-z'() ]{1,60}?) ?[:=])\s*[-−]?[\d.,/]+ ?%?[\s.!?]*"
)
_COUNT_OF_TOTAL = re.compile(r"\d (?:[a-z]+ )?(?:out )?of (?:the )?(\d(?:[\d,.]| (?=\d{3}\b))*)")
_POINT_BEFORE_THREE_DIGITS = re.compile(r"(?<![\d.,])([1-9]\d{0,2})\.(\d{3})(?!\d|[.,]\d)")
_MAX_SYMBOL_LENGTH = 3
_STEM_LENGTH = 4
_MAX_SCALE_RATIO = 3


def find_ambiguity(
    view: AttemptView, text: str, numbers: Sequence[ParsedNumber]
) -> ParseFailure | None:
    """Return why `numbers`, which were parsed from `text`, must not be graded yet."""
    quantity_type, text = view.model.get_quantity_type(view.numeric_part.value), text.lower()
    if quantity_type.is_exact and _has_unknown_total(view, text):
        return ParseFailure(ParseErrorCode.UNKNOWN_TOTAL)
    if len(numbers) > 1:
        return None
    if quantity_type is QuantityType.MONEY and (
        readings := _list_unit_readings(view, text, numbers)
    ):
        return ParseFailure(ParseErrorCode.AMBIGUOUS_UNIT, readings)
    if is_measurement(quantity_type) and (readings := _list_point_readings(view, text, numbers[0])):
        return ParseFailure(ParseErrorCode.AMBIGUOUS_SEPARATOR, readings)
    if _has_unrelated_label(view, text.strip(), quantity_type):
        return ParseFailure(ParseErrorCode.UNCONFIRMED, (format_offer(numbers, quantity_type),))
    return None


def _has_unknown_total(view: AttemptView, text: str) -> bool:
    """Return whether `text` counts out of a total that the problem does not have."""
    if not (match := _COUNT_OF_TOTAL.search(text)):
        return False
    model, readings = view.model, parse_numeral_readings(match[1].rstrip(".,")).values()
    names = {*model.input_values, *model.steps} - {view.numeric_part.value}
    totals = {Fraction(model.get_value(name)) for name in names}
    return bool(readings) and totals.isdisjoint(numeral.to_fraction() for numeral in readings)


def _list_unit_readings(
    view: AttemptView, text: str, numbers: Sequence[ParsedNumber]
) -> tuple[str, ...]:
    """Return both readings of "45p" if the story has no currency: it may count pence or points."""
    numeral = find_minor_amount(text)
    if not numeral or view.model.labels.currency or mentions_currency(view.item.spec.story):
        return ()
    return numeral, format_offer(numbers, QuantityType.MONEY)


def _list_point_readings(view: AttemptView, text: str, number: ParsedNumber) -> tuple[str, ...]:
    """Return both readings of "1.250", if the problem's numbers are as large as 1250."""
    match = _POINT_BEFORE_THREE_DIGITS.search(text)
    if not match or Fraction(match[0]) != abs(to_fraction(number)):
        return ()
    model, part = view.model, view.numeric_part
    # An estimate is on the scale of the inputs, whereas an SD may be far smaller.
    step = model.steps[part.value]
    is_estimate = step.sd_name or step.quantity_type is QuantityType.MONEY
    if not is_estimate and get_tolerance(model, part).places:
        return ()
    whole, sign = match[1] + match[2], "-" if number.value < 0 else ""
    inputs = (v for name, v in model.input_values.items() if not model.is_count_input(name))
    if all(abs(float(value)) * _MAX_SCALE_RATIO < int(whole) for value in inputs):
        return ()
    decimal = match[0].rstrip("0").rstrip(".") if match[0].endswith("0") else f"{match[0]}0"
    return sign + decimal, sign + whole


def _has_unrelated_label(view: AttemptView, text: str, quantity_type: QuantityType) -> bool:
    """Return whether `text` is one value, labelled as something that the exercise never names."""
    if not (match := _LABELLED_VALUE.fullmatch(text)):
        return False
    if match["label"] and not FIRST_PERSON.isdisjoint(set(match["label"].split()) - {"my"}):
        return False  # "sorry, I meant:" introduces an answer
    terms = extract_terms(match["subject"] or match["label"])
    if terms & ANSWER_WORDS or "posterior" in terms:
        return False
    terms -= ANSWER_DESCRIPTIONS | RESULT_NAMES | CONNECTIVES
    if match["label"]:
        terms -= FILLERS | UNITS if is_measurement(quantity_type) else FILLERS
    # A short word may be a symbol or an abbreviation.
    words = [term for term in terms if len(term) > _MAX_SYMBOL_LENGTH]
    if not words:
        return False
    known_terms = add_synonyms(extract_terms(" ".join(get_context_words(view))))
    return not any(_is_form_of(term, known_terms) for term in terms if len(term) > 1) and not any(
        OSA.distance(word, other, score_cutoff=1) <= 1 or sorted(word) == sorted(other)
        for word in words
        for other in ANSWER_DESCRIPTIONS
        if len(other) > _STEM_LENGTH
    )


def _is_form_of(word: str, known_terms: frozenset[str]) -> bool:
    """Return whether `word` is one of `known_terms`, inflected or misspelled."""
    return word in known_terms or any(
        word[:_STEM_LENGTH] == term[:_STEM_LENGTH] or OSA.distance(word, term, score_cutoff=1) <= 1
        for term in known_terms
        if min(len(term), len(word)) > _STEM_LENGTH
    )
