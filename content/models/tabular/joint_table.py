"""A table of any size, whose cells are counts or joint probabilities."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain

from content.chart_specs import ChartSpec, ValueBarsSpec
from content.errors import ModelInputError
from content.expressions import add
from content.models.base import MisconceptionValue, Model, build_unknown_override_error
from content.models.formulas import Formula
from content.models.inputs import InputReader, InputSpec, is_total_near_one, make_slug
from content.models.restatements import list_step_restatements
from content.models.steps import Step, StepGraph
from content.models.variables import JointVariable, Role, Variable
from content.number_formatting import Figure, Number, format_number, format_percent
from content.quantity_types import QuantityType
from content.tables import Table

_CELL_NAME = re.compile(r"cell_([1-9]\d?)_([1-9]\d?)")


class JointTableModel(Model):
    """Gives a table's totals. A question such as P(column1|row2) is asked of its variable.

    `cell_2_1` is in row 2 and column 1, whose totals are `total_row2` and `total_column1`.
    """

    name = "table"
    title = "A larger table"
    default_skill = "counts"
    application = (
        "Surveys are reported in tables like this, with a row for each group and a column for each "
        "answer. Many a misleading headline divides by the row where it needed the column."
    )
    input_specs = (
        InputSpec(
            "cells",
            "Give the counts or chances row by row, with ; between rows and no totals.",
            "30, 12, 8; 10, 25, 15",
            is_list=True,
            has_rows=True,
        ),
    )

    def read_inputs(self, reader: InputReader) -> dict[str, Number]:
        rows = reader.read_rows("cells")
        if len(rows) < 2 or len(rows[0]) < 2:
            message = "cells needs at least 2 rows of 2 values, as in 30,12;10,25."
            raise ModelInputError("cells", message)
        cells = list(chain.from_iterable(rows))
        self._quantity_type = _classify_cells(cells)
        self._rows = _get_line_names("names", self.labels.names, "row", len(rows))
        self._columns = _get_line_names("columns", self.labels.columns, "column", len(rows[0]))
        self._cell_names = _build_cell_names(len(rows), len(rows[0]))
        return dict(zip(chain.from_iterable(self._cell_names), cells, strict=True))

    def build_step_graph(self) -> StepGraph:
        return _build_step_graph(self._rows, self._columns, self._quantity_type)

    def enumerate_misconceptions(self, name: str) -> Iterator[MisconceptionValue]:
        yield from ()

    def get_variable(self, role: Role) -> Variable:
        if role is not Role.POSTERIOR:
            return super().get_variable(role)
        return JointVariable(self._rows, self._columns, self._cell_names, self._quantity_type)

    def get_result_names(self) -> tuple[str, ...]:
        return tuple(self.steps)

    def _get_totals(self, axis: str) -> list[Number]:
        return [self.values[name] for name in self.steps if name.startswith(f"total_{axis}")]

    def to_json(self) -> dict[str, object]:
        return {
            "names": self._rows,
            "columns": self._columns,
            "row_totals": list(map(float, self._get_totals("row"))),
            "column_totals": list(map(float, self._get_totals("column"))),
            "total": self.float_values["total"],
        }

    def _get_headers(self) -> Sequence[str]:
        return self.labels.columns or [name.replace("column", "col") for name in self._columns]

    def build_input_table(self) -> Table:
        rows = (
            (label, *(format_number(self.input_values[name]) for name in names))
            for label, names in zip(self._rows, self._cell_names, strict=True)
        )
        return [("", *self._get_headers()), *rows]

    def build_result_table(self) -> Table:
        rows = zip(self._rows, self._cell_names, self._get_totals("row"), strict=True)
        shares = (
            (label, *(format_percent(self.values[name] / total) for name in names))
            for label, names, total in rows
            if total
        )
        return [("Within", *self._get_headers()), *shares]

    def build_chart(self, name: str) -> ChartSpec:
        axis = "column" if name.startswith("total_column") else "row"
        totals = self._get_totals(axis)
        return ValueBarsSpec(
            self._rows if axis == "row" else self._columns,
            tuple(map(float, totals)),
            tuple(format_number(Figure(total)) for total in totals),
            f"The total of each {axis}.",
            title=f"{axis.capitalize()} totals",
        )

    def get_term_descriptions(self) -> dict[str, str]:
        return {
            "conditional probability": "a cell's share of its own row, or of its own column",
            "complement": "all the other cells of the same row or column",
        }

    def describe_method(self) -> str:
        return "Find the cells that the question is about. A share is out of what you already know."

    def describe_inputs(self) -> dict[str, str]:
        return {
            name: f"the cell for “{row}” and “{column}”"
            for row, names in zip(self._rows, self._cell_names, strict=True)
            for column, name in zip(self._columns, names, strict=True)
        }

    def list_formulas(self, name: str) -> tuple[Formula, ...]:
        legend = (("total", self.describe_value(name)), ("Σ", "add up each of its cells"))
        return (Formula("total = Σ cell", legend),)

    def list_restatements(self, name: str) -> tuple[str, ...]:
        return list_step_restatements(self, name)

    def get_given_values(self) -> dict[str, Number]:
        return dict(self.input_values)

    def _serialize_given_values(self, values: Mapping[str, Fraction]) -> dict[str, str]:
        cells = {
            name: str(Fraction(value)) for name, value in (self.input_values | {**values}).items()
        }
        return {
            "cells": ";".join(",".join(map(cells.__getitem__, row)) for row in self._cell_names)
        }

    def is_probability_input(self, name: str) -> bool:
        return self._quantity_type is QuantityType.PROBABILITY

    @classmethod
    def get_input_spec(cls, key: str) -> InputSpec:
        if _CELL_NAME.fullmatch(key):
            return InputSpec(key, is_list_entry=True)
        return super().get_input_spec(key)

    @classmethod
    def apply_overrides(
        cls, inputs: Mapping[str, str], overrides: Mapping[str, str], names: Sequence[str]
    ) -> dict[str, str]:
        text = overrides.get("cells", inputs.get("cells", ""))
        rows = [
            {f"cell_{row}_{column}": cell for column, cell in enumerate(line.split(","), 1)}
            for row, line in enumerate(text.split(";"), 1)
        ]
        known_keys = ["cells", *chain.from_iterable(rows)]
        for key in overrides:
            if key not in known_keys:
                raise build_unknown_override_error(key, known_keys)
        lines = (",".join(overrides.get(name, cell) for name, cell in row.items()) for row in rows)
        return {**inputs, "cells": ";".join(lines)}


def _classify_cells(cells: Sequence[Fraction]) -> QuantityType:
    """Return the type of `cells`. Raises ModelInputError if they cannot be a table's."""
    total = sum(cells)
    if min(cells) < 0 or not total:
        raise ModelInputError("cells", "cells cannot be negative, and one must be above 0.")
    if all(cell.is_integer() for cell in cells):
        return QuantityType.COUNT
    if max(cells) <= 1 and not is_total_near_one(cells):
        message = (
            f"Chances in cells must add up to 1 over the whole table, not {format_number(total)}. "
            "Leave out any totals. If each row adds up to 1, multiply it by that row's chance."
        )
        raise ModelInputError("cells", message)
    return QuantityType.PROBABILITY if total == 1 else QuantityType.REAL


