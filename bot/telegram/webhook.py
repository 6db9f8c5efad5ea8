"""Receives updates by webhook. A 200 confirms an update, so it is sent only after the commit."""

import asyncio
import hmac
import logging
import time
from http import HTTPStatus
from urllib.parse import urlsplit

from aiohttp import web
from telegram import Bot
from telegram.error import TelegramError

from bot.errors import CommandError
from bot.health import Heartbeat
from bot.storage.inbox import IncomingUpdate
from bot.storage.unit_of_work import UnitOfWork
from bot.telegram.decoding import DECODE_ERRORS
from bot.telegram.outbox_dispatcher import OutboxDispatcher
from bot.telegram.request import UnauthorizedError
from bot.telegram.settings import WebhookSettings
from bot.telegram.update_parser import ALLOWED_UPDATES
from bot.telegram.update_processor import UpdateProcessor

logger = logging.getLogger(__name__)

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
MAX_BODY_BYTES = 256 * 1024
CHECK_INTERVAL_SECONDS = 30
CATCH_UP_SECONDS = 10  # the time that Telegram gets to deliver its backlog after a start


class WebhookServer:
    """An HTTP server that passes updates to the `UpdateProcessor`, and serves `GET /health`."""

    def __init__(
        self,
        bot: Bot,
        processor: UpdateProcessor,
        unit_of_work: UnitOfWork,
        dispatcher: OutboxDispatcher,
        heartbeat: Heartbeat,
        settings: WebhookSettings,
    ) -> None:
        self._bot = bot
        self._processor = processor
        self._unit_of_work = unit_of_work
        self._dispatcher = dispatcher
        self._heartbeat = heartbeat
        self._settings = settings
        self._batch: list[IncomingUpdate] = []
        self._commit_task: asyncio.Task[bool] | None = None
        self._started_at = time.monotonic()
        self._is_reachable = True
        app = web.Application(client_max_size=MAX_BODY_BYTES)
        app.router.add_post("/{path:.*}", self._handle_update)
        app.router.add_get("/health", self._handle_health_check)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)

    def is_caught_up(self) -> bool:
        return time.monotonic() - self._started_at > CATCH_UP_SECONDS

    async def run(self) -> None:
        """Listen, register the webhook, and monitor it until cancelled."""
        await self._start_listening()
        await self._register_webhook()
        logger.info("serving as @%s, by webhook", self._bot.username)
        while True:
            if self._is_healthy():
                self._heartbeat.touch()
            await asyncio.sleep(CHECK_INTERVAL_SECONDS)
            problem = await self._find_problem()
            self._is_reachable = problem is None
            if problem:
                logger.warning("the webhook is not working: %s", problem)

    async def close(self) -> None:
        """Stop listening. The webhook stays registered, so Telegram keeps later updates."""
        await self._runner.cleanup()

    def _is_healthy(self) -> bool:
        return self._is_reachable and not self._unit_of_work.is_failing

    async def _start_listening(self) -> None:
        host, port = self._settings.host, self._settings.port
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, host, port).start()
        except OSError as error:
            raise CommandError(f"Cannot listen on {host}:{port}: {error.strerror}.") from error

    async def _register_webhook(self) -> None:
        url, secret = self._settings.url, self._settings.secret
        try:
            await self._bot.set_webhook(url, allowed_updates=ALLOWED_UPDATES, secret_token=secret)
        except TelegramError as error:
            message = f"Telegram did not accept the webhook at {urlsplit(url).hostname}: {error}."
            raise CommandError(message) from error

    async def _find_problem(self) -> str | None:
        """Return why the webhook is not working, if so. This also detects a revoked token."""
        try:
            info = await self._bot.get_webhook_info()
        except UnauthorizedError:
            raise
        except (TelegramError, *DECODE_ERRORS) as error:
            return type(error).__name__
        if info.url != self._settings.url:
            return "another program has replaced it"
        failed_at = info.last_error_date.timestamp() if info.last_error_date else 0
        if info.pending_update_count and time.time() - failed_at < CHECK_INTERVAL_SECONDS:
            return "Telegram cannot deliver to it"
        return None

    async def _handle_update(self, request: web.Request) -> web.Response:
        secret = request.headers.get(SECRET_HEADER, "")
        if not (secret.isascii() and hmac.compare_digest(secret, self._settings.secret)):
            return web.Response(status=HTTPStatus.FORBIDDEN)
        if self._dispatcher.is_full():
            return web.Response(status=HTTPStatus.SERVICE_UNAVAILABLE)
        try:
            raw_update = await request.json()
        except LookupError, RecursionError, ValueError:
            return web.Response(status=HTTPStatus.BAD_REQUEST)
        [update] = self._processor.parse_updates([raw_update])
        if update.update_id is None:
            return web.Response(status=HTTPStatus.BAD_REQUEST)
        # Requests that arrive together share one transaction, as a polled batch does.
        self._batch.append(update)
        self._commit_task = self._commit_task or asyncio.create_task(self._commit_batch())
        is_stored = await asyncio.shield(self._commit_task)
        return web.Response(status=HTTPStatus.OK if is_stored else HTTPStatus.SERVICE_UNAVAILABLE)

    async def _commit_batch(self) -> bool:
        batch, self._batch, self._commit_task = self._batch, [], None
        return await self._processor.try_commit_batch(batch)

    async def _handle_health_check(self, request: web.Request) -> web.Response:
        if self._is_healthy():
            return web.Response(text="healthy\n")
        return web.Response(text="not healthy\n", status=HTTPStatus.SERVICE_UNAVAILABLE)
