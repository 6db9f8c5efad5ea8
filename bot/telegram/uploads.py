"""Downloads and checks teachers' documents, and loads their lessons, between transactions."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from telegram import Bot
from telegram.error import TelegramError

from bot.authoring.upload_check import CheckRequest
from bot.storage import uploads
from bot.storage.state_repository import StateRepository
from bot.telegram.background_tasks import BackgroundTasks
from bot.telegram.retry import DOWNLOAD_POLICY, call_with_retry
from content import slow_work
from content.files import MemoryFile
from dialogs import machine
from dialogs.events import AttachmentMessage, Document, Event, UploadChecked
from dialogs.uploads import CheckFailure, UploadCheck, get_max_size

logger = logging.getLogger(__name__)

MAX_RUNNING_CHECKS = 2
MAX_PENDING_CHECKS = 10  # including the running ones. A teacher has at most one.

type CheckRunner = Callable[[CheckRequest], Awaitable[UploadCheck]]


class UploadService:
    """Does the slow work of an upload. It writes nothing: the turn that follows does."""

    def __init__(self, bot: Bot, store: StateRepository, run_check: CheckRunner) -> None:
        self._bot = bot
        self._store = store
        self._run_check = run_check
        self._semaphore = asyncio.Semaphore(MAX_RUNNING_CHECKS)
        self._pending_count = 0
        self.lessons_loaded = asyncio.Event()

    def requires_check(self, event: Event) -> bool:
        return machine.requires_upload_check(self._store, event)

    async def check_document(self, event: AttachmentMessage) -> UploadChecked:
        """Return the event that reports the check. The lessons that it accepts are then cached."""
        assert event.document
        check = UploadCheck(CheckFailure.BUSY)
        if self._pending_count < MAX_PENDING_CHECKS:
            self._pending_count += 1
            try:
                async with self._semaphore:
                    check = await self._download_and_check(event, event.document)
            except Exception:  # the chat's later updates wait for a result
                logger.exception("an upload could not be checked")
                check = UploadCheck(CheckFailure.CRASHED)
            finally:
                self._pending_count -= 1
        return UploadChecked(
            chat_key=event.chat_key,
            sender=event.sender,
            timestamp=event.timestamp,
            seed=event.seed,
            file_name=event.document.name,
            check=check,
        )

    def release_lessons(self, event: UploadChecked) -> None:
        """Drop the cached lessons of `event` that its turn did not store."""
        uploads.evict_unstored_lessons(self._store.connection, event.check.files)

    def start_loading(self, tasks: BackgroundTasks) -> None:
        """Load every stored lesson in a thread, and then set `lessons_loaded`."""
        if self._store.has_uploads():
            tasks.start(self._load_stored_lessons())
        else:
            self.lessons_loaded.set()

    async def _load_stored_lessons(self) -> None:
        try:
            stored = uploads.list_uploads(self._store.connection)
            for owner_id in dict.fromkeys(each.owner_id for each in stored):
                try:
                    with slow_work.is_deferring.set(True):
                        self._store.list_uploaded_lessons([owner_id])
                except slow_work.SlowWorkError as error:
                    await asyncio.to_thread(error.compute)
        finally:
            self.lessons_loaded.set()

    async def _download_and_check(
        self, event: AttachmentMessage, document: Document
    ) -> UploadCheck:
        try:
            content = await call_with_retry(DOWNLOAD_POLICY, partial(self._download, document))
        except TelegramError as error:
            logger.warning("a document could not be downloaded (%s)", type(error).__name__)
            return UploadCheck(CheckFailure.DOWNLOAD_FAILED)
        if content is None:
            return UploadCheck(CheckFailure.TOO_LARGE)
        owner_id, file = event.sender.id, MemoryFile(document.name, content)
        stored_files = uploads.read_all_uploads(self._store.connection, owner_id)
        check = await self._run_check(CheckRequest(owner_id, file, stored_files, event.timestamp))
        await asyncio.to_thread(uploads.cache_new_lessons, check.files, stored_files)
        return check

    async def _download(self, document: Document) -> bytes | None:
        """Return None if the file is too large, which its message need not have said."""
        max_size = get_max_size(document.name)
        file = await self._bot.get_file(document.file_id)
        if (file.file_size or 0) > max_size:
            return None
        content = await file.download_as_bytearray()
        return bytes(content) if len(content) <= max_size else None
