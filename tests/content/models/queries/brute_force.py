"""Random problems, with the prior, posterior and prediction tabulated from first principles."""

from typing import NamedTuple

import numpy as np
from scipy import stats

POINT_COUNT = 4001


class Tabulation(NamedTuple):
    """Sorted values and their masses. A continuous one has the mass of each small cell."""

    values: np.ndarray
    masses: np.ndarray
    is_discrete: bool

    def compute_mean(self):
        return float(self.values @ self.masses)

    def compute_sd(self):
        return float(np.sqrt((self.values - self.compute_mean()) ** 2 @ self.masses))

    def compute_at_most(self, x):
        if self.is_discrete:
            return float(self.masses[self.values <= x + 1e-12].sum())
        return float(np.interp(x, self.values, self._accumulate_to_centres()))

    def compute_quantile(self, share):
        if self.is_discrete:
            return float(self.values[np.searchsorted(self.masses.cumsum(), share - 1e-12)])
        return float(np.interp(share, self._accumulate_to_centres(), self.values))

    def _accumulate_to_centres(self):
        return self.masses.cumsum() - self.masses / 2


class Problem(NamedTuple):
    line: str
    variables: dict[str, Tabulation]  # by their names in a query
    compute_likelihood: object = None  # of the data, at a value of a continuous unknown


def tabulate_weights(values, weights, *, is_discrete=False):
    values, weights = np.asarray(values, float), np.asarray(weights, float)
    order = np.argsort(values)
    return Tabulation(values[order], weights[order] / weights.sum(), is_discrete)


def list_centres(low, high, count=POINT_COUNT):
    edges = np.linspace(low, high, count + 1)
    return (edges[1:] + edges[:-1]) / 2


def update_prior(line, values, prior, compute_likelihood, outcomes, predict, *, is_discrete=False):
    """`predict` takes a column of outcomes and a row of values. Integer outcomes are counts."""
    posterior = prior * compute_likelihood(values)
    table = predict(outcomes[:, np.newaxis], values)
    is_count = outcomes.dtype.kind == "i"
    variables = {
        "prior": tabulate_weights(values, prior, is_discrete=is_discrete),
        "x": tabulate_weights(values, posterior, is_discrete=is_discrete),
        "next": tabulate_weights(outcomes, table @ posterior, is_discrete=is_count),
        "prior_next": tabulate_weights(outcomes, table @ prior, is_discrete=is_count),
    }
    return Problem(line, variables, None if is_discrete else compute_likelihood)


def join_values(values):
    return ",".join(map(str, values))


def draw_trials(rng):
    """Return the text, the likelihood, the outcomes and the prediction of a binomial experiment."""
    n, future = rng.randint(3, 30), rng.randint(4, 12)
    k = rng.randint(1, n - 1)
    return (
        f"k={k} n={n} next={future}",
        lambda rates: stats.binom.pmf(k, n, rates),
        np.arange(future + 1),
        lambda counts, rates: stats.binom.pmf(counts, future, rates),
    )


def generate_beta(rng):
    a, b, (text, *experiment) = rng.randint(2, 9), rng.randint(2, 9), draw_trials(rng)
    rates = list_centres(0, 1)
    return update_prior(f"beta a={a} b={b} {text}", rates, stats.beta.pdf(rates, a, b), *experiment)


def generate_binomial(rng, prefix="binomial rates={} priors={}"):
    rates = np.array(sorted(rng.sample(range(20, 80), 4))) / 100
    weights, (text, *experiment) = [rng.randint(1, 9) for _ in rates], draw_trials(rng)
    priors = join_values(f"{weight}/{sum(weights)}" for weight in weights)
    line = f"{prefix.format(join_values(rates), priors)} {text}"
    return update_prior(line, rates, np.array(weights), *experiment, is_discrete=True)


def generate_short_grid(rng):
    return generate_binomial(rng, "grid values={} weights={} likelihood=binomial")


