"""The state of a chat, of its subdialogs and of its reminder."""

from datetime import datetime, timedelta

from msgspec import field

from dialogs.events import ChatKey
from dialogs.state.attempt import Attempt
from dialogs.state.base import StoredStruct
from dialogs.state.classes import AssignmentOptions, FormerMembership, LeftAssignment
from dialogs.state.exams import Exam, ExamReview
from dialogs.state.groups import RoundSchedule
from dialogs.state.journal import Journal
from dialogs.state.time_zones import TimeZone, to_local_time


class SolverDialog(StoredStruct, frozen=True, tag="Solving"):
    """/solve is collecting a problem's inputs."""

    model_name: str = field(default="", name="model")
    inputs: tuple[tuple[str, str], ...] = ()
    # The inputs are complete, but the result would reveal an exercise's answer.
    awaits_confirmation: bool = field(default=False, name="confirming")
    picked_numbers: tuple[str, ...] = field(default=(), name="picked")  # for the open list input
    rejected_key: str = field(default="", name="rejected")  # of a line, which is asked for again
    menu_page_index: int = field(default=0, name="page")
    # If set, `inputs` follow from `replies` to the guided route, after any `kept_inputs`.
    is_guided: bool = field(default=False, name="guided")
    replies: tuple[tuple[str, str], ...] = ()
    kept_inputs: tuple[tuple[str, str], ...] = field(default=(), name="kept")
    is_tried: bool = field(default=False, name="tried")  # confirming opens it as an exercise


class OwnAnswer(StoredStruct, frozen=True):
    """A graded message about the learner's own problem, which has no activity records."""

    text: str
    part: str
    verdict: str  # a `Verdict`


class PrivateRoundDialog(StoredStruct, frozen=True, tag="Voting"):
    """The user is answering a group's round in their private chat."""

    round_code: str = field(name="round")
    attempt: Attempt = field(name="question")
    answers: tuple[str, ...] = ()  # to the parts so far


class ReminderDialog(StoredStruct, frozen=True, tag="Scheduling"):
    """/remind is asking for a time of day, and then for a time zone."""

    minute_of_day: int | None = field(default=None, name="minute")


class TimeZoneDialog(StoredStruct, frozen=True, tag="TimeZone"):
    """/timezone or /assign is asking for a time zone."""

    assignment_text: str = ""  # the argument of the /assign that waits for it, if any


class ExplanationEditDialog(StoredStruct, frozen=True, tag="Rewriting"):
    """The next message replaces the learner's written explanation."""


# A short dialog that receives typed text, while the open attempt waits unchanged.
type Subdialog = (
    SolverDialog | PrivateRoundDialog | ReminderDialog | TimeZoneDialog | ExplanationEditDialog
)


class Prompt(StoredStruct, frozen=True):
    """A command's list or question. It lasts for one message, which it may decline."""

    verb: str
    argument: str = ""


class MessageSpan(StoredStruct, frozen=True, array_like=True):
    """The messages from one id until the next span. It is an array, so the order is fixed."""

    first_message_id: int
    checksum: int  # of the question or the subdialog that they are about


class GroupLessonState(StoredStruct, frozen=True):
    """A group's position in a lesson."""

    lesson_id: str = field(name="lesson")
    starter_id: int = field(name="starter")
    attempt: Attempt = field(name="question")  # the last one shown


class ChatState(StoredStruct, frozen=True):
    """The state of one private chat, group or forum topic."""

    chat_key: ChatKey = field(name="place")
    # The prefix of each button's callback data. A button with another token is stale.
    keyboard_token: str = field(default="", name="attempt")

    # In a private chat.
    attempt: Attempt | None = field(default=None, name="question")
    subdialog: Subdialog | None = field(default=None, name="aside")
    lesson_id: str = field(default="", name="lesson")
    suspended_attempts: tuple[Attempt, ...] = field(default=(), name="parked")
    interrupted_attempt: Attempt | None = None  # what `attempt` was before the open warm-up
    # (label, encoded action) for each of the latest buttons, whose labels may be typed.
    offered_buttons: tuple[tuple[str, str], ...] = field(default=(), name="offered")
    unanswered_reminder_count: int = field(default=0, name="unanswered_reminders")
    prompt: Prompt | None = None
    unclear_text: str = field(default="", name="unclear")  # whose possible topics were last offered
    solved_problem: SolverDialog | None = None  # /solve's last result, until the next action
    latest_problem: SolverDialog | None = None  # the same, kept for that result's buttons
    # While `attempt` is at the learner's own problem: the one before, and the last graded message.
    attempt_before_own: Attempt | None = field(default=None, name="before_own")
    own_answer: OwnAnswer | None = None
    problem_numbers: tuple[str, ...] = ()  # of a pasted problem, which /solve offers as buttons
    message_spans: tuple[MessageSpan, ...] = field(default=(), name="spans")  # oldest first
    # A lower bound on the id of the chat's latest message.
    last_message_id: int = field(default=0, name="last_message")
    # So that a learner who rejoins a class has the same id and label in its report.
    former_memberships: tuple[FormerMembership, ...] = ()
    message_draft: str = ""  # a teacher's previewed message to a class
    private_round_code: str = field(default="", name="private_round")  # the latest opened here
    # The misses, in all attempts, on each unsolved exercise that has a miss limit.
    miss_counts: frozendict[str, int] = field(default=frozendict(), name="misses")
    exam: Exam | None = None  # while it is open, `attempt` waits unchanged
    finished_exam: Exam | None = None
    exam_review: ExamReview | None = None  # until the next action
    # The `Exam.number` of each assigned exam that was finished, by `Exam.assignment_key`.
    assigned_exams: frozendict[str, int] = frozendict()
    left_assignments: tuple[LeftAssignment, ...] = ()
    # Those of the latest /assign, which its buttons have no bytes left for.
    assignment_options: AssignmentOptions | None = None
    journal: Journal | None = None

    # In a group.
    round_code: str = field(default="", name="round")  # of the latest round
    set_code: str = ""  # of the latest set
    scheduled_round_code: str = ""  # of the latest daily or weekly round
    round_schedule: RoundSchedule | None = None
    group_lesson: GroupLessonState | None = field(default=None, name="together")
    # (checksum, timestamp) for each recently sent notice.
    recent_notices: tuple[tuple[int, float], ...] = field(default=(), name="notices")


class Reminder(StoredStruct, frozen=True):
    """A user's time zone and daily reminder. The row exists only once the user has given a zone."""

    user_id: int = field(name="user")
    minute_of_day: int | None = field(default=None, name="minute")  # local; None if turned off
    time_zone: TimeZone = field(default=0, name="zone")
    sent_at: float = 0

    def to_local_time(self, timestamp: float) -> datetime:
        return to_local_time(timestamp, self.time_zone)

    def get_utc_offset(self, timestamp: float) -> int:
        """Return the seconds that the user's clock is ahead of UTC at `timestamp`."""
        return int((self.to_local_time(timestamp).utcoffset() or timedelta()).total_seconds())
