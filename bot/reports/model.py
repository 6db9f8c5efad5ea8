"""The values in a report, independent of any output format."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from hashlib import blake2s
from typing import NamedTuple

from bot.reports.class_upgrade import load_upgraded_class
from bot.reports.exam_change import ClassExams, load_class_exams
from bot.storage.report_queries import (
    ExerciseStatistics,
    FirstOutcome,
    ReplacedWork,
    ReportReader,
)
from bot.turn_runner import TERMINAL_USER_ID
from content.course import Course
from content.item import Item
from content.lesson import Lesson
from content.problem_signatures import is_same_problem
from content.scoped_ids import remove_scope
from dialogs.classes.roster import get_learner_id, get_name, get_name_suffix
from dialogs.courses import build_class_course
from dialogs.state import Assignment, Classroom, Membership

STUCK_INCORRECT_COUNT = 2

_NO_ACTIVITY = ExerciseStatistics()
_CORRECT_OUTCOMES = FirstOutcome.CORRECT, FirstOutcome.CORRECT_WITH_HELP


class ExerciseState(Enum):
    """How far a learner is in one exercise."""

    NOT_STARTED = auto()
    IN_PROGRESS = auto()
    STUCK = auto()
    SKIPPED = auto()
    SOLVED_AFTER_SOLUTION = auto()
    SOLVED = auto()


class LessonState(Enum):
    """How far a learner is in one lesson."""

    NOT_STARTED = auto()
    IN_PROGRESS = auto()
    FINISHED = auto()
    FINISHED_LATE = auto()


@dataclass(frozen=True)
class Learner:
    """A learner and their statistics."""

    user_id: int
    learner_id: str  # stable, and shown in place of `user_id`
    name: str
    name_suffix: str  # " (2)" for the second learner with this name; empty for the first
    statistics_by_item_id: Mapping[str, ExerciseStatistics]
    replaced_work: Sequence[ReplacedWork]
    member: Membership | None = None  # None in the report on all learners

    @property
    def label(self) -> str:
        return self.name + self.name_suffix

    @property
    def student_id(self) -> str:
        return self.member.student_id if self.member else ""

    def apply_extension(self, assignment: Assignment) -> Assignment:
        return assignment.apply_extension(self.member) if self.member else assignment

    def list_assigned_replaced_work(self, assignment: Assignment) -> list[ReplacedWork]:
        """Return the work on those of `assignment`'s problems that have since been replaced."""
        signatures = dict(zip(assignment.exercise_ids, assignment.signatures, strict=False))
        return [
            work
            for work in self.replaced_work
            if work.item_id in assignment.exercise_ids
            and is_same_problem(work.signature, signatures.get(work.item_id) or work.signature)
        ]

    def get_statistics(self, item: Item) -> ExerciseStatistics:
        return self.statistics_by_item_id.get(item.id, _NO_ACTIVITY)

    def get_exercise_state(self, item: Item) -> ExerciseState:
        statistics = self.get_statistics(item)
        if statistics.solved_without_solution:
            return ExerciseState.SOLVED
        if statistics.solved_at is not None:
            return ExerciseState.SOLVED_AFTER_SOLUTION
        if statistics.skipped:
            return ExerciseState.SKIPPED
        if statistics.unresolved_incorrect_count >= STUCK_INCORRECT_COUNT:
            return ExerciseState.STUCK
        return ExerciseState.IN_PROGRESS if statistics.started else ExerciseState.NOT_STARTED


class LessonStatus(NamedTuple):
    """One learner's progress in one lesson."""

    learner: Learner
    state: LessonState
    solved_count: int
    solved_after_solution_count: int  # included in `solved_count`
    finished_at: float | None


