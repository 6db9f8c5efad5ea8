"""The calculator's distribution calls, compared with `scipy.stats`."""

import math

import numpy as np
import pytest
from scipy import stats

from content.grammar.errors import ParseErrorCode
from content.quantity_types import QuantityType
from dialogs.parsing.calculator import evaluate_calculator_input
from dialogs.parsing.distribution_calls import MAX_CALL_COUNT
from dialogs.parsing.numbers import parse_answer_numbers
from dialogs.parsing.types import ParseFailure


def assert_result(text, expected):
    result = evaluate_calculator_input(text)
    assert not isinstance(result, ParseFailure), (text, result)
    assert float(result.value) == pytest.approx(expected, rel=1e-8, abs=0), text


@pytest.mark.parametrize(
    ("head", "reference"),
    [
        ("beta(3, 7)", stats.beta(3, 7)),
        ("Gamma(6+17, 2+4)", stats.gamma(23, scale=1 / 6)),
        ("normal(-3, 50%)", stats.norm(-3, 0.5)),
        ("normal(0, 2*sqrt(5))", stats.norm(0, math.sqrt(20))),
        ("t(9)", stats.t(9)),
        ("t(4, −2, 1/4)", stats.t(4, -2, 0.25)),
    ],
)
def test_continuous_head(head, reference):
    low, high = reference.ppf([0.2, 0.9]).round(3)
    for query, expected in {
        f"above {low}": reference.sf(low),
        f"at least {low}": reference.sf(low),
        f"below {low}": reference.cdf(low),
        f"at most {low}": reference.cdf(low),
        f"exactly {low}": 0,
        f"density at {low}": reference.pdf(low),
        f"between {low} and {high}": reference.cdf(high) - reference.cdf(low),
        "quantile 5%": reference.ppf(0.05),
        "mean": reference.mean(),
        "sd": reference.std(),
    }.items():
        assert_result(f"{head} {query}", expected)


@pytest.mark.parametrize(
    ("head", "reference"),
    [
        ("binomial(12, 30%)", stats.binom(12, 0.3)),
        ("binomial(1,000, 0.004)", stats.binom(1000, 0.004)),
        ("poisson(3*0.5)", stats.poisson(1.5)),
        ("betabinomial(10,4,16)", stats.betabinom(10, 4, 16)),
        ("gammapoisson(3.5, 2, 4)", stats.nbinom(3.5, 1 / 3)),
    ],
)
def test_count_head(head, reference):
    for query, expected in {
        "above 2": reference.sf(2),
        "at least 2": reference.sf(1),
        "below 2": reference.cdf(1),
        "below 2.5": reference.cdf(2),
        "at most 2": reference.cdf(2),
        "at least 0": 1,
        "exactly 2": reference.pmf(2),
        "between 2 and 4": reference.pmf([2, 3, 4]).sum(),
        "quantile 0.9": reference.ppf(0.9),
        "mean": reference.mean(),
        "sd": reference.std(),
    }.items():
        assert_result(f"{head} {query}", expected)


@pytest.mark.parametrize(
    ("suffix", "arguments", "reference"),
    [
        ("binom", ", 20, 0.3", stats.binom(20, 0.3)),
        ("binom", ", prob=0.3, size=20", stats.binom(20, 0.3)),
        ("beta", ", shape1 = 3, shape2 = 7", stats.beta(3, 7)),
        ("gamma", ", 3", stats.gamma(3)),
        ("gamma", ", 3, 2", stats.gamma(3, scale=0.5)),
        ("gamma", ", rate=2, 3", stats.gamma(3, scale=0.5)),
        ("gamma", ", 3, scale=2", stats.gamma(3, scale=2)),
        ("norm", "", stats.norm()),
        ("norm", ", sd=2", stats.norm(0, 2)),
        ("norm", ",0,2", stats.norm(0, 2)),
        ("norm", ", mean=-4, sd=sqrt(2)", stats.norm(-4, math.sqrt(2))),
        ("pois", ", lambda=4", stats.poisson(4)),
        ("t", ", df=5", stats.t(5)),
        ("exp", ", rate=4", stats.expon(scale=0.25)),
        ("unif", ", -1, 3", stats.uniform(-1, 4)),
        ("nbinom", ", 2.5, 0.4", stats.nbinom(2.5, 0.4)),
        ("nbinom", ", size=2, mu=3", stats.nbinom(2, 0.4)),
        ("betabinom", ", 10, 4, 6", stats.betabinom(10, 4, 6)),
        ("bbinom", ", size=10, alpha=4, beta=6", stats.betabinom(10, 4, 6)),
    ],
)
def test_r_functions(suffix, arguments, reference):
    x = reference.ppf(0.7).round(2)
    density = reference.pmf(x) if hasattr(reference, "pmf") else reference.pdf(x)
    assert_result(f"d{suffix}({x:g}{arguments})", density)
    assert_result(f"d{suffix}({x:g}{arguments}, log=TRUE)", math.log(density))
    assert_result(f"p{suffix}({x:g}{arguments})", reference.cdf(x))
    assert_result(f"p{suffix}(q={x:g}{arguments}, lower.tail=FALSE)", reference.sf(x))
    assert_result(f"q{suffix}(0.7{arguments})", reference.ppf(0.7))
    assert_result(f"q{suffix}(0.3{arguments}, lower=F)", reference.ppf(0.7))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("beta(3, 1) above beta(1, 1)", 3 / 4),
        ("beta(1, 1) below beta(1, 1) by 50%", 1 / 8),
        ("normal(56, 4) above normal(50, 3) by 1", stats.norm.cdf(1)),
        ("gamma(1, 2) below gamma(1, 6)", 1 / 4),
        ("poisson(3) above poisson(2)", stats.skellam.sf(0, 3, 2)),
        ("poisson(3) at least poisson(2) by 2", stats.skellam.sf(1, 3, 2)),
        ("poisson(3) at most poisson(2)", stats.skellam.cdf(0, 3, 2)),
        ("poisson(3) exactly poisson(2)", stats.skellam.pmf(0, 3, 2)),
        ("binomial(1, 0.3) above beta(2, 2)", 0.3),
    ],
)
def test_comparison(text, expected):
    assert_result(text, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("normal(80, 10) quantile 3/(3 + 1)", stats.norm.ppf(0.75, 80, 10)),
        ("beta(2, 1) below 1 - 0.25", 9 / 16),
        ("1 - beta(2, 1) below 1/2", 3 / 4),
        ("beta(2, 1) below 0.6 - beta(2, 1) below 0.4", 0.2),
        ("(beta(2, 1) below 0.5) * 3", 0.75),
        ("P(beta(2, 1) < 0.5)", 0.25),
        (
            "poisson(6) exactly 5 / (poisson(6) exactly 5 + 3 x poisson(2) exactly 5)",
            1 / (1 + math.exp(4) / 81),
        ),
        ("2 gamma(6, 2) mean", 6),
        ("qnorm(0.1)^2", stats.norm.ppf(0.1) ** 2),
        ("pnorm(qnorm(0.3))", 0.3),
        ("pnorm(1, 0, 1, FALSE)", stats.norm.sf(1)),
        ("qnorm(log(0.3), log.p=TRUE)", stats.norm.ppf(0.3)),
        ("1 - pnorm(20)", stats.norm.sf(20)),
        ("dnorm(50)/dnorm(51)", np.exp(50.5)),
        ("beta(2,0; 1) below 0,5", 0.25),
        ("beta(2 1) below 0.5", 0.25),
        ("binomial(10, 3)", 120),
    ],
)
def test_call_in_calculation(text, expected):
    assert_result(text, expected)


