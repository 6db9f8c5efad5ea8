"""Assigning a lesson or an exam to a class, and withdrawing it."""

from msgspec.structs import replace

from content.item import Item
from content.lesson import Lesson
from content.problem_signatures import is_same_problem
from dialogs.actions.classes import (
    AssignLesson,
    AssignmentChange,
    CreateAssignment,
    DeleteAssignment,
)
from dialogs.classes.assignment_options import apply_options, lacks_deadline
from dialogs.classes.due_work import schedule_reminder
from dialogs.classes.exam_assignments import add_exam_scope
from dialogs.classes.management import select_taught_class
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import reject_action
from dialogs.interaction.prompts import expect_argument
from dialogs.parsing.assignment_options import format_options
from dialogs.state import Assignment, Classroom
from dialogs.state.classes import AssignmentOptions, ExamPhase
from dialogs.state.time_zones import TimeZone
from dialogs.views import assignments as views
from dialogs.views.assignments import AssignmentNotice
from dialogs.views.class_notices import ClassNotice
from dialogs.views.notices import Notice


def create_assignment(
    context: TurnContext, action: CreateAssignment, time_zone: TimeZone | None = None
) -> None:
    """Save and announce the assignment. `time_zone` is as for `assign_lesson`."""
    if not (classroom := _select_class(context, action)):
        return
    previous = classroom.get_assignment(action.lesson_id)
    zone = get_time_zone(context) if time_zone is None else time_zone
    assignment = _apply_deadline(previous or Assignment(action.lesson_id), action, zone)
    options = context.state.assignment_options
    if not options or options.lesson_id != action.lesson_id:
        options = AssignmentOptions(action.lesson_id)
    if lesson := context.course.lessons.get(action.lesson_id):
        assignment = apply_options(_add_exercises(assignment, lesson), options, context.now)
        _assign_lesson(context, classroom, lesson, assignment, action)
    elif exam := add_exam_scope(context, classroom, assignment, options):
        if exam == previous:
            _report_unchanged_assignment(context, classroom, exam, action)
        else:
            save_assignment(context, classroom, exam)


def save_assignment(context: TurnContext, classroom: Classroom, assignment: Assignment) -> None:
    """Store `assignment`, tell each member their own deadline, and confirm it to the teacher."""
    course, previous = context.course, classroom.get_assignment(assignment.lesson_id)
    is_rescheduled = not previous or previous.due != assignment.due
    assignment = replace(assignment, sends_reminder=assignment.sends_reminder or is_rescheduled)
    context.chat.update(assignment_options=None)
    context.add_change(classroom.replace_assignment(assignment.lesson_id, assignment))
    members = context.store.list_members(classroom.code)
    for member in members:
        own = assignment.apply_extension(member)
        if not previous or previous.apply_extension(member).due != own.due:
            schedule_reminder(context, classroom, own, member.user_id)
        context.responses.send_to_user(
            member.user_id,
            views.render_announcement(course, classroom, own, is_new=previous is None),
            mentioned_user_ids=(classroom.teacher_id,),
        )
    context.responses.send(
        views.render_confirmation(course, classroom, assignment, previous, len(members))
    )


def delete_assignment(context: TurnContext, action: DeleteAssignment) -> None:
    if not (classroom := _select_class(context, action)):
        return
    work_id = action.lesson_id
    if not classroom.get_assignment(work_id):
        reject_action(context, ClassNotice.NOT_ASSIGNED)
        return
    context.add_change(classroom.replace_assignment(work_id))
    members = context.store.list_members(classroom.code)
    announcement = views.render_withdrawal(context.course, classroom, work_id)
    for member in members:
        if work_id in member.extensions:
            context.add_change(member.replace_extension(work_id, None))
        context.responses.send_to_user(
            member.user_id, announcement, mentioned_user_ids=(classroom.teacher_id,)
        )
    context.responses.send(
        views.render_withdrawal(context.course, classroom, work_id, len(members))
    )


def get_time_zone(context: TurnContext) -> TimeZone | None:
    reminder = context.store.get_reminder(context.user_id)
    return reminder.time_zone if reminder else None


