"""Messages that interrupt a private chat's open question, and lead back to it."""

from collections.abc import Iterable

from dialogs.actions.base import Action
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.events import ButtonPress
from dialogs.html import join_paragraphs
from dialogs.interaction.assignment_rules import find_hold, is_score_at_risk
from dialogs.messages import KeyboardSpec, Message
from dialogs.progress.knowledge_tracing import HelpLevel, choose_help_level
from dialogs.state import Assignment, AttemptMode, PrivateRoundDialog
from dialogs.views import buttons
from dialogs.views.assignment_rules import (
    RuleNotice,
    describe_hold,
    describe_score_risk,
    render_solution_prompt,
)
from dialogs.views.attempts import build_question_keyboard
from dialogs.views.exams.results import build_result_button


def get_help_level(context: TurnContext, view: AttemptView) -> HelpLevel:
    if find_hold(context, view):
        return HelpLevel.HINTS_ONLY
    if view.attempt.mode in (AttemptMode.PRACTICE, AttemptMode.REVIEW):
        return choose_help_level(context.get_progress(), view.item.skills)
    return HelpLevel.STANDARD


def build_resume_keyboard(context: TurnContext) -> KeyboardSpec:
    """Return the buttons that lead back to whatever is open. A subdialog needs none."""
    if context.state.subdialog:
        return []
    if context.state.exam_review and (exam := context.state.finished_exam):
        return [[build_result_button(exam), buttons.BACK_TO_LESSON]]
    if view := context.get_open_question():
        return build_question_keyboard(view, get_help_level(context, view))
    return [[buttons.CONTINUE]]


def send_with_resume_keyboard(context: TurnContext, text: str) -> None:
    context.responses.send(Message(text, build_resume_keyboard(context)))


def send_hold_notice(context: TurnContext, hold: Assignment) -> None:
    context.responses.codes.append(RuleNotice.SOLUTION_HELD)
    send_with_resume_keyboard(context, describe_hold(hold))


def add_score_warning(
    context: TurnContext, message: Message, views: Iterable[AttemptView]
) -> Message:
    """Start `message` with the gradebook points that the solutions of `views` would forfeit."""
    items = dict.fromkeys(view.item for view in views if is_score_at_risk(context, view))
    if items:
        context.responses.codes.append(RuleNotice.SCORE_AT_RISK)
    return message.with_preamble(join_paragraphs(*map(describe_score_risk, items)))


def warn_if_score_at_risk(context: TurnContext, view: AttemptView, confirm: Action) -> bool:
    """If the solution of `view` would forfeit a point, offer `confirm`, and return True."""
    if is_at_risk := is_score_at_risk(context, view):
        context.responses.send(add_score_warning(context, render_solution_prompt(confirm), [view]))
    return is_at_risk


def reject_action(context: TurnContext, reason: str) -> None:
    """Say that an action did nothing. `reason` must have no markup."""
    if isinstance(context.event, ButtonPress):
        context.responses.answer_callback(reason)
    else:
        send_with_resume_keyboard(context, reason)


def close_round_dialog(context: TurnContext) -> None:
    """Stop answering a round in private, so that its buttons cannot answer the lesson."""
    if isinstance(context.state.subdialog, PrivateRoundDialog):
        context.chat.rotate_keyboard_token(subdialog=None)
