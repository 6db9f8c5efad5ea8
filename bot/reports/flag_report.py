"""Flagged turns, as text for a maintainer's terminal."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime

from msgspec.json import decode

from dialogs.html import strip_html
from dialogs.state.journal import EntryKind, Flag, JournalEntry

_LINE_BREAK_SYMBOL = "⏎"
_LABEL_WIDTH = len("Exercise: ")


def format_feedback(number: int, flag: Flag) -> str:
    """Return a heading, an indented line for each known fact, and a blank line."""
    journal, message = flag.journal, ""
    if journal and journal.entries and not journal.has_gap:
        entry = decode(journal.entries[-1], type=JournalEntry)
        message = entry.text if entry.kind is EntryKind.TEXT else f"({entry.kind}) {entry.text}"
    response = strip_html(journal.last_response.decode()) if journal else ""
    replay_command = f"bayes-tutor transcript {flag.user_id} --flag {number}"
    facts = {
        "Comment": flag.text,
        "Exercise": f"{flag.item_id} {flag.inputs}".strip(),
        "Learner": message,
        "Bot": response or "(not kept: a file, or about a class or a group)",
        "Replay": replay_command if journal and journal.entries else "",
    }
    flagged_at = datetime.fromtimestamp(flag.timestamp, UTC)
    lines = [f"Flag {number}, {flagged_at:%Y-%m-%d %H:%M} UTC, user {flag.user_id}"]
    for label, text in facts.items():
        for index, line in enumerate(_list_safe_lines(text)):
            prefix = "" if index else f"{label}:"
            lines.append(f"  {prefix:{_LABEL_WIDTH}}{line}".rstrip())
    return "\n".join(lines) + "\n"


def list_training_lines(flags: Iterable[Flag]) -> list[str]:
    """Return each distinct message as a line of an `intent_examples` file, most frequent first."""
    counts = Counter(_LINE_BREAK_SYMBOL.join(_list_safe_lines(flag.text)) for flag in flags)
    return [line for line, _ in counts.most_common() if line]


def _list_safe_lines(text: str) -> list[str]:
    """Split `text` into lines without control characters, which a terminal would execute."""
    return [
        "".join(" " if unicodedata.category(char) == "Cc" else char for char in line).rstrip()
        for line in text.strip().splitlines()
    ]
