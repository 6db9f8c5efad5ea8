"""The syntax of /solve lines and queries, and the refusal of those that have no answer."""

import math
from random import Random

import pytest

from content import slow_work
from content.errors import ModelInputError
from content.models import MODELS, build_model_from_user_input
from content.models.formulas import MAX_LINE_LENGTH
from content.models.inputs import serialize_inputs
from content.models.queries.inputs import parse_request
from content.templates import render_template
from tests.content.models.random_problems import iter_typical_problems, list_extreme_problems

BETA = "beta a=2 b=3 k=4 n=10"
NAMED = "discrete weights=1,1,2 likelihoods=0.8,0.4,0.1 names=cold and flu,hay fever,none"
TABLE = "table cells=10,20;30,40"
QUERIES = [
    *("mean(x)", "sd(x)", "variance(prior)", "mode(x)", "median(next)", "quantile(x,1e-9)"),
    *("interval(x,0.9)", "hdi(x,0.5)", "P(x>0.5)", "P(0.2<x<=3)", "P(next=1)", "P(next>=2)"),
    *("P(h1)", "P(not h2)", "odds(h1)", "odds(x<0.4)", "bayes_factor(h2)", "bayes_factor(x!=0.5)"),
    *("bayes_factor(x>0.3)", "P(column1|row1)", "sd(prior_next)", "mean(x^2)", "density(x,0.3)"),
]
COMPARISONS = [
    "P(x2>x1)",
    "mean(x1-x2)",
    "sd(x2-x1)",
    "P(x1/x2>1.1)",
    "P(next1>=next2)",
    "P(x2=h1)",
]


def build_problem(line):
    return build_model_from_user_input(*line.split(" ", 1))


def solve_line(line):
    return build_problem(line).to_json()["answers"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("k=3 ask=P(x=17) n=5", {"k": "3", "n": "5", "ask": "P(x=17)"}),
        ("ASK = P(x > 0.5), ask=sd(x)", {"ask": "P(x > 0.5);sd(x)"}),
        ("k=3 ask=P(x2>x1) VS k=4 n=9", {"k": "3", "vs_k": "4", "vs_n": "9", "ask": "P(x2>x1)"}),
        (
            "k=3 answer=p = 3/4 = 0.75 ask=sd(x)",
            {"k": "3", "answer": "p = 3/4 = 0.75", "ask": "sd(x)"},
        ),
    ],
)
def test_parse_request(line, expected):
    assert parse_request(line) == expected


@pytest.mark.parametrize(
    ("problem", "query", "equivalent"),
    [
        (BETA, "Pr( X ≥ 50% )", "P(x>0.5)"),
        (BETA, "P(1/2<posterior)", "P(x>0.5)"),
        (BETA, "P(x>0.5|data)", "P(x>0.5)"),
        (BETA, "E[x]", "posterior_mean"),
        (BETA, "interval(x)", "interval(x,0.9)"),
        (f"{BETA} low=0.3 high=0.6", "P(low<x<high)", "P(0.3<x<0.6)"),
        (f"{BETA} vs k=7", "P(x1<x2)", "P(x2-x1>0)"),
        (f"{BETA} vs k=7", "P(x2>x1+0.1)", "P(x1-x2<-0.1)"),
        (f"{BETA} vs k=7", "P(abs(x1-x2)<0.1)", "P(-0.1<x2-x1<0.1)"),
        (f"{BETA} vs k=7", "P(x2/x1>1)", "P(odds(x2)/odds(x1)>1)"),
        (NAMED, "P(Cold and flu)", "P(h1)"),
        (NAMED, "P(hay fever or none)", "P(x!=h1)"),
        (NAMED, "odds(h1,h2)", "odds(h1|not none)"),
        (TABLE, "P(column1 given row2)", "P(not column2|row2)"),
    ],
)
def test_equivalent_queries(problem, query, equivalent):
    first, second = solve_line(f"{problem} ask={query} ask={equivalent}")
    assert first == pytest.approx(second, abs=1e-7)


def test_second_group_drops_inherited_keys_that_it_restates():
    line = "normal prior_mean=0 prior_sd=1 sigma=1 data=2,4 vs prior_variance=4 n=1 mean=5"
    assert solve_line(f"{line} ask=mean(x1) ask=mean(x2)") == [2, 4]


