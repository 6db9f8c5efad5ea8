"""Split a reply or an option's label into words, numerals and operators."""

import re
from functools import lru_cache

from dialogs.parsing.english.choice_words import CONTRACTED_NEGATION, NEGATIVE_SYMBOLS
from dialogs.parsing.normalization import normalize_characters

type Tokens = tuple[str, ...]

# `normalize_characters` would drop these, or merge them with symbols that mean something else.
_SYMBOL_TRANSLATION = str.maketrans(
    {
        **dict.fromkeys(NEGATIVE_SYMBOLS, " no "),
        **dict.fromkeys("≤⩽", "<="),
        **dict.fromkeys("≥⩾", ">="),
        **dict.fromkeys("\u0304\u0305", " not "),  # a bar over an event
        **{digit: f"^{value}" for value, digit in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
        "≠": " not =",
        "¬": " not ",
        "′": "'",
        "·": "*",
        "↑": " up ",
        "↓": " down ",
    }
)
_REPLACEMENTS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^(\*{1,2})([^*]+)\1$", r"\2"),  # Markdown emphasis
        (r"(?<!\w)'([^']+)'(?!\w)", r"\1"),  # quotation marks, unlike the prime in A'
        (r"(?<!\S)[:;]-?[()]+(?!\S)", " "),  # emoticons
        (r"^(\w{1,2}) [-=] (?=[a-z]{3})", r"\1 "),  # "b - posterior"
        (r"(?<![\w)!])[!~](?=[a-z(])|!(?==)", " not "),
        (r"\b(non|un|anti)[- ](?=[a-z]{3})", r"\1"),
        (r"(?<=[a-z]{2})-(?=[a-z]{2})|(?<=\d)-(?=[a-z]{3})", " "),  # hyphens, unlike a minus
        (r"(?<=[\d)]) ?x ?(?=[\d(]|p\()", "*"),
        (r"(?<=\d)(?: %| ?per ?cent\b)", "%"),
        (r"(?<=\d) / (?=\d)", "/"),
        (r"(?<=[a-z])\((\d+),(\d+)\)", r"(\1, \2)"),  # two arguments, unlike a decimal comma
    )
]
_TOKEN = re.compile(
    r"(?<![\w.])(?:(?<![\w)%] )(?<![)%])-)?"  # a sign, unlike a minus between two operands
    r"(?:[1-9]\d{0,2}(?:,\d{3})++(?:\.\d++)?|(?:\d*+[.,])?\d++)(?:/\d++)?%?(?!\w)"
    r"|[^\W_]+(?:'[^\W_]+)?"
    r"|(?<=\d):(?=\d)|(?<=\b[a-z])'|(?<=\))'"
    r"|[^\w\s.,;:!?'\"`#~]"
)
_NUMERAL = re.compile(r"-?\d[\d.,/]*%?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?%?")
_BRACKETS = frozenset("()[]{}")
_ARITHMETIC_OPERATORS = frozenset("+-*/^∩∪∧∨")


def normalize_choice_text(text: str) -> str:
    """Return `text` in lower case, with one spelling for each negation and operator."""
    if not text.isascii():
        text = text.translate(_SYMBOL_TRANSLATION)
    text = CONTRACTED_NEGATION.sub(r"\1\2 not", normalize_characters(text).strip())
    for pattern, replacement in _REPLACEMENTS:
        text = pattern.sub(replacement, text)
    return text


def split_tokens(normalized_text: str) -> Tokens:
    """Drop only punctuation, and brackets that cannot change the order of operations."""
    tokens = _TOKEN.findall(normalized_text)
    has_arithmetic = not _ARITHMETIC_OPERATORS.isdisjoint(tokens)
    return tuple(
        _normalize_numeral(token) for token in tokens if has_arithmetic or token not in _BRACKETS
    )


@lru_cache(maxsize=512)
def split_labels(labels: tuple[str, ...]) -> tuple[Tokens, ...]:
    return tuple(split_tokens(normalize_choice_text(label)) for label in labels)


def is_numeral(token: str) -> bool:
    return _NUMERAL.fullmatch(token) is not None


def is_operator(token: str) -> bool:
    return len(token) == 1 and not token.isalnum()


def _normalize_numeral(token: str) -> str:
    """Return one spelling for 0.10, .1 and 0,1, and one for 1,000 and 1000."""
    if _THOUSANDS.fullmatch(token):
        token = token.replace(",", "")
    if "/" in token or ("." not in token and not token.startswith("0,")):
        return token
    integer_part, _, fractional_part = token.removesuffix("%").replace(",", ".").partition(".")
    numeral = f"{integer_part or 0}.{fractional_part}".rstrip("0").rstrip(".")
    return f"{numeral}%" if token.endswith("%") else numeral
