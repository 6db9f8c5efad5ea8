"""Validating that a story's numbers give the answer that is graded."""

import math
from collections.abc import Iterable

from content.item import Item
from content.models.base import Model
from content.models.story_phrases import find_contradicted_result
from content.number_formatting import format_number
from content.stories.agreement import Disagreement, find_disagreements, find_possible_disagreements
from content.stories.misstatements import Misstatement, Placeholder
from content.templates import round_for_format
from content.validation.diagnostics import Findings

_OVERRIDE_ADVICE = "If the story is right as it is, add the line check_story = false."


def validate_story_numbers(item: Item, inputs: str) -> Findings:
    """Yield one error for each number of the story or a prompt that clearly misleads."""
    if item.spec.check_story:
        yield from _describe_disagreements(item, inputs, find_disagreements(item, inputs))


def find_story_warnings(item: Item) -> Findings:
    """Find what may mislead in the story of an `item` that has no error."""
    if not (item.spec.check_story and item.spec.ask):
        return
    inputs = item.default_inputs
    yield from _describe_disagreements(item, inputs, find_possible_disagreements(item))
    template = ". ".join([item.spec.story, *(part.prompt for part in item.spec.ask)])
    if contradiction := find_contradicted_result(inputs, template):
        phrase, key = contradiction
        cause = f"it says “{phrase}”, but given has no such entry in {key}."
        yield "story", f"{cause} Correct one of them. {_OVERRIDE_ADVICE}"


def _describe_disagreements(
    item: Item, inputs: str, disagreements: Iterable[Disagreement]
) -> Findings:
    reported_texts = set()
    for disagreement in disagreements:
        text = disagreement.misstatement.source.text
        if text not in reported_texts:
            reported_texts.add(text)
            is_in_prompt = text in disagreement.part.prompt and text not in item.spec.story
            model = item.build_model(inputs)
            cause, fix = _describe_misstatement(model, disagreement.misstatement)
            message = f"{cause} {_describe_effect(model, disagreement)} {fix} {_OVERRIDE_ADVICE}"
            yield "ask.prompt" if is_in_prompt else "story", message


def _describe_effect(model: Model, disagreement: Disagreement) -> str:
    part, _, story_answer = disagreement
    if math.isnan(story_answer):
        return "With that number the problem has no answer."
    wrong, correct = (
        model.get_quantity_type(part.value).format_value(answer, part.places)
        for answer in (story_answer, model.get_value(part.value))
    )
    return f"From the story, {part.value} is {wrong}, but the key is {correct}."


def _describe_misstatement(model: Model, misstatement: Misstatement) -> tuple[str, str]:
    """Return the cause and the fix."""
    name, _, source, is_certain = misstatement
    if isinstance(source, Placeholder):
        exact, shown = map(format_number, (source.exact_value, source.shown_value))
        if source.is_before_percent_sign:
            cause = f"{source.text}% shows {exact} as {exact}%."
            return cause, f"Write {{{source.name}:%}}, with no % after it."
        cause = f"{source.text} rounds {exact} to {shown}."
        if source.name not in model.get_given_values():
            return cause, "Show more digits, or state the values that it comes from."
        return cause, f"Write {_format_placeholder(model, name, source.text)}."
    value = format_number(model.get_value(name))
    if name not in model.get_given_values():
        cause = f"it says “{source.text}”, but the tutor counts out of {value}."
        return cause, f"Write {{{name}}} in its place."
    cause = f"it says “{source.text}”, but given has {value} for {name}."
    if not is_certain:
        cause = f"if “{source.text}” is {name}, it differs from the {value} in given."
    placeholder = _format_placeholder(model, name, source.text)
    return cause, f"Correct given, or show that value with {placeholder}."


def _format_placeholder(model: Model, name: str, old_text: str) -> str:
    """Return a placeholder that shows the input `name` exactly, in the style of `old_text`."""
    value = model.get_value(name)
    is_percent = "%" in old_text and round_for_format(value, "%") == value
    return f"{{{name}:%}}" if is_percent else f"{{{name}}}"
