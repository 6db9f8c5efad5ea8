"""Replace numbers that are spelled out in English by digits."""

import re
from functools import cache, lru_cache

lazy import number_parser
lazy from rapidfuzz.distance import OSA

from content.grammar.errors import ParseError, ParseErrorCode
from dialogs.parsing.english.vocabulary import UNITS, correct_spelling

_NONZERO_DIGIT = "one|two|three|four|five|six|seven|eight|nine"
_DIGIT = f"zero|nought|{_NONZERO_DIGIT}"
_TEENS = "(?:thir|four|fif|six|seven|eigh|nine)teen"
_TENS = "(?:twen|thir|fou?r|fif|six|seven|eigh|nine)ty"
_BELOW_HUNDRED = f"{_DIGIT}|ten|eleven|twelve|{_TEENS}|{_TENS}"
_LARGE_SCALE = "thousand|million|billion"
_SCALE = f"hundred|{_LARGE_SCALE}"
_OTHER_SCALES = frozendict(dozen=12, lakh=10**5, lac=10**5, crore=10**7)
_OTHER_SCALE = "|".join(_OTHER_SCALES)
_CARDINAL = (
    rf"(?:a (?={_SCALE}))?(?:{_BELOW_HUNDRED}|{_SCALE})\b"
    rf"(?:(?:(?:(?<=hundred)|(?<=thousand)) and)?[ -](?:{_BELOW_HUNDRED}|{_SCALE})\b){{0,12}}"
)
_DENOMINATOR = (
    "half|halves|(?:quarter|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|hundred|thousand"
    f"|{_TEENS}|(?:twen|thir|for|fif|six|seven|eigh|nine)tie)th)s?"
)
_NUMBER_WORD = f"{_BELOW_HUNDRED}|{_SCALE}|{_DENOMINATOR}"

_ANY_NUMBER_WORD = re.compile(
    rf"\b(?:{_NUMBER_WORD}|point|below|{_OTHER_SCALE})s?\b"
    r"|\d ?(?:k|lakh)\b|\d(?:th|rd)s?\b|\d and \d/"
)
_PLURAL_SCALE = re.compile(rf"(?<=\w )({_SCALE})s\b(?! of)")
_SCALED_NUMERAL = re.compile(
    rf"(?<![\d.,])(\d{{1,9}}(?:\.\d{{1,3}})?|\b(?:a|one)(?= (?:{_OTHER_SCALE})))"
    rf" ?({_SCALE}|(?:{_OTHER_SCALE})s?|k)\b"
)
_SPLIT_SCALED_NUMERAL = re.compile(rf"(?:{_SCALE}|{_OTHER_SCALE})s? (?:\d|and a (?:half|quarter))")
_FRACTION_OF_SCALE = re.compile(
    rf"\b(?:({_CARDINAL}|(?<![.,/])\d{{1,9}}) and )?(?:a )?(half|(?<!three )quarter)"
    rf"(?: of)?(?: a| one)? (?={_SCALE}|{_OTHER_SCALE}|per ?cent)"
)
_BELOW_ZERO = re.compile(r"(?<![-\d.,])(\d[\d.,]{0,20}(?: ?[a-z]+)?) below (?:0\b|(?=freezing))")
_DECIMAL = re.compile(
    rf"(?:\b({_CARDINAL}|oh?|(?<![.,])\d{{1,9}}) )?(?<!the )(?<!this )(?<!that )\b(?:point|dot)"
    rf"((?:[ -](?:{_BELOW_HUNDRED}|oh?|\d++(?![.,]\d))\b)++)(?! (?:{_SCALE}))"
)
_DECIMAL_DIGIT_GROUP = re.compile(rf"{_TENS}[ -](?:{_NONZERO_DIGIT})\b|\w+")
_FRACTION = re.compile(
    rf"\b(?:({_CARDINAL}|an?|(?<![.,/])\d{{1,9}})[ -]({_DENOMINATOR})|half(?: an?)?)\b"
    r"(?! (?:test|try|time|go|attempt|one|result|positive)\b)"
)
_INTEGER = re.compile(rf"\b{_CARDINAL}(?!-(?:head|side|tail))")
# "One" is usually a pronoun, so it is a number only in these contexts.
_ONE_AS_NUMBER = re.compile(
    r"^(?:(?:it'?s|it is|about|just|exactly|maybe|i think) )*one[.!?]*$"
    r"|(?<!this )(?<!that )\bone(?= ?[-+*/%]| (?:chance )?(?:in|out of|over|minus|plus|divided"
    r"|times|per ?cent|to|or|upon|by|and \d+/\d+)\b)|(?:(?<=\d and )|(?<=or )|(?<=to ))one\W*$"
    r"|(?:(?<=test )|(?<=minus )|(?<=plus )|(?<=over )|(?<=times ))one\b"
)
# "2 and a half" and "2 hours and a half" are both "2 1/2".
_MIXED_NUMBER = re.compile(r"(?<![\d.,/])(\d+)( [^\W\d]+)? and (\d/\d\d?)\b(?![.,]\d)")
_WORD_BEFORE_DIGIT = re.compile(rf"\b(?!(?:{_NUMBER_WORD})\b)([a-z]{{4,9}})[ -](?:{_DIGIT})\b")
_ORDINAL_DIVISOR = re.compile(r"(/\d{1,9})(?:th|rd)s?\b")  # 3/11ths
# number-parser would add or multiply these: "twenty zero", "two hundred three hundred" and
# "thousand ten hundred".
_MALFORMED_CARDINAL = re.compile(
    rf" zero|hundred(?: (?!{_LARGE_SCALE})\w+)* hundred"
    rf"|(?:{_LARGE_SCALE})(?: and)? hundred"
    rf"|thousand(?: and)? (?:ten|eleven|twelve|{_TEENS}|{_TENS}(?: \w+)?) hundred"
)
_LEADING_ZEROS = re.compile(r"^(?:zero )+")

