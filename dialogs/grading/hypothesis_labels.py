"""Whether a number's label is about the hypothesis that a step is about. Values play no part."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from content.models.base import Model
from dialogs.grading.label_words import (
    GENERIC_CONDITIONS,
    GENERIC_SYMBOLS,
    NEGATING_WORDS,
    add_synonyms,
)
from dialogs.parsing.english.working_words import RESULT_WORDS, extract_terms

_CONDITION = re.compile(r"\|| given ")
_TOKEN = re.compile(r"[¬~!]|[^\W_]+(?:'[a-z]+)?")
_POSTFIX_NEGATION = re.compile(r"\b(\w+)(?:\^c\b|ᶜ|['′](?!\w))")
_ARTICLE = re.compile(r"(?<!line )\b(?:an?|the) (?=\w)")


class _Hypothesis(NamedTuple):
    """The words for one hypothesis."""

    terms: frozenset[str]
    initials: frozenset[str]
    is_negated: bool  # as "no rain" is


def contradicts_hypothesis(model: Model, name: str, label: str) -> bool:
    """Return whether `label` is for a rival of the step `name`, its negation or its evidence."""
    hypotheses, asked = _describe_hypotheses(model), _find_step_hypothesis(model, name)
    if not (label and asked):
        return False
    subject, *conditions = _CONDITION.split(label, maxsplit=1)
    if agreements := list(_iter_agreements(hypotheses, asked, subject)):
        return not any(agreements)
    terms = extract_terms(subject) - RESULT_WORDS
    if not (terms and label.startswith("p(") and _is_posterior(model, name)):
        return False
    if not conditions:
        return not terms <= GENERIC_SYMBOLS and terms <= extract_terms(model.labels.evidence)
    # P(evidence | hypothesis). A condition with a number, as in "3 good", is the evidence.
    condition_terms = extract_terms(conditions[0])
    if not condition_terms or condition_terms <= GENERIC_CONDITIONS or re.search(r"\d", label):
        return False
    return any(condition_terms <= each.terms | each.initials for each in hypotheses.values())


def is_hypothesis_label(model: Model, label: str) -> bool:
    """Return whether `label` has only the words of a hypothesis, as "chance of ill" does."""
    terms = extract_terms(_CONDITION.split(label)[0]) - RESULT_WORDS - NEGATING_WORDS
    return bool(terms) and any(terms <= each.terms for each in _describe_hypotheses(model).values())


def _iter_agreements(
    hypotheses: dict[str, _Hypothesis], asked: str, subject: str
) -> Iterator[bool]:
    """Yield whether it means `asked`, for each word of `subject` that tells hypotheses apart."""
    is_notation = subject.startswith("p(")
    subject = _POSTFIX_NEGATION.sub(r"¬\1", subject.removeprefix("p("))
    tokens = _TOKEN.findall(_ARTICLE.sub("", subject))
    is_symbol = is_notation and sum(token not in NEGATING_WORDS for token in tokens) == 1
    for previous, token in zip(["", *tokens], tokens, strict=False):
        terms, is_negated = extract_terms(token) - NEGATING_WORDS, previous in NEGATING_WORDS
        named = {name for name, each in hypotheses.items() if terms & each.terms}
        if is_symbol and not named and token not in GENERIC_SYMBOLS:
            named = {name for name, each in hypotheses.items() if token in each.initials}
        matching = {name for name in named if hypotheses[name].is_negated == is_negated}
        if matching and (asked not in matching or len(matching) == 1):
            yield asked in matching
        elif not matching and len(named) == 1 and (asked in named or len(hypotheses) == 2):
            yield asked not in named


def _find_step_hypothesis(model: Model, name: str) -> str:
    step = model.steps[name]
    return next((x for x in (step.hypothesis, *step.aliases) if x in model.hypothesis_names), "")


def _is_posterior(model: Model, name: str) -> bool:
    column = name.partition("_")[0]
    return any(result.partition("_")[0] == column for result in model.get_result_names())


@lru_cache(maxsize=256)
def _describe_hypotheses(model: Model) -> dict[str, _Hypothesis]:
    terms_by_name = {name: extract_terms(name) for name in model.hypothesis_names}
    hypotheses = {}
    for name, terms in terms_by_name.items():
        rival_terms = frozenset().union(*(t for n, t in terms_by_name.items() if n != name))
        own_terms = terms - NEGATING_WORDS
        synonyms = add_synonyms(own_terms) - (rival_terms - own_terms)
        initials = frozenset(term[0] for term in own_terms - rival_terms)
        hypotheses[name] = _Hypothesis(synonyms, initials, own_terms != terms)
    return hypotheses
