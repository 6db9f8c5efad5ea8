"""Turning rendered messages into the responses of one turn."""

from enum import Enum

from msgspec.structs import replace

from dialogs.actions.base import PERSISTENT_PREFIX
from dialogs.actions.learning import PressOption
from dialogs.chat_state_editor import ChatStateEditor
from dialogs.events import ButtonPress, ChatKey, Event
from dialogs.html import count_utf16_units, truncate_text
from dialogs.message_splitting import is_valid_caption, split_text
from dialogs.messages import DEFAULT_ACTION_LABEL, ButtonSpec, DeepLink, KeyboardSpec, Message
from dialogs.responses import (
    MAX_CALLBACK_ANSWER_LENGTH,
    MAX_TEXT_LENGTH,
    Button,
    CallbackAnswer,
    EditMessage,
    ExportRequest,
    Keyboard,
    ReplyStatus,
    Response,
    SendExport,
    SendMessage,
)
from dialogs.views.notices import BaseNotice


class ResponseBuilder:
    """Addresses messages, encodes their buttons and keeps them within Telegram's limits."""

    def __init__(self, event: Event, chat: ChatStateEditor) -> None:
        self.codes: list[Enum] = []
        self._event = event
        self._chat = chat
        self._responses: list[Response] = []
        self._callback_answer = CallbackAnswer()

    def send(
        self,
        message: Message,
        *,
        message_key: str | None = None,
        mentioned_user_ids: tuple[int, ...] = (),
    ) -> None:
        """Send `message` to the event's chat, in several parts if it is too long."""
        self._store_offered_buttons(message)
        self._add_notice_code(message.text)
        chat_key, text, chart = self._event.chat_key, str(message.full_text), message.chart
        if chart and not is_valid_caption(text):
            self._responses.append(SendMessage(chat_key, message.caption, chart=chart))
            text, chart = message.text, None
        *leading_parts, last_part = split_text(text)
        for part in leading_parts:
            self._responses.append(SendMessage(chat_key, part, (), None, None, mentioned_user_ids))
        keyboard = self._encode_keyboard(message.keyboard)
        self._responses.append(
            SendMessage(chat_key, last_part, keyboard, chart, message_key, mentioned_user_ids)
        )

    def send_notice(self, notice: BaseNotice, keyboard: KeyboardSpec = ()) -> None:
        self.send(Message(notice, keyboard))

    def send_to_user(
        self, user_id: int, message: Message, *, mentioned_user_ids: tuple[int, ...] = ()
    ) -> None:
        """Send a short `message` to another user's private chat. Its buttons must be persistent."""
        keyboard = self._encode_keyboard(message.keyboard)
        self._responses.append(
            SendMessage(
                ChatKey(user_id), message.text, keyboard, mentioned_user_ids=mentioned_user_ids
            )
        )

    def send_reply_status(self, status: ReplyStatus) -> None:
        self._add_notice_code(status.text)
        self._responses.append(replace(status, text=str(status.text)))

    def send_export(self, request: ExportRequest) -> None:
        self._responses.append(SendExport(self._event.chat_key, request))

    def edit(self, chat_key: ChatKey, target: str | int, message: Message) -> None:
        """Replace the message whose key or id is `target`."""
        keyboard = self._encode_keyboard(message.keyboard)
        self._responses.append(EditMessage(chat_key, target, message.text, keyboard))

    def edit_or_send(self, message: Message) -> None:
        """Replace the message whose button was pressed. For typed input, send a new one."""
        event = self._event
        if isinstance(event, ButtonPress) and count_utf16_units(message.text) <= MAX_TEXT_LENGTH:
            self._store_offered_buttons(message)
            self.edit(event.chat_key, event.message_id, message)
        else:
            self.send(message)

    def answer_callback(self, text: str, *, show_alert: bool = False) -> None:
        """Show plain `text` to the user who pressed a button."""
        self._add_notice_code(text)
        text = truncate_text(str(text), MAX_CALLBACK_ANSWER_LENGTH)
        self._callback_answer = CallbackAnswer(text, show_alert)

    def build_responses(self) -> list[Response]:
        if isinstance(self._event, ButtonPress):
            return [self._callback_answer, *self._responses]
        return self._responses

    def _add_notice_code(self, text: str) -> None:
        if isinstance(text, BaseNotice):
            self.codes.append(text)

    def _store_offered_buttons(self, message: Message) -> None:
        """Store a private chat's latest buttons, so that their labels can be typed."""
        if self._event.chat_key.is_group:
            return
        # A typed option is left to its question type, which also understands letters and typos.
        offered_buttons = [
            (label, PERSISTENT_PREFIX + action.encode() if is_persistent else action.encode())
            for row in message.keyboard
            for label, action, is_persistent in row
            if not isinstance(action, PressOption | DeepLink)
        ]
        if message.default_action:
            offered_buttons.append((DEFAULT_ACTION_LABEL, message.default_action.encode()))
        self._chat.update(offered_buttons=tuple(offered_buttons))

    def _encode_keyboard(self, keyboard: KeyboardSpec) -> Keyboard:
        return tuple([tuple(map(self._encode_button, row)) for row in keyboard if row])

    def _encode_button(self, spec: ButtonSpec) -> Button:
        if isinstance(spec.action, DeepLink):
            return Button(spec.label, spec.action.payload, is_link=True)
        prefix = PERSISTENT_PREFIX if spec.is_persistent else f"{self._chat.state.keyboard_token}:"
        return Button(spec.label, prefix + spec.action.encode())
