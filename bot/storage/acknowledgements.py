"""Buffers the results of sends until the next transaction, which saves a disk sync for each."""

import time

from bot.storage.outbox import OutboxRepository
from bot.storage.sent_messages import SentMessageRepository
from dialogs.events import ChatKey


class PendingAcknowledgements:
    """The finished outbox entries, message ids and group sends that are not yet committed."""

    def __init__(self, outbox: OutboxRepository, sent_messages: SentMessageRepository) -> None:
        self._outbox = outbox
        self._sent_messages = sent_messages
        self._entry_ids: list[int] = []
        self._message_ids: dict[tuple[ChatKey, str], int] = {}
        self._group_sends: list[tuple[int, float]] = []

    def is_empty(self) -> bool:
        return not (self._entry_ids or self._message_ids or self._group_sends)

    def acknowledge(self, entry_id: int) -> None:
        """Mark an outbox entry for deletion, because it was sent, superseded or abandoned."""
        self._entry_ids.append(entry_id)

    def record_message_id(self, chat_key: ChatKey, message_key: str, message_id: int) -> None:
        self._message_ids[chat_key, message_key] = message_id

    def record_group_send(self, chat_id: int) -> None:
        self._group_sends.append((chat_id, time.time()))

    def get_message_id(self, chat_key: ChatKey, message_key: str) -> int | None:
        """Return the buffered or stored id of the message with `message_key`."""
        buffered_id = self._message_ids.get((chat_key, message_key))
        return buffered_id or self._sent_messages.get_message_id(chat_key, message_key)

    def write(self, now: float) -> None:
        """Write the buffer in the open transaction. Call `clear` once that has committed."""
        self._outbox.delete_entries(self._entry_ids)
        for (chat_key, message_key), message_id in self._message_ids.items():
            self._sent_messages.save_message_id(chat_key, message_key, message_id, now)
        for chat_id, sent_at in self._group_sends:
            self._sent_messages.save_group_send(chat_id, sent_at)

    def clear(self) -> None:
        self._entry_ids.clear()
        self._message_ids.clear()
        self._group_sends.clear()
