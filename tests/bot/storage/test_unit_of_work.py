import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.storage.acknowledgements import PendingAcknowledgements
from bot.storage.outbox import OutboxRepository
from bot.storage.sent_messages import SentMessageRepository
from bot.storage.unit_of_work import CommitError, UnitOfWork
from dialogs.events import ChatKey
from dialogs.responses import SendMessage


@pytest.fixture
def outbox(store):
    return OutboxRepository(store)


@pytest.fixture
def acknowledgements(store, outbox):
    return PendingAcknowledgements(outbox, SentMessageRepository(store))


@pytest.fixture
def unit_of_work(store, acknowledgements):
    return UnitOfWork(store, acknowledgements, clock=lambda: 1)


async def test_callbacks_follow_outcome_of_their_transaction(unit_of_work):
    calls = []

    def register_callbacks(label):
        unit_of_work.call_on_commit(calls.append, f"commit {label}")
        unit_of_work.call_on_rollback(lambda: calls.append(f"rollback {label}"))

    def fail():
        register_callbacks(1)
        raise ValueError

    with pytest.raises(ValueError):
        await unit_of_work.commit(fail)
    await unit_of_work.commit(lambda: register_callbacks(2))

    assert calls == ["rollback 1", "commit 2"]


async def test_acknowledgements_survive_locked_database(
    store, outbox, acknowledgements, unit_of_work
):
    acknowledgements.acknowledge(outbox.add_entry(SendMessage(ChatKey(7), "text"), 1).id)
    with closing(sqlite3.connect(store.path)) as other_connection:
        other_connection.execute("begin immediate")
        with pytest.raises(CommitError):
            await unit_of_work.commit()
    assert (unit_of_work.is_failing, len(outbox.list_entries())) == (True, 1)

    await unit_of_work.commit()
    assert (unit_of_work.is_failing, outbox.list_entries()) == (False, [])
    assert acknowledgements.is_empty()


async def test_commit_waits_while_writes_are_suspended(unit_of_work):
    calls = []
    with unit_of_work.suspend_writes():
        commit = asyncio.create_task(unit_of_work.commit(lambda: calls.append("work")))
        await asyncio.sleep(0)
        assert calls == []
    await commit

    assert calls == ["work"]
