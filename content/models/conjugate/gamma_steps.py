"""The steps of the gamma model. "Rate" alone is ambiguous here, so it is never used alone."""

from collections.abc import Iterator
from functools import lru_cache

from content.expressions import add, divide, multiply, sqrt
from content.models.conjugate.elicitation.gamma import RATE_ALIASES, SHAPE_ALIASES
from content.models.conjugate.elicitation.prior import Prior
from content.models.conjugate.gamma_data import EventTerms
from content.models.conjugate.steps import (
    MEAN_ALIASES,
    SD_ALIASES,
    build_unchanged_steps,
    merge_steps,
)
from content.models.steps import Step, StepGraph
from content.quantity_types import QuantityType

_MEAN_RULE = "A gamma curve's mean is its events ÷ its exposure."
_SD_RULE = "A gamma curve's SD is the square root of its events, divided by its exposure."
_SD_REASON = (
    "A count of chance events is typically off by about its own square root. Dividing by the "
    "exposure turns that into events per unit, like the mean."
)


@lru_cache(maxsize=256)
def build_step_graph(
    parameter: str, prior: Prior, terms: EventTerms | None, *, has_integer_shape: bool
) -> StepGraph:
    steps = merge_steps(
        prior.keys, prior.steps.values(), _build_prior_steps(parameter) if prior.is_proper else ()
    )
    if terms:
        shape_type = QuantityType.COUNT if has_integer_shape else QuantityType.POSITIVE
        steps += [*_build_total_steps(terms), *_build_update_steps(terms, shape_type)]
        steps += _build_summary_steps(parameter, terms)
    else:
        steps += build_unchanged_steps(prior.parameter_names, parameter, QuantityType.POSITIVE)
    return StepGraph(steps)


@lru_cache(maxsize=16)
def build_expected_count_step(name: str, mean_name: str, exposure_name: str) -> Step:
    """Return the mean of a Poisson count, at `mean_name` events per unit."""
    return Step(
        name,
        "Events expected",
        multiply(mean_name, exposure_name),
        question=f"At {{{mean_name}}} events per unit, how many would you expect in "
        f"{{{exposure_name}}} units?",
        rule="Multiply the events per unit by the exposure.",
        reason="Twice the exposure brings twice the events, on average.",
        description="the number of events to expect",
        quantity_type=QuantityType.POSITIVE,
    )


def _build_prior_steps(parameter: str) -> Iterator[Step]:
    yield Step(
        "prior_mean",
        "Prior mean",
        divide("shape", "rate"),
        question="The prior is like {shape} events in an exposure of {rate}. "
        "How many is that per unit?",
        rule=_MEAN_RULE,
        reason="The prior acts like an earlier record, so its best guess is that record's events "
        "per unit.",
        description=f"your guess at {parameter} before the data",
        quantity_type=QuantityType.POSITIVE,
        sd_name="prior_sd",
    )
    yield Step(
        "prior_sd",
        "Prior SD",
        divide(sqrt("shape"), "rate"),
        question="The prior is like {shape} events in an exposure of {rate}. "
        "Its SD is √events ÷ exposure. What is that?",
        rule=_SD_RULE,
        reason=_SD_REASON,
        description=f"how unsure you were of {parameter} before the data, as an SD",
        quantity_type=QuantityType.POSITIVE,
    )


def _build_total_steps(terms: EventTerms) -> Iterator[Step]:
    if len(terms.events) > 1:
        yield Step(
            "total_events",
            "Real events",
            add(*terms.events),
            question="How many real events were there in all?",
            rule="Add up the counts.",
            reason="Each event is one piece of evidence, whichever batch it came in. "
            "An average would lose how many there were.",
            description="the number of real events in all",
            quantity_type=QuantityType.COUNT,
        )
    if len(terms.exposure) > 1:
        question = "How much real exposure was there in all?"
        rule = "Add up the exposure of every batch."
        reason = "A long watch tells you more than a short one, so each batch counts by its size."
        if terms.has_waits:
            question = "How long did you watch in all?"
            rule = "Add up all the times, whether or not they ended in an event."
            reason = "An event could have come at any moment, so time without one is evidence too."
        yield Step(
            "total_exposure",
            "Real exposure",
            add(*terms.exposure),
            question=question,
            rule=rule,
            reason=reason,
            description="the real exposure in all",
            quantity_type=QuantityType.POSITIVE,
        )


def _build_update_steps(terms: EventTerms, shape_type: QuantityType) -> Iterator[Step]:
    yield Step(
        "posterior_shape",
        "New shape",
        add("shape", terms.total_events),
        question="Imagined events: shape = {shape}. With the real ones added, what is the new "
        "shape?",
        rule="Add 1 to the shape for each wait that ended in an event."
        if terms.has_waits
        else "Add the real events to the shape.",
        reason="The prior acts like a record that you already have, and the shape counts its "
        "events. A real event is worth the same as an imagined one, so we just add.",
        description="the number of events, real and imagined (the new shape)",
        quantity_type=shape_type,
        aliases=SHAPE_ALIASES,
    )
    yield Step(
        "posterior_rate",
        "New rate parameter",
        add("rate", terms.total_exposure),
        question="Imagined exposure: rate parameter = {rate}. With the real exposure added, what "
        "is the new rate parameter?",
        rule="Add the real exposure to the rate parameter.",
        reason="Despite its name, the rate parameter counts exposure: how long, or how much, was "
        "watched. It grows as you watch, even if nothing happens.",
        description="the exposure, real and imagined (the new rate parameter)",
        quantity_type=QuantityType.POSITIVE,
        aliases=RATE_ALIASES,
    )


def _build_summary_steps(parameter: str, terms: EventTerms) -> Iterator[Step]:
    record = "You now have {posterior_shape} events in an exposure of {posterior_rate}."
    yield Step(
        "weight",
        "Data's weight",
        divide(terms.total_exposure, "posterior_rate"),
        question="What share of that exposure of {posterior_rate} is real?",
        rule="The data's weight is their share of all the exposure.",
        reason="Each unit of exposure has one vote, whether it is real or imagined. So we divide "
        "to see how many of the votes the real ones hold.",
        description="how much the data count for (their weight)",
        aliases=("weight", "w"),
    )
    yield Step(
        "posterior_mean",
        "Posterior mean",
        divide("posterior_shape", "posterior_rate"),
        question=f"{record} How many is that per unit?",
        rule=_MEAN_RULE,
        reason="We want events per unit, so we divide. Keeping the imagined record in stops a "
        "short run of luck from swinging the estimate too far.",
        description=f"your best estimate of {parameter} after the data",
        quantity_type=QuantityType.REAL,  # so that 0, after no events, is diagnosed
        aliases=MEAN_ALIASES,
        sd_name="posterior_sd",
    )
    yield Step(
        "posterior_sd",
        "Posterior SD",
        divide(sqrt("posterior_shape"), "posterior_rate"),
        question=f"{record} The SD is √events ÷ exposure. What is that?",
        rule=_SD_RULE,
        reason=_SD_REASON,
        description=f"how unsure you still are of {parameter}, as an SD",
        quantity_type=QuantityType.POSITIVE,
        aliases=SD_ALIASES,
    )
