"""Steps that the tutor does not teach, but that a learner's own valid route may take."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations

lazy import sympy

from content.expressions import Expression, add, divide, multiply, power, sqrt, subtract
from content.models.inputs import make_value_name
from content.models.steps import Step
from content.quantity_types import QuantityType

_MAX_ODDS_HYPOTHESES = 4  # the number of pairs grows with the square


def _build_step(name: str, description: str, expression: Expression, *aliases: str) -> Step:
    return Step(
        name,
        description,
        expression,
        description=description,
        quantity_type=QuantityType.REAL,
        aliases=aliases,
    )


def _build_odds_steps(
    names: Sequence[str], columns: Sequence[Sequence[str]], suffix: str = ""
) -> Iterator[Step]:
    """Yield the ratios between hypotheses. `columns` names priors, likelihoods and products."""
    kinds = (
        ("prior_odds", "the odds before the evidence", ()),
        ("ratio", "the likelihood ratio", ("lr", "bf", "factor", "likelihood")),
        ("odds", "the odds after the evidence", ()),
    )
    if len(names) > _MAX_ODDS_HYPOTHESES:
        return
    for first, second in permutations(range(len(names)), 2):
        for (kind, description, aliases), column in zip(kinds, columns, strict=True):
            yield _build_step(
                f"{kind}_{first}_{second}{suffix}",
                f"{description}, {names[first]} to {names[second]}",
                divide(column[first], column[second]),
                *aliases,
            )


def _get_cell_names(column: str, names: Sequence[str], suffix: str = "") -> list[str]:
    return [make_value_name(column, name) + suffix for name in names]


@lru_cache(maxsize=256)
def build_table_alternatives(names: tuple[str, ...]) -> tuple[Step, ...]:
    """Return the odds form of a Bayes table."""
    columns = [_get_cell_names(column, names) for column in ("prior", "likelihood", "product")]
    return tuple(_build_odds_steps(names, columns))


@lru_cache(maxsize=256)
def build_sequence_alternatives(
    names: tuple[str, ...], columns: tuple[str, ...]
) -> tuple[Step, ...]:
    """Return one update for each of `columns`, each of which starts from the one before."""
    steps: list[Step] = []
    if len(names) > _MAX_ODDS_HYPOTHESES:
        return ()
    priors = _get_cell_names("prior", names)
    for number, column in enumerate(columns, 1):
        products, total = _get_cell_names(f"product{number}", names), f"total{number}"
        for name, prior, product in zip(names, priors, products, strict=True):
            description = f"the product for “{name}” at result {number}"
            expression = multiply(prior, make_value_name(column, name))
            steps.append(_build_step(product, description, expression))
        steps.append(_build_step(total, f"the total at result {number}", add(*products)))
        if number < len(columns):
            priors = _get_cell_names(f"posterior{number}", names)
            for name, posterior, product in zip(names, priors, products, strict=True):
                description = f"the chance of “{name}” after result {number}"
                steps.append(_build_step(posterior, description, divide(product, total)))
    return tuple(steps)


@lru_cache(maxsize=256)
def build_binomial_alternatives(names: tuple[str, ...]) -> tuple[Step, ...]:
    """Return the factors of a binomial term, and the table without the factor that cancels."""
    orders = sympy.binomial(sympy.Symbol("n"), sympy.Symbol("k"), evaluate=False)
    steps = [
        _build_step(
            "orders",
            "the number of orders in which the events can fall",
            orders,
            "coefficient",
            "combinations",
        )
    ]
    products = _get_cell_names("product_of_one_order", names)
    for name, product in zip(names, products, strict=True):
        rate, prior, rest, events, misses, kernel = (
            make_value_name(column, name)
            for column in ("rate", "prior", "rest", "power_k", "power_misses", "kernel")
        )
        steps += [
            _build_step(
                rest, f"the chance of no event on one try if “{name}” is true", subtract(1, rate)
            ),
            _build_step(
                events, f"the chance of the events alone if “{name}” is true", power(rate, "k")
            ),
            _build_step(
                misses,
                f"the chance of the other tries alone if “{name}” is true",
                power(rest, "misses"),
            ),
            _build_step(
                kernel,
                f"the chance of one particular order if “{name}” is true",
                multiply(events, misses),
                "likelihood",
            ),
            _build_step(
                product,
                f"the product for “{name}”, for one particular order",
                multiply(prior, kernel),
            ),
        ]
    return (
        *steps,
        _build_step("total_of_one_order", "the total, for one particular order", add(*products)),
    )


@lru_cache(maxsize=256)
def build_test_alternatives(
    names: tuple[str, ...], likelihoods: tuple[tuple[str, str], ...]
) -> tuple[Step, ...]:
    """Return each test in odds form, and all the tests so far as one piece of evidence.

    `likelihoods` has, for each test, the names of its result's likelihoods in the two groups.
    """
    steps: list[Step] = []
    initial_priors = priors = ("prevalence", "clear_0")
    for count, test_likelihoods in enumerate(likelihoods, 1):
        suffix = f"_{count}"
        products = _get_cell_names("product", names, suffix)
        steps += _build_odds_steps(names, (priors, test_likelihoods, products), suffix)
        priors = (f"after_{count}", f"clear_{count}")
        if count == 1:
            continue
        joint = _get_cell_names("likelihood", names, suffix)
        products = _get_cell_names("product_of_all", names, suffix)
        for index, name in enumerate(names):
            factors = (pair[index] for pair in likelihoods[:count])
            steps += [
                _build_step(
                    joint[index],
                    f"the chance of all {count} results, among those that are {name}",
                    multiply(*factors),
                ),
                _build_step(
                    products[index],
                    f"the share of everyone that are {name} and get all {count} results",
                    multiply(initial_priors[index], joint[index]),
                ),
            ]
        steps += [
            _build_step(
                f"total_of_all{suffix}",
                f"the share of everyone that get all {count} results",
                add(*products),
            ),
            _build_step(
                f"ratio{suffix}",
                f"the likelihood ratio of all {count} results",
                divide(*joint),
                "lr",
            ),
        ]
    return tuple(steps)


@lru_cache(maxsize=2)
def build_normal_alternatives(*, has_prior_variance: bool) -> tuple[Step, ...]:
    """Return the update in variances, and as a move from the prior mean towards the data."""
    prior_variance = _build_step("prior_variance", "the prior's variance", power("prior_sd", 2))
    return (
        *(() if has_prior_variance else (prior_variance,)),
        _build_step("one_variance", "the variance of one observation", power("sigma", 2)),
        _build_step("one_precision", "the precision of one observation", divide(1, "one_variance")),
        _build_step("data_variance", "the variance of the average", divide("one_variance", "n")),
        _build_step(
            "standard_error", "the standard error of the average", sqrt("data_variance"), "se"
        ),
        _build_step(
            "total_variance", "the sum of the two variances", add("prior_variance", "data_variance")
        ),
        _build_step("posterior_variance", "the posterior variance", divide(1, "precision")),
        _build_step(
            "prior_weight", "the prior's weight", divide("prior_precision", "precision"), "w"
        ),
        _build_step(
            "worth", "the prior's worth in observations", divide("one_variance", "prior_variance")
        ),
        _build_step(
            "total_worth", "the number of observations, real and imagined", add("worth", "n")
        ),
        _build_step("total_observed", "the sum of the observations", multiply("n", "mean")),
        _build_step(
            "gap", "the gap between the two means", subtract("mean", "prior_mean"), "difference"
        ),
        _build_step("shift", "how far the data move the mean", multiply("weight", "gap")),
    )


@lru_cache(maxsize=4)
def build_beta_alternatives(batch_count: int, *, has_prior_mean: bool) -> tuple[Step, ...]:
    """Return the update one batch at a time, and the mean as a weighted average."""
    steps = [_build_step("first_failures", "the number of real failures", subtract("n", "k"))]
    successes, trials = "k", "n"
    if batch_count == 2:
        successes, trials = "all_successes", "all_trials"
        steps += [
            _build_step("first_a", "a after the first batch", add("a", "k"), "alpha"),
            _build_step("first_b", "b after the first batch", add("b", "first_failures"), "beta"),
            _build_step(
                "first_total",
                "the number of trials after the first batch",
                add("first_a", "first_b"),
            ),
            _build_step(successes, "the real successes of both batches", add("k", "k2")),
            _build_step(trials, "the real trials of both batches", add("n", "n2")),
            _build_step(
                "all_failures", "the real failures of both batches", subtract(trials, successes)
            ),
        ]
    steps.append(
        _build_step("sample_rate", "the data's own rate", divide(successes, trials), "mle", "data")
    )
    if not has_prior_mean:
        return tuple(steps)
    if batch_count == 2:
        first_mean = divide("first_a", "first_total")
        steps.append(
            _build_step("first_mean", "the mean after the first batch", first_mean, "mean")
        )
    return (
        *steps,
        _build_step("prior_share", "the prior mean", divide("a", add("a", "b")), "mean"),
        _build_step("prior_trials", "the prior's worth in trials", add("a", "b")),
        _build_step("data_weight", "the data's weight", divide(trials, "total"), "w"),
        _build_step("prior_weight", "the prior's weight", divide("prior_trials", "total"), "w"),
        _build_step("data_term", "the data's part of the mean", divide(successes, "total")),
        _build_step("prior_term", "the prior's part of the mean", divide("a", "total")),
    )


@lru_cache(maxsize=16)
def build_gamma_alternatives(
    events: str, exposure: str, *, has_prior_mean: bool
) -> tuple[Step, ...]:
    """Return the variance, and the mean as a weighted average. The arguments name the totals."""
    steps = (
        _build_step(
            "sample_rate", "the data's own average", divide(events, exposure), "mle", "data"
        ),
        _build_step(
            "posterior_variance",
            "the posterior variance",
            divide("posterior_shape", power("posterior_rate", 2)),
        ),
        _build_step("posterior_scale", "the posterior's scale", divide(1, "posterior_rate")),
    )
    if not has_prior_mean:
        return steps
    return (
        *steps,
        _build_step("prior_share", "the prior mean", divide("shape", "rate"), "mean"),
        _build_step("data_weight", "the data's weight", divide(exposure, "posterior_rate"), "w"),
        _build_step("prior_weight", "the prior's weight", divide("rate", "posterior_rate"), "w"),
        _build_step("data_term", "the data's part of the mean", divide(events, "posterior_rate")),
        _build_step(
            "prior_term", "the prior's part of the mean", divide("shape", "posterior_rate")
        ),
    )


@lru_cache(maxsize=1)
def build_t_alternatives() -> tuple[Step, ...]:
    """Return the standard error by way of variances."""
    return (
        _build_step("one_variance", "the variance of the observations", power("sd", 2)),
        _build_step("data_variance", "the variance of the average", divide("one_variance", "n")),
        _build_step("total_observed", "the sum of the observations", multiply("n", "mean")),
    )
