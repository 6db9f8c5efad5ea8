"""The writable database: transactions, a turn's state changes, and timers."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.storage import flags, retention, uploads, vacuum
from bot.storage.connection import open_database
from bot.storage.serialization import save_record, save_row
from bot.storage.state_reader import SqliteStateReader
from bot.storage.user_data import delete_user_data
from dialogs.events import ChatKey
from dialogs.state import ChatState, Classroom, Membership, Progress
from dialogs.state.journal import Flag
from dialogs.state.records import ActivityRecord
from dialogs.turn import (
    DeleteClassroom,
    DeleteMembership,
    DeleteScores,
    DeleteUpload,
    DeleteUser,
    Timer,
    TurnResult,
)
from dialogs.uploads import SaveUpload


class StateRepository(SqliteStateReader):
    """Owns a process's writable connection, which the other repositories share.

    sqlite-utils opens and migrates the file. Turns execute SQL directly, because its table API
    costs more than the rest of a turn.
    """

    def __init__(
        self, path: Path | None, bot_username: str | None = None, *, busy_timeout: float = 5.0
    ) -> None:
        self.path = path
        self._db = open_database(path, busy_timeout=busy_timeout)
        super().__init__(self._db.conn, bot_username)
        # The previous process may have exited between a user's deletion and its checkpoint.
        self._needs_checkpoint = True
        self._journal_cursor = 0

    def close(self) -> None:
        self._db.close()

    def disable_sync(self) -> None:
        """Stop syncing commits to disk, which is faster and is safe for a temporary database."""
        self.connection.execute("pragma synchronous = off")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Run the block atomically, and sync it to disk when it ends. Never `await` inside it."""
        # A deferred transaction would fail at its first write if another process had written.
        self.connection.execute("begin immediate")
        try:
            yield
            self.connection.execute("commit")
        except BaseException:
            self._db.rollback()
            raise
        self.checkpoint_if_requested()

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Roll back only this block if it raises. Use it inside `transaction`."""
        self.connection.execute("savepoint turn")
        try:
            yield
        except Exception:
            # After some errors, such as a full disk, SQLite rolls back the whole transaction.
            if self.connection.in_transaction:
                self.connection.execute("rollback to turn")
                self.connection.execute("release turn")
            raise
        self.connection.execute("release turn")

    def apply(self, result: TurnResult) -> None:
        """Save the changes and timers of `result`. The caller delivers its responses."""
        execute = self.connection.execute
        for change in result.changes:
            match change:
                case ChatState() | Progress():  # most changes, so they skip the other cases
                    save_row(self.connection, change)
                case ActivityRecord():
                    save_record(self.connection, change)
                case Flag():
                    flags.save_flag(self.connection, change)
                case DeleteMembership(code, user_id):
                    statement = "delete from memberships where classroom = ? and user = ?"
                    execute(statement, (code, user_id))
                case DeleteClassroom(code):
                    execute("delete from memberships where classroom = ?", (code,))
                    execute("delete from classrooms where code = ?", (code,))
                case DeleteScores(chat_id):
                    execute("delete from scores where chat = ?", (chat_id,))
                case DeleteUser(user_id):
                    delete_user_data(self.connection, user_id)
                    vacuum.request_vacuum(self.connection)
                    self.request_checkpoint()
                case SaveUpload(upload):
                    self._uploader_ids.add(upload.owner_id)
                    uploads.save_upload(self.connection, change)
                case DeleteUpload():
                    uploads.delete_upload(self.connection, change)
                    self.request_checkpoint()
                case Membership():
                    self._class_user_ids.add(change.user_id)
                    save_row(self.connection, change)
                case Classroom():
                    self._class_user_ids.update(change.teacher_ids)
                    for teacher in change.co_teachers:
                        self._co_taught_codes[teacher.user_id].add(change.code)
                    save_row(self.connection, change)
                case _:
                    save_row(self.connection, change)
        for timer in result.timers:
            self.set_timer(timer)

    def set_timer(self, timer: Timer) -> None:
        """Save `timer`, replacing one with the same key, or delete that one if `due_at` is None."""
        primary_key = (*timer.chat_key, timer.key)
        if timer.due_at is None:
            statement = "delete from wakes where chat = ? and topic = ? and key = ?"
            self.connection.execute(statement, primary_key)
        else:
            statement = "replace into wakes values (?, ?, ?, ?)"
            self.connection.execute(statement, (*primary_key, timer.due_at))

    def get_next_due_timer(self, until: float) -> Timer | None:
        """Return the earliest timer due by `until`, ignoring chats that have deferred updates."""
        row = self.connection.execute(
            "select chat, topic, key, at from wakes"
            " where at <= ? and chat not in (select chat from inbox) order by at limit 1",
            (until,),
        ).fetchone()
        if row is None:
            return None
        chat_id, topic_id, key, due_at = row
        return Timer(ChatKey(chat_id, topic_id), key, due_at)

    def prune_expired_rows(self, now: float) -> int:
        """Delete a bounded number of expired rows, and return that number."""
        self._journal_cursor = retention.prune_journals(self.connection, now, self._journal_cursor)
        return retention.prune_expired_rows(self.connection, now)

    def request_checkpoint(self) -> None:
        """Have the next commit truncate the write-ahead log, which holds copies of deleted rows."""
        self._needs_checkpoint = True

    def checkpoint_if_requested(self) -> None:
        """Run a requested checkpoint. If a reader or a full disk prevents it, it stays pending."""
        if self._needs_checkpoint:
            with suppress(sqlite3.OperationalError):
                is_busy, _, _ = self.connection.execute(
                    "pragma wal_checkpoint(truncate)"
                ).fetchone()
                self._needs_checkpoint = bool(is_busy)

    def get_vacuum_request(self) -> vacuum.VacuumRequest | None:
        return vacuum.get_vacuum_request(self.connection)

    def create_vacuum_job(self) -> vacuum.VacuumJob:
        assert self.path is not None, "an in-memory database cannot be vacuumed"
        return vacuum.VacuumJob(self.path)

    def vacuum_if_requested(self) -> None:
        """Run a requested VACUUM now if the file is small. The server schedules a large one."""
        if self.path and (request := self.get_vacuum_request()) and request.is_database_small:
            self.create_vacuum_job().run()
