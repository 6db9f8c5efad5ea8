import pytest

from tests.support.lessons import run_cli


def test_preview_shows_dialog_then_answer_key(lesson_directory):
    lesson_directory.edit("You pick a seed", "If a < b & <i>c</i>, you pick a seed")
    output = run_cli("preview", "Floating-Seed", "--lessons", lesson_directory.path).output
    expected_fragments = [
        "20% of the seeds",
        "a < b & <i>c</i>",
        "[Hint]",
        "✅",
        "14 ÷ 22",
        "0.14 not-rescaled",
    ]
    assert sorted(expected_fragments, key=output.index) == expected_fragments


def test_preview_seed_determines_variant():
    first, repeated, other = (run_cli("preview", "supplier", "--seed", n).output for n in (4, 4, 5))
    assert first == repeated != other
    assert "= 0.245" in run_cli("preview", "supplier").output
    assert "= 0.245" not in first


@pytest.mark.parametrize("arguments", [["nothing"], ["workflow", "--fresh"], ["belief", "--fresh"]])
def test_preview_invalid_target_prints_one_line(arguments):
    result = run_cli("preview", *arguments)
    assert (result.exit_code, len(result.output.splitlines())) == (1, 1)