@pytest.mark.parametrize(
    ("line", "expected_key"),
    [
        *(
            (f"{BETA} ask={query}", "ask")
            for query in [
                *("", "mean", "mean(x", "mean(y)", "meen(x)", "mean(x,2)", "quantile(x,90)"),
                *("quantile(x,0,9)", "P(x=0.5)", "P(0.6<x<0.3)", "P(0.3<x>0.2)", "P(h1)", "P(x>y)"),
                *("P(x2>x1)", "mean(x-prior)", "odds(x<2)", "bayes_factor(x=2)", "posterior_c"),
                *("bayes_factor(next=1)", "P(x>__import__('os'))", "P(" * 200, ";".join(["a"] * 9)),
            ]
        ),
        (f"{BETA} vs k=7 ask=mean(x)", "ask"),
        (f"{BETA} vs k=11", "vs_k"),
        (f"{BETA} vs", ""),
        (f"{BETA} vs k=1 vs k=2", ""),
        (f"{NAMED} ask=mean(x)", "ask"),
        (f"{TABLE} ask=P(row1|column1 and column2)", "ask"),
        ("beta a=1 b=1 ask=mean(1/x)", "ask"),
        ("beta a=1 b=1 ask=mean(1/x^2)", "ask"),
        ("beta a=0.5 b=1 ask=mean(1/x)", "ask"),
        ("t data=1,2,4 ask=mean(x^2)", "ask"),
        ("gamma shape=2 rate=1 ask=mean(exp(next))", "ask"),
        (f"{BETA} next=5 ask=mean(1/next)", "ask"),
        ("t data=1,2 ask=sd(x)", "ask"),
        ("normal prior_mean=0 prior_sd=1 vs prior_mean=1 ask=median(odds(x1)/odds(x2))", "ask"),
        ("beta a=1 b=1 next=1000000000 ask=hdi(next,0.9)", "ask"),
    ],
)
def test_rejected_line(line, expected_key):
    with pytest.raises(ModelInputError) as error:
        build_problem(line)
    assert error.value.key == expected_key


def test_problem_beyond_work_limit_is_rejected(monkeypatch):
    monkeypatch.setattr(slow_work, "MAX_EVALUATION_COUNT", 1000)
    assert solve_line(f"{BETA} vs k=9 ask=P(x2>x1)") > [0.5]
    with pytest.raises(ModelInputError) as error:
        build_problem(f"{BETA} vs k=9 ask=hdi(x1-x2,0.8)")
    assert error.value.key == "ask"


def assert_complete(model):
    """Check that every result is finite, and that every step has all of its teaching material."""
    for name in model.get_result_names():
        assert math.isfinite(model.get_value(name))
        assert all(math.isfinite(value) for _, value in model.get_misconceptions(name))
        assert model.build_chart(name).caption
        for step in model.step_graph.get_steps_for(name):
            assert model.format_expression(step, model.displayed_values)
            assert model.get_label(step.name)
            formulas, restatements = (
                model.list_formulas(step.name),
                model.list_restatements(step.name),
            )
            assert len(set(restatements)) >= 3
            lines = [line for formula in formulas for line in formula.text.splitlines()]
            assert max(map(len, lines)) <= MAX_LINE_LENGTH
            meanings = [meaning for formula in formulas for _, meaning in formula.legend]
            method = model.describe_method_for(step.name)
            for template in step.reason, step.description, method, *restatements, *meanings:
                assert render_template(template, model.get_value)


@pytest.mark.parametrize("model_name", MODELS)
def test_any_query_is_answered_in_full_or_refused(model_name):
    rng, answer_count = Random(model_name), 0
    typical = [model for _, model in iter_typical_problems(model_name, 4)]
    problems = [model.inputs for model in typical + list_extreme_problems(model_name)[:8]]
    for inputs in problems:
        rival = serialize_inputs(rng.choice(problems[: len(typical)]))
        lines = [f"ask={query}" for query in rng.sample(QUERIES, 10)]
        for line in *lines, f"vs {rival} ask={rng.choice(COMPARISONS)}":
            try:
                model = build_problem(f"{model_name} {serialize_inputs(inputs)} {line}")
            except ModelInputError:
                continue
            assert_complete(model)
            answer_count += 1
    assert answer_count


def test_default_result_that_is_an_input_has_a_step():
    inputs = {"prior_mean": "10", "prior_sd": "1", "vs_prior_mean": "11"}
    model = build_model_from_user_input("normal", inputs)
    assert set(model.get_result_names()) <= model.steps.keys()
