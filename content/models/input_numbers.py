"""Reading one typed input as a number, or as a list of numbers.

`content.number_parsing` gives each numeral's readings. This module chooses between them, and
raises ModelInputError where it cannot.
"""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from content.errors import ModelInputError
from content.number_parsing import (
    DECIMAL_MARKS,
    Numeral,
    normalize_numeral_characters,
    parse_numeral_readings,
)
from content.quantity_types import QuantityType

_DIVISION = re.compile(r" ?(?:/|(?<![a-z])(?:in|out of|per)(?![a-z])) ?", re.IGNORECASE)
_SPACE_BY_SIGN = re.compile(r"(?<=^[-+]) | (?=%)")
_LIST_SEPARATOR = re.compile(r" ?; ?| ?, | ,?")
_ROW_SEPARATOR = re.compile(r"[;；\n]|\]\s*,?\s*\[")
_CONJUNCTION = re.compile(r"[,;]? (?:and|&) ", re.IGNORECASE)
_AMBIGUOUS_PAIR = re.compile(r"[1-9]\d*,[1-9]\d* (?:and|&) [^\s,]+", re.IGNORECASE)
_LEADING_ZERO = re.compile(r"0\d")
_EXPONENTS_BY_WORD = frozendict(thousand=3, million=6, billion=9)
_SCALED_NUMBER = re.compile(
    rf"(?:(?<=\d) ?|\b(an?|one) )({'|'.join(_EXPONENTS_BY_WORD)})\b", re.IGNORECASE
)


class InputNumber(NamedTuple):
    """One reading of a numeral or of a fraction of numerals."""

    terms: tuple[Numeral, ...]  # the numerator, then the denominator if there is one
    is_percent: bool  # the sign applies to the whole fraction

    @property
    def is_grouped(self) -> bool:
        return any(term.is_grouped for term in self.terms)

    def to_fraction(self) -> Fraction:
        value = self.terms[0].to_fraction()
        if len(self.terms) > 1:
            value /= self.terms[1].to_fraction()
        return value / 100 if self.is_percent else value

    def to_plain_text(self) -> str:
        """Return the number in ASCII, with decimal points and no grouping or spaces."""
        text = "/".join([term.to_plain_text() for term in self.terms])
        return f"{text}%" if self.is_percent else text


def list_readings(text: str) -> list[InputNumber]:
    """Return no reading of `text`, its only one, or its decimal and then its grouped one."""
    text = _SPACE_BY_SIGN.sub("", _normalize_text(text))
    term_texts = _DIVISION.split(text.removesuffix("%"), maxsplit=1)
    terms = [parse_numeral_readings(term) for term in term_texts]
    if not all(terms) or any("%" in term for term in term_texts):
        return []
    readings = [
        InputNumber(tuple(term[mark] for term in terms), text.endswith("%"))
        for mark in DECIMAL_MARKS
        if all(mark in term for term in terms)
    ] or [InputNumber(tuple(next(iter(term.values())) for term in terms), text.endswith("%"))]
    if not all(term.to_fraction() for term in readings[0].terms[1:]):
        return []
    readings.sort(key=lambda reading: reading.is_grouped)
    return readings if readings[0].to_fraction() != readings[-1].to_fraction() else readings[:1]


def select_reading(key: str, text: str, quantity_type: QuantityType) -> InputNumber:
    """Return the reading of `text`. Raises ModelInputError if it has none, or is ambiguous."""
    readings = list_readings(text)
    if not readings:
        raise ModelInputError(key, f"{key} must be a decimal, a fraction or a percent.")
    if len(readings) == 1:
        return readings[0]
    decimal, grouped = readings
    if reading := _resolve_separator(decimal, grouped, quantity_type):
        return reading
    meanings = f"{grouped.to_plain_text()} or {_format_decimal_reading(decimal, quantity_type)}"
    raise ModelInputError(key, f"{key} = {text[:40]} could mean two things. Write {meanings}.")


def split_list(key: str, text: str) -> list[str]:
    """Return the entries of the list `text`. Raises ModelInputError if a number was cut in two.

    A comma separates entries. It is part of a number only if spaces or semicolons separate them.
    The word "and" separates them as a comma and a space do.
    """
    text = _expand_scale_words(" ".join(text.strip("[]() ").replace("，", ",").split()))
    if _AMBIGUOUS_PAIR.fullmatch(text):
        message = f"{key} could have two values or three. Put ; between the values."
        raise ModelInputError(key, message)
    text = _CONJUNCTION.sub(", ", text)
    parts = _LIST_SEPARATOR.split(_DIVISION.sub("/", text).replace(" %", "%"))
    entries = [
        entry
        for part in parts
        for entry in ([part] if len(parts) > 1 and list_readings(part) else part.split(","))
    ]
    if any(_LEADING_ZERO.match(_normalize_text(entry)) for entry in entries[1:]):
        message = (
            f"{key} has a number with a comma or a space in it. In a list those separate the "
            "values, so write 10000 for 10,000 and 0.05 for 0,05."
        )
        raise ModelInputError(key, message)
    return entries


