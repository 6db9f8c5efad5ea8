"""Detecting a CSV file's delimiter and its header row, which may follow title rows."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from content.datasets.cell_values import make_comparison_key, normalize_cell, parse_cell_readings
from content.errors import ContentError

_DELIMITERS = "\t;|,"  # the comma is last, and so loses ties, because it also occurs within cells
_SAMPLE_ROW_COUNT = 80
_LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")
_DELIMITER_DECLARATION = re.compile(r'\s*"?sep=([^"\w\r\n])', re.IGNORECASE)  # Excel's "sep=;"


class Row(NamedTuple):
    """A row's stripped cells, with the number of the line on which it starts."""

    line_number: int
    cells: list[str]

    @property
    def filled_cell_count(self) -> int:
        return len(self.cells) - self.cells.count("")


class Dialect(NamedTuple):
    """How to read the table in one file."""

    delimiter: str
    header: Row


def iter_rows(text: str, delimiter: str, file_name: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the fields of a `Row` for each non-empty row. A plain tuple is faster to build."""
    lines = map(re.Match.group, _LINE.finditer(text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line_number = 1
    try:
        for raw_cells in reader:
            cells = list(map(str.strip, raw_cells))
            if any(cells):
                yield line_number, cells
            line_number = reader.line_num + 1
    except csv.Error:
        raise build_unclosed_quote_error(file_name, line_number) from None


def build_unclosed_quote_error(file_name: str, line_number: int) -> ContentError:
    return ContentError(
        f'{file_name}, line {line_number}: a cell runs on and on, as when a quote mark (") is '
        "never closed. Close the quote, or remove it."
    )


def detect_dialect(text: str, required_columns: Collection[str], file_name: str) -> Dialect:
    """Return the dialect that best fits the first rows. Raises ContentError if `text` has none."""
    declaration = _DELIMITER_DECLARATION.match(text)
    required_keys = set(map(make_comparison_key, required_columns))
    candidates = []
    for delimiter in declaration[1] if declaration else _DELIMITERS:
        rows = iter_rows(text, delimiter, file_name)
        sample: list[Row] = []
        # A wrong delimiter can leave a quote unclosed. A real one is reported when rows are read.
        with suppress(ContentError):
            for row in islice(rows, 1 if declaration else 0, _SAMPLE_ROW_COUNT):
                sample.append(Row(*row))
        if sample:
            header = _find_header(sample, required_keys)
            score = (
                _count_required_columns(header, required_keys),
                _count_split_rows(header, sample),
            )
            candidates.append((score, Dialect(delimiter, header)))
    if not candidates:
        raise ContentError(f"{file_name} holds no table. It needs column names, then rows of data.")
    _, dialect = max(candidates, key=lambda candidate: candidate[0])
    return dialect


def _count_required_columns(row: Row, required_keys: set[str]) -> int:
    if not required_keys:
        return 0
    return len(required_keys.intersection(map(make_comparison_key, row.cells)))


def _count_split_rows(header: Row, sample: Sequence[Row]) -> int:
    """Count the rows from `header` on that have several cells, or 0 if `header` has only one."""
    if header.filled_cell_count <= 1:
        return 0
    return sum(row.filled_cell_count > 1 for row in sample if row.line_number >= header.line_number)


def _find_header(sample: Sequence[Row], required_keys: set[str]) -> Row:
    """Return the row that names the most required columns, or else infer it from row widths."""
    best_match = max(
        sample, key=lambda row: (_count_required_columns(row, required_keys), row.filled_cell_count)
    )
    if _count_required_columns(best_match, required_keys):
        return best_match
    widths = [row.filled_cell_count for row in sample]
    if max(widths) == 1:
        return sample[0]
    [(typical_width, _)] = Counter(widths[len(widths) // 2 :]).most_common(1)
    wide_rows = [row for row in sample if _is_full_width(row, typical_width)]
    header = wide_rows[0]
    for index, row in enumerate(wide_rows[1:-1], start=1):
        if _is_data_row(row, wide_rows[index + 1 :]):
            break
        is_after_gap = row.line_number > header.line_number + 1
        if is_after_gap or row.filled_cell_count > header.filled_cell_count or _is_title(header):
            header = row
    return header


def _is_full_width(row: Row, typical_width: int) -> bool:
    # A leading column of row numbers often has no name.
    has_unnamed_index = typical_width > 1 and not row.cells[0]
    return row.filled_cell_count >= (typical_width - 1 if has_unnamed_index else typical_width)


def _is_title(row: Row) -> bool:
    """Return whether `row` is a comment, or contains a colon or a year."""
    return row.cells[0].startswith("# ") or any(re.search(r":|\d{4}", cell) for cell in row.cells)


def _is_data_row(row: Row, later_rows: Sequence[Row]) -> bool:
    """Return whether `row` contains a number, or a value that recurs in the same column."""
    return any(parse_cell_readings(normalize_cell(cell)) for cell in row.cells) or any(
        cell and cell == later_cell
        for later_row in later_rows
        if later_row.cells != row.cells
        for cell, later_cell in zip(row.cells, later_row.cells, strict=False)
    )
