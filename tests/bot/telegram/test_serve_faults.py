"""A real `serve` process, under injected faults."""

import asyncio
import random
import resource
import sqlite3
import time
from contextlib import closing

import pytest

from bot.replay.api_validation import BotApiError
from bot.telegram.client import INVALID_TOKEN_MESSAGE
from bot.telegram.polling import CONFLICT_MESSAGE
from bot.telegram.user_rate_limiter import USER_BURST_SIZE
from dialogs.views.notices import SLOW_DOWN
from tests.support.mock_api import build_rate_limit_error
from tests.support.telegram_user import TelegramUser
from tests.support.waiting import wait_until

CORRECT_ANSWERS = [("0.245", "right")]
CONFLICT_ERROR = BotApiError("terminated by other getUpdates request", 409)


def create_users(telegram, count):
    return [TelegramUser(telegram, user_id) for user_id in range(100, 100 + count)]


async def test_answers_recorded_exactly_once_across_kills(tutor, telegram):
    rng, users = random.Random(6), create_users(telegram, 40)
    sent_texts = {user.id: [] for user in users}
    for user in users:
        user.send_text("/exercise supplier")
    interrupted_count = 0
    for _ in range(50):
        for user in rng.choices(users, k=120):
            sent_texts[user.id].append(f"0.{5000 + len(sent_texts[user.id])}")
            user.send_text(sent_texts[user.id][-1])
        await asyncio.sleep(rng.uniform(0, 0.08))
        await tutor.kill()
        interrupted_count += bool(
            telegram.unconfirmed_updates or tutor.query("select 1 from outbox")
        )
        await tutor.start()
    await tutor.wait_until_idle()
    assert interrupted_count > 25
    for user in users:
        assert [text for text, _ in tutor.list_graded_answers(user.id)] == sent_texts[user.id]
        assert len(user.messages) > len(sent_texts[user.id])
    assert tutor.query("pragma integrity_check") == [("ok",)]


async def test_retry_after_delays_only_its_chat(tutor, telegram, learner, peer):
    fault = telegram.inject_fault(
        "sendMessage", build_rate_limit_error(2), times=1, chat_id=learner.id
    )
    started_at = time.monotonic()
    learner.send_text("/exercise supplier")
    await wait_until(lambda: fault.hit_count)
    await peer.ask("/exercise supplier")
    assert learner.texts == []
    await learner.read()
    assert time.monotonic() - started_at >= 2
    assert telegram.call_counts["sendMessage"] == 3


@pytest.mark.parametrize(
    "effect",
    [build_rate_limit_error(1), 500, 502, 200, "disconnect"],
    ids=["429", "500", "502", "not-json", "disconnect"],
)
async def test_transient_errors_lose_and_repeat_nothing(tutor, telegram, effect):
    users = create_users(telegram, 5)
    telegram.inject_fault("getUpdates", effect, times=2)
    send_fault = telegram.inject_fault("sendMessage sendPhoto", effect, times=12)
    for text in ("/exercise supplier", "0.030"):
        for user in users:
            user.send_text(text)
    await tutor.wait_until_idle()
    assert send_fault.hit_count == 12
    for user in users:
        assert [text.startswith("❌") for text in user.texts] == [False, True]


async def test_hanging_send_delays_no_other_chat(tutor, telegram, learner, peer):
    fault = telegram.inject_fault("*", "hang", chat_id=learner.id)
    learner.send_text("/start")
    await wait_until(lambda: fault.hit_count)
    await peer.ask("/start")
    assert (learner.messages, fault.hit_count) == ([], 1)


async def test_polling_resumes_after_outage(tutor, telegram, learner):
    await learner.ask("/exercise supplier")
    await telegram.stop()
    learner.send_text("0.245")
    await asyncio.sleep(3)
    await telegram.start()
    assert (await learner.read()).text.startswith("✅")
    assert tutor.read_log().count("cannot fetch updates") == 1
    await tutor.wait_for_log("fetching updates again")


async def test_redelivered_update_ignored_across_restart(tutor, telegram, learner):
    await learner.ask("/exercise supplier")
    update = learner.send_text("0.245")
    telegram.push(update)
    await tutor.wait_until_idle()
    await tutor.restart(kill=True)
    telegram.push(update)
    await tutor.wait_until_idle()
    assert (tutor.list_graded_answers(learner.id), len(learner.messages)) == (CORRECT_ANSWERS, 2)


@pytest.mark.parametrize("first_update_id", [5, 1000])
async def test_update_ids_restart_lower(tutor, telegram, learner, first_update_id):
    for _ in range(20):
        await learner.ask("/exercise supplier")
    await tutor.wait_until_idle()
    telegram.next_update_id = first_update_id
    assert (await learner.ask("0.245")).text.startswith("✅")


async def test_malformed_updates_do_not_affect_batch(serve, telegram, learner):
    learner.send_text("/exercise supplier")
    telegram.push({"message": {"chat": None, "text": "my private thought"}})
    telegram.push_raw(1002, b'{"update_id":1002,"message":{"chat":{"id":7},"text":"\\ud800"}}')
    telegram.push_raw(1003, b"[]")
    telegram.next_update_id = 1004
    learner.send_text("0.245")
    telegram.push({"callback_query": 3})
    await serve.start()
    await serve.wait_until_idle()
    assert serve.list_graded_answers(learner.id) == CORRECT_ANSWERS
    assert "skipped update 1001" in serve.read_log()
    assert "private thought" not in serve.read_log()


