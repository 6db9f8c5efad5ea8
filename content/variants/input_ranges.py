"""Expanding one entry of a lesson's `vary` table to the values that it allows."""

from content.errors import ModelInputError
from content.models.inputs import InputSpec
from content.models.lesson_inputs import parse_decimal, serialize_input

MAX_RANGE_LENGTH = 10_000
_RANGE_KEYS = ("from", "to", "step")


def expand_choices(spec: InputSpec, entry: object) -> tuple[object, ...]:
    """Return the values of `entry`, which is a list, or a table of `from`, `to` and `step`."""
    key = spec.name
    if isinstance(entry, list) and entry:
        return tuple(entry)
    if not isinstance(entry, dict) or entry.keys() != set(_RANGE_KEYS):
        raise ModelInputError(key, f"{key} must be a list, or {{ from = 1, to = 9, step = 2 }}.")
    start, stop, step = (parse_decimal(serialize_input(spec, entry[k]), key) for k in _RANGE_KEYS)
    if start is None or stop is None or step is None:
        raise ModelInputError(key, f"from, to and step of {key} must be decimals.")
    if step <= 0 or stop < start:
        message = f"{key} must rise: give a step above 0, and put the lower end first."
        raise ModelInputError(key, message)
    step_count = (stop - start) / step
    if step_count >= MAX_RANGE_LENGTH:
        message = f"{key} has over {MAX_RANGE_LENGTH:,} values. Use a larger step."
        raise ModelInputError(key, message)
    return tuple((start + step * index).normalize() for index in range(int(step_count) + 1))
