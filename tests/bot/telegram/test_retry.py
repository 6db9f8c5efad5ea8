import pytest
from telegram.error import BadRequest, NetworkError, RetryAfter, TimedOut

from bot.telegram.request import UnauthorizedError
from bot.telegram.retry import (
    CALLBACK_ANSWER_POLICY,
    POLLING_POLICY,
    SEND_POLICY,
    SIGN_IN_POLICY,
    call_with_retry,
)

NETWORK_ERROR = NetworkError("connection lost")


@pytest.fixture(autouse=True)
def enable_timedelta(monkeypatch):
    monkeypatch.setenv("PTB_TIMEDELTA", "1")  # as `create_bot` does


async def simulate_call(policy, errors):
    """Fail with each of `errors` and then succeed. Return the outcome and the delays."""
    remaining_errors, delays = list(errors), []

    async def call():
        if remaining_errors:
            raise remaining_errors.pop(0)
        return "result"

    async def record_delay(seconds):
        delays.append(seconds)

    try:
        return await call_with_retry(policy.copy(sleep=record_delay), call), delays
    except Exception as error:
        return error, delays


async def test_backoff_doubles_up_to_limit():
    outcome, delays = await simulate_call(SEND_POLICY, [NETWORK_ERROR] * 8)

    assert outcome == "result"
    for delay, max_delay in zip(delays, [0.25, 0.5, 1, 2, 4, 8, 10, 10], strict=True):
        assert 0.75 * max_delay <= delay <= max_delay


async def test_retry_after_replaces_backoff():
    assert await simulate_call(SEND_POLICY, [RetryAfter(40)]) == ("result", [40])


@pytest.mark.parametrize(
    ("policy", "error", "expected_retry_count"),
    [
        (SEND_POLICY, BadRequest("invalid"), 0),
        (SEND_POLICY, TypeError(), 0),
        (POLLING_POLICY, UnauthorizedError("invalid"), 0),
        (SIGN_IN_POLICY, TimedOut(), 0),
        (SIGN_IN_POLICY, NETWORK_ERROR, 2),
    ],
)
async def test_policy_raises_final_error(policy, error, expected_retry_count):
    outcome, delays = await simulate_call(policy, [error] * 5)

    assert (outcome, len(delays)) == (error, expected_retry_count)


async def test_callback_answer_is_not_retried_after_expiry():
    error = RetryAfter(20)

    assert await simulate_call(CALLBACK_ANSWER_POLICY, [error]) == (error, [])
