"""Correct a misspelt word, without turning it into its opposite."""

import re
from collections.abc import Sequence

lazy from rapidfuzz.distance import OSA

from dialogs.parsing.english.choice_words import CONTRASTING_PREFIXES, NEGATING_PREFIXES

_DIGITS_AND_SYMBOLS = re.compile(r"\d+|\W")
_MIN_SUBSTITUTION_LENGTH = 5  # one letter turns "mean" into "meal", and "loss" into "less"
_STEM_LENGTH = 3


def find_typo_match(text: str, candidates: Sequence[str], *, is_strict: bool = False) -> int | None:
    """Return the index of the single closest candidate within two edits.

    Digits and symbols must be equal. `is_strict` is for a match that will be graded.
    """
    distances = {}
    for index, candidate in enumerate(candidates):
        max_distance = _get_max_edit_distance(text, candidate)
        distance = OSA.distance(text, candidate, score_cutoff=max_distance)
        if (
            distance <= max_distance
            and _DIGITS_AND_SYMBOLS.findall(text) == _DIGITS_AND_SYMBOLS.findall(candidate)
            and not _is_antonym(text, candidate, distance)
        ):
            distances[index] = distance
    min_distance = min(distances.values(), default=0)
    closest = [index for index, distance in distances.items() if distance == min_distance]
    if len(closest) != 1:
        return None
    is_ambiguous = is_strict and not _is_unmistakable(text, candidates[closest[0]], min_distance)
    return None if is_ambiguous else closest[0]


def _get_max_edit_distance(text: str, candidate: str) -> int:
    if len(text) < 3 or len(candidate) < 4:
        return 0
    return 1 if len(candidate) < 8 else 2


def _is_antonym(first: str, second: str, distance: int) -> bool:
    """Return whether a prefix explains part of `distance`, as in "symmetric" and "asymetric"."""
    for word, other in ((first, second), (second, first)):
        stems = (word.removeprefix(prefix) for prefix in NEGATING_PREFIXES)
        if any(OSA.distance(stem, other) < distance for stem in stems):
            return True
        if any(word.startswith(a) and other.startswith(b) for a, b in CONTRASTING_PREFIXES):
            return True
    return False


def _is_unmistakable(text: str, candidate: str, distance: int) -> bool:
    if text[0] != candidate[0] and text[:2] != candidate[1::-1]:  # "slower" is not "lower"
        return False
    if len(candidate) < _MIN_SUBSTITUTION_LENGTH:
        return len(text) < len(candidate) or sorted(text) == sorted(candidate)
    return distance < 2 or text[:_STEM_LENGTH] == candidate[:_STEM_LENGTH]
