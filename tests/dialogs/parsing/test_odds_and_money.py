"""Replies to a question for odds or for money."""

from fractions import Fraction

import pytest

from content.grammar.errors import ParseErrorCode
from content.quantity_types import QuantityType
from dialogs.parsing.numbers import is_plain_quantity, parse_numbers
from dialogs.parsing.statements.chains import parse_working
from dialogs.parsing.types import ParseFailure

ODDS_BY_VALUE = {
    "3": [
        "3:1",
        "3 : 1",
        "3 to 1",
        "3-to-1",
        "three to one",
        "3∶1",
        "3 to 1 on",
        "3 to 1 in favour",
    ],
    "3/7": [
        *("7 to 3 against", "7-3 against", "7/3 against", "seven to three against"),
        *("7:3 (against)", "the odds against are 7:3", "3 for, 7 against"),
    ],
    "3/17": [
        *("3/17", "15%:85%", "0.15 to 0.85", "0.15 : 1-0.15", "15:85 = 3:17", "0.176 (3:17)"),
        *("I think the odds are 3 to 17?", "17:3, no wait 3:17"),
    ],
    "1": ["evens", "even odds", "50-50", "equally likely"],
    "4": ["4x", "4×", "x4", "4-fold", "4 times as likely", "four times more likely", "LR = 4"],
    "1/4": ["4 times less likely", "4 against", "1/5 : 4/5"],
    "2": ["twice as likely as not"],
    "4/9": [
        "1:9 x 4",
        "4 x 1:9",
        "1:9 * 4:1",
        "0.1*4 : 0.9*1",
        "prior odds 1:9, posterior odds 4:9",
    ],
    "441": ["9:1 / 1:49", "9:1 * 7:1 / 1:7"],
    "2000": ["2,000", "2,000 to 1"],
}
AMOUNTS_BY_VALUE = {
    "30": [
        "£30",
        "30 pounds",
        "30€",
        "US$30",
        "USD 30",
        "thirty quid",
        "0.06 x £500",
        "6% of £500",
    ],
    "266.67": ["$266.67", "266,67 €"],
    "0.45": ["45p", "45 cents", "45¢", "forty-five pence"],
    "2.5": ["£2.50p", "2 pounds 50", "2 dollars and 50 cents"],
    "1200": ["1.2k", "£1.2k", "1,200", "£1,200"],
    "1200000": ["£1.2m"],
    "-8": ["-£8", "−£8", "£-8", "minus £8", "£0 - £8 = -£8"],
    "0": ["nothing", "£0"],
}


@pytest.mark.parametrize(
    ("quantity_type", "text", "expected"),
    [
        (quantity_type, text, Fraction(value))
        for quantity_type, table in (
            (QuantityType.ODDS, ODDS_BY_VALUE),
            (QuantityType.MONEY, AMOUNTS_BY_VALUE),
        )
        for value, texts in table.items()
        for text in texts
    ],
)
def test_parse_numbers_returns_one_value(quantity_type, text, expected):
    assert [number.value for number in parse_numbers(text, quantity_type)] == [expected]


@pytest.mark.parametrize(
    ("quantity_type", "text", "expected_code"),
    [
        (QuantityType.ODDS, "1:2:3", ParseErrorCode.ODDS),
        (QuantityType.ODDS, "3-1", ParseErrorCode.UNCONFIRMED),
        (QuantityType.ODDS, "3:1 or 4:1", ParseErrorCode.MULTIPLE_CANDIDATES),
        (QuantityType.ODDS, "not 3:1", ParseErrorCode.NEGATION),
        (QuantityType.ODDS, "between 3:1 and 4:1", ParseErrorCode.RANGE),
        (QuantityType.ODDS, "8 to 1 against a passer-by", ParseErrorCode.MODIFYING_WORD),
        (QuantityType.ODDS, "1:0", ParseErrorCode.DIVISION_BY_ZERO),
        (QuantityType.ODDS, "%:1", ParseErrorCode.INVALID_SYNTAX),
        (QuantityType.MONEY, "£30-£45", ParseErrorCode.RANGE),
        (QuantityType.MONEY, "£30, 45", ParseErrorCode.SPLIT_NUMBER),
        (QuantityType.MONEY, "£" * 5000, ParseErrorCode.TOO_LONG),
        (QuantityType.PROBABILITY, "3 to 7", ParseErrorCode.ODDS),
        (QuantityType.PROBABILITY, "3:7", ParseErrorCode.ODDS),
        (QuantityType.PROBABILITY, "evens", ParseErrorCode.NO_NUMBER),
        (QuantityType.REAL, "45p", ParseErrorCode.TYPO),
        (QuantityType.REAL, "1,200", ParseErrorCode.AMBIGUOUS_SEPARATOR),
    ],
    ids=lambda value: str(value)[:30],
)
def test_parse_numbers_rejects_ambiguous_text(quantity_type, text, expected_code):
    failure = parse_numbers(text, quantity_type)

    assert isinstance(failure, ParseFailure)
    assert failure.code is expected_code


def test_decimal_odds_to_one_keep_their_places():
    (number,) = parse_numbers("0.18 to 1", QuantityType.ODDS)

    assert number.decimal_places == 2


@pytest.mark.parametrize(
    ("text", "quantity_type", "expected"),
    [
        ("evens", QuantityType.ODDS, True),
        ("7 to 3 against", QuantityType.ODDS, True),
        ("30 pounds", QuantityType.MONEY, True),
        ("prior odds 1:9", QuantityType.ODDS, False),
        ("30 pounds", QuantityType.REAL, False),
    ],
)
def test_is_plain_quantity(text, quantity_type, expected):
    assert is_plain_quantity(text, quantity_type) is expected


@pytest.mark.parametrize(
    ("text", "options", "expected_values"),
    [
        ("1 to 9 times 4 = 4 to 9", {"has_odds": True}, ["4/9", "4/9"]),
        ("1 - 0.2 : 0.2 = 4", {"has_odds": True}, ["4", "4"]),
        ("38 + 9 : 2 = 42.5", {}, ["42.5", "42.5"]),
        ("0.5 * 90p = £0.45", {"has_money": True}, ["0.45", "0.45"]),
    ],
)
def test_parse_working_reads_odds_and_money(text, options, expected_values):
    (statement,) = parse_working(text, **options).statements

    assert [side.number.value for side in statement.sides] == list(map(Fraction, expected_values))
