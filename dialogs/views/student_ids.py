"""Asking learners for a student id or an email address."""

from dialogs.actions.class_admin import RequestStudentIds, SetStudentId
from dialogs.actions.learning import Continue
from dialogs.html import (
    escape_html,
    format_bold,
    format_code,
    format_count,
    join_paragraphs,
    join_sentences,
)
from dialogs.messages import ButtonSpec, KeyboardSpec, Message
from dialogs.state import Classroom
from dialogs.state.classes import StudentIdKind
from dialogs.views.classes import describe_id_kind, format_teacher_names

OFF_WORD = "off"
DELETE_WORD = "delete"


def render_setting_menu(classroom: Classroom) -> Message:
    labels = {StudentIdKind.ID: "Student id", StudentIdKind.EMAIL: "Email", OFF_WORD: "Neither"}
    row = [
        ButtonSpec(label, RequestStudentIds.for_class(classroom.code, word))
        for word, label in labels.items()
    ]
    text = join_paragraphs(
        _describe_setting(classroom),
        "What should I ask each learner for? It goes in /gradebook, so that Moodle or Canvas "
        "can match them.",
    )
    return Message(text, [row])


def render_setting(classroom: Classroom, asked_count: int) -> Message:
    asking = f"I'm asking {format_count(asked_count, 'learner')} now." if asked_count else ""
    advice = "/roster shows the answers." if classroom.id_kind else "Those already given stay."
    return Message(join_sentences(_describe_setting(classroom), asking, advice))


def render_request(classroom: Classroom) -> Message:
    """Return the message to a learner who joined before the class asked."""
    noun = describe_id_kind(classroom)
    button = ButtonSpec(f"Give my {noun}", SetStudentId(classroom.code), is_persistent=True)
    text = f"{format_bold(classroom.name)} asks for your {noun}. {_describe_readers(classroom)}"
    return Message(text, [[button]])


def render_question(classroom: Classroom, current_id: str) -> Message:
    noun, name = describe_id_kind(classroom), format_bold(classroom.name)
    if not current_id:
        text = join_paragraphs(f"Type your {noun} for {name}.", _describe_readers(classroom))
        return Message(text, [[ButtonSpec("Later", Continue())]])
    text = join_paragraphs(
        f"{name} knows you as {format_code(current_id)}. To change that, type your {noun}.",
        _describe_readers(classroom),
    )
    delete = ButtonSpec("Delete it", SetStudentId.for_class(classroom.code, DELETE_WORD))
    return Message(text, [[ButtonSpec("Keep it", Continue()), delete]])


def render_saved_id(classroom: Classroom, student_id: str, keyboard: KeyboardSpec) -> Message:
    name = escape_html(classroom.name)
    if not student_id:
        return Message(f"{name} no longer has your {describe_id_kind(classroom)}.", keyboard)
    change = ButtonSpec("Change it", SetStudentId(classroom.code), is_persistent=True)
    text = f"Saved for {name}: {format_code(student_id)}\n/myid changes it at any time."
    return Message(text, [*keyboard, [change]])


def _describe_setting(classroom: Classroom) -> str:
    name = format_bold(classroom.name)
    if not classroom.id_kind:
        return f"{name} asks for no id."
    return f"{name} asks each learner for their {describe_id_kind(classroom)}."


def _describe_readers(classroom: Classroom) -> str:
    teachers = format_teacher_names(classroom)
    return (
        "It matches your scores to the class list. "
        f"Only the class's teachers ({teachers}) and whoever runs this bot can see it."
    )
