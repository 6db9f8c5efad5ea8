"""Interpret the words around an answer by the open exercise's story and prompt."""

import re

from content.quantity_types import QuantityType
from dialogs.attempts import AttemptView
from dialogs.grading.hypothesis_labels import is_hypothesis_label
from dialogs.grading.numeric import is_rate_difference
from dialogs.parsing.types import is_measurement
lazy from dialogs.parsing.english.prompt_echoes import (
    remove_repeated_comparison,
    rewrite_percentage_points,
    rewrite_percentile,
)
lazy from dialogs.parsing.english.units import (
    Unit,
    find_answer_unit,
    get_unit,
    list_expected_units,
    split_quantity,
)

_WORD = re.compile(r"[a-z]+")


def rewrite_prompt_echoes(view: AttemptView, text: str) -> str:
    """Return `text` with the wording that depends on the open part in standard notation."""
    part, quantity_type = view.numeric_part, view.asked_step.quantity_type
    # The parser takes "one day" for an idiom, and "one guest" for a description.
    if text[:4].lower() == "one " and is_story_quantity(view, text):
        return f"1{text[3:]}" if quantity_type is not QuantityType.PROBABILITY else text
    text = remove_repeated_comparison(text, part.prompt)
    if quantity_type is QuantityType.PROBABILITY:
        return rewrite_percentile(text, part.prompt)
    return rewrite_percentage_points(text) if is_rate_difference(view.model, part.value) else text


def has_other_unit(view: AttemptView, text: str) -> bool:
    """Return whether the result in `text` has a unit such as kg, where the problem is in grams."""
    unit = find_answer_unit(text) if is_measurement(view.asked_step.quantity_type) else None
    if unit is None:
        return False
    expected_units = _list_expected_units(view)
    has_dimension = any(each.dimension == unit.dimension for each in expected_units)
    return has_dimension and unit not in expected_units


def is_story_quantity(view: AttemptView, text: str) -> bool:
    """Return whether `text` is one numeral or word, then a unit or noun of the story."""
    if not (quantity := split_quantity(text)):
        return False
    _, noun = quantity
    if unit := get_unit(noun):
        return any(each.dimension == unit.dimension for each in _list_expected_units(view))
    return _contains_noun(f"{_render_story(view)} {_render_prompt(view)}", noun)


def remove_prompt_noun(view: AttemptView, text: str) -> str | None:
    """Return the number of "0.75 quantile" if the prompt has that noun, and no hypothesis does."""
    if not (quantity := split_quantity(text)):
        return None
    number, noun = quantity
    is_echo = _contains_noun(_render_prompt(view), noun)
    return number if is_echo and not is_hypothesis_label(view.model, noun) else None


def _contains_noun(text: str, noun: str) -> bool:
    """Return whether `text` has `noun`, in the singular or the plural."""
    forms = {noun, f"{noun}s", f"{noun}es", noun.removesuffix("s"), noun.removesuffix("es")}
    return len(noun) > 1 and not forms.isdisjoint(_WORD.findall(text.lower()))


def _list_expected_units(view: AttemptView) -> frozenset[Unit]:
    return list_expected_units(_render_story(view), _render_prompt(view))


def _render_story(view: AttemptView) -> str:
    labels = view.model.labels
    return f"{view.render_plain(view.item.spec.story)} {labels.unknown} {labels.things}"


def _render_prompt(view: AttemptView) -> str:
    return view.render_plain(view.numeric_part.prompt)
