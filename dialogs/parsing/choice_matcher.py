"""Match a reply to one of a list of labels, by its text, by keywords or by its position.

Every token of the reply must be accounted for. A label's operators, negations and numbers are
part of its meaning, so a reply that omits or changes one does not select it.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from dialogs.parsing.choice_tokens import (
    Tokens,
    is_numeral,
    is_operator,
    split_labels,
    split_tokens,
)
from dialogs.parsing.english.choice_words import (
    ARTICLES,
    CHOICE_FILLERS,
    CHOICE_NEGATIONS,
    CONNECTIVES,
    DEMONSTRATIVES,
    INDEXES_BY_POSITION_WORD,
    LAST_POSITION_WORDS,
    MODIFIERS,
    NUMERALS_BY_CARDINAL,
    NUMERALS_BY_WORD,
    OPTION_REFERENCE,
    POSITION_NOUNS,
    QUALIFIERS,
    REJECTION_WORDS,
    RETRACTION_WORDS,
    SYNONYMS,
    WORDS_AFTER_ARTICLE,
)
from dialogs.parsing.typos import find_typo_match

_MIN_KEYWORD_LENGTH = 4
_FIRST_MARKER = re.compile(r"\(?a[).:] *[a-z]")
_NAME_PREFIX = re.compile(r"^[a-z]+(?=\d+$)")  # the "h" of "h2"


class ChoiceMatch(NamedTuple):
    """The label that a reply selects or, if that is unclear, the labels that it may mean."""

    selected: int | None = None
    candidates: tuple[int, ...] = ()


def check_first_marker(text: str, index: int) -> ChoiceMatch:
    """Select `index`, unless `text` contradicts it: "a) posterior", unlike "a posterior"."""
    return (
        ChoiceMatch(None, (0, index)) if index and _FIRST_MARKER.match(text) else ChoiceMatch(index)
    )


def parse_position(word: str, label_count: int) -> int | None:
    """Return the index that a word such as "b", "2", "second" or "last" denotes."""
    if word == "middle" and label_count == 3:
        return 1
    index = label_count - 1 if word in LAST_POSITION_WORDS else INDEXES_BY_POSITION_WORD.get(word)
    return index if index is not None and 0 <= index < label_count else None


class ChoiceMatcher:
    """The rules that match tokens to one list of labels."""

    def __init__(self, labels: Sequence[str], shows_letters: bool = False) -> None:
        self.labels = split_labels(tuple(labels))
        self._shows_letters = shows_letters
        self._vocabulary = sorted({token for label in self.labels for token in label})
        # "Probably" is filler, unless an option is "Probably not".
        self._fillers = CHOICE_FILLERS | QUALIFIERS.difference(self._vocabulary)

    def match_exact(self, tokens: Tokens) -> int | None:
        return _find_unique([bool(tokens) and label == tokens for label in self.labels])

    def match_reply(self, text: str) -> ChoiceMatch:
        """Match normalized `text`, trying the strictest rules first."""
        tokens = split_tokens(text)
        content = self.remove_fillers(tokens)
        if len(content) == 1 and parse_position(content[0], len(self.labels)) is not None:
            if (index := self.match_exact(content)) is not None and POSITION_NOUNS.isdisjoint(
                tokens
            ):
                return ChoiceMatch(index)
            return self._match_position(content[0], tokens)
        if (index := self.match_text(tokens)) is None:
            return ChoiceMatch(None, self._list_loose_matches(content))
        return check_first_marker(text, index)

    def match_text(self, tokens: Tokens) -> int | None:
        """Return the index of the label that `tokens` quote, after its own position or not."""
        content = self.remove_fillers(tokens)
        for index in map(self.match_exact, (tokens, content)):
            if index is not None:
                return index
        if (index := self._match_keywords(content)) is not None or len(content) < 2:
            return index
        position = parse_position(content[0], len(self.labels))
        is_consistent = position is not None and self._match_keywords(content[1:]) == position
        # In "2 readings", the 2 is a quantity and not a position.
        is_quantity = content[0].isdecimal() and self._has_numerals()
        return position if is_consistent and not is_quantity else None

    def remove_fillers(self, tokens: Tokens) -> Tokens:
        kept = tuple(token for token in tokens if token not in self._fillers)
        return kept[:-1] if len(kept) > 1 and kept[-1] in {"one", "ones"} else kept

    def may_retract(self, reason: Tokens, index: int) -> bool:
        """Return whether `reason` may withdraw the choice `index`, or name another label."""
        other_words = set(self._vocabulary).difference(self.labels[index], self._fillers)
        return any(
            token in RETRACTION_WORDS
            or (token in other_words and (len(token) >= _MIN_KEYWORD_LENGTH or is_numeral(token)))
            for token in reason
        )

    def _has_numerals(self) -> bool:
        return any(map(is_numeral, self._vocabulary))

    def _match_position(self, word: str, tokens: Tokens) -> ChoiceMatch:
        """Match `word`, which is the only content of `tokens`, and may also be in a label."""
        position = parse_position(word, len(self.labels))
        following = tokens[tokens.index(word) + 1 :][:1]
        is_article = word == "a" and not WORDS_AFTER_ARTICLE.isdisjoint(following)
        is_pronoun = word == "one" and not DEMONSTRATIVES.isdisjoint(tokens)
        if position is None or is_article or is_pronoun:
            return ChoiceMatch()
        name, names_by_label = NUMERALS_BY_WORD.get(word, word), self._list_names(word)
        holders = [index for index, names in enumerate(names_by_label) if name in names]
        is_letter = len(word) == 1 and word.isalpha()
        is_cardinal = word.isdecimal() or word in NUMERALS_BY_CARDINAL
        is_explicit = not POSITION_NOUNS.isdisjoint(tokens) or not (is_letter or is_cardinal)
        if holders == [position]:
            return ChoiceMatch(position)
        if len(holders) == 1:
            # Among Door 1, Door 2 and Door 3, a 3 is a name, unless that marker is on the screen.
            is_name = all(names_by_label) and not is_explicit
            if is_name and not (is_letter and self._shows_letters):
                return ChoiceMatch(holders[0])
            return ChoiceMatch(None, (holders[0], position))
        if is_cardinal and not is_explicit and any(names_by_label):
            return ChoiceMatch(None, (position,))
        is_shared_name = 0 < len(holders) < len(self.labels) and not self._shows_letters
        return ChoiceMatch(None, (position,)) if is_shared_name else ChoiceMatch(position)

    def _list_names(self, word: str) -> list[set[str]]:
        """Return, for each label, its tokens that are of the same kind as the position `word`."""
        if word in NUMERALS_BY_WORD or word.isdecimal():
            return [
                set(filter(is_numeral, map(_get_named_numeral, label))) for label in self.labels
            ]
        if len(word) > 1:
            return [{word}.intersection(label) for label in self.labels]
        labels = (
            () if self._shows_letters and OPTION_REFERENCE.search(" ".join(label)) else label
            for label in self.labels
        )
        letters = [
            {token for token in label if len(token) == 1 and token.isalpha()} for label in labels
        ]
        # Without a "b" in any label, an "a" is an article unless it ends its label.
        if not any("b" in each for each in letters):
            pairs = zip(letters, self.labels, strict=True)
            return [each if label[-1:] == ("a",) else each - {"a"} for each, label in pairs]
        return letters

    def _correct_word(self, word: str, *, is_strict: bool = True) -> str | None:
        """Return the label's token that `word` equals, or is a synonym or a typo of."""
        for spelling in (word, SYNONYMS.get(word), NUMERALS_BY_CARDINAL.get(word)):
            if spelling in self._vocabulary:
                return spelling
        if word in REJECTION_WORDS:
            return None
        index = find_typo_match(word, self._vocabulary, is_strict=is_strict)
        return None if index is None else self._vocabulary[index]

    def _match_keywords(self, content: Tokens, *, is_strict: bool = True) -> int | None:
        """Return the index of the one label that has every word of `content`, in that order."""
        words = _remove_articles(content)
        if len(words) > 2 * max(map(len, self.labels), default=0):  # bounds the search for typos
            return None
        labels = [_remove_articles(self.remove_fillers(label)) for label in self.labels]
        if words and all(map(str.isalpha, words)):  # spaces may be missing or misplaced
            index = _find_unique(["".join(label) == "".join(words) for label in labels])
            if index is not None:
                return index
        corrected = [self._correct_word(word, is_strict=is_strict) for word in words]
        keywords = tuple(filter(None, corrected))
        if not keywords or len(keywords) < len(words):
            return None
        for spelling in (keywords, ("p", *keywords)):  # "H|E" is P(H|E)
            if (index := _find_unique([label == spelling for label in labels])) is not None:
                return index
        index = _find_unique([set(keywords).issubset(label) for label in labels])
        return index if index is not None and _is_faithful(keywords, labels[index]) else None

    def _list_loose_matches(self, content: Tokens) -> tuple[int, ...]:
        """Return the label that `content` matches with an ambiguous typo or no percent sign."""
        index = self._match_keywords(content, is_strict=False)
        if index is None and len(content) == 1:
            index = _find_unique([f"{content[0]}%" in label for label in self.labels])
        return () if index is None else (index,)


