"""Sheds load when a user floods the bot or a chat's send queue is long."""

import time

from msgspec.structs import replace

from bot.storage.inbox import IncomingUpdate
from bot.telegram.callback_answers import CallbackAnswerSender
from bot.telegram.rate_limiter import SendRateLimiter
from bot.telegram.response_queue import ResponseQueue
from bot.telegram.user_rate_limiter import UserRateLimiter
from dialogs.events import (
    AttachmentMessage,
    ButtonPress,
    CommandMessage,
    Event,
    MessageEdited,
    TextMessage,
)
from dialogs.responses import CallbackAnswer, SendMessage
from dialogs.turn import TurnResult
from dialogs.views.notices import SLOW_DOWN

# Limits on queued messages. A private chat is sent one a second, and a group one in three seconds.
MAX_PRIVATE_BACKLOG = 600
MAX_GROUP_BACKLOG_READ_ONLY = 10  # from here, a request that changes no state is rejected
MAX_GROUP_BACKLOG = 30  # from here, so is any request that posts; answers are still recorded

_REQUEST_EVENTS = (ButtonPress, CommandMessage)
_USER_EVENTS = (*_REQUEST_EVENTS, TextMessage, AttachmentMessage, MessageEdited)


class Throttler:
    """Rejects updates and turns. If `rate_limiter` is None, everything passes unchanged."""

    def __init__(
        self,
        rate_limiter: SendRateLimiter | None,
        responses: ResponseQueue,
        callback_answers: CallbackAnswerSender,
    ) -> None:
        self._rate_limiter = rate_limiter
        self._responses = responses
        self._callback_answers = callback_answers
        self._user_limiter = UserRateLimiter()

    def throttle_update(self, update: IncomingUpdate) -> IncomingUpdate:
        """Return `update`, or an empty one if it is part of a flood. The user is notified once."""
        event = update.event
        if not self._rate_limiter or not isinstance(event, _USER_EVENTS):
            return update
        chat_id, user_id, now = update.chat_id, event.sender.id, time.monotonic()
        is_group, backlog = chat_id < 0, self._responses.get_backlog(chat_id)
        has_token = self._user_limiter.try_acquire(chat_id, user_id, now, update.date)
        if has_token and (is_group or backlog < MAX_PRIVATE_BACKLOG):
            return update
        # Text in a group may be meant for other members, so it gets no notice.
        is_group_text = is_group and isinstance(event, TextMessage | MessageEdited)
        if not is_group_text and self._user_limiter.record_rejection(chat_id, user_id, now):
            if update.callback_query_id:
                alert = CallbackAnswer(SLOW_DOWN, show_alert=True)
                self._callback_answers.send(update.callback_query_id, alert)
                return IncomingUpdate(update.update_id)
            if not is_group or backlog < MAX_GROUP_BACKLOG:
                self._responses.enqueue_notice(SendMessage(event.chat_key, SLOW_DOWN))
        return IncomingUpdate(update.update_id, callback_query_id=update.callback_query_id)

    def add_queue_delay(self, event: Event) -> Event:
        """Set a group event's `queue_delay`, so that a round's time starts when it is posted."""
        if not self._rate_limiter or not event.chat_key.is_group:
            return event
        chat_id = event.chat_key.chat_id
        backlog = self._responses.get_backlog(chat_id)
        return replace(event, queue_delay=self._rate_limiter.estimate_queue_delay(chat_id, backlog))

    def apply_backpressure(self, event: Event, result: TurnResult) -> TurnResult:
        """Return `result`, or a replacement if it would post to a group whose queue is long."""
        if not (
            self._rate_limiter and event.chat_key.is_group and isinstance(event, _REQUEST_EVENTS)
        ):
            return result
        chat_id = event.chat_key.chat_id
        posts_to_group = any(
            isinstance(response, SendMessage) and response.chat_key.chat_id == chat_id
            for response in result.responses
        )
        max_backlog = MAX_GROUP_BACKLOG if result.changes else MAX_GROUP_BACKLOG_READ_ONLY
        if not posts_to_group or self._responses.get_backlog(chat_id) < max_backlog:
            return result
        return TurnResult(responses=[CallbackAnswer(SLOW_DOWN)])

    def prune_idle_state(self) -> None:
        """Free the limiters' memory of users and chats that are idle."""
        self._user_limiter.prune_idle_users(time.monotonic())
        if self._rate_limiter:
            self._rate_limiter.prune_idle_chats()
