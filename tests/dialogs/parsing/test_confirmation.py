"""A message is graded only if every token is accounted for. Otherwise a value may be offered."""

import random
import re

import pytest
from sympy import Rational

from content.grammar.errors import ParseErrorCode
from content.quantity_types import QuantityType
from dialogs.parsing.calculator import evaluate_calculator_input
from dialogs.parsing.confirmation import MAX_OFFER_BYTES
from dialogs.parsing.english.lexicon import RESERVED_WORDS, split_words
from dialogs.parsing.english.vocabulary import CONNECTIVES, THIRD_PARTIES
from dialogs.parsing.numbers import parse_numbers
from dialogs.parsing.types import ParseFailure
from tests.dialogs.parsing.reply_corpus import load_replies

PROBABILITY, REAL, COUNT = QuantityType.PROBABILITY, QuantityType.REAL, QuantityType.COUNT
UNKNOWN_WORDS = ("zorp", "blargs", "не", "qux")
INSERTED_CHARACTERS = '#@_§jzл\\?"😀'


def parse_values(text, quantity_type=PROBABILITY, context=""):
    """Return the graded values, or None if the message is not graded."""
    result = parse_numbers(text, quantity_type, split_words(context))
    return None if isinstance(result, ParseFailure) else [number.value for number in result]


@pytest.fixture(scope="module")
def graded_replies():
    return [reply for reply in load_replies() if reply.expected_values and len(reply.text) < 150]


@pytest.mark.parametrize(
    ("text", "quantity_type", "offer"),
    [
        ("the handout has 0.25 for guessing", PROBABILITY, "0.25"),
        ("no es 0,750", PROBABILITY, "0.750"),
        ("That is 100% correct", PROBABILITY, "100%"),
        ("zorp 24,50 percent", PROBABILITY, "24.50%"),
        ("zorp 48 out of 64", PROBABILITY, "3/4"),
        ("zorp 7.9e-30", PROBABILITY, "7.9e-30"),
        ("0.27 repeated", PROBABILITY, "3/11"),
        ("0.97 (0.06)", PROBABILITY, "291/5000"),
        ("7.9×10−2", REAL, "0.079"),
        ("14.4 below freezing", REAL, "-14.4"),
        ("mean - 14.4", REAL, "14.4"),
        ("zorp sqrt(2)", REAL, "1.414213562"),
        ("sd 1.87, mean 45.18, zorp", REAL, "sd=1.87; mean=45.18"),
        ("zorp 2,760", COUNT, "2760"),
    ],
)
def test_offer_keeps_precision_and_labels(text, quantity_type, offer):
    assert parse_numbers(text, quantity_type) == ParseFailure(ParseErrorCode.UNCONFIRMED, (offer,))


def test_offer_is_short_and_needs_no_confirmation(graded_replies):
    offer_count = 0
    for reply in graded_replies[::3]:
        result = parse_numbers(f"{reply.text}\nzorp", reply.quantity_type)
        if isinstance(result, ParseFailure) and result.code is ParseErrorCode.UNCONFIRMED:
            (offer,) = result.alternatives
            assert len(offer.encode()) <= MAX_OFFER_BYTES
            values = parse_values(offer, reply.quantity_type)
            assert list(map(float, values)) == pytest.approx(reply.expected_values), reply.text
            offer_count += 1
    assert offer_count > 500


@pytest.mark.parametrize("text", ["0.2q73", "3/1#1", "l.87", "0.2😀5", "1O", "0.2m5", "4'5"])
def test_typo_is_not_offered(text):
    assert parse_numbers(text, REAL) == ParseFailure(ParseErrorCode.TYPO)


@pytest.mark.parametrize(
    ("text", "quantity_type", "context"),
    [
        ("Acme 0.245", PROBABILITY, "acme"),
        ("Acme 0.245 Globex 0.223", PROBABILITY, "acme globex"),
        ("I think Acme's is 0.245", PROBABILITY, "acme"),
        ("3 bison out of 11", PROBABILITY, "bison"),
        ("45 furlong", REAL, "furlong"),
    ],
)
def test_story_word_is_label_or_unit(text, quantity_type, context):
    assert parse_values(text, quantity_type) is None
    assert parse_values(text, quantity_type, context)


