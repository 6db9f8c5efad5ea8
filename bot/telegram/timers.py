"""Fires the stored timers when they are due."""

import asyncio
from collections.abc import Callable

from msgspec.structs import replace

from bot.storage.state_repository import StateRepository
from bot.storage.unit_of_work import UnitOfWork
from bot.telegram.retry import commit_with_retry
from bot.telegram.turn_executor import TurnExecutor
from dialogs.events import NO_SENDER, TimerFired

CHECK_INTERVAL_SECONDS = 0.1
MAX_TIMERS_PER_TRANSACTION = 100


class TimerScheduler:
    """Runs a `TimerFired` turn for each due timer."""

    def __init__(
        self,
        store: StateRepository,
        unit_of_work: UnitOfWork,
        turns: TurnExecutor,
        clock: Callable[[], float],
        generate_seed: Callable[[], int],
        lessons_loaded: asyncio.Event,
    ) -> None:
        self._store = store
        self._unit_of_work = unit_of_work
        self._turns = turns
        self._clock = clock
        self._generate_seed = generate_seed
        self._lessons_loaded = lessons_loaded

    async def run(self, is_caught_up: Callable[[], bool]) -> None:
        """Fire timers until cancelled, whenever there is no backlog of updates.

        After downtime, the answers that were sent in time must count before a round's timer fires.
        """
        await self._lessons_loaded.wait()  # or a timer's turn would load them on the event loop
        while True:
            await asyncio.sleep(CHECK_INTERVAL_SECONDS)
            if is_caught_up():
                await self.fire_due_timers()

    async def fire_due_timers(self) -> None:
        while self._store.get_next_due_timer(self._clock()):
            await commit_with_retry(self._unit_of_work, self._fire_batch)
            await asyncio.sleep(0)  # lets updates and sends run between batches

    def _fire_batch(self) -> None:
        for _ in range(MAX_TIMERS_PER_TRANSACTION):
            now = self._clock()
            timer = self._store.get_next_due_timer(now)
            if timer is None:
                return
            # Deleted outside the turn's savepoint, so a timer whose turn fails does not repeat.
            self._store.set_timer(replace(timer, due_at=None))
            event = TimerFired(
                chat_key=timer.chat_key,
                sender=NO_SENDER,
                timestamp=now,
                seed=self._generate_seed(),
                key=timer.key,
            )
            self._turns.run_event(event)
