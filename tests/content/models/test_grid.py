"""The grid model, compared with enumeration and with numerical integration by scipy."""

import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import integrate, stats

from content.errors import ModelInputError
from content.models import MODELS, build_model, build_model_from_user_input
from content.models.grid.values import ValueSteps
from content.models.inputs import StoryLabels, parse_inputs, serialize_inputs
from content.models.lesson_inputs import serialize_input
from content.models.variables import Role
from tests.content.models.random_problems import iter_typical_problems

WEIGHTS = {"": lambda x: 1 + 0 * x, "x + 3": lambda x: x + 3, "exp(-x/4)": lambda x: np.exp(-x / 4)}


def solve(line):
    """Return the update alone, without the default questions that `next` adds."""
    return MODELS["grid"](parse_inputs(line), StoryLabels())


def get_distribution(model, role):
    """Return a variable of a long or continuous grid as a distribution."""
    variable = model.get_variable(role)
    return variable.family.build(*(model.float_values[name] for name in variable.parameters))


def parse_floats(text):
    return np.array(text.split(","), dtype=float)


def compute_likelihood(inputs, x):
    """Return the likelihood of each observation in turn, multiplied together."""
    data = parse_floats(inputs.get("data", "0"))[:, None]
    given = {key: float(inputs.get(key, 0)) for key in ("k", "n", "events", "exposure", "mean")}
    match inputs["likelihood"]:
        case "binomial":
            return stats.binom.pmf(given["k"], given["n"], x)
        case "poisson" if "events" in inputs:
            return stats.poisson.pmf(given["events"], x * given["exposure"])
        case "poisson":
            return stats.poisson.pmf(data, x).prod(axis=0)
        case "exponential":
            return stats.expon.pdf(data, scale=1 / x).prod(axis=0)
        case "uniform":
            return stats.uniform.pdf(data, 0, x).prod(axis=0)
        case "normal" if "mean" in inputs:
            return stats.norm.pdf(given["mean"], x, float(inputs["sigma"]) / given["n"] ** 0.5)
        case "normal":
            return stats.norm.pdf(data, x, float(inputs["sigma"])).prod(axis=0)
    return x ** int(inputs["likelihood"][2]) * (1 - x) ** 2


def enumerate_posterior(inputs):
    """Return the values and their masses. A continuous range has Simpson's rule's."""
    lower, upper = map(float, inputs["values"].split(".."))
    if "step" in inputs:
        x = np.linspace(lower, upper, round((upper - lower) / float(inputs["step"])) + 1).round(9)
        masses = np.ones_like(x)
    else:
        if inputs["likelihood"] == "uniform":
            lower = max(lower, *parse_floats(inputs["data"]))
        x, masses = np.linspace(lower, upper, 2001), np.array([1, *[4, 2] * 999, 4, 1.0])
    weights = inputs.get("weights", "")
    masses *= WEIGHTS[weights](x) if weights in WEIGHTS else parse_floats(weights)
    masses *= compute_likelihood(inputs, x)
    return x, masses / masses.sum()


def test_posterior_matches_enumeration():
    for inputs, model in iter_typical_problems("grid", 80):
        x, masses = enumerate_posterior(inputs)
        mean, result = masses @ x, model.to_json()
        expected = [mean, math.sqrt(masses @ (x - mean) ** 2)]
        assert [result["mean"], result["sd"]] == pytest.approx(expected, rel=1e-7), inputs
        if len(x) <= 12:
            assert result["posterior"] == pytest.approx(masses, rel=1e-9, abs=0), inputs
        elif "step" in inputs:
            row_mass = masses[np.abs(x - float(model.get_value("row_value"))).argmin()]
            assert model.float_values["row_posterior"] == pytest.approx(row_mass), inputs


