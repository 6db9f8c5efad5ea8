"""Shortest intervals, compared with exhaustive search."""

import itertools
import random

import numpy as np
import pytest
from scipy import stats

from content.distributions import (
    BetaBinomialDistribution,
    BetaDistribution,
    FiniteDistribution,
    GammaDistribution,
    PoissonDistribution,
    StudentTDistribution,
    find_shortest_interval,
)


@pytest.mark.parametrize("level", [0.1, 0.5, 0.95])
@pytest.mark.parametrize(
    ("distribution", "reference"),
    [
        *(
            (BetaDistribution(a, b), stats.beta(a, b))
            for a, b in [(3, 7), (1, 5), (9, 0.5), (0.5, 0.3), (0.5, 0.5), (1.01, 5), (4e4, 2e6)]
        ),
        (GammaDistribution(0.5, 2), stats.gamma(0.5, scale=0.5)),
        (GammaDistribution(23, 6), stats.gamma(23, scale=1 / 6)),
        (StudentTDistribution(1, 5, 2), stats.t(1, 5, 2)),
    ],
)
def test_continuous_interval_is_shortest(distribution, reference, level):
    low, high = find_shortest_interval(distribution, level)
    tails = np.linspace(0, 1 - level, 501)
    least_width = (reference.isf(tails[::-1]) - reference.ppf(tails)).min()
    assert reference.cdf(high) - reference.cdf(low) == pytest.approx(level)
    assert high - low <= least_width * (1 + 1e-9)


def test_uniform_interval_is_central():
    assert find_shortest_interval(BetaDistribution(1, 1), 0.9) == pytest.approx((0.05, 0.95))


@pytest.mark.parametrize("seed", range(30))
def test_discrete_interval_matches_exhaustive_search(seed):
    rng = random.Random(seed)
    values, weights = sorted(rng.sample(range(12), 8)), rng.choices(range(1, 6), k=8)
    required_weight = rng.randrange(1, sum(weights))
    *_, low, high = min(
        (values[j] - values[i], -weight, values[i], values[j])
        for i, j in itertools.combinations_with_replacement(range(8), 2)
        if (weight := sum(weights[i : j + 1])) >= required_weight
    )
    distribution = FiniteDistribution(np.array(values) / 10, weights)
    interval = find_shortest_interval(distribution, required_weight / sum(weights))
    assert interval == (low / 10, high / 10)


def test_count_intervals():
    assert find_shortest_interval(PoissonDistribution(3.5), 0.5) == (2, 4)
    assert find_shortest_interval(BetaBinomialDistribution(10, 0.5, 0.2), 0.4) == (10, 10)
    low, high = find_shortest_interval(PoissonDistribution(1e9), 0.95)
    assert (low, high) == pytest.approx(stats.poisson.interval(0.95, 1e9), abs=2)
