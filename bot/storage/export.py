"""Exports the graded answers in the activity log, oldest first."""

from itertools import chain
from pathlib import Path
from sqlite3 import Connection
from typing import BinaryIO, TextIO

from bot.storage.connection import open_read_only
from bot.storage.serialization import RECORD_ARRAY_COLUMNS, RECORD_COLUMNS, RECORD_JSON
from bot.storage.uploads import list_uploads
from content.datasets.csv_writer import write_csv
from content.scoped_ids import build_scoped_id

_EXPORTED_COLUMNS = ", ".join(
    "iif(instr(exercise, '_'), resolve_id(exercise), exercise) as exercise"
    if column == "exercise"
    else column
    for column in RECORD_COLUMNS
)
_FROM_GRADED_RECORDS = (
    f"from (select id, {_EXPORTED_COLUMNS} from records where verdict is not null) order by id"
)
# Spreadsheets get a date instead of a Unix time, and space-separated text instead of an array.
_CSV_EXPRESSIONS = {"at": "datetime(at, 'unixepoch')"} | {
    column: f"coalesce((select group_concat(value, ' ') from json_each({column})), '')"
    for column in RECORD_ARRAY_COLUMNS
}


def export_json_lines(database_path: Path, output: BinaryIO) -> None:
    """Write one JSON object for each graded answer to `output`, as UTF-8 lines."""
    query = f"select cast({RECORD_JSON} || char(10) as blob) {_FROM_GRADED_RECORDS}"
    with open_read_only(database_path) as db:
        _register_id_resolver(db.conn)
        cursor = db.execute(query)
        while rows := cursor.fetchmany(1000):
            output.write(b"".join(line for (line,) in rows))


def export_csv(database_path: Path, output: TextIO) -> None:
    """Write a header, and one row for each graded answer, to `output`."""
    columns = ", ".join(_CSV_EXPRESSIONS.get(column, column) for column in RECORD_COLUMNS)
    with open_read_only(database_path) as db:
        _register_id_resolver(db.conn)
        rows = db.execute(f"select {columns} {_FROM_GRADED_RECORDS}")
        write_csv(output, chain([RECORD_COLUMNS], rows))
        output.flush()


def _register_id_resolver(connection: Connection) -> None:
    """Define `resolve_id`, which spells a scoped id as `[TEACHER_ID/]LESSON/EXERCISE`."""
    names = {
        build_scoped_id(0, lesson_id, local_id): f"{lesson_id}/{local_id}"
        for lesson_id, local_id in connection.execute(
            "select lesson, exercise from scoped_exercises"
        )
    }
    for upload in list_uploads(connection):
        owner_id, lesson_id = upload.owner_id, upload.name
        names[build_scoped_id(owner_id, lesson_id)] = f"{owner_id}/{lesson_id}"
        for local_id in (*upload.exercise_ids, *upload.practice_ids):
            names[build_scoped_id(owner_id, lesson_id, local_id)] = (
                f"{owner_id}/{lesson_id}/{local_id}"
            )

    def resolve_id(item_id: str) -> str:
        stored_id, separator, card_id = item_id.partition("/")
        return names.get(stored_id, stored_id) + separator + card_id

    connection.create_function("resolve_id", 1, resolve_id, deterministic=True)