def test_prediction_matches_enumeration():
    for inputs, _ in iter_typical_problems("grid", 80):
        model = solve(serialize_inputs(inputs))
        if "posterior_mean" not in model.steps or inputs["likelihood"].startswith("x"):
            continue
        (x, masses), size = enumerate_posterior(inputs), float(inputs.get("next", 1))
        is_integer = inputs.get("step") == "1.0"
        components = {
            "binomial": lambda x=x, size=size: stats.binom(round(size), x),
            "poisson": lambda x=x, size=size: stats.poisson(x * size),
            "exponential": lambda x=x: stats.expon(scale=1 / x),
            "uniform": lambda x=x, d=is_integer: (
                stats.randint(1, x + 1) if d else stats.uniform(0, x)
            ),
            "normal": lambda x=x, inputs=inputs: stats.norm(x, float(inputs["sigma"])),
        }[inputs["likelihood"]]()
        actual, mean = get_distribution(model, Role.NEXT), masses @ components.mean()
        variance = masses @ (components.var() + (components.mean() - mean) ** 2)
        assert [actual.mean(), actual.var()] == pytest.approx([mean, variance], rel=1e-6), inputs
        point = actual.ppf(0.7)
        assert actual.cdf(point) == pytest.approx(masses @ components.cdf(point), abs=2e-6), inputs
        assert actual.is_discrete or actual.sf(point) == pytest.approx(0.3), inputs


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("values=0..1 likelihood=x^1400*(1-x)^1100", stats.beta(1401, 1101)),
        ("values=0..1 likelihood=binomial k=300000000 n=1000000000", stats.beta(3e8 + 1, 7e8 + 1)),
        ("values=0..1 weights=1/sqrt(x(1-x)) likelihood=binomial k=4 n=4", stats.beta(4.5, 0.5)),
        ("values=0..1 weights=1/(x(1 - x)) likelihood=binomial k=2 n=5", stats.beta(2, 3)),
        ("values=0..inf likelihood=poisson events=17 exposure=4", stats.gamma(18, scale=1 / 4)),
        ("values=0..∞ weights=1/x likelihood=uniform data=30,60,90", stats.pareto(3, scale=90)),
        ("values=-inf..inf likelihood=normal sigma=2 n=4 mean=-1e6", stats.norm(-1e6, 1)),
        ("values=0..1 weights=max(0, min(x - 0.2, 0.6 - x))", stats.triang(0.5, 0.2, 0.4)),
    ],
)
def test_continuous_grid_matches_closed_form(line, expected):
    actual = get_distribution(solve(line), Role.POSTERIOR)
    tolerance = 1e-7 * expected.std()
    assert [actual.mean(), actual.std()] == pytest.approx(
        [expected.mean(), expected.std()], abs=tolerance, rel=1e-14
    )
    for probability in 0.025, 0.5, 0.9:
        assert actual.cdf(expected.ppf(probability)) == pytest.approx(probability, abs=1e-7)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("values=0..1 likelihood=binomial k=3 n=9 next=1000", stats.betabinom(1000, 4, 7)),
        ("values=0..1 weights=x^-0.9 likelihood=binomial next=9", stats.betabinom(9, 0.1, 1)),
        ("values=0..inf likelihood=poisson data=2 next=20", stats.nbinom(3, 1 / 21)),
        ("values=0..inf likelihood=exponential data=1,2", stats.lomax(3, scale=3)),
        ("values=-inf..inf likelihood=normal sigma=6 data=1,5 next=4", stats.norm(3, 27**0.5)),
    ],
)
def test_continuous_prediction_matches_closed_form(line, expected):
    actual = get_distribution(solve(line), Role.NEXT)
    assert [actual.mean(), actual.std()] == pytest.approx([expected.mean(), expected.std()])
    for point in expected.ppf([0.05, 0.5, 0.99]):
        assert actual.cdf(point) == pytest.approx(expected.cdf(point), abs=1e-7)


def test_continuous_uniform_prediction_matches_integration():
    actual = get_distribution(solve("values=0..50 likelihood=uniform data=7,16"), Role.NEXT)
    above, _ = integrate.quad(lambda x: (1 - 20 / x) / x**2, 20, 50)
    assert actual.sf(20) == pytest.approx(above / (1 / 16 - 1 / 50), abs=1e-7)


@pytest.mark.parametrize(
    ("start", "step"), [("0", "0.1"), ("-0.35", "0.007"), ("1/3", "1/7"), ("1e-25", "0.01")]
)
def test_points_are_the_nearest_floats(start, step):
    values = ValueSteps(Fraction(start), Fraction(step), 500)
    assert values.to_array().tolist() == [float(values.get_value(index)) for index in range(500)]


def test_short_grid_is_exact_and_named_by_its_values():
    model = solve("values=0.25..0.75 step=0.25 weights=x(1-x) likelihood=binomial k=2 n=2")
    assert model.hypothesis_names == ("0.25", "0.5", "0.75")
    assert model.get_value("posterior_0_75") == Fraction(27, 46)
    assert solve("values=-1,1 likelihood=1,3").get_value("posterior_minus_1") == Fraction(1, 4)


def test_short_grid_does_not_underflow():
    line = "values=0.5,0.56,0.6 likelihood=x^1400*(1-x)^1100"
    logs = stats.binom.logpmf(1400, 2500, [0.5, 0.56, 0.6])
    expected = np.exp(logs) / np.exp(logs).sum()
    assert solve(line).to_json()["posterior"] == pytest.approx(expected, rel=1e-9, abs=0)
    conflict = solve("values=0.1,0.9 weights=x^3000 likelihood=(1-x)^3001")
    assert conflict.to_json()["mean"] == pytest.approx(0.18)


