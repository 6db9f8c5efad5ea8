"""Generating a variant of an exercise in which no misconception gives nearly the right answer."""

import math
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import combinations, islice
from random import Random

from content.computed_choice import is_near_tie
from content.errors import ContentError, ModelInputError
from content.item import Item
from content.lesson_files.schema import NumericPartSpec
from content.models.authored_misconceptions import enumerate_authored_values
from content.models.base import Model
from content.number_formatting import is_close
from content.quantity_types import QuantityType
from content.stories.agreement import find_disagreements

# How far an answer must be from each wrong value, in units of the last place asked for.
MIN_SEPARATION_UNITS = 10
MAX_SEARCH_LENGTH = 2000
_MAX_DRAW_COUNT = 25
_MAX_TARGETED_CANDIDATES = 2


def get_resolution(model: Model, part: NumericPartSpec) -> float:
    """Return one unit in the last place of the answer to `part`."""
    return model.get_quantity_type(part.value).get_resolution(part.places)


def find_near_misconceptions(item: Item, inputs: str) -> Iterator[tuple[str, str, float]]:
    """Yield (value name, misconception, wrong value) for each wrong value too near an answer."""
    model = item.build_model(inputs)
    for part in item.numeric_parts:
        if model.get_quantity_type(part.value).is_exact:
            continue  # a count is graded with no tolerance
        answer = float(model.get_value(part.value))
        # Half a unit more, so that the separation also holds for the rounded answer.
        min_distance = MIN_SEPARATION_UNITS * get_resolution(model, part) * 1.05
        for misconception, value in model.get_misconceptions(part.value):
            if abs(value - answer) < min_distance:
                yield part.value, misconception, value


def is_usable_variant(item: Item, inputs: str) -> bool:
    """Return whether `inputs` are gradable, and the story shows them precisely enough."""
    return is_gradable_variant(item, inputs) and not any(find_disagreements(item, inputs))


def is_gradable_variant(item: Item, inputs: str) -> bool:
    """Return whether `inputs` are valid, and give answers that grading can tell apart."""
    try:
        model = item.build_model(inputs)
    except ModelInputError:
        return False
    # The texts may quote any input value of the default problem, such as a tree's population.
    if not model.input_values.keys() >= _get_default_input_names(item):
        return False
    if item.spec.choose:
        return _is_decidable(item, inputs)
    answers = []
    for part in item.numeric_parts:
        if part.value not in model.steps:
            return False
        answer = float(model.get_value(part.value))
        quantity_type = model.get_quantity_type(part.value)
        margin = 1 if quantity_type.is_exact else MIN_SEPARATION_UNITS * get_resolution(model, part)
        if quantity_type is QuantityType.PROBABILITY and not margin <= answer <= 1 - margin:
            return False
        # A lesson's own misconception must not be right, even for a count.
        if any(is_close(v, answer) for _, v in enumerate_authored_values(model, part.value)):
            return False
        answers.append((answer, margin))
    are_separated = all(
        abs(first - second) >= min(first_margin, second_margin)
        for (first, first_margin), (second, second_margin) in combinations(answers, 2)
    )
    return are_separated and not any(find_near_misconceptions(item, inputs))


def _is_decidable(item: Item, inputs: str) -> bool:
    try:
        return not is_near_tie(item, inputs)
    except ContentError:  # these inputs lack a compared value
        return False


def count_variants(item: Item) -> int:
    return math.prod(map(len, item.input_choices.values())) if item.input_choices else 0


def build_variant(item: Item, variant_index: int) -> str:
    """Return the inputs of one combination of `item.input_choices`."""
    overrides = {}
    for key, values in item.input_choices.items():
        variant_index, value_index = divmod(variant_index, len(values))
        overrides[key] = values[value_index]
    return item.build_inputs(overrides)


@lru_cache(maxsize=1024)
def find_fallback_variant(item: Item) -> str | None:
    """Return a usable variant, by a deterministic search that `check` also runs."""
    count, rng = count_variants(item), Random(0)
    indexes: Iterable[int] = range(count)
    if count > MAX_SEARCH_LENGTH:
        indexes = (rng.randrange(count) for _ in range(MAX_SEARCH_LENGTH))
    return next(_iter_usable_variants(item, indexes), None)


def generate_variant(
    item: Item, rng: Random, target_misconceptions: Collection[str] = (), excluded_inputs: str = ""
) -> str:
    """Return random usable inputs for `item`, other than `excluded_inputs` where possible.

    It prefers inputs on which one of `target_misconceptions` can be diagnosed unambiguously.
    """
    if not (count := count_variants(item)):
        return item.default_inputs
    variants = _iter_usable_variants(item, (rng.randrange(count) for _ in range(_MAX_DRAW_COUNT)))
    candidates = (inputs for inputs in variants if inputs != excluded_inputs)
    has_target = not get_possible_misconceptions(item).isdisjoint(target_misconceptions)
    inputs = None
    for inputs in islice(candidates, _MAX_TARGETED_CANDIDATES):
        if not has_target or _is_distinguishable(item, inputs, target_misconceptions):
            break
    return inputs or find_fallback_variant(item) or item.default_inputs


@lru_cache(maxsize=1024)
def get_possible_misconceptions(item: Item) -> frozenset[str]:
    """Return the misconceptions that `item` can diagnose with its default inputs."""
    return frozenset(
        misconception
        for part in item.spec.ask
        for misconception, _ in item.build_model(item.default_inputs).get_misconceptions(part.value)
    )


@lru_cache(maxsize=1024)
def _get_default_input_names(item: Item) -> frozenset[str]:
    return frozenset(item.build_model(item.default_inputs).input_values)


def _iter_usable_variants(item: Item, variant_indexes: Iterable[int]) -> Iterator[str]:
    for variant_index in variant_indexes:
        if inputs := _build_usable_variant(item, variant_index):
            yield inputs


@lru_cache(maxsize=8192)
def _build_usable_variant(item: Item, variant_index: int) -> str | None:
    inputs = build_variant(item, variant_index)
    return inputs if inputs != item.default_inputs and is_usable_variant(item, inputs) else None


def _is_distinguishable(item: Item, inputs: str, targets: Collection[str]) -> bool:
    """Return whether one of `targets` gives a value that no other misconception is near."""
    model = item.build_model(inputs)
    for part in item.spec.ask:
        wrong_values = model.get_misconceptions(part.value)
        min_distance = 2 * get_resolution(model, part)
        for misconception, value in wrong_values:
            if misconception in targets and all(
                other == misconception or abs(other_value - value) > min_distance
                for other, other_value in wrong_values
            ):
                return True
    return False
