"""Periodic work: flushing acknowledgements, pruning expired data, and vacuuming."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from bot.errors import CommandError
from bot.storage.acknowledgements import PendingAcknowledgements
from bot.storage.retention import SECONDS_PER_DAY
from bot.storage.state_repository import StateRepository
from bot.storage.unit_of_work import CommitError, UnitOfWork
from bot.telegram.outbox_dispatcher import OutboxDispatcher
from bot.telegram.throttling import Throttler
from bot.telegram.turn_executor import TurnExecutor

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.1
TICKS_PER_PRUNE = 600
# A large database is vacuumed after this long without a turn, or else after the maximum delay.
VACUUM_IDLE_SECONDS = 300
VACUUM_MAX_DELAY_SECONDS = SECONDS_PER_DAY
# A VACUUM is followed by this multiple of its duration without one, so that repeated deletions
# cannot block turns for long.
VACUUM_COOLDOWN_FACTOR = 50
VACUUM_RETRY_SECONDS = 3600


class MaintenanceTask:
    """The server's housekeeping loop."""

    def __init__(
        self,
        store: StateRepository,
        unit_of_work: UnitOfWork,
        acknowledgements: PendingAcknowledgements,
        dispatcher: OutboxDispatcher,
        throttler: Throttler,
        turns: TurnExecutor,
    ) -> None:
        self._store = store
        self._unit_of_work = unit_of_work
        self._acknowledgements = acknowledgements
        self._dispatcher = dispatcher
        self._throttler = throttler
        self._turns = turns
        self._logged_turn_count = 0
        self._last_busy_at = self._next_vacuum_at = time.monotonic()

    async def run(self, is_caught_up: Callable[[], bool]) -> None:
        """Run until cancelled. A VACUUM waits until there is no backlog of updates."""
        for tick in count():
            turn_count = self._turns.turn_count
            await asyncio.sleep(TICK_SECONDS)
            if is_busy := self._turns.turn_count != turn_count:
                self._last_busy_at = time.monotonic()
            await self.flush_acknowledgements(is_busy=is_busy)
            if is_caught_up() and self._is_vacuum_due():
                await self._vacuum()
            if tick % TICKS_PER_PRUNE == 0:
                self._log_activity()
                await self._prune_expired_data()

    async def flush_acknowledgements(self, *, is_busy: bool = False) -> None:
        """Commit the pending acknowledgements. If `is_busy`, leave them to the next batch."""
        has_drained_user = bool(self._dispatcher.pop_drained_user_ids())
        if has_drained_user:
            # The confirmation of a deletion was queued under the user's id, so the write-ahead log
            # must be truncated again once that outbox row is deleted.
            self._store.request_checkpoint()
        if has_drained_user or not (is_busy or self._acknowledgements.is_empty()):
            with suppress(CommitError):  # the acknowledgements stay pending
                await self._unit_of_work.commit()
        else:
            self._store.checkpoint_if_requested()

    def _log_activity(self) -> None:
        if turn_count := self._turns.turn_count - self._logged_turn_count:
            logger.info(
                "%d turns, %d replies waiting", turn_count, self._dispatcher.count_entries()
            )
            self._logged_turn_count = self._turns.turn_count

    async def _prune_expired_data(self) -> None:
        self._throttler.prune_idle_state()
        deleted_count = 0

        def prune_batch() -> None:
            nonlocal deleted_count
            deleted_count = self._store.prune_expired_rows(time.time())

        with suppress(CommitError):  # the next run deletes the rest
            await self._unit_of_work.commit(prune_batch)
            while deleted_count:
                await asyncio.sleep(0.01)  # lets turns run between batches
                await self._unit_of_work.commit(prune_batch)

    def _is_vacuum_due(self) -> bool:
        request = self._store.get_vacuum_request()
        if request is None or time.monotonic() < self._next_vacuum_at:
            return False
        return (
            request.is_database_small
            or time.monotonic() - self._last_busy_at > VACUUM_IDLE_SECONDS
            or time.time() - request.requested_at > VACUUM_MAX_DELAY_SECONDS
        )

    async def _vacuum(self) -> None:
        started_at = time.monotonic()
        job = self._store.create_vacuum_job()
        try:
            with self._unit_of_work.suspend_writes():
                await asyncio.to_thread(job.run)
        except CommandError as error:
            logger.warning("a deletion is not yet complete on disk: %s", error)
            self._next_vacuum_at = time.monotonic() + VACUUM_RETRY_SECONDS
        else:
            duration = time.monotonic() - started_at
            logger.info("vacuumed the database after a deletion, in %.1f s", duration)
            self._next_vacuum_at = time.monotonic() + VACUUM_COOLDOWN_FACTOR * duration
        finally:
            job.interrupt()  # cancelling this task does not stop the thread
            self._store.request_checkpoint()
