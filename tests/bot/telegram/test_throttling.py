"""Backpressure on a group whose send queue is long."""

import sqlite3

import pytest

from bot.storage.outbox import OutboxRepository
from bot.telegram.throttling import MAX_GROUP_BACKLOG, MAX_GROUP_BACKLOG_READ_ONLY
from dialogs.events import ChatKey
from dialogs.responses import Button, CallbackAnswer, ReplyStatus, SendMessage
from dialogs.state import GroupSettings
from dialogs.turn import TurnResult
from dialogs.views.notices import SLOW_DOWN
from tests.support.telegram_user import TelegramUser

GROUP = ChatKey(-5)
SETTINGS = GroupSettings(GROUP.chat_id)


@pytest.fixture
def members(telegram):
    return [TelegramUser(telegram, user_id, chat_id=GROUP.chat_id) for user_id in range(100, 200)]


@pytest.fixture
async def card(adapter, members):
    """A message with a key and a button. The adapter has rate limits once it is sent."""
    response = SendMessage(GROUP, "card", ((Button("Go", "go"),),), message_key="card")
    await adapter.commit_responses(members[0], response)
    await adapter.drain()
    await adapter.restart(messages_per_second=30)
    adapter.events.clear()
    return members[0].messages[0]


async def send_commands(adapter, members, changes):
    adapter.handle_event = lambda event: TurnResult(changes, [SendMessage(GROUP, "response")])
    await adapter.process(*(member.update_factory.build_text_update("/help") for member in members))


@pytest.mark.parametrize(
    ("changes", "expected_backlog"),
    [((), MAX_GROUP_BACKLOG_READ_ONLY), ([SETTINGS], MAX_GROUP_BACKLOG)],
)
@pytest.mark.parametrize("first_batch_size", [0, 5])
async def test_group_backlog_is_bounded(
    adapter, store, members, card, changes, expected_backlog, first_batch_size
):
    await send_commands(adapter, members[:first_batch_size], changes)
    await send_commands(adapter, members[first_batch_size:], changes)

    assert len(OutboxRepository(store).list_entries()) == expected_backlog


async def test_full_group_rejects_only_button_presses_that_post(adapter, members, card):
    await send_commands(adapter, members, [SETTINGS])
    posting_press, silent_press = (
        member.update_factory.build_button_press_update(card, "go") for member in members[:2]
    )
    await adapter.process(posting_press)
    adapter.handle_event = lambda event: TurnResult([SETTINGS], [CallbackAnswer("saved")])
    await adapter.process(silent_press)

    assert (await members[0].wait_for_callback_answer(posting_press)).text == SLOW_DOWN
    assert (await members[1].wait_for_callback_answer(silent_press)).text == "saved"


async def test_full_group_records_typed_answer_and_its_status(adapter, store, members, card):
    await send_commands(adapter, members, [SETTINGS])
    changed_settings = GroupSettings(GROUP.chat_id, round_count=1)
    status = ReplyStatus(chat_key=GROUP, round_code="card", emoji="✍", sender_name="", text="x")
    adapter.handle_event = lambda event: TurnResult([changed_settings], [status])
    await adapter.process(members[0].update_factory.build_text_update("0.5", card))

    assert store.get_group_settings(GROUP.chat_id) == changed_settings
    assert OutboxRepository(store).list_entries()[-1].response == status


async def test_queue_delay_counts_uncommitted_messages(adapter, members, card):
    await send_commands(adapter, members[:3], [SETTINGS])

    assert [event.queue_delay for event in adapter.events] == [0, 1, 2]


async def test_rollback_resets_uncommitted_count(adapter, store, members, card):
    def handle_event(event):
        if len(adapter.events) == 3:  # the first attempt's last turn
            raise sqlite3.OperationalError("database or disk is full")
        return TurnResult(responses=[SendMessage(GROUP, "response")])

    adapter.handle_event = handle_event
    await adapter.process(
        *(member.update_factory.build_text_update("/help") for member in members[:3])
    )

    assert [event.queue_delay for event in adapter.events] == [0, 1, 2] * 2
    assert len(OutboxRepository(store).list_entries()) == 3
