"""Reads lines from a pipe or from an interactive prompt."""

import sys
from collections.abc import Callable, Iterator, Sequence

import click
lazy from prompt_toolkit import PromptSession

lazy from bot.terminal.completion import ButtonCompleter, create_key_bindings
lazy from dialogs.responses import Button


def read_stdin_lines() -> Iterator[str]:
    """Yield the lines of standard input, replacing bytes that are not valid UTF-8."""
    if sys.stdin is not None:
        yield from click.open_file("-", encoding="utf-8-sig", errors="replace")


def create_prompt_session(get_buttons: Callable[[], Sequence[Button]]) -> PromptSession[str]:
    """Create an interactive prompt with history and Tab completion."""
    return PromptSession(
        [("bold", "> ")],
        completer=ButtonCompleter(get_buttons),
        complete_while_typing=False,
        key_bindings=create_key_bindings(),
        reserve_space_for_menu=6,
    )
