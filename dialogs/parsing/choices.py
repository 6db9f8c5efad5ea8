"""Parse a reply that selects from a list of labels."""

import re
import unicodedata
from collections.abc import Sequence

from dialogs.parsing.choice_lists import ChoiceListParser
from dialogs.parsing.choice_matcher import ChoiceMatch, ChoiceMatcher, check_first_marker
from dialogs.parsing.choice_tokens import normalize_choice_text, split_labels, split_tokens
from dialogs.parsing.english.choice_words import QUESTION, REASON_SUFFIX, UNCERTAINTY_PREFIX
from dialogs.parsing.typos import find_typo_match

MAX_CHOICE_TEXT_LENGTH = 1000

_EXPLICIT_POSITIONS = re.compile(r"#\d\d?(?:,? #\d\d?)*")


def find_fuzzy_match(text: str, names: Sequence[str]) -> int | None:
    """Return the index of the one name that `text` spells, ignoring case, punctuation and typos."""
    if text in names:
        return names.index(text)
    if len(text) > MAX_CHOICE_TEXT_LENGTH:
        return None
    spellings = ["".join(filter(str.isalnum, name)) for name in split_labels(tuple(names))]
    spelling = "".join(filter(str.isalnum, split_tokens(normalize_choice_text(text))))
    return find_typo_match(spelling, spellings) if spelling else None


def parse_choice(text: str, labels: Sequence[str]) -> int | None:
    """Return the index of the one label that `text` selects, or None if that is unclear."""
    return match_choice(text, labels).selected


def match_choice(text: str, labels: Sequence[str], *, shows_letters: bool = False) -> ChoiceMatch:
    """Match `text` to `labels`. `shows_letters` is whether they are displayed as A, B, C."""
    if len(text) > MAX_CHOICE_TEXT_LENGTH:
        return ChoiceMatch()
    matcher, text = ChoiceMatcher(labels, shows_letters), normalize_choice_text(text)
    if (index := matcher.match_exact(split_tokens(text))) is not None:
        return check_first_marker(text, index)
    text = UNCERTAINTY_PREFIX.sub("", text)
    if text.endswith(" mean?"):
        return ChoiceMatch()
    match = matcher.match_reply(text)
    reason = REASON_SUFFIX.search(text)
    if match.selected is not None or not reason or QUESTION.search(text):
        return match
    match = matcher.match_reply(text[: reason.start()])
    if match.selected is not None and matcher.may_retract(split_tokens(reason[0]), match.selected):
        return ChoiceMatch(None, (match.selected,))
    return match


def format_explicit_positions(indexes: Sequence[int]) -> str:
    """Return text that `parse_choices` reads as `indexes`, whatever the labels are."""
    return " ".join(f"#{index + 1}" for index in indexes)


def parse_choices(text: str, labels: Sequence[str]) -> tuple[int, ...] | None:
    """Return the indexes of the labels that `text` selects, in order, or None if any is unclear."""
    if len(text) > MAX_CHOICE_TEXT_LENGTH or _has_inner_emoji(text):
        return None
    if _EXPLICIT_POSITIONS.fullmatch(text):
        indexes = tuple(int(number) - 1 for number in re.findall(r"\d+", text))
        return indexes if 0 <= min(indexes) <= max(indexes) < len(labels) else None
    parser = ChoiceListParser(labels)
    selection = parser.parse_list(normalize_choice_text(text))
    return tuple(selection) if selection and not parser.has_mixed_references else None


def has_positional_names(labels: Sequence[str]) -> bool:
    """Return whether a label, such as "Door 3" or "B", could be taken for another's position."""
    return bool(ChoiceListParser(labels).ambiguous_positions)


def _has_inner_emoji(text: str) -> bool:
    """Return whether an emoji, which may be a mark, precedes or touches the last word."""
    if text.isascii():
        return False
    last_index = max((index for index, each in enumerate(text) if each.isalnum()), default=0)
    return any(
        unicodedata.category(character) == "So" and not normalize_choice_text(character)
        for character in text[: last_index + 2]
    )
