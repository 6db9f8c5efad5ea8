"""Errors and warnings about a lesson file. Their messages are written for the lesson's author."""

from collections.abc import Iterator
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, Self

from content.item import Item

# What a validator yields: a key and a message. Its caller adds the path and the section.
type Findings = Iterator[tuple[str, str]]

MAX_QUOTED_ID_LENGTH = 40


class Severity(Enum):
    """Whether a diagnostic prevents the lesson from being served."""

    ERROR = auto()
    WARNING = auto()


class Diagnostic(NamedTuple):
    """One error or warning, with its location in a lesson file."""

    path: Path
    section: str  # such as "exercise supplier"; empty for the top level of the file
    key: str  # a dotted path within the section; empty if no single key is the cause
    message: str  # ends with the fix
    severity: Severity = Severity.ERROR

    @classmethod
    def from_item(
        cls, item: Item, key: str, message: str, severity: Severity = Severity.ERROR
    ) -> Self:
        """Return a diagnostic for `key` in the section that defines `item`."""
        if item.card:
            table_name = "card"
        else:
            table_name = "practice" if item in item.lesson.practice else "exercise"
        section = f"{table_name} {item.source.id[:MAX_QUOTED_ID_LENGTH]}"
        return cls(item.lesson.path, section, key, message, severity)

    @property
    def is_error(self) -> bool:
        return self.severity is Severity.ERROR

    def __str__(self) -> str:
        location = ", ".join(filter(None, [self.path.name, self.section, self.key]))
        prefix = "" if self.is_error else "warning: "
        line = f"{prefix}{location}: {self.message}"
        # The message quotes the file, which may contain line breaks or terminal escape codes.
        return "".join(character if character.isprintable() else " " for character in line)


def join_keys(parent_key: str, name: str) -> str:
    """Return the dotted path of `name` within `parent_key`, which is empty at the top level."""
    return f"{parent_key}.{name}" if parent_key else name
