"""Builds the adapter's objects, and runs them.

An update takes this route:

    Poller or WebhookServer -> UpdateProcessor (UpdateParser, Throttler)
    in one transaction:     -> TurnExecutor -> TurnRunner -> ResponseQueue
    after the commit:       -> OutboxDispatcher -> MessageSender -> ChatCaller -> telegram.Bot
"""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

from telegram import Bot

from bot.health import Heartbeat
from bot.reports.class_upgrade import upgrade_stored_classes
from bot.storage.acknowledgements import PendingAcknowledgements
from bot.storage.chat_migration import ChatMigrationRepository
from bot.storage.chat_status import ChatStatusRepository
from bot.storage.inbox import InboxRepository
from bot.storage.outbox import OutboxEntry, OutboxRepository
from bot.storage.record_signing import sign_records
from bot.storage.sent_messages import SentMessageRepository
from bot.storage.state_repository import StateRepository
from bot.storage.unit_of_work import UnitOfWork
from bot.telegram.admin_lookup import AdminLookupQueue
from bot.telegram.background_tasks import BackgroundTasks
from bot.telegram.callback_answers import CallbackAnswerSender
from bot.telegram.chart_cache import ChartRenderer, FileIdCache, PngCache
from bot.telegram.chat_caller import ChatCaller
from bot.telegram.chat_lifecycle import ChatLifecycle
from bot.telegram.client import set_command_menus
from bot.telegram.maintenance import MaintenanceTask
from bot.telegram.outbox_dispatcher import OutboxDispatcher
from bot.telegram.outbox_recovery import requeue_entries, restore_rate_limits
from bot.telegram.polling import Poller
from bot.telegram.rate_limiter import SendRateLimiter
from bot.telegram.reply_status_dispatcher import ReplyStatusDispatcher
from bot.telegram.response_queue import ResponseQueue
from bot.telegram.sender import ExportBuilder, MessageSender
from bot.telegram.settings import WebhookSettings
from bot.telegram.slow_turns import SlowTurnQueue
from bot.telegram.throttling import Throttler
from bot.telegram.timers import TimerScheduler
from bot.telegram.turn_executor import TurnExecutor
from bot.telegram.update_parser import RawUpdate, UpdateParser
from bot.telegram.update_processor import UpdateProcessor
from bot.telegram.uploads import CheckRunner, UploadService
from bot.telegram.webhook import WebhookServer
from bot.turn_runner import EventHandler, TurnRunner
from content.course import Course
from dialogs import machine
from dialogs.events import Event
from dialogs.turn import StateReader, TurnResult

# Time limits at shutdown. Responses that are still queued afterwards are sent at the next start.
QUEUE_DRAIN_SECONDS = 5
CALL_DRAIN_SECONDS = 3


class Application:
    """The running adapter. `serve` calls `run`; replay and tests drive it one step at a time."""

    def __init__(
        self,
        bot: Bot,
        receiver: Poller | WebhookServer,
        processor: UpdateProcessor,
        timers: TimerScheduler,
        maintenance: MaintenanceTask,
        caller: ChatCaller,
        tasks: BackgroundTasks,
        heartbeat: Heartbeat,
    ) -> None:
        self._bot = bot
        self._receiver = receiver
        self._processor = processor
        self._timers = timers
        self._maintenance = maintenance
        self._caller = caller
        self._tasks = tasks
        self._heartbeat = heartbeat

    async def run(self) -> None:
        """Serve until cancelled, and then send what can be sent within the time limits."""
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._receiver.run())
                group.create_task(set_command_menus(self._bot))
                group.create_task(self._timers.run(self._receiver.is_caught_up))
                group.create_task(self._maintenance.run(self._receiver.is_caught_up))
        except asyncio.CancelledError:
            await self._receiver.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._tasks.join(), QUEUE_DRAIN_SECONDS)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._caller.drain(), CALL_DRAIN_SECONDS)
            raise
        finally:
            self._heartbeat.delete()
            await self.close()

    async def process_updates(self, raw_updates: Iterable[RawUpdate]) -> None:
        """Commit one batch. Its responses are sent in the background."""
        await self._processor.commit_batch(self._processor.parse_updates(raw_updates))

    async def fire_due_timers(self) -> None:
        await self._timers.fire_due_timers()

    async def wait_until_idle(self) -> None:
        """Wait until no response is queued and no update is deferred."""
        await self._tasks.join()

    async def close(self) -> None:
        """Cancel all sends and lookups, and record which responses have been sent."""
        await self._tasks.cancel()
        await self._maintenance.flush_acknowledgements()


