"""The commands that run the Telegram bot and check its health."""

import os
from pathlib import Path

import click

from bot.cli.options import TOKEN_VARIABLE, add_db_option, add_lessons_option, build_option
lazy from bot.health import check_health
lazy from bot.logging_config import configure_logging
lazy from bot.telegram.service import run_service
lazy from bot.telegram.settings import (
    SECRET_VARIABLE,
    ServeSettings,
    WebhookSettings,
    parse_upload_policy,
)
lazy from content.lesson_files.loader import load_course


@click.command()
@add_db_option
@add_lessons_option
@build_option("--api-url", default="https://api.telegram.org", help="The Bot API server's root.")
@build_option(
    "--rate",
    type=click.FloatRange(min=0),
    default=30,
    help="Messages a second overall. 0 turns off all rate limits.",
)
@build_option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    default=15,
    help="Seconds to wait for a response from the Bot API.",
)
@build_option(
    "--webhook-url",
    help="Receive updates at this public URL instead of polling. Needs TELEGRAM_WEBHOOK_SECRET.",
)
@build_option("--host", default="127.0.0.1", help="The address that the webhook listens on.")
@build_option("--port", type=click.IntRange(1, 65535), default=8080, help="The webhook's port.")
@build_option(
    "--uploaders",
    metavar="WHO",
    default="teachers",
    help="Who may upload lessons: teachers (anyone with a class), nobody, or user ids as in 12,34.",
)
@build_option(
    "--upload-quota",
    type=click.IntRange(min=0),
    default=500,
    help="Megabytes of uploads to store, for all teachers together.",
)
@build_option(
    "--check-seconds",
    type=click.IntRange(1, 3600),
    default=20,
    help="Seconds of CPU time that the check of one upload may use.",
)
@build_option(
    "--log-level",
    type=click.Choice(["info", "warning", "error"], case_sensitive=False),
    default="info",
    help="The lowest level of message to log.",
)
def serve(
    db: Path,
    lessons: Path | None,
    api_url: str,
    rate: float,
    timeout: float,
    webhook_url: str | None,
    host: str,
    port: int,
    uploaders: str,
    upload_quota: int,
    check_seconds: int,
    log_level: str,
) -> None:
    """Run the Telegram bot. Its token comes from TELEGRAM_BOT_TOKEN.

    Example: bayes-tutor serve --db tutor.db
    """
    secret = os.environ.get(SECRET_VARIABLE, "").strip()
    webhook = None
    if webhook_url:
        webhook = WebhookSettings(url=webhook_url, secret=secret, host=host, port=port)
    settings = ServeSettings(
        token=os.environ.get(TOKEN_VARIABLE, "").strip(),
        database_path=db,
        api_url=api_url,
        messages_per_second=rate,
        timeout_seconds=timeout,
        webhook=webhook,
        upload_policy=parse_upload_policy(uploaders, upload_quota),
        check_seconds=check_seconds,
    )
    configure_logging(settings.token, secret, level=log_level)
    run_service(settings, load_course(lessons))


@click.command()
@add_db_option
@build_option(
    "--max-age",
    type=click.FloatRange(min=0),
    default=90,
    help="The maximum age of the last successful poll, in seconds.",
)
def health(db: Path, max_age: float) -> None:
    """Check that the running bot is healthy.

    Exits 0 if it recently fetched and stored updates, and 1 if not.

    Example: bayes-tutor health --db tutor.db
    """
    click.echo(check_health(db, max_age))
