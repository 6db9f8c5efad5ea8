"""Every printed figure is true at its digits, checked from the text with mpmath."""

import ast
import operator
import re
from fractions import Fraction
from functools import cache
from html import unescape
from random import Random

import mpmath
import pytest

from bot.charts.text_chart import render_text_chart
from content.models import MODELS, build_model, build_model_from_user_input
from content.models.inputs import StoryLabels
from content.models.queries.model import QueryModel
from content.number_formatting import format_number, format_percent
from content.quantity_types import QuantityType
from content.templates import render_template
from dialogs.views.solutions import render_step
from tests.content.models.conjugate_problems import iter_problems_in_every_form
from tests.content.models.random_problems import iter_typical_problems
from tests.content.models.table_problems import generate_rows

PROBLEM_COUNT = 40

mp = mpmath.MPContext()
mp.dps = 400  # 20 test results can come within 1e-260 of certainty

PROBABILITIES = ["1e-12", "1e-6", "0.0003", "3%", "1/3", "0.5", "0.92", "0.9994", "0.999999999999"]
MEANS = ["0", "-18", "0.99999", "47.2", "299792.458", "299800", "-6.02e12", "1e-9"]
SDS = ["1e-9", "0.003", "1/3", "1", "50", "1e6"]
OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


def to_mpf(text):
    value = Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    return mp.mpf(value.numerator) / value.denominator


def compute_beta_tail(a, b, x):
    """Return P(X > x). With an integer b, P(X <= x) is a sum of b terms."""
    if b <= 200 and b == int(b):
        term = total = x**a
        for index in range(1, int(b)):
            term *= (a + index - 1) / index * (1 - x)
            total += term
        return 1 - total
    if a <= 200 and a == int(a):
        return 1 - compute_beta_tail(b, a, 1 - x)
    with mp.workdps(80):
        return mp.betainc(a, b, x, 1, regularized=True)


