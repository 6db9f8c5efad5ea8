import math

import numpy as np
import pytest

from content.distributions import (
    BetaDistribution,
    BinomialDistribution,
    FiniteDistribution,
    GammaDistribution,
    NormalDistribution,
    PoissonDistribution,
    StudentTDistribution,
)
from content.plots import MAX_POINT_COUNT, choose_range, sample_distribution, sample_on_common_range

GRID = np.linspace(0, 1, 100_000)
DISTRIBUTIONS = {
    "normal": NormalDistribution(42, 3),
    "normal_at_float_resolution": NormalDistribution(1e12, 1e-6),
    "u_shaped": BetaDistribution(0.5, 0.5),
    "spike_at_one": BetaDistribution(1e6, 0.01),
    "vague_gamma": GammaDistribution(0.001, 0.001),
    "cauchy": StudentTDistribution(1, 0, 1),
    "binomial": BinomialDistribution(10, 0.3),
    "wide_binomial": BinomialDistribution(10**6, 0.3),
    "rare_poisson": PoissonDistribution(1e-9),
    "one_value": FiniteDistribution([3], [1]),
    "grid": FiniteDistribution(GRID, GRID**6 * (1 - GRID) ** 3),
}


@pytest.mark.parametrize("name", DISTRIBUTIONS)
def test_sample_distribution_finite_sorted_and_bounded(name):
    series = sample_distribution("", DISTRIBUTIONS[name])
    assert 1 <= len(series.x) == len(series.y) <= MAX_POINT_COUNT
    assert list(series.x) == sorted(set(series.x))
    assert all(type(value) is float and math.isfinite(value) for value in series.x + series.y)
    assert min(series.y) >= 0
    assert max(series.y) > 0


def test_sample_distribution_few_values_are_bars():
    series = sample_distribution("", BinomialDistribution(2, 0.5))
    assert (series.is_discrete, series.x, series.y) == (True, (0, 1, 2), (0.25, 0.5, 0.25))


@pytest.mark.parametrize(("name", "expected_mode"), [("wide_binomial", 300_000), ("grid", 2 / 3)])
def test_sample_distribution_many_values_are_curve(name, expected_mode):
    series = sample_distribution("", DISTRIBUTIONS[name])
    assert not series.is_discrete
    assert series.x[np.argmax(series.y)] == pytest.approx(expected_mode, rel=0.01)


def test_sample_distribution_resolves_narrow_curve_in_wide_range():
    series = sample_distribution("", NormalDistribution(0.3, 1e-5), x_range=(0, 1))
    assert np.trapezoid(series.y, series.x) == pytest.approx(1, abs=0.2)


def test_choose_range_crops_heavy_tails():
    assert choose_range(DISTRIBUTIONS["cauchy"]) == pytest.approx((-10, 10), abs=0.5)


def test_choose_range_includes_mean_of_spike():
    assert choose_range(DISTRIBUTIONS["vague_gamma"])[1] > 1


@pytest.mark.parametrize(("prior_sd", "expected_high"), [(3, 11.3), (1000, 3.8)])
def test_common_range_crops_only_far_wider_reference(prior_sd, expected_high):
    prior, posterior = sample_on_common_range(
        [("after", NormalDistribution(0, 1))], [("before", NormalDistribution(0, prior_sd))]
    )
    assert (prior.label == "before") == (prior_sd == 3)
    assert (prior.is_reference, posterior.is_reference) == (True, False)
    assert prior.x[-1] == posterior.x[-1] == pytest.approx(expected_high, abs=0.1)
