"""The practice problems that test what some lessons teach, and nothing that comes later."""

from collections.abc import Sequence

from content.course import Course
from content.item import Item
from content.lesson import Lesson


def group_covered_items(course: Course, lessons: Sequence[Lesson]) -> dict[str, list[Item]]:
    """Return the problems on each skill of `lessons` that has any, in the lessons' order."""
    ordered = list(course.lessons.values())
    taught_lessons = ordered[: max(map(ordered.index, lessons), default=-1) + 1]
    taught_skills = {skill for lesson in taught_lessons for skill in list_lesson_skills(lesson)}
    model_names = {"", *(item.problem.model for lesson in lessons for item in lesson.exercises)}

    def is_covered(item: Item) -> bool:
        if item.lesson.exercises:
            return item.lesson in lessons
        return item.problem.model in model_names and taught_skills.issuperset(item.skills)

    groups = {
        skill: list(filter(is_covered, course.practice_items_by_skill.get(skill, ())))
        for lesson in lessons
        for skill in list_lesson_skills(lesson)
    }
    return {skill: items for skill, items in groups.items() if items}


def list_lesson_skills(lesson: Lesson) -> list[str]:
    return list(dict.fromkeys(skill for item in lesson.exercises for skill in item.skills))


def has_variants_without_skill(lessons: Sequence[Lesson]) -> bool:
    """Return whether an exercise of `lessons` has variants, but no skill that would select it."""
    return any(item.spec.vary and not item.skills for x in lessons for item in x.exercises)
