"""Flagged turns, and what a transcript of a user's attempt is built from."""

from pathlib import Path
from sqlite3 import Connection

from msgspec.json import decode

from bot.storage.connection import open_read_only
from bot.storage.serialization import to_json
from dialogs.state.journal import RETENTION_SECONDS, Flag, FlagKind

MAX_FLAGS_PER_USER = 30  # of each kind


def save_flag(connection: Connection, flag: Flag) -> None:
    """Append `flag`, and delete the user's oldest of that kind beyond MAX_FLAGS_PER_USER."""
    key = {"user": flag.user_id, "kind": flag.kind.value}
    connection.execute(
        "insert into flags (user, kind, at, last_record, body) values (:user, :kind, :at,"
        " (select coalesce(max(id), 0) from records where user_id = :user), :body)",
        key | {"at": flag.timestamp, "body": to_json(flag)},
    )
    connection.execute(
        "delete from flags where id in (select id from flags where user = :user and kind = :kind"
        f" order by id desc limit -1 offset {MAX_FLAGS_PER_USER})",
        key,
    )


def list_flags(database_path: Path, kind: FlagKind, now: float) -> list[tuple[int, Flag]]:
    """Return the number and the content of each unexpired flag, oldest first."""
    query = "select id, body from flags where kind = ? and at >= ? order by id"
    with open_read_only(database_path) as db:
        rows = db.execute(query, [kind.value, now - RETENTION_SECONDS])
        return [(number, decode(body, type=Flag)) for number, body in rows]
