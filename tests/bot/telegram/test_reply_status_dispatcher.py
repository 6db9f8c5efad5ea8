"""Statuses as reactions, and as merged text."""

import pytest

from bot.replay.api_validation import BotApiError
from bot.storage.outbox import OutboxRepository
from bot.telegram import reply_status_dispatcher
from bot.telegram.reply_status_dispatcher import MAX_QUEUED_REACTIONS
from dialogs.events import ChatKey
from dialogs.responses import ReplyStatus, SendMessage
from dialogs.turn import DeleteUser, TurnResult
from tests.support.mock_api import build_rate_limit_error
from tests.support.telegram_user import TelegramUser
from tests.support.waiting import wait_until

GROUP = ChatKey(-5)


@pytest.fixture
def member(telegram):
    return TelegramUser(telegram, 7, chat_id=GROUP.chat_id)


def create_statuses(telegram, count, **fields):
    """Return a status for a new message of each of the users 1 to `count`."""
    return [
        ReplyStatus(
            chat_key=GROUP,
            round_code="code",
            message_id=telegram.allocate_message_id(GROUP.chat_id),
            emoji="✍",
            sender_name=f"<{user_id}>",
            text="counted",
            mentioned_user_ids=(user_id,),
            **fields,
        )
        for user_id in range(1, count + 1)
    ]


@pytest.mark.parametrize(
    ("requires_text", "expected_texts"), [(False, []), (True, ["<1>: ✍ counted"])]
)
async def test_status_is_reaction(adapter, telegram, store, member, requires_text, expected_texts):
    await adapter.commit_responses(
        member, *create_statuses(telegram, 1, requires_text=requires_text)
    )
    await adapter.drain()

    assert (telegram.reactions, member.texts) == ({(GROUP.chat_id, 1): "✍"}, expected_texts)
    assert OutboxRepository(store).list_entries() == []


@pytest.mark.parametrize(
    "error",
    [
        BotApiError("REACTION_INVALID"),
        BotApiError("Not Found", 404),
        BotApiError("not enough rights", 403),
        build_rate_limit_error(40),
    ],
    ids=str,
)
async def test_failed_reactions_become_one_message(adapter, telegram, store, member, error):
    telegram.inject_fault("setMessageReaction", error)
    await adapter.commit_responses(member, *create_statuses(telegram, 3))
    await adapter.drain()

    assert member.texts == ["<1>, <2>, <3>: ✍ counted"]
    assert telegram.call_counts["setMessageReaction"] == 1
    assert OutboxRepository(store).list_entries() == []


async def test_reply_to_text_status_has_round_key(adapter, telegram, member):
    await adapter.commit_responses(member, *create_statuses(telegram, 1, requires_text=True))
    await adapter.drain()
    adapter.handle_event = lambda event: TurnResult()
    await adapter.process(member.update_factory.build_text_update("0.5", member.messages[0]))

    assert adapter.events[-1].reply_to_key.startswith("code:")


async def test_burst_overflows_to_text_and_delays_no_message(adapter, telegram, member):
    await adapter.restart(messages_per_second=30)
    statuses = create_statuses(telegram, MAX_QUEUED_REACTIONS + 2)
    await adapter.commit_responses(member, *statuses, SendMessage(GROUP, "reveal"))
    await wait_until(lambda: len(member.messages) == 2)

    assert sorted(member.texts) == ["<21>, <22>: ✍ counted", "reveal"]
    assert len(telegram.reactions) < MAX_QUEUED_REACTIONS


async def test_text_waits_for_interval(adapter, telegram, member, monkeypatch):
    monkeypatch.setattr(reply_status_dispatcher, "REACTION_INTERVAL_SECONDS", 0)
    monkeypatch.setattr(reply_status_dispatcher, "TEXT_INTERVAL_SECONDS", 3600)
    await adapter.restart(messages_per_second=30)
    await adapter.commit_responses(member, *create_statuses(telegram, 5, requires_text=True))
    await wait_until(lambda: len(telegram.reactions) == 5 and member.messages)
    assert len(member.messages) == 1

    await adapter.restart()  # the waiting statuses are stored
    await adapter.drain()
    assert all(f"<{user_id}>" in "".join(member.texts) for user_id in range(1, 6))


async def test_deleted_user_is_not_named(adapter, telegram, member):
    telegram.allowed_reactions[GROUP.chat_id] = set()
    await adapter.commit_responses(member, *create_statuses(telegram, 2))
    await adapter.commit_responses(member, changes=[DeleteUser(1)])
    await adapter.drain()

    assert member.texts == ["<2>: ✍ counted"]


@pytest.mark.parametrize("restarts", [False, True])
async def test_migration_reacts_to_no_other_message(adapter, telegram, member, restarts):
    telegram.allocate_message_id(-1005)
    await adapter.commit_responses(member, *create_statuses(telegram, 1))
    await adapter.process(*member.update_factory.build_migration_updates(-1005))
    if restarts:
        await adapter.restart()
    await adapter.drain()

    member.move_to_chat(-1005)
    assert (telegram.reactions, member.texts) == ({}, ["<1>: ✍ counted"])
