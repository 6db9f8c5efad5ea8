"""Find the unit or noun after an answer, and the units that a problem is stated in."""

import re
from functools import lru_cache
from typing import NamedTuple

from dialogs.parsing.english.vocabulary import CONNECTIVES, FILLERS


class Unit(NamedTuple):
    dimension: str
    name: str


# Commas separate units, and spaces separate the spellings of one unit.
_SPELLINGS_BY_DIMENSION = frozendict(
    mass="milligram mg, gram gramme gm g, kilogram kilo kg, tonne ton, ounce oz, lb",
    time="millisecond ms, second sec s, minute min, hour hr h, day, week wk, month, year yr",
    length="millimetre millimeter mm, centimetre centimeter cm, metre meter m, "
    "kilometre kilometer km, inch inches, foot feet ft, yard yd, mile",
    volume="millilitre milliliter ml, litre liter l, pint, gallon",
    energy="wh, kwh, mwh, joule, kj, kcal",
    temperature="celsius centigrade °c, fahrenheit °f, kelvin",
)
_UNITS_BY_SPELLING = frozendict(
    (spelling + suffix, Unit(dimension, unit.split()[0]))
    for dimension, units in _SPELLINGS_BY_DIMENSION.items()
    for unit in units.split(", ")
    for spelling in unit.split()
    for suffix in (("", "s") if len(spelling) > 1 else ("",))
)
# A single letter is a unit only after a numeral, and "second" is usually an ordinal.
_STATED_UNIT = re.compile(
    r"(?<=\d) ?([a-z])\b|(°[cf]\b|(?:(?<=per )|(?!second\b))(?<![a-z])[a-z]{2,})"
)
_REQUESTED_UNIT = re.compile(r"\b(?:in|how many) (°?[a-z]+)")
_NUMERAL_AND_WORD = re.compile(r"(= ?)?[-−]?\.?\d+(?:[.,/]\d+)*(?: ?(?:per |/)?(°?[a-z]+))?")
_QUANTITY = re.compile(
    r"(?P<number>[-−£$€]?\.?\d[\d.,/]{0,30}%?(?![\d.,/%]) ?|[a-z-]{3,14} )"
    r"(?:(?:a|per) )?(?P<noun>[a-z]+)(?: (?:a|an|per|each) [a-z]+)?[.!?]{0,3}"
)
_REQUEST_TO_WAIT = re.compile(r"(?:1|2|one|two) ?(?:sec(?:ond)?|min(?:ute)?|moment)s?\W*")


def split_quantity(text: str) -> tuple[str, str] | None:
    """Return the number and the noun of a message such as "6 guests" or "one day".

    The caller must check that the first is a number. "One sec" is not a quantity.
    """
    text = text.strip().lower()
    match = _QUANTITY.fullmatch(text)
    if not match or _REQUEST_TO_WAIT.fullmatch(text):
        return None
    noun = match["noun"]
    is_function_word = noun not in _UNITS_BY_SPELLING and (noun in FILLERS or noun in CONNECTIVES)
    return None if is_function_word else (match["number"].strip(), noun)


def find_answer_unit(text: str) -> Unit | None:
    """Return the unit after the result in `text`, unless that number may be a remark's."""
    numerals = _NUMERAL_AND_WORD.findall(text.lower())
    units = [_UNITS_BY_SPELLING.get(word) for _, word in numerals]
    return units[-1] if units and (numerals[-1][0] or all(units)) else None


def get_unit(word: str) -> Unit | None:
    return _UNITS_BY_SPELLING.get(word)


@lru_cache(maxsize=256)
def list_expected_units(story: str, prompt: str) -> frozenset[Unit]:
    """Return the units that `prompt` asks for and, in other dimensions, all that are mentioned."""
    requested = set(filter(None, map(get_unit, _REQUESTED_UNIT.findall(prompt.lower()))))
    words = map("".join, _STATED_UNIT.findall(f"{story} {prompt}".lower()))
    dimensions = {unit.dimension for unit in requested}
    stated = (unit for unit in map(get_unit, words) if unit and unit.dimension not in dimensions)
    return frozenset({*requested, *stated})
