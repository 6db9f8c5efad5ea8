"""The answers of the lesson `testing`, and the value of each misconception that it diagnoses."""

import pytest
from scipy import stats

from content.variants.generator import build_variant, count_variants, is_usable_variant
from tests.content.lessons.figures import assert_figures

FIGURES = [
    (
        "red-spinner",
        6.5536,
        {"seen-once": 1.6, "multiplied-for-power": 6.4, "odds-inverted": 0.152588},
    ),
    (
        "bottle-cap",
        9.14286,
        {"best-fit-for-average": 64, "plug-in": 28.7229, "odds-inverted": 0.109375},
    ),
    (
        "lucky-charm",
        0.131579,
        {"prior-ignored": 0.9375, "ratio-times-probability": 0.15, "odds": 0.151515},
    ),
    ("on-target", 27, {"probabilities-divided": 3.6, "posterior-odds-as-factor": 9}),
    ("gauge-offset", 2.21506, {"best-fit-for-average": 7.38906, "noise-left-out": 2.24084}),
    ("vaguer-gauge", 0.367156, {"best-fit-for-average": 7.38906}),
    ("four-tosses", 1.875, {"best-fit-for-average": 1, "rival-left-out": 0.375}),
    ("many-tosses", 15.9876, {"best-fit-for-average": 1}),
    ("fair-enough", 0.781203, {"one-end-only": 0.804638, "complement": 0.218797}),
]


@pytest.mark.parametrize(("item_id", "expected", "expected_wrong_values"), FIGURES)
def test_answer_and_misconceptions(course, item_id, expected, expected_wrong_values):
    item = course.items[item_id]
    assert_figures(item, item.spec.ask[0].value, expected, expected_wrong_values)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("guessing.likelihood_guessing", 0.0439453),
        ("flat.p(prior_next=8)", 1 / 11),
        ("water.bayes_factor(x!=0.5)", 2.06869),
        ("verdict.ratio", 2.06869),
        ("doubter.ratio", 2.06869),
        ("verdict.posterior", 0.340879),
        ("few.bayes_factor(x=0.5)", 1.5),
    ],
)
def test_worked_examples(course, name, expected):
    assert course.lessons["testing"].get_example_value(name) == pytest.approx(expected, rel=1e-5)


def test_quoted_densities_are_those_of_the_kitchen_scale(course):
    get_value = course.lessons["testing"].get_example_value
    sds = get_value("kitchen.sd(prior_next)"), get_value("kitchen.sigma")
    expected = [stats.norm.pdf(float(get_value("kitchen.mean")), scale=float(sd)) for sd in sds]

    densities = [get_value(f"heights.likelihood_{name}") for name in ("offset", "none")]

    assert densities == pytest.approx(expected, abs=5e-6)


def test_wider_prior_reverses_the_factor(course):
    get_value = course.lessons["testing"].get_example_value
    assert get_value("wild.bayes_factor(x!=0)") < 1 < get_value("kitchen.bayes_factor(x!=0)") < 3


@pytest.mark.parametrize(
    ("item_id", "minimum", "maximum"),
    [
        ("bottle-cap", 1, 1000),
        ("lucky-charm", 0, 0.5),
        ("vaguer-gauge", 0, 1),
        ("four-tosses", 1, 3),
        ("many-tosses", 10, 1000),
        ("white-flowers", 1, 1000),
    ],
)
def test_closing_holds_for_every_variant(course, item_id, minimum, maximum):
    item = course.items[item_id]
    for index in range(count_variants(item)):
        model = item.build_model(build_variant(item, index))
        assert minimum < model.get_value(item.spec.ask[0].value) < maximum


def test_most_variants_are_usable(course):
    items = [item for item in course.practice_items if item.lesson.id.endswith("testing")]
    assert items
    for item in (item for item in items if item.spec.vary):
        indexes = range(0, count_variants(item), 1 + count_variants(item) // 20)
        usable = [is_usable_variant(item, build_variant(item, index)) for index in indexes]
        assert sum(usable) >= 0.7 * len(usable), item.id
