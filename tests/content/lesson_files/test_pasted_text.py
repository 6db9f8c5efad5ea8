"""A lesson that was pasted from a chat or a web page is the same lesson."""

import pytest

from content.lesson_files.parser import parse_lesson

NO_BREAK_SPACE = "\u00a0"
TABLE = "```\nsize  count\n```\n"
VARIANTS = {
    "fence": lambda text: f"```toml\n{text}```\n",
    "bare fence with blank lines": lambda text: f"\n````\n{text}\n````  \n\n",
    "tildes": lambda text: f"~~~toml\n{text}~~~",
    "closing fence only": lambda text: f"{text}```",
    "no-break spaces": lambda text: text.replace(" ", NO_BREAK_SPACE),
    "one no-break space": lambda text: text.replace("format =", f"format{NO_BREAK_SPACE}="),
    "zero-width space": lambda text: text.replace("[[card]]", "\u200b[[card]]"),
    "fence from windows": lambda text: f"\ufeff```toml\n{text}```\n".replace("\n", "\r\n"),
}


def list_item_specs(path):
    diagnostics = []
    lesson = parse_lesson(path, diagnostics)
    assert diagnostics == []
    return [item.source for item in lesson.items]


@pytest.mark.parametrize("variant", VARIANTS)
def test_pasted_lesson_is_unchanged(sample, variant):
    sample.edit("But some good", f"{TABLE}But some good")
    expected = list_item_specs(sample.lesson)
    sample.lesson.write_bytes(VARIANTS[variant](sample.lesson.read_text("utf-8")).encode())
    assert list_item_specs(sample.lesson) == expected


def test_no_break_space_in_valid_lesson_is_kept(sample):
    sample.edit("0.3 g", f"0.3{NO_BREAK_SPACE}g")
    assert NO_BREAK_SPACE in list_item_specs(sample.lesson)[-1].story


def test_error_line_number_includes_fence(sample):
    sample.lesson.write_text('```toml\nid = "seeds"\nformat = one\n```\n')
    sample.assert_single_error("", "", "line 3")
