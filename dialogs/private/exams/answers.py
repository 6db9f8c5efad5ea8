"""Storing an exam's answers. No response here depends on whether an answer is correct."""

from msgspec.structs import replace

from dialogs.actions.learning import Calculate, PressOption
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.events import ButtonPress, MessageEdited
from dialogs.grading.result import GradeCode, GradeResult
from dialogs.interaction.interruptions import reject_action
from dialogs.interaction.options import press_option
from dialogs.parsing.english.exam_requests import parse_amendment
from dialogs.parsing.reasons import remove_reason
from dialogs.private import calculator
from dialogs.private.exams import navigation
from dialogs.questions import get_question_type
from dialogs.questions.exams import to_blind_view
from dialogs.state.exams import Exam, ExamAnswer, ExamPosition
from dialogs.views.exams import questions as exam_views
from dialogs.views.exams.notices import ExamNotice
from dialogs.views.notices import Notice


def open_calculator(context: TurnContext, exam: Exam, action: Calculate) -> None:
    context.chat.update(exam=replace(exam, is_calculator_open=not action.expression))
    calculator.handle_calculate(context, action)


def handle_option_press(context: TurnContext, exam: Exam, action: PressOption) -> None:
    if not (position := exam.position):
        reject_action(context, Notice.STALE_BUTTON)
        return

    def show_selection(changed: AttemptView) -> None:
        changed_exam = _store_selection(context, exam, position, changed.attempt.selection)
        context.responses.edit_or_send(navigation.render_position(context, changed_exam))

    view = get_part(context, exam, position)
    if (text := press_option(context, view, action.value, show_selection)) is not None:
        submit_answer(context, exam, position, text)


def handle_edit(context: TurnContext, exam: Exam, event: MessageEdited) -> None:
    """Replace the answer that the edited message gave, if it still stands."""
    text = event.text.strip()
    for index, question in enumerate(exam.questions):
        for part_index, answer in question.answers.items():
            if answer.message_id and answer.message_id == event.message_id:
                if text != answer.text:  # a reaction is also reported as an edit
                    position = ExamPosition(index, part_index)
                    submit_answer(context, exam, position, parse_amendment(text) or text)
                return
    keyboard = navigation.build_resume_keyboard(context)
    context.responses.send_notice(ExamNotice.EDIT_IGNORED, keyboard)


def submit_answer(context: TurnContext, exam: Exam, position: ExamPosition, text: str) -> None:
    """Store `text` as the answer at `position`, or say why it is not one."""
    view, is_open = get_part(context, exam, position), position == exam.position
    text, result = read_answer(view, text)
    if result.has_answer:
        _store_answer(context, exam, position, text, result)
        return
    context.responses.codes.append(result.code)
    if is_open and result.code is GradeCode.INCOMPLETE_ORDER:
        exam = _store_selection(context, exam, position, result.attempt.selection)
        navigation.show_position(context, exam)
    elif is_open:
        keyboard = navigation.build_resume_keyboard(context)
        context.responses.send(exam_views.render_retry(view, result, keyboard))
    else:  # the next message should be for that question too
        navigation.move_to(context, exam, position, exam_views.UNREADABLE_CHANGE)


def read_answer(view: AttemptView, text: str) -> tuple[str, GradeResult]:
    """Return `text`, without its reason if only then it can be read, and its grade."""
    view, question = to_blind_view(view), get_question_type(view)
    result = question.grade(view, text)
    shortened = None if result.has_answer else remove_reason(text)
    if shortened and (shortened_result := question.grade(view, shortened)).has_answer:
        return shortened, shortened_result
    return text, result


def get_part(context: TurnContext, exam: Exam, position: ExamPosition) -> AttemptView:
    view = navigation.get_view(context, exam, position.question_index)
    return view if position == exam.position else view.move_to_part(position.part_index)


def _store_answer(
    context: TurnContext, exam: Exam, position: ExamPosition, text: str, result: GradeResult
) -> None:
    view, event = get_part(context, exam, position), context.event
    message_id = 0 if isinstance(event, ButtonPress) else event.message_id
    echo = exam_views.describe_answer(view, result)
    answer = ExamAnswer(text, echo, view.attempt.selection, message_id)
    index, question = position.question_index, exam.questions[position.question_index]
    question = replace(question, answers=question.answers | {position.part_index: answer})
    exam = replace(exam.replace_question(index, question), last_answered=position)
    context.responses.codes.append(ExamNotice.ANSWER_RECORDED)
    next_position = exam.position
    if position == next_position:
        next_position = navigation.find_next_position(context, exam, position)
    navigation.move_to(context, exam, next_position, exam_views.render_echo(index, view, result))


def _store_selection(
    context: TurnContext, exam: Exam, position: ExamPosition, selection: tuple[int, ...]
) -> Exam:
    question = exam.questions[position.question_index]
    question = replace(question, attempt=replace(question.attempt, selection=selection))
    exam = exam.replace_question(position.question_index, question)
    context.chat.update(exam=exam)
    return exam
