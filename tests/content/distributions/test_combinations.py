"""Combinations of two variables, compared with enumeration and with `scipy` integration."""

import itertools
import math
import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from scipy import integrate, special, stats

from content.distributions import (
    BetaBinomialDistribution,
    BetaDistribution,
    BinomialDistribution,
    FiniteDistribution,
    GammaDistribution,
    NormalDistribution,
    Operation,
    PoissonDistribution,
    StudentTDistribution,
    SupportTooLargeError,
    combine_distributions,
    find_shortest_interval,
)

DIFFERENCE, RATIO, ODDS_RATIO = Operation


class Proxy:
    """Hides a distribution's class, so that no closed form applies."""

    def __init__(self, source):
        names = "support pmf pdf cdf sf ppf isf mean var std mode get_central_interval is_discrete"
        vars(self).update({name: getattr(source, name) for name in names.split()})


def expect_close(expected, tolerance=1e-7):
    return pytest.approx(expected, rel=tolerance, abs=1e-12, nan_ok=True)


def assert_same_distribution(actual, expected):
    for probability in (1e-5, 0.05, 0.5, 0.9):
        x = expected.ppf(probability)
        assert actual.cdf(x) == expect_close(probability, 1e-6)
        assert actual.sf(x) == expect_close(1 - probability)
        assert actual.pdf(x) == expect_close(expected.pdf(x), 1e-5)
        assert expected.cdf(actual.ppf(probability)) == expect_close(probability, 1e-6)
        assert expected.sf(actual.isf(probability)) == expect_close(probability, 1e-6)


@pytest.mark.parametrize("scale", [1e-6, 0.01, 1, 3, 1e6])
def test_difference_at_any_ratio_of_widths(scale):
    first, second = NormalDistribution(3, 1), NormalDistribution(-1, scale)
    expected = stats.norm(4, math.hypot(1, scale))
    assert_same_distribution(combine_distributions(first, second, DIFFERENCE), expected)
    assert_same_distribution(combine_distributions(Proxy(first), second, DIFFERENCE), expected)
    cauchy = combine_distributions(
        StudentTDistribution(1, 3, 1), StudentTDistribution(1, -1, scale), DIFFERENCE
    )
    for x in stats.cauchy.ppf([0.001, 0.05, 0.5, 0.9], 4, 1 + scale):
        assert cauchy.cdf(x) == pytest.approx(stats.cauchy.cdf(x, 4, 1 + scale), abs=1e-7)


@pytest.mark.parametrize("shapes", [(0.5, 0.3), (0.5, 1e9), (1e9, 2.5), (23, 8), (3, 1.5)])
def test_gamma_ratio_is_beta_prime(shapes):
    first, second = GammaDistribution(shapes[0], 6), GammaDistribution(shapes[1], 2)
    closed_form = combine_distributions(first, second, RATIO)
    integrated = combine_distributions(Proxy(first), Proxy(second), RATIO)
    expected = stats.betaprime(*shapes, scale=1 / 3)
    assert closed_form.cdf(expected.ppf(0.3)) == expect_close(0.3, 1e-6)
    assert_same_distribution(integrated, closed_form)
    for ratio in (closed_form, integrated):
        assert (ratio.mean(), ratio.var()) == expect_close(expected.stats(), 1e-5)
    assert integrated.mode() == expect_close(closed_form.mode(), 1e-5)


def test_ratio_of_centred_normals_is_cauchy():
    ratio = combine_distributions(NormalDistribution(0, 6), NormalDistribution(0, 2), RATIO)
    assert_same_distribution(ratio, stats.cauchy(0, 3))
    assert math.isnan(ratio.mean())
    assert find_shortest_interval(ratio, 0.5) == expect_close((-3, 3))


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("operation", Operation)
def test_beta_combination_matches_integration(seed, operation):
    rng = random.Random(seed)
    a1, b1, a2, b2 = (rng.choice([0.5, 1, 2.5, 14, 300]) for _ in range(4))
    result = combine_distributions(BetaDistribution(a1, b1), BetaDistribution(a2, b2), operation)
    probability = rng.uniform(0.01, 0.99)
    z = result.ppf(probability)

    def compute_conditional_cdf(u):
        y = special.betaincinv(a2, b2, u)
        bound = {DIFFERENCE: y + z, RATIO: y * z, ODDS_RATIO: y * z / (1 - y + y * z)}[operation]
        return special.betainc(a1, b1, min(max(bound, 0), 1))

    points = np.linspace(0, 1, 41)[1:-1]
    expected = integrate.quad(compute_conditional_cdf, 0, 1, points=points, limit=500)[0]
    assert (result.cdf(z), 1 - result.sf(z), probability) == pytest.approx([expected] * 3, abs=1e-7)


