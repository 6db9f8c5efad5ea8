import asyncio
import time

import pytest

from bot.export_messages import DocumentPart, TextPart
from bot.telegram.application import build_application
from bot.telegram.client import create_bot
from bot.telegram.request import AiohttpRequest
from dialogs.turn import TurnResult


async def render_stub_chart(spec):
    return b"\x89PNG" + repr(spec).encode()


async def build_stub_export(request):
    return [TextPart("report"), DocumentPart("a.csv", b"1,2")]


class AdapterHarness:
    """The real application against the mock Bot API, with stubs that a test can replace."""

    def __init__(self, telegram, store, bot):
        self.handle_event = lambda event: TurnResult()
        self.render_chart = render_stub_chart
        self.build_export = build_stub_export
        self.check_upload = None
        self.events = []
        self._telegram, self._store, self._bot = telegram, store, bot
        self._application = None

    def start(self, messages_per_second=0):
        self._application = build_application(
            None,
            self._store,
            self._bot,
            render_chart=lambda spec: self.render_chart(spec),
            build_export=lambda request: self.build_export(request),
            check_upload=lambda request: self.check_upload(request),
            clock=time.time,
            generate_seed=lambda: 1,
            messages_per_second=messages_per_second,
            handle_event=self._record_and_handle_event,
        )

    async def stop(self):
        await self._application.close()

    async def restart(self, messages_per_second=0):
        await self.stop()
        self.start(messages_per_second)

    async def process(self, *updates):
        """Commit `updates` as one batch. No send starts until the test next yields."""
        await self._application.process_updates([self._telegram.push(update) for update in updates])

    async def commit_responses(self, user, *responses, changes=()):
        """Commit a command from `user` whose turn has `responses` and `changes`."""
        self.handle_event = lambda event: TurnResult(changes, responses)
        await self.process(user.update_factory.build_text_update("/help"))

    async def fire_due_timers(self):
        await self._application.fire_due_timers()

    async def drain(self):
        """Wait until everything is sent, and commit the acknowledgements."""
        await asyncio.wait_for(self._application.wait_until_idle(), 30)
        await self._application.close()

    def _record_and_handle_event(self, course, reader, event):
        self.events.append(event)
        return self.handle_event(event)


@pytest.fixture
async def bot(telegram):
    """An initialized `telegram.Bot` for the mock Bot API."""
    requests = AiohttpRequest(telegram.url, 2), AiohttpRequest(telegram.url, 2)
    async with create_bot(telegram.token, telegram.url, *requests) as initialized_bot:
        yield initialized_bot


@pytest.fixture
async def adapter(telegram, store, bot):
    harness = AdapterHarness(telegram, store, bot)
    harness.start()
    yield harness
    await harness.stop()
