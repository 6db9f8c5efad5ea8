"""Opens the database with private permissions and durable commits, and checks its schema."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlite_utils import Database

from bot.errors import CommandError
from bot.storage.migrations import migrations

OWNER_ONLY = 0o600

_PRAGMAS = """
    pragma synchronous = full;      -- a commit survives a power failure
    pragma secure_delete = on;      -- deleted text is overwritten, not just unlinked
    pragma temp_store = memory;
    pragma cache_size = -8000;      -- in KiB; holds the state of about 3,000 active chats
    pragma wal_autocheckpoint = 8000;
    pragma journal_size_limit = 33554432;
"""


def open_database(path: Path | None, *, busy_timeout: float) -> Database:
    """Open or create the database at `path`, and apply pending migrations.

    If `path` is None, the database is in memory. `busy_timeout` is the number of seconds that a
    later write waits for another connection's lock.

    Raises CommandError if `path` is not writable or has an unknown schema.
    """
    with translate_database_errors("write to", path):
        if path is not None:
            _prepare_file(path)
        db = _wrap_connection(sqlite3.connect(path or ":memory:", isolation_level=None))
        try:
            # In a large file each learner dirties separate pages, so small pages write less.
            db.execute("pragma page_size = 2048")
            db.enable_wal()
            db.conn.executescript(_PRAGMAS)
            migrations.apply(db)
            db.execute(f"pragma busy_timeout = {round(busy_timeout * 1000)}")
        except BaseException:
            db.close()
            raise
        return db


@contextmanager
def open_read_only(path: Path, *, needs_latest_schema: bool = True) -> Iterator[Database]:
    """Yield a read-only snapshot, which neither waits for a writer nor blocks one.

    The file is never migrated, because an earlier release may still be serving it. If
    `needs_latest_schema` is true, a temporary copy is migrated instead.
    """
    if not path.is_file():
        raise CommandError(f"There is no database at {path}. Name one with --db.")
    with translate_database_errors("read", path), closing(_connect_read_only(path)) as db:
        db.begin()
        _check_schema(db, path)
        if not (needs_latest_schema and migrations.pending(db)):
            yield db
            return
        with closing(_wrap_connection(sqlite3.connect("", isolation_level=None))) as copy:
            db.conn.backup(copy.conn)
            migrations.apply(copy)
            yield copy


@contextmanager
def translate_database_errors(action: str, path: Path | None) -> Iterator[None]:
    """Convert a database or file error into a CommandError: "Cannot `action` the database"."""
    try:
        yield
    except BrokenPipeError:  # standard output was closed, which is not a database error
        raise
    except (sqlite3.DatabaseError, OSError) as error:
        reason = getattr(error, "strerror", None) or error
        raise CommandError(f"Cannot {action} the database {path}: {reason}.") from error


def is_storage_failure(error: BaseException) -> bool:
    """Return whether the database is locked, full, unreadable or corrupt.

    The result is False for an error that is caused by one statement or value.
    """
    return type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError) and (
        getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR
    )


def _prepare_file(path: Path) -> None:
    """Check the schema of `path` or create the file, and restrict access to its owner."""
    if path.exists():
        with closing(_connect_read_only(path)) as db:
            _check_schema(db, path)
    else:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(OWNER_ONLY)
    # SQLite gives the -wal and -shm files the main file's mode, but a restored copy may be public.
    for suffix in ("", "-wal", "-shm"):
        file = Path(f"{path.resolve()}{suffix}")
        if file.exists() and file.stat().st_mode & 0o077:
            file.chmod(file.stat().st_mode & OWNER_ONLY)


def _check_schema(db: Database, path: Path) -> None:
    """Raise CommandError if `db` has an unknown migration or belongs to another program."""
    applied = {migration.name for migration in migrations.applied(db)}
    with closing(_wrap_connection(sqlite3.connect(":memory:"))) as empty_db:
        known = {migration.name for migration in migrations.pending(empty_db)}
    if applied - known:
        raise CommandError(f"{path} was written by a newer Bayes Tutor. Upgrade to open it.")
    if not applied and set(db.table_names()) - {migrations.migrations_table}:
        raise CommandError(f"{path} is another program's database. Name a new file with --db.")


def _connect_read_only(path: Path) -> Database:
    uri = f"{path.resolve().as_uri()}?mode=ro"
    return _wrap_connection(sqlite3.connect(uri, uri=True, isolation_level=None))


def _wrap_connection(connection: sqlite3.Connection) -> Database:
    return Database(connection, execute_plugins=False)
