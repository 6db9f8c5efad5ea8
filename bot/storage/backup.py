"""Creates a consistent copy of a database that may be in use."""

import sqlite3
import tempfile
from pathlib import Path

from bot.errors import CommandError
from bot.storage.connection import OWNER_ONLY, open_read_only


def create_backup(source: Path, target: Path) -> None:
    """Copy `source` to the new file `target`, which is compacted and readable by its owner only.

    `target` appears atomically, so a failure leaves no partial file.
    """
    if target.exists():
        raise CommandError(f"{target} already exists. Name a new file.")
    with open_read_only(source, needs_latest_schema=False) as db:
        db.rollback()  # VACUUM cannot run in a transaction, and takes its own snapshot
        try:
            with tempfile.TemporaryDirectory(dir=target.parent) as temporary_directory:
                temporary_path = Path(temporary_directory, target.name)
                temporary_path.touch(OWNER_ONLY)
                db.execute("vacuum into ?", [str(temporary_path)])
                temporary_path.rename(target)
        except (OSError, sqlite3.OperationalError) as error:
            reason = getattr(error, "strerror", None) or error
            raise CommandError(f"Cannot write the backup {target}: {reason}.") from error
