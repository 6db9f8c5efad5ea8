"""Validating that `vary` gives usable variants, and that the story shows what varies."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from content.computed_choice import resolve_options
from content.errors import ModelInputError
from content.item import GROUP_INDEX_KEY, Item
from content.number_formatting import Number, is_close
from content.templates import find_placeholders
from content.validation.diagnostics import Findings
from content.validation.stories import validate_story_numbers
from content.validation.text import validate_item_text
from content.variants.generator import find_fallback_variant, is_gradable_variant

_VALUE_SAMPLE_SIZE = 40
_VARIANT_SAMPLE_SIZE = 100


def validate_variants(item: Item) -> Findings:
    """Find errors in the `vary` table of an otherwise valid item, from a deterministic sample."""
    if not item.spec.vary:
        return
    try:
        if item.cross_tabulation:
            errors = list(_validate_dataset_groups(item))
        else:
            errors = list(_find_impossible_values(item)) or list(_find_hidden_inputs(item))
        errors = errors or list(_validate_variant_text(item))
        yield from errors
        if not errors and find_fallback_variant(item) is None:
            advice = "Add other values, or ask for more places."
            if item.spec.choose:
                advice = "Add values at which the two best options differ by more than 2%."
            yield "vary", f"no variant is usable: new, possible and clear of the slips. {advice}"
    except ModelInputError as error:
        yield f"vary.{error.key}", str(error)


def _sample_values(values: Sequence[str]) -> list[str]:
    """Return evenly spaced entries of `values`, including the first and the last."""
    stride = len(values) // _VALUE_SAMPLE_SIZE + 1
    return [*values[::stride], values[-1]]


def _sample_overrides(item: Item) -> Iterator[dict[str, str]]:
    """Yield no overrides, then every first choice, every last choice, and random combinations."""
    rng, choices = Random(0), item.input_choices.items()
    yield {}
    yield {key: values[0] for key, values in choices}
    yield {key: values[-1] for key, values in choices}
    for _ in range(_VARIANT_SAMPLE_SIZE):
        yield {key: rng.choice(values) for key, values in choices}


def _get_input_error(item: Item, inputs: str) -> ModelInputError | None:
    try:
        item.build_model(inputs)
    except ModelInputError as error:
        return error
    return None


def _find_impossible_values(item: Item) -> Findings:
    """Find, for each varied key, a value that is invalid whatever the other inputs are."""
    for key, values in item.input_choices.items():
        for value in _sample_values(values):
            variants = (
                item.build_inputs(overrides | {key: value}) for overrides in _sample_overrides(item)
            )
            if all(_get_input_error(item, inputs) for inputs in variants):
                error = _get_input_error(item, item.build_inputs({key: value}))
                yield f"vary.{key}", f"{value[:40]} never works. Change it: {error}"
                break


def _find_hidden_inputs(item: Item) -> Findings:
    """Find varied keys that change an answer without changing the text that a learner sees."""
    if item.build_model(item.default_inputs).build_input_table():
        return  # the table is always shown, and contains every input
    usable_overrides = (
        overrides
        for overrides in _sample_overrides(item)
        if is_gradable_variant(item, item.build_inputs(overrides))
    )
    base_overrides = next(usable_overrides, {})
    for key, values in item.input_choices.items():
        others = {name: value for name, value in base_overrides.items() if name != key}
        variants = [item.build_inputs(others)]
        variants += [item.build_inputs(others | {key: value}) for value in _sample_values(values)]
        if _has_conflicting_answers(item, variants):
            message = (
                "this changes the answer, but the story does not show it, or shows it rounded. "
                "Print it with a placeholder, or do not vary it."
            )
            yield f"vary.{key}", message


def _has_conflicting_answers(item: Item, variants: Iterable[str]) -> bool:
    """Return whether two of `variants` show the same text for a part, but differ in its answer."""
    answers: dict[tuple[str, str], Number] = {}
    for inputs in variants:
        if _get_input_error(item, inputs) or any(validate_item_text(item, inputs)):
            continue
        model, visible_text = item.build_model(inputs), item.render_text(item.spec.story, inputs)
        if item.spec.choose and is_gradable_variant(item, inputs):
            options = resolve_options(item, inputs)
            for template in (item.spec.prompt, *(option.text for option in options)):
                visible_text += item.render_text(template, inputs)
            index = [option.right for option in options].index(True)
            if answers.setdefault(("", visible_text), index) != index:
                return True
        for part in item.spec.ask:
            visible_text += item.render_text(part.prompt, inputs)
            if part.value in model.steps and not part.symbolic:
                answer = model.get_value(part.value)
                if not is_close(answers.setdefault((part.value, visible_text), answer), answer):
                    return True
    return False


def _validate_dataset_groups(item: Item) -> Findings:
    """Check that the story names each varied column, and that each group gives a valid table."""
    placeholders = find_placeholders(item.spec.story + item.spec.ask[0].prompt)
    for column in item.spec.vary:
        if column not in placeholders:
            yield f"vary.{column}", f"the story does not name the group. Add {{{column}}} to it."
    for group_index in item.input_choices.get(GROUP_INDEX_KEY, ()):
        inputs = item.build_inputs({GROUP_INDEX_KEY: group_index})
        if error := _get_input_error(item, inputs):
            conditions = ", ".join(item.get_row_filter(inputs).values())
            yield "vary", f"for {conditions}: {error} Remove it."


def _validate_variant_text(item: Item) -> Findings:
    """Yield the errors in the texts of the first gradable variant that has any."""
    for inputs in dict.fromkeys(map(item.build_inputs, _sample_overrides(item))):
        if not is_gradable_variant(item, inputs):
            continue
        errors = list(validate_item_text(item, inputs)) or list(
            validate_story_numbers(item, inputs)
        )
        for key, message in errors:
            yield key, f"with the fresh numbers {inputs}: {message}"
        if errors:
            return
