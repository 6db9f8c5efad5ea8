"""The steps and wording that the conjugate models share."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain

from content.expressions import to_expression
from content.models.steps import Step
from content.quantity_types import QuantityType

MEAN_ALIASES = ("mean", "average", "estimate")
SD_ALIASES = (
    "sd",
    "s.d",
    "std",
    "stdev",
    "deviation",
    "standard deviation",
    "sigma",
    "σ",
    "tau",
    "τ",
    "spread",
)


def merge_steps(input_names: Collection[str], *groups: Iterable[Step]) -> list[Step]:
    """Return the first step of each name, unless an input already has that name."""
    steps: dict[str, Step] = {}
    for step in chain(*groups):
        if step.name not in input_names:
            steps.setdefault(step.name, step)
    return list(steps.values())


def build_unchanged_steps(
    parameter_names: Iterable[str], unknown: str, mean_type: QuantityType
) -> Iterator[Step]:
    """Yield the posterior's parameters, mean and SD for a problem with no data."""
    for name in parameter_names:
        yield _build_unchanged_step(name, name, f"the posterior's {name}", QuantityType.POSITIVE)
    description = f"your best estimate of {unknown}"
    yield _build_unchanged_step("prior_mean", "mean", description, mean_type)
    description = f"how unsure you are of {unknown}, as an SD"
    yield _build_unchanged_step("prior_sd", "SD", description, QuantityType.POSITIVE)


def _build_unchanged_step(
    prior_name: str, noun: str, description: str, quantity_type: QuantityType
) -> Step:
    return Step(
        f"posterior_{noun.lower()}",
        f"Posterior {noun}",
        to_expression(prior_name),
        question=f"There are no data yet. What is the posterior's {noun}?",
        rule="With no data, the posterior is the prior.",
        reason="Only evidence changes a belief, and there is none yet.",
        description=description,
        quantity_type=quantity_type,
        aliases={"mean": MEAN_ALIASES, "SD": SD_ALIASES}.get(noun, (noun,)),
        sd_name="posterior_sd" if noun == "mean" else "",
    )


def quote_input(meaning: str, name: str, inputs: Mapping[str, object]) -> str:
    """Return a legend's `meaning`, with the value `name` unless the learner has to compute it."""
    return f"{meaning}: {{{name}}}" if name in inputs else meaning