@pytest.mark.parametrize("template", ["{} 14.4", "14.4 {}"])
def test_story_word_does_not_hide_reserved_word(template):
    for word in RESERVED_WORDS - {"plus"}:
        text = template.format(word)
        assert parse_values(text, REAL, word) != [Rational("14.4")], text


def test_quoted_story_is_not_graded():
    context = "the scanner catches of"
    assert parse_values("the scanner catches 92%", context=context) is None
    assert parse_values("use 0.06", context="use") is None
    assert parse_values("sensitivity 92%", context=context) is None


@pytest.mark.parametrize(
    ("text", "context", "expected"),
    [
        ("posterior 0.641, sensitivity 0.5", "", ["0.641"]),
        ("sensitivity 0.5, posterior 0.641", "", ["0.641"]),
        ("sensitivity 0.5, false positive 0.06", "", None),
        ("total 0.064, posterior 0.75", "total", ["0.064", "0.75"]),
        ("total 0.064, so 0.75", "total", None),
        ("prior 0.6, posterior 0.75", "total", None),
    ],
)
def test_input_is_dropped_only_if_not_asked_for(text, context, expected):
    assert parse_values(text, context=context) == (expected and list(map(Rational, expected)))


def assert_values_unchanged(reply, text):
    values = parse_values(text, reply.quantity_type)
    assert values is None or reply.matches(list(map(float, values))), text


def test_unknown_word_never_changes_value(graded_replies):
    generator = random.Random(1)
    for reply in graded_replies:
        text = f" {reply.text} "
        index = generator.choice([match.start() for match in re.finditer(r"\s", text)])
        word = generator.choice(UNKNOWN_WORDS)
        assert_values_unchanged(reply, f"{text[:index]} {word}{text[index:]}")


def test_inserted_character_never_changes_value(graded_replies):
    generator = random.Random(1)
    for reply in graded_replies:
        index, character = (
            generator.randint(0, len(reply.text)),
            generator.choice(INSERTED_CHARACTERS),
        )
        assert_values_unchanged(reply, reply.text[:index] + character + reply.text[index:])


@pytest.mark.parametrize(
    ("text", "quantity_type"),
    [
        ("q10 000", COUNT),
        ("h7 000", COUNT),
        ("5 blargs K", COUNT),
        ("one ~minus 0.727", PROBABILITY),
        ("half~ of 300", COUNT),
        ("22 per? cent", PROBABILITY),
        ("0.9(~95%)", PROBABILITY),
        ("-s19,5", REAL),
        ("0.xx", PROBABILITY),
    ],
)
def test_interrupted_number_is_not_graded(text, quantity_type):
    assert parse_values(text, quantity_type) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.2 and 0.3 makes 0.5", ["0.5"]),
        ("A is 0.2, B is 0.3 and C is 0.5", ["0.2", "0.3", "0.5"]),
        ("odds are 3 to 1 so 0.75", ["0.75"]),
        ("odds are 3 to 1 so 0.6", None),
        ("the book says 0.2 and 0.3 makes 0.5", None),
        ("why 0.2 and 0.3 makes 0.5", None),
    ],
)
def test_worded_working_must_agree_with_its_result(text, expected):
    assert parse_values(text) == (expected and list(map(Rational, expected)))


@pytest.mark.parametrize("template", ["my {} got 0.37", "the {} has 0.37", "{} ended up with 0.37"])
def test_third_party_value_is_not_graded(template):
    for word in THIRD_PARTIES - CONNECTIVES:
        assert parse_values(template.format(word)) is None, word


def test_implicit_product_equals_calculator_result():
    generator = random.Random(1)
    for _ in range(300):
        left, right = generator.randint(1, 9), generator.randint(1, 9)
        first = generator.choice([f"0.{left}", f"{left}0%", f"({left}/10)", f"(1-0.{10 - left})"])
        second = generator.choice([f"0.{right}", f"{right}0%", f"{right}/10", f"1-0.{10 - right}"])
        text, product = f"{first}({second})", Rational(left * right, 100)
        assert parse_values(text) == [evaluate_calculator_input(text).value] == [product], text
