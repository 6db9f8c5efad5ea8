import math
import operator
import re
from fractions import Fraction
from typing import NamedTuple

import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from content.grammar.errors import ParseErrorCode
from content.grammar.evaluation import evaluate_expression
from content.quantity_types import QuantityType
from dialogs.parsing.calculator import evaluate_calculator_input
from dialogs.parsing.choices import find_fuzzy_match, parse_choice, parse_choices
from dialogs.parsing.numbers import parse_numbers
from dialogs.parsing.statements.chains import parse_working
from dialogs.parsing.types import QUANTITY_TYPES_BY_NAME, ParseFailure
from tests.dialogs.parsing.worst_case_messages import (
    CHOICE_LABELS,
    generate_large_tree_messages,
    generate_number_word_messages,
    generate_repetitive_messages,
)

seeded = settings(derandomize=True, deadline=None, max_examples=300, database=None)

# Precedence levels, from the loosest binding to the tightest.
SUM, PRODUCT, POWER, ATOM = range(4)
OPERATIONS = [
    (operator.add, SUM, ["+", " + ", " plus "]),
    (operator.sub, SUM, ["-", " - ", " − "]),
    (operator.mul, PRODUCT, ["*", " × ", " x ", " times "]),
    (operator.truediv, PRODUCT, ["/", " ÷ ", " divided by "]),
]
FRAGMENTS = [
    *"0123456789.,+-*/^%!=()[]{}:;?~<|&'\n ±√²½·→$\\_",
    *("0.3", "1,000", " 2 ", " or ", " not ", " of ", " in ", " out of ", " so ", "e", "x", "C("),
    *(" one ", " half ", " point ", " hundred ", "sqrt", "binom(", "ln ", "P(a)", " sd ", " min "),
    *(" sorry ", " because ", " the ", " with ", " test 1", "1) ", " at ", " squared", " and "),
]


class GeneratedCalculation(NamedTuple):
    text: str
    value: Fraction | None  # None if it divides by zero
    precedence: int

    def format_operand(self, min_precedence):
        return self.text if self.precedence >= min_precedence else f"({self.text})"


@st.composite
def rational_calculations(draw, depth=3):
    """Generate a calculation with as few brackets as precedence allows, and its exact value."""
    if not depth or draw(st.integers(0, 4)) == 0:
        hundredths = draw(st.integers(0, 9999))
        text = f"{hundredths // 100}{draw(st.sampled_from('.,'))}{hundredths % 100:02}"
        return GeneratedCalculation(text, Fraction(hundredths, 100), ATOM)
    left = draw(rational_calculations(depth - 1))
    if draw(st.integers(0, 4)) == 0:
        exponent = draw(st.integers(1, 3))
        value = None if left.value is None else left.value**exponent
        return GeneratedCalculation(f"{left.format_operand(ATOM)}^{exponent}", value, POWER)
    right = draw(rational_calculations(depth - 1))
    operation, precedence, spellings = draw(st.sampled_from(OPERATIONS))
    spelling = draw(st.sampled_from(spellings))
    text = left.format_operand(precedence) + spelling + right.format_operand(precedence + 1)
    if None in (left.value, right.value) or (operation is operator.truediv and not right.value):
        return GeneratedCalculation(text, None, precedence)
    return GeneratedCalculation(text, operation(left.value, right.value), precedence)


def combine_operands(operands):
    templates = st.sampled_from(
        [
            *("({} + {})", "({} - {})", "({} * {})", "({} / {})", "({})({})", "(-{})", "({})%"),
            *("({})^2", "({})^-1", "({})^0.3", "sqrt({})", "exp(-({})^2)", "ln({})", "log2({})"),
        ]
    )
    return st.builds(str.format, templates, operands, operands)


# Small enough for sympy to evaluate.
real_calculations = st.recursive(
    st.sampled_from(["1", "2", "7", "0.25", "0.98", "8%", "pi", "factorial(5)", "c(9, 4)"]),
    combine_operands,
    max_leaves=8,
)


