"""A lesson changes while a learner is at the second part of its second exercise."""

from contextlib import closing

import pytest

from content.lesson_files.loader import load_course
from dialogs.actions.learning import Continue
from dialogs.grading.result import GradeCode
from dialogs.views.notices import Notice
from tests.support.dialog_harness import GROUP_CHAT_KEY, DialogHarness
from tests.support.lessons import run_cli

ALL_EXERCISES = {"floating-seed", "weighed-seeds"}


@pytest.fixture
def harness(lesson_directory):
    harness = DialogHarness(load_course(lesson_directory.path))
    with closing(harness.store):
        yield harness


@pytest.fixture
def learner(harness):
    """The learner. Afterwards, their earlier records must be unchanged."""
    learner = harness.create_user()
    learner.send_all("/exercise floating-seed", "14/22", "next", "33/129", "/start")
    assert (learner.attempt.item_id, learner.attempt.part_index) == ("weighed-seeds", 1)
    records = learner.list_records()
    yield learner
    assert learner.list_records()[: len(records)] == records


def send_or_press(learner, message):
    return learner.send(message) if isinstance(message, str) else learner.press(message)


def test_new_wording_keeps_attempt(lesson_directory, harness, learner):
    lesson_directory.edit("One of them is light.", "One is light.")
    harness.course = load_course(lesson_directory.path)
    assert "One is light." in learner.press(Continue).text
    learner.send("26/42")
    assert learner.progress.solved == ALL_EXERCISES


@pytest.mark.parametrize("message", [Continue, "26/42", "/hint", "/steps", "/solution", "/skip"])
def test_changed_question_restarts_attempt(lesson_directory, harness, learner, message):
    lesson_directory.edit('{ value = "prior", prompt = "What share of them are duds?" },', "")
    harness.course = load_course(lesson_directory.path)
    assert (
        Notice.QUESTION_CHANGED in send_or_press(learner, message).text + learner.send("/next").text
    )
    assert learner.attempt.completed_parts == ()
    learner.send("26/42")
    assert learner.progress.solved == ALL_EXERCISES


def test_new_dataset_row_restarts_attempt(lesson_directory, harness, learner):
    lesson_directory.dataset.write_text(lesson_directory.dataset.read_text() + "pea,yes,0.2\n")
    harness.course = load_course(lesson_directory.path)
    learner.send_all("/next", "34/130", "27/43")
    assert learner.progress.solved == ALL_EXERCISES


def test_renamed_exercise_is_opened_again(lesson_directory, harness, learner):
    lesson_directory.edit('"weighed-seeds"', '"light-seeds"')
    harness.course = load_course(lesson_directory.path)
    learner.send("/next")
    assert (learner.attempt.item_id, learner.attempt.part_index) == ("light-seeds", 0)


@pytest.mark.parametrize(
    "message", [Continue, "26/42", "/progress", "/practice", "/review", "/lab"]
)
def test_removed_lesson_keeps_progress_for_its_return(course, harness, learner, message):
    original_course, harness.course = harness.course, course
    send_or_press(learner, message)
    assert learner.send_all("/next", "/exercise anxiety", "3/4").codes == [GradeCode.CORRECT]
    harness.course = original_course
    learner.send("/lesson seeds")
    assert learner.attempt.item_id == "weighed-seeds"
    assert "floating-seed" in learner.progress.solved


def test_renamed_exercise_restarts_group_lesson_at_unsolved_exercise(lesson_directory, harness):
    starter = harness.create_user(1, GROUP_CHAT_KEY)
    starter.send_all("/lesson seeds", "/reveal", "/next")
    starter.submit_digits(".5")
    starter.send_all("/reveal", "/next")
    lesson_directory.edit('"weighed-seeds"', '"light-seeds"')
    harness.course = load_course(lesson_directory.path)
    starter.send("/next")
    assert starter.attempt.item_id == "light-seeds"


def test_terminal_chat_resumes_from_database_after_edit(lesson_directory, tmp_path):
    options = ["--db", tmp_path / "tutor.db", "--lessons", lesson_directory.path]
    run_cli("chat", *options, typed="/exercise floating-seed\n14/22\nnext\n33/129")
    history = run_cli("export", *options[:2]).output
    lesson_directory.edit('{ value = "prior", prompt = "What share of them are duds?" },', "")
    assert Notice.QUESTION_CHANGED in run_cli("chat", *options, typed="Continue\n26/42").output
    export = run_cli("export", *options[:2]).output
    assert export.startswith(history)
    assert (history.count('"right"'), export.count('"right"')) == (2, 3)