def build_application(
    course: Course,
    store: StateRepository,
    bot: Bot,
    *,
    render_chart: ChartRenderer,
    build_export: ExportBuilder,
    check_upload: CheckRunner,
    clock: Callable[[], float],
    generate_seed: Callable[[], int],
    messages_per_second: float = 0,
    webhook: WebhookSettings | None = None,
    handle_event: EventHandler = machine.handle_event,
) -> Application:
    """Build every object of the adapter, and resume the work that the last process left stored.

    `bot` must be initialized, and the caller closes it and `store`. If `messages_per_second` is 0,
    there are no rate limits. If `webhook` is None, `Application.run` polls.
    """
    # Storage
    sign_records(store, course)
    upgrade_stored_classes(store, course, clock())
    inbox = InboxRepository(store)
    outbox = OutboxRepository(store)
    sent_messages = SentMessageRepository(store)
    chat_statuses = ChatStatusRepository(store)
    chat_migrations = ChatMigrationRepository(store)
    acknowledgements = PendingAcknowledgements(outbox, sent_messages)
    unit_of_work = UnitOfWork(store, acknowledgements, clock)

    # Sending
    async def handle_unavailable_chat(chat_id: int, new_chat_id: int | None) -> None:
        # `lifecycle` depends on the dispatcher, so it is looked up when a send fails.
        await lifecycle.handle_unavailable_chat(chat_id, new_chat_id)

    def enqueue_message(entry: OutboxEntry) -> None:
        dispatcher.add_entry(entry)

    tasks = BackgroundTasks()
    rate_limiter = SendRateLimiter(messages_per_second) if messages_per_second else None
    caller = ChatCaller(bot, rate_limiter, acknowledgements)
    sender = MessageSender(
        bot, caller, acknowledgements, PngCache(render_chart), FileIdCache(), build_export
    )
    statuses = ReplyStatusDispatcher(
        bot, acknowledgements, tasks, enqueue_message, is_rate_limited=rate_limiter is not None
    )
    dispatcher = OutboxDispatcher(
        sender, statuses, rate_limiter, acknowledgements, tasks, handle_unavailable_chat
    )
    callback_answers = CallbackAnswerSender(bot, tasks)
    responses = ResponseQueue(outbox, chat_statuses, unit_of_work, dispatcher, callback_answers)
    throttler = Throttler(rate_limiter, responses, callback_answers)

    # Turns
    def handle_with_backpressure(course: Course, reader: StateReader, event: Event) -> TurnResult:
        return throttler.apply_backpressure(event, handle_event(course, reader, event))

    turns = TurnExecutor(TurnRunner(course, store, handle_with_backpressure), throttler, responses)
    uploads = UploadService(bot, store, check_upload)
    loaded = uploads.lessons_loaded
    timers = TimerScheduler(store, unit_of_work, turns, clock, generate_seed, loaded)
    admin_lookups = AdminLookupQueue(bot, store, inbox, unit_of_work, turns, tasks, loaded)
    slow_turns = SlowTurnQueue(inbox, unit_of_work, turns, tasks, uploads)
    lifecycle = ChatLifecycle(
        chat_statuses,
        chat_migrations,
        outbox,
        unit_of_work,
        dispatcher,
        admin_lookups,
        turns,
        clock,
        generate_seed,
    )
    maintenance = MaintenanceTask(
        store, unit_of_work, acknowledgements, dispatcher, throttler, turns
    )

    # Receiving
    processor = UpdateProcessor(
        parser=UpdateParser(bot.id, bot.username, clock, generate_seed),
        throttler=throttler,
        inbox=inbox,
        chat_statuses=chat_statuses,
        chat_migrations=chat_migrations,
        sent_messages=sent_messages,
        unit_of_work=unit_of_work,
        responses=responses,
        turns=turns,
        admin_lookups=admin_lookups,
        slow_turns=slow_turns,
        lifecycle=lifecycle,
        clock=clock,
    )
    assert store.path is not None, "the heartbeat is a file beside the database"
    heartbeat = Heartbeat(store.path)
    receiver: Poller | WebhookServer
    if webhook:
        receiver = WebhookServer(bot, processor, unit_of_work, dispatcher, heartbeat, webhook)
    else:
        receiver = Poller(bot, processor, unit_of_work, dispatcher, heartbeat)

    # Recovery
    entries = outbox.list_entries()
    if rate_limiter:
        restore_rate_limits(rate_limiter, sent_messages, entries)
    requeue_entries(dispatcher, acknowledgements, entries, clock())
    admin_lookups.resume_lookups()
    slow_turns.resume_turns()
    uploads.start_loading(tasks)

    return Application(bot, receiver, processor, timers, maintenance, caller, tasks, heartbeat)
