"""Parse a length of time, such as "90s" or "3 days"."""

import re

_DURATION = re.compile(
    r"(\d{1,5}(?:[.,]\d{1,2})?|an? |one ) ?"
    r"(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)?"
)
_SECONDS_BY_UNIT = frozendict(s=1, m=60, h=3600, d=86_400, w=7 * 86_400)


def parse_duration(text: str, *, default_unit: str) -> int | None:
    """Return the seconds in `text`, or None. `default_unit` is the first letter of a unit."""
    if not (match := _DURATION.fullmatch(text.lower())):
        return None
    count = float(match[1].replace(",", ".")) if match[1][0].isdecimal() else 1
    return round(count * _SECONDS_BY_UNIT[(match[2] or default_unit)[0]])
