"""Messages that are graded without the working checker."""

import pytest

from dialogs.grading.result import GradeCode
from dialogs.questions import numeric
from tests.support.dialog_harness import DialogHarness


@pytest.fixture
def learner(course):
    learner = DialogHarness(course).create_user()
    learner.send("/exercise anxiety")
    return learner


@pytest.mark.parametrize(
    "text", ["0.75", "about 75%", "it's gotta be like 75%", "0.048/(0.048+0.016)"]
)
def test_plain_answer_skips_working_checker(learner, monkeypatch, text):
    monkeypatch.setattr(numeric, "review_working", None)

    assert GradeCode.CORRECT in learner.send(text).codes


@pytest.mark.parametrize("text", ["overall 0.064", "48 women", "0.048 so far", "0.6*0.08"])
def test_step_with_one_value_costs_no_miss(learner, text):
    assert GradeCode.STEP_CONFIRMED in learner.send(text).codes


def test_hedged_number_answers_prompted_step(learner):
    learner.send("0.6*0.08 = 0.048")

    assert GradeCode.STEP_CONFIRMED in learner.send("I think it's 0.016").codes
