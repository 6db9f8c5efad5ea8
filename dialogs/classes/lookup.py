"""Finding a class by what a person typed."""

from collections.abc import Sequence

from dialogs.html import truncate_text
from dialogs.state import Classroom

MAX_CLASS_NAME_LENGTH = 40


def normalize_class_name(name: str) -> str:
    return truncate_text(" ".join(name.split()), MAX_CLASS_NAME_LENGTH)


def find_classes(classes: Sequence[Classroom], query: str) -> list[Classroom]:
    """Return the classes whose code or name is `query`, or all of them if `query` is blank."""
    query = normalize_class_name(query).casefold()
    # A code takes precedence, because a teacher could name a class after another's code.
    by_code = [classroom for classroom in classes if classroom.code == query]
    return by_code or [
        classroom for classroom in classes if query in ("", classroom.name.casefold())
    ]
