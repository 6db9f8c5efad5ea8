"""Asking for a student id or an email, and a learner's replies."""

import pytest

from dialogs.actions.class_admin import SetStudentId
from dialogs.actions.classes import JoinClass
from dialogs.grading.result import GradeCode
from dialogs.parsing.student_ids import parse_student_id
from dialogs.state.classes import StudentIdKind
from dialogs.views.class_notices import ClassNotice


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0012345", "0012345"),
        ("My id is S1234567.", "S1234567"),
        ("ID: 2024/CS/017", "2024/CS/017"),
        ("１２３４５", "12345"),
        ("jsmith", "jsmith"),
        ("Ann.O'Neil+x@Uni.ac.uk", "ann.o'neil+x@uni.ac.uk"),
        *((text, None) for text in ("", "AB 1234", "=1+2", "@ann", "a@b", "0.75", ".75", "3/4")),
        pytest.param("1" * 101, None, id="too long"),
    ],
)
def test_parse_student_id(text, expected):
    assert parse_student_id(text, StudentIdKind.ID) == expected


def get_student_id(harness, class_code):
    return harness.store.list_members(class_code)[-1].student_id


@pytest.fixture
def newcomer(harness, teacher, class_code):
    """A learner with an open exercise, who has just been asked for their id."""
    teacher.send("/askid id")
    user = harness.create_user(2)
    user.send_all("/exercise anxiety", f"/start c-{class_code}")
    user.press(JoinClass)
    return user


@pytest.mark.parametrize(
    ("text", "expected"),
    [("48", "48"), ("s1234567", "s1234567"), ("jsmith", "jsmith"), ("thanks", ""), ("hint", "")],
)
def test_reply_after_joining_is_not_graded(harness, newcomer, class_code, text, expected):
    newcomer.send(text)

    assert get_student_id(harness, class_code) == expected
    assert not any(record.verdict for record in newcomer.list_records())


def test_answer_after_joining_is_not_an_id(harness, newcomer, class_code):
    assert newcomer.send("0.75").codes == [GradeCode.CORRECT]
    assert get_student_id(harness, class_code) == ""


def test_learner_corrects_and_deletes_id(harness, newcomer, class_code):
    newcomer.send_all("1234", "/myid 4321")
    assert newcomer.send("/myid 12 34").codes == [ClassNotice.INVALID_ID]
    assert get_student_id(harness, class_code) == "4321"

    newcomer.send("/myid delete")
    assert get_student_id(harness, class_code) == ""


def test_existing_member_is_asked_once_and_retries(harness, teacher, learner, class_code):
    assert learner.send("/myid 123").codes == [ClassNotice.ID_NOT_ASKED]
    assert [len(teacher.send("/askid email").result.responses) for _ in range(2)] == [2, 1]
    learner.press(SetStudentId)
    assert learner.send("12345").codes == [ClassNotice.INVALID_EMAIL]

    learner.send("Ann@example.edu")
    assert get_student_id(harness, class_code) == "ann@example.edu"


def test_id_goes_only_to_the_chosen_class(harness, teacher, newcomer, class_code):
    teacher.send_all("/class Other", "/askid Other id")
    other = harness.store.list_taught_classes(10)[-1]
    newcomer.send(f"/start c-{other.code}")
    newcomer.press(JoinClass)
    newcomer.send_all("/myid", "Other", "777")

    assert [get_student_id(harness, code) for code in (class_code, other.code)] == ["", "777"]


def test_question_keeps_the_prompt_open(harness, newcomer, class_code):
    newcomer.send_all("why do you need it?", "48")

    assert get_student_id(harness, class_code) == "48"
