"""A lesson that was valid in 0.1.0 keeps its ids, whatever built-in ones were added since."""

from content.lesson_files.loader import check_lesson_directory, load_course

LESSON = """
id = "{lesson_id}"
title = "Mine"

[[exercise]]
id = "{exercise_id}"
story = "Pick one."
options = [{{ text = "Yes", right = true }}, {{ text = "No" }}]
"""


def write_lesson(directory, lesson_id, exercise_id):
    text = LESSON.format(lesson_id=lesson_id, exercise_id=exercise_id)
    (directory / "mine.toml").write_text(text, "utf-8")


def test_newer_built_in_ids_are_renamed(tmp_path):
    original = load_course().lessons["odds"]
    exercise_id = original.exercises[1].id
    write_lesson(tmp_path, "odds", exercise_id)

    course = load_course(tmp_path)
    assert course.lessons["odds"].title == "Mine"
    assert course.exercises[exercise_id].lesson is course.lessons["odds"]
    renamed = course.lessons["odds-built-in"]
    assert [item.title for item in renamed.items] == [item.title for item in original.items]
    assert course.exercises[f"{exercise_id}-built-in"].lesson is renamed
    assert [each.is_error for each in check_lesson_directory(tmp_path)[1]] == [False, False]


def test_released_built_in_ids_are_rejected(tmp_path):
    write_lesson(tmp_path, "belief", "fans")
    assert [each.is_error for each in check_lesson_directory(tmp_path)[1]] == [True, True]
