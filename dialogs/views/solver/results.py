"""The solver's results. /solve and `bayes-tutor solve` show the same ones."""

from collections.abc import Sequence
from zlib import crc32

from content.item import Item
from content.models.base import Model
from content.models.own_problems import Answer, build_own_model, is_table_relevant, list_answers
from content.number_formatting import format_number
from content.quantity_types import QuantityType
from dialogs.actions.learning import ConfirmSolver, Continue, OpenSolver
from dialogs.actions.solver import ChangeProblemQuestion, ShowProblemResult
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.html import (
    escape_html,
    format_bold,
    format_code,
    format_italic,
    format_table,
    join_lines,
    join_paragraphs,
)
from dialogs.messages import ButtonSpec, KeyboardSpec, Message
from dialogs.questions import get_question_type
from dialogs.views import buttons
from dialogs.views.attempts import MASTERY_WARNING
from dialogs.views.feedback import add_verdict_symbol
from dialogs.views.misconceptions import get_method
from dialogs.views.questions import get_renderer
from dialogs.views.questions.numeric import render_quantity
from dialogs.views.solutions import render_working

UNMARKED_ANSWER = "I haven't marked that. Tap one of the buttons first."

_MAX_SHOWN_LINE_LENGTH = 400
_MONEY_PLACES = 2


def compute_checksum(line: str) -> str:
    return f"{crc32(line.encode()):x}"


def render_reveal_warning(item: Item, *, is_open: bool, is_shown: bool) -> Message:
    """Warn that the problem is `item`. Unless `is_shown`, the learner asked for an attempt."""
    subject = "your open question" if is_open else f"the exercise {format_bold(item.title)}"
    warning = "If we work it here, these numbers won't count towards mastery."
    confirm = ButtonSpec("Show it" if is_shown else "Work it here", ConfirmSolver())
    return Message(
        f"That is {subject}. {MASTERY_WARNING if is_shown else warning}",
        [[confirm, buttons.KEEP_TRYING]],
        default_action=ConfirmSolver(),
    )


def render_solver_result(model: Model, footer: str = "") -> Message:
    input_table, convention = model.build_input_table(), model.describe_convention()
    answers = (_render_answer(model, answer) for answer in list_answers(model))
    text = join_paragraphs(
        join_lines([format_bold(model.title), *answers, escape_html(model.describe_conclusion())]),
        format_italic(convention) if convention else "",
        format_table(input_table) if input_table else "",
        format_table(model.build_result_table()) if is_table_relevant(model) else "",
        join_lines([format_bold("Working"), render_working(model, model.get_result_names())]),
        format_italic(model.caution) if model.caution else "",
        footer,
    )
    return Message(text, chart=model.build_default_chart(), shows_caption=True)


def _render_answer(model: Model, answer: Answer) -> str:
    values = [render_quantity(model, name, _format_value(model, name)) for name in answer.names]
    separator = " =" if len(values) == 1 else ":"
    return f"{escape_html(answer.label)}{separator} {' to '.join(values)}"


def _format_value(model: Model, name: str) -> str:
    value, quantity_type = model.get_value(name), model.get_quantity_type(name)
    if quantity_type is QuantityType.MONEY:
        return quantity_type.format_value(value, _MONEY_PLACES)
    return format_number(value)


def render_chat_result(line: str, *, shows_line: bool) -> Message:
    is_shown = shows_line and len(line) <= _MAX_SHOWN_LINE_LENGTH
    footer = f"In one line:\n{format_code(f'/solve {line}')}" if is_shown else ""
    return render_solver_result(build_own_model(line), footer).with_keyboard(_build_keyboard(line))


def _build_keyboard(line: str) -> KeyboardSpec:
    return [
        [ButtonSpec("Ask something else", ChangeProblemQuestion(compute_checksum(line)))],
        [ButtonSpec("Solve another", OpenSolver()), ButtonSpec("Back to learning", Continue())],
    ]


def render_own_feedback(view: AttemptView, result: GradeResult) -> Message:
    """Word the grade of an `answer`, whose question the learner has not been shown."""
    feedback = get_renderer(view).render_feedback(view, result)
    if result.is_accepted and not get_question_type(view).is_complete(
        view.with_attempt(result.attempt)
    ):
        return Message(f"{feedback.text} is right, but an interval has two ends.")
    return feedback


def render_verdict(view: AttemptView, result: GradeResult, ordinary_result: GradeResult) -> str:
    """Return the verdict and the diagnosis, for a reader who cannot reply."""
    if result.code is GradeCode.MISCONCEPTION and not result.faults:
        text = _render_methods(result.misconceptions)
    elif result.code is GradeCode.INCORRECT and not result.faults:
        text = "That's not it. Compare your working with this."
    else:
        text = render_own_feedback(view, ordinary_result).text
    return add_verdict_symbol(text, result)


def _render_methods(misconceptions: Sequence[str]) -> str:
    return escape_html(
        f"That is what you get if you {'; or '.join(map(get_method, misconceptions))}."
    )


def render_own_completion(line: str) -> Message:
    show = ButtonSpec("Picture and working", ShowProblemResult(compute_checksum(line)))
    conclusion = escape_html(build_own_model(line).describe_conclusion())
    return Message(join_lines(["<b>Solved.</b>", conclusion]), [[show], *_build_keyboard(line)])
