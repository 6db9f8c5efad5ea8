"""Which groups the bot has joined, and which chats it may not send to."""

from bot.storage.state_repository import StateRepository

# The rows that can cause a message that the user did not ask for.
_KNOWN_USER_QUERY = (
    "select 1 from rooms where chat = :id"
    " union all select 1 from reminders where user = :id"
    " union all select 1 from memberships where user = :id"
    " union all select 1 from classrooms where teacher = :id"
)


class ChatStatusRepository:
    """Stores a status for a chat: joined, or paused because it blocked or removed the bot."""

    def __init__(self, store: StateRepository) -> None:
        self._execute = store.connection.execute

    def try_mark_joined(self, chat_id: int) -> bool:
        """Set the status to joined. Return False if it already was."""
        return self._try_set_status(chat_id, "joined")

    def try_pause(self, chat_id: int) -> bool:
        """Set the status to paused. Return False if it already was, or if the user is unknown.

        A private chat's id is its user's, which must not be stored again after /forget.
        """
        is_known = chat_id < 0 or self._execute(_KNOWN_USER_QUERY, {"id": chat_id}).fetchone()
        return bool(is_known) and self._try_set_status(chat_id, "paused")

    def resume(self, chat_id: int) -> None:
        self._execute("delete from chats where chat = ? and state = 'paused'", (chat_id,))

    def is_paused(self, chat_id: int) -> bool:
        query = "select 1 from chats where chat = ? and state = 'paused'"
        return self._execute(query, (chat_id,)).fetchone() is not None

    def _try_set_status(self, chat_id: int, status: str) -> bool:
        statement = (
            "insert into chats values (?, ?)"
            " on conflict do update set state = excluded.state where state != excluded.state"
        )
        return self._execute(statement, (chat_id, status)).rowcount == 1
