import pytest

from bot.charts.style import FONT_SIZE, MIN_FONT_SIZE
from bot.charts.text_fitting import fit_text, replace_missing_glyphs
from tests.bot.charts.specs import LONG_NAME


def test_fit_text_wraps_before_shrinking():
    assert fit_text("test positive", 148, max_lines=2)[:2] == (["test", "positive"], FONT_SIZE)


def test_fit_text_shrinks_before_splitting_word():
    assert fit_text("1,000,000,000", 148, max_lines=3)[:2] == (["1,000,000,000"], MIN_FONT_SIZE)


def test_fit_text_truncation_keeps_suffix():
    block = fit_text(f"{LONG_NAME * 3} B", 240, max_lines=2)
    assert len(block.lines) == 2
    assert block.width <= 240
    assert block.lines[-1].endswith(" B")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("病人", "fallback"),
        ("🦊", "fallback"),
        ("здоровые 🦊", "здоровые"),
        ("a\n\u202eb\x1b", "a b"),
    ],
)
def test_replace_missing_glyphs(text, expected):
    assert replace_missing_glyphs(text, "fallback") == expected
