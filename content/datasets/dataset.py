"""A loaded dataset, with the queries that exercises and the data lab run on it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from content.datasets.cell_values import make_comparison_key
from content.datasets.column import MAX_LEVELS, Column, RowMask
from content.datasets.csv_writer import convert_data_cell, encode_csv
from content.datasets.raw_table import SkipReason
from content.errors import ContentError

_CONDITION_CACHE_SIZE = 256


class DatasetSource(NamedTuple):
    """What only the lesson's author may see of a dataset's file."""

    skipped_lines: Mapping[int, SkipReason]  # by line number
    hidden_columns: Sequence[str]  # names only: their cells are not kept
    ambiguity: str | None  # an error message, if the author must settle how the file is counted


class Dataset:
    """An immutable table of the columns that one exercise lets learners see.

    Every mask that it returns is a new array, which the caller may modify. Column names match in
    any letter case and spacing. An unknown one raises ContentError.
    """

    def __init__(
        self,
        name: str,
        columns: Sequence[Column],
        source: DatasetSource,
        *,
        weight_column: str | None,
        weights: NDArray[np.int64] | None,
        synthetic: bool,
    ) -> None:
        self.name = name
        self.source = source
        self.synthetic = synthetic
        self.weight_column = weight_column
        self._weights = weights
        self.row_count = len(columns[0].codes)
        self.case_count = self.row_count if weights is None else int(weights.sum())
        self.columns = tuple(column.name for column in columns)
        self._columns_by_key = {make_comparison_key(column.name): column for column in columns}
        # Matching a condition is slow, but building a mask from its range of codes is not.
        self._get_matching_codes = lru_cache(_CONDITION_CACHE_SIZE)(self._find_matching_codes)

    def get_column_name(self, name: str) -> str:
        """Return the file's own spelling of the column `name`."""
        return self.get_column(name).name

    def get_levels(self, column_name: str) -> tuple[str, ...]:
        """Return the column's distinct values in display order, or () if it has over MAX_LEVELS."""
        return self.get_column(column_name).levels

    def get_non_missing_mask(self, column_name: str) -> RowMask:
        column = self.get_column(column_name)
        return column.build_mask(column.value_codes)

    def select(self, conditions: Mapping[str, str]) -> RowMask:
        """Return the rows that meet every condition: a value ("60+") or a comparison (">= 2.5").

        A missing value meets no condition. Raises ContentError if a condition is ambiguous, or
        if it matches no row by itself.
        """
        mask = np.ones(self.row_count, np.bool_)
        for column_name, condition in conditions.items():
            column = self.get_column(column_name)
            mask &= column.build_mask(self._get_matching_codes(column, condition))
        return mask

    def split(self, condition: Mapping[str, str]) -> tuple[RowMask, RowMask]:
        """Return the rows that meet one condition, and those that do not.

        A row with a missing value in that column is in neither.
        """
        (column_name,) = condition
        matching_rows = self.select(condition)
        return matching_rows, self.get_non_missing_mask(column_name) & ~matching_rows

    def count_cases(self, mask: RowMask) -> int:
        """Return the number of rows in `mask` or, in a frequency table, their total weight."""
        if self._weights is None:
            return int(np.count_nonzero(mask))
        return int(self._weights.sum(where=mask))

    def get_rows(self, mask: RowMask, limit: int) -> list[tuple[str, ...]]:
        """Return the first `limit` rows in `mask`. A missing value is an empty string."""
        columns = self._columns_by_key.values()
        return [
            tuple(column.get_label(int(column.codes[row_index])) for column in columns)
            for row_index in np.flatnonzero(mask)[:limit]
        ]

    def to_csv(self) -> bytes:
        """Return the normalized table as a CSV file that is safe to open in a spreadsheet."""
        cells_by_column = []
        for column in self._columns_by_key.values():
            labels = map(column.get_label, range(column.missing_code + 1))
            cells_by_code = [convert_data_cell(label) for label in labels]
            # The memoryview yields Python integers without copying the array.
            cells_by_column.append(map(cells_by_code.__getitem__, column.codes.data))
        return encode_csv(chain([self.columns], zip(*cells_by_column, strict=True)))

    def get_column(self, name: str) -> Column:
        if (column := self._columns_by_key.get(make_comparison_key(name))) is None:
            raise build_unknown_column_error(self.name, name, self.columns)
        return column

    def _find_matching_codes(self, column: Column, condition: str) -> range:
        codes = column.find_matching_codes(condition)
        if not codes:
            raise ContentError(
                f"{self.name}: no row has “{condition}” in column “{column.name}”. "
                f"{_describe_values(column)} Correct the condition, or the file."
            )
        return codes


def build_unknown_column_error(
    file_name: str, column_name: str, known_names: Iterable[str]
) -> ContentError:
    return ContentError(
        f"{file_name} has no column “{column_name}”. Its columns are {_format_values(known_names)}."
        " Use one of those, or correct the row of column names."
    )


def _describe_values(column: Column) -> str:
    codes = column.value_codes
    if not codes:
        return "That column is empty."
    if column.levels:
        return f"Its values are {_format_values(column.levels)}."
    if column.number_count == len(codes):
        return f"Its values run from {column.get_label(codes[0])} to {column.get_label(codes[-1])}."
    return f"Its values include {_format_values(map(column.get_label, codes[:MAX_LEVELS]))}."


def _format_values(values: Iterable[str]) -> str:
    return ", ".join(f"“{value[:60]}”" for value in values)
