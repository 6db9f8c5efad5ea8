"""A simulated user, for tests that talk to the bot through the mock Bot API.

learner = TelegramUser(telegram, 7)
await learner.ask("/exercise supplier")
assert (await learner.ask("0.245")).text.startswith("✅")
callback_answer = await learner.press_button("Hint")
hint = await learner.read()
"""

import time
from dataclasses import replace

from bot.replay.fake_bot_api import CallbackAnswered
from bot.replay.update_factory import UpdateFactory
from tests.support.waiting import wait_until


class TelegramUser:
    """One user in one chat: their private chat, or else the group `chat_id`."""

    def __init__(
        self, telegram, user_id, name="Learner", *, chat_id=None, topic_id=0, is_anonymous=False
    ):
        self.id = user_id
        self.update_factory = UpdateFactory(
            telegram, time.time, user_id, name, chat_id or user_id, topic_id, is_anonymous
        )
        self._telegram = telegram
        self._read_count = len(self.messages)

    @property
    def messages(self):
        """The bot's messages in this chat, with edits applied, oldest first."""
        return self._telegram.list_messages(
            self.update_factory.chat_id, self.update_factory.topic_id
        )

    @property
    def texts(self):
        return [message.text for message in self.messages]

    def send_text(self, text, reply_to=None, **fields):
        """Send `text` without waiting, and return the update."""
        return self._telegram.push(self.update_factory.build_text_update(text, reply_to, **fields))

    def send_document(self, file_name, content):
        """Send a file without waiting. `read` then returns the messages that follow."""
        self._read_count = len(self.messages)
        return self._telegram.push(self.update_factory.build_document_update(file_name, content))

    async def read(self):
        """Wait for the next unread message, and return it."""
        description = f"a message after {self.texts[-2:]}"
        await wait_until(lambda: len(self.messages) > self._read_count, description)
        self._read_count += 1
        return self.messages[self._read_count - 1]

    async def ask(self, text, reply_to=None, **fields):
        """Send `text`, and return the first message that follows it."""
        self._read_count = len(self.messages)
        self.send_text(text, reply_to, **fields)
        return await self.read()

    def send_button_press(self, label, message):
        """Press a button of `message` without waiting, and return the update."""
        callback_data = message.find_button(label)["callback_data"]
        return self._telegram.push(
            self.update_factory.build_button_press_update(message, callback_data)
        )

    async def wait_for_callback_answer(self, update):
        """Wait for the answer to the callback query in `update`, and return it."""
        query_id = update["callback_query"]["id"]
        await wait_until(
            lambda: query_id not in self._telegram.pending_callback_queries, "a callback answer"
        )
        return next(
            event
            for event in reversed(self._telegram.events)
            if isinstance(event, CallbackAnswered) and event.callback_query_id == query_id
        )

    async def press_button(self, label, message=None):
        """Press a button, by default on the newest message that has it, and return the answer.

        `read` then returns the messages that follow.
        """
        message = message or await self._wait_for_button(label)
        self._read_count = len(self.messages)
        return await self.wait_for_callback_answer(self.send_button_press(label, message))

    def move_to_chat(self, chat_id):
        self.update_factory = replace(self.update_factory, chat_id=chat_id)
        self._read_count = len(self.messages)

    async def _wait_for_button(self, label):
        chat_id, topic_id = self.update_factory.chat_id, self.update_factory.topic_id
        messages = await wait_until(
            lambda: self._telegram.find_messages_with_button(chat_id, topic_id, label),
            f"the button {label!r}",
        )
        return messages[0]
