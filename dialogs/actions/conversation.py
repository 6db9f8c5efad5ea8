"""The actions of a conversation about the open item."""

from typing import ClassVar

from dialogs.actions.base import Action, SubdialogPolicy


class ShowExample(Action, frozen=True):
    """Work a problem like the open one, with other numbers."""

    verb = "example"


class ChooseTopic(Action, frozen=True):
    """Say which `Topic` an unclear message had."""

    verb = "topic"
    subdialog_policy = SubdialogPolicy.KEEP
    topic: str


class ChangeDifficulty(Action, frozen=True):
    """Open a practice problem that is easier, or harder, than the latest one."""

    EASIER: ClassVar[str] = "easier"
    HARDER: ClassVar[str] = "harder"

    verb = "difficulty"
    direction: str
