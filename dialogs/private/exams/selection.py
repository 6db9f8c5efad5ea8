"""Choosing an exam's lessons, and drawing its questions."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, cycle, zip_longest

from msgspec.structs import replace

from content.item import Item
from content.lesson import Lesson
from dialogs.actions.exams import WHOLE_COURSE
from dialogs.context import TurnContext
from dialogs.interaction.assignment_rules import get_rules
from dialogs.interaction.attempts import create_attempt
from dialogs.lookup import find_lesson
from dialogs.progress.coverage import group_covered_items, list_lesson_skills
from dialogs.progress.lessons import is_started
from dialogs.questions.exams import MAX_QUESTION_COUNT, is_examinable
from dialogs.state import Assignment, AttemptMode
from dialogs.state.exams import Exam, ExamQuestion

_MIN_QUESTION_COUNT = 6
_MAX_DRAW_COUNT = 5

type ItemsBySkill = dict[str, list[Item]]


def find_exam_lessons(context: TurnContext, query: str) -> list[Lesson]:
    """Return the lessons that `OfferExam.query` names."""
    lessons = context.course.lessons
    if not query:
        progress, current_id = context.get_progress(), context.state.lesson_id
        return [x for x in lessons.values() if x.id == current_id or is_started(x, progress)]
    if query.casefold() == WHOLE_COURSE and WHOLE_COURSE not in lessons:
        return list(lessons.values())
    lesson = find_lesson(context.course, query)
    return [lesson] if lesson else []


def group_exam_items(context: TurnContext, lessons: Sequence[Lesson]) -> ItemsBySkill:
    """Return the problems that an exam on `lessons` can ask, for each skill that has any."""
    waiting = context.state.attempt
    waiting_id = waiting.item_id if waiting and not waiting.is_closed else ""

    def is_available(item: Item) -> bool:
        if item.has_variant_solutions:
            return True
        rules = get_rules(context, item)
        return item.id != waiting_id and not (rules and (rules.hold or rules.limit))

    groups = {
        skill: [item for item in items if is_examinable(item) and is_available(item)]
        for skill, items in group_covered_items(context.course, lessons).items()
    }
    return {skill: items for skill, items in groups.items() if items}


def count_questions(items_by_skill: ItemsBySkill) -> int:
    """Return one for each skill, within limits. No problem is asked twice."""
    count = min(max(len(items_by_skill), _MIN_QUESTION_COUNT), MAX_QUESTION_COUNT)
    return min(count, len({*chain(*items_by_skill.values())}))


def draw_questions(context: TurnContext, lessons: Sequence[Lesson]) -> tuple[ExamQuestion, ...]:
    """Draw for each skill in turn, and take the skills from each lesson in turn."""
    items_by_skill, rng = group_exam_items(context, lessons), context.rng
    skill_lists = [list_lesson_skills(lesson) for lesson in lessons]
    for skills in skill_lists:
        rng.shuffle(skills)
    rng.shuffle(skill_lists)
    interleaved = dict.fromkeys(chain(*zip_longest(*skill_lists)))
    return _draw_for_skills(context, interleaved, items_by_skill)


def group_assigned_items(context: TurnContext, assignment: Assignment) -> ItemsBySkill:
    """Return the problems of an assigned exam, for each of its skills that still has any."""
    lessons = [x for x in context.course.lessons.values() if x.id in assignment.exam_lesson_ids]
    groups = group_exam_items(context, lessons)
    return {skill: groups[skill] for skill in assignment.exam_skills if skill in groups}


def draw_assigned_questions(
    context: TurnContext, items_by_skill: ItemsBySkill
) -> tuple[ExamQuestion, ...]:
    """Draw for the skills in a fixed order, so that a class's two exams are drawn alike."""
    # Having met a lesson's own stories would make the second exam the easier.
    exercises = context.course.exercises
    items_by_skill = {
        skill: [item for item in items if item.id not in exercises] or items
        for skill, items in items_by_skill.items()
    }
    return _draw_for_skills(context, items_by_skill, items_by_skill)


def _draw_for_skills(
    context: TurnContext, skills: Iterable[str], items_by_skill: ItemsBySkill
) -> tuple[ExamQuestion, ...]:
    next_skills = cycle(skill for skill in skills if skill in items_by_skill)
    questions: list[ExamQuestion] = []
    while len(questions) < count_questions(items_by_skill):
        skill, used_ids = next(next_skills), {each.attempt.item_id for each in questions}
        if question := _draw_question(context, skill, items_by_skill[skill], used_ids):
            questions.append(question)
    context.rng.shuffle(questions)
    return tuple(questions)


def replace_changed_questions(context: TurnContext, exam: Exam) -> Exam:
    """Redraw each question whose item has been edited or removed, or else leave it out."""
    course, questions = context.course, []
    lessons = [course.lessons[each] for each in exam.lesson_ids if each in course.lessons]
    items_by_skill = group_exam_items(context, lessons)
    used_ids = {each.attempt.item_id for each in exam.questions if is_current(context, each)}
    for question in exam.questions:
        if is_current(context, question):
            questions.append(question)
        elif redrawn := _draw_question(
            context, question.skill, items_by_skill.get(question.skill, ()), used_ids
        ):
            questions.append(redrawn)
            used_ids.add(redrawn.attempt.item_id)
    index = exam.question_index if len(questions) == len(exam.questions) else None
    return replace(exam, questions=tuple(questions), question_index=index, last_answered=None)


def is_current(context: TurnContext, question: ExamQuestion) -> bool:
    return context.resolve_attempt(question.attempt) is not None


def _draw_question(
    context: TurnContext, skill: str, items: Sequence[Item], used_ids: Collection[str]
) -> ExamQuestion | None:
    progress, previous = context.get_progress(), context.state.finished_exam
    previous_ids = {each.attempt.item_id for each in previous.questions} if previous else ()

    def rank_item(item: Item) -> tuple[float, ...]:
        is_repeat = not item.has_variant_solutions and item.id in progress.with_first_outcome
        # A class report shows the first outcome of a lesson's exercise, whatever its numbers.
        is_pending = item.id in context.course.exercises and item.id not in progress.solved
        is_fixed, was_asked = not item.has_variant_solutions, item.id in previous_ids
        return is_repeat, is_pending, is_fixed, was_asked, context.rng.random()

    item = min((item for item in items if item.id not in used_ids), key=rank_item, default=None)
    if item is None:
        return None
    for _ in range(_MAX_DRAW_COUNT):
        view = create_attempt(context, item, AttemptMode.EXAM, prefers_variant=True)
        if not context.recorder.apply_history(view).attempt.has_first_outcome:
            break
    return ExamQuestion(view.attempt, skill)
