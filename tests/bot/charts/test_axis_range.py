import pytest
from hypothesis import given, settings
from scipy import stats

from bot.charts.axis_range import (
    AxisRange,
    choose_axis_range,
    compute_relative_densities,
    is_cropped,
)
from content.distributions import BetaDistribution, NormalDistribution
from tests.bot.charts.specs import build_normal_spec, distribution_specs


@settings(derandomize=True, max_examples=60, deadline=None)
@given(distribution_specs)
def test_axis_range_never_crops_posterior(spec):
    assert not is_cropped(spec.posterior, choose_axis_range(spec))


def test_axis_range_crops_wide_prior():
    spec = build_normal_spec(42, 3, 50, 0.003)
    axis = choose_axis_range(spec)
    labels = [tick.label for tick in axis.list_ticks(5)]
    assert labels == ["49.990", "49.995", "50.000", "50.005", "50.010"]
    assert is_cropped(spec.prior, axis)


@pytest.mark.parametrize(
    ("distribution", "reference", "location_of_maximum"),
    [
        (BetaDistribution(3, 7), stats.beta(3, 7), 0.25),
        (BetaDistribution(0.5, 2), stats.beta(0.5, 2), 0.006),
        (NormalDistribution(0.3, 0.2), stats.norm(0.3, 0.2), 0.3),
    ],
)
def test_relative_densities_match_scipy(distribution, reference, location_of_maximum):
    positions = [0.1, 0.25, 0.6]
    expected = reference.pdf(positions) / reference.pdf(location_of_maximum)
    actual = compute_relative_densities(distribution, AxisRange(0, 1), positions)
    assert actual == pytest.approx(expected)
