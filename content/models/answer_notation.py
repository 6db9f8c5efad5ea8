"""Notation that gives several asked values at once."""

import re

_NUMBER = r"[-−]?[\d.,]+ ?%?"
_POINT_NUMBER = r"[-−]?(?:\d+(?:\.\d+)?|\.\d+) ?%?"
_INTERVAL = re.compile(rf"(?i)\s*(?:between|from)?\s*({_NUMBER})\s*(to|and|[-–—])\s*({_NUMBER})\W*")
_PAIRS = (
    re.compile(rf"\s*[\[(]\s*({_POINT_NUMBER})\s*[,;]\s*({_POINT_NUMBER})\s*[\])]\W*"),
    re.compile(rf"\s*({_POINT_NUMBER}) ?\.\. ?({_POINT_NUMBER})\s*"),
)
_MARGIN = re.compile(rf"\s*({_POINT_NUMBER})\s*(?:±|\+/?-)\s*({_POINT_NUMBER})\s*")


def expand_interval_notation(text: str) -> str:
    """Return "0.2 to 0.4", "[0.2, 0.4]" or "0.3 ± 0.1" with a label on each end.

    Any other `text` is returned as it is.
    """
    if match := _MARGIN.fullmatch(text):
        return f"lower = {match[1]} - {match[2]}; upper = {match[1]} + {match[2]}"
    if match := next(filter(None, (pattern.fullmatch(text) for pattern in _PAIRS)), None):
        return f"lower = {match[1]}; upper = {match[2]}"
    match = _INTERVAL.fullmatch(text)
    if match and (match[1].strip() != "1" or match[2].isalpha()):  # "1 - 0.95" is a subtraction
        # In "13 to 56%", the sign belongs to both ends.
        is_shared = "%" in match[3] and re.fullmatch(r"[1-9][\d.]* ?", match[1])
        return f"lower = {match[1]}{'%' if is_shared else ''}; upper = {match[3]}"
    return text
