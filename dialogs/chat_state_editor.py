"""The changes that one turn makes to its chat's state."""

from typing import Any

from msgspec.structs import replace

from dialogs.events import Event
from dialogs.state import ChatState


class ChatStateEditor:
    """Holds the current `ChatState` during a turn."""

    def __init__(self, stored_state: ChatState, event: Event) -> None:
        self.state = stored_state
        self._stored_state = stored_state
        self._event = event
        self._is_discarded = False

    @property
    def is_changed(self) -> bool:
        if self._is_discarded:
            return False
        return self.state is not self._stored_state and self.state != self._stored_state

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def rotate_keyboard_token(self, **changes: Any) -> None:
        """Apply `changes`, and make every non-persistent button sent so far stale."""
        # It is not drawn from the turn's generator, whose sequence transcripts depend on.
        token = f"{hash((self._event.seed, int(self._event.timestamp))) & 0xFFFFFFF:x}"
        if token == self._stored_state.keyboard_token:
            token += "x"
        self.update(keyboard_token=token, **changes)

    def discard_changes(self) -> None:
        """Store nothing in this turn, whatever is updated before or after."""
        self._is_discarded = True
