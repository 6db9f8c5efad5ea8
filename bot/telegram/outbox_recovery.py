"""Restores the send queues and rate limits that the previous process left in the database."""

import time
from collections import Counter

from bot.storage.acknowledgements import PendingAcknowledgements
from bot.storage.outbox import OutboxEntry
from bot.storage.retention import OUTBOX_RETENTION_SECONDS
from bot.storage.sent_messages import SentMessageRepository
from bot.telegram.outbox_dispatcher import OutboxDispatcher
from bot.telegram.rate_limiter import CHAT_BURST_SIZE, GROUP_WINDOW_SECONDS, SendRateLimiter


def restore_rate_limits(
    rate_limiter: SendRateLimiter, sent_messages: SentMessageRepository, entries: list[OutboxEntry]
) -> None:
    """Count the recent sends to groups, and the first queued `entries` of each chat."""
    now = time.time()
    for chat_id, sent_at in sent_messages.list_group_sends(since=now - GROUP_WINDOW_SECONDS):
        rate_limiter.record_send(chat_id, seconds_ago=max(0.0, now - sent_at))
    # A burst of these entries may have been sent just before a crash.
    for chat_id, entry_count in Counter(entry.chat_id for entry in entries).items():
        for _ in range(min(entry_count, CHAT_BURST_SIZE)):
            rate_limiter.record_send(chat_id)


def requeue_entries(
    dispatcher: OutboxDispatcher,
    acknowledgements: PendingAcknowledgements,
    entries: list[OutboxEntry],
    now: float,
) -> None:
    """Start sending the stored `entries`, and discard those that have expired."""
    for entry in entries:
        if entry.queued_at < now - OUTBOX_RETENTION_SECONDS:
            acknowledgements.acknowledge(entry.id)
        else:
            dispatcher.add_entry(entry)
