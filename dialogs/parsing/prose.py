"""Functions on the prose tokens that surround the numbers in a message."""

from collections.abc import Sequence

from content.grammar.tokens import Token, TokenKind, get_texts, get_token
from dialogs.parsing.english.lexicon import CLAUSE_BREAKS, split_words
from dialogs.parsing.english.vocabulary import CONNECTIVES, FILLERS, REMARKS, RESERVED_FORMS, UNITS

_CLAUSE_END_KINDS = frozenset({TokenKind.SENTENCE_END, TokenKind.CLAUSE_SEPARATOR})
_NAME_KINDS = frozenset({TokenKind.PROBABILITY_NAME, TokenKind.PART_LABEL})
_NON_LABEL_WORDS = frozenset().union(
    FILLERS | RESERVED_FORMS | CLAUSE_BREAKS,
    (CONNECTIVES | UNITS) - {"other", "second", "c"},
    split_words("chance chances probability p which previously"),
)
_LABEL_NEGATIONS = split_words(
    "not no non without don't dont doesn't doesnt aren't arent isn't isnt"
)


def split_clauses(prose: Sequence[Token]) -> list[list[Token]]:
    """Split `prose` at punctuation and conjunctions. The result has at least one clause."""
    clauses: list[list[Token]] = [[]]
    for token in prose:
        if token.kind in _CLAUSE_END_KINDS or token.text in CLAUSE_BREAKS:
            clauses.append([])
        else:
            clauses[-1].append(token)
    return clauses


def is_single_clause(prose: Sequence[Token]) -> bool:
    return len(split_clauses(prose)) == 1


def get_naming_words(prose: Sequence[Token]) -> list[str]:
    """Return the text of each token in `prose` that could be part of a value's label."""
    return [
        token.text
        for token in prose
        if token.kind in _NAME_KINDS
        or (token.kind is TokenKind.WORD and token.text not in _NON_LABEL_WORDS)
    ]


def has_only_fillers(prose: Sequence[Token]) -> bool:
    """Return whether `prose` has no word that names, limits or changes a value."""
    return not get_naming_words(prose) and RESERVED_FORMS.isdisjoint(get_texts(prose))


def is_negated_label(clause: Sequence[Token], index: int) -> bool:
    """Return whether the token at `index` negates a label and not a value, as in "not ill"."""
    word, following = clause[index].text, get_token(clause, index + 1)
    if word not in _LABEL_NEGATIONS:
        return False
    if following.text in {"being", "have", "having", "from"} or (word, following.text) == (
        "without",
        "the",
    ):
        return True
    if following.text == "\n":
        return word.startswith("don") and index == 0  # 8,400 don't
    denies_value = index <= 1 and (word.startswith("is") or clause[0].text == "is")
    return (
        not denies_value and following.text not in REMARKS and bool(get_naming_words([following]))
    )
