"""Exports and deletes everything that is stored about one user."""

from collections.abc import Sequence
from pathlib import Path
from sqlite3 import Connection

import msgspec
from msgspec.structs import replace

from bot.storage.connection import open_read_only
from bot.storage.serialization import iter_records
from bot.storage.uploads import delete_user_uploads, list_uploads
from dialogs.actions.class_admin import CLASS_COMMAND_TYPES
from dialogs.actions.classes import LeaveClass, SendGradebook, SendReport
from dialogs.state.classes import CLASS_CODE_LENGTH
from dialogs.state.records import ActivityKind, ActivityRecord, Verdict

# Each table that has rows of one user, and the column that holds the user's id.
_STATE_OWNER_COLUMNS = {
    "rooms": "chat",
    "progress": "owner",
    "ballots": "user",
    "scores": "user",
    "memberships": "user",
    "classrooms": "teacher",
    "reminders": "user",
    "flags": "user",
}
_OTHER_OWNER_COLUMNS = {
    "records": "user_id",
    "wakes": "chat",
    "inbox": "user",
    "outbox": "chat",
    "sent": "chat",
    "chats": "chat",
}

# The arrays of a `Classroom` that have an entry for each of several users.
_CLASS_USER_ARRAYS = ("co_teachers", "removed_learners")
# Reserved labels are checksums of other users' names.
_OTHER_USERS_PATHS = ", ".join(f"'$.{key}'" for key in ("reserved_labels", *_CLASS_USER_ARRAYS))

# The label of such a button may hold its class's name. The class may have closed earlier.
_CLASS_VERBS = [LeaveClass.verb, SendReport.verb, SendGradebook.verb]
_CLASS_VERBS += (each.verb for each in CLASS_COMMAND_TYPES)
_DELETE_CLOSED_CLASS_BUTTONS = f"""
    update rooms set body = json_set(body, '$.offered', json((
        select json_group_array(json(value)) from json_each(rooms.body, '$.offered')
        where ltrim(substr(value ->> 1, 1, instr(value ->> 1, ':') - 1), '!')
                not in ({", ".join(f"'{verb}'" for verb in _CLASS_VERBS)})
            or substr(value ->> 1, instr(value ->> 1, ':') + 1, {CLASS_CODE_LENGTH})
                in (select code from classrooms)
    )))
    where ({" or ".join(f"instr(body, '{verb}:')" for verb in _CLASS_VERBS)})
        and json_type(body, '$.offered') is not null
"""


def export_user_data(database_path: Path, user_id: int) -> bytes:
    """Return a JSON document of the user's state and activity records, and nobody else's."""
    document: dict[str, object] = {"user_id": user_id}
    with open_read_only(database_path) as db:
        for table, column in _STATE_OWNER_COLUMNS.items():
            query = (
                f"select json_remove(body, {_OTHER_USERS_PATHS}) from {table} where {column} = ?"
            )
            document[table] = [msgspec.Raw(body) for (body,) in db.execute(query, [user_id])]
        for key in _CLASS_USER_ARRAYS:
            query = (
                "select json_set(value, '$.classroom', code)"
                f" from classrooms, json_each(body, '$.{key}') where value ->> 'user' = ?"
            )
            document[key] = [msgspec.Raw(body) for (body,) in db.execute(query, [user_id])]
        document["bound_groups"] = [
            chat_id
            for (chat_id,) in db.execute(
                "select chat from groups where body ->> 'binder' = ?", [user_id]
            )
        ]
        document["uploads"] = list_uploads(db.conn, user_id)
        document["records"] = _redact_expected_answers(list(iter_records(db.conn, user_id)))
    return msgspec.json.format(msgspec.json.encode(document))


def delete_user_data(connection: Connection, user_id: int) -> None:
    """Delete the user's rows and classes, and remove their id and names from other users' rows."""
    for statement in (
        "update groups set body = json_remove(body, '$.class_code')"
        " where body ->> 'class_code' in (select code from classrooms where teacher = ?)",
        "update groups set body = json_remove(body, '$.class_code', '$.binder')"
        " where body ->> 'binder' = ?",
        *(
            f"update classrooms set body = json_remove(body, entries.path) from ("
            f" select code, fullkey as path from classrooms, json_each(body, '$.{key}')"
            " where value ->> 'user' = ?) as entries where classrooms.code = entries.code"
            for key in _CLASS_USER_ARRAYS
        ),
        "delete from memberships"
        " where classroom in (select code from classrooms where teacher = ?)",
        "delete from outbox where ? in (select value from json_each(body, '$.about'))",
        "update rounds set starter = 0, body = json_remove(body, '$.starter') where starter = ?",
        "update rooms set body = json_set(body, '$.together.starter', 0)"
        " where chat < 0 and body ->> '$.together.starter' = ?",
        *(
            f"delete from {table} where {column} = ?"
            for table, column in (_STATE_OWNER_COLUMNS | _OTHER_OWNER_COLUMNS).items()
        ),
    ):
        connection.execute(statement, (user_id,))
    delete_user_uploads(connection, user_id)
    connection.execute(_DELETE_CLOSED_CLASS_BUTTONS)


def _redact_expected_answers(records: Sequence[ActivityRecord]) -> list[ActivityRecord]:
    """Blank each expected answer that the user has not since given or been shown."""
    finished_problems: set[tuple[str, str]] = set()
    answered_card_parts: set[tuple[str, str]] = set()
    redacted = []
    for record in reversed(records):
        problem, card_part = (record.item_id, record.inputs), (record.item_id, record.part)
        if record.kind in (ActivityKind.SOLVED, ActivityKind.SOLUTION_VIEWED):
            finished_problems.add(problem)
        elif record.kind == ActivityKind.CARD_ANSWER and record.verdict == Verdict.RIGHT:
            answered_card_parts.add(card_part)
        is_known = (
            problem in finished_problems
            or card_part in answered_card_parts
            or record.solution_viewed
            or record.chat_id != record.user_id  # a round is recorded only when it is revealed
        )
        redacted.append(record if is_known else replace(record, expected_answer=""))
    return redacted[::-1]
