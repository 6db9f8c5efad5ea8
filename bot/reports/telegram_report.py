"""A class report as the messages that its teacher receives on Telegram."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from bot.charts.rate_chart_spec import RateChartRow, RateChartSpec
from bot.export_messages import DocumentPart, ExportMessage, ImagePart, TextPart
from bot.reports.csv_report import build_csv
from bot.reports.exam_report import format_exams, iter_exam_rows
from bot.reports.gradebook import build_gradebook, describe_unidentified_learners, encode_gradebook
from bot.reports.model import (
    FirstAttemptRate,
    Report,
    compute_first_attempt_rates,
    load_class_report,
)
from bot.reports.text_report import RATES_TITLE, ReportFormatter, ReportLimits
from bot.storage.report_queries import open_report_reader
from content.course import Course
from content.datasets.csv_writer import encode_csv
from dialogs.html import escape_html, format_bold, join_paragraphs
from dialogs.message_splitting import split_text
from dialogs.responses import GradebookExport, GradebookFormat

_PHONE_LIMITS = ReportLimits(
    max_name_count=8,
    max_name_length=24,
    max_lesson_count=4,
    max_entry_count=4,
    max_rate_count=5,  # the rates are a caption, and this many always fit in one
    max_explanation_length=280,
)
_CLASS_CLOSED = TextPart("That class has been closed.")
_GRADEBOOK_CAPTIONS = {
    GradebookFormat.STANDARD: (
        "Each score is out of 100: the share of the set exercises that the learner solved by "
        "their deadline, without seeing the solution first. Hints cost nothing. An exam "
        "scores its share of the points, if it was finished in time."
    ),
    GradebookFormat.MOODLE: (
        "In Moodle, open Grades, Import, CSV file. Map from student_id to ID number or "
        "Email address, and each score to a grade item out of 100."
    ),
    GradebookFormat.CANVAS: "In Canvas, open Grades, Import, and choose this file.",
}


def build_class_report_messages(
    database_path: Path, course: Course, class_code: str, now: float
) -> list[ExportMessage]:
    """Build the report's text, chart and CSV messages.

    The caller must have checked that the recipient is the class's teacher.
    """
    if not (report := _load_report(database_path, course, class_code, now)):
        return [_CLASS_CLOSED]
    if not report.learners:
        advice = "Send your learners its link, which /class shows. Then try /report again."
        return [TextPart(f"Nobody is in {format_bold(report.title)} yet. {advice}")]
    formatter = ReportFormatter(_PHONE_LIMITS, overflow_hint="in the CSV")
    progress = formatter.format_progress(report, now)
    if not report.lessons:
        advice = "Set one with /assign, and I'll tell the class."
        messages = _build_text_messages(join_paragraphs(progress, advice))
        return [*messages, *_build_exam_messages(report, now)]

    messages = _build_text_messages(progress)
    if rates := compute_first_attempt_rates(report):
        chart = build_rate_chart_spec(rates)
        messages.append(ImagePart(chart, formatter.format_rates(rates)))
    messages += _build_text_messages(formatter.format_misconceptions(report))
    messages += _build_text_messages(formatter.format_explanations(report))
    filename = _format_filename(f"report {report.title}", now)
    caption = "Every learner on every exercise, in full."
    return [
        *messages,
        DocumentPart(filename, build_csv([report]), caption),
        *_build_exam_messages(report, now),
    ]


def build_gradebook_messages(
    database_path: Path, course: Course, request: GradebookExport, now: float
) -> list[ExportMessage]:
    """Build the gradebook's file. The caller must have checked that the recipient may see it."""
    if not (report := _load_report(database_path, course, request.class_code, now)):
        return [_CLASS_CLOSED]
    gradebook, file_format = build_gradebook([report]), request.file_format
    warning = describe_unidentified_learners(gradebook, file_format)
    content = encode_gradebook(gradebook, file_format)
    if file_format is GradebookFormat.MOODLE and not any(e.student_id for e in report.learners):
        return [TextPart("Moodle needs each learner's id or email. Ask for them with /askid.")]
    suffix = "" if file_format is GradebookFormat.STANDARD else file_format
    filename = _format_filename(f"gradebook {report.title} {suffix}", now)
    caption = _GRADEBOOK_CAPTIONS[file_format]
    if not gradebook.columns:
        caption = "It has no scores, because no work is set. /assign sets some."
    return [DocumentPart(filename, content, join_paragraphs(caption, escape_html(warning)))]


def build_rate_chart_spec(rates: Sequence[FirstAttemptRate]) -> RateChartSpec:
    """Build the chart of `rates`, in the given order."""
    rows = (RateChartRow(rate.item.title, rate.correct_count, rate.learner_count) for rate in rates)
    return RateChartSpec(RATES_TITLE, tuple(rows))


def _build_exam_messages(report: Report, now: float) -> list[ExportMessage]:
    messages = _build_text_messages(format_exams(report))
    if any(exam.results_by_user_id for exam in report.exams.values()):
        filename = _format_filename(f"exams {report.title}", now)
        content = encode_csv(iter_exam_rows(report))
        messages.append(DocumentPart(filename, content, "Every learner's points on every skill."))
    return messages


def _load_report(database_path: Path, course: Course, class_code: str, now: float) -> Report | None:
    with open_report_reader(database_path) as reader:
        classroom = reader.get_classroom(class_code)
        return load_class_report(reader, course, classroom, now) if classroom else None


def _format_filename(title: str, now: float) -> str:
    words = re.findall(r"\w+", title.lower())
    return "-".join([*words, f"{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.csv"])


def _build_text_messages(html: str) -> list[ExportMessage]:
    return [TextPart(part) for part in split_text(html) if part]
