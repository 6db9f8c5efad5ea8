"""Restores the characters that Telegram's clients remove as Markdown.

A client turns paired ** __ ~~ || into formatting, so `2**3 + 4**2` arrives as `23 + 42` with a
bold entity.
"""

import re
from collections.abc import Sequence

from telegram import MessageEntity

_MARKERS: dict[str, str] = {
    MessageEntity.BOLD: "**",
    MessageEntity.ITALIC: "__",
    MessageEntity.STRIKETHROUGH: "~~",
    MessageEntity.SPOILER: "||",
}
_OPERAND_BEFORE = re.compile(r"[\w)\]%]( *)\Z")
_OPERAND_AFTER = re.compile(r"( *)[-+−]?[.,]?[\w(\[]")
_MAX_LOOKBEHIND = 8  # characters; bounds the work for each entity


def restore_markers(text: str, entities: Sequence[MessageEntity]) -> str:
    """Reinsert the markers that were between operands. Other formatting becomes plain text."""
    marker_entities = [entity for entity in entities if entity.type in _MARKERS]
    if not marker_entities:
        return text
    encoded = text.encode("utf-16-le")

    def to_index(offset: int) -> int:
        """Convert an offset in UTF-16 code units to an index into `text`."""
        return len(encoded[: 2 * max(offset, 0)].decode("utf-16-le", "ignore"))

    insertions = []
    for entity in marker_entities:
        start, end = to_index(entity.offset), to_index(entity.offset + entity.length)
        if start < end and _is_inside_formula(text, start, end):
            insertions += [(start, _MARKERS[entity.type]), (end, _MARKERS[entity.type])]
    for index, marker in sorted(insertions, reverse=True):
        text = text[:index] + marker + text[index:]
    return text


def _is_inside_formula(text: str, start: int, end: int) -> bool:
    """Return whether `text[start:end]` is between operands, and is not an emphasized phrase."""
    before = _OPERAND_BEFORE.search(text, max(0, start - _MAX_LOOKBEHIND), start)
    after = _OPERAND_AFTER.match(text, end)
    if before is None or after is None:
        return False
    inner = text[start:end]
    is_separate_phrase = before[1] == after[1] == " " and inner == inner.strip()
    return not is_separate_phrase
