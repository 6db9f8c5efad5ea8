"""Converts state structs and activity records to and from table rows."""

from collections.abc import Callable, Iterator
from sqlite3 import Connection
from typing import Any

import msgspec

from dialogs.state import (
    ChatState,
    Classroom,
    GroupSettings,
    Membership,
    Progress,
    Reminder,
    Round,
    RoundSubmission,
    Score,
)
from dialogs.state.records import ActivityRecord


def to_json(value: object) -> str:
    """Encode `value` as a str, which SQLite stores as text and can query with JSON functions."""
    return msgspec.json.encode(value).decode()


def _build_upsert(table: str, primary_key: str, *lookup_columns: str) -> str:
    """Return a statement that inserts or updates one row of `table`.

    Unlike `replace`, it keeps the row's rowid, which queries use as the insertion order.
    """
    updated_columns = (*lookup_columns, "body")
    columns = (*primary_key.split(", "), *updated_columns)
    return (
        f"insert into {table} ({', '.join(columns)}) values ({', '.join('?' * len(columns))})"
        f" on conflict ({primary_key}) do update set "
        + ", ".join(f"{column} = excluded.{column}" for column in updated_columns)
    )


# For each struct type: its upsert statement, and a function for the values that precede `body`.
_UPSERTS: dict[type, tuple[str, Callable[[Any], tuple[object, ...]]]] = {
    ChatState: (_build_upsert("rooms", "chat, topic"), lambda row: row.chat_key),
    Progress: (_build_upsert("progress", "owner"), lambda row: (row.owner_id,)),
    Round: (
        _build_upsert("rounds", "code", "chat", "starter", "revealed_at"),
        lambda row: (row.code, row.chat_key.chat_id, row.starter_id, row.revealed_at),
    ),
    RoundSubmission: (
        _build_upsert("ballots", "round, user"),
        lambda row: (row.round_code, row.user_id),
    ),
    GroupSettings: (_build_upsert("groups", "chat"), lambda row: (row.chat_id,)),
    Score: (
        _build_upsert("scores", "chat, user", "points"),
        lambda row: (row.chat_id, row.user_id, row.points),
    ),
    Classroom: (
        _build_upsert("classrooms", "code", "teacher"),
        lambda row: (row.code, row.teacher_id),
    ),
    Membership: (
        _build_upsert("memberships", "classroom, user"),
        lambda row: (row.class_code, row.user_id),
    ),
    Reminder: (_build_upsert("reminders", "user"), lambda row: (row.user_id,)),
}


def save_row(connection: Connection, row: object) -> None:
    """Insert the state struct `row`, or replace the one that has its primary key."""
    statement, get_lookup_values = _UPSERTS[type(row)]
    connection.execute(statement, (*get_lookup_values(row), to_json(row)))


RECORD_COLUMNS = ActivityRecord.__struct_encode_fields__
RECORD_ARRAY_COLUMNS = ("slips", "skills")
_BOOLEAN_COLUMNS = ("first", "fresh", "helped", "spoiled")
_ARRAY_INDEXES = tuple(map(RECORD_COLUMNS.index, RECORD_ARRAY_COLUMNS))
_INSERT_RECORD = (
    f"insert into records ({', '.join(RECORD_COLUMNS)})"
    f" values ({', '.join('?' * len(RECORD_COLUMNS))})"
)


def _build_json_expression(column: str) -> str:
    """Return an SQL expression for `column` of `records` that has the right JSON type."""
    if column in RECORD_ARRAY_COLUMNS:
        return f"json({column})"
    if column in _BOOLEAN_COLUMNS:
        return f"json(iif({column}, 'true', 'false'))"
    return column


# An SQL expression for a row of `records` as a JSON object.
RECORD_JSON = "json_object({})".format(
    ", ".join(f"'{column}', {_build_json_expression(column)}" for column in RECORD_COLUMNS)
)


def save_record(connection: Connection, record: ActivityRecord) -> None:
    """Append `record` to the activity log."""
    values = list(msgspec.structs.astuple(record))
    for index in _ARRAY_INDEXES:
        values[index] = to_json(values[index])
    connection.execute(_INSERT_RECORD, values)


def iter_records(connection: Connection, user_id: int) -> Iterator[ActivityRecord]:
    """Yield the activity records of a user or a group, oldest first."""
    query = f"select {RECORD_JSON} from records where user_id = ? order by id"
    for (body,) in connection.execute(query, (user_id,)):
        yield msgspec.json.decode(body, type=ActivityRecord)
