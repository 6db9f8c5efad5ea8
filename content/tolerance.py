"""How many decimal places a numeric part asks for, and which values are then correct.

The prompt, the grade and the displayed answer all use one `Tolerance`, so they cannot disagree.
"""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from content.lesson_files.schema import NumericPartSpec
from content.models.base import MODEL_CACHE_SIZE, Model
from content.number_formatting import Number, round_to_scaled_integer
from content.quantity_types import QuantityType

# A unit is 1 in the last decimal place. An answer's margin is its distance from the nearest bound.
_MIN_MARGIN_UNITS = 1.5  # below this, a bound is within one unit of the rounded answer
TWO_DIGIT_UNITS = 10
_SAFE_MARGIN_UNITS = 100  # from here on, no correct value differs materially from the answer
_MATERIAL_RELATIVE_ERROR = 0.02
# More places cannot be typed, or are beyond the precision of a float.
_MAX_PLACES_NEAR_ZERO = 150
_MAX_PLACES_NEAR_ONE = 40
_MAX_FLOAT_PLACES = 13


class Tolerance(NamedTuple):
    """The precision with which one value is asked for."""

    quantity_type: QuantityType
    places: int

    def accepts(self, value: Number, expected: Number) -> bool:
        """Return whether `value` is close enough to `expected`."""
        if self.quantity_type.is_exact:
            return value == expected
        scale = 10**self.places
        rounded = round_to_scaled_integer(expected, self.places)
        numerator, denominator = value.as_integer_ratio()
        is_within_unit = bool(abs(numerator * scale - rounded * denominator) <= denominator)
        # Most answers are far from 0 and 1, and need no arithmetic on fractions.
        is_probability = self.quantity_type is QuantityType.PROBABILITY
        if (
            min(abs(rounded), abs(scale - rounded) if is_probability else math.inf)
            > TWO_DIGIT_UNITS
        ):
            return is_within_unit
        margin = get_margin(expected, self.quantity_type)
        if margin and not get_margin(value, self.quantity_type):
            return bool(margin * scale < _MIN_MARGIN_UNITS and Fraction(value) * scale == rounded)
        if margin * scale >= TWO_DIGIT_UNITS:
            return is_within_unit
        # One unit would be over a tenth of the answer, so it must be rounded correctly.
        return round_to_scaled_integer(value, self.places) == rounded


def get_margin(value: Number, quantity_type: QuantityType) -> Number:
    """Return the distance of `value` from 0 or, for a probability, from the nearer of 0 and 1."""
    if quantity_type is QuantityType.PROBABILITY and 2 * value > 1:
        return 1 - value if value <= 1 else value - 1
    return -value if value < 0 else value


def measure_error(value: Number, expected: Number) -> Number:
    return value - expected if value > expected else expected - value


@lru_cache(maxsize=MODEL_CACHE_SIZE)
def list_story_values(model: Model) -> tuple[Number, ...]:
    """Return the values that can be copied from a story: the inputs and their complements."""
    inputs = list(model.input_values.values())
    return (*inputs, *(1 - value for value in inputs if 0 < value < 1))


@lru_cache(maxsize=MODEL_CACHE_SIZE)
def list_wrong_values(model: Model, name: str) -> tuple[Number, ...]:
    """Return the story's values and the misconceptions' that differ materially from `name`."""
    quantity_type, expected = model.get_quantity_type(name), model.get_value(name)
    values = [*list_story_values(model), *(value for _, value in model.get_misconceptions(name))]
    max_error = _MATERIAL_RELATIVE_ERROR * get_margin(expected, quantity_type)
    return tuple(value for value in values if measure_error(value, expected) > max_error)


@lru_cache(maxsize=MODEL_CACHE_SIZE)
def get_tolerance(model: Model, part: NumericPartSpec) -> Tolerance:
    """Return the author's places, or more if those would accept a bound or a known wrong value."""
    quantity_type, expected = model.get_quantity_type(part.value), model.get_value(part.value)
    authored = Tolerance(quantity_type, quantity_type.get_decimal_places(part.places))
    margin = Fraction(get_margin(expected, quantity_type))
    if quantity_type.is_exact or margin * 10**authored.places >= _SAFE_MARGIN_UNITS:
        return authored
    max_places = _MAX_PLACES_NEAR_ZERO
    if not margin or margin != abs(Fraction(expected)):
        is_exact = margin and isinstance(expected, Fraction)
        max_places = _MAX_PLACES_NEAR_ONE if is_exact else _MAX_FLOAT_PLACES
    wrong_values = list_wrong_values(model, part.value)
    is_hidden = 0 < margin * 10**authored.places < _MIN_MARGIN_UNITS
    for places in range(authored.places, max_places + 1):
        tolerance, scale = Tolerance(quantity_type, places), 10**places
        if is_hidden and margin * scale < TWO_DIGIT_UNITS:
            continue
        rounded_values = (Fraction(round_to_scaled_integer(v, places), scale) for v in wrong_values)
        if not any(tolerance.accepts(value, expected) for value in rounded_values):
            return tolerance
    return authored
