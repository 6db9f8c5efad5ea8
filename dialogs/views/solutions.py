"""A model's steps in words: its hints and its worked solution."""

import re
from collections.abc import Mapping, Sequence

from content.models.base import Model
from content.models.steps import Step
from content.number_formatting import Number, format_number, is_bound
from content.templates import render_template
from dialogs.html import count_utf16_units, escape_html, format_code, join_lines, join_paragraphs

_MAX_SOLUTION_LENGTH = 2400
_ELLIPSIS = "…"
_SENTENCE_BOUNDARY = re.compile(r"(?<=[.?!]) ")


def render_model_text(template: str, values: Mapping[str, Number]) -> str:
    return escape_html(render_template(template, values.__getitem__))


def render_step(model: Model, step: Step, values: Mapping[str, Number]) -> str:
    """Return one line of working: the step's label, its expression and its value."""
    expression, result = model.format_expression(step, values), format_number(values[step.name])
    if expression == result or any(is_bound(values[name]) for name in step.dependencies):
        equation = result
    else:
        equation = f"{expression} {'is' if is_bound(values[step.name]) else '='} {result}"
    return f"{escape_html(model.get_label(step.name))}: {format_code(equation)}"


def render_model_hint(
    model: Model, stages: Sequence[Sequence[Step]], values: Mapping[str, Number], index: int
) -> str:
    """Return the method for hint 0, and then one of `stages` for each hint.

    The last line is always left to the learner.
    """
    name = stages[-1][-1].name
    if index == 0:
        return render_model_text(model.describe_method_for(name), values)
    stage = stages[index - 1]
    previous_text = stages[index - 2][-1].rule if index > 1 else model.describe_method_for(name)
    rule = _remove_repeated_sentences(stage[-1].rule, previous_text)
    lines = join_lines(render_step(model, step, values) for step in stage if step.name != name)
    if not rule and stage[-1].name == name:
        rule = f"Now find {model.describe_value(name)}."
    return join_paragraphs(render_model_text(rule, values), lines)


def _remove_repeated_sentences(text: str, previous_text: str) -> str:
    previous_sentences = _SENTENCE_BOUNDARY.split(previous_text)
    sentences = _SENTENCE_BOUNDARY.split(text)
    return " ".join(sentence for sentence in sentences if sentence not in previous_sentences)


def render_working(
    model: Model, names: Sequence[str], max_length: int = _MAX_SOLUTION_LENGTH
) -> str:
    """Return every step that leads to the values `names`, less the middle ones if too long."""
    steps = dict.fromkeys(step for name in names for step in model.step_graph.get_steps_for(name))
    lines = [render_step(model, step, model.displayed_values) for step in steps]
    lengths = [count_utf16_units(line) + 1 for line in lines]
    if sum(lengths) <= max_length:
        return join_lines(lines)
    while lines and sum(lengths) + len(_ELLIPSIS) + 1 > max_length:
        middle = (len(lines) - 1) // 2
        del lines[middle], lengths[middle]
    return join_lines([*lines[: len(lines) // 2], _ELLIPSIS, *lines[len(lines) // 2 :]])
