"""Which misconceptions a wrong number is attributed to."""

import pytest

from content.quantity_types import QuantityType
from dialogs.grading.numeric import grade_number
from dialogs.grading.result import GradeCode
from dialogs.parsing.numbers import parse_numbers


@pytest.mark.parametrize(
    ("text", "expected_code", "expected_misconceptions"),
    [
        ("0.08", GradeCode.MISCONCEPTION, ("likelihood-only",)),
        ("0.078", GradeCode.MISCONCEPTION, ("missed-cases-in-total",)),
        ("64 out of 48", GradeCode.MISCONCEPTION, ("upside-down",)),
        ("9.375", GradeCode.MISCONCEPTION, ("prior-over-total",)),
        ("3", GradeCode.OUT_OF_RANGE, ()),
        ("1.7", GradeCode.OUT_OF_RANGE, ()),
    ],
)
def test_exact_and_out_of_range_values(course, text, expected_code, expected_misconceptions):
    item = course.items["anxiety"]
    (number,) = parse_numbers(text, QuantityType.PROBABILITY)
    grade = grade_number(number, item.build_model(item.default_inputs), item.spec.ask[0])
    assert grade == (expected_code, expected_misconceptions)
