"""Which events reach the dialog layer, and in what order."""

import time

import pytest

from bot.replay.api_objects import build_user_json
from bot.replay.api_validation import BotApiError
from dialogs.events import BotAdded, BotBlocked, ChatKey, CommandMessage, TimerFired
from dialogs.responses import Button, SendMessage
from dialogs.state import Score
from dialogs.turn import Timer, TurnResult
from dialogs.views.notices import APOLOGY
from tests.support.telegram_user import TelegramUser

GROUP = ChatKey(-5)


@pytest.fixture
def member(telegram):
    return TelegramUser(telegram, 7, chat_id=GROUP.chat_id)


def summarize_events(adapter):
    """Return the name of each command, and the type of each other event."""
    return [
        event.name if isinstance(event, CommandMessage) else type(event) for event in adapter.events
    ]


def raise_error(event):
    raise ValueError


async def test_admin_lookup_defers_only_its_group(adapter, telegram, store, member, peer):
    telegram.admins.add((GROUP.chat_id, member.id))
    store.set_timer(Timer(GROUP, "timer", time.time()))
    await adapter.process(
        member.update_factory.build_text_update("/reveal"),
        member.update_factory.build_text_update("/help"),
        peer.update_factory.build_text_update("/next"),
    )
    await adapter.fire_due_timers()
    assert summarize_events(adapter) == ["next"]

    await adapter.drain()
    await adapter.fire_due_timers()
    assert summarize_events(adapter) == ["next", "reveal", "help", TimerFired]
    assert adapter.events[1].sender.is_admin is True


async def test_deferred_update_survives_restart(adapter, member):
    await adapter.process(member.update_factory.build_text_update("/reveal"))
    await adapter.stop()
    assert adapter.events == []

    adapter.start()
    await adapter.drain()
    assert [(event.name, event.sender.is_admin) for event in adapter.events] == [("reveal", False)]


@pytest.mark.parametrize("effect", [500, "malformed_result"])
async def test_failed_admin_lookup_leaves_rights_unknown(adapter, telegram, member, effect):
    telegram.inject_fault("getChatMember", effect)
    await adapter.process(member.update_factory.build_text_update("/reveal"))
    await adapter.drain()

    assert [event.sender.is_admin for event in adapter.events] == [None]


@pytest.mark.parametrize(
    ("status", "expected"), [("creator", True), ("administrator", True), ("restricted", False)]
)
async def test_admin_lookup_accepts_member_without_rights_fields(
    adapter, telegram, member, monkeypatch, status, expected
):
    result = {"status": status, "user": build_user_json(member.id, "Member")}
    monkeypatch.setattr(telegram, "call", lambda method, parameters: result)
    await adapter.process(member.update_factory.build_text_update("/reveal"))
    await adapter.drain()

    assert [event.sender.is_admin for event in adapter.events] == [expected]


@pytest.mark.parametrize(
    ("effect", "expected_hidden_ids"),
    [(None, (12,)), (BotApiError("CHAT_ADMIN_REQUIRED"), (12,)), (500, (11, 12, 13))],
)
async def test_leaderboard_hides_scorers_who_may_be_anonymous_admins(
    adapter, telegram, member, effect, expected_hidden_ids
):
    telegram.admins |= {(GROUP.chat_id, member.id), (GROUP.chat_id, 11)}
    telegram.anonymous_admins.add((GROUP.chat_id, 12))
    telegram.inject_fault("getChatMember", effect)
    scores = [Score(GROUP.chat_id, user_id, "Name", 2) for user_id in (11, 12, 13)]
    adapter.handle_event = lambda event: TurnResult(scores)
    # The scores are first stored by the reveal, in the same batch.
    await adapter.process(
        *map(member.update_factory.build_text_update, ["/reveal", "/leaderboard"])
    )
    await adapter.drain()

    reveal, leaderboard = adapter.events
    assert reveal.sender.is_admin is (None if effect == 500 else True)
    assert leaderboard.hidden_user_ids == expected_hidden_ids


async def test_bot_added_fires_once_per_addition(adapter, member):
    factory = member.update_factory
    await adapter.process(
        *factory.build_bot_added_updates(),
        factory.build_bot_removed_update(),
        *reversed(factory.build_bot_added_updates()),
    )

    assert summarize_events(adapter) == [BotAdded, BotBlocked, BotAdded]


async def test_migration_is_not_removal_or_addition(adapter, member):
    old_factory = member.update_factory
    await adapter.process(
        *old_factory.build_bot_added_updates(), *old_factory.build_migration_updates(-1005)
    )
    member.move_to_chat(-1005)
    await adapter.process(
        old_factory.build_bot_removed_update(), *member.update_factory.build_bot_added_updates()
    )

    assert summarize_events(adapter) == [BotAdded]


async def test_group_text_requires_reply_to_keyed_message(adapter, member):
    await adapter.commit_responses(
        member, SendMessage(GROUP, "card", message_key="r1"), SendMessage(GROUP, "other")
    )
    await adapter.drain()
    adapter.handle_event = lambda event: TurnResult()
    await adapter.process(
        *(
            member.update_factory.build_text_update("0.5", parent)
            for parent in (*member.messages, None)
        )
    )

    assert [event.reply_to_key for event in adapter.events[1:]] == ["r1"]


@pytest.mark.parametrize(
    ("handle_event", "expected_text"), [(lambda event: TurnResult(), ""), (raise_error, APOLOGY)]
)
async def test_callback_query_is_always_answered(adapter, learner, handle_event, expected_text):
    await adapter.commit_responses(
        learner, SendMessage(ChatKey(7), "card", ((Button("Go", "go"),),))
    )
    update = learner.update_factory.build_button_press_update(await learner.read(), "go")
    adapter.handle_event = handle_event
    await adapter.process(update)

    assert (await learner.wait_for_callback_answer(update)).text == expected_text


async def test_failed_timer_does_not_repeat(adapter, store):
    adapter.handle_event = raise_error
    store.set_timer(Timer(GROUP, "timer", 1))
    await adapter.fire_due_timers()

    assert summarize_events(adapter) == [TimerFired]
    assert store.get_next_due_timer(time.time()) is None
