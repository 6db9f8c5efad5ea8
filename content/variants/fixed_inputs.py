"""Inputs that a transcript gives an exercise, instead of its default or random ones."""

from content.errors import ModelInputError
from content.item import Item
from content.models.inputs import parse_inputs


def build_fixed_inputs(item: Item, line: str) -> str:
    """Return the default inputs of `item`, changed by the `key=value` pairs in `line`.

    Raises ModelInputError if a key is unknown, or the model rejects a value.
    """
    overrides, defaults = parse_inputs(line), parse_inputs(item.default_inputs)
    known_keys = {**defaults, **item.input_choices}
    if unknown_keys := overrides.keys() - known_keys.keys():
        key = min(unknown_keys)
        message = f"{item.local_id} has no input {key}. Its inputs are {item.default_inputs}."
        raise ModelInputError(key, message)
    if item.cross_tabulation:
        return _find_dataset_inputs(item, overrides)
    inputs = item.build_inputs(overrides)
    model = item.build_model(inputs)
    for part in item.spec.ask:
        model.get_value(part.value)
    return inputs


def _find_dataset_inputs(item: Item, overrides: dict[str, str]) -> str:
    """Return the inputs of the first group of the dataset's rows that agrees with `overrides`."""
    variants = (
        item.build_inputs({key: value})
        for key, values in item.input_choices.items()
        for value in values
    )
    for inputs in (item.default_inputs, *variants):
        if overrides.items() <= parse_inputs(inputs).items():
            return inputs
    message = f"{item.local_id} counts a dataset, and no group of its rows has these inputs."
    raise ModelInputError("", message)
