"""Vacuums the database after a user's data is deleted.

`secure_delete` overwrites a deleted row, but not the stale copies that SQLite may leave in a
page's unused space when it moves rows between pages. Only VACUUM removes those.
"""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from bot.storage.connection import translate_database_errors

SMALL_DATABASE_BYTES = 16 * 2**20  # up to this size, VACUUM causes no noticeable delay


class VacuumRequest(NamedTuple):
    """A pending VACUUM. It is stored, so it survives a restart."""

    requested_at: float  # Unix time
    is_database_small: bool


def request_vacuum(connection: sqlite3.Connection) -> None:
    """Store a request, unless one is already pending."""
    connection.execute("insert or ignore into chores values ('rewrite', ?)", (time.time(),))


def get_vacuum_request(connection: sqlite3.Connection) -> VacuumRequest | None:
    row = connection.execute("select at from chores where name = 'rewrite'").fetchone()
    if row is None:
        return None
    query = "select page_count * page_size from pragma_page_count, pragma_page_size"
    (byte_count,) = connection.execute(query).fetchone()
    return VacuumRequest(row[0], byte_count <= SMALL_DATABASE_BYTES)


class VacuumJob:
    """One VACUUM, on its own connection so that `run` can be called from another thread."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)

    def run(self) -> None:
        """Vacuum the database and delete the request. Raises CommandError.

        Other writers must wait until it returns.
        """
        with (
            translate_database_errors("vacuum", self._path),
            closing(self._connection) as connection,
        ):
            connection.execute("vacuum")
            connection.execute("delete from chores where name = 'rewrite'")
            connection.execute("pragma busy_timeout = 0")
            connection.execute("pragma wal_checkpoint(truncate)")

    def interrupt(self) -> None:
        """Abort `run` if it is still running."""
        with suppress(sqlite3.ProgrammingError):  # the connection is already closed
            self._connection.interrupt()
