import random
from collections import Counter, defaultdict

from bot.reports.model import ExerciseState, LessonState, compute_first_attempt_rates
from bot.storage.report_queries import FirstOutcome
from dialogs.progress.learner_days import LearnerCalendar
from dialogs.progress.summary import apply_record
from dialogs.state import Progress

EXERCISE_IDS = ("anxiety", "ballot", "fans", "guessers")  # those of the lesson "belief"
GROUP_CHAT_ID = -5
HOUR = 3600


def summarize_rates(*reports):
    rates = compute_first_attempt_rates(*reports)
    return {rate.item.id: (rate.correct_count, rate.learner_count) for rate in rates}


def summarize_misconceptions(report):
    return {
        count.misconception_id: (count.learner_count, count.answer_count)
        for count in report.count_misconceptions()
    }


def test_lesson_states_with_deadline_in_last_time_zone(harness, course):
    harness.create_class("belief", due_date="2027-03-01", A=11, B=12, C=13, D=14, E=15)
    harness.record_solved(11, *EXERCISE_IDS[:3])
    harness.record_solved(12, *EXERCISE_IDS[:3])
    harness.record_solved(13, "fans", "fans")
    harness.record_solved(14, *EXERCISE_IDS, part="", is_variant=True)  # in /practice
    harness.record(15, "read", course.lessons["belief"].cards[0].id)
    harness.now += 27 * HOUR - 1  # a second before noon UTC on 2 March
    harness.record_solved(11, "guessers")
    harness.now += 2
    harness.record_solved(12, "guessers")
    harness.record_solved(11, "guessers")

    [lesson] = harness.load_report().lessons
    assert [(status.state, status.solved_count) for status in lesson.statuses] == [
        (LessonState.FINISHED, 4),
        (LessonState.FINISHED_LATE, 4),
        (LessonState.IN_PROGRESS, 1),
        (LessonState.NOT_STARTED, 0),
        (LessonState.IN_PROGRESS, 0),
    ]
    rows = harness.read_csv_rows()
    assert rows["B", "fans"]["Lesson status"] == "finished late"
    assert rows["A", "fans"]["Lesson finished (UTC)"] == "2027-03-02 11:59"


def test_solved_after_solution_until_solved_without_it(harness):
    harness.create_class("belief", A=11)
    harness.record_solved(11, "anxiety", "ballot", solution_viewed=True)
    harness.record_solved(11, "ballot", is_variant=True)

    [status] = harness.load_report().lessons[0].statuses
    assert (status.solved_count, status.solved_after_solution_count) == (2, 1)
    rows = harness.read_csv_rows()
    labels = [rows["A", item_id]["Status"] for item_id in EXERCISE_IDS[:3]]
    assert labels == ["solved after the solution", "solved", "not started"]


def test_stuck_after_skip_or_two_unresolved_incorrect_answers(harness, course):
    harness.create_class("belief", A=11, B=12, C=13, D=14, E=15, F=16, G=17)
    for user_id, incorrect_count in {11: 2, 12: 1, 13: 2, 14: 2}.items():
        for _ in range(incorrect_count):
            harness.record_incorrect(user_id, "fans")
    harness.record(12, "answer", "fans", verdict="retry")
    harness.record_solved(13, "fans")
    harness.record_solved(14, "fans", part="", is_variant=True)
    harness.record_incorrect(14, "fans")
    harness.record(15, "skipped", "fans")
    harness.record(16, "skipped", "fans")
    harness.record_solved(16, "fans")
    harness.record_incorrect(17, "fans", chat_id=GROUP_CHAT_ID)
    harness.record_incorrect(17, "fans", chat_id=GROUP_CHAT_ID)

    [lesson], item = harness.load_report().lessons, course.exercises["fans"]
    assert [
        (learner.name, learner.get_exercise_state(item))
        for learner in lesson.list_stuck_learners(item)
    ] == [("A", ExerciseState.STUCK), ("E", ExerciseState.SKIPPED)]


def test_first_outcome_is_earliest_in_private_chat(harness, course):
    harness.create_class("belief", A=11, B=12, C=13, D=14, E=15, F=16)
    harness.record_incorrect(11, "fans", is_first_outcome=True)
    harness.record_solved(11, "fans", is_first_outcome=True, is_variant=True)
    harness.record_solved(12, "fans", is_first_outcome=True)
    harness.record_incorrect(12, "fans", is_first_outcome=True, is_variant=True)
    harness.record(13, "solution", "fans", is_first_outcome=True)
    harness.record_solved(14, "fans", is_first_outcome=True, used_help=True)
    harness.record(15, "answer", "fans", GROUP_CHAT_ID, verdict="wrong", is_first_outcome=True)
    harness.record_solved(15, "fans")
    harness.record(16, "answer", "fans", verdict="retry")
    harness.record(16, "solution", "fans", GROUP_CHAT_ID, is_first_outcome=True)
    harness.record_solved(16, "fans", solution_viewed=True)

    report, item = harness.load_report(), course.exercises["fans"]
    assert [learner.get_statistics(item).first_outcome for learner in report.learners] == [
        FirstOutcome.INCORRECT,
        FirstOutcome.CORRECT,
        FirstOutcome.SOLUTION_VIEWED,
        FirstOutcome.CORRECT_WITH_HELP,
        FirstOutcome.CORRECT,
        None,
    ]
    assert summarize_rates(report) == {"fans": (3, 5)}
    rows = harness.read_csv_rows()
    labels = [rows[name, "fans"]["First try"] for name in "ABCDEF"]
    assert labels == ["wrong", "right", "opened the solution", "right with help", "right", ""]


