"""Looking up a glossary term from typed text."""

import re

from msgspec.structs import asdict

from content.course import Course
from content.lesson import Lesson
from content.lesson_files.schema import Term
from dialogs.parsing.choices import find_fuzzy_match
from dialogs.parsing.english.question_words import CONTRAST, EVERYDAY_TERM_NAMES, MEAN_AS_VERB
from dialogs.parsing.intents import parse_definition_request

_MIN_FUZZY_LENGTH = 4
_MIN_FUZZY_WORD_LENGTH = 7  # in a sentence, a shorter word is more likely another word than a typo
_MAX_SEARCHED_LENGTH = 600
_MAX_NAME_WORDS = 4
_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]*)*|[%|∝√∑^]")
_CONDITIONAL_PROBABILITY = re.compile(r"\bp ?\([^()|]{1,30}\|[^()]{1,30}\)|vertical (?:bar|line)")
_BINOMIAL_COEFFICIENT_IN_TEXT = re.compile(r"\bc\(\w+, ?\w+\)|\b\d+c\d+\b")
_BINOMIAL_COEFFICIENT = re.compile(r"^c\(\d+, ?\d+\)$")


class TermMatch(Term, frozen=True, kw_only=True):
    """The course's definition of a term, with the name that it was found by."""

    matched_name: str

    def resolve(self, lesson: Lesson) -> Term:
        """Return the definition to use within `lesson`, which may have its own."""
        terms = lesson.terms_by_name
        return terms.get(self.matched_name) or terms.get(self.name.casefold()) or self


def find_term(course: Course, text: str) -> TermMatch | None:
    """Return the term that `text` names, allowing for a typo."""
    name = _BINOMIAL_COEFFICIENT.sub("c(n,k)", text.casefold().strip(" ?.!“”\"'"))
    if name not in course.terms:
        names = list(course.terms)
        index = find_fuzzy_match(name, names) if len(name) >= _MIN_FUZZY_LENGTH else None
        if index is None:
            return None
        name = names[index]
    return TermMatch(matched_name=name, **asdict(course.terms[name]))


def find_requested_term(course: Course, text: str) -> TermMatch | None:
    """Return the term that `text` asks about, as in "what is a prior?"."""
    name = parse_definition_request(text)
    # In "what is the posterior mean", the last word is not a verb.
    if (
        name
        and f"{name} mean" in course.terms
        and re.search(r"(?i)(?:\bis|s) the \w+ mean\W*$", text)
    ):
        name += " mean"
    return find_term(course, name) if name else None


def find_mentioned_terms(
    course: Course, text: str, *, includes_basic_terms: bool = True, allows_typos: bool = True
) -> list[TermMatch]:
    """Return the terms in `text`, in order. A longer name takes precedence over the words in it."""
    text = MEAN_AS_VERB.sub(r"\1", text[:_MAX_SEARCHED_LENGTH].casefold().replace("’", "'"))
    text = _CONDITIONAL_PROBABILITY.sub(" conditional probability ", text)
    words, index = _WORD.findall(_BINOMIAL_COEFFICIENT_IN_TEXT.sub(" nck ", text)), 0
    terms: dict[str, TermMatch] = {}
    while index < len(words):
        name, word_count = _match_name(course, words[index : index + _MAX_NAME_WORDS], allows_typos)
        index += word_count
        if name and (includes_basic_terms or name not in EVERYDAY_TERM_NAMES):
            term = TermMatch(matched_name=name, **asdict(course.terms[name]))
            terms.setdefault(term.name, term)
    return list(terms.values())


def find_asked_terms(
    course: Course, text: str, *, includes_basic_terms: bool = True
) -> list[TermMatch]:
    """Return the term or the contrast that the question `text` asks about, or else two terms."""
    if term := find_requested_term(course, text):
        return [term]
    terms = find_mentioned_terms(course, text, includes_basic_terms=includes_basic_terms)
    is_contrast = len(terms) > 1 and CONTRAST.search(text.casefold())
    if is_contrast:
        names = {term.name for term in terms}
        for name, contrast in course.terms.items():
            if contrast.compares and names.issuperset(contrast.compares):
                return [TermMatch(matched_name=name, **asdict(contrast))]
    terms.sort(key=lambda term: term.matched_name in EVERYDAY_TERM_NAMES)
    return terms[: 2 if is_contrast else 1]


def _match_name(course: Course, words: list[str], allows_typos: bool) -> tuple[str | None, int]:
    """Return the longest name that `words` starts with, and the number of words to skip."""
    for word_count in range(len(words), 0, -1):
        phrase = " ".join(words[:word_count])
        for name in (phrase, phrase.removesuffix("s"), phrase.replace("bayes", "bayes'")):
            if name in course.terms and (len(name) > 1 or not name.isascii() or name == "%"):
                return name, word_count
    if allows_typos and len(words[0]) >= _MIN_FUZZY_WORD_LENGTH:
        term = find_term(course, words[0])
        return (term.matched_name if term else None), 1
    return None, 1
