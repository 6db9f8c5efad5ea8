"""Recomputing an answer from the numbers that its story shows."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from content.errors import ModelInputError
from content.item import Item, get_placeholder_value
from content.lesson_files.schema import NumericPartSpec
from content.models.base import Model
from content.models.story_phrases import find_population_name
from content.number_formatting import Number
from content.quantity_types import QuantityType
from content.stories.labelled_numbers import find_confused_inputs, find_wrong_population
from content.stories.misstatements import Misstatement, MisstatementFinder, Placeholder
from content.stories.typed_numbers import find_typed_numbers
from content.templates import is_example_reference, list_placeholder_formats, round_for_format
from content.tolerance import get_tolerance

_PERCENT_SIGN = re.compile(r"\**\s?(?:%|per\s?cent)")


class Disagreement(NamedTuple):
    """A part whose answer, worked from the story, would be graded wrong."""

    part: NumericPartSpec
    misstatement: Misstatement  # the one that moves the answer most
    story_answer: Number  # NaN if the story's numbers are impossible


def find_disagreements(item: Item, inputs: str) -> Iterator[Disagreement]:
    """Yield one for each such part of `item`, if the evidence is strong.

    The texts of `item` must render with `inputs`.
    """
    for part, misstatements in _iter_misstatements(item, inputs):
        certain = [misstatement for misstatement in misstatements if misstatement.is_certain]
        yield from _compare_answers(item.build_model(inputs), part, certain)


def find_possible_disagreements(item: Item) -> Iterator[Disagreement]:
    """Yield one for each such part with the default inputs, even if the evidence is weak."""
    for part, misstatements in _iter_misstatements(item, item.default_inputs):
        yield from _compare_answers(item.build_model(item.default_inputs), part, misstatements)


def _compare_answers(
    model: Model, part: NumericPartSpec, misstatements: Sequence[Misstatement]
) -> Iterator[Disagreement]:
    if not misstatements:
        return
    story_answer = _compute_answer(model, part, misstatements)
    tolerance, expected = get_tolerance(model, part), model.get_value(part.value)
    if math.isnan(story_answer) or not tolerance.accepts(story_answer, expected):
        culprit = max(misstatements, key=lambda one: _measure_effect(model, part, one))
        yield Disagreement(part, culprit, story_answer)


def _iter_misstatements(
    item: Item, inputs: str
) -> Iterator[tuple[NumericPartSpec, list[Misstatement]]]:
    """Yield each part, with the misstatements in the text that a learner has seen by then."""
    if not item.spec.ask:
        return
    model, template = item.build_model(inputs), item.spec.story
    if model.build_input_table():
        return  # the table is always shown, and contains every input
    for part in item.spec.ask:
        template += f"\n{part.prompt}"
        if part.symbolic or part.value not in model.steps:
            continue
        misstatements = _find_misstatements(item, model, template)
        if not item.spec.check_story:
            # The author vouches for the default inputs, not for the rounding of other values.
            defaults = item.build_model(item.default_inputs).input_values
            misstatements = [
                misstatement
                for misstatement in misstatements
                if isinstance(misstatement.source, Placeholder)
                and inputs != item.default_inputs
                and defaults.get(misstatement.name) != model.get_value(misstatement.name)
            ]
        else:
            if inputs == item.default_inputs:
                confused = find_confused_inputs(model, item.render_text(template, inputs))
                misstatements = list({m.name: m for m in (*misstatements, *confused)}.values())
            if population := find_wrong_population(model, part.value, item.spec.story, part.prompt):
                misstatements.append(population)
        yield part, misstatements


def _find_misstatements(item: Item, model: Model, template: str) -> list[Misstatement]:
    placeholders = list(_iter_placeholders(item, model, template))
    exact_names = {p.name for p in placeholders if p.shown_value == p.exact_value}
    if exact_names >= model.get_given_values().keys():
        return []
    typed_numbers = find_typed_numbers(template)
    if not typed_numbers.numerals and all(p.shown_value == p.exact_value for p in placeholders):
        return []
    default_values = item.build_model(item.default_inputs).get_given_values()
    finder = MisstatementFinder(model, placeholders, typed_numbers)
    return list(
        finder.find_misstatements(default_values, is_stated_elsewhere=bool(item.spec.example))
    )


def _iter_placeholders(item: Item, model: Model, template: str) -> Iterator[Placeholder]:
    for text, name, format_spec in list_placeholder_formats(template):
        is_example_value = is_example_reference(name)
        value = (
            item.lesson.get_example_value(name)
            if is_example_value
            else get_placeholder_value(model, name)
        )
        shown_value = round_for_format(value, format_spec)
        if (
            "%" not in text
            and _PERCENT_SIGN.match(template, template.index(text) + len(text))
            and _is_probability(model, name)
        ):
            yield Placeholder(text, name, shown_value / 100, value, is_before_percent_sign=True)
        else:
            yield Placeholder(text, name, shown_value, value)


def _is_probability(model: Model, name: str) -> bool:
    if name in model.steps:
        return model.get_quantity_type(name) is QuantityType.PROBABILITY
    return model.is_probability_input(name)


def _compute_answer(
    model: Model, part: NumericPartSpec, misstatements: Sequence[Misstatement]
) -> Number:
    given_names = model.get_given_values().keys()
    given = {m.name: m.value for m in misstatements if m.name in given_names}
    results = {m.name: float(m.value) for m in misstatements if m.name not in given_names}
    try:
        story_model = model.replace_given_values(given)
    except ModelInputError:
        return math.nan
    if part.value in story_model.values:
        if results:
            return story_model.evaluate_with_substitutions(part.value, results)
        return story_model.values[part.value]
    # A tree's counts are of the story's population, though the new inputs may choose another.
    values = story_model.values | {
        name: value
        for name, value in model.input_values.items()
        if name.startswith(model.auxiliary_prefixes)
    }
    for step in model.step_graph.get_steps_for(part.value):
        values[step.name] = step.evaluate(values)
    population_name = find_population_name(model, part.value)
    ratios = (m.value / model.get_value(m.name) for m in misstatements if m.name == population_name)
    return values[part.value] * next(ratios, 1)


def _measure_effect(model: Model, part: NumericPartSpec, misstatement: Misstatement) -> float:
    effect = abs(float(_compute_answer(model, part, [misstatement]) - model.get_value(part.value)))
    return math.inf if math.isnan(effect) else effect
