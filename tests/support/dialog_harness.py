"""Runs the machine on an in-memory database, and validates each response as Telegram would.

learner = DialogHarness(course).create_user()
learner.send("/exercise supplier")
assert learner.send("0.245").codes == [GradeCode.CORRECT]
"""

import re
from collections import defaultdict
from itertools import count
from random import Random
from textwrap import wrap

from msgspec.structs import replace

from bot.replay.api_validation import check_keyboard, check_text, parse_reaction
from bot.storage.serialization import iter_records
from bot.storage.state_repository import StateRepository
from dialogs.actions.base import decode_callback_data
from dialogs.actions.groups import MINUS_KEY, PressKeypadKey, SubmitDigits
from dialogs.actions.registry import GROUP_ACTION_TYPES, PRIVATE_ACTION_TYPES
from dialogs.attempts import AttemptView
from dialogs.events import (
    NO_SENDER,
    ButtonPress,
    ChatKey,
    CommandMessage,
    MessageEdited,
    Sender,
    TextMessage,
    TimerFired,
)
from dialogs.grading.result import GradeCode
from dialogs.html import strip_html
from dialogs.machine import handle_event, requires_admin_check
from dialogs.messages import DeepLink
from dialogs.questions import get_question_type
from dialogs.responses import (
    MAX_CALLBACK_ANSWER_LENGTH,
    MAX_CAPTION_LENGTH,
    MAX_TEXT_LENGTH,
    Button,
    CallbackAnswer,
    EditMessage,
    ReplyStatus,
    SendMessage,
)
from dialogs.state import Progress
from dialogs.views.reply_statuses import render_reply_statuses

START_TIMESTAMP = 1_800_000_000.0  # Friday 2027-01-15 08:00 UTC
HOUR_SECONDS = 3600
DAY_SECONDS = 24 * HOUR_SECONDS
GROUP_CHAT_KEY = ChatKey(-100)
MAX_ID_LENGTH = 32  # of a lesson or an exercise
PHONE_LINE_WIDTH = 35
PHONE_LINE_COUNT = 24

_NUMERAL = re.compile(r"\d+(?:[.,]\d+)*")


class DialogHarness:
    """The store, the clock and the message history that all users of a test share."""

    def __init__(self, course, seed=0, store=None):
        self.course = course
        self.store = store or StateRepository(None, "tutor_bot")
        self.now = START_TIMESTAMP
        self.history = defaultdict(list)  # each chat's messages and edits, oldest first
        self._rng = Random(seed)
        self._message_ids = count(1)

    def create_user(self, user_id=1, chat_key=None, **sender_fields):
        """Return a user in `chat_key`, which defaults to their private chat."""
        sender = Sender(user_id, f"Member {user_id}", **sender_fields)
        return ChatUser(self, sender, chat_key or ChatKey(user_id))

    def run_turn(self, event_type, chat_key, sender, **event_fields):
        """Handle one event, commit its changes, and validate its responses."""
        if event_type is TextMessage:
            event_fields.setdefault("message_id", next(self._message_ids))
        event = event_type(
            chat_key=chat_key,
            sender=sender,
            timestamp=self.now,
            seed=self._rng.getrandbits(62),
            **event_fields,
        )
        if not requires_admin_check(event):  # the service then does not look the status up
            event = replace(event, sender=replace(sender, is_admin=False))
        with self.store.transaction():
            result = handle_event(self.course, self.store, event)
            self.store.apply(result)
        _validate_responses(event, result.responses)
        for response in result.responses:
            if isinstance(response, SendMessage | EditMessage):
                self.history[response.chat_key].append(response)
        return ObservedTurn(result, event)

    def advance_time(self, seconds):
        """Move the clock forward, and return the turns of the timers that fire."""
        deadline, turns = self.now + seconds, []
        while timer := self.store.get_next_due_timer(deadline):
            self.now = max(self.now, timer.due_at)
            self.store.set_timer(replace(timer, due_at=None))
            turns.append(self.run_turn(TimerFired, timer.chat_key, NO_SENDER, key=timer.key))
        self.now = deadline
        return turns

    def list_sent_messages(self, chat_key=GROUP_CHAT_KEY):
        return [message for message in self.history[chat_key] if isinstance(message, SendMessage)]

    def get_points_by_user(self):
        """Return the non-zero scores in GROUP_CHAT_KEY."""
        scores = self.store.list_top_scores(GROUP_CHAT_KEY.chat_id, 1000)
        return {score.user_id: score.points for score in scores}