def _get_line_names(key: str, labels: tuple[str, ...], axis: str, count: int) -> tuple[str, ...]:
    names = labels or tuple(f"{axis} {number}" for number in range(1, count + 1))
    if len(names) != count or len(set(map(make_slug, names)) - {""}) != count:
        raise ModelInputError(key, f"{key} needs {count} different names, one for each {axis}.")
    return names


def _build_cell_names(row_count: int, column_count: int) -> tuple[tuple[str, ...], ...]:
    return tuple(
        tuple(f"cell_{row}_{column}" for column in range(1, column_count + 1))
        for row in range(1, row_count + 1)
    )


@lru_cache(maxsize=256)
def _build_step_graph(
    rows: tuple[str, ...], columns: tuple[str, ...], quantity_type: QuantityType
) -> StepGraph:
    cells = _build_cell_names(len(rows), len(columns))
    axes = (("row", rows, cells), ("column", columns, tuple(zip(*cells, strict=True))))
    steps = [
        Step(
            f"total_{axis}{number}",
            f"Total for {label}",
            add(*names),
            question=f"What is the total for “{label}”?",
            rule=f"Add up the cells of that {axis}.",
            reason=f"“{label}” is split over those cells. No case is in two of them, so we add.",
            description=f"the total for “{label}”",
            quantity_type=quantity_type,
        )
        for axis, labels, lines in axes
        for number, (label, names) in enumerate(zip(labels, lines, strict=True), 1)
    ]
    total = Step(
        "total",
        "Whole table",
        add(*(step.name for step in steps[: len(rows)])),
        question="What is the total of the whole table?",
        rule="Add up the totals of the rows.",
        reason="Each case is in exactly one row, so adding the rows counts it once.",
        description="the total of the whole table",
        quantity_type=quantity_type,
    )
    return StepGraph([*steps, total])
