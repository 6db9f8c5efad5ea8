"""The steps of the beta model."""

import math
from collections.abc import Iterator
from functools import lru_cache

from content.distributions import BetaDistribution
from content.expressions import Expression, add, divide, multiply, sqrt, subtract
from content.models.conjugate.elicitation.beta import WORTH_DESCRIPTION
from content.models.conjugate.elicitation.prior import Prior
from content.models.conjugate.steps import (
    MEAN_ALIASES,
    SD_ALIASES,
    build_unchanged_steps,
    merge_steps,
)
from content.models.functions import DistributionFunction, compute_quantile
from content.models.steps import Step, StepGraph
from content.number_formatting import UNDERFLOW, Figure, Number
from content.quantity_types import QuantityType

_CALCULATOR_HINT = "The calculator knows beta curves: /calc beta(3, 7) "
_SD_REASON = (
    "A rate near one half is the hardest to pin down, and mean × (1 − mean) is largest there. "
    "More trials make you surer, so we divide by them. "
    "The square root turns that variance back into the units of a rate."
)


def _compute_tail(a: Number, b: Number, threshold: Number) -> Number:
    """Return P(rate > `threshold`), from the smaller tail: a float near 1 has too few digits."""
    if threshold in (0, 1):
        return 1 - threshold
    if threshold > 0.5:
        return 1 - _compute_tail(b, a, 1 - threshold)
    distribution = BetaDistribution(float(a), float(b))
    if (above := distribution.sf(float(threshold))) <= 0.5:
        return _to_positive_fraction(above)
    return 1 - _to_positive_fraction(distribution.cdf(float(threshold)))


def _compute_quantile(a: Number, b: Number, probability: Number) -> Number:
    """Return the quantile, from the nearer of 0 and 1: a float near 1 has too few digits."""
    if (quantile := compute_quantile(BetaDistribution(float(a), float(b)), probability)) <= 0.5:
        return _to_positive_fraction(quantile)
    mirror = BetaDistribution(float(b), float(a))
    return 1 - _to_positive_fraction(compute_quantile(mirror, 1 - probability))


def _to_positive_fraction(value: float) -> Number:
    """Convert `value`. It is NaN for a misconception's posterior that is not a distribution."""
    if math.isnan(value):
        return value
    return Figure(value) if value else UNDERFLOW


_BETA_SF = DistributionFunction("beta_sf", _compute_tail, "beta({}, {}) above {}")
_BETA_PPF = DistributionFunction("beta_ppf", _compute_quantile, "beta({}, {}) quantile {}")


@lru_cache(maxsize=256)
def build_step_graph(
    parameter: str, prior: Prior, batch_count: int, *, has_threshold: bool, has_integer_prior: bool
) -> StepGraph:
    steps = merge_steps(
        prior.keys, prior.steps.values(), _build_prior_steps(parameter) if prior.is_proper else ()
    )
    if batch_count:
        count_type = QuantityType.COUNT if has_integer_prior else QuantityType.POSITIVE
        steps += _build_update_steps(parameter, batch_count, count_type)
        curve, a, b = "posterior", "posterior_a", "posterior_b"
    else:
        steps += build_unchanged_steps("ab", parameter, QuantityType.PROBABILITY)
        curve, a, b = "prior", "a", "b"
    steps += _build_interval_steps(parameter, a, b, f"{curve}_sd")
    if has_threshold:
        steps.append(
            Step(
                "above",
                "P(rate > {threshold})",
                _BETA_SF(a, b, "threshold"),
                question=f"How much of the {curve} lies above {{threshold}}? "
                "Fill in “beta(…, …) above …” and I'll find the area.",
                rule=_CALCULATOR_HINT + "above 0.5",
                reason="The curve shows how much you believe in each possible rate. So the chance "
                "of a whole range of rates is the area over that range. The mean alone can't say "
                "how sure you are.",
                description=f"the chance that {parameter} is above {{threshold:%}}",
            )
        )
    return StepGraph(steps)


@lru_cache(maxsize=1)
def build_pooling_steps() -> tuple[Step, ...]:
    return tuple(
        Step(
            f"pooled_{key}",
            f"All real {noun}",
            add(key, f"{key}2"),
            reason="Both batches come from the same rate, so they count as one.",
            description=f"the number of real {noun} in both batches",
            quantity_type=QuantityType.COUNT,
        )
        for key, noun in (("k", "successes"), ("n", "trials"))
    )


def _build_sd_expression(mean: str, trial_count: str) -> Expression:
    return sqrt(divide(multiply(mean, subtract(1, mean)), add(trial_count, 1)))


