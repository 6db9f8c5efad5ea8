"""The commands for lesson authors: `new`, `check` and `preview`."""

import shlex
from pathlib import Path

import click

from bot.cli.options import add_lessons_option, build_option
lazy from bot.authoring.check import run_check
lazy from bot.authoring.preview import run_preview
lazy from bot.authoring.scaffold import create_sample_lesson
lazy from bot.logging_config import configure_logging
lazy from content.lesson_files.loader import load_course


@click.command("new")
@click.argument("directory", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def new(directory: Path) -> None:
    """Write a sample lesson and its dataset into DIR.

    Example: bayes-tutor new my-lessons
    """
    for path in create_sample_lesson(directory):
        click.echo(f"Wrote {click.format_filename(path)}")
    quoted_directory = shlex.quote(click.format_filename(directory))
    command = f"bayes-tutor check {quoted_directory}"
    click.echo(f"Edit the lesson in a plain text editor, then run: {command}")


@click.command("check")
@click.argument("directory", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@add_lessons_option
@click.pass_context
def check(ctx: click.Context, directory: Path | None, lessons: Path | None) -> None:
    """Check the lessons in DIR, and list each exercise with its keys.

    For a dataset, it also shows the rows and values that it counted.
    With no folder, it checks the built-in lessons. Exits 1 on a fault.

    Example: bayes-tutor check my-lessons
    """
    configure_logging()
    ctx.exit(0 if run_check(directory or lessons) else 1)


@click.command("preview")
@click.argument("exercise")
@add_lessons_option
@build_option(
    "--fresh", "use_variant", is_flag=True, help="Use fresh numbers instead of the printed ones."
)
@build_option("--seed", type=int, help="Fresh numbers that are the same on every run.")
def preview(exercise: str, lessons: Path | None, use_variant: bool, seed: int | None) -> None:
    """Show an exercise as a learner sees it, then its keys, steps and slips.

    Given a lesson's id, it shows the whole lesson, cards included.

    Example: bayes-tutor preview floating-seed --lessons my-lessons
    """
    configure_logging()
    run_preview(load_course(lessons), exercise, use_variant, seed)
