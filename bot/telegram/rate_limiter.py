"""Keeps sends and edits within Telegram's rate limits, so that none gets a 429.

A call is counted from its response, which is never earlier than when Telegram counted it.
python-telegram-bot's `AIORateLimiter` is not used, because one 429 makes it pause every chat.
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

CHAT_BURST_SIZE = 3  # messages that an idle chat may get at once; after that, one a second
GROUP_MAX_MESSAGES = 20  # in each window
GROUP_WINDOW_SECONDS = 60.5
MAX_TRANSIT_SECONDS = 0.5  # after this, a call with no response is assumed to have been counted


class SendRateLimiter:
    """Applies a limit for each chat, another for each group, and `messages_per_second` overall."""

    def __init__(self, messages_per_second: float) -> None:
        slot_count = math.ceil(messages_per_second)
        self._slots = asyncio.Semaphore(slot_count)
        self._slot_period = slot_count / messages_per_second
        self._burst_refilled_at: dict[int, float] = {}
        self._group_send_times: dict[int, deque[float]] = {}

    def get_delay(self, chat_id: int) -> float:
        """Return the number of seconds until the chat's own limits allow a send."""
        ready_at = self._burst_refilled_at.get(chat_id, -math.inf) - (CHAT_BURST_SIZE - 1)
        send_times = self._group_send_times.get(chat_id)
        if send_times and len(send_times) == GROUP_MAX_MESSAGES:
            ready_at = max(ready_at, send_times[0] + GROUP_WINDOW_SECONDS)
        return max(0.0, ready_at - time.monotonic())

    def estimate_queue_delay(self, group_id: int, queued_count: int) -> float:
        """Estimate how many seconds a message would wait behind `queued_count` others."""
        window_count, position = divmod(queued_count, GROUP_MAX_MESSAGES)
        send_times = self._group_send_times.get(group_id, ())
        # The index of the earlier send that must leave the window before this one fits in it.
        index = position - (GROUP_MAX_MESSAGES - len(send_times))
        delay = send_times[index] + GROUP_WINDOW_SECONDS - time.monotonic() if index >= 0 else 0
        return max(delay, position) + window_count * GROUP_WINDOW_SECONDS

    def record_send(self, chat_id: int, seconds_ago: float = 0.0) -> None:
        """Count one call against the chat's limits."""
        sent_at = time.monotonic() - seconds_ago
        refilled_at = self._burst_refilled_at.get(chat_id, sent_at)
        self._burst_refilled_at[chat_id] = max(refilled_at, sent_at) + 1
        if chat_id < 0:
            send_times = self._group_send_times.setdefault(
                chat_id, deque(maxlen=GROUP_MAX_MESSAGES)
            )
            send_times.append(sent_at)

    @asynccontextmanager
    async def acquire(self, chat_id: int) -> AsyncIterator[None]:
        """Wait for the chat's limits and then the overall limit, and count the block as a call."""
        if delay := self.get_delay(chat_id):
            await asyncio.sleep(delay)
        await self._slots.acquire()
        loop = asyncio.get_running_loop()
        # A timer releases the slot, so a call that hangs cannot withhold it from other chats.
        release = loop.call_later(MAX_TRANSIT_SECONDS + self._slot_period, self._slots.release)
        try:
            yield
        finally:
            self.record_send(chat_id)
            if loop.time() + self._slot_period < release.when():
                release.cancel()
                loop.call_later(self._slot_period, self._slots.release)

    def prune_idle_chats(self) -> None:
        """Drop the state of chats whose earlier sends no longer count against any limit."""
        now = time.monotonic()
        self._burst_refilled_at = {
            chat_id: refilled_at
            for chat_id, refilled_at in self._burst_refilled_at.items()
            if refilled_at > now
        }
        self._group_send_times = {
            chat_id: send_times
            for chat_id, send_times in self._group_send_times.items()
            if send_times[-1] > now - GROUP_WINDOW_SECONDS
        }
