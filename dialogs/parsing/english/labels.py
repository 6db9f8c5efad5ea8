"""Find the words that name each number in a message."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from content.grammar.tokens import Token, TokenKind, get_kinds, get_texts
from dialogs.parsing.english.lexicon import CLAIMS, FILLER_LABELS, INPUT_NAMES, REMARK_STARTS
from dialogs.parsing.number_spans import NumberSpan
from dialogs.parsing.prose import get_naming_words, is_single_clause, split_clauses

_MAX_LABEL_WORDS = 3


def assign_labels(spans: Sequence[NumberSpan]) -> None:
    """Set the label of each span.

    Words between two spans label the second, unless the message puts labels after their values.
    """
    has_prefix_labels = bool(_get_prefix_label(spans[0], is_first=True))
    has_suffix_labels = not has_prefix_labels and bool(get_naming_words(spans[-1].clause_after))
    for index, span in enumerate(spans):
        prefix = _get_prefix_label(span, is_first=index == 0)
        suffix = _get_label_words(
            list(takewhile(lambda token: token.text not in REMARK_STARTS, span.clause_after))
        )
        if index > 0 and _is_suffix_label(span.prose_before, has_suffix_labels):
            prefix = []
        if (
            span is not spans[-1]
            and is_single_clause(span.prose_after)
            and not _is_suffix_label(span.prose_after, has_suffix_labels)
        ):
            suffix = []
        if TokenKind.PLUS_MINUS in get_kinds(span.prose_before):
            prefix = ["sd"]
        span.label = " ".join(prefix[-_MAX_LABEL_WORDS:] or suffix[:_MAX_LABEL_WORDS])
    unlabelled = [span for span in spans if not span.label]
    if len(unlabelled) == 1 < len(spans):
        (span,) = unlabelled
        words = get_texts(span.clause_after if has_suffix_labels else span.clause_before)
        if len(words := words - {":", "=", "are"}) == 1 and words <= FILLER_LABELS:
            span.label = words.pop()


def _get_label_words(prose: Sequence[Token]) -> list[str]:
    """Return the naming words, with the "not" of "not ill" or the "no" of "no rain"."""
    words = get_naming_words(prose)
    for first, second in pairwise(prose):
        if second.text == "a" and first.text in words:  # "line A"
            words.insert(words.index(first.text) + 1, "a")
        if first.text in {"no", "not"} and [second.text] == words[:1]:
            return [first.text, *words]
    return words


def _get_prefix_label(span: NumberSpan, *, is_first: bool) -> list[str]:
    """Return the label words before `span`: those in its clause, or alone on the previous line."""
    if words := _get_label_words(span.clause_before):
        if CLAIMS.isdisjoint(get_texts(span.clause_before)):
            return words
        # In "using the prior I get 0.3", "prior" does not name 0.3.
        return [word for word in words if word not in INPUT_NAMES]
    clauses = split_clauses(span.prose_before)
    starts_line = bool(span.prose_before) and span.prose_before[-1].text == "\n"
    # After another span, the first clause is the rest of that span's line.
    has_heading = starts_line and len(clauses) > (1 if is_first else 2)
    if has_heading and len(clauses[-2]) <= _MAX_LABEL_WORDS:
        return get_naming_words(clauses[-2])
    return []


def _is_suffix_label(prose: Sequence[Token], has_suffix_labels: bool) -> bool:
    """Return whether `prose`, which lies between two spans, labels the first of them."""
    introduces_value = bool(prose) and (
        prose[-1].kind in {TokenKind.RELATION, TokenKind.COLON} or prose[-1].text == "is"
    )
    return has_suffix_labels and not introduces_value and is_single_clause(prose)
