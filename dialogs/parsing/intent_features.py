"""Convert a message to the named features that both training and classification use."""

import math
import re
import unicodedata
from bisect import bisect
from itertools import combinations, pairwise
from typing import NamedTuple

from dialogs.parsing.english.word_classes import STANDARD_SPELLINGS, STRUCTURE_WORDS, WORD_CLASSES

# Only the two ends of a long message are read, which bounds the time for any input.
_HEAD_LENGTH = 160
_TAIL_LENGTH = 80
_NGRAM_SIZES = (2, 3, 4)
_COUNT_BOUNDARIES = (1, 2, 3, 4, 6, 9, 14, 22, 35)
_OPENING_TOKEN_COUNT = 3
_MAX_PAIRED_CLASS_COUNT = 10
_STEM_LENGTH = 5

_APOSTROPHES = re.compile(r"['’‘`´]")
_REPEATED_CHARACTER = re.compile(r"(\D)\1{2,}")
_TOKEN = re.compile(r"(\d+(?:[.,]\d+)*|(?<![\w.])\.\d+)|([^\W\d_]+|\n|\S)")
_OTHER_CLASS = "<other>"
_EMOJI_CLASS = "<emoji>"
_INTEGER = "0"
_DECIMAL = "0.0"
_OPERATORS = {"×": "*", "·": "*", "÷": "/", "−": "-", "≈": "=", "？": "?", "\n": "⏎"}


class FeatureGroup(NamedTuple):
    """Distinct features of one kind, each of which has `value`."""

    names: list[str]
    value: float


def extract_features(text: str) -> list[FeatureGroup]:
    """Return the features of `text`, in non-empty groups.

    Each group is scaled to a fixed Euclidean norm, so that the many character n-grams of a long
    message do not outweigh the other groups.
    """
    if len(text) > _HEAD_LENGTH + _TAIL_LENGTH:
        text = f"{text[:_HEAD_LENGTH]} {text[-_TAIL_LENGTH:]}"
    tokens = _split_tokens(text)
    classes = [_get_token_class(token) for token in tokens]
    opening = [f"o:{name}" for name in classes[:_OPENING_TOKEN_COUNT]]
    class_pairs = combinations(list(dict.fromkeys(classes))[:_MAX_PAIRED_CLASS_COUNT], 2)
    content_words = [token for token in tokens if token.isalpha() and token not in STRUCTURE_WORDS]
    groups = (
        _scale_group(_list_character_ngrams(tokens), norm=1.0),
        _scale_group(_list_token_ngrams("w", tokens), norm=1.0),
        _scale_group([*_list_token_ngrams("k", classes), *opening], norm=1.0),
        _scale_group([f"p:{left} {right}" for left, right in class_pairs], norm=1.0),
        _scale_group([f"t:{word[:_STEM_LENGTH]}" for word in content_words], norm=0.7),
        _scale_group(_list_shape_features(tokens, classes), norm=0.6),
        _scale_group([f"c:{name}" for name in classes if name.startswith("<")], norm=0.5),
    )
    return [group for group in groups if group.names]


def _scale_group(names: list[str], norm: float) -> FeatureGroup:
    distinct_names = list(dict.fromkeys(names))
    return FeatureGroup(distinct_names, norm / math.sqrt(len(distinct_names) or 1))


def _split_tokens(text: str) -> list[str]:
    """Split `text` into lowercase words and symbols, with a placeholder for each numeral."""
    text = _REPEATED_CHARACTER.sub(r"\1\1", _APOSTROPHES.sub("", text.strip().lower()))
    return [
        (_INTEGER if numeral.isdigit() else _DECIMAL)
        if numeral
        else STANDARD_SPELLINGS.get(token) or _OPERATORS.get(token, token)
        for numeral, token in _TOKEN.findall(text)
    ]


def _get_token_class(token: str) -> str:
    if token in WORD_CLASSES:
        return WORD_CLASSES[token]
    if len(token) == 1:
        return _EMOJI_CLASS if unicodedata.category(token) == "So" and token != "⏎" else token
    return _OTHER_CLASS if token.isalpha() and token not in STRUCTURE_WORDS else token


def _list_character_ngrams(tokens: list[str]) -> list[str]:
    padded_words = [f" {token} " for token in dict.fromkeys(tokens) if token.isalpha()]
    return [
        word[start : start + size]
        for word in padded_words
        for size in _NGRAM_SIZES
        for start in range(len(word) - size + 1)
    ]


def _list_token_ngrams(prefix: str, tokens: list[str]) -> list[str]:
    return [
        *(f"{prefix}:{token}" for token in tokens),
        *(f"{prefix}:{left} {right}" for left, right in pairwise(["<s>", *tokens, "</s>"])),
    ]


def _list_shape_features(tokens: list[str], classes: list[str]) -> list[str]:
    words = [token for token in tokens if token.isalpha()]
    numeral_count = tokens.count(_INTEGER) + tokens.count(_DECIMAL)
    # The first word of a letter's Unicode name is its script, such as CYRILLIC.
    scripts = sorted(
        {unicodedata.name(max(word), "").partition(" ")[0] for word in words if not word.isascii()}
    )
    return [
        f"s:words {bisect(_COUNT_BOUNDARIES, len(words))}",
        f"s:numerals {bisect(_COUNT_BOUNDARIES, numeral_count)}",
        f"s:unclassified {4 * classes.count(_OTHER_CLASS) // max(len(words), 1)}",
        f"s:question {'?' in tokens}",
        *(f"s:script {script}" for script in scripts),
        *(["s:non-ascii"] if any(len(word) > 1 and not word.isascii() for word in words) else []),
    ]
