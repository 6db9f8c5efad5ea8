"""The steps of the normal model."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from content.expressions import add, divide, multiply, power, sqrt, subtract, to_expression
from content.models.conjugate.elicitation.prior import Prior
from content.models.conjugate.steps import MEAN_ALIASES, SD_ALIASES, build_unchanged_steps
from content.models.data_lists import build_mean_step, list_entry_names
from content.models.steps import Step, StepGraph
from content.models.variables import Role
from content.quantity_types import QuantityType

_MEAN_ALIASES = (*MEAN_ALIASES, "mu", "μ")


@lru_cache(maxsize=256)
def build_step_graph(parameter: str, prior: Prior, input_names: frozenset[str]) -> StepGraph:
    steps = list(prior.steps.values())
    if "variance" in input_names:
        steps.append(_build_sigma_step())
    if "n" not in input_names:
        return StepGraph([*steps, *build_unchanged_steps((), parameter, QuantityType.REAL)])
    if "mean" not in input_names:
        steps.append(build_mean_step(list_entry_names("data", input_names)))
    if not prior.is_proper:
        return StepGraph([*steps, *_build_flat_prior_steps(parameter)])
    steps += [*_build_precision_steps(input_names), *_build_update_steps(parameter)]
    return StepGraph(steps, [_build_weighted_average_step(parameter)])


def _build_sigma_step() -> Step:
    return Step(
        "sigma",
        "One observation's SD",
        sqrt("variance"),
        question="One observation has variance {variance}. What SD is that?",
        rule="The SD is the square root of the variance.",
        reason="The square root brings the spread back to the story's own units.",
        description="how much single observations vary, as an SD",
        quantity_type=QuantityType.POSITIVE,
    )


def _build_flat_prior_steps(parameter: str) -> Iterator[Step]:
    yield Step(
        "posterior_mean",
        "Posterior mean",
        to_expression("mean"),
        question="The prior is flat, and the data average {mean}. What is the posterior mean?",
        rule="With a flat prior, the posterior mean is the data's average.",
        reason="A flat prior favours no value, so the data get all of the weight.",
        description=f"your best estimate of {parameter} after the data",
        quantity_type=QuantityType.REAL,
        aliases=_MEAN_ALIASES,
        sd_name="posterior_sd",
    )
    yield Step(
        "posterior_sd",
        "Posterior SD",
        divide("sigma", sqrt("n")),
        question="One observation has SD {sigma}. What is the SD of an average of {n}?",
        rule="With a flat prior, divide one observation's SD by √n.",
        reason="Errors partly cancel in an average: four times the observations halve its SD.",
        description=f"how unsure you still are of {parameter}, as an SD",
        quantity_type=QuantityType.POSITIVE,
        aliases=SD_ALIASES,
    )


def _build_precision_steps(input_names: frozenset[str]) -> Iterator[Step]:
    prior_step = Step(
        "prior_precision",
        "Prior's precision",
        divide(1, power("prior_sd", 2)),
        question="Precision is 1 ÷ variance. What is the precision of a prior with SD {prior_sd}?",
        rule="Turn the prior's SD into a precision: square it, then take 1 over that.",
        reason="A wide guess should count for less, so we take 1 over its spread. We square "
        "the SD first because information adds up on that scale: halving an SD takes four "
        "times the data.",
        description="how much information your first guess holds (its precision)",
        quantity_type=QuantityType.POSITIVE,
    )
    if "prior_variance" in input_names:
        prior_step = replace(
            prior_step,
            expression=divide(1, "prior_variance"),
            question="Precision is 1 ÷ variance. What is the precision of a prior with variance "
            "{prior_variance}?",
            rule="Take 1 over the prior's variance. It needs no squaring.",
            reason="A wide guess should count for less, so we take 1 over its variance.",
        )
    yield prior_step
    data_step = Step(
        "data_precision",
        "Data's precision",
        divide("n", power("sigma", 2)),
        question="One observation has SD {sigma}, and precisions add. "
        "What is the precision of all {n} together?",
        rule="Each of the n observations brings a precision of 1 ÷ its variance.",
        reason="Errors partly cancel in an average, so more observations tell you more: that "
        "is why we multiply by n. Noisy ones tell you less: that is why we divide by σ², the "
        "square of their SD.",
        description="how much information the observations hold (their precision)",
        quantity_type=QuantityType.POSITIVE,
    )
    if "variance" in input_names:
        data_step = replace(
            data_step,
            expression=divide("n", "variance"),
            question="One observation has variance {variance}, and precisions add. "
            "What is the precision of all {n} together?",
        )
    yield data_step


def _build_update_steps(parameter: str) -> list[Step]:
    return [
        Step(
            "precision",
            "Total precision",
            add("prior_precision", "data_precision"),
            question="The prior brings {prior_precision} and the data bring {data_precision}. "
            "What is the posterior's precision?",
            rule="Precisions add.",
            reason="Your first guess and the data are separate sources of information, and you "
            "keep both. So we add, and you end up surer than either could make you alone.",
            description="how much information you hold in all (the total precision)",
            quantity_type=QuantityType.POSITIVE,
        ),
        Step(
            "weight",
            "Data's weight",
            divide("data_precision", "precision"),
            question="The data bring {data_precision} of the total {precision}. "
            "What share of the weight do they get?",
            rule="The data's weight is their share of the total precision.",
            reason="The side that knows more should have more say. Dividing by the total turns "
            "the two precisions into shares that add up to 1.",
            description="how much the data count for (their weight)",
            aliases=("weight", "w"),
        ),
        Step(
            "pooled",
            "Means times precisions",
            add(multiply("prior_precision", "prior_mean"), multiply("data_precision", "mean")),
            reason="Multiplying each mean by its precision lets the surer side count for more.",
            description="the sum of the two means, each multiplied by its precision",
            quantity_type=QuantityType.REAL,
        ),
        Step(
            "posterior_mean",
            "Posterior mean",
            divide("pooled", "precision"),
            reason="Dividing by the total precision turns that sum back into an average.",
            description=f"your best estimate of {parameter} after the data",
            quantity_type=QuantityType.REAL,
            sd_name="posterior_sd",
        ),
        Step(
            "posterior_sd",
            "Posterior SD",
            sqrt(divide(1, "precision")),
            question="The posterior's precision is {precision}. What SD is that?",
            rule="Go back from precision to SD: take 1 over it, then the square root.",
            reason="Precision is 1 over the SD squared, so we undo both moves. The square root "
            "brings the answer back to the story's own units.",
            description=f"how unsure you still are of {parameter}, as an SD",
            quantity_type=QuantityType.POSITIVE,
            aliases=SD_ALIASES,
        ),
    ]


def _build_weighted_average_step(parameter: str) -> Step:
    return Step(
        "posterior_mean",
        "Posterior mean",
        add(multiply("weight", "mean"), multiply(subtract(1, "weight"), "prior_mean")),
        question="The sample mean, {mean}, gets weight {weight}. The prior mean, "
        "{prior_mean}, gets the rest. What is their weighted average?",
        rule="Average the sample mean and the prior mean, each with its weight.",
        reason="Both the first guess and the data tell you something, so the answer lies between "
        "them. A plain average would trust them equally. Multiplying each by its weight moves "
        "the answer towards the surer one.",
        description=f"your best estimate of {parameter} after the data",
        quantity_type=QuantityType.REAL,
        aliases=_MEAN_ALIASES,
    )


@lru_cache(maxsize=256)
def build_prediction_steps(
    role: Role, sd_name: str, future: str, *, is_average: bool
) -> tuple[Step, ...]:
    """Return the spread of one future observation, or of the average of `next` of them."""
    noise, noise_text = power("sigma", 2), "single observations vary with SD {sigma}"
    rule = "Square each SD, and add the two variances."
    if is_average:
        noise, noise_text = divide(noise, "next"), "the average has variance {sigma}² ÷ {next}"
        rule = "Add the mean's variance to the variance of an average, σ² ÷ its size."
    return (
        Step(
            f"{role}_variance",
            "Prediction's variance",
            add(power(sd_name, 2), noise),
            question=f"Your doubt about the mean has SD {{{sd_name}}}, and {noise_text}. "
            "What do the two variances add up to?",
            rule=rule,
            reason="A prediction can miss in two ways: the mean may not be where you think, and "
            "observations scatter around it. Independent errors partly cancel, so their "
            "variances add, and their SDs do not.",
            description=f"the variance of {future}",
            quantity_type=QuantityType.POSITIVE,
        ),
        Step(
            f"{role}_sd",
            "Prediction's SD",
            sqrt(f"{role}_variance"),
            question=f"The prediction's variance is {{{role}_variance}}. What SD is that?",
            rule="The SD is the square root of the variance.",
            reason="The square root brings the answer back to the story's own units.",
            description=f"the SD of {future}",
            quantity_type=QuantityType.POSITIVE,
            aliases=SD_ALIASES,
        ),
    )


@lru_cache(maxsize=2)
def build_data_prediction_steps(*, is_single: bool) -> tuple[Step, ...]:
    """Return the steps to the SD of the data under the prior. One observation needs no average."""
    average_sd = Step(
        "average_sd",
        "SD of the average",
        divide("sigma", sqrt("n")),
        reason="Errors partly cancel in an average, so it varies less than one observation.",
        description="how much the average varies around the true mean, as an SD",
        quantity_type=QuantityType.POSITIVE,
    )
    noise_sd, subject = ("sigma", "observation") if is_single else (average_sd.name, "average")
    marginal_sd = Step(
        "marginal_sd",
        "SD of the prior's prediction",
        sqrt(add(power("prior_sd", 2), power(noise_sd, 2))),
        question=f"The prior has SD {{prior_sd}}, and the noise has SD {{{noise_sd}}}. "
        "What is the SD of the two together?",
        rule="Add the two variances, then take the square root.",
        reason="The data can differ from your guess in two ways: the mean may be somewhere "
        "else, and there is noise on top. Independent variances add.",
        description=f"how widely the prior expects the {subject} to vary, as an SD",
        quantity_type=QuantityType.POSITIVE,
    )
    return (marginal_sd,) if is_single else (average_sd, marginal_sd)
