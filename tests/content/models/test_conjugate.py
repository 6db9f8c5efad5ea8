"""The beta, gamma, normal and t updates, against numerical integration of their definitions."""

from fractions import Fraction

import numpy as np
import pytest
from scipy import integrate, stats

from content.errors import ModelInputError
from content.models import build_model_from_user_input
from content.models.variables import Role
from content.templates import find_placeholders, render_template
from tests.content.models.conjugate_problems import iter_problems_in_every_form

MODEL_NAMES = ["beta", "gamma", "normal", "t"]


def read_list(inputs, key):
    return np.array([float(Fraction(text)) for text in inputs.get(key, "").split(",") if text])


def build_distribution(model, variable, extra_values=frozendict()):
    values = model.float_values | dict(extra_values)
    for step in variable.steps:
        values[step.name] = step.evaluate(values)
    return variable.family.build(*(values[name] for name in variable.parameters))


def compute_log_density(model, inputs, x):
    """Return the logarithm of prior × likelihood, from each observation as it was given."""
    values = model.float_values
    if model.name == "beta":
        successes, trials = (sum(int(inputs.get(key + s, 0)) for s in ("", "2")) for key in "kn")
        log_prior = (values["a"] - 1) * np.log(x) + (values["b"] - 1) * np.log1p(-x)
        return log_prior + stats.binom.logpmf(successes, trials, x)
    if model.name == "normal":
        terms = [stats.norm.logpdf(y, x, 6) for y in read_list(inputs, "data")]
        if "mean" in inputs:
            terms.append(stats.norm.logpdf(values["mean"], x, 6 / values["n"] ** 0.5))
        if "prior_sd" in values:
            terms.append(stats.norm.logpdf(x, values["prior_mean"], values["prior_sd"]))
        return sum(terms)
    counts = read_list(inputs, "data" if "data" in inputs else "events")
    exposures = read_list(inputs, "exposure") if "exposure" in inputs else np.ones_like(counts)
    return (
        (values["shape"] - 1) * np.log(x)
        - values["rate"] * x
        + sum(stats.poisson.logpmf(k, x * t) for k, t in zip(counts, exposures, strict=True))
        + sum(stats.expon.logpdf(t, scale=1 / x) for t in read_list(inputs, "waits"))
        + sum(stats.expon.logsf(t, scale=1 / x) for t in read_list(inputs, "survivors"))
    )


def tabulate_posterior(model, inputs):
    """Return points and weights. The transformations remove a density's poles at the bounds."""
    if model.name == "normal":
        x, log_jacobian = np.linspace(-150, 150, 12_001), 0
    elif model.name == "gamma":
        x = np.exp(log_jacobian := np.linspace(-40, 7, 6001))
    else:
        x = 1 / (1 + np.exp(-np.linspace(-35, 35, 6001)))
        log_jacobian = np.log(x) + np.log1p(-x)
    log_weights = compute_log_density(model, inputs, x) + log_jacobian
    weights = np.exp(log_weights - log_weights.max())
    return x, weights / weights.sum()


@pytest.mark.parametrize("model_name", ["beta", "gamma", "normal"])
def test_posterior_and_prediction_match_numerical_integration(model_name):
    for inputs, model in iter_problems_in_every_form(model_name, 40):
        x, weights = tabulate_posterior(model, inputs)
        mean = weights @ x
        expected = pytest.approx([mean, (weights @ (x - mean) ** 2) ** 0.5], rel=1e-5, abs=1e-9)
        posterior = build_distribution(model, model.get_variable(Role.POSTERIOR))
        assert [posterior.mean(), posterior.std()] == expected, inputs
        assert [model.to_json()["mean"], model.to_json()["sd"]] == expected, inputs
        future = int(inputs.get("next", 1))
        conditional = {
            "beta": lambda x, future: stats.binom.cdf(0, future, x),
            "gamma": lambda x, future: stats.poisson.cdf(0, future * x),
            "normal": lambda x, future: stats.norm.cdf(0, x, 6 / future**0.5),
        }[model_name](x, future)
        prediction = build_distribution(model, model.get_variable(Role.NEXT))
        assert prediction.cdf(0) == pytest.approx(weights @ conditional, abs=1e-6), inputs


@pytest.mark.parametrize("data", ["1,4", "13.3,14.9,14.8,14.8", "1,2,3,4,5,6,7,8,9,10,4,4,7"])
def test_t_matches_integration_over_the_unknown_sd(data):
    observations, model = (
        read_list({"data": data}, "data"),
        build_model_from_user_input("t", {"data": data}),
    )
    log_sigmas = np.linspace(-6, 14, 2001)

    def compute_marginal(sample):
        """Integrate the likelihood over the mean exactly, and over log sigma numerically."""
        n, squares = len(sample), np.sum((sample - sample.mean()) ** 2)
        logs = (1 - n) * (log_sigmas + np.log(2 * np.pi) / 2) - squares / 2 * np.exp(
            -2 * log_sigmas
        )
        return integrate.trapezoid(np.exp(logs), log_sigmas) / n**0.5

    point, evidence = observations.mean() + 0.7, compute_marginal(observations)
    likelihood = stats.norm.pdf(observations[:, None], point, np.exp(log_sigmas)).prod(axis=0)
    posterior = build_distribution(model, model.get_variable(Role.POSTERIOR))
    expected = integrate.trapezoid(likelihood, log_sigmas) / evidence
    assert posterior.pdf(point) == pytest.approx(expected, rel=1e-4)
    prediction = build_distribution(model, model.get_variable(Role.NEXT))
    expected = compute_marginal(np.append(observations, point)) / evidence
    assert prediction.pdf(point) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    ("n", "has_mean", "has_sd"), [(2, False, False), (3, True, False), (4, True, True)]
)
def test_t_reports_only_moments_that_exist(n, has_mean, has_sd):
    result = build_model_from_user_input("t", f"n={n} mean=5 sd=2").to_json()
    assert (result["mean"] is not None, result["sd"] is not None) == (has_mean, has_sd)


