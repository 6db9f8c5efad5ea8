"""Read a multiple selection whose statements are marked true or false: "2✅ 4❌", "T F T"."""

import re
from itertools import batched, groupby

from dialogs.parsing.english.choice_words import (
    GROUP_MARK,
    MARK_CONNECTIVES,
    NEGATIVE_SYMBOLS,
    POSITIVE_SYMBOLS,
    TRUTH_VALUES_BY_WORD,
)
from dialogs.parsing.normalization import normalize_characters

_MARK_TRANSLATION = str.maketrans(
    dict.fromkeys(POSITIVE_SYMBOLS, " yes ") | dict.fromkeys(NEGATIVE_SYMBOLS, " no ")
)
_TOKEN = re.compile(r"\d{1,3}|[^\W\d]+|[^\w\s.,;:!()=&]")
_DASH_BEFORE_WORD = re.compile(r"-(?= *[a-z])")


def parse_marked_choices(text: str, statement_count: int) -> tuple[int, ...] | None:
    """Return the indexes marked true, or None unless every number has one clear mark."""
    text = _DASH_BEFORE_WORD.sub(" ", normalize_characters(text.translate(_MARK_TRANSLATION)))
    tokens = [token for token in _TOKEN.findall(text) if token not in MARK_CONNECTIVES]
    if len(tokens) == 1 and set(tokens[0]) in ({"t", "f"}, {"y", "n"}):
        tokens = list(tokens[0])
    if not tokens or not all(
        token in TRUTH_VALUES_BY_WORD or token.isdecimal() for token in tokens
    ):
        return None
    runs = [list(run) for _, run in groupby(tokens, str.isdecimal)]
    if len(runs) == 1 and not tokens[0].isdecimal() and len(tokens) == statement_count:
        return tuple(i for i, token in enumerate(tokens) if TRUTH_VALUES_BY_WORD[token]) or None
    if len(runs) % 2:
        return None
    values_by_index: dict[int, bool] = {}
    for pair in batched(runs, 2, strict=True):
        numbers, marks = pair if tokens[0].isdecimal() else pair[::-1]
        is_true = TRUTH_VALUES_BY_WORD[marks[0]]
        # In "1 2❌", the cross may be for 2 alone.
        if len(marks) > 1 or not (is_true or len(numbers) == 1 or GROUP_MARK.search(text)):
            return None
        for index in (int(number) - 1 for number in numbers):
            if index in values_by_index or not 0 <= index < statement_count:
                return None
            values_by_index[index] = is_true
    return tuple(index for index, is_true in values_by_index.items() if is_true) or None
