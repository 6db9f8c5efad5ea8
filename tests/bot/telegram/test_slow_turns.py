"""A slow /solve waits for a thread, and no other chat waits for it."""

import pytest

from dialogs import machine
from tests.support.telegram_user import TelegramUser

SLOW_COMMAND = "/solve beta a=1 b=1 k=6 n=38 vs k=13 n=48 ask=hdi(x1/x2,0.9)"


@pytest.fixture
def completed(adapter, course, store):
    """The name of each command whose turn has run to its end, in order."""
    names = []

    def handle_event(event):
        result = machine.handle_event(course, store, event)
        names.append(event.name)
        return result

    adapter.handle_event = handle_event
    return names


async def test_slow_turn_defers_only_its_chat(adapter, telegram, peer, completed):
    other = TelegramUser(telegram, peer.id + 1)
    await adapter.process(
        peer.update_factory.build_text_update(SLOW_COMMAND),
        peer.update_factory.build_text_update("/progress"),
        other.update_factory.build_text_update("/help"),
    )
    assert completed == ["help"]

    await adapter.drain()
    await adapter.process(peer.update_factory.build_text_update("/privacy"))
    assert completed == ["help", "solve", "progress", "privacy"]


async def test_slow_turn_survives_restart(adapter, peer, completed):
    command = SLOW_COMMAND.replace("k=6", "k=7")  # the other test's result is cached
    await adapter.process(peer.update_factory.build_text_update(command))
    await adapter.stop()
    assert completed == []

    adapter.start()
    await adapter.drain()
    assert completed == ["solve"]


async def test_quick_comparison_is_not_deferred(adapter, peer, completed):
    await adapter.process(peer.update_factory.build_text_update(SLOW_COMMAND.partition(" ask")[0]))
    assert completed == ["solve"]
