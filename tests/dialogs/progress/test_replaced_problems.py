"""Grades belong to the problem that was asked, not to its id."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from bot.reports.model import LessonState, load_class_report
from bot.storage.record_signing import sign_records
from bot.storage.report_queries import ReportReader
from content.lesson_files.loader import load_course
from dialogs.actions.classes import CreateAssignment, JoinClass
from dialogs.state import Outcome
from dialogs.state.records import ActivityKind
from dialogs.turn import TurnResult
from tests.support.dialog_harness import DAY_SECONDS, DialogHarness

NUMERIC = """
model = "discrete"
given = { priors = [0.2, 0.8], likelihoods = [0.9, 0.25] }
story = "Priors {prior_h1} and {prior_h2}, with likelihoods {likelihood_h1} and {likelihood_h2}."
ask = [{ value = "posterior_h1", prompt = "How likely is the first?" }]
"""
CHOICE = """
story = "A prior of zero stays zero, whatever the evidence."
prompt = "Do you agree?"
skills = ["two-way"]
options = [{ text = "Agree", right = true }, { text = "Disagree" }]
"""
REPLACEMENTS = [
    (NUMERIC, NUMERIC.replace("0.9", "0.6")),
    (NUMERIC, NUMERIC.replace('"posterior_h1"', '"posterior_h2"')),
    (NUMERIC, CHOICE),
    (CHOICE, NUMERIC),
    (CHOICE, CHOICE.replace("A prior of zero stays zero, whatever", "Large samples outweigh")),
    (CHOICE, CHOICE.replace("stays", "never stays")),
]
EDITS = [
    (NUMERIC, NUMERIC.replace("Priors", "Two suspects have priors")),
    (NUMERIC, NUMERIC.replace('?" }', '?", places = 4 }')),
    (CHOICE, CHOICE.replace("whatever", "what ever")),
    (CHOICE, CHOICE.replace("Disagree", "I disagree")),
]


@pytest.fixture
def harness(course):
    harness = DialogHarness(course)
    with closing(harness.store):
        yield harness


@pytest.fixture
def publish(harness, tmp_path):
    """Return a function that makes its argument the exercise `q1`."""

    def publish_exercise(exercise):
        text = f'id = "quiz"\ntitle = "Quiz"\n[[exercise]]\nid = "q1"\n{exercise}'
        (tmp_path / "quiz.toml").write_text(text, "utf-8")
        harness.course = load_course(tmp_path)

    return publish_exercise


def get_solved_flags(harness, learner):
    """Return whether `q1` is solved according to the learner's progress, and to the report."""
    learner.send("/progress")
    reader = ReportReader(harness.store.connection)
    replaced_work = reader.list_replaced_work(learner.sender.id, harness.course)
    statistics = reader.load_exercise_statistics(learner.sender.id, replaced_work).get("q1")
    return "q1" in learner.progress.solved, bool(statistics and statistics.solved_at)


@pytest.mark.parametrize(("original", "replacement"), REPLACEMENTS)
def test_replacement_inherits_no_grade(harness, learner, publish, original, replacement):
    publish(original)
    learner.send("/exercise q1")
    learner.solve_item()
    estimates = learner.progress.skills
    publish(replacement)
    assert get_solved_flags(harness, learner) == (False, False)
    assert learner.progress.skills == estimates
    publish(original)
    assert get_solved_flags(harness, learner) == (True, True)


@pytest.mark.parametrize(("original", "replacement"), REPLACEMENTS)
def test_replacement_inherits_no_solution_view(learner, publish, original, replacement):
    publish(original)
    learner.send_all("/exercise q1", "/solution", "yes")
    publish(replacement)
    learner.send("/exercise q1")
    learner.solve_item()
    assert learner.progress.skills["two-way"].outcome == Outcome.CORRECT


@pytest.mark.parametrize(("original", "replacement"), REPLACEMENTS)
def test_open_attempt_is_not_graded_against_replacement(learner, publish, original, replacement):
    publish(original)
    learner.send("/exercise q1")
    answer = learner.correct_answer
    publish(replacement)
    learner.send(answer)
    assert learner.list_records(ActivityKind.ANSWER) == []


