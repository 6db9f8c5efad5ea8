"""Incoming updates: the ids already processed, and updates deferred for an admin lookup."""

from typing import NamedTuple

import msgspec
from msgspec import field

from bot.storage.serialization import to_json
from bot.storage.state_repository import StateRepository
from dialogs.events import Event

_DEFERRED_BATCH_SIZE = 100


class IncomingUpdate(msgspec.Struct):
    """A parsed Telegram update. If `chat_id` is 0, it is confirmed without being processed."""

    update_id: int | None  # None if the update has no valid id
    chat_id: int = field(default=0, name="chat")
    digest: int = 0  # distinguishes two updates that have the same id
    event: Event | None = None
    date: int = 0  # Unix time by Telegram's clock; 0 for a button press
    callback_query_id: str | None = field(default=None, name="tap")
    reply_to_message_id: int = field(default=0, name="quoted")
    new_chat_id: int = field(default=0, name="becomes")  # set for a chat migration


class DeferredUpdate(NamedTuple):
    """A row of the inbox."""

    row_id: int
    body: str
    update: IncomingUpdate


class InboxRepository:
    """Deduplicates updates, and stores each chat's deferred updates in order."""

    def __init__(self, store: StateRepository) -> None:
        self._execute = store.connection.execute

    def try_mark_seen(self, update_id: int, digest: int, now: float) -> bool:
        """Record an update as processed. Return False if it was already recorded.

        Telegram's update ids can restart, so `digest` is part of the key.
        """
        statement = "insert or ignore into seen (update_id, digest, at) values (?, ?, ?)"
        return self._execute(statement, (update_id, digest, now)).rowcount == 1

    def defer_update(self, chat_id: int, user_id: int, update: IncomingUpdate) -> None:
        statement = "insert into inbox (chat, user, body) values (?, ?, ?)"
        self._execute(statement, (chat_id, user_id, to_json(update)))

    def has_deferred_updates(self, chat_id: int) -> bool:
        query = "select 1 from inbox where chat = ? limit 1"
        return self._execute(query, (chat_id,)).fetchone() is not None

    def list_deferred_updates(self, chat_id: int) -> list[DeferredUpdate]:
        """Return the oldest batch of the chat's deferred updates."""
        query = "select id, body from inbox where chat = ? order by id limit ?"
        return [
            DeferredUpdate(row_id, body, msgspec.json.decode(body, type=IncomingUpdate))
            for row_id, body in self._execute(query, (chat_id, _DEFERRED_BATCH_SIZE))
        ]

    def list_chat_ids(self) -> list[int]:
        """Return the id of each chat that has deferred updates."""
        return [chat_id for (chat_id,) in self._execute("select distinct chat from inbox")]

    def contains(self, chat_id: int, deferred: DeferredUpdate) -> bool:
        query = "select 1 from inbox where chat = ? and id = ? and body = ?"
        return bool(self._execute(query, (chat_id, deferred.row_id, deferred.body)).fetchone())

    def try_remove(self, chat_id: int, deferred: DeferredUpdate) -> bool:
        """Delete `deferred`. Return False if its user was deleted or its chat has migrated."""
        # SQLite reuses the id of a deleted row, so the body is compared too.
        statement = "delete from inbox where chat = ? and id = ? and body = ?"
        return self._execute(statement, (chat_id, deferred.row_id, deferred.body)).rowcount == 1
