"""A choice whose correct option follows from the numbers: the least or the greatest `value`."""

from functools import lru_cache

from msgspec.structs import replace

from content.item import Item, get_placeholder_value
from content.lesson_files.schema import Option
from content.models.base import MODEL_CACHE_SIZE
from content.number_formatting import Figure, Number, format_number
from content.quantity_types import QuantityType, add_currency
from content.tolerance import get_margin, measure_error

_DISPLAYED_PLACES = 3
# In a variant, the two best values differ by this share, so that rounding cannot swap them.
_MIN_RELATIVE_GAP = 0.02


def resolve_options(item: Item, inputs: str) -> tuple[Option, ...]:
    """Return the options of `item`, with `right` set on the one that is correct for `inputs`."""
    return _mark_best_option(item, inputs) if item.spec.choose else item.spec.options


def get_option_value(item: Item, inputs: str, option: Option) -> Number:
    """Return the value of `option`. Raises ContentError if the model has no such value."""
    if isinstance(option.value, str):
        return get_placeholder_value(item.build_model(inputs), option.value)
    return Figure(option.value or 0)


def format_option_value(item: Item, inputs: str, option: Option) -> str:
    value, quantity_type = get_option_value(item, inputs, option), _get_quantity_type(item, inputs)
    if quantity_type is QuantityType.MONEY:
        amount = quantity_type.format_value(
            value, quantity_type.get_decimal_places(_DISPLAYED_PLACES)
        )
        return add_currency(amount, item.problem.words.currency)
    return format_number(value)


def list_option_steps(item: Item, inputs: str) -> list[str]:
    """Return the names of the model's steps whose values the options compare."""
    return [name for name in item.option_value_names if name in item.build_model(inputs).steps]


def is_tie(item: Item, inputs: str) -> bool:
    """Return whether the two best options are displayed with the same value."""
    best, second, *_ = _rank_options(item, inputs)
    return format_option_value(item, inputs, best) == format_option_value(item, inputs, second)


def is_near_tie(item: Item, inputs: str) -> bool:
    """Return whether a learner's rounding could swap the two best options."""
    best, second, *_ = (get_option_value(item, inputs, o) for o in _rank_options(item, inputs))
    quantity_type = _get_quantity_type(item, inputs)
    scale = max(get_margin(best, quantity_type), get_margin(second, quantity_type))
    return measure_error(best, second) <= _MIN_RELATIVE_GAP * scale or is_tie(item, inputs)


@lru_cache(maxsize=MODEL_CACHE_SIZE)
def _mark_best_option(item: Item, inputs: str) -> tuple[Option, ...]:
    best = _rank_options(item, inputs)[0]
    return tuple(replace(option, right=option is best) for option in item.spec.options)


def _rank_options(item: Item, inputs: str) -> list[Option]:
    return sorted(
        item.spec.options,
        key=lambda option: get_option_value(item, inputs, option),
        reverse=item.spec.choose == "greatest",
    )


def _get_quantity_type(item: Item, inputs: str) -> QuantityType:
    """Return the type of the compared values. An input or a number has none of its own."""
    if names := list_option_steps(item, inputs):
        quantity_type = item.build_model(inputs).get_quantity_type(names[0])
        if quantity_type is not QuantityType.REAL:
            return quantity_type
    return QuantityType.MONEY if item.problem.words.currency else QuantityType.REAL
