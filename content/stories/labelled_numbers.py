"""Finding numbers whose words say what they are, and so contradict the model."""

import re
from collections.abc import Iterator
from fractions import Fraction

from content.models.base import Model
from content.models.story_phrases import INPUT_LABELS, InputLabel, find_population_name
from content.stories.misstatements import Misstatement
from content.stories.typed_numbers import StoryNumber, find_typed_numbers, normalize_story_text
from content.templates import find_placeholders

_VALUE = r"[-−–]?\d+(?:[.,]\d+)*(?:\s?(?:%|per\s?cent))?"
_ANY_LABEL = "|".join(label.pattern for label in INPUT_LABELS)
# In "sensitivity and specificity of 90% and 80%", no number is beside its label.
_LABEL_LIST = re.compile(rf"(?:{_ANY_LABEL})(?:\s?[/&]\s?| and (?:the |a )?)(?:{_ANY_LABEL})")
_COUNT = r"(\d{1,3}(?:[,.\s]\d{3})+|\d+)(?![\d%]|[.,]\d|\s?(?:%|per\s?cent))"
_ASKED_POPULATION = re.compile(rf"\b(?:of|among|per|in) (?:the |these |those |every )?{_COUNT}")
_STATED_POPULATION = re.compile(
    rf"\b(?:of|among|picture|imagine|consider|take|has|are|screens?|tests?) {_COUNT} [a-z…]"
    rf"|(?:^|[.!?] ){_COUNT} [a-z…]"
)
_MIN_POPULATION = 20


def find_confused_inputs(model: Model, text: str) -> list[Misstatement]:
    """Return the inputs that the rendered `text` names, but complements, negates or exchanges."""
    given = {name: Fraction(value) for name, value in model.get_given_values().items()}
    text = _LABEL_LIST.sub("…", normalize_story_text(text))
    contradicted = {}
    for name, value in given.items():
        readings = [
            reading
            for label in INPUT_LABELS
            if label.name == name
            for reading in _iter_readings(label, text)
        ]
        if readings and all(reading.value != value for reading in readings):
            contradicted[name] = readings[0]
    stated_values = {r for number in find_typed_numbers(text).numerals for r in number.readings}
    direct_names = {label.name for label in INPUT_LABELS if label.is_direct}
    return [
        reading
        for name, reading in contradicted.items()
        if reading.value == (1 - given[name] if model.is_probability_input(name) else -given[name])
        or (name in direct_names and given[name] not in stated_values)
        or any(
            (reading.value, other.value) == (given[other.name], given[name])
            for other in contradicted.values()
        )
    ]


def _iter_readings(label: InputLabel, text: str) -> Iterator[Misstatement]:
    """Yield the value of `label.name` according to each number that is beside `label`."""
    patterns = (
        rf"\b(?:{label.pattern})(?: is| was| of|:| ?=)? ?({_VALUE})",
        rf"(?<![\w.,])({_VALUE}) (?:{label.pattern})\b",
    )
    for match in (match for pattern in patterns for match in re.finditer(pattern, text)):
        for number in find_typed_numbers(match[1]).numerals:
            value = -number.value if number.is_negative else number.value
            value = 1 - value if label.is_complement else value
            yield Misstatement(label.name, value, number._replace(text=match[0]), is_certain=True)


def find_wrong_population(model: Model, name: str, story: str, prompt: str) -> Misstatement | None:
    """Return a population in the templates that is not that of the tree count `name`."""
    population_name = find_population_name(model, name)
    if population_name is None or population_name in find_placeholders(prompt):
        return None
    population = model.get_value(population_name)
    numbers = _list_counts(_ASKED_POPULATION, prompt)
    is_certain = bool(numbers)
    if not numbers and population_name not in find_placeholders(story):
        numbers = _list_counts(_STATED_POPULATION, story)
        is_certain = len(numbers) == 1 and numbers[0].value % 10 == 0
    # A prompt may ask about one branch: "Of the 90 healthy people".
    branch_sizes = {model.get_value(step.name) for step in model.step_graph.get_steps_for(name)}
    if not numbers or any({population, *branch_sizes} & {*n.readings} for n in numbers):
        return None
    number = max(numbers, key=lambda number: number.value)
    return Misstatement(population_name, number.value, number, is_certain)


def _list_counts(pattern: re.Pattern[str], template: str) -> list[StoryNumber]:
    numbers = (
        number._replace(value=max(number.readings))
        for match in pattern.finditer(normalize_story_text(template))
        for number in find_typed_numbers(match[match.lastindex or 0]).numerals
    )
    return [number for number in numbers if number.value >= _MIN_POPULATION]
