"""The spreadsheet notations that surround a numeral."""

from decimal import Decimal

import pytest

from content.datasets.cell_values import parse_cell_number, parse_cell_readings


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$1,200.50", "1200.5"),
        ("€ 7", "7"),
        ("7 €", "7"),
        ("-$3", "-3"),
        ("$-3", "-3"),
        ("($30.50)", "-30.5"),
        ("4.5-", "-4.5"),
        ("12.5 %", "0.125"),
        ("1.5E+03", "1500"),
        ("9" * 70, "9" * 70),
    ],
)
def test_cell_number(text, expected):
    assert parse_cell_number(text) == Decimal(expected)


@pytest.mark.parametrize("text", ["", "$", "()", "60-", "60+", "40-59", "5%$", "3 kg", "1.2.3"])
def test_cell_without_number(text):
    assert parse_cell_number(text) is None
    assert parse_cell_readings(text) == {}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("15", {".": "15", ",": "15"}),
        ("(1,5)", {",": "-1.5"}),
        ("$1,500", {".": "1500", ",": "1.500"}),
        ("1.234,50 €", {",": "1234.50"}),
    ],
)
def test_readings_by_decimal_mark(text, expected):
    assert parse_cell_readings(text) == expected
