import pytest

from dialogs.actions.classes import CloseClass, CreateAssignment, SendReport
from dialogs.classes.management import MAX_CLASSES
from dialogs.responses import ClassReportExport, SendExport
from dialogs.views.class_notices import ClassNotice


@pytest.mark.parametrize("command", ["/class  stats ", "/class"])
def test_existing_class_is_shown_and_not_duplicated(harness, teacher, class_code, command):
    assert f"https://t.me/tutor_bot?start=c-{class_code}" in teacher.send(command).text
    assert len(harness.store.list_taught_classes(10)) == 1


def test_class_count_and_name_length_are_limited(harness, teacher):
    for number in range(MAX_CLASSES + 1):
        teacher.send(f"/class {number} {'<' * 100}")
    classes = harness.store.list_taught_classes(10)
    assert [len(classroom.name) for classroom in classes] == [40] * MAX_CLASSES
    assert len(teacher.send("/class").actions) == 3 * MAX_CLASSES


def test_close_needs_confirmation(harness, teacher, learner, class_code):
    teacher.send("/class")
    teacher.press(CloseClass(class_code))
    assert harness.store.list_joined_classes(1)
    teacher.press(CloseClass(class_code, is_confirmed=True))
    assert not harness.store.list_joined_classes(1)
    assert learner.send(f"/start c-{class_code}").codes == [ClassNotice.CLASS_MISSING]
    assert learner.send_callback_data(f"!join:{class_code}").codes == [ClassNotice.CLASS_MISSING]


def test_report_selects_class_by_name_or_code(teacher, class_code):
    expected_responses = [SendExport(teacher.chat_key, ClassReportExport(class_code))]
    assert teacher.send("/report").responses == expected_responses
    assert teacher.send_all("/class Maths", "/report").codes == [ClassNotice.CHOOSE_CLASS]
    assert teacher.send("/report STATS").responses == expected_responses
    assert teacher.send(f"/report {class_code}").responses == expected_responses


@pytest.mark.parametrize(
    "build_action",
    [
        SendReport,
        lambda code: CloseClass(code, True),
        lambda code: CreateAssignment(code, "belief"),
    ],
    ids=["report", "close", "assign"],
)
def test_only_teacher_manages_class(learner, class_code, build_action):
    data = f"!{build_action(class_code).encode()}"
    assert learner.send_callback_data(data).codes == [ClassNotice.NO_TAUGHT_CLASS]
    learner.send("/class Mine")
    turn = learner.send_callback_data(data)
    assert (turn.codes, turn.result.changes) == ([ClassNotice.NOT_THAT_TEACHER], [])