class ObservedTurn:
    """A `TurnResult`, as it appears in the chat of its event."""

    def __init__(self, result, event):
        chat_key = event.chat_key
        self.event = event
        self.result = result
        self.codes = list(result.codes)
        self.responses = [
            response
            for response in result.responses
            if isinstance(response, CallbackAnswer) or response.chat_key == chat_key
        ]
        self.sent_messages = [each for each in self.responses if isinstance(each, SendMessage)]
        self.statuses = [each for each in self.responses if isinstance(each, ReplyStatus)]
        self._chat_key = chat_key

    @property
    def text(self):
        """The plain text of the callback answer, the messages and the edits."""
        texts = (
            each.text if isinstance(each, CallbackAnswer) else strip_html(getattr(each, "text", ""))
            for each in self.responses
        )
        return "\n".join(filter(None, texts))

    @property
    def buttons(self):
        return [button for response in self.responses for button in list_buttons(response)]

    @property
    def actions(self):
        return [decode_button(button, self._chat_key) for button in self.buttons]

    def count_phone_lines(self):
        """Return the lines of text and rows of buttons that the turn fills on a phone."""
        lines = self.text.splitlines()
        row_count = sum(len(getattr(response, "keyboard", ())) for response in self.responses)
        return row_count + sum(len(wrap(line, PHONE_LINE_WIDTH)) or 1 for line in lines)

    def contains_numbers(self, *numbers):
        """Return whether `numbers` are consecutive numerals of the text, in this order."""
        return f" {' '.join(map(str, numbers))} " in f" {' '.join(_NUMERAL.findall(self.text))} "


