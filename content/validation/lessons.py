"""Validating a whole lesson, and the uniqueness of ids across lessons."""

from collections.abc import Iterator, Sequence

from content.course import CARD_ONLY_LESSON_IDS
from content.item import Item
from content.lesson import Lesson
from content.number_formatting import format_number
from content.tolerance import get_tolerance
from content.validation.diagnostics import Diagnostic, Findings, Severity
from content.validation.problems import validate_problem
from content.validation.questions import validate_id, validate_item_keys, validate_question
from content.validation.stories import find_story_warnings, validate_story_numbers
from content.validation.text import validate_item_text, validate_lesson_text
from content.validation.variants import validate_variants
from content.variants.generator import MIN_SEPARATION_UNITS, find_near_misconceptions

MAX_EXERCISES = 30


def validate_lesson(lesson: Lesson) -> Iterator[Diagnostic]:
    """Yield the errors in `lesson`, and the warnings for each item that has no error."""
    invalid_examples = set()
    for name, example in lesson.examples.items():
        for key, message in validate_problem(example):
            invalid_examples.add(name)
            yield Diagnostic(lesson.path, f"example {name}", key, message)
    for key, message in _validate_top_level(lesson):
        yield Diagnostic(lesson.path, "", key, message)
    for item in _list_items(lesson):
        if item.spec.example in invalid_examples:
            continue
        errors = _find_errors(item)
        severity = Severity.ERROR if errors else Severity.WARNING
        for key, message in dict.fromkeys(errors) or _find_warnings(item):
            yield Diagnostic.from_item(item, key, message, severity)


def find_duplicate_ids(
    lessons: Sequence[Lesson], built_in_lessons: Sequence[Lesson]
) -> Iterator[Diagnostic]:
    """Yield an error for each repeated use of an id. Lessons and items have separate namespaces."""
    owners_by_lesson_id: dict[str, Lesson] = {}
    owners_by_item_id: dict[str, Lesson] = {}

    def format_message(duplicate_id: str, owner: Lesson) -> str:
        prefix = "the built-in " if owner in built_in_lessons else ""
        return f"{duplicate_id} is already used in {prefix}{owner.path.name}. Choose another id."

    for lesson in (*built_in_lessons, *lessons):
        if owner := owners_by_lesson_id.get(lesson.id):
            yield Diagnostic(lesson.path, "", "id", format_message(lesson.id, owner))
        owners_by_lesson_id.setdefault(lesson.id, lesson)
        for item in _list_items(lesson):
            if owner := owners_by_item_id.get(item.id):
                duplicate_id = item.qualified_id if item.card else item.local_id
                yield Diagnostic.from_item(item, "id", format_message(duplicate_id, owner))
            owners_by_item_id.setdefault(item.id, lesson)


def _list_items(lesson: Lesson) -> list[Item]:
    return [*lesson.cards, *lesson.exercises, *lesson.practice]


def _validate_top_level(lesson: Lesson) -> Findings:
    yield from validate_id(lesson.local_id)
    yield from validate_lesson_text(lesson)
    if len(lesson.exercises) > MAX_EXERCISES:
        yield "exercise", f"a lesson holds at most {MAX_EXERCISES}. Split it in two."
    is_practice_only = lesson.practice and not lesson.cards
    if not (lesson.exercises or is_practice_only or lesson.id in CARD_ONLY_LESSON_IDS):
        yield "exercise", "the lesson has none. Add one, starting with [[exercise]]."


def _find_errors(item: Item) -> list[tuple[str, str]]:
    """Return the errors of the first stage that has any. Each stage needs the earlier ones."""
    if errors := list(validate_item_keys(item)):
        return errors
    if item.problem.model and (errors := list(validate_problem(item.problem, item))):
        return errors
    errors = [*validate_question(item), *validate_item_text(item, item.default_inputs)]
    errors = errors or list(validate_story_numbers(item, item.default_inputs))
    return errors or list(validate_variants(item))


def _find_warnings(item: Item) -> Findings:
    """Find mismatched numbers in the story, and default answers near a misconception's value."""
    yield from find_story_warnings(item)
    asks_only_variants = item.spec.vary and item in item.lesson.practice
    if item.card or not item.spec.ask or asks_only_variants:
        return
    model = item.build_model(item.default_inputs)
    parts_by_name = {part.value: part for part in item.numeric_parts}
    for name, misconception, wrong_value in find_near_misconceptions(item, item.default_inputs):
        # The tutor may ask for more places than the author did, and so tell the two apart.
        places = get_tolerance(model, parts_by_name[name]).places
        distance = abs(wrong_value - float(model.get_value(name)))
        if places == parts_by_name[name].places or distance * 10**places < MIN_SEPARATION_UNITS:
            spec = item.misconception_specs.get(misconception)
            wrong_method = spec.formula if spec else misconception
            message = (
                f"the slip {wrong_method} gives {format_number(wrong_value)}, too near the key "
                f"{format_number(model.get_value(name))}. "
                "Change the numbers, or ask for more places."
            )
            yield f"ask {name}", message
