"""Runs the real adapter and database with a manual clock, seeded randomness and no network."""

import random
from functools import partial
from pathlib import Path

from bot.authoring.upload_check import CheckRequest, check_upload
from bot.charts.rate_chart_spec import RateChartSpec
from bot.charts.render import RenderableSpec
from bot.charts.text_chart import render_text_chart
from bot.export_messages import ExportMessage
from bot.exports import build_export
from bot.replay.api_objects import Json
from bot.replay.fake_bot_api import FakeBotApi
from bot.replay.in_process_request import InProcessRequest
from bot.replay.transcript_writer import PNG_SIGNATURE
from bot.replay.turn_overrides import TurnOverrides
from bot.storage.state_repository import StateRepository
from bot.telegram.application import build_application
from bot.telegram.client import create_bot
from bot.turn_runner import EventHandler
from content.course import Course
from dialogs.responses import ExportRequest
from dialogs.turn import Change, TurnResult
from dialogs.uploads import UploadCheck

START_TIME = 1_803_891_600.0  # Monday 1 March 2027, 09:00 UTC


class ReplayHarness:
    """A bot that is connected to `api`. Each method returns once the bot is idle."""

    def __init__(
        self, api: FakeBotApi, course: Course, database_path: Path, handle_event: EventHandler
    ) -> None:
        self._course = course
        self._database_path = database_path
        self.overrides = TurnOverrides(handle_event)
        self._request = InProcessRequest(api)
        self._random = random.Random(0)
        self._now = START_TIME
        self._last_batch: list[Json] = []
        self._last_update_id = 0

    def get_time(self) -> float:
        return self._now

    def set_seed(self, seed: int) -> None:
        self._random.seed(seed)

    def save_row(self, row: Change) -> None:
        with self._store.transaction():
            self._store.apply(TurnResult([row]))

    def pop_rejections(self) -> list[str]:
        return self._request.pop_rejections()

    async def start(self) -> None:
        """Start the bot. After `stop`, it starts again on the same database."""
        bot = create_bot("4242:replay", "http://telegram.invalid", self._request, self._request)
        await bot.initialize()
        self._store = StateRepository(self._database_path, bot.username)
        self._store.disable_sync()
        self._application = build_application(
            self._course,
            self._store,
            bot,
            render_chart=_render_chart_as_text,
            build_export=self._build_export,
            check_upload=self._check_upload,
            clock=self.get_time,
            generate_seed=partial(self._random.getrandbits, 63),
            handle_event=self.overrides.handle_event,
        )

    async def stop(self) -> None:
        await self._application.close()
        self._store.close()

    async def deliver(self, *updates: Json) -> None:
        """Give each of `updates` an id, and process them as one batch."""
        self._last_batch = []
        for update in updates:
            self._last_update_id += 1
            self._last_batch.append({"update_id": self._last_update_id} | update)
        await self.redeliver()

    async def redeliver(self) -> None:
        await self._application.process_updates(self._last_batch)
        await self.advance_clock(self._now)

    async def advance_clock(self, target_time: float) -> None:
        """Set the clock to `target_time`, firing each timer on the way at its own due time."""
        await self._application.wait_until_idle()
        while timer := self._store.get_next_due_timer(target_time):
            self._now = max(self._now, timer.due_at or 0)
            await self._application.fire_due_timers()
            await self._application.wait_until_idle()
        self._now = target_time

    async def _check_upload(self, request: CheckRequest) -> UploadCheck:
        """Check in this process and without time limits, so that the result is deterministic."""
        return check_upload(request, self._course)

    async def _build_export(self, request: ExportRequest) -> list[ExportMessage]:
        return build_export(request, self._course, self._database_path, self._now)


async def _render_chart_as_text(spec: RenderableSpec) -> bytes:
    """Return the chart's text form, which is uploaded and cached in place of a PNG."""
    if isinstance(spec, RateChartSpec):
        return PNG_SIGNATURE  # a report's chart has no text form
    return render_text_chart(spec).encode()
