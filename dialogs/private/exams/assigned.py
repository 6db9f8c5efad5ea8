"""Taking an exam that a class has set. Each can be finished once."""

from dialogs.actions.assignments import OpenAssignedExam
from dialogs.actions.exams import OfferExam
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import reject_action
from dialogs.interaction.own_work import list_own_work
from dialogs.private.exams import navigation, selection
from dialogs.private.solver.own_attempt import leave_own_attempt
from dialogs.views.exams.notices import ExamNotice
from dialogs.views.exams.offers import render_assigned_offer


def offer_exam(context: TurnContext, action: OfferExam) -> None:
    """Offer an exam that is set and not yet taken, unless `action` names a lesson."""
    work = () if action.query else list_own_work(context)
    if pending := [status for status in work if status.is_exam and not status.is_finished]:
        open_assigned_exam(context, OpenAssignedExam(pending[0].key))
    else:
        navigation.offer_exam(context, action)


def open_assigned_exam(context: TurnContext, action: OpenAssignedExam) -> None:
    work = list_own_work(context)
    if not (status := next((x for x in work if x.is_exam and x.key == action.key), None)):
        reject_action(context, ExamNotice.NO_LONGER_SET)
        return
    if status.is_finished:
        reject_action(context, ExamNotice.ALREADY_TAKEN)
        return
    if not (items_by_skill := selection.group_assigned_items(context, status.assignment)):
        reject_action(context, ExamNotice.NO_PROBLEMS)
    elif action.is_confirmed:
        leave_own_attempt(context)
        questions = selection.draw_assigned_questions(context, items_by_skill)
        navigation.begin_exam(context, status.assignment.exam_lesson_ids, questions, status.key)
    else:
        context.responses.send(
            render_assigned_offer(
                context.course, status, selection.count_questions(items_by_skill)
            ),
            mentioned_user_ids=(status.classroom.teacher_id,),
        )
