from functools import partial, reduce

from dialogs.progress.learner_days import LearnerCalendar
from dialogs.progress.summary import apply_record, create_progress
from dialogs.state.records import ActivityKind, ActivityRecord, Verdict
from tests.support.dialog_harness import DAY_SECONDS


def create_record(kind, **fields):
    return ActivityRecord(0, 1, 1, kind, "anxiety", **fields)


def build_progress(records):
    return reduce(partial(apply_record, calendar=LearnerCalendar()), records, create_progress(1))


def test_progress_equals_fold_of_records(harness, learner):
    learner.send("/lesson belief")
    for index in range(len(harness.course.lessons["belief"].items)):
        if index % 3 == 0:
            learner.send("0.048")
        learner.solve_item()
        if learner.attempt.is_closed:
            learner.send("/next")
        harness.advance_time(DAY_SECONDS)
    assert len(learner.progress.solved) == 4
    assert build_progress(learner.list_records()) == learner.progress


def test_recent_misconceptions_keep_last_five_unambiguous():
    candidates = [*zip("abcdefc"), ("x", "y")]
    records = (create_record(ActivityKind.ANSWER, misconceptions=each) for each in candidates)
    assert build_progress(records).recent_misconceptions == tuple("bdefc")


def test_skipping_solved_exercise_changes_nothing():
    solved = create_record(ActivityKind.SOLVED, part="belief")
    assert build_progress([solved, create_record(ActivityKind.SKIPPED)]) == build_progress([solved])


def test_solving_after_solution_keeps_earlier_unaided_solve():
    unaided = create_record(ActivityKind.SOLVED, part="belief")
    aided = create_record(ActivityKind.SOLVED, part="belief", solution_viewed=True)
    assert build_progress([aided, aided]).solved_after_solution == {"anxiety"}
    assert build_progress([unaided, aided]).solved_after_solution == set()


def test_first_outcome_after_solution_updates_no_skill():
    record = create_record(
        ActivityKind.ANSWER,
        verdict=Verdict.RIGHT,
        skills=("two-way",),
        is_first_outcome=True,
        solution_viewed=True,
    )
    assert build_progress([record]).skills == {}