def generate_long_grid(rng):
    power, (text, *experiment) = rng.randint(1, 3), draw_trials(rng)
    rates = np.arange(51) / 50
    line = f"grid values=0..1 step=0.02 weights=x^{power}*(1-x) likelihood=binomial {text}"
    return update_prior(line, rates, rates**power * (1 - rates), *experiment, is_discrete=True)


def generate_continuous_grid(rng):
    slope, (text, *experiment) = rng.randint(1, 5), draw_trials(rng)
    rates = list_centres(0, 1)
    line = f"grid values=0..1 weights=x*(1-x)*exp({slope}*x) likelihood=binomial {text}"
    return update_prior(line, rates, rates * (1 - rates) * np.exp(slope * rates), *experiment)


def generate_discrete(rng):
    values = np.array(sorted(rng.sample(range(-5, 20), 4)))
    weights = np.array([rng.randint(1, 9) for _ in values])
    *rows, chances = (np.array([rng.randint(20, 80) for _ in values]) / 100 for _ in range(3))
    line = (
        f"discrete weights={join_values(weights)} values={join_values(values)} "
        f"likelihoods={';'.join(map(join_values, rows))} next={join_values(chances)}"
    )
    return update_prior(
        line,
        values,
        weights,
        lambda _: rows[0] * rows[1],
        np.arange(2),
        lambda outcomes, _: stats.bernoulli.pmf(outcomes, chances),
        is_discrete=True,
    )


def generate_gamma(rng):
    shape, rate, exposure, future = (rng.randint(2, 6) for _ in range(4))
    events, rates = rng.randint(0, 12), list_centres(0, 18)
    return update_prior(
        f"gamma shape={shape} rate={rate} events={events} exposure={exposure} next={future}",
        rates,
        stats.gamma.pdf(rates, shape, scale=1 / rate),
        lambda rates: stats.poisson.pmf(events, rates * exposure),
        np.arange(160),
        lambda counts, rates: stats.poisson.pmf(counts, rates * future),
    )


def generate_normal(rng):
    prior_mean, prior_sd, sigma = rng.randint(-9, 9), rng.randint(2, 5), rng.randint(2, 5)
    data = [prior_mean + rng.randint(-5, 5) for _ in range(rng.randint(1, 4))]
    means = list_centres(prior_mean - 35, prior_mean + 35, 2001)
    return update_prior(
        f"normal {prior_mean=} {prior_sd=} {sigma=} data={join_values(data)}",
        means,
        stats.norm.pdf(means, prior_mean, prior_sd),
        lambda means: np.prod([stats.norm.pdf(each, means, sigma) for each in data], axis=0),
        list_centres(prior_mean - 45, prior_mean + 45, 1001),
        lambda outcomes, means: stats.norm.pdf(outcomes, means, sigma),
    )


def generate_t(rng):
    """The SD is integrated out numerically, under a prior that is flat in its logarithm."""
    data = np.array([rng.randint(0, 20) for _ in range(12)])
    sds = np.exp(list_centres(0, 4, 200))[:, np.newaxis]

    def integrate(sample, means):
        squares = ((sample[:, np.newaxis] - means) ** 2).sum(axis=0)
        return (sds ** -len(sample) * np.exp(-squares / (2 * sds**2))).sum(axis=0)

    means, outcomes = list_centres(-30, 50), list_centres(-110, 130, 1201)
    # Integrating the mean out of the 13 values leaves their sum of squares, and one factor of σ.
    squares = np.array([np.var([*data, outcome]) * 13 for outcome in outcomes])
    predictive = (sds**-12 * np.exp(-squares / (2 * sds**2))).sum(axis=0)
    variables = {
        "x": tabulate_weights(means, integrate(data, means)),
        "next": tabulate_weights(outcomes, predictive),
    }
    return Problem(f"t data={join_values(data)}", variables)


GENERATORS = [
    generate_beta,
    generate_binomial,
    generate_continuous_grid,
    generate_discrete,
    generate_gamma,
    generate_long_grid,
    generate_normal,
    generate_short_grid,
    generate_t,
]
