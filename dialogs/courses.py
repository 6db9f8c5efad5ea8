"""Which uploaded lessons a user, a class or a group can see.

Every menu, search and button resolves ids in one of these courses, so none needs its own check.
"""

from collections.abc import Iterable
from functools import lru_cache

from content.course import Course
from content.lesson import Lesson
from dialogs.state import Classroom
from dialogs.turn import StateReader


def list_user_classes(store: StateReader, user_id: int) -> list[Classroom]:
    return [*store.list_taught_classes(user_id), *store.list_joined_classes(user_id)]


def build_user_course(
    base: Course, store: StateReader, user_id: int, new_classes: Iterable[Classroom] = ()
) -> Course:
    """Add the user's own lessons, and those of every teacher of the user's classes."""
    if not (new_classes or store.may_see_uploads(user_id)):
        return base
    classes = (*list_user_classes(store, user_id), *new_classes)
    teacher_ids = (each for classroom in classes for each in classroom.teacher_ids)
    return _add_uploads(base, store, {user_id, *teacher_ids})


def build_class_course(base: Course, store: StateReader, classroom: Classroom) -> Course:
    """Add the lessons of the class's teachers, which are all that every member can see."""
    return _add_uploads(base, store, classroom.teacher_ids)


def build_group_course(base: Course, store: StateReader, chat_id: int) -> Course:
    """Add the lessons of the class that the group is bound to, if any."""
    settings = store.get_group_settings(chat_id) if store.has_uploads() else None
    classroom = settings and settings.class_code and store.get_classroom(settings.class_code)
    return build_class_course(base, store, classroom) if classroom else base


def _add_uploads(base: Course, store: StateReader, owner_ids: Iterable[int]) -> Course:
    lessons = store.list_uploaded_lessons(owner_ids)
    return _extend_course(base, tuple(lessons)) if lessons else base


@lru_cache(maxsize=512)
def _extend_course(base: Course, lessons: tuple[Lesson, ...]) -> Course:
    return Course([*base.all_lessons, *lessons])
