"""Converts a response into Bot API calls, with a simpler fallback for each that can be rejected."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from telegram import Bot, InputFile, Message
from telegram.constants import ParseMode
from telegram.error import BadRequest

from bot.charts.render import RenderableSpec
from bot.export_messages import DocumentPart, ExportMessage, ImagePart, TextPart
from bot.storage.acknowledgements import PendingAcknowledgements
from bot.storage.outbox import QueuedResponse
from bot.telegram.chart_cache import FileIdCache, PngCache
from bot.telegram.chat_caller import ChatCaller, RetriesExhaustedError
from bot.telegram.decoding import is_message_needed
from dialogs.events import ChatKey
from dialogs.html import escape_html, strip_html
from dialogs.message_splitting import is_valid_caption, split_text
from dialogs.responses import (
    Button,
    EditMessage,
    ExportRequest,
    Keyboard,
    SendExport,
    SendMessage,
)
from dialogs.views.notices import APOLOGY

logger = logging.getLogger(__name__)

# Phrases in the description of a 400 response.
_INVALID_HTML = "can't parse entities"
_HARMLESS_PHRASES = ("not modified", "message to edit not found", "message can't be edited")
# A description can quote the message, so only these phrases of it are logged.
_LOGGABLE_PHRASES = (
    _INVALID_HTML,
    "too long",
    "chat not found",
    "thread not found",
    "topic_closed",
    "rights",
    "button",
)

type ExportBuilder = Callable[[ExportRequest], Awaitable[list[ExportMessage]]]


class _RenderError(Exception):
    """A chart could not be rendered."""


_PHOTO_ERRORS = (BadRequest, RetriesExhaustedError, _RenderError)


class MessageSender:
    """Sends messages, edits and exports.

    The dialog layer splits long text, but the outbox can hold responses from an earlier release,
    which did not split all of them. So the length limits are applied here too.
    """

    def __init__(
        self,
        bot: Bot,
        caller: ChatCaller,
        acknowledgements: PendingAcknowledgements,
        pngs: PngCache,
        file_ids: FileIdCache,
        build_export: ExportBuilder,
    ) -> None:
        self._bot = bot
        self._caller = caller
        self._acknowledgements = acknowledgements
        self._pngs = pngs
        self._file_ids = file_ids
        self._build_export = build_export

    async def send(self, response: QueuedResponse) -> None:
        """Send `response`, or log why it was abandoned.

        Raises Forbidden or ChatMigrated, which concern the chat and not this response.
        """
        try:
            match response:
                case SendMessage():
                    await self._send_message(response)
                case EditMessage():
                    await self._edit_message(response)
                case SendExport():
                    await self._send_export(response)
        except BadRequest as error:
            if not _find_phrase(error, *_HARMLESS_PHRASES):
                reason = _find_phrase(error, *_LOGGABLE_PHRASES) or "400"
                logger.warning("Telegram rejected a message: %s", reason)
        except RetriesExhaustedError:
            logger.warning("a message timed out twice, and may not have arrived")

    async def _send_message(self, response: SendMessage) -> None:
        with is_message_needed.set(response.message_key is not None):
            message = await self._send_content(response)
        if message and response.message_key is not None:
            self._acknowledgements.record_message_id(
                response.chat_key, response.message_key, message.message_id
            )

    async def _send_content(self, response: SendMessage) -> Message | None:
        """Send the chart and text of `response`, and return the message that has its keyboard."""
        chat_key, html, keyboard = response.chat_key, response.text, response.keyboard
        if response.chart is not None:
            try:
                if is_valid_caption(html):
                    return await self._send_chart(chat_key, response.chart, html, keyboard)
                await self._send_chart(chat_key, response.chart)
            except _PHOTO_ERRORS as error:
                _log_photo_failure(error)
        *leading_parts, last_part = split_text(html)
        for part in leading_parts:
            await self._send_text(chat_key, part)
        return await self._send_text(chat_key, last_part, keyboard)

    async def _edit_message(self, edit: EditMessage) -> None:
        if isinstance(edit.target, str):
            message_id = self._acknowledgements.get_message_id(edit.chat_key, edit.target)
        else:
            message_id = edit.target
        if not message_id:
            return
        *_, last_part = split_text(edit.text)  # a split message has its key on the last part

        def edit_text(text: str) -> Awaitable[Message | bool]:
            return self._bot.edit_message_text(
                text,
                edit.chat_key.chat_id,
                message_id,
                parse_mode=ParseMode.HTML,
                api_kwargs=self._encode_keyboard(edit.keyboard),
            )

        await self._call_with_html(edit.chat_key, edit_text, last_part)

    async def _send_export(self, response: SendExport) -> None:
        try:
            parts = await self._build_export(response.request)
        except Exception:
            logger.exception("%s could not be built", type(response.request).__name__)
            parts = [TextPart(APOLOGY)]
        for part in parts:
            match part:
                case TextPart():
                    await self._send_text(response.chat_key, part.html)
                case ImagePart():
                    await self._send_image_part(response.chat_key, part)
                case DocumentPart():
                    await self._send_document_part(response.chat_key, part)

    async def _send_image_part(self, chat_key: ChatKey, part: ImagePart) -> None:
        try:
            png = await self._render_chart(part.chart)
            await self._send_photo(chat_key, InputFile(png, "chart.png"), part.caption)
        except _PHOTO_ERRORS as error:
            _log_photo_failure(error)
            if part.caption:
                await self._send_text(chat_key, part.caption)

    async def _send_document_part(self, chat_key: ChatKey, part: DocumentPart) -> None:
        def send_document() -> Awaitable[Message]:
            return self._bot.send_document(
                chat_key.chat_id,
                InputFile(part.content, part.name),
                caption=part.caption or None,
                parse_mode=ParseMode.HTML,
                message_thread_id=chat_key.topic_id or None,
            )

        try:
            await self._caller.call(chat_key.chat_id, send_document)
        except BadRequest, RetriesExhaustedError:
            logger.warning("a file could not be sent")
            await self._send_text(chat_key, APOLOGY)

    async def _send_text(
        self, chat_key: ChatKey, html: str, keyboard: Keyboard = ()
    ) -> Message | None:
        def send_text(text: str) -> Awaitable[Message]:
            return self._bot.send_message(
                chat_key.chat_id,
                text,
                parse_mode=ParseMode.HTML,
                api_kwargs=self._encode_keyboard(keyboard),
                message_thread_id=chat_key.topic_id or None,
            )

        return await self._call_with_html(chat_key, send_text, html)

    async def _call_with_html(
        self, chat_key: ChatKey, method: Callable[[str], Awaitable[Message | bool]], html: str
    ) -> Message | None:
        """Call `method(html)`. If Telegram cannot parse the HTML, call it without formatting."""
        try:
            return await self._caller.call(chat_key.chat_id, partial(method, html))
        except BadRequest as error:
            if not _find_phrase(error, _INVALID_HTML):
                raise
            logger.warning("Telegram rejected a message's HTML; sending it as plain text")
        plain_text = escape_html(strip_html(html))
        return await self._caller.call(chat_key.chat_id, partial(method, plain_text))

    async def _send_chart(
        self, chat_key: ChatKey, spec: RenderableSpec, caption: str = "", keyboard: Keyboard = ()
    ) -> Message | None:
        """Send `spec` by its `file_id` if it has one, and otherwise upload it."""
        # Render first, so that the limit on waiting for another chat's upload excludes rendering.
        png = None if spec in self._file_ids else await self._render_chart(spec)
        if file_id := await self._file_ids.wait_for_file_id(spec):
            with suppress(BadRequest):  # the id may no longer be valid
                return await self._send_photo(chat_key, file_id, caption, keyboard)
        with self._file_ids.track_upload(spec):
            photo = InputFile(png or await self._render_chart(spec), "figure.png")
            with is_message_needed.set(True):  # for its `file_id`
                message = await self._send_photo(chat_key, photo, caption, keyboard)
            if message and message.photo:
                self._file_ids.put(spec, message.photo[-1].file_id)
        return message

    async def _render_chart(self, spec: RenderableSpec) -> bytes:
        try:
            return await self._pngs.render(spec)
        except Exception as error:
            raise _RenderError from error

    async def _send_photo(
        self, chat_key: ChatKey, photo: str | InputFile, caption: str, keyboard: Keyboard = ()
    ) -> Message | None:
        def send_photo() -> Awaitable[Message]:
            return self._bot.send_photo(
                chat_key.chat_id,
                photo,
                caption=caption or None,
                parse_mode=ParseMode.HTML,
                api_kwargs=self._encode_keyboard(keyboard),
                message_thread_id=chat_key.topic_id or None,
            )

        return await self._caller.call(chat_key.chat_id, send_photo, has_fallback=True)

    def _encode_keyboard(self, keyboard: Keyboard) -> dict[str, object] | None:
        """Return the `reply_markup` parameter as JSON, which the library sends unchanged.

        Building and serializing an `InlineKeyboardMarkup` takes a tenth of the server's CPU time.
        """
        if not keyboard:
            return None
        rows = [list(map(self._encode_button, row)) for row in keyboard]
        return {"reply_markup": {"inline_keyboard": rows}}

    def _encode_button(self, button: Button) -> dict[str, str]:
        if button.is_link:
            return {"text": button.label, "url": f"{self._bot.link}?start={button.data}"}
        return {"text": button.label, "callback_data": button.data}


def _find_phrase(error: BadRequest, *phrases: str) -> str | None:
    """Return the first of `phrases` that is in the description of `error`."""
    description = error.message.lower()
    return next((phrase for phrase in phrases if phrase in description), None)


def _log_photo_failure(error: Exception) -> None:
    cause = error.__cause__ or error
    logger.warning("a chart could not be sent (%s); sending its text alone", type(cause).__name__)
