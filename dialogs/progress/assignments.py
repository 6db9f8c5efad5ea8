"""How far a learner is in the work that their classes have set."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from content.course import Course
from dialogs.state import Assignment, Classroom, Progress
from dialogs.state.classes import ExamPhase


class WorkStatus(NamedTuple):
    """One assignment of one learner. An exam counts as one exercise."""

    classroom: Classroom
    assignment: Assignment
    solved_count: int
    exercise_count: int

    @property
    def key(self) -> str:
        return self.classroom.compute_assignment_key(self.assignment)

    @property
    def is_exam(self) -> bool:
        return self.assignment.lesson_id in ExamPhase

    @property
    def is_finished(self) -> bool:
        return self.solved_count == self.exercise_count


def list_work(
    course: Course, classes: Iterable[Classroom], progress: Progress, exam_keys: Container[str]
) -> list[WorkStatus]:
    """Return the work that can still be done. `exam_keys` are those of the finished exams."""
    statuses = []
    for classroom in classes:
        for assignment in classroom.assignments:
            if lesson := course.lessons.get(assignment.lesson_id):
                item_ids = assignment.select_exercise_ids([item.id for item in lesson.exercises])
                solved_count = len(progress.solved.intersection(item_ids))
                statuses.append(WorkStatus(classroom, assignment, solved_count, len(item_ids)))
        # The first exam closes when the second is set: it would no longer measure "before".
        exam = classroom.get_assignment(ExamPhase.AFTER) or classroom.get_assignment(
            ExamPhase.BEFORE
        )
        if exam and not course.lessons.keys().isdisjoint(exam.exam_lesson_ids):
            is_finished = classroom.compute_assignment_key(exam) in exam_keys
            status = WorkStatus(classroom, exam, int(is_finished), 1)
            index = len(statuses) if exam.lesson_id == ExamPhase.AFTER else 0
            statuses.insert(index, status)
    return statuses
