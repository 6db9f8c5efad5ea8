"""Loading and validating the built-in lessons and an author's lesson directory."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from content.course import Course
from content.errors import ContentError
from content.files import BUILT_IN_DIRECTORY, LESSON_SUFFIXES, is_within_directory
from content.lesson import Lesson
from content.lesson_files.parser import parse_lesson
from content.lesson_files.shadowing import find_shadowing_ids, rename_shadowed_ids
from content.lesson_files.shared_ids import scope_shared_ids
from content.validation.diagnostics import Diagnostic
lazy from content.validation.lessons import find_duplicate_ids, validate_lesson

_HIDDEN_FILE_PREFIXES = (".", "~")  # editors and file managers leave such copies
# An error at one of these keys can mean only that the section it refers to failed to parse.
_REFERENCE_KEYS = ("exercise", "before", "example")


def load_course(lesson_directory: Path | None = None) -> Course:
    """Return the built-in lessons plus those in `lesson_directory`.

    Raises ContentError for the first error. The built-in lessons are parsed but not validated,
    which shortens startup; the test suite validates them.
    """
    errors: list[Diagnostic] = []
    if is_built_in(lesson_directory):
        lessons = load_lesson_directory(BUILT_IN_DIRECTORY, errors)
    else:
        custom_lessons, diagnostics = check_lesson_directory(lesson_directory)
        lessons = load_built_in_lessons(custom_lessons) + custom_lessons
        errors += [diagnostic for diagnostic in diagnostics if diagnostic.is_error]
    if len(errors) > 1:
        raise ContentError(f"{errors[0]} (`bayes-tutor check` lists {len(errors) - 1} more.)")
    if errors:
        raise ContentError(str(errors[0]))
    return Course(lessons)


def check_lesson_directory(
    lesson_directory: Path | None = None,
) -> tuple[list[Lesson], list[Diagnostic]]:
    """Return the lessons in `lesson_directory`, by default the built-in ones, and diagnostics."""
    diagnostics: list[Diagnostic] = []
    lessons = load_lesson_directory(lesson_directory or BUILT_IN_DIRECTORY, diagnostics)
    if not is_built_in(lesson_directory):
        lessons = scope_shared_ids(lessons)
    diagnostics += validate_parsed_lessons(lessons, diagnostics)
    built_in_lessons = []
    if not is_built_in(lesson_directory):
        diagnostics += find_shadowing_ids(_parse_built_in_lessons(), lessons)
        built_in_lessons = load_built_in_lessons(lessons)
    diagnostics += find_duplicate_ids(lessons, built_in_lessons)
    return lessons, diagnostics


def load_built_in_lessons(custom_lessons: Sequence[Lesson]) -> list[Lesson]:
    """Return new objects for the built-in lessons, as they are served beside `custom_lessons`."""
    return rename_shadowed_ids(_parse_built_in_lessons(), custom_lessons)


@cache
def _parse_built_in_lessons() -> list[Lesson]:
    return load_lesson_directory(BUILT_IN_DIRECTORY, [])


def validate_parsed_lessons(
    lessons: Sequence[Lesson], parse_errors: Sequence[Diagnostic]
) -> list[Diagnostic]:
    """Return the diagnostics of `lessons`, except those that `parse_errors` may have caused."""
    partly_parsed_paths = {diagnostic.path for diagnostic in parse_errors}
    return [
        diagnostic
        for lesson in lessons
        for diagnostic in validate_lesson(lesson)
        if not (lesson.path in partly_parsed_paths and diagnostic.key in _REFERENCE_KEYS)
    ]


def load_lesson_directory(lesson_directory: Path, diagnostics: list[Diagnostic]) -> list[Lesson]:
    """Parse each lesson file without validating it, and append any errors to `diagnostics`.

    Raises ContentError if `lesson_directory` is not a directory or contains no lesson file.
    """
    if not lesson_directory.is_dir():
        message = f"{lesson_directory} is not a folder. Name the folder that holds the lessons."
        raise ContentError(message)
    paths = sorted(filter(_is_lesson_file, lesson_directory.glob("*")))
    if not paths:
        raise ContentError(f"{lesson_directory} holds no lesson: their names end in .toml.")
    lessons = []
    for path in paths:
        if not is_within_directory(path, lesson_directory):
            message = "it links outside the folder. Copy the file in."
            diagnostics.append(Diagnostic(path, "", "", message))
        elif lesson := parse_lesson(path, diagnostics):
            lessons.append(lesson)
    return lessons


def is_built_in(lesson_directory: Path | None) -> bool:
    """Return whether `lesson_directory` is None or is the directory of the built-in lessons."""
    return lesson_directory is None or lesson_directory.resolve() == BUILT_IN_DIRECTORY.resolve()


def _is_lesson_file(path: Path) -> bool:
    name = path.name.lower()
    return name.endswith(LESSON_SUFFIXES) and not name.startswith(_HIDDEN_FILE_PREFIXES)
