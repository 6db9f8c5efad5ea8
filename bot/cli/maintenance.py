"""Commands that show a maintainer what went wrong for learners."""

import re
import sys
import time
from pathlib import Path

import click

from bot.cli.options import add_db_option, add_lessons_option, build_option
lazy from bot.replay.attempt_transcript import build_attempt_transcript
lazy from bot.reports.flag_report import format_feedback, list_training_lines
lazy from bot.storage.attempt_history import read_attempt_history
lazy from bot.storage.flags import list_flags
lazy from content.lesson_files.loader import load_course
lazy from dialogs.state.journal import FlagKind

_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_SQLITE_ID = click.IntRange(1, 2**63 - 1)


@click.command()
@add_db_option
def feedback(db: Path) -> None:
    """List the responses that learners flagged with /feedback, oldest first.

    Example: bayes-tutor feedback
    """
    flags = list_flags(db, FlagKind.FEEDBACK, time.time())
    for number, flag in flags:
        click.echo(format_feedback(number, flag))
    if not flags:
        click.echo("Nothing is flagged.", err=True)


@click.command()
@add_db_option
def misread(db: Path) -> None:
    """List the messages that the tutor did not understand, most frequent first.

    Example: bayes-tutor misread > unsorted.txt
    """
    lines = list_training_lines(flag for _, flag in list_flags(db, FlagKind.MISREAD, time.time()))
    for line in lines:
        click.echo(line)
    if not lines:
        click.echo("No message was misread.", err=True)


@click.command()
@add_db_option
@add_lessons_option
@build_option(
    "--flag",
    "flag_number",
    type=_SQLITE_ID,
    metavar="NUMBER",
    help="The attempt as it was at this flag, which `feedback` lists.",
)
@click.argument("user_id", type=_SQLITE_ID)
def transcript(db: Path, lessons: Path | None, flag_number: int | None, user_id: int) -> None:
    """Print a user's latest attempt as a transcript, with no name or id.

    Example: bayes-tutor transcript 123456789 > complaint.txt
    """
    history = read_attempt_history(db, user_id, flag_number, time.time())
    text, mismatch_count = build_attempt_transcript(history, load_course(lessons))
    if sys.stdout.isatty():  # a response can quote the user's text
        text = _CONTROL_CHARACTER.sub(" ", text)
    click.echo(text.encode(), nl=False)
    if mismatch_count:
        click.echo(
            f"Responses that differ from what the user got: {mismatch_count}, each marked with #. "
            "Use the release and the --lessons that the bot had.",
            err=True,
        )
