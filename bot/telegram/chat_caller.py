"""Makes one Bot API call that sends or edits a message, with rate limiting and retries."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext

from telegram import Bot, Message
from telegram.error import RetryAfter, TelegramError, TimedOut

from bot.storage.acknowledgements import PendingAcknowledgements
from bot.telegram.decoding import DECODE_ERRORS
from bot.telegram.rate_limiter import SendRateLimiter
from bot.telegram.request import MAX_CONNECTIONS
from bot.telegram.retry import PERMANENT_ERRORS, SEND_POLICY, call_with_retry

logger = logging.getLogger(__name__)

# Enough for the responses to two batches of updates, so that a batch does not wait for the previous
# one. The other connections are left for callback answers.
MAX_CONCURRENT_CALLS = MAX_CONNECTIONS * 7 // 8
MAX_FAILURE_COUNT = 2
_WARNING_INTERVAL_SECONDS = 10

type SendFunction = Callable[[], Awaitable[Message | bool]]


class RetriesExhaustedError(Exception):
    """A call failed MAX_FAILURE_COUNT times while the Bot API was responding to other calls."""


class ChatCaller:
    """Runs send functions. If `rate_limiter` is None, only their concurrency is limited."""

    def __init__(
        self,
        bot: Bot,
        rate_limiter: SendRateLimiter | None,
        acknowledgements: PendingAcknowledgements,
    ) -> None:
        self._bot = bot
        self._rate_limiter = rate_limiter
        self._acknowledgements = acknowledgements
        self._call_slots = asyncio.Semaphore(MAX_CONCURRENT_CALLS)
        self._warned_at = -math.inf

    async def call(
        self, chat_id: int, send: SendFunction, *, has_fallback: bool = False
    ) -> Message | None:
        """Call `send` until it succeeds, and return its message if the response can be decoded.

        A 429 is always retried. So is a 5xx or a lost connection, unless the caller `has_fallback`.
        A call that timed out may have been delivered, so it is repeated only once. Failures during
        an outage do not count towards these limits.

        Raises RetriesExhaustedError, or one of PERMANENT_ERRORS.
        """
        failure_count = 0

        async def attempt_call() -> Message | None:
            nonlocal failure_count
            try:
                return await self._call_once(chat_id, send)
            except PERMANENT_ERRORS:
                raise
            except TelegramError as error:
                self._log_failure(error)
                if _has_retry_limit(error, has_fallback) and await self._is_api_reachable():
                    failure_count += 1
                if failure_count == MAX_FAILURE_COUNT:
                    raise RetriesExhaustedError from error
                raise

        return await call_with_retry(SEND_POLICY, attempt_call)

    async def drain(self) -> None:
        """Wait for the calls in flight, and block all later ones."""
        for _ in range(MAX_CONCURRENT_CALLS):
            await self._call_slots.acquire()

    async def _call_once(self, chat_id: int, send: SendFunction) -> Message | None:
        rate_limit = self._rate_limiter.acquire(chat_id) if self._rate_limiter else nullcontext()
        try:
            async with rate_limit, self._call_slots:
                result = await send()
        except DECODE_ERRORS:
            # Telegram has accepted the message, so a retry or a fallback would duplicate it.
            logger.warning("could not decode the response to a send", exc_info=True)
            return None
        finally:
            if self._rate_limiter and chat_id < 0:
                self._acknowledgements.record_group_send(chat_id)
        return result if isinstance(result, Message) else None

    async def _is_api_reachable(self) -> bool:
        try:
            await self._bot.get_me()
        except TelegramError:
            return False
        return True

    def _log_failure(self, error: TelegramError) -> None:
        if time.monotonic() - self._warned_at >= _WARNING_INTERVAL_SECONDS:
            self._warned_at = time.monotonic()
            logger.warning("a send failed (%s); retrying", type(error).__name__)


def _has_retry_limit(error: TelegramError, has_fallback: bool) -> bool:
    return isinstance(error, TimedOut) or (has_fallback and not isinstance(error, RetryAfter))
