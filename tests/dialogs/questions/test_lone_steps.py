"""A distribution call, or a term of a Bayes factor, that is sent alone is a step, not an answer."""

import pytest

from dialogs.grading.result import GradeCode
from tests.support.dialog_harness import DialogHarness


@pytest.mark.parametrize(
    ("item_id", "text", "expected_code"),
    [
        ("supplier", "3 of 50 at 2%", GradeCode.STEP_CONFIRMED),
        ("gauge-offset", "normal(0, 2.236) density at 2", GradeCode.STEP_CONFIRMED),
        ("gauge-offset", "normal(0, 2) density at 2", GradeCode.STEP_REJECTED),
        ("fair-enough", "beta(105, 97) below 0.55", GradeCode.STEP_CONFIRMED),
        ("fair-enough", "0.805", GradeCode.MISCONCEPTION),
        ("red-spinner", "0.8^4", GradeCode.STEP_CONFIRMED),
        ("red-spinner", "0.8/0.5 = 1.6, 1.6^4 = 6.554", GradeCode.CORRECT),
        ("bottle-cap", "1/7", GradeCode.STEP_CONFIRMED),
        ("bottle-cap", "0.5^6", GradeCode.STEP_CONFIRMED),
        ("bottle-cap", "1/(6+1) = 0.143", GradeCode.STEP_CONFIRMED),
        ("bottle-cap", "2^6 = 64, 64/7 = 9.14", GradeCode.CORRECT),
        ("bottle-cap", "7/64", GradeCode.MISCONCEPTION),
        ("four-tosses", "C(4,2) = 6", GradeCode.STEP_CONFIRMED),
        ("four-tosses", "0.5^4 = 0.0625", GradeCode.STEP_CONFIRMED),
        ("four-tosses", "0.0625/0.2", GradeCode.MISCONCEPTION),
    ],
)
def test_lone_term(course, item_id, text, expected_code):
    user = DialogHarness(course).create_user()
    user.send(f"/exercise {item_id}")

    assert list(user.send(text).codes) == [expected_code]