@pytest.mark.parametrize(("original", "edited"), EDITS)
def test_edit_to_wording_keeps_grade(harness, learner, publish, original, edited):
    publish(original)
    learner.send("/exercise q1")
    learner.solve_item()
    publish(edited)
    assert get_solved_flags(harness, learner) == (True, True)


def test_replacement_reopens_assignment_only_before_deadline(harness, learner, publish):
    def load_state():
        (classroom,) = harness.store.list_taught_classes(teacher.sender.id)
        reader = ReportReader(harness.store.connection)
        (lesson,) = load_class_report(reader, harness.course, classroom, harness.now).lessons
        assert [item.id for item in lesson.replaced_exercises] == ["q1"]
        return lesson.statuses[0].state

    publish(NUMERIC)
    teacher = harness.create_user(9)
    teacher.send_all("/class Stats", "/timezone London", "/assign quiz tomorrow")
    learner.send_callback_data(
        "!" + JoinClass(harness.store.list_taught_classes(9)[0].code).encode()
    )
    learner.send("/exercise q1")
    learner.solve_item()
    publish(CHOICE)
    assert load_state() is LessonState.NOT_STARTED
    harness.advance_time(3 * DAY_SECONDS)
    assert load_state() is LessonState.FINISHED
    teacher.send_all("/assign quiz", "yes", "/assign quiz tomorrow")
    assert load_state() is LessonState.FINISHED
    teacher.press(CreateAssignment)
    harness.advance_time(3 * DAY_SECONDS)
    assert load_state() is LessonState.NOT_STARTED


@pytest.fixture
def solve_unsigned(harness, learner, publish):
    """Return a function that solves an exercise, and leaves the records as 0.1.0 wrote them."""

    def solve_exercise(exercise):
        publish(exercise)
        learner.send("/exercise q1")
        learner.solve_item()
        harness.store.connection.execute("update records set problem = ''")
        harness.store.apply(TurnResult([replace(learner.progress, rules_version=0)]))

    return solve_exercise


@pytest.mark.parametrize(("original", "replacement"), REPLACEMENTS)
def test_replacement_after_signing_inherits_no_grade(
    harness, learner, publish, solve_unsigned, original, replacement
):
    solve_unsigned(original)
    sign_records(harness.store, harness.course)
    assert get_solved_flags(harness, learner) == (True, True)
    publish(replacement)
    sign_records(harness.store, harness.course)
    assert get_solved_flags(harness, learner) == (False, False)


@pytest.mark.parametrize(
    ("original", "replacement"),
    [
        *REPLACEMENTS[:4],
        (CHOICE, CHOICE.replace('"Agree"', '"Quite so"')),
        (CHOICE, CHOICE.replace(", right = true", "").replace('"Disagree"', '"No", right = true')),
        (CHOICE.replace("Agree", "It is higher"), CHOICE.replace("Agree", "It is not higher")),
    ],
)
def test_replacement_before_signing_inherits_no_grade(
    harness, learner, publish, solve_unsigned, original, replacement
):
    solve_unsigned(original)
    for exercise, is_solved in ((replacement, False), (original, True)):
        publish(exercise)
        sign_records(harness.store, harness.course)
        change_count = harness.store.connection.total_changes
        sign_records(harness.store, harness.course)
        assert harness.store.connection.total_changes == change_count
        assert get_solved_flags(harness, learner) == (is_solved, is_solved)


@pytest.mark.parametrize(
    ("original", "edited"), [*EDITS, (CHOICE.replace("Agree", "Agre"), CHOICE)]
)
def test_edit_before_signing_keeps_grade(
    harness, learner, publish, solve_unsigned, original, edited
):
    solve_unsigned(original)
    publish(edited)
    sign_records(harness.store, harness.course)
    assert get_solved_flags(harness, learner) == (True, True)


def test_signing_skips_lessons_that_are_not_loaded(course, harness, learner, solve_unsigned):
    solve_unsigned(CHOICE)
    sign_records(harness.store, course)
    assert {record.signature for record in learner.list_records()} == {""}


def test_signing_accepts_every_built_in_exercise(course, harness, learner):
    for item_id in course.exercises:
        learner.send(f"/exercise {item_id}")
        learner.solve_item()
    records = learner.list_records()
    harness.store.connection.execute("update records set problem = ''")
    sign_records(harness.store, course)
    assert learner.list_records() == records
