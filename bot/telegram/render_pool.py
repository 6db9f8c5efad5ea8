"""Renders charts in a worker process, so that the event loop never competes with matplotlib."""

import asyncio
import logging
import multiprocessing
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

from bot.charts.render import RenderableSpec
from bot.telegram.render_worker import initialize_worker, render_chart, warm_up_worker

logger = logging.getLogger(__name__)


class RenderPool:
    """Starts one worker process, and replaces it if it dies."""

    def __init__(self) -> None:
        self._executor = _start_executor()
        # One chart is submitted at a time, so a chart that kills the worker fails no other.
        self._lock = asyncio.Lock()

    async def render(self, spec: RenderableSpec) -> bytes:
        """Return `spec` as a PNG. If the worker has died, try once more in a new one."""
        async with self._lock:
            try:
                return await self._submit(spec)
            except BrokenProcessPool:
                logger.warning("the chart worker died; starting another")
                self._executor = _start_executor()
                return await self._submit(spec)

    def close(self) -> None:
        """Kill the worker. It has no state to save."""
        self._executor.kill_workers()

    async def _submit(self, spec: RenderableSpec) -> bytes:
        return await asyncio.wrap_future(self._executor.submit(render_chart, spec))


def _start_executor() -> ProcessPoolExecutor:
    # Every platform has `spawn`, and its child inherits no socket, lock or database connection.
    context = multiprocessing.get_context("spawn")
    executor = ProcessPoolExecutor(1, context, initialize_worker)
    executor.submit(warm_up_worker)
    return executor
