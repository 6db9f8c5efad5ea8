"""Splitting a query's text into its function, its arguments, and an event's comparisons."""

import re
from typing import NamedTuple

from content.errors import ModelInputError

QUERY_KEY = "ask"
MAX_QUERY_LENGTH = 200

_CALL = re.compile(r"([a-z_]+) ?\((.*)\)")
_COMPARISON = re.compile(r" ?(<=|>=|!=|<|>|=) ?")
_SPELLINGS = frozendict(
    {"≤": "<=", "≥": ">=", "≠": "!=", "==": "=", "=<": "<=", "=>": ">=", "−": "-", "÷": "/"}
    | {"[": "(", "]": ")"}
)
# The functions that need no argument, and then no brackets.
_BARE_FUNCTIONS = frozenset(
    {"least_loss", "best_action", "break_even", "critical_share", "best_amount"}
    | {"informed_loss", "information_value", "forecast_loss", "forecast_value"}
)
_FUNCTION_SYNONYMS = frozendict(
    pr="p",
    prob="p",
    probability="p",
    e="mean",
    var="variance",
    std="sd",
    map="mode",
    ci="interval",
    pdf="density",
    hpd="hdi",
    hpdi="hdi",
    bf="bayes_factor",
    expected_loss="loss",
    bayesfactor="bayes_factor",
)


class QueryCall(NamedTuple):
    function: str
    arguments: tuple[str, ...]


def is_query(text: str) -> bool:
    """Return whether `text` is a call, as opposed to a value's name."""
    return "(" in text or "[" in text or text.lower() in _BARE_FUNCTIONS


def normalize_query(text: str) -> str:
    """Return `text` in lowercase, with one spelling of each sign. Raises ModelInputError."""
    if len(text) > MAX_QUERY_LENGTH:
        raise ModelInputError(QUERY_KEY, f"A question may have {MAX_QUERY_LENGTH} characters.")
    text = " ".join(text.lower().split())
    for spelling, sign in _SPELLINGS.items():
        text = text.replace(spelling, sign)
    if text.count("(") != text.count(")"):
        raise ModelInputError(QUERY_KEY, f"A bracket in “{text}” has no partner.")
    return text


def parse_call(text: str) -> QueryCall | None:
    """Return the call that the normalized `text` is as a whole, or None."""
    if text in _BARE_FUNCTIONS:
        return QueryCall(text, ())
    if not (match := _CALL.fullmatch(text.strip())):
        return None
    if (arguments := split_outside_brackets(match[2], ",")) is None:
        return None
    return QueryCall(_FUNCTION_SYNONYMS.get(match[1], match[1]), tuple(arguments))


def split_outside_brackets(text: str, separator: str) -> list[str] | None:
    """Split `text` at each `separator` character at depth 0. Returns None if it is unbalanced."""
    parts, depth, start = [], 0, 0
    for index, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if depth < 0:
            return None
        if character == separator and not depth:
            parts.append(text[start:index].strip())
            start = index + 1
    return None if depth else [*parts, text[start:].strip()]


def split_comparisons(text: str) -> tuple[list[str], list[str]]:
    """Return the operands and the operators of a chain such as `0.3<=x<0.6`."""
    tokens = _COMPARISON.split(text.strip())
    return tokens[::2], tokens[1::2]
