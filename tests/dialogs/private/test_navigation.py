import pytest

from dialogs.actions import learning
from dialogs.grading.result import GradeCode
from dialogs.state import AttemptMode
from dialogs.state.records import ActivityKind
from dialogs.views.notices import Notice


def test_opening_leads_to_first_lesson(learner):
    learner.send_all("/start", "west")  # a wrong guess also moves on
    assert learner.attempt.item_id == "opening/share"
    turn = learner.send("8/24")
    assert turn.codes == [GradeCode.CORRECT]
    assert Notice.ANSWERS_ARE_SAVED in turn.text
    assert learner.send("1").contains_numbers(4, 30)  # its exercises and its minutes
    assert learner.attempt.item_id == "belief/degrees"


def test_start_keeps_open_attempt(learner):
    turn = learner.send_all("/exercise supplier", "0.245", "/start")
    assert turn.contains_numbers(1, 2)
    learner.press(learning.Continue)
    assert learner.send("0.223").contains_numbers(1, 8)
    assert learner.progress.solved == {"supplier"}


def test_lesson_resumes_suspended_attempt_but_exercise_restarts_it(learner):
    learner.send_all("/exercise supplier", "0.245")
    attempt = learner.attempt
    learner.send("/practice")
    assert learner.chat_state.suspended_attempts == (attempt,)
    learner.send("/lesson updating")
    assert (learner.attempt, learner.chat_state.suspended_attempts) == (attempt, ())
    learner.send("/exercise supplier")
    assert learner.attempt.completed_parts == ()


def test_only_last_three_begun_lesson_attempts_are_suspended(learner):
    for item_id in ("anxiety", "ballot", "fans", "guessers", "spam"):
        learner.send_all(f"/exercise {item_id}", "/steps")
    learner.send_all("/exercise supplier", "/exercise delivery")
    item_ids = [attempt.item_id for attempt in learner.chat_state.suspended_attempts]
    assert item_ids == ["ballot", "fans", "guessers"]


def test_skipped_exercise_keeps_lesson_incomplete(course, learner):
    learner.send_all("/exercise anxiety", "skip")
    assert (learner.attempt.item_id, learner.progress.skipped) == ("belief/notation", {"anxiety"})
    while not learner.attempt.is_closed:
        turn = learner.solve_item()
        if not learner.view.item.card and learner.attempt.is_closed:
            learner.send("next")
    assert turn.contains_numbers(3, 4)
    learner.press(learning.OpenExercise("anxiety"))
    turn = learner.send("3/4")
    assert turn.contains_numbers(4, 4)
    assert course.lessons["belief"].metadata.outcomes[0] in turn.text
    assert learning.OpenLesson("updating") in turn.actions
    assert learner.progress.skipped == set()


def test_closing_cards_follow_completion_and_precede_outcomes(course, learner):
    lesson = course.lessons["belief"]
    for item in reversed(lesson.exercises):
        learner.send(f"/exercise {item.id}")
        turn = learner.solve_item()
    assert turn.contains_numbers(4, 4)
    learner.press(learning.Continue)
    for card_id in ("strength", "surprise", "no-numbers"):
        assert learner.attempt.item_id == f"belief/{card_id}"
        assert lesson.metadata.outcomes[0] not in turn.text
        turn = learner.solve_item()
    assert lesson.metadata.outcomes[0] in turn.text
    assert learning.OpenLesson("updating") in turn.actions


def test_next_wraps_around_to_unsolved_exercise(learner):
    learner.send("/exercise guessers")
    learner.solve_item()
    learner.send("/next")
    assert learner.attempt.item_id == "belief/degrees"


def test_reread_shows_every_card_and_no_exercise(course, learner):
    learner.send("/exercise supplier")
    learner.send("/exercise")
    learner.press(learning.RereadCards("updating"))
    for card in course.lessons["updating"].cards:
        assert (learner.attempt.item_id, learner.attempt.mode) == (card.id, AttemptMode.REREAD)
        learner.send("/skip")
    assert (learner.attempt.item_id, learner.attempt.mode) == ("supplier", AttemptMode.LESSON)


@pytest.mark.parametrize(
    ("command", "expected_item_id"),
    [
        ("/exercise Suplier", "supplier"),
        ("/exercise second_test", "second-test"),
        ("/exercise A ballot for B", "ballot"),
        ("/exercise 3", "fans"),
        ("/lesson 3", "rates/every-rate"),
    ],
)
def test_open_by_id_title_or_number(learner, command, expected_item_id):
    learner.send(command)
    assert learner.attempt.item_id == expected_item_id


@pytest.mark.parametrize(
    ("command", "expected_notice"),
    [("/exercise zzz", Notice.UNKNOWN_EXERCISE), ("/lesson zzz", Notice.UNKNOWN_LESSON)],
)
def test_unknown_id_keeps_open_attempt(learner, command, expected_notice):
    assert expected_notice in learner.send_all("/exercise supplier", command).text
    assert learner.send("0.245").codes == [GradeCode.CORRECT]


def test_again_opens_variant_or_practice(learner):
    assert learner.send("/again").codes == [Notice.NO_EXERCISE_TO_VARY]
    learner.send_all("/exercise anxiety", "/again")
    assert (learner.attempt.item_id, learner.attempt.is_variant) == ("anxiety", True)
    learner.send_all("/exercise prior-weight", "/again")
    assert learner.attempt.mode == AttemptMode.PRACTICE
    assert "weighing" in learner.view.item.skills


def test_reading_card_is_completed_by_next(harness, learner, extended_course):
    harness.course = extended_course
    assert learner.send_all("/lesson seeds", "/skip").actions == [learning.Continue()]
    assert learner.send("/hint").codes == [Notice.NOTHING_OPEN]
    learner.send("/next")
    assert learner.attempt.item_id == "floating-seed"
    assert learner.progress.read_cards == {"seeds/float-test", "seeds/reading"}


@pytest.mark.parametrize("text", ["/next", "14/22"])
def test_removed_lesson_leads_to_menu(course, harness, learner, extended_course, text):
    harness.course = extended_course
    learner.send("/exercise floating-seed")
    harness.course = course
    turn = learner.send(text)
    assert Notice.QUESTION_CHANGED in turn.text
    assert turn.actions[:3] == list(map(learning.OpenLesson, course.lessons))[:3]
    assert (learner.attempt, learner.list_records(ActivityKind.ANSWER)) == (None, [])
