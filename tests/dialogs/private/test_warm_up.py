import pytest

from content.course import WARM_UP_LESSON_ID
from dialogs.actions import learning
from dialogs.grading.result import GradeCode
from dialogs.views.notices import Notice

OPEN_WARM_UP = learning.OpenLesson(WARM_UP_LESSON_ID)


def complete_warm_up(course, learner):
    """Answer each card of the open warm-up correctly, and return the last turn."""
    for card in course.warm_up.items:
        assert learner.attempt.item_id == card.id
        turn = learner.solve_item()
    assert Notice.WARM_UP_COMPLETE in turn.text
    return turn


@pytest.mark.parametrize(
    ("texts", "is_offered"),
    [
        (["/start", "west", "0.9"], False),
        (["/start", "east", "0.9", "banana"], False),
        (["/start", "east", "0.9", "0.7"], True),
        (["/start", "east", "0.9", "0.7", "0.4"], True),
        (["/start", "east", "/solution"], True),
        (["/start", "east", "8/24", "/solution"], False),
        (["/exercise anxiety", "0.9", "0.1"], False),
        (["/lesson belief", "/solution"], False),
    ],
)
def test_offered_only_after_second_miss_or_solution_in_opening(learner, texts, is_offered):
    assert (OPEN_WARM_UP in learner.send_all(*texts).actions) == is_offered


def test_offer_leaves_question_open(learner):
    assert learner.send_all("/start", "east", "0.9", "0.7", "8/24").codes == [GradeCode.CORRECT]


@pytest.mark.parametrize("name", ["warm-up", "Warm up", "warmup", WARM_UP_LESSON_ID])
def test_open_by_name(course, learner, name):
    learner.send(f"/lesson {name}")
    assert learner.view.item is course.warm_up.items[0]


@pytest.mark.parametrize(
    "texts",
    [
        ["/start", "east", "0.9", "0.7"],
        ["/lesson rates", "/skip"],
        ["/exercise supplier", "0.245"],
        ["/exercise anxiety", "/again", "/hint"],
        ["/practice beta"],
    ],
)
def test_returns_to_interrupted_attempt_without_changing_scores(course, learner, texts):
    learner.send_all(*texts)
    state, progress = learner.chat_state, learner.progress
    learner.send_all("/lesson warm-up", "/start", "/lesson warm-up")
    complete_warm_up(course, learner)
    assert (learner.attempt, learner.chat_state.lesson_id) == (state.attempt, state.lesson_id)
    assert learner.chat_state.interrupted_attempt is None
    assert (learner.progress.solved, learner.progress.skills) == (progress.solved, progress.skills)


def test_returns_to_item_after_solved_exercise(course, learner):
    learner.send_all("/exercise anxiety", "3/4", "/lesson warm-up")
    complete_warm_up(course, learner)
    assert learner.attempt.item_id == "belief/notation"


def test_new_user_continues_to_opening(course, learner):
    learner.send("/lesson warm-up")
    complete_warm_up(course, learner)
    assert learner.attempt.item_id == "opening/guess"


def test_leaving_discards_interrupted_attempt(learner):
    learner.send_all("/exercise anxiety", "/lesson warm-up", "/lesson rates")
    assert learner.chat_state.interrupted_attempt is None


def test_solving_interrupted_problem_flags_it(course, learner):
    learner.send_all("/exercise anxiety", "/again")
    inputs = learner.attempt.inputs
    learner.send_all("/lesson warm-up", f"/solve discrete {inputs}")
    learner.press(learning.ConfirmSolver)
    complete_warm_up(course, learner)
    assert (learner.attempt.inputs, learner.attempt.solution_viewed) == (inputs, True)


@pytest.mark.parametrize("command", ["/lessons", "/progress", "/exam"])
def test_not_listed_as_lesson(course, learner, command):
    learner.send("/lesson warm-up")
    complete_warm_up(course, learner)
    assert WARM_UP_LESSON_ID not in course.lessons
    assert course.warm_up.title not in learner.send(command).text
