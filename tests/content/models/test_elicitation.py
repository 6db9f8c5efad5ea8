"""Priors that are given by a description, and not by their parameters."""

from fractions import Fraction
from random import Random

import pytest

from content.errors import ModelInputError
from content.models import build_model_from_user_input
from tests.content.models.conjugate_problems import (
    PRIOR_PAIRS,
    describe_prior,
    generate_prior,
    list_prior_forms,
)

FORMS = [(model_name, keys) for model_name in PRIOR_PAIRS for keys in list_prior_forms(model_name)]


@pytest.mark.parametrize(("model_name", "keys"), FORMS, ids=str)
def test_description_recovers_its_prior(model_name, keys):
    rng = Random(str(keys))
    for _ in range(5):
        prior, worth = generate_prior(model_name, rng)
        inputs = describe_prior(prior, worth, keys, 12)
        if model_name == "normal":
            inputs |= rng.choice([{"sigma": "6"}, {"variance": "36"}])
        result = build_model_from_user_input(model_name, inputs).to_json()
        assert [result["mean"], result["sd"]] == pytest.approx([prior.mean(), prior.std()]), inputs


@pytest.mark.parametrize(
    ("model_name", "inputs", "expected", "tolerance"),
    [
        # Albert and Hu, Probability and Bayesian Modeling, chapter 7.
        ("beta", "prior_quantiles=0.5:0.55,0.9:0.8", {"a": 3.06, "b": 2.56}, 0.005),
        ("beta", "prior_quantiles=90%: 0.8, 50%: 0.55", {"posterior_a": 3.06}, 0.005),
        ("beta", "prior_mean=30% prior_worth=20", {"a": 6, "b": 14}, 0),
        ("beta", "prior_mean=0.2 prior_sd=0.08", {"prior_worth": 24, "a": 4.8}, 0),
        ("beta", "prior_mode=0 prior_worth=5", {"a": 1, "b": 4}, 0),
        ("beta", "prior_sd=0.1 prior_worth=24", {"a": 12, "b": 12}, 0),
        ("beta", "prior_interval=0.0001,0.0005 level=95%", {"lower": 1e-4, "upper": 5e-4}, 1e-10),
        ("beta", "prior_interval=0.9,0.999 level=90%", {"lower": 0.9, "upper": 0.999}, 1e-8),
        ("gamma", "prior_variance=3 prior_mode=5", {"shape": 10.23564, "rate": 1.847127}, 1e-5),
        ("normal", "prior_interval=400,600 level=95%", {"prior_sd": 51.0213}, 1e-4),
    ],
)
def test_known_priors(model_name, inputs, expected, tolerance):
    values = build_model_from_user_input(model_name, inputs).float_values
    assert {name: values[name] for name in expected} == pytest.approx(expected, abs=tolerance)


@pytest.mark.parametrize(
    ("model_name", "inputs", "key", "detail"),
    [
        ("beta", "prior_mean=0.2", "prior_sd", "missing"),
        ("beta", "prior_mean=0.2 prior_sd=0.1 prior_worth=5", "prior_worth", "Keep two"),
        ("beta", "a=1 b=1 prior_mean=0.2 prior_sd=0.1", "prior_mean", "not both"),
        ("beta", "prior_mean=0.2 prior_sd=0.5", "prior_sd", "below 0.4"),
        ("beta", "prior_mean=0.2 prior_mode=0.3", "prior_mode", "between"),
        ("beta", "prior_mean=0.5 prior_mode=0.5", "prior_mode", "symmetric"),
        ("beta", "prior_mode=0.2 prior_worth=2", "prior_worth", "more than 2"),
        ("beta", "prior_mode=0.2 prior_sd=0.3", "prior_sd", "0.28868"),
        ("beta", "prior_sd=0.08 prior_worth=24", "prior_sd", "0.2 and 0.8"),
        ("beta", "prior_quantiles=0.5:0.8,0.9:0.55", "prior_quantiles", "larger"),
        ("beta", "prior_quantiles=0.5:0.55", "prior_quantiles", "two pairs"),
        ("beta", "prior_quantiles=0:0.5,0.9:0.8", "prior_quantiles", "each side"),
        ("beta", "prior_quantiles=0.1:0.5,0.9:0.5000001", "prior_quantiles", "too narrow"),
        ("gamma", "prior_mean=2 prior_mode=3", "prior_mode", "below"),
        ("gamma", "prior_sd=2 prior_variance=4", "prior_sd", "not both"),
        ("normal", "prior_mean=2 prior_mode=2", "prior_mode", "not both"),
        ("normal", "prior_mean=2 prior_worth=4", "sigma", "missing"),
        ("normal", "prior_interval=400,600", "level", "missing"),
        ("normal", "prior_interval=600,400 level=0.9", "prior_interval", "lower end"),
    ],
)
def test_impossible_or_ambiguous_description(model_name, inputs, key, detail):
    with pytest.raises(ModelInputError) as raised:
        build_model_from_user_input(model_name, inputs)
    assert raised.value.key == key
    assert detail in str(raised.value)


@pytest.mark.parametrize(
    ("model_name", "inputs", "name", "value", "expected_mean"),
    [
        ("normal", "prior_interval=400,600 level=0.9", "prior_high", 800, 600),
        ("normal", "prior_quantiles=0.5:18,0.9:20", "prior_quantile_1", 17, 17),
        ("normal", "sigma=1 data=1,2,6", "data_3", 9, 4),
        ("gamma", "shape=1 rate=1 events=2,4 exposure=1,3", "exposure_2", 5, 1),
    ],
)
def test_replace_list_entry(model_name, inputs, name, value, expected_mean):
    model = build_model_from_user_input(model_name, inputs)
    assert name in model.get_given_values()
    changed = model.replace_given_values({name: Fraction(value)})
    assert changed.to_json()["mean"] == pytest.approx(expected_mean)
