from random import Random

import pytest

from bot.replay.api_validation import check_text
from dialogs.html import escape_html, strip_html
from dialogs.message_splitting import is_valid_caption, split_text

ASTRAL = "🙂"  # two UTF-16 units


def remove_whitespace(text):
    return "".join(text.split())


def generate_markup(rng):
    """Return valid HTML whose elements range from a few characters to over the limit."""
    pieces = []
    for _ in range(rng.randint(1, 8)):
        alphabet = rng.choice(["ab ", "a<&>", f"a{ASTRAL}", "abcdefgh \n"])
        length = rng.choice([3, 200, 2000, 4095, 6000])
        text = escape_html("x" + "".join(rng.choices(alphabet, k=length)))
        for tag in rng.choice([(), ("b",), ("pre",), ("code", "i")]):
            text = f"<{tag}>{text}</{tag}>"
        pieces += [text, rng.choice(["", " ", "\n", "\n\n"])]
    return "".join(pieces)


@pytest.mark.parametrize(
    "html",
    ["x" * 4096, ASTRAL * 2048, "&amp;" * 4096, f"<b>{'x' * 4096}</b>"],
    ids=["ascii", "astral", "entities", "tags"],
)
def test_split_text_at_limit_is_unchanged(html):
    assert list(split_text(html)) == [html]


def test_split_text_yields_no_blank_part():
    assert list(split_text("a" + " " * 9000 + "b")) == ["a", "b"]
    assert list(split_text("x" * 4096 + "\n")) == ["x" * 4096]


def test_split_text_uses_paragraph_break_nearest_middle():
    a, b, c, d = (letter * 1100 for letter in "abcd")
    assert list(split_text(f"{a}\n\n{b}\n\n{c}\n\n{d}")) == [f"{a}\n\n{b}", f"{c}\n\n{d}"]


def test_split_text_prefers_paragraph_break_to_nearer_line_break():
    a, b, c = "a" * 500, "b" * 1700, "c" * 2200
    assert list(split_text(f"{a}\n\n{b}\n{c}")) == [a, f"{b}\n{c}"]


def test_split_text_falls_back_to_line_break():
    first, second = f"<b>{'a' * 1000}</b>", f"<i>{'b' * 3500}</i>"
    assert list(split_text(f"{first}\n{second}")) == [first, second]


def test_split_text_keeps_pre_block_whole():
    heading, table = "h" * 400, f"<pre>{'row\n\n' * 800}end</pre>"
    assert list(split_text(f"{heading}\n{table}")) == [heading, table]


def test_split_text_oversized_pre_block_loses_only_formatting():
    rows = [f"{number:04} &lt; x" for number in range(600)]
    parts = list(split_text(f"<pre>{'\n'.join(rows)}</pre>"))
    assert len(parts) == 2
    assert "\n".join(parts) == "\n".join(rows)


@pytest.mark.parametrize(
    ("character", "count", "expected_counts"),
    [("x", 4097, [2048, 2049]), (ASTRAL, 2049, [1024, 1025]), ("&amp;", 9000, [2250] * 4)],
)
def test_split_text_without_break_is_halved(character, count, expected_counts):
    assert list(split_text(character * count)) == [character * n for n in expected_counts]


@pytest.mark.parametrize("seed", range(4))
def test_split_text_parts_are_valid_and_lose_no_text(seed):
    rng = Random(seed)
    for _ in range(25):
        html = generate_markup(rng)
        parts = list(split_text(html))
        for part in parts:
            check_text(part, 4096)
        joined = "".join(map(strip_html, parts))
        assert remove_whitespace(joined) == remove_whitespace(strip_html(html))


@pytest.mark.parametrize(
    ("character", "max_count"), [("x", 1024), (ASTRAL, 512), ("<b>&lt;</b>", 1024)]
)
def test_caption_limit_counts_utf16_units_after_parsing(character, max_count):
    assert is_valid_caption(character * max_count)
    assert not is_valid_caption(character * (max_count + 1))
