"""A learner's or a group's position in a lesson."""

from content.course import Course
from content.item import Item
from content.lesson import Lesson
from dialogs.state import Progress


def count_solved(lesson: Lesson, progress: Progress) -> int:
    return sum(item.id in progress.solved for item in lesson.exercises)


def list_unsolved(lesson: Lesson, progress: Progress) -> list[Item]:
    return [item for item in lesson.exercises if item.id not in progress.solved]


def is_started(lesson: Lesson, progress: Progress) -> bool:
    """Return whether one of the lesson's cards has been read, or one of its exercises solved."""
    return any(
        item.id in progress.read_cards or item.id in progress.solved for item in lesson.items
    )


def find_incomplete_lesson(course: Course, progress: Progress) -> Lesson | None:
    lessons = course.lessons.values()
    return next((lesson for lesson in lessons if list_unsolved(lesson, progress)), None)


def list_pending_items(lesson: Lesson, progress: Progress) -> list[Item]:
    """Return each exercise that is neither solved nor skipped, preceded by its unread cards.

    If there is no such exercise, return the unread closing cards.
    """
    pending_items: list[Item] = []
    unread_cards: list[Item] = []
    for item in lesson.items:
        if not item.card:
            if item.id not in progress.solved and item.id not in progress.skipped:
                pending_items += [*unread_cards, item]
            unread_cards = []
        elif item.id not in progress.read_cards:
            unread_cards.append(item)
    return pending_items or unread_cards


def find_resume_index(card: Item, progress: Progress) -> int:
    """Return the index after the last solved or skipped exercise that precedes `card`, or 0.

    An edit to the lesson can put pending items between that exercise and `card`.
    """
    items = card.lesson.items
    for index in reversed(range(items.index(card))):
        if items[index].id in progress.solved or items[index].id in progress.skipped:
            return index + 1
    return 0
