"""Each model's results, compared with a calculation that shares no code with it."""

import json
import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy import integrate, stats

from content.models import MODELS, build_model_from_user_input
from tests.content.models.random_problems import (
    EXTREME_PROBLEM_COUNT,
    iter_typical_problems,
    join_values,
    list_extreme_problems,
)


def expect_close(expected, rel=1e-9):
    """Return `pytest.approx` without its absolute tolerance, which would accept any tiny value."""
    return pytest.approx(expected, rel=rel, abs=1e-300)


def parse_fractions(text):
    return [Fraction(entry) for entry in text.split(",")]


def enumerate_posterior(priors, rates, observations):
    """Return the posterior by listing every outcome, and keeping those equal to `observations`."""
    weights = [Fraction(0)] * len(priors)
    outcomes = product([True, False], repeat=len(observations))
    for index, outcome in product(range(len(priors)), outcomes):
        if list(outcome) == observations:
            factors = (rates[index] if result else 1 - rates[index] for result in outcome)
            weights[index] += priors[index] * math.prod(factors)
    return [float(weight / sum(weights)) for weight in weights]


def integrate_density(grid, log_density):
    """Return the mean, the SD and the CDF on `grid` of an unnormalized density."""
    density = np.exp(log_density - log_density.max())
    density /= integrate.simpson(density, x=grid)
    mean = integrate.simpson(grid * density, x=grid)
    sd = integrate.simpson((grid - mean) ** 2 * density, x=grid) ** 0.5
    return mean, sd, integrate.cumulative_simpson(density, x=grid, initial=0)


def test_discrete_matches_enumeration():
    for inputs, model in iter_typical_problems("discrete"):
        if not inputs.keys() >= {"priors", "rates"}:
            continue  # test_tables.py has the other forms
        observations = [inputs["opposite"] == "no"] * int(inputs["times"])
        priors, rates = parse_fractions(inputs["priors"]), parse_fractions(inputs["rates"])
        expected = enumerate_posterior(priors, rates, observations)
        assert model.to_json()["posterior"] == expect_close(expected)


def test_diagnostic_test_matches_enumeration():
    for inputs, model in iter_typical_problems("test"):
        prevalence = Fraction(inputs["prevalence"])
        rates = [Fraction(inputs["sensitivity"]), 1 - Fraction(inputs["specificity"])]
        observations = [sign == "+" for sign in inputs["results"]]
        posteriors = [
            enumerate_posterior([prevalence, 1 - prevalence], rates, observations[:test_count])
            for test_count in range(1, len(observations) + 1)
        ]
        assert model.to_json()["after_each"] == expect_close([first for first, _ in posteriors])
        assert model.to_json()["posterior"] == expect_close(posteriors[-1])


def test_binomial_matches_exact_arithmetic():
    for inputs, model in iter_typical_problems("binomial"):
        k, n = int(inputs["k"]), int(inputs["n"])
        priors, rates = parse_fractions(inputs["priors"]), parse_fractions(inputs["rates"])
        likelihoods = [math.comb(n, k) * rate**k * (1 - rate) ** (n - k) for rate in rates]
        products = [math.prod(pair) for pair in zip(priors, likelihoods, strict=True)]
        posteriors = [float(value / sum(products)) for value in products]
        assert model.to_json()["likelihood"] == expect_close(list(map(float, likelihoods)))
        assert model.to_json()["posterior"] == expect_close(posteriors)


@pytest.mark.parametrize(
    ("rates", "k"),
    [
        ((0.02, 0.0201, 0.0202), 20_100),
        ((0.3, 0.30001, 0.30002), 500_000),  # every likelihood underflows a float
        ((1e-9, 1e-6, 1e-5), 2),
        ((0.999999, 0.9999999, 1), 10**6),
        ((0, 1e-12, 1e-7), 0),
    ],
)
def test_binomial_million_trials(rates, k):
    n = 10**6
    log_products = stats.binom.logpmf(k, n, rates) + np.log([0.5, 0.3, 0.2])
    weights = np.exp(log_products - log_products.max())
    inputs = f"priors=0.5,0.3,0.2 rates={join_values(rates)} k={k} n={n}"
    model = build_model_from_user_input("binomial", inputs)
    assert model.to_json()["posterior"] == expect_close(weights / weights.sum(), rel=1e-6)


