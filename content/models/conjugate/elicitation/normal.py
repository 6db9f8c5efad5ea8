"""A normal prior from its mean and SD, or from another description."""

import math
from collections.abc import Iterator, Mapping

from content.distributions import NormalDistribution
from content.errors import ModelInputError
from content.expressions import Expression, add, divide, multiply, sqrt, subtract, to_expression
from content.models.conjugate.elicitation.prior import (
    INPUT_DESCRIPTIONS,
    Prior,
    list_given_keys,
    read_description,
)
from content.models.formulas import Formula
from content.models.functions import Z_SCORE
from content.models.inputs import InputReader
from content.models.steps import Step
from content.models.variables import WrongVariable
from content.number_formatting import Number
from content.quantity_types import QuantityType

_FLAT_WORDS = frozenset({"flat", "inf", "infinite", "infinity", "∞"})
_STANDARD_NORMAL = NormalDistribution(0, 1)
_Z_LEGEND = "how many SDs above the mean a bell curve has"


class NormalPrior(Prior):
    """Finds `prior_mean` and `prior_sd`. Its `keys` include `sigma` or `variance`, if given."""

    parameter_names = ("prior_mean", "prior_sd")

    def iter_steps(self) -> Iterator[Step]:
        if "prior_low" in self.keys:
            yield from _build_interval_steps()
        elif self.quantile_names:
            yield from _build_quantile_steps()
        if "prior_mode" in self.keys:
            yield _build_mean_step(
                to_expression("prior_mode"),
                "A bell curve peaks at {prior_mode}. What is its mean?",
                "A bell curve's mean is its peak.",
            )
        if "prior_variance" in self.keys:
            yield _build_sd_step(
                sqrt("prior_variance"),
                "The prior's variance is {prior_variance}. What SD is that?",
                "The SD is the square root of the variance.",
                "The square root brings the spread back to the story's own units.",
            )
        elif "prior_worth" in self.keys:
            is_variance = "variance" in self.keys
            yield _build_sd_step(
                sqrt(divide("variance", "prior_worth"))
                if is_variance
                else divide("sigma", sqrt("prior_worth")),
                "The prior is as sure as an average of {prior_worth} observations. What is its SD?",
                "Divide one observation's SD by the square root of the prior's worth.",
                "Errors partly cancel in an average: four times the observations halve its SD.",
            )

    def get_formula(self) -> Formula:
        if "prior_low" in self.keys:
            return Formula(
                "mean = (low + high) ÷ 2\nSD = (high − low) ÷ 2 ÷ z",
                (
                    ("low, high", "the ends of the range: {prior_low} and {prior_high}"),
                    ("z", f"{_Z_LEGEND} {{high_share:%}} of its area below it"),
                ),
            )
        if self.quantile_names:
            return Formula(
                "SD = (q₂ − q₁) ÷ (z₂ − z₁)\nmean = q₁ − z₁ × SD",
                (
                    ("q₁, q₂", "the two values: {prior_quantile_1} and {prior_quantile_2}"),
                    ("z₁, z₂", f"{_Z_LEGEND} each share of its area below it"),
                ),
            )
        lines, legend = [], []
        if "prior_mode" in self.keys:
            lines.append("mean = peak")
            legend.append(("peak", "the prior's most likely value: {prior_mode}"))
        if "prior_variance" in self.keys:
            lines.append("SD = √variance")
            legend.append(("variance", "the prior's variance: {prior_variance}"))
        if "prior_worth" in self.keys:
            lines.append("SD = σ ÷ √N")
            legend.append(("σ", "the SD of one observation"))
            legend.append(("N", "the observations that the prior is worth: {prior_worth}"))
        return Formula("\n".join(lines), tuple(legend))

    def enumerate_wrong_priors(self, values: Mapping[str, float]) -> Iterator[WrongVariable]:
        if "prior_low" in self.keys:
            yield WrongVariable("full-width-for-half", {"half_width": 2 * values["half_width"]})
            one_tail_z = _STANDARD_NORMAL.ppf(values["level"])
            yield WrongVariable("tails-not-split", {"z": one_tail_z})
            yield WrongVariable("half-width-as-sd", {"prior_sd": values["half_width"]})
        elif self.quantile_names:
            gap = values["prior_quantile_2"] - values["prior_quantile_1"]
            yield WrongVariable("half-width-as-sd", {"prior_sd": gap})
        elif "prior_worth" in self.keys:
            wrong_sd = values["prior_sd"] / math.sqrt(values["prior_worth"])
            yield WrongVariable("root-forgotten", {"prior_sd": wrong_sd})
        elif "prior_variance" in self.keys:
            yield WrongVariable("variance-as-sd", {"prior_sd": values["prior_variance"]})


