"""What every model with a finite set of hypotheses shares: names, misconceptions and displays."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import mul

from content.chart_specs import BarChartSpec, SequenceChartSpec, ValueBarsSpec
from content.errors import ModelInputError
from content.models.base import AskedValues, MisconceptionValue, divide_or_nan
from content.models.families import BERNOULLI, BINOMIAL
from content.models.inputs import StoryLabels, make_slug
from content.models.variables import MixtureVariable, ParametricVariable, TableVariable
from content.number_formatting import (
    Number,
    format_percent,
    format_probability,
    to_float_probability,
)
from content.quantity_types import QuantityType
from content.tables import Table

IMPOSSIBLE_EVIDENCE_MESSAGE = (
    "That evidence has probability zero under every hypothesis that is still possible, "
    "so there is no posterior. Check the numbers, or add a hypothesis that allows it."
)
DEFAULT_GROUP_NAMES = ("ill", "healthy")

_NEAR_CERTAINTY_ODDS = 1000
_DEFAULT_PLACES = 3
_MIN_OPTIONAL_SEPARATION_UNITS = 11  # just above the separation that a variant needs


def get_hypothesis_names(
    labels: StoryLabels, count: int, default: tuple[str, ...] = ()
) -> tuple[str, ...]:
    """Return the story's `count` names, or else `default`, or else H1, H2 and so on."""
    names = labels.names or default or tuple(f"H{number}" for number in range(1, count + 1))
    if len(names) != count or len({make_slug(name) for name in names} - {""}) != count:
        message = f"names needs {count} different names, one for each hypothesis."
        raise ModelInputError("names", message)
    return names


def build_trial_mixture(
    weights: TableVariable, chance_names: Sequence[str], description: str, trials_name: str = ""
) -> MixtureVariable:
    """Return the number of future events in one trial, or in the value `trials_name` of them."""
    family, prefix = (BINOMIAL, (trials_name,)) if trials_name else (BERNOULLI, ())
    components = (
        ParametricVariable(family, (*prefix, name), description, QuantityType.COUNT)
        for name in chance_names
    )
    return MixtureVariable(weights, tuple(components), description)


def compute_posterior(priors: Sequence[float], likelihoods: Sequence[float], index: int) -> float:
    return divide_or_nan(priors[index] * likelihoods[index], sum(map(mul, priors, likelihoods)))


def find_near_certainty(products: Sequence[Number]) -> int | None:
    """Return the index of the hypothesis whose posterior is nearly 1, if there is one.

    A solution subtracts the other posteriors from 1, because dividing would need long decimals.
    """
    *others, largest = sorted(products)
    return products.index(largest) if 0 < sum(others) * _NEAR_CERTAINTY_ODDS < largest else None


def enumerate_wrong_posteriors(
    priors: Sequence[float], likelihoods: Sequence[float]
) -> Iterator[tuple[str, Sequence[float]]]:
    """Yield the posterior column under each misconception that affects every hypothesis alike."""
    likelihood_total = sum(likelihoods)
    yield "prior-only", priors
    yield "likelihood-only", likelihoods
    yield "not-rescaled", list(map(mul, priors, likelihoods))
    yield "prior-ignored", [divide_or_nan(each, likelihood_total) for each in likelihoods]


