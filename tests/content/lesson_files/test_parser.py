"""Syntax and schema errors in an edited copy of the sample lesson."""

import pytest

EXERCISE = "exercise floating-seed"
EXERCISE_TITLE = 'title = "A floating seed"'
LESSON_TITLE = 'title = "Will it grow?"'
FILE_NAME = '"synthetic-seeds.csv"'


@pytest.mark.parametrize(
    ("old", "new", "section", "key", "detail"),
    [
        ('story = """', 'stroy = """', EXERCISE, "stroy", "story?"),
        ("places = 3", "place = 3", EXERCISE, "ask[1].place", "places?"),
        ("places = 3", "places = 30", EXERCISE, "ask[1].places", "0 to 8"),
        ("things =", "thing =", EXERCISE, "words.thing", "things?"),
        (EXERCISE_TITLE, 'kind = "quiz"', EXERCISE, "kind", "guided"),
        (EXERCISE_TITLE, 'hints = "Count"', EXERCISE, "hints", "list"),
        (EXERCISE_TITLE, 'Model = "discrete"', EXERCISE, "model", "twice"),
        ("You pick a seed", r"2 \times 3", EXERCISE, "story", "control character"),
        ("You pick a seed", r"\u001b[2J", EXERCISE, "story", "control character"),
        (
            FILE_NAME,
            f'{FILE_NAME}\nclosing = "Done."',
            "exercise weighed-seeds",
            "data.closing",
            "Move",
        ),
        (LESSON_TITLE, 'title = " "', "", "title", "empty"),
        (LESSON_TITLE, "", "", "title", "missing"),
        ("[[exercise]]", "[[exercises]]", "", "exercises", "exercise?"),
        ("[[card]]", "[card]", "", "card", "[[card]]"),
        ("format = 1", "format = 2", "", "format", "newer"),
        ("format = 1", "format = one", "", "", "line 7"),
        ("[0.2, 0.8]", "[0,2, 0,8]", "", "", "[0,2, 0,8]"),
    ],
    ids=lambda text: text[:24],
)
def test_parse_error(sample, old, new, section, key, detail):
    sample.edit(old, new)
    sample.assert_single_error(section, key, detail)


def test_all_schema_errors_of_a_section_are_reported(sample):
    sample.edit("places = 3", "places = 'three', colour = 1")
    sample.edit(EXERCISE_TITLE, "difficulty = 4")
    assert [(error.section, error.key) for error in sample.list_errors()] == [
        (EXERCISE, "ask[1].colour"),
        (EXERCISE, "ask[1].places"),
        (EXERCISE, "difficulty"),
    ]


def test_reference_to_unparsed_section_is_not_an_error(sample):
    sample.edit('id = "float-test"', 'id = "float-test"\nbefore = "floating-seed"')
    sample.edit(EXERCISE_TITLE, "difficulty = 4")
    sample.assert_single_error(EXERCISE, "difficulty")


@pytest.mark.parametrize(
    ("content", "detail"),
    [(b"", "empty"), (b"PK\x03\x04\0\0\x81", "UTF-8"), (b"#" * 1_000_001, "1 MB")],
    ids=["empty", "binary", "large"],
)
def test_unreadable_file(sample, content, detail):
    sample.lesson.write_bytes(content)
    sample.assert_single_error("", "", detail)
