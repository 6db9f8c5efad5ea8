"""The pictures of predictions and comparisons."""

import pytest

from content.models import build_model_from_user_input
from content.models.queries.inputs import parse_request


def build_chart(model_name, line):
    return build_model_from_user_input(model_name, parse_request(line)).build_default_chart()


def test_trial_chart_has_each_prediction_and_their_average():
    chart = build_chart("discrete", "priors=0.6,0.4 rates=0.9,0.3 opposite=true ask=P(next=1)")
    assert chart.values == pytest.approx((0.9, 0.3, 0.405882), rel=1e-5)
    assert chart.highlighted_index == 2


def test_continuous_shading_starts_at_bound():
    chart = build_chart("normal", "prior_mean=10 prior_sd=1 vs prior_mean=11 ask=P(x2>x1)")
    assert [start for start, _ in chart.shaded_intervals] == [0]
