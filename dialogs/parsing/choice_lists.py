"""Match a reply to several of a list of labels, which are displayed with numbers or letters."""

import re
from collections.abc import Sequence

from dialogs.parsing.choice_matcher import ChoiceMatcher, parse_position
from dialogs.parsing.choice_tokens import Tokens, split_tokens
from dialogs.parsing.english.choice_words import (
    ALL_CHOICES,
    CHOICE_RANGE,
    CHOICE_SEPARATOR,
    LATE_HEDGE,
    MAX_CHOICE_COUNT,
    NUMERALS_BY_CARDINAL,
    WORDS_AFTER_ARTICLE,
)

_LINE_NUMBER = re.compile(r"^ *(\d\d?)[.)] +(?=\S)", re.MULTILINE)
_RANGE_IN_SPACED_LIST = re.compile(r"\d-\d\d? +\d|\d +\d\d?-\d")  # "1-3 5"
_PRONOUN_I = re.compile(r"\bi (?=[a-z]{2})")  # unlike the ninth letter
_JOINING_HYPHEN = re.compile(r"(?<=\w)-(?=\w)")
# "1 - 3" may be a range or a list. In "1 + 2 - 3" and "1 ~2~", the signs may be marks.
_UNCLEAR_SIGN = re.compile(r"~|^\w\w? - \w\w?$|\w \+ \w - \w|\w - \w \+ \w")
_MAX_NAME_TOKENS = 2  # as in "Door 3"


class ChoiceListParser:
    """Parses one reply. Each method returns label indexes, or None if its text is unclear."""

    def __init__(self, labels: Sequence[str]) -> None:
        self._matcher = ChoiceMatcher(labels)
        self._count = len(labels)
        self._reference_kinds: set[str] = set()
        self.ambiguous_positions = {
            token
            for index, label in enumerate(self._matcher.labels)
            if len(label) <= _MAX_NAME_TOKENS
            for token in label
            if parse_position(token, self._count) not in (None, index)
            if token != "a" or token == label[-1]
        }

    @property
    def has_mixed_references(self) -> bool:
        """Whether it has read "c first, b last" or "1 3 exactly", which are not plain lists."""
        return len(self._reference_kinds) > 1

    def parse_list(self, text: str) -> list[int] | None:
        if (index := self._match_whole_label(text)) is not None:
            return [index]
        if text == "both" and self._count == 2:
            return [0, 1]
        if match := ALL_CHOICES.fullmatch(text):
            excluded = self._parse_lines(match["excluded"]) if match["excluded"] else []
            if excluded is None or (match["excluded"] and not excluded):
                return None
            return [index for index in range(self._count) if index not in excluded]
        return self._parse_lines(text)

    def _parse_lines(self, text: str) -> list[int] | None:
        if LATE_HEDGE.search(text) or _UNCLEAR_SIGN.search(text):
            return None
        if _RANGE_IN_SPACED_LIST.search(text):
            text = text.replace(" ", ",")
        line_numbers = list(map(int, _LINE_NUMBER.findall(text)))
        if len(line_numbers) > 1 and line_numbers == list(range(1, text.count("\n") + 2)):
            text = _LINE_NUMBER.sub("", text)
        indexes: list[int] = []
        for line in text.splitlines():
            if (index := self._match_whole_label(line)) is not None:
                indexes.append(index)
                continue
            for item in CHOICE_SEPARATOR.split(line):
                item_indexes = self._parse_item(item)
                if item_indexes is None or len(indexes) > MAX_CHOICE_COUNT:
                    return None
                indexes += item_indexes
        return indexes

    def _match_whole_label(self, text: str) -> int | None:
        tokens = split_tokens(text)
        is_ambiguous = len(tokens) == 1 and tokens[0] in self.ambiguous_positions
        return None if is_ambiguous else self._matcher.match_exact(tokens)

    def _parse_position(self, word: str) -> int | None:
        if word in self.ambiguous_positions or (index := parse_position(word, self._count)) is None:
            return None
        self._reference_kinds.add(_classify_position(word))
        return index

    def _parse_item(self, item: str) -> list[int] | None:
        """Parse the text between two list separators."""
        if match := CHOICE_RANGE.fullmatch(item.strip(" .!")):
            first, last = map(self._parse_position, match.groups())
            if first is None or last is None or first >= last:
                return None
            return list(range(first, last + 1))
        tokens = split_tokens(_PRONOUN_I.sub("", _JOINING_HYPHEN.sub(" ", item)))
        is_position = [parse_position(token, self._count) is not None for token in tokens]
        content = self._matcher.remove_fillers(tokens)
        is_phrase = len(content) > 1 and not all(is_position)
        if is_phrase and (index := self._matcher.match_text(tokens)) is not None:
            self._reference_kinds.add("text")
            return [index]
        # A range that CHOICE_RANGE does not recognize, or an article.
        if "to" in tokens or ("a" in tokens and not WORDS_AFTER_ARTICLE.isdisjoint(tokens)):
            return None
        if len(content) == 1 and not all(is_position):
            return self._parse_choice(content, accepts_keyword=True)
        return self._parse_sequence(tokens)

    def _parse_sequence(self, tokens: Tokens) -> list[int] | None:
        """Parse choices with no separators: "prior posterior", "1 3" or "acd"."""
        if len(tokens) > MAX_CHOICE_COUNT:
            return None
        indexes: list[int] = []
        while tokens:
            lengths = (n for n in range(len(tokens), 1, -1) if tokens[:n] in self._matcher.labels)
            length = next(lengths, 1)
            if (token_indexes := self._parse_choice(tokens[:length])) is None:
                return None
            indexes += token_indexes
            tokens = tokens[length:]
        return indexes

    def _parse_choice(self, tokens: Tokens, *, accepts_keyword: bool = False) -> list[int] | None:
        """Parse a whole label, or one token. Among other words, a keyword selects nothing."""
        word = tokens[0]
        if len(tokens) == 1 and parse_position(word, self._count) is not None:
            index = self._parse_position(word)
            return None if index is None else [index]
        index = self._matcher.match_text(tokens)
        if index is not None and (
            len(self._matcher.labels[index]) == len(tokens)
            or (accepts_keyword and not word.isdecimal())  # a number may be a mistyped position
        ):
            self._reference_kinds.add("text")
            return [index]
        return self._parse_concatenation(word) if self._matcher.remove_fillers(tokens) else []

    def _parse_concatenation(self, word: str) -> list[int] | None:
        """Return the index for each character of "acd" or "134", unless `word` is unclear."""
        is_english_word = word.isalpha() and (len(set(word)) < len(word) or word == "bad")
        may_be_one_position = word.isdecimal() and self._count > 9
        is_in_label = any(word in label for label in self._matcher.labels)
        if is_english_word or may_be_one_position or is_in_label:
            return None
        indexes = [index for index in map(self._parse_position, word) if index is not None]
        return indexes if len(indexes) == len(word) else None


def _classify_position(word: str) -> str:
    if word.isdecimal() or word in NUMERALS_BY_CARDINAL:
        return "cardinal"
    return "letter" if len(word) == 1 else "ordinal"
