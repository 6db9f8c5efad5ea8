"""Inputs near a problem's own, on which two different methods no longer agree by chance."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count

from content.models.inputs import parse_inputs, serialize_inputs


def iter_perturbed_inputs(inputs: str) -> Iterator[str]:
    """Yield `inputs` with other probabilities, and then with other integers.

    Both are in the form of `serialize_inputs`. A model may reject either.
    """
    for changes_integers in (False, True):
        offsets = count(3)
        changed = {
            key: ";".join(
                _perturb_list(row, offsets, changes_integers=changes_integers)
                for row in text.split(";")
            )
            for key, text in parse_inputs(inputs).items()
        }
        if (result := serialize_inputs(changed)) != inputs:
            yield result


def _perturb_list(text: str, offsets: Iterator[int], *, changes_integers: bool) -> str:
    try:
        values = [Fraction(entry) for entry in text.split(",")]
    except ValueError, ZeroDivisionError:
        return text
    if all(value.is_integer() for value in values):
        if not changes_integers:
            return text
        # The gaps between inputs grow, so that a count stays within its total.
        return ",".join(
            str(value * 7 + next(offsets) % 7 if value > 3 else value) for value in values
        )
    changed = [value * Fraction(100 - next(offsets) ** 2 % 37, 101) for value in values]
    if len(values) > 1 and sum(values) == 1:
        changed[-1] += 1 - sum(changed)
    return ",".join(map(str, changed))
