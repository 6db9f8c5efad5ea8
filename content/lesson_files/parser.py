"""Parsing one TOML file into a lesson. Syntax and schema errors are collected, not raised."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from content.errors import ContentError
from content.files import BUILT_IN_DIRECTORY, MemoryFile, normalize_newlines, read_text_file
from content.lesson import Lesson, LessonOwner
from content.lesson_files import schema
from content.lesson_files.pasted_text import repair_pasted_text
from content.lesson_files.schema_errors import find_misplaced_keys, find_schema_errors
from content.lesson_files.toml_errors import parse_toml, reject_decimal_commas
from content.validation.diagnostics import MAX_QUOTED_ID_LENGTH, Diagnostic, join_keys

MAX_MEGABYTES = 1

_MAX_NESTING_DEPTH = 12
_CONTROL_CHARACTER = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")  # a line feed is allowed
_PLACEHOLDER_START = re.compile(r"\{\{|\{([^{}:]*)(?=[:}])")
_INTERVAL_QUERY = re.compile(r"(?:interval|hdi) ?\(")
_SECTION_KEYS = ("term", "example", "card", "exercise", "practice")
# The keys whose values are neither identifiers nor templates, and so are not normalized.
_VERBATIM_KEYS = ("name", "meaning", "also", "file")
_VERBATIM_KEY_PREFIXES = ("data.", "vary.")


def parse_lesson(
    path: Path,
    diagnostics: list[Diagnostic],
    file: MemoryFile | None = None,
    owner: LessonOwner | None = None,
) -> Lesson | None:
    """Parse the lesson at `path`, and append its errors to `diagnostics`.

    The lesson omits each section that has an error. Returns None if the top level has one.
    An upload has a `file` and an `owner`, and `path` only names it in diagnostics.
    """
    return _LessonParser(path, diagnostics).parse(file, owner)


class _LessonParser:
    """Converts one file's tables to the schema. `section` and `key` are as in `Diagnostic`."""

    def __init__(self, path: Path, diagnostics: list[Diagnostic]) -> None:
        self._path = path
        self._diagnostics = diagnostics

    def parse(self, file: MemoryFile | None, owner: LessonOwner | None) -> Lesson | None:
        try:
            document = self._normalize_keys(_read_document(self._path, file), "")
        except ContentError as error:
            self._add_error("", "", str(error))
            return None
        version = document.get("format", schema.FORMAT_VERSION)
        if isinstance(version, int) and version > schema.FORMAT_VERSION:
            self._add_error("", "format", "the lesson is in a newer format. Upgrade Bayes Tutor.")
            return None
        top_level = {key: value for key, value in document.items() if key not in _SECTION_KEYS}
        metadata = self._convert_table(top_level, schema.LessonMetadata, "", _SECTION_KEYS)
        examples = self._convert_examples(document)
        terms = self._convert_array(document, "term", schema.Term)
        cards = list(map(_split_intervals, self._convert_array(document, "card", schema.Card)))
        exercises = self._convert_exercises(document, "exercise")
        practice = self._convert_exercises(document, "practice")
        if metadata is None:
            return None
        return Lesson(metadata, self._path, examples, terms, cards, exercises, practice, owner)

    def _add_error(self, section: str, key: str, message: str) -> None:
        self._diagnostics.append(Diagnostic(self._path, section, key, message))

    def _convert_examples(self, document: dict[str, Any]) -> dict[str, schema.Problem]:
        tables = document.get("example") or {}
        if not isinstance(tables, dict) or not all(isinstance(t, dict) for t in tables.values()):
            self._add_error("", "example", "start each one with its name, as in [example.peach].")
            return {}
        return {
            name: problem
            for name, table in self._normalize_keys(tables, "example").items()
            if (problem := self._convert_table(table, schema.Problem, f"example {name}"))
        }

    def _convert_exercises(self, document: dict[str, Any], key: str) -> list[schema.Exercise]:
        exercises = self._convert_array(document, key, schema.Exercise)
        return [_split_intervals(_normalize_categories(exercise)) for exercise in exercises]

    def _convert_array[T: msgspec.Struct](
        self, document: dict[str, Any], key: str, struct_type: type[T]
    ) -> list[T]:
        """Return the valid entries of the array of tables `[[key]]`."""
        tables = document.get(key) or []
        if not isinstance(tables, list):
            self._add_error("", key, f"start each one with [[{key}]], in double brackets.")
            return []
        entries = []
        for number, table in enumerate(tables, start=1):
            label = _get_table_id(table)[:MAX_QUOTED_ID_LENGTH] or f"number {number}"
            if entry := self._convert_table(table, struct_type, f"{key} {label}"):
                entries.append(entry)
        return entries

    def _convert_table[T: msgspec.Struct](
        self, table: object, struct_type: type[T], section: str, extra_keys: Sequence[str] = ()
    ) -> T | None:
        """Return `table` as a `struct_type`, or record every reason why it is not one."""
        table = self._normalize_values(table, section)
        errors = list(find_misplaced_keys(table, struct_type)) if isinstance(table, dict) else []
        if not errors:
            try:
                return msgspec.convert(table, struct_type, strict=False)
            except msgspec.ValidationError as error:
                errors = list(find_schema_errors(table, struct_type, extra_keys))
                errors = errors or [("", str(error))]
        for key, message in errors:
            self._add_error(section, key, message)
        return None

    def _normalize_keys(self, table: dict[str, Any], section: str, key: str = "") -> dict[str, Any]:
        """Return `table` with lowercase keys. Keys that then collide are errors."""
        normalized: dict[str, Any] = {}
        for raw_name, value in table.items():
            name = raw_name.strip().lower()
            if name not in normalized:
                normalized[name] = value
            elif name in _SECTION_KEYS and not section:
                self._add_error("", name, f"write every [[{name}]] in small letters.")
            else:
                message = "it is given twice, as letter case is ignored. Rename or remove one."
                self._add_error(section, join_keys(key, name), message)
        return normalized

    def _normalize_values(self, value: Any, section: str, key: str = "", depth: int = 0) -> Any:
        """Return `value` with every key, identifier and placeholder name in lowercase."""
        if isinstance(value, dict) and depth < _MAX_NESTING_DEPTH:
            return {
                name: self._normalize_values(entry, section, join_keys(key, name), depth + 1)
                for name, entry in self._normalize_keys(value, section, key).items()
            }
        if isinstance(value, list) and depth < _MAX_NESTING_DEPTH:
            return [self._normalize_values(entry, section, key, depth + 1) for entry in value]
        return self._normalize_string(value, section, key) if isinstance(value, str) else value

    def _normalize_string(self, text: str, section: str, key: str) -> str:
        if _CONTROL_CHARACTER.search(text):
            advice = "Use spaces. A backslash can also make one: type it twice."
            self._add_error(section, key, f"it holds a tab or other control character. {advice}")
        name = key.rpartition(".")[2]
        if name in _VERBATIM_KEYS or key.startswith(_VERBATIM_KEY_PREFIXES):
            return text
        if name in schema.IDENTIFIER_KEYS:
            return text.strip().lower()
        return _PLACEHOLDER_START.sub(_normalize_placeholder, text)


