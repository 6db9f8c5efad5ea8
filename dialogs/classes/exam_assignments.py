"""What an assigned exam covers. The second covers the same as the first, so that they compare."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from msgspec.structs import replace

from content.course import Course
from content.lesson import Lesson
from dialogs.actions.exams import WHOLE_COURSE
from dialogs.context import TurnContext
from dialogs.events import ChatKey
from dialogs.progress.coverage import (
    group_covered_items,
    has_variants_without_skill,
    list_lesson_skills,
)
from dialogs.questions.exams import MAX_QUESTION_COUNT, is_examinable
from dialogs.state import Assignment, Classroom
from dialogs.state.classes import AssignmentOptions, ExamPhase
from dialogs.views.assignments import AssignmentNotice
from dialogs.views.class_notices import ClassNotice
from dialogs.views.exams.notices import ExamNotice
from dialogs.views.notices import BaseNotice


def add_exam_scope(
    context: TurnContext, classroom: Classroom, exam: Assignment, options: AssignmentOptions
) -> Assignment | None:
    """Return `exam` with its lessons and skills. Otherwise say why it cannot be set."""
    scope = _select_scope(context, classroom, exam, options)
    if isinstance(scope, BaseNotice):
        context.responses.send_notice(scope)
        return None
    return replace(exam, exam_lesson_ids=scope.exam_lesson_ids, exam_skills=scope.exam_skills)


def _select_scope(
    context: TurnContext, classroom: Classroom, exam: Assignment, options: AssignmentOptions
) -> Assignment | BaseNotice:
    """Return an assignment that has the scope for `exam`, or the reason that there is none."""
    query, course = options.exam_query, context.get_class_course(classroom)
    if options != AssignmentOptions(options.lesson_id, exam_query=query):
        return AssignmentNotice.EXAM_HAS_NO_OPTIONS
    named_ids = [query] if query else [each.lesson_id for each in classroom.assignments]
    lessons = [x for x in course.lessons.values() if query == WHOLE_COURSE or x.id in named_ids]
    lesson_ids = tuple(lesson.id for lesson in lessons)
    is_new_second = exam.lesson_id == ExamPhase.AFTER and not exam.exam_skills
    if classroom.exams:
        existing = classroom.exams[0]
        if query and lesson_ids != existing.exam_lesson_ids:
            return AssignmentNotice.EXAM_SCOPE_DIFFERS
        if is_new_second and not _has_result(context, classroom, existing):
            return AssignmentNotice.FIRST_EXAM_NOT_TAKEN
        if exam.lesson_id == ExamPhase.BEFORE and classroom.get_assignment(ExamPhase.AFTER):
            return AssignmentNotice.FIRST_EXAM_CLOSED
        return existing
    if not lessons:
        return ClassNotice.ANOTHER_TEACHERS_LESSON if query else AssignmentNotice.EXAM_NEEDS_LESSON
    if not (skills := _select_skills(course, lessons)):
        lacks_skills = has_variants_without_skill(lessons)
        return ExamNotice.NO_SKILLS if lacks_skills else ExamNotice.NO_PROBLEMS
    return replace(exam, exam_lesson_ids=lesson_ids, exam_skills=skills)


def _has_result(context: TurnContext, classroom: Classroom, exam: Assignment) -> bool:
    key, store = classroom.compute_assignment_key(exam), context.store
    states = (store.get_chat_state(ChatKey(m.user_id)) for m in store.list_members(classroom.code))
    return any(state and key in state.assigned_exams for state in states)


def _select_skills(course: Course, lessons: Sequence[Lesson]) -> tuple[str, ...]:
    """Take a skill from each lesson in turn, until there is one for each question."""
    groups = group_covered_items(course, lessons)
    skills = dict.fromkeys(chain(*zip_longest(*map(list_lesson_skills, lessons))))
    examinable = [skill for skill in skills if any(map(is_examinable, groups.get(skill, ())))]
    return tuple(examinable[:MAX_QUESTION_COUNT])
