"""The chart specifications that models build."""

import re
from fractions import Fraction

import msgspec
import numpy as np
import pytest

from bot.charts.render import render_png
from bot.charts.text_chart import render_text_chart
from content.chart_specs import FrequencyTreeSpec, TreeLevel
from content.models import MODELS, build_model_from_user_input
from dialogs.events import ChatKey
from dialogs.responses import SendMessage
from tests.content.models.random_problems import iter_typical_problems, list_extreme_problems


@pytest.mark.parametrize(
    ("model_name", "posterior_name"), [("discrete", "posterior_h1"), ("test", "after_1")]
)
def test_frequency_tree_has_exact_integer_counts(model_name, posterior_name):
    problems = [
        (inputs, model)
        for inputs, model in iter_typical_problems(model_name)
        if "population" in model.input_values
    ]
    assert len(problems) > 10
    for inputs, model in problems:
        for step in model.steps.values():
            if step.quantity_type.is_exact:
                count = step.evaluate({name: model.get_value(name) for name in step.dependencies})
                assert count.is_integer(), inputs
                assert count == model.displayed_values[step.name]
        chart = model.build_chart(posterior_name)
        assert isinstance(chart, FrequencyTreeSpec)
        first, second = chart.branches
        assert first.count + second.count == model.get_value("population")
        evidence_count = first.evidence_count + second.evidence_count
        assert Fraction(first.evidence_count, evidence_count) == model.get_value(posterior_name)


def test_caption_describes_asked_hypothesis():
    inputs = "names=good,fair,poor priors=.5,.3,.2 rates=2%,5%,10% k=3 n=50"
    model = build_model_from_user_input("binomial", inputs)
    caption = model.build_chart("posterior_poor").caption
    assert all(value in caption for value in ("poor", "20%", "22.3%"))
    assert "fair" in model.build_default_chart().caption


@pytest.mark.parametrize("model_name", MODELS)
def test_chart_of_extreme_inputs_renders(model_name):
    charts = [model.build_default_chart() for model in list_extreme_problems(model_name)]
    assert all(map(render_text_chart, charts))
    for chart in charts[:5]:
        assert render_png(chart).startswith(b"\x89PNG")


def list_question_charts(model):
    return [chart for name in model.steps if (chart := model.build_question_chart(name, ()))]


def find_shown_numbers(chart):
    text = f"{render_text_chart(chart)} {chart.caption}".replace(",", "")
    return set(re.findall(r"\d+(?:\.\d+)?", text))


@pytest.mark.parametrize("model_name", MODELS)
def test_question_chart_of_extreme_inputs_renders(model_name):
    models = list_extreme_problems(model_name)[:30]
    charts = [chart for model in models for chart in list_question_charts(model)[-3:]]
    assert all(map(render_text_chart, charts))
    for chart in charts[:3]:
        assert render_png(chart).startswith(b"\x89PNG")


@pytest.mark.parametrize("model_name", MODELS)
def test_every_chart_survives_outbox_round_trip(model_name):
    typical = [model for _, model in iter_typical_problems(model_name, 10)]
    for model in typical + list_extreme_problems(model_name)[:20]:
        for chart in (*map(model.build_chart, model.steps), *list_question_charts(model)):
            response = SendMessage(ChatKey(1, 0), "", chart=chart)
            assert msgspec.json.decode(msgspec.json.encode(response), type=SendMessage) == response


# In these problems, no step's value equals a number of the story by coincidence.
@pytest.mark.parametrize(
    ("model_name", "inputs"),
    [
        ("discrete", "priors=0.73,0.27 rates=0.12,0.19 opposite=no,yes"),
        ("discrete", "priors=.71,.17,.12 rates=.75,.23,.46 opposite=yes times=2"),
        ("binomial", "priors=0.5,0.3,0.2 rates=0.02,0.05,0.1 k=3 n=50"),
        ("test", "prevalence=0.03 sensitivity=0.92 specificity=0.94 results=++-++"),
        ("counts", "counts=42,5,24,341"),
        ("normal", "prior_mean=38 prior_sd=4 sigma=6 n=8 mean=47.2"),
        ("beta", "a=3 b=8 k=9 n=23 threshold=0.35"),
    ],
)
def test_question_chart_omits_hidden_value(model_name, inputs):
    model = build_model_from_user_input(model_name, inputs)
    for name in model.steps:
        for hidden_name in model.steps:
            if not (chart := model.build_question_chart(name, [hidden_name])):
                assert {name, hidden_name} & {"prior_mean", "prior_sd"}
                continue
            value = float(model.get_value(hidden_name))
            is_count = model.get_quantity_type(hidden_name).is_exact
            text = f"{value:.0f}" if is_count else f"{value:.3f}"
            assert text not in find_shown_numbers(chart), (name, hidden_name)


