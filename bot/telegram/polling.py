"""Receives updates by long polling.

Requesting the next batch confirms the previous one, so each request waits for a commit.
python-telegram-bot's `Updater` is not used, because it confirms updates that are only in memory.
"""

import asyncio
import logging
import time
from contextlib import suppress

from telegram import Bot
from telegram.error import Conflict, TelegramError

from bot.errors import CommandError
from bot.health import Heartbeat
from bot.storage.unit_of_work import UnitOfWork
from bot.telegram.outbox_dispatcher import OutboxDispatcher
from bot.telegram.request import UnauthorizedError
from bot.telegram.retry import POLLING_POLICY, call_with_retry
from bot.telegram.update_parser import ALLOWED_UPDATES, RawUpdate
from bot.telegram.update_processor import UpdateProcessor

logger = logging.getLogger(__name__)

LONG_POLL_SECONDS = 25
BATCH_SIZE = 100
# If two processes poll with one token, the one that has just started exits.
STARTUP_GRACE_SECONDS = 60
MAX_STARTUP_CONFLICTS = 5
CONFLICT_MESSAGE = (
    "Another program is taking this bot's updates (409 Conflict). Stop one of the two."
)


class Poller:
    """Fetches batches of updates, and passes them to the `UpdateProcessor`."""

    def __init__(
        self,
        bot: Bot,
        processor: UpdateProcessor,
        unit_of_work: UnitOfWork,
        dispatcher: OutboxDispatcher,
        heartbeat: Heartbeat,
    ) -> None:
        self._bot = bot
        self._processor = processor
        self._unit_of_work = unit_of_work
        self._dispatcher = dispatcher
        self._heartbeat = heartbeat
        self._offset: int | None = None
        self._started_at = time.monotonic()
        self._conflict_count = 0
        self._last_error_type: type[TelegramError] | None = None
        self._is_caught_up = False

    def is_caught_up(self) -> bool:
        """Return whether every update that Telegram had at the last poll is committed."""
        return self._is_caught_up

    async def run(self) -> None:
        """Poll until cancelled."""
        with suppress(TelegramError):  # a webhook that remains is reported below, as a conflict
            await self._bot.delete_webhook()
        logger.info("serving as @%s, by polling", self._bot.username)
        while True:
            await self._poll_once()
            while self._dispatcher.is_full():
                await asyncio.sleep(1)

    async def close(self) -> None:
        """Confirm the last batch. If this fails, the batch is redelivered and deduplicated."""
        if self._offset is not None:
            with suppress(TelegramError, TimeoutError):
                async with asyncio.timeout(1):
                    await self._request_updates()

    async def _poll_once(self) -> None:
        raw_updates = await call_with_retry(POLLING_POLICY, self._fetch_updates)
        updates = self._processor.parse_updates(raw_updates)
        was_long_poll, self._is_caught_up = self._is_caught_up, False
        if updates:
            await self._processor.commit_batch(updates)
        update_ids = [update.update_id for update in updates if update.update_id is not None]
        # Update ids can restart at a lower value, so an offset is used for one request only.
        self._offset = update_ids[-1] + 1 if update_ids else None
        # Telegram returns at most one update to a poll that is repeated within half a second, as
        # happens after a failure. So a single update does not prove that the backlog is empty.
        self._is_caught_up = len(updates) < BATCH_SIZE and (was_long_poll or len(updates) != 1)
        if not self._unit_of_work.is_failing:
            self._heartbeat.touch()
        if was_long_poll and not update_ids:
            # Avoid a busy loop if the server responds at once, or if no update can be confirmed.
            await asyncio.sleep(1 if updates else 0.02)

    async def _fetch_updates(self) -> list[RawUpdate]:
        """Make one attempt to fetch a batch, and log when failures start and end."""
        try:
            raw_updates = await self._request_updates(
                LONG_POLL_SECONDS if self._is_caught_up else 0
            )
        except UnauthorizedError:
            raise
        except TelegramError as error:
            self._handle_failure(error)
            raise
        if self._last_error_type not in (None, Conflict):
            logger.info("fetching updates again")
        self._last_error_type = None
        return raw_updates

    async def _request_updates(self, timeout: int = 0) -> list[RawUpdate]:
        """Return raw updates. If one is malformed, `Bot.get_updates` fails and logs them all."""
        parameters = {
            "offset": self._offset,
            "limit": BATCH_SIZE,
            "timeout": timeout,
            "allowed_updates": ALLOWED_UPDATES,
        }
        # The library strips the underscore. Without it, it warns that a typed method exists.
        return list(await self._bot.do_api_request("getUpdates_", parameters))

    def _handle_failure(self, error: TelegramError) -> None:
        self._is_caught_up = False
        if isinstance(error, Conflict):
            self._handle_conflict()
        elif type(error) is not self._last_error_type:
            logger.warning("cannot fetch updates (%s); retrying", type(error).__name__)
        self._last_error_type = type(error)

    def _handle_conflict(self) -> None:
        self._conflict_count += 1
        is_starting = time.monotonic() - self._started_at < STARTUP_GRACE_SECONDS
        if is_starting and self._conflict_count >= MAX_STARTUP_CONFLICTS:
            raise CommandError(CONFLICT_MESSAGE)
        if self._conflict_count % 100 == 1:
            logger.error(CONFLICT_MESSAGE)
