"""What the conjugate models share: one continuous parameter, summarized by its mean and SD."""

import re
from abc import abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import ClassVar

from content.chart_specs import ChartSpec, DistributionChartSpec, PlotSpec, PriorAndDataChartSpec
from content.distributions import ContinuousDistribution
from content.errors import ModelInputError
from content.models.base import MisconceptionValue, Model
from content.models.conjugate.elicitation.prior import LIST_FORMATS, Prior
from content.models.data_lists import list_entry_names
from content.models.formulas import Formula
from content.models.inputs import InputReader
from content.models.question_charts import build_question_caption
from content.models.variables import ParametricVariable, Role, WrongVariable
from content.number_formatting import Number, format_number
from content.plots import sample_distribution
from content.tables import Table

_FIELD_NAME = re.compile(r"\{(\w+)\}")


class ConjugateModel(Model):
    """A model whose prior and posterior each have a mean and an SD, and whose data are optional.

    `read_inputs` sets `prior` and `has_data`. A stage is "prior" or "posterior", and is the prefix
    of the names of that distribution's values.
    """

    default_axis_label: ClassVar[str]
    auxiliary_prefixes = ("level", "low_share", "high_share", "next")

    prior: Prior
    has_data: bool

    @abstractmethod
    def build_distribution(self, stage: str) -> ContinuousDistribution: ...

    @abstractmethod
    def build_likelihood_curve(self) -> ContinuousDistribution:
        """Return the likelihood of the data, normalized as a density of the unknown."""

    @abstractmethod
    def list_update_formulas(self, name: str) -> tuple[Formula, ...]:
        """Return `list_formulas` for a step that is not one of the prior's."""

    def get_shading(self) -> tuple[tuple[float, float] | None, str]:
        """Return the interval of the posterior to shade, and a sentence for the caption."""
        return None, ""

    def get_stage(self, role: Role) -> str:
        """Return the stage that `role` is computed from. Raises ModelInputError if improper."""
        if self.has_data and role in (Role.POSTERIOR, Role.NEXT):
            return "posterior"
        self.require_proper_prior()
        return "prior"

    def require_proper_prior(self) -> None:
        if not self.prior.is_proper:
            message = (
                "This prior is improper: its total area is infinite, so it gives no chances, "
                "predictions or Bayes factors of its own. Ask about the posterior instead."
            )
            raise ModelInputError("ask", message)

    def enumerate_substituted_values(
        self, name: str, wrong_variables: Iterable[WrongVariable]
    ) -> Iterator[MisconceptionValue]:
        """Yield the value `name` under each of `wrong_variables` that changes a step towards it."""
        steps = self.step_graph.get_direct_steps_for(name)
        names = {name, *(dependency for step in steps for dependency in step.dependencies)}
        for misconception, substitutions, _ in wrong_variables:
            if not names.isdisjoint(substitutions):
                yield misconception, self.evaluate_with_substitutions(name, substitutions)

    def list_formulas(self, name: str) -> tuple[Formula, ...]:
        if name not in self.input_values and name in self.prior.steps:
            return (self.prior.get_formula(),)
        return self.list_update_formulas(name)

    def build_chart(self, name: str) -> ChartSpec:
        interval, shading = self.get_shading()
        axis_label = self.labels.unknown or self.default_axis_label
        caption = f"{self._build_caption()} {shading}".strip()
        posterior = self.build_distribution(self.get_stage(Role.POSTERIOR))
        if self.has_data and self.prior.is_proper:
            prior, likelihood = self.build_distribution("prior"), self.build_likelihood_curve()
            return DistributionChartSpec(
                axis_label, prior, likelihood, posterior, caption, interval
            )
        label = "Posterior" if self.has_data else "Prior"
        series = (sample_distribution(label, posterior),)
        intervals = (interval,) if interval else ()
        return PlotSpec(axis_label, series, caption, intervals, title=f"The {label.lower()}")

    def build_question_chart(self, name: str, hidden_names: Collection[str]) -> ChartSpec | None:
        # The prior's curve is labelled with its mean and SD, and the likelihood's with its peak.
        is_revealing = {"prior_mean", "prior_sd", "mean"} & {name, *hidden_names}
        if is_revealing or not (self.has_data and self.prior.is_proper):
            return None
        if (prior := self.build_distribution("prior")) == self.build_distribution("posterior"):
            return None
        caption = f"The prior, and what the data say alone. {build_question_caption(self, name)}"
        axis_label = self.labels.unknown or self.default_axis_label
        return PriorAndDataChartSpec(axis_label, prior, self.build_likelihood_curve(), caption)

    def get_result_names(self) -> tuple[str, ...]:
        names: Iterable[str] = ()
        if not self.has_data:
            names = dict.fromkeys([*self.prior.parameter_names, "prior_mean", "prior_sd"])
        computed_names = tuple(name for name in names if name not in self.input_values)
        return computed_names or ("posterior_mean", "posterior_sd")

    def to_json(self) -> dict[str, object]:
        values = self.float_values
        return {
            "mean": values["posterior_mean"],
            "sd": values["posterior_sd"],
            "weight": values.get("weight", float(self.has_data)),
        }

    def describe_conclusion(self) -> str:
        variable = self.get_variable(Role.POSTERIOR)
        assert isinstance(variable, ParametricVariable)
        parameters = (format_number(self.values[n]).replace(",", "") for n in variable.parameters)
        stage = self.get_stage(Role.POSTERIOR)
        return f"The {stage} is {variable.family.notation.format(*parameters)}."

    def build_result_table(self) -> Table:
        if not self.has_data:
            stages = {"Prior": "prior"}
        elif self.prior.is_proper:
            stages = {"Before": "prior", "After": "posterior"}
        else:
            stages = {"After": "posterior"}
        rows = (
            (heading, self._format_mean(stage), format_number(self.values[f"{stage}_sd"], 3))
            for heading, stage in stages.items()
        )
        return [("", "Mean", "SD"), *rows]

    def get_given_values(self) -> dict[str, Number]:
        names = _FIELD_NAME.findall("".join(self._get_list_formats().values()))
        return super().get_given_values() | {name: self.input_values[name] for name in names}

    def _serialize_given_values(self, values: Mapping[str, Fraction]) -> dict[str, str]:
        texts, formats = super()._serialize_given_values(values), self._get_list_formats()
        entry_names = _FIELD_NAME.findall("".join(formats.values()))
        entries = {name: texts.pop(name, Fraction(self.input_values[name])) for name in entry_names}
        return texts | {key: text.format_map(entries) for key, text in formats.items()}

    def _get_list_formats(self) -> dict[str, str]:
        """Return the text of each given list, as a format string over the names of its values."""
        formats = {}
        for key in self.inputs:
            if key in LIST_FORMATS:
                formats[key] = LIST_FORMATS[key]
            elif self.get_input_spec(key).is_list and (
                names := list_entry_names(key, self.input_values)
            ):
                formats[key] = ",".join(f"{{{name}}}" for name in names)
        return formats

    def describe_parameter(self, default: str) -> str:
        """Return the story's `unknown` as a noun phrase with no unit, or else `default`."""
        parameter = self.labels.unknown.partition(",")[0].removeprefix("the ")
        return f"the {parameter}" if parameter else default

    def describe_estimate(self) -> str:
        """Return the caption's clause, in lower case."""
        if not self.has_data:
            return f"with no data, the estimate is the prior's mean, {self._format_mean('prior')}"
        posterior_mean = self._format_mean("posterior")
        if not self.prior.is_proper:
            return f"from a vague start, the data put the estimate at {posterior_mean}"
        return f"the data move the estimate from {self._format_mean('prior')} to {posterior_mean}"

    def _build_caption(self) -> str:
        caption = ": ".join(filter(None, [self.labels.unknown, self.describe_estimate()]))
        return f"{caption[0].upper()}{caption[1:]}."

    def _format_mean(self, stage: str) -> str:
        return format_number(self.values[f"{stage}_mean"], 4)


def read_future_count(reader: InputReader) -> Fraction:
    if not (count := reader.read_count("next")):
        raise ModelInputError("next", "next must be at least 1: it counts what is to be predicted.")
    return Fraction(count)
