"""Questions about decisions, compared with a search over every policy or amount."""

from fractions import Fraction
from itertools import product
from random import Random

import numpy as np
import pytest
from scipy import stats

from bot.charts.text_chart import render_text_chart
from content.errors import ModelInputError
from content.models import MODELS, apply_overrides, build_model, build_model_from_user_input
from content.models.formulas import MAX_LINE_LENGTH
from content.models.inputs import StoryLabels, parse_inputs
from content.models.variables import Role
from content.templates import find_placeholders, render_template
from tests.content.models.random_problems import iter_typical_problems, list_extreme_problems
from tests.content.models.table_problems import generate_rows

TABLE_MODELS = ["discrete", "binomial", "test", "counts", "odds"]
FROST = "discrete priors=0.2,0.8 losses=40,40;300,0 names=frost,mild actions=cover,leave"
DEMAND = "normal prior_mean=80 prior_sd=10 shortage_cost=3 surplus_cost=1"
ALL_QUERIES = (
    "loss(2); least_loss; information_value; forecast_value; P(h1|all_clear); P(warning); "
    "loss(1|warning)"
)


def solve(line):
    return build_model_from_user_input(*line.split(" ", 1))


def iter_decisions(model_name, count):
    """Yield a decision on each random update, with its posterior, losses and forecast as arrays."""
    rng = Random(model_name)
    for inputs, _ in iter_typical_problems(model_name, count):
        if model_name == "odds" and "prior" not in inputs:
            continue
        update = MODELS[model_name](inputs, StoryLabels())
        names = update.get_variable(Role.POSTERIOR).probabilities
        losses = [[rng.randint(-50, 500) for _ in names] for _ in range(rng.randint(2, 3))]
        forecast = [rng.randint(1, 99) / 100 for _ in names]
        stakes = {"losses": str(losses), "forecast": str(forecast), "ask": ALL_QUERIES}
        model = build_model_from_user_input(model_name, inputs | stakes)
        yield model, *map(np.array, ([update.float_values[n] for n in names], losses, forecast))


@pytest.mark.parametrize("model_name", TABLE_MODELS)
def test_answers_match_policy_search(model_name):
    for model, posterior, losses, forecast in iter_decisions(model_name, 15):
        warning, all_clear = posterior * forecast, posterior * (1 - forecast)
        least = min(losses @ posterior)
        perfect = min(posterior @ policy for policy in product(*losses.T))
        informed = min(a @ warning + b @ all_clear for a, b in product(losses, repeat=2))
        assert model.to_json()["answers"] == pytest.approx(
            [
                losses[1] @ posterior,
                least,
                least - perfect,
                least - informed,
                all_clear[0] / all_clear.sum(),
                warning.sum(),
                losses[0] @ warning / warning.sum(),
            ],
            abs=1e-9,
        )


@pytest.mark.parametrize("model_name", TABLE_MODELS)
def test_every_step_has_wording_and_a_chart(model_name):
    models = [model for model, *_ in iter_decisions(model_name, 2)]
    models += map(solve, [f"{FROST} ask=break_even(mild) ask=best_action", DEMAND])
    for model in models:
        for name, step in model.steps.items():
            formulas = model.list_formulas(name)
            texts = [step.reason, step.description, model.describe_method_for(name)]
            for text in (*texts, *model.list_restatements(name)):
                assert render_template(text, model.get_value)
                assert name not in find_placeholders(text)
            assert all(len(x) <= MAX_LINE_LENGTH for f in formulas for x in f.text.splitlines())
            assert render_text_chart(model.build_chart(name))


@pytest.mark.parametrize("model_name", ["discrete", "binomial", "test"])
def test_extreme_inputs_give_finite_values_or_input_error(model_name):
    rng, solved_count = Random(model_name), 0
    for update in list_extreme_problems(model_name)[:25]:
        count = len(update.hypothesis_names)
        stakes = {
            "losses": generate_rows(lambda: rng.choice(["0", "-1e15", "1e-30", "1/3"]), 2, count),
            "forecast": generate_rows(lambda: rng.choice(["0", "1", "1e-9", "0.5"]), 1, count),
        }
        try:
            model = build_model_from_user_input(model_name, {**update.inputs, **stakes})
        except ModelInputError:
            continue
        solved_count += 1
        assert model.get_value("forecast_value") >= 0
        assert np.isfinite(list(map(float, model.displayed_values.values()))).all()
        assert render_text_chart(model.build_default_chart())
    assert solved_count > 10


