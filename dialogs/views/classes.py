"""Classes: their lists and invitations."""

from collections.abc import Callable, Sequence

from content.course import Course
from dialogs.actions.base import Action
from dialogs.actions.class_admin import ManageClass, SetStudentId
from dialogs.actions.classes import (
    CloseClass,
    JoinClass,
    LeaveClass,
    SendGradebook,
    SendReport,
    ShowClasses,
)
from dialogs.actions.learning import Continue
from dialogs.actions.start import ShowInvitation, Start
from dialogs.html import (
    escape_html,
    format_bold,
    format_code,
    format_count,
    format_list,
    join_lines,
    join_paragraphs,
)
from dialogs.messages import ButtonSpec, Message
from dialogs.progress.assignments import WorkStatus
from dialogs.responses import GradebookFormat
from dialogs.state import Classroom
from dialogs.state.classes import StudentIdKind
from dialogs.views.assignments import describe_assignment
from dialogs.views.class_notices import ClassNotice
from dialogs.views.due_work import build_work_keyboard, render_work_statuses

_MAX_ASSIGNMENT_BUTTONS = 3
_MAX_BUTTON_NAME_BYTES = 48  # what callback data has left after the token and the verb


def render_taught_class(
    classroom: Classroom, member_count: int, course: Course, bot_username: str, user_id: int
) -> Message:
    """Return one entry of the /class list, for its teacher `user_id`."""
    name, code = classroom.name, classroom.code
    descriptions = (
        describe_assignment(course, each)
        for each in classroom.all_assignments
        if each.exam_lesson_ids or each.lesson_id in course.lessons
    )
    lines = [
        f"You teach {format_bold(name)}: {format_count(member_count, 'learner')}.",
        format_join_link(classroom, bot_username),
        *(f"• {description}" for description in descriptions),
    ]
    report = ButtonSpec(f"Report: {name}", SendReport(code), is_persistent=True)
    row = [ButtonSpec(f"Manage {name}", ManageClass(code), is_persistent=True)]
    if user_id == classroom.teacher_id:
        row.append(ButtonSpec(f"Close {name}", CloseClass(code)))
    return Message(join_lines(lines), [[report], row])


def render_joined_class(
    classroom: Classroom, course: Course, work: Sequence[WorkStatus]
) -> Message:
    """Return one entry of the /class list, for a member."""
    title = f"You are in {format_bold(classroom.name)}."
    text = join_lines([title, render_work_statuses(course, work)])
    row = [ButtonSpec(f"Leave {classroom.name}", LeaveClass(classroom.code))]
    if classroom.id_kind:
        row.append(ButtonSpec(f"My {describe_id_kind(classroom)}", SetStudentId(classroom.code)))
    return Message(text, [row])


def render_class_list(entries: Sequence[Message]) -> Message:
    advice = "To create a class, send its name."
    text = join_paragraphs(*(entry.text for entry in entries), advice)
    return Message(text, [row for entry in entries for row in entry.keyboard])


def render_class_menu(
    classes: Sequence[Classroom], build_action: Callable[[str], Action], *, is_persistent: bool
) -> Message:
    """Ask which class is meant. `build_action` takes a class's code."""
    buttons = (ButtonSpec(each.name, build_action(each.code), is_persistent) for each in classes)
    return Message(ClassNotice.CHOOSE_CLASS, [[button] for button in buttons])


def render_gradebook_formats(classroom: Classroom) -> Message:
    row = [
        ButtonSpec(
            f"For {name.title()}", SendGradebook(f"{classroom.code} {name}"), is_persistent=True
        )
        for name in (GradebookFormat.MOODLE, GradebookFormat.CANVAS)
    ]
    return Message("To import the scores, get the file for your system.", [row])


def format_default_class_name(number: int) -> str:
    return f"Class {number}"


