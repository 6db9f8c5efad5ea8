"""A beta prior from its parameters, or from a description."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction

from content.errors import ModelInputError
from content.expressions import Expression, add, divide, multiply, subtract
from content.models.conjugate.elicitation import fitting
from content.models.conjugate.elicitation.prior import (
    Prior,
    get_variance,
    list_given_keys,
    read_description,
)
from content.models.formulas import Formula
from content.models.functions import DistributionFunction
from content.models.inputs import InputReader
from content.models.steps import Step
from content.models.variables import WrongVariable
from content.number_formatting import Number, format_number
from content.quantity_types import QuantityType

A_DESCRIPTION = "the prior's number of imagined successes"
B_DESCRIPTION = "the prior's number of imagined failures"
WORTH_DESCRIPTION = "the number of imagined trials that the prior is worth"

_HALF = Fraction(1, 2)
_FLAT_VARIANCE = Fraction(1, 12)
_WORTH_FROM_SD = DistributionFunction(
    "beta_worth_from_sd",
    lambda mode, sd: fitting.fit_beta_worth(mode, sd**2),
    "fit(peak {}, SD {})",
)
_WORTH_FROM_VARIANCE = DistributionFunction(
    "beta_worth_from_variance", fitting.fit_beta_worth, "fit(peak {}, variance {})"
)


class BetaPrior(Prior):
    """Finds the prior's worth, a + b, and then splits it."""

    parameter_names = ("a", "b")

    def iter_steps(self) -> Iterator[Step]:
        if "a" in self.keys:
            return
        if names := self.quantile_names:
            for index, (name, description) in enumerate(
                (("a", A_DESCRIPTION), ("b", B_DESCRIPTION))
            ):
                yield fitting.build_fitted_step(
                    name, fitting.fit_beta_quantiles, index, names, description
                )
            return
        if "prior_worth" not in self.keys:
            yield self._build_worth_step()
        yield from _split_at_mean() if "prior_mean" in self.keys else _split_at_mode()

    def _build_worth_step(self) -> Step:
        question = rule = ""
        if "prior_mean" not in self.keys:
            has_sd = "prior_sd" in self.keys
            fit = _WORTH_FROM_SD if has_sd else _WORTH_FROM_VARIANCE
            expression = fit("prior_mode", "prior_sd" if has_sd else "prior_variance")
            reason = (
                "More imagined trials make a narrower curve. A computer adds trials, keeping the "
                "peak where it is, until the curve is as narrow as you said."
            )
        elif self.has_spread:
            product = multiply("prior_mean", subtract(1, "prior_mean"))
            expression = subtract(divide(product, self.build_variance_expression()), 1)
            spread = "SD {prior_sd}" if "prior_sd" in self.keys else "variance {prior_variance}"
            question = (
                "A prior's worth is mean × (1 − mean) ÷ variance − 1. "
                f"With mean {{prior_mean}} and {spread}, how many trials is it worth?"
            )
            rule = "The worth is mean × (1 − mean) ÷ variance − 1. A variance is an SD squared."
            reason = (
                "A beta curve's variance is mean × (1 − mean) ÷ (trials + 1). We know the "
                "variance and want the trials, so we turn that around."
            )
        else:
            gap = subtract("prior_mean", "prior_mode")
            expression = divide(subtract(1, multiply(2, "prior_mode")), gap)
            question = (
                "A prior's worth is (1 − 2 × peak) ÷ (mean − peak). With mean {prior_mean} and "
                "peak {prior_mode}, how many trials is it worth?"
            )
            rule = "The worth is (1 − 2 × peak) ÷ (mean − peak)."
            reason = "More imagined trials bring a beta curve's mean nearer to its peak."
        return Step(
            "prior_worth",
            "Prior's worth in trials",
            expression,
            question=question,
            rule=rule,
            reason=reason,
            description=WORTH_DESCRIPTION,
            quantity_type=QuantityType.POSITIVE,
            aliases=("worth",),
        )

    def get_formula(self) -> Formula:
        if self.quantile_names:
            return fitting.QUANTILE_FORMULA
        legend = {"N": "the number of trials that the prior is worth, a + b"}
        lines = ["a = p × (N − 2) + 1", "b = (1 − p) × (N − 2) + 1"]
        if "prior_mode" in self.keys:
            legend["p"] = "the prior's peak: {prior_mode}"
        if "prior_mean" in self.keys:
            legend["m"] = "the prior's mean: {prior_mean}"
            lines = ["a = m × N", "b = (1 − m) × N"]
            if self.has_spread:
                lines.insert(0, "N = m × (1 − m) ÷ SD² − 1")
                legend["SD²"] = "the prior's variance"
            elif "prior_mode" in self.keys:
                lines.insert(0, "N = (1 − 2 × p) ÷ (m − p)")
        return Formula("\n".join(lines), tuple(legend.items()))

    def enumerate_wrong_priors(self, values: Mapping[str, float]) -> Iterator[WrongVariable]:
        if "a" in self.keys or self.quantile_names:
            return
        worth = values["prior_worth"]
        yield WrongVariable("trials-as-failures", {"b": worth})
        yield WrongVariable("outcomes-swapped", {"a": values["b"], "b": values["a"]})
        if "prior_mean" not in self.keys:
            mode = values["prior_mode"]
            yield WrongVariable("peak-as-mean", {"a": mode * worth, "b": (1 - mode) * worth})
        elif self.has_spread and "prior_worth" not in self.keys:
            yield WrongVariable("plus-one-dropped", {"prior_worth": worth + 1})
            if "prior_sd" in self.keys:
                wrong_worth = (worth + 1) * values["prior_sd"] - 1
                yield WrongVariable("sd-for-variance", {"prior_worth": wrong_worth})


