"""A report as CSV: one row for each learner and exercise, for filtering and pivot tables."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator

from bot.reports.model import ExerciseState, LessonState, Report
from bot.reports.text_report import get_misconception_title
from bot.storage.report_queries import ExerciseStatistics, FirstOutcome
from content.datasets.csv_writer import encode_csv
from content.item import Item
from dialogs.views.dates import format_deadline

HEADER = (
    "Class",
    "Learner",
    "Lesson",
    "Due",
    "Lesson status",
    "Lesson finished (UTC)",
    "Exercise",
    "Exercise id",
    "Status",
    "First try",
    "Wrong answers",
    "Help used",
    "Opened the solution",
    "Solved (UTC)",
    "Last active (UTC)",
    "Latest wrong answer",
    "Slips",
    "Written explanation (not graded)",
    "learner_id",
    "Deadline",
    "Deadline (UTC)",
    "Required",
)

_LESSON_STATE_LABELS = {
    LessonState.NOT_STARTED: "not started",
    LessonState.IN_PROGRESS: "under way",
    LessonState.FINISHED: "finished",
    LessonState.FINISHED_LATE: "finished late",
}
_EXERCISE_STATE_LABELS = {
    ExerciseState.NOT_STARTED: "not started",
    ExerciseState.IN_PROGRESS: "under way",
    ExerciseState.STUCK: "stuck",
    ExerciseState.SKIPPED: "skipped",
    ExerciseState.SOLVED_AFTER_SOLUTION: "solved after the solution",
    ExerciseState.SOLVED: "solved",
}
_FIRST_OUTCOME_LABELS = {
    None: "",
    FirstOutcome.CORRECT: "right",
    FirstOutcome.CORRECT_WITH_HELP: "right with help",
    FirstOutcome.INCORRECT: "wrong",
    FirstOutcome.SOLUTION_VIEWED: "opened the solution",
}


def build_csv(reports: Iterable[Report]) -> bytes:
    """Return one CSV file that holds the rows of all `reports`."""
    return encode_csv([HEADER, *(row for report in reports for row in _iter_rows(report))])


def _iter_rows(report: Report) -> Iterator[tuple[object, ...]]:
    for lesson_report in report.lessons:
        for status in lesson_report.statuses:
            learner = status.learner
            assignment = learner.apply_extension(lesson_report.assignment)
            due_at = assignment.due.timestamp() if assignment.due else None
            deadline_cells = format_deadline(assignment), _format_timestamp(due_at)
            lesson_cells = (
                report.title,
                learner.label,
                lesson_report.lesson.title,
                assignment.due_date,
                _LESSON_STATE_LABELS[status.state],
                _format_timestamp(status.finished_at),
            )
            for item in lesson_report.lesson.exercises:
                statistics = learner.get_statistics(item)
                yield (
                    *lesson_cells,
                    item.title,
                    item.local_id,
                    _EXERCISE_STATE_LABELS[learner.get_exercise_state(item)],
                    _FIRST_OUTCOME_LABELS[statistics.first_outcome],
                    statistics.incorrect_count,
                    statistics.help_count,
                    "yes" if statistics.solution_viewed else "no",
                    _format_timestamp(statistics.solved_at),
                    _format_timestamp(statistics.last_active_at),
                    _format_last_incorrect_answer(statistics),
                    _format_diagnoses(statistics, item),
                    statistics.explanation,
                    learner.learner_id,
                    *deadline_cells,
                    "yes" if item in lesson_report.exercises else "no",
                )


def _format_last_incorrect_answer(statistics: ExerciseStatistics) -> str:
    if not statistics.last_incorrect_answer:
        return ""
    # Without the quotation marks, a spreadsheet would convert the answer 8/24 to a date.
    quoted = f"“{statistics.last_incorrect_answer}”"
    expected = statistics.last_expected_answer
    return f"{quoted} (key {expected})" if expected else quoted


def _format_diagnoses(statistics: ExerciseStatistics, item: Item) -> str:
    entries = []
    for candidates, count in Counter(statistics.diagnoses).most_common():
        titles = " or ".join(get_misconception_title(name, item) for name in candidates)
        entries.append(f"{titles} ×{count}" if count > 1 else titles)
    return ", ".join(entries)


def _format_timestamp(timestamp: float | None) -> str:
    return "" if timestamp is None else time.strftime("%Y-%m-%d %H:%M", time.gmtime(timestamp))