def render_creation_question(name: str) -> Message:
    if len(name.encode()) > _MAX_BUTTON_NAME_BYTES:
        command = format_code(f"/class {name}")
        return Message(f"To create a class of that name, as its teacher, send {command}")
    row = [ButtonSpec("Create it", ShowClasses(name)), ButtonSpec("No thanks", Continue())]
    return Message(f"Create a class named {format_bold(name)}, with you as its teacher?", [row])


def render_created_class(
    classroom: Classroom, course: Course, bot_username: str, *, has_default_name: bool = False
) -> Message:
    link = format_join_link(classroom, bot_username)
    example = format_code(f"/assign {next(iter(course.lessons.values())).local_id} friday")
    text = join_paragraphs(
        f"{format_bold(classroom.name)} is ready. Send your learners this link:\n{link}",
        "Anyone with the link can join. They are told first what you will see.",
        f"Set work with {example}, and follow it with /report.",
        "To give it another name, send the name now." if has_default_name else "",
    )
    button = ButtonSpec("Manage the class", ManageClass(classroom.code), is_persistent=True)
    return Message(text, [[button]])


def render_existing_class(classroom: Classroom, bot_username: str) -> Message:
    link = format_join_link(classroom, bot_username)
    return Message(f"You already teach {format_bold(classroom.name)}. Its link:\n{link}")


def render_teaching_limit(limit: int) -> str:
    return f"You have {limit} classes, which is the limit. Close one with /class."


def render_membership_limit(limit: int) -> str:
    return f"You are in {limit} classes, which is the limit. Leave one first."


def render_close_warning(classroom: Classroom) -> Message:
    confirm = ButtonSpec("Close it", CloseClass(classroom.code, is_confirmed=True))
    return Message(
        f"Close {format_bold(classroom.name)}? Its link and report go. "
        "Learners keep their progress.",
        [[confirm, ButtonSpec("Keep it", ShowClasses())]],
    )


def render_closed_class(classroom: Classroom) -> Message:
    return Message(f"{format_bold(classroom.name)} is closed.")


def render_invitation(classroom: Classroom) -> Message:
    teacher = format_teacher_names(classroom)
    text = join_paragraphs(
        f"Join {format_bold(classroom.name)}?",
        f"{teacher} will see your name and your results, past and future: what you have "
        "finished, your answers and mistakes, the help you used, and your written "
        "explanations. Classmates see nothing.",
        f"I'll then ask for your {describe_id_kind(classroom)}." if classroom.id_kind else "",
        "You can leave at any time with /class. The teacher then sees none of it.",
    )
    row = [ButtonSpec("Join", JoinClass(classroom.join_code)), ButtonSpec("No thanks", Start())]
    return Message(text, [row])


def render_join_confirmation(
    classroom: Classroom, course: Course, work: Sequence[WorkStatus]
) -> Message:
    title = f"You have joined {format_bold(classroom.name)}."
    if not work:
        return Message(title, [[ButtonSpec("Start learning", Continue())]])
    keyboard = build_work_keyboard(course, work[-_MAX_ASSIGNMENT_BUTTONS:])
    statuses = render_work_statuses(course, work)
    return Message(join_lines([title, "Set work:", statuses]), keyboard)


def render_leave_confirmation(classroom: Classroom) -> Message:
    return Message(f"You have left {format_bold(classroom.name)}. Your progress stays yours.")


def format_join_link(classroom: Classroom, bot_username: str) -> str:
    return format_start_link(ShowInvitation(classroom.join_code), bot_username)


def format_start_link(action: Action, bot_username: str) -> str:
    return f"https://t.me/{bot_username}?start={action.encode_argument()}"


def format_teacher_names(classroom: Classroom) -> str:
    names = [classroom.teacher_name, *(each.name for each in classroom.co_teachers)]
    return escape_html(format_list([name or "The teacher" for name in names]))


def describe_id_kind(classroom: Classroom) -> str:
    return "email" if classroom.id_kind is StudentIdKind.EMAIL else "student id"
