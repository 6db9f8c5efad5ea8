"""The answers of the lessons on prediction and comparing, by formulas that share no code."""

import numpy as np
from scipy import integrate, stats

from tests.content.variants.reference_solutions import parse_numbers, solve_discrete, solve_normal


def solve_prediction(inputs, names):
    if "next" in inputs and "priors" in inputs:
        return {"p(next=1)": parse_numbers(inputs["priors"]) @ parse_numbers(inputs["next"])}
    if "priors" in inputs:
        values = solve_discrete(inputs, names)
        posteriors = [value for name, value in values.items() if name.startswith("posterior_")]
        return values | {"p(next=1)": parse_numbers(inputs["rates"]) @ posteriors}
    if "a" in inputs:
        future = stats.betabinom(int(inputs["next"]), *build_belief(inputs).args)
        return {f"p(next={count})": future.pmf(count) for count in range(4)} | {
            "mean(next)": future.mean(),
            "p(next>=low)": future.sf(int(inputs.get("low", 0)) - 1),
        }
    belief, threshold = build_belief(inputs), float(inputs.get("threshold", 0))
    future = stats.norm(belief.mean(), np.hypot(belief.std(), float(inputs["sigma"])))
    return solve_interval("next", future, inputs) | {
        "posterior_sd": belief.std(),
        "sd(next)": future.std(),
        "p(next>threshold)": future.sf(threshold),
        "p(next<threshold)": future.cdf(threshold),
    }


def solve_comparison(inputs, _names):
    second_inputs = inputs | {k.removeprefix("vs_"): v for k, v in inputs.items() if "vs_" in k}
    groups = inputs, second_inputs
    if "priors" in inputs:
        is_higher = np.less.outer(*(parse_numbers(group["values"]) for group in groups))
        chances = np.outer(*(parse_numbers(group["priors"]) for group in groups))
        return {"p(x2>x1)": chances[is_higher].sum()}
    first, second = map(build_belief, groups)
    difference = stats.norm(second.mean() - first.mean(), np.hypot(first.std(), second.std()))
    values = {"mean(x2-x1)": difference.mean(), "sd(x2-x1)": difference.std()}
    if "a" in inputs:
        chance, _ = integrate.fixed_quad(lambda x: first.cdf(x) * second.pdf(x), 0, 1, n=150)
        means = {"posterior_mean": first.mean(), "vs_posterior_mean": second.mean()}
        return values | means | {"p(x2>x1)": chance}
    future_sd = np.sqrt(difference.var() + 2 * float(inputs.get("sigma", 0)) ** 2)
    return (values | solve_interval("x2-x1", difference, inputs)) | {
        "p(x2>x1)": difference.sf(0),
        "p(x2-x1>threshold)": difference.sf(float(inputs.get("threshold", 0))),
        "p(next2>next1)": stats.norm.cdf(difference.mean() / future_sd),
    }


def build_belief(inputs):
    """Return the posterior of a beta or a normal problem, which need not have data."""
    if "a" in inputs:
        k, n = (int(inputs.get(key, 0)) for key in "kn")
        return stats.beta(float(inputs["a"]) + k, float(inputs["b"]) + n - k)
    if "n" not in inputs:
        return stats.norm(float(inputs["prior_mean"]), float(inputs["prior_sd"]))
    values = solve_normal(inputs, ())
    return stats.norm(values["posterior_mean"], values["posterior_sd"])


def solve_interval(name, distribution, inputs):
    lower, upper = distribution.interval(float(inputs.get("level", 0.9)))
    return {f"lower(interval({name},level))": lower, f"upper(interval({name},level))": upper}
