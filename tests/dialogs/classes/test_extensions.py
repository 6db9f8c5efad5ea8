"""Extensions of a deadline, for one learner or for the class, and the reminder of one."""

import pytest

from dialogs.actions.assignments import ChooseExtension
from dialogs.actions.classes import JoinClass
from dialogs.actions.learning import OpenLesson
from dialogs.state import Assignment, Membership
from dialogs.views.due_work import DueNotice
from dialogs.views.extensions import ExtensionNotice
from tests.support.dialog_harness import DAY_SECONDS

ASSIGNMENT = Assignment("belief", "2027-03-20", 17 * 60, "Europe/London")


@pytest.mark.parametrize(
    ("lesson_id", "offset_seconds", "expected_seconds"),
    [("belief", 30 * 86400, 30 * 86400), ("belief", -3600, 0), ("odds", 3600, 0)],
)
def test_apply_extension_only_postpones_its_lesson(lesson_id, offset_seconds, expected_seconds):
    due_at = int(ASSIGNMENT.late_at) - 60 + offset_seconds
    member = Membership("code", 1, "Sam", extensions=frozendict({lesson_id: due_at}))

    assert ASSIGNMENT.apply_extension(member).late_at == ASSIGNMENT.late_at + expected_seconds


@pytest.fixture
def classmate(harness, teacher, class_code):
    """Member 2, in a class whose lesson is due on Friday 5 March at 17:00."""
    user = harness.create_user(2)
    user.send(f"/start c-{class_code}")
    user.press(JoinClass)
    teacher.send("/assign belief friday 5pm")
    return user


def list_due_dates(harness, class_code):
    assignment = harness.store.get_classroom(class_code).assignments[0]
    members = harness.store.list_members(class_code)
    return [f"{assignment.apply_extension(each).due:%d %H:%M}" for each in members]


def list_reminded_ids(turns):
    return [turn.event.chat_key.chat_id for turn in turns if DueNotice.REMINDER in turn.codes]


@pytest.mark.usefixtures("classmate")
@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (["belief 2 days"], ["07 17:00", "07 17:00"]),
        (["belief by a week for everyone"], ["12 17:00", "12 17:00"]),
        (["belief to monday noon for member 2"], ["05 17:00", "08 12:00"]),
        (["Member 1 monday"], ["08 23:59", "05 17:00"]),
        (["belief", "member 2", "two more days"], ["05 17:00", "07 17:00"]),
        (["belief 1 day for Member 1", "/extend belief off for Member 1"], ["05 17:00"] * 2),
        (["belief 1 day for Member 1", "/extend belief 3 days"], ["08 17:00"] * 2),
        (["belief thursday"], ["05 17:00"] * 2),
        (["belief off"], ["05 17:00"] * 2),
        (["belief 9999 weeks"], ["05 17:00"] * 2),
        (["belief monday for Nobody"], ["05 17:00"] * 2),
        (["belief monday for Member"], ["05 17:00"] * 2),
        (["odds monday"], ["05 17:00"] * 2),
    ],
)
def test_extend_moves_only_named_deadline(harness, teacher, class_code, messages, expected):
    teacher.send_all(f"/extend {messages[0]}", *messages[1:])

    assert list_due_dates(harness, class_code) == expected


def test_extension_button_works_once_and_only_for_teacher(harness, teacher, classmate, class_code):
    teacher.send("/extend")
    teacher.press("Member 2")
    button = teacher.find_button("+1 day")
    action = ChooseExtension.from_argument(button.data.split(":")[-1])

    assert classmate.send_callback_data(f"!{action.encode()}").codes == [ExtensionNotice.GONE]
    teacher.press(button)
    assert teacher.press(button).codes == [ExtensionNotice.UNCHANGED]
    assert list_due_dates(harness, class_code) == ["05 17:00", "06 17:00"]


@pytest.mark.usefixtures("classmate")
def test_withdrawal_removes_extensions(harness, teacher, class_code):
    teacher.send_all("/extend 5 days for Member 1", "/assign belief off", "/assign belief friday")

    assert list_due_dates(harness, class_code) == ["05 23:59"] * 2


def test_reminder_goes_once_to_unfinished_learners(course, harness, learner, classmate):
    for item in course.lessons["belief"].exercises:
        classmate.send(f"/exercise {item.id}")
        classmate.solve_item()

    assert list_reminded_ids(harness.advance_time(9 * DAY_SECONDS)) == [learner.sender.id]


def test_reminder_follows_extension_and_membership(harness, teacher, learner, classmate):
    teacher.send("/extend belief 4 days for Member 2")
    learner.send("/leave")

    assert list_reminded_ids(harness.advance_time(3 * DAY_SECONDS)) == []
    assert list_reminded_ids(harness.advance_time(9 * DAY_SECONDS)) == [classmate.sender.id]


def test_late_joiner_is_reminded(harness, teacher, classmate, class_code):
    user = harness.create_user(3)
    user.send(f"/start c-{class_code}")
    user.press(JoinClass)

    assert 3 in list_reminded_ids(harness.advance_time(3 * DAY_SECONDS))


def test_start_lists_unfinished_work_until_long_overdue(harness, teacher, classmate):
    assert OpenLesson("belief") in classmate.send("/start").actions
    assert DueNotice.LIST not in teacher.send("/start").codes

    harness.advance_time(20 * DAY_SECONDS)
    assert DueNotice.LIST not in classmate.send("/start").codes
