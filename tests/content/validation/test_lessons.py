"""Lesson-level errors, and warnings."""

from pathlib import Path

import pytest

from content.lesson_files.loader import check_lesson_directory, load_course
from content.validation.diagnostics import Diagnostic, Severity


@pytest.mark.parametrize(
    ("old", "new", "section", "detail"),
    [
        ('"floating-seed"', '"supplier"', "exercise supplier", "built-in updating.toml"),
        ('"floating-seed"', '"weighed-seeds"', "exercise weighed-seeds", "seeds.toml"),
        ('"floating-seed"', '"my seed"', "exercise my seed", "32"),
        ('id = "seeds"', 'id = "Belief"', "", "built-in belief.toml"),
    ],
)
def test_invalid_or_duplicate_id(sample, old, new, section, detail):
    sample.edit(old, new)
    sample.assert_single_error(section, "id", detail)


def test_lesson_and_exercise_may_share_id(sample):
    sample.edit('"floating-seed"', '"seeds"')
    assert sample.list_errors() == []


def test_lesson_without_exercises(sample):
    sample.lesson.write_text("id = 'empty'\ntitle = 'Empty'")
    sample.assert_single_error("", "exercise")


def test_small_answer_is_compared_at_the_places_that_the_tutor_asks_for(sample):
    sample.edit("[0.2, 0.8]", "[0.00001, 0.99999]")
    _, diagnostics = check_lesson_directory(sample.path)
    assert not any("prior-only" in warning.message for warning in diagnostics)
    assert not any("rounds to 0" in warning.message for warning in diagnostics)


def test_indistinguishable_answer_is_warning(sample):
    sample.edit("[0.2, 0.8]", "[0.501, 0.499]")
    _, diagnostics = check_lesson_directory(sample.path)
    assert {(warning.section, warning.key, warning.severity) for warning in diagnostics} == {
        ("exercise floating-seed", "ask posterior_duds", Severity.WARNING)
    }
    assert any("prior-ignored" in warning.message for warning in diagnostics)
    assert "seeds" in load_course(sample.path).lessons


def test_diagnostic_is_one_printable_line():
    warning = Diagnostic(Path("lessons/a.toml"), "", "id", "x\n\x1b[2J", Severity.WARNING)
    assert str(warning) == "warning: a.toml, id: x  [2J"
