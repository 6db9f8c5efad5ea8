"""Inviting a co-teacher, what they may do, and removing them."""

import json

import pytest
from msgspec.structs import replace

from bot.storage.state_repository import StateRepository
from bot.storage.user_data import export_user_data
from dialogs.actions.account import ConfirmDeletion
from dialogs.actions.class_admin import AcceptTeaching, ConfirmLearnerRemoval, ConfirmTeacherRemoval
from dialogs.actions.classes import CloseClass
from dialogs.grading.result import GradeCode
from dialogs.responses import GradebookExport, SendExport
from dialogs.views.class_notices import ClassNotice
from tests.support.dialog_harness import DAY_SECONDS, GROUP_CHAT_KEY, DialogHarness
from tests.support.rows import read_database_bytes
from tests.support.uploads import build_lesson_file, send_file

COLLEAGUE_ID = 7_000_000_020


@pytest.fixture
def harness(course, store):
    store.bot_username = "tutor_bot"
    return DialogHarness(course, store=store)


def invite(harness, teacher, class_code):
    teacher.send("/teachers invite")
    return f"/start t-{harness.store.get_classroom(class_code).teacher_invitation.code}"


@pytest.fixture
def colleague(harness, teacher, class_code):
    user = harness.create_user(COLLEAGUE_ID)
    user.sender = replace(user.sender, name="Hypatia")
    user.send(invite(harness, teacher, class_code))
    user.press(AcceptTeaching)
    return user


def test_invitation_works_once(harness, teacher, class_code):
    link = invite(harness, teacher, class_code)
    first, second = harness.create_user(20), harness.create_user(21)
    for user in (first, second):
        user.send(link)
    turn = first.press(AcceptTeaching)

    assert second.press(AcceptTeaching).codes == [ClassNotice.INVITATION_INVALID]
    assert harness.store.get_classroom(class_code).teacher_ids == (10, 20)
    assert {each.chat_key.chat_id for each in turn.result.responses[1:]} == {1, 10, 20}


@pytest.mark.parametrize("cause", ["expiry", "cancel", "invite", "class code"])
def test_invalid_invitation_is_refused(harness, teacher, class_code, cause):
    link = invite(harness, teacher, class_code)
    if cause == "expiry":
        harness.advance_time(7 * DAY_SECONDS)
    elif cause == "class code":
        link = f"/start t-{class_code}"
    else:
        teacher.send(f"/teachers {cause}")

    assert harness.create_user(20).send(link).codes == [ClassNotice.INVITATION_INVALID]


def test_owner_and_learner_do_not_use_up_the_invitation(harness, teacher, learner, class_code):
    link = invite(harness, teacher, class_code)
    assert teacher.send(link).codes == [ClassNotice.ALREADY_TEACHER]
    assert learner.send(link).codes == [ClassNotice.LEARNER_CANNOT_TEACH]

    learner.send_all("/leave", link)
    learner.press(AcceptTeaching)
    assert harness.store.get_classroom(class_code).teacher_ids == (10, 1)


def test_co_teacher_assigns_and_gets_the_gradebook(harness, colleague, class_code):
    colleague.send("/assign belief")

    assert len(harness.store.get_classroom(class_code).assignments) == 1
    expected = SendExport(colleague.chat_key, GradebookExport(class_code))
    assert expected in colleague.send("/gradebook").responses


def test_teachers_share_uploads_until_removal(harness, teacher, learner, colleague):
    send_file(harness, teacher, "a.toml", build_lesson_file("week1", item_ids=["q1"]))
    send_file(harness, colleague, "b.toml", build_lesson_file("week2", "Week 2", item_ids=["q2"]))
    pairs = [(colleague, "q1"), (teacher, "q2"), (learner, "q2")]

    def list_access():
        turns = (
            user.send_all("/exercise anxiety", f"/exercise {name}", "0.25") for user, name in pairs
        )
        return [turn.codes == [GradeCode.CORRECT] for turn in turns]

    assert list_access() == [True] * 3
    teacher.send("/teachers remove 1")
    teacher.press(ConfirmTeacherRemoval)
    assert list_access() == [False] * 3


@pytest.mark.usefixtures("colleague")
def test_co_teacher_survives_restart(harness, class_code):
    reopened = StateRepository(harness.store.path)
    codes = [each.code for each in reopened.list_taught_classes(COLLEAGUE_ID)]
    reopened.close()

    assert codes == [class_code]


def test_only_the_owner_invites_removes_and_closes(harness, teacher, colleague, class_code):
    other = harness.create_user(21)
    other.send(invite(harness, teacher, class_code))
    other.press(AcceptTeaching)
    actions = [f"teachers:{class_code} invite", f"unteach:{class_code} 2"]
    actions.append(CloseClass(class_code, is_confirmed=True).encode())

    for action in actions:
        assert colleague.send_callback_data(f"!{action}").codes == [ClassNotice.OWNER_ONLY]


@pytest.mark.parametrize("route", ["remove", "leave", "forget"])
def test_former_co_teacher_loses_the_class_and_group(harness, teacher, colleague, route):
    harness.create_user(COLLEAGUE_ID, GROUP_CHAT_KEY, is_admin=True).send("/useclass")
    assert harness.store.get_group_settings(GROUP_CHAT_KEY.chat_id).class_code
    user, command, button = {
        "remove": (teacher, "/teachers remove hypatia", ConfirmTeacherRemoval),
        "leave": (colleague, "/teachers leave", ConfirmTeacherRemoval),
        "forget": (colleague, "/forget", ConfirmDeletion),
    }[route]
    user.send(command)
    user.press(button)

    assert colleague.send("/gradebook").codes == [ClassNotice.NO_TAUGHT_CLASS]
    assert not harness.store.get_group_settings(GROUP_CHAT_KEY.chat_id).class_code
    assert len(harness.store.list_taught_classes(10)) == 1


def test_export_and_forget_cover_co_teachers_and_removals(harness, teacher, learner, colleague):
    teacher.send("/remove 1")
    teacher.press(ConfirmLearnerRemoval)
    teacher.send("/teachers")
    path = harness.store.path

    assert not any(name in export_user_data(path, 10) for name in (b"Hypatia", b'Member 1"'))
    assert json.loads(export_user_data(path, COLLEAGUE_ID))["co_teachers"][0]["name"] == "Hypatia"
    assert json.loads(export_user_data(path, 1))["removed_learners"][0]["label"] == "Member 1"

    for user in (learner, colleague):
        user.send("/forget")
        user.press(ConfirmDeletion)
    harness.store.vacuum_if_requested()
    content = read_database_bytes(path)
    assert not any(text in content for text in (b"Hypatia", b'Member 1"', b"%d" % COLLEAGUE_ID))


def test_forgotten_owner_leaves_no_class_name_with_a_co_teacher(harness, teacher, colleague):
    colleague.send("/class")
    teacher.send("/forget")
    teacher.press(ConfirmDeletion)
    harness.store.vacuum_if_requested()

    assert b"Stats" not in read_database_bytes(harness.store.path)
