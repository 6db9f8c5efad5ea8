"""The steps of the discrete model, which depend on how its priors and evidence are given."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from content.expressions import add, divide, multiply, power, subtract
from content.models.inputs import make_value_name
from content.models.steps import Step, StepGraph
from content.models.tabular import natural_frequencies
from content.models.tabular.bayes_table import (
    build_remainder_steps,
    build_table_steps,
    build_unchanged_steps,
)
from content.models.tabular.group_wording import (
    COMPLEMENT_REASON,
    INDEPENDENCE_REASON,
    GroupWording,
)
from content.quantity_types import QuantityType


@dataclass(frozen=True)
class Evidence:
    """How a problem states what was observed."""

    key: str = ""  # the input that gives it, if there are data
    columns: tuple[str, ...] = ()  # one for each row of that input
    opposite_flags: tuple[bool, ...] = ()  # for each hypothesis, whether its rate is complemented
    is_repeated: bool = False

    @property
    def has_densities(self) -> bool:
        return self.key == "densities"

    @property
    def is_sequence(self) -> bool:
        return len(self.columns) > 1


@lru_cache(maxsize=256)
def build_discrete_graph(
    names: tuple[str, ...],
    evidence: Evidence,
    wording: GroupWording,
    near_certain_index: int | None,
    *,
    has_weights: bool,
    has_population: bool,
) -> StepGraph:
    steps = list(build_prior_steps(names, wording)) if has_weights else []
    if not evidence.key:
        return StepGraph([*steps, *build_unchanged_steps(names, wording)])
    for name, is_opposite in zip(names, evidence.opposite_flags, strict=True):
        if evidence.is_sequence or evidence.is_repeated or is_opposite:
            steps.append(_build_likelihood_step(name, evidence, wording, is_opposite=is_opposite))
    steps += build_table_steps(names, wording, has_densities=evidence.has_densities)
    if not has_population:
        return StepGraph(steps, build_remainder_steps(names, wording, near_certain_index))
    prior = make_value_name("prior", names[0])
    likelihoods = [make_value_name("likelihood", name) for name in names]
    # The course's first question has a tree, and comes before the word "posterior".
    posterior_steps = [
        replace(step, label=f"Updated chance for {step.hypothesis}") for step in steps[-2:]
    ]
    count_steps = [
        *natural_frequencies.build_group_steps(names, wording.population, prior),
        *natural_frequencies.build_evidence_steps(
            names, wording.evidence, likelihoods, posterior_steps, wording
        ),
    ]
    return StepGraph(steps, count_steps)


def build_prior_steps(names: tuple[str, ...], wording: GroupWording) -> Iterator[Step]:
    weights = [make_value_name("weight", name) for name in names]
    yield Step(
        "weights",
        "All the weights",
        add(*weights),
        question="What do the weights add up to?",
        rule="Add up the weights.",
        reason="A weight only says how one compares with the others. Their sum is the whole.",
        description="the sum of the weights",
        quantity_type=QuantityType.POSITIVE,
    )
    for name, weight in zip(names, weights, strict=True):
        yield Step(
            make_value_name("prior", name),
            f"Prior for {name}",
            divide(weight, "weights"),
            question=f"“{name}” has {{{weight}}} of the {{weights}}. What share is that?",
            rule="Each prior is its weight's share of all the weights.",
            reason="Chances add up to 1. Dividing by the sum gives that, and keeps the ratios.",
            description=wording.describe_prior(name),
            stage="prior",
            hypothesis=name,
        )


def _build_likelihood_step(
    name: str, evidence: Evidence, wording: GroupWording, *, is_opposite: bool
) -> Step:
    factors = [make_value_name(column, name) for column in evidence.columns]
    expression, rules, reason = multiply(*factors), [], ""
    if evidence.is_sequence:
        rules.append("Multiply the likelihoods of the separate results.")
        reason = INDEPENDENCE_REASON
    if is_opposite:
        expression = subtract(1, expression)
        rules.append("The story gives the chance of the opposite, so take it from 1.")
        reason = f"We need the chance of what was really seen. {COMPLEMENT_REASON}"
    if evidence.is_repeated:
        reason = INDEPENDENCE_REASON
        if is_opposite:
            reason = f"The story's rate and its opposite add up to 1, so we subtract. {reason}"
        expression = power(expression, "times")
        rules.append("Multiply the chance by itself, using it once for each result.")
    question = f"Of {wording.describe_group(name)}, what share {wording.evidence}?"
    if evidence.has_densities:
        question = f"For “{name}”, what is the likelihood of all the measurements together?"
    return Step(
        make_value_name("likelihood", name),
        f"Likelihood for {name}",
        expression,
        question=question,
        rule=" ".join(rules),
        reason=reason,
        description=wording.describe_likelihood(name),
        quantity_type=QuantityType.REAL if evidence.has_densities else QuantityType.PROBABILITY,
        stage="likelihood",
        hypothesis=name,
    )
