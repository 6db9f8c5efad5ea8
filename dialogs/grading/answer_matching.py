"""Matching the numbers in one message to the parts of a numeric question."""

import re
from collections.abc import Iterable, Sequence

from dialogs.attempts import AttemptView
from dialogs.grading.hypothesis_labels import contradicts_hypothesis, is_hypothesis_label
from dialogs.parsing.types import ParsedNumber
from dialogs.state import AttemptMode

_ONE_COUNT_OR_TWO = re.compile(r"(\d{1,3})[, ](\d{3})")


def list_count_readings(view: AttemptView, text: str) -> tuple[str, ...]:
    """Return both readings of text such as "67 113", if two counts are still to be given."""
    match = _ONE_COUNT_OR_TWO.fullmatch(text)
    if match and len(list_pending_parts(view)) > 1:
        return f"{match[1]}; {match[2]}", match[1] + match[2]
    return ()


def match_values_to_parts(
    view: AttemptView, numbers: Sequence[ParsedNumber]
) -> list[tuple[int, ParsedNumber]]:
    """Return (part index, number) pairs: by label if there is one, and otherwise in order.

    The result is empty if `numbers` cannot be matched.
    """
    all_parts, pending_parts = range(len(view.item.spec.ask)), list_pending_parts(view)
    if len(numbers) == 1:
        (number,) = numbers
        index = _find_labelled_part(view, number)
        if index is not None and index in pending_parts:
            return [(index, number)]
        index = view.attempt.part_index
        return [] if _is_for_other_hypothesis(view, number, [index]) else [(index, number)]
    numbers = [
        number for number in numbers if not _is_for_other_hypothesis(view, number, all_parts)
    ]
    label_indexes = [_find_labelled_part(view, number) for number in numbers]
    labelled_parts = [index for index in label_indexes if index is not None]
    candidates = all_parts if len(numbers) == len(all_parts) else pending_parts
    free_parts = [index for index in candidates if index not in labelled_parts]
    has_duplicate_label = len(set(labelled_parts)) < len(labelled_parts)
    if has_duplicate_label or len(numbers) - len(labelled_parts) > len(free_parts):
        return []
    indexes = [free_parts.pop(0) if index is None else index for index in label_indexes]
    return [(index, numbers[indexes.index(index)]) for index in pending_parts if index in indexes]


def is_mislabelled_result(view: AttemptView, part_index: int, label: str) -> bool:
    """Return whether `label`, from a line of working, is only another hypothesis's name."""
    model, name = view.model, view.item.spec.ask[part_index].value
    is_name = label.startswith("p(") or is_hypothesis_label(model, label)
    return is_name and contradicts_hypothesis(model, name, label)


def list_pending_parts(view: AttemptView) -> list[int]:
    attempt = view.attempt
    if attempt.mode == AttemptMode.ROUND:
        return [attempt.part_index]
    parts = enumerate(view.item.spec.ask)
    return [i for i, part in parts if i not in attempt.completed_parts and not part.symbolic]


def _contains_name(label: str, names: Iterable[str]) -> bool:
    """Return whether `label` has one of `names` as a word, before any conditioning bar."""
    label = label.partition("|")[0]
    return any(re.search(rf"(?<!\w){re.escape(name.lower())}(?!\w)", label) for name in names)


def _find_labelled_part(view: AttemptView, number: ParsedNumber) -> int | None:
    """Return the index of the only part that the label of `number` names."""
    if not number.label:
        return None
    indexes = [
        index
        for index, part in enumerate(view.item.spec.ask)
        if not part.symbolic and _contains_name(number.label, view.model.steps[part.value].aliases)
    ]
    return indexes[0] if len(indexes) == 1 else None


def _is_for_other_hypothesis(
    view: AttemptView, number: ParsedNumber, part_indexes: Iterable[int]
) -> bool:
    """Return whether `number` is labelled with a hypothesis that none of these parts is about."""
    names = (view.item.spec.ask[index].value for index in part_indexes)
    return bool(number.label) and all(
        contradicts_hypothesis(view.model, name, number.label) for name in names
    )
