"""The state of teachers' classes."""

from datetime import datetime, timedelta
from enum import StrEnum
from zlib import crc32

from msgspec import field
from msgspec.structs import replace

from dialogs.state.base import StoredStruct
from dialogs.state.time_zones import TimeZone, get_tzinfo, to_local_time

CLASS_CODE_LENGTH = 12


class ExamPhase(StrEnum):
    """Which of a class's two exams is meant. No lesson's id has a dot."""

    BEFORE = "exam.before"
    AFTER = "exam.after"


class AssignmentOptions(StoredStruct, frozen=True):
    """The options that were typed with /assign. None keeps an option as it is."""

    lesson_id: str = field(name="lesson")
    has_own_numbers: bool | None = field(default=None, name="own_numbers")
    attempt_limit: int | None = field(default=None, name="attempts")
    holds_solutions: bool | None = field(default=None, name="hold")
    exam_query: str = field(default="", name="exam")  # a lesson's id, or the whole course


class Assignment(StoredStruct, frozen=True):
    """A lesson or an exam that a class is asked to complete."""

    lesson_id: str = field(name="lesson")
    due_date: str | None = field(default=None, name="due")  # in ISO format
    # 0.1.0 stored only a date, which ends when it has ended in every time zone.
    due_minute_of_day: int = field(default=24 * 60 - 1, name="minute")
    time_zone: TimeZone = field(default=-12 * 60, name="zone")
    # The lesson's exercises when it was assigned. Empty if 0.1.0 stored the assignment.
    exercise_ids: tuple[str, ...] = field(default=(), name="exercises")
    # One for each of those. It is "" if 0.1.0 may have assigned another problem under that id.
    signatures: tuple[str, ...] = field(default=(), name="problems")
    has_own_numbers: bool = field(default=False, name="own_numbers")  # for each learner
    # Of wrong answers to one exercise, until the deadline. 0 means no limit.
    attempt_limit: int = field(default=0, name="attempts")
    holds_solutions: bool = field(default=False, name="hold")  # until the deadline
    limited_at: float = 0  # earlier wrong answers do not count towards `attempt_limit`
    sends_reminder: bool = field(default=False, name="reminds")  # 0.1.0's assignments do not
    # What an exam covers. Its `lesson_id` is an `ExamPhase`.
    exam_lesson_ids: tuple[str, ...] = field(default=(), name="exam_lessons")
    exam_skills: tuple[str, ...] = ()

    @property
    def has_options(self) -> bool:
        return self.has_own_numbers or self.holds_solutions or self.attempt_limit > 0

    @property
    def due(self) -> datetime | None:
        """The start of the last minute in which work is on time, in `time_zone`."""
        if self.due_date is None:
            return None
        midnight = datetime.fromisoformat(self.due_date).replace(tzinfo=get_tzinfo(self.time_zone))
        return midnight + timedelta(minutes=self.due_minute_of_day)

    @property
    def late_at(self) -> float:
        """The Unix time from which work is late. It is infinite if there is no due date."""
        return due.timestamp() + 60 if (due := self.due) else float("inf")

    def apply_extension(self, member: Membership) -> Assignment:
        """Return the assignment with the `due` and `late_at` that apply to `member`."""
        due_at = member.extensions.get(self.lesson_id, 0)
        return self if due_at < self.late_at else self.move_deadline(due_at)

    def move_deadline(self, due_at: float) -> Assignment:
        """Return the assignment with the Unix time `due_at` as its `due`."""
        due = to_local_time(due_at, self.time_zone)
        minute_of_day = due.hour * 60 + due.minute
        return replace(self, due_date=due.date().isoformat(), due_minute_of_day=minute_of_day)

    def select_exercise_ids(self, lesson_exercise_ids: list[str]) -> list[str]:
        """Return those of the lesson's current exercises that were assigned, or else all."""
        assigned_ids = [each for each in lesson_exercise_ids if each in self.exercise_ids]
        return assigned_ids or lesson_exercise_ids


class StudentIdKind(StrEnum):
    """What a class asks its learners to identify themselves by."""

    ID = "id"
    EMAIL = "email"


class LeftAssignment(Assignment, frozen=True):
    """A learner's copy of an assignment, whose options still apply after they leave its class."""

    class_code: str = field(default="", name="classroom")


