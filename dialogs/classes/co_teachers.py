"""Co-teachers: the owner's single-use invitation, accepting it, and removal."""

from msgspec.structs import replace

from dialogs.actions.class_admin import (
    AcceptTeaching,
    ConfirmTeacherRemoval,
    ManageTeachers,
    TeacherOperation,
)
from dialogs.actions.start import ShowTeacherInvitation
from dialogs.classes.commands import ask_for_confirmation, resolve_button, resolve_command
from dialogs.classes.learners import find_entries
from dialogs.classes.management import MAX_CLASSES
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import reject_action
from dialogs.interaction.prompts import expect_argument
from dialogs.state import Classroom
from dialogs.state.classes import CoTeacher, TeacherInvitation, parse_class_code
from dialogs.views import co_teachers as views
from dialogs.views.class_notices import ClassNotice
from dialogs.views.classes import render_teaching_limit
from dialogs.views.roster import RosterEntry

MAX_CO_TEACHERS = 10
INVITATION_DAYS = 7
_SECRET_LENGTH = 20


def manage_teachers(context: TurnContext, action: ManageTeachers) -> None:
    if not (target := resolve_command(context, action, list(TeacherOperation))):
        return
    classroom, argument = target
    operation, _, query = argument.casefold().partition(" ")
    is_owner = context.user_id == classroom.teacher_id
    if operation == TeacherOperation.LEAVE and is_owner:
        reject_action(context, ClassNotice.OWNER_CANNOT_LEAVE)
    elif operation == TeacherOperation.LEAVE:
        teacher = next(each for each in classroom.co_teachers if each.user_id == context.user_id)
        _request_removal(context, classroom, teacher, TeacherOperation.LEAVE)
    elif operation not in TeacherOperation:
        _send_list(context, classroom, ClassNotice.TEACHERS_USAGE if operation else "")
    elif not is_owner:
        reject_action(context, ClassNotice.OWNER_ONLY)
    elif operation == TeacherOperation.INVITE:
        _create_invitation(context, classroom)
    elif operation == TeacherOperation.CANCEL:
        context.add_change(replace(classroom, teacher_invitation=None))
        context.responses.send_notice(ClassNotice.INVITATION_CANCELLED)
    elif teacher_to_remove := _find_co_teacher(classroom, query):
        argument = f"{TeacherOperation.REMOVE} #{teacher_to_remove.number}"
        _request_removal(context, classroom, teacher_to_remove, argument)
    else:
        _send_list(context, classroom, ClassNotice.UNKNOWN_TEACHER if query else "")


def show_invitation(context: TurnContext, action: ShowTeacherInvitation) -> None:
    if classroom := _resolve_invitation(context, action.invitation_code):
        message = views.render_offer(classroom, action.invitation_code)
        context.responses.send(message, mentioned_user_ids=(classroom.teacher_id,))
        expect_argument(context, ShowTeacherInvitation, action.encode_argument())


def accept_invitation(context: TurnContext, action: AcceptTeaching) -> None:
    if not (classroom := _resolve_invitation(context, action.invitation_code)):
        return
    teacher = CoTeacher(
        context.user_id, context.event.sender.name, classroom.last_teacher_number + 1
    )
    context.add_change(
        replace(
            classroom,
            co_teachers=(*classroom.co_teachers, teacher),
            last_teacher_number=teacher.number,
            teacher_invitation=None,
        )
    )
    responses, user_ids = context.responses, (classroom.teacher_id, teacher.user_id)
    responses.send(views.render_welcome(classroom), mentioned_user_ids=user_ids)
    acceptance = views.render_acceptance(classroom, teacher)
    responses.send_to_user(classroom.teacher_id, acceptance, mentioned_user_ids=user_ids)
    notice = views.render_learner_notice(classroom, teacher)
    for member in context.store.list_members(classroom.code):
        responses.send_to_user(member.user_id, notice, mentioned_user_ids=user_ids)


def remove_teacher(context: TurnContext, action: ConfirmTeacherRemoval) -> None:
    if not (target := resolve_button(context, action)):
        return
    classroom, number = target
    if not (teacher := _find_co_teacher(classroom, f"#{number}")):
        reject_action(context, ClassNotice.UNKNOWN_TEACHER)
        return
    user_ids = (classroom.teacher_id, teacher.user_id)
    if context.user_id not in user_ids:
        reject_action(context, ClassNotice.OWNER_ONLY)
        return
    others = tuple(each for each in classroom.co_teachers if each != teacher)
    context.add_change(replace(classroom, co_teachers=others))
    # Their groups would otherwise still see the class's lessons.
    for settings in context.store.list_bound_groups(classroom.code):
        if settings.binder_id == teacher.user_id:
            context.add_change(replace(settings, class_code="", binder_id=0))
    for user_id in user_ids:
        message = views.render_removal(classroom, teacher, is_own=user_id == teacher.user_id)
        if user_id == context.user_id:
            context.responses.send(message, mentioned_user_ids=user_ids)
        else:
            context.responses.send_to_user(user_id, message, mentioned_user_ids=user_ids)


def _send_list(context: TurnContext, classroom: Classroom, preamble: str) -> None:
    message = views.render_teacher_list(classroom, context.user_id, context.now)
    context.responses.send(
        message.with_preamble(preamble), mentioned_user_ids=classroom.teacher_ids
    )


def _create_invitation(context: TurnContext, classroom: Classroom) -> None:
    if len(classroom.co_teachers) >= MAX_CO_TEACHERS:
        reject_action(context, ClassNotice.TOO_MANY_TEACHERS)
        return
    code = f"{classroom.code}-{context.generate_code(_SECRET_LENGTH)}"
    invitation = TeacherInvitation(code, context.now + INVITATION_DAYS * 86400)
    context.add_change(replace(classroom, teacher_invitation=invitation))
    username = context.store.bot_username or ""
    context.responses.send(views.render_invitation(classroom, code, username, INVITATION_DAYS))


def _resolve_invitation(context: TurnContext, code: str) -> Classroom | None:
    """Return the class that the user may start teaching. Otherwise respond, and return None."""
    store, user_id = context.store, context.user_id
    classroom = store.get_classroom(parse_class_code(code))
    invitation = classroom.teacher_invitation if classroom else None
    if classroom and user_id in classroom.teacher_ids:
        reject_action(context, ClassNotice.ALREADY_TEACHER)
    elif not (invitation and invitation.code == code and context.now < invitation.expires_at):
        reject_action(context, ClassNotice.INVITATION_INVALID)
    elif classroom in store.list_joined_classes(user_id):
        reject_action(context, ClassNotice.LEARNER_CANNOT_TEACH)
    elif len(store.list_taught_classes(user_id)) >= MAX_CLASSES:
        reject_action(context, render_teaching_limit(MAX_CLASSES))
    else:
        return classroom
    return None


def _find_co_teacher(classroom: Classroom, query: str) -> CoTeacher | None:
    teachers = {RosterEntry(e.user_id, e.number, e.name): e for e in classroom.co_teachers}
    matches = find_entries(list(teachers), query)
    return teachers[matches[0]] if len(matches) == 1 else None


def _request_removal(
    context: TurnContext, classroom: Classroom, teacher: CoTeacher, argument: str
) -> None:
    warning = views.render_removal_warning(
        classroom,
        teacher,
        is_own=teacher.user_id == context.user_id,
        has_uploads=bool(context.store.list_uploads(teacher.user_id)),
    )
    repetition = ManageTeachers.for_class(classroom.code, argument)
    ask_for_confirmation(context, warning, repetition, *classroom.teacher_ids)
