"""Commands that read the database, whether or not the bot is running."""

import io
import sys
from pathlib import Path

import click

from bot.cli.options import add_db_option, build_option
lazy from bot.storage.backup import create_backup
lazy from bot.storage.export import export_csv, export_json_lines


@click.command()
@add_db_option
@build_option(
    "--format",
    "output_format",
    type=click.Choice(["json", "csv"], case_sensitive=False),
    default="json",
    help="JSON lines, or CSV for a spreadsheet.",
)
def export(db: Path, output_format: str) -> None:
    """Print every graded answer, oldest first.

    Example: bayes-tutor export --format csv > answers.csv
    """
    if output_format == "csv":
        assert isinstance(sys.stdout, io.TextIOWrapper)
        sys.stdout.reconfigure(encoding="utf-8", newline="", write_through=False)
        export_csv(db, sys.stdout)
    else:
        export_json_lines(db, sys.stdout.buffer)


@click.command()
@add_db_option
@click.argument("target", type=click.Path(dir_okay=False, path_type=Path))
def backup(db: Path, target: Path) -> None:
    """Copy the database to TARGET, even while the bot runs.

    Example: bayes-tutor backup monday.db
    """
    create_backup(db, target)
    click.echo(f"Copied {db} to {target}.")