@dataclass(frozen=True)
class LessonReport:
    """Every learner's progress in one lesson."""

    lesson: Lesson
    assignment: Assignment  # one with no deadline and no exercise list if it is not assigned
    learners: Sequence[Learner]
    is_past_deadline: bool = False

    @cached_property
    def exercises(self) -> list[Item]:
        """The exercises that a learner must solve to finish."""
        items = self.lesson.exercises
        item_ids = self.assignment.select_exercise_ids([item.id for item in items])
        return [item for item in items if item.id in item_ids]

    @property
    def added_exercises(self) -> list[Item]:
        """The exercises that do not count, because the assignment did not have them."""
        return [item for item in self.lesson.exercises if item not in self.exercises]

    @property
    def removed_exercise_count(self) -> int:
        return len(set(self.assignment.exercise_ids) - {item.id for item in self.exercises})

    @property
    def replaced_exercises(self) -> list[Item]:
        """The exercises on whose earlier problem some learner had worked."""
        item_ids = {work.item_id for learner in self.learners for work in learner.replaced_work}
        return [item for item in self.lesson.exercises if item.id in item_ids]

    @cached_property
    def statuses(self) -> list[LessonStatus]:
        return [self._compute_status(learner) for learner in self.learners]

    def list_statuses(self, state: LessonState) -> list[LessonStatus]:
        return [status for status in self.statuses if status.state is state]

    def list_stuck_learners(self, item: Item) -> list[Learner]:
        """Return the learners who are stuck on `item` or skipped it, most wrong answers first."""
        states = ExerciseState.STUCK, ExerciseState.SKIPPED
        return sorted(
            (learner for learner in self.learners if learner.get_exercise_state(item) in states),
            key=lambda learner: -learner.get_statistics(item).unresolved_incorrect_count,
        )

    def _compute_status(self, learner: Learner) -> LessonStatus:
        exercises = [learner.get_statistics(item) for item in self.exercises]
        solved_times = [each.solved_at for each in exercises if each.solved_at is not None]
        unaided_count = sum(each.solved_without_solution for each in exercises)
        finished_at = max(solved_times) if len(solved_times) == len(exercises) else None
        # This matters if every assigned exercise has since been replaced.
        if (original_finished_at := self._find_original_finish_time(learner)) is not None:
            finished_at = min(original_finished_at, finished_at or original_finished_at)
        if finished_at is not None:
            is_late = finished_at >= learner.apply_extension(self.assignment).late_at
            state = LessonState.FINISHED_LATE if is_late else LessonState.FINISHED
        elif any(learner.get_statistics(item).started for item in self.lesson.items):
            state = LessonState.IN_PROGRESS
        else:
            state = LessonState.NOT_STARTED
        solved_count = len(solved_times)
        return LessonStatus(learner, state, solved_count, solved_count - unaided_count, finished_at)

    def _find_original_finish_time(self, learner: Learner) -> float | None:
        """Return when `learner` had solved every assigned exercise, including removed ones."""
        item_ids, statistics = self.assignment.exercise_ids, learner.statistics_by_item_id
        times = {item_id: statistics.get(item_id, _NO_ACTIVITY).solved_at for item_id in item_ids}
        # Once the deadline has passed, replacing a problem must not undo the work that was set.
        for work in learner.list_assigned_replaced_work(self.assignment):
            if self.is_past_deadline and work.solved_at:
                times[work.item_id] = min(work.solved_at, times[work.item_id] or work.solved_at)
        if None in times.values():
            return None
        return max(filter(None, times.values()), default=None)


class ExerciseActivity(NamedTuple):
    """The statistics of one learner on one exercise."""

    item: Item
    learner: Learner
    statistics: ExerciseStatistics


class FirstAttemptRate(NamedTuple):
    """How many learners have a first outcome on an exercise, and how many were correct."""

    item: Item
    correct_count: int
    learner_count: int


class MisconceptionCount(NamedTuple):
    """How often one misconception was diagnosed."""

    misconception_id: str
    learner_count: int
    answer_count: int
    items: Sequence[Item]  # most answers first