def read_beta_prior(reader: InputReader) -> tuple[BetaPrior, dict[str, Number]]:
    """Return the prior and its input values. Raises ModelInputError."""
    values: dict[str, Number]
    if not (keys := list_given_keys(reader)):
        values = {key: reader.read_non_negative(key) for key in "ab"}
        return BetaPrior(frozenset(values), is_proper=all(values.values())), values
    values = read_description(reader, _read_rate)
    if "prior_mean" in values:
        _check_mean_pair(values)
    elif "prior_mode" in values:
        _check_mode_pair(values)
    elif "prior_worth" in values:
        values["prior_mean"] = _find_unique_mean(values)
    prior = BetaPrior(frozenset(values))
    prior.check_parameters(keys[-1], values)
    return prior, values


def _read_rate(reader: InputReader, key: str) -> Fraction:
    if (rate := reader.read_probability(key)) in (0, 1) and key != "prior_mode":
        raise ModelInputError(key, f"A rate in {key} must be above 0 and below 1.")
    return rate


def _get_spread_key(values: Mapping[str, Number]) -> str:
    return "prior_sd" if "prior_sd" in values else "prior_variance"


def _check_variance(values: Mapping[str, Number], max_variance: Number, condition: str) -> None:
    if get_variance(values) >= max_variance:
        key = _get_spread_key(values)
        limit = format_number(math.sqrt(max_variance) if key == "prior_sd" else max_variance)
        message = f"No beta curve {condition} is that wide. {key} must be below {limit}."
        raise ModelInputError(key, message)


def _check_mean_pair(values: Mapping[str, Number]) -> None:
    mean = values["prior_mean"]
    if "prior_mode" in values:
        mode = values["prior_mode"]
        if mean == mode == _HALF:
            message = (
                "Every symmetric beta curve has its mean and its peak at 0.5. "
                "Give prior_sd or prior_worth in place of prior_mode."
            )
            raise ModelInputError("prior_mode", message)
        if not min(mode, _HALF) < mean < max(mode, _HALF):
            message = "No beta curve fits: prior_mean must lie between prior_mode and 0.5."
            raise ModelInputError("prior_mode", message)
    elif "prior_worth" not in values:
        _check_variance(values, mean * (1 - mean), "with that mean")


def _check_mode_pair(values: Mapping[str, Number]) -> None:
    if "prior_worth" not in values:
        _check_variance(values, _FLAT_VARIANCE, "with one peak")
    elif values["prior_worth"] <= 2:
        message = "A beta curve with a peak is worth more than 2 trials. Raise prior_worth."
        raise ModelInputError("prior_worth", message)


def _find_unique_mean(values: Mapping[str, Number]) -> Number:
    """Return the mean that a spread and a worth imply. Only the widest such prior has just one."""
    max_variance = 1 / (4 * (values["prior_worth"] + 1))
    if get_variance(values) == max_variance:
        return _HALF
    _check_variance(values, max_variance, "of that worth")
    offset = math.sqrt(1 - get_variance(values) / max_variance) / 2
    message = (
        f"Two priors fit that, with means {format_number(0.5 - offset)} and "
        f"{format_number(0.5 + offset)}. Give prior_mean in place of {_get_spread_key(values)}."
    )
    raise ModelInputError(_get_spread_key(values), message)


def _build_parameter_step(
    name: str, expression: Expression, question: str, rule: str, reason: str
) -> Step:
    return Step(
        name,
        f"Prior's {name}",
        expression,
        question=question,
        rule=rule,
        reason=reason,
        description=A_DESCRIPTION if name == "a" else B_DESCRIPTION,
        quantity_type=QuantityType.POSITIVE,
        aliases=("a", "alpha", "α", "successes") if name == "a" else ("b", "beta", "β", "failures"),
    )


def _split_at_mean() -> Iterator[Step]:
    yield _build_parameter_step(
        "a",
        multiply("prior_mean", "prior_worth"),
        "Imagine {prior_worth} trials, of which {prior_mean:%} succeed. "
        "How many successes is that?",
        "a is the mean's share of the imagined trials.",
        "The prior acts like an earlier record. Its successes have to make up just the share "
        "that you guessed, so we multiply.",
    )
    yield _build_parameter_step(
        "b",
        multiply(subtract(1, "prior_mean"), "prior_worth"),
        "How many of those {prior_worth} imagined trials are failures?",
        "b is the rest of the imagined trials.",
        "Each imagined trial is a success or a failure, so the failures take the share that the "
        "successes leave.",
    )


def _split_at_mode() -> Iterator[Step]:
    reason = (
        "A flat curve, Beta(1, 1), has no peak, and uses up 2 of the trials. The peak is the "
        "successes' share of the other trials."
    )
    excess = subtract("prior_worth", 2)
    yield _build_parameter_step(
        "a",
        add(multiply("prior_mode", excess), 1),
        "a is peak × (worth − 2) + 1. With peak {prior_mode} and worth {prior_worth}, what is a?",
        "a is peak × (worth − 2) + 1.",
        reason,
    )
    yield _build_parameter_step(
        "b",
        add(multiply(subtract(1, "prior_mode"), excess), 1),
        "How many of those {prior_worth} imagined trials are failures?",
        "b is the rest of the imagined trials.",
        reason,
    )
