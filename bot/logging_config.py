"""Configures logging so that no log contains a secret or text that a learner wrote."""

import logging
import time
import traceback
from typing import Any, override


class RedactingFormatter(logging.Formatter):
    """Removes `secrets`, the messages of other libraries, and the messages of exceptions.

    A traceback keeps its frames and exception types. An exception's message may quote a learner.
    """

    def __init__(self, *secrets: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self.converter = time.gmtime
        self._secrets = [secret for secret in secrets if secret]

    @override
    def format(self, record: logging.LogRecord) -> str:
        # Work on a copy, without the traceback text that another formatter may have cached.
        record = logging.makeLogRecord(record.__dict__ | {"exc_text": None})
        if record.name.partition(".")[0] != "bot":
            # Libraries put whole requests and responses into their messages.
            record.msg = f"{record.name} reported a problem in {record.funcName}"
            record.args = ()
        line = super().format(record)
        for secret in self._secrets:
            line = line.replace(secret, "<secret>")
        return line

    @override
    def formatException(self, ei: Any) -> str:
        chain: list[BaseException] = []
        error = ei[1]
        while error is not None and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\nwhich led to\n".join(
            "".join(traceback.format_tb(error.__traceback__)) + type(error).__qualname__
            for error in reversed(chain)
        )


def configure_logging(*secrets: str, level: str = "info") -> None:
    """Log to standard error: this package from `level` up, and other libraries from WARNING up."""
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(*secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level.upper())