@dataclass(frozen=True)
class Report:
    """The report on one class, or on all learners."""

    title: str
    learners: Sequence[Learner]
    lessons: Sequence[LessonReport]
    has_assignments: bool  # if False, `lessons` are those that some learner has started
    orphaned_assignments: Sequence[Assignment]  # whose lessons are no longer in the course
    exams: ClassExams = frozendict()

    @property
    def missing_lesson_ids(self) -> list[str]:
        return [remove_scope(each.lesson_id) for each in self.orphaned_assignments]

    @property
    def is_class(self) -> bool:
        return all(learner.member for learner in self.learners)

    def iter_activity(self) -> Iterator[ExerciseActivity]:
        """Yield each pair of exercise and learner that has any record, in lesson order."""
        for lesson_report in self.lessons:
            for item in lesson_report.lesson.exercises:
                for learner in self.learners:
                    if statistics := learner.statistics_by_item_id.get(item.id):
                        yield ExerciseActivity(item, learner, statistics)

    def count_misconceptions(self) -> list[MisconceptionCount]:
        """Count the answers that have exactly one candidate misconception, most learners first."""
        user_ids: defaultdict[str, set[int]] = defaultdict(set)
        answer_counts: defaultdict[str, Counter[Item]] = defaultdict(Counter)
        for item, learner, statistics in self.iter_activity():
            for candidates, count in Counter(statistics.diagnoses).items():
                if len(candidates) == 1:
                    user_ids[candidates[0]].add(learner.user_id)
                    answer_counts[candidates[0]][item] += count
        counts = [
            MisconceptionCount(
                misconception_id,
                learner_count=len(user_ids[misconception_id]),
                answer_count=counts_by_item.total(),
                items=[item for item, _ in counts_by_item.most_common()],
            )
            for misconception_id, counts_by_item in answer_counts.items()
        ]
        return sorted(
            counts,
            key=lambda count: (-count.learner_count, -count.answer_count, count.misconception_id),
        )

    def count_ambiguous_answers(self) -> int:
        """Count the answers that have several candidate misconceptions, none confirmed."""
        return sum(
            len(candidates) > 1
            for _, _, statistics in self.iter_activity()
            for candidates in statistics.diagnoses
        )


def compute_first_attempt_rates(*reports: Report) -> list[FirstAttemptRate]:
    """Return a rate for each attempted exercise. A learner in several `reports` counts once."""
    is_correct: defaultdict[Item, dict[int, bool]] = defaultdict(dict)
    for report in reports:
        for item, learner, statistics in report.iter_activity():
            if statistics.first_outcome:
                is_correct[item][learner.user_id] = statistics.first_outcome in _CORRECT_OUTCOMES
    return [
        FirstAttemptRate(item, sum(by_user_id.values()), len(by_user_id))
        for item, by_user_id in is_correct.items()
    ]


def load_class_report(
    reader: ReportReader, course: Course, classroom: Classroom, now: float
) -> Report:
    """Load the report on the current members of `classroom`."""
    course = build_class_course(course, reader, classroom)
    classroom, members = load_upgraded_class(reader, course, classroom, now)
    learners = [
        Learner(
            member.user_id,
            get_learner_id(member),
            get_name(member),
            get_name_suffix(member),
            *_load_work(reader, course, member.user_id),
            member,
        )
        for member in sorted(members, key=lambda member: member.name_number)
    ]
    report = _build_report(course, classroom.name, learners, classroom.assignments, now)
    return replace(report, exams=load_class_exams(reader, classroom, members))


def load_all_learners_report(reader: ReportReader, course: Course) -> Report:
    """Load a report on every user with a record. Only class members have a stored name."""
    learners = [
        Learner(
            user_id,
            "U" + blake2s(str(user_id).encode(), digest_size=6).hexdigest(),
            "terminal" if user_id == TERMINAL_USER_ID else f"id {user_id}",
            "",
            *_load_work(reader, course, user_id),
        )
        for user_id in reader.list_learner_ids()
    ]
    return _build_report(course, "All learners", learners)


def _load_work(
    reader: ReportReader, course: Course, user_id: int
) -> tuple[dict[str, ExerciseStatistics], list[ReplacedWork]]:
    replaced_work = reader.list_replaced_work(user_id, course)
    return reader.load_exercise_statistics(user_id, replaced_work), replaced_work


def _build_report(
    course: Course,
    title: str,
    learners: Sequence[Learner],
    assignments: Sequence[Assignment] = (),
    now: float = 0,
) -> Report:
    learners = sorted(learners, key=lambda learner: learner.name.casefold())
    lessons, orphaned_assignments = [], []
    for assignment in assignments:
        if lesson := course.lessons.get(assignment.lesson_id):
            lessons.append(LessonReport(lesson, assignment, learners, now >= assignment.late_at))
        else:
            orphaned_assignments.append(assignment)
    has_assignments = bool(lessons)
    if not has_assignments:
        for lesson in course.lessons.values():
            lesson_report = LessonReport(lesson, Assignment(lesson.id), learners)
            if len(lesson_report.list_statuses(LessonState.NOT_STARTED)) < len(learners):
                lessons.append(lesson_report)
    return Report(title, learners, lessons, has_assignments, orphaned_assignments)
