import re

import pytest
from telegram import MessageEntity

from bot.telegram.markdown_restoration import restore_markers

ENTITY_TYPES = {"**": "bold", "__": "italic", "~~": "strikethrough", "||": "spoiler"}


def parse_markdown(typed):
    """Return the text and entities that a Telegram client sends for `typed`."""
    text, entities = typed, []
    while pair := re.search(r"(\*\*|__|~~|\|\|)(.+?)\1", text):
        offset, length = (
            len(part.encode("utf-16-le")) // 2 for part in (text[: pair.start()], pair[2])
        )
        entities.append(MessageEntity(ENTITY_TYPES[pair[1]], offset, length))
        text = text[: pair.start()] + pair[2] + text[pair.end() :]
    return text, entities


@pytest.mark.parametrize(
    "typed",
    [
        "2**3 + 4**2",
        "2**3**2",
        "2 ** 3 + 4 ** 2",
        "(1/2)**3*(1/2)**7",
        "0.7**(3) * 0.3**(2)",
        "2**-1 + 2**-2",
        "2**.5 * 2**.5",
        "😀😀 0.5**2 * 0.3**3 / (0.5**2 + 0.1**4)",
        "/calc 2**3 + 4**2",
        "1||2||3",
        "1__000__000",
    ],
)
def test_markers_inside_formula_are_restored(typed):
    assert restore_markers(*parse_markdown(typed)) == typed


@pytest.mark.parametrize(
    "typed",
    ["**0.231**", "||0.231||", "it is **0.231** I think", "P = **0.231**.", "0.2 **0.3** 0.5"],
)
def test_emphasis_stays_plain(typed):
    text, entities = parse_markdown(typed)
    assert restore_markers(text, entities) == text


@pytest.mark.parametrize(("offset", "length"), [(-3, 2), (2, 99), (99, 1), (1, -1), (1, 0)])
def test_entity_out_of_range_is_ignored(offset, length):
    assert restore_markers("1234", [MessageEntity("bold", offset, length)]) == "1234"
