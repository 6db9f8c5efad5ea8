"""The numbers, operations and keywords that a question mentions. None of them is an answer."""

import re
from fractions import Fraction
from typing import NamedTuple

from content.number_formatting import Number
from content.number_parsing import parse_numeral_readings
from content.operations import Operation
from dialogs.parsing.english.question_words import OPERATION_PATTERNS, STOP_WORDS
from dialogs.parsing.normalization import normalize_characters

MAX_MENTION_COUNT = 24
_STEM_LENGTH = 6
_NUMERAL = r"(?:\d+(?:[.,]\d+)*|\.\d+)"
_NUMBER = re.compile(
    rf"(?<![\w.^])(-?{_NUMERAL})(?: ?(%|percent\b|per cent\b)|(?:/| in | out of )({_NUMERAL}))?"
    r"(?![.,]?\d|st\b|nd\b|rd\b|th\b)"
)
_ARGUMENT_SEPARATOR = re.compile(r"([a-z]\([\d.]{1,20}),(?=\d)")  # C(50,3)
_SUPERSCRIPTS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_WORD = re.compile(r"[^\W\d_]{3,}")


class MentionedNumber(NamedTuple):
    """A number in prose. `text` is a normalized spelling that parses to `value`."""

    text: str
    value: Fraction
    decimal_places: int | None  # None for a fraction

    def matches(self, value: Number) -> bool:
        """Return whether this is `value`, exactly or rounded to two significant digits or more."""
        error = abs(float(self.value - Fraction(value)))
        if self.decimal_places is None or abs(self.value) * 10**self.decimal_places < 10:
            return error <= 1e-9 * abs(float(value))
        return error <= 0.5000001 * 10.0**-self.decimal_places


def list_mentioned_numbers(text: str, *, splits_fractions: bool = False) -> list[MentionedNumber]:
    """Return the distinct numbers in `text`. If `splits_fractions`, "3/4" gives 3 and 4 instead."""
    text = _ARGUMENT_SEPARATOR.sub(r"\1; ", normalize_characters(_SUPERSCRIPTS.sub(" ", text)))
    numbers: dict[str, MentionedNumber] = {}
    for numeral, percent_sign, divisor in _NUMBER.findall(text):
        first, second = (
            _parse_number(numeral + ("%" if percent_sign else "")),
            _parse_number(divisor),
        )
        found = [first, second]
        if first and second and second.value and not splits_fractions:
            fraction = f"{first.text}/{second.text}"
            found = [MentionedNumber(fraction, first.value / second.value, None)]
        numbers |= {number.text: number for number in found if number}
        if len(numbers) >= MAX_MENTION_COUNT:
            break
    return list(numbers.values())


def list_mentioned_operations(text: str) -> list[Operation]:
    """Return the operations that `text` names, in the order typed."""
    lowered = text.lower()
    matches = ((pattern.search(lowered), each) for each, pattern in OPERATION_PATTERNS.items())
    starts = {operation: match.start() for match, operation in matches if match}
    return sorted(starts, key=starts.__getitem__)


def extract_keywords(text: str) -> set[str]:
    """Return the stems of the words in `text` that could name something."""
    words = _WORD.findall(text.casefold().replace("'", "").replace("’", ""))
    return {word.removesuffix("s")[:_STEM_LENGTH] for word in words if word not in STOP_WORDS}


def _parse_number(text: str) -> MentionedNumber | None:
    """A comma groups thousands if it can, as it does in the tutor's own messages."""
    numeral = next(iter(parse_numeral_readings(text).values()), None)
    if numeral is None:
        return None
    return MentionedNumber(numeral.to_plain_text(), numeral.to_fraction(), numeral.decimal_places)
