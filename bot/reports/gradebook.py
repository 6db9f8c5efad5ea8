"""The gradebook: one row for each learner, with a percentage for each assignment."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from bot.reports.exam_change import ExamResults
from bot.reports.model import Learner, Report
from content.datasets.csv_writer import encode_csv
from content.scoped_ids import remove_scope
from dialogs.html import format_list, truncate_text
from dialogs.responses import GradebookFormat
from dialogs.state import Assignment
from dialogs.views.assignments import EXAM_TITLES

MAX_SCORE = 100

_STANDARD_HEADER = ("learner_id", "student_id", "name")
_CANVAS_HEADER = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
_CANVAS_POINTS_LABEL = "Points Possible"
_MAX_NAME_COUNT = 8
_MAX_NAME_LENGTH = 24


class ScoreColumn(NamedTuple):
    """The scores on one assignment."""

    title: str
    scores: dict[str, float]  # by `Learner.learner_id`


class Gradebook(NamedTuple):
    """The learners and assignments of one or more classes."""

    learners: Sequence[Learner]
    columns: Sequence[ScoreColumn]

    def list_unidentified_learners(self) -> list[Learner]:
        """Return the learners whose `student_id` is empty, or is also another learner's."""
        counts = Counter(learner.student_id.casefold() for learner in self.learners)
        return [
            learner
            for learner in self.learners
            if not learner.student_id or counts[learner.student_id.casefold()] > 1
        ]

    def format_scores(self, learner: Learner) -> list[str]:
        """Return a cell for each column. It is empty if the column is another class's."""
        scores = (column.scores.get(learner.learner_id) for column in self.columns)
        return ["" if score is None else f"{round(score, 2):g}" for score in scores]


def build_gradebook(reports: Sequence[Report]) -> Gradebook:
    """Combine `reports`. With several, each column's title starts with its class's name."""
    titles = [*_STANDARD_HEADER, *_CANVAS_HEADER]
    columns = []
    for report in reports:
        for title, scores in _list_columns(report):
            base = f"{report.title}: {title}" if len(reports) > 1 else title
            # Canvas would read a suffix "(2)" as an assignment's id.
            candidates = (base if number == 1 else f"{base} #{number}" for number in count(1))
            titles.append(next(each for each in candidates if each not in titles))
            columns.append(ScoreColumn(titles[-1], scores))
    return Gradebook([learner for report in reports for learner in report.learners], columns)


def encode_gradebook(gradebook: Gradebook, file_format: GradebookFormat) -> bytes:
    if file_format is GradebookFormat.CANVAS:
        return encode_csv(_build_canvas_rows(gradebook))
    learners = gradebook.learners
    if file_format is GradebookFormat.MOODLE:
        # Moodle gives the scores of a row with no id to the student of the previous row.
        omitted_ids = {each.learner_id for each in gradebook.list_unidentified_learners()}
        learners = [each for each in learners if each.learner_id not in omitted_ids]
    header = (*_STANDARD_HEADER, *(column.title for column in gradebook.columns))
    rows = (
        (each.learner_id, each.student_id, each.label, *gradebook.format_scores(each))
        for each in learners
    )
    return encode_csv([header, *rows])


def describe_unidentified_learners(gradebook: Gradebook, file_format: GradebookFormat) -> str:
    """Return a plain-text warning about missing and duplicate student ids, if there is any."""
    learners = gradebook.list_unidentified_learners()
    uses_ids = any(learner.student_id for learner in gradebook.learners)
    if not learners or not (uses_ids or file_format is GradebookFormat.MOODLE):
        return ""
    names = [truncate_text(each.label, _MAX_NAME_LENGTH) for each in learners[:_MAX_NAME_COUNT]]
    if hidden_count := len(learners) - len(names):
        names.append(f"{hidden_count} more")
    consequence = {
        GradebookFormat.STANDARD: "",
        GradebookFormat.MOODLE: " They are left out of this file.",
        GradebookFormat.CANVAS: " Canvas will ask you who they are.",
    }[file_format]
    return f"No id, or the same id as someone else: {format_list(names)}.{consequence}"


