"""A lesson's `formulas`, parsed once and shared by all the variants of their problem."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Literal

from msgspec import Struct

from content.errors import ModelInputError
from content.grammar.formulas import MAX_FORMULA_LENGTH, FormulaError, ParsedFormula
from content.models.authored.sample_points import iter_sample_inputs
from content.models.authored_formulas import evaluate_formula, parse_authored_formula
from content.models.inputs import InputReader

FORMULAS_KEY = "formulas"
MAX_INPUT_COUNT = 20
MAX_STEP_COUNT = 20

_NAME = re.compile(r"[a-z][a-z0-9_]{0,29}")
_NAME_IN_FORMULA = re.compile(r"(?:[0-9.]+(?:[eE][-+]?[0-9]+)?)|(?P<name>[A-Za-z]\w*)")
_MAX_LABEL_LENGTH = 60

type Values = dict[str, Fraction]


class StepSpec(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry of `formulas` in its long form. The fields are lesson keys."""

    formula: str
    type: Literal["probability", "count", "odds", "positive", "real", "money"] | None = None
    label: str = ""


class FormulaInputError(ModelInputError):
    """The step `name` is malformed, or has no valid value."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(f"{FORMULAS_KEY}.{name}", message)


class FormulaSet:
    """Named formulas over the keys of `default_inputs`. Raises ModelInputError."""

    def __init__(
        self, entries: Mapping[str, str | StepSpec], default_inputs: Mapping[str, str]
    ) -> None:
        self.specs = {
            name: StepSpec(entry) if isinstance(entry, str) else entry
            for name, entry in entries.items()
        }
        _validate_names(self.specs, default_inputs)
        reader = InputReader(default_inputs, default_inputs)
        self.default_values = {name: reader.read_number(name) for name in default_inputs}
        self.formulas: dict[str, ParsedFormula] = {}
        for name in self.specs:
            self.formulas[name] = self._parse_step(name)

    def _parse_step(self, name: str) -> ParsedFormula:
        spec = self.specs[name]
        if len(spec.label) > _MAX_LABEL_LENGTH or not set(spec.label).isdisjoint("{}\n"):
            message = f"use at most {_MAX_LABEL_LENGTH} characters, on one line, with no braces."
            raise FormulaInputError(f"{name}.label", message)
        defined_names = [*self.default_values, *self.formulas]
        later_names = [each for each in self.specs if each not in self.formulas]
        try:
            formula = parse_authored_formula(spec.formula, defined_names, later_names)
        except FormulaError as error:
            raise FormulaInputError(name, str(error)) from None
        for used_name in formula.variable_names:
            if used_name == name:
                raise FormulaInputError(name, "it uses itself. Use inputs and earlier formulas.")
            if used_name in self.specs and used_name not in self.formulas:
                raise FormulaInputError(name, f"it uses {used_name}. Put that formula before it.")
        return formula

    def evaluate(
        self, inputs: Mapping[str, Fraction], substitutions: Mapping[str, Fraction] = frozendict()
    ) -> Values:
        """Return `inputs` and each step's value, or its entry in `substitutions`.

        Raises FormulaInputError for the first step that has no value.
        """
        values = dict(inputs)
        for name, formula in self.formulas.items():
            try:
                is_replaced = name in substitutions
                values[name] = (
                    substitutions[name] if is_replaced else evaluate_formula(formula, values)
                )
            except FormulaError as error:
                raise FormulaInputError(name, str(error)) from None
        return values

    def iter_sample_values(self, *, keeps_bounds: bool = False) -> Iterator[Values]:
        """Yield the result of `evaluate` at each of `iter_sample_inputs` where there is one."""
        for inputs in iter_sample_inputs(self.default_values, keeps_bounds=keeps_bounds):
            with suppress(FormulaInputError):
                yield self.evaluate(inputs)

    @cached_property
    def expanded_texts(self) -> dict[str, str]:
        """Each formula over the inputs alone. One that would be too long to type is omitted."""
        texts: dict[str, str] = {}

        def expand(match: re.Match[str]) -> str:
            if (text := texts.get((match["name"] or "").lower())) is None:
                return match[0]
            before, after = match.string[: match.start()], match.string[match.end() :]
            is_enclosed = before.rstrip()[-1:] in ("", "(") and after.lstrip()[:1] in ("", ")")
            return text if is_enclosed else f"({text})"

        for name, formula in self.formulas.items():
            if all(each in texts or each not in self.specs for each in formula.variable_names):
                text = _NAME_IN_FORMULA.sub(expand, " ".join(self.specs[name].formula.split()))
                if len(text) <= MAX_FORMULA_LENGTH:
                    texts[name] = text
        return texts


def _validate_names(specs: Mapping[str, StepSpec], inputs: Mapping[str, str]) -> None:
    if not specs:
        message = 'this key is missing. Write the steps, as in { posterior = "p/total" }.'
        raise ModelInputError(FORMULAS_KEY, message)
    if len(specs) > MAX_STEP_COUNT:
        raise ModelInputError(FORMULAS_KEY, f"keep it to {MAX_STEP_COUNT} entries.")
    if len(inputs) > MAX_INPUT_COUNT:
        key = list(inputs)[MAX_INPUT_COUNT]
        raise ModelInputError(key, f"a problem has at most {MAX_INPUT_COUNT} inputs.")
    for name in (*inputs, *specs):
        if not _NAME.fullmatch(name):
            message = "use up to 30 letters (a to z), digits and _, starting with a letter."
            raise (FormulaInputError if name in specs else ModelInputError)(name[:40], message)
        if name in inputs and name in specs:
            raise FormulaInputError(name, f"{name} is also in given. Rename one of them.")