def _assign_lesson(
    context: TurnContext,
    classroom: Classroom,
    lesson: Lesson,
    assignment: Assignment,
    action: CreateAssignment,
) -> None:
    previous = classroom.get_assignment(lesson.id)
    changed_items = _list_changed_exercises(lesson, previous) if previous else []
    if lacks_deadline(assignment):
        context.responses.codes.append(AssignmentNotice.NEEDS_DEADLINE)
        context.responses.send(views.render_deadline_request(lesson, action))
        if not action.removes_deadline:
            expect_argument(context, AssignLesson, f"{lesson.id} {format_options(assignment)}")
    elif changed_items and not action.is_confirmed:
        action = replace(action, query=classroom.code)
        is_past_due = assignment.late_at <= context.now
        context.responses.send(
            views.render_reassignment_warning(
                lesson, changed_items, action, is_past_due=is_past_due
            )
        )
        expect_argument(context, AssignmentChange, action.encode_argument())
    elif previous and not changed_items and _get_terms(previous) == _get_terms(assignment):
        _report_unchanged_assignment(context, classroom, previous, action)
    else:
        save_assignment(context, classroom, assignment)


def _get_terms(assignment: Assignment) -> tuple[object, ...]:
    options = assignment.has_own_numbers, assignment.attempt_limit, assignment.holds_solutions
    return assignment.due, *options


def _apply_deadline(
    assignment: Assignment, action: CreateAssignment, zone: TimeZone | None
) -> Assignment:
    if not (action.due_date or action.removes_deadline):
        return assignment
    dated = Assignment("", action.due_date.isoformat() if action.due_date else None)
    if action.due_time is not None and zone is not None:
        minute_of_day = action.due_time.hour * 60 + action.due_time.minute
        dated = replace(dated, due_minute_of_day=minute_of_day, time_zone=zone)
    return replace(
        assignment,
        due_date=dated.due_date,
        due_minute_of_day=dated.due_minute_of_day,
        time_zone=dated.time_zone,
    )


def _add_exercises(assignment: Assignment, lesson: Lesson) -> Assignment:
    return replace(
        assignment,
        exercise_ids=tuple(item.id for item in lesson.exercises),
        signatures=tuple(item.signature for item in lesson.exercises),
    )


def _list_changed_exercises(lesson: Lesson, assignment: Assignment) -> list[Item]:
    """Return the exercises of `lesson` that were added or replaced since `assignment`."""
    signatures = dict(zip(assignment.exercise_ids, assignment.signatures, strict=False))
    return [
        item
        for item in lesson.exercises
        if (assignment.exercise_ids and item.id not in assignment.exercise_ids)
        or not is_same_problem(signatures.get(item.id, item.signature), item.signature)
    ]


def _report_unchanged_assignment(
    context: TurnContext, classroom: Classroom, assignment: Assignment, action: CreateAssignment
) -> None:
    if assignment.due_date and not action.due_date:  # in 0.1.0, this removed the deadline
        message = views.render_unchanged_deadline(context.course, classroom, assignment)
        context.responses.codes.append(ClassNotice.ALREADY_ASSIGNED)
        context.responses.send(message.with_preamble(ClassNotice.ALREADY_ASSIGNED))
    else:
        reject_action(context, ClassNotice.ALREADY_ASSIGNED)


def _select_class(context: TurnContext, action: AssignmentChange) -> Classroom | None:
    """Return the class of `action`, if it can be set the work. Otherwise respond."""
    work_id = action.lesson_id
    # A lesson that no longer exists can still be withdrawn.
    needs_lesson = not (work_id in ExamPhase or isinstance(action, DeleteAssignment))
    if needs_lesson and work_id not in context.course.lessons:
        reject_action(context, Notice.UNKNOWN_LESSON)
        return None
    classroom = select_taught_class(context, action.query, lambda code: replace(action, query=code))
    if classroom and needs_lesson and work_id not in context.get_class_course(classroom).lessons:
        reject_action(context, ClassNotice.ANOTHER_TEACHERS_LESSON)
        return None
    return classroom
