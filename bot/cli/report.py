"""The `report` command, which prints class reports."""

import time
from pathlib import Path

import click

from bot.cli.options import add_db_option, add_lessons_option, build_option
lazy from bot.charts.render import render_png
lazy from bot.reports.csv_report import build_csv
lazy from bot.reports.model import compute_first_attempt_rates
lazy from bot.reports.telegram_report import build_rate_chart_spec
lazy from bot.reports.terminal_report import (
    format_reports,
    load_reports,
    write_gradebook,
    write_report_file,
)
lazy from content.lesson_files.loader import load_course

_OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("report")
@add_db_option
@add_lessons_option
@build_option("--class", "class_query", metavar="NAME-OR-CODE", help="Report on this class alone.")
@build_option(
    "--csv", "csv_path", type=_OUTPUT_FILE, help="Also save every learner's row for each exercise."
)
@build_option(
    "--chart", "chart_path", type=_OUTPUT_FILE, help="Also save the first-try rates as a PNG."
)
@build_option(
    "--gradebook", "gradebook_path", type=_OUTPUT_FILE, help="Also save each learner's scores."
)
@build_option(
    "--gradebook-format",
    "gradebook_format",
    type=click.Choice(["standard", "moodle", "canvas"]),
    default="standard",
    help="The layout of the gradebook.",
)
def report(
    db: Path,
    lessons: Path | None,
    class_query: str | None,
    csv_path: Path | None,
    chart_path: Path | None,
    gradebook_path: Path | None,
    gradebook_format: str,
) -> None:
    """Show who has finished, who is stuck, and why, even while the bot runs.

    It covers every class, or all learners if the database has no class.

    Example: bayes-tutor report --class "Stats 101" --csv stats.csv
    """
    now = time.time()
    terminal_reports = load_reports(db, load_course(lessons), class_query, now)
    reports = [terminal_report.report for terminal_report in terminal_reports]
    if gradebook_path and (
        warning := write_gradebook(gradebook_path, reports, gradebook_format, db)
    ):
        click.echo(warning, err=True)
    if csv_path:
        write_report_file(csv_path, build_csv(reports), db)
    if chart_path:
        chart = build_rate_chart_spec(compute_first_attempt_rates(*reports))
        write_report_file(chart_path, render_png(chart), db)
    click.echo(format_reports(terminal_reports, now))