def evaluate_text(text):
    """Evaluate printed arithmetic, without the product's parser or expressions."""
    text = re.sub(r"C\((\d+),(\d+)\)", r"binomial(\1;\2)", text).replace(",", "")
    text = re.sub(
        "[⁰¹²³⁴⁵⁶⁷⁸⁹]+",
        lambda match: (
            "^"
            + "".join(
                str(int(c.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")))) for c in match[0]
            )
        ),
        text,
    )
    source = text.translate(
        str.maketrans({"−": "-", "×": "*", "÷": "/", "^": "**", "√": "sqrt", ";": ","})
    )

    def evaluate(node):
        match node:
            case ast.BinOp(left, operation, right):
                return OPERATORS[type(operation)](evaluate(left), evaluate(right))
            case ast.UnaryOp(ast.USub(), operand):
                return -evaluate(operand)
            case ast.Call(ast.Name(name), arguments):
                return getattr(mp, name)(*map(evaluate, arguments))
            case ast.Name("e"):
                return +mp.e
        return to_mpf(source[node.col_offset : node.end_col_offset])

    return evaluate(ast.parse(source, mode="eval").body)


def parse_interval(text):
    """Return the least and the greatest value that round to the printed figure `text`."""
    if text.startswith("under "):
        return 0, to_mpf(text.removeprefix("under "))
    if text.startswith("over "):
        return to_mpf(text.removeprefix("over ")), 1
    if text.startswith("1 − "):
        low, high = parse_interval(text.removeprefix("1 − "))
        return 1 - high, 1 - low
    mantissa, _, exponent = text.removesuffix("%").partition("e")
    places = len(mantissa.partition(".")[2]) - int(exponent or 0) + 2 * text.endswith("%")
    value = to_mpf(text.replace(",", "").replace("−", "-"))
    half_unit = mp.mpf(10) ** -places * mp.mpf("0.500000001")
    return value - half_unit, value + half_unit


def assert_rounds_to(value, text, context):
    low, high = parse_interval(text)
    assert low <= value <= high, (mp.nstr(value, 20), text, context)


def assert_line_is_true(left, right, context):
    if left.startswith("fit("):
        return  # test_elicitation.py checks a fit against what it was fitted to
    if re.search(r"\b(the|its) ", left):
        return  # test_grid.py checks the sums over a whole grid
    left = re.sub(r"poisson\((.+)\) exactly (.+)", r"e^(−\1) × (\1)^\2 ÷ factorial(\2)", left)
    left = re.sub(r"normal\((.+), (.+)\) density at (.+)", r"npdf(\3;\1;\2)", left)
    left = re.sub(r"√(\d+)", r"√(\1)", re.sub(r"(?<=\d)\(", "*(", left))
    if share := re.fullmatch(r"normal\(0, 1\) quantile (.+)", left):
        assert_rounds_to(mp.sqrt(2) * mp.erfinv(2 * to_mpf(share[1]) - 1), right, context)
        return
    if not (match := re.fullmatch(r"beta\((.+), (.+)\) (above|quantile) (.+)", left)):
        assert_rounds_to(evaluate_text(left), right, (left, context))
        return
    a, b, argument = map(evaluate_text, match.group(1, 2, 4))
    if match[3] == "above":
        assert_rounds_to(compute_beta_tail(a, b, argument), right, (left, context))
    else:
        low, high = (compute_beta_tail(a, b, min(end, 1)) for end in parse_interval(right))
        assert high <= 1 - argument <= low, (left, right, context)


def generate_extreme_inputs(model_name, rng):
    if model_name == "table":
        return {"cells": generate_rows(lambda: rng.choice(["1", "7", "341"]), 3, 2)}
    choice = rng.choice
    if model_name == "odds":
        return {
            "prior": choice(PROBABILITIES),
            "ratios": ",".join(rng.choices(SDS, k=choice([1, 3]))),
        }
    n = choice([1, 12, 2000, 10**6])
    k = choice([0, 1, n // 3, n - 1, n])
    table = {
        "priors": choice(["0.5,0.3,0.2", "1/3,1/3,1/3", "0.000000000001,0.999999999999"]),
    }
    table["rates"] = ",".join(choice(PROBABILITIES) for _ in table["priors"].split(","))
    inputs = {
        "grid": {"values": "1e-12,1/3,0.9994", "weights": "1,1e6,3", "likelihood": "binomial"}
        | {"k": k, "n": n},
        "discrete": table | {"opposite": choice(["yes", "no"]), "times": choice([1, 2, 20])},
        "binomial": table | {"k": k, "n": n},
        "test": {key: choice(PROBABILITIES) for key in ("prevalence", "sensitivity", "specificity")}
        | {"results": "".join(rng.choices(choice(["+", "-", "+-"]), k=choice([1, 2, 5, 20])))},
        "normal": {"prior_mean": choice(MEANS), "mean": choice(MEANS), "n": n}
        | {"prior_sd": choice(SDS), "sigma": choice(SDS)},
        "beta": {"a": choice([1, 2, 40]), "b": choice([1, 3, 98]), "n": n}
        | {"k": choice([0, 1, n - 1, n]), "threshold": choice(PROBABILITIES)}
        | {"level": choice(["0.9", "0.999999"])},
        "gamma": {"shape": choice(SDS), "rate": choice(SDS), "events": k, "exposure": choice(SDS)},
        "t": {"n": n + 3, "mean": choice(MEANS), "sd": choice(SDS)},
        "counts": {"counts": ",".join(rng.choices(["1", "7", "341", "999999999"], k=4))},
    }[model_name]
    return {key: str(value) for key, value in inputs.items()}


@cache
def list_problems(model_name):
    problems, rng = list(iter_typical_problems(model_name, PROBLEM_COUNT)), Random(model_name)
    while len(problems) < 2 * PROBLEM_COUNT:
        inputs = generate_extreme_inputs(model_name, rng)
        problems.append((inputs, build_model_from_user_input(model_name, inputs)))
    return problems


def compute_exact_results(model_name, inputs):
    """Return each result of the problem by its textbook formula, except a beta's quantiles."""
    if model_name == "table":
        return {"total": sum(map(to_mpf, re.split("[,;]", inputs["cells"])))}
    if model_name == "grid":
        return {}  # test_grid.py checks it
    if model_name == "discrete" and not inputs.keys() >= {"priors", "rates"}:
        return {}  # test_tables.py checks the other forms
    if model_name == "gamma" and inputs.keys() != {"shape", "rate", "events", "exposure"}:
        return {}  # test_conjugate.py has the other forms
    if model_name == "odds" and (inputs.keys() != {"prior", "ratios"} or ":" in inputs["prior"]):
        return {}  # test_odds.py has the other forms
    lists = {
        key: [to_mpf(entry) for entry in text.split(",")]
        for key, text in inputs.items()
        if key not in ("opposite", "results")
    }
    given = {key: values[0] for key, values in lists.items()}
    match model_name:
        case "odds":
            product = given["prior"] * mp.fprod(lists["ratios"])
            rest = 1 - given["prior"]
            return {"posterior": product / (product + rest), "posterior_odds": product / rest}
        case "normal":
            prior, data = given["prior_sd"] ** -2, given["n"] / given["sigma"] ** 2
            mean = (prior * given["prior_mean"] + data * given["mean"]) / (prior + data)
            return {"posterior_mean": mean, "posterior_sd": 1 / mp.sqrt(prior + data)}
        case "beta":
            a, b = given["a"] + given["k"], given["b"] + given["n"] - given["k"]
            sd = mp.sqrt(a * b / (a + b + 1)) / (a + b)
            above = compute_beta_tail(a, b, given["threshold"])
            return {"posterior_mean": a / (a + b), "posterior_sd": sd, "above": above}
        case "gamma":
            shape, rate = (
                given["shape"] + sum(lists["events"]),
                given["rate"] + sum(lists["exposure"]),
            )
            return {"posterior_mean": shape / rate, "posterior_sd": mp.sqrt(shape) / rate}
        case "t":
            if not (data := lists.get("data")):
                return {"standard_error": given["sd"] / mp.sqrt(given["n"])}
            n, mean = len(data), sum(data) / len(data)
            return {"standard_error": mp.sqrt(sum((x - mean) ** 2 for x in data) / (n - 1) / n)}
        case "counts":
            hits, misses, false_alarms, rejections = lists["counts"]
            return {
                "prior": (hits + misses) / sum(lists["counts"]),
                "posterior": hits / (hits + false_alarms),
                "sensitivity": hits / (hits + misses),
                "specificity": rejections / (rejections + false_alarms),
            }
        case "test":
            k, n = inputs["results"].count("+"), len(inputs["results"])
            names, rates = (
                [f"after_{n}", f"clear_{n}"],
                [given["sensitivity"], 1 - given["specificity"]],
            )
            priors = [given["prevalence"], 1 - given["prevalence"]]
        case _:
            priors, rates = lists["priors"], lists["rates"]
            names = [f"posterior_h{number}" for number in range(1, len(priors) + 1)]
            n = given.get("n") or given["times"]
            k = given.get("k", 0 if inputs.get("opposite") == "yes" else n)
    products = [p * rate**k * (1 - rate) ** (n - k) for p, rate in zip(priors, rates, strict=True)]
    return {name: product / sum(products) for name, product in zip(names, products, strict=True)}


def split_line(model, step):
    """Return the printed left side, which may be empty, and the printed right side."""
    line = render_step(model, step, model.displayed_values)
    equation = unescape(re.search("<code>(.*)</code>", line)[1])
    left, _, right = equation.replace(" is ", " = ").rpartition(" = ")
    return left, right


@pytest.mark.parametrize("model_name", MODELS)
def test_every_line_is_true_at_its_digits(model_name):
    problems = list_problems(model_name)
    if model_name in ("beta", "normal"):
        problems = [*problems, *iter_problems_in_every_form(model_name, PROBLEM_COUNT)]
    for inputs, problem in problems:
        is_conjugate = model_name in ("gamma", "t") and isinstance(problem, QueryModel)
        model = problem.groups[0].update if is_conjugate else problem  # without default queries
        for step in model.steps.values():
            left, right = split_line(model, step)
            if left:
                assert_line_is_true(left, right, inputs)


@pytest.mark.parametrize("model_name", MODELS)
def test_results_are_exact_values_correctly_rounded(model_name):
    for inputs, model in list_problems(model_name):
        for name, exact in compute_exact_results(model_name, inputs).items():
            value, step = model.get_value(name), model.steps[name]
            texts = [split_line(model, step)[1], format_number(value)]
            texts.append(step.quantity_type.format_value(value, 3))
            if step.quantity_type is QuantityType.PROBABILITY:
                texts += [format_percent(value), format_percent(value, 0)]
            for text in texts:
                assert_rounds_to(exact, text, (name, inputs))


@pytest.mark.parametrize("model_name", ["normal", "beta"])
def test_mean_is_printed_within_a_fraction_of_its_sd(model_name):
    for inputs, model in list_problems(model_name):
        exact = compute_exact_results(model_name, inputs)
        step = model.steps["posterior_mean"]
        for text in split_line(model, step)[1], model.build_result_table()[-1][1]:
            error = abs(evaluate_text(text) - exact["posterior_mean"])
            assert error <= exact["posterior_sd"] / 20, (text, inputs)


@pytest.mark.parametrize("model_name", MODELS)
def test_nothing_uncertain_prints_as_certain(model_name):
    """No input here is 0 or 1, so no result is."""
    certainty = re.compile(r"[01](\.0*)?|(0|100)(\.0*)?%")
    for inputs, model in list_problems(model_name):
        if model_name == "grid" and inputs["likelihood"] != "binomial":
            continue  # its values may be 0 or 1, and data can rule one out
        texts = [cell for row in model.build_result_table()[1:] for cell in row[1:]]
        chart = model.build_chart("total")
        texts += re.findall(r"(?:before|after|mean|≈) +(\S+?),?\s", render_text_chart(chart))
        texts += re.findall(r"\S+%", chart.caption)
        if model_name in ("normal", "gamma", "t"):
            texts = []  # its mean and SD may be 0 or 1
        for name, step in model.steps.items():
            value = model.get_value(name)
            if name == "weight" and "0" in inputs.values():
                continue  # an improper prior has no weight
            # A scaled likelihood can be above 1.
            if step.quantity_type is QuantityType.PROBABILITY and value <= 1:
                texts += [split_line(model, step)[1], step.quantity_type.format_value(value, 3)]
                texts += render_template("{x}|{x:%}|{x:0%}|{x:2}|{x:0}", {"x": value}.get).split(
                    "|"
                )
        assert not list(filter(certainty.fullmatch, texts)), inputs


@pytest.mark.parametrize("places", [0, 3, 8])
def test_last_line_gives_asked_value_to_its_places(places):
    for inputs, _ in list_problems("normal"):
        line = " ".join(f"{key}={value}" for key, value in inputs.items())
        model = build_model("normal", line, StoryLabels(), (("posterior_mean", places),))
        left, _ = split_line(model, model.steps["posterior_mean"])
        error = evaluate_text(left) - compute_exact_results("normal", inputs)["posterior_mean"]
        assert abs(error) <= mp.mpf(10) ** -places, inputs


@pytest.mark.parametrize(
    ("model_name", "inputs", "name", "expected"),
    [
        (
            "normal",
            "prior_mean=299800 prior_sd=50 sigma=1 n=100 mean=299792.458",
            "posterior_mean",
            "299,792.458",
        ),
        (
            "test",
            "prevalence=3% sensitivity=92% specificity=94% results=+++++",
            "after_5",
            "0.9999619",
        ),
        ("beta", "a=1 b=1 k=999999 n=1000000", "posterior_mean", "0.999998"),
        ("beta", "a=1 b=1 k=999999 n=1000000", "upper", "0.999999645"),
        (
            "binomial",
            "priors=0.5,0.5 rates=0.5,0.6 k=500000 n=1000000",
            "posterior_h2",
            "under 1e-300",
        ),
        ("binomial", "priors=0.5,0.3,0.2 rates=0.02,0.05,0.1 k=3 n=50", "posterior_h1", "0.24462"),
    ],
)
def test_known_figures(model_name, inputs, name, expected):
    model = build_model_from_user_input(model_name, inputs)
    assert format_number(model.get_value(name)) == expected
    assert split_line(model, model.steps[name])[1] == expected


@pytest.mark.parametrize("places", [3, 4, 8])
def test_result_that_is_an_exact_half_keeps_lines_short(places):
    for mean in range(1, 200, 2):  # the weight is 1/3, and the posterior mean is a short decimal
        inputs = f"prior_mean=0 prior_sd=1 sigma=2 n=2 mean={3 * (mean + 20_000) * 5}e-{places + 1}"
        model = build_model("normal", inputs, StoryLabels(), (("posterior_mean", places),))
        assert len(split_line(model, model.steps["weight"])[1]) < 15, inputs


def test_chart_and_table_round_a_half_alike():
    model = build_model_from_user_input("binomial", "priors=1/16,15/16 rates=0.3,0.3 k=3 n=7")
    assert model.build_result_table()[1] == ("H1", "0.063", "0.063")
    assert re.findall(r"0\.06\d", render_text_chart(model.build_default_chart())) == ["0.063"] * 2
