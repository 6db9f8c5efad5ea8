"""A Gamma(shape, rate) prior for an event rate, and Poisson counts or exponential waits."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from operator import truediv

from content.distributions import GammaDistribution
from content.errors import ModelInputError
from content.models import families
from content.models.alternative_steps import build_gamma_alternatives
from content.models.base import MisconceptionValue, divide_or_nan
from content.models.conjugate import gamma_steps, gamma_wording
from content.models.conjugate.base import ConjugateModel
from content.models.conjugate.elicitation.gamma import read_gamma_prior
from content.models.conjugate.elicitation.prior import (
    LEVEL_SPEC,
    PRIOR_KEYS,
    build_prior_specs,
    read_level,
)
from content.models.conjugate.gamma_data import EventData, read_event_data
from content.models.formulas import Formula
from content.models.inputs import InputReader, InputSpec
from content.models.restatements import list_step_restatements
from content.models.steps import Step, StepGraph
from content.models.variables import DataPrediction, ParametricVariable, Role, WrongVariable
from content.number_formatting import Number, format_number
from content.quantity_types import QuantityType

_PARAMETER_NAMES = frozendict(
    prior=("shape", "rate"), posterior=("posterior_shape", "posterior_rate")
)
_PRIOR_EXAMPLES = frozendict(
    prior_mean="3",
    prior_mode="2.5",
    prior_sd="1.2",
    prior_variance="1.5",
    prior_worth="2",
    prior_quantiles="0.5:3,0.9:5",
    prior_interval="1,5",
)
_WAIT_KEYS = ("waits", "survivors")
_COUNT_KEYS = ("events", "data", "exposure")


class GammaPoissonModel(ConjugateModel):
    """Estimates events per unit by adding the events and the exposure to the prior's."""

    name = "gamma"
    title = "Events over time"
    default_skill = "gamma"
    application = (
        "Insurers use this to set a price from a driver's few years of claims. Health maps use "
        "it so that two cases in a tiny village do not look like an outbreak."
    )
    default_axis_label = "events per unit"
    input_specs = (
        InputSpec(
            "shape",
            "Your prior is Gamma(shape, rate). What is its shape, the imagined number of events?",
            "6",
            conflicts=PRIOR_KEYS,
        ),
        InputSpec(
            "rate",
            "What is its rate parameter, the imagined exposure? That is 1 ÷ scale.",
            "2",
            alternative="scale",
            conflicts=PRIOR_KEYS,
        ),
        InputSpec(
            "events",
            "How many events did you see?",
            "17",
            conflicts=("data", *_WAIT_KEYS),
            is_count=True,
            is_list=True,
        ),
        InputSpec(
            "exposure",
            "In how much exposure, such as weeks or km?",
            "4",
            alternative="data",
            conflicts=_WAIT_KEYS,
            is_list=True,
        ),
    )
    optional_input_specs = (
        InputSpec("scale", "What is the prior's scale?", "0.5", conflicts=("rate", *PRIOR_KEYS)),
        InputSpec(
            "data",
            "What was the count in each unit of exposure?",
            "5,2,7",
            conflicts=("events",),
            is_count=True,
            is_list=True,
        ),
        InputSpec(
            "waits",
            "How long was the wait for each event?",
            "1,2",
            conflicts=_COUNT_KEYS,
            is_list=True,
        ),
        InputSpec(
            "survivors",
            "How long has each of the others gone with no event?",
            "3",
            conflicts=_COUNT_KEYS,
            is_list=True,
        ),
        InputSpec("next", "For how much future exposure do you want a prediction?", "1"),
        *build_prior_specs(_PRIOR_EXAMPLES, "units of exposure").values(),
        LEVEL_SPEC,
    )
    probability_prefixes = ("level", "prior_share")

    def read_inputs(self, reader: InputReader) -> dict[str, Number]:
        self._parameter = self.describe_parameter("the event rate")
        self.prior, values = read_gamma_prior(reader)
        self._data = data = read_event_data(reader)
        self._terms, self.has_data = data.terms if data else None, bool(data)
        self._event_count = float(sum(data.counts)) if data else 0.0
        self._exposure = float(sum(data.exposures)) if data else 0.0
        for key, total, needed in (
            ("shape", self._event_count, "an event"),
            ("rate", self._exposure, "some exposure"),
        ):
            if values.get(key) == 0 and not total:
                message = (
                    f"With {key} = 0 the curve is improper until the data include {needed}. "
                    f"Give {key} a value above 0."
                )
                raise ModelInputError(key, message)
        values |= data.input_values if data else {}
        values["next"] = reader.read_positive("next") if "next" in reader else Fraction(1)
        return values | (read_level(reader) if "level" in reader else {})

    def build_step_graph(self) -> StepGraph:
        shape = self.input_values.get("shape")
        has_integer_shape = shape is not None and shape.is_integer()
        return gamma_steps.build_step_graph(
            self._parameter, self.prior, self._terms, has_integer_shape=has_integer_shape
        )

    def get_variable(self, role: Role) -> ParametricVariable:
        stage = self.get_stage(role)
        if role in (Role.POSTERIOR, Role.PRIOR):
            return ParametricVariable(
                families.GAMMA,
                _PARAMETER_NAMES[stage],
                self._parameter,
                QuantityType.POSITIVE,
                mean_name=f"{stage}_mean",
                sd_name=f"{stage}_sd",
            )
        return ParametricVariable(
            families.GAMMA_POISSON,
            (*_PARAMETER_NAMES[stage], "next"),
            self.labels.future or "the number of future events",
            QuantityType.COUNT,
        )

    def enumerate_wrong_variables(self, role: Role) -> Iterator[WrongVariable]:
        if role is Role.POSTERIOR:
            for misconception, parameters in self._enumerate_wrong_parameters():
                names = _PARAMETER_NAMES[self.get_stage(role)]
                yield WrongVariable(misconception, dict(zip(names, parameters, strict=True)))
        if role in (Role.POSTERIOR, Role.PRIOR):
            yield from self.prior.enumerate_wrong_priors(self.float_values)
            return
        mean_name = f"{self.get_stage(role)}_mean"
        step = gamma_steps.build_expected_count_step(f"{role}_expected", mean_name, "next")
        plug_in = replace(
            self.get_variable(role), family=families.POISSON, parameters=(step.name,), steps=(step,)
        )
        yield WrongVariable("plug-in", variable=plug_in)
        yield WrongVariable("exposure-ignored", {"next": 1})

    def _enumerate_wrong_parameters(self) -> Iterator[tuple[str, tuple[float, float]]]:
        """Yield the posterior's shape and rate under each misconception about the update."""
        shape, rate = self.float_values["shape"], self.float_values["rate"]
        events, exposure = self._event_count, self._exposure
        if self._data or "rate" in self.input_values:
            yield "rate-as-scale", (shape + events, 1 / (rate + exposure))
        if not (data := self._data):
            return
        yield "prior-only", (shape, rate)
        yield "data-only", (events, exposure)
        yield "exposure-ignored", (shape + events, rate)
        yield "events-and-exposure-swapped", (shape + exposure, rate + events)
        batch_count = len(data.counts)
        if not data.terms.has_waits:
            yield "batches-for-exposure", (shape + events, rate + batch_count)
            yield "average-for-total", (shape + events / batch_count, rate + exposure)
        elif events < batch_count:
            waiting_time = float(sum(data.exposures[: int(events)]))
            if waiting_time:
                yield "survivor-dropped", (shape + events, rate + waiting_time)
            yield "survivor-counted", (shape + batch_count, rate + exposure)

    def get_data_prediction(self, point_name: str) -> DataPrediction | None:
        self.require_proper_prior()
        if not (terms := self._terms):
            return None
        # The likelihood of waits is proportional to that of their count in their total time.
        step = gamma_steps.build_expected_count_step(
            f"{point_name}_expected", point_name, terms.total_exposure
        )
        description = "the number of events"
        at_point = ParametricVariable(
            families.POISSON, (step.name,), description, QuantityType.COUNT, steps=(step,)
        )
        parameters = ("shape", "rate", terms.total_exposure)
        under_prior = ParametricVariable(
            families.GAMMA_POISSON, parameters, description, QuantityType.COUNT
        )
        best_fit = self._event_count / self._exposure
        return DataPrediction(terms.total_events, at_point, under_prior, best_fit)

    def enumerate_misconceptions(self, name: str) -> Iterator[MisconceptionValue]:
        values = self.float_values
        if name == "weight":
            yield "weights-swapped", 1 - values["weight"]
            yield "plain-average", 0.5
            yield "odds", divide_or_nan(self._exposure, values["rate"])
            return
        if self._data and name in ("total_events", "total_exposure"):
            yield from self._enumerate_wrong_totals(name, self._data)
            return
        yield from self.enumerate_substituted_values(
            name, self.enumerate_wrong_variables(Role.POSTERIOR)
        )
        mean, sd = values["posterior_mean"], values["posterior_sd"]
        match name if self.has_data else name.replace("prior_", "posterior_"):
            case "posterior_mean":
                yield "wait-for-rate", 1 / mean
                if values["posterior_shape"] > 1:
                    yield "mode-for-mean", mean - 1 / values["posterior_rate"]
                yield from self._enumerate_wrong_averages()
            case "posterior_sd":
                yield "variance-as-sd", sd**2
                yield "sd-of-one-more", math.sqrt(mean + sd**2)

    def _enumerate_wrong_totals(self, name: str, data: EventData) -> Iterator[MisconceptionValue]:
        if name == "total_events":
            yield "average-for-total", self._event_count / len(data.counts)
        elif data.terms.has_waits:
            yield "survivor-dropped", float(sum(data.exposures[: int(self._event_count)]))
        else:
            yield "batches-for-exposure", len(data.counts)

    def _enumerate_wrong_averages(self) -> Iterator[MisconceptionValue]:
        if not (data := self._data):
            return
        if self.prior.is_proper:
            observed_rate = self._event_count / self._exposure
            yield "plain-average", (self.float_values["prior_mean"] + observed_rate) / 2
        if len(set(data.exposures)) > 1 and not data.terms.has_waits:
            rates = map(truediv, map(float, data.counts), map(float, data.exposures))
            yield "rates-averaged", sum(rates) / len(data.counts)

    def to_json(self) -> dict[str, object]:
        shape, rate = (self.float_values[name] for name in _PARAMETER_NAMES["posterior"])
        return super().to_json() | {"shape": shape, "rate": rate, "scale": 1 / rate}

    def build_distribution(self, stage: str) -> GammaDistribution:
        return GammaDistribution(*(self.float_values[name] for name in _PARAMETER_NAMES[stage]))

    def build_likelihood_curve(self) -> GammaDistribution:
        return GammaDistribution(self._event_count + 1, self._exposure)

    def list_alternative_steps(self) -> tuple[Step, ...]:
        if not (terms := self._terms):
            return ()
        return build_gamma_alternatives(
            terms.total_events, terms.total_exposure, has_prior_mean=self.prior.is_proper
        )

    def describe_convention(self) -> str:
        scale = format_number(1 / self.values["posterior_rate"])
        return (
            "This is Gamma(shape, rate), whose mean is shape ÷ rate. If your course uses "
            f"Gamma(shape, scale), the {self.get_stage(Role.POSTERIOR)}'s scale is {scale}."
        )

    def get_term_descriptions(self) -> dict[str, str]:
        return gamma_wording.describe_terms(self._parameter, self.input_values)

    def describe_method(self) -> str:
        return gamma_wording.describe_method(self.input_values, has_data=self.has_data)

    def describe_inputs(self) -> dict[str, str]:
        return gamma_wording.describe_inputs(self._parameter, self.input_values)

    def list_update_formulas(self, name: str) -> tuple[Formula, ...]:
        return gamma_wording.list_formulas(name, self.input_values, self._terms)

    def list_restatements(self, name: str) -> tuple[str, ...]:
        restatements = gamma_wording.list_restatements(name, self._parameter)
        return (
            restatements if restatements and self.has_data else list_step_restatements(self, name)
        )