def test_expected_losses_tie_at_break_even():
    rng = Random(0)
    for _ in range(20):
        low, high = sorted(rng.sample(range(-50, 500), 2)), sorted(rng.sample(range(500), 2))
        rows = rng.sample([f"{low[0]},{high[1]}", f"{low[1]},{high[0]}"], 2)
        losses = f"losses={';'.join(rows)}"
        chance = Fraction(
            solve(f"discrete weights=1,1 {losses} ask=break_even").values["break_even"]
        )
        tied = solve(f"discrete priors={chance},{1 - chance} {losses}")
        assert tied.get_value("loss(1)") == tied.get_value("loss(2)")


@pytest.mark.parametrize(("shortage", "surplus"), [(3, 1), (1, 4), (7, 2)])
def test_best_amount_minimizes_expected_cost(shortage, surplus):
    model = solve(f"beta a=3 b=5 next=20 shortage_cost={shortage} surplus_cost={surplus}")
    counts = np.arange(21)
    excess = counts[:, np.newaxis] - counts
    costs = np.maximum(surplus * excess, -shortage * excess) @ stats.betabinom.pmf(counts, 20, 3, 5)
    assert model.get_value("best_amount(next)") == costs.argmin()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (f"{FROST} ask=loss(leave)", [60]),
        (f"{FROST} ask=LOSS(1) ask=best_action ask=least_loss", [40, 1, 40]),
        (f"{FROST} ask=break_even(mild) ask=regret(frost)", [13 / 15, 260]),
        (f"{FROST} forecast=.9,.1 ask=best_action(all clear)", [2]),
        (
            "grid values=0..1 likelihood=binomial k=1 n=1 shortage_cost=1 surplus_cost=3 "
            "ask=best_amount",
            [0.5],
        ),
        ("discrete priors=0.88,0.12 losses=0,1000;10,0 ask=loss(1) ask=loss(2)", [120, 8.8]),
        ("discrete priors=0.5,0.5 losses=£10,-£4;$0,0 ask=loss(1)", [3]),
        ("discrete priors=0.5,0.5 forecast=.75,.25 ask=P(h1|warning)", [0.75]),
    ],
)
def test_query_spellings(line, expected):
    assert solve(line).to_json()["answers"] == pytest.approx(expected)


def test_default_results_are_the_expected_losses():
    model = solve(FROST)
    assert model.get_result_names()[-2:] == ("loss(1)", "loss(2)")
    assert model.build_default_chart().highlighted_index == 0
    assert "cover" in model.describe_conclusion()


@pytest.mark.parametrize(
    ("line", "expected_key"),
    [
        ("discrete priors=.5,.5 ask=loss(1)", "losses"),
        ("discrete priors=.5,.5 losses=1,2", "losses"),
        ("discrete priors=.5,.5 losses=1,2;3", "losses"),
        ("discrete priors=.5,.5 losses=1,2;3,4 actions=one", "actions"),
        ("discrete priors=.5,.5 losses=1,2;3,4 vs priors=.1,.9", "losses"),
        ("discrete priors=.5,.5 losses=1,2;3,4 ask=break_even", "ask"),
        ("discrete priors=.5,.5 losses=1,2;2,1 ask=best_action", "ask"),
        ("discrete weights=1,1,1 losses=1,2,3;2,1,0 ask=break_even", "ask"),
        ("discrete priors=.5,.5 shortage_cost=1 surplus_cost=2", "ask"),
        ("beta a=1 b=1 losses=1,2;3,4", "losses"),
        ("beta a=1 b=1 shortage_cost=1", "surplus_cost"),
        ("beta a=1 b=1 shortage_cost=1 surplus_cost=0", "surplus_cost"),
        (f"{FROST} ask=loss(3)", "ask"),
        (f"{FROST} ask=loss()", "ask"),
        (f"{FROST} ask=forecast_value", "forecast"),
        (f"{FROST} forecast=1,1", "ask"),
    ],
)
def test_invalid_decision_names_its_key(line, expected_key):
    with pytest.raises(ModelInputError) as error:
        solve(line)
    assert error.value.key == expected_key


def test_one_loss_or_warning_can_vary():
    text, labels = "priors=0.2,0.8 losses=40,40;300,0 forecast=0.8,0.2", StoryLabels(("a", "b"))
    overrides = {"loss2_a": "500", "warning_b": "1/4"}
    expected = parse_inputs("priors=0.2,0.8 losses=40,40;500,0 forecast=0.8,1/4")
    assert apply_overrides("discrete", parse_inputs(text), overrides, labels) == expected
    values = {name: Fraction(value) for name, value in overrides.items()}
    assert build_model("discrete", text, labels).replace_given_values(values).inputs == expected
    with pytest.raises(ModelInputError):
        apply_overrides("discrete", parse_inputs(text), {"loss3_a": "1"}, labels)
