"""Processes a batch of updates in one transaction, for polling, the webhook and replay."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec.structs import replace

from bot.storage.chat_migration import ChatMigrationRepository
from bot.storage.chat_status import ChatStatusRepository
from bot.storage.inbox import InboxRepository, IncomingUpdate
from bot.storage.sent_messages import SentMessageRepository
from bot.storage.unit_of_work import CommitError, UnitOfWork
from bot.telegram.admin_lookup import AdminLookupQueue
from bot.telegram.chat_lifecycle import ChatLifecycle
from bot.telegram.response_queue import ResponseQueue
from bot.telegram.retry import commit_with_retry
from bot.telegram.slow_turns import SlowTurnQueue
from bot.telegram.throttling import Throttler
from bot.telegram.turn_executor import TurnExecutor
from bot.telegram.update_parser import RawUpdate, UpdateParser
from dialogs.events import BotAdded, BotBlocked, MessageEdited, TextMessage


class UpdateProcessor:
    """Deduplicates updates, and routes each to a turn, an admin lookup or the chat lifecycle."""

    def __init__(
        self,
        *,
        parser: UpdateParser,
        throttler: Throttler,
        inbox: InboxRepository,
        chat_statuses: ChatStatusRepository,
        chat_migrations: ChatMigrationRepository,
        sent_messages: SentMessageRepository,
        unit_of_work: UnitOfWork,
        responses: ResponseQueue,
        turns: TurnExecutor,
        admin_lookups: AdminLookupQueue,
        slow_turns: SlowTurnQueue,
        lifecycle: ChatLifecycle,
        clock: Callable[[], float],
    ) -> None:
        self._parser = parser
        self._throttler = throttler
        self._inbox = inbox
        self._chat_statuses = chat_statuses
        self._chat_migrations = chat_migrations
        self._sent_messages = sent_messages
        self._unit_of_work = unit_of_work
        self._responses = responses
        self._turns = turns
        self._admin_lookups = admin_lookups
        self._slow_turns = slow_turns
        self._lifecycle = lifecycle
        self._clock = clock

    def parse_updates(self, raw_updates: Iterable[RawUpdate]) -> list[IncomingUpdate]:
        """Parse and throttle a batch. This is done once, however often its commit is retried."""
        return [self._throttler.throttle_update(self._parser.parse(raw)) for raw in raw_updates]

    async def commit_batch(self, updates: Sequence[IncomingUpdate]) -> None:
        """Process `updates`, retrying for as long as the database is not writable."""
        await commit_with_retry(self._unit_of_work, partial(self._process_batch, updates))

    async def try_commit_batch(self, updates: Sequence[IncomingUpdate]) -> bool:
        """Process `updates`. Return False, with nothing stored, if the database is not writable."""
        try:
            await self._unit_of_work.commit(partial(self._process_batch, updates))
        except CommitError:
            return False
        return True

    def _process_batch(self, updates: Sequence[IncomingUpdate]) -> None:
        now = self._clock()
        for update in updates:
            if not update.chat_id or update.update_id is None:
                self._responses.enqueue_callback_answer(update.callback_query_id)
            elif self._inbox.try_mark_seen(update.update_id, update.digest, now):
                self._process_update(update)

    def _process_update(self, update: IncomingUpdate) -> None:
        event, chat_id = update.event, update.chat_id
        if update.new_chat_id:
            self._lifecycle.migrate_chat(chat_id, update.new_chat_id)
            return
        if isinstance(event, BotBlocked):
            self._lifecycle.pause_chat(event)
            return
        if chat_id < 0:
            chat_id = self._chat_migrations.get_current_chat_id(chat_id)
        self._chat_statuses.resume(chat_id)
        if event is None:
            return
        # Telegram reports that the bot was added in both a message and a membership change.
        if isinstance(event, BotAdded) and not self._chat_statuses.try_mark_joined(chat_id):
            return
        if isinstance(event, TextMessage | MessageEdited) and update.reply_to_message_id:
            message_key = self._sent_messages.get_message_key(chat_id, update.reply_to_message_id)
            if chat_id < 0 and message_key is None:  # not a reply to one of the bot's questions
                return
            event = replace(event, reply_to_key=message_key)
        if chat_id > 0:
            self._slow_turns.run_or_defer(update, event, chat_id)
        elif self._admin_lookups.should_defer(chat_id, event):
            self._admin_lookups.defer_update(update, event, chat_id)
        else:
            self._turns.run_update(update, event, chat_id)
