"""Reading an author's files: only within the lesson directory, and in any common encoding."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

lazy import charset_normalizer

from content.errors import ContentError

BUILT_IN_DIRECTORY = Path(__file__).with_name("lessons")
LESSON_SUFFIXES = (".toml", ".toml.txt")  # Notepad appends .txt

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


class MemoryFile(NamedTuple):
    """An uploaded file, which has no path."""

    name: str
    content: bytes


type SourceFile = Path | MemoryFile
type SourceDirectory = Path | Sequence[MemoryFile]


def get_file_key(name: str) -> str:
    """Return what identifies an uploaded file. Some Telegram clients turn spaces into "_"."""
    return name.strip().casefold().replace(" ", "_")


def is_within_directory(path: Path, directory: Path) -> bool:
    """Return whether `path` is within `directory` once symbolic links are resolved."""
    # An installer may link the built-in files from its cache.
    return path.parent == BUILT_IN_DIRECTORY or path.resolve().is_relative_to(directory.resolve())


def resolve_file_name(lesson_directory: SourceDirectory, name: str) -> SourceFile:
    """Return the file that a lesson calls `name`. Raises ContentError if it leaves the directory.

    Letter case is ignored, as it usually is on an author's computer but not on a server.
    """
    if not isinstance(lesson_directory, Path):
        for file in lesson_directory:
            if get_file_key(file.name) == get_file_key(name):
                return file
        raise ContentError("name a .csv file that you send in the chat, with no folder.")
    path = lesson_directory / name.strip().replace("\\", "/")
    if is_within_directory(path, lesson_directory) and not os.path.lexists(path):
        siblings = path.parent.glob("*")
        matches = [sibling for sibling in siblings if sibling.name.lower() == path.name.lower()]
        if len(matches) == 1:
            path = matches[0]
    if not is_within_directory(path, lesson_directory):
        raise ContentError(f"{name} is outside the lesson's folder. Copy the file in.")
    return path


def normalize_newlines(text: str) -> str:
    return re.sub(r"\r+\n|\r", "\n", text)


def read_text_file(
    path: SourceFile, max_megabytes: int, *, size_advice: str, format_advice: str
) -> str:
    """Return the decoded text of `path`. Raises ContentError.

    `size_advice` ends the message for a file over `max_megabytes`, and `format_advice` ends the
    message for a binary file.
    """
    try:
        if isinstance(path, Path) and not path.is_file():
            raise ContentError(f"There is no file “{path.name}”. Check its name and its folder.")
        size = path.stat().st_size if isinstance(path, Path) else len(path.content)
        if size > max_megabytes * 1_000_000:
            raise ContentError(f"{path.name} is larger than {max_megabytes} MB. {size_advice}")
        content = path.read_bytes() if isinstance(path, Path) else path.content
    except OSError as error:
        raise ContentError(f"{path.name} cannot be read: {error.strerror}.") from None
    # Sampling one character disables the language heuristics, which misjudge cells like "≥60".
    decoded = charset_normalizer.from_bytes(
        content,
        steps=1,
        chunk_size=1,
        threshold=9,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    if decoded is None or "\0" in str(decoded):
        raise ContentError(f"{path.name} is not a text file. {format_advice}")
    return str(decoded)
