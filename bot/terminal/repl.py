"""The loop of `bayes-tutor chat`: read a line, run a turn, and print the responses."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from threading import Timer

from bot.export_messages import DocumentPart, TextPart
from bot.storage.connection import OWNER_ONLY
from bot.storage.state_repository import StateRepository
from bot.terminal.input import create_prompt_session, read_stdin_lines
from bot.terminal.output import ConsoleWriter
from bot.terminal.session import TerminalSession
from content.course import Course
from dialogs.responses import (
    MAX_TEXT_LENGTH,
    CallbackAnswer,
    EditMessage,
    ExportRequest,
    Response,
    SendExport,
    SendMessage,
)
lazy from bot.startup import warm_caches

EXIT_COMMANDS = ("/quit", "/exit", "/q", "quit", "exit")
BUSY_TIMEOUT_SECONDS = 30  # a running `serve` may be writing to the same database
WARM_UP_DELAY_SECONDS = 0.2  # so that warming up does not delay the first prompt


def run_chat(course: Course, database_path: Path) -> None:
    """Chat until an exit command, Ctrl-C or the end of the input."""
    writer = ConsoleWriter()
    with (
        closing(StateRepository(database_path, busy_timeout=BUSY_TIMEOUT_SECONDS)) as store,
        suppress(KeyboardInterrupt),
    ):
        session = TerminalSession(course, store)
        is_interactive = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
        if is_interactive:
            usage = "Type an answer or a [button]. Tab chooses one, /quit leaves.\n"
            writer.write_line(usage, "dim")
        print_responses(writer, session, session.send("/start"))
        for line in _read_interactive_lines(session) if is_interactive else read_stdin_lines():
            # The prompt returns undecodable bytes as surrogates, which SQLite cannot store.
            line = line.encode(errors="replace").decode().strip()
            if _is_exit_command(line):
                break
            if len(line) > MAX_TEXT_LENGTH:
                writer.write_message(
                    f"That is over {MAX_TEXT_LENGTH:,} characters. Nothing was counted."
                )
            elif line:
                writer.write_line("" if is_interactive else f"> {line}\n")
                print_responses(writer, session, session.send(line))


def print_responses(
    writer: ConsoleWriter, session: TerminalSession, responses: Iterable[Response]
) -> None:
    """Print `responses`, and save any exported file in the current directory."""
    for response in responses:
        match response:
            case SendMessage():
                writer.write_message(response.text, response.keyboard, response.chart)
            case EditMessage():
                writer.write_message(response.text, response.keyboard)
            case CallbackAnswer(text) if text:
                writer.write_line(f"{text}\n", "yellow")
            case SendExport(request=request):
                _deliver_export(writer, session, request)


def write_unique_file(path: Path, content: bytes) -> Path:
    """Write a new owner-only file, adding -2, -3 and so on to the stem of `path` if it exists."""
    unique_path, numbers = path, count(2)
    while True:
        try:
            unique_path.touch(OWNER_ONLY, exist_ok=False)
        except FileExistsError:
            unique_path = path.with_stem(f"{path.stem}-{next(numbers)}")
        else:
            unique_path.write_bytes(content)
            return unique_path


def _is_exit_command(line: str) -> bool:
    return line.strip().lower() in EXIT_COMMANDS


def _read_interactive_lines(session: TerminalSession) -> Iterator[str]:
    """Yield lines from the prompt, and warm the caches while the user reads the first message."""
    prompt_session = create_prompt_session(lambda: session.buttons)
    warm_up = Timer(WARM_UP_DELAY_SECONDS, lambda: warm_caches(session.course))
    warm_up.daemon = True
    warm_up.start()
    with suppress(EOFError):
        while True:
            line = prompt_session.prompt()
            if not _is_exit_command(line):
                warm_up.join()  # two threads that import the same libraries can deadlock
            yield line


def _deliver_export(
    writer: ConsoleWriter, session: TerminalSession, request: ExportRequest
) -> None:
    for message in session.build_export(request):
        writer.write_message(message.html if isinstance(message, TextPart) else message.caption)
        if isinstance(message, DocumentPart):
            try:
                path = write_unique_file(Path.cwd() / message.name, message.content)
            except OSError as error:
                writer.write_line(
                    f"I could not save {message.name} in this folder: {error.strerror}.\n"
                )
            else:
                writer.write_line(f"Saved as {path}\n")
