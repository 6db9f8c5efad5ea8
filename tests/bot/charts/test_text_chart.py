import pytest
from hypothesis import given, settings
from rich.cells import cell_len

from bot.charts.text_chart import render_text_chart
from tests.bot.charts.specs import (
    BAR_SPEC,
    MODEL_SPECS,
    TREE_SPEC,
    build_beta_spec,
    distribution_specs,
    plot_specs,
)


def measure_chart_width(spec):
    return max(map(cell_len, render_text_chart(spec).splitlines()))


@pytest.mark.parametrize("name", MODEL_SPECS)
def test_text_chart_width(name):
    assert measure_chart_width(MODEL_SPECS[name]) <= 34


@settings(derandomize=True, max_examples=200, deadline=None)
@given(distribution_specs | plot_specs)
def test_text_chart_width_generated_distributions(spec):
    assert measure_chart_width(spec) <= 34


def test_text_chart_frequency_tree():
    assert render_text_chart(TREE_SPEC).splitlines() == [
        "10,000 people",
        "├─ 300 ill",
        "│  ├─ 276 test positive ◀",
        "│  └─ 24 (the rest)",
        "└─ 9,700 well",
        "   ├─ 582 test positive ◀",
        "   └─ 9,118 (the rest)",
        "276 + 582 = 858 test positive",
        "ill: 276 of 858 ≈ 0.322",
    ]


def test_text_chart_bars():
    assert render_text_chart(BAR_SPEC).splitlines()[:3] == [
        "good",
        "before  0.750 " + "░" * 20,
        " after  0.400 " + "█" * 11,
    ]


def test_text_chart_distributions():
    assert render_text_chart(build_beta_spec(1, 1, 7, 3, (0.5, 1))).splitlines() == [
        "Prior: flat",
        "██████████████████████████████████",
        "Likelihood: peak at 0.7",
        "         ▁▁▂▂▂▃▃▄▅▆▆▇█████▇▆▅▄▃▂▁",
        "Posterior: mean 0.667, SD 0.131",
        "         ▁▁▂▂▂▃▃▄▅▆▆▇█████▇▆▅▄▃▂▁",
        "┬────────────────╤═══════════════╤",
        "0               0.5            1.0",
        "rate",
        "══ above 0.5",
    ]


def test_text_chart_tree_rates():
    assert render_text_chart(MODEL_SPECS["tree_rates_hidden_leaves"]).splitlines()[1:4] == [
        "├─ 3% → 300 ill",
        "│  ├─ 92% → ? test positive ◀",
        "│  └─ 8% → ? (the rest)",
    ]


def test_text_chart_area_proportional_to_products():
    spec = MODEL_SPECS["area"]
    square = render_text_chart(spec).splitlines()[1:7]
    assert [line.split("│")[1:3] for line in square[2:]] == [
        [" " * 18, " " * 13],
        ["█" * 18, " " * 13],
        ["█" * 18, "▄" * 13],
        ["█" * 18, "█" * 13],
    ]
