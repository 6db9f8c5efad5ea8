"""A gamma prior from its parameters, or from a description."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from content.errors import ModelInputError
from content.expressions import (
    Expression,
    add,
    divide,
    multiply,
    power,
    sqrt,
    subtract,
    to_expression,
)
from content.models.conjugate.elicitation import fitting
from content.models.conjugate.elicitation.prior import Prior, list_given_keys, read_description
from content.models.formulas import Formula
from content.models.inputs import InputReader
from content.models.steps import Step
from content.models.variables import WrongVariable
from content.number_formatting import Number
from content.quantity_types import QuantityType

SHAPE_DESCRIPTION = "the prior's number of imagined events (its shape)"
RATE_DESCRIPTION = "the prior's imagined exposure (its rate parameter)"
SHAPE_ALIASES = ("shape", "alpha", "α", "events")
RATE_ALIASES = ("rate", "beta", "β", "exposure")

_LEGEND = frozendict(
    prior_mean=("mean", "the prior's mean: {prior_mean}"),
    prior_mode=("peak", "the prior's most likely value: {prior_mode}"),
    prior_sd=("SD", "the prior's SD: {prior_sd}"),
    prior_variance=("SD²", "the prior's variance: {prior_variance}"),
    prior_worth=("worth", "the exposure that the prior is worth: {prior_worth}"),
    scale=("scale", "the prior's scale: {scale}"),
)


class _Equation(NamedTuple):
    """How one parameter is found. `text` is the right-hand side, in the words of _LEGEND."""

    expression: Expression
    text: str
    reason: str


class GammaPrior(Prior):
    """Finds the rate parameter, which is the prior's worth in exposure, and then the shape."""

    parameter_names = ("shape", "rate")

    def iter_steps(self) -> Iterator[Step]:
        descriptions = {"shape": SHAPE_DESCRIPTION, "rate": RATE_DESCRIPTION}
        if names := self.quantile_names:
            for index, (name, description) in enumerate(descriptions.items()):
                yield fitting.build_fitted_step(
                    name, fitting.fit_gamma_quantiles, index, names, description
                )
            return
        for name, (expression, text, reason) in self._list_equations().items():
            noun = "rate parameter" if name == "rate" else name
            yield Step(
                name,
                f"Prior's {noun}",
                expression,
                question=f"A gamma prior's {noun} is {text}. What is it here?",
                rule=f"The {noun} is {text}.",
                reason=reason,
                description=descriptions[name],
                quantity_type=QuantityType.POSITIVE,
                aliases=RATE_ALIASES if name == "rate" else SHAPE_ALIASES,
            )

    def _list_equations(self) -> dict[str, _Equation]:
        if "rate" in self.keys:
            return {}
        if "scale" in self.keys:
            reason = "Some courses write Gamma(shape, scale). Exposure adds to 1 over that scale."
            return {"rate": _Equation(divide(1, "scale"), "1 ÷ scale", reason)}
        return {"rate": self._find_rate(), "shape": self._find_shape()}

    def _find_rate(self) -> _Equation:
        variance = self.build_variance_expression()
        if "prior_worth" in self.keys:
            reason = "The prior acts like an earlier record, and this is that record's exposure."
            return _Equation(to_expression("prior_worth"), "its worth", reason)
        if not self.has_spread:
            reason = (
                "The mean is shape ÷ rate, and the peak is one event lower: (shape − 1) ÷ rate."
            )
            gap = subtract("prior_mean", "prior_mode")
            return _Equation(divide(1, gap), "1 ÷ (mean − peak)", reason)
        if "prior_mean" in self.keys:
            reason = (
                "The mean is shape ÷ rate, and the variance is shape ÷ rate². Dividing one by the "
                "other cancels the shape."
            )
            return _Equation(divide("prior_mean", variance), "mean ÷ SD²", reason)
        root = sqrt(add(power("prior_mode", 2), multiply(4, variance)))
        return _Equation(
            divide(add("prior_mode", root), multiply(2, variance)),
            "(peak + √(peak² + 4 × SD²)) ÷ (2 × SD²)",
            "The peak is (shape − 1) ÷ rate, and the variance is shape ÷ rate². Together they "
            "make a quadratic equation, and this is its positive solution.",
        )

    def _find_shape(self) -> _Equation:
        if "prior_mean" in self.keys:
            reason = "So many events per unit, over the imagined exposure, make this many events."
            return _Equation(multiply("prior_mean", "rate"), "mean × rate", reason)
        if "prior_mode" in self.keys:
            reason = "The peak is (shape − 1) ÷ rate, so we undo the division and the subtraction."
            return _Equation(add(multiply("prior_mode", "rate"), 1), "peak × rate + 1", reason)
        reason = "The variance is shape ÷ rate², so we undo the division."
        expression = multiply(self.build_variance_expression(), power("rate", 2))
        return _Equation(expression, "SD² × rate²", reason)

    def get_formula(self) -> Formula:
        if self.quantile_names:
            return fitting.QUANTILE_FORMULA
        lines = (f"{name} = {equation.text}" for name, equation in self._list_equations().items())
        text = "\n".join(lines).replace("its ", "").replace(" + √", "\n  + √")
        legend = tuple(entry for key, entry in _LEGEND.items() if key in self.keys)
        return Formula(text.replace(")) ÷", "))\n  ÷"), legend)

    def enumerate_wrong_priors(self, values: Mapping[str, float]) -> Iterator[WrongVariable]:
        if "scale" in self.keys:
            yield WrongVariable("rate-as-scale", {"rate": values["scale"]})
        if {"prior_mean", "prior_sd"} <= self.keys:
            wrong_rate = values["prior_mean"] / values["prior_sd"]
            yield WrongVariable("sd-for-variance", {"rate": wrong_rate})
        if "prior_mean" in self.keys and self.has_spread:
            scale = {"shape": values["shape"], "rate": 1 / values["rate"]}
            yield WrongVariable("rate-as-scale", scale)
        if "prior_mode" in self.keys and "prior_mean" not in self.keys:
            yield WrongVariable("peak-as-mean", {"shape": values["shape"] - 1})


def read_gamma_prior(reader: InputReader) -> tuple[GammaPrior, dict[str, Number]]:
    """Return the prior and its input values. Raises ModelInputError."""
    values: dict[str, Number]
    if not (keys := list_given_keys(reader)):
        values = {"shape": reader.read_non_negative("shape")}
        if "scale" in reader:
            values["scale"] = reader.read_positive("scale")
        else:
            values["rate"] = reader.read_non_negative("rate")
        return GammaPrior(frozenset(values), is_proper=all(values.values())), values
    values = read_description(reader, _read_event_rate)
    if "prior_mean" in values and values.get("prior_mode", 0) >= values["prior_mean"]:
        message = "No gamma curve fits: its peak, prior_mode, is always below prior_mean."
        raise ModelInputError("prior_mode", message)
    prior = GammaPrior(frozenset(values))
    prior.check_parameters(keys[-1], values)
    return prior, values


def _read_event_rate(reader: InputReader, key: str) -> Fraction:
    if key == "prior_mode" and not reader.read_non_negative(key):
        message = "Many gamma curves have their peak at 0. Give prior_mean in place of prior_mode."
        raise ModelInputError(key, message)
    return reader.read_positive(key)
