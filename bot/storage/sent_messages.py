"""What is remembered about messages after they are sent."""

from bot.storage.state_repository import StateRepository
from dialogs.events import ChatKey


class SentMessageRepository:
    """Maps message keys to Telegram's message ids, and stores the times of sends to groups."""

    def __init__(self, store: StateRepository) -> None:
        self._execute = store.connection.execute

    def save_message_id(
        self, chat_key: ChatKey, message_key: str, message_id: int, now: float
    ) -> None:
        statement = "replace into sent values (?, ?, ?, ?, 1, ?)"
        self._execute(statement, (*chat_key, message_key, message_id, now))

    def get_message_id(self, chat_key: ChatKey, message_key: str) -> int | None:
        """Return the id of the message with `message_key`, if it can still be edited."""
        query = "select message from sent where chat = ? and topic = ? and key = ? and editable"
        row = self._execute(query, (*chat_key, message_key)).fetchone()
        return None if row is None else int(row[0])

    def get_message_key(self, chat_id: int, message_id: int) -> str | None:
        query = "select key from sent where chat = ? and message = ? order by at desc"
        row = self._execute(query, (chat_id, message_id)).fetchone()
        return None if row is None else str(row[0])

    def save_group_send(self, chat_id: int, sent_at: float) -> None:
        """Record a send, so that the group's rate limit still counts it after a restart."""
        self._execute("insert into group_sends (chat, at) values (?, ?)", (chat_id, sent_at))

    def list_group_sends(self, since: float) -> list[tuple[int, float]]:
        """Return the chat id and Unix time of each send after `since`, oldest first."""
        query = "select chat, at from group_sends where at > ? order by at"
        return self._execute(query, (since,)).fetchall()
