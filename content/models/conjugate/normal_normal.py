"""A normal prior for a mean, and n normal observations with a known SD."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from content.distributions import NormalDistribution
from content.errors import ModelInputError
from content.models import families
from content.models.alternative_steps import build_normal_alternatives
from content.models.base import MisconceptionValue
from content.models.conjugate import normal_steps, normal_wording
from content.models.conjugate.base import ConjugateModel, read_future_count
from content.models.conjugate.elicitation.normal import read_normal_prior
from content.models.conjugate.elicitation.prior import (
    LEVEL_SPEC,
    QUANTILE_KEYS,
    build_prior_specs,
    read_level,
)
from content.models.data_lists import read_entries, summarize_sample
from content.models.formulas import Formula
from content.models.inputs import InputReader, InputSpec
from content.models.restatements import list_step_restatements
from content.models.steps import Step, StepGraph
from content.models.variables import DataPrediction, ParametricVariable, Role, WrongVariable
from content.number_formatting import Number
from content.quantity_types import QuantityType

_PRECISIONS = ("prior_precision", "data_precision")
_PRIOR_SPECS = build_prior_specs(
    frozendict(
        prior_mean="42",
        prior_mode="42",
        prior_sd="3",
        prior_variance="9",
        prior_worth="9",
        prior_quantiles="0.5:42,0.9:46",
        prior_interval="36,48",
    ),
    "observations",
)


class NormalNormalModel(ConjugateModel):
    """Estimates a mean by weighting the prior mean and the sample mean by their precisions."""

    name = "normal"
    title = "An unknown mean"
    default_skill = "normal"
    application = (
        "A phone's map does this every second: it blends where it expected you to be with a noisy "
        "GPS reading. Pollsters blend a new poll with the earlier ones in the same way."
    )
    default_axis_label = "the mean"
    input_specs = (
        InputSpec(
            "prior_mean",
            "What was your best guess at the mean beforehand?",
            "42",
            conflicts=("prior_mode", *QUANTILE_KEYS),
        ),
        replace(
            _PRIOR_SPECS["prior_sd"], conflicts=("prior_variance", "prior_worth", *QUANTILE_KEYS)
        ),
        InputSpec("sigma", "What is the SD of a single observation?", "9", alternative="variance"),
        InputSpec("n", "How many observations are there?", "4", alternative="data", is_count=True),
        InputSpec("mean", "What is their average?", "50", alternative="data"),
    )
    optional_input_specs = (
        InputSpec(
            "variance", "What is the variance of a single observation?", "81", conflicts=("sigma",)
        ),
        InputSpec(
            "data",
            "What are the observations?",
            "44,58,47,51",
            conflicts=("n", "mean"),
            is_list=True,
        ),
        InputSpec(
            "next",
            "How many future observations does the predicted average cover?",
            "1",
            is_count=True,
        ),
        _PRIOR_SPECS["prior_mode"],
        replace(_PRIOR_SPECS["prior_variance"], conflicts=("prior_sd", "prior_worth")),
        *(_PRIOR_SPECS[key] for key in ("prior_worth", "prior_quantiles", "prior_interval")),
        LEVEL_SPEC,
    )
    probability_prefixes = ("level", "prior_share")

    def read_inputs(self, reader: InputReader) -> dict[str, Number]:
        self._parameter = self.describe_parameter("the true mean")
        self.has_data = any(key in reader for key in ("data", "n", "mean"))
        noise: dict[str, Number] = {}
        if "variance" in reader:
            noise["variance"] = reader.read_positive("variance")
        elif "sigma" in reader or "next" in reader or self.has_data:
            noise["sigma"] = reader.read_positive("sigma")
        self.prior, values = read_normal_prior(reader, noise)
        if "data" in reader:
            values |= summarize_sample(read_entries(reader, "data", InputReader.read_number))
        elif self.has_data:
            values["mean"] = reader.read_number("mean")
            if not (n := reader.read_count("n")):
                raise ModelInputError("n", "n must be at least 1: an average needs an observation.")
            values["n"] = Fraction(n)
        elif not self.prior.is_proper:
            message = "Give a prior (prior_mean and prior_sd) or data. A flat prior needs data."
            raise ModelInputError("prior_sd" if "prior_mean" in reader else "prior_mean", message)
        if "next" in reader:
            values["next"] = read_future_count(reader)
        if "level" in reader:
            values |= read_level(reader)
        return values | noise

    def build_step_graph(self) -> StepGraph:
        input_names = frozenset(self.input_values)
        return normal_steps.build_step_graph(self._parameter, self.prior, input_names)

    def get_variable(self, role: Role) -> ParametricVariable:
        stage = self.get_stage(role)
        mean, sd, description = f"{stage}_mean", f"{stage}_sd", self._parameter
        steps: tuple[Step, ...] = ()
        formula = None
        if role in (Role.NEXT, Role.PRIOR_NEXT):
            if self.input_values.keys().isdisjoint(("sigma", "variance")):
                message = "sigma is missing. A prediction needs the SD of a single observation."
                raise ModelInputError("sigma", message)
            is_average = self.input_values.get("next", 1) > 1
            description = self.labels.future or normal_wording.describe_future(
                is_average=is_average
            )
            steps = normal_steps.build_prediction_steps(
                role, sd, description, is_average=is_average
            )
            sd = steps[-1].name
            formula = normal_wording.build_prediction_formula(is_average=is_average)
        return ParametricVariable(
            families.NORMAL,
            (mean, sd),
            description,
            QuantityType.REAL,
            steps=steps,
            formula=formula,
            mean_name=mean,
            sd_name=sd,
            variance_name=steps[0].name if steps else "",
        )

    def enumerate_wrong_variables(self, role: Role) -> Iterator[WrongVariable]:
        values = self.float_values
        if role is Role.POSTERIOR and self.has_data:
            yield from self._enumerate_wrong_posteriors()
        if role in (Role.POSTERIOR, Role.PRIOR):
            yield from self.prior.enumerate_wrong_priors(values)
            return
        sd = values[f"{self.get_stage(role)}_sd"]
        noise_sd = values["sigma"] / math.sqrt(values.get("next", 1))
        wrong_sds = {"plug-in": noise_sd, "mean-for-individual": sd, "sds-added": sd + noise_sd}
        if values.get("next", 1) > 1:
            wrong_sds["n-forgotten"] = math.hypot(sd, values["sigma"])
        for misconception, wrong_sd in wrong_sds.items():
            yield WrongVariable(misconception, {f"{role}_variance": wrong_sd**2})

    def _enumerate_wrong_posteriors(self) -> Iterator[WrongVariable]:
        sigma, n = self.float_values["sigma"], self.float_values["n"]
        if not self.prior.is_proper:
            yield WrongVariable("n-forgotten", {"posterior_sd": sigma})
            yield WrongVariable("root-forgotten", {"posterior_sd": sigma / n})
            return
        prior_sd = self.float_values["prior_sd"]
        prior, data = 1 / prior_sd**2, n / sigma**2
        wrong_precisions = {
            "prior-only": (prior, 0.0),
            "data-only": (0.0, data),
            "sd-for-variance": (1 / prior_sd, n / sigma),
            "weights-from-sds": (1 / prior_sd, math.sqrt(n) / sigma),
            "n-forgotten": (prior, 1 / sigma**2),
            "n-rooted": (prior, math.sqrt(n) / sigma**2),
            "n-squared": (prior, n**2 / sigma**2),
            "sds-swapped": (1 / sigma**2, n / prior_sd**2),
        }
        has_prior_variance, has_variance = (
            key in self.input_values for key in ("prior_variance", "variance")
        )
        if has_prior_variance or has_variance:
            wrong_precisions["variance-squared"] = (
                prior**2 if has_prior_variance else prior,
                data / sigma**2 if has_variance else data,
            )
        for misconception, precisions in wrong_precisions.items():
            yield WrongVariable(misconception, dict(zip(_PRECISIONS, precisions, strict=True)))

    def get_data_prediction(self, point_name: str) -> DataPrediction | None:
        self.require_proper_prior()
        if not self.has_data:
            return None
        is_single = self.get_value("n") == 1
        *noise_steps, marginal_sd = steps = normal_steps.build_data_prediction_steps(
            is_single=is_single
        )
        at_point = ParametricVariable(
            families.NORMAL,
            (point_name, noise_steps[0].name if noise_steps else "sigma"),
            "the average of the observations",
            QuantityType.REAL,
            steps=tuple(noise_steps),
        )
        under_prior = replace(at_point, parameters=("prior_mean", marginal_sd.name), steps=steps)
        return DataPrediction("mean", at_point, under_prior, self.float_values["mean"])

    def enumerate_misconceptions(self, name: str) -> Iterator[MisconceptionValue]:
        values = self.float_values
        # Someone who ignores one side does not answer that its precision is 0.
        wrong_posteriors = (
            wrong
            for wrong in self.enumerate_wrong_variables(Role.POSTERIOR)
            if name not in wrong.substitutions or all(wrong.substitutions.values())
        )
        yield from self.enumerate_substituted_values(name, wrong_posteriors)
        if "weight" in values and name in ("posterior_mean", "weight"):
            prior, data = (values[key] for key in _PRECISIONS)
            swapped = {"prior_precision": data, "data_precision": prior}
            yield "weights-swapped", self.evaluate_with_substitutions(name, swapped)
            equal = dict.fromkeys(_PRECISIONS, 1.0)
            yield "plain-average", self.evaluate_with_substitutions(name, equal)
        if self.has_data and name == "posterior_sd":
            sigma, variance = values["sigma"], values["posterior_sd"] ** 2
            if self.prior.is_proper:
                yield "data-only", sigma
            yield "variance-as-sd", variance
            yield "precision-as-sd", 1 / variance
            if self.prior.is_proper:
                yield "variances-added", math.sqrt(values["prior_sd"] ** 2 + sigma**2 / values["n"])
            yield "sd-of-one-more", math.sqrt(sigma**2 + variance)

    def build_distribution(self, stage: str) -> NormalDistribution:
        values = self.float_values
        return NormalDistribution(values[f"{stage}_mean"], values[f"{stage}_sd"])

    def build_likelihood_curve(self) -> NormalDistribution:
        values = self.float_values
        return NormalDistribution(values["mean"], values["data_precision"] ** -0.5)

    def list_alternative_steps(self) -> tuple[Step, ...]:
        if not (self.has_data and self.prior.is_proper):
            return ()
        return build_normal_alternatives(has_prior_variance="prior_variance" in self.input_values)

    def describe_convention(self) -> str:
        if not self.prior.is_proper:
            return "The prior is flat. The spread is an SD: square it for a variance."
        if self.input_values.keys().isdisjoint(("prior_variance", "variance")):
            return "Spreads are SDs. For a variance, use prior_variance or variance."
        return "You gave a variance. The spreads in the table are SDs: square one for its variance."

    def get_term_descriptions(self) -> dict[str, str]:
        terms = normal_wording.describe_terms(self.input_values, is_flat=not self.prior.is_proper)
        return terms | {"parameter": self.labels.unknown or "the true mean"}

    def describe_method(self) -> str:
        return normal_wording.describe_method(self.input_values, is_flat=not self.prior.is_proper)

    def describe_inputs(self) -> dict[str, str]:
        return normal_wording.describe_inputs(self._parameter, self.input_values)

    def list_update_formulas(self, name: str) -> tuple[Formula, ...]:
        is_flat = not self.prior.is_proper
        return normal_wording.list_formulas(name, self.input_values, is_flat=is_flat)

    def list_restatements(self, name: str) -> tuple[str, ...]:
        restatements = normal_wording.list_restatements(name, self._parameter)
        return (
            restatements
            if restatements and "weight" in self.steps
            else list_step_restatements(self, name)
        )
