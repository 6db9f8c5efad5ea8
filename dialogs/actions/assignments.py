"""The actions on work that is already assigned. A `key` is `Classroom.compute_assignment_key`'s."""

from enum import StrEnum

from dialogs.actions.base import Action, SubdialogPolicy

EVERYONE = 0  # as a learner's number
NO_EXTENSION = 0  # as a Unix time


class OptionName(StrEnum):
    """One option of an assignment. The values are in callback data."""

    OWN_NUMBERS = "n"
    ATTEMPTS = "a"
    HOLD = "h"


class SetAssignmentOption(Action, frozen=True):
    """Show an assignment's options, after setting `option`, if any, to `value`."""

    verb = "option"
    key: str
    option: OptionName | None = None
    value: int = 0

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        key, option, value = argument.split(",")
        return cls(key, OptionName(option) if option else None, int(value))

    def encode_argument(self) -> str:
        return f"{self.key},{self.option or ''},{self.value}"


class ExtendDeadline(Action, frozen=True):
    """Give an extension from typed text: the work, a date or a duration, and perhaps a learner."""

    verb = "extend"
    text: str = ""


class ChooseExtension(Action, frozen=True):
    """Give an extension, or ask for the first of its fields that is None."""

    verb = "x"
    key: str
    learner_number: int | None = None
    due_at: int | None = None  # a time and not a duration, so that a second press adds nothing
    page_index: int = 0  # of the list of learners

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        key, number, due_at, page_index = argument.split(",")
        return cls(
            key, int(number) if number else None, int(due_at) if due_at else None, int(page_index)
        )

    def encode_argument(self) -> str:
        values = (self.key, self.learner_number, self.due_at, self.page_index)
        return ",".join("" if value is None else str(value) for value in values)


class OpenAssignedExam(Action, frozen=True):
    """Describe an exam that a class has set or, once that is confirmed, start it."""

    verb = "exam-set"
    subdialog_policy = SubdialogPolicy.CLOSE
    key: str
    is_confirmed: bool = False

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        key, _, confirmation = argument.partition(",")
        return cls(key, bool(confirmation))

    def encode_argument(self) -> str:
        return f"{self.key},yes" if self.is_confirmed else self.key