@pytest.mark.parametrize(
    ("line", "name", "expected"),
    [
        (
            "values=10,20,40 likelihood=uniform data=7,16",
            "posterior_20",
            {"seen-once": 2 / 3, "impossible-hypothesis-kept": 4 / 21, "only-ruled-out": 0.5},
        ),
        (
            "values=2,6 weights=3,1 likelihood=poisson data=5",
            "posterior_6",
            {"prior-ignored": 0.816537, "rate-as-likelihood": 0.5, "likelihood-only": 0.160623},
        ),
        (
            "values=0..1 weights=x likelihood=binomial k=1 n=4",
            "posterior_mean",
            {"prior-only": 2 / 3, "prior-ignored": 1 / 3, "misses-ignored": 0.75},
        ),
    ],
)
def test_misconception_values(line, name, expected):
    actual = dict(solve(line).get_misconceptions(name))
    assert {key: actual[key] for key in expected} == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("line", "expected_key"),
    [
        ("values=0..1 step=0.000001", "step"),
        ("values=0..1 step=0.00001 likelihood=" + "+".join(["x^2"] * 20), "step"),
        ("values=0..inf step=1", "step"),
        ("values=1..0", "values"),
        ("values=1-5", "values"),
        ("values=1,2,1", "values"),
        ("values=0,1 step=0.1", "step"),
        ("values=0..inf", "values"),
        ("values=0..inf likelihood=uniform data=5", "values"),
        ("values=1..9 step=1 likelihood=uniform data=10", "values"),
        ("values=0..2 likelihood=binomial k=1 n=2", "values"),
        ("values=0..1 step=0.1 weights=1/x", "weights"),
        ("values=0..1 weights=x-0.5", "weights"),
        ("values=0..1 weights=0*x likelihood=x", "weights"),
        ("values=0..1 weights=1,2", "weights"),
        ("values=1,2,3 weights=1,2", "weights"),
        ("values=0..1 likelihood=log(x)", "likelihood"),
        ("values=0..1 likelihood=binomal", "likelihood"),
        ("values=0..1 likelihood=x^1e12*(1-x)^1e12 step=0.1", "likelihood"),
        ("values=0..1 k=1 n=2", "likelihood"),
        ("values=0..1 likelihood=poisson k=1", "k"),
        ("values=0..1 likelihood=normal data=1", "sigma"),
    ],
)
def test_invalid_input_names_its_key(line, expected_key):
    with pytest.raises(ModelInputError) as raised:
        solve(line)
    assert raised.value.key == expected_key


@pytest.mark.parametrize(
    ("line", "role"),
    [
        ("values=0..inf likelihood=poisson data=2", Role.PRIOR),
        ("values=0..inf likelihood=poisson data=2", Role.PRIOR_NEXT),
        ("values=0..1 likelihood=x", Role.NEXT),
        ("values=0..1 step=0.00001 likelihood=binomial next=1000", Role.NEXT),
        ("values=1,1e9 likelihood=uniform data=1", Role.NEXT),
    ],
)
def test_unavailable_variable_is_refused(line, role):
    model = solve(line)
    with pytest.raises(ModelInputError):
        model.get_variable(role)


def test_formulas_and_ranges_survive_a_stored_line():
    given = {"values": "0 .. 1", "weights": "min(x, 1 - x)", "likelihood": "2 x exp(-x) (1 - x)^2"}
    get_spec = MODELS["grid"].get_input_spec
    line = serialize_inputs({key: serialize_input(get_spec(key), x) for key, x in given.items()})
    expected = pytest.approx(build_model_from_user_input("grid", given).to_json())
    assert line.count(" ") == 2
    assert build_model("grid", line, StoryLabels()).to_json() == expected
    assert build_model("grid", serialize_inputs(given), StoryLabels()).to_json() == expected


@pytest.mark.parametrize("step", ["0.1", "0.01"])
def test_bound_at_a_grid_value_includes_that_value(step):
    line = f"values=0..1 step={step} likelihood=binomial k=3 n=9 ask=P(x=0.3) ask=P(x<=0.3)"
    x = np.linspace(0, 1, round(1 / float(step)) + 1)
    masses = stats.binom.pmf(3, 9, x) / stats.binom.pmf(3, 9, x).sum()
    index = round(0.3 / float(step))
    expected = [masses[index], masses[: index + 1].sum()]
    assert build_model_from_user_input("grid", line).to_json()["answers"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("line", "expected_answer", "expected_misconceptions"),
    [
        (
            "values=0.25,0.5,0.75 weights=1,2,1 likelihood=binomial k=2 n=2 ask=mean(x)",
            0.611111,
            {"mode-for-mean": 0.75, "prior-only": 0.5, "prior-ignored": 0.642857},
        ),
        (
            "values=3 likelihood=poisson next=0.5 ask=P(next=2)",
            0.251021,
            {"exposure-ignored": 0.224042, "at-most-k": 0.808847},
        ),
        (
            "values=0..1 likelihood=binomial k=2 n=3 next=2 ask=P(next=2)",
            0.4,
            {"plug-in": 0.36, "no-update": 1 / 3},
        ),
        ("values=0..1 likelihood=binomial k=6 n=6 ask=bayes_factor(x!=0.5)", 64 / 7, {}),
    ],
)
def test_query_and_its_misconceptions(line, expected_answer, expected_misconceptions):
    model = build_model_from_user_input("grid", line)
    (name,) = model.get_result_names()
    actual = dict(model.get_misconceptions(name))
    assert model.float_values[name] == pytest.approx(expected_answer, abs=1e-6)
    assert {key: actual[key] for key in expected_misconceptions} == pytest.approx(
        expected_misconceptions, abs=1e-6
    )
