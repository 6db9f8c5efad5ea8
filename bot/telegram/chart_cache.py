"""Caches that let many chats share one rendering and one upload of a chart."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.charts.render import RenderableSpec

MAX_CACHED_PNGS = 32
MAX_CACHED_FILE_IDS = 1000
UPLOAD_WAIT_SECONDS = 1.0  # the limit on waiting for another chat's upload, which may be slow

type ChartRenderer = Callable[[RenderableSpec], Awaitable[bytes]]


class PngCache:
    """An LRU cache of rendered charts, which includes those that are still being rendered."""

    def __init__(self, render_chart: ChartRenderer) -> None:
        self._render_chart = render_chart
        self._futures: OrderedDict[RenderableSpec, asyncio.Future[bytes]] = OrderedDict()

    async def render(self, spec: RenderableSpec) -> bytes:
        """Return the PNG for `spec`, rendering it if it is not cached. A failure is not cached."""
        future = self._futures.get(spec) or asyncio.ensure_future(self._render_chart(spec))
        _put_most_recent(self._futures, spec, future, MAX_CACHED_PNGS)
        try:
            return await future
        except BaseException:
            self._futures.pop(spec, None)
            raise


class FileIdCache:
    """An LRU cache of the `file_id` that Telegram gave each uploaded chart."""

    def __init__(self) -> None:
        self._file_ids: OrderedDict[RenderableSpec, str] = OrderedDict()
        self._uploads: dict[RenderableSpec, asyncio.Future[None]] = {}

    def __contains__(self, spec: RenderableSpec) -> bool:
        return spec in self._file_ids

    async def wait_for_file_id(self, spec: RenderableSpec) -> str | None:
        """Wait briefly for any upload of `spec` in progress, and return its `file_id` if cached."""
        if upload := self._uploads.get(spec):
            await asyncio.wait([upload], timeout=UPLOAD_WAIT_SECONDS)
        if file_id := self._file_ids.get(spec):
            self._file_ids.move_to_end(spec)
        return file_id

    @contextmanager
    def track_upload(self, spec: RenderableSpec) -> Iterator[None]:
        """Make `wait_for_file_id(spec)` wait until the block ends."""
        upload = self._uploads[spec] = asyncio.get_running_loop().create_future()
        try:
            yield
        finally:
            self._uploads.pop(spec, None)
            upload.set_result(None)

    def put(self, spec: RenderableSpec, file_id: str) -> None:
        _put_most_recent(self._file_ids, spec, file_id, MAX_CACHED_FILE_IDS)


def _put_most_recent[K, V](cache: OrderedDict[K, V], key: K, value: V, max_size: int) -> None:
    cache[key] = value
    cache.move_to_end(key)
    if len(cache) > max_size:
        cache.popitem(last=False)
