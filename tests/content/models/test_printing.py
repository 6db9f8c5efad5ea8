"""Printing a step's expression with numbers in place of its symbols."""

import pytest

from content.expressions import add, divide, multiply, power, sqrt, subtract
from content.models import build_model_from_user_input
from content.models.printing import ArithmeticPrinter

SYMBOL_TEXTS = {
    "negative": "−3",
    "sixth": "1/6",
    "thousand": "1,000",
    "near_one": "1 − 2e-20",
    "tiny": "1e-9",
}


def print_expression(expression):
    return ArithmeticPrinter(lambda name: SYMBOL_TEXTS.get(name, name)).doprint(expression)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (add("z", "a", 1), "z + a + 1"),
        (add("a", "a"), "a + a"),
        (multiply("z", 2, "a"), "z × 2 × a"),
        (subtract(1, "a"), "1 − a"),
        (subtract("z", "a"), "z − a"),
        (divide("a", "a"), "a ÷ a"),
        (divide(multiply("z", "a"), "m"), "z × a ÷ m"),
        (add(multiply("z", "y"), multiply("b", "a")), "z × y + b × a"),
    ],
)
def test_authored_order(expression, expected):
    assert print_expression(expression) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (subtract("a", add("b", "c")), "a − (b + c)"),
        (multiply(add("a", "b"), subtract(1, "c")), "(a + b) × (1 − c)"),
        (divide("a", multiply("b", "c")), "a ÷ (b × c)"),
        (divide("a", divide("b", "c")), "a ÷ (b ÷ c)"),
        (sqrt(add("a", "b")), "√(a + b)"),
    ],
)
def test_nested_operations_are_parenthesized(expression, expected):
    assert print_expression(expression) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (add("a", "negative"), "a + (−3)"),
        (subtract("a", "negative"), "a − (−3)"),
        (multiply("a", "negative"), "a × (−3)"),
        (divide("a", "negative"), "a ÷ (−3)"),
        (power("negative", 2), "(−3)²"),
    ],
)
def test_negative_operand_is_parenthesized(expression, expected):
    assert print_expression(expression) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (divide("a", "sixth"), "a ÷ (1/6)"),
        (power("sixth", 2), "(1/6)²"),
        (multiply("a", "sixth"), "a × 1/6"),
    ],
)
def test_fraction_is_parenthesized_as_divisor_or_base(expression, expected):
    assert print_expression(expression) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (power("a", 47), "a⁴⁷"),
        (power("a", "thousand"), "a^1000"),
        (power(subtract(1, "a"), 3), "(1 − a)³"),
        (power(multiply("a", "b"), 2), "(a × b)²"),
        (power(power("a", 2), 3), "(a²)³"),
        (divide(1, power("a", 2)), "1 ÷ a²"),
    ],
)
def test_powers(expression, expected):
    assert print_expression(expression) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [(subtract(1, "near_one"), "1 − (1 − 2e-20)"), (power("tiny", 2), "(1e-9)²")],
)
def test_extreme_operand_is_parenthesized(expression, expected):
    assert print_expression(expression) == expected


def test_binomial_call_prints_expanded_with_fraction_input():
    model = build_model_from_user_input("binomial", "priors=0.5,0.5 rates=1/6,0.5 k=3 n=10")
    text = model.format_expression(model.steps["likelihood_h1"], model.displayed_values)
    assert text == "C(10,3) × (1/6)³ × (1 − 1/6)⁷"
