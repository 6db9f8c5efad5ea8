"""Tab completion of button labels and commands.

This is separate from `input` so that piped input does not import prompt_toolkit.
"""

from collections.abc import Callable, Iterator, Sequence

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from bot.terminal.output import sanitize_control_characters
from dialogs.commands import PRIVATE_MENU
from dialogs.responses import Button
from dialogs.views.help import HELP_IN_TERMINAL

_COMMAND_DESCRIPTIONS = {
    **{f"/{name}": text for name, text in PRIVATE_MENU if f"/{name}" in HELP_IN_TERMINAL},
    "/help": dict(PRIVATE_MENU)["help"],
    "/quit": "Leave; your progress is saved",
}


class ButtonCompleter(Completer):
    """Completes a command after a slash, and otherwise a button's label from any of its words."""

    def __init__(self, get_buttons: Callable[[], Sequence[Button]]) -> None:
        self._get_buttons = get_buttons

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        prefix = document.text_before_cursor.casefold()
        start_position = -len(document.text_before_cursor)
        if prefix.startswith("/"):
            for command, description in _COMMAND_DESCRIPTIONS.items():
                if command.startswith(prefix):
                    yield Completion(command, start_position, display_meta=description)
            return
        for button in self._get_buttons():
            if f" {prefix.lstrip('[')}" in f" {button.label.casefold()}":
                yield Completion(sanitize_control_characters(button.label), start_position)


def create_key_bindings() -> KeyBindings:
    """Bind Tab so that its first press selects a completion, and Enter then submits it."""
    bindings = KeyBindings()

    @bindings.add("tab")
    def select_next_completion(event: KeyPressEvent) -> None:
        if event.current_buffer.complete_state:
            event.current_buffer.complete_next()
        else:
            event.current_buffer.start_completion(select_first=True)

    return bindings
