"""The answers of the lesson `priors`, and the value of each misconception that it diagnoses."""

import pytest

from tests.content.lessons.figures import assert_figures

FIGURES = [
    ("vegetarian-dish", "a", 6, {"outcomes-swapped": 14}),
    ("vegetarian-dish", "b", 14, {"trials-as-failures": 20}),
    ("give-or-take", "prior_worth", 24, {"plus-one-dropped": 25, "sd-for-variance": 1}),
    ("give-or-take", "a", 4.8, {}),
    (
        "parcel-range",
        "prior_sd",
        51.0213,
        {"full-width-for-half": 102.043, "tails-not-split": 60.7957, "half-width-as-sd": 100},
    ),
    ("drawing-pin", "posterior_high", 0.5, {}),
    (
        "drawing-pin",
        "mean(x)",
        0.611111,
        {"mode-for-mean": 0.75, "prior-only": 0.5, "prior-ignored": 0.642857},
    ),
    (
        "town-taxis",
        "posterior_medium",
        0.8,
        {"seen-once": 0.666667, "impossible-hypothesis-kept": 0.190476, "only-ruled-out": 0.5},
    ),
    (
        "surprised-prior",
        "p(prior_next>=k)",
        0.0053103,
        {"plug-in": 5.98585e-05, "exact-for-tail": 0.00311566, "data-used-twice": 0.11342},
    ),
    ("go-ahead", "p(x1>threshold)", 0.960823, {}),
    ("go-ahead", "p(x2>threshold)", 0.851202, {}),
]


@pytest.mark.parametrize(("item_id", "name", "expected", "expected_wrong_values"), FIGURES)
def test_answer_and_misconceptions(course, item_id, name, expected, expected_wrong_values):
    assert_figures(course.items[item_id], name, expected, expected_wrong_values)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("raffle.posterior_20", 0),
        ("raffle.posterior_50", 0.666667),
        ("raffle.posterior_100", 0.333333),
        ("raffle.mean(x)", 66.6667),
        ("fine.mode(x)", 37),
        ("closed.posterior_trick", 0),
        ("ajar.posterior_trick", 2**30 / (2**30 + 999_999)),
        ("capped.posterior_mean", 0.488216),
        ("flat.above", 0.960823),
        ("firm.above", 0.851202),
    ],
)
def test_worked_examples(course, name, expected):
    assert course.lessons["priors"].get_example_value(name) == pytest.approx(expected, rel=1e-5)
