"""The answers of the lesson `events`, and the value of each misconception that it diagnoses."""

import pytest

from content.variants.generator import build_variant, count_variants
from tests.content.lessons.figures import assert_figures

FIGURES = [
    (
        "bird-feeder",
        "p(next=threshold)",
        0.251021,
        {"exposure-ignored": 0.224042, "at-most-k": 0.808847},
    ),
    (
        "meteor-shower",
        "posterior_shower",
        0.597353,
        {"prior-ignored": 0.816537, "rate-as-likelihood": 0.5, "likelihood-only": 0.160623},
    ),
    ("lost-umbrellas", "posterior_shape", 18, {}),
    ("lost-umbrellas", "posterior_rate", 5, {}),
    (
        "lost-umbrellas",
        "posterior_mean",
        3.6,
        {
            "data-only": 4.66667,
            "plain-average": 3.33333,
            "average-for-total": 1.73333,
            "rate-as-scale": 90,
        },
    ),
    (
        "cable-flaws",
        "posterior_mean",
        16 / 6,
        {"batches-for-exposure": 4, "rates-averaged": 25 / 7},
    ),
    ("cable-flaws", "posterior_sd", 4 / 6, {"variance-as-sd": 4 / 9, "sd-of-one-more": 1.76383}),
    ("quiet-lift", "posterior_mean", 0.4, {"data-only": 0, "prior-only": 2}),
    (
        "bulb-lives",
        "posterior_mean",
        4 / 11,
        {"survivor-dropped": 4 / 7, "survivor-counted": 5 / 11, "wait-for-rate": 11 / 4},
    ),
    ("quiet-night", "p(next=0)", 0.296296, {"plug-in": 0.22313, "complement": 0.703704}),
    ("chimney-fires", "posterior_mean", 2.38095, {"data-only": 10}),
    ("chimney-fires", "vs_posterior_mean", 3.07143, {"data-only": 3.5}),
]


@pytest.mark.parametrize(("item_id", "name", "expected", "expected_wrong_values"), FIGURES)
def test_answer_and_misconceptions(course, item_id, name, expected, expected_wrong_values):
    assert_figures(course.items[item_id], name, expected, expected_wrong_values)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("potholes.posterior_mean", 3.83333),
        ("potholes.posterior_sd", 0.799305),
        ("potholes.weight", 0.666667),
        ("middle.lower(interval(x,level))", 2.61992),
        ("middle.upper(interval(x,level))", 5.2358),
        ("ahead.p(next=0)", (6 / 7) ** 23),
    ],
)
def test_worked_examples(course, name, expected):
    assert course.lessons["events"].get_example_value(name) == pytest.approx(expected, rel=1e-5)


def test_cards_claims(course):
    get = course.lessons["events"].get_example_value
    assert get("week.p(next=3)") < 0.5
    assert get("week.value_known") == get("weeks.posterior_mean") == get("start.prior_mean")
    assert get("firm.prior_mean") == get("start.prior_mean")
    assert get("firm.prior_sd") < get("start.prior_sd")
    assert get("longer.posterior_sd") == pytest.approx(get("middle.posterior_sd") / 2)
    assert 0 < get("quiet.posterior_mean") < get("quiet.prior_mean")
    assert get("patches_only.posterior_mean") > get("patches.posterior_mean")
    assert get("known.value_known") == get("ahead.posterior_mean")
    assert get("known.p(next=0)") < get("ahead.p(next=0)")


def test_ranking_reverses_in_every_variant(course):
    item = course.items["chimney-fires"]
    for index in range(count_variants(item)):
        get = item.build_model(build_variant(item, index)).get_value
        assert get("events") / get("exposure") > get("vs_events") / get("vs_exposure")
        assert get("posterior_mean") < get("vs_posterior_mean")
