"""Runs one turn of the dialog against the database, for Telegram, the terminal and replay."""

import logging
from collections.abc import Callable, Sequence

from bot.storage.connection import is_storage_failure, translate_database_errors
from bot.storage.state_repository import StateRepository
from content.course import Course
from content.slow_work import SlowWorkError
from dialogs import machine
from dialogs.events import ButtonPress, Event
from dialogs.responses import CallbackAnswer, Response, SendMessage
from dialogs.turn import StateReader, TurnResult
from dialogs.views.notices import APOLOGY

logger = logging.getLogger(__name__)

# Telegram's ids have at most 52 bits, so no account can share a database row with the terminal.
TERMINAL_USER_ID = 2**53 - 1

type EventHandler = Callable[[Course, StateReader, Event], TurnResult]


class TurnRunner:
    """Passes an event to `handle_event`, and stores the result."""

    def __init__(
        self,
        course: Course,
        store: StateRepository,
        handle_event: EventHandler = machine.handle_event,
    ) -> None:
        self._course = course
        self._store = store
        self._handle_event = handle_event

    def run_and_commit(self, event: Event) -> Sequence[Response]:
        """Run a turn in its own transaction, and return the responses for the caller to show."""
        with translate_database_errors("write to", self._store.path):
            with self._store.transaction():
                responses = self.run(event, "terminal", lambda result: result.responses)
            self._store.vacuum_if_requested()
        return responses

    def run[T](self, event: Event, log_label: str, handle_result: Callable[[TurnResult], T]) -> T:
        """Run a turn in the caller's transaction, and return `handle_result(result)`.

        If the turn or `handle_result` raises, only this turn is rolled back, and `handle_result`
        gets an apology instead. A storage failure propagates, because no update in the transaction
        may then be confirmed. So does SlowWorkError, for the caller to retry the turn.
        """
        try:
            with self._store.savepoint():
                result = self._handle_event(self._course, self._store, event)
                self._store.apply(result)
                return handle_result(result)
        except Exception as error:
            if is_storage_failure(error) or isinstance(error, SlowWorkError):
                raise
            logger.exception("turn failed: %s", log_label)
            self._record_failure(event)
            return handle_result(build_apology(event))

    def _record_failure(self, event: Event) -> None:
        try:
            with self._store.savepoint():
                self._store.apply(machine.record_failure(self._course, self._store, event))
        except Exception as error:  # such as a stored state that cannot be decoded
            if is_storage_failure(error):
                raise
            logger.warning("cannot add the failed turn to its journal (%s)", type(error).__name__)


def build_apology(event: Event) -> TurnResult:
    if isinstance(event, ButtonPress):
        return TurnResult(responses=[CallbackAnswer(APOLOGY, show_alert=True)])
    if event.sender.id:
        return TurnResult(responses=[SendMessage(event.chat_key, APOLOGY)])
    return TurnResult()  # nobody is waiting for a response to a timer
