"""The `serve` process: its instance lock, signals, external resources and exit status."""

import asyncio
import logging
import secrets
import signal
import time
from collections.abc import Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from bot.errors import CommandError
from bot.export_messages import ExportMessage
from bot.exports import build_export
from bot.startup import warm_caches
from bot.storage.connection import OWNER_ONLY, translate_database_errors
from bot.storage.shared_ids import store_scopes
from bot.storage.state_repository import StateRepository
from bot.telegram.application import build_application
from bot.telegram.check_process import check_in_process
from bot.telegram.client import INVALID_TOKEN_MESSAGE, create_bot, sign_in
from bot.telegram.polling import LONG_POLL_SECONDS
from bot.telegram.render_pool import RenderPool
from bot.telegram.request import AiohttpRequest, UnauthorizedError
from bot.telegram.settings import ServeSettings
from bot.telegram.tuning import tune_process
from content.course import Course
from dialogs.responses import ExportRequest

logger = logging.getLogger(__name__)


def run_service(settings: ServeSettings, course: Course) -> None:
    """Serve until SIGINT or SIGTERM. Raise CommandError if the bot cannot start or continue."""
    path = settings.database_path
    # With no busy timeout, a locked database never blocks the event loop: the commit is retried.
    with _acquire_instance_lock(path), closing(StateRepository(path, busy_timeout=0)) as store:
        try:
            course = store_scopes(store, course)
            asyncio.run(_run_until_signal(_serve_updates(settings, course, store)))
        except* UnauthorizedError as group:
            raise CommandError(INVALID_TOKEN_MESSAGE) from group
        except* CommandError as group:
            raise group.exceptions[0] from None
        except* Exception as group:
            logger.critical("the bot failed", exc_info=group.exceptions[0])
            raise CommandError("The bot stopped on an unexpected error.") from None
    logger.info("stopped")


@contextmanager
def _acquire_instance_lock(database_path: Path) -> Iterator[None]:
    """Hold a file lock that allows one server for each database."""
    lock = FileLock(f"{database_path.resolve()}.lock", mode=OWNER_ONLY)
    with translate_database_errors("write to", database_path):
        database_path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise CommandError(f"Another Bayes Tutor is already serving {database_path}.") from None
    try:
        yield
    finally:
        lock.release()


async def _run_until_signal(coroutine: Coroutine[Any, Any, None]) -> None:
    """Run `coroutine`, and cancel it at the first SIGINT or SIGTERM."""
    loop = asyncio.get_running_loop()
    task = asyncio.create_task(coroutine)

    def handle_signal(*_: object) -> None:
        if not task.cancelling():
            loop.call_soon_threadsafe(task.cancel)

    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, handle_signal)  # Windows has no `loop.add_signal_handler`
    with suppress(asyncio.CancelledError):
        await task


async def _serve_updates(settings: ServeSettings, course: Course, store: StateRepository) -> None:
    """Open the HTTP sessions, the chart worker and the export thread, and run the application."""
    api_url, timeout = settings.api_url, settings.timeout_seconds
    bot = create_bot(
        settings.token,
        api_url,
        AiohttpRequest(api_url, timeout),
        AiohttpRequest(api_url, LONG_POLL_SECONDS + timeout),
    )
    async with AsyncExitStack() as stack:
        stack.push_async_callback(bot.shutdown)
        await sign_in(bot, api_url)
        store.bot_username = bot.username
        store.upload_policy = settings.upload_policy
        render_pool = stack.enter_context(closing(RenderPool()))
        export_executor = ThreadPoolExecutor(1, "exports")
        stack.callback(export_executor.shutdown, wait=False, cancel_futures=True)

        async def build_export_in_thread(request: ExportRequest) -> list[ExportMessage]:
            return await asyncio.get_running_loop().run_in_executor(
                export_executor, build_export, request, course, settings.database_path, time.time()
            )

        warm_caches(course)
        tune_process()
        application = build_application(
            course,
            store,
            bot,
            render_chart=render_pool.render,
            build_export=build_export_in_thread,
            check_upload=partial(check_in_process, settings.check_seconds),
            clock=time.time,
            # Class and round codes are derived from seeds, so these must be unpredictable.
            generate_seed=partial(secrets.randbits, 63),
            messages_per_second=settings.messages_per_second,
            webhook=settings.webhook,
        )
        await application.run()
