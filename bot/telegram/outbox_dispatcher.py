"""Sends committed responses: in order within a chat, and concurrently across chats."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable

from msgspec.structs import replace
from telegram.error import ChatMigrated, Forbidden

from bot.storage.acknowledgements import PendingAcknowledgements
from bot.storage.outbox import OutboxEntry, QueuedResponse
from bot.telegram.background_tasks import BackgroundTasks
from bot.telegram.rate_limiter import SendRateLimiter
from bot.telegram.reply_status_dispatcher import ReplyStatusDispatcher
from bot.telegram.sender import MessageSender
from dialogs.responses import EditMessage, ReplyStatus, SendMessage

logger = logging.getLogger(__name__)

MAX_QUEUED_RESPONSES = 50_000  # above it, new updates are left with Telegram

# Takes a chat id and, if the chat has migrated, its new id. It must empty the chat's queue.
type UnavailableChatHandler = Callable[[int, int | None], Awaitable[None]]


class OutboxDispatcher:
    """Keeps an in-memory queue of outbox entries for each chat, and a task that sends them."""

    def __init__(
        self,
        sender: MessageSender,
        statuses: ReplyStatusDispatcher,
        rate_limiter: SendRateLimiter | None,
        acknowledgements: PendingAcknowledgements,
        tasks: BackgroundTasks,
        handle_unavailable_chat: UnavailableChatHandler,
    ) -> None:
        self._sender = sender
        self._statuses = statuses
        self._rate_limiter = rate_limiter
        self._acknowledgements = acknowledgements
        self._tasks = tasks
        self._handle_unavailable_chat = handle_unavailable_chat
        # A chat has a queue, possibly empty, for exactly as long as its task is running.
        self._queues: dict[int, deque[OutboxEntry]] = {}
        self._deleted_user_ids: set[int] = set()

    def count_entries(self) -> int:
        return sum(map(len, self._queues.values()))

    def is_full(self) -> bool:
        return self.count_entries() > MAX_QUEUED_RESPONSES

    def get_queue_length(self, chat_id: int) -> int:
        return len(self._queues.get(chat_id, ()))

    def add_entry(self, entry: OutboxEntry, *, at_front: bool = False) -> None:
        """Queue `entry`. An edit replaces a queued edit of the same message, at its position."""
        if isinstance(entry.response, ReplyStatus):
            self._statuses.add_reply_status(entry.id, entry.response)
            return
        queue = self._queues.get(entry.chat_id)
        if queue is None:
            queue = self._queues[entry.chat_id] = deque()
            self._tasks.start(self._send_queue(entry.chat_id, queue))
        if (index := _find_superseded_edit(queue, entry.response)) is not None:
            self._acknowledgements.acknowledge(queue[index].id)
            queue[index] = entry
        elif at_front:
            queue.appendleft(entry)
        else:
            queue.append(entry)

    def drop_chat(self, chat_id: int) -> list[OutboxEntry]:
        """Empty the chat's queue, and return the entries that it held."""
        queue = self._queues.get(chat_id, deque())
        entries = list(queue)
        queue.clear()
        return entries

    def drop_user(self, user_id: int) -> None:
        """Drop every queued response that is addressed to a deleted user or mentions them."""
        self.drop_chat(user_id)
        self._statuses.drop_user(user_id)
        for chat_id, queue in self._queues.items():
            entries = self.drop_chat(chat_id)
            queue.extend(entry for entry in entries if not _is_mentioned(user_id, entry.response))
        self._deleted_user_ids.add(user_id)

    def pop_drained_user_ids(self) -> set[int]:
        """Return the users passed to `drop_user` whose last response has since been sent."""
        drained_ids = {user_id for user_id in self._deleted_user_ids if user_id not in self._queues}
        self._deleted_user_ids -= drained_ids
        return drained_ids

    def migrate_chat(self, old_chat_id: int, new_chat_id: int) -> None:
        """Move a queue to the front of the new chat's. Edits of the old messages are dropped."""
        for entry in reversed(self.drop_chat(old_chat_id)):
            if not isinstance(entry.response, EditMessage):
                chat_key = entry.response.chat_key._replace(chat_id=new_chat_id)
                response = replace(entry.response, chat_key=chat_key)
                self.add_entry(replace(entry, response=response), at_front=True)

    async def _send_queue(self, chat_id: int, queue: deque[OutboxEntry]) -> None:
        try:
            while queue:
                # The entry stays queued during this wait, so that a later edit can replace it.
                if self._rate_limiter and (delay := self._rate_limiter.get_delay(chat_id)):
                    await asyncio.sleep(delay)
                    continue
                entry = queue.popleft()
                try:
                    await self._sender.send(entry.response)
                except (ChatMigrated, Forbidden) as error:
                    queue.appendleft(entry)
                    new_chat_id = error.new_chat_id if isinstance(error, ChatMigrated) else None
                    await self._handle_unavailable_chat(chat_id, new_chat_id)
                    continue
                except Exception:
                    logger.exception("a response could not be sent")
                for entry_id in (entry.id, *entry.merged_ids):
                    self._acknowledgements.acknowledge(entry_id)
        finally:
            del self._queues[chat_id]


def _find_superseded_edit(queue: deque[OutboxEntry], response: QueuedResponse) -> int | None:
    """Return the index of the entry that edits the same message as `response`, if any."""
    if isinstance(response, EditMessage):
        for index, entry in enumerate(queue):
            match entry.response:
                case EditMessage(chat_key=response.chat_key, target=response.target):
                    return index
    return None


def _is_mentioned(user_id: int, response: QueuedResponse) -> bool:
    return isinstance(response, SendMessage) and user_id in response.mentioned_user_ids
