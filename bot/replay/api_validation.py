"""The Bot API's rules for text, keyboards and reactions, which the fake enforces."""

import re
from http import HTTPStatus
from typing import Any

from telegram.constants import ReactionEmoji

from bot.replay.html_entities import ENTITY_TYPES
from dialogs.html import count_utf16_units, strip_html

MAX_BUTTON_COUNT = 100
MAX_BUTTONS_PER_ROW = 8
MAX_CALLBACK_DATA_BYTES = 64
REACTION_NOT_ALLOWED = "the reaction isn't available for the message"

_MARKUP = re.compile(
    r"""
    <(/?)([a-z-]+)(?:\ [^<>]*)?>                # a tag
    | &(?:lt|gt|amp|quot|\#\d+|\#x[0-9a-f]+);   # a character reference
    | ([<>&])                                   # a character that must be escaped
    """,
    re.VERBOSE | re.IGNORECASE,
)
_START_LINK = re.compile(r"https://t\.me/\w+\?start=[A-Za-z0-9_-]{1,64}")
_DESCRIPTION_PREFIXES = {400: "Bad Request: ", 403: "Forbidden: ", 409: "Conflict: "}

type KeyboardRows = list[list[dict[str, str]]]


class BotApiError(Exception):
    """An error response of the Bot API."""

    def __init__(
        self, description: str, status: int = HTTPStatus.BAD_REQUEST, **parameters: int
    ) -> None:
        super().__init__(_DESCRIPTION_PREFIXES.get(status, "") + description)
        self.status = status
        self.parameters = parameters

    def to_json(self) -> dict[str, Any]:
        body = {"ok": False, "error_code": self.status, "description": str(self)}
        return body | {"parameters": self.parameters} if self.parameters else body


def check_text(html: str, max_length: int, *, is_caption: bool = False) -> None:
    """Raise BotApiError if `html` is malformed, too long, or empty and not a caption."""
    open_tags: list[str] = []
    for slash, tag, unescaped in _MARKUP.findall(html):
        if unescaped or (tag and tag not in ENTITY_TYPES):
            raise BotApiError(f"can't parse entities: unsupported {unescaped or tag!r}")
        if tag and not slash:
            open_tags.append(tag)
        elif tag and (not open_tags or open_tags.pop() != tag):
            raise BotApiError(f"can't parse entities: unmatched end tag {tag!r}")
    if open_tags:
        raise BotApiError(f"can't parse entities: can't find the end tag for {open_tags[-1]!r}")
    if not is_caption and not strip_html(html).strip():
        raise BotApiError("message text is empty")
    # A character is at most two UTF-16 units, so short text needs no count.
    if len(html) > max_length // 2 and count_utf16_units(html) > max_length:
        raise BotApiError("message caption is too long" if is_caption else "message is too long")


def check_keyboard(rows: KeyboardRows) -> None:
    """Raise BotApiError if the inline keyboard `rows` is too large or has an invalid button."""
    buttons = [button for row in rows for button in row]
    if len(buttons) > MAX_BUTTON_COUNT or not all(
        0 < len(row) <= MAX_BUTTONS_PER_ROW for row in rows
    ):
        raise BotApiError("reply markup is too long")
    for button in buttons:
        if not button["text"].strip():
            raise BotApiError("BUTTON_TEXT_INVALID")
        if "url" in button:
            if not _START_LINK.fullmatch(button["url"]):
                raise BotApiError("BUTTON_URL_INVALID")
        elif not 0 < len(button["callback_data"].encode()) <= MAX_CALLBACK_DATA_BYTES:
            raise BotApiError("BUTTON_DATA_INVALID")


def parse_reaction(reactions: list[dict[str, str]], allowed_emoji: set[str] | None) -> str:
    """Return the emoji of `reactions`, or "" if it is empty. A bot may set one standard emoji.

    `allowed_emoji` is the chat's own list, or None if the chat does not restrict reactions.
    """
    if not reactions:
        return ""
    if len(reactions) > 1:
        raise BotApiError("REACTIONS_TOO_MANY")
    emoji = reactions[0].get("emoji", "")
    if emoji not in ReactionEmoji:
        raise BotApiError("REACTION_INVALID")
    if allowed_emoji is not None and emoji not in allowed_emoji:
        raise BotApiError(REACTION_NOT_ALLOWED)
    return emoji