class CoTeacher(StoredStruct, frozen=True):
    """A teacher of a class who does not own it."""

    user_id: int = field(name="user")
    name: str
    number: int  # never reused in the class


class TeacherInvitation(StoredStruct, frozen=True):
    """The one link by which someone can become a co-teacher."""

    code: str  # the class's code, a hyphen and a secret
    expires_at: float


class RemovedLearner(StoredStruct, frozen=True):
    """Someone whom a teacher removed, and who cannot join again."""

    user_id: int = field(name="user")
    learner_number: int
    label: str


def parse_class_code(link_code: str) -> str:
    """Return the `Classroom.code` in a `Classroom.join_code` or a `TeacherInvitation.code`."""
    return link_code.partition("-")[0]


class Classroom(StoredStruct, frozen=True):
    """A teacher's class."""

    code: str  # random, because it is the first `join_code`
    teacher_id: int = field(name="teacher")  # the owner
    teacher_name: str
    name: str
    assignments: tuple[Assignment, ...] = ()
    link_secret: str = ""  # empty until the link is replaced
    co_teachers: tuple[CoTeacher, ...] = ()
    last_teacher_number: int = 0
    teacher_invitation: TeacherInvitation | None = None
    removed_learners: tuple[RemovedLearner, ...] = ()
    id_kind: StudentIdKind | None = None
    message_times: tuple[float, ...] = ()  # of the teachers' latest messages, oldest first
    last_learner_number: int = 0
    # Checksums of the labels of members who left, which no other learner may get.
    reserved_labels: frozenset[int] = frozenset()
    exams: tuple[Assignment, ...] = ()  # at most one for each `ExamPhase`

    @property
    def all_assignments(self) -> tuple[Assignment, ...]:
        return (*self.assignments, *self.exams)

    def get_assignment(self, lesson_id: str) -> Assignment | None:
        return next((each for each in self.all_assignments if each.lesson_id == lesson_id), None)

    def replace_assignment(self, lesson_id: str, *replacement: Assignment) -> Classroom:
        """Return the class without the assignment `lesson_id`, and with any `replacement` last."""
        name = "exams" if lesson_id in ExamPhase else "assignments"
        others = (each for each in getattr(self, name) if each.lesson_id != lesson_id)
        return replace(self, **{name: (*others, *replacement)})

    def apply_extensions(self, member: Membership) -> Classroom:
        """Return the class with the deadlines that apply to `member`. It must not be stored."""
        if not member.extensions:
            return self
        return replace(
            self,
            assignments=tuple(each.apply_extension(member) for each in self.assignments),
            exams=tuple(each.apply_extension(member) for each in self.exams),
        )

    def compute_assignment_key(self, assignment: Assignment) -> str:
        """Return a short id, which is the same if `assignment` is withdrawn and set again."""
        parts = (self.code, assignment.lesson_id, *assignment.exam_lesson_ids)
        return f"{crc32(' '.join(parts).encode()):08x}"

    @property
    def teacher_ids(self) -> tuple[int, ...]:
        return (self.teacher_id, *(each.user_id for each in self.co_teachers))

    @property
    def join_code(self) -> str:
        """The code in the current link. Anyone who knows it can join."""
        return f"{self.code}-{self.link_secret}" if self.link_secret else self.code


class Membership(StoredStruct, frozen=True):
    """A learner's consent to share their results with a class's teacher."""

    class_code: str = field(name="classroom")
    user_id: int = field(name="user")
    name: str
    learner_number: int = 0  # never reused in the class; 0 if 0.1.0 stored the membership
    name_number: int = 1  # 2 for the second learner with this name
    student_id: str = ""  # an id or an email address, as the learner gave it
    # The Unix time of the learner's own `Assignment.due`, by `Assignment.lesson_id`.
    extensions: frozendict[str, int] = frozendict()

    def replace_extension(self, lesson_id: str, due_at: int | None) -> Membership:
        """Return the membership with this extension or, if `due_at` is None, without one."""
        others = frozendict({key: at for key, at in self.extensions.items() if key != lesson_id})
        return replace(self, extensions=others if due_at is None else others | {lesson_id: due_at})


class FormerMembership(StoredStruct, frozen=True):
    """What a learner's own state keeps of a `Membership` after they leave the class."""

    class_code: str = field(name="classroom")
    name: str
    learner_number: int
    name_number: int
    extensions: frozendict[str, int] = frozendict()
