"""Starting an exam, and moving between its questions."""

from msgspec.structs import replace

from dialogs.actions.base import Action
from dialogs.actions.exams import OfferExam, OpenExamQuestion, StartExam
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import close_round_dialog, reject_action
from dialogs.interaction.prompts import expect_argument
from dialogs.messages import KeyboardSpec, Message
from dialogs.parsing.english.exam_requests import is_finish_request
from dialogs.private.exams import selection
from dialogs.progress.coverage import has_variants_without_skill
from dialogs.questions.exams import count_parts
from dialogs.state.exams import Exam, ExamPosition, ExamQuestion
from dialogs.views import buttons
from dialogs.views.exams import questions as exam_views
from dialogs.views.exams.notices import ExamNotice
from dialogs.views.exams.offers import render_exam_menu, render_exam_offer
from dialogs.views.notices import Notice


def offer_exam(context: TurnContext, action: OfferExam) -> None:
    lessons = selection.find_exam_lessons(context, action.query)
    if question_count := selection.count_questions(selection.group_exam_items(context, lessons)):
        previous = context.state.finished_exam
        context.responses.send(render_exam_offer(lessons, question_count, action.query, previous))
        return
    preamble = Notice.UNKNOWN_LESSON if action.query else ""
    menu = render_exam_menu(context.course)
    reason = ExamNotice.NO_SKILLS if has_variants_without_skill(lessons) else ExamNotice.NO_PROBLEMS
    context.responses.send(menu.with_preamble(reason if lessons else preamble))
    expect_argument(context, OfferExam)


def start_exam(context: TurnContext, action: StartExam) -> None:
    lessons = selection.find_exam_lessons(context, action.query)
    if not (questions := selection.draw_questions(context, lessons)):
        offer_exam(context, OfferExam(action.query))
        return
    begin_exam(context, tuple(lesson.id for lesson in lessons), questions)


def begin_exam(
    context: TurnContext,
    lesson_ids: tuple[str, ...],
    questions: tuple[ExamQuestion, ...],
    assignment_key: str = "",
) -> None:
    previous = context.state.finished_exam
    number = previous.number + 1 if previous else 1
    exam = Exam(number, lesson_ids, questions, assignment_key=assignment_key)
    context.chat.update(problem_numbers=(), unclear_text="")
    move_to(context, exam, exam.position)


def recover_from_lesson_change(context: TurnContext, exam: Exam) -> Exam | None:
    """Replace the questions that have changed. Return None if the event can no longer apply."""
    if all(selection.is_current(context, question) for question in exam.questions):
        return exam
    repaired, index = selection.replace_changed_questions(context, exam), exam.question_index
    if not repaired.questions:
        context.chat.rotate_keyboard_token(exam=None)
        context.responses.send_notice(ExamNotice.QUESTIONS_REMOVED, [[buttons.CONTINUE]])
        return None
    context.responses.send_notice(ExamNotice.QUESTION_CHANGED)
    if index is not None and repaired.questions[index:][:1] == (exam.questions[index],):
        repaired = replace(repaired, question_index=index)
        context.chat.update(exam=repaired)
        return repaired
    move_to(context, repaired, repaired.position)
    return None


def resume_exam(context: TurnContext, exam: Exam, action: Action) -> None:
    if isinstance(action, OfferExam) and is_finish_request(action.query):
        list_answers(context, exam)
    else:
        show_position(
            context, exam, ExamNotice.ALREADY_OPEN if isinstance(action, OfferExam) else ""
        )


def list_answers(context: TurnContext, exam: Exam, _: Action | None = None) -> None:
    move_to(context, exam, None)


def open_question(context: TurnContext, exam: Exam, action: OpenExamQuestion) -> None:
    index, part_index = action.question_index, action.part_index
    if index in range(len(exam.questions)) and part_index in range(
        count_parts(get_view(context, exam, index))
    ):
        move_to(context, exam, ExamPosition(index, part_index))
    else:
        reject_action(context, ExamNotice.UNKNOWN_QUESTION)


def skip_question(context: TurnContext, exam: Exam, _: Action) -> None:
    """Go on without changing an answer. A value can be skipped alone, and a statement cannot."""
    if position := exam.position:
        index, part_index = position
        view = get_view(context, exam, index)
        if not (view.is_numeric or part_index in exam.questions[index].answers):
            position = ExamPosition(index, count_parts(view) - 1)
        position = find_next_position(context, exam, position)
    move_to(context, exam, position)


def find_next_position(
    context: TurnContext, exam: Exam, position: ExamPosition
) -> ExamPosition | None:
    """Return the question's next part, or else the first unanswered part of a later question."""
    index, part_index = position
    if part_index + 1 < count_parts(get_view(context, exam, index)):
        return ExamPosition(index, part_index + 1)
    unanswered = (
        ExamPosition(later_index, later_part_index)
        for later_index in range(index + 1, len(exam.questions))
        for later_part_index in range(count_parts(get_view(context, exam, later_index)))
        if later_part_index not in exam.questions[later_index].answers
    )
    return next(unanswered, None)


def move_to(
    context: TurnContext, exam: Exam, position: ExamPosition | None, preamble: str = ""
) -> None:
    """Store `exam`, and show `position` or, if it is None, the list of answers."""
    shows_story = True
    if position:
        index, part_index = position
        previous = context.state.exam
        shows_story = not previous or previous.position != (index, part_index - 1)
        attempt = get_view(context, exam, index).move_to_part(part_index).attempt
        exam = exam.replace_question(index, replace(exam.questions[index], attempt=attempt))
    question_index = position.question_index if position else None
    exam = replace(exam, question_index=question_index, is_calculator_open=False)
    context.chat.rotate_keyboard_token(exam=exam, subdialog=None)
    context.responses.send(render_position(context, exam, shows_story).with_preamble(preamble))


def show_position(context: TurnContext, exam: Exam, preamble: str = "") -> None:
    close_round_dialog(context)
    context.responses.send(render_position(context, exam).with_preamble(preamble))


def render_position(context: TurnContext, exam: Exam, shows_story: bool = True) -> Message:
    if (index := exam.question_index) is not None:
        view = get_view(context, exam, index)
        return exam_views.render_question(exam, index, view, shows_story=shows_story)
    views = [get_view(context, exam, index) for index in range(len(exam.questions))]
    return exam_views.render_answer_list(exam, views)


def build_resume_keyboard(context: TurnContext) -> KeyboardSpec:
    """Return the buttons that lead back to the open exam. A subdialog needs none."""
    if context.state.subdialog:
        return []
    return exam_views.build_resume_keyboard(context.get_exam_attempt())


def refuse_help(context: TurnContext, suggestions: KeyboardSpec = ()) -> None:
    keyboard = [*suggestions, *build_resume_keyboard(context)]
    context.responses.send_notice(ExamNotice.NO_HELP, keyboard)


def get_view(context: TurnContext, exam: Exam, index: int) -> AttemptView:
    """Return the question at `index`. `recover_from_lesson_change` must have been called."""
    attempt = exam.questions[index].attempt
    return AttemptView(context.course.items[attempt.item_id], attempt)
