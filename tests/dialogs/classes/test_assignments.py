from datetime import date, time

import pytest
from msgspec.structs import replace

from dialogs.actions.classes import CreateAssignment, DeleteAssignment
from dialogs.actions.learning import OpenLesson
from dialogs.state import Assignment
from dialogs.turn import TurnResult
from dialogs.views.assignments import render_announcement
from dialogs.views.class_notices import ClassNotice
from dialogs.views.notices import Notice

pytestmark = pytest.mark.usefixtures("class_code")
FRIDAY = "2027-03-05"


def list_assignments(harness):
    """Return the lesson and due date of each assignment, for each of the teacher's classes."""
    return [
        tuple(Assignment(each.lesson_id, each.due_date) for each in classroom.assignments)
        for classroom in harness.store.list_taught_classes(10)
    ]


@pytest.mark.parametrize(
    "template", ["updating friday", "Updating, 5 March", "updatng\nfri", "{title} by Friday"]
)
def test_assign_by_id_or_title(course, harness, teacher, learner, template):
    teacher.send("/assign " + template.format(title=course.lessons["updating"].title))
    assert list_assignments(harness) == [(Assignment("updating", FRIDAY),)]
    assert "Friday 5 March 2027" in harness.history[learner.chat_key][-1].text
    learner.send("/exercise anxiety")
    learner.press(OpenLesson("updating"))
    assert learner.chat_state.lesson_id == "updating"


def test_members_are_notified_once_of_each_change(harness, teacher, learner):
    undated, dated = (Assignment("belief"),), (Assignment("belief", FRIDAY),)
    history = harness.history[learner.chat_key]
    for text, expected_codes, expected_assignments, expected_message_count in (
        ("belief", [], undated, 1),
        ("belief", [ClassNotice.ALREADY_ASSIGNED], undated, 0),
        ("belief 3/4", [], undated, 0),
        ("nonsense friday", [], undated, 0),
        ("belief friday", [], dated, 1),
        ("belief", [ClassNotice.ALREADY_ASSIGNED], dated, 0),
        ("belief no deadline", [], undated, 1),
        ("belief none", [ClassNotice.ALREADY_ASSIGNED], undated, 0),
        ("belief OFF", [], (), 1),
        ("belief off", [ClassNotice.NOT_ASSIGNED], (), 0),
    ):
        history.clear()
        turn = teacher.send(f"/assign {text}")
        assert (turn.codes, len(turn.sent_messages)) == (expected_codes, 1), text
        assert list_assignments(harness) == [expected_assignments], text
        assert len(history) == expected_message_count, text


def test_withdrawal_keeps_other_assignments(harness, teacher):
    teacher.send_all("/assign belief", "/assign rates", "/assign belief off")
    assert list_assignments(harness) == [(Assignment("rates"),)]


def test_teacher_of_two_classes_selects_one(harness, teacher):
    assert teacher.send_all("/class Maths", "/assign belief friday").codes == [
        ClassNotice.CHOOSE_CLASS
    ]
    code = harness.store.list_taught_classes(10)[1].code
    turn = teacher.press(CreateAssignment(code, "belief", date(2027, 3, 5), time(23, 59)))
    assert list_assignments(harness) == [(), (Assignment("belief", FRIDAY),)]
    assert turn.result.responses == turn.responses  # no other chat is notified
    teacher.send("/assign belief off")
    teacher.press(DeleteAssignment(code, "belief"))
    assert list_assignments(harness) == [(), ()]


def test_assign_needs_class(learner):
    assert learner.send("/assign belief").codes == [ClassNotice.NO_TAUGHT_CLASS]


def test_button_for_removed_lesson_is_rejected(teacher, class_code):
    turn = teacher.send_callback_data(f"!{CreateAssignment(class_code, 'removed').encode()}")
    assert turn.codes == [Notice.UNKNOWN_LESSON]


def test_announcement_distinguishes_new_from_changed(course, harness, teacher, learner):
    for text, is_new in (("belief", True), ("belief friday", False)):
        teacher.send(f"/assign {text}")
        (classroom,) = harness.store.list_taught_classes(10)
        arguments = course, classroom, classroom.assignments[0]
        expected = render_announcement(*arguments, is_new=is_new)
        assert harness.history[learner.chat_key][-1].text == expected.text


def test_added_exercise_is_required_only_after_confirmation(harness, teacher, class_code):
    teacher.send("/assign belief friday")
    classroom = harness.store.get_classroom(class_code)
    (complete,) = classroom.assignments
    earlier = replace(
        complete, exercise_ids=complete.exercise_ids[:-1], signatures=complete.signatures[:-1]
    )
    harness.store.apply(TurnResult([replace(classroom, assignments=(earlier,))]))
    teacher.send("/assign belief")
    assert harness.store.get_classroom(class_code).assignments == (earlier,)
    teacher.press(CreateAssignment(class_code, "belief", is_confirmed=True))
    assert harness.store.get_classroom(class_code).assignments == (complete,)
