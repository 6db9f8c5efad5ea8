"""The distributions, compared with `scipy.stats`."""

import math

import numpy as np
import pytest
from scipy import stats

from content.distributions import (
    BetaBinomialDistribution,
    BetaDistribution,
    BinomialDistribution,
    FiniteDistribution,
    GammaDistribution,
    NegativeBinomialDistribution,
    NormalDistribution,
    PoissonDistribution,
    StudentTDistribution,
)

PROBABILITIES = [1e-12, 0.001, 0.05, 0.5, 0.95, 0.999]
parametrize_continuous = pytest.mark.parametrize(
    ("distribution", "reference"),
    [
        *(
            (NormalDistribution(loc, scale), stats.norm(loc, scale))
            for loc, scale in [(0, 1), (45.18, 1.87), (-3, 1e-4)]
        ),
        *(
            (BetaDistribution(a, b), stats.beta(a, b))
            for a, b in [(1, 1), (0.5, 0.5), (2, 98), (9, 1), (20_102, 979_998)]
        ),
        *(
            (GammaDistribution(shape, rate), stats.gamma(shape, scale=1 / rate))
            for shape, rate in [(0.5, 2), (1, 3), (23, 6), (40_000, 100)]
        ),
        *(
            (StudentTDistribution(*parameters), stats.t(*parameters))
            for parameters in [(2.5, 0.1, 1), (9, -4, 0.2), (5000, 30, 3)]
        ),
    ],
)


def expect_close(expected):
    return pytest.approx(expected, rel=1e-8, abs=1e-300)


@parametrize_continuous
def test_continuous_summaries(distribution, reference):
    assert distribution.support() == reference.support()
    assert distribution.mean() == expect_close(reference.mean())
    assert distribution.std() == expect_close(reference.std())


@parametrize_continuous
@pytest.mark.parametrize("probability", PROBABILITIES)
def test_continuous_functions(distribution, reference, probability):
    x = float(reference.ppf(probability))
    assert distribution.ppf(probability) == expect_close(x)
    assert distribution.isf(probability) == expect_close(reference.isf(probability))
    assert distribution.pdf(x) == expect_close(reference.pdf(x))
    assert distribution.pmf(x) == 0
    assert distribution.cdf(x) == expect_close(reference.cdf(x))
    assert distribution.sf(x) == expect_close(reference.sf(x))
    assert distribution.logpdf(x) == pytest.approx(reference.logpdf(x), abs=1e-7)


@parametrize_continuous
def test_mode_maximizes_density(distribution, reference):
    grid = reference.ppf(np.linspace(0.001, 0.999, 999))
    assert reference.logpdf(distribution.mode()) >= reference.logpdf(grid).max() - 1e-9


@parametrize_continuous
def test_log_kernel_differs_from_logpdf_by_constant(distribution, reference):
    points = reference.ppf([0.05, 0.5, 0.999])
    offsets = [distribution.compute_log_kernel(x) - reference.logpdf(x) for x in points]
    assert np.ptp(offsets) < 1e-7


@parametrize_continuous
def test_central_interval_holds_nearly_all_mass(distribution, reference):
    lower, upper = distribution.get_central_interval()
    assert reference.support()[0] <= lower < upper <= reference.support()[1]
    assert reference.cdf(upper) - reference.cdf(lower) > 0.995
    assert math.isfinite(distribution.compute_log_kernel(lower))
    assert math.isfinite(distribution.compute_log_kernel(upper))


@parametrize_continuous
def test_density_shape_flags(distribution, reference):
    assert distribution.has_bounded_density() == np.isfinite(reference.pdf([0, 1])).all()
    assert distribution.is_uniform() == (np.ptp(reference.logpdf([0.1, 0.5, 0.7])) < 1e-12)


def test_sf_is_accurate_where_cdf_rounds_to_one():
    assert NormalDistribution(0, 1).sf(20) == expect_close(stats.norm.sf(20))
    assert BetaDistribution(2, 98).sf(0.9) == expect_close(stats.beta.sf(0.9, 2, 98))
    assert BinomialDistribution(50, 0.02).sf(40) == expect_close(stats.binom.sf(40, 50, 0.02))


