"""What the two kinds of grid share. Constructing a `GridModel` selects the kind."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, Self, cast

from content.errors import ModelInputError
from content.models.base import AskedValues, Model
from content.models.data_lists import describe_entries
from content.models.grid.factors import FLAT, Binomial, Normal, Poisson
from content.models.grid.inputs import (
    INPUT_SPECS,
    OPTIONAL_INPUT_SPECS,
    GridInputs,
    read_grid_inputs,
)
from content.models.grid.predictions import build_observation
from content.models.grid.values import ValueInterval
from content.models.inputs import InputReader, StoryLabels
from content.models.steps import Step
from content.models.variables import ParametricVariable, Role, WrongVariable
from content.number_formatting import Number
from content.quantity_types import QuantityType
lazy from content.models.grid.numerical import NumericalGridModel
lazy from content.models.grid.table import TableGridModel, fits_table

# Beyond it, every likelihood is multiplied by e^scale, so that none underflows or overflows.
MAX_LOG_MAGNITUDE = 300


class GridModel(Model):
    """Multiplies each candidate value's weight by its likelihood, and rescales."""

    name = "grid"
    title = "Any prior, on a grid"
    default_skill: ClassVar[str] = "grid"
    application = (
        "Ecologists estimate how many animals live in a wood by trying every possible number. "
        "Search teams do the same for each square of a map."
    )
    input_specs = INPUT_SPECS
    optional_input_specs = OPTIONAL_INPUT_SPECS

    # Set by `read_inputs`.
    has_data: bool
    value_type: QuantityType
    unknown_description: str

    def __new__(
        cls, inputs: Mapping[str, str], labels: StoryLabels, asked_values: AskedValues = ()
    ) -> Self:
        grid = _parse_inputs(tuple(inputs.items())).grid
        return cast(
            "Self", object.__new__(TableGridModel if fits_table(grid) else NumericalGridModel)
        )

    def read_inputs(self, reader: InputReader) -> dict[str, Number]:
        self.grid, self.observation_model, values = _parse_inputs(tuple(self.inputs.items()))
        self.has_data = self.grid.likelihood != FLAT
        lower, upper = self.grid.values.get_bounds()
        is_rate = isinstance(self.observation_model, Binomial) or (
            not self.observation_model.statistic_names and lower >= 0 and upper <= 1
        )
        self.value_type = QuantityType.PROBABILITY if is_rate else QuantityType.REAL
        unknown = self.labels.unknown.partition(",")[0].removeprefix("the ")
        self.unknown_description = f"the {unknown}" if unknown else self.observation_model.unknown
        return values | self.read_grid_values()

    @abstractmethod
    def read_grid_values(self) -> dict[str, Number]:
        """Return the input values other than the data's. Raises ModelInputError."""

    @abstractmethod
    def compute_mean(self, role: Role) -> float:
        """Return the mean of x, before the data if `role` is PRIOR and otherwise after them."""

    def replace_given_values(self, values: Mapping[str, Fraction]) -> Self:
        model = super().replace_given_values(values)
        if type(model) is not type(self):
            raise ModelInputError("values", "These numbers are too extreme for the same steps.")
        return model

    def describe_convention(self) -> str:
        is_continuous = isinstance(self.grid.values, ValueInterval)
        sentences = (
            "With no step, x can be any number in the range." if is_continuous else "",
            "With no weights, the prior is flat." if "weights" not in self.inputs else "",
            self.observation_model.convention,
        )
        return " ".join(filter(None, sentences))

    def describe_data(self) -> dict[str, str]:
        """Return the `describe_inputs` of the data, and of the other shared inputs."""
        is_binomial = isinstance(self.observation_model, Binomial)
        return {
            **describe_entries("data", self.input_values, "observation {}"),
            "data": "the observation",
            "n": "the number of tries" if is_binomial else "the number of observations",
            "k": "the number of tries in which it happened",
            "misses": "the number of tries in which it did not happen, {n} − {k}",
            "events": "the number of events seen",
            "exposure": "the exposure: how long, or how much, you watched",
            "sum": "the total of the waits",
            "largest": "the largest number seen",
            "mean": "the average of the observations",
            "sigma": "the SD of a single observation",
            "next": "the number of future tries" if is_binomial else "the future exposure",
            "scale": "the power of e that scales every likelihood alike, so they can be written",
        }

    def build_likelihood_step(
        self, name: str, value_name: str, label: str, description: str, *, is_chance: bool
    ) -> Step:
        """Return the step `name`: the likelihood at the value `value_name`, shown as `label`."""
        likelihood, is_scaled = self.grid.likelihood, "scale" in self.input_values
        question = (
            f"If {self.unknown_description} is {{{value_name}}}, what is the likelihood of "
            f"{likelihood.evidence}?"
        )
        if likelihood.call_template:
            question += f" Fill in “{likelihood.call_template}” and I'll work it out."
        return Step(
            name,
            f"Scaled likelihood for {label}" if is_scaled else f"Likelihood for {label}",
            likelihood.build_expression(value_name, "scale" if is_scaled else ""),
            question="" if is_scaled else question,
            rule=likelihood.rule,
            reason=likelihood.reason,
            description=description,
            quantity_type=QuantityType.PROBABILITY if is_chance else QuantityType.REAL,
            stage="likelihood",
        )

    def build_observation(self, value_name: str) -> ParametricVariable:
        """Return the next observation, if x is the value `value_name`. Raises ModelInputError."""
        size = self.input_values.get("next", 1)
        return build_observation(self.observation_model, value_name, self.labels.future, size)

    def enumerate_wrong_predictions(self, role: Role) -> Iterator[WrongVariable]:
        """Yield the misconceptions about the future observation `role` itself."""
        unknown_role = Role.POSTERIOR if role is Role.NEXT else Role.PRIOR
        likelihood = self.observation_model
        if math.isfinite(mean := self.compute_mean(unknown_role)):
            plug_in = self.build_observation("best_guess")
            yield WrongVariable("plug-in", {"best_guess": mean}, plug_in)
        if isinstance(likelihood, Poisson):
            yield WrongVariable("exposure-ignored", {"next": 1})
        if isinstance(likelihood, Normal):
            yield WrongVariable("mean-for-individual", variable=self.get_variable(unknown_role))


@lru_cache(maxsize=8)  # `__new__` and `read_inputs` both need the result
def _parse_inputs(inputs: tuple[tuple[str, str], ...]) -> GridInputs:
    reader = InputReader(dict(inputs), GridModel.list_input_names())
    reader.reject_conflicts(OPTIONAL_INPUT_SPECS)
    return read_grid_inputs(reader)


def choose_scale(log_likelihood: float) -> dict[str, Number]:
    """Return the input value `scale`, if a likelihood of that size needs one."""
    is_extreme = abs(log_likelihood) > MAX_LOG_MAGNITUDE
    return {"scale": Fraction(round(-log_likelihood))} if is_extreme else {}
