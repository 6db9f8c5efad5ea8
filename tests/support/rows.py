"""Builds small state values, and saves them in a store."""

from dialogs.events import ChatKey
from dialogs.state import Attempt, Round
from dialogs.state.records import ActivityRecord
from dialogs.turn import TurnResult

ATTEMPT = Attempt("supplier", "fingerprint")


def build_round(code, chat_id, **fields):
    return Round(
        code=code,
        chat_key=ChatKey(chat_id),
        attempt=ATTEMPT,
        number=1,
        closes_at=9,
        duration_seconds=9,
        **fields,
    )


def build_answer_record(user_id, text="0.5", *, chat_id=None, **fields):
    fields = {"kind": "answer", "verdict": "wrong"} | fields
    return ActivityRecord(1.5, chat_id or user_id, user_id, item_id="supplier", text=text, **fields)


def save_changes(store, *changes, timers=()):
    with store.transaction():
        store.apply(TurnResult(changes, timers=timers))


def read_database_bytes(database_path):
    """Return the contents of the database file and its write-ahead log."""
    paths = [database_path, database_path.with_name(database_path.name + "-wal")]
    return b"".join(path.read_bytes() for path in paths if path.exists())
