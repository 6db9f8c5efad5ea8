"""The settings of `serve`. Creating them raises CommandError for an invalid value."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from bot.errors import CommandError
from dialogs.uploads import BYTES_PER_MEGABYTE, UploadPolicy

SECRET_VARIABLE = "TELEGRAM_WEBHOOK_SECRET"


@dataclass(frozen=True, kw_only=True)
class WebhookSettings:
    """The public `url` that Telegram posts to, and the local address that the server binds."""

    url: str
    secret: str = field(repr=False)
    host: str
    port: int

    def __post_init__(self) -> None:
        _validate_url("--webhook-url", self.url)
        if not re.fullmatch(r"[\w-]{16,256}", self.secret, re.ASCII):
            raise CommandError(
                f"A webhook needs {SECRET_VARIABLE}: 16 to 256 random letters and digits."
            )


@dataclass(frozen=True, kw_only=True)
class ServeSettings:
    """Everything that `run_service` needs except the course."""

    token: str = field(repr=False)
    database_path: Path
    api_url: str
    messages_per_second: float  # 0 disables all rate limits
    timeout_seconds: float
    webhook: WebhookSettings | None  # None selects polling
    upload_policy: UploadPolicy
    check_seconds: int  # of CPU time, for each upload

    def __post_init__(self) -> None:
        if not self.token:
            raise CommandError("Set TELEGRAM_BOT_TOKEN to the token that @BotFather gave you.")
        if not re.fullmatch(r"[\w:-]+", self.token, re.ASCII):
            raise CommandError("TELEGRAM_BOT_TOKEN is not a token, which looks like 123:AbC-d.")
        _validate_url("--api-url", self.api_url)


def parse_upload_policy(uploaders: str, quota_megabytes: int) -> UploadPolicy:
    """Return the policy for the options `--uploaders` and `--upload-quota`."""
    words, max_bytes = (
        uploaders.lower().replace(",", " ").split(),
        quota_megabytes * BYTES_PER_MEGABYTE,
    )
    if words == ["teachers"]:
        return UploadPolicy(None, max_bytes)
    if words == ["nobody"]:
        return UploadPolicy(frozenset(), max_bytes)
    if not words or not all(re.fullmatch(r"[0-9]{1,16}", word) for word in words):
        raise CommandError("--uploaders must be teachers, nobody, or user ids such as 1234,5678.")
    return UploadPolicy(frozenset(map(int, words)), max_bytes)


def _validate_url(option_name: str, url: str) -> None:
    try:
        parts = urlsplit(url)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        raise CommandError(f"{option_name} must be an http:// or https:// address.")
