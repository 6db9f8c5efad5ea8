"""The actions on classes. A `query` is a class's code or name, or empty for the only class."""

from datetime import date, datetime, time, timedelta

from msgspec.structs import replace

from dialogs.actions.base import Action

_DELETE_MARKER = "off"
_NO_DEADLINE_MARKER = "none"
# It replaces the last comma, because the longest callback data has no byte to spare.
_CONFIRMED_SEPARATOR = ";"
# A deadline is encoded as minutes since _EPOCH. A shorter field is the ordinal of a date alone.
_EPOCH = datetime(2000, 1, 1)
_DEADLINE_HEX_DIGITS = 7


class ShowClasses(Action, frozen=True):
    """List the user's classes or, given a `new_name`, create one."""

    verb = "class"
    new_name: str = ""
    # The name was typed after the list, so it may be something else. No button carries this.
    needs_confirmation: bool = False

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        return cls(argument)

    def encode_argument(self) -> str:
        return self.new_name


class RenameClass(Action, frozen=True):
    """Name a class that was just created with a default name. No button carries it."""

    verb = "rename"
    query: str
    new_name: str


class CloseClass(Action, frozen=True):
    """Delete a class, after confirmation."""

    verb = "close"
    query: str
    is_confirmed: bool = False

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        query, _, confirmation = argument.partition(",")
        return cls(query, bool(confirmation))

    def encode_argument(self) -> str:
        return f"{self.query},yes" if self.is_confirmed else self.query


class JoinClass(Action, frozen=True):
    """Accept an invitation."""

    verb = "join"
    join_code: str


class LeaveClass(Action, frozen=True):
    """End the user's membership of a class."""

    verb = "leave"
    query: str = ""


class SendReport(Action, frozen=True):
    """Send a class's report to its teacher."""

    verb = "report"
    query: str = ""


class SendGradebook(Action, frozen=True):
    """Send a class's scores to its teacher. `text` is a query, and then perhaps a format's name."""

    verb = "gradebook"
    text: str = ""


class AssignLesson(Action, frozen=True):
    """Create or delete an assignment from typed text: a lesson, then a date or "off"."""

    verb = "assign"
    text: str = ""


class AssignmentChange(Action, frozen=True):
    """The base of the two actions that share the verb `a`."""

    verb = "a"  # short, because callback data is limited to 64 bytes
    query: str
    lesson_id: str

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        query, lesson_id, day = argument.replace(_CONFIRMED_SEPARATOR, ",").split(",")
        if day == _DELETE_MARKER:
            return DeleteAssignment(query, lesson_id)
        action = CreateAssignment(query, lesson_id, is_confirmed=_CONFIRMED_SEPARATOR in argument)
        if day == _NO_DEADLINE_MARKER:
            return replace(action, removes_deadline=True)
        if len(day) == _DEADLINE_HEX_DIGITS:
            due = _EPOCH + timedelta(minutes=int(day, 16))
            return replace(action, due_date=due.date(), due_time=due.time())
        return replace(action, due_date=date.fromordinal(int(day, 16))) if day else action


class CreateAssignment(AssignmentChange, frozen=True):
    """Assign a lesson to a class, or change its deadline, which is kept by default."""

    due_date: date | None = None
    # In the teacher's zone. 0.1.0's buttons have none: their date ends in the last time zone.
    due_time: time | None = None
    removes_deadline: bool = False
    is_confirmed: bool = False  # the teacher accepts that the lesson's edits will count

    def encode_argument(self) -> str:
        day = f"{self.due_date.toordinal():x}" if self.due_date else ""
        if self.due_date and self.due_time is not None:
            elapsed = datetime.combine(self.due_date, self.due_time) - _EPOCH
            day = f"{elapsed // timedelta(minutes=1):0{_DEADLINE_HEX_DIGITS}x}"
        if self.removes_deadline:
            day = _NO_DEADLINE_MARKER
        separator = _CONFIRMED_SEPARATOR if self.is_confirmed else ","
        return f"{self.query},{self.lesson_id}{separator}{day}"


class DeleteAssignment(AssignmentChange, frozen=True):
    """Withdraw an assignment."""

    def encode_argument(self) -> str:
        return f"{self.query},{self.lesson_id},{_DELETE_MARKER}"
