"""A class's control panel, and replacing its link."""

from dialogs.actions import class_admin as actions
from dialogs.actions.assignments import ExtendDeadline
from dialogs.actions.classes import SendGradebook, SendReport
from dialogs.html import format_bold, format_count, join_paragraphs
from dialogs.messages import ButtonSpec, Message
from dialogs.state import Classroom
from dialogs.views.classes import format_join_link


def render_settings(classroom: Classroom, member_count: int, bot_username: str) -> Message:
    text = join_paragraphs(
        f"{format_bold(classroom.name)}: {format_count(member_count, 'learner')}, "
        f"{format_count(len(classroom.teacher_ids), 'teacher')}.",
        f"Learners join by this link:\n{format_join_link(classroom, bot_username)}",
    )
    rows = (
        {"Roster": actions.ShowRoster, "Send a message": actions.ComposeMessage},
        {"Report": SendReport, "Gradebook": SendGradebook},
        {"Teachers": actions.ManageTeachers, "Student ids": actions.RequestStudentIds},
        {"Replace the link": actions.ReplaceLink, "Extensions": lambda _: ExtendDeadline()},
    )
    keyboard = [
        [
            ButtonSpec(label, build(classroom.code), is_persistent=True)
            for label, build in row.items()
        ]
        for row in rows
    ]
    return Message(text, keyboard)


def render_link_warning(classroom: Classroom) -> Message:
    confirm = actions.ConfirmLinkReplacement.for_class(classroom.code, classroom.link_secret)
    return Message(
        f"Replace the link of {format_bold(classroom.name)}? The old one stops working. "
        "Everyone who has joined stays.",
        [
            [
                ButtonSpec("Replace it", confirm),
                ButtonSpec("Keep it", actions.ManageClass(classroom.code)),
            ]
        ],
    )


def render_new_link(classroom: Classroom, bot_username: str) -> Message:
    link = format_join_link(classroom, bot_username)
    return Message(f"The new link of {format_bold(classroom.name)}:\n{link}")