def enumerate_update_misconceptions(
    priors: Sequence[float], likelihoods: Sequence[float], index: int, places: int
) -> Iterator[MisconceptionValue]:
    """Yield the posterior of hypothesis `index` under each misconception about Bayes' rule.

    `places` is the number of decimal places that it is asked to.
    """
    products = list(map(mul, priors, likelihoods))
    prior, likelihood = priors[index], likelihoods[index]
    product, total = products[index], sum(products)
    for misconception, posteriors in enumerate_wrong_posteriors(priors, likelihoods):
        yield misconception, posteriors[index]
    yield "complement", 1 - divide_or_nan(product, total)
    yield "evidence-only", total
    yield "unweighted-total", divide_or_nan(product, sum(likelihoods))
    yield "added", (prior + likelihood) / (1 + sum(likelihoods))
    if len(priors) > 2:
        for other_product in products[:index] + products[index + 1 :]:
            yield "other-hypothesis", divide_or_nan(other_product, total)
            yield "hypothesis-left-out", divide_or_nan(product, total - other_product)
            yield "one-minus-a-rival", 1 - divide_or_nan(other_product, total)
        return
    other_likelihood = likelihoods[1 - index]
    yield "likelihoods-subtracted", likelihood - other_likelihood
    yield "false-alarm-complement", 1 - other_likelihood
    yield "prior-over-total", divide_or_nan(prior, total)
    yield "rival-not-weighted", divide_or_nan(product, product + other_likelihood)
    yield "rival-likelihood-dropped", divide_or_nan(product, product + priors[1 - index])
    yield "odds", divide_or_nan(product, total - product)
    yield "priors-swapped", compute_posterior(priors[::-1], likelihoods, index)
    other_product = products[1 - index]
    optional_values = (
        ("hypothesis-left-out", 1.0 if product else math.nan),
        ("rival-likelihood-only", other_likelihood),
        ("prior-over-rival", divide_or_nan(prior, other_product)),
        ("missed-cases-in-total", divide_or_nan(product, prior + other_product)),
        ("added", prior + likelihood),
        ("prior-subtracted", likelihood - prior),
        ("upside-down", divide_or_nan(total, product)),
    )
    yield from omit_near_values(optional_values, divide_or_nan(product, total), places)


def omit_near_values(
    misconceptions: Iterable[MisconceptionValue], correct_value: float, places: int
) -> Iterator[MisconceptionValue]:
    """Yield the `misconceptions` that an answer to `places` decimal places clearly identifies.

    A nearer value would make a variant unusable, and so could invalidate an existing lesson.
    """
    for misconception, value in misconceptions:
        if abs(value - correct_value) * 10**places >= _MIN_OPTIONAL_SEPARATION_UNITS:
            yield misconception, value


def get_asked_places(asked_values: AskedValues, name: str) -> int:
    return dict(asked_values).get(name, _DEFAULT_PLACES)


def build_prior_table(names: Sequence[str], priors: Sequence[Number]) -> Table:
    return [("", "Chance"), *zip(names, map(format_probability, priors), strict=True)]


def build_update_table(
    names: Sequence[str], priors: Sequence[Number], posteriors: Sequence[Number]
) -> Table:
    return [
        ("", "Before", "After"),
        *(
            (name, format_probability(prior), format_probability(posterior))
            for name, prior, posterior in zip(names, priors, posteriors, strict=True)
        ),
    ]


def build_bar_chart(
    names: Sequence[str],
    priors: Sequence[Number],
    posteriors: Sequence[Number],
    caption_index: int | None,
    likelihoods: Sequence[Number] = (),
) -> BarChartSpec:
    """The caption describes hypothesis `caption_index` or, if None, the one that gains most."""
    if caption_index is None:
        caption_index = max(range(len(names)), key=lambda index: posteriors[index] - priors[index])
    caption = (
        f"Belief before and after the evidence: “{names[caption_index]}” goes from "
        f"{format_percent(priors[caption_index])} to {format_percent(posteriors[caption_index])}."
    )
    return BarChartSpec(
        tuple(names),
        tuple(map(to_float_probability, priors)),
        tuple(map(to_float_probability, posteriors)),
        caption,
        tuple(map(to_chart_value, likelihoods)),
        tuple(map(to_chart_value, map(mul, priors, likelihoods))),
    )


def build_prior_chart(names: Sequence[str], priors: Sequence[Number]) -> ValueBarsSpec:
    return ValueBarsSpec(
        tuple(names),
        tuple(map(to_float_probability, priors)),
        tuple(map(format_percent, priors)),
        "How likely each one is, before any evidence.",
        title="Chances at the start",
    )


def build_sequence_chart(
    names: Sequence[str], stages: Mapping[str, Sequence[Number]], caption_index: int
) -> SequenceChartSpec:
    """`stages` maps a label to the probabilities of `names`, starting with the priors."""
    first, *_, last = (row[caption_index] for row in stages.values())
    caption = (
        f"Belief after each piece of evidence: “{names[caption_index]}” goes from "
        f"{format_percent(first)} to {format_percent(last)}."
    )
    rows = tuple(tuple(map(to_float_probability, row)) for row in stages.values())
    return SequenceChartSpec(tuple(names), tuple(stages), rows, caption)


def to_chart_value(value: Number) -> float:
    """Convert a probability or a density. The result is 0 only if `value` is."""
    return float(value) if value > 1 else to_float_probability(value)
