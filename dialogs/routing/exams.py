"""Routing while an exam is open. An action that is not listed here is refused, as it may help."""

from collections.abc import Callable
from typing import Any

from dialogs.actions import (
    account,
    assignments,
    class_admin,
    classes,
    exams,
    groups,
    learning,
    start,
    uploads,
)
from dialogs.actions.base import Action
from dialogs.actions.menus import Menu, ShowPage
from dialogs.context import TurnContext
from dialogs.events import MessageEdited
from dialogs.interaction.interruptions import reject_action
from dialogs.private.exams import answers, messages, navigation, results
from dialogs.state.exams import Exam
from dialogs.views.exams.notices import ExamNotice

type ExamHandler = Callable[[TurnContext, Exam, Any], None]

EXAM_HANDLERS: frozendict[type[Action], ExamHandler] = frozendict(
    {
        start.Start: navigation.resume_exam,
        learning.Continue: navigation.resume_exam,
        learning.Skip: navigation.skip_question,
        learning.PressOption: answers.handle_option_press,
        learning.Calculate: answers.open_calculator,
        exams.OfferExam: navigation.resume_exam,
        exams.StartExam: navigation.resume_exam,
        assignments.OpenAssignedExam: navigation.resume_exam,
        exams.OpenExamQuestion: navigation.open_question,
        exams.ListExamAnswers: navigation.list_answers,
        exams.FinishExam: results.finish_exam,
    }
)
# These keep their usual handlers. Progress is safe because no answer has been recorded yet.
_UNRELATED_MODULES = (
    account.__name__,
    assignments.__name__,
    class_admin.__name__,
    classes.__name__,
    start.__name__,
)
_UNRELATED_ACTIONS = (
    uploads.ManageUploads,
    uploads.ConfirmUploadDeletion,
    groups.ShowOpenCards,
    learning.ShowHelp,
    learning.OpenDataLab,
    learning.SendDataset,
    learning.ShowProgress,
    learning.ShowMastery,
)
_UNRELATED_MENUS = (Menu.ASSIGN, Menu.UPLOADS, Menu.SKILLS, Menu.MASTERY)


def is_unrelated(action: Action) -> bool:
    if isinstance(action, ShowPage):
        return action.menu in _UNRELATED_MENUS
    return action.__module__ in _UNRELATED_MODULES or isinstance(action, _UNRELATED_ACTIONS)


def dispatch_action(context: TurnContext, exam: Exam, action: Action) -> None:
    """Handle `action`, whose type is in EXAM_HANDLERS."""
    if current := navigation.recover_from_lesson_change(context, exam):
        EXAM_HANDLERS[type(action)](context, current, action)


def route_text(context: TurnContext, exam: Exam, text: str, reply_id: int) -> Action | None:
    """Respond to `text`, or return the action that it asks for."""
    current = navigation.recover_from_lesson_change(context, exam)
    return messages.handle_text(context, current, text, reply_id) if current else None


def route_edit(context: TurnContext, exam: Exam, event: MessageEdited) -> None:
    if current := navigation.recover_from_lesson_change(context, exam):
        answers.handle_edit(context, current, event)


def reject_outside_exam(context: TurnContext, _: Action) -> None:
    reject_action(context, ExamNotice.NOT_OPEN)
