"""Lessons that teachers upload. They are parsed from memory, and can name no file on disk."""

from pathlib import Path
from typing import NamedTuple

from content.errors import ContentError
from content.files import MemoryFile
from content.lesson import Lesson, LessonOwner
from content.lesson_files.parser import parse_lesson
from content.validation.diagnostics import Diagnostic
from content.variants.generator import find_fallback_variant, get_possible_misconceptions


class LessonSource(NamedTuple):
    """A teacher's lesson file, and those of their datasets that it may name."""

    owner_id: int
    file: MemoryFile
    datasets: tuple[MemoryFile, ...]


def parse_uploaded_lesson(source: LessonSource, diagnostics: list[Diagnostic]) -> Lesson | None:
    """Parse `source` as `parse_lesson` does."""
    owner = LessonOwner(source.owner_id, list(source.datasets))
    return parse_lesson(Path(source.file.name), diagnostics, source.file, owner)


def load_uploaded_lesson(source: LessonSource) -> Lesson:
    """Parse a lesson that has passed its check, and do the work that its first turns would.

    Raises ContentError if it is no longer valid, as it may be after an upgrade.
    """
    diagnostics: list[Diagnostic] = []
    lesson = parse_uploaded_lesson(source, diagnostics)
    if lesson is None or diagnostics:
        raise ContentError(str(diagnostics[0]))
    for item in (*lesson.items, *lesson.practice):
        _ = item.signature, item.fingerprint, item.skills
        get_possible_misconceptions(item)
        if item.input_choices:
            find_fallback_variant(item)
    assert lesson.owner
    lesson.owner.datasets.clear()  # each exercise now holds the columns that it needs
    return lesson
