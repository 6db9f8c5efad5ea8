"""One user's terminal chat: converts each line to an event, and tracks the current buttons."""

import re
import time
from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from bot.export_messages import ExportMessage
from bot.storage.connection import translate_database_errors
from bot.storage.record_signing import sign_records
from bot.storage.shared_ids import store_scopes
from bot.storage.state_repository import StateRepository
from bot.turn_runner import TERMINAL_USER_ID, TurnRunner
from content.course import Course
from dialogs.events import ButtonPress, ChatKey, CommandMessage, Event, Sender, TextMessage
from dialogs.responses import Button, EditMessage, ExportRequest, Response, SendMessage
lazy from bot.exports import build_export

TERMINAL_CHAT_KEY = ChatKey(TERMINAL_USER_ID)

_COMMAND = re.compile(r"/([a-z_]\w*)(?:@\w+)?(.*)", re.IGNORECASE | re.DOTALL)


class TerminalSession:
    """Runs turns for the terminal's user. A `seed` makes the generated variants reproducible."""

    def __init__(self, course: Course, store: StateRepository, seed: int | None = None) -> None:
        with translate_database_errors("write to", store.path):
            course = store_scopes(store, course)
            sign_records(store, course)
        self.course = course
        self.store = store
        self.buttons: list[Button] = []
        self._runner = TurnRunner(course, store)
        self._rng = Random(seed)
        self._keyboard_message_text = ""  # of the message that `buttons` belong to

    def send(self, line: str) -> Sequence[Response]:
        """Run and commit one turn. An edit in the result holds only its changed paragraphs."""
        with translate_database_errors("write to", self.store.path):
            responses = self._runner.run_and_commit(self._parse_line(line))
        return [self._process_response(response) for response in responses]

    def build_export(self, request: ExportRequest) -> list[ExportMessage]:
        """Build the messages of an export. The database must be a file, not in memory."""
        assert self.store.path
        return build_export(request, self.course, self.store.path, time.time())

    def _parse_line(self, line: str) -> Event:
        fields: dict[str, Any] = {
            "chat_key": TERMINAL_CHAT_KEY,
            "sender": Sender(TERMINAL_USER_ID),
            "timestamp": time.time(),
            "seed": self._rng.getrandbits(48),
        }
        # A whole label is a button press, because Check and Undo have no other typed form.
        if button := self._find_button(line):
            return ButtonPress(data=button.data, message_id=0, **fields)
        if command := _COMMAND.fullmatch(line):
            return CommandMessage(name=command[1].lower(), argument=command[2].strip(), **fields)
        return TextMessage(text=line, **fields)

    def _find_button(self, line: str) -> Button | None:
        """Return the only button whose label is `line`, preferring an exact match."""
        matches = [button for button in self.buttons if button.label == line] or [
            button
            for button in self.buttons
            if _normalize_label(button.label) == _normalize_label(line)
        ]
        return matches[0] if len(matches) == 1 else None

    def _process_response(self, response: Response) -> Response:
        """Make the response's keyboard current, and remove an edit's unchanged paragraphs."""
        if not isinstance(response, SendMessage | EditMessage) or not response.keyboard:
            return response
        previous_paragraphs = self._keyboard_message_text.split("\n\n")
        self._keyboard_message_text = response.text
        self.buttons = [button for row in response.keyboard for button in row]
        # A <pre> table may contain a blank line, and must not be split there.
        if isinstance(response, SendMessage) or "<pre>" in response.text:
            return response
        changed = (text for text in response.text.split("\n\n") if text not in previous_paragraphs)
        return replace(response, text="\n\n".join(changed))


def _normalize_label(label: str) -> str:
    return " ".join(label.casefold().strip("[] ").split())
