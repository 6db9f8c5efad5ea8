"""Validating an item's symbolic parts and its own `misconceptions`."""

from collections.abc import Iterator

from content.grammar.formulas import FormulaError, parse_formula
from content.item import Item
from content.lesson_files.schema import NumericPartSpec
from content.models.authored_misconceptions import AuthoredMisconception, enumerate_authored_values
from content.number_formatting import format_number, is_close
from content.suggestions import suggest_name
from content.symbolic import (
    MIN_POINT_COUNT,
    are_equivalent,
    count_defined,
    get_symbolic_key,
    supports_symbolic_answers,
)
from content.templates import find_placeholders
from content.validation.diagnostics import Findings
from content.validation.text import MAX_LABEL_LENGTH, is_plain_line


def validate_authored_keys(item: Item) -> Findings:
    """Find errors in an item whose `ask` names valid values."""
    errors = [e for part in item.spec.ask if part.symbolic for e in _validate_symbolic(item, part)]
    yield from errors or _validate_misconceptions(item)


def _validate_symbolic(item: Item, part: NumericPartSpec) -> Findings:
    if not supports_symbolic_answers(item):
        yield "ask.symbolic", 'a symbolic answer needs model = "formula". Write its formulas.'
        return
    key = get_symbolic_key(item, part.value)
    try:
        formula = parse_formula(key.text, key.variable_names)
    except FormulaError:
        message = (
            f"over the inputs alone, {part.value} is too long to type. Ask for an earlier step."
        )
        yield "ask.symbolic", message
        return
    if not formula.variable_names:
        yield "ask.symbolic", f"{part.value} uses no input, so it is a number. Remove symbolic."
    elif len(key.expected_values) < MIN_POINT_COUNT:
        message = (
            "the formulas have no value at most other inputs, so answers cannot be compared. "
            "Give typical inputs: a probability between 0 and 1, and a count as a whole number."
        )
        yield "ask.symbolic", message


def _validate_misconceptions(item: Item) -> Findings:
    model, asked_names = item.build_model(item.default_inputs), [p.value for p in item.spec.ask]
    graph = model.step_graph
    paths = ((*graph.get_steps_for(n), *graph.get_direct_steps_for(n)) for n in asked_names)
    step_names = list(dict.fromkeys(step.name for path in paths for step in path))
    entries = zip(item.spec.misconceptions, item.authored_misconceptions, strict=True)
    for number, (spec, misconception) in enumerate(entries, 1):
        key = f"misconceptions[{number}]"
        if len(spec.title) > MAX_LABEL_LENGTH or not is_plain_line(spec.title):
            message = f"use at most {MAX_LABEL_LENGTH} characters, on one line, with no braces."
            yield f"{key}.title", message
        for name in sorted({*find_placeholders(spec.reply)} & {*asked_names}):
            if asked_names.index(name) >= _find_index(asked_names, misconception.value_name):
                yield f"{key}.reply", f"{{{name}}} gives the answer away. Remove it."
        if misconception.value_name not in step_names:
            advice = suggest_name(spec.value, step_names)
            yield f"{key}.value", f"{spec.value} is not asked for, nor a step to that. {advice}"
            continue
        if misconception in item.authored_misconceptions[: number - 1]:
            yield f"{key}.formula", "an earlier entry has the same formula. Remove one."
            continue
        try:
            misconception.evaluate(model)
        except FormulaError as error:
            yield f"{key}.formula", str(error)
            continue
        if conflict := next(_iter_conflicts(item, misconception), None):
            yield f"{key}.formula", conflict


def _find_index(names: list[str], name: str) -> int:
    return names.index(name) if name in names else 0


def _iter_conflicts(item: Item, misconception: AuthoredMisconception) -> Iterator[str]:
    """Yield why the reply of `misconception` would never be shown for its own value."""
    name, model = misconception.value_name, item.build_model(item.default_inputs)
    parts = [part for part in item.spec.ask if part.value == name] or item.spec.ask
    if all(part.symbolic for part in parts):
        keys = (get_symbolic_key(item, part.value) for part in parts)
        for key in (key for key in keys if misconception.id in key.wrong_values):
            values = key.wrong_values[misconception.id]
            matches = (i for i, other in key.wrong_values.items() if are_equivalent(values, other))
            if count_defined(values) < MIN_POINT_COUNT:
                yield "with it, the answer has no value at most inputs. Correct it."
            elif are_equivalent(values, key.expected_values):
                yield "it is equivalent to the right formula. Correct it, or remove it."
            elif next(matches) != misconception.id:
                yield "it is equivalent to an earlier entry's formula. Remove one."
        return
    value = dict(enumerate_authored_values(model, name))[misconception.id]
    if is_close(value, model.get_value(name)):
        yield f"it gives {format_number(value)}, which is right. Change it, or the numbers."
    elif misconception.id not in dict(model.get_misconceptions(name)):
        yield f"it gives {format_number(value)}, as an earlier entry does. Change the numbers."
