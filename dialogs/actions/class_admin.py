"""The actions on a class's people, link and settings."""

from enum import StrEnum, auto
from typing import Self

from dialogs.actions.base import Action


class ClassCommand(Action, frozen=True):
    """The base of commands whose `text` is an optional class's code or name, then an argument."""

    text: str = ""

    @classmethod
    def for_class(cls, class_code: str, argument: object = "") -> Self:
        return cls(f"{class_code} {argument}".strip())


class ManageClass(ClassCommand, frozen=True):
    """Show a class's link, and a button for each of a teacher's commands."""

    verb = "manage"


class ShowRoster(ClassCommand, frozen=True):
    """List the members. The argument is a page number, counted from 1."""

    verb = "roster"


class RemoveLearner(ClassCommand, frozen=True):
    """Ask before removing a member. The argument is their number, name or id."""

    verb = "remove"


class ReadmitLearner(ClassCommand, frozen=True):
    """List the removed learners, or let the one that the argument names join again."""

    verb = "readmit"


class ReplaceLink(ClassCommand, frozen=True):
    """Ask before replacing the link that learners join by."""

    verb = "newlink"


class ManageTeachers(ClassCommand, frozen=True):
    """List the teachers. The argument may start with a `TeacherOperation`."""

    verb = "teachers"


class TeacherOperation(StrEnum):
    """What /teachers can do besides listing them."""

    INVITE = auto()
    CANCEL = auto()  # the open invitation
    REMOVE = auto()  # followed by a co-teacher's number or name
    LEAVE = auto()


class RequestStudentIds(ClassCommand, frozen=True):
    """Choose what learners are asked for. The argument is a `StudentIdKind`, or "off"."""

    verb = "askid"


class SetStudentId(ClassCommand, frozen=True):
    """Show, set or delete the learner's own id in a class."""

    verb = "myid"


class ComposeMessage(ClassCommand, frozen=True):
    """Preview a message to a class. The argument is the message."""

    verb = "message"


class PreviewMessage(ClassCommand, frozen=True):
    """Preview the stored draft. The argument is its checksum."""

    verb = "preview"


class ConfirmMessage(ClassCommand, frozen=True):
    """Send the stored draft. The argument is its checksum."""

    verb = "broadcast"


class DiscardMessage(Action, frozen=True):
    """Delete the stored draft."""

    verb = "discard"


class ConfirmLearnerRemoval(ClassCommand, frozen=True):
    """Remove the member whose number is the argument."""

    verb = "unenroll"


class ConfirmTeacherRemoval(ClassCommand, frozen=True):
    """Remove the co-teacher whose number is the argument."""

    verb = "unteach"


class ConfirmLinkReplacement(ClassCommand, frozen=True):
    """Replace the link. The argument is its secret, so that a second press does nothing."""

    verb = "relink"


class AcceptTeaching(Action, frozen=True):
    """Become a co-teacher."""

    verb = "teach"
    invitation_code: str


CLASS_COMMAND_TYPES: tuple[type[ClassCommand], ...] = (
    ManageClass,
    ShowRoster,
    RemoveLearner,
    ReadmitLearner,
    ReplaceLink,
    ManageTeachers,
    RequestStudentIds,
    SetStudentId,
    ComposeMessage,
    PreviewMessage,
    ConfirmMessage,
    ConfirmLearnerRemoval,
    ConfirmTeacherRemoval,
    ConfirmLinkReplacement,
)
