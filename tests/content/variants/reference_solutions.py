"""The askable values of each model, by formulas that share no code with it."""

from fractions import Fraction

import numpy as np
from scipy import stats

from content.models.inputs import make_slug


def parse_numbers(text):
    return np.array([float(Fraction(entry)) for entry in text.split(",")])


def parse_rows(text):
    return np.array([parse_numbers(row) for row in text.split(";")])


def solve_bayes_table(inputs, names, likelihoods):
    products = parse_numbers(inputs["priors"]) * likelihoods
    columns = {"likelihood": likelihoods, "posterior": products / products.sum()}
    return {
        f"{column}_{make_slug(name)}": value
        for column, values in columns.items()
        for name, value in zip(names, values, strict=True)
    }


def solve_discrete(inputs, names):
    rates = parse_numbers(inputs.get("rates") or inputs["likelihoods"])
    is_opposite = np.array(inputs.get("opposite", "false").split(",")) == "true"
    likelihoods = np.where(is_opposite, 1 - rates, rates) ** int(inputs.get("times", 1))
    return solve_bayes_table(inputs, names, likelihoods)


def solve_binomial(inputs, names):
    rates = parse_numbers(inputs["rates"])
    likelihoods = stats.binom.pmf(int(inputs["k"]), int(inputs["n"]), rates)
    return solve_bayes_table(inputs, names, likelihoods)


def solve_diagnostic_test(inputs, _names):
    """Use likelihood ratios, where the model uses counts."""
    keys = ("prevalence", "sensitivity", "specificity")
    prevalence, sensitivity, specificity = (float(inputs[key]) for key in keys)
    ratios = {"+": sensitivity / (1 - specificity), "-": (1 - sensitivity) / specificity}
    odds = prevalence / (1 - prevalence) * np.cumprod([ratios[sign] for sign in inputs["results"]])
    return {f"after_{number}": value / (1 + value) for number, value in enumerate(odds, start=1)}


def solve_normal(inputs, _names):
    """Use the Kalman gain, where the model adds precisions."""
    if "prior_interval" in inputs:
        width = np.ptp(parse_numbers(inputs["prior_interval"]))
        return {"prior_sd": width / np.ptp(stats.norm.interval(float(inputs["level"])))}
    keys = ("prior_mean", "prior_sd", "sigma", "n", "mean")
    prior_mean, prior_sd, sigma, n, mean = (float(inputs[key]) for key in keys)
    gain = prior_sd**2 / (prior_sd**2 + sigma**2 / n)
    return {
        "weight": gain,
        "posterior_mean": prior_mean + gain * (mean - prior_mean),
        "posterior_sd": prior_sd * (1 - gain) ** 0.5,
    }


def solve_described_beta(inputs):
    mean, k, n = (float(inputs.get(key, 0)) for key in ("prior_mean", "k", "n"))
    worth = float(
        inputs.get("prior_worth") or mean * (1 - mean) / float(inputs["prior_sd"]) ** 2 - 1
    )
    a, b = mean * worth, worth - mean * worth
    return {"a": a, "b": b, "prior_worth": worth, "posterior_mean": (a + k) / (worth + n)}


def solve_beta(inputs, _names):
    if "prior_mean" in inputs:
        return solve_described_beta(inputs)
    k, n = (int(inputs[key]) + int(inputs.get(f"{key}2", 0)) for key in "kn")
    a, b = float(inputs["a"]) + k, float(inputs["b"]) + n - k
    values = {"posterior_a": a, "posterior_b": b, "weight": n / (a + b)}
    if "level" in inputs:
        values["lower"], values["upper"] = stats.beta.interval(float(inputs["level"]), a, b)
    if "threshold" in inputs:
        values["above"] = stats.beta.sf(float(inputs["threshold"]), a, b)
    if "vs_a" in inputs and "vs_k" not in inputs:
        second = stats.beta(float(inputs["vs_a"]) + k, float(inputs["vs_b"]) + n - k)
        values["p(x1>threshold)"] = values["above"]
        values["p(x2>threshold)"] = second.sf(float(inputs["threshold"]))
    values["p(prior_next>=k)"] = stats.betabinom.sf(k - 1, n, a - k, b - n + k)
    return values | {"posterior_mean": stats.beta.mean(a, b)}


def solve_grid(inputs, names):
    x, data = parse_numbers(inputs["values"]), parse_numbers(inputs.get("data", "0"))[:, None]
    if len(x) == 1:  # a known Poisson rate
        count, bound = stats.poisson(x[0] * float(inputs["next"])), int(inputs.get("threshold", 0))
        return {
            "p(next=0)": count.pmf(0),
            "p(next=threshold)": count.pmf(bound),
            "p(next>threshold)": count.sf(bound),
        }
    if inputs["likelihood"] == "binomial":
        likelihoods = stats.binom.pmf(int(inputs["k"]), int(inputs["n"]), x)
    elif inputs["likelihood"] == "uniform":
        likelihoods = stats.randint.pmf(data, 1, x + 1).prod(axis=0)
    else:
        count = int(inputs.get("events") or inputs["data"])
        likelihoods = stats.poisson.pmf(count, x * float(inputs.get("exposure", 1)))
    values = solve_bayes_table({"priors": inputs.get("weights", "1")}, names, likelihoods)
    return values | {"mean(x)": x @ [values[f"posterior_{make_slug(name)}"] for name in names]}


