import subprocess
import sys

import pytest
from msgspec.structs import replace
from sympy import Rational

from content.grammar.errors import ParseErrorCode
from content.quantity_types import QuantityType
from dialogs.parsing.numbers import parse_answer_numbers, parse_numbers
from dialogs.parsing.types import ParsedNumber, ParseFailure
from tests.dialogs.parsing.reply_corpus import (
    load_replies,
    parse_offered_values,
    parse_reply_values,
)


@pytest.mark.parametrize("reply", load_replies(), ids=lambda reply: reply.category)
def test_model_labelled_reply(reply):
    assert reply.matches(parse_reply_values(reply)), parse_numbers(reply.text, reply.quantity_type)
    if reply.expected_offer:
        assert reply.matches_offer(parse_offered_values(reply))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.2450", ParsedNumber(Rational(49, 200), 4)),
        ("45", ParsedNumber(Rational(45), 0)),
        ("27%", ParsedNumber(Rational(27, 100), 2, is_percent=True)),
        ("24,5 percent", ParsedNumber(Rational(49, 200), 3, is_percent=True)),
        ("7.9e-2", ParsedNumber(Rational(79, 1000), 3)),
        ("3.22 x 10⁻¹", ParsedNumber(Rational(322, 1000), 3)),
        ("3/11", ParsedNumber(Rational(3, 11), None)),
        ("three in eleven", ParsedNumber(Rational(3, 11), None)),
        ("0.075/0.275", ParsedNumber(Rational(3, 11), None, is_expression=True)),
        ("1-0.678", ParsedNumber(Rational(322, 1000), None, is_expression=True)),
        ("sqrt(9/16)", ParsedNumber(Rational(3, 4), None, is_expression=True)),
        ("0.048/0.064 = 0.75", ParsedNumber(Rational(3, 4), 2)),
        ("0.273 (3/11)", ParsedNumber(Rational(3, 11), None)),
    ],
)
def test_value_and_notation(text, expected):
    (number,) = parse_numbers(text, QuantityType.PROBABILITY)
    assert replace(number, expression=None) == expected


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("sd=1.87, mean=45.18", ["sd", "mean"]),
        ("good 0.245 poor 0.223", ["good", "poor"]),
        ("0.245 good 0.223 poor", ["good", "poor"]),
        ("0.223 for poor and 0.245 for good", ["poor", "good"]),
        ("Poor\n0.223\nGood\n0.245", ["poor", "good"]),
        ("test 2: 87.9%, test 1: 32.2%", ["test 2", "test 1"]),
        ("P(poor) = 0.0277/0.124 = 0.223", ["p(poor)"]),
        ("1.87 sd", ["sd"]),
        ("line A 0.2, other lines 0.8", ["line a", "other lines"]),
        ("first 0.322, 2nd 0.879", ["first", "second"]),
        ("1) 0.322 2) 0.879", ["1", "2"]),
        ("45.18 ± 1.87", ["", "sd"]),
        ("mean 45.18, sd 1.78, sorry sd 1.87", ["mean", "sd"]),
        ("I think it's 0.322", [""]),
    ],
)
def test_labels(text, labels):
    assert [number.label for number in parse_numbers(text, QuantityType.REAL)] == labels


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", ParseErrorCode.NO_NUMBER),
        ("idk", ParseErrorCode.NO_NUMBER),
        ("which one do you mean", ParseErrorCode.NO_NUMBER),
        ("why is it 0.06?", ParseErrorCode.QUESTION),
        ("0.3 or 0.4", ParseErrorCode.MULTIPLE_CANDIDATES),
        ("0.2-0.3", ParseErrorCode.RANGE),
        ("3 over 3 + 8", ParseErrorCode.AMBIGUOUS_GROUPING),
        ("300/11%", ParseErrorCode.AMBIGUOUS_GROUPING),
        ("sqrt 1/0.28", ParseErrorCode.AMBIGUOUS_GROUPING),
        ("0.2(27)", ParseErrorCode.AMBIGUOUS_GROUPING),
        ("0.3\n+0.2", ParseErrorCode.AMBIGUOUS_GROUPING),
        ("twice 0.322", ParseErrorCode.MODIFYING_WORD),
        ("more than 0.5", ParseErrorCode.RANGE),
        ("0.03 is wrong", ParseErrorCode.NEGATION),
        ("45:11", ParseErrorCode.ODDS),
        ("twenty-fifth", ParseErrorCode.MODIFYING_WORD),
        ("1 ,5", ParseErrorCode.SPLIT_NUMBER),
        ("twnety five percent", ParseErrorCode.TYPO),
        ("0.6 0.08/0.064", ParseErrorCode.INVALID_SYNTAX),
        ("0.048/(0.6)(0.08)", ParseErrorCode.INVALID_SYNTAX),
        ("not 0.75", ParseErrorCode.NEGATION),
        ("3:11", ParseErrorCode.ODDS),
        ("45.5 min, 11.5 sec", ParseErrorCode.MIXED_UNITS),
        ("0.2r5", ParseErrorCode.TYPO),
        ("0.3.22", ParseErrorCode.TYPO),
        ("12,34,567", ParseErrorCode.TYPO),
        ("(0.3", ParseErrorCode.UNBALANCED_BRACKETS),
        ("sin(1)", ParseErrorCode.UNKNOWN_SYMBOL),
        ("3/0", ParseErrorCode.DIVISION_BY_ZERO),
        ("sqrt(-1)", ParseErrorCode.NOT_REAL),
        ("9^9^9^9", ParseErrorCode.OVERFLOW),
        ("C(10^9,5*10^8)", ParseErrorCode.OVERFLOW),
        ("1e999999", ParseErrorCode.OVERFLOW),
        ("10^400", ParseErrorCode.OVERFLOW),
        ("9" * 4096, ParseErrorCode.OVERFLOW),
        ("(" * 100 + "1" + ")" * 100, ParseErrorCode.TOO_LONG),
        ("1^" * 126 + "1", ParseErrorCode.TOO_LONG),
        ("0.5" + " " * 4096, ParseErrorCode.TOO_LONG),
    ],
    ids=lambda value: str(value)[:20],
)
def test_failure_code(text, code):
    assert parse_numbers(text, QuantityType.PROBABILITY).code is code


