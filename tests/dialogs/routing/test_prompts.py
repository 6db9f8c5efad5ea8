"""Text typed after a command's list or question goes to that command, unless it is an answer."""

import pytest

from content.skills import SKILLS
from dialogs.actions.account import ConfirmDeletion
from dialogs.actions.classes import JoinClass, ShowClasses
from dialogs.grading.result import GradeCode
from dialogs.responses import ClassReportExport, SendExport
from dialogs.state import AttemptMode
from dialogs.state.records import ActivityKind

NAMES = ["Stats 101", "Year 12", "Class B", "Biology", "PSY-204 Tuesday", "Statistik für Anfänger"]


@pytest.fixture
def user(harness, learner):
    """A user at the exercise `anxiety`, who teaches two classes and has joined two."""
    learner.send_all("/timezone UTC", "/class Maths 1", "/class Maths 2")
    teacher = harness.create_user(2)
    teacher.send_all("/class Physics 1", "/class Physics 2")
    for classroom in harness.store.list_taught_classes(2):
        learner.send(f"/start c-{classroom.code}")
        learner.press(JoinClass)
    learner.send("/exercise anxiety")
    return learner


def list_class_names(harness):
    return [classroom.name for classroom in harness.store.list_taught_classes(1)]


def list_answers(user):
    return user.list_records(ActivityKind.ANSWER, ActivityKind.EXPLANATION)


@pytest.mark.parametrize("answer", ["0.75", "75%", "3/4", "I think it's 0.75", "three quarters"])
@pytest.mark.parametrize(
    "command",
    [
        *("class", "exercise", "lesson", "lessons", "assign", "assign belief soon", "explain"),
        *("assign belief", "practice xyzzy", "report", "leave", "forget", "remind", "remind 9am"),
        *("timezone", "solve"),
    ],
)
def test_answer_after_prompt_is_graded(harness, user, command, answer):
    assert user.send_all(f"/{command}", answer).codes == [GradeCode.CORRECT]
    assert list_class_names(harness) == ["Maths 1", "Maths 2"]


@pytest.mark.parametrize("item_id", ["anxiety", "manager"])
@pytest.mark.parametrize("name", NAMES)
def test_name_after_class_list_creates_class_after_confirmation(harness, user, item_id, name):
    user.send_all(f"/exercise {item_id}", "/class", name, "yes")
    assert list_class_names(harness)[2:] == []
    user.press(ShowClasses(name))
    assert (list_class_names(harness)[2:], list_answers(user)) == ([name], [])


@pytest.mark.parametrize("text", ["what is due", "belief", "Статистика для начинающих, группа"])
def test_text_after_class_list_creates_no_class(harness, user, text):
    user.send_all("/class", text, "no")
    assert list_class_names(harness) == ["Maths 1", "Maths 2"]


def test_name_after_first_class_renames_it(harness, learner):
    learner.send_all("/exercise anxiety", "/class", "Stats 101")
    assert (list_class_names(harness), list_answers(learner)) == (["Stats 101"], [])


@pytest.mark.parametrize(
    "text",
    [
        "0.75",
        "12",
        "0.75 innit",
        "75 percnt",
        "thanks!",
        "ok",
        "idk",
        "what is a prior",
        "maths 1",
        "Physics 2",
    ],
)
def test_other_text_creates_no_class_without_open_question(harness, user, text):
    user.send_all("0.75", "/class", text)
    assert list_class_names(harness) == ["Maths 1", "Maths 2"]


def test_option_after_class_list_is_graded(harness, user):
    user.send_all("/exercise manager", "a small sample can mislead us", "/class")
    assert user.send(user.correct_answer).codes == [GradeCode.CORRECT]
    assert list_class_names(harness) == ["Maths 1", "Maths 2"]


def test_prompt_lasts_for_one_message(harness, user):
    user.send_all("/class", "0.9", "Biology", "/class", "/hint", "Biology")
    assert list_class_names(harness) == ["Maths 1", "Maths 2"]


@pytest.mark.parametrize(
    ("text", "expected_id"),
    [
        *(("supplier", "supplier"), ("The Supplier", "supplier"), ("suplier", "supplier")),
        *(("second-test", "second-test"), ("2", "ballot"), ("exercise 2", "ballot")),
    ],
)
def test_exercise_after_contents_is_opened(user, text, expected_id):
    user.send_all("/exercise", text)
    assert (user.attempt.item_id, list_answers(user)) == (expected_id, [])


@pytest.mark.parametrize("command", ["/lesson", "/lessons", "/lesson xyzzy"])
@pytest.mark.parametrize("text", ["rates", "Estimating a rate", "estimating", "3", "lesson 3"])
def test_lesson_after_menu_is_opened(user, command, text):
    user.send_all(command, text)
    assert (user.chat_state.lesson_id, list_answers(user)) == ("rates", [])


@pytest.mark.parametrize("text", ["many-way", SKILLS["many-way"].upper() + "!"])
def test_skill_after_menu_is_practised(user, text):
    user.send_all("/practice xyzzy", text)
    assert (user.attempt.mode, list_answers(user)) == (AttemptMode.PRACTICE, [])
    assert "many-way" in user.view.item.skills


@pytest.mark.parametrize("command", ["/skip", "/solve", "/exercise manager"])
def test_term_after_list_is_explained(course, user, command):
    turn = user.send_all(command, "/explain", "the likelihood")
    assert course.terms["likelihood"].meaning in turn.text
    assert list_answers(user) == []


def test_class_after_menu_is_selected_by_name_or_code(harness, user):
    second = harness.store.list_taught_classes(1)[1]
    for text in ("maths  2", second.code):
        expected = [SendExport(user.chat_key, ClassReportExport(second.code))]
        assert user.send_all("/report", text).responses == expected
    user.send_all("/assign", "belief 20 March", "maths  2", "/leave", "physics  1")
    assert [len(each.assignments) for each in harness.store.list_taught_classes(1)] == [0, 1]
    assert [each.name for each in harness.store.list_joined_classes(1)] == ["Physics 2"]
    assert list_answers(user) == []


def test_yes_or_no_after_confirmation_is_not_answer_or_consent(user):
    user.send_all("/exercise manager", "a small sample can mislead us")
    attempt = user.attempt
    assert ConfirmDeletion() in user.send_all("/forget", "yes").actions
    user.send("no")
    assert (user.attempt, len(list_answers(user))) == (attempt, 1)
