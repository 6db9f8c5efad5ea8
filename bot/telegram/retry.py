"""The retry policies: which failures are retried, after what delay, and how many times."""

import random
from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial

from telegram.error import (
    BadRequest,
    ChatMigrated,
    Forbidden,
    InvalidToken,
    RetryAfter,
    TelegramError,
    TimedOut,
)
from tenacity import (
    AsyncRetrying,
    RetryCallState,
    retry_if_exception,
    retry_if_exception_type,
    stop_after_attempt,
    stop_before_delay,
    wait_exponential,
)

from bot.storage.unit_of_work import CommitError, UnitOfWork
from bot.telegram.request import UnauthorizedError

# A 400 or 403 response. Repeating the request would get the same one.
PERMANENT_ERRORS = (BadRequest, ChatMigrated, Forbidden)

_API_BACKOFF = wait_exponential(multiplier=0.25, max=10)


def _compute_api_delay(state: RetryCallState) -> float:
    """Return a 429's `retry_after`, or else a backoff with jitter that desynchronizes chats."""
    match state.outcome and state.outcome.exception():
        case RetryAfter(retry_after=timedelta() as delay):
            return delay.total_seconds()
    return _API_BACKOFF(state) * random.uniform(0.75, 1)


def _build_api_policy(*fatal_errors: type[TelegramError]) -> AsyncRetrying:
    """Return a policy that retries every other TelegramError, without a limit."""

    def is_transient(error: BaseException) -> bool:
        return isinstance(error, TelegramError) and not isinstance(error, fatal_errors)

    return AsyncRetrying(
        retry=retry_if_exception(is_transient), wait=_compute_api_delay, reraise=True
    )


# A timeout is not retried, so that a failed start is reported promptly.
SIGN_IN_POLICY = _build_api_policy(InvalidToken, TimedOut, UnauthorizedError).copy(
    stop=stop_after_attempt(3)
)
POLLING_POLICY = _build_api_policy(UnauthorizedError)
SEND_POLICY = _build_api_policy(*PERMANENT_ERRORS)
# Telegram rejects the answer to a callback query after about 15 seconds.
CALLBACK_ANSWER_POLICY = SEND_POLICY.copy(stop=stop_before_delay(15))
# A reaction has a text fallback. A server that lacks the method responds with a 404 (InvalidToken).
REACTION_POLICY = _build_api_policy(*PERMANENT_ERRORS, InvalidToken).copy(stop=stop_before_delay(5))
DOWNLOAD_POLICY = REACTION_POLICY.copy(stop=stop_after_attempt(4))
COMMIT_POLICY = AsyncRetrying(
    retry=retry_if_exception_type(CommitError), wait=wait_exponential(multiplier=0.01, max=1)
)


async def call_with_retry[T](policy: AsyncRetrying, function: Callable[[], Awaitable[T]]) -> T:
    """Await `function()`, and repeat it after each failure that `policy` retries."""
    # tenacity's state for one call is about 40 objects in a reference cycle. Creating it only
    # after a failure saves a tenth of the server's CPU time.
    try:
        return await function()
    except Exception as error:
        first_error = error
    async for attempt in policy.copy():  # a policy object holds the state of one call
        with attempt:
            if attempt.retry_state.attempt_number == 1:
                raise first_error
            result = await function()
    return result


async def commit_with_retry(unit_of_work: UnitOfWork, work: Callable[[], object]) -> None:
    """Repeat `work` until its transaction commits. Committed responses are sent meanwhile."""
    await call_with_retry(COMMIT_POLICY, partial(unit_of_work.commit, work))
