"""Converting a typed reply to the text that a model reads."""

import re

from content.models.guided.prompts import Prompt
from content.models.input_numbers import list_readings
from content.quantity_types import QuantityType
from dialogs.grading.numeric import to_fraction
from dialogs.parsing.english.ranges import parse_range
from dialogs.parsing.numbers import parse_numbers
from dialogs.parsing.types import ParseFailure

_DIGIT_PHRASE = re.compile(r"\d[\d.,]*(?:(?: ?/ ?| in | out of | per )\d[\d.,]*)?(?<=\d)")
_WORDED_ENDS = re.compile(r"(?:from |between )?(\S+) (?:to|and) (\S+)")
_CONJOINED_NUMERALS = re.compile(r"[\d%],? and [-.\d]", re.IGNORECASE)
_SIGN_SEQUENCE = re.compile(r"[-+]+")
# Odds, which a model reads itself, and a formula.
_VERBATIM = re.compile(r"\d ?(?::|to) ?\d|\b(?:against|evens|x)\b|\dx\b", re.IGNORECASE)


def read_typed_value(prompt: Prompt, text: str) -> str | None:
    """Return the value of `text`, or None if `prompt` needs a range and `text` is not one."""
    if prompt.is_range:
        return parse_range(text, _read_number)
    if ".." in prompt.example and (ends := _WORDED_ENDS.fullmatch(text.lower())):
        return f"{ends[1]}..{ends[2]}"
    if _SIGN_SEQUENCE.fullmatch(prompt.example):
        return re.sub(r"\s+(?:and|then)\b", "", text, flags=re.IGNORECASE)
    if prompt.is_list and _CONJOINED_NUMERALS.search(text):  # or "2 and 1/2" would be one number
        return text
    return text if _VERBATIM.search(text) else _convert_words_to_digits(text)


def _read_number(text: str) -> str | None:
    digits = _convert_words_to_digits(text.strip())
    return digits if list_readings(digits) else None


def _convert_words_to_digits(text: str) -> str:
    """Return a value such as "1 in 1000" or "38 minutes" as a decimal, and other text as it is."""
    numbers = parse_numbers(text, QuantityType.REAL) if re.search(r"[a-z]{2}", text) else ()
    if isinstance(numbers, ParseFailure) or len(numbers) != 1:
        return text
    # An input has its own rules for the point in "1.000 people" and "1 in 2.500".
    if digits := _DIGIT_PHRASE.search(text):
        readings = [reading.to_fraction() for reading in list_readings(digits[0])]
        if len(readings) > 1 and to_fraction(numbers[0]) in readings:
            return digits[0]
    return f"{float(numbers[0].value):.12g}"
