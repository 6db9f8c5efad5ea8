"""Replacing a written explanation after its exercise is solved."""

from dialogs.actions.learning import EditExplanation
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import reject_action
from dialogs.messages import Message
from dialogs.questions.free_text import validate_explanation
from dialogs.state import ExplanationEditDialog
from dialogs.state.records import ActivityKind
from dialogs.views import buttons
from dialogs.views.notices import Notice
from dialogs.views.questions.free_text import EXPLANATION_FEEDBACK


def start_editing(context: TurnContext, _: EditExplanation) -> None:
    view = context.get_latest_attempt()
    if view and view.attempt.explanation:
        context.chat.update(subdialog=ExplanationEditDialog())
        context.responses.send_notice(Notice.SEND_NEW_EXPLANATION, [[buttons.KEEP_EXPLANATION]])
    else:
        reject_action(context, Notice.STALE_BUTTON)


def handle_text(context: TurnContext, text: str) -> None:
    if code := validate_explanation(text):
        context.responses.codes.append(code)
        context.responses.send(Message(EXPLANATION_FEEDBACK[code], [[buttons.KEEP_EXPLANATION]]))
        return
    if view := context.get_latest_attempt():
        context.recorder.record_activity(ActivityKind.EXPLANATION, view, text=text)
    context.chat.update(subdialog=None)
    context.responses.send_notice(Notice.EXPLANATION_SAVED, [[buttons.NEXT]])
