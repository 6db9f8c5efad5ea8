"""Seeded random inputs for the grid model."""

_MAGNITUDES = ["1e-30", "1e-9", "0.5", "1", "98", "1e6", "1e15", "1/3"]
_COUNTS = ["0", "1", "7", "1000", "1000000000"]
_FORMULAS = ["x", "1/x", "x^1400 (1+x)^-2500", "exp(-x^2)", "abs(x - 0.5)", "x^-0.5", "9^9^9^x"]


def generate_typical_inputs(rng):
    """Return a table, a long grid or a continuous one, with any kind of likelihood."""
    n = rng.randint(1, 40)
    data = ",".join(str(rng.randint(1, 9)) for _ in range(rng.randint(1, 4)))
    lower, upper, likelihood = rng.choice(
        [
            (0.1, 0.9, {"likelihood": "binomial", "k": rng.randint(0, n), "n": n, "next": 5}),
            (1, 9, {"likelihood": "poisson", "data": data, "next": 0.5}),
            (1, 9, {"likelihood": "poisson", "events": n, "exposure": rng.randint(3, 12) / 2}),
            (0.1, 0.9, {"likelihood": "exponential", "data": data}),
            (4, 44, {"likelihood": "uniform", "data": data}),
            (-2, 14, {"likelihood": "normal", "data": data, "sigma": rng.randint(2, 6)}),
            (1, 9, {"likelihood": "normal", "n": n, "mean": rng.randint(20, 80) / 10, "sigma": 6}),
            (0.1, 0.9, {"likelihood": f"x^{rng.randint(1, 9)} (1 - x)^2"}),
        ]
    )
    inputs = {"values": f"{lower}..{upper}", **likelihood}
    if step_count := rng.choice([2, 4, 40, 0]):
        inputs["step"] = round((upper - lower) / step_count, 6)
    weights = ["", "x + 3", "exp(-x/4)"]
    if step_count:
        weights.append(",".join(str(rng.randint(1, 9)) for _ in range(step_count + 1)))
    inputs["weights"] = rng.choice(weights)
    return {key: str(value) for key, value in inputs.items() if value != ""}


def generate_extreme_inputs(rng):
    choice = rng.choice
    k, n = sorted(rng.choices(_COUNTS, k=2), key=int)
    data = ",".join(rng.choices(_MAGNITUDES, k=rng.randint(1, 3)))
    values = [{"values": "0..1"}, {"values": "0.1..1", "step": choice(["0.1", "0.001"])}]
    values += [{"values": "0,0.5,1"}, {"values": "1e-30,1/3"}, {"values": "0.25"}]
    likelihood = choice(
        [
            {},
            {"likelihood": "binomial", "k": k, "n": n},
            {"likelihood": "poisson", "events": k, "exposure": choice(_MAGNITUDES)},
            {"likelihood": choice(["exponential", "uniform"]), "data": data},
            {"likelihood": "normal", "data": data, "sigma": choice(_MAGNITUDES)},
            {"likelihood": choice(_FORMULAS)},
        ]
    )
    if likelihood.get("likelihood") != "binomial":
        values += [{"values": choice(["0..inf", "1..1e15", "1,1e15"])}] * 2
    return choice(values) | likelihood | choice([{}, {}, {"weights": choice(_FORMULAS)}])
