"""Money as an answer, and as the value of an option."""

from contextlib import closing

import pytest

from content.lesson_files.loader import load_course
from dialogs.grading.result import GradeCode
from tests.support.dialog_harness import DialogHarness
from tests.support.lessons import LessonDirectory

EXERCISES = """
[example.theft]
model = "discrete"
given = { priors = [0.06, 0.94], losses = [[45, 45], [500, 0], [7.5, 0], [20000, 0], [-8, -8]] }
words = { names = ["stolen", "kept"], currency = "£" }

[example.game]
model = "discrete"
given = { priors = [0.5, 0.5], losses = [[90, 0], [0, 100]] }

[[exercise]]
id = "losses"
example = "theft"
story = "A bicycle may be stolen."
ask = [
  { value = "loss(2)", prompt = "Uninsured?" },
  { value = "loss(3)", prompt = "The bell?" },
  { value = "loss(4)", prompt = "The car?" },
  { value = "loss(5)", prompt = "Hired out?" },
]

[[exercise]]
id = "points"
example = "game"
story = "A wrong call costs points."
ask = [{ value = "loss(1)", prompt = "What is the expected loss?" }]

[[exercise]]
id = "insure"
example = "theft"
story = "A bicycle may be stolen."
prompt = "Which costs less?"
choose = "least"
options = [{ text = "Insure", value = 45 }, { text = "Risk it", value = "loss(2)" }]
"""


@pytest.fixture(scope="module")
def money_course(tmp_path_factory):
    directory = LessonDirectory(tmp_path_factory.mktemp("lessons"))
    directory.add(EXERCISES)
    return load_course(directory.path)


@pytest.fixture
def harness(money_course):
    harness = DialogHarness(money_course)
    with closing(harness.store):
        yield harness


@pytest.mark.parametrize(
    "answers",
    [
        ("£30", "45p", "1.2k", "-£8"),
        ("30 pounds", "£0.45", "1,200", "£-8"),
        ("£500 x 6%", "0.06 * £7.50 = 45p", "6% of £20,000 = £1,200", "minus 8 quid"),
    ],
)
def test_amounts_are_accepted_and_shown_with_the_currency(learner, answers):
    learner.send("/exercise losses")

    turns = [learner.send(answer) for answer in answers]

    assert [turn.codes for turn in turns] == [[GradeCode.CORRECT]] * 4
    for turn, amount in zip(turns, ("£30\n", "£0.45", "£1,200", "−£8"), strict=True):
        assert amount in turn.text


def test_pence_are_questioned_if_the_story_has_no_currency(learner):
    turn = learner.send_all("/exercise points", "45p")

    assert turn.codes == [GradeCode.PARSE_FAILURE]
    assert learner.find_button("0.45")
    assert learner.press("45").codes == [GradeCode.CORRECT]


def test_computed_choice_shows_a_literal_value_as_money(learner):
    turn = learner.send_all("/exercise insure", "Risk it")

    assert turn.codes == [GradeCode.CORRECT]
    assert "£45" in turn.text
    assert "£30" in turn.text


def test_round_takes_an_amount(harness, starter):
    starter.send("/round losses")
    starter.reply_to_round("£30")

    harness.advance_time(starter.round.duration_seconds)

    assert harness.get_points_by_user() == {1: 2}
