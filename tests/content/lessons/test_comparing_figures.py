"""The answers of the lesson `comparing`, and the value of each misconception that it diagnoses."""

import math

import pytest
from scipy import stats

from content.variants.generator import build_variant, count_variants
from tests.content.lessons.figures import assert_figures

APPLE_SD = math.hypot(1, 15)
FIGURES = [
    (
        "two-kilns",
        "p(x2>x1)",
        0.72,
        {"complement": 0.28, "matched-pairs-only": 0.54, "means-compared": 1},
    ),
    (
        "poster-gap",
        "mean(x2-x1)",
        0.105,
        {"data-only": 0.112939, "groups-swapped": -0.105, "ratio-for-difference": 1.6},
    ),
    (
        "poster-chance",
        "p(x2>x1)",
        0.887632,
        {"rival-as-known": 0.96217, "complement": 0.112368, "share-of-means": 0.615385},
    ),
    (
        "yield-gap",
        "sd(x2-x1)",
        13,
        {
            "sds-added": 17,
            "sds-subtracted": 7,
            "variances-subtracted": 10.9087,
            "variance-as-sd": 169,
        },
    ),
    (
        "overlapping-ranges",
        "p(x2>x1)",
        0.983053,
        {"sds-added": 0.933193, "rival-as-known": 0.99865},
    ),
    (
        "toll-road",
        "p(x2-x1>threshold)",
        stats.norm.sf(3, 2, 1),
        {"margin-ignored": stats.norm.sf(0, 2, 1), "complement": stats.norm.cdf(3, 2, 1)},
    ),
    (
        "two-apples",
        "p(next2>next1)",
        stats.norm.sf(0, 6, math.sqrt(2) * APPLE_SD),
        {
            "mean-for-individual": stats.norm.sf(0, 6, math.sqrt(2)),
            "rival-as-known": stats.norm.sf(0, 6, APPLE_SD),
        },
    ),
    ("two-plumbers", "posterior_mean", 0.857143, {"data-only": 1}),
    ("two-plumbers", "vs_posterior_mean", 0.909091, {"data-only": 0.92}),
]


def list_variant_models(item):
    return [item.build_model(build_variant(item, index)) for index in range(count_variants(item))]


@pytest.mark.parametrize(("item_id", "name", "expected", "expected_wrong_values"), FIGURES)
def test_answer_and_misconceptions(course, item_id, name, expected, expected_wrong_values):
    assert_figures(course.items[item_id], name, expected, expected_wrong_values)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("buses.p(x2>x1)", 0.6),
        ("batteries.mean(x2-x1)", 0.8),
        ("batteries.sd(x2-x1)", 0.5),
        ("batteries.p(x2>x1)", 0.945201),
        ("batteries.lower(interval(x2-x1,level))", -0.179982),
        ("batteries.upper(interval(x2-x1,level))", 1.77998),
        ("batteries.p(x2-x1>threshold)", stats.norm.sf(1, 0.8, 0.5)),
        ("classes.upper(interval(x1,level))", 53.9199),
        ("classes.lower(interval(x2,level))", 52.0801),
    ],
)
def test_worked_examples(course, name, expected):
    value = course.lessons["comparing"].get_example_value(name)
    assert value == pytest.approx(expected, rel=1e-5)


def test_town_counts_match_bus_priors(course):
    get_value = course.lessons["comparing"].get_example_value
    for row, first in enumerate(("low", "high"), start=1):
        for column, second in enumerate(("low", "high"), start=1):
            expected = get_value(f"buses.prior_{first}") * get_value(f"buses.vs_prior_{second}")
            assert get_value(f"towns.cell_{row}_{column}") / get_value("towns.total") == expected


def test_intervals_overlap_in_every_variant(course):
    for model in list_variant_models(course.items["overlapping-ranges"]):
        assert model.get_value("vs_prior_mean") - model.get_value(
            "prior_mean"
        ) < 2 * 1.96 * model.get_value("prior_sd")


def test_ranking_reverses_in_every_variant(course):
    for model in list_variant_models(course.items["two-plumbers"]):
        assert model.get_value("observed") > model.get_value("vs_observed")
        assert model.get_value("posterior_mean") < model.get_value("vs_posterior_mean")
