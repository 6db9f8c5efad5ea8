"""The wording of the gamma model. `inputs` is its `input_values`."""

from collections.abc import Mapping

from content.models.conjugate.elicitation.gamma import RATE_DESCRIPTION, SHAPE_DESCRIPTION
from content.models.conjugate.elicitation.prior import INPUT_DESCRIPTIONS
from content.models.conjugate.gamma_data import EventTerms, describe_event_data
from content.models.conjugate.steps import quote_input
from content.models.formulas import Formula
from content.number_formatting import Number

_MEAN = Formula("mean = A ÷ B", (("mean", "your best estimate of the events per unit"),))
_SD = Formula("SD = √A ÷ B", (("SD", "how unsure you still are of the events per unit"),))
_WEIGHT = Formula("w = t ÷ B", (("w", "the data's weight"),))


def describe_method(inputs: Mapping[str, Number], *, has_data: bool) -> str:
    record = "{shape} events in an exposure of {rate}"
    if "rate" not in inputs:
        record = "so many events (the shape) in so much exposure (the rate parameter)"
    if not has_data:
        return f"Read the prior as an earlier record: {record}. Work from those two totals."
    return (
        f"Read the prior as an earlier record: {record}. Add the real events to the first, and "
        "the real exposure to the second."
    )


def describe_inputs(parameter: str, inputs: Mapping[str, Number]) -> dict[str, str]:
    return {
        **INPUT_DESCRIPTIONS,
        **describe_event_data(inputs),
        "shape": SHAPE_DESCRIPTION,
        "rate": RATE_DESCRIPTION,
        "scale": "the prior's scale, which is 1 over its imagined exposure",
        "prior_mean": f"your guess at {parameter} before the data",
        "prior_worth": "the exposure that your first guess is worth",
        "next": "the future exposure",
    }


def describe_terms(parameter: str, inputs: Mapping[str, Number]) -> dict[str, str]:
    prior = "a gamma curve, like an earlier record of events and exposure"
    if "rate" in inputs:
        prior = "Gamma({shape:plain}, {rate:plain}), like {shape} events in an exposure of {rate}"
    return {
        "prior": prior,
        "gamma": f"the prior, {prior}",
        "shape": quote_input("the prior's imagined events", "shape", inputs),
        "rate parameter": quote_input("the prior's imagined exposure", "rate", inputs),
        "event rate": f"{parameter}, which is the unknown",
        "independent": "one event makes another neither more nor less likely",
        "likelihood": "the chance of the events that you saw, at each possible event rate",
        "evidence": "how many events there were, and in how much exposure",
        "posterior": "the gamma curve with the real events and exposure added to the imagined ones",
        "mean": "all the events ÷ all the exposure, real and imagined",
        "sd": f"how unsure you are of {parameter}: √events ÷ exposure",
        "variance": "events ÷ exposure², counting real and imagined ones",
        "weight": "the real exposure's share of all the exposure, real and imagined",
        "conjugate": "a gamma prior gives a gamma posterior, so you only need to add",
        "parameter": parameter,
    }


def list_formulas(
    name: str, inputs: Mapping[str, Number], terms: EventTerms | None
) -> tuple[Formula, ...]:
    legend = (
        ("a", quote_input("the shape, or imagined events", "shape", inputs)),
        ("b", quote_input("the rate parameter, or imagined exposure", "rate", inputs)),
    )
    if not terms or name in ("prior_mean", "prior_sd"):
        return (Formula("mean = a ÷ b\nSD = √a ÷ b", legend),)
    events, exposure = (
        " + ".join(f"{{{term}}}" for term in names) for names in (terms.events, terms.exposure)
    )
    update = Formula(
        "A = a + k\nB = b + t",
        (
            ("A, B", "the new shape and rate parameter"),
            *legend,
            ("k", f"the real events: {events}"),
            ("t", f"the real exposure: {exposure}"),
        ),
    )
    summaries = {"posterior_mean": _MEAN, "posterior_sd": _SD, "weight": _WEIGHT}
    return (update, summaries[name]) if name in summaries else (update,)


def list_restatements(name: str, parameter: str) -> tuple[str, ...]:
    """Return the restatements of a step of the update, or none if it has no wording of its own."""
    logbook = (
        "Picture a logbook. The prior fills its first pages, and what you really saw fills the "
        "rest."
    )
    match name:
        case "posterior_shape":
            return (
                "Count the events that the prior imagines, and the ones that really happened. "
                "How many is that in all?",
                f"{logbook} How many events does the whole book list?",
                "Think of a team's goals. The prior is last season, and the data are this season. "
                "How many goals are there over both?",
            )
        case "posterior_rate":
            return (
                "Take how much the prior imagines watching, and how much you really watched. "
                "How much is that in all?",
                f"{logbook} How much watching does the whole book cover?",
                "Think of a team's matches. The prior is last season, and the data are this "
                "season. How many matches are there over both, goalless ones too?",
            )
        case "posterior_mean":
            return (
                "Put what you believed together with what you saw. What is your best single "
                f"guess at {parameter} now?",
                f"{logbook} Over the whole book, how many events are there per unit?",
                "Think of a team's goals per match. The prior is last season, and the data are "
                "this season. What is the average over all the matches?",
            )
        case "posterior_sd":
            return (
                f"How unsure are you of {parameter} now, as an SD?",
                f"{logbook} By about how much could the book's events per unit be off?",
                "Picture the new curve as a heap of sand. More exposure makes a narrower heap. "
                "How far does a typical grain lie from the middle?",
            )
        case "weight":
            return (
                "Your old belief and the data both get a say. How big is the data's share?",
                f"{logbook} What share of the watching really happened?",
                "Think of a vote in which every unit of exposure, real or imagined, has one vote. "
                "What share of the votes do the real ones hold?",
            )
    return ()