def read_normal_prior(
    reader: InputReader, noise: Mapping[str, Number]
) -> tuple[NormalPrior, dict[str, Number]]:
    """Return the prior and its input values. `noise` holds `sigma` or `variance`, if given."""
    if _is_flat(reader):
        return NormalPrior(is_proper=False), {}
    values = read_description(reader, InputReader.read_number)
    keys = list_given_keys(reader)
    if "prior_worth" in values and not noise:
        message = "sigma is missing. prior_worth counts observations, so it needs their SD."
        raise ModelInputError("sigma", message)
    prior = NormalPrior(frozenset([*values, *noise]))
    if keys != ["prior_mean", "prior_sd"]:  # those need no steps, which would load sympy
        prior.check_parameters(keys[-1], {**values, **noise})
    return prior, values


def _is_flat(reader: InputReader) -> bool:
    spreads = (reader.read_text(key) for key in ("prior_sd", "prior_variance") if key in reader)
    return (
        not list_given_keys(reader)
        or any(text.casefold() in _FLAT_WORDS for text in spreads)
        or ("prior_worth" in reader and not reader.read_number("prior_worth"))
    )


def _build_mean_step(expression: Expression, question: str, rule: str) -> Step:
    return Step(
        "prior_mean",
        "Prior mean",
        expression,
        question=question,
        rule=rule,
        reason="A bell curve is the same on both sides of its centre, and that centre is its mean.",
        description="your best guess before the data",
        quantity_type=QuantityType.REAL,
        aliases=("mean", "mu", "μ", "centre", "center"),
        sd_name="prior_sd",
    )


def _build_sd_step(expression: Expression, question: str, rule: str, reason: str) -> Step:
    return Step(
        "prior_sd",
        "Prior SD",
        expression,
        question=question,
        rule=rule,
        reason=reason,
        description=INPUT_DESCRIPTIONS["prior_sd"],
        quantity_type=QuantityType.POSITIVE,
        aliases=("sd", "standard deviation", "sigma", "σ"),
    )


def _build_z_step(name: str, share: str, value: str, rule: str) -> Step:
    return Step(
        name,
        f"SDs from the mean to {{{value}}}",
        Z_SCORE(share),
        question=f"How many SDs above the mean is {{{value}}}? Fill in “normal(0, 1) quantile …” "
        "with the share of your belief below it, and I'll find that.",
        rule=f"{rule} The calculator knows bell curves: /calc normal(0, 1) quantile 0.8",
        reason="All bell curves have one shape. So the share below a point tells you how many "
        "SDs it is from the mean, whatever the units.",
        description=f"how many SDs {{{value}}} lies above the prior's mean",
        quantity_type=QuantityType.REAL,
    )


def _build_interval_steps() -> Iterator[Step]:
    yield _build_mean_step(
        divide(add("prior_low", "prior_high"), 2),
        "What is the middle of the range from {prior_low} to {prior_high}?",
        "The mean is halfway between the two ends.",
    )
    yield Step(
        "half_width",
        "Half of the range",
        divide(subtract("prior_high", "prior_low"), 2),
        question="How far is it from the middle of the range to its upper end, {prior_high}?",
        rule="Take the width of the range, and halve it.",
        reason="An SD measures distance from the mean, and the mean is in the middle of the range.",
        description="the distance from the middle of the range to either end",
        quantity_type=QuantityType.POSITIVE,
    )
    rule = "Split what the range leaves out between the two tails."
    yield _build_z_step("z", "high_share", "prior_high", rule)
    yield _build_sd_step(
        divide("half_width", "z"),
        "A distance of {half_width} is {z} SDs. How big is one SD?",
        "Divide half of the range by the number of SDs that it spans.",
        "We know the same distance in the story's units and in SDs. Dividing gives one SD.",
    )


def _build_quantile_steps() -> Iterator[Step]:
    for number in (1, 2):
        rule = "A value below the mean is a negative number of SDs above it."
        yield _build_z_step(
            f"z_{number}", f"prior_share_{number}", f"prior_quantile_{number}", rule
        )
    yield _build_sd_step(
        divide(subtract("prior_quantile_2", "prior_quantile_1"), subtract("z_2", "z_1")),
        "From {prior_quantile_1} to {prior_quantile_2} takes you from {z_1} to {z_2} SDs. "
        "How big is one SD?",
        "Divide the gap between the values by the gap in SDs.",
        "We know the same distance in the story's units and in SDs. Dividing gives one SD.",
    )
    yield _build_mean_step(
        subtract("prior_quantile_1", multiply("z_1", "prior_sd")),
        "{prior_quantile_1} is {z_1} SDs above the mean, and one SD is {prior_sd}. "
        "Where is the mean?",
        "Start at one of the values, and go back by its number of SDs.",
    )