def split_rows(key: str, text: str, *, has_probabilities: bool = False) -> list[list[str]]:
    """Return the rows of `text`, which semicolons or line breaks separate.

    Separated single numbers are one row. If `has_probabilities`, that includes "0,2; 0,8", whose
    commas must be decimal marks.
    """
    parts = [part for part in map(str.strip, _ROW_SEPARATOR.split(text.strip("[] "))) if part]
    parts = [row for part in parts for row in _split_conjoined_rows(part)]
    if all(map(list_readings, parts)):
        pieces = [piece for part in parts for piece in part.split(",")]
        has_decimal_commas = has_probabilities and any(
            piece.isdecimal() and piece not in ("0", "1") for piece in pieces
        )
        if has_decimal_commas or len(pieces) == len(parts):
            return [split_list(key, ";".join(parts))]
    return [split_list(key, part) for part in parts]


def _split_conjoined_rows(text: str) -> list[str]:
    """Split `text` at each "and" that joins two lists, as in "1, 2 and 3, 4"."""
    rows = _CONJUNCTION.split(text := text.removeprefix("and "))
    return rows if all("," in row and not list_readings(row) for row in rows) else [text]


def reject_mixed_percentages(key: str, text: str) -> None:
    """Raise ModelInputError if the list `text` has percentages and a 1, which may mean 1%."""
    rows = split_rows(key, text, has_probabilities=True)
    entries = [_normalize_text(entry) for row in rows for entry in row]
    if "1" in entries and any(entry.endswith("%") for entry in entries):
        message = f"In {key}, 1 could mean two things beside a percentage. Write 1% or 100%."
        raise ModelInputError(key, message)


def reject_mixed_decimal_marks(inputs: Mapping[str, str]) -> None:
    """Raise ModelInputError for a value such as 1.200, if another has a decimal comma."""
    readings_by_key = {key: parse_numeral_readings(text.strip()) for key, text in inputs.items()}
    if not any("," in inputs[key] and [*r] == [","] for key, r in readings_by_key.items()):
        return
    for key, text in inputs.items():
        readings = list_readings(text)
        if len(readings) == 2 and "." in text and not readings[0].is_percent:
            decimal, grouped = readings
            # With the type COUNT, no text that has three decimal places is kept.
            decimal_text = _format_decimal_reading(decimal, QuantityType.COUNT)
            meanings = f"{grouped.to_plain_text()} or {decimal_text}"
            message = (
                f"{key} = {text[:40]} could mean two things, because another input has a "
                f"decimal comma. Write {meanings}."
            )
            raise ModelInputError(key, message)


def _normalize_text(text: str) -> str:
    return _expand_scale_words(" ".join(normalize_numeral_characters(text).split()))


def _expand_scale_words(text: str) -> str:
    """Return `text` with "2 million" as "2e6", and "a million" as "1e6"."""
    return _SCALED_NUMBER.sub(
        lambda match: f"{'1' if match[1] else ''}e{_EXPONENTS_BY_WORD[match[2].lower()]}", text
    )


def _list_groups(number: InputNumber, separator: str) -> list[str]:
    """Return the integer parts of `number` whose digits are grouped by `separator`."""
    return [term.integer_part for term in number.terms if separator in term.integer_part]


def _resolve_separator(
    decimal: InputNumber, grouped: InputNumber, quantity_type: QuantityType
) -> InputNumber | None:
    """Choose a reading of a mark that precedes three digits. Return None if either is plausible."""
    comma_groups = _list_groups(grouped, ",")
    if len(decimal.terms) == 1:
        if quantity_type.is_exact:
            return grouped if comma_groups else None
        is_share = decimal.is_percent or quantity_type is QuantityType.PROBABILITY
        return decimal if is_share or not comma_groups else None
    if comma_groups:
        is_round = all(group.endswith("00") for group in comma_groups)
        return grouped if is_round or grouped.to_fraction() <= 1 < decimal.to_fraction() else None
    # 1/1.333 converts odds to a probability, whereas 1/2.500 may be one in 2500.
    numerator, denominator = decimal.terms
    is_reciprocal = numerator.to_fraction() == 1 and not denominator.fractional_part.endswith("0")
    return decimal if is_reciprocal else None


def _format_decimal_reading(decimal: InputNumber, quantity_type: QuantityType) -> str:
    """Return `decimal` as text that is not ambiguous in turn."""
    text = re.sub(r"\.0+(?!\d)|(\.\d*[1-9])0+(?!\d)", r"\1", decimal.to_plain_text())
    readings = list_readings(text)
    if len(readings) == 1 or _resolve_separator(readings[0], readings[1], quantity_type):
        return text
    return re.sub(r"\.\d{3}(?!\d)", r"\g<0>0", text)
