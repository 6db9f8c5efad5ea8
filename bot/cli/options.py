"""Options that several commands share. Every option has an environment variable."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
lazy import platformdirs

TOKEN_VARIABLE = "TELEGRAM_BOT_TOKEN"


def build_option[F: Callable[..., Any]](
    flag: str, *names: str, **attributes: Any
) -> Callable[[F], F]:
    """Return a `click.option` with an environment variable: BAYES_TUTOR_API_URL for `--api-url`."""
    variable = "BAYES_TUTOR_" + flag.removeprefix("--").replace("-", "_").upper()
    attributes.setdefault("show_default", True)
    return click.option(flag, *names, envvar=variable, show_envvar=True, **attributes)


def get_default_database_path() -> Path:
    return platformdirs.user_data_path("bayes-tutor", appauthor=False) / "tutor.db"


def add_db_option[F: Callable[..., Any]](command: F) -> F:
    """Add `--db` to `command`."""
    return build_option(
        "--db",
        type=click.Path(dir_okay=False, path_type=Path),
        default=get_default_database_path,
        show_default="tutor.db in your data folder",
        help="The database file.",
    )(command)


def add_lessons_option[F: Callable[..., Any]](command: F) -> F:
    """Add `--lessons` to `command`."""
    return build_option(
        "--lessons",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="A folder of lessons to add to the built-in ones.",
    )(command)
