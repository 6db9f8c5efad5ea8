"""Choosing a worked example: a problem like the open one, with other numbers."""

from collections.abc import Container, Iterator
from itertools import chain
from random import Random
from zlib import crc32

from content.course import Course
from content.item import Item
from content.models.authored.model import FormulaModel
from content.number_formatting import PERCENT_BASE
from content.variants.generator import MIN_SEPARATION_UNITS, count_variants, generate_variant
from dialogs.attempts import AttemptView
from dialogs.state import Attempt, AttemptMode

# An item with fewer variants would soon ask the learner the example's own numbers.
_MIN_VARIANT_COUNT = 20
# An item with its own formulas is its only example, so it needs fewer.
_MIN_FORMULA_VARIANT_COUNT = 3
_DRAWS_PER_ITEM = 4


def choose_example(
    course: Course, view: AttemptView | None, rng: Random, shown_checksums: Container[int]
) -> AttemptView | None:
    """Return a numeric problem that has not been shown, and that shows no answer to `view`."""
    for item in _iter_similar_items(course, view):
        for _ in range(_DRAWS_PER_ITEM):
            inputs = generate_variant(item, rng, (), view.attempt.inputs if view else "")
            attempt = Attempt(item.id, item.fingerprint, inputs, 0, AttemptMode.PRACTICE, True)
            example = AttemptView(item, attempt)
            is_new = (
                inputs != item.default_inputs and compute_checksum(example) not in shown_checksums
            )
            if is_new and not (view and _shows_answer(example, view)):
                return example
    return None


def compute_checksum(example: AttemptView) -> int:
    return crc32(f"{example.item.id} {example.attempt.inputs}".encode())


def _iter_similar_items(course: Course, view: AttemptView | None) -> Iterator[Item]:
    """Yield the items that have enough variants, the most similar to `view` first."""
    items = [item for item in course.practice_items if _can_be_example(item, _MIN_VARIANT_COUNT)]
    if view is None:
        return iter(items)
    current = view.item
    # A card or a question in words is about the numeric exercises of its lesson.
    lesson_items = current.lesson.items
    position = lesson_items.index(current) if current in lesson_items else 0
    nearby = chain([current], lesson_items[position:], reversed(lesson_items[:position]))
    reference = next((item for item in nearby if item.problem.model), current)
    if reference.problem.model == FormulaModel.name:
        return iter([reference] if _can_be_example(reference, _MIN_FORMULA_VARIANT_COUNT) else [])
    return iter(sorted(items, key=lambda item: _rank_similarity(item, reference), reverse=True))


def _can_be_example(item: Item, min_variant_count: int) -> bool:
    is_numeric = bool(item.spec.ask) and not item.has_symbolic_part
    return is_numeric and count_variants(item) >= min_variant_count


def _rank_similarity(item: Item, reference: Item) -> tuple[int, ...]:
    if item.problem.model != reference.problem.model:
        return (0,)
    kinds, reference_kinds = (_list_value_kinds(each) for each in (item, reference))
    return (
        1,
        item is reference,
        len(kinds & reference_kinds),
        len({*item.skills} & {*reference.skills}),
        -len(item.problem.given.keys() ^ reference.problem.given.keys()),
        -abs(len(item.problem.words.names) - len(reference.problem.words.names)),
        -len(kinds - reference_kinds),
    )


def _list_value_kinds(item: Item) -> set[str]:
    """Return the asked steps' stages, or their names less the hypothesis that each is about."""
    steps = (item.build_model(item.default_inputs).steps[part.value] for part in item.spec.ask)
    return {step.name.partition("_")[0] if step.hypothesis else step.name for step in steps}


def _shows_answer(example: AttemptView, view: AttemptView) -> bool:
    graph = example.model.step_graph
    names = {
        step.name for part in example.item.spec.ask for step in graph.get_steps_for(part.value)
    }
    for part in view.item.spec.ask:
        quantity_type = view.model.get_quantity_type(part.value)
        margin = 0 if quantity_type.is_exact else quantity_type.get_resolution(part.places)
        answer = float(view.model.get_value(part.value))
        for name in (*names, *example.model.input_values):
            is_result = any(name == other.value for other in example.item.spec.ask)
            units = MIN_SEPARATION_UNITS if is_result else 1
            value = float(example.model.get_value(name))
            if abs(value - answer) <= units * margin:
                return True
            if 0 < value < 1 and abs(value * PERCENT_BASE - answer) <= margin:  # shown as "8%"
                return True
    return False
