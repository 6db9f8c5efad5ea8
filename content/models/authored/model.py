"""A problem whose steps are a lesson's `formulas`."""

import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Self, override

lazy import numpy as np

from content.chart_specs import ChartSpec, ValueBarsSpec
from content.grammar.formulas import FormulaError, ParsedFormula
from content.models.authored.formula_set import FormulaInputError, FormulaSet
from content.models.authored.step_types import infer_step_types
from content.models.authored_formulas import evaluate_formula
from content.models.base import AskedValues, MisconceptionValue, Model
from content.models.formulas import MAX_LINE_LENGTH, Formula
from content.models.inputs import InputReader, InputSpec, StoryLabels
from content.models.steps import Step, StepGraph
from content.number_formatting import Number, format_number
from content.quantity_types import QuantityType
from content.tables import Table
lazy from content.models.authored.printing import FormulaPrinter

_MAX_BAR_COUNT = 6
_MAX_CELL_LENGTH = 22
_MAX_FORMULA_COUNT = 3
_RANGE_DESCRIPTIONS = frozendict(
    {
        QuantityType.PROBABILITY: "a probability, from 0 to 1",
        QuantityType.COUNT: "a count, a whole number from 0 up",
        QuantityType.ODDS: "odds, which are never negative",
        QuantityType.POSITIVE: "above 0",
    }
)


@dataclass(frozen=True, eq=False)
class FormulaStep(Step):
    """A step that only the bounded evaluator computes, because its expression is an author's."""

    formula: ParsedFormula = field(kw_only=True)
    exact_value: Fraction = field(kw_only=True)

    @property
    @override
    def is_distribution_call(self) -> bool:
        return False

    @property
    @override
    def is_plain_arithmetic(self) -> bool:
        return False

    @override
    def evaluate(self, values: Mapping[str, Any]) -> Any:
        operands = {name: values[name] for name in self.dependencies}
        if any(hasattr(operand, "shape") for operand in operands.values()):
            sign, logarithm = self.formula.evaluate_logarithm(operands)
            return sign * np.exp(logarithm)
        try:
            value = evaluate_formula(self.formula, operands)
        except FormulaError:  # rounding has moved an operand out of its domain
            value = self.exact_value
        return float(value) if float in map(type, operands.values()) else value


