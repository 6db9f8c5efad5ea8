"""The work that the sender's classes have set."""

from collections.abc import Iterable

from dialogs.context import TurnContext
from dialogs.interaction.assignment_rules import list_own_classes
from dialogs.progress.assignments import WorkStatus, list_work
from dialogs.state import Classroom


def list_class_work(context: TurnContext, classes: Iterable[Classroom]) -> list[WorkStatus]:
    return list_work(context.course, classes, context.get_progress(), context.state.assigned_exams)


def list_own_work(context: TurnContext) -> list[WorkStatus]:
    """Return the work of all the sender's classes, with their own deadlines."""
    classes = list_own_classes(context)
    return list_class_work(context, classes) if classes else []
