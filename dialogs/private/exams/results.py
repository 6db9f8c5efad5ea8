"""Finishing an exam, which is the only time that its answers are graded and recorded."""

from msgspec.structs import replace

from dialogs.actions.exams import ConfirmExamSolution, FinishExam, ShowExamResult, ShowExamSolution
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import reject_action, warn_if_score_at_risk
from dialogs.parsing.english.exam_requests import parse_question_reference
from dialogs.private.assigned_exercises import refuse_if_held
from dialogs.private.exams.navigation import get_view
from dialogs.progress.exams import list_exam_results
from dialogs.questions.exams import compute_mark, count_parts, grade_answers
from dialogs.state.exams import Exam, ExamMark, ExamQuestion, ExamReview
from dialogs.state.records import ActivityKind
from dialogs.views import buttons
from dialogs.views.exams.notices import ExamNotice
from dialogs.views.exams.results import render_exam_result, render_exam_solution


def finish_exam(context: TurnContext, exam: Exam, _: FinishExam) -> None:
    if not any(question.answers for question in exam.questions):
        context.chat.rotate_keyboard_token(exam=None)
        context.responses.send_notice(ExamNotice.DISCARDED, [[buttons.BACK_TO_LESSON]])
        return
    questions = tuple(
        _record_question(context, exam, index) for index in range(len(exam.questions))
    )
    if exam.assignment_key:
        numbers = context.state.assigned_exams | {exam.assignment_key: exam.number}
        context.chat.update(assigned_exams=numbers)
    exam = Exam(exam.number, exam.lesson_ids, questions)
    context.chat.rotate_keyboard_token(exam=None, finished_exam=exam)
    _send_result(context, exam)


def show_result(context: TurnContext, action: ShowExamResult) -> None:
    exam = context.state.finished_exam
    if exam and exam.number == action.exam_number:
        _send_result(context, exam)
    else:
        reject_action(context, ExamNotice.RESULT_REPLACED)


def show_solution(context: TurnContext, action: ShowExamSolution) -> None:
    exam, index = context.state.finished_exam, action.question_index
    if not exam or exam.number != action.exam_number or index not in range(len(exam.questions)):
        reject_action(context, ExamNotice.RESULT_REPLACED)
        return
    question = exam.questions[index]
    if not (view := context.resolve_attempt(question.attempt)):
        reject_action(context, ExamNotice.SOLUTION_CHANGED)
        return
    if refuse_if_held(context, view.with_changes(completed_parts=())):
        return
    if question.mark != ExamMark.FULL and not view.attempt.solution_viewed:
        confirm = ConfirmExamSolution(exam.number, index)
        if action != confirm and warn_if_score_at_risk(context, view, confirm):
            return
        attempt = context.recorder.record_solution_view(view).attempt
        exam = exam.replace_question(index, replace(question, attempt=attempt))
        _flag_open_attempt(context, view)
    context.chat.update(finished_exam=exam, exam_review=ExamReview(index))
    grades = grade_answers(view, question.answers)
    context.responses.send(render_exam_solution(exam, index, view, grades))


def get_reviewed_question(context: TurnContext) -> AttemptView | None:
    """Return the question whose solution has just been shown, so that it can be asked about."""
    exam, review = context.state.finished_exam, context.state.exam_review
    if not (exam and review) or review.question_index is None:
        return None
    view = context.resolve_attempt(exam.questions[review.question_index].attempt)
    return view and view.with_changes(completed_parts=tuple(range(count_parts(view))))


def find_requested_solution(context: TurnContext, text: str = "") -> ShowExamSolution | None:
    """Return the action for the question that `text` numbers, by default the reviewed one."""
    exam, review = context.state.finished_exam, context.state.exam_review
    if not (exam and review):
        return None
    index = review.question_index
    if text:
        reference = parse_question_reference(text) or parse_question_reference(f"q{text}")
        index = reference[0] - 1 if reference and not reference[1] else None
    if index is None or index not in range(len(exam.questions)):
        return None
    return ShowExamSolution(exam.number, index)


def _record_question(context: TurnContext, exam: Exam, index: int) -> ExamQuestion:
    """Record the answers as practice records them, and then the mark."""
    question, recorder = exam.questions[index], context.recorder
    view = recorder.apply_history(get_view(context, exam, index).move_to_part(0))
    grades = grade_answers(view, question.answers)
    mark = compute_mark(grades, count_parts(view))
    for part_index, grade in grades.items():
        solves_item = mark == ExamMark.FULL and part_index == len(grades) - 1
        text = question.answers[part_index].text
        view = recorder.record_answer(view, text, grade, solves_item=solves_item)
    if mark == ExamMark.FULL:
        recorder.record_solved(view, "")
    recorder.record_activity(
        ActivityKind.EXAM_MARK, view, skills=(question.skill,), part=str(exam.number), text=mark
    )
    return replace(question, attempt=view.with_changes(is_closed=True).attempt, mark=mark)


def _flag_open_attempt(context: TurnContext, shown: AttemptView) -> None:
    """If practice has since opened the problem `shown`, it has now seen its solution."""
    view = context.get_open_attempt()
    if not view or view.item is not shown.item:
        return
    if view.item.is_same_solution(view.attempt.inputs, shown.attempt.inputs):
        flagged = view.with_changes(solution_viewed=True, has_first_outcome=True)
        context.chat.update(attempt=flagged.attempt)


def _send_result(context: TurnContext, exam: Exam) -> None:
    results = list_exam_results(context.store.iter_records(context.user_id))
    earlier_scores = {
        skill: score
        for result in results
        if result.number < exam.number
        for skill, score in result.scores.items()
    }
    context.chat.update(exam_review=ExamReview())
    context.responses.send(render_exam_result(exam, earlier_scores))
