"""The command that replays transcripts."""

from pathlib import Path

import click

from bot.cli.options import add_lessons_option, build_option
lazy from bot.replay.replay import replay_file
lazy from content.lesson_files.loader import load_course


@click.command()
@build_option("--update", is_flag=True, help="Rewrite each file to show what the tutor says now.")
@add_lessons_option
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
def replay(update: bool, lessons: Path | None, files: tuple[Path, ...]) -> None:
    """Replay transcripts, and show where the tutor now differs.

    Example: bayes-tutor replay tests/transcripts/*.txt
    """
    course = load_course(lessons)
    mismatch_count = 0
    for path in files:
        result = replay_file(path, course)
        if not result.diff:
            continue
        mismatch_count += 1
        if update:
            path.write_text(result.text, encoding="utf-8")
            click.echo(f"Updated {path}")
        else:
            click.echo(result.diff, nl=False)
    if mismatch_count and not update:
        raise click.ClickException(
            f"{mismatch_count} of {len(files)} differ. --update accepts them."
        )
    if not mismatch_count:
        click.echo(f"{len(files)} of {len(files)} match.")