_TENS_WORDS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
# Replacements for the words that number-parser does not know.
_STANDARD_SPELLINGS = frozendict(
    a="one", an="one", o="zero", oh="zero", nought="zero", fourty="forty", k="thousand"
)
_IRREGULAR_DENOMINATORS = frozendict(half=2, halves=2, quarter=4, quarters=4)


def replace_number_words(text: str) -> str:
    """Return normalized `text` with its number words as digits: "three quarters" becomes "3/4".

    Raises ParseError if the words are misspelled or do not form one number.
    """
    if not _ANY_NUMBER_WORD.search(text):
        return text
    for word in _WORD_BEFORE_DIGIT.findall(text):
        if any(OSA.distance(word, tens_word) == 1 for tens_word in _TENS_WORDS):
            raise ParseError(ParseErrorCode.TYPO)  # "twnety five" must not become 5
    text = _FRACTION_OF_SCALE.sub(_replace_fraction_of_scale, text)
    if _SPLIT_SCALED_NUMERAL.search(text):
        raise ParseError(ParseErrorCode.SPLIT_NUMBER)
    text = _ORDINAL_DIVISOR.sub(r"\1", text).replace(" of a percent", " of 1 percent")
    if "point" in text or "dot" in text:
        text = _DECIMAL.sub(_replace_decimal, text)
    text = _SCALED_NUMERAL.sub(_replace_scaled_numeral, _PLURAL_SCALE.sub(r"\1", text))
    text = _FRACTION.sub(_replace_fraction, text)
    text = _ONE_AS_NUMBER.sub("1", text)
    text = _INTEGER.sub(_replace_integer, text)
    text = _SCALED_NUMERAL.sub(_replace_scaled_numeral, text)  # "two lakh" is "2 lakh" by now
    return _BELOW_ZERO.sub(r"-\1 ", _MIXED_NUMBER.sub(_replace_mixed_number, text))


@lru_cache(maxsize=256)  # number-parser rebuilds its vocabulary on every call
def _parse_cardinal(text: str) -> int:
    """Return the value of `text`, which is digits or the words of one integer."""
    if text.isdecimal():
        return int(text)
    words = (_STANDARD_SPELLINGS.get(word, word) for word in text.replace("-", " ").split())
    phrase = _LEADING_ZEROS.sub("", " ".join(words))
    value: int | None = number_parser.parse_number(phrase, language="en")
    if value is None or _MALFORMED_CARDINAL.search(phrase):
        raise ParseError(ParseErrorCode.SPLIT_NUMBER)
    return value


@cache
def _parse_denominator(word: str) -> int:
    """Return the value of a word that matches `_DENOMINATOR`."""
    if word in _IRREGULAR_DENOMINATORS:
        return _IRREGULAR_DENOMINATORS[word]
    return int(number_parser.parse_ordinal(word.removesuffix("s"), language="en"))


def _replace_integer(match: re.Match[str]) -> str:
    return match[0] if match[0] == "one" else str(_parse_cardinal(match[0]))


def _replace_decimal(match: re.Match[str]) -> str:
    fractional_part = "".join(
        group if group.isdecimal() else str(_parse_cardinal(group))
        for group in _DECIMAL_DIGIT_GROUP.findall(match[2])
    )
    return f"{_parse_cardinal(match[1] or '0')}.{fractional_part}"


def _replace_fraction(match: re.Match[str]) -> str:
    numerator, denominator = match[1] or "a", match[2] or "half"
    if numerator.endswith("ty") and not denominator.endswith("s"):
        raise ParseError(ParseErrorCode.MODIFYING_WORD)  # "twenty-fifth" is not twenty fifths
    return f"{_parse_cardinal(numerator)}/{_parse_denominator(denominator)}"


def _replace_fraction_of_scale(match: re.Match[str]) -> str:
    return f"{_parse_cardinal(match[1] or '0') + 1 / _parse_denominator(match[2])} "


def _replace_scaled_numeral(match: re.Match[str]) -> str:
    multiplier = 1 if match[1].isalpha() else float(match[1])
    scale = _OTHER_SCALES.get(match[2].removesuffix("s")) or _parse_cardinal(match[2])
    return match[0] if match[2] == "k" and multiplier < 1 else f"{multiplier * scale:.15g}"


def _replace_mixed_number(match: re.Match[str]) -> str:
    integer, unit, fraction = match.groups("")
    return (
        f"{integer} {fraction}{unit}"
        if not unit or correct_spelling(unit.strip()) in UNITS
        else match[0]
    )
