"""Routing while the learner's own problem is open, as a dialog or as an attempt."""

from dialogs.actions import exams, learning
from dialogs.actions.base import Action
from dialogs.actions.start import Start
from dialogs.context import TurnContext
from dialogs.interaction.prompts import is_answer
from dialogs.private.navigation import return_from_own_problem
from dialogs.private.replies import is_reply_to_open_question
from dialogs.private.solver.dialog import repeat_prompt
from dialogs.private.solver.own_attempt import has_own_attempt, leave_own_attempt
from dialogs.private.solver.results import asks_for_open_solution, show_own_solution
from dialogs.state import SolverDialog
from dialogs.views.solver.prompts import SolverNotice


def try_resume_dialog(context: TurnContext, action: Action) -> bool:
    """Ask a half-done /solve's prompt again for the /start that opens each terminal session."""
    dialog = context.state.subdialog
    if not (isinstance(dialog, SolverDialog) and isinstance(action, Start)):
        return False
    if context.is_on_telegram or not dialog.model_name or dialog.awaits_confirmation:
        return False
    repeat_prompt(context, dialog, SolverNotice.RESUMED)
    return True


def is_warning_declined(
    context: TurnContext, dialog: SolverDialog, text: str, reply_to_message_id: int
) -> bool:
    """Return whether `text` dismisses the warning about `dialog`, and so goes to the lesson.

    An answer may be to the learner's own problem, so it does only if it is clearly the lesson's.
    """
    if not (any(map(str.isdigit, text)) or is_answer(context, text)):
        return True
    if reply_to_message_id and is_reply_to_open_question(context, reply_to_message_id):
        return True
    return asks_for_open_solution(context, dialog)


def try_dispatch(context: TurnContext, action: Action) -> bool:
    """Handle `action`, if an attempt at the learner's own problem changes its meaning."""
    if not has_own_attempt(context) or context.state.exam:
        return False
    match action:
        case learning.Skip():
            return_from_own_problem(context)
            return True
        case learning.ShowSolution() if context.get_open_attempt():
            show_own_solution(context, action)
            return True
        case learning.OpenLesson(query=query) if query:
            leave_own_attempt(context)  # the lesson may be that of the interrupted attempt
        case exams.StartExam():
            leave_own_attempt(context)
    return False
