"""Limits the rate of one user's updates, at a level that typing or pressing never reaches."""

from dataclasses import dataclass

USER_BURST_SIZE = 60
UPDATES_PER_SECOND = 12
FLOOD_RESET_SECONDS = 30  # after this long with no rejection, the next one starts a new flood


@dataclass(slots=True)
class _TokenBucket:
    token_count: float
    updated_at: float
    latest_date: int
    rejected_at: float | None = None


class UserRateLimiter:
    """A token bucket for each user in each chat. `now` is a monotonic time in seconds."""

    def __init__(self) -> None:
        self._buckets: dict[tuple[int, int], _TokenBucket] = {}

    def try_acquire(self, chat_id: int, user_id: int, now: float, date: int) -> bool:
        """Take a token for one update. Return False if there is none.

        `date` is when Telegram received the update, or 0 if that is unknown. Time between dates
        refills the bucket too, so that the backlog after downtime is not treated as a flood.
        """
        bucket = self._buckets.get((chat_id, user_id))
        if bucket is None:
            bucket = self._buckets[chat_id, user_id] = _TokenBucket(USER_BURST_SIZE, now, date)
        date_gap = date - bucket.latest_date if bucket.latest_date else 0
        elapsed = max(now - bucket.updated_at, date_gap, 0)
        bucket.token_count = min(USER_BURST_SIZE, bucket.token_count + elapsed * UPDATES_PER_SECOND)
        bucket.updated_at, bucket.latest_date = now, max(date, bucket.latest_date)
        if bucket.token_count < 1:
            return False
        bucket.token_count -= 1
        return True

    def record_rejection(self, chat_id: int, user_id: int, now: float) -> bool:
        """Record a rejected update, and return whether it is the first of a flood."""
        bucket = self._buckets[chat_id, user_id]
        previous, bucket.rejected_at = bucket.rejected_at, now
        return previous is None or now - previous > FLOOD_RESET_SECONDS

    def prune_idle_users(self, now: float) -> None:
        self._buckets = {
            key: bucket
            for key, bucket in self._buckets.items()
            if now - bucket.updated_at <= FLOOD_RESET_SECONDS
        }
