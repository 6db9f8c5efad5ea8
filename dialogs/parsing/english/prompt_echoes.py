"""Rewrite the words of an answer that repeat its prompt, and elsewhere would change its value."""

import re

_HIGHER = r"(?:above|over|(?:more|greater|higher) than|at least|>=?|≥)"
_LOWER = r"(?:below|under|(?:less|fewer|lower) than|at most|<=?|≤)"
# Anchored, because "over" divides in "nine over ten".
_LEAD = (
    r"^(?:(?:i think|i guess|maybe|so|only|if|when|anything|any|a|the|chance|probability|is"
    r"|it|it['’]?s),? ){0,5}"
)
_VALUE = r" ?(?=[-−£$€]?\.?\d)"
# Each pair is a prompt that asks for a threshold, and the comparisons in the same direction.
_THRESHOLD_ECHOES = tuple(
    (
        re.compile(rf"\b{comparison} (?:what|which|how)\b", re.IGNORECASE),
        re.compile(
            rf"{_LEAD}{comparison}(?:{_VALUE}| (?=[a-z]))"
            rf"|(?<=[\d%]) (?:or|and) (?:{suffix})(?=[.!?]*$)",
            re.IGNORECASE,
        ),
    )
    for comparison, suffix in (
        (_HIGHER, "above|over|more|higher|up"),
        (_LOWER, "below|under|less|lower"),
    )
)
_QUANTILE_PROMPT = re.compile(r"\b(?:what|which) (?:quantile|percentile)\b", re.IGNORECASE)
_PERCENTILE = re.compile(
    r"(?:\bthe )?(?<![\d.,])([1-9]\d?(?:\.\d{1,9})?)"
    r"(?:(?:st|nd|rd|th)?[ -]?(?:per)?centile\b|(?:st|nd|rd|th)(?: quantile\b|(?=[.!?]*$)))",
    re.IGNORECASE,
)
_PERCENTAGE_POINTS = re.compile(
    r"(?:(?<=\d) ?(?:% ?)?(?:points?|pts?|pp|p\.p)"
    r"| ?(?<![a-z])per ?cent(?:age)?[ -](?:points?|pts?))\b",
    re.IGNORECASE,
)


def remove_repeated_comparison(text: str, prompt: str) -> str:
    """Return "over 0.9" as "0.9" if `prompt` asks "Above what chance?"."""
    for prompt_pattern, echo_pattern in _THRESHOLD_ECHOES:
        if prompt_pattern.search(prompt):
            return echo_pattern.sub("", text)
    return text


def rewrite_percentile(text: str, prompt: str) -> str:
    """Return "75th percentile" as "75%" if `prompt` asks which quantile."""
    return _PERCENTILE.sub(r"\1%", text) if _QUANTILE_PROMPT.search(prompt) else text


def rewrite_percentage_points(text: str) -> str:
    """Return "10.5 percentage points" as "10.5%"."""
    return _PERCENTAGE_POINTS.sub("%", text)
