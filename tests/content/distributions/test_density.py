"""A distribution from a logarithmic density, compared with the closed forms of scipy.stats."""

import math

import numpy as np
import pytest
from scipy import stats

from content.distributions import Distribution
from content.distributions.density import DensityDistribution
from content.distributions.panels import DensityError, DensityFault

INF = math.inf
CASES = {
    "flat": (stats.uniform(2, 3), (2, 5), 2),
    "beta": (stats.beta(141, 111), (0, 1), 0.56),
    "narrow": (stats.beta(3e6 + 1, 7e6 + 1), (0, 1), 0.3),
    "narrow at an end": (stats.beta(1e8, 1), (0, 1), 1),
    "poles": (stats.beta(0.5, 0.5), (0, 1), 0),
    "strong lower pole": (stats.beta(0.02, 3), (0, 1), 0),
    "strong upper pole": (stats.beta(3, 0.1), (0, 1), 1),
    "jump": (stats.expon(0.3137, 0.01), (0, 9), 0.3137),
    "corner": (stats.triang(0.371, 0.2, 0.5), (0, 1), 0.3855),
    "gamma": (stats.gamma(23, scale=1 / 6), (0, INF), 22 / 6),
    "tiny scale": (stats.gamma(2, scale=1e-15), (0, 1e15), 1e-15),
    "heavy tail": (stats.pareto(2.1, scale=90), (90, INF), 90),
    "distant spike": (stats.norm(-299_792.458, 0.001), (-INF, INF), -299_792.458),
    "wide range": (stats.norm(5, 1), (-1e15, 1e15), 5),
    "student": (stats.t(3, 4), (-INF, INF), 4),
}


@pytest.mark.parametrize("name", CASES)
def test_matches_closed_form(name):
    expected, bounds, expected_mode = CASES[name]
    actual = DensityDistribution(lambda x: expected.logpdf(x) + 1234, bounds)
    tolerance = 1e-7 * expected.std()
    assert isinstance(actual, Distribution)
    assert actual.log_normalizer == pytest.approx(1234, abs=1e-6)
    assert actual.mean() == pytest.approx(expected.mean(), abs=tolerance, rel=1e-14)
    assert actual.std() == pytest.approx(expected.std(), abs=tolerance)
    assert actual.mode() == pytest.approx(expected_mode, abs=1e-4 * expected.std())
    for probability in 0.001, 0.05, 0.5, 0.9:
        x = expected.ppf(probability)
        assert actual.ppf(probability) == pytest.approx(x, abs=10 * tolerance, rel=1e-14)
        assert [actual.cdf(x), actual.sf(x)] == pytest.approx(
            [expected.cdf(x), expected.sf(x)], abs=1e-7
        )
        assert actual.pdf(x) == pytest.approx(expected.pdf(x), rel=1e-5)


def test_far_tail_keeps_significant_digits():
    actual = DensityDistribution(stats.norm.logpdf, (-INF, INF))
    assert [actual.sf(20), actual.cdf(-9)] == pytest.approx(stats.norm.sf([20, 9]), 1e-6, 0)
    assert actual.isf(1e-100) == pytest.approx(stats.norm.isf(1e-100))


def test_finds_both_of_two_narrow_peaks():
    first, second = stats.norm(0.21234, 1e-7), stats.norm(0.87654, 1e-6)
    actual = DensityDistribution(lambda x: np.logaddexp(first.logpdf(x), second.logpdf(x)), (0, 1))
    assert actual.cdf(0.5) == pytest.approx(0.5, abs=1e-7)


def test_divergent_moments_are_not_finite():
    assert DensityDistribution(stats.pareto(1).logpdf, (1, INF)).mean() == INF
    assert DensityDistribution(stats.pareto(2).logpdf, (1, INF)).var() == INF
    assert math.isnan(DensityDistribution(stats.cauchy.logpdf, (-INF, INF)).mean())
    assert DensityDistribution(stats.expon.logpdf, (0, INF)).compute_moment(-1) == INF
    gamma = DensityDistribution(stats.gamma(1.05).logpdf, (0, INF))
    assert gamma.compute_moment(-1) == pytest.approx(20)


@pytest.mark.parametrize(
    ("log_density", "bounds", "expected_fault"),
    [
        (np.zeros_like, (0, INF), DensityFault.IMPROPER),
        (lambda x: -np.log(x), (0, 1), DensityFault.IMPROPER),
        (lambda x: -np.log1p(-x), (0, 1), DensityFault.IMPROPER),
        (lambda x: np.log(x - 0.5), (0, 1), DensityFault.UNDEFINED),
        (lambda x: np.log(0 * x), (0, 1), DensityFault.ZERO),
        (lambda x: -np.log(np.abs(x - 0.3)), (0, 1), DensityFault.INACCURATE),
    ],
)
def test_function_with_no_normalizer_is_rejected(log_density, bounds, expected_fault):
    with pytest.raises(DensityError) as raised:
        DensityDistribution(log_density, bounds)
    assert raised.value.fault is expected_fault
