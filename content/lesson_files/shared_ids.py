"""Giving separate stored ids to the exercises that share an id in one lesson directory."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from operator import itemgetter

from content.item import Item
from content.lesson import Lesson

type ExerciseKey = tuple[str, str]  # the author's ids of a lesson and of its exercise


def scope_shared_ids(
    lessons: Sequence[Lesson],
    scoped_keys: Collection[ExerciseKey] = (),
    choose_unscoped: Callable[[Sequence[Item]], Item] = itemgetter(0),
) -> list[Lesson]:
    """Return `lessons`, with a scoped id for all but one of the exercises that share an id.

    The exercises in `scoped_keys` get one in any case. `choose_unscoped` selects the one of the
    others that keeps the author's id.
    """
    items_by_id: defaultdict[str, list[Item]] = defaultdict(list)
    scoped_ids: defaultdict[Lesson, set[str]] = defaultdict(set)
    for lesson in lessons:
        for item in (*lesson.exercises, *lesson.practice):
            if (lesson.id, item.local_id) in scoped_keys:
                scoped_ids[lesson].add(item.local_id)
            else:
                items_by_id[item.local_id].append(item)
    for local_id, items in items_by_id.items():
        unscoped = choose_unscoped(items) if len(items) > 1 else items[0]
        for item in items:
            if item.lesson is not unscoped.lesson:
                scoped_ids[item.lesson].add(local_id)
    return [lesson.with_scoped_ids(scoped_ids[lesson]) for lesson in lessons]
