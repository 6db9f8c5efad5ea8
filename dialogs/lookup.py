"""Finding a lesson, an exercise or a skill by what a user typed."""

import re
from collections.abc import Iterable, Mapping

from content.course import Course
from content.item import Item
from content.lesson import Lesson
from content.scoped_ids import is_scoped_id
from content.skills import SKILLS
from dialogs.parsing.choices import find_fuzzy_match
from dialogs.parsing.mentions import extract_keywords

_TRAILING_LESSON = re.compile(
    r"(?i)\b(?:on|for|of|from) (?:the )?(?:lesson )?(?P<name>.{1,60}?)(?: lesson)?(?: please)?\W*$"
)


def find_by_name[T: Item | Lesson](query: str, entries_by_id: Mapping[str, T]) -> T | None:
    """Return the entry whose id or title is `query`, in any case and allowing for a typo."""
    if not query:
        return None
    if entry := entries_by_id.get(query.strip().lower()):
        return entry
    entries = list(entries_by_id.values())
    if matches := list_by_local_id(query, entries):
        return matches[0]
    if is_scoped_id(query):  # a button for one that is gone must not open one with a similar id
        return None
    index = find_fuzzy_match(query, [*(e.local_id for e in entries), *(e.title for e in entries)])
    return None if index is None else entries[index % len(entries)]


def list_by_local_id[T: Item | Lesson](query: str, entries: Iterable[T]) -> list[T]:
    """Return the entries whose author's id, or `lesson/exercise`, is `query`.

    An uploaded one hides the built-in ones, because its teacher's class means that one.
    """
    name = query.strip().lower().replace(" ", "-").replace("_", "-")
    matches = [
        entry
        for entry in entries
        if entry.local_id == name or (isinstance(entry, Item) and entry.qualified_id == name)
    ]
    uploaded = [entry for entry in matches if _get_lesson(entry).owner]
    return uploaded or matches


def _get_lesson(entry: Item | Lesson) -> Lesson:
    return entry.lesson if isinstance(entry, Item) else entry


def find_by_number[T](query: str, entries: Iterable[T]) -> T | None:
    """Return the entry whose position, counted from 1, is `query`."""
    return next((entry for number, entry in enumerate(entries, 1) if str(number) == query), None)


def find_lesson(course: Course, query: str) -> Lesson | None:
    """Return the lesson whose number, id or title is `query`."""
    return find_by_number(query, course.lessons.values()) or find_by_name(query, course.lessons)


def find_mentioned_lesson(course: Course, text: str) -> Lesson | None:
    """Return the lesson that a request such as "test me on lesson 2" ends with."""
    match = _TRAILING_LESSON.search(text)
    return find_lesson(course, match["name"]) if match else None


def find_closest_id(query: str, titles_by_id: Mapping[str, str]) -> str | None:
    """Return the id that, or whose title, is within a typo of `query`."""
    ids = list(titles_by_id)
    index = find_fuzzy_match(query, [*ids, *titles_by_id.values()])
    return None if index is None else ids[index % len(ids)]


def find_mentioned_topic(course: Course, text: str) -> str:
    """Return the skill whose name or title shares most words with `text`, or ""."""
    keywords = extract_keywords(text)
    scores = {
        topic: 2 * len(keywords & extract_keywords(topic))
        + len(keywords & extract_keywords(SKILLS.get(topic, "")))
        for topic in course.practice_items_by_skill
    }
    topic = max(scores, key=scores.__getitem__, default="")
    return topic if scores.get(topic) else ""
