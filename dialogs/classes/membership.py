"""A learner's membership of a class, which is their consent to share results."""

from dialogs.actions.classes import JoinClass, LeaveClass, ShowClasses
from dialogs.actions.start import ShowInvitation
from dialogs.classes.due_work import schedule_reminder
from dialogs.classes.lookup import find_classes
from dialogs.classes.management import MAX_CLASSES, show_classes
from dialogs.classes.roster import add_member, remove_member
from dialogs.classes.student_ids import ask_for_student_id
from dialogs.context import TurnContext
from dialogs.interaction.assignment_rules import keep_rules_after_leaving
from dialogs.interaction.interruptions import reject_action
from dialogs.interaction.own_work import list_class_work
from dialogs.interaction.prompts import expect_argument
from dialogs.state import Classroom
from dialogs.state.classes import parse_class_code
from dialogs.views import buttons
from dialogs.views import classes as class_views
from dialogs.views.class_notices import ClassNotice


def show_invitation(context: TurnContext, action: ShowInvitation) -> None:
    if not (classroom := context.store.get_classroom(parse_class_code(action.join_code))):
        context.responses.send_notice(ClassNotice.CLASS_MISSING, [[buttons.LESSONS]])
    elif _is_member_or_teacher(context, classroom):
        show_classes(context, ShowClasses())
    elif refusal := _find_refusal(context, classroom, action.join_code):
        context.responses.send_notice(refusal, [[buttons.LESSONS]])
    else:
        invitation = class_views.render_invitation(classroom)
        context.responses.send(invitation, mentioned_user_ids=classroom.teacher_ids)
        expect_argument(context, ShowInvitation, action.encode_argument())


def join_class(context: TurnContext, action: JoinClass) -> None:
    if not (classroom := context.store.get_classroom(parse_class_code(action.join_code))):
        reject_action(context, ClassNotice.CLASS_MISSING)
    elif _is_member_or_teacher(context, classroom):
        reject_action(context, ClassNotice.ALREADY_MEMBER)
    elif refusal := _find_refusal(context, classroom, action.join_code):
        reject_action(context, refusal)
    elif len(context.store.list_joined_classes(context.user_id)) >= MAX_CLASSES:
        reject_action(context, class_views.render_membership_limit(MAX_CLASSES))
    else:
        context.add_class_lessons(classroom)
        add_member(context, classroom)
        work = list_class_work(context, [classroom])
        for status in work:
            schedule_reminder(context, classroom, status.assignment, context.user_id)
        context.responses.send(
            class_views.render_join_confirmation(classroom, context.course, work),
            mentioned_user_ids=(classroom.teacher_id,),
        )
        if classroom.id_kind:
            ask_for_student_id(context, classroom)


def leave_class(context: TurnContext, action: LeaveClass) -> None:
    matches = find_classes(context.store.list_joined_classes(context.user_id), action.query)
    teacher_ids = tuple(classroom.teacher_id for classroom in matches)
    if len(matches) == 1:
        keep_rules_after_leaving(context, matches[0].code)
        remove_member(context, matches[0], context.user_id)
        confirmation = class_views.render_leave_confirmation(matches[0])
        context.responses.send(confirmation, mentioned_user_ids=teacher_ids)
    elif matches:
        menu = class_views.render_class_menu(matches, LeaveClass, is_persistent=False)
        context.responses.send(menu, mentioned_user_ids=teacher_ids)
        expect_argument(context, LeaveClass)
    else:
        reject_action(
            context, ClassNotice.NOT_THAT_MEMBER if action.query else ClassNotice.NO_JOINED_CLASS
        )


def _find_refusal(context: TurnContext, classroom: Classroom, join_code: str) -> ClassNotice | None:
    if any(each.user_id == context.user_id for each in classroom.removed_learners):
        return ClassNotice.REMOVED
    return None if join_code == classroom.join_code else ClassNotice.LINK_REPLACED


def _is_member_or_teacher(context: TurnContext, classroom: Classroom) -> bool:
    if context.user_id in classroom.teacher_ids:
        return True
    return classroom in context.store.list_joined_classes(context.user_id)
