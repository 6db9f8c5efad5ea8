"""Messages that are expensive to parse. Tests check their results, and the benchmark times them."""

import sys
from itertools import product

from dialogs.parsing.normalization import MAX_MESSAGE_LENGTH
from dialogs.parsing.tokenizer import MAX_BRACKET_DEPTH, MAX_POWER_COUNT, MAX_TOKEN_COUNT

CHOICE_LABELS = ("Prior", "Likelihood", "Posterior", "Evidence")

_EXTREME_VALUES = (
    *("9^9^9^9", "C(10^9,5*10^8)", "1e999999", "999999999!", "0.5^-999999999"),
    "betabinomial(1e9, 0.5, 3) between 9 and 1e8 + betabinomial(20000, 0.5, 3) quantile 0.3",
    "t(1) above gammapoisson(3, 1, 40) + t(2) above gammapoisson(2, 1, 40)",
    *("3 of 1000000 at 99%", "at most 480000 of 1000000 at 50%"),
)
_FRAGMENTS = (
    *("9", "9^", "9!", "9,", "9.", "1 ", "1,000,", "(", "(1)", "((((1))))*", "-", "*", "**1", "_"),
    *("0.7^0.3*", "99999!/", "C(999999,400000)/", "ln(7)+", "exp(", "√", "1/7+", "1/3=", "0.3 no "),
    *("binom(3,999,0.1)+", "1e199*", "0.9999999^999999999*", "7" * 59 + "/", "1 in ", "0.5 (1/2) "),
    *("a", "a ", "a-", "one ", "two hundred and ", "point one ", "third ", "not ", "the ", "of "),
    *("p(", "p(a", "1) ", "\\frac{", "\\frac{1}{", "{", "\\text{", " ", "\n", ".", "=", "?", ":)"),
    *("²", "½", "ﷺ", "💯", "≠", "٣", "\u200b", "000 ", "all but ", "1-2 ", "prior ", "postrior,"),
    *(
        "t(",
        "pnorm(",
        "t(1)",
        "t(1) above ",
        "qt(0.3,2)+",
        "beta(2,3) above beta(3,1)+",
        "pbeta(1,",
    ),
    *("zorps ", "not sure ", "odds that ", "~~", "'", "0.27 recurring ", "1:", "2*10-1+", "1̅"),
)
# Each is repeated with a different number, so that sympy's cache cannot share the nodes.
_TERM_TEMPLATES = (
    *(
        "{}/",
        "{},000/",
        "{}-",
        "1.{}^",
        "{}%*",
        "{}!/",
        "{}c2+",
        "9{0}c3{0}+",
        "√{}-",
        "ln {}*",
        "log2({})-",
    ),
    *("{}.123456789012 recurring+", "0.{} given xs is ", "a{}: 0.5, "),
    *("exp(0.{})/", "{}/7-1/3+2/9=", "{}/7 + 1/3\n"),
)
_DIGIT_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine")
_TENS_WORDS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")


def generate_repetitive_messages():
    """Yield each fragment repeated up to the length limit, and to just within the other limits."""
    yield from _EXTREME_VALUES
    for fragment in _FRAGMENTS:
        max_count = (MAX_MESSAGE_LENGTH - 8) // len(fragment)
        for count in (25, 55, 120, 240, 990 // len(fragment), max_count):
            yield f"{fragment * count}1"[:MAX_MESSAGE_LENGTH]
            yield f"0.5 {fragment * count}x"[:MAX_MESSAGE_LENGTH]


def generate_large_tree_messages():
    """Yield calculations whose trees are as deep, as wide or as costly to cache as possible."""
    depth = MAX_TOKEN_COUNT - 5
    yield "-" * depth + "1"
    yield "ln(" * MAX_BRACKET_DEPTH + "9" + ")!" * MAX_BRACKET_DEPTH + "*2"
    tower = "".join(f"1.{100 + index}^" for index in range(MAX_POWER_COUNT))
    yield tower + "1" + "".join(f"/{170 + index}!" for index in range(80)) + "*2(2)"
    yield tower + "1" + "".join(f"+9{index}c3{index}" for index in range(100, 160)) + "(2)"
    for opening in ("1-1/(", "sqrt(2+", "ln(9+", "2(3)(", "exp(-"):
        yield opening * MAX_BRACKET_DEPTH + "2" + ")" * MAX_BRACKET_DEPTH
    for template, count in product(_TERM_TEMPLATES, (55, 98, 123, 164, 247)):
        for start, ending in ((170, "1"), (161, "1(2)")):
            yield "".join(map(template.format, range(start, start + count))) + ending
    # Python gives these integers the same hash.
    colliding_integers = [1 + index * sys.hash_info.modulus for index in range(1, 161)]
    for integer in colliding_integers[:4]:
        yield "-" * depth + str(integer)
    yield "-".join(map(str, colliding_integers))


def generate_number_word_messages():
    """Yield sums of distinct spelled-out numbers, none of which is cached."""
    phrases = [f"{tens} {digit}" for tens, digit in product(_TENS_WORDS, _DIGIT_WORDS)]
    for multiplier, scale in product(_DIGIT_WORDS + _TENS_WORDS, ("hundred", "million", "billion")):
        phrases.append(f"{multiplier} {scale}")
    phrases += [
        f"{scale} {digit}" for scale, digit in product(("hundred", "million"), _DIGIT_WORDS)
    ]
    phrases += [f"zero {phrase}" for phrase in phrases]
    yield "+".join(phrases[:248])
    yield "+".join(phrases).replace(" ", "-")[:MAX_MESSAGE_LENGTH]
