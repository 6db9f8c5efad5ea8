"""An open exam. Nothing here may depend on whether an answer is correct."""

from collections.abc import Sequence
from itertools import batched

from content.number_formatting import format_fixed
from content.tolerance import get_tolerance
from dialogs.actions.exams import FinishExam, ListExamAnswers, OpenExamQuestion
from dialogs.actions.learning import Continue, PressOption, Skip
from dialogs.attempts import AttemptView
from dialogs.grading.numeric import to_fraction
from dialogs.grading.result import GradeResult
from dialogs.html import (
    escape_html,
    format_bold,
    format_count,
    format_italic,
    join_lines,
    join_paragraphs,
    join_sentences,
    truncate_text,
)
from dialogs.messages import ButtonSpec, KeyboardSpec, Message
from dialogs.parsing.confirmation import MAX_OFFER_BYTES
from dialogs.parsing.types import ParsedNumber
from dialogs.questions.exams import count_parts
from dialogs.state.exams import Exam
from dialogs.state.records import Verdict
from dialogs.views import buttons
from dialogs.views.attempts import render_story
from dialogs.views.exams.notices import ExamNotice
from dialogs.views.feedback import VERDICT_SYMBOLS, add_verdict_symbol, render_retry_message
from dialogs.views.questions import get_renderer
from dialogs.views.questions.numeric import describe_precision

QUESTION_BUTTONS_PER_ROW = 6
UNREADABLE_CHANGE = f"{VERDICT_SYMBOLS[Verdict.RETRY]} I couldn't read that, so nothing changed."
_MAX_ECHO_LENGTH = 60
_MAX_LISTED_LENGTH = 28
_LIST_ANSWERS = ButtonSpec("Review or finish", ListExamAnswers())


def format_question_label(index: int) -> str:
    return f"Q{index + 1}"


def render_question(exam: Exam, index: int, view: AttemptView, *, shows_story: bool) -> Message:
    """Return the open part. It has no title, which could suggest the method."""
    prompt = get_renderer(view).render_prompt(view)
    heading = format_bold(f"Question {index + 1} of {len(exam.questions)}")
    skip, status = buttons.SKIP, ""
    if answer := exam.questions[index].answers.get(view.attempt.part_index):
        skip = ButtonSpec("Keep my answer", Skip())
        status = f"Your answer: {_format_echo(answer.echo)}. Send another to change it."
    last_row = [_LIST_ANSWERS]
    if exam.last_answered and exam.last_answered != exam.position:
        last_row.insert(0, ButtonSpec("Change last answer", OpenExamQuestion(*exam.last_answered)))
    opening = join_paragraphs(heading, render_story(view)) if shows_story else ""
    tools = [buttons.CALCULATOR, skip] if view.is_numeric else [skip]
    keyboard = [*_relabel_check_button(prompt.keyboard), tools, last_row]
    return Message(join_paragraphs(opening, prompt.text, status), keyboard)


def build_resume_keyboard(view: AttemptView | None) -> KeyboardSpec:
    """Return the buttons of a message that interrupts the question `view`, or the answers' list."""
    back = ButtonSpec("Back to my exam", Continue())
    return [[back, buttons.SKIP], [_LIST_ANSWERS]] if view else [[back]]


def describe_answer(view: AttemptView, result: GradeResult) -> str:
    """Return the value that an answer was read as. A short numeral is not padded with zeros."""
    number = _find_short_numeral(view, result)
    if number is None:
        return result.normalized_answer
    return format_fixed(to_fraction(number), max(number.decimal_places or 0, 0))


def render_echo(index: int, view: AttemptView, result: GradeResult) -> str:
    """Say what was stored for the open part of `view`, the question at `index`."""
    label = format_question_label(index)
    if count_parts(view) > 1:
        label += f", part {view.attempt.part_index + 1}"
    value = _format_echo(describe_answer(view, result))
    echo = f"📝 {ExamNotice.ANSWER_RECORDED} for {label}: {value}"
    return join_lines([echo, _render_precision_note(view, result)])


def render_retry(view: AttemptView, result: GradeResult, resume_keyboard: KeyboardSpec) -> Message:
    """Say why a message gave no answer."""
    feedback = get_renderer(view).render_feedback(view, result)
    text = add_verdict_symbol(join_sentences(feedback.text, "Nothing was recorded."), result)
    return render_retry_message(text, feedback.keyboard, resume_keyboard)


def build_answer_suggestion(view: AttemptView, result: GradeResult | None) -> KeyboardSpec:
    """Return a button that records the number in a message which was not taken as an answer."""
    if not (view.is_numeric and result and result.has_answer):
        return ()
    value = result.normalized_answer.replace(",", "")
    if len(value.encode()) > MAX_OFFER_BYTES:
        return ()
    return [[ButtonSpec(f"My answer is {value}", PressOption(value))]]


def render_answer_list(exam: Exam, views: Sequence[AttemptView]) -> Message:
    lines, question_buttons, unanswered_count = [], [], 0
    for index, (question, view) in enumerate(zip(exam.questions, views, strict=True)):
        label, answers = format_question_label(index), question.answers
        part_indexes = range(count_parts(view))
        echoes = "; ".join(answers[i].echo if i in answers else "–" for i in part_indexes)
        if len(echoes) > _MAX_LISTED_LENGTH and len(part_indexes) > 1:
            echoes = f"{len(answers)} of {len(part_indexes)} parts answered"
        summary = escape_html(truncate_text(echoes, _MAX_LISTED_LENGTH))
        lines.append(f"{label}: {summary if answers else format_italic('not answered')}")
        open_indexes = [part_index for part_index in part_indexes if part_index not in answers]
        unanswered_count += bool(open_indexes)
        action = OpenExamQuestion(index, min(open_indexes, default=0))
        question_buttons.append(ButtonSpec(label, action))
    advice = "Tap a question to change it, or finish to get your marks."
    if unanswered_count:
        advice = (
            f"{format_count(unanswered_count, 'question')} still to do. "
            "If you finish now, a blank scores nothing."
        )
    keyboard = [
        *batched(question_buttons, QUESTION_BUTTONS_PER_ROW, strict=False),
        (ButtonSpec("Finish", FinishExam()),),
    ]
    return Message(
        join_paragraphs(join_lines([format_bold("Your answers"), *lines]), advice), keyboard
    )


def _format_echo(echo: str) -> str:
    return format_bold(truncate_text(echo, _MAX_ECHO_LENGTH))


def _relabel_check_button(keyboard: KeyboardSpec) -> KeyboardSpec:
    record = buttons.CHECK._replace(label="Record it")
    return [[record if button == buttons.CHECK else button for button in row] for row in keyboard]


def _render_precision_note(view: AttemptView, result: GradeResult) -> str:
    """Warn of a numeral with fewer places than were asked for, whether or not they matter."""
    if (number := _find_short_numeral(view, result)) is None:
        return ""
    precision = describe_precision(view, is_percent=number.is_percent)
    return format_italic(f"I asked for {precision}. If you rounded more, change it.")


def _find_short_numeral(view: AttemptView, result: GradeResult) -> ParsedNumber | None:
    if not view.is_numeric or view.asked_step.quantity_type.is_exact:
        return None
    number = next(iter([*result.numbers, *(each for _, each in result.accepted_parts)]), None)
    places = get_tolerance(view.model, view.numeric_part).places
    if number is None or number.decimal_places is None:
        return None
    return number if number.decimal_places < places else None
