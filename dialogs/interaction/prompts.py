"""A command's list or question, whose reply arrives while an exercise may be open."""

from dialogs.actions.base import Action
from dialogs.context import TurnContext
from dialogs.questions import get_question_type
from dialogs.questions.exams import to_blind_view
from dialogs.state import PrivateRoundDialog, Prompt


def expect_argument(context: TurnContext, action_type: type[Action], argument: str = "") -> None:
    """Offer the next typed message to `action_type` first. `argument` is what it has so far."""
    context.chat.update(prompt=Prompt(action_type.verb, argument))


def is_answer(context: TurnContext, text: str) -> bool:
    """Return whether the open question would accept or reject `text` as an answer."""
    exam_view = context.get_exam_attempt()
    view = to_blind_view(exam_view) if exam_view else context.get_open_question()
    if isinstance(subdialog := context.state.subdialog, PrivateRoundDialog):
        view = context.resolve_attempt(subdialog.attempt)
    if view is None:
        return False
    result = get_question_type(view).grade(view, text)
    return result.has_answer or result.advances
