"""Inputs with rows, the discrete model's optional inputs, and the table model."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from content.chart_specs import SequenceChartSpec
from content.errors import ModelInputError
from content.models import MODELS, build_model_from_user_input
from content.models.inputs import StoryLabels
from content.models.lesson_inputs import serialize_input
from content.models.perturbation import iter_perturbed_inputs
from content.models.variables import Role
from content.quantity_types import QuantityType
from tests.content.models.random_problems import iter_typical_problems


def parse_array(text):
    return np.array([[float(Fraction(e)) for e in row.split(",")] for row in text.split(";")])


def test_discrete_optional_inputs_match_sequential_updates():
    problems = [pair for pair in iter_typical_problems("discrete", 200) if "rates" not in pair[0]]
    assert len(problems) > 30
    for inputs, model in problems:
        (belief,) = parse_array(inputs.get("priors") or inputs["weights"])
        for row in parse_array(inputs.get("likelihoods") or inputs.get("densities") or "1"):
            belief = belief * row / (belief * row).sum()
        assert model.to_json()["posterior"] == pytest.approx(belief)


@pytest.mark.parametrize(
    ("priors", "likelihoods", "expected"),
    [
        ("0.5,0.5", "0.2;0.6", [0.2, 0.6]),
        ("0.5,0.5", "0,2; 0,05", [0.2, 0.05]),
        ("0.5,0.5", "12,5%; 7,5%", [0.125, 0.075]),
        ("0.1,0.2,0.3,0.4", "0.1,0.2;0.3,0.4", [0.1, 0.2, 0.3, 0.4]),
        ("0.5,0.5", "0.1,0.2;0.3,0.4", [0.03, 0.08]),
        ("0.5,0.5", "[[0.1, 0.2], [0.3, 0.4]]", [0.03, 0.08]),
        ("0.5,0.5", "0,1;1,1", [0, 1]),
    ],
)
def test_semicolon_separates_rows_or_a_flat_list(priors, likelihoods, expected):
    model = build_model_from_user_input("discrete", {"priors": priors, "likelihoods": likelihoods})
    assert model.to_json()["likelihood"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("model_name", "key", "value", "expected"),
    [
        ("table", "cells", [[0, 1000], [10, Decimal("0.5")]], "0,1000;10,0.5"),
        ("table", "cells", "0,1000; 10,0", "0,1000;10,0"),
        ("discrete", "likelihoods", "0,2; 0,8", "0.2,0.8"),
        ("discrete", "likelihoods", ["1/2", 1], "1/2,1"),
    ],
)
def test_lesson_rows_are_serialized(model_name, key, value, expected):
    assert serialize_input(MODELS[model_name].get_input_spec(key), value) == expected


@pytest.mark.parametrize(
    ("model_name", "inputs", "expected_key"),
    [
        ("discrete", "priors=.5,.5 weights=1,1", "weights"),
        ("discrete", "weights=0,0", "weights"),
        ("discrete", "weights=1,-1", "weights"),
        ("discrete", "weights=1,1 likelihoods=.1,.2;.3,.4,.5", "likelihoods"),
        ("discrete", "weights=1,1 likelihoods=0,1;1,0", "likelihoods"),
        ("discrete", "weights=1,1 likelihoods=.1,.2;.3,.4 times=2", "times"),
        ("discrete", "weights=1,1 times=2", "likelihoods"),
        ("discrete", "weights=1,1 densities=2,-1", "densities"),
        ("discrete", "weights=1,1 values=1,2,3", "values"),
        ("binomial", "priors=.5,.5 rates=.1,.2 k=1", "n"),
        ("binomial", "priors=.5,.5 rates=.1,.2 next=0", "next"),
        ("table", "cells=1,2,3,4", "cells"),
        ("table", "cells=1,2;3", "cells"),
        ("table", "cells=1,2;3,-4", "cells"),
        ("table", "cells=.9,.1;.2,.8", "cells"),
        ("table", "cells=1,2;3,4 columns=a,b,c", "columns"),
    ],
)
def test_invalid_input_names_its_key(model_name, inputs, expected_key):
    with pytest.raises(ModelInputError) as error:
        build_model_from_user_input(model_name, inputs)
    assert error.value.key == expected_key


def test_sequence_chart_has_each_posterior():
    model = build_model_from_user_input("discrete", "weights=1,1 likelihoods=.75,.5;.25,.5")
    chart = model.build_default_chart()
    assert isinstance(chart, SequenceChartSpec)
    assert [row[0] for row in chart.probabilities] == pytest.approx([0.5, 0.6, 3 / 7])


@pytest.mark.parametrize(
    ("model_name", "inputs"),
    [
        ("discrete", "priors=.2,.8"),
        ("binomial", "priors=.2,.8 rates=.1,.5"),
        ("test", "prevalence=.2 sensitivity=.9 specificity=.7"),
    ],
)
def test_posterior_without_data_is_the_prior(model_name, inputs):
    model = build_model_from_user_input(model_name, inputs)
    assert model.get_variable(Role.POSTERIOR) == model.get_variable(Role.PRIOR)
    assert model.to_json()["posterior"] == [0.2, 0.8]
    assert not list(model.enumerate_wrong_variables(Role.POSTERIOR))


@pytest.mark.parametrize("model_name", ["discrete", "binomial", "test", "counts"])
def test_variable_satisfies_bayes_rule(model_name):
    for inputs, _ in iter_typical_problems(model_name, 20):
        model = MODELS[model_name](inputs, StoryLabels())
        prior, posterior = map(model.get_variable, (Role.PRIOR, Role.POSTERIOR))
        priors, likelihoods, posteriors = (
            np.array([model.float_values[name] for name in names] or 1)
            for names in (prior.probabilities, posterior.likelihoods, posterior.probabilities)
        )
        assert posteriors == pytest.approx(priors * likelihoods / (priors * likelihoods).sum())


@pytest.mark.parametrize(
    ("model_name", "inputs", "overrides", "expected"),
    [
        ("discrete", {"weights": "1,2"}, {"weight_h2": "5"}, {"weights": "1,5"}),
        (
            "discrete",
            {"weights": "1,2", "densities": "1,2;3,4"},
            {"likelihood2_h1": "7"},
            {"weights": "1,2", "densities": "1,2;7,4"},
        ),
        ("table", {"cells": "1,2;3,4"}, {"cell_2_1": "9"}, {"cells": "1,2;9,4"}),
    ],
)
def test_one_entry_can_vary(model_name, inputs, overrides, expected):
    assert MODELS[model_name].apply_overrides(inputs, overrides, ()) == expected
    model = build_model_from_user_input(model_name, inputs)
    replaced = model.replace_given_values({k: Fraction(v) for k, v in overrides.items()})
    assert replaced.input_values == build_model_from_user_input(model_name, expected).input_values


def test_perturbation_changes_every_row():
    (inputs,) = iter_perturbed_inputs("cells=10,20;30,40")
    assert (parse_array(inputs.removeprefix("cells=")) != [[10, 20], [30, 40]]).all()


def test_table_totals_match_numpy():
    for inputs, model in iter_typical_problems("table", 20):
        cells, result = parse_array(inputs["cells"]), model.to_json()
        assert result["row_totals"] == list(cells.sum(axis=1))
        assert result["column_totals"] == list(cells.sum(axis=0))
        assert result["total"] == cells.sum()


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("1,2;3,4", QuantityType.COUNT),
        ("10%,20%;30%,40%", QuantityType.PROBABILITY),
        ("0.11,0.2;0.3,0.4", QuantityType.REAL),  # rounded, so a share divides by their total
        ("1.5,2;3,4", QuantityType.REAL),
    ],
)
def test_table_quantity_type(cells, expected):
    model = build_model_from_user_input("table", {"cells": cells})
    assert model.get_variable(Role.POSTERIOR).quantity_type is expected
