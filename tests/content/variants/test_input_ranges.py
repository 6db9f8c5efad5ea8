"""Expanding one entry of `vary`."""

from decimal import Decimal

import pytest

from content.errors import ModelInputError
from content.models.inputs import InputSpec
from content.variants.input_ranges import MAX_RANGE_LENGTH, expand_choices


def expand_range(start, stop, step, **spec_options):
    return expand_choices(InputSpec("x", **spec_options), {"from": start, "to": stop, "step": step})


@pytest.mark.parametrize(
    ("start", "stop", "step", "expected"),
    [
        (Decimal("0.1"), Decimal("0.3"), Decimal("0.1"), "0.1 0.2 0.3"),
        (1, 6, 2, "1 3 5"),
        (4, 4, 1, "4"),
        ("60%", "70 %", "5%", "0.6 0.65 0.7"),
    ],
)
def test_range_values(start, stop, step, expected):
    assert expand_range(start, stop, step) == tuple(map(Decimal, expected.split()))


def test_count_range_with_thousands_separators():
    assert expand_range("1,000", "2 000", 500, is_count=True) == (1000, 1500, 2000)


def test_range_length_limit():
    assert len(expand_range(1, MAX_RANGE_LENGTH, 1)) == MAX_RANGE_LENGTH
    with pytest.raises(ModelInputError):
        expand_range(0, MAX_RANGE_LENGTH, 1)


@pytest.mark.parametrize(
    "entry",
    [
        [],
        3,
        {"from": 1, "to": 2},
        {"from": 2, "to": 1, "step": 1},
        {"from": "1/3", "to": 1, "step": 1},
    ],
)
def test_invalid_entry(entry):
    with pytest.raises(ModelInputError) as raised:
        expand_choices(InputSpec("x"), entry)
    assert raised.value.key == "x"
