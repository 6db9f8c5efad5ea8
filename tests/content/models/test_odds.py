"""The odds model: its inputs, and its agreement with the Bayes table."""

import math
from fractions import Fraction
from random import Random

import pytest

from content.errors import ModelInputError
from content.models import build_model_from_user_input, get_model_class
from content.models.variables import Role


def build_odds(inputs):
    return build_model_from_user_input("odds", inputs)


@pytest.mark.parametrize(
    ("prior", "expected_probability"),
    [
        ("10%", "1/10"),
        ("1/9", "1/9"),
        ("1:9", "1/10"),
        ("1 to 9", "1/10"),
        ("1-to-9", "1/10"),
        ("7 to 3 against", "3/10"),
        ("2 to 1 on", "2/3"),
        ("Evens", "1/2"),
        ("1:5,000", "1/5001"),
        ("0,125:1", "1/9"),
        ("15%:85%", "3/20"),
    ],
)
def test_prior_is_a_probability_or_odds(prior, expected_probability):
    assert build_odds({"prior": prior}).get_value("prior") == Fraction(expected_probability)


@pytest.mark.parametrize("ratios", ["4,0.5", "4x, 1:2", "4 to 1; 1/2", "2"])
def test_ratios_multiply_the_odds(ratios):
    assert build_odds({"prior": "1:9", "ratios": ratios}).get_value("posterior") == Fraction(2, 11)


@pytest.mark.parametrize(
    ("inputs", "expected_key"),
    [
        ("prior=3", "prior"),
        ("prior=1", "prior"),
        ("prior=0:1", "prior"),
        ("prior=-1:3", "prior"),
        ("prior=1:-3", "prior"),
        ("prior=1:2:3", "prior"),
        ("ratios=4", "prior"),
        ("prior=0.5 ratios=-2", "ratios"),
        (f"prior=0.5 ratios={','.join(['2'] * 21)}", "ratios"),
        (f"prior=0.5 ratios={','.join(['1e15'] * 7)}", "ratios"),
        ("prior=0.5 ratios=2 opposite=yes", "opposite"),
        ("prior=0.5 ratios=2 target=0.9", "target"),
        ("prior=0.5 target=1", "target"),
        ("prior=0.5 copies=1", "copies"),
        ("prior=0.5 likelihoods=0.5,0", "likelihoods"),
        ("prior=0.5 likelihoods=0.5,1 opposite=yes", "likelihoods"),
    ],
)
def test_invalid_input_names_its_key(inputs, expected_key):
    with pytest.raises(ModelInputError) as raised:
        build_odds(inputs)

    assert raised.value.key == expected_key


def test_posterior_matches_enumeration():
    rng = Random(0)
    for _ in range(50):
        prior, *chances = (Fraction(rng.randint(1, 99), 100) for _ in range(7))
        if_true, if_false = chances[:3], chances[3:]
        ratios = ",".join(str(a / b) for a, b in zip(if_true, if_false, strict=True))
        joint = prior * math.prod(if_true), (1 - prior) * math.prod(if_false)

        model = build_odds(f"prior={prior} ratios={ratios}")

        assert model.get_value("posterior") == joint[0] / sum(joint)
        assert model.get_value("posterior_other") == joint[1] / sum(joint)


@pytest.mark.parametrize("opposite", ["yes", "no"])
def test_likelihoods_match_the_bayes_table(opposite):
    table = f"priors=0.3,0.7 rates=0.8,0.1 opposite={opposite}"
    model = build_odds(f"prior=0.3 likelihoods=0.8,0.1 opposite={opposite}")

    expected = build_model_from_user_input("discrete", table).get_value("posterior_h1")
    variable = model.get_variable(Role.POSTERIOR)

    assert model.get_value(variable.probabilities[0]) == expected
    assert model.get_value(variable.odds_name) == expected / (1 - expected)
    assert model.get_value(variable.factor_name) == expected / (1 - expected) / Fraction(3, 7)


@pytest.mark.parametrize(
    ("inputs", "overrides", "expected"),
    [
        ({"prior": "7to3against"}, {"prior_against": "5"}, {"prior": "3:5"}),
        ({"prior": "0.1"}, {"prior": "1:4"}, {"prior": "1:4"}),
        ({"ratios": "4"}, {"ratio": "6"}, {"ratios": "6"}),
        ({"ratios": "4,2"}, {"ratio_2": "6", "ratios": "1,1"}, {"ratios": "1,6"}),
        ({"likelihoods": "1,1/9"}, {"likelihood_h2": "0.2"}, {"likelihoods": "1,0.2"}),
    ],
)
def test_apply_overrides_sets_one_entry(inputs, overrides, expected):
    assert get_model_class("odds").apply_overrides(inputs, overrides, ()) == expected


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ("prior=1/3 ratios=2,1.25 ask=P(h1) ask=odds(h1) ask=bayes_factor(h2)", [5 / 9, 1.25, 0.4]),
        ("prior=0.2 ratios=4 ask=bayes_factor(h1)", [4]),
        ("prior=0.2 ask=P(h1) ask=odds(h1)", [0.2, 0.25]),
    ],
)
def test_queries_have_a_step_even_if_an_input_answers_them(inputs, expected):
    model = build_odds(inputs)

    assert model.to_json()["answers"] == pytest.approx(expected)
    assert model.steps.keys() >= set(model.get_result_names())


def test_apply_overrides_rejects_a_missing_clue():
    with pytest.raises(ModelInputError) as raised:
        get_model_class("odds").apply_overrides({"ratios": "4"}, {"ratio_2": "6"}, ())

    assert raised.value.key == "ratio_2"
