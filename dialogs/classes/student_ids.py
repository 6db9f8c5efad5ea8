"""A teacher's request for student ids, and a learner's reply."""

from msgspec.structs import replace

from dialogs.actions.class_admin import RequestStudentIds, SetStudentId
from dialogs.classes.commands import resolve_command, split_command
from dialogs.classes.lookup import find_classes
from dialogs.context import TurnContext
from dialogs.glossary import find_requested_term
from dialogs.interaction.interruptions import build_resume_keyboard, reject_action
from dialogs.interaction.prompts import expect_argument, is_answer
from dialogs.interpretation import find_interruption
from dialogs.parsing.intents import is_question, is_small_talk
from dialogs.parsing.student_ids import parse_student_id
from dialogs.state import Classroom, Membership
from dialogs.state.classes import StudentIdKind
from dialogs.views import student_ids as views
from dialogs.views.class_notices import ClassNotice
from dialogs.views.classes import render_class_menu
from dialogs.views.student_ids import DELETE_WORD, OFF_WORD

_SETTING_WORDS = (*StudentIdKind, OFF_WORD)


def request_student_ids(context: TurnContext, action: RequestStudentIds) -> None:
    if not (target := resolve_command(context, action, _SETTING_WORDS)):
        return
    classroom, word = target[0], target[1].casefold().replace("-", "").removeprefix("student ")
    if word not in _SETTING_WORDS:
        context.responses.send(views.render_setting_menu(classroom))
        return
    kind = None if word == OFF_WORD else StudentIdKind(word)
    members = context.store.list_members(classroom.code) if kind != classroom.id_kind else ()
    classroom = replace(classroom, id_kind=kind)
    context.add_change(classroom)
    asked = [each for each in members if kind and not parse_student_id(each.student_id, kind)]
    context.responses.send(views.render_setting(classroom, len(asked)))
    for member in asked:
        context.responses.send_to_user(
            member.user_id,
            views.render_request(classroom),
            mentioned_user_ids=classroom.teacher_ids,
        )


def set_student_id(context: TurnContext, action: SetStudentId) -> None:
    joined = context.store.list_joined_classes(context.user_id)
    query, text = split_command(joined, action.text)
    members = {each.code: _get_membership(context, each) for each in joined}
    asking = [each for each in joined if each.id_kind or members[each.code].student_id]
    matches = find_classes(asking, query)
    if not matches:
        reject_action(context, ClassNotice.ID_NOT_ASKED)
    elif len(matches) > 1:
        menu = render_class_menu(matches, SetStudentId, is_persistent=True)
        context.responses.send(menu, mentioned_user_ids=tuple(e.teacher_id for e in matches))
        expect_argument(context, SetStudentId)
    else:
        _apply_reply(context, matches[0], members[matches[0].code], text)


def ask_for_student_id(
    context: TurnContext, classroom: Classroom, current_id: str = "", preamble: str = ""
) -> None:
    message = views.render_question(classroom, current_id).with_preamble(preamble)
    context.responses.send(message, mentioned_user_ids=classroom.teacher_ids)
    expect_argument(context, SetStudentId, classroom.code)


def resolve_id_prompt(context: TurnContext, class_code: str, text: str) -> SetStudentId | None:
    """Return the action for `text`, unless it is an answer to the exercise or a remark."""
    if not class_code:
        joined = context.store.list_joined_classes(context.user_id)
        return SetStudentId(text) if find_classes(joined, text) else None
    action = SetStudentId.for_class(class_code, text)
    has_digit = any(map(str.isdecimal, text))
    if "@" in text or (has_digit and parse_student_id(text, StudentIdKind.ID)):
        return action
    if is_question(text) and not find_requested_term(context.course, text):
        return SetStudentId(class_code)  # it says why the id is needed, and asks again
    if is_answer(context, text) or is_small_talk(text):
        return None
    return action if has_digit or not find_interruption(context.course, text) else None


def _apply_reply(context: TurnContext, classroom: Classroom, member: Membership, text: str) -> None:
    kind = classroom.id_kind or StudentIdKind.ID
    if text.casefold() in (DELETE_WORD, OFF_WORD):
        student_id = ""
    elif parsed_id := parse_student_id(text, kind):
        student_id = parsed_id
    else:
        is_email = kind is StudentIdKind.EMAIL
        error = ClassNotice.INVALID_EMAIL if is_email else ClassNotice.INVALID_ID
        context.responses.codes.extend([error] if text else [])
        ask_for_student_id(context, classroom, member.student_id, error if text else "")
        return
    context.add_change(replace(member, student_id=student_id))
    message = views.render_saved_id(classroom, student_id, build_resume_keyboard(context))
    context.responses.send(message, mentioned_user_ids=(classroom.teacher_id,))


def _get_membership(context: TurnContext, classroom: Classroom) -> Membership:
    member = context.store.get_membership(classroom.code, context.user_id)
    assert member, "`classroom` is one that the user has joined"
    return member
