"""Reports for `bayes-tutor report`: plain text on standard output, and optional files."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bot.errors import CommandError
from bot.reports.exam_report import format_exams
from bot.reports.gradebook import build_gradebook, describe_unidentified_learners, encode_gradebook
from bot.reports.model import (
    Report,
    compute_first_attempt_rates,
    load_all_learners_report,
    load_class_report,
)
from bot.reports.text_report import ReportFormatter, ReportLimits
from bot.storage.connection import OWNER_ONLY
from bot.storage.report_queries import open_report_reader
from bot.storage.shared_ids import apply_stored_scopes
from content.course import Course
from dialogs.classes.lookup import find_classes
from dialogs.html import join_lines, join_paragraphs, strip_html
from dialogs.questions.free_text import MAX_EXPLANATION_LENGTH
from dialogs.responses import GradebookFormat
from dialogs.state import Classroom

_TERMINAL_LIMITS = ReportLimits(
    max_name_count=100,
    max_name_length=60,
    max_lesson_count=100,
    max_entry_count=100,
    max_rate_count=1000,
    max_explanation_length=MAX_EXPLANATION_LENGTH,
)
_REPORT_SEPARATOR = f"\n\n{'─' * 40}\n\n"
# These could move the cursor, set the window's title, or reverse the text that follows.
_CONTROL_CHARACTER = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class TerminalReport(NamedTuple):
    """A report and its class, which is None for the report on all learners."""

    report: Report
    classroom: Classroom | None


def load_reports(
    database_path: Path, course: Course, class_query: str | None, now: float
) -> list[TerminalReport]:
    """Load a report for each class that `class_query` names, or for every class if it is None.

    A database without classes gives one report on all learners. Raises CommandError if
    `class_query` matches no class.
    """
    with open_report_reader(database_path) as reader:
        course = apply_stored_scopes(reader.connection, course)
        classrooms = reader.list_classrooms()
        if class_query is not None:
            classrooms = _select_classrooms(classrooms, class_query)
        if not classrooms:
            return [TerminalReport(load_all_learners_report(reader, course), None)]
        return [
            TerminalReport(load_class_report(reader, course, classroom, now), classroom)
            for classroom in classrooms
        ]


def format_reports(reports: Sequence[TerminalReport], now: float) -> str:
    """Format `reports` as plain text that is safe to print to a terminal."""
    texts = (_format_report(report, classroom, now) for report, classroom in reports)
    return _escape_control_characters(_REPORT_SEPARATOR.join(texts))


def write_report_file(path: Path, content: bytes, database_path: Path) -> None:
    """Write `content` to `path`. A new file is readable by its owner only, like the database."""
    if path.exists() and path.samefile(database_path):
        raise CommandError(f"{path} is the database. Name another file.")
    try:
        path.touch(OWNER_ONLY)
        path.write_bytes(content)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error


def write_gradebook(
    path: Path, reports: Sequence[Report], format_name: str, database_path: Path
) -> str:
    """Write the gradebook of `reports` to `path`, and return any warning about student ids."""
    file_format = GradebookFormat(format_name)
    if len(reports) > 1 and file_format is not GradebookFormat.STANDARD:
        raise CommandError(f"A {file_format} gradebook holds one class. Choose it with --class.")
    write_report_file(path, encode_gradebook(build_gradebook(reports), file_format), database_path)
    warnings = (describe_unidentified_learners(build_gradebook([e]), file_format) for e in reports)
    return _escape_control_characters(join_lines(warnings))


def _select_classrooms(classrooms: list[Classroom], query: str) -> list[Classroom]:
    # A blank query matches every class, which `--class "$UNSET"` in a script must not print.
    if query.strip() and (matches := find_classes(classrooms, query)):
        return matches
    choices = ", ".join(f"{classroom.name} ({classroom.code})" for classroom in classrooms)
    advice = f"Choose from: {choices}." if choices else "This database has none."
    raise CommandError(_escape_control_characters(f"There is no class {query!r}. {advice}"))


def _format_report(report: Report, classroom: Classroom | None, now: float) -> str:
    formatter = ReportFormatter(_TERMINAL_LIMITS, overflow_hint="with --csv")
    html = join_paragraphs(
        formatter.format_progress(report, now),
        formatter.format_rates(compute_first_attempt_rates(report)),
        formatter.format_misconceptions(report),
        formatter.format_explanations(report),
        format_exams(report),
    )
    title, _, body = strip_html(html).partition("\n")
    if classroom is None:
        subtitle = "There is no class in this database."
    else:
        # Two classes may share a name.
        subtitle = " ".join(f"Taught by {classroom.teacher_name}; code {classroom.code}".split())
    return f"{title}\n{subtitle}\n{body}"


def _escape_control_characters(text: str) -> str:
    return _CONTROL_CHARACTER.sub(lambda match: ascii(match[0])[1:-1], text)
