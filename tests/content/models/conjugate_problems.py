"""Seeded random inputs for the beta, gamma, normal and t models, in every form that they take."""

from itertools import combinations
from random import Random

from content.distributions import BetaDistribution, GammaDistribution, NormalDistribution
from content.models import MODELS
from content.models.inputs import StoryLabels

SUMMARY_KEYS = ("prior_mean", "prior_mode", "prior_sd", "prior_variance", "prior_worth")
_PAIRS = [pair for pair in combinations(SUMMARY_KEYS, 2) if pair != SUMMARY_KEYS[2:4]]
# The pairs of keys that determine one prior.
PRIOR_PAIRS = {
    "beta": [pair for pair in _PAIRS if pair[0] in SUMMARY_KEYS[:2]],
    "gamma": _PAIRS,
    "normal": [p for p in _PAIRS if p[0] in SUMMARY_KEYS[:2] and p[1] in SUMMARY_KEYS[2:]],
}

_MAGNITUDES = ["1e-30", "1e-9", "0.5", "1", "98", "1e6", "1e15", "1/3"]
_SHARES = ["1e-30", "1e-5", "0.01", "0.2", "0.5", "0.6", "0.999", "0.999999999999"]
_COUNTS = ["0", "1", "2", "3", "7", "1000", "1000000000"]


def generate_prior(model_name, rng):
    """Return a random prior, and its worth. A normal's worth is for an observation SD of 6."""
    if model_name == "normal":
        prior = NormalDistribution(rng.randint(-500, 500) / 10, rng.randint(5, 90) / 10)
        return prior, 36 / prior.var()
    first, second = rng.randint(3, 40) / 2, rng.randint(3, 40) / 2 + 0.25
    if model_name == "beta":
        return BetaDistribution(first, second), first + second
    return GammaDistribution(first, second / 4), second / 4


def describe_prior(prior, worth, keys, digit_count):
    """Return the inputs `keys` that describe `prior`."""

    def format_value(value):
        return f"{value:.{digit_count}g}"

    summaries = prior.mean(), prior.mode(), prior.std(), prior.var(), worth
    inputs = dict(zip(SUMMARY_KEYS, map(format_value, summaries), strict=True))
    low, median, high = (format_value(prior.ppf(share)) for share in (0.1, 0.5, 0.9))
    inputs |= {"prior_quantiles": f"0.5:{median},0.9:{high}"}
    inputs |= {"prior_interval": f"{low},{high}", "level": "0.8"}
    return {key: inputs[key] for key in keys}


def list_prior_forms(model_name):
    return [*PRIOR_PAIRS[model_name], ("prior_quantiles",), ("prior_interval", "level")]


def _join(rng, low, high, count, divisor=1):
    return ",".join(f"{rng.randint(low, high) / divisor:g}" for _ in range(count))


def _generate_sample(rng):
    return f"{_join(rng, -90, 90, rng.choice([1, 2, 4, 15]), 10)},9.5"


def _generate_data(model_name, rng):
    count, n = rng.choice([2, 3, 14]), rng.randint(2, 60)
    forms = {
        "beta": [{"k": rng.randint(1, n - 1), "n": n}, {"k": 1, "n": n, "k2": 3, "n2": 11}],
        "normal": [{"data": _generate_sample(rng)}, {"n": n, "mean": rng.randint(-90, 90) / 10}],
        "gamma": [
            {"events": rng.randint(1, 60), "exposure": rng.randint(1, 40) / 2},
            {"events": _join(rng, 1, 9, count), "exposure": _join(rng, 1, 9, count, 2)},
            {"data": _join(rng, 1, 9, count)},
            {"waits": _join(rng, 1, 40, count, 10)},
            {"waits": _join(rng, 1, 40, count, 10), "survivors": _join(rng, 1, 9, 1)},
        ],
    }
    return rng.choice(forms[model_name])


def iter_problems_in_every_form(model_name, count):
    rng = Random(model_name)
    for _ in range(count):
        inputs = generate_typical_inputs(model_name, rng)
        yield inputs, MODELS[model_name](inputs, StoryLabels())  # the update, with no questions


def generate_typical_inputs(model_name, rng):
    return {key: str(value) for key, value in _generate_typical_values(model_name, rng).items()}


def _generate_typical_values(model_name, rng):
    if model_name == "t":
        summary = {"n": rng.randint(2, 30), "mean": rng.randint(-90, 90) / 10}
        summary["sd"] = rng.randint(5, 90) / 10
        return rng.choice([summary, {"data": _generate_sample(rng)}, summary | {"next": 4}])
    prior, worth = generate_prior(model_name, rng)
    described = describe_prior(prior, worth, rng.choice(list_prior_forms(model_name)), 4)
    shape, rate = rng.randint(1, 20) / 2, rng.randint(1, 20) / 2
    proper, improper = {
        "beta": ({"a": shape, "b": rate}, {"a": 0, "b": 0}),
        "normal": ({"prior_mean": shape, "prior_sd": rate}, {}),
        "gamma": ({"shape": shape, rng.choice(["rate", "scale"]): rate}, {"shape": 1, "rate": 0}),
    }[model_name]
    data = _generate_data(model_name, rng)
    inputs = rng.choice([described, described | data, proper, proper | data, improper | data])
    if model_name == "normal":
        inputs |= rng.choice([{"sigma": 6}, {"variance": 36}])
    return inputs | rng.choice([{}, {"next": 3}])


def generate_extreme_inputs(model_name, rng):
    choice = rng.choice

    def join_choices(values, count):
        return ",".join(rng.choices(values, k=count))

    count, signed = choice([1, 2, 3, 30]), [*_MAGNITUDES, "0", "-1e15", "-0.5"]
    sample = {"data": join_choices(signed, count)}
    summary = {"n": choice(_COUNTS), "mean": choice(signed)}
    if model_name == "t":
        return choice([sample, summary | {"sd": choice(_MAGNITUDES)}])
    locations = _SHARES if model_name == "beta" else _MAGNITUDES[:-1]
    low, high = sorted(rng.sample(locations, 2), key=float)
    low_share, high_share = sorted(rng.sample(_SHARES, 2), key=float)
    pair = {
        key: choice(locations if key in SUMMARY_KEYS[:2] else _MAGNITUDES) for key in choice(_PAIRS)
    }
    quantiles = {"prior_quantiles": f"{low_share}:{low},{high_share}:{high}"}
    interval = {"prior_interval": f"{low},{high}", "level": choice(_SHARES)}
    keys = {"beta": "ab", "normal": ("prior_mean", "prior_sd")}.get(
        model_name, ("shape", choice(["rate", "scale"]))
    )
    parameters = {key: choice([*_MAGNITUDES, "0"]) for key in keys}
    times = join_choices(_MAGNITUDES, count)
    data_forms = {
        "beta": [dict(zip("kn", sorted(rng.choices(_COUNTS, k=2), key=int), strict=True))],
        "normal": [sample, summary],
        "gamma": [
            {"events": join_choices(_COUNTS, count), "exposure": times},
            {"data": join_choices(_COUNTS, count)},
            {"waits": times, "survivors": choice(_MAGNITUDES)},
            {"survivors": times},
        ],
    }[model_name]
    prior = choice([parameters, parameters, parameters, pair, pair, quantiles, interval])
    noise = {choice(["sigma", "variance"]): choice(_MAGNITUDES)} if model_name == "normal" else {}
    return prior | noise | choice([*data_forms, {}])
