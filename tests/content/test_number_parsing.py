from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content.number_parsing import MAX_NUMERAL_LENGTH, parse_numeral, parse_numeral_readings

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)


@pytest.mark.parametrize(
    ("text", "value", "decimal_places"),
    [
        ("45", "45", 0),
        ("007", "7", 0),
        ("0.2450", "0.245", 4),
        (".5", "0.5", 1),
        ("5.", "5", 0),
        ("+3", "3", 0),
        ("-.25", "-0.25", 2),
        ("27%", "0.27", 2),
        ("24.5 %", "0.245", 3),
        ("7.9e-2", "0.079", 3),
        ("4E+03", "4000", -3),
        ("1,234.5", "1234.5", 1),
        ("1'234'567", "1234567", 0),
        ("12,34,567", "1234567", 0),
    ],
)
def test_numeral_value(text, value, decimal_places):
    numeral = parse_numeral(text)
    assert numeral.to_fraction() == Fraction(value)
    assert numeral.to_decimal() == Decimal(value)
    assert numeral.decimal_places == decimal_places


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("15", {".": "15", ",": "15"}),
        ("1 500", {".": "1500", ",": "1500"}),
        ("1,500", {".": "1500", ",": "1.500"}),
        ("1.500", {".": "1.500", ",": "1500"}),
        ("1,5", {",": "1.5"}),
        ("0,500", {",": "0.500"}),
        ("1234,500", {",": "1234.500"}),
        ("1,500,000", {".": "1500000"}),
        ("+1.234,5 %", {",": "1234.5%"}),
        ("-.5E-3", {".": "-0.5E-3"}),
    ],
)
def test_readings_by_decimal_mark(text, expected):
    readings = parse_numeral_readings(text)
    assert {mark: numeral.to_plain_text() for mark, numeral in readings.items()} == expected


@pytest.mark.parametrize(
    "text",
    [
        *("", ".", "-", "%", "e5", ".e5", "1e", "--1", " 1", "1 5", "1.2.3", "1,23,4", "1/2"),
        *("nan", "inf", "1_000", "10²", "1\n", "1e1000", "9" * (MAX_NUMERAL_LENGTH + 1)),
    ],
)
def test_invalid_numeral_has_no_reading(text):
    assert parse_numeral_readings(text) == {}


def test_longest_numeral_is_exact():
    text = "9" * (MAX_NUMERAL_LENGTH - 1) + "%"
    assert parse_numeral(text).to_decimal() == Fraction(int(text[:-1]), 100)


@pytest.mark.parametrize(
    ("text", "is_grouped", "thousands_separator"),
    [
        ("1234", False, None),
        (".5", False, None),
        ("1,234,567.5", True, ","),
        ("1 234", True, " "),
        ("12,34,567", True, None),
        ("1,234 567", True, None),
    ],
)
def test_grouping(text, is_grouped, thousands_separator):
    numeral = parse_numeral(text)
    assert (numeral.is_grouped, numeral.thousands_separator) == (is_grouped, thousands_separator)


@seeded
@given(
    st.decimals(-(10**12), 10**12, places=4),
    st.sampled_from([".,", ". ", ".'", ",.", ", "]),
)
def test_formatted_decimal_round_trip(value, marks):
    text = f"{value:,f}".translate(str.maketrans(".,", marks))
    numeral = parse_numeral(text, decimal_mark=marks[0])
    assert numeral.to_fraction() == numeral.to_decimal() == value
    assert numeral.to_plain_text() == f"{value:f}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("−14.4", "-14.4"),
        ("٣٫٥٪", "3.5%"),
        ("１２．５", "12.5"),
        ("1\u00a0234,5", "1234.5"),
        ("10\u202f000", "10000"),
        ("10’000", "10000"),
        ("\u200e5", "5"),
    ],
)
def test_unicode_variants_have_the_ascii_reading(text, expected):
    assert {each.to_plain_text() for each in parse_numeral_readings(text).values()} == {expected}
