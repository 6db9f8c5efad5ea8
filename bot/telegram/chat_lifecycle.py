"""Handles a chat that blocks or removes the bot, and a group that migrates to a new id."""

from collections.abc import Callable
from functools import partial

from bot.storage.chat_migration import ChatMigrationRepository
from bot.storage.chat_status import ChatStatusRepository
from bot.storage.outbox import OutboxRepository
from bot.storage.unit_of_work import UnitOfWork
from bot.telegram.admin_lookup import AdminLookupQueue
from bot.telegram.outbox_dispatcher import OutboxDispatcher
from bot.telegram.retry import commit_with_retry
from bot.telegram.turn_executor import TurnExecutor
from dialogs.events import NO_SENDER, BotBlocked, ChatKey


class ChatLifecycle:
    """Pauses and migrates chats. Telegram reports both by an update and by failing a send."""

    def __init__(
        self,
        chat_statuses: ChatStatusRepository,
        chat_migrations: ChatMigrationRepository,
        outbox: OutboxRepository,
        unit_of_work: UnitOfWork,
        dispatcher: OutboxDispatcher,
        admin_lookups: AdminLookupQueue,
        turns: TurnExecutor,
        clock: Callable[[], float],
        generate_seed: Callable[[], int],
    ) -> None:
        self._chat_statuses = chat_statuses
        self._chat_migrations = chat_migrations
        self._outbox = outbox
        self._unit_of_work = unit_of_work
        self._dispatcher = dispatcher
        self._admin_lookups = admin_lookups
        self._turns = turns
        self._clock = clock
        self._generate_seed = generate_seed

    async def handle_unavailable_chat(self, chat_id: int, new_chat_id: int | None) -> None:
        """After a failed send, migrate the chat to `new_chat_id`, or pause it if that is None."""
        if new_chat_id is None:
            event = BotBlocked(
                chat_key=ChatKey(chat_id),
                sender=NO_SENDER,
                timestamp=self._clock(),
                seed=self._generate_seed(),
            )
            work = partial(self.pause_chat, event)
        else:
            work = partial(self.migrate_chat, chat_id, new_chat_id)
        await commit_with_retry(self._unit_of_work, work)

    def pause_chat(self, event: BotBlocked) -> None:
        """Drop the chat's queued responses and stop sending to it, in the open transaction."""
        chat_id = event.chat_key.chat_id
        current_id = self._chat_migrations.get_current_chat_id(chat_id)
        if current_id != chat_id:  # only the group's old id is closed
            self.migrate_chat(chat_id, current_id)
            return
        self._outbox.delete_chat_entries(chat_id)
        self._unit_of_work.call_on_commit(self._dispatcher.drop_chat, chat_id)
        if self._chat_statuses.try_pause(chat_id):
            self._turns.run_event(event)

    def migrate_chat(self, old_chat_id: int, new_chat_id: int) -> None:
        """Move the group's rows and queues to `new_chat_id`, in the open transaction."""
        self._chat_migrations.migrate_chat_id(old_chat_id, new_chat_id)
        self._unit_of_work.call_on_commit(self._dispatcher.migrate_chat, old_chat_id, new_chat_id)
        self._unit_of_work.call_on_commit(self._admin_lookups.start_lookup, new_chat_id)