class FormulaModel(Model):
    """It has no queries and no misconceptions of its own, and /solve does not offer it."""

    name = "formula"
    title = "This lesson's own"
    input_specs = ()
    default_skill = ""
    application = (
        "A real problem seldom fits a ready-made formula. You break it into small steps, "
        "and each one uses the results before it."
    )

    def __init__(
        self,
        inputs: Mapping[str, str],
        labels: StoryLabels,
        asked_values: AskedValues = (),
        *,
        formula_set: FormulaSet,
    ) -> None:
        self.formula_set = formula_set
        super().__init__(inputs, labels, asked_values)

    @override
    def create_reader(self) -> InputReader:
        return InputReader(self.inputs, self.formula_set.default_values)

    def read_inputs(self, reader: InputReader) -> dict[str, Number]:
        inputs = {name: reader.read_number(name) for name in self.formula_set.default_values}
        self._exact_values = self.formula_set.evaluate(inputs)
        self._types = {name: self._resolve_type(name) for name in self.formula_set.specs}
        return dict(inputs)

    def _resolve_type(self, name: str) -> QuantityType:
        """Return the type of the step `name`. Raises ModelInputError if its value does not fit."""
        quantity_type, value = infer_step_types(self.formula_set)[name], self._exact_values[name]
        is_fractional = quantity_type.is_exact and not value.is_integer()
        if is_fractional and not self.formula_set.specs[name].type:
            return QuantityType.REAL  # a varied input is not whole, as its default is
        if is_fractional or not quantity_type.contains(value):
            message = (
                f"{name} is {format_number(value)}, but should be "
                f"{_RANGE_DESCRIPTIONS[quantity_type]}. Correct its formula or the numbers. "
                'If the value is right, set its type: { formula = "…", type = "real" }.'
            )
            raise FormulaInputError(name, message)
        return quantity_type

    @classmethod
    @override
    def get_input_spec(cls, key: str) -> InputSpec:
        return InputSpec(key)

    def build_step_graph(self) -> StepGraph:
        return StepGraph(map(self._build_step, self.formula_set.formulas))

    def _build_step(self, name: str) -> Step:
        formula, label = self.formula_set.formulas[name], self._get_label(name)
        sources = _join_phrases([self._describe_name(each) for each in formula.variable_names])
        description = self._describe_name(name)
        return FormulaStep(
            name,
            label,
            formula.tree,
            formula=formula,
            exact_value=self._exact_values[name],
            question=f"What is {description}?",
            rule=f"Use {self.format_equation(name)}.",
            reason=f"You get {description} from {sources or 'the story'}.",
            description=description,
            quantity_type=self._types[name],
            aliases=tuple(dict.fromkeys((name.replace("_", " "), label.lower()))),
        )

    def _get_label(self, name: str) -> str:
        spec = self.formula_set.specs.get(name)
        return (spec.label.strip() if spec else "") or name.replace("_", " ")

    def _describe_name(self, name: str) -> str:
        return f"“{self._get_label(name)}”" if name in self.formula_set.specs else name

    def format_equation(self, name: str) -> str:
        """Return the step `name` in symbols, such as `posterior = p ÷ total`."""
        return f"{name} = {FormulaPrinter(str).doprint(self.formula_set.formulas[name].tree)}"

    @override
    def format_expression(self, step: Step, values: Mapping[str, Number]) -> str:
        printer = FormulaPrinter(lambda name: format_number(values[name]))
        return str(printer.doprint(step.expression))

    def enumerate_misconceptions(self, name: str) -> Iterator[MisconceptionValue]:
        yield from ()

    @override
    def evaluate_with_substitutions(self, name: str, substitutions: Mapping[str, float]) -> float:
        exact = {key: Fraction(str(value)) for key, value in substitutions.items()}
        inputs = {key: exact.get(key, self._exact_values[key]) for key in self.input_values}
        try:
            return float(self.formula_set.evaluate(inputs, exact)[name])
        except FormulaInputError:
            return math.nan

    def get_result_names(self) -> tuple[str, ...]:
        """Return the steps that no other step uses, the last first."""
        formulas = self.formula_set.formulas
        used_names = {name for formula in formulas.values() for name in formula.variable_names}
        return tuple(name for name in reversed(formulas) if name not in used_names)

    def to_json(self) -> dict[str, object]:
        return dict(self.float_values)

    def build_result_table(self) -> Table:
        rows = (
            (self.get_label(name)[:_MAX_CELL_LENGTH], format_number(self.get_value(name)))
            for name in self.steps
        )
        return [("Step", "Value"), *rows]

    def build_chart(self, name: str) -> ChartSpec:
        """Return a bar for `name`, and for the latest steps of its type that lead to it."""
        steps = self.step_graph.get_steps_for(name)
        names = [step.name for step in steps if step.quantity_type is self._types[name]]
        names = names[-_MAX_BAR_COUNT:]
        return ValueBarsSpec(
            tuple(self.get_label(each)[:_MAX_CELL_LENGTH] for each in names),
            tuple(self.float_values[each] for each in names),
            tuple(format_number(self.get_value(each)) for each in names),
            f"{self.get_label(name)} comes to {format_number(self.get_value(name))}.",
            highlighted_index=len(names) - 1,
        )

    def get_term_descriptions(self) -> dict[str, str]:
        return {}

    def describe_method(self) -> str:
        return self.describe_method_for(self.get_result_names()[0])

    @override
    def describe_method_for(self, name: str) -> str:
        *earlier_steps, last_step = self.step_graph.get_steps_for(name)
        if not earlier_steps:
            return f"One calculation gives {last_step.description}. Which numbers does it need?"
        earlier = _join_phrases([step.description for step in earlier_steps[-_MAX_BAR_COUNT:]])
        return f"Before {last_step.description}, work out {earlier}."

    def describe_inputs(self) -> dict[str, str]:
        return {name: f"the story's value for “{self._get_label(name)}”" for name in self.inputs}

    def list_formulas(self, name: str) -> tuple[Formula, ...]:
        steps = self.step_graph.get_steps_for(name)[-_MAX_FORMULA_COUNT:]
        return tuple(
            Formula(
                textwrap.fill(
                    self.format_equation(step.name), MAX_LINE_LENGTH, subsequent_indent="  "
                ),
                tuple(
                    (each, self.describe_value(each))
                    for each in (step.name, *step.dependencies)
                    if self._has_legend(each)
                ),
            )
            for step in steps
        )

    def _has_legend(self, name: str) -> bool:
        """A step with no label would only repeat its name."""
        return name in self.inputs or bool(self.formula_set.specs[name].label)

    def list_restatements(self, name: str) -> tuple[str, ...]:
        step = self.steps[name]
        first_step = self.step_graph.get_steps_for(name)[0]
        return (
            f"Forget the rest for now. Start with {first_step.description}.",
            step.reason,
            "Write down each number of the story, with what it stands for. Which go together?",
        )

    @override
    def is_probability_input(self, name: str) -> bool:
        return 0 < self.formula_set.default_values.get(name, 0) < 1

    @override
    def replace_given_values(self, values: Mapping[str, Fraction]) -> Self:
        inputs = {**self.inputs, **self._serialize_given_values(values)}
        return type(self)(inputs, self.labels, formula_set=self.formula_set)


def _join_phrases(phrases: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))
