"""Keeps the stored id of each exercise fixed, when lessons of a directory share an id.

The exercise that learners have already used keeps the plain id. The others are listed in
`scoped_exercises`, so that each keeps its records even if the first one is later removed.
"""

from collections.abc import Sequence
from functools import partial
from sqlite3 import Connection

from bot.storage.state_repository import StateRepository
from content.course import Course
from content.files import BUILT_IN_DIRECTORY
from content.item import Item
from content.lesson_files.shared_ids import scope_shared_ids


def apply_stored_scopes(connection: Connection, course: Course) -> Course:
    """Return `course` with the stored ids that its exercises have in this database."""
    custom = [
        each
        for each in course.all_lessons
        if each.directory != BUILT_IN_DIRECTORY and not each.owner
    ]
    scoped_keys = set(connection.execute("select lesson, exercise from scoped_exercises"))
    lessons = scope_shared_ids(custom, scoped_keys, partial(_choose_most_used, connection))
    if lessons == custom:
        return course
    return Course([*(each for each in course.all_lessons if each not in custom), *lessons])


def store_scopes(store: StateRepository, course: Course) -> Course:
    """Return `apply_stored_scopes`'s course, and store any scope that is new."""
    course = apply_stored_scopes(store.connection, course)
    keys = [(lesson.id, each) for lesson in course.all_lessons for each in lesson.scoped_ids]
    if keys:
        with store.transaction():
            statement = "insert or ignore into scoped_exercises (lesson, exercise) values (?, ?)"
            store.connection.executemany(statement, keys)
    return course


def _choose_most_used(connection: Connection, items: Sequence[Item]) -> Item:
    """Return the one of `items` that the records under their shared id are about."""
    query = (
        "select iif(kind = 'solved', part, ''), problem, inputs, fresh, count(*) from records"
        " where exercise = ? group by 1, 2, 3, 4"
    )
    rows = connection.execute(query, (items[0].local_id,)).fetchall()

    def count_records(item: Item) -> tuple[int, int]:
        solved_count = sum(row[-1] for row in rows if row[0] == item.lesson.id)
        return solved_count, sum(
            count
            for _, signature, inputs, is_variant, count in rows
            if item.is_problem_of(signature, inputs, is_variant=is_variant)
        )

    return max(items, key=count_records)
