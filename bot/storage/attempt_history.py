"""Reads a user's journal, and everything else that the responses in it depended on."""

from pathlib import Path
from typing import NamedTuple

from msgspec.json import decode

from bot.errors import CommandError
from bot.storage.connection import open_read_only
from bot.storage.state_reader import SqliteStateReader
from bot.storage.uploads import read_all_uploads
from content.lesson import Lesson
from dialogs.courses import list_user_classes
from dialogs.events import ChatKey
from dialogs.state import Classroom, Reminder
from dialogs.state.journal import RETENTION_DAYS, RETENTION_SECONDS, Flag, Journal
from dialogs.state.records import ActivityRecord
from dialogs.uploads import SaveUpload


class AttemptHistory(NamedTuple):
    """`records` end where `journal` does. The other fields are as they are stored now."""

    user_id: int
    journal: Journal
    records: list[ActivityRecord]
    reminder: Reminder | None
    joined_classes: list[Classroom]  # with the user's own deadlines
    uploads: list[SaveUpload]
    uploaded_lessons: list[Lesson]


def read_attempt_history(
    database_path: Path, user_id: int, flag_number: int | None, now: float
) -> AttemptHistory:
    """Read the user's latest attempt, or the one that they flagged. Raises CommandError."""
    with open_read_only(database_path) as db:
        store = SqliteStateReader(db.conn)
        records = list(store.iter_records(user_id))
        if flag_number is None:
            state = store.get_chat_state(ChatKey(user_id))
            journal = state.journal if state else None
            if journal and journal.started_at < now - RETENTION_SECONDS:
                journal = None
        else:
            row = db.execute(
                "select body, (select count(*) from records"
                " where user_id = flags.user and records.id <= last_record)"
                " from flags where id = ? and user = ? and at >= ?",
                [flag_number, user_id, now - RETENTION_SECONDS],
            ).fetchone()
            if row is None:
                raise CommandError(
                    f"User {user_id} has no flag {flag_number}. `bayes-tutor feedback` lists them."
                )
            journal, records = decode(row[0], type=Flag).journal, records[: row[1]]
        if not (journal and journal.entries):
            raise CommandError(
                f"No attempt of user {user_id} is stored in {database_path}. "
                f"One is kept for {RETENTION_DAYS} days, and only from a private chat."
            )
        classes = list_user_classes(store, user_id)
        owner_ids = sorted({user_id, *(each for room in classes for each in room.teacher_ids)})
        return AttemptHistory(
            user_id,
            journal,
            records,
            store.get_reminder(user_id),
            [
                classroom.apply_extensions(member)
                for classroom in classes
                if (member := store.get_membership(classroom.code, user_id))
            ],
            [file for owner_id in owner_ids for file in read_all_uploads(db.conn, owner_id)],
            list(store.list_uploaded_lessons(owner_ids)),
        )
