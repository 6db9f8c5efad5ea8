"""Reading the inputs of the odds model that may be written as odds."""

import re
from fractions import Fraction

from content.errors import ModelInputError
from content.models.inputs import InputReader

MAX_CLUE_COUNT = 20

# A lesson's inputs are stored with no spaces, so they are removed before matching.
_ODDS = re.compile(r"([\d.,/%e+-]+?)-?(?::|to)-?([\d.,/%e+-]+?)(against|on|for|infavou?r)?")
_EVENS = ("evens", "even", "evenodds")
_ODDS_MARK = re.compile(r":|to|against")
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_RATIO_SEPARATOR = re.compile(r" ?(?::|to) ?")
_TIMES_SIGN = re.compile(r"(?<=\d) ?(?:[x×]|times)(?= ?(?:[,;]|$))")


def parse_odds(text: str) -> tuple[Fraction, Fraction] | None:
    """Return the sides for and against of the prior `text`, or None if it is not odds."""
    text = "".join(text.lower().split())
    if text in _EVENS:
        return Fraction(1), Fraction(1)
    if not _ODDS_MARK.search(text):
        return None
    if not (match := _ODDS.fullmatch(text)):
        raise ModelInputError("prior", "Write odds with two sides, such as 1:9 or 7 to 3 against.")
    sides = (
        side if side.startswith("0") else _THOUSANDS_COMMA.sub("", side)
        for side in match.groups()[:2]
    )
    first, second = (InputReader({"prior": side}, ["prior"]).read_number("prior") for side in sides)
    if min(first, second) < 0 or ":-" in text:
        raise ModelInputError("prior", "Neither side of the odds in prior can be negative.")
    return (second, first) if match[3] == "against" else (first, second)


def read_prior_probability(reader: InputReader) -> Fraction:
    try:
        return reader.read_probability("prior")
    except ModelInputError as error:
        raise ModelInputError("prior", f"{error} For odds, give both sides, such as 3:1.") from None


def parse_ratios(text: str) -> tuple[Fraction, ...]:
    """Return the likelihood ratios in the list `text`. Each may be written as 4, 4x or 4:1."""
    text = _RATIO_SEPARATOR.sub("/", _TIMES_SIGN.sub("", text.lower()))
    ratios = InputReader({"ratios": text}, ["ratios"]).read_numbers("ratios")
    if len(ratios) > MAX_CLUE_COUNT:
        raise ModelInputError("ratios", f"ratios can have up to {MAX_CLUE_COUNT} values.")
    if min(ratios) < 0:
        message = "ratios cannot be negative. A clue that counts against has a ratio below 1."
        raise ModelInputError("ratios", message)
    return ratios
