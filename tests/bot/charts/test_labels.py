from fractions import Fraction

import pytest

from bot.charts.labels import (
    format_area_ratio,
    format_evidence_ratio,
    format_rate,
    format_tick,
    format_value,
    shorten_sequence,
)
from content.chart_specs import AreaChartSpec
from content.number_formatting import format_fixed, format_probability
from tests.bot.charts.specs import MODEL_SPECS, build_tree_spec


@pytest.mark.parametrize(
    ("value", "expected"),
    [(0, "0.000"), (1e-9, "<0.001"), (0.25, "0.250"), (0.9995, ">0.999"), (1, "1.000")],
)
def test_format_probability_never_rounds_to_certainty(value, expected):
    assert format_probability(value) == expected


def test_format_probability_ties_match_messages():
    for numerator in range(1, 1999, 2):
        tie = Fraction(numerator, 2000)
        assert format_probability(float(tie)) == format_fixed(tie, 3)


@pytest.mark.parametrize(
    ("first_count", "second_count", "expected"),
    [
        (1, 3, "1 of 4 = 0.250"),
        (1, 15, "1 of 16 ≈ 0.063"),
        (1, 9999, "1 of 10,000 < 0.001"),
        (0, 0, "0 of 0: no share"),
    ],
)
def test_format_evidence_ratio(first_count, second_count, expected):
    tree = build_tree_spec("", "", ("", 10_000, first_count), ("", 10_000, second_count))
    assert format_evidence_ratio(tree).split() == expected.split()


@pytest.mark.parametrize(
    ("correct_count", "total_count", "expected"),
    [(0, 9, "0%"), (1, 1000, "0.1%"), (1, 8, "13%"), (999, 1000, "99.9%"), (9, 9, "100%")],
)
def test_format_rate_percent(correct_count, total_count, expected):
    assert format_rate(correct_count, total_count).split()[0] == expected


@pytest.mark.parametrize(
    ("index", "step", "expected"),
    [
        (0, "0.05", "0"),
        (-2, "0.05", "−0.10"),
        (6, "200", "1,200"),
        (499_999, "2e-6", "0.999998"),
        (-3, "2e-9", "−6e-9"),
    ],
)
def test_format_tick(index, step, expected):
    assert format_tick(index, Fraction(step)) == expected


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (0, "0"),
        (0.0276, "0.0276"),
        (1 / 3, "0.333"),
        (2.5e-9, "2.5e-9"),
        (1234567, "1.23e6"),
        (5e-324, "<1e-300"),
        (1 - 1e-9, ">0.9999"),
    ],
)
def test_format_value(value, expected):
    assert format_value(value) == expected


@pytest.mark.parametrize(
    ("likelihoods", "expected"),
    [
        ((0.3, 0.1), "0.15 ÷ 0.2 = 0.75"),
        ((0.2, 0.1), "0.1 ÷ 0.15 ≈ 0.667"),
        ((1, 1e-20), "0.5 ÷ 0.5 > 0.9999"),
    ],
)
def test_format_area_ratio_relation(likelihoods, expected):
    spec = AreaChartSpec(("a", "b"), (0.5, 0.5), likelihoods, "", 0)
    assert format_area_ratio(spec, 0).split() == expected.split()


def test_shorten_sequence_keeps_total_and_last_stage():
    merged = shorten_sequence(MODEL_SPECS["sequence_twelve_long_names"])
    assert len(merged.names) == 6
    assert list(map(sum, merged.probabilities)) == pytest.approx([1, 1, 1])
    spec = MODEL_SPECS["sequence_long"]
    rows = shorten_sequence(spec).probabilities
    assert (len(rows), rows[-1]) == (21, spec.probabilities[-1])