def test_normal_matches_numerical_integration():
    large = {"prior_mean": "38", "mean": "47.2", "prior_sd": "0.01", "sigma": "6", "n": "1000000"}
    large_problem = large, build_model_from_user_input("normal", large)
    for inputs, model in [*iter_typical_problems("normal", 40), large_problem]:
        prior_mean, mean, prior_sd, sigma, n = map(float, inputs.values())
        margin = 9 * min(prior_sd, sigma / n**0.5)
        grid = np.linspace(min(prior_mean, mean) - margin, max(prior_mean, mean) + margin, 20_001)
        log_prior = -(((grid - prior_mean) / prior_sd) ** 2) / 2
        log_likelihood = -n * ((grid - mean) / sigma) ** 2 / 2
        expected = integrate_density(grid, log_prior + log_likelihood)[:2]
        result = model.to_json()
        assert [result["mean"], result["sd"]] == pytest.approx(expected)


def test_beta_matches_numerical_integration():
    large = {"a": "2", "b": "98", "n": "1000000", "k": "20100", "threshold": "0.02", "level": "0.9"}
    large_problem = large, build_model_from_user_input("beta", large)
    grid = np.linspace(1e-12, 1 - 1e-12, 40_001)
    for inputs, model in [*iter_typical_problems("beta", 30), large_problem]:
        a, b, n, k, threshold, level = (float(Fraction(value)) for value in inputs.values())
        log_prior = (a - 1) * np.log(grid) + (b - 1) * np.log1p(-grid)
        log_likelihood = k * np.log(grid) + (n - k) * np.log1p(-grid)
        mean, sd, cdf = integrate_density(grid, log_prior + log_likelihood)
        result = model.to_json()
        assert [result["mean"], result["sd"]] == expect_close([mean, sd], rel=1e-4)
        assert result["above"] == pytest.approx(1 - np.interp(threshold, grid, cdf), abs=1e-3)
        expected_cdf = [(1 - level) / 2, (1 + level) / 2]
        assert np.interp(result["interval"], grid, cdf) == pytest.approx(expected_cdf, abs=1e-3)


def test_beta_two_batches_equal_one():
    pooled = build_model_from_user_input("beta", "a=2 b=98 k=38 n=2000 threshold=2%")
    batched = build_model_from_user_input("beta", "a=2 b=98 k=15 n=800 k2=23 n2=1200 threshold=2%")
    assert batched.to_json() == pooled.to_json()


def test_counts_match_row_level_means():
    for inputs, model in iter_typical_problems("counts", 20):
        cells = list(product([True, False], repeat=2))
        counts = list(map(int, inputs["counts"].split(",")))
        is_ill, is_positive = np.repeat(cells, counts, axis=0).T
        result = model.to_json()
        posterior = [is_ill[is_positive].mean(), (~is_ill)[is_positive].mean()]
        assert result.pop("posterior") == expect_close(posterior)
        assert result == expect_close(
            {
                "prior": is_ill.mean(),
                "posterior_if_negative": is_ill[~is_positive].mean(),
                "sensitivity": is_positive[is_ill].mean(),
                "specificity": (~is_positive)[~is_ill].mean(),
                "false_alarm": is_positive[~is_ill].mean(),
            }
        )


def test_counts_from_named_cells():
    cells = "true_negatives=341 true_positives=42 false_negatives=5 false_positives=24"
    expected = build_model_from_user_input("counts", "counts=42,5,24,341").to_json()
    assert build_model_from_user_input("counts", cells).to_json() == expected


@pytest.mark.parametrize("model_name", MODELS)
def test_extreme_inputs_give_finite_values_or_input_error(model_name):
    models = list_extreme_problems(model_name)
    assert 50 < len(models) < EXTREME_PROBLEM_COUNT
    for model in models:
        json.dumps(model.to_json(), allow_nan=False)
        assert all(map(math.isfinite, model.displayed_values.values()))
        for name in model.steps:
            assert all(math.isfinite(value) for _, value in model.get_misconceptions(name))


def test_displayed_sd_is_real_when_rounded_variance_is_negative():
    model = build_model_from_user_input("beta", "a=1e6 b=1e-9 k=7 n=7")
    assert model.displayed_values["posterior_sd"] >= 0
