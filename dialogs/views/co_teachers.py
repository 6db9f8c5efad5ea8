"""A class's teachers, and the messages about inviting and removing one."""

from dialogs.actions.class_admin import (
    AcceptTeaching,
    ConfirmTeacherRemoval,
    ManageClass,
    ManageTeachers,
    TeacherOperation,
)
from dialogs.actions.start import ShowTeacherInvitation, Start
from dialogs.html import escape_html, format_bold, join_lines, join_paragraphs, join_sentences
from dialogs.messages import ButtonSpec, Message
from dialogs.state import Classroom
from dialogs.state.classes import CoTeacher
from dialogs.views.classes import format_start_link

_RIGHTS = "sees every learner's results, sets work, sends messages and can remove learners"


def render_teacher_list(classroom: Classroom, user_id: int, now: float) -> Message:
    def build_button(label: str, argument: str) -> list[ButtonSpec]:
        return [ButtonSpec(label, ManageTeachers.for_class(classroom.code, argument))]

    lines = [
        f"Teachers of {format_bold(classroom.name)}",
        f"{escape_html(classroom.teacher_name)} (owner)",
        *(f"#{each.number} {escape_html(each.name)}" for each in classroom.co_teachers),
    ]
    if user_id != classroom.teacher_id:
        return Message(
            join_lines(lines), [build_button("Stop teaching it", TeacherOperation.LEAVE)]
        )
    keyboard = [
        build_button("Invite a co-teacher", TeacherOperation.INVITE),
        *(
            build_button(f"Remove #{each.number}", f"{TeacherOperation.REMOVE} #{each.number}")
            for each in classroom.co_teachers
        ),
    ]
    if (invitation := classroom.teacher_invitation) and now < invitation.expires_at:
        lines.append("One invitation is open.")
        keyboard.append(build_button("Cancel the invitation", TeacherOperation.CANCEL))
    return Message(join_paragraphs(join_lines(lines), f"A co-teacher {_RIGHTS}."), keyboard)


def render_invitation(classroom: Classroom, code: str, bot_username: str, days: int) -> Message:
    link = format_start_link(ShowTeacherInvitation(code), bot_username)
    text = join_paragraphs(
        f"Send this link to one colleague, in private:\n{link}",
        f"Whoever opens it can teach {format_bold(classroom.name)}, and see all its results. "
        f"It works once, for {days} days, or until you make another.",
    )
    cancel = ManageTeachers.for_class(classroom.code, TeacherOperation.CANCEL)
    return Message(text, [[ButtonSpec("Cancel the invitation", cancel, is_persistent=True)]])


def render_offer(classroom: Classroom, code: str) -> Message:
    text = join_paragraphs(
        f"Teach {format_bold(classroom.name)} with {escape_html(classroom.teacher_name)}?",
        f"A co-teacher {_RIGHTS}.",
        "The class will see your name, and any lessons that you upload.",
    )
    row = [ButtonSpec("Teach it", AcceptTeaching(code)), ButtonSpec("No thanks", Start())]
    return Message(text, [row])


def render_welcome(classroom: Classroom) -> Message:
    button = ButtonSpec("Manage the class", ManageClass(classroom.code), is_persistent=True)
    text = (
        f"You now teach {format_bold(classroom.name)}. /assign sets work, and /report follows it."
    )
    return Message(text, [[button]])


def render_acceptance(classroom: Classroom, teacher: CoTeacher) -> Message:
    button = ButtonSpec("Teachers", ManageTeachers(classroom.code), is_persistent=True)
    text = f"{format_bold(teacher.name)} now teaches {escape_html(classroom.name)} with you."
    return Message(text, [[button]])


def render_learner_notice(classroom: Classroom, teacher: CoTeacher) -> Message:
    return Message(
        f"{format_bold(classroom.name)} has a new co-teacher, {escape_html(teacher.name)}, who "
        "sees what your teacher sees. /class shows your classes."
    )


def render_removal_warning(
    classroom: Classroom, teacher: CoTeacher, *, is_own: bool, has_uploads: bool
) -> Message:
    name = format_bold(classroom.name)
    if is_own:
        question = f"Stop teaching {name}? You will no longer see its learners or lessons."
        loss = "The class loses the lessons that you uploaded. Scores stay in its gradebook."
    else:
        question = f"Remove {escape_html(teacher.name)} as a teacher of {name}?"
        loss = "The class loses the lessons that they uploaded. Scores stay in the gradebook."
    confirm = ConfirmTeacherRemoval.for_class(classroom.code, teacher.number)
    row = [
        ButtonSpec("Stop teaching" if is_own else "Remove them", confirm),
        ButtonSpec("Go back", ManageTeachers(classroom.code)),
    ]
    return Message(join_sentences(question, loss if has_uploads else ""), [row])


def render_removal(classroom: Classroom, teacher: CoTeacher, *, is_own: bool) -> Message:
    if is_own:
        return Message(f"You no longer teach {format_bold(classroom.name)}.")
    return Message(f"{format_bold(teacher.name)} no longer teaches {escape_html(classroom.name)}.")
