"""Parse a numeral written in digits, whose decimal mark may be a point or a comma.

A numeral has an optional sign, digits that may be grouped, and an optional fractional part,
exponent and percent sign: "-1,234.5", "12 34 567", ".5", "5.", "7.9e-2", "24,5 %". Text must
already be stripped, without currency symbols or units. Digits may be in any script, and a sign,
mark or space may be a Unicode variant.

"1,500" is 1500 under one decimal mark and 1.5 under the other. This module reports both
readings, and each caller applies its own policy:

- A model input calls `parse_numeral_readings` on each term of a fraction, and chooses in
  `content.models.input_numbers`.
- A dataset calls `parse_numeral_readings` on each cell, and infers the column's decimal mark from
  the cells that have only one reading.
- A learner's answer calls `parse_numeral_readings`, and chooses by the question's quantity type.
"""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from msgspec import Struct

DECIMAL_MARKS = (".", ",")
# With an exponent of at most three digits, this bounds the cost of computing a value.
MAX_NUMERAL_LENGTH = 60


def _compile_numeral_pattern(decimal_mark: str, group_separators: str) -> re.Pattern[str]:
    mark, separator = re.escape(decimal_mark), f"[{group_separators}]"
    # An inner group may have two digits, as in the Indian "12,34,567".
    grouped_digits = rf"[1-9]\d{{0,2}}(?:{separator}\d{{2,3}})*{separator}\d{{3}}"
    return re.compile(
        rf"([-+]?)(?={mark}?\d)(\d*+|{grouped_digits})(?:{mark}(\d*+))?([eE][-+]?\d{{1,3}})?( ?%)?",
        re.ASCII,
    )


_PATTERNS_BY_DECIMAL_MARK = frozendict(
    {".": _compile_numeral_pattern(".", ",' "), ",": _compile_numeral_pattern(",", ".' ")}
)
_THOUSANDS_GROUPING = re.compile(r"\d{1,3}(\D)\d{3}(?:\1\d{3})*")
_DELETE_GROUP_SEPARATORS = str.maketrans("", "", ".,' ")
_ASCII_BY_VARIANT = frozendict(
    (variant, replacement)
    for replacement, variants in {
        "-": "−–‐‑‒﹣－",
        "+": "＋",
        ".": "．٫",
        ",": "，",
        "'": "’ʼ٬",
        "%": "％٪",
        "/": "⁄∕／÷",
    }.items()
    for variant in variants
)


class Numeral(Struct, frozen=True, gc=False):
    """One reading of a numeral. It holds only text, and computes its value on demand."""

    is_negative: bool
    integer_part: str  # as written, with any group separators; empty in ".5"
    fractional_part: str  # the digits after the decimal mark
    exponent_part: str  # as written, such as "E+03"; empty if there is none
    is_percent: bool

    @property
    def is_grouped(self) -> bool:
        """Whether the integer part contains a group separator."""
        return bool(self.integer_part) and not self.integer_part.isdigit()

    @property
    def thousands_separator(self) -> str | None:
        """The group separator, if it is the only kind used and it separates groups of three."""
        match = _THOUSANDS_GROUPING.fullmatch(self.integer_part)
        return match[1] if match else None

    @property
    def decimal_places(self) -> int:
        """The precision of the value: 2 for "0.50" and "27%", 3 for "7.9e-2", -3 for "4e3"."""
        exponent = int(self.exponent_part[1:]) if self.exponent_part else 0
        return len(self.fractional_part) - exponent + (2 if self.is_percent else 0)

    def to_fraction(self) -> Fraction:
        """Return the exact value. A percentage is divided by 100."""
        coefficient, decimal_places = int(self._get_coefficient()), self.decimal_places
        if decimal_places > 0:
            return Fraction(coefficient, 10**decimal_places)
        return Fraction(coefficient * 10**-decimal_places)

    def to_decimal(self) -> Decimal:
        """Return the exact value, with its trailing zeros. A percentage is divided by 100."""
        return Decimal(f"{self._get_coefficient()}e{-self.decimal_places}")

    def to_plain_text(self) -> str:
        """Return the numeral with a decimal point and no grouping: "+1.234,5 %" is "1234.5%"."""
        text = self._get_signed_integer_part()
        if self.fractional_part:
            text = f"{text}.{self.fractional_part}"
        return f"{text}{self.exponent_part}%" if self.is_percent else text + self.exponent_part

    def _get_coefficient(self) -> str:
        return self._get_signed_integer_part() + self.fractional_part

    def _get_signed_integer_part(self) -> str:
        digits = self.integer_part
        if not digits.isdigit():
            digits = digits.translate(_DELETE_GROUP_SEPARATORS) or "0"
        return f"-{digits}" if self.is_negative else digits


def normalize_numeral_characters(text: str) -> str:
    """Return `text` with ASCII digits, signs, marks and spaces, and no invisible characters.

    Superscripts are kept, so that "10²" has no reading instead of being 102.
    """
    return text if text.isascii() else "".join(map(_normalize_character, text))


def _normalize_character(character: str) -> str:
    match unicodedata.category(character):
        case "Nd":
            return str(unicodedata.decimal(character))
        case "Zs":
            return " "
        case "Cf":
            return ""
    return _ASCII_BY_VARIANT.get(character, character)


def parse_numeral(text: str, decimal_mark: str = ".") -> Numeral | None:
    """Return the reading of `text` under `decimal_mark`, or None if it has none.

    The other mark, a space or an apostrophe may group the digits of the integer part. Text that
    is longer than `MAX_NUMERAL_LENGTH`, or whose exponent has over three digits, has no reading.
    """
    if len(text) > MAX_NUMERAL_LENGTH:
        return None
    match = _PATTERNS_BY_DECIMAL_MARK[decimal_mark].fullmatch(normalize_numeral_characters(text))
    if match is None:
        return None
    sign, integer_part, fractional_part, exponent_part, percent_sign = match.groups("")
    return Numeral(sign == "-", integer_part, fractional_part, exponent_part, bool(percent_sign))


def parse_numeral_readings(text: str) -> dict[str, Numeral]:
    """Return the reading of `text` under each decimal mark that gives it one, keyed by the mark.

    "1,5" has a reading only under ",". "1,500" has a different reading under each mark, "15" has
    the same reading under both, and a word has none.
    """
    if text.isascii() and "." not in text and "," not in text:
        numeral = parse_numeral(text)
        return {} if numeral is None else {".": numeral, ",": numeral}
    return {
        mark: numeral
        for mark in DECIMAL_MARKS
        if (numeral := parse_numeral(text, mark)) is not None
    }