def _build_canvas_rows(gradebook: Gradebook) -> list[Sequence[object]]:
    columns = gradebook.columns
    rows: list[Sequence[object]] = [
        (*_CANVAS_HEADER, *(column.title for column in columns)),
        (_CANVAS_POINTS_LABEL, "", "", "", "", *(MAX_SCORE for _ in columns)),
    ]
    unidentified_ids = {each.learner_id for each in gradebook.list_unidentified_learners()}
    has_student_ids = any(learner.student_id for learner in gradebook.learners)
    for learner in gradebook.learners:
        name = learner.label.replace(_CANVAS_POINTS_LABEL, _CANVAS_POINTS_LABEL.lower())
        if has_student_ids:  # Canvas falls back on the name, which could be a classmate's
            name = f"{name} [{learner.learner_id}]"
        student_id = "" if learner.learner_id in unidentified_ids else learner.student_id
        # Canvas tries both columns, so the id may be of either kind.
        rows.append((name, "", student_id, student_id, "", *gradebook.format_scores(learner)))
    return rows


def _list_columns(report: Report) -> list[ScoreColumn]:
    def build_column(
        title: str, assignment: Assignment, item_ids: Sequence[str], *, is_past_deadline: bool
    ) -> ScoreColumn:
        scores = {
            learner.learner_id: _compute_score(learner, assignment, item_ids, is_past_deadline)
            for learner in report.learners
        }
        return ScoreColumn(title, scores)

    # With no assignment, a report's lessons are only those that somebody has started.
    lessons = report.lessons if report.has_assignments or not report.is_class else ()
    columns = [
        build_column(
            each.lesson.title,
            each.assignment,
            [item.id for item in each.exercises],
            is_past_deadline=each.is_past_deadline,
        )
        for each in lessons
    ]
    # Deleting a lesson must not delete the grades that it earned.
    columns += [
        build_column(remove_scope(each.lesson_id), each, each.exercise_ids, is_past_deadline=True)
        for each in report.orphaned_assignments
        if each.exercise_ids
    ]
    for phase, exam in report.exams.items():
        scores = {each.learner_id: _compute_exam_score(each, exam) for each in report.learners}
        columns.append(ScoreColumn(EXAM_TITLES[phase], scores))
    return columns


def _compute_exam_score(learner: Learner, exam: ExamResults) -> float:
    result = exam.results_by_user_id.get(learner.user_id)
    if not result or result.finished_at >= learner.apply_extension(exam.assignment).late_at:
        return 0
    scores = result.scores.values()
    points = sum(each.points for each in scores)
    return MAX_SCORE * points / sum(each.question_count for each in scores)


def _compute_score(
    learner: Learner, assignment: Assignment, item_ids: Sequence[str], is_past_deadline: bool
) -> float:
    """Return the higher of the scores on `item_ids` and on the exercises as they were assigned."""
    late_at = learner.apply_extension(assignment).late_at

    def is_on_time(timestamp: float | None) -> bool:
        return timestamp is not None and timestamp < late_at

    earned_ids = {
        item_id
        for item_id, statistics in learner.statistics_by_item_id.items()
        if is_on_time(statistics.solved_without_solution_at)
    }
    if is_past_deadline:
        earned_ids.update(
            work.item_id
            for work in learner.list_assigned_replaced_work(assignment)
            if is_on_time(work.solved_without_solution_at)
        )
    return max(
        _compute_percentage(earned_ids, item_ids),
        _compute_percentage(earned_ids, assignment.exercise_ids),
    )


def _compute_percentage(earned_ids: Iterable[str], item_ids: Sequence[str]) -> float:
    return MAX_SCORE * len(set(item_ids).intersection(earned_ids)) / max(len(item_ids), 1)
