"""An exercise with a symbolic part has one solution, whatever its numbers."""

from contextlib import closing

import pytest

from dialogs.actions.exams import ConfirmExamSolution, ShowExamSolution
from dialogs.actions.learning import PracticeMistake
from dialogs.state.records import ActivityKind, Verdict
from dialogs.views.assignment_rules import RuleNotice
from tests.support.dialog_harness import GROUP_CHAT_KEY, DialogHarness
from tests.support.exams import finish_exam, start_exam
from tests.support.formula_lesson import build_lesson, load_lesson

pytestmark = pytest.mark.usefixtures("class_code")
FORMULA = "(k + 1)/(n + 2)"
LESSON = build_lesson(
    skills='["prediction"]',
    given="{ k = 3, n = 10 }",
    formulas=f'{{ next = "{FORMULA}" }}',
    story='"There are k successes in n trials."',
    ask="""[
      { value = "next", symbolic = true, prompt = "Derive it." },
      { value = "next", prompt = "Evaluate it for k = {k}, n = {n}." },
    ]""",
    misconceptions='[{ value = "next", formula = "k/n", reply = "That is the MLE." }]',
    vary="{ k = [2, 4, 5], n = [11, 13] }",
)


@pytest.fixture
def harness(tmp_path):
    harness = DialogHarness(load_lesson(tmp_path, LESSON))
    with closing(harness.store):
        yield harness


def open_practice_variant(learner):
    learner.send_all("/exercise own/q", "k/n", "/mistakes")
    learner.press(PracticeMistake)
    assert learner.attempt.is_variant
    assert learner.view.is_symbolic


def test_hold_applies_to_variant(teacher, learner):
    teacher.send("/assign own friday hold")
    open_practice_variant(learner)

    assert learner.send("/solution").codes == [RuleNotice.SOLUTION_HELD]
    for text in (*["/hint"] * 4, *["/example"] * 4, "/steps", "why?", "I don't get it"):
        assert "k + 1" not in learner.send(text).text, text


def test_attempt_limit_counts_miss_on_variant(teacher, learner):
    teacher.send("/assign own friday 2 attempts")
    open_practice_variant(learner)
    learner.send("k/(n + 1)")

    assert RuleNotice.NO_ATTEMPTS_LEFT in learner.send("/exercise own/q").codes


def test_solution_view_on_variant_applies_to_lesson(learner):
    open_practice_variant(learner)
    learner.send_all("/solution", "yes", "/exercise own/q", FORMULA, "1/3")

    assert learner.progress.solved_after_solution == {learner.attempt.item_id}


def test_variants_share_first_outcome(learner):
    open_practice_variant(learner)
    learner.send(FORMULA)
    learner.send(learner.correct_answer)

    assert learner.list_records(ActivityKind.SOLVED)
    outcomes = [each.verdict for each in learner.list_records() if each.is_first_outcome]
    assert outcomes == [Verdict.WRONG]


def test_round_does_not_reveal_held_formula(harness, teacher, learner):
    teacher.send("/assign own friday hold")
    member = harness.create_user(learner.sender.id, GROUP_CHAT_KEY)
    assert RuleNotice.ROUND_HELD in member.send("/round own/q").codes

    reveal = harness.create_user(99, GROUP_CHAT_KEY).send_all("/round own/q", "/reveal")
    link = reveal.buttons[0]

    assert "k + 1" not in reveal.text
    assert learner.send(f"/start {link.data}").codes == [RuleNotice.SOLUTION_HELD]


def test_exam_solution_of_assigned_exercise_needs_confirmation(teacher, learner):
    teacher.send("/assign own friday")
    start_exam(learner, "own")
    learner.send("k/n")
    finish_exam(learner)

    assert learner.press(ShowExamSolution(1, 0)).codes == [RuleNotice.SCORE_AT_RISK]
    assert not learner.list_records(ActivityKind.SOLUTION_VIEWED)
    learner.press(ConfirmExamSolution)
    assert learner.list_records(ActivityKind.SOLUTION_VIEWED)
