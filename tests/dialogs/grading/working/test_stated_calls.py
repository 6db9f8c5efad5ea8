"""The result that a learner states for a distribution call is checked against the call."""

import pytest

from dialogs.grading.result import GradeCode
from tests.dialogs.grading.working.corpus import grade_text, open_exercise


@pytest.mark.parametrize(
    ("text", "expected_code"),
    [
        ("normal(80, 10) quantile 0.75 = 86.7", GradeCode.CORRECT),
        ("loaves: normal(80, 10) quantile 0.75 = 261.235", GradeCode.MISCALCULATION),
        ("normal(80, 10) quantile 0.25 = 86.7", GradeCode.MISCALCULATION),
        ("normal(80, 10) quantile 0.25 = 73.3", GradeCode.MISCONCEPTION),
    ],
)
def test_stated_result_is_checked(learner, text, expected_code):
    learner.send_all("/exercise morning-loaves", "0.75")
    assert learner.send(text).codes == [expected_code]


def test_wrong_argument_is_named_and_not_result_of_call(course):
    result = grade_text(open_exercise(course, "commute-late"), "normal(30, 8) above 36 = 0.227")
    assert [fault.value for fault in result.faults] == [8]


def test_call_among_other_statements_is_quoted_as_typed(course):
    text = "sd = 5, normal(30, 5) below 36 = 0.115"
    (fault,) = grade_text(open_exercise(course, "commute-late"), text).faults
    assert fault.text == "normal(30, 5) below 36 = 0.115"
