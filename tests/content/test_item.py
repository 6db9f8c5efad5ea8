"""An item's fingerprint. Open attempts store it, so a change would restart every one of them."""

from pathlib import Path

import pytest

from content.item import QuestionKind
from content.lesson_files.loader import load_course

# As computed by release 0.1.0.
EXPECTED_FINGERPRINTS = {
    "pinned/no-question": "473c6f6c",
    "numeric": "d3eb9464",
    "dataset": "9fcce771",
    "single-choice": "1b18d49c",
    "categorization": "beeedb3c",
    "ordering": "c24b521f",
    "multiple-select": "ef5cda0f",
    "free-text": "bd60570c",
}


def test_fingerprints_are_stable():
    items = load_course(Path(__file__).with_name("fingerprints")).lessons["pinned"].items
    assert {item.question_type for item in items} == set(QuestionKind)
    assert {item.id: item.fingerprint for item in items} == EXPECTED_FINGERPRINTS


@pytest.mark.parametrize(
    ("old", "new", "is_changed"),
    [
        ("You pick a seed", "You choose a seed", False),
        ("[0.15, 0.25, 0.35]", "[0.15, 0.25]", False),
        ("[0.2, 0.8]", "[0.3, 0.7]", True),
        ("places = 3", "places = 4", True),
    ],
)
def test_fingerprint_changes_only_with_question(sample, old, new, is_changed):
    original = load_course(sample.path).items["floating-seed"].fingerprint
    sample.edit(old, new)
    edited = load_course(sample.path).items["floating-seed"].fingerprint
    assert (edited != original) is is_changed
