from datetime import UTC, date, datetime

import pytest

from dialogs.actions.account import ChooseTimeZone
from dialogs.actions.classes import CreateAssignment
from dialogs.actions.learning import Continue
from dialogs.grading.result import GradeCode
from dialogs.state import Reminder, TimeZoneDialog
from dialogs.views.class_notices import ClassNotice
from dialogs.views.notices import Notice

LOS_ANGELES = "America/Los_Angeles"
FRIDAY_5PM = "2027-03-05 17:00-08:00"


@pytest.fixture
def teacher(harness):
    """User 10, who has given no zone, at 19:00 on Thursday 4 March in Los Angeles."""
    harness.now = datetime(2027, 3, 5, 3, tzinfo=UTC).timestamp()
    teacher = harness.create_user(10)
    teacher.send("/start")
    return teacher


pytestmark = pytest.mark.usefixtures("class_code")


def list_deadlines(harness):
    return [
        assignment.due.isoformat(" ", "minutes")
        for classroom in harness.store.list_taught_classes(10)
        for assignment in classroom.assignments
    ]


def test_zone_is_asked_once(harness, teacher, learner):
    message_count = len(harness.history[learner.chat_key])
    teacher.send_all("/assign belief friday", "Zzyzzx")
    assert (list_deadlines(harness), len(harness.history[learner.chat_key])) == ([], message_count)
    teacher.send_all("Pacific", "/assign rates friday 5pm")
    assert list_deadlines(harness) == ["2027-03-05 23:59-08:00", FRIDAY_5PM]
    assert harness.store.get_reminder(10) == Reminder(10, None, LOS_ANGELES)
    announcement = harness.history[learner.chat_key][-1].text
    assert {turn.event.chat_key for turn in harness.advance_time(10 * 86_400)} == {learner.chat_key}
    assert all(part in announcement for part in ("5 March 2027", "17:00", "Los Angeles"))


@pytest.mark.parametrize(
    "texts",
    [
        ["/remind 19:00 Seattle", "/assign belief friday 5pm"],
        ["/remind 19:00 Seattle", "/remind off", "/assign belief friday 5pm"],
        ["/timezone", "Seattle", "/assign belief friday 5pm"],
        ["/timezone Berlin", "/timezone Seattle", "/assign belief friday 5pm"],
        ["/assign belief friday 5pm PST"],
        ["/assign belief friday 5pm", "7:00", "pm"],
        ["/assign belief friday at 5", "Seattle", "5pm"],
        ["/timezone Seattle", "/assign belief 5/3 5pm", "5 March 5pm"],
        ["/timezone Seattle", "/assign", "belief friday 5pm"],
        ["/timezone Seattle", "/assign belief 5 March 8pm New York"],
    ],
    ids=str,
)
def test_routes_to_same_deadline(harness, teacher, texts):
    teacher.send_all(*texts)
    assert list_deadlines(harness) == [FRIDAY_5PM]
    assert teacher.chat_state.subdialog is None


def test_ambiguous_zone_is_chosen_with_button(harness, teacher):
    teacher.send_all("/assign belief friday 5pm", "USA")
    teacher.press(ChooseTimeZone(LOS_ANGELES))
    assert list_deadlines(harness) == [FRIDAY_5PM]
    assert teacher.press(ChooseTimeZone("America/Chicago")).codes == [Notice.STALE_BUTTON]


def test_no_zone_is_needed_without_readable_deadline(teacher):
    for text in ("belief", "belief 3/4", "belief soon", "belief off"):
        teacher.send(f"/assign {text}")
        assert teacher.chat_state.subdialog is None, text


def test_zone_question_can_be_cancelled_or_passed_by_answer(harness, teacher):
    teacher.send_all("/exercise anxiety", "/assign belief friday")
    assert teacher.chat_state.subdialog == TimeZoneDialog("belief friday")
    teacher.press(Continue)
    assert teacher.send_all("/assign belief friday", "0.75").codes == [GradeCode.CORRECT]
    assert (list_deadlines(harness), harness.store.get_reminder(10)) == ([], None)


def test_changing_zone_keeps_existing_deadlines(harness, teacher):
    teacher.send_all("/timezone Seattle", "/assign belief friday 5pm", "/timezone Tokyo")
    assert list_deadlines(harness) == [FRIDAY_5PM]


def test_class_menu_keeps_time_of_day(harness, teacher):
    turn = teacher.send_all("/class Maths", "/assign belief friday 5pm", "Seattle")
    assert turn.codes == [ClassNotice.CHOOSE_CLASS]
    teacher.press("Maths")
    assert list_deadlines(harness) == [FRIDAY_5PM]


def test_released_button_means_end_of_date_everywhere(harness, teacher, class_code):
    teacher.send("/timezone Tokyo")
    action = CreateAssignment(class_code, "belief", date(2027, 3, 5))
    teacher.send_callback_data(f"!{action.encode()}")
    assert list_deadlines(harness) == ["2027-03-05 23:59-12:00"]
