"""Sends statuses for replies to a round: as reactions, and as text that is merged for each chat.

Statuses have their own queues, so that a burst of replies does not delay a round's messages.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from telegram import Bot
from telegram.error import TelegramError

from bot.storage.acknowledgements import PendingAcknowledgements
from bot.storage.outbox import OutboxEntry
from bot.telegram.background_tasks import BackgroundTasks
from bot.telegram.retry import REACTION_POLICY, call_with_retry
from dialogs.responses import ReplyStatus, SendMessage
from dialogs.views.reply_statuses import render_reply_statuses

REACTION_INTERVAL_SECONDS = 1
TEXT_INTERVAL_SECONDS = 10  # so statuses use at most 6 of a group's 20 messages a minute
MAX_QUEUED_REACTIONS = 20  # in one chat; text is then the quicker form

type _Queue = dict[int, ReplyStatus]  # by outbox entry id, oldest first


class ReplyStatusDispatcher:
    """Reacts to each reply. A status that needs text, or whose reaction fails, is sent as text."""

    def __init__(
        self,
        bot: Bot,
        acknowledgements: PendingAcknowledgements,
        tasks: BackgroundTasks,
        enqueue_message: Callable[[OutboxEntry], None],
        *,
        is_rate_limited: bool,
    ) -> None:
        self._bot = bot
        self._acknowledgements = acknowledgements
        self._tasks = tasks
        self._enqueue_message = enqueue_message
        self._is_rate_limited = is_rate_limited
        # A chat has a queue, possibly empty, for exactly as long as that queue's task is running.
        self._reaction_queues: dict[int, _Queue] = {}
        self._text_queues: dict[int, _Queue] = {}

    def add_reply_status(self, entry_id: int, status: ReplyStatus) -> None:
        chat_id = status.chat_key.chat_id
        queued_count = len(self._reaction_queues.get(chat_id, ()))
        is_full = self._is_rate_limited and queued_count >= MAX_QUEUED_REACTIONS
        if is_full or not status.message_id:
            self._add_text(entry_id, status)
        else:
            queue = self._get_queue(
                self._reaction_queues, chat_id, self._send_reaction, REACTION_INTERVAL_SECONDS
            )
            queue[entry_id] = status

    def drop_user(self, user_id: int) -> None:
        """Drop the queued statuses that name a deleted user."""
        for queue in (*self._reaction_queues.values(), *self._text_queues.values()):
            for entry_id, status in list(queue.items()):
                if user_id in status.mentioned_user_ids:
                    del queue[entry_id]

    def _add_text(self, entry_id: int, status: ReplyStatus) -> None:
        chat_id = status.chat_key.chat_id
        queue = self._get_queue(self._text_queues, chat_id, self._send_text, TEXT_INTERVAL_SECONDS)
        queue[entry_id] = status

    def _get_queue(
        self,
        queues: dict[int, _Queue],
        chat_id: int,
        send_next: Callable[[_Queue], Awaitable[None]],
        interval_seconds: float,
    ) -> _Queue:
        """Return the chat's queue. For a new one, start a task that drains it with `send_next`."""

        async def drain_queue() -> None:
            try:
                while queues[chat_id]:
                    await send_next(queues[chat_id])
                    if self._is_rate_limited:
                        await asyncio.sleep(interval_seconds)
            finally:
                del queues[chat_id]

        if chat_id not in queues:
            queues[chat_id] = {}
            self._tasks.start(drain_queue())
        return queues[chat_id]

    async def _send_reaction(self, queue: _Queue) -> None:
        entry_id, status = next(iter(queue.items()))
        set_reaction = partial(
            self._bot.set_message_reaction,
            status.chat_key.chat_id,
            status.message_id,
            status.emoji,
        )
        try:
            await call_with_retry(REACTION_POLICY, set_reaction)
        except TelegramError:  # the usual causes concern the whole chat
            for queued_id in list(queue):
                self._add_text(queued_id, queue.pop(queued_id))
            return
        if queue.pop(entry_id, None) and status.requires_text:
            self._add_text(entry_id, status)
        else:
            self._acknowledgements.acknowledge(entry_id)

    async def _send_text(self, queue: _Queue) -> None:
        """Merge the statuses of the oldest one's round into one message."""
        oldest = next(iter(queue.values()))
        entry_ids = [key for key, each in queue.items() if each.round_code == oldest.round_code]
        statuses = [queue.pop(entry_id) for entry_id in entry_ids]
        message = SendMessage(
            oldest.chat_key,
            render_reply_statuses(statuses),
            message_key=oldest.message_key,
            mentioned_user_ids=tuple(id_ for each in statuses for id_ in each.mentioned_user_ids),
        )
        first_id, *merged_ids = entry_ids
        self._enqueue_message(OutboxEntry(first_id, message, 0, tuple(merged_ids)))