def solve_counts(inputs, _names):
    cells = ("true_positives", "false_negatives", "false_positives", "true_negatives")
    counts = parse_numbers(inputs.get("counts") or ",".join(inputs[cell] for cell in cells))
    table = counts.reshape(2, 2)
    row_proportions = table / table.sum(axis=1, keepdims=True)
    column_proportions = table / table.sum(axis=0)
    return {
        "prior": table[0].sum() / table.sum(),
        "posterior": column_proportions[0, 0],
        "posterior_if_negative": column_proportions[0, 1],
        "sensitivity": row_proportions[0, 0],
        "false_alarm": row_proportions[1, 0],
        "specificity": row_proportions[1, 1],
    }


def solve_table(inputs, _names):
    cells, values = parse_rows(inputs["cells"]), {}
    for (row_index, column_index), cell in np.ndenumerate(cells):
        row, column = f"row{row_index + 1}", f"column{column_index + 1}"
        values[f"p({row})"] = cells[row_index].sum() / cells.sum()
        values[f"p({column}|{row})"] = cell / cells[row_index].sum()
        values[f"p({row}|{column})"] = cell / cells[:, column_index].sum()
    return values


def solve_gamma(inputs, _names):
    def build_posterior(prefix):
        def read(key):
            return parse_numbers(inputs[prefix + key]) if prefix + key in inputs else np.array([])

        events = read("events").sum() + read("data").sum() + len(read("waits"))
        exposure = sum(read(key).sum() for key in ("exposure", "waits", "survivors"))
        return float(inputs["shape"]) + events, float(inputs["rate"]) + exposure + len(read("data"))

    (shape, rate), (second_shape, second_rate) = build_posterior(""), build_posterior("vs_")
    posterior = stats.gamma(shape, scale=1 / rate)
    return {
        "posterior_shape": shape,
        "posterior_rate": rate,
        "posterior_mean": posterior.mean(),
        "posterior_sd": posterior.std(),
        "vs_posterior_mean": second_shape / second_rate,
        "p(x>threshold)": posterior.sf(float(inputs.get("threshold", 0))),
        "p(next=0)": (rate / (rate + float(inputs.get("next", 1)))) ** shape,
    }


def solve_t(inputs, _names):
    n, mean, sd = (float(inputs[key]) for key in ("n", "mean", "sd"))
    posterior, future = (stats.t(n - 1, mean, sd * (extra + 1 / n) ** 0.5) for extra in (0, 1))
    threshold, level = (float(inputs.get(key, 0.5)) for key in ("threshold", "level"))
    lower, upper = future.interval(level)
    return {
        "df": n - 1,
        "standard_error": sd / n**0.5,
        "p(x>threshold)": posterior.sf(threshold),
        "p(next>threshold)": future.sf(threshold),
        "lower(interval(next,level))": lower,
        "upper(interval(next,level))": upper,
    }


def solve_odds(inputs, names):
    prior = inputs.get("prior", "1/2")
    sides = parse_numbers(prior.removesuffix("against").replace("to", ",").replace(":", ","))
    if prior.endswith("against"):
        sides = sides[::-1]
    priors = sides / sides.sum() if len(sides) == 2 else np.array([sides[0], 1 - sides[0]])
    values = {"prior": priors[0], "prior_odds": priors[0] / priors[1]}
    likelihoods = np.array([parse_numbers(inputs.get("ratios", "1")).prod(), 1])
    if "likelihoods" in inputs:
        seen = parse_numbers(inputs["likelihoods"])
        values |= {"ratio": seen[0] / seen[1], "absence_ratio": (1 - seen[0]) / (1 - seen[1])}
        likelihoods = 1 - seen if inputs.get("opposite") == "true" else seen
    if "target" in inputs:
        (target,) = parse_numbers(inputs["target"])
        values["needed_ratio"] = target * priors[1] / ((1 - target) * priors[0])
    products = priors * likelihoods
    return values | {
        "posterior": products[0] / products.sum(),
        "posterior_odds": products[0] / products[1],
    }


# Each function takes the inputs and the hypothesis names.
SOLVERS_BY_MODEL = {
    "gamma": solve_gamma,
    "t": solve_t,
    "odds": solve_odds,
    "discrete": solve_discrete,
    "binomial": solve_binomial,
    "test": solve_diagnostic_test,
    "normal": solve_normal,
    "beta": solve_beta,
    "counts": solve_counts,
    "grid": solve_grid,
    "table": solve_table,
}
