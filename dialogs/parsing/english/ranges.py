"""A range of values in words, such as "at least 3" or "between 40% and 60%"."""

import re
from collections.abc import Callable

_MAX_LENGTH = 120
_SPELLINGS = frozendict({"≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "=<": "<=", "=>": ">="})
_LEAD = re.compile(
    r"(?:(?:the )?(?:chance|probability) (?:of|that) )?"
    r"(?:(?:it|x|next|the [a-z ]+?)(?:['’]s| is| are| being| lies| will be) )?"
)
_MORE = r"(?:more|greater|higher|larger|bigger|longer)"
_LESS = r"(?:less|fewer|lower|smaller|shorter)"
_VARIABLE = r"(?:[a-zθμλ]+ ?)?"
# The first that matches applies. Each group is one number.
_PATTERNS = tuple(
    (re.compile(pattern), template)
    for pattern, template in (
        (r"([^<>=]+?) ?(?:<=?) ?[a-zθμλ]+ ?(?:<=?) ?([^<>=]+)", ""),
        (rf"(?:at least|not? {_LESS} than|not below|{_MORE} than or equal to) (.+)", "x>={}"),
        (rf"(?:at most|up to|not? {_MORE} than|not above|{_LESS} than or equal to) (.+)", "x<={}"),
        (rf"(.+?)(?: or (?:{_MORE}|above|over)|\+)", "x>={}"),
        (rf"(.+) or (?:{_LESS}|below|under)", "x<={}"),
        (rf"(?:above|over|exceeds?|beats?|{_MORE} than) (.+)", "x>{}"),
        (rf"(?:below|under|{_LESS} than) (.+)", "x<{}"),
        (r"(?:between|from) (.+?) (?:and|to) (.+)", "{}<=x<={}"),
        (r"(?:between |from )?(.*?[\d%])(?: to |\.\.| ?[-–] ?)(-?\.?\d.*)", "{}<=x<={}"),
        (rf"(?:not|other than|anything but|{_VARIABLE}!=) ?(.+)", "x!={}"),
        *((rf"{_VARIABLE}{sign} ?(.+)", f"x{sign}{{}}") for sign in (">=", "<=", ">", "<")),
        (rf"(?:exactly |equals? (?:to )?|{_VARIABLE}==? ?)?(.+)", "x={}"),
    )
)
_SIGN = re.compile(r"<=?")
# Words that would change the meaning of a number, if they were left beside it.
_COMPARISON = re.compile(
    rf"[<>=]|\b(?:{_MORE}|{_LESS}|least|most|above|below|over|under|between|outside|within|beyond"
    r"|or|not|but|than|minimum|maximum|min|max|after|before|up|except)\b"
)


def parse_range(text: str, read_number: Callable[[str], str | None]) -> str | None:
    """Return `text` as a comparison of `x`, such as `x>=3`, or None if it is not one.

    `read_number` returns a phrase in digits, or None if it is not a number.
    """
    if len(text) > _MAX_LENGTH:
        return None
    text = " ".join(text.lower().split()).rstrip(".?!")
    for spelling, sign in _SPELLINGS.items():
        text = text.replace(spelling, sign)
    text = _LEAD.sub("", text, count=1)
    text = "0" if text == "none" else text
    for pattern, template in _PATTERNS:
        if match := pattern.fullmatch(text):
            if any(map(_COMPARISON.search, match.groups())):
                return None
            numbers = list(filter(None, map(read_number, _share_percent_sign(match.groups()))))
            if len(numbers) != pattern.groups:
                return None
            return (template or "{{}}{}x{}{{}}".format(*_SIGN.findall(text))).format(*numbers)
    return None


def _share_percent_sign(numbers: tuple[str, ...]) -> tuple[str, ...]:
    """Return "40" and "60%" as "40%" and "60%". A first number below 1 may be a plain share."""
    first, last = numbers[0], numbers[-1]
    if last.endswith(("%", "percent")) and re.fullmatch(r"-?[1-9][\d.]*", first):
        return f"{first}%", last
    return numbers