@pytest.mark.parametrize(
    ("model_name", "inputs", "name", "expected_levels"),
    [
        ("discrete", "priors=.6,.4 likelihoods=.08,.04", "posterior_h1", {"result"}),
        ("discrete", "priors=.6,.4 likelihoods=.08,.04", "product_h1", {"leaves", "result"}),
        (
            "discrete",
            "priors=.6,.4 likelihoods=.08,.04",
            "count_h2",
            {"groups", "leaves", "result"},
        ),
        # 78 and 22 show the evidence, so the leaves would spell the answer.
        ("discrete", "priors=.6,.4 likelihoods=.13,.055", "posterior_h1", {"leaves", "result"}),
        ("counts", "counts=42,5,24,341", "sensitivity", {"result"}),
        ("counts", "counts=92,8,24,341", "sensitivity", {"leaves", "result"}),
    ],
)
def test_question_tree_hides_only_revealing_levels(model_name, inputs, name, expected_levels):
    chart = build_model_from_user_input(model_name, inputs).build_question_chart(name, ())
    assert set(chart.hidden_levels) == set(map(TreeLevel, expected_levels))


def test_bar_chart_has_likelihoods_and_products():
    inputs = "priors=.5,.3,.2 likelihoods=.1,.2,.4"
    chart = build_model_from_user_input("discrete", inputs).build_default_chart()
    assert (chart.likelihoods, chart.products) == ((0.1, 0.2, 0.4), (0.05, 0.06, 0.08))


def test_bar_chart_omits_scaled_likelihoods():
    inputs = "priors=.5,.5 rates=.01,.02 k=9000 n=10000"
    model = build_model_from_user_input("binomial", inputs)
    assert model.build_default_chart().likelihoods == ()
    assert model.build_pictures("posterior_h1", ()).keys() == {"bars"}


def test_repeated_test_chart_has_each_posterior():
    inputs = "prevalence=0.1 sensitivity=0.9 specificity=0.9 results=++-"
    chart = build_model_from_user_input("test", inputs).build_default_chart()
    assert [row[0] for row in chart.probabilities] == [0.1, 0.5, 0.9, 0.5]


def test_second_batch_chart_has_each_posterior():
    model = build_model_from_user_input("beta", "a=2 b=2 k=7 n=8 k2=1 n2=10")
    modes = [series.x[np.argmax(series.y)] for series in model.build_default_chart().series]
    assert modes == pytest.approx([1 / 2, 8 / 10, 9 / 20], abs=0.01)


@pytest.mark.parametrize(
    ("model_name", "inputs", "name", "expected_levels"),
    [
        ("discrete", "priors=.6,.4 likelihoods=.08,.05", "posterior_h1", {"groups", "leaves"}),
        ("discrete", "priors=.6,.4 likelihoods=.08,.05", "count_h2", {"leaves"}),
        ("discrete", "priors=.6,.4 rates=.08,.03 opposite=yes", "likelihood_h1", {"groups"}),
        (
            "test",
            "prevalence=3% sensitivity=92% specificity=94% results=+",
            "false_alarm",
            {"groups"},
        ),
        ("counts", "counts=42,5,24,341", "sensitivity", set()),
    ],
)
def test_question_tree_omits_revealing_rates(model_name, inputs, name, expected_levels):
    chart = build_model_from_user_input(model_name, inputs).build_question_chart(name, ())
    assert set(chart.rate_levels) == set(map(TreeLevel, expected_levels))


@pytest.mark.parametrize(
    ("model_name", "inputs", "expected_kinds"),
    [
        ("discrete", "priors=.73,.27 rates=.12,.19 opposite=no,yes", {"area", "bars", "tree"}),
        ("discrete", "priors=.71,.17,.12 rates=.75,.23,.46 times=2", {"area", "bars"}),
        ("binomial", "priors=0.5,0.3,0.2 rates=0.02,0.05,0.1 k=3 n=50", {"area", "bars"}),
        (
            "test",
            "prevalence=3% sensitivity=92% specificity=94% results=-",
            {"area", "bars", "tree"},
        ),
        ("counts", "counts=42,5,24,341", {"tree"}),
        ("beta", "a=3 b=8 k=9 n=23", set()),
    ],
)
def test_pictures_omit_asked_value(model_name, inputs, expected_kinds):
    model = build_model_from_user_input(model_name, inputs)
    assert model.build_pictures(model.get_result_names()[0], ()).keys() == expected_kinds
    for name in model.steps:
        value = float(model.get_value(name))
        for kind, chart in model.build_pictures(name, [name]).items():
            shown_values = map(float, find_shown_numbers(chart))
            assert value not in [pytest.approx(shown, rel=1e-3) for shown in shown_values], (
                name,
                kind,
            )


@pytest.mark.parametrize("model_name", MODELS)
def test_pictures_of_extreme_inputs_render(model_name):
    for model in list_extreme_problems(model_name):
        assert all(
            map(render_text_chart, model.build_pictures(model.get_result_names()[0], ()).values())
        )
