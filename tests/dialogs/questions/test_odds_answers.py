"""Odds as an answer: in a private chat, in guided steps, in working and in a round."""

from contextlib import closing

import pytest

from content.lesson_files.loader import load_course
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode
from dialogs.interpretation import interpret_message
from dialogs.state import Attempt
from tests.support.dialog_harness import DialogHarness
from tests.support.lessons import LessonDirectory

ODDS_AGAINST_EXERCISE = """
[[exercise]]
id = "against"
model = "odds"
given = { prior = 0.7 }
story = "A horse loses {prior:%} of its races."
ask = [{ value = "prior_odds", prompt = "What are the odds against a win?" }]
"""


@pytest.mark.parametrize(
    ("item_id", "text", "expected_code", "expected_misconceptions"),
    [
        ("ferry-odds", "3 to 17", GradeCode.CORRECT, ()),
        ("ferry-odds", "17 to 3 against", GradeCode.CORRECT, ()),
        ("ferry-odds", "1-0.15 = 0.85\n0.15:0.85 = 3:17", GradeCode.CORRECT, ()),
        ("ferry-odds", "0.18 to 1", GradeCode.TOO_FEW_DIGITS, ()),
        ("ferry-odds", "17.6%", GradeCode.OUT_OF_RANGE, ()),
        ("ferry-odds", "evens", GradeCode.INCORRECT, ()),
        ("ferry-odds", "15%", GradeCode.MISCONCEPTION, ("share-for-odds",)),
        ("ferry-odds", "3 in 20", GradeCode.MISCONCEPTION, ("share-for-odds",)),
        ("ferry-odds", "17:3", GradeCode.MISCONCEPTION, ("odds-inverted",)),
        ("barking-dog", "8 times as likely", GradeCode.CORRECT, ()),
        ("barking-dog", "80%/10%", GradeCode.CORRECT, ()),
        ("horse-odds", "3 to 7", GradeCode.PARSE_FAILURE, ()),
        ("fake-review", "prior odds 1 to 24", GradeCode.STEP_CONFIRMED, ()),
        ("fake-review", "1 to 24 times 12 = 1 to 2, so 1/3", GradeCode.CORRECT, ()),
        ("fake-review", "0.04*12 = 0.48\n0.48/(0.48+0.96) = 0.333", GradeCode.CORRECT, ()),
        ("fake-review", "0.04*12 = 0.48", GradeCode.MISCONCEPTION, ("ratio-times-probability",)),
        ("no-footprints", "0.6*0.25 = 0.15\n0.4*0.9 = 0.36", GradeCode.STEP_CONFIRMED, ()),
    ],
)
def test_grade(course, item_id, text, expected_code, expected_misconceptions):
    item = course.items[item_id]
    view = AttemptView(item, Attempt(item.id, item.fingerprint, item.default_inputs))

    result = interpret_message(course, view, text)

    assert result.is_for_question
    assert (result.result.code, result.result.misconceptions) == (
        expected_code,
        expected_misconceptions,
    )


def test_guided_steps_take_odds(learner):
    learner.send_all("/exercise fake-review", "/steps")

    codes = [learner.send(text).codes for text in ("4%", "24 to 1 against", "1:2", "1/3")]

    assert codes == [[GradeCode.MISCONCEPTION], *[[GradeCode.CORRECT]] * 3]


def test_round_takes_odds_in_a_reply_and_on_the_keypad(harness, starter, member):
    starter.send("/round ferry-odds")
    sides = [starter.view.model.get_value(name) for name in ("prior_for", "prior_against")]
    starter.reply_to_round(f"{sides[1]} to {sides[0]} against")
    member.submit_digits(f"{sides[0]}÷{sides[1]}")

    harness.advance_time(starter.round.duration_seconds)

    assert harness.get_points_by_user() == {1: 2, 2: 2}


def test_against_does_not_invert_an_answer_to_odds_against(tmp_path):
    directory = LessonDirectory(tmp_path)
    directory.add(ODDS_AGAINST_EXERCISE)
    harness = DialogHarness(load_course(directory.path))

    with closing(harness.store):
        turn = harness.create_user().send_all("/exercise against", "7 to 3 against")

    assert turn.codes == [GradeCode.CORRECT]
