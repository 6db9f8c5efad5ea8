"""A teacher's message to a class."""

import pytest

from dialogs.actions.class_admin import ConfirmMessage
from dialogs.classes.broadcasts import MAX_MESSAGE_LENGTH, MAX_MESSAGES_PER_DAY
from dialogs.html import strip_html
from dialogs.views.class_notices import ClassNotice
from tests.support.dialog_harness import DAY_SECONDS

pytestmark = pytest.mark.usefixtures("class_code")


def list_received(harness, learner):
    texts = (strip_html(each.text) for each in harness.list_sent_messages(learner.chat_key))
    return [text.partition("\n")[2] for text in texts if text.startswith("📣")]


@pytest.mark.parametrize(
    "text",
    ["Stats is off <b>today</b> & p < 0.05\n\n**Room 4**", "0.75", "😀" * MAX_MESSAGE_LENGTH],
    ids=["markup", "number", "longest"],
)
@pytest.mark.parametrize("is_prompted", [False, True])
def test_message_is_sent_once_verbatim_after_confirmation(
    harness, teacher, learner, text, is_prompted
):
    teacher.send("/exercise anxiety")
    teacher.send_all(*(["/message", text] if is_prompted else [f"/message {text}"]), "yes")
    assert list_received(harness, learner) == []

    teacher.press(ConfirmMessage)
    assert teacher.press(ConfirmMessage).codes == [ClassNotice.DRAFT_EXPIRED]
    assert list_received(harness, learner) == [text]
    assert not any(record.verdict for record in teacher.list_records())


@pytest.mark.parametrize("text", ["no", "Don't send", "/message Another"])
def test_dropped_draft_cannot_be_sent(teacher, text):
    teacher.send("/message First")
    button = teacher.find_button(ConfirmMessage)
    teacher.send(text)

    assert teacher.press(button).codes == [ClassNotice.DRAFT_EXPIRED]


def test_long_message_is_refused(teacher):
    turn = teacher.send("/message " + "a" * (MAX_MESSAGE_LENGTH + 1))

    assert turn.codes == [ClassNotice.MESSAGE_TOO_LONG]
    assert not teacher.chat_state.message_draft


def test_rate_limit_lasts_a_day(harness, teacher):
    for number in range(MAX_MESSAGES_PER_DAY):
        teacher.send(f"/message Number {number}")
        teacher.press(ConfirmMessage)
    assert teacher.send("/message More").codes == [ClassNotice.MESSAGE_LIMIT]

    harness.advance_time(DAY_SECONDS)
    assert teacher.send("/message More").codes == []


def test_draft_outlasts_the_choice_of_class(harness, teacher, learner):
    teacher.send_all("/class Other", "/message Bring a pen", "Stats")
    teacher.press(ConfirmMessage)

    assert list_received(harness, learner) == ["Bring a pen"]
