"""A lesson's own definition of a term applies within that lesson."""

from contextlib import closing

import pytest

from content.lesson_files.loader import load_course
from tests.support.dialog_harness import DialogHarness
from tests.support.lessons import LessonDirectory

OWN_MEANING = "What the packet led you to expect."


@pytest.mark.parametrize(
    ("term_name", "exercise_id", "requested_name", "is_own_expected"),
    [
        ("Prior", "floating-seed", "prior", True),
        ("prior", "floating-seed", "prior probability", True),
        ("prior", "supplier", "prior", False),
        ("prior probability", "floating-seed", "prior probability", True),
        ("prior probability", "floating-seed", "prior", False),
    ],
)
def test_lesson_term_with_built_in_name(
    course, tmp_path, term_name, exercise_id, requested_name, is_own_expected
):
    directory = LessonDirectory(tmp_path / "lessons")
    directory.add(f'[[term]]\nname = "{term_name}"\nmeaning = "{OWN_MEANING}"')
    harness = DialogHarness(load_course(directory.path))
    with closing(harness.store):
        turn = harness.create_user().send_all(
            f"/exercise {exercise_id}", f"/explain {requested_name}"
        )
    assert (OWN_MEANING in turn.text) is is_own_expected
    assert (course.terms["prior"].meaning in turn.text) is not is_own_expected
