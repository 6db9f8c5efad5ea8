"""The learner's own problem as an exercise."""

import pytest
from msgspec.structs import replace

from content.models.own_problems import iter_example_problems
from dialogs.actions.learning import CompleteStep, ConfirmSolver, ShowSolution, Skip
from dialogs.actions.solver import ShowProblemResult
from dialogs.attempts import create_own_attempt
from dialogs.grading.result import GradeCode
from dialogs.questions.own_answers import grade_whole_answer
from dialogs.state import AttemptMode
from dialogs.turn import TurnResult
from dialogs.views.notices import Notice

PROBLEM = "/solve test prevalence=3% sensitivity=83% specificity=93% results=+"  # 0.26832
QUESTIONS = ("why?", "can you draw it", "what's the formula", "say it more simply", "/example")


@pytest.fixture
def lesson_attempt(learner):
    """A half-done lesson exercise, which a wrong answer to PROBLEM has interrupted."""
    learner.send_all("/exercise supplier", "0.245", "/hint")
    attempt = learner.attempt
    assert learner.send(f"{PROBLEM} answer=0.83").codes == [GradeCode.MISCONCEPTION]
    return attempt


@pytest.mark.parametrize(
    ("answer", "expected_symbol"),
    [
        ("0.27", "✅"),
        ("0.83", "❌"),
        ("0", "🤔"),
        ("zebra", "🤔"),
        ("", "🤔"),
        ("1 - 0.93 = 0.07", "🤔"),
    ],
)
def test_answer_gets_verdict_and_only_right_one_is_shown(learner, answer, expected_symbol):
    text = learner.send(f"{PROBLEM} answer={answer}").text
    assert text.startswith(expected_symbol)
    assert ("0.268" in text) == (expected_symbol == "✅")


@pytest.mark.usefixtures("lesson_attempt")
def test_attempt_has_no_records(learner):
    records, progress = learner.list_records(), learner.progress
    learner.send_all("/hint", "/calc 1 + 1", "0.5", "why is that wrong?", *QUESTIONS, "/steps")
    assert learner.send("0.2683").codes == [GradeCode.CORRECT]
    assert (learner.list_records(), learner.progress) == (records, progress)


@pytest.mark.parametrize(
    "text", ["0.27", "/skip", "/solution", "/lesson belief", "/lesson updating"]
)
def test_lesson_attempt_is_restored(learner, lesson_attempt, text):
    learner.send(text)
    state = learner.chat_state
    assert lesson_attempt in (state.attempt, *state.suspended_attempts)
    assert (state.attempt.mode, state.attempt_before_own) == (AttemptMode.LESSON, None)


def test_second_own_problem_keeps_lesson_attempt(learner, lesson_attempt):
    learner.send("/solve beta a=1 b=1 k=2 n=9 answer=0.9")
    learner.press(Skip)
    assert learner.attempt == lesson_attempt


def test_buttons_of_finished_attempt_cannot_reach_lesson(learner, lesson_attempt):
    button = learner.find_button(ShowSolution)
    learner.send("0.27")
    assert learner.press(button).codes == [Notice.STALE_BUTTON]
    assert learner.press(ShowProblemResult).contains_numbers("0.26832")
    assert learner.attempt == lesson_attempt


def test_attempt_whose_steps_have_changed_returns_to_lesson(harness, learner, lesson_attempt):
    state = learner.chat_state
    changed = replace(state, attempt=replace(state.attempt, fingerprint="other"))
    with harness.store.transaction():
        harness.store.apply(TurnResult([changed], [], [], []))
    assert Notice.QUESTION_CHANGED in learner.send("0.27").text
    assert learner.attempt == lesson_attempt


def test_new_learner_starts_course_afterwards(course, learner):
    learner.send_all(f"{PROBLEM} answer=0.83", "/skip")
    assert learner.attempt.item_id == course.opening.items[0].id


def test_working_is_traced_to_its_wrong_line():
    working = "a = 1 + 2 = 3\nb = 1 + 9 = 10\n3/13 = 0.23"
    view = create_own_attempt(f"beta a=1 b=1 k=2 n=9 answer={working}")
    result, _ = grade_whole_answer(view, working)
    assert (result.misconceptions, result.error_line) == (("trials-as-failures",), 2)


def test_interval_is_completed_by_other_end(learner):
    turn = learner.send("/solve beta a=1 b=1 k=3 n=10 ask=interval(x,0.9) answer=0.135")
    assert (turn.codes, "0.56" in turn.text) == ([GradeCode.INCOMPLETE_ANSWER], False)
    assert learner.send("0.56").codes == [GradeCode.CORRECT]
    assert learner.attempt is None


@pytest.mark.parametrize("line", list(iter_example_problems()))
def test_every_model_has_hints_and_guided_steps(learner, line):
    if ConfirmSolver() in learner.send(f"/solve {line} answer=zebra").actions:
        learner.press(ConfirmSolver)
    learner.send_all("/hint", "/hint", *QUESTIONS)
    view = create_own_attempt(learner.attempt.inputs)
    while learner.attempt:
        turn = learner.send("/steps")
        while any(isinstance(action, CompleteStep) for action in turn.actions):
            turn = learner.press(CompleteStep)
        name = view.with_attempt(learner.attempt).numeric_part.value
        assert learner.send(f"{float(view.model.get_value(name)):.12g}").text.startswith("✅")


@pytest.mark.parametrize(
    "texts", [["I'll try it first", "100"], ["100"], ["7", "100"]], ids=["button", "typed", "miss"]
)
def test_decision_asks_for_each_loss_and_names_best_action(learner, texts):
    learner.send_all("/solve discrete", "0.3, 0.7", "90%, 20%", "A decision", "100, 100; 400, 0")
    assert learner.send_all(*texts).codes == [GradeCode.CORRECT]
    assert (learner.attempt.completed_parts, learner.attempt.part_index) == ((0,), 1)
    conclusion = create_own_attempt(learner.attempt.inputs).model.describe_conclusion()
    assert "action 1" in conclusion
    assert conclusion in learner.send("263.4").text
    assert learner.attempt is None


def test_query_after_answered_interval_is_asked(learner):
    learner.send("/solve beta a=1 b=1 k=3 n=10 ask=interval(x,0.9) ask=mean(x) answer=0.135,0.56")
    assert (learner.attempt.completed_parts, learner.attempt.part_index) == ((0, 1), 2)
