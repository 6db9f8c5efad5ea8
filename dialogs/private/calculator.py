"""/calc. A calculation never counts as an answer."""

from content.quantity_types import QuantityType
from dialogs.actions.learning import Calculate
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import send_with_resume_keyboard
from dialogs.messages import Message
from dialogs.parsing.calculator import evaluate_calculator_input
from dialogs.parsing.english.calculator_phrases import CALL_START
from dialogs.parsing.numbers import parse_answer_numbers
from dialogs.parsing.types import ParseFailure
from dialogs.state.records import HelpKind
from dialogs.views.calculator import INSTRUCTIONS, render_calculation


def handle_calculate(context: TurnContext, action: Calculate) -> None:
    view = _get_active_attempt(context)
    if view and view.is_numeric:
        view = view.with_changes(is_calculator_open=not action.expression)
        context.chat.update(attempt=view.attempt)
    if action.expression:
        send_calculation(context, action.expression)
    else:
        send_with_resume_keyboard(context, INSTRUCTIONS)


def send_calculation(
    context: TurnContext, expression: str, *, resembles_answer: bool = False
) -> None:
    result = evaluate_calculator_input(expression)
    if not isinstance(result, ParseFailure) and (view := _get_active_attempt(context)):
        context.recorder.record_help(view, HelpKind.CALCULATOR)
    context.responses.send(Message(render_calculation(result, resembles_answer=resembles_answer)))


def is_calculation(text: str) -> bool:
    """Return whether `text` is an expression that states no result."""
    if CALL_START.search(text.lower()):  # its "=" may name an argument
        return not isinstance(evaluate_calculator_input(text), ParseFailure)
    numbers = parse_answer_numbers(text, QuantityType.REAL)
    return not isinstance(numbers, ParseFailure) and numbers[0].is_expression and "=" not in text


def _get_active_attempt(context: TurnContext) -> AttemptView | None:
    """Return the open attempt, unless a subdialog is receiving the learner's text."""
    return None if context.state.subdialog else context.get_open_attempt()
