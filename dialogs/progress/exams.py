"""Scores by skill, of one exam or of every exam in a learner's records."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from dialogs.state.exams import Exam, ExamMark
from dialogs.state.records import ActivityKind, ActivityRecord


class SkillScore(NamedTuple):
    """The points that the questions on one skill earned, out of one for each."""

    points: float
    question_count: int

    @property
    def share(self) -> float:
        return self.points / self.question_count


class ExamResult(NamedTuple):
    """One finished exam."""

    number: int
    finished_at: float
    scores: dict[str, SkillScore]  # by skill


def compute_scores(exam: Exam) -> dict[str, SkillScore]:
    return _sum_marks_by_skill(
        (each.skill, each.mark or ExamMark.UNANSWERED) for each in exam.questions
    )


def list_exam_results(records: Iterable[ActivityRecord]) -> list[ExamResult]:
    """Return the exams in one learner's `records`, which are oldest first."""
    records_by_exam = defaultdict(list)
    for record in records:
        if record.kind == ActivityKind.EXAM_MARK:
            records_by_exam[int(record.part), record.timestamp].append(record)
    return [
        ExamResult(
            *key, _sum_marks_by_skill((each.skills[0], ExamMark(each.text)) for each in marks)
        )
        for key, marks in records_by_exam.items()
    ]


def _sum_marks_by_skill(marks: Iterable[tuple[str, ExamMark]]) -> dict[str, SkillScore]:
    scores: dict[str, SkillScore] = {}
    for skill, mark in marks:
        points, question_count = scores.get(skill, (0, 0))
        scores[skill] = SkillScore(points + mark.points, question_count + 1)
    return scores