@seeded
@given(rational_calculations())
def test_grammar_matches_direct_evaluation(calculation):
    calculator_result = evaluate_calculator_input(calculation.text)
    answers = parse_numbers(calculation.text, QuantityType.REAL)
    if calculation.value is None:
        assert calculator_result == answers == ParseFailure(ParseErrorCode.DIVISION_BY_ZERO)
        return
    assert calculator_result.value == calculation.value
    if answers == ParseFailure(ParseErrorCode.RANGE):
        assert calculation.value < 0
    else:
        (answer,) = answers
        assert answer.value == answer.expression.doit() == calculation.value


@seeded
@given(real_calculations)
def test_evaluator_matches_sympy(text):
    statements = parse_working(f"= 1 * {text}").statements
    assume(statements)
    side = statements[0].sides[0].number
    expected = side.expression.doit().evalf(50)
    assert abs(side.value - expected) <= abs(expected) * sympy.Float("1e-28") + sympy.Float("1e-35")


@seeded
@given(
    st.lists(
        st.lists(rational_calculations(depth=2), min_size=1, max_size=3), min_size=1, max_size=4
    )
)
def test_working_has_every_side_of_every_line(equations):
    text = "\n".join(" = ".join(side.text for side in sides) for sides in equations)
    assume(all(side.value is not None for sides in equations for side in sides))
    # Spacing shows the grouping in "1 ÷ 2+3", and "0.2 - 0.3" is an interval.
    text = re.sub(r"[^=\n]+", lambda side: f"({side[0].strip()})", text)
    statements = parse_working(text).statements
    assert [[(s.line_number, s.number.value) for s in each.sides] for each in statements] == [
        [(number, side.value) for side in sides] for number, sides in enumerate(equations, 1)
    ]


@seeded
@given(
    st.integers(0, 999),
    st.sampled_from(["0.{:03}", ".{:03}", "0,{:03}", "{}/1000", "{} in 1,000", "{}e-3"]),
    st.sampled_from(["{}", "I think it's {}?", "P(A|B) = {}", "0.9, no wait {}", "**{}** 🙂"]),
)
def test_surrounding_words_preserve_value(thousandths, number_template, sentence_template):
    text = sentence_template.format(number_template.format(thousandths))
    (number,) = parse_numbers(text, QuantityType.PROBABILITY)
    assert number.value * 1000 == thousandths


def assert_valid_number(number):
    if not isinstance(number, ParseFailure):
        assert math.isfinite(number.value.p / number.value.q)
        assert evaluate_expression(number.expression) == Fraction(number.value.p, number.value.q)


def assert_valid_results(text):
    """Assert that every parser returns a usable result or a failure, and raises nothing."""
    for quantity_type in QUANTITY_TYPES_BY_NAME.values():
        answers = parse_numbers(text, quantity_type)
        if not isinstance(answers, ParseFailure):
            assert answers
            for answer in answers:
                assert_valid_number(answer)
    for statement in parse_working(text).statements:
        for side in statement.sides:
            assert 1 <= side.line_number <= len(text.splitlines())
            assert_valid_number(side.number)
    result = evaluate_calculator_input(text)
    assert isinstance(result, ParseFailure) or math.isfinite(result.value.p / result.value.q)
    indexes = {
        parse_choice(text, CHOICE_LABELS),
        find_fuzzy_match(text, CHOICE_LABELS),
        *(parse_choices(text, CHOICE_LABELS) or ()),
    }
    assert indexes <= {None, *range(len(CHOICE_LABELS))}


@seeded
@given(st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join))
def test_arbitrary_text(text):
    assert_valid_results(text)


@pytest.mark.parametrize(
    "text",
    [
        *list(generate_repetitive_messages())[::7],
        *generate_large_tree_messages(),
        *generate_number_word_messages(),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_worst_case_message(text):
    assert_valid_results(text)
