"""Random inputs for the odds model."""

from fractions import Fraction

_PRIORS = ["0", "1", "1e-30", "0." + "9" * 30, "2%", "1:9", "1e15:1e-30", "7 to 3 against", "0:1"]
_RATIOS = ["0", "1", "4", "1e-30", "1e15", "1/3", "3:1"]
_PROBABILITIES = ["0", "1", "0.5", "1e-30", "0." + "9" * 30, "1/3"]


def generate_typical_inputs(rng):
    def generate_probability():
        return Fraction(rng.randint(1, 99), 100)

    prior = rng.choice([generate_probability(), f"{rng.randint(1, 9)}:{rng.randint(1, 50)}"])
    ratios = ",".join(str(rng.randint(1, 90) / 10) for _ in range(rng.randint(1, 4)))
    likelihoods = f"{generate_probability()},{generate_probability()}"
    inputs = rng.choice(
        [
            {"prior": prior},
            {"prior": prior, "ratios": ratios},
            {"prior": prior, "ratios": ratios, "copies": rng.randint(0, 2)},
            {"prior": prior, "likelihoods": likelihoods, "opposite": rng.choice(["yes", "no"])},
            {"prior": prior, "target": generate_probability()},
            {"likelihoods": likelihoods},
        ]
    )
    return {key: str(value) for key, value in inputs.items()}


def generate_extreme_inputs(rng):
    likelihoods = ",".join(rng.choices(_PROBABILITIES, k=2))
    ratios = ",".join(rng.choices(_RATIOS, k=rng.choice([1, 2, 3, 20])))
    return {"prior": rng.choice(_PRIORS)} | rng.choice(
        [
            {},
            {"ratios": ratios},
            {"ratios": ratios, "copies": rng.choice(["1", "10", "11"])},
            {"likelihoods": likelihoods, "opposite": rng.choice(["yes", "no"])},
            {"target": rng.choice(_PROBABILITIES)},
        ]
    )
