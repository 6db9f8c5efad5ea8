"""Seeded random inputs that have rows, and the optional inputs of the finite models."""

from random import Random

_MAGNITUDES = ["0", "1e-30", "0.5", "1", "98", "1e15", "1/3"]
_PROBABILITIES = ["0", "1", "0.5", "1e-30", "0.999999999999", "1/3", "2%"]
_DATA_KEYS = ("rates", "opposite", "times")


def generate_rows(generate_entry, row_count, column_count):
    return ";".join(
        ",".join(str(generate_entry()) for _ in range(column_count)) for _ in range(row_count)
    )


def generate_typical_cells(rng):
    return generate_rows(lambda: rng.randint(1, 300), rng.randint(2, 4), rng.randint(2, 4))


def generate_extreme_cells(rng):
    return generate_rows(lambda: rng.choice(_MAGNITUDES), rng.choice([2, 3, 12]), rng.randint(2, 4))


def add_optional_inputs(model_name, inputs, *, is_extreme):
    """Return `inputs`, of which about a third are restated with optional keys or lose the data."""
    rng = Random(str(inputs))
    if rng.random() < 2 / 3:
        return inputs
    if model_name == "discrete":
        return _restate_discrete_inputs(inputs, rng, is_extreme=is_extreme)
    if is_extreme and model_name in ("binomial", "test"):
        return {key: value for key, value in inputs.items() if key not in ("k", "n", "results")}
    return inputs


def _restate_discrete_inputs(inputs, rng, *, is_extreme):
    def generate_probability():
        return rng.choice(_PROBABILITIES) if is_extreme else rng.randint(1, 99) / 100

    def generate_magnitude():
        return rng.choice(_MAGNITUDES) if is_extreme else rng.randint(1, 40) / 2

    count, row_count = inputs["priors"].count(",") + 1, rng.randint(1, 3)
    priors = [
        {"priors": inputs["priors"]},
        {"weights": generate_rows(generate_magnitude, 1, count)},
    ]
    evidence = [
        {},
        {key: inputs[key] for key in _DATA_KEYS},
        {"likelihoods": generate_rows(generate_probability, row_count, count)},
        {"densities": generate_rows(generate_magnitude, row_count, count)},
    ]
    return {
        **rng.choice(priors),
        **rng.choice(evidence),
        "values": generate_rows(generate_magnitude, 1, count),
        "next": generate_rows(generate_probability, 1, count),
    }
