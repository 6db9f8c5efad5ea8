"""Converts Telegram's HTML into the `entities` of a message, as the Bot API does."""

import re
from typing import Any

from dialogs.html import count_utf16_units

# Each supported tag, and the type of its entity.
ENTITY_TYPES = {
    "a": "text_link",
    "b": "bold",
    "blockquote": "blockquote",
    "code": "code",
    "del": "strikethrough",
    "em": "italic",
    "i": "italic",
    "ins": "underline",
    "pre": "pre",
    "s": "strikethrough",
    "span": "spoiler",
    "strike": "strikethrough",
    "strong": "bold",
    "tg-spoiler": "spoiler",
    "tg-time": "date_time",
    "u": "underline",
}
_TAG = re.compile(r"<(/?)([a-z-]+)[^<>]*>")


def parse_entities(html: str) -> list[dict[str, Any]]:
    """Return an entity for each element of the valid `html`, in the order of their start tags."""
    entities: list[dict[str, Any]] = []
    open_entities: list[dict[str, Any]] = []
    offset = text_start = 0
    for tag in _TAG.finditer(html):
        offset += count_utf16_units(html[text_start : tag.start()])
        text_start = tag.end()
        if tag[1]:
            entity = open_entities.pop()
            entity["length"] = offset - entity["offset"]
        else:
            entities.append({"type": ENTITY_TYPES[tag[2]], "offset": offset})
            open_entities.append(entities[-1])
    return entities