@pytest.mark.parametrize(
    ("text", "quantity_type", "alternatives"),
    [
        ("1,874", QuantityType.REAL, ("1.874", "1874")),
        ("45, 18", QuantityType.REAL, ("45.18", "45; 18")),
        ("2.760", QuantityType.COUNT, ("2.76", "2760")),
        ("2.761", QuantityType.COUNT, ("2.7610", "2761")),
        ("276 582", QuantityType.COUNT, ("276582", "276; 582")),
    ],
)
def test_alternatives_are_unambiguous(text, quantity_type, alternatives):
    assert parse_numbers(text, quantity_type).alternatives == alternatives
    results = {parse_numbers(alternative, quantity_type) for alternative in alternatives}
    assert len(results) == 2
    assert not any(isinstance(result, ParseFailure) for result in results)


def test_comma_depends_on_quantity_type():
    assert parse_numbers("1,250", QuantityType.PROBABILITY)[0].value == Rational(5, 4)
    assert parse_numbers("1,250", QuantityType.COUNT)[0].value == 1250


@pytest.mark.parametrize("quantity_type", [QuantityType.REAL, QuantityType.POSITIVE])
def test_measurement_with_spaced_minus_is_ambiguous(quantity_type):
    assert parse_numbers("- 5", quantity_type).code is ParseErrorCode.AMBIGUOUS_SIGN


@pytest.mark.parametrize("quantity_type", QuantityType)
@pytest.mark.parametrize("text", ["45", "007", ".5", "2.760", "24.5%", "3/11", "1.000/3", "3/0"])
def test_bare_number_matches_full_parse(text, quantity_type):
    assert parse_numbers(text, quantity_type) == parse_numbers(f" {text}", quantity_type)


def test_answer_may_be_binomial_term():
    (number,) = parse_answer_numbers("1 of 2 at 50%", QuantityType.PROBABILITY)
    assert number == ParsedNumber(Rational(1, 2), None, is_expression=True)


def test_negligible_binomial_term_is_zero():
    (number,) = parse_answer_numbers("3 of 100000 at 50%", QuantityType.PROBABILITY)
    assert number.value == 0


def test_import_loads_no_large_library():
    modules = ("numbers", "calculator", "choices", "datetimes")
    libraries = {"sympy", "lark", "rapidfuzz", "number_parser", "dateparser", "scipy"}
    imports = ", ".join(f"dialogs.parsing.{module}" for module in modules)
    code = f"import sys, {imports}; print({libraries} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(("text", "expected"), [("e^-2*2^3/3!", 0.180447), ("2^2/12!", 1 / 3)])
def test_final_exclamation_mark_is_a_factorial_only_in_a_poisson_term(text, expected):
    (number,) = parse_numbers(text, QuantityType.PROBABILITY)
    assert float(number.value) == pytest.approx(expected, abs=1e-6)
