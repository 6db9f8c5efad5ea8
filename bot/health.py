"""The health check: the server touches a file beside the database after each successful poll."""

import time
from contextlib import suppress
from pathlib import Path

from bot.errors import CommandError

_MIN_TOUCH_INTERVAL_SECONDS = 1


class Heartbeat:
    """The heartbeat file of the server that uses `database_path`."""

    def __init__(self, database_path: Path) -> None:
        self._path = Path(f"{database_path.resolve()}.alive")
        self._touched_at = 0.0

    def touch(self) -> None:
        # abs() keeps the heartbeat going after the system clock is set back.
        if abs(time.time() - self._touched_at) >= _MIN_TOUCH_INTERVAL_SECONDS:
            self._touched_at = time.time()
            with suppress(OSError):  # the check then fails, which is correct for an unwritable disk
                self._path.touch(0o600)

    def delete(self) -> None:
        with suppress(OSError):
            self._path.unlink()

    def get_age_seconds(self) -> float | None:
        """Return the time since the last `touch`, or None if the file does not exist."""
        try:
            return max(0.0, time.time() - self._path.stat().st_mtime)
        except OSError:
            return None


def check_health(database_path: Path, max_age_seconds: float) -> str:
    """Return a status line, or raise CommandError if the heartbeat is missing or too old."""
    age = Heartbeat(database_path).get_age_seconds()
    if age is None:
        raise CommandError(f"Not healthy: no bot has reported a good poll on {database_path}.")
    if age > max_age_seconds:
        raise CommandError(f"Not healthy: the last good poll was {age:.0f} s ago.")
    return f"Healthy: the last good poll was {age:.0f} s ago."
