"""Looks up admin rights between transactions, while the group's updates wait in the inbox."""

import asyncio
import logging
from functools import partial

from msgspec.structs import replace
from telegram import (
    Bot,
    ChatMember,
    ChatMemberAdministrator,
    ChatMemberMember,
    ChatMemberOwner,
    User,
)
from telegram.error import BadRequest, TelegramError

from bot.storage.inbox import DeferredUpdate, InboxRepository, IncomingUpdate
from bot.storage.unit_of_work import UnitOfWork
from bot.telegram.background_tasks import BackgroundTasks
from bot.telegram.decoding import DECODE_ERRORS
from bot.telegram.retry import commit_with_retry
from bot.telegram.turn_executor import TurnExecutor
from dialogs import machine
from dialogs.events import CommandMessage, Event
from dialogs.turn import StateReader

logger = logging.getLogger(__name__)

LOOKUP_TIMEOUT_SECONDS = 5
_ADMIN_STATUSES = (ChatMember.OWNER, ChatMember.ADMINISTRATOR)

type MembersById = dict[int, ChatMember | None]  # None if the lookup failed


class AdminLookupQueue:
    """Defers an update that needs a lookup, and its group's later updates to keep their order.

    Until `lessons_loaded` is set, it also defers every update of a group that can see uploads.
    """

    def __init__(
        self,
        bot: Bot,
        store: StateReader,
        inbox: InboxRepository,
        unit_of_work: UnitOfWork,
        turns: TurnExecutor,
        tasks: BackgroundTasks,
        lessons_loaded: asyncio.Event,
    ) -> None:
        self._bot = bot
        self._store = store
        self._inbox = inbox
        self._unit_of_work = unit_of_work
        self._turns = turns
        self._tasks = tasks
        self._lessons_loaded = lessons_loaded
        self._active_chat_ids: set[int] = set()

    def should_defer(self, chat_id: int, event: Event) -> bool:
        return (
            _requires_lookup(event)
            or machine.names_members(event)
            or self._awaits_lessons(chat_id)
            or self._inbox.has_deferred_updates(chat_id)
        )

    def defer_update(self, update: IncomingUpdate, event: Event, chat_id: int) -> None:
        """Store `update` with `event` in the open transaction, and start the lookup on commit."""
        self._inbox.defer_update(chat_id, event.sender.id, replace(update, event=event))
        self._unit_of_work.call_on_commit(self.start_lookup, chat_id)

    def start_lookup(self, chat_id: int) -> None:
        """Start a task that processes the chat's deferred updates, unless one is running."""
        if chat_id not in self._active_chat_ids:
            self._active_chat_ids.add(chat_id)
            self._tasks.start(self._process_deferred_updates(chat_id))

    def resume_lookups(self) -> None:
        """Start processing the updates that the previous process left in the inbox."""
        for chat_id in self._inbox.list_chat_ids():
            if chat_id < 0:
                self.start_lookup(chat_id)

    def _awaits_lessons(self, chat_id: int) -> bool:
        if self._lessons_loaded.is_set():
            return False
        settings = self._store.get_group_settings(chat_id)
        return bool(settings and settings.class_code)

    async def _process_deferred_updates(self, chat_id: int) -> None:
        try:
            if self._awaits_lessons(chat_id):
                await self._lessons_loaded.wait()
            while batch := _cut_batch(self._inbox.list_deferred_updates(chat_id)):
                events = [deferred.update.event for deferred in batch if deferred.update.event]
                named_ids = []
                if any(map(machine.names_members, events)):
                    named_ids = machine.list_named_user_ids(self._store, chat_id)
                user_ids = {event.sender.id for event in events if _requires_lookup(event)}
                user_ids.update(named_ids)
                lookups = (self._fetch_member(chat_id, user_id) for user_id in user_ids)
                members = dict(zip(user_ids, await asyncio.gather(*lookups), strict=True))
                hidden_ids = tuple(each for each in named_ids if _may_be_anonymous(members[each]))
                work = partial(self._run_batch, chat_id, batch, members, hidden_ids)
                await commit_with_retry(self._unit_of_work, work)
        finally:
            self._active_chat_ids.discard(chat_id)

    async def _fetch_member(self, chat_id: int, user_id: int) -> ChatMember | None:
        """Return the user's status in the chat, or None if the lookup fails."""
        try:
            async with asyncio.timeout(LOOKUP_TIMEOUT_SECONDS):
                try:
                    return await self._bot.get_chat_member(chat_id, user_id)
                except BadRequest:  # a group can hide its members from a bot that is not an admin
                    admins = await self._bot.get_chat_administrators(chat_id)
                    member = ChatMemberMember(User(user_id, "", is_bot=False))
                    return next((admin for admin in admins if admin.user.id == user_id), member)
        except (TelegramError, TimeoutError, *DECODE_ERRORS) as error:
            logger.warning("could not look up a member's rights: %s", type(error).__name__)
            return None

    def _run_batch(
        self,
        chat_id: int,
        batch: list[DeferredUpdate],
        members: MembersById,
        hidden_user_ids: tuple[int, ...],
    ) -> None:
        for deferred in batch:
            if (event := deferred.update.event) and self._inbox.try_remove(chat_id, deferred):
                if _requires_lookup(event):
                    member = members[event.sender.id]
                    is_admin = None if member is None else member.status in _ADMIN_STATUSES
                    event = replace(event, sender=replace(event.sender, is_admin=is_admin))
                if isinstance(event, CommandMessage):
                    event = replace(event, hidden_user_ids=hidden_user_ids)
                self._turns.run_update(deferred.update, event, chat_id)


def _cut_batch(batch: list[DeferredUpdate]) -> list[DeferredUpdate]:
    """Cut `batch` before a later update that names members, since a reveal can change which."""
    for index, deferred in enumerate(batch):
        if index and deferred.update.event and machine.names_members(deferred.update.event):
            return batch[:index]
    return batch


def _may_be_anonymous(member: ChatMember | None) -> bool:
    # An admin who is hidden from the bot would be reported as not in the chat.
    if member is None or member.status == ChatMember.LEFT:
        return True
    return isinstance(member, ChatMemberOwner | ChatMemberAdministrator) and member.is_anonymous


def _requires_lookup(event: Event) -> bool:
    return not event.sender.is_anonymous and machine.requires_admin_check(event)
