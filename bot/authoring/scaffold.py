"""`bayes-tutor new`: copy the sample lesson for a teacher to edit."""

import os
from pathlib import Path

from bot.errors import CommandError

SAMPLE_DIRECTORY = Path(__file__).with_name("sample")


def create_sample_lesson(output_directory: Path) -> list[Path]:
    """Write the sample's files, and return their paths. It never overwrites a file."""
    sources_by_target = {
        output_directory / source.name: source for source in sorted(SAMPLE_DIRECTORY.iterdir())
    }
    for target in sources_by_target:
        if os.path.lexists(target):
            message = f"{target} already exists, so nothing was written. Name a new folder."
            raise CommandError(message)
    try:
        output_directory.mkdir(parents=True, exist_ok=True)
        for target, source in sources_by_target.items():
            target.write_bytes(source.read_bytes())
    except OSError as error:
        raise CommandError(f"Cannot write to {output_directory}: {error.strerror}.") from error
    return list(sources_by_target)
