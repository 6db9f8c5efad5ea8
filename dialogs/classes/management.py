"""A teacher's classes: creating, listing, reporting on and closing them."""

from collections.abc import Callable, Container

from msgspec.structs import replace

from dialogs.actions.base import Action
from dialogs.actions.classes import CloseClass, RenameClass, SendGradebook, SendReport, ShowClasses
from dialogs.classes.lookup import find_classes, normalize_class_name
from dialogs.context import TurnContext
from dialogs.interaction.assignment_rules import list_own_classes
from dialogs.interaction.interruptions import reject_action
from dialogs.interaction.own_work import list_class_work
from dialogs.interaction.prompts import expect_argument
from dialogs.messages import Message
from dialogs.responses import ClassReportExport, GradebookExport, GradebookFormat
from dialogs.state import Classroom
from dialogs.state.classes import CLASS_CODE_LENGTH
from dialogs.turn import DeleteClassroom
from dialogs.views import classes as class_views
from dialogs.views.class_notices import ClassNotice

MAX_CLASSES = 20  # that one user teaches, and that one user joins


def show_classes(context: TurnContext, action: ShowClasses) -> None:
    """List the user's classes. A user who names one, or has none, gets a new one."""
    store, course, username = context.store, context.course, context.store.bot_username or ""
    taught = store.list_taught_classes(context.user_id)
    joined = list_own_classes(context)
    if action.needs_confirmation:
        name = normalize_class_name(action.new_name)
        context.responses.send(class_views.render_creation_question(name))
        expect_argument(context, ShowClasses, name)
        return
    if action.new_name or not (taught or joined):
        _create_class(context, action.new_name)
        return
    entries = [
        class_views.render_taught_class(
            each, len(store.list_members(each.code)), course, username, context.user_id
        )
        for each in taught
    ]
    entries += (
        class_views.render_joined_class(each, course, list_class_work(context, [each]))
        for each in joined
    )
    teacher_ids = tuple(each.teacher_id for each in (*taught, *joined))
    context.responses.send(class_views.render_class_list(entries), mentioned_user_ids=teacher_ids)
    expect_argument(context, ShowClasses)


def rename_class(context: TurnContext, action: RenameClass) -> None:
    if classroom := select_taught_class(context, action.query, ShowClasses):
        classroom = replace(classroom, name=normalize_class_name(action.new_name))
        context.add_change(classroom)
        username = context.store.bot_username or ""
        context.responses.send(
            class_views.render_created_class(classroom, context.course, username)
        )


def send_report(context: TurnContext, action: SendReport) -> None:
    if classroom := select_taught_class(context, action.query, SendReport, is_persistent=True):
        context.responses.send_export(ClassReportExport(classroom.code))


def send_gradebook(context: TurnContext, action: SendGradebook) -> None:
    query, format_name = _split_last_word(context, action.text, list(GradebookFormat))
    classroom = select_taught_class(
        context, query, lambda code: SendGradebook(f"{code} {format_name}".strip())
    )
    if not classroom:
        return
    if not context.store.list_members(classroom.code):
        reject_action(context, ClassNotice.NO_MEMBERS)
        return
    file_format = GradebookFormat(format_name or GradebookFormat.STANDARD)
    context.responses.send_export(GradebookExport(classroom.code, file_format))
    if file_format is GradebookFormat.STANDARD:
        context.responses.send(class_views.render_gradebook_formats(classroom))


def _split_last_word(context: TurnContext, text: str, keywords: Container[str]) -> tuple[str, str]:
    """Split `text` into a class's query and a last word that is in `keywords`, if it has one."""
    query, _, last_word = " ".join(text.split()).rpartition(" ")
    is_class_name = find_classes(context.store.list_taught_classes(context.user_id), text)
    if last_word.casefold() in keywords and not is_class_name:
        return query, last_word.casefold()
    return text, ""


def close_class(context: TurnContext, action: CloseClass) -> None:
    if not (classroom := select_taught_class(context, action.query, CloseClass)):
        return
    if classroom.teacher_id != context.user_id:
        reject_action(context, ClassNotice.OWNER_ONLY)
    elif action.is_confirmed:
        context.add_change(DeleteClassroom(classroom.code))
        message = class_views.render_closed_class(classroom)
        context.responses.send(message)
        for teacher in classroom.co_teachers:
            context.responses.send_to_user(
                teacher.user_id, message, mentioned_user_ids=(classroom.teacher_id,)
            )
    else:
        context.responses.send(class_views.render_close_warning(classroom))
        expect_argument(context, CloseClass, classroom.code)


def select_taught_class(
    context: TurnContext,
    query: str,
    build_action: Callable[[str], Action],
    *,
    is_persistent: bool = False,
) -> Classroom | None:
    """Return the one taught class that `query` matches. Otherwise respond, and return None.

    If several match, the response has a button for each, from `build_action` and its code.
    """
    taught = context.store.list_taught_classes(context.user_id)
    matches = find_classes(taught, query)
    if len(matches) == 1:
        return matches[0]
    if matches:
        menu = class_views.render_class_menu(matches, build_action, is_persistent=is_persistent)
        context.responses.send(menu)
        action = build_action("")
        expect_argument(context, type(action), action.encode_argument())
    else:
        reject_action(
            context, ClassNotice.NOT_THAT_TEACHER if taught else ClassNotice.NO_TAUGHT_CLASS
        )
    return None


def _create_class(context: TurnContext, name: str) -> None:
    taught = context.store.list_taught_classes(context.user_id)
    username = context.store.bot_username or ""
    has_default_name = not normalize_class_name(name)
    name = normalize_class_name(name) or class_views.format_default_class_name(len(taught) + 1)
    if existing := find_classes(taught, name):
        message = class_views.render_existing_class(existing[0], username)
    elif len(taught) >= MAX_CLASSES:
        message = Message(class_views.render_teaching_limit(MAX_CLASSES))
    else:
        code = context.generate_code(CLASS_CODE_LENGTH)
        classroom = Classroom(code, context.user_id, context.event.sender.name, name)
        context.add_change(classroom)
        message = class_views.render_created_class(
            classroom, context.course, username, has_default_name=has_default_name
        )
        if has_default_name:
            expect_argument(context, RenameClass, code)
    context.responses.send(message)
