"""Counting days as a learner does: by the date on their own clock."""

from collections.abc import Callable

SECONDS_PER_DAY = 86_400
# A sitting that runs past midnight is not a later day. This also covers a learner whose time zone
# is unknown, for whom midnight UTC can fall in the afternoon.
_MIN_SECONDS_BETWEEN_DAYS = 6 * 3600


class LearnerCalendar:
    """`get_utc_offset` returns the seconds that the learner's clock is ahead at a Unix time."""

    def __init__(self, get_utc_offset: Callable[[float], int] = lambda _: 0) -> None:
        self._get_utc_offset = get_utc_offset

    def count_days_between(self, start: float, end: float) -> int:
        """Return the difference of the local dates, which is negative if `end` is earlier."""
        return self._get_day_number(end) - self._get_day_number(start)

    def count_elapsed_days(self, start: float, end: float) -> int:
        """Return the days between two pieces of work, which is 0 within one sitting."""
        if end - start < _MIN_SECONDS_BETWEEN_DAYS:
            return 0
        return self.count_days_between(start, end)

    def _get_day_number(self, timestamp: float) -> int:
        return int((timestamp + self._get_utc_offset(timestamp)) // SECONDS_PER_DAY)
