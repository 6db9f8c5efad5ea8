"""Does a private chat's slow computation or upload check, while only that chat's updates wait."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bot.storage.inbox import DeferredUpdate, InboxRepository, IncomingUpdate
from bot.storage.unit_of_work import UnitOfWork
from bot.telegram.background_tasks import BackgroundTasks
from bot.telegram.retry import commit_with_retry
from bot.telegram.turn_executor import TurnExecutor
from bot.telegram.uploads import UploadService
from content import slow_work
from dialogs.events import AttachmentMessage, Event

# A turn may need several results. After this many, it computes any other on the event loop.
_MAX_DEFERRAL_COUNT = 4


class SlowTurnQueue:
    """Defers a turn that needs slow work, and its chat's later updates to keep their order.

    The work stores nothing, so after a restart the turn is simply tried again.
    """

    def __init__(
        self,
        inbox: InboxRepository,
        unit_of_work: UnitOfWork,
        turns: TurnExecutor,
        tasks: BackgroundTasks,
        uploads: UploadService,
    ) -> None:
        self._inbox = inbox
        self._unit_of_work = unit_of_work
        self._turns = turns
        self._tasks = tasks
        self._uploads = uploads
        self._waiting_chat_ids: set[int] = set()  # may have deferred updates; saves a query a turn
        self._active_chat_ids: set[int] = set()
        self._thread_lock = asyncio.Lock()

    def run_or_defer(self, update: IncomingUpdate, event: Event, chat_id: int) -> None:
        """Run the turn in the open transaction, or else store `update` there for later."""
        is_waiting = chat_id in self._waiting_chat_ids and self._inbox.has_deferred_updates(chat_id)
        if not (is_waiting or self._uploads.requires_check(event)):
            with suppress(slow_work.SlowWorkError), slow_work.is_deferring.set(True):
                self._turns.run_update(update, event, chat_id)
                return
        self._waiting_chat_ids.add(chat_id)
        self._inbox.defer_update(chat_id, event.sender.id, replace(update, event=event))
        self._unit_of_work.call_on_commit(self._start_task, chat_id)

    def resume_turns(self) -> None:
        """Start on the updates that the previous process left in the inbox."""
        for chat_id in self._inbox.list_chat_ids():
            if chat_id > 0:
                self._waiting_chat_ids.add(chat_id)
                self._start_task(chat_id)

    def _start_task(self, chat_id: int) -> None:
        if chat_id not in self._active_chat_ids:
            self._active_chat_ids.add(chat_id)
            self._tasks.start(self._process_deferred_updates(chat_id))

    async def _process_deferred_updates(self, chat_id: int) -> None:
        try:
            while batch := self._inbox.list_deferred_updates(chat_id):
                for deferred in batch:
                    await self._process_update(chat_id, deferred)
            self._waiting_chat_ids.discard(chat_id)
        finally:
            self._active_chat_ids.discard(chat_id)

    async def _process_update(self, chat_id: int, deferred: DeferredUpdate) -> None:
        event = deferred.update.event
        assert event, "only an update that has an event is deferred"
        if isinstance(event, AttachmentMessage) and self._uploads.requires_check(event):
            # The update stays in the inbox until its result is committed.
            await self._commit_turn(deferred, event, partial(self._inbox.contains, chat_id))
            if self._inbox.contains(chat_id, deferred):
                checked = await self._uploads.check_document(event)
                await self._commit_turn(deferred, checked, partial(self._inbox.try_remove, chat_id))
                self._uploads.release_lessons(checked)
        else:
            await self._commit_turn(deferred, event, partial(self._inbox.try_remove, chat_id))

    async def _commit_turn(
        self, deferred: DeferredUpdate, event: Event, claim_update: Callable[[DeferredUpdate], bool]
    ) -> None:
        """Run `event`, if `claim_update` finds that `deferred` is still in the inbox."""

        def run_turn(*, may_defer: bool) -> None:
            if claim_update(deferred):
                with slow_work.is_deferring.set(may_defer):
                    self._turns.run_update(deferred.update, event, event.chat_key.chat_id)

        for deferral_count in range(_MAX_DEFERRAL_COUNT + 1):
            may_defer = deferral_count < _MAX_DEFERRAL_COUNT
            try:
                await commit_with_retry(self._unit_of_work, partial(run_turn, may_defer=may_defer))
            except slow_work.SlowWorkError as error:
                async with self._thread_lock:
                    await asyncio.to_thread(_compute_in_background, error.compute)
            else:
                return


def _compute_in_background(compute: Callable[[], object]) -> None:
    # The turn meets any error again, and then logs it and apologizes.
    with suppress(Exception):
        compute()
