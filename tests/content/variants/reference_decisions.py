"""The answers of the lessons on testing and decisions, by formulas that share no code."""

import numpy as np
from scipy import special, stats

from content.models.inputs import make_slug
from tests.content.variants.reference_predictions import build_belief
from tests.content.variants.reference_solutions import (
    parse_numbers,
    parse_rows,
    solve_discrete,
    solve_odds,
)


def solve_testing(inputs, names):
    """Use the Savage-Dickey ratio, where the model divides two chances of the data."""
    if "prior" in inputs:
        return solve_odds(inputs, names)
    if "priors" in inputs:
        first, second = parse_numbers(inputs["rates"])
        return {f"bayes_factor({make_slug(names[0])})": (first / second) ** int(inputs["times"])}
    posterior = build_belief(inputs)
    if "low" in inputs:
        low, high = posterior.cdf([float(inputs["low"]), float(inputs["high"])])
        return {"p(low<=x<=high)": high - low}
    prior = build_belief({key: value for key, value in inputs.items() if key not in ("k", "n")})
    points = np.array([0.25, 0.5] if "a" in inputs else [0])
    factors = np.exp(posterior.logpdf(points) - prior.logpdf(points))
    return {
        f"bayes_factor(x{relation}{point:g})": value
        for point, factor in zip(points, factors, strict=True)
        for relation, value in (("=", factor), ("!=", 1 / factor))
    }


def solve_decision(inputs, names):
    if "shortage_cost" in inputs:
        share = 1 / (1 + float(inputs["surplus_cost"]) / float(inputs["shortage_cost"]))
        mean, sd = float(inputs["prior_mean"]), float(inputs["prior_sd"])
        return {"critical_share": share, "best_amount": mean + sd * special.ndtri(share)}
    belief = parse_numbers(inputs["priors"])
    if "values" in inputs:
        table = stats.rv_discrete(values=(parse_numbers(inputs["values"]), belief))
        mode = table.xk[table.pk.argmax()]
        return {"mean(x)": table.mean(), "median(x)": table.median(), "mode(x)": mode}
    values, losses = {}, parse_rows(inputs["losses"])
    if "likelihoods" in inputs:
        values = solve_discrete(inputs, names)
        belief = np.array([values[f"posterior_{make_slug(name)}"] for name in names])
    regrets = losses - losses.min(axis=0)
    values |= {f"loss({number})": loss for number, loss in enumerate(losses @ belief, 1)}
    values["information_value"] = (regrets @ belief).min()
    difference = losses[0] - losses[1]
    values["break_even"] = difference[1] / (difference[1] - difference[0])
    if "forecast" in inputs:
        warning = belief * parse_numbers(inputs["forecast"])
        all_clear = belief - warning
        values[f"p({make_slug(names[0])}|all_clear)"] = all_clear[0] / all_clear.sum()
        remaining_regret = (regrets @ warning).min() + (regrets @ all_clear).min()
        values["forecast_value"] = values["information_value"] - remaining_regret
    return values
