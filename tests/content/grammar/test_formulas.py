"""Formulas over named variables, on single values and on arrays."""

import math
from fractions import Fraction
from random import Random

import numpy as np
import pytest

from content.grammar.errors import ParseError
from content.grammar.formulas import FormulaError, parse_formula, remove_formula_spaces


def evaluate_on_array(text, values):
    sign, logarithm = parse_formula(text, ["x"]).evaluate_logarithm({"x": np.array(values, float)})
    return sign * np.exp(logarithm)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2x", "1/2"),
        ("x(1-x)", "3/16"),
        ("6 X (1 − x)", "9/8"),
        ("x^2(1-x)**2", "9/256"),
        ("x²·x⁻¹", "1/4"),
        ("-x^2", "-1/16"),
        ("1/x/2", "2"),
        ("sqrt(x) + abs(x - 1)", "5/4"),
        ("min(x, 1 - x, 2) + max(x,50%)", "3/4"),
        ("choose(5, 2) x^2 / factorial(3) * 2!", "5/24"),
        ("x sqrt(4)", "1/2"),
        ("2.5e-1 + .5", "3/4"),
    ],
)
def test_value_is_exact_and_equal_on_arrays_and_without_spaces(text, expected):
    for spelling in text, remove_formula_spaces(text):
        assert parse_formula(spelling, ["x"]).evaluate({"x": Fraction(1, 4)}) == Fraction(expected)
        assert evaluate_on_array(spelling, [0.25]) == pytest.approx([float(Fraction(expected))])
    assert " " not in remove_formula_spaces(text)


def test_constants_and_transcendental_functions():
    text, expected = "2πx e^-x + log(x) exp(x) + log10(100)", 6 * math.pi / math.e**3 + 2
    expected += math.log(3) * math.e**3
    assert parse_formula(text, ["x"]).evaluate({"x": Fraction(3)}) == pytest.approx(expected)
    assert evaluate_on_array(text, [3]) == pytest.approx([expected])


def test_named_variables_hide_constants():
    formula = parse_formula("p + (1 - p)/e", ["e", "p", "unused"])
    assert formula.variable_names == ("p", "e")
    assert formula.evaluate({"p": Fraction(1, 2), "e": Fraction(4)}) == Fraction(5, 8)


@pytest.mark.parametrize(
    ("text", "expected_logarithm"),
    [
        ("x^1400*(1-x)^1100", 1400 * math.log(0.1) + 1100 * math.log(0.9)),
        ("x^1400 + 2x^1400", 1400 * math.log(0.1) + math.log(3)),
        ("exp(-1e5 x)/exp(2000)", -12_000),
        ("max(x^900, x^800, -1) - min(x^800/2, 1)", 800 * math.log(0.1) + math.log(0.5)),
        ("abs((-x)^901)", 901 * math.log(0.1)),
        ("factorial(1000)/factorial(999)", math.log(1000)),
        ("choose(3000, 1500)", math.log(math.comb(3000, 1500))),
    ],
)
def test_array_evaluation_does_not_underflow(text, expected_logarithm):
    sign, logarithm = parse_formula(text, ["x"]).evaluate_logarithm({"x": np.array([0.1])})
    assert (sign[0], logarithm[0]) == (1, pytest.approx(expected_logarithm, rel=1e-12))


@pytest.mark.parametrize(
    ("text", "values", "expected"),
    [
        ("x^0", [0, 2], [1, 1]),
        ("x^2000", [0, 1, -1, 0.1], [0, 1, 1, 0]),
        ("0.3 - 0.1x", [3], [0]),
        ("choose(x, 2)", [1, 2, 4], [0, 1, 6]),
        ("1/x", [0, 2], [math.inf, 0.5]),
        ("sqrt(x) + log(x)", [-1, 1], [math.nan, 1]),
        ("7", [1, 2], [7, 7]),
    ],
)
def test_array_evaluation_at_boundaries(text, values, expected):
    assert evaluate_on_array(text, values) == pytest.approx(expected, 1e-12, 0, nan_ok=True)


@pytest.mark.parametrize(
    "text",
    [
        *("", "x +", "(x", "x)(", "y", "sin(x)", "exp x", "exp(x, 2)", "0,5x", "x = 1", "{x}"),
        *("1/2x", "e^-2x", "1/x(1-x)", "2 3", "1e999", "__import__('os')", "x.real"),
        *("x+" * 200 + "x", "(" * 11 + "x" + ")" * 11, "x^" * 61 + "x", "-" * 290 + "x"),
    ],
)
def test_malformed_ambiguous_or_oversized_formula_is_rejected(text):
    with pytest.raises(FormulaError):
        parse_formula(text, ["x"])


def test_random_formulas_agree_on_single_values_and_arrays():
    rng, compared_count = Random(0), 0
    fragments = [*"xxx+-*/^()()!", "2", "0.5", "9^9^9", "exp(", "log(", "sqrt(", "abs(", "max(x,"]
    for _ in range(6000):
        text = " ".join(rng.choices(fragments, k=rng.randint(1, 7)))
        try:
            formula = parse_formula(text, ["x"])
            sign, logarithm = formula.evaluate_logarithm({"x": np.array([3.0])})
            expected = float(formula.evaluate({"x": Fraction(3)}))
        except FormulaError, ParseError:
            continue
        compared_count += 1
        assert sign[0] * math.exp(logarithm[0]) == pytest.approx(expected, rel=1e-9), text
    assert compared_count > 200
