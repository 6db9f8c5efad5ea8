"""The range, tolerance and format of each quantity type."""

from fractions import Fraction

import pytest

from content.quantity_types import QuantityType


@pytest.mark.parametrize(
    ("quantity_type", "expected"),
    [
        (QuantityType.PROBABILITY, [0, 1]),
        (QuantityType.COUNT, [0, 1, 2]),
        (QuantityType.POSITIVE, [1, 2]),
        (QuantityType.REAL, [-1, 0, 1, 2]),
    ],
)
def test_range(quantity_type, expected):
    assert [value for value in (-1, 0, 1, 2) if quantity_type.contains(value)] == expected


@pytest.mark.parametrize(
    ("quantity_type", "is_exact", "accepts_percent"),
    [
        (QuantityType.PROBABILITY, False, True),
        (QuantityType.COUNT, True, True),
        (QuantityType.POSITIVE, False, False),
        (QuantityType.REAL, False, False),
    ],
)
def test_flags(quantity_type, is_exact, accepts_percent):
    assert (quantity_type.is_exact, quantity_type.accepts_percent) == (is_exact, accepts_percent)


@pytest.mark.parametrize(
    ("quantity_type", "value", "resolution", "text"),
    [
        (QuantityType.PROBABILITY, Fraction(2, 3), 0.001, "0.667"),
        (QuantityType.COUNT, Fraction(2060), 1, "2,060"),
        (QuantityType.POSITIVE, 2.5, 0.001, "2.500"),
        (QuantityType.REAL, -0.25, 0.001, "−0.250"),
    ],
)
def test_resolution_and_format_at_three_places(quantity_type, value, resolution, text):
    assert quantity_type.get_resolution(3) == pytest.approx(resolution)
    assert quantity_type.format_value(value, 3) == text
