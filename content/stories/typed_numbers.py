"""Finding the numbers that an author typed into a story, in digits or in English words."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

lazy import number_parser

from content.number_parsing import parse_numeral_readings
from content.templates import remove_placeholders

_NUMERAL = r"(?:\d{1,3}(?:\s\d{3})+\b|\d+(?:[.,]\d+)*|\.\d+)(?:e[-+]?\d{1,2}\b)?"
_NUMBER = re.compile(
    r"(?P<minus>(?<![^\s(=:])(?<![\d%…] )[-−–]|\b(?:minus|negative) )?"
    rf"(?<![\w.])(?P<numeral>{_NUMERAL})"
    r"(?:(?P<percent>\s?(?:%|per\s?cent))"
    r"|(?:\s?/\s?|(?:(?<=\b1)\s[a-z]+)?\s(?:in|out of|per|of(?= every))\s(?:every\s)?)"
    rf"(?P<divisor>{_NUMERAL}))?"
    r"(?:\s(?P<multiplier>1000+)\b)?"  # number_parser turns "3 million" into "3 1000000"
)
_LIST = re.compile(r"\d+(?:\.\d+)?(?:(?:,|,? and) \d+(?:\.\d+)?)+")
_ORDINAL = re.compile(r"\b(?:first|second)\b")  # number_parser would turn them into counts
_MAX_WORD_LENGTH = 60
_FACTOR = re.compile(r"(\d+(?:\.\d+)?)[- ]?(?:times|fold|x\b|×)")
_FACTORS_BY_PATTERN = frozendict(
    {
        r"doubl\w+|twice|twofold|halved|half (?:as|that|of that)": "2",
        r"tripl\w+|trebl\w+|threefold|third (?:as|of that)": "3",
        r"quadrupl\w+|fourfold|quarter (?:as|of that)": "4",
        "fivefold|fifth (?:as|of that)": "5",
        "tenfold|tenth (?:as|of that)": "10",
        "by half|half as (?:much|many) again": "3/2",
    }
)
_UNIT = re.compile(
    r"(?<![a-z'’])(?:[kcm]?m|[km]?g|m?l|k|met(?:re|er)|(?:centi|milli|kilo)(?:met(?:re|er)|gram)"
    r"|gram|lit(?:re|er)|tonne|sec|min|minute|hour|day|week|month|year|inch(?:es)?|feet|ft"
    r"|dollar|cent|pound|pence|thousand|million)(?=s?\b)|[$£€]"
)
_SEQUENCE = re.compile(r"\b(?:then|twice|both|again|followed|in a row|pair|each time)\b")
_RANDOM_CHOICE = re.compile(r"\b(?:random\w*|pick\w*|cho+se\w*|grab\w*|either|one of)\b")
_NEGATIVE_DIRECTION = re.compile(
    r"\b(?:below|under|minus|negative|los[ste]\w*|down|f[ae]ll\w*|drop\w*|early|less|slow\w*"
    r"|short|deficit|behind|decreas\w+|lower\w*|debt)\b"
)
_VALUES_BY_PATTERN = frozendict(
    {
        "half|halves|½|coins?|heads|tails|fifty-fifty|50.50": ("1/2",),
        "thirds?|⅓|⅔": ("1/3",),
        "quarters?|¼|¾": ("1/4",),
        "fifths?": ("1/5", "2/5"),
        "tenths?": ("1/10", "3/10"),
        "die|dice": ("1/6",),
        r"fair|equal\w*|even|evenly|as likely|as many|as common": (
            "1/2",
            "1/3",
            "1/4",
            "1/5",
            "1/6",
        ),
        r"all|always|every\w*|certain\w*|perfect\w*|only|never|no|not|none|nobody": ("0", "1"),
        "flat|uniform|once|single|an?": ("1",),
        "jeffreys": ("1/2",),
        "twice|both|pair|again": ("2",),
        "dozen": ("12",),
    }
)


class StoryNumber(NamedTuple):
    """One number in a story. `value` has no sign, because words such as "below" can give it."""

    text: str
    value: Fraction
    is_proportion: bool  # whether it is written as a probability could be
    tolerance: Fraction = Fraction(0)  # half a unit of its last digit
    other_readings: tuple[Fraction, ...] = ()  # 1.5 for "1,500"; 3 and 50 for "3 in 50"
    is_negative: bool = False  # whether it has a minus sign

    @property
    def readings(self) -> tuple[Fraction, ...]:
        return self.value, *self.other_readings


class TypedNumbers(NamedTuple):
    """What the text of a story says, apart from its placeholders."""

    numerals: tuple[StoryNumber, ...]  # the numbers that can be blamed for a disagreement
    word_counts: frozenset[Fraction]  # "three", which is often incidental
    implied_values: frozenset[Fraction]  # from words such as "half", and from lists of data
    factors: frozenset[Fraction]  # from "doubled" or "5 times"
    has_mixed_units: bool
    has_sequence: bool  # whether it reports several observations, as in "heads and then tails"
    has_random_choice: bool
    has_negative_direction: bool  # whether a word such as "below" may stand for a minus sign


@lru_cache(maxsize=512)
def normalize_story_text(template: str) -> str:
    """Return `template` in lowercase, with no placeholders or markup, and numbers in digits."""
    text = number_parser.parse(_ORDINAL.sub("", _strip_template(template)), language="en")
    return re.sub(r"\ba (?=100+\b(?!\s?%))", "", text)  # "one in a thousand"


def _strip_template(template: str) -> str:
    text = remove_placeholders(template).casefold().replace("*", "")
    return re.sub(rf"\S{{{_MAX_WORD_LENGTH},}}", "", text)


@lru_cache(maxsize=512)
def find_typed_numbers(template: str) -> TypedNumbers:
    text, normalized_text = _strip_template(template), normalize_story_text(template)
    implied_values = {
        Fraction(value)
        for pattern, values in _VALUES_BY_PATTERN.items()
        if re.search(rf"\b(?:{pattern})\b", text)
        for value in values
    }
    for match in _LIST.finditer(text):
        data = [Fraction(entry) for entry in re.findall(r"[\d.]+", match[0])]
        implied_values |= {Fraction(len(data)), sum(data, Fraction()) / len(data)}
    numerals, word_counts = [], set()
    for match in _NUMBER.finditer(normalized_text):
        if number := _parse_number(match):
            if number.is_proportion or match["numeral"] in re.findall(_NUMERAL, text):
                numerals.append(number._replace(is_negative=bool(match["minus"])))
            else:
                word_counts.add(number.value)
    factors = _FACTOR.findall(normalized_text) + [
        factor
        for pattern, factor in _FACTORS_BY_PATTERN.items()
        if re.search(rf"\b(?:{pattern})\b", text)
    ]
    return TypedNumbers(
        tuple(numerals),
        frozenset(word_counts),
        frozenset(implied_values),
        frozenset(map(Fraction, factors)) - {0},
        has_mixed_units=len(set(_UNIT.findall(text))) > 1,
        has_sequence=bool(_SEQUENCE.search(text)),
        has_random_choice=bool(_RANDOM_CHOICE.search(text)),
        has_negative_direction=bool(_NEGATIVE_DIRECTION.search(text)),
    )


def _parse_number(match: re.Match[str]) -> StoryNumber | None:
    if not (readings := _list_readings(match["numeral"])):
        return None
    (value, tolerance), *others = readings
    values = [other for other, _ in others]
    multiplier = int(match["multiplier"] or 1)
    if match["percent"]:
        other_readings = (value, *(other / 100 for other in values))
        return StoryNumber(match[0], value / 100, value <= 100, tolerance / 100, other_readings)
    if divisors := [
        divisor * multiplier for divisor, _ in _list_readings(match["divisor"] or "") if divisor
    ]:
        other_readings = (value, *divisors, *(value / divisor for divisor in divisors))
        return StoryNumber(
            match[0], value / divisors[0], value <= divisors[0], Fraction(0), other_readings
        )
    return StoryNumber(
        match[0], value * multiplier, 0 < value * multiplier < 1, tolerance, tuple(values)
    )


def _list_readings(text: str) -> list[tuple[Fraction, Fraction]]:
    """Return each value that `text` may mean, with its tolerance. "2,8" may be two numbers."""
    text = re.sub(r"\s", " ", text)
    texts = dict.fromkeys([text, *re.split("[, ]", text)])
    return [
        (numeral.to_fraction(), Fraction(10) ** -numeral.decimal_places / 2)
        for part in texts
        for numeral in parse_numeral_readings(part).values()
    ]