@pytest.mark.parametrize(("n", "p"), [(0, 0.5), (1, 0.3), (50, 0.02), (9, 0), (9, 1), (2000, 0.5)])
def test_binomial_functions(n, p):
    distribution, reference = BinomialDistribution(n, p), stats.binom(n, p)
    for k in (0, n // 3, n // 2, n):
        log_pmf = reference.logpmf(k)
        assert distribution.logpmf(k) == pytest.approx(log_pmf, abs=1e-9)
        expected = pytest.approx(log_pmf - math.log(math.comb(n, k)), abs=1e-9)
        assert distribution.compute_sequence_log_probability(k) == expected
    for k in (-1, 0, n // 3, n // 2, n - 1, n, n + 1):
        assert distribution.cdf(k) == expect_close(reference.cdf(k))
        assert distribution.sf(k) == expect_close(reference.sf(k))


@parametrize_continuous
@pytest.mark.parametrize("x", [-math.inf, -1e9, 1e9, math.inf])
def test_continuous_functions_far_from_mass(distribution, reference, x):
    assert distribution.cdf(x) == expect_close(reference.cdf(x))
    assert distribution.sf(x) == expect_close(reference.sf(x))
    assert distribution.pdf(x) == pytest.approx(0, abs=1e-20)


@pytest.mark.parametrize(
    ("distribution", "reference"),
    [
        (BinomialDistribution(20, 0.35), stats.binom(20, 0.35)),
        (BinomialDistribution(900, 0.99), stats.binom(900, 0.99)),
        (PoissonDistribution(1.5), stats.poisson(1.5)),
        (PoissonDistribution(400.5), stats.poisson(400.5)),
        (NegativeBinomialDistribution(0.4, 0.2), stats.nbinom(0.4, 0.2)),
        (NegativeBinomialDistribution(23.5, 0.6), stats.nbinom(23.5, 0.6)),
        (BetaBinomialDistribution(10, 4, 16), stats.betabinom(10, 4, 16)),
        (BetaBinomialDistribution(30, 0.5, 0.3), stats.betabinom(30, 0.5, 0.3)),
        (BetaBinomialDistribution(30_000, 3, 700), stats.betabinom(30_000, 3, 700)),
        (BetaBinomialDistribution(30_000, 9e4, 2e4), stats.betabinom(30_000, 9e4, 2e4)),
    ],
)
def test_count_functions_match_enumeration(distribution, reference):
    masses = reference.pmf(np.arange(30_001))
    assert distribution.support() == reference.support()
    assert distribution.mean() == expect_close(reference.mean())
    assert distribution.var() == expect_close(reference.var())
    assert distribution.mode() == masses.argmax()
    for probability in PROBABILITIES:
        k = int(masses.cumsum().searchsorted(probability))
        assert distribution.ppf(probability) == k
        assert distribution.isf(distribution.sf(k)) == k
        assert distribution.pmf(k) == expect_close(masses[k])
        assert distribution.pmf(k + 0.5) == distribution.pdf(k) == 0
        assert distribution.cdf(k + 0.5) == expect_close(masses[: k + 1].sum())
        assert distribution.sf(k) == expect_close(masses[k + 1 :].sum())


def test_count_functions_with_a_billion_trials():
    n, k = 10**9, 300_010_000
    assert BinomialDistribution(n, 0.3).pmf(k) == expect_close(stats.binom.pmf(k, n, 0.3))
    assert BinomialDistribution(n, 0.3).ppf(0.9) == stats.binom.ppf(0.9, n, 0.3)
    assert PoissonDistribution(n).ppf(0.9) == stats.poisson.ppf(0.9, n)
    uniform = BetaBinomialDistribution(n, 1, 1)
    assert uniform.pmf(k) == expect_close(1 / (n + 1))
    assert uniform.cdf(k) == expect_close((k + 1) / (n + 1))


def test_finite_distribution_sorts_and_merges_values():
    distribution = FiniteDistribution([7, 0.1 + 0.2, -2, 0.3, 9], [0.5, 0.05, 0.4, 0.05, 0])
    assert distribution.support() == (-2, 7)
    assert [distribution.pmf(x) for x in (0.3, 1, 9)] == expect_close([0.1, 0, 0])
    assert (distribution.cdf(-2), distribution.sf(-2)) == expect_close((0.4, 0.6))
    assert distribution.mean() == expect_close(2.73)
    assert distribution.var() == expect_close(26.109 - 2.73**2)
    assert distribution.mode() == 7


def test_discrete_quantile_at_exact_tie():
    distribution = FiniteDistribution([1, 2, 3, 4], [0.4, 0.1, 0.3, 0.2])
    assert [distribution.ppf(p) for p in (0, 0.4, 0.5, 0.8, 0.81, 1)] == [1, 1, 2, 3, 4, 4]
    assert [distribution.isf(p) for p in (0, 0.2, 0.5, 0.6, 1)] == [4, 3, 2, 1, 1]
    assert [BetaBinomialDistribution(9, 1, 1).ppf(k / 10) for k in range(1, 11)] == [*range(10)]
    assert BinomialDistribution(5, 0.5).ppf(0.5) == 2


@pytest.mark.parametrize(
    "distribution",
    [
        BetaDistribution(0, 3),
        NormalDistribution(0, 0),
        GammaDistribution(2, 0),
        StudentTDistribution(0, 0, 1),
        BinomialDistribution(2.5, 0.5),
        PoissonDistribution(-1),
        NegativeBinomialDistribution(2, 0),
        BetaBinomialDistribution(5, -1, 1),
        FiniteDistribution([1, 2], [0, 0]),
        FiniteDistribution([], []),
    ],
)
def test_invalid_parameters_give_nan(distribution):
    results = [getattr(distribution, name)() for name in ("mean", "var", "std", "mode")]
    for name in ("pmf", "pdf", "cdf", "sf", "ppf", "isf"):
        results += [getattr(distribution, name)(x) for x in (0, 0.5, 1)]
    assert np.isnan([*results, *distribution.get_central_interval()]).all()


def test_student_t_undefined_moments():
    assert StudentTDistribution(2, 5, 1).std() == math.inf
    assert math.isnan(StudentTDistribution(1, 5, 1).mean())
