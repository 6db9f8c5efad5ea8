"""Rounding and formatting numbers for display."""

from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content.number_formatting import (
    UNDERFLOW,
    Figure,
    format_fixed,
    format_number,
    format_percent,
    is_close,
    round_significant,
    round_to_scaled_integer,
)


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (Fraction(0), "0"),
        (Fraction(123_456_789), "123,456,789"),
        (Fraction(-2000), "−2,000"),
        (Fraction(2, 3), "0.66667"),
        (Fraction("0.1234567"), "0.1234567"),  # two more digits make it exact
        (Fraction("0.12345678"), "0.12346"),
        (0.1 + 0.2, "0.3"),
        (Fraction(1_000_000, 3), "333,333"),
        (1 - Fraction(1, 30_000), "0.9999667"),
        (1 - Fraction(1, 3 * 10**20), "1 − 3.3333e-21"),
        (Figure(Fraction("0.123456789")), "0.123456789"),
        (Figure(Fraction(1, 6)), "1/6"),
        (Figure(Fraction(1_000_000, 3), scale=0.1), "333,333.333"),
        (Figure(UNDERFLOW, scale=None), "under 1e-300"),
        (Figure(1 - UNDERFLOW, scale=None), "over 0.999999999999"),
        (Fraction("1e-6"), "0.000001"),
        (Fraction("-1.5e-7"), "−1.5e-7"),
        (Fraction(10**16, 3), "3.3333e+15"),
        (Fraction(1, 3) ** 10_000, "6.1299e-4772"),  # too long for an exact division
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_format_number(number, expected):
    assert format_number(number) == expected


@settings(derandomize=True)
@given(st.fractions(-(10**20), 10**20, max_denominator=10**12))
def test_round_significant_equals_formatted_value(number):
    text = format_number(number).replace(",", "").replace("−", "-")
    assert round_significant(number) == Fraction(text)
    assert abs(round_significant(number) - number) <= abs(number) * Fraction("5e-5")


@pytest.mark.parametrize(
    ("number", "decimal_places", "expected_integer", "expected_text"),
    [
        ("0.125", 2, 13, "0.13"),
        ("-0.125", 2, -13, "−0.13"),
        ("2.5", 0, 3, "3"),
        ("0.9996", 3, 1000, "0.9996"),
        ("-0.0004", 3, 0, "−0.0004"),
        ("1.9996", 3, 2000, "2.000"),
        ("1", 2, 100, "1.00"),
        ("0", 2, 0, "0.00"),
        ("1234.05", 2, 123_405, "1,234.05"),
    ],
)
def test_fixed_rounds_half_away_from_zero(number, decimal_places, expected_integer, expected_text):
    assert round_to_scaled_integer(Fraction(number), decimal_places) == expected_integer
    assert format_fixed(Fraction(number), decimal_places) == expected_text


@pytest.mark.parametrize(
    ("number", "decimal_places", "expected"),
    [
        ("1/3", None, "33.3%"),
        ("0.2", None, "20%"),
        ("0.125", 0, "13%"),
        ("0.2", 1, "20.0%"),
        ("0.9994", None, "99.94%"),
        ("0.99996", 0, "99.996%"),
        ("0.004", 0, "0.4%"),
        ("1", 0, "100%"),
    ],
)
def test_format_percent(number, decimal_places, expected):
    assert format_percent(Fraction(number), decimal_places) == expected


@pytest.mark.parametrize(
    ("number", "reference", "expected"),
    [
        (0.1 + 0.2, Fraction(3, 10), True),
        (0.0, 0.0, True),
        (1 + 1e-9, 1.0, False),
        (1e-30, 2e-30, False),
    ],
)
def test_is_close_is_relative(number, reference, expected):
    assert is_close(number, reference) is expected


@pytest.mark.parametrize(
    ("numerator", "expected"),
    [(1234567, "1.2346e-199994"), (9999999, "1e-199993"), (-2, "−2e-200000")],
)
def test_format_number_with_huge_denominator(numerator, expected):
    assert format_number(Fraction(numerator, 10**200_000)) == expected