def _read_document(path: Path, file: MemoryFile | None) -> dict[str, Any]:
    """Return the TOML document at `path`. Raises ContentError."""
    # This skips encoding detection, which would delay startup.
    if not file and path.parent == BUILT_IN_DIRECTORY:
        return parse_toml(path.read_text("utf-8"))
    text = read_text_file(
        file or path,
        MAX_MEGABYTES,
        size_advice="Split the lesson.",
        format_advice="Save it as plain text, with the encoding UTF-8.",
    )
    text = normalize_newlines(text)
    try:
        document = parse_toml(text)
    except ContentError:
        # A valid file is left alone, because its no-break spaces are deliberate.
        text = repair_pasted_text(text)
        document = parse_toml(text)
    if not document:
        source = "/uploads has" if file else "`bayes-tutor new` writes"
        raise ContentError(f"the file is empty. {source} a lesson to start from.")
    reject_decimal_commas(text)
    return document


def _get_table_id(table: object) -> str:
    """Return the `id` or `name` of a table that has not been validated, or "" if it has neither."""
    if isinstance(table, dict):
        for key, value in table.items():
            if key.lower() in ("id", "name") and isinstance(value, str):
                return value
    return ""


def _normalize_placeholder(match: re.Match[str]) -> str:
    return "{" + match[1].strip().lower() if match[1] else match[0]


def _normalize_categories(exercise: schema.Exercise) -> schema.Exercise:
    """Return `exercise` with each statement's category spelled as in `categories`."""
    spellings = {category.strip().casefold(): category for category in exercise.categories}
    statements = (
        replace(entry, category=spellings.get(entry.category.strip().casefold(), entry.category))
        for entry in exercise.items
    )
    return replace(exercise, items=tuple(statements))


def _split_intervals[T: schema.ItemSpec](item: T) -> T:
    """Return `item` with a part for each end of an interval, because a part is one number."""
    parts: list[schema.NumericPartSpec] = []
    for part in item.ask:
        if not _INTERVAL_QUERY.match(part.value):
            parts.append(part)
            continue
        prompts = f"{part.prompt} Give its lower end first.", "And its upper end?"
        parts += (
            replace(part, value=f"{end}({part.value})", prompt=prompt, label=f"{end.title()} end")
            for end, prompt in zip(("lower", "upper"), prompts, strict=True)
        )
    return replace(item, ask=tuple(parts))