def _find_unique(flags: list[bool]) -> int | None:
    """Return the index of the only true flag."""
    return flags.index(True) if flags.count(True) == 1 else None


def _get_named_numeral(token: str) -> str:
    return NUMERALS_BY_WORD.get(token) or _NAME_PREFIX.sub("", token)


def _remove_articles(tokens: Tokens) -> Tokens:
    """Keep an "a" that is last or precedes a symbol, as in "Plan A" and "P(A|B)"."""
    if any(map(is_operator, tokens)) or "b" in tokens:
        return tokens
    return (*(token for token in tokens[:-1] if token not in ARTICLES), *tokens[-1:])


def _is_faithful(keywords: Tokens, label: Tokens) -> bool:
    """Return whether `keywords`, which are some of the tokens of `label`, keep its meaning."""
    remaining = iter(label)
    if not all(keyword in remaining for keyword in keywords):
        return False
    if keywords[0] == label[0] and keywords[0] in {"yes", "no"} and len(keywords) == 1:
        return True
    if any(map(is_operator, label)):  # part of a formula is another formula
        return False
    negations = CHOICE_NEGATIONS.intersection(label)
    if label[0] == "no" and len(negations) > 1:  # "can't tell" is "No, can't tell yet"
        negations -= {"no"}
    # A last word, as in "Nothing more", limits no other, unless it is as in "5 or more".
    modifiers = MODIFIERS.intersection(label if "or" in label else label[:-1])
    if not (negations | modifiers).issubset(keywords):
        return False
    # A negation must stay with its own word: "not fair" is not "Not biased, but fair".
    pairs = set(pairwise(label))
    if any(pair[0] in negations and pair not in pairs for pair in pairwise(keywords)):
        return False
    return any((len(word) > 1 or word.isdecimal()) and word not in CONNECTIVES for word in keywords)
