"""Replays a file, and returns its text with the bot's lines regenerated."""

import asyncio
import difflib
import re
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.errors import CommandError
from bot.replay.fake_bot_api import FakeBotApi
from bot.replay.harness import ReplayHarness
from bot.replay.interpreter import TranscriptInterpreter, TranscriptSyntaxError
from bot.turn_runner import EventHandler
from content.course import Course
from content.errors import ContentError
from content.files import normalize_newlines, read_text_file
from dialogs import machine

MAX_MEGABYTES = 10

_NO_BREAK_SPACE = "\u00a0"
_CHAT_BLOCK = re.compile(r"(^```chat[^\S\n]*\n)(.*?)(?=^```[^\S\n]*$)", re.DOTALL | re.MULTILINE)
# An entry is a line, with the indented lines under it and any blank lines among those.
_ENTRY_SEPARATOR = re.compile(r"\n(?!\s*?^[ \t]+\S)", re.MULTILINE)
_CONTINUATION = re.compile(r"\n[ \t]+")
_BOT_ENTRY = re.compile(r"Bot(?::| \()")
_ERROR_CONTEXT_LINE_COUNT = 12


@dataclass(frozen=True)
class ReplayResult:
    """A file's regenerated `text`, and its unified `diff`, which is empty if nothing changed."""

    text: str
    diff: str


def replay_file(
    path: Path, course: Course, handle_event: EventHandler = machine.handle_event
) -> ReplayResult:
    """Replay each `chat` block of a Markdown file separately, or any other file as a whole."""
    old_text = _read_transcript(path)

    def replay_section(transcript: str, start_index: int = 0) -> str:
        first_line_number = old_text.count("\n", 0, start_index) + 1
        transcript = "\n".join(map(_repair_line, transcript.split("\n")))
        entries = _iter_input_entries(transcript, first_line_number)
        return asyncio.run(_replay_entries(entries, course, handle_event, path))

    def replay_block(block: re.Match[str]) -> str:
        return block[1] + replay_section(block[2], block.start(2))

    is_markdown = path.suffix.lower() == ".md"
    new_text = _CHAT_BLOCK.sub(replay_block, old_text) if is_markdown else replay_section(old_text)
    old_lines, new_lines = map(_list_visible_lines, (old_text, new_text))
    diff_lines = difflib.unified_diff(old_lines, new_lines, str(path), f"{path} (now)", lineterm="")
    return ReplayResult(new_text, "".join(f"{line}\n" for line in diff_lines))


@asynccontextmanager
async def start_interpreter(
    api: FakeBotApi, course: Course, handle_event: EventHandler
) -> AsyncIterator[TranscriptInterpreter]:
    """Run a bot on a new database until the block ends."""
    with tempfile.TemporaryDirectory() as directory:
        harness = ReplayHarness(api, course, Path(directory, "replay.db"), handle_event)
        await harness.start()
        try:
            yield TranscriptInterpreter(api, harness)
        finally:
            await harness.stop()


def _read_transcript(path: Path) -> str:
    try:
        text = read_text_file(
            path,
            MAX_MEGABYTES,
            size_advice="Split the transcript.",
            format_advice="Save it as plain text, with the encoding UTF-8.",
        )
    except ContentError as error:
        raise CommandError(str(error)) from None
    if not text.strip():
        raise CommandError(f"{path} is empty. Write a line such as: Learner: /start")
    return normalize_newlines(text)


def _repair_line(line: str) -> str:
    """Remove trailing spaces, and pasted no-break spaces unless they are only in a user's text."""
    syntax, _, _ = line.partition(": ")
    return (line.replace(_NO_BREAK_SPACE, " ") if _NO_BREAK_SPACE in syntax else line).rstrip()


def _list_visible_lines(text: str) -> list[str]:
    """Return the lines of `text` without the differences that a diff could not show."""
    return [line.rstrip() for line in text.replace(_NO_BREAK_SPACE, " ").rstrip().splitlines()]


async def _replay_entries(
    entries: Iterator[tuple[int, str]], course: Course, handle_event: EventHandler, path: Path
) -> str:
    """Run `entries` on a new database, and return them with the bot's lines inserted."""
    lines: list[str] = []
    async with start_interpreter(FakeBotApi(), course, handle_event) as interpreter:
        for line_number, entry in entries:
            lines.append(entry)
            if not entry.strip() or entry.lstrip().startswith("#"):
                continue
            try:
                lines += await interpreter.run_line(_CONTINUATION.sub("\n", entry).rstrip())
            except TranscriptSyntaxError as error:
                context = "\n".join("\n".join(lines).splitlines()[-_ERROR_CONTEXT_LINE_COUNT:])
                raise CommandError(f"{path}:{line_number}: {error}\n\n{context}") from None
    return "".join(f"{line}\n" for line in lines)


def _iter_input_entries(transcript: str, first_line_number: int) -> Iterator[tuple[int, str]]:
    """Yield the line number and text of each entry that is not one of the bot's."""
    if not transcript:
        return
    line_number = first_line_number
    for entry in _ENTRY_SEPARATOR.split(transcript.removesuffix("\n")):
        if not _BOT_ENTRY.match(entry):
            yield line_number, entry
        line_number += entry.count("\n") + 1
