"""The lesson that docs/formulas.md builds, and lessons with one exercise of a test's own."""

import re
from pathlib import Path

from content.lesson_files.loader import check_lesson_directory, load_course

_PAGE = Path(__file__).parents[2] / "docs" / "formulas.md"
MANUAL_LESSON = "\n".join(re.findall(r"```toml\n(.*?)```", _PAGE.read_text("utf-8"), re.DOTALL))
_DEFAULT_KEYS = {
    "model": '"formula"',
    "given": "{ p = 0.6, m = 4 }",
    "formulas": '{ total = "p + (1 - p)/m", posterior = "p/total" }',
    "story": '"There are {p} and {m}."',
    "ask": '[{ value = "posterior", prompt = "What is it?" }]',
}


def build_lesson(**keys):
    """Return a lesson with the exercise `q`. `keys` are TOML values, or None to omit a default."""
    lines = (f"{key} = {value}" for key, value in (_DEFAULT_KEYS | keys).items() if value)
    return "\n".join(['id = "own"', 'title = "Own"', "[[exercise]]", 'id = "q"', *lines])


def check_lesson(directory, text):
    (directory / "lesson.toml").write_text(text, "utf-8")
    return check_lesson_directory(directory)[1]


def load_lesson(directory, text):
    """Return the course with the lesson `text`, which must have no error."""
    (directory / "lesson.toml").write_text(text, "utf-8")
    return load_course(directory)