def _build_prior_steps(parameter: str) -> Iterator[Step]:
    yield Step(
        "prior_mean",
        "Prior mean",
        divide("a", add("a", "b")),
        question="The prior is Beta({a:plain}, {b:plain}). What share of its trials are successes?",
        rule="The mean of a beta curve is its successes' share of all its trials.",
        reason="The prior acts like an earlier record, so its best guess is that record's share "
        "of successes.",
        description=f"your guess at {parameter} before the data",
        sd_name="prior_sd",
    )
    yield Step(
        "prior_worth",
        "Prior's worth in trials",
        add("a", "b"),
        question="How many imagined trials is Beta({a:plain}, {b:plain}) worth?",
        rule="Add a and b.",
        reason="Each imagined trial is a success or a failure, so adding counts them all. "
        "The more there are, the harder the prior is to move.",
        description=WORTH_DESCRIPTION,
        quantity_type=QuantityType.POSITIVE,
    )
    yield Step(
        "prior_sd",
        "Prior SD",
        _build_sd_expression("prior_mean", "prior_worth"),
        question="A beta curve's variance is mean × (1 − mean) ÷ (trials + 1). "
        "With mean {prior_mean} and {prior_worth} trials, what is the SD?",
        rule="The variance is mean × (1 − mean) ÷ (trials + 1). The SD is its square root.",
        reason=_SD_REASON,
        description=f"how unsure you were of {parameter} before the data, as an SD",
    )


def _build_update_steps(
    parameter: str, batch_count: int, count_type: QuantityType
) -> Iterator[Step]:
    batches = [("k", "n"), ("k2", "n2")][:batch_count]
    yield Step(
        "posterior_a",
        "New a",
        add("a", *(k for k, _ in batches)),
        question="Imagined successes: a = {a}. With the real ones added, what is the new a?",
        rule="Add the successes to a.",
        reason="The prior acts like trials that you have already seen, and a counts their "
        "successes. A real success is worth the same as an imagined one, so we just add.",
        description="the number of successes, real and imagined (the new a)",
        quantity_type=count_type,
        aliases=("a", "alpha", "α", "successes"),
    )
    yield Step(
        "posterior_b",
        "New b",
        add("b", *(subtract(n, k) for k, n in batches)),
        question="Imagined failures: b = {b}. With the real ones added, what is the new b?",
        rule="Add the failures to b: the trials that were not successes.",
        reason="b counts only failures. The n trials include the k successes, which already went "
        "to a, so we subtract them and add n − k.",
        description="the number of failures, real and imagined (the new b)",
        quantity_type=count_type,
        aliases=("b", "beta", "β", "failures"),
    )
    yield Step(
        "total",
        "Trials, real and imagined",
        add("posterior_a", "posterior_b"),
        question="The posterior is Beta({posterior_a:plain}, {posterior_b:plain}). "
        "How many trials is that, real and imagined?",
        rule="Add a and b to count every trial, real or imagined.",
        reason="A share needs a whole to be out of. Each trial is either a success or a failure, "
        "so those two counts together make the whole.",
        description="the number of trials, real and imagined",
        quantity_type=count_type,
    )
    yield Step(
        "weight",
        "Data's weight",
        divide(add(*(n for _, n in batches)), "total"),
        question="What share of those {total} trials are real?",
        rule="The data's weight is their share of all the trials.",
        reason="Every trial has one vote, whether it is real or imagined. So we divide to see "
        "how many of the votes the real ones hold.",
        description="how much the data count for (their weight)",
        aliases=("weight", "w"),
    )
    yield Step(
        "posterior_mean",
        "Posterior mean",
        divide("posterior_a", "total"),
        question="What share of those {total} trials are successes?",
        rule="The mean of a beta curve is its successes' share of all its trials.",
        reason="A rate is successes out of trials, so we divide. Keeping the imagined trials in "
        "stops a short run of luck from swinging the estimate too far.",
        description=f"your best estimate of {parameter} after the data",
        aliases=MEAN_ALIASES,
        sd_name="posterior_sd",
    )
    yield Step(
        "posterior_sd",
        "Posterior SD",
        _build_sd_expression("posterior_mean", "total"),
        question="A beta curve's variance is mean × (1 − mean) ÷ (trials + 1). "
        "With mean {posterior_mean} and {total} trials, what is the SD?",
        rule="The variance is mean × (1 − mean) ÷ (trials + 1). The SD is its square root.",
        reason=_SD_REASON,
        description=f"how unsure you still are of {parameter}, as an SD",
        aliases=SD_ALIASES,
    )


def _build_interval_steps(parameter: str, a: str, b: str, sd_name: str) -> Iterator[Step]:
    for name, alias, probability in (
        ("lower", "low", "low_share"),
        ("upper", "high", "high_share"),
    ):
        yield Step(
            name,
            f"{name} end of the {{level:%}} interval",
            _BETA_PPF(a, b, probability),
            question=f"A central {{level:%}} interval leaves equal tails. Where is its {name} end? "
            "Fill in “beta(…, …) quantile …” with the share below it, and I'll find it.",
            rule="Split what the interval leaves out between the two tails. "
            f"{_CALCULATOR_HINT}quantile 0.25",
            reason="The true rate could be too low for the interval, or too high. To be fair to "
            "both sides, each gets half of what is left out. An end is the rate with just that "
            "much of the curve beyond it.",
            description=f"the {name} end of the range that is {{level:%}} sure to hold {parameter}",
            aliases=(name, alias),
            sd_name=sd_name,
        )
