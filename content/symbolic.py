"""Symbolic answers. Two formulas are equivalent if they agree at fixed rational points."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice

from content.errors import ContentError
from content.grammar.formulas import FormulaError, ParsedFormula
from content.item import Item
from content.models.authored.formula_set import Values
from content.models.authored.model import FormulaModel
from content.models.authored_formulas import evaluate_formula
from content.models.authored_misconceptions import AuthoredMisconception

MIN_POINT_COUNT = 4
_MAX_POINT_COUNT = 10
_RELATIVE_TOLERANCE = Fraction(1, 10**18)  # irrational values are computed to 30 digits

# A formula's value at each point, or None where it has none.
type SampledValues = Sequence[Fraction | None]


class SymbolicKey:
    """The expected formula for the step `name` of `model`, and the author's wrong ones."""

    def __init__(self, model: FormulaModel, name: str) -> None:
        self._model, self._name = model, name
        self.variable_names = tuple(model.input_values)
        self.text = model.formula_set.expanded_texts.get(name, "")  # empty if it is too long
        self._points = list(islice(model.formula_set.iter_sample_values(), _MAX_POINT_COUNT))
        self.expected_values: SampledValues = [point[name] for point in self._points]

    def list_equations(self) -> list[str]:
        """Return each step in symbols, ending with the asked one."""
        steps = self._model.step_graph.get_steps_for(self._name)
        return [self._model.format_equation(step.name) for step in steps]

    def is_earlier_step(self, values: SampledValues) -> bool:
        steps = self._model.step_graph.get_steps_for(self._name)[:-1]
        return any(are_equivalent(values, [p[step.name] for p in self._points]) for step in steps)

    def sample_formula(self, formula: ParsedFormula) -> SampledValues:
        return [_try_evaluate(formula, point) for point in self._points]

    @cached_property
    def wrong_values(self) -> dict[str, SampledValues]:
        """The asked value under each misconception that affects it, by the misconception's id."""
        names = {step.name for step in self._model.step_graph.get_steps_for(self._name)}
        return {
            each.id: [self._evaluate_misconception(each, point) for point in self._points]
            for each in self._model.authored_misconceptions
            if each.value_name in names
        }

    def _evaluate_misconception(
        self, misconception: AuthoredMisconception, point: Values
    ) -> Fraction | None:
        inputs = {name: point[name] for name in self.variable_names}
        with suppress(ContentError):
            substitution = {misconception.value_name: misconception.evaluate(self._model, point)}
            return self._model.formula_set.evaluate(inputs, substitution)[self._name]
        return None


def supports_symbolic_answers(item: Item) -> bool:
    return item.model_class is FormulaModel


@lru_cache(maxsize=512)
def get_symbolic_key(item: Item, name: str) -> SymbolicKey:
    """Return the key of a symbolic part. It is the same for every variant."""
    model = item.build_model(item.default_inputs)
    assert isinstance(model, FormulaModel)
    return SymbolicKey(model, name)


def count_defined(values: SampledValues) -> int:
    return sum(value is not None for value in values)


def are_equivalent(values: SampledValues, other_values: SampledValues) -> bool:
    """Return whether both are defined at enough points, and agree at every such point."""
    pairs = [
        (first, second)
        for first, second in zip(values, other_values, strict=True)
        if first is not None and second is not None
    ]
    return len(pairs) >= MIN_POINT_COUNT and all(
        abs(first - second) <= _RELATIVE_TOLERANCE * abs(second) for first, second in pairs
    )


def _try_evaluate(formula: ParsedFormula, point: Values) -> Fraction | None:
    try:
        return evaluate_formula(formula, point)
    except FormulaError:
        return None
