"""Separating an answer from the reason that is attached to it."""

from dialogs.parsing.english.question_words import (
    CONCLUSION_SEPARATOR,
    REASON_SEPARATOR,
    RETRACTION,
)

_MAX_TEXT_LENGTH = 500


def remove_reason(text: str) -> str | None:
    """Return the answer in "west, because…" or "…, so west". None if the rest may withdraw it."""
    if len(text) > _MAX_TEXT_LENGTH:
        return None
    if conclusion := CONCLUSION_SEPARATOR.match(text):
        return text[conclusion.end() :]
    separator = REASON_SEPARATOR.search(text)
    if not separator or RETRACTION.search(text[separator.end() :]):
        return None
    return text[: separator.start()]
