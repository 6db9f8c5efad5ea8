"""The order, independence and lifetime of queued responses."""

import asyncio
import time

from bot.storage.outbox import OutboxRepository
from bot.storage.retention import OUTBOX_RETENTION_SECONDS
from bot.telegram import rate_limiter
from bot.telegram.rate_limiter import GROUP_MAX_MESSAGES
from content.chart_specs import BarChartSpec
from dialogs.events import BotBlocked, ChatKey
from dialogs.responses import ClassReportExport, EditMessage, SendExport, SendMessage
from dialogs.state import ChatState
from dialogs.turn import DeleteUser
from tests.support.waiting import wait_until

CHAT, PEER_CHAT, GROUP = ChatKey(7), ChatKey(8), ChatKey(-5)
CHART = BarChartSpec(("a", "b"), (0.5, 0.5), (0.2, 0.8), "bars")


async def test_chat_order_survives_charts_exports_and_retries(adapter, telegram, store, learner):
    telegram.inject_fault("sendMessage", 502, times=2)
    await adapter.commit_responses(
        learner,
        SendMessage(CHAT, "1"),
        SendMessage(CHAT, "2", chart=CHART),
        SendExport(CHAT, ClassReportExport("code")),
    )
    await adapter.commit_responses(learner, SendMessage(CHAT, "last"))
    await adapter.drain()

    assert learner.texts == ["1", "2", "report", "", "last"]
    assert learner.messages[3].document.content == b"1,2"
    assert OutboxRepository(store).list_entries() == []


async def test_queued_edits_are_coalesced(adapter, telegram, learner):
    edits = [EditMessage(CHAT, "card", str(number)) for number in range(1, 50)]
    await adapter.commit_responses(learner, SendMessage(CHAT, "0", message_key="card"), *edits)
    await adapter.drain()

    assert (learner.texts, telegram.call_counts["editMessageText"]) == (["49"], 1)


async def test_message_key_resolves_after_restart(adapter, learner):
    await adapter.commit_responses(learner, SendMessage(CHAT, "old", message_key="card"))
    await adapter.drain()
    await adapter.restart()
    await adapter.commit_responses(
        learner, EditMessage(CHAT, "card", "new"), EditMessage(CHAT, "unknown", "dropped")
    )
    await adapter.drain()

    assert learner.texts == ["new"]


async def test_slow_chart_and_export_delay_no_other_chat(adapter, learner, peer):
    release = asyncio.Event()

    async def render_chart(spec):
        await release.wait()
        return b"\x89PNG"

    async def build_export(request):
        await release.wait()
        return []

    adapter.render_chart, adapter.build_export = render_chart, build_export
    await adapter.commit_responses(
        learner,
        SendMessage(CHAT, "caption", chart=CHART),
        SendExport(ChatKey(9), ClassReportExport("code")),
    )
    await adapter.commit_responses(peer, SendMessage(PEER_CHAT, "text"))

    assert (await peer.read()).text == "text"
    assert learner.texts == []
    release.set()
    assert (await learner.read()).photo


async def test_blocked_chat_is_paused_until_its_next_update(adapter, telegram, learner, peer):
    await adapter.commit_responses(learner, changes=[ChatState(CHAT)])
    telegram.blocked_chat_ids.add(learner.id)
    for _ in range(2):
        await adapter.commit_responses(peer, SendMessage(CHAT, "1"), SendMessage(CHAT, "2"))
        await adapter.drain()
    assert telegram.call_counts["sendMessage"] == 1
    assert sum(isinstance(event, BotBlocked) for event in adapter.events) == 1

    telegram.blocked_chat_ids.clear()
    await adapter.commit_responses(learner, SendMessage(CHAT, "resumed"))
    await adapter.drain()
    assert learner.texts == ["resumed"]


async def test_blocking_does_not_store_deleted_user(adapter, store, learner):
    await adapter.commit_responses(learner, changes=[ChatState(CHAT)])
    await adapter.commit_responses(
        learner, SendMessage(CHAT, "deleted"), changes=[DeleteUser(learner.id)]
    )
    block_update = learner.update_factory.build_bot_removed_update()
    await adapter.drain()  # the send gets a 403
    await adapter.process(block_update)

    assert store.connection.execute("select * from chats").fetchall() == []
    assert not any(isinstance(event, BotBlocked) for event in adapter.events)


async def test_delete_user_drops_responses_to_and_about_them(adapter, telegram, learner, peer):
    await adapter.commit_responses(
        peer,
        SendMessage(CHAT, "old"),
        SendMessage(GROUP, "mention", mentioned_user_ids=(learner.id,)),
        SendMessage(GROUP, "other"),
    )
    await adapter.commit_responses(
        learner, SendMessage(CHAT, "deleted"), changes=[DeleteUser(learner.id)]
    )
    await adapter.drain()

    assert learner.texts == ["deleted"]
    assert [message.text for message in telegram.list_messages(*GROUP)] == ["other"]


async def test_restart_discards_expired_entries(adapter, store, learner):
    outbox = OutboxRepository(store)
    expiry_time = time.time() - OUTBOX_RETENTION_SECONDS
    outbox.add_entry(SendMessage(CHAT, "expired"), expiry_time - 60)
    outbox.add_entry(SendMessage(CHAT, "kept"), expiry_time + 60)
    await adapter.restart()
    await adapter.drain()

    assert (learner.texts, outbox.list_entries()) == (["kept"], [])


async def test_restart_restores_group_rate_limit(adapter, telegram, peer, monkeypatch):
    monkeypatch.setattr(rate_limiter, "CHAT_BURST_SIZE", 100)
    await adapter.restart(messages_per_second=100)
    await adapter.commit_responses(peer, *[SendMessage(GROUP, "sent")] * GROUP_MAX_MESSAGES)
    await adapter.drain()
    await adapter.restart(messages_per_second=100)
    await adapter.commit_responses(
        peer, SendMessage(GROUP, "delayed"), *[SendMessage(PEER_CHAT, "x")] * 3
    )
    await wait_until(lambda: len(peer.messages) == 3)

    assert len(telegram.list_messages(*GROUP)) == GROUP_MAX_MESSAGES
