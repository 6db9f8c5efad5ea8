"""Undoing what copying from a web page or a chat adds to a lesson file."""

import re

_FENCE = r"(?:`{3,}|~{3,})"
_OPENING_FENCE = re.compile(rf"\A(\s*){_FENCE}[^\n`]*")
_CLOSING_FENCE = re.compile(rf"^ *{_FENCE}\s*\Z", re.MULTILINE)
_TYPOGRAPHIC_SPACE = re.compile(r"[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE_CHARACTER = re.compile(r"[\u200b\u2060\ufeff]")


def repair_pasted_text(text: str) -> str:
    """Return `text` with plain spaces and no Markdown fence around it. Line numbers are kept."""
    text = _INVISIBLE_CHARACTER.sub("", _TYPOGRAPHIC_SPACE.sub(" ", text))
    return _CLOSING_FENCE.sub("", _OPENING_FENCE.sub(r"\1", text))
