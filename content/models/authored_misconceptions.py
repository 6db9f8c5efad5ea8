"""A lesson's own `misconceptions`: each is a formula that replaces one value of any model."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from content.errors import ContentError
from content.grammar.formulas import ParsedFormula
from content.models.authored_formulas import evaluate_formula, parse_authored_formula
from content.number_formatting import Number
from content.slow_work import WorkLimitError

if TYPE_CHECKING:
    from content.models.base import MisconceptionValue, Model

# Stands for the correct value in a formula, which cannot name a query.
_CORRECT_VALUE_NAME = "answer"


class AuthoredMisconception(NamedTuple):
    """The value `value_name`, wrongly computed as `formula`."""

    id: str
    value_name: str
    formula: str

    def parse(self, model: Model) -> ParsedFormula:
        """Raises FormulaError."""
        names = dict.fromkeys((*model.input_values, *model.steps, _CORRECT_VALUE_NAME))
        return parse_authored_formula(self.formula, [n for n in names if n.isidentifier()])

    def evaluate(self, model: Model, values: Mapping[str, Number] | None = None) -> Fraction:
        """Return the wrong value from `values`, by default the model's. Raises FormulaError."""
        formula = self.parse(model)
        get_value = model.get_value if values is None else values.__getitem__
        operands = {
            name: get_value(
                name if name in model.input_values or name in model.steps else self.value_name
            )
            for name in formula.variable_names
        }
        return evaluate_formula(formula, operands)


def enumerate_authored_values(model: Model, name: str) -> Iterator[MisconceptionValue]:
    """Yield the value `name` under each misconception about it, and then about an earlier step."""
    if not model.authored_misconceptions:
        return
    path_names = {name, *(step.name for step in model.step_graph.get_direct_steps_for(name))}
    for each in sorted(model.authored_misconceptions, key=lambda each: each.value_name != name):
        if each.value_name not in path_names:
            continue
        value = math.nan
        # A variant may lack a value, and a wrong parameter may be outside its distribution's range.
        with suppress(ContentError, ArithmeticError, ValueError, WorkLimitError):
            wrong_value = float(each.evaluate(model))
            value = (
                wrong_value
                if each.value_name == name
                else model.evaluate_with_substitutions(name, {each.value_name: wrong_value})
            )
        if math.isfinite(value):
            yield each.id, value
