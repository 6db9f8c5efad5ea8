"""Look up words and phrases in `vocabulary.toml`."""

import re
import tomllib
from functools import lru_cache
from pathlib import Path

lazy from rapidfuzz.distance import OSA

from dialogs.parsing.english.lexicon import (
    FOREIGN_QUALIFIERS,
    MODIFIERS,
    RESERVED_WORDS,
    split_words,
)

_TABLE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_REPLACEMENTS = list(_TABLE["phrases"])
_PHRASE = re.compile(
    r"(?<![^\W\d])(?<!')(?=[^\W\d]|^1)(?:"
    + "|".join(f"({'|'.join(patterns)})" for patterns in _TABLE["phrases"].values())
    + r")(?![^\W\d]|['-][a-z])"
)
_REPEATED_LETTERS = re.compile(r"(\w)\1+")
_STRETCHED = re.compile(r"(\w)\1(?:\1+|(?<=[hkmosy])$)")
_MIN_LENGTH_FOR_ANY_TYPO = 7
_VERB_SUFFIXES = "s es ed ing"


def _inflect(key: str, suffixes: str = "s es") -> frozenset[str]:
    """Return the words of the list `key`, with each regular spelling of each of `suffixes`."""
    words = [word for word in _TABLE[key].split() if len(word) > 1]
    stems = [word[:-1] if word[-1] == "e" else word + word[-1] for word in words if len(word) > 2]
    forms = {word + suffix for suffix in suffixes.split() for word in words}
    forms.update(word[:-1] + "ies" for word in words if word[-1] == "y")
    if "ed" in suffixes:
        forms.update(word[:-1] + "ied" for word in words if word[-1] == "y")
        forms.update(stem + suffix for suffix in ("ed", "ing") for stem in stems)
    return split_words(_TABLE[key]) | (forms - RESERVED_FORMS)


RESERVED_FORMS = RESERVED_WORDS | {word + suffix for word in MODIFIERS for suffix in ("s", "es")}
FILLERS = split_words(_TABLE["fillers"])
CONNECTIVES = split_words(_TABLE["connectives"])
UNITS = _inflect("units")
RESULT_NAMES = _inflect("result_names")
THIRD_PARTIES = _inflect("third_parties")
_FUNCTION_WORDS = FILLERS | CONNECTIVES | RESERVED_FORMS
STORY_VERBS = _inflect("story_verbs", _VERB_SUFFIXES) - _FUNCTION_WORDS
NOUNS = (RESULT_NAMES | _inflect("nouns") | STORY_VERBS) - _FUNCTION_WORDS
TOPICS = _inflect("topics", _VERB_SUFFIXES + " ly") - NOUNS - FILLERS
DIGRESSIONS = _inflect("digressions", _VERB_SUFFIXES + " ly") - NOUNS - TOPICS - RESERVED_FORMS
_CLASSIFIED_WORDS = _FUNCTION_WORDS | UNITS | NOUNS | TOPICS | DIGRESSIONS
GENERAL_WORDS = (_inflect("general", _VERB_SUFFIXES + " ly") | THIRD_PARTIES) - _CLASSIFIED_WORDS
REMARKS = TOPICS | DIGRESSIONS | GENERAL_WORDS
KNOWN_WORDS = (_CLASSIFIED_WORDS | GENERAL_WORDS) - FOREIGN_QUALIFIERS
_OFTEN_MISSPELLED: list[str] = _TABLE["often_misspelled"].split()


def replace_phrases(text: str) -> str:
    """Return normalized `text` with each listed phrase as one word: "no idea" becomes "maybe"."""
    return _PHRASE.sub(lambda match: _REPLACEMENTS[(match.lastindex or 0) - 1], text)


@lru_cache(maxsize=1024)
def correct_spelling(word: str) -> str:
    """Return the word that `word` stretches or misspells, as "sooo" and "thnik" do, or `word`."""
    if word in KNOWN_WORDS:
        return word
    if _STRETCHED.search(word):
        for shortened in (_REPEATED_LETTERS.sub(r"\1", word), _STRETCHED.sub(r"\1\1", word)):
            if shortened in FILLERS:
                return shortened
    for candidate in _OFTEN_MISSPELLED:
        # A short word with a new letter is often another word: "guest" is not "guess".
        is_plausible = len(candidate) >= _MIN_LENGTH_FOR_ANY_TYPO or set(word) <= set(candidate)
        if is_plausible and OSA.distance(word, candidate, score_cutoff=1) == 1:
            return candidate
    return word


def is_unknown_plural(word: str) -> bool:
    """Return whether `word` looks like counted things, and not like "millions" misspelled."""
    return (
        word not in _CLASSIFIED_WORDS
        and re.fullmatch(r"(?!.*th.s$)[a-z]{3,}[a-gi-rt-z]s", word) is not None
        and all(OSA.distance(word, reserved, score_cutoff=1) > 1 for reserved in RESERVED_FORMS)
    )


def is_counted_noun(word: str) -> bool:
    """Return whether `word` may describe a count, as "people" does in "3 people in 11"."""
    is_listed = word in NOUNS or word in FILLERS or word in CONNECTIVES
    return is_listed or word in {"times", "ppl"} or is_unknown_plural(word)
