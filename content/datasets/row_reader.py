"""Reading a table's data rows, and skipping the totals, notes and repeated headers among them."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import batched

from content.datasets.cell_values import (
    MISSING_MARKERS,
    make_comparison_key,
    normalize_cell,
    parse_cell_readings,
)
from content.datasets.dialect_detection import Dialect, Row, build_unclosed_quote_error, iter_rows
from content.datasets.raw_table import RawColumn, RawTable, SkipReason
from content.errors import ContentError

MAX_ROWS = 1_000_000
MAX_CELLS = 10_000_000

_BATCH_SIZE = 1024
_TOTAL_WORD = re.compile(
    r"((grand |sub-? ?)?totals?|sum|summe|gesamt|totaal|totale|итого):?", re.IGNORECASE
)
_TOTAL_PHRASE = re.compile(rf"{_TOTAL_WORD.pattern}|(.* )?(sub)?totals?\b.*", re.IGNORECASE)
_STATISTIC_WORD = re.compile(r"(average|mean|median|count|min|max|all|overall):?", re.IGNORECASE)
_NOTE_LABEL = re.compile(r"[^\d:]+:( |$)")
# A cell of the row under the header that only gives units or draws a horizontal rule.
_UNIT_OR_RULE = re.compile(
    r"|[-=]+|\[\D*\]|\(\D*\)|[%$€£]|°[cf]|y(es)?/no?|years|days|hours|minutes"
    r"|[mkµμ]?g(/[md]?l)?|[mck]m|ml|mmhg|mmol/l",
    re.IGNORECASE,
)
_EMPTY_SUMMARY_CELLS = MISSING_MARKERS | {"-"}


def read_table(
    text: str, dialect: Dialect, column_names: Mapping[int, str], file_name: str
) -> RawTable:
    """Return the data rows of `text`, with the columns whose indexes are in `column_names`."""
    reader = _RowReader(text, dialect, file_name)
    table = _encode_rows(reader, column_names)
    # Whether a row is data can depend on every other row, so skipping one takes a second pass.
    if skipped_lines := _find_non_data_lines(reader.candidate_non_data_rows, table):
        del table  # reduces peak memory
        reader = _RowReader(text, dialect, file_name, skipped_lines)
        table = _encode_rows(reader, column_names)
    return table


def build_size_limit_error(file_name: str) -> ContentError:
    return ContentError(
        f"{file_name} has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells. "
        "Keep a sample of the rows, or only the columns that the lesson uses."
    )


class _RowReader:
    """Iterates over the rows below the header, padded to its width.

    It skips repeated headers, comments and units. A row that resembles a total or a note is
    yielded, and also added to `candidate_non_data_rows`.
    """

    def __init__(
        self, text: str, dialect: Dialect, file_name: str, total_or_note_lines: Iterable[int] = ()
    ) -> None:
        self.candidate_non_data_rows: list[Row] = []
        self._text = text
        self.delimiter, self._header = dialect
        self.file_name = file_name
        self.skipped_lines = dict.fromkeys(total_or_note_lines, SkipReason.TOTAL_OR_NOTE)
        self._header_keys = _make_row_keys(self._header.cells)
        self._named_width = 1 + max(index for index, cell in enumerate(self._header.cells) if cell)

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        header_line_number, header_cells = self._header
        width = len(header_cells)
        first_name = next(filter(None, header_cells)).casefold()
        is_past_units = False
        for line_number, cells in iter_rows(self._text, self.delimiter, self.file_name):
            if line_number < header_line_number:
                self.skipped_lines[line_number] = SkipReason.TITLE
            if line_number == header_line_number or line_number in self.skipped_lines:
                continue
            first_cell = cells[0] or next(filter(None, cells))
            # Concatenated files repeat the header, and its byte order mark.
            if first_cell.casefold().lstrip("\ufeff") == first_name:
                if _make_row_keys(cells) == self._header_keys:
                    self.skipped_lines[line_number] = SkipReason.REPEATED_HEADER
                    continue
            elif first_cell.startswith("# ") and _is_comment(first_cell, first_name):
                self.skipped_lines[line_number] = SkipReason.COMMENT
                continue
            row_text = self.delimiter.join(cells)
            if "\n" in row_text or "\r" in row_text:
                self._validate_multiline_row(line_number, row_text)
            if len(cells) > width:
                self._validate_long_row(line_number, cells)
            elif len(cells) < width:
                cells += [""] * (width - len(cells))
            if not is_past_units and all(map(_UNIT_OR_RULE.fullmatch, cells)):
                self.skipped_lines[line_number] = SkipReason.UNITS
                continue
            is_past_units = True
            if ("" in cells and _is_note(cells)) or (
                _is_summary_label(first_cell) and _has_only_numbers_after_label(cells)
            ):
                self.candidate_non_data_rows.append(Row(line_number, cells))
            yield line_number, cells

    def _validate_multiline_row(self, line_number: int, row_text: str) -> None:
        """Raise ContentError if every line of the row could be a complete row."""
        min_delimiter_count = len(self._header_keys) - 1
        lines = filter(None, row_text.splitlines())
        if all(line.count(self.delimiter) >= min_delimiter_count for line in lines):
            raise build_unclosed_quote_error(self.file_name, line_number)

    def _validate_long_row(self, line_number: int, cells: Sequence[str]) -> None:
        """Raise ContentError if `cells` has a value beyond the last named column."""
        if any(cells[self._named_width :]):
            raise ContentError(
                f"{self.file_name}, line {line_number}: this row has "
                f"more cells than the {self._named_width} columns named on line "
                f"{self._header.line_number}. Put quotes round any value that holds "
                f"{self.delimiter!r}, or name the extra column."
            )


def _encode_rows(reader: _RowReader, column_names: Mapping[int, str]) -> RawTable:
    columns = {column_index: RawColumn(name) for column_index, name in column_names.items()}
    line_numbers = array("I")
    for batch in batched(reader, _BATCH_SIZE, strict=False):
        line_numbers.extend([line_number for line_number, _ in batch])
        if len(line_numbers) > MAX_ROWS or len(line_numbers) * len(columns) > MAX_CELLS:
            raise build_size_limit_error(reader.file_name)
        for column_index, column in columns.items():
            column.extend([cells[column_index] for _, cells in batch])
    return RawTable(reader.file_name, reader.delimiter, columns, line_numbers, reader.skipped_lines)


def _make_row_keys(cells: Iterable[str]) -> list[str]:
    return [make_comparison_key(cell) for cell in cells if cell]


def _is_comment(cell: str, column_name: str) -> bool:
    """Return whether `cell`, which starts with "# ", is not an id such as "# 12"."""
    return not (column_name.startswith("#") or cell[2].isdigit())


def _is_note(cells: Sequence[str]) -> bool:
    """Return whether `cells` has only one non-numeric cell, or a label such as "Source:" first."""
    first_cell, *other_cells = filter(None, cells)
    if other_cells:
        return _NOTE_LABEL.match(first_cell) is not None
    return not parse_cell_readings(normalize_cell(first_cell))


@lru_cache(maxsize=256)
def _is_summary_label(cell: str) -> bool:
    return bool(_TOTAL_PHRASE.fullmatch(cell) or _STATISTIC_WORD.fullmatch(cell))


def _has_only_numbers_after_label(cells: Sequence[str]) -> bool:
    _, *other_cells = filter(None, cells)
    return all(
        parse_cell_readings(normalize_cell(cell))
        or make_comparison_key(cell) in _EMPTY_SUMMARY_CELLS
        for cell in other_cells
    )


def _find_non_data_lines(candidates: Sequence[Row], table: RawTable) -> set[int]:
    """Return the line numbers of the `candidates` that are totals or notes.

    A candidate's label is its first non-empty cell. Raises ContentError if a row is ambiguous.
    """
    columns, line_numbers = table.columns, table.line_numbers
    candidate_lines = {row.line_number for row in candidates}
    last_data_line = next((n for n in reversed(line_numbers) if n not in candidate_lines), 0)
    labels = [next(pair for pair in enumerate(row.cells) if pair[1]) for row in candidates]
    label_counts = Counter(labels)
    label_indexes = columns.keys() & {column_index for column_index, _ in labels}
    row_counts = {index: columns[index].count_rows_by_code() for index in label_indexes}

    def is_data(row: Row, column_index: int, label: str) -> bool:
        if column_index not in columns:
            return False
        codes_by_cell = columns[column_index].codes_by_cell
        label_count = label_counts[column_index, label]
        if row_counts[column_index][codes_by_cell[label]] > label_count:
            return True  # an ordinary row has the same value
        is_among_data = row.line_number < last_data_line
        is_complete = all(row.cells[index] for index in columns)
        # "Total knee replacement" is a value if it recurs, but "Total" recurs on every page.
        is_recurring = label_count > 1 and not _TOTAL_WORD.fullmatch(label)
        if not _TOTAL_PHRASE.fullmatch(label):
            is_id = len(codes_by_cell) == len(line_numbers) and not label.startswith("#")
            return is_recurring or len(columns) == 1 or (is_among_data and (is_complete or is_id))
        if is_recurring and is_complete:
            return True
        if is_among_data and is_complete and not label.casefold().startswith("sub"):
            raise ContentError(
                f"{table.file_name}, line {row.line_number}: “{label}” could be a value or a row "
                "of totals. Delete the rows of totals, or give the value another name."
            )
        return False

    rows = zip(candidates, labels, strict=True)
    return {row.line_number for row, label in rows if not is_data(row, *label)}
