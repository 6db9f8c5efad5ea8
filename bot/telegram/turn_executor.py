"""Runs the turn for one event, inside the open transaction."""

from functools import partial

from msgspec.structs import replace

from bot.storage.inbox import IncomingUpdate
from bot.telegram.response_queue import ResponseQueue
from bot.telegram.throttling import Throttler
from bot.turn_runner import TurnRunner
from dialogs.events import Event


class TurnExecutor:
    """Passes an event to the `TurnRunner`, and its responses to the `ResponseQueue`."""

    def __init__(self, runner: TurnRunner, throttler: Throttler, responses: ResponseQueue) -> None:
        self._runner = runner
        self._throttler = throttler
        self._responses = responses
        self.turn_count = 0

    def run_update(self, update: IncomingUpdate, event: Event, chat_id: int) -> None:
        """Run `event`, which came from `update`, in the chat whose current id is `chat_id`."""
        event = _readdress_event(event, chat_id)
        self._run_turn(event, f"update {update.update_id}", update.callback_query_id)

    def run_event(self, event: Event) -> None:
        """Run an event that is not attributed to an update, such as a timer."""
        self._run_turn(event, type(event).__name__, None)

    def _run_turn(self, event: Event, log_label: str, callback_query_id: str | None) -> None:
        self.turn_count += 1
        event = self._throttler.add_queue_delay(event)
        enqueue = partial(self._responses.enqueue_responses, event, callback_query_id)
        self._runner.run(event, log_label, enqueue)


def _readdress_event(event: Event, chat_id: int) -> Event:
    """Return `event` with `chat_id`, which differs from its own after a chat migration."""
    if event.chat_key.chat_id == chat_id:
        return event
    # The message belongs to the old chat, where it can no longer be edited or reacted to.
    return replace(event, chat_key=event.chat_key._replace(chat_id=chat_id), message_id=0)
