import asyncio
import sqlite3
import time
from contextlib import closing, suppress

import aiohttp
import pytest
from aiohttp.test_utils import unused_port

from bot.telegram import webhook
from bot.telegram.application import build_application
from bot.telegram.settings import SECRET_VARIABLE, WebhookSettings
from bot.telegram.webhook import MAX_BODY_BYTES, SECRET_HEADER
from tests.support.telegram_user import TelegramUser
from tests.support.waiting import wait_until

SECRET = "a-long-enough-secret"
WEBHOOK_OPTIONS = ("--webhook-url", "https://tutor.example/hook")


@pytest.fixture
async def client(serve):
    port = unused_port()
    await serve.start(*WEBHOOK_OPTIONS, "--port", str(port), TELEGRAM_WEBHOOK_SECRET=SECRET)
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:
        yield session


async def post_update(client, update_id, update, secret=SECRET):
    headers = {SECRET_HEADER: secret} if secret else {}
    async with client.post(
        "/hook", json={"update_id": update_id} | update, headers=headers
    ) as response:
        return response.status


async def test_secret_is_required(serve):
    serve.spawn(*WEBHOOK_OPTIONS)
    assert await serve.wait_for_exit() == 1
    assert SECRET_VARIABLE in serve.read_log()


async def test_confirmed_update_is_stored_once(client, serve, telegram):
    assert telegram.webhook["secret_token"] == SECRET
    users = [TelegramUser(telegram, user_id) for user_id in range(100, 130)]
    for first_id, text in ((1000, "/exercise supplier"), (2000, "0.245")):
        updates = [
            (first_id + user.id, user.update_factory.build_text_update(text)) for user in users
        ] * 2
        assert set(await asyncio.gather(*(post_update(client, *pair) for pair in updates))) == {200}
    await serve.kill()
    assert [serve.list_graded_answers(user.id) for user in users] == [[("0.245", "right")]] * 30


async def test_invalid_requests_are_rejected(client, serve, learner):
    update = learner.update_factory.build_text_update("/start")
    for secret in (None, "wrong", "é"):
        assert await post_update(client, 1, update, secret) == 403
    assert (
        await post_update(client, 2, learner.update_factory.build_text_update("x" * MAX_BODY_BYTES))
        == 413
    )
    assert await post_update(client, "three", update) == 400
    assert await post_update(client, 4, {"message": 5}) == 200
    assert serve.query("select * from seen") == []
    assert await serve.stop() == 0


async def test_locked_database_returns_503(client, serve, learner):
    update = learner.update_factory.build_text_update("/start")
    with closing(sqlite3.connect(serve.database_path, timeout=5)) as connection:
        connection.execute("begin immediate")
        assert await post_update(client, 1, update) == 503
        assert (await client.get("/health")).status == 503
    assert await post_update(client, 1, update) == 200
    assert (await client.get("/health")).status == 200
    await learner.read()


async def test_replaced_webhook_fails_health_check(telegram, store, bot, monkeypatch):
    async def get_status_after_next_check():
        # The second call starts only after the first one's result is applied.
        expected_count = telegram.call_counts["getWebhookInfo"] + 2
        await wait_until(lambda: telegram.call_counts["getWebhookInfo"] >= expected_count)
        async with aiohttp.request("GET", f"http://127.0.0.1:{settings.port}/health") as response:
            return response.status

    monkeypatch.setattr(webhook, "CHECK_INTERVAL_SECONDS", 0.01)
    settings = WebhookSettings(
        url=WEBHOOK_OPTIONS[1], secret=SECRET, host="127.0.0.1", port=unused_port()
    )
    application = build_application(
        None,
        store,
        bot,
        render_chart=None,
        build_export=None,
        check_upload=None,
        clock=time.time,
        generate_seed=lambda: 1,
        webhook=settings,
    )
    task = asyncio.create_task(application.run())
    try:
        assert await get_status_after_next_check() == 200
        telegram.webhook["url"] = "https://other.example/hook"
        assert await get_status_after_next_check() == 503
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
