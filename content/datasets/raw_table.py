"""A file's data rows as they are written, before normalization."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np


class SkipReason(Enum):
    """Why a row of the file is not data."""

    TITLE = auto()
    REPEATED_HEADER = auto()
    COMMENT = auto()
    UNITS = auto()
    TOTAL_OR_NOTE = auto()


class RawColumn:
    """A column's cells as they appear in the file, dictionary-encoded in order of appearance."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.codes_by_cell: dict[str, int] = {}
        self.codes = array("I")

    def extend(self, cells: Iterable[str]) -> None:
        codes_by_cell = self.codes_by_cell
        self.codes.extend([codes_by_cell.setdefault(cell, len(codes_by_cell)) for cell in cells])

    def count_rows_by_code(self) -> list[int]:
        row_counts: list[int] = np.bincount(self.codes).tolist()
        return row_counts


class RawTable(NamedTuple):
    """Every named column of a file, including those that learners may not see."""

    file_name: str
    delimiter: str
    columns: dict[int, RawColumn]  # by index in the header
    line_numbers: Sequence[int]  # of each row
    skipped_lines: Mapping[int, SkipReason]  # by line number

    def format_location(self, column: RawColumn, code: int) -> str:
        """Return the file name and the line number of the first row that has `code`."""
        return f"{self.file_name}, line {self.line_numbers[column.codes.index(code)]}"
