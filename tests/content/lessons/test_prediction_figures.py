"""The answers of the lesson `prediction`, and the value of each misconception that it diagnoses."""

import pytest
from scipy import stats

from tests.content.lessons.figures import assert_figures

FIGURES = [
    ("first-seed", "p(next=1)", 0.66, {"predictions-averaged": 0.6, "best-hypothesis-only": 0.9}),
    (
        "second-seed",
        "p(next=1)",
        0.405882,
        {"no-update": 0.66, "best-hypothesis-only": 0.3, "posterior-for-prediction": 0.176471},
    ),
    ("two-darts", "p(next=2)", 0.4, {"plug-in": 0.36, "seen-once": 0.6}),
    ("market-stall", "mean(next)", 2, {}),
    ("market-stall", "p(next=0)", 0.163193, {"plug-in": 0.107374, "complement": 0.836807}),
    (
        "commute-spread",
        "sd(next)",
        5,
        {"mean-for-individual": 3, "plug-in": 4, "sds-added": 7, "variance-as-sd": 25},
    ),
    (
        "commute-late",
        "p(next>threshold)",
        0.11507,
        {"mean-for-individual": 0.0227501, "plug-in": 0.0668072, "sds-added": 0.195683},
    ),
]


@pytest.mark.parametrize(("item_id", "name", "expected", "expected_wrong_values"), FIGURES)
def test_answer_and_misconceptions(course, item_id, name, expected, expected_wrong_values):
    assert_figures(course.items[item_id], name, expected, expected_wrong_values)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("oven.p(prior_next=1)", 0.155),
        ("oven.posterior_hot", 0.774194),
        ("oven.p(next=1)", 0.320968),
        ("throw.p(next=2)", 0.1),
        ("throws.p(next=0)", 3 / 11),
        ("egg.sd(next)", 6.5),
        ("egg.p(next>threshold)", stats.norm.sf(70, 60, 6.5)),
    ],
)
def test_worked_examples(course, name, expected):
    value = course.lessons["prediction"].get_example_value(name)
    assert value == pytest.approx(expected, rel=1e-5)


def test_options_match_model(course):
    get_value = course.lessons["prediction"].get_example_value

    assert get_value("known_rate.p(next=0)") == pytest.approx(0.75**8)
    assert get_value("known_rate.p(next=0)") < get_value("throws.p(next=0)")
    assert get_value("egg.upper(interval(x,level))") < 70
    assert get_value("egg.upper(interval(next,level))") > 70
    assert get_value("egg.p(x>threshold)") < 1e-4
    assert get_value("years.sd(next)") == pytest.approx(4, abs=1e-3)
