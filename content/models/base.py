"""The interface of a model: from inputs to values, steps, misconceptions and a chart."""

import math
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, Self

from content.chart_specs import ChartSpec, FrequencyTreeSpec
from content.errors import ModelInputError
from content.models.authored_misconceptions import AuthoredMisconception, enumerate_authored_values
from content.models.formulas import Formula
from content.models.inputs import InputReader, InputSpec, StoryLabels
from content.models.steps import Step, StepGraph
from content.models.variables import DataPrediction, Role, Variable, WrongVariable
from content.models.working import choose_exponents
from content.number_formatting import Figure, Number, format_number, is_close, round_to_exponent
from content.quantity_types import QuantityType
from content.tables import Table
from content.templates import render_template
lazy from content.models.printing import ArithmeticPrinter

# The size of each cache that has an entry for each problem: one for each of many active chats.
MODEL_CACHE_SIZE = 2048
# An id from the misconceptions directory, and the value that the misconception produces.
type MisconceptionValue = tuple[str, float]
# The name of each value that an exercise asks for, and its decimal places.
type AskedValues = tuple[tuple[str, int], ...]


class Model(ABC):
    """One problem: a kind of Bayesian update, with its inputs.

    Construction validates the inputs. Steps are built on first use, because they need sympy.
    """

    name: str
    title: str
    input_specs: ClassVar[tuple[InputSpec, ...]]
    optional_input_specs: ClassVar[tuple[InputSpec, ...]] = ()
    default_skill: ClassVar[str]
    application: str  # two sentences on its use in real life
    caution: str = ""  # shown with the results of /solve
    # Whether its arithmetic is easy enough for a group's /round with no topic.
    is_introductory: ClassVar[bool] = False
    # Prefixes of the `input_values` that do not help to identify a problem, such as defaults.
    auxiliary_prefixes: tuple[str, ...] = ()

    # Prefixes of the `input_values` that are probabilities.
    probability_prefixes: ClassVar[tuple[str, ...]] = ()

    # Set if a learner may label an answer with a hypothesis that was not asked about.
    hypothesis_names: tuple[str, ...] = ()

    # The `input_values` that add up to 1.
    prior_names: tuple[str, ...] = ()
    # The `input_values` that are computed from others. Unlike those, they are displayed rounded.
    derived_input_names: tuple[str, ...] = ()
    # A lesson's own, which `build_model` sets. They replace built-in ones with the same value.
    authored_misconceptions: tuple[AuthoredMisconception, ...] = ()

    def __init__(
        self, inputs: Mapping[str, str], labels: StoryLabels, asked_values: AskedValues = ()
    ) -> None:
        self.labels = labels
        self.inputs = inputs
        self._asked_values = asked_values
        reader = self.create_reader()
        reader.reject_conflicts(self.input_specs + self.optional_input_specs)
        values = self.read_inputs(reader)
        self.input_values: dict[str, Number] = {
            name: value if name in self.derived_input_names else Figure(value)
            for name, value in values.items()
        }
        self._misconceptions: dict[str, tuple[MisconceptionValue, ...]] = {}

    def create_reader(self) -> InputReader:
        return InputReader(self.inputs, self.list_input_names())

    @abstractmethod
    def read_inputs(self, reader: InputReader) -> dict[str, Number]:
        """Return the values that the steps start from. Raises ModelInputError."""

    @abstractmethod
    def build_step_graph(self) -> StepGraph: ...

    @abstractmethod
    def enumerate_misconceptions(self, name: str) -> Iterator[MisconceptionValue]:
        """Yield the value `name` as each known misconception would compute it."""

    @abstractmethod
    def get_result_names(self) -> tuple[str, ...]:
        """Return the names of the values that answer the problem."""

    @abstractmethod
    def to_json(self) -> dict[str, object]:
        """Return the output of `solve --json`."""

    @abstractmethod
    def build_result_table(self) -> Table:
        """Return the prior beside the posterior, in a table narrow enough for a phone."""

    @abstractmethod
    def build_chart(self, name: str) -> ChartSpec:
        """Return the chart that best shows the value `name`."""

    @abstractmethod
    def get_term_descriptions(self) -> dict[str, str]:
        """Return what each glossary term means here, as templates that reveal no result."""

    @abstractmethod
    def describe_method(self) -> str:
        """Return the first hint: a template that gives the method in a sentence or two."""

    @abstractmethod
    def describe_inputs(self) -> dict[str, str]:
        """Return the `describe_value` of each of the `input_values` that a learner can see."""

    @abstractmethod
    def list_formulas(self, name: str) -> tuple[Formula, ...]:
        """Return the one to three formulas that lead to the step `name`."""

    @abstractmethod
    def list_restatements(self, name: str) -> tuple[str, ...]:
        """Return three or more templates that put the step `name` simply, the simplest first."""

    def get_variable(self, role: Role) -> Variable:
        """Return the variable that a query calls `role`. Without data, the posterior is the prior.

        Raises ModelInputError if this problem has none, with the key "ask" or the missing input's.
        """
        raise ModelInputError("ask", f"This kind of problem has no “{role}” to ask about.")

    def enumerate_wrong_variables(self, role: Role) -> Iterator[WrongVariable]:
        """Yield the variable `role` as each misconception about the update would have it."""
        yield from ()

    def get_data_prediction(self, point_name: str) -> DataPrediction | None:
        """Return how a continuous unknown predicts the data, at `point_name` and overall."""
        return None

    def describe_method_for(self, name: str) -> str:
        """Return the first hint for the step `name`."""
        return self.describe_method()

    def describe_conclusion(self) -> str:
        """Return a sentence for /solve that says what to do, if the problem is a decision."""
        return ""

    def describe_convention(self) -> str:
        """Return a line for each result, where courses differ: SD or variance, rate or scale."""
        return ""

    def describe_value(self, name: str) -> str:
        """Return a template of a noun phrase for a step or input, or "" if it is never shown."""
        if name in self.steps:
            return self.steps[name].description
        return self.describe_inputs().get(name, "")

    def build_question_chart(self, name: str, hidden_names: Collection[str]) -> ChartSpec | None:
        """Return a chart of the problem of finding `name`, if one can omit `hidden_names`."""
        return None

    def build_pictures(self, name: str, hidden_names: Collection[str]) -> dict[str, ChartSpec]:
        """Return the charts of `name` that omit `hidden_names`, by their value of `picture`.

        With no `hidden_names`, `name` is one of `get_result_names`.
        """
        if hidden_names:
            chart = self.build_question_chart(name, hidden_names)
        else:
            chart = self.build_chart(name)
        return {"tree": chart} if isinstance(chart, FrequencyTreeSpec) else {}

    def list_alternative_steps(self) -> Sequence[Step]:
        """Return the steps of valid routes other than the taught one, in dependency order.

        They let the tutor name such a step in a learner's working, and look past it for an error.
        """
        return ()

    def build_default_chart(self) -> ChartSpec:
        return self.build_chart(self.get_result_names()[0])

    def build_input_table(self) -> Table | None:
        """Return the inputs as a table, if a story does not state them."""
        return None

    def expand_answer_notation(self, text: str, asked_names: Collection[str]) -> str:
        """Rewrite notation that gives several of `asked_names` at once as labelled values."""
        return text

    def get_given_values(self) -> dict[str, Number]:
        """Return the `input_values` that a story has to state. They determine the others."""
        return {name: value for name, value in self.input_values.items() if name in self.inputs}

    def is_probability_input(self, name: str) -> bool:
        return name.startswith(self.probability_prefixes)

    def is_count_input(self, name: str) -> bool:
        return self.get_input_spec(name).is_count

    def replace_given_values(self, values: Mapping[str, Fraction]) -> Self:
        """Return this problem with some of `get_given_values` changed. Raises ModelInputError."""
        return type(self)({**self.inputs, **self._serialize_given_values(values)}, self.labels)

    def _serialize_given_values(self, values: Mapping[str, Fraction]) -> dict[str, str]:
        return {name: str(value) for name, value in values.items()}

    @classmethod
    def list_input_names(cls) -> list[str]:
        return [spec.name for spec in (*cls.input_specs, *cls.optional_input_specs)]

    @classmethod
    def get_input_spec(cls, key: str) -> InputSpec:
        """Return the spec of `key` in a lesson's `given` or `vary`, even if `key` is unknown."""
        specs = (*cls.input_specs, *cls.optional_input_specs)
        # An unknown key takes any value, so that the error is about the key.
        return next((spec for spec in specs if spec.name == key), InputSpec(key, is_list=True))

    @classmethod
    def get_default_skill(cls, inputs: Mapping[str, str]) -> str:
        """Return the skill of an exercise that names none."""
        return cls.default_skill

    @classmethod
    def apply_overrides(
        cls, inputs: Mapping[str, str], overrides: Mapping[str, str], names: Sequence[str]
    ) -> dict[str, str]:
        """Return `inputs` with one variant's `overrides`. `names` are the story's hypotheses."""
        for key in overrides:
            if key not in inputs:
                raise build_unknown_override_error(key, list(inputs))
        return {**inputs, **overrides}

    @cached_property
    def step_graph(self) -> StepGraph:
        return self.build_step_graph()

    @property
    def steps(self) -> Mapping[str, Step]:
        """The instructional steps, by name."""
        return self.step_graph.instructional_steps

    @cached_property
    def values(self) -> dict[str, Number]:
        """The inputs and every direct step's value, exact wherever it is rational."""
        values, steps = dict(self.input_values), self.step_graph.direct_steps.values()
        for step in steps:
            values[step.name] = step.evaluate(values)
        for step in steps:
            values[step.name] = Figure(values[step.name], scale=_get_scale(step, values))
        return values

    @cached_property
    def _instructional_values(self) -> dict[str, Number]:
        """`values`, with those that only the instructional steps compute, such as a tree's."""
        values = dict(self.values)
        for name, step in self.steps.items():
            if name not in values:
                values[name] = step.evaluate(values)
        return values

    @cached_property
    def float_values(self) -> dict[str, float]:
        return {name: float(value) for name, value in self.values.items()}

    @cached_property
    def displayed_values(self) -> dict[str, Number]:
        """The values to print in a solution, such that each line is true at its digits."""
        return self.evaluate_with_rounding({})

    @cached_property
    def _displayed_exponents(self) -> dict[str, int]:
        result_places = dict(self._asked_values) or dict.fromkeys(self.get_result_names(), 0)
        # A variant may lack an asked step. It is then never used.
        result_places = {name: result_places[name] for name in result_places if name in self.steps}
        return choose_exponents(self.step_graph, self._instructional_values, result_places)

    def get_value(self, name: str) -> Number:
        """Return the exact value `name`."""
        return self.values[name] if name in self.values else self._instructional_values[name]

    def get_quantity_type(self, name: str) -> QuantityType:
        return self.steps[name].quantity_type

    def get_label(self, name: str) -> str:
        label = render_template(self.steps[name].label, self.input_values.__getitem__)
        return label[0].upper() + label[1:]

    def get_misconceptions(self, name: str) -> tuple[MisconceptionValue, ...]:
        """Return the misconceptions that give a finite, incorrect value for `name`."""
        if name not in self._misconceptions:
            entries: list[MisconceptionValue] = []
            taken_values = [float(self.get_value(name))]
            for misconception, value in enumerate_authored_values(self, name):
                if not any(is_close(value, taken) for taken in taken_values):
                    entries.append((misconception, value))
                    taken_values.append(value)
            entries += (
                (misconception, value)
                for misconception, value in self.enumerate_misconceptions(name)
                if math.isfinite(value) and not any(is_close(value, v) for v in taken_values)
            )
            self._misconceptions[name] = tuple(entries)
        return self._misconceptions[name]

    def list_identifying_inputs(self) -> list[Number]:
        """Return the input values by which two problems can be recognized as the same."""
        inputs = self.input_values.items()
        return [value for name, value in inputs if not name.startswith(self.auxiliary_prefixes)]

    def evaluate_with_substitutions(self, name: str, substitutions: Mapping[str, float]) -> float:
        """Return the value `name` with `substitutions` in place of those steps or inputs.

        Returns NaN if a step then divides by zero.
        """
        values = {**self.float_values, **substitutions}
        try:
            for step in self.step_graph.get_direct_steps_for(name):
                if step.name not in substitutions:
                    values[step.name] = float(step.evaluate(values))
        except ZeroDivisionError:
            return math.nan
        return values[name]

    def evaluate_with_rounding(self, overrides: Mapping[str, Number]) -> dict[str, Number]:
        """Evaluate the instructional steps by hand: each uses the rounded values before it.

        `overrides` holds a learner's values, which replace those steps' own.
        """
        values = dict(self.input_values)
        for name, step in self.steps.items():
            if name in overrides:
                values[name] = Figure(overrides[name])
            else:
                exponent = self._displayed_exponents[name]
                values[name] = round_to_exponent(step.evaluate(values), exponent)
        return values

    def format_expression(self, step: Step, values: Mapping[str, Number]) -> str:
        """Return the expression of `step` with `values` in place of its symbols."""
        printer = ArithmeticPrinter(lambda name: format_number(values[name]))
        return str(printer.doprint(step.expression))


def _get_scale(step: Step, values: Mapping[str, Number]) -> Number | None:
    """Return the `Figure.scale` of the value of `step`."""
    is_probability = step.quantity_type is QuantityType.PROBABILITY
    if not step.sd_name:
        return None if is_probability else math.inf
    sd = values[step.sd_name]
    return min(sd, 1 - values[step.name]) if is_probability else sd


def build_unknown_override_error(key: str, known_keys: Sequence[str]) -> ModelInputError:
    return ModelInputError(key, f"{key} is not in given. Vary one of {', '.join(known_keys)}.")


def divide_or_nan(dividend: float, divisor: float) -> float:
    """Divide, with NaN for a zero `divisor`: such a misconception has no value to recognize."""
    return dividend / divisor if divisor else math.nan