class ChatUser:
    """One user in one chat. Each method that sends something returns an `ObservedTurn`."""

    def __init__(self, harness, sender, chat_key):
        self.sender = sender
        self.chat_key = chat_key
        self._harness = harness
        self._store = harness.store

    @property
    def chat_state(self):
        return self._store.get_chat_state(self.chat_key)

    @property
    def progress(self):
        return self._store.get_progress(self.sender.id) or Progress(self.sender.id)

    @property
    def round(self):
        """The latest round of a group."""
        return self._store.get_round(self.chat_state.round_code)

    @property
    def submission(self):
        """The user's submission to the latest round of a group."""
        return self._store.get_submission(self.chat_state.round_code, self.sender.id)

    @property
    def attempt(self):
        """The latest attempt of a private chat, or that of a group's latest round."""
        return self.round.attempt if self.chat_key.is_group else self.chat_state.attempt

    @property
    def view(self):
        attempt = self.attempt
        return AttemptView(self._harness.course.items[attempt.item_id], attempt)

    @property
    def correct_answer(self):
        return get_correct_answer(self.view)

    def list_records(self, *kinds):
        """Return the user's activity records that have one of `kinds`, or else all of them."""
        records = iter_records(self._store.connection, self.sender.id)
        return [record for record in records if not kinds or record.kind in kinds]

    def send_event(self, event_type, **event_fields):
        return self._harness.run_turn(event_type, self.chat_key, self.sender, **event_fields)

    def send(self, text):
        """Send a command or a text message."""
        if text.startswith("/"):
            name, _, argument = text[1:].partition(" ")
            return self.send_event(CommandMessage, name=name, argument=argument)
        return self.send_event(TextMessage, text=text)

    def send_all(self, *texts):
        """Send each of `texts`, and return the last turn."""
        return [self.send(text) for text in texts][-1]

    def reply_to_round(self, text):
        """Send `text` as a public reply to the message of the latest round."""
        messages = reversed(self._harness.list_sent_messages(self.chat_key))
        message_key = next(message.message_key for message in messages if message.message_key)
        return self.send_event(TextMessage, text=text, reply_to_key=message_key)

    def edit(self, turn, text):
        """Change the text of the message that caused `turn`."""
        fields = {"message_id": turn.event.message_id, "reply_to_key": turn.event.reply_to_key}
        return self.send_event(MessageEdited, text=text, **fields)

    def find_button(self, target):
        """Return the latest button whose action, action type or label is `target`."""
        for message in reversed(self._harness.history[self.chat_key]):
            for button in list_buttons(message):
                action = decode_button(button, self.chat_key)
                if target in (action, type(action), button.label):
                    return button
        raise LookupError(f"no button in chat {self.chat_key} matches target {target!r}")

    def press(self, target):
        """Press `target`, which is a `Button` or an argument for `find_button`."""
        button = target if isinstance(target, Button) else self.find_button(target)
        return self.send_callback_data(button.data)

    def send_callback_data(self, data):
        return self.send_event(ButtonPress, data=data, message_id=1)

    def press_keys(self, digits):
        """Type `digits` on the latest round's keypad."""
        round_code = self.chat_state.round_code
        for key in digits.replace("-", MINUS_KEY):
            self.press(PressKeypadKey(round_code, key))

    def submit_digits(self, digits):
        self.press_keys(digits)
        return self.press(SubmitDigits)

    def follow_link(self):
        """Follow the latest deep link, and return this user in their private chat."""
        private_user = self._harness.create_user(self.sender.id)
        private_user.send(f"/start {self.find_button(DeepLink).data}")
        return private_user

    def solve_item(self):
        """Answer every remaining part of the open item correctly, and return the last turn."""
        identity = self.attempt.item_id, self.attempt.inputs
        while True:
            turn = self.send(self.correct_answer)
            assert set(turn.codes) <= {GradeCode.CORRECT, GradeCode.TEXT_SAVED}, turn.text
            attempt = self.attempt
            if attempt.is_closed or (attempt.item_id, attempt.inputs) != identity:
                return turn


def get_correct_answer(view):
    """Return text that completes the open part of `view`, or moves past a reading card."""
    return get_question_type(view).get_correct_answer(view) if view.has_question else "next"


def list_buttons(response):
    return [button for row in getattr(response, "keyboard", ()) for button in row]


def decode_button(button, chat_key):
    """Return the `Action` or `DeepLink` of `button`, even if its keyboard token is stale."""
    if button.is_link:
        return DeepLink(button.data)
    action_types = GROUP_ACTION_TYPES if chat_key.is_group else PRIVATE_ACTION_TYPES
    return decode_callback_data(button.data, button.data.partition(":")[0], action_types)


def _validate_responses(event, responses):
    answers = [response for response in responses if isinstance(response, CallbackAnswer)]
    expected_count = 1 if isinstance(event, ButtonPress) else 0
    assert len(answers) == expected_count, f"{event} got the callback answers {answers}"
    for answer in answers:
        assert len(answer.text.encode("utf-16-le")) // 2 <= MAX_CALLBACK_ANSWER_LENGTH, answer
    for response in responses:
        if isinstance(response, ReplyStatus):
            parse_reaction([{"emoji": response.emoji}], None)
            check_text(render_reply_statuses([response]), MAX_TEXT_LENGTH)
        elif isinstance(response, SendMessage | EditMessage):
            is_caption = getattr(response, "chart", None) is not None
            check_text(response.text, MAX_CAPTION_LENGTH if is_caption else MAX_TEXT_LENGTH)
            check_keyboard([list(map(_serialize_button, row)) for row in response.keyboard])
            for button in list_buttons(response):
                assert decode_button(button, response.chat_key), f"{button} names no action"


def _serialize_button(button):
    if button.is_link:
        return {"text": button.label, "url": f"https://t.me/tutor_bot?start={button.data}"}
    return {"text": button.label, "callback_data": button.data}
