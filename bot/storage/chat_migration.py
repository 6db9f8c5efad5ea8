"""Moves a group's rows to the new chat id that it gets when it becomes a supergroup."""

from bot.storage.state_repository import StateRepository

# If both ids have a row, the old id's wins: it holds the history, and the other is seconds old.
_MIGRATION_STATEMENTS = (
    "insert into moves values (:old, :new)",
    "update or replace rooms set chat = :new, body = json_set(body, '$.place[0]', :new)"
    " where chat = :old",
    "update rounds set chat = :new, body = json_set(body, '$.place[0]', :new) where chat = :old",
    "update outbox set chat = :new,"
    " body = json_remove(json_set(body, '$.place[0]', :new), '$.message')"
    " where chat = :old and body ->> 'type' != 'Edit'",
    "delete from outbox where chat = :old",
    "update or replace groups set chat = :new, body = json_set(body, '$.chat', :new)"
    " where chat = :old",
    "update or replace progress set owner = :new, body = json_set(body, '$.owner', :new)"
    " where owner = :old",
    "update scores set points = points + coalesce((select points from scores as later"
    " where later.chat = :new and later.user = scores.user), 0) where chat = :old",
    "update or replace scores"
    " set chat = :new, body = json_set(body, '$.chat', :new, '$.points', points) where chat = :old",
    "update records set user_id = :new where user_id = :old",
    "update records set chat_id = :new where chat_id = :old and chat_id < 0",
    "update or replace wakes set chat = :new where chat = :old",
    "update inbox set chat = :new where chat = :old",
    # A supergroup has its own message ids, so an edit with an old id would change another message.
    "update or ignore sent set chat = :new, editable = 0 where chat = :old",
    "delete from chats where chat = :old",
    "replace into chats values (:new, 'joined')",
)


class ChatMigrationRepository:
    """Applies chat migrations, and maps a migrated group's old id to its new id."""

    def __init__(self, store: StateRepository) -> None:
        self._connection = store.connection

    def get_current_chat_id(self, chat_id: int) -> int:
        """Return the id that `chat_id` has migrated to, or `chat_id` if it has not migrated."""
        row = self._connection.execute("select new from moves where old = ?", (chat_id,)).fetchone()
        return chat_id if row is None else int(row[0])

    def migrate_chat_id(self, old_chat_id: int, new_chat_id: int) -> None:
        """Move every row of `old_chat_id` to `new_chat_id`.

        This is idempotent, because Telegram reports one migration up to three times, in any order.
        """
        if old_chat_id != new_chat_id and self.get_current_chat_id(old_chat_id) == old_chat_id:
            for statement in _MIGRATION_STATEMENTS:
                self._connection.execute(statement, {"old": old_chat_id, "new": new_chat_id})
