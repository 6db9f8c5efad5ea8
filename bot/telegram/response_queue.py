"""Stores a turn's responses in its transaction, and dispatches them after the commit."""

from collections import Counter

from bot.storage.chat_status import ChatStatusRepository
from bot.storage.outbox import OutboxEntry, OutboxRepository, QueuedResponse
from bot.storage.unit_of_work import UnitOfWork
from bot.telegram.callback_answers import CallbackAnswerSender
from bot.telegram.outbox_dispatcher import OutboxDispatcher
from dialogs.events import ButtonPress, CommandMessage, Event, TextMessage
from dialogs.responses import CallbackAnswer, EditMessage, ReplyStatus, SendMessage
from dialogs.turn import DeleteUser, TurnResult

_EMPTY_ANSWER = CallbackAnswer()
_UNSTORED_ENTRY_ID = 0  # the ids of stored entries start at 1


class ResponseQueue:
    """The writing side of the outbox. `OutboxDispatcher` is the sending side."""

    def __init__(
        self,
        outbox: OutboxRepository,
        chat_statuses: ChatStatusRepository,
        unit_of_work: UnitOfWork,
        dispatcher: OutboxDispatcher,
        callback_answers: CallbackAnswerSender,
    ) -> None:
        self._outbox = outbox
        self._chat_statuses = chat_statuses
        self._unit_of_work = unit_of_work
        self._dispatcher = dispatcher
        self._callback_answers = callback_answers
        self._uncommitted_counts: Counter[int] = Counter()  # new messages for each group

    def get_backlog(self, chat_id: int) -> int:
        """Return the number of queued responses, with a group's uncommitted messages included."""
        return self._dispatcher.get_queue_length(chat_id) + self._uncommitted_counts[chat_id]

    def enqueue_responses(
        self, event: Event, callback_query_id: str | None, result: TurnResult
    ) -> None:
        """Store the responses of `result` in the open transaction, and send them on commit."""
        answer = _EMPTY_ANSWER
        entries = []
        for response in result.responses:
            if isinstance(response, CallbackAnswer):
                answer = response
            elif self._can_send(response, event):
                entries.append(self._outbox.add_entry(response, event.timestamp))
        # Nothing below can fail, so a turn that is rolled back leaves no callback registered.
        for change in result.changes:
            if isinstance(change, DeleteUser):
                self._unit_of_work.call_on_commit(self._dispatcher.drop_user, change.user_id)
        self.enqueue_callback_answer(callback_query_id, answer)
        for entry in entries:
            self._unit_of_work.call_on_commit(self._dispatcher.add_entry, entry)
            if entry.chat_id < 0 and not isinstance(entry.response, EditMessage | ReplyStatus):
                self._count_uncommitted_message(entry.chat_id)

    def enqueue_callback_answer(
        self, callback_query_id: str | None, answer: CallbackAnswer = _EMPTY_ANSWER
    ) -> None:
        """Send `answer` on commit, if the update is a callback query."""
        if callback_query_id is not None:
            self._unit_of_work.call_on_commit(
                self._callback_answers.send, callback_query_id, answer
            )

    def enqueue_notice(self, notice: SendMessage) -> None:
        """Send `notice` ahead of its chat's queue. It is not stored, so a restart drops it."""
        entry = OutboxEntry(_UNSTORED_ENTRY_ID, notice, queued_at=0)
        self._dispatcher.add_entry(entry, at_front=True)

    def _can_send(self, response: QueuedResponse, event: Event) -> bool:
        chat_id = response.chat_key.chat_id
        # The chat of a user's own update has just been resumed, which saves a query.
        is_resumed = chat_id == event.chat_key.chat_id and isinstance(
            event, (ButtonPress, CommandMessage, TextMessage)
        )
        return is_resumed or not self._chat_statuses.is_paused(chat_id)

    def _count_uncommitted_message(self, chat_id: int) -> None:
        if not self._uncommitted_counts:
            self._unit_of_work.call_on_commit(self._uncommitted_counts.clear)
            self._unit_of_work.call_on_rollback(self._uncommitted_counts.clear)
        self._uncommitted_counts[chat_id] += 1
