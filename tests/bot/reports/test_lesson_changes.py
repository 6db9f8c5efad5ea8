"""An assignment is judged by the exercises that its lesson had."""

import pytest

from bot.reports.class_upgrade import upgrade_stored_classes
from bot.reports.model import LessonState
from dialogs.state import Assignment, Classroom
from dialogs.turn import DeleteUser
from tests.bot.reports.conftest import CLASS_CODE, TEACHER_ID

EXERCISE_IDS = ("anxiety", "ballot", "fans", "guessers")  # those of the lesson "belief"
DAY = 86_400
FINISHED, LATE, UNDER_WAY = LessonState.FINISHED, LessonState.FINISHED_LATE, LessonState.IN_PROGRESS


def create_class(harness, exercise_ids, **fields):
    assignment = Assignment("belief", "2027-03-01", exercise_ids=exercise_ids, **fields)
    harness.save(Classroom(CLASS_CODE, TEACHER_ID, "Teacher", "Stats", (assignment,)))
    harness.add_members({11: "A", 12: "B", 13: "C"})


def list_states(harness):
    return [status.state for status in harness.load_report().lessons[0].statuses]


@pytest.mark.parametrize(
    ("assigned_ids", "expected_required"),
    [
        (EXERCISE_IDS[:3], ["yes", "yes", "yes", "no"]),
        ((*EXERCISE_IDS, "removed"), ["yes"] * 4),
        (("removed", *EXERCISE_IDS[1:]), ["no", "yes", "yes", "yes"]),
        (("removed", "also-removed"), ["yes"] * 4),
    ],
    ids=["added", "removed", "renamed", "all-replaced"],
)
def test_lesson_edit_keeps_finishers(harness, assigned_ids, expected_required):
    create_class(harness, assigned_ids)
    harness.record_solved(11, *assigned_ids)
    harness.record_solved(13, "ballot")
    harness.now += 7 * DAY
    harness.record_solved(12, *assigned_ids)
    harness.record_solved(11, *EXERCISE_IDS)

    assert list_states(harness) == [FINISHED, LATE, UNDER_WAY]
    rows = harness.read_csv_rows()
    assert [rows["A", item_id]["Required"] for item_id in EXERCISE_IDS] == expected_required


def test_removed_exercise_is_not_required(harness):
    create_class(harness, (*EXERCISE_IDS, "removed"))
    harness.record_solved(11, *EXERCISE_IDS)
    [lesson] = harness.load_report().lessons
    assert (lesson.statuses[0].state, lesson.removed_exercise_count) == (FINISHED, 1)


def test_deadline_includes_its_minute_in_its_zone(harness):
    create_class(harness, ("fans",), due_minute_of_day=17 * 60, time_zone="America/Los_Angeles")
    harness.now += 16 * 3600 + 59  # 01:00:59 UTC on 2 March
    harness.record_solved(11, "fans")
    harness.now += 1
    harness.record_solved(12, "fans")

    assert list_states(harness)[:2] == [FINISHED, LATE]
    row = harness.read_csv_rows()["A", "fans"]
    assert (row["Due"], row["Deadline (UTC)"]) == ("2027-03-01", "2027-03-02 01:00")


@pytest.mark.parametrize(
    ("finisher_ids", "solved_count", "opener_ids", "elapsed_days", "expected_state"),
    [
        ([11, 12], 3, [], 7, FINISHED),
        ([11, 12], 3, [13], 7, UNDER_WAY),
        ([11, 12], 3, [], 0, UNDER_WAY),
        ([11, 12], 2, [], 7, UNDER_WAY),
        ([11], 3, [], 7, UNDER_WAY),
    ],
    ids=["added-later", "opened-in-time", "not-yet-due", "half-unopened", "one-learner"],
)
def test_released_assignment_excludes_only_evidently_later_exercises(
    harness, finisher_ids, solved_count, opener_ids, elapsed_days, expected_state
):
    create_class(harness, ())
    for user_id in finisher_ids:
        harness.record_solved(user_id, *EXERCISE_IDS[:solved_count])
    for user_id in opener_ids:
        harness.record(user_id, "opened", EXERCISE_IDS[-1])
    harness.now += elapsed_days * DAY
    assert list_states(harness)[0] == expected_state


def test_upgrade_fixes_exercises_and_learner_ids(harness, store, course):
    harness.create_class("belief", "missing")
    harness.add_members({11: "Sam", 12: "Sam"})
    learner_id = harness.read_csv_rows()["Sam (2)", "fans"]["learner_id"]
    upgrade_stored_classes(store, course, harness.now)
    harness.save(DeleteUser(11))

    assignments = store.get_classroom(CLASS_CODE).assignments
    assert [each.exercise_ids for each in assignments] == [EXERCISE_IDS, ()]
    assert harness.read_csv_rows()["Sam (2)", "fans"]["learner_id"] == learner_id
