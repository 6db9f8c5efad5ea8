"""What one exercise declares about the columns of its dataset."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from content.datasets.cell_values import make_comparison_key

type ValuesByColumn = Mapping[str, Sequence[str]]


@dataclass(frozen=True, kw_only=True)
class ColumnRules:
    """The keys of `[exercise.data]` that decide how cells are read. Values are text."""

    split_conditions: ValuesByColumn = frozendict()  # `hypothesis` and `evidence`
    filter_conditions: ValuesByColumn = frozendict()  # `where` and `vary`
    extra_columns: Sequence[str] = ()
    weight_column: str | None = None
    is_unweighted: bool = False  # `weight = false`
    missing: Sequence[str] | None = None
    values: ValuesByColumn = frozendict()

    def list_counted_columns(self) -> list[str]:
        """Return the columns that a condition applies to."""
        return [*self.split_conditions, *self.filter_conditions]

    def list_visible_columns(self) -> list[str]:
        """Return the only columns that learners may see."""
        weight_columns = [self.weight_column] if self.weight_column else []
        return [*self.list_counted_columns(), *weight_columns, *self.extra_columns]

    def is_counted_column(self, column_name: str) -> bool:
        return _contains_name(self.list_counted_columns(), column_name)

    def is_split_column(self, column_name: str) -> bool:
        return _contains_name(self.split_conditions, column_name)

    def is_visible_column(self, column_name: str) -> bool:
        return _contains_name(self.list_visible_columns(), column_name)

    def is_weight_column(self, column_name: str) -> bool:
        return self.weight_column is not None and _contains_name([self.weight_column], column_name)

    def list_conditions(self, column_name: str) -> list[str]:
        return _list_entries(column_name, self.split_conditions, self.filter_conditions)

    def list_declared_values(self, column_name: str) -> list[str]:
        return _list_entries(column_name, self.values)

    def list_real_values(self, column_name: str) -> list[str]:
        """Return the values that the exercise declares or selects, which cannot mean missing."""
        return self.list_declared_values(column_name) + self.list_conditions(column_name)

    def format_missing_key(self, labels: Iterable[str]) -> str:
        """Return the TOML line that adds `labels` to `missing`."""
        return f"missing = {_format_toml_list([*(self.missing or ()), *labels])}"

    def format_values_key(self, column_name: str, labels: Iterable[str]) -> str:
        """Return the TOML line that adds `labels` to the `values` of `column_name`."""
        key = make_comparison_key(column_name)
        table = {
            name: entries
            for name, entries in self.values.items()
            if make_comparison_key(name) != key
        }
        table[column_name] = [*self.list_declared_values(column_name), *labels]
        entries = (
            f"{_format_toml_key(name)} = {_format_toml_list(values)}"
            for name, values in table.items()
        )
        return f"values = {{ {', '.join(entries)} }}"


def format_toml_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _format_toml_key(name: str) -> str:
    return name if name.isascii() and name.isidentifier() else format_toml_string(name)


def _format_toml_list(values: Iterable[str]) -> str:
    return f"[{', '.join(map(format_toml_string, dict.fromkeys(values)))}]"


def _contains_name(names: Iterable[str], name: str) -> bool:
    return make_comparison_key(name) in map(make_comparison_key, names)


def _list_entries(column_name: str, *tables: ValuesByColumn) -> list[str]:
    key = make_comparison_key(column_name)
    return [
        entry
        for table in tables
        for name, entries in table.items()
        if make_comparison_key(name) == key
        for entry in entries
    ]
