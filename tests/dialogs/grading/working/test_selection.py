"""Working for the least loss ends by picking one action."""

import pytest

from dialogs.grading.result import GradeCode
from tests.dialogs.grading.working.corpus import grade_text
from tests.dialogs.grading.working.test_askable_values import open_part

LOSSES = "cover: 0.2*40 + 0.8*40 = 40\nleave: 0.2*300 = 60\n"


@pytest.mark.parametrize(
    ("conclusion", "expected_code"),
    [
        ("so cover them", GradeCode.CORRECT),
        ("covering is cheaper", GradeCode.CORRECT),
        ("40 < 60 so cover", GradeCode.CORRECT),
        ("so 40", GradeCode.CORRECT),
        ("so don't leave them", GradeCode.CORRECT),
        ("leaving costs more", GradeCode.CORRECT),
        ("min(40, 60) = 40", GradeCode.CORRECT),
        ("least of 40 and 60 = 40", GradeCode.CORRECT),
        ("min(40, 60) = 60", GradeCode.MISCALCULATION),
        ("so leave them", GradeCode.MISCONCEPTION),
        ("so 60", GradeCode.MISCONCEPTION),
        ("", GradeCode.STEP_CONFIRMED),
        ("40 < 60", GradeCode.STEP_CONFIRMED),
    ],
)
def test_conclusion_selects_answer(course, conclusion, expected_code):
    view = open_part(course.items["frost-forecast"], ["least_loss"])
    assert grade_text(view, LOSSES + conclusion).code is expected_code
