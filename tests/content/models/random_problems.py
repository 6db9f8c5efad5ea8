"""Seeded random inputs for every model."""

from fractions import Fraction
from random import Random

from content.errors import ModelInputError
from content.models import build_model_from_user_input
from content.models.inputs import serialize_inputs
from tests.content.models import conjugate_problems, grid_problems, odds_problems, table_problems

EXTREME_PROBLEM_COUNT = 200

_TEST_KEYS = ("prevalence", "sensitivity", "specificity")
_PROBABILITIES = ["0", "1", "0.5", "1e-30", "1e-9", "0.999999999999", "0." + "9" * 30, "1/3", "2%"]
_COUNTS = ["0", "1", "2", "7", "1000", "1000000", "999999999", "1000000000"]
_MAGNITUDES = ["1e-30", "1e-9", "0.5", "1", "98", "1e6", "1e15", "1/3"]
_PRIORS = ["0.5,0.5", "1,0", "1e-30,1", "0,0.5,0.5", "0.33,0.33,0.33", ",".join(["1/12"] * 12)]
_MALFORMED_VALUES = [
    *("", "nan", "inf", "-1", "1/0", "1e99", "9" * 400),
    *("9^9^9", "½", "٣", "{a}", "<b>", ",", "%"),
]


def join_values(values):
    return ",".join(map(str, values))


def iter_typical_problems(model_name, count=60):
    """Yield `count` pairs of inputs and model, with numbers of the size that people use."""
    rng = Random(model_name)
    for _ in range(count):
        inputs = _generate_typical_inputs(model_name, rng)
        inputs = table_problems.add_optional_inputs(model_name, inputs, is_extreme=False)
        yield inputs, build_model_from_user_input(model_name, inputs)


def list_extreme_problems(model_name):
    """Return the models accepted among EXTREME_PROBLEM_COUNT boundary and malformed inputs."""
    rng, models = Random(model_name), []
    for _ in range(EXTREME_PROBLEM_COUNT):
        inputs = _generate_extreme_inputs(model_name, rng)
        mapping_or_line = rng.choice([inputs, serialize_inputs(inputs)])
        try:
            models.append(build_model_from_user_input(model_name, mapping_or_line))
        except ModelInputError:
            continue
    return models


def _generate_rate(rng):
    return Fraction(rng.randint(1, 99), 100)


def _generate_priors(rng, count):
    weights = [rng.randint(1, 9) for _ in range(count)]
    return [Fraction(weight, sum(weights)) for weight in weights]


def _generate_typical_inputs(model_name, rng):
    if model_name == "odds":
        return odds_problems.generate_typical_inputs(rng)
    if model_name == "grid":
        return grid_problems.generate_typical_inputs(rng)
    if model_name == "table":
        return {"cells": table_problems.generate_typical_cells(rng)}
    if model_name in ("gamma", "t"):
        return conjugate_problems.generate_typical_inputs(model_name, rng)
    hypothesis_count, n = rng.randint(2, 4), rng.randint(1, 60)
    table = {
        "priors": join_values(_generate_priors(rng, hypothesis_count)),
        "rates": join_values(_generate_rate(rng) for _ in range(hypothesis_count)),
    }
    inputs = {
        "discrete": table | {"opposite": rng.choice(["yes", "no"]), "times": rng.randint(1, 3)},
        "binomial": table | {"k": rng.randint(0, n), "n": n},
        "test": {key: _generate_rate(rng) for key in _TEST_KEYS}
        | {"results": "".join(rng.choices("+-", k=rng.randint(1, 4)))},
        "normal": {key: rng.randint(-500, 500) / 10 for key in ("prior_mean", "mean")}
        | {"prior_sd": rng.randint(5, 90) / 10, "sigma": rng.randint(5, 90) / 10, "n": n},
        "beta": {
            "a": rng.randint(2, 40) / 2,
            "b": rng.randint(2, 40) / 2,
            "n": n,
            "k": rng.randint(0, n),
            "threshold": _generate_rate(rng),
            "level": rng.choice([0.5, 0.9, 0.99]),
        },
        "counts": {"counts": join_values(rng.randint(1, 300) for _ in range(4))},
    }[model_name]
    return {key: str(value) for key, value in inputs.items()}


def _generate_extreme_inputs(model_name, rng):
    if model_name == "odds":
        return odds_problems.generate_extreme_inputs(rng)
    if model_name == "grid":
        return _add_malformed_value(grid_problems.generate_extreme_inputs(rng), rng)
    if model_name == "table":
        return {"cells": table_problems.generate_extreme_cells(rng)}
    if model_name in ("gamma", "t") or (model_name in ("beta", "normal") and rng.random() < 0.5):
        return _add_malformed_value(
            conjugate_problems.generate_extreme_inputs(model_name, rng), rng
        )
    choice = rng.choice
    k, n = sorted(rng.choices(_COUNTS, k=2), key=int)
    table = {"priors": choice(_PRIORS)}
    table["rates"] = join_values(choice(_PROBABILITIES) for _ in table["priors"].split(","))
    level, threshold = choice(_PROBABILITIES), choice(_PROBABILITIES)
    beta_options = choice([{}, {"level": level}, {"threshold": threshold}, {"k2": k, "n2": n}])
    inputs = {
        "discrete": table | {"opposite": choice(["yes", "no"]), "times": choice(["1", "2", "50"])},
        "binomial": table | {"k": k, "n": n},
        "test": {key: choice(_PROBABILITIES) for key in _TEST_KEYS}
        | {"results": "".join(rng.choices("+-", k=choice([1, 1, 2, 3, 20])))},
        "normal": {key: choice(["", "-"]) + choice(_MAGNITUDES) for key in ("prior_mean", "mean")}
        | {"prior_sd": choice(_MAGNITUDES), "sigma": choice(_MAGNITUDES), "n": n},
        "beta": {"a": choice(_MAGNITUDES), "b": choice(_MAGNITUDES), "k": k, "n": n} | beta_options,
        "counts": {"counts": join_values(rng.choices(_COUNTS, k=4))},
    }[model_name]
    inputs = table_problems.add_optional_inputs(model_name, inputs, is_extreme=True)
    return _add_malformed_value(inputs, rng)


def _add_malformed_value(inputs, rng):
    if rng.random() < 0.3:
        inputs[rng.choice([*inputs, "names", "colour"])] = rng.choice(_MALFORMED_VALUES)
    return inputs
