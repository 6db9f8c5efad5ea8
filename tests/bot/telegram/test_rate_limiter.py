from types import SimpleNamespace

import pytest

from bot.telegram import rate_limiter
from bot.telegram.rate_limiter import SendRateLimiter

PRIVATE_CHAT_ID, GROUP_CHAT_ID = 7, -5
START_TIME = 1000.0


@pytest.fixture
def clock(monkeypatch):
    """Replaces the limiter's monotonic clock with the attribute `now`."""
    clock = SimpleNamespace(now=START_TIME)
    monkeypatch.setattr(rate_limiter, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def simulate_sends(clock, chat_id, send_count):
    """Send as fast as the limiter allows, and return each send's time since the start."""
    limiter, send_times = SendRateLimiter(messages_per_second=30), []
    for _ in range(send_count):
        clock.now += limiter.get_delay(chat_id)
        limiter.record_send(chat_id)
        limiter.prune_idle_chats()
        send_times.append(clock.now - START_TIME)
    return send_times


def test_private_chat_gets_burst_then_one_per_second(clock):
    assert simulate_sends(clock, PRIVATE_CHAT_ID, 6) == [0, 0, 0, 1, 2, 3]


def test_group_gets_20_per_window(clock):
    times = simulate_sends(clock, GROUP_CHAT_ID, 100)

    assert {later - earlier for earlier, later in zip(times, times[20:], strict=False)} == {60.5}


@pytest.mark.parametrize(
    ("sent_count", "queued_count", "expected_seconds"),
    [(0, 0, 0), (5, 3, 3), (19, 0, 0), (19, 1, 30.5), (0, 20, 60.5), (20, 21, 91)],
)
def test_estimate_queue_delay_counts_queued_and_recent_sends(
    clock, sent_count, queued_count, expected_seconds
):
    limiter = SendRateLimiter(messages_per_second=30)
    for _ in range(sent_count):
        limiter.record_send(GROUP_CHAT_ID, seconds_ago=30)

    assert limiter.estimate_queue_delay(GROUP_CHAT_ID, queued_count) == expected_seconds
