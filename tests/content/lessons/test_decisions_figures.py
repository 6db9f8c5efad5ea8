"""The answers of the lesson `decisions`, its misconceptions' values, and its closings' claims."""

from functools import partial

import pytest

from content.item import get_placeholder_value
from content.variants.generator import build_variant, count_variants, is_usable_variant
from tests.content.lessons.figures import assert_figures

FIGURES = [
    (
        "bicycle-cover",
        "loss(2)",
        30,
        {"worst-case": 500, "likeliest-state-only": 0, "probabilities-swapped": 470},
    ),
    ("spam-bar", "break_even", 0.9, {"costs-ignored": 0.5, "costs-swapped": 0.1, "odds": 9}),
    (
        "rattling-pump",
        "loss(2)",
        266.667,
        {"prior-only": 45, "likelihood-only": 720, "not-rescaled": 36},
    ),
    (
        "repair-days",
        "mean(x)",
        2.6,
        {"median-for-mean": 2, "mode-for-mean": 1, "values-averaged": 4},
    ),
    ("repair-days", "median(x)", 2, {"mean-for-median": 2.6, "mode-for-median": 1}),
    ("repair-days", "mode(x)", 1, {"mean-for-mode": 2.6, "median-for-mode": 2}),
    ("morning-loaves", "critical_share", 0.75, {"costs-ignored": 0.5, "costs-swapped": 0.25}),
    ("morning-loaves", "best_amount", 86.7449, {"costs-ignored": 80, "costs-swapped": 73.2551}),
    (
        "frost-forecast",
        "information_value",
        32,
        {"remaining-loss-for-value": 8, "wrong-baseline": 52, "whole-loss": 40},
    ),
    ("useless-forecast", "p(frosty|all_clear)", 0.25, {"wrong-evidence": 0.75}),
    ("useless-forecast", "forecast_value", 0, {"forecast-as-perfect": 20}),
]
# What each closing asserts, for all of its numbers. `get` returns a query's value.
CLOSING_CLAIMS = {
    "bicycle-cover": lambda get: get("best_action") == 2,
    "rattling-pump": lambda get: get("best_action") == 1 and get("posterior_sound") > 0.5,
    "repair-days": lambda get: get("mean(x)") > get("median(x)") > get("mode(x)"),
    "morning-loaves": lambda get: get("critical_share") > 0.5,
    "useless-forecast": lambda get: get("p(frosty|all_clear)") > get("break_even"),
    "cracked-casting": lambda get: get("best_action") == 1,
    "printed-programmes": lambda get: get("critical_share") < 0.5,
    "damp-survey": lambda get: get("best_action") == 1,
    "spare-battery": lambda get: get("best_action") == 2,
    "blight-warning": lambda get: (get("best_action"), get("best_action(all_clear)")) == (1, 2),
}


def list_variants(item):
    indexes = range(0, count_variants(item), 1 + count_variants(item) // 40)
    return [build_variant(item, index) for index in indexes]


@pytest.mark.parametrize(("item_id", "name", "expected", "expected_wrong_values"), FIGURES)
def test_answer_and_misconceptions(course, item_id, name, expected, expected_wrong_values):
    assert_figures(course.items[item_id], name, expected, expected_wrong_values)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("frost.loss(1)", 40),
        ("frost.loss(2)", 60),
        ("frost.break_even", 0.133333),
        ("frost.best_action", 1),
        ("spring.best_action", 2),
        ("sky.best_action", 1),
        ("stall.best_action", 1),
        ("stall.information_value", 35),
        ("radio.best_action(warning)", 1),
        ("radio.best_action(all_clear)", 2),
        ("radio.forecast_value", 19),
    ],
)
def test_worked_examples(course, name, expected):
    assert course.lessons["decisions"].get_example_value(name) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize("item_id", CLOSING_CLAIMS)
def test_closing_is_true_of_variants(course, item_id):
    item = course.items[item_id]
    for inputs in (item.default_inputs, *list_variants(item)):
        get = partial(get_placeholder_value, item.build_model(inputs))
        assert CLOSING_CLAIMS[item_id](get), inputs


def test_most_variants_are_usable(course):
    lesson_ids = ("decisions", "practice-decisions", "practice-table")
    items = [i for i in course.practice_items if i.lesson.id in lesson_ids and i.input_choices]
    assert items
    for item in items:
        usable = [is_usable_variant(item, inputs) for inputs in list_variants(item)]
        assert sum(usable) >= 0.7 * len(usable), item.id