def test_t_predicts_by_default_without_moments():
    model = build_model_from_user_input("t", "n=2 mean=5 sd=2 next=3")
    half_width = stats.t.ppf(0.95, 1) * 2 * (1 / 3 + 1 / 2) ** 0.5
    values = [model.get_value(name) for name in model.get_result_names()[-3:]]
    assert values == pytest.approx([5, 5 - half_width, 5 + half_width])


@pytest.mark.parametrize(
    ("model_name", "inputs", "point"),
    [
        ("beta", "a=2 b=3 k=4 n=9 k2=1 n2=5", 0.5),
        ("gamma", "shape=3 scale=0.5 data=5,2,7", 3),
        ("gamma", "shape=2 rate=4 waits=1,2 survivors=3", 0.3),
        ("normal", "prior_mean=0 prior_variance=4 sigma=3 data=1,4", 0),
    ],
)
def test_data_prediction_gives_savage_dickey_ratio(model_name, inputs, point):
    model = build_model_from_user_input(model_name, inputs)
    prediction, values = model.get_data_prediction("point"), model.float_values
    for step in prediction.at_point.steps:
        values = values | {step.name: step.evaluate(values | {"point": point})}
    at_point, under_prior = (
        distribution.pmf(observed) or distribution.pdf(observed)
        for observed in [values[prediction.observed]]
        for variable in (prediction.at_point, prediction.under_prior)
        for distribution in [build_distribution(model, variable, {"point": point})]
    )
    posterior, prior = (
        build_distribution(model, model.get_variable(role)).pdf(point)
        for role in (Role.POSTERIOR, Role.PRIOR)
    )
    assert at_point / under_prior == pytest.approx(posterior / prior)


@pytest.mark.parametrize(
    ("model_name", "inputs", "key"),
    [
        ("beta", "a=0 b=0", "a"),
        ("beta", "a=0 b=0 k=5 n=5", "b"),
        ("beta", "a=1 b=1 next=0", "next"),
        ("gamma", "shape=1 rate=0", "rate"),
        ("gamma", "shape=0 rate=0 events=0 exposure=3", "shape"),
        ("gamma", "shape=1 rate=1 scale=1", "rate"),
        ("gamma", "shape=1 rate=1 events=3", "exposure"),
        ("gamma", "shape=1 rate=1 events=3 exposure=2,500", "exposure"),
        ("gamma", "shape=1 rate=1 data=1.5,2", "data"),
        ("gamma", "shape=1 rate=1 waits=1,-2", "waits"),
        ("normal", "sigma=1", "prior_mean"),
        ("normal", "prior_mean=1 prior_sd=flat", "prior_sd"),
        ("normal", "prior_mean=1 prior_sd=1 data=1,2", "sigma"),
        ("t", "data=3,3,3", "data"),
        ("t", "n=1 mean=3 sd=1", "n"),
        ("t", f"data={','.join(['1', '2'] * 501)}", "data"),
    ],
    ids=lambda text: text[:50],
)
def test_improper_or_invalid_input_key(model_name, inputs, key):
    with pytest.raises(ModelInputError) as raised:
        build_model_from_user_input(model_name, inputs)
    assert raised.value.key == key


@pytest.mark.parametrize(
    ("model_name", "inputs", "role", "key"),
    [
        ("beta", "a=0 b=0 k=1 n=3", Role.PRIOR, "ask"),
        ("gamma", "shape=1 rate=0 data=2", Role.PRIOR_NEXT, "ask"),
        ("normal", "prior_mean=0 prior_sd=inf sigma=1 data=2", Role.PRIOR, "ask"),
        ("normal", "prior_mean=0 prior_sd=1", Role.NEXT, "sigma"),
        ("t", "data=1,2", Role.PRIOR, "ask"),
    ],
)
def test_undefined_variable_is_refused(model_name, inputs, role, key):
    model = build_model_from_user_input(model_name, inputs)
    with pytest.raises(ModelInputError) as raised:
        model.get_variable(role)
    assert raised.value.key == key


@pytest.mark.parametrize("model_name", MODEL_NAMES)
def test_wording_renders_and_quotes_no_result(model_name):
    for inputs, model in iter_problems_in_every_form(model_name, 60):
        templates = [model.describe_method(), *model.get_term_descriptions().values()]
        for name, step in model.steps.items():
            assert render_template(step.question + step.rule, model.get_value) or not step.question
            templates += [
                text for formula in model.list_formulas(name) for _, text in formula.legend
            ]
        for template in templates:
            assert render_template(template, model.get_value)
            assert set(find_placeholders(template)) <= {*model.input_values, "prior_worth"}, inputs


@pytest.mark.parametrize("model_name", MODEL_NAMES)
def test_alternative_steps_evaluate_and_shadow_no_value(model_name):
    for inputs, model in iter_problems_in_every_form(model_name, 60):
        values = dict(model.values)
        for step in model.list_alternative_steps():
            assert step.name not in values, inputs
            values[step.name] = step.evaluate(values)
