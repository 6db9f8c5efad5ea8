"""The server's only commit path. Nothing is sent, and no update confirmed, before its commit."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from bot.storage.acknowledgements import PendingAcknowledgements
from bot.storage.connection import is_storage_failure
from bot.storage.state_repository import StateRepository

logger = logging.getLogger(__name__)


class CommitError(Exception):
    """The database is locked, full or failing, so the transaction was rolled back."""


class UnitOfWork:
    """Runs a function in a transaction, and then the callbacks that the function registered.

    Every transaction also writes the pending acknowledgements.
    """

    def __init__(
        self,
        store: StateRepository,
        acknowledgements: PendingAcknowledgements,
        clock: Callable[[], float],
    ) -> None:
        self._store = store
        self._acknowledgements = acknowledgements
        self._clock = clock
        self._commit_callbacks: list[Callable[[], object]] = []
        self._rollback_callbacks: list[Callable[[], object]] = []
        self._writes_allowed = asyncio.Event()
        self._writes_allowed.set()
        self.is_failing = False  # whether the latest transaction had a storage failure

    def call_on_commit[*Args](self, callback: Callable[[*Args], object], *args: *Args) -> None:
        """Call `callback(*args)` if and when the open transaction has committed."""
        self._commit_callbacks.append(partial(callback, *args))

    def call_on_rollback(self, callback: Callable[[], object]) -> None:
        """Call `callback` if the open transaction is rolled back."""
        self._rollback_callbacks.append(callback)

    async def commit(self, work: Callable[[], object] = lambda: None) -> None:
        """Run `work` in a transaction. Raise CommitError after a storage failure.

        This yields to the event loop only while writes are suspended.
        """
        await self._writes_allowed.wait()
        try:
            self._run_transaction(work)
        except sqlite3.Error as error:
            if not is_storage_failure(error):
                raise
            if not self.is_failing:
                logger.error("cannot write to the database (%s); updates wait until it can", error)
            self.is_failing = True
            raise CommitError from error
        if self.is_failing:
            logger.info("the database is writable again")
        self.is_failing = False
        self._acknowledgements.clear()
        for callback in self._commit_callbacks:
            callback()

    @contextmanager
    def suspend_writes(self) -> Iterator[None]:
        """Make `commit` wait until the block ends, while another connection writes."""
        self._writes_allowed.clear()
        try:
            yield
        finally:
            self._writes_allowed.set()

    def _run_transaction(self, work: Callable[[], object]) -> None:
        self._commit_callbacks, self._rollback_callbacks = [], []
        try:
            with self._store.transaction():
                self._acknowledgements.write(self._clock())
                work()
        except BaseException:
            for callback in self._rollback_callbacks:
                callback()
            raise