@pytest.mark.parametrize("parameters", [(0.1, 0.1), (5, 0.05), (0.5, 0.5), (1e9, 1e9)])
def test_identical_betas_are_equally_likely_to_be_greater(parameters):
    beta = BetaDistribution(*parameters)
    assert combine_distributions(beta, beta, DIFFERENCE).sf(0) == expect_close(0.5)


def test_odds_ratio_moments():
    first, second = BetaDistribution(14, 36), BetaDistribution(7, 33)
    mean = 14 / 35 * 33 / 6
    variance = 14 * 15 / (35 * 34) * 33 * 34 / (6 * 5) - mean**2
    for operands in ((first, second), (Proxy(first), Proxy(second))):
        result = combine_distributions(*operands, ODDS_RATIO)
        assert (result.mean(), result.var()) == expect_close((mean, variance))
    assert combine_distributions(first, BetaDistribution(1, 3), RATIO).mean() == math.inf


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("operation", Operation)
def test_discrete_combination_matches_enumeration(seed, operation):
    rng = random.Random(seed)
    lower = 0 if operation is ODDS_RATIO else -9
    # Only `second` may be 0 or 1, so that every pair is defined.
    first_values = rng.sample([Fraction(k, 10) for k in range(lower, 10) if k], 5)
    second_values = rng.sample([Fraction(k, 10) for k in range(lower, 11)], 4)
    masses = Counter()
    for x, y in itertools.product(first_values, second_values):
        if operation is DIFFERENCE:
            value = x - y
        elif y == 0:
            value = math.copysign(math.inf, x)
        else:
            value = x / y if operation is RATIO else x / (1 - x) * (1 - y) / y
        masses[value] += Fraction(1, 20)
    first = FiniteDistribution(first_values, [1] * 5)
    second = FiniteDistribution(second_values, [1] * 4)
    result = combine_distributions(first, Proxy(second), operation)
    total = 0
    for value, mass in sorted(masses.items()):
        total += mass
        x = float(value)
        assert (result.pmf(x), result.cdf(x), result.sf(x)) == expect_close(
            (mass, total, 1 - total)
        )
        assert result.ppf(float(total)) == expect_close(x)
        assert result.isf(float(1 - total)) == expect_close(x)
    assert result.mean() == expect_close(float(sum(x * mass for x, mass in masses.items())))
    assert result.mode() == expect_close(float(max(sorted(masses), key=masses.get)))


@pytest.mark.parametrize("means", [(3, 1.5), (1e9, 1e9)])
def test_poisson_difference(means):
    result = combine_distributions(*map(PoissonDistribution, means), DIFFERENCE)
    assert result.var() == expect_close(sum(means))
    expected = stats.skellam.pmf(0, *means) if means[0] < 10 else special.i0e(2e9)
    assert result.pmf(0) == expect_close(expected)


def test_difference_of_large_grids():
    count = 100_000
    grid = FiniteDistribution(np.arange(count) / count, np.ones(count))
    result = combine_distributions(grid, grid, DIFFERENCE)
    assert result.pmf(0) == expect_close(1 / count)
    assert result.sf(0.5) == expect_close(49_999 * 50_000 / 2 / count**2)
    assert result.ppf(0.5) == result.mode() == 0
    assert find_shortest_interval(result, 0.75) == pytest.approx((-0.5, 0.5), abs=2e-5)


def test_discrete_with_continuous():
    count, normal = BinomialDistribution(3, 0.4), NormalDistribution(1, 2)
    counts = np.arange(4)
    masses = stats.binom.pmf(counts, 3, 0.4)
    expected = masses @ stats.norm.cdf(counts + 0.5, 1, 2)
    assert combine_distributions(normal, count, DIFFERENCE).cdf(0.5) == expect_close(expected)
    assert combine_distributions(count, normal, DIFFERENCE).sf(-0.5) == expect_close(expected)
    expected = masses @ (stats.norm.cdf(0, 1, 2) + stats.norm.sf(counts / 2, 1, 2))
    assert combine_distributions(count, normal, RATIO).cdf(2) == expect_close(expected)


@pytest.mark.parametrize(
    ("first", "second", "operation"),
    [
        (BetaDistribution(0, 3), BetaDistribution(1, 1), DIFFERENCE),
        (PoissonDistribution(2), PoissonDistribution(3), RATIO),
        (NormalDistribution(0, 1), BetaDistribution(1, 1), ODDS_RATIO),
    ],
)
def test_undefined_combination_gives_nan(first, second, operation):
    result = combine_distributions(first, second, operation)
    values = [result.cdf(1), result.ppf(0.5), result.mean(), *find_shortest_interval(result, 0.9)]
    assert np.isnan(values).all()


def test_unlistable_operand_is_refused():
    wide = BetaBinomialDistribution(10**9, 2, 3)
    with pytest.raises(SupportTooLargeError):
        combine_distributions(wide, wide, DIFFERENCE)