@pytest.mark.parametrize(
    ("text", "code", "parameter_names"),
    [
        ("beta(0, 3) above 0.5", ParseErrorCode.NON_POSITIVE_PARAMETER, ("a",)),
        ("normal(3, -1) above 2", ParseErrorCode.NON_POSITIVE_PARAMETER, ("SD",)),
        ("pgamma(1, 2, scale=0)", ParseErrorCode.NON_POSITIVE_PARAMETER, ("scale",)),
        ("poisson(-1) mean", ParseErrorCode.NEGATIVE_PARAMETER, ("mean",)),
        ("normal(3) above 2", ParseErrorCode.WRONG_ARGUMENTS, ("mean", "SD")),
        ("poisson(3,2) above 2", ParseErrorCode.WRONG_ARGUMENTS, ("mean",)),
        ("pnorm(1, var=4)", ParseErrorCode.WRONG_ARGUMENTS, ("q", "mean", "SD")),
        ("pt(2, 5, 1)", ParseErrorCode.WRONG_ARGUMENTS, ("q", "df")),
        ("pgamma(1, 2, rate=1, scale=1)", ParseErrorCode.REPEATED_ARGUMENT, ()),
        ("qnorm(c(0.05, 0.95))", ParseErrorCode.VECTOR_ARGUMENT, ()),
        ("binomial(10.5, 0.3) mean", ParseErrorCode.INVALID_COUNT, ()),
        ("poisson(2) exactly 1.5", ParseErrorCode.INVALID_COUNT, ()),
        ("binomial(10, 30) mean", ParseErrorCode.INVALID_RATE, ()),
        ("qnorm(95)", ParseErrorCode.INVALID_QUANTILE, ()),
        ("t(5) between 2 and 1", ParseErrorCode.REVERSED_BOUNDS, ()),
        ("punif(1, 5, 2)", ParseErrorCode.REVERSED_BOUNDS, ()),
        ("t(1) mean", ParseErrorCode.NOT_FINITE, ()),
        ("qnorm(1)", ParseErrorCode.NOT_FINITE, ()),
        ("gamma(3, 2)", ParseErrorCode.MISSING_QUERY, ()),
        ("gamma(3, 2) above", ParseErrorCode.INVALID_SYNTAX, ()),
        ("1 - poisson(3) above 2 * 2", ParseErrorCode.AMBIGUOUS_GROUPING, ()),
        ("pnorm(-50)", ParseErrorCode.OVERFLOW, ()),
        ("poisson(1000) below poisson(2)", ParseErrorCode.OVERFLOW, ()),
        ("poisson(1e9) above poisson(1e9)", ParseErrorCode.OVERFLOW, ()),
        ("+".join(["pnorm(1)"] * (MAX_CALL_COUNT + 1)), ParseErrorCode.TOO_LONG, ()),
    ],
)
def test_invalid_call(text, code, parameter_names):
    assert evaluate_calculator_input(text) == ParseFailure(code, parameter_names=parameter_names)


@pytest.mark.parametrize("text", ["pnorm(50)", "poisson(2) below poisson(1000)"])
def test_uncertain_probability_is_below_one(text):
    assert 0.999 < evaluate_calculator_input(text).value < 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("normal(30, 5) above 36", stats.norm.sf(1.2)),
        ("I think normal(30, 5) above 36", stats.norm.sf(1.2)),
        ("normal(30, 5) above 36 = 0.115", 0.115),
        ("1 - pnorm(36, mean=30, sd=5)", stats.norm.sf(1.2)),
        ("pnorm(50)", 1),
    ],
)
def test_call_as_answer(text, expected):
    (number,) = parse_answer_numbers(text, QuantityType.PROBABILITY)
    assert float(number.value) == pytest.approx(expected, abs=1e-3)
