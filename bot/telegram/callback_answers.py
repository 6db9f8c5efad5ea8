"""Answers callback queries. An answer is not stored, queued or rate limited."""

from contextlib import suppress
from functools import partial

from telegram import Bot
from telegram.error import TelegramError

from bot.telegram.background_tasks import BackgroundTasks
from bot.telegram.retry import CALLBACK_ANSWER_POLICY, call_with_retry
from dialogs.responses import MAX_CALLBACK_ANSWER_LENGTH, CallbackAnswer


class CallbackAnswerSender:
    """Sends each answer in a background task."""

    def __init__(self, bot: Bot, tasks: BackgroundTasks) -> None:
        self._bot = bot
        self._tasks = tasks

    def send(self, callback_query_id: str, answer: CallbackAnswer) -> None:
        self._tasks.start(self._send_with_retry(callback_query_id, answer))

    async def _send_with_retry(self, callback_query_id: str, answer: CallbackAnswer) -> None:
        text = _truncate_utf16(answer.text, MAX_CALLBACK_ANSWER_LENGTH)
        send_answer = partial(self._bot.answer_callback_query, callback_query_id)
        if text:
            send_answer = partial(send_answer, text, show_alert=answer.show_alert)
        with suppress(TelegramError):  # the query has expired, but its turn is already stored
            await call_with_retry(CALLBACK_ANSWER_POLICY, send_answer)


def _truncate_utf16(text: str, max_length: int) -> str:
    """Truncate plain `text` to `max_length` UTF-16 code units. An emoji usually has two."""
    encoded = text.encode("utf-16-le")
    if len(encoded) <= 2 * max_length:
        return text
    return encoded[: 2 * (max_length - 1)].decode("utf-16-le", "ignore") + "…"
