"""Assigned exams, and the change between them."""

import math
from itertools import product

import pytest

from bot.reports.exam_change import compute_change, compute_interval, list_score_pairs
from bot.reports.exam_report import format_exams, iter_exam_rows
from bot.reports.model import load_class_report
from bot.storage.report_queries import ReportReader
from dialogs.actions.assignments import OpenAssignedExam
from dialogs.actions.classes import JoinClass
from dialogs.actions.exams import FinishExam, StartExam
from dialogs.attempts import AttemptView
from dialogs.progress.exams import SkillScore
from dialogs.views.assignments import AssignmentNotice
from dialogs.views.exams.notices import ExamNotice
from tests.support.dialog_harness import DialogHarness, get_correct_answer


class ExamClass:
    """A class of six learners, whose first exam is set."""

    def __init__(self, course):
        self.course, self.harness = course, DialogHarness(course)
        self.teacher = self.harness.create_user(10)
        self.teacher.send("/class Stats")
        self.code = self.harness.store.list_taught_classes(10)[0].code
        self.learners = [self.harness.create_user(user_id) for user_id in range(1, 7)]
        for learner in self.learners:
            learner.send(f"/start c-{self.code}")
            learner.press(JoinClass)
        self.teacher.send("/assign exam before belief")

    def take_exam(self, learner, *, is_correct, command="/exam", start=OpenAssignedExam):
        self.harness.advance_time(60)
        learner.send(command)
        learner.press(start)
        while (exam := learner.chat_state.exam).question_index is not None:
            attempt = exam.questions[exam.question_index].attempt
            view = AttemptView(self.course.items[attempt.item_id], attempt)
            is_answered = any(question.answers for question in exam.questions)
            if is_correct:
                learner.send(get_correct_answer(view))
            else:
                learner.send("0.00123" if view.is_numeric and not is_answered else "/skip")
        learner.press(FinishExam)

    def load_report(self):
        store = self.harness.store
        reader, classroom = ReportReader(store.connection), store.get_classroom(self.code)
        return load_class_report(reader, self.course, classroom, self.harness.now)


@pytest.fixture
def exam_class(course):
    return ExamClass(course)


def test_report_pairs_only_assigned_exams_of_same_learner(exam_class):
    first, *others, last = exam_class.learners
    for learner in (first, *others):
        exam_class.take_exam(learner, is_correct=learner is first)
    exam_class.take_exam(others[0], is_correct=True, command="/exam belief", start=StartExam)
    exam_class.teacher.send("/assign exam after")
    for learner in (first, *others, last):
        exam_class.take_exam(learner, is_correct=learner is not last)

    report = exam_class.load_report()
    pairs = list_score_pairs(report.exams)

    assert all(before.keys() == after.keys() for before, after in pairs)
    for skill in pairs[0][0]:
        assert compute_change(pairs, [skill])[:3] == (5, pytest.approx(0.2), 1)
    assert "20% → 100%: +80 (" in format_exams(report)
    assert len(list(iter_exam_rows(report))) == 1 + 11 * len(pairs[0][0])


def test_assigned_exam_is_taken_once_and_closes(exam_class):
    first, second = exam_class.learners[:2]
    teacher, button = exam_class.teacher, first.find_button(OpenAssignedExam)
    assert teacher.send("/assign exam after").codes == [AssignmentNotice.FIRST_EXAM_NOT_TAKEN]
    exam_class.take_exam(first, is_correct=False)
    assert first.press(button).codes == [ExamNotice.ALREADY_TAKEN]

    assert teacher.send("/assign exam after odds").codes == [AssignmentNotice.EXAM_SCOPE_DIFFERS]
    teacher.send("/assign exam after")

    assert second.press(button).codes == [ExamNotice.NO_LONGER_SET]


def test_withdrawn_exam_keeps_results_when_set_again(exam_class):
    exam_class.take_exam(exam_class.learners[0], is_correct=True)
    exam_class.teacher.send("/assign exam before off")
    assert not exam_class.load_report().exams

    exam_class.teacher.send("/assign exam before belief")

    (exam,) = exam_class.load_report().exams.values()
    assert list(exam.results_by_user_id) == [1]


def test_compute_change_compares_only_shared_skills():
    full, zero = SkillScore(2, 2), SkillScore(0, 1)
    pairs = [({"a": zero, "b": zero}, {"a": full}), ({"a": zero}, {"b": full})]

    assert compute_change(pairs, ["a", "b"]) == (1, 0, 1, None)
    assert compute_change(pairs, ["b"]) is None


def test_compute_interval_matches_worked_example():
    # The mean is 5/12, the variance 8/12 - 25/144, and t with 9 degrees of freedom is 2.262.
    interval = compute_interval([1] * 6 + [0] * 3 + [-1])

    assert interval == pytest.approx((-0.042, 0.875), abs=0.001)


@pytest.mark.parametrize("pair_count", [5, 8, 15, 30])
def test_compute_interval_covers_true_change(pair_count):
    """Enumerate every class of this size, with one question for the skill in each exam."""
    intervals = {
        (ups, downs): compute_interval([1] * ups + [-1] * downs + [0] * (pair_count - ups - downs))
        for ups in range(pair_count + 1)
        for downs in range(pair_count + 1 - ups)
    }
    for up, down in product([0.05, 0.1, 0.25, 0.4, 0.6], [0.02, 0.1, 0.25, 0.35]):
        coverage = sum(
            math.comb(pair_count, ups)
            * math.comb(pair_count - ups, downs)
            * up**ups
            * down**downs
            * (1 - up - down) ** (pair_count - ups - downs)
            for (ups, downs), (lower, upper) in intervals.items()
            if lower <= up - down <= upper
        )
        assert coverage >= 0.94, (up, down)
