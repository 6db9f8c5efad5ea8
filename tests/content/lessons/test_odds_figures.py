"""The answers of the lesson `odds`, and the value of each misconception that it diagnoses."""

import pytest

from content.variants.generator import build_variant, count_variants, is_usable_variant
from tests.content.lessons.figures import assert_figures

FIGURES = [
    ("ferry-odds", "prior_odds", 0.176471, {"share-for-odds": 0.15, "odds-inverted": 5.66667}),
    ("horse-odds", "prior", 0.3, {"odds": 0.428571, "complement": 0.7}),
    (
        "barking-dog",
        "ratio",
        8,
        {"likelihoods-subtracted": 0.7, "specificity-as-false-alarm": 0.888889},
    ),
    ("barking-dog", "absence_ratio", 0.222222, {"reciprocal-for-absence": 0.125}),
    (
        "fake-review",
        "posterior",
        0.333333,
        {"ratio-times-probability": 0.48, "prior-ignored": 0.923077, "odds": 0.5},
    ),
    (
        "attic-noise",
        "posterior",
        0.6,
        {
            "ratios-added": 0.677419,
            "counter-evidence-dropped": 0.789474,
            "last-result-only": 0.0909091,
        },
    ),
    (
        "boot-print",
        "posterior",
        0.285714,
        {"false-alarm-complement": 0.9995, "odds": 0.4, "prior-only": 0.00019996},
    ),
    ("old-painting", "needed_ratio", 441, {"probabilities-divided": 45, "prior-ignored": 9}),
    ("copied-report", "posterior", 0.4, {"evidence-counted-twice": 0.8}),
]


@pytest.mark.parametrize(("item_id", "name", "expected", "expected_wrong_values"), FIGURES)
def test_answer_and_misconceptions(course, item_id, name, expected, expected_wrong_values):
    assert_figures(course.items[item_id], name, expected, expected_wrong_values)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("avocado.prior_odds", 1 / 9),
        ("avocado.ratio", 4),
        ("avocado.posterior_odds", 0.444444),
        ("avocado.posterior", 0.307692),
        ("crate.posterior_brown", 0.307692),
        ("town.posterior", 0.1),
        ("convince.needed_ratio", 27),
    ],
)
def test_worked_examples(course, name, expected):
    assert course.lessons["odds"].get_example_value(name) == pytest.approx(expected, rel=1e-5)


def test_most_variants_are_usable(course):
    items = [item for item in course.practice_items if item.lesson.id.endswith("odds")]
    assert items
    for item in items:
        indexes = range(0, count_variants(item), 1 + count_variants(item) // 20)
        usable = [is_usable_variant(item, build_variant(item, index)) for index in indexes]
        assert sum(usable) >= 0.7 * len(usable), item.id