def test_ambiguous_misconception_counted_only_when_confirmed(harness):
    harness.create_class("belief", A=11, B=12)
    harness.record_incorrect(11, "fans", "odds", "complement")
    harness.record_incorrect(12, "fans", "odds", "complement")
    harness.record_incorrect(11, "fans", "odds", "prior-only")
    harness.record(11, "help", "fans")
    harness.record(11, "slip", "fans", misconceptions=("odds",))
    harness.record_incorrect(11, "ballot", "odds")
    harness.record_incorrect(12, "fans", "removed-id")

    report = harness.load_report()
    assert summarize_misconceptions(report) == {"odds": (1, 2), "removed-id": (1, 1)}
    assert report.count_ambiguous_answers() == 2
    titles = harness.read_csv_rows()["A", "fans"]["Slips"].split(", ")
    assert sorted(titles) == ["Odds for a share", "Odds for a share or Complement"]


def test_report_matches_direct_count_of_random_records(harness):
    rng, user_ids = random.Random(1), range(11, 71)
    member_ids = user_ids[:40]
    harness.create_class("belief", **{f"L{user_id}": user_id for user_id in member_ids})
    records = []
    for _ in range(900):
        kind = rng.choice(["answer", "answer", "solved", "solution", "skipped"])
        fields = {}
        if kind == "answer":
            candidates = rng.sample(["odds", "complement", "prior-only"], rng.randrange(3))
            fields |= {"verdict": "wrong", "misconceptions": tuple(candidates)}
        elif kind == "solved":
            lesson_id = rng.choice(["belief", "belief", ""])
            fields |= {"part": lesson_id, "solution_viewed": rng.random() < 0.3}
        user_id, item_id = rng.choice(user_ids), rng.choice(EXERCISE_IDS)
        records.append(harness.build_record(user_id, kind, item_id, **fields))
    harness.save(*records)

    first_outcomes, diagnosed_user_ids = {}, defaultdict(list)
    progress = {user_id: Progress(user_id) for user_id in member_ids}
    for record in (record for record in records if record.user_id in member_ids):
        progress[record.user_id] = apply_record(progress[record.user_id], record, LearnerCalendar())
        if record.kind != "skipped":
            is_correct = None if record.solution_viewed else record.kind == "solved"
            first_outcomes.setdefault((record.user_id, record.item_id), is_correct)
        if len(record.misconceptions) == 1:
            diagnosed_user_ids[record.misconceptions[0]].append(record.user_id)
    counts = Counter((item_id, is_correct) for (_, item_id), is_correct in first_outcomes.items())

    report = harness.load_report()
    assert summarize_rates(report) == {
        item_id: (counts[item_id, True], counts[item_id, True] + counts[item_id, False])
        for item_id in EXERCISE_IDS
    }
    assert summarize_misconceptions(report) == {
        misconception_id: (len(set(ids)), len(ids))
        for misconception_id, ids in diagnosed_user_ids.items()
    }
    assert {
        status.learner.user_id: (status.solved_count, status.solved_after_solution_count)
        for status in report.lessons[0].statuses
    } == {
        user_id: (len(summary.solved), len(summary.solved_after_solution))
        for user_id, summary in progress.items()
    }


def test_pooled_rates_count_shared_learner_once(harness):
    harness.create_class("belief", A=11)
    harness.create_class("belief", code="other", A=11, B=12)
    harness.record_solved(11, "fans", is_first_outcome=True)
    harness.record_incorrect(12, "fans", is_first_outcome=True)
    assert summarize_rates(harness.load_report(), harness.load_report("other")) == {"fans": (1, 2)}


def test_only_latest_explanation_reported(harness):
    harness.create_class("updating", A=11)
    harness.record(11, "written", "manager", text="first")
    harness.record(11, "written", "manager", text="second")
    [activity] = harness.load_report().iter_activity()
    assert activity.statistics.explanation == "second"


def test_no_assignments_covers_lessons_started_by_members(harness):
    harness.create_class(A=11)
    harness.record_solved(99, "fans", is_first_outcome=True)
    assert harness.load_report().lessons == []
    harness.record_incorrect(11, "supplier", is_first_outcome=True)
    report = harness.load_report()
    assert [lesson_report.lesson.id for lesson_report in report.lessons] == ["updating"]
    assert not report.has_assignments


def test_removed_lessons_and_exercises_ignored(harness):
    harness.create_class("old-lesson", "belief", A=11)
    harness.record_incorrect(11, "old-exercise", "odds", is_first_outcome=True)
    harness.record_solved(11, "old-exercise", "fans")
    report = harness.load_report()
    assert report.missing_lesson_ids == ["old-lesson"]
    assert [status.solved_count for status in report.lessons[0].statuses] == [1]
    assert (summarize_misconceptions(report), summarize_rates(report)) == ({}, {"fans": (1, 1)})


def test_variant_starts_lesson_only_if_opened_in_lesson(harness):
    harness.create_class("belief", A=11, B=12)
    for user_id, mode in ((11, "lesson"), (12, "practice")):
        harness.record(user_id, "opened", "anxiety", part=mode, is_variant=True)
        harness.record_incorrect(user_id, "anxiety", is_variant=True)

    [lesson] = harness.load_report().lessons

    states = [status.state for status in lesson.statuses]
    assert states == [LessonState.IN_PROGRESS, LessonState.NOT_STARTED]
