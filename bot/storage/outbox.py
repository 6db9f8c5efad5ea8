"""The transactional outbox: responses are stored with their turn, and deleted once sent."""

import logging
from collections.abc import Iterable

import msgspec

from bot.storage.serialization import to_json
from bot.storage.state_repository import StateRepository
from dialogs.responses import EditMessage, ReplyStatus, SendExport, SendMessage

logger = logging.getLogger(__name__)

type QueuedResponse = SendMessage | EditMessage | ReplyStatus | SendExport

_DECODER = msgspec.json.Decoder(QueuedResponse.__value__)


class OutboxEntry(msgspec.Struct, frozen=True):
    """A response that is waiting to be sent."""

    id: int
    response: QueuedResponse
    queued_at: float  # Unix time
    merged_ids: tuple[int, ...] = ()  # of further stored entries that `response` stands for

    @property
    def chat_id(self) -> int:
        return self.response.chat_key.chat_id


class OutboxRepository:
    """Stores outbox entries. A database must have only one instance that adds entries."""

    def __init__(self, store: StateRepository) -> None:
        self._connection = store.connection
        # Ids are assigned here because SQLite reuses a deleted row's id, and the entry that had
        # it may still be in flight.
        query = "select coalesce(max(id), 0) from outbox"
        self._last_id: int = self._connection.execute(query).fetchone()[0]

    def add_entry(self, response: QueuedResponse, now: float) -> OutboxEntry:
        self._last_id += 1
        entry = OutboxEntry(self._last_id, response, now)
        row = (entry.id, entry.chat_id, now, to_json(response))
        self._connection.execute("insert into outbox values (?, ?, ?, ?)", row)
        return entry

    def list_entries(self) -> list[OutboxEntry]:
        """Return every entry, oldest first. One that cannot be decoded is logged and skipped."""
        entries, query = [], "select id, body, at from outbox order by id"
        for entry_id, body, queued_at in self._connection.execute(query):
            try:
                entries.append(OutboxEntry(entry_id, _DECODER.decode(body), queued_at))
            except msgspec.DecodeError:
                logger.error("skipped outbox entry %s, which could not be decoded", entry_id)
        return entries

    def delete_entries(self, entry_ids: Iterable[int]) -> None:
        self._connection.executemany("delete from outbox where id = ?", zip(entry_ids))

    def delete_chat_entries(self, chat_id: int) -> None:
        self._connection.execute("delete from outbox where chat = ?", (chat_id,))
