"""A message typed during an exam: an answer, a way of moving about, or a remark."""

from msgspec.structs import replace

from dialogs.actions.base import Action
from dialogs.actions.exams import ListExamAnswers, OpenExamQuestion
from dialogs.context import TurnContext
from dialogs.interpretation import find_interruption, interpret_message
from dialogs.parsing.english import exam_requests
from dialogs.private import calculator, conversation, replies
from dialogs.private.exams import answers, navigation
from dialogs.questions.exams import count_parts, to_blind_view
from dialogs.state.exams import Exam, ExamPosition
from dialogs.views.exams.notices import ExamNotice
from dialogs.views.exams.questions import build_answer_suggestion
from dialogs.views.notices import Notice
lazy from dialogs.parsing.english.working_words import is_unfinished


def handle_text(
    context: TurnContext, exam: Exam, text: str, reply_to_message_id: int
) -> Action | None:
    """Respond to `text`, or return the action that it asks for."""
    if exam.is_calculator_open:
        exam = replace(exam, is_calculator_open=False)
        context.chat.update(exam=exam)
        if calculator.is_calculation(text):
            calculator.send_calculation(context, text, resembles_answer=True)
            return None
    position = exam.position
    if action := _find_navigation(context, exam, text):
        return action
    if reference := exam_requests.parse_question_reference(text):
        index, text = reference[0] - 1, reference[1]
        position = ExamPosition(index, exam.questions[index].attempt.part_index)
    elif reply_to_message_id and not replies.is_reply_to_open_question(
        context, reply_to_message_id
    ):
        if not (position := replies.find_exam_position(context, exam, reply_to_message_id)):
            context.responses.codes.append(Notice.REPLY_TO_EARLIER_QUESTION)
            navigation.show_position(context, exam, Notice.REPLY_TO_EARLIER_QUESTION)
            return None
    elif exam.last_answered and (amendment := _find_amendment(context, exam, text)):
        position, text = exam.last_answered, amendment
    if position:
        return _handle_text_for_part(context, exam, position, text)
    if topic := find_interruption(context.course, text):
        return conversation.handle_topic(context, topic, text)
    context.responses.codes.append(ExamNotice.CHOOSE_QUESTION)
    navigation.show_position(context, exam, ExamNotice.CHOOSE_QUESTION)
    return None


def _find_navigation(context: TurnContext, exam: Exam, text: str) -> Action | None:
    if reference := exam_requests.parse_question_reference(text):
        number, answer = reference
        is_known = number - 1 in range(len(exam.questions))
        if is_known and answer and _is_part_unambiguous(context, exam, number - 1):
            return None
        return OpenExamQuestion(number - 1, 0)
    if not (position := exam.position) and text in map(str, range(1, len(exam.questions) + 1)):
        return OpenExamQuestion(int(text) - 1, 0)
    action: Action | None = None
    if exam_requests.is_finish_request(text):
        action = ListExamAnswers()
    elif exam_requests.is_back_request(text):
        action = OpenExamQuestion(*_find_previous_position(exam))
    # An option may have the same words.
    return None if action and position and _is_answer(context, exam, position, text) else action


def _find_previous_position(exam: Exam) -> ExamPosition:
    index, part_index = exam.position or (len(exam.questions), 0)
    if part_index:
        return ExamPosition(index, part_index - 1)
    return ExamPosition(max(index - 1, 0), 0)


def _is_part_unambiguous(context: TurnContext, exam: Exam, index: int) -> bool:
    return (
        index == exam.question_index or count_parts(navigation.get_view(context, exam, index)) == 1
    )


def _find_amendment(context: TurnContext, exam: Exam, text: str) -> str | None:
    """Return the new last answer that `text` gives, unless the open part has one to amend."""
    position, amendment = exam.position, exam_requests.parse_amendment(text)
    if position and position.part_index in exam.questions[position.question_index].answers:
        return None
    if (
        amendment
        and exam.last_answered
        and _is_answer(context, exam, exam.last_answered, amendment)
    ):
        return amendment
    return None


def _is_answer(context: TurnContext, exam: Exam, position: ExamPosition, text: str) -> bool:
    return answers.read_answer(answers.get_part(context, exam, position), text)[1].has_answer


def _handle_text_for_part(
    context: TurnContext, exam: Exam, position: ExamPosition, text: str
) -> Action | None:
    view = answers.get_part(context, exam, position)
    meaning = interpret_message(context.course, to_blind_view(view), text)
    is_step = view.is_numeric and is_unfinished(text.lower())
    if meaning.is_for_question and not is_step:
        answers.submit_answer(context, exam, position, text)
        return None
    suggestions = build_answer_suggestion(view, meaning.result) if position == exam.position else ()
    if is_step or meaning.alternatives or suggestions:
        navigation.refuse_help(context, suggestions)
        return None
    return conversation.handle_topic(context, meaning.topic, text)
