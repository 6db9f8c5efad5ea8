"""The dialogs that 0.1.0 left open in every-field.db continue, with the buttons that it sent.

The fixture's outbox holds every message with buttons that its users were sent.
"""

import json

import pytest

from dialogs.actions.base import decode_action
from dialogs.actions.registry import GROUP_ACTION_TYPES, PRIVATE_ACTION_TYPES
from dialogs.events import ButtonPress, ChatKey, Sender, TextMessage, TimerFired
from dialogs.grading.result import GradeCode
from dialogs.machine import handle_event
from dialogs.state.records import ActivityKind, ActivityRecord
from dialogs.views.notices import Notice

TIMESTAMP = 1_800_000_010
ROUND_CHAT = ChatKey(-100)
LESSON_TOPIC = ChatKey(-200, 7)


class ReleasedChats:
    def __init__(self, course, store):
        self.course, self.store = course, store
        rows = store.connection.execute("select body from outbox order by id")
        messages = [json.loads(body) for (body,) in rows]
        self.buttons = [
            (ChatKey(*message["place"]), label, data)
            for message in messages
            for row in message.get("buttons", ())
            for label, data, is_link in row
            if not is_link
        ]

    def run(self, event_type, user_id, chat_key=None, **fields):
        event = event_type(
            chat_key=chat_key or ChatKey(user_id),
            sender=Sender(user_id),
            timestamp=TIMESTAMP,
            seed=1,
            **fields,
        )
        with self.store.transaction():
            result = handle_event(self.course, self.store, event)
            self.store.apply(result)
        return result

    def send(self, user_id, text):
        return self.run(TextMessage, user_id, text=text)

    def press(self, user_id, label, chat_key=None):
        """Press the latest released button that has `label`."""
        chat_key = chat_key or ChatKey(user_id)
        data = [data for *button, data in self.buttons if button == [chat_key, label]][-1]
        return self.run(ButtonPress, user_id, chat_key, data=data, message_id=1)

    def get_attempt(self, user_id):
        return self.store.get_chat_state(ChatKey(user_id)).attempt


@pytest.fixture
def chats(course, released_store):
    return ReleasedChats(course, released_store)


def list_records(result):
    return [change for change in result.changes if isinstance(change, ActivityRecord)]


def test_sent_buttons_decode_and_encode_unchanged(chats):
    verbs = set()
    for chat_key, _, data in chats.buttons:
        encoded = data[1:] if data.startswith("!") else data.partition(":")[2]
        action_types = GROUP_ACTION_TYPES if chat_key.is_group else PRIVATE_ACTION_TYPES
        action = decode_action(encoded, action_types)
        assert action.encode() == encoded
        verbs.add(action.verb)
    assert len(verbs) >= 39


def test_open_attempts_keep_their_fingerprints(chats):
    attempts = [chats.get_attempt(user_id) for user_id in (*range(10, 18), *range(19, 24))]
    items = [chats.course.items[attempt.item_id] for attempt in attempts]

    assert [attempt.fingerprint for attempt in attempts] == [item.fingerprint for item in items]
    assert len({item.question_type for item in items}) == 6


def test_guided_steps_continue(chats):
    assert chats.get_attempt(10).step_name == "false_alarm"
    chats.press(10, "Do this step for me")

    assert chats.get_attempt(10).step_name == "count_ill"
    assert chats.send(10, "300").codes == [GradeCode.CORRECT]


def test_partial_selection_continues(chats):
    chats.press(13, "☐ 3")

    assert chats.get_attempt(13).selection == (0, 2)


def test_offered_buttons_can_be_typed(chats):
    (record,) = list_records(chats.send(22, "a"))

    assert record.kind == ActivityKind.MISCONCEPTION_CONFIRMED
    assert record.misconceptions == ("prior-only",)


def test_subdialogs_continue(chats):
    (explanation,) = list_records(chats.send(14, "A small sample says little."))
    (solution_view,) = list_records(chats.press(17, "Show it"))
    chats.send(18, "Tokyo")

    assert explanation.kind == ActivityKind.EXPLANATION
    assert (solution_view.kind, solution_view.item_id) == (ActivityKind.SOLUTION_VIEWED, "anxiety")
    reminder = chats.store.get_reminder(18)
    assert (reminder.minute_of_day, reminder.time_zone) == (19 * 60, "Asia/Tokyo")


def test_class_invitation_continues(chats):
    chats.press(3, "Join")

    assert [classroom.name for classroom in chats.store.list_joined_classes(3)] == ["Stats"]


def test_stale_button_stays_stale(chats):
    assert chats.press(19, "Hint").codes == [Notice.STALE_BUTTON]


def test_open_round_continues(chats):
    # Member 31 has locked .447, 32 has keyed in .1, 33 is in private, and 34 has answered there.
    for label in ("⌫", "4", "4", "7", "Lock in"):
        chats.press(32, label, ROUND_CHAT)
    chats.send(33, "0.447")

    records = list_records(chats.run(TimerFired, 0, ROUND_CHAT, key="close"))

    verdicts = {record.user_id: record.verdict for record in records}
    assert verdicts == {31: "right", 32: "right", 33: "right", 34: "wrong"}
    assert all(record.is_first_outcome for record in records)


def test_group_lesson_continues(chats):
    chats.press(31, "Continue", LESSON_TOPIC)

    attempt = chats.store.get_chat_state(LESSON_TOPIC).group_lesson.attempt
    assert attempt.item_id == "belief/umbrella"