async def test_revoked_token_exits(tutor, telegram, learner):
    token, telegram.token = telegram.token, "4242:another"
    learner.send_text("/start")
    assert await tutor.wait_for_exit() == 1
    assert tutor.read_log().splitlines()[-1].endswith(INVALID_TOKEN_MESSAGE)
    assert token not in tutor.read_log()


async def test_repeated_conflict_at_startup_exits(serve, telegram):
    telegram.inject_fault("getUpdates", CONFLICT_ERROR)
    serve.spawn()
    assert await serve.wait_for_exit() == 1
    assert serve.read_log().splitlines()[-1].endswith(CONFLICT_MESSAGE)


async def test_single_conflict_is_retried(serve, telegram, learner):
    fault = telegram.inject_fault("getUpdates", CONFLICT_ERROR, times=1)
    await serve.start()
    await learner.ask("/start")
    assert (fault.hit_count, serve.is_alive) == (1, True)


async def assert_unconfirmed_until_fixed(tutor, telegram, learner, fix_database):
    """Send an answer, and assert that it has no effect until `fix_database` is called."""
    learner.send_text("0.245")
    await tutor.wait_for_log("cannot write to the database")
    await asyncio.sleep(0.3)
    assert len(telegram.unconfirmed_updates) == 1
    assert (tutor.list_graded_answers(learner.id), len(learner.messages)) == ([], 1)
    fix_database()
    await tutor.wait_until_idle()
    assert (tutor.list_graded_answers(learner.id), len(learner.messages)) == (CORRECT_ANSWERS, 2)


async def test_locked_database(tutor, telegram, learner):
    await learner.ask("/exercise supplier")
    await tutor.wait_until_idle()
    with closing(sqlite3.connect(tutor.database_path)) as connection:
        connection.execute("begin immediate")
        await assert_unconfirmed_until_fixed(tutor, telegram, learner, connection.rollback)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="requires Linux")
async def test_full_disk(tutor, telegram, learner):
    await learner.ask("/exercise supplier")
    await tutor.wait_until_idle()

    def set_file_size_limit(byte_count):
        resource.prlimit(tutor.pid, resource.RLIMIT_FSIZE, (byte_count, resource.RLIM_INFINITY))

    set_file_size_limit(4096)
    await assert_unconfirmed_until_fixed(
        tutor, telegram, learner, lambda: set_file_size_limit(resource.RLIM_INFINITY)
    )


async def test_sigterm_drains_and_exits_cleanly(serve, telegram):
    telegram.latency = 0.2
    users = create_users(telegram, 20)
    for text in ("/exercise supplier", "0.030", "0.245"):
        for user in users:
            user.send_text(text)
    tutor = await serve.start()
    await wait_until(lambda: telegram.call_counts["sendMessage"])
    assert await tutor.stop() == 0
    assert {len(user.messages) for user in users} == {3}
    assert not telegram.unconfirmed_updates
    assert tutor.query("select * from outbox") == []


async def test_flood_is_throttled_with_one_notice(serve, telegram, learner, peer):
    telegram.enforces_rate_limits = True
    await serve.start(rate=None)
    learner.send_text("/exercise supplier")
    for _ in range(500):
        learner.send_text("0.030")
    await peer.ask("/exercise supplier")
    assert (await peer.ask("0.245")).text.startswith("✅")
    await wait_until(lambda: len(learner.messages) == 5)
    assert learner.texts.count(SLOW_DOWN) == 1
    assert USER_BURST_SIZE - 1 <= len(serve.list_graded_answers(learner.id)) < 200
    assert telegram.rejections == []


async def test_default_rate_limits_cause_no_429(serve, telegram):
    telegram.enforces_rate_limits, telegram.latency = True, 0.02
    await serve.start(rate=None)
    users = create_users(telegram, 40)
    for user in users:
        user.send_text("/exercise supplier")
        for _ in range(6 if user.id < 105 else 1):
            user.send_text("0.030")
    await serve.wait_until_idle()
    assert telegram.rejections == []
    assert sum(len(user.messages) for user in users) == 5 * 7 + 35 * 2


async def test_backlog_is_processed_before_overdue_timer(tutor, telegram):
    members = [TelegramUser(telegram, user_id, chat_id=-5) for user_id in range(100, 350)]
    card = await members[0].ask("/round supplier")
    await tutor.stop()
    with closing(sqlite3.connect(tutor.database_path)) as db, db:
        db.execute("update wakes set at = 1")
    for member in members:
        member.send_text("0.5", reply_to=card)
    telegram.latency = 0.15
    await tutor.start()
    revealed_query = "select 1 from rounds where revealed_at not null"
    await wait_until(lambda: tutor.query(revealed_query), "the reveal")
    assert tutor.query("select count(*) from records where verdict not null") == [(250,)]
