import math
from fractions import Fraction

import pytest
import sympy

from content.grammar.errors import ParseErrorCode
from dialogs.parsing.calculator import evaluate_calculator_input
from dialogs.parsing.types import (
    BinomialTerm,
    DistributionFamily,
    DistributionTerm,
    NaturalLogExpression,
    ParseFailure,
    Query,
    Variable,
)


def compute_binomial_pmf(k, n=50, rate=Fraction(1, 50)):
    return math.comb(n, k) * rate**k * (1 - rate) ** (n - k)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.5 x 0.06067", "0.030335"),
        ("38 - 47.2", "-9.2"),
        ("50 choose 3", "19600"),
        ("5!", "120"),
        ("what is 2+2?", "4"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("10,000 * 3%", "300"),
        ("sqrt(1/0.2847)", "sqrt(1/0.2847)"),
        ("exp(-2)", "exp(-2)"),
        ("e^2", "exp(2)"),
        ("ln(2)", "log(2)"),
        ("log10(1000)", "3"),
        ("0.98^47", "0.98**47"),
        ("0.999^100000", "exp(100000*log(0.999))"),
        ("0,048 : 0,064", "0.75"),
        ("0,6 х 0,08", "0.048"),
        ("2*10-5", "15"),
        ("2/3 to 3 dp", "2/3"),
        ("0.3 recurring * 3", "1"),
        ("161!", "factorial(161)"),
        ("1000!/(30!970!)", "binomial(1000, 30)"),
        ("C(1000,30)*0.03^30*0.97^970", "binomial(1000, 30)*0.03**30*0.97**970"),
        ("C(4000,2000)*0.5^4000", "binomial(4000, 2000)/2**4000"),
    ],
)
def test_arithmetic_precision(text, expected):
    reference = sympy.sympify(expected, rational=True).evalf(50)
    assert abs(evaluate_calculator_input(text).value / reference - 1) < 1e-28


@pytest.mark.parametrize(
    ("text", "comparison", "counts"),
    [
        ("3 of 50 at 2%", Query.EXACTLY, [3]),
        ("3 in 50 at 0,02", Query.EXACTLY, [3]),
        ("binom(3,50,0.02)", Query.EXACTLY, [3]),
        ("three defects out of fifty with p = 1/50", Query.EXACTLY, [3]),
        ("at most 3 of 50 at 2%", Query.AT_MOST, range(4)),
        ("At least 3 of 50 at 2 percent", Query.AT_LEAST, range(3, 51)),
        ("3 or more of 50 at 2%", Query.AT_LEAST, range(3, 51)),
        ("more than 3 of 50 at 2%", Query.ABOVE, range(4, 51)),
        ("fewer than 3 of 50 at 2%", Query.BELOW, range(3)),
    ],
)
def test_binomial_term(text, comparison, counts):
    result = evaluate_calculator_input(text)
    assert result.description == BinomialTerm(comparison, 3, 50, 0.02)
    assert float(result.value) == pytest.approx(
        float(sum(map(compute_binomial_pmf, counts))), rel=1e-10
    )


@pytest.mark.parametrize("text", ["binom(0, 50, 0.02)", "1*binom(0, 50, 0.02)", "binom(0,50,2%)"])
def test_zero_argument_is_not_decimal(text):
    assert float(evaluate_calculator_input(text).value) == pytest.approx(0.98**50)


def test_binomial_term_in_calculation():
    assert float(evaluate_calculator_input("0.5*binom(3, 50, 2%)").value) == pytest.approx(
        float(compute_binomial_pmf(3) / 2)
    )


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("3 of 1,000,000 at 2%", [3]),
        ("at most 3 of a million at 2%", range(4)),
        ("at least 999997 of 1000000 at 98%", range(4)),
    ],
)
def test_binomial_term_below_float_range(text, counts):
    value = evaluate_calculator_input(text).value
    scaled_probability = sum(math.comb(10**6, k) / 49**k for k in counts)
    expected = math.log(scaled_probability) + 10**6 * math.log(0.98)
    assert math.log(value.p) - math.log(value.q) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("3 of 50 at 0", 0), ("50 of 50 at 100%", 1), ("more than 50 of 50 at 2%", 0)],
)
def test_binomial_term_certain_or_impossible(text, expected):
    assert evaluate_calculator_input(text).value == expected


@pytest.mark.parametrize(
    ("text", "query", "expected"),
    [
        # The CDF of Beta(2, 1) is x².
        ("beta(2, 1) below 0.25", Query.BELOW, Fraction(1, 16)),
        ("Beta(2,1) ≥ 25%", Query.AT_LEAST, Fraction(15, 16)),
        ("beta(2, 1) quantile 0.25", Query.QUANTILE, Fraction(1, 2)),
    ],
)
def test_beta_term(text, query, expected):
    result = evaluate_calculator_input(text)
    assert result.description == DistributionTerm(
        Variable(DistributionFamily.BETA, (2, 1)), query, (0.25,)
    )
    assert result.value == expected


@pytest.mark.parametrize(
    ("text", "expected"), [("log(10)", NaturalLogExpression("ln(10)")), ("ln(10)", None)]
)
def test_logarithm_description(text, expected):
    assert evaluate_calculator_input(text).description == expected


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("60 of 50 at 2%", ParseErrorCode.COUNT_EXCEEDS_TOTAL),
        ("3 choose 50", ParseErrorCode.COUNT_EXCEEDS_TOTAL),
        ("3 of 50 at 2", ParseErrorCode.INVALID_RATE),
        ("2.5 of 50 at 2%", ParseErrorCode.INVALID_COUNT),
        ("(-3)!", ParseErrorCode.INVALID_COUNT),
        ("beta(2, 3) above 2", ParseErrorCode.INVALID_BETA_TERM),
        ("ln(0)", ParseErrorCode.NON_POSITIVE_LOGARITHM),
        ("(-8)^(1/3)", ParseErrorCode.NOT_REAL),
        ("0^-1", ParseErrorCode.DIVISION_BY_ZERO),
        ("1000!", ParseErrorCode.OVERFLOW),
        ("2 3", ParseErrorCode.INVALID_SYNTAX),
        ("open(1)", ParseErrorCode.UNKNOWN_SYMBOL),
        ("7.9×10−2", ParseErrorCode.AMBIGUOUS_GROUPING),
        ("0.27 recurring", ParseErrorCode.AMBIGUOUS_GROUPING),
        ("2 + 2 #", ParseErrorCode.UNKNOWN_SYMBOL),
        ("3 digits + 2", ParseErrorCode.UNKNOWN_SYMBOL),
        ("3 not in 4", ParseErrorCode.UNKNOWN_SYMBOL),
        ("3 max of 50 at 2%", ParseErrorCode.UNKNOWN_SYMBOL),
        ("", ParseErrorCode.NO_NUMBER),
    ],
)
def test_failure_code(text, code):
    assert evaluate_calculator_input(text) == ParseFailure(code)


@pytest.mark.parametrize(
    "text", ["beta(30, 2) above 0.1", "beta(3000, 2) above 0.1", "at least 3 of 1000000 at 2%"]
)
def test_uncertain_tail_is_below_one(text):
    assert 0.999 < evaluate_calculator_input(text).value < 1
