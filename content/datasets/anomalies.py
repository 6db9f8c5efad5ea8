"""Detecting what makes a count ambiguous. Each message names the key or edit that settles it."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from content.datasets.cell_values import parse_cell_number
from content.datasets.column import Column
from content.datasets.column_rules import ColumnRules
from content.datasets.missing_values import LabelSet
from content.datasets.misspellings import find_misspelling

_MAX_EMPTY_SHARE = 0.5
_MIN_MERGED_SHARE = 0.25
_MIN_MERGED_RUN_LENGTH = 3
_EXTREME_VALUE_COUNT = 5  # at each end of a column's range
_MIN_SPIKE_ROW_COUNT = 3
_MAX_QUOTED_VALUE_COUNT = 10
# The numbers that statistics packages and instruments conventionally write for "no value".
_SENTINEL = re.compile(r"(-?(([789])\3+|9+[6-9]|9)(\.9+)?|-[178]|-32768|65535)(\.0+)?")


class _AmbiguousValue(NamedTuple):
    column: Column
    label: str
    location: str


def find_column_ambiguity(columns: Sequence[Column], rules: ColumnRules) -> str | None:
    """Return an error message about the first ambiguity in a counted column, or None."""
    columns = [column for column in columns if rules.is_counted_column(column.name)]
    # A `missing` list replaces the usual markers, so a suggested one repeats those in use.
    markers = [label for column in columns for label in column.source.missing_labels if label]
    values = [value for column in columns for value in _iter_ambiguous_values(column, rules)]
    if values:
        return _describe_ambiguous_values(values, markers, rules)
    for column in columns:
        if message := (
            _find_text_in_compared_column(column, markers, rules)
            or _find_anomalous_empty_cells(column, markers, rules)
            or find_misspelling(column, rules)
        ):
            return message
    return None


def _is_compared(column: Column, rules: ColumnRules) -> bool:
    return any(map(column.is_comparison, rules.list_conditions(column.name)))


def _iter_ambiguous_values(column: Column, rules: ColumnRules) -> Iterator[_AmbiguousValue]:
    """Yield each value that may mean missing, if leaving out its rows would change a count."""
    if not rules.is_split_column(column.name) and not _is_compared(column, rules):
        return
    for label, location in column.source.ambiguous_locations.items():
        yield _AmbiguousValue(column, label, location)
    if rules.missing is None or any(rules.missing):  # an empty list says that no value is a marker
        real_values = LabelSet(rules.list_real_values(column.name))
        for code in _iter_sentinel_codes(column):
            if (label := column.get_label(code)) not in real_values:
                yield _AmbiguousValue(column, label, column.format_location(code))


def _describe_ambiguous_values(
    values: Sequence[_AmbiguousValue], markers: Sequence[str], rules: ColumnRules
) -> str:
    (column, label, location), *others = values[:_MAX_QUOTED_VALUE_COUNT]
    message = f"{location}: “{label}” in column “{column.name}” may mean that the value is missing"
    if others:
        names = (f"“{other.label}” in “{other.column.name}”" for other in others)
        message += f", and so may {', '.join(names)}"
    missing_key = rules.format_missing_key([*markers, *(value.label for value in values)])
    if _is_compared(column, rules) and parse_cell_number(label) is None:
        return f"{message}. If so, write {missing_key} under [exercise.data]. If not, correct it."
    return (
        f"{message}. If so, write {missing_key} under [exercise.data]. If “{label}” is a real "
        f"value, write {rules.format_values_key(column.name, [label])}."
    )


def _iter_sentinel_codes(column: Column) -> Iterator[int]:
    """Yield the code of each number such as -999 that lies apart from the column's others."""
    number_codes = range(column.number_count)
    extreme_codes = {*number_codes[:_EXTREME_VALUE_COUNT], *number_codes[-_EXTREME_VALUE_COUNT:]}
    numbers = {code: _parse_number(column, code) for code in sorted(extreme_codes)}
    sentinel_codes = [code for code in numbers if _SENTINEL.fullmatch(column.get_label(code))]
    ordinary_codes = [code for code in numbers if code not in sentinel_codes]
    if len(column.value_codes) <= 2:  # a binary coding, such as -1 and 1
        yield from (code for code in sentinel_codes if abs(numbers[code]) > 100)
        return
    if not ordinary_codes:
        yield from sentinel_codes if len(sentinel_codes) < len(column.value_codes) else ()
        return
    row_counts = column.count_rows_by_code()
    lowest, highest = numbers[ordinary_codes[0]], numbers[ordinary_codes[-1]]
    for code in sentinel_codes:
        number = numbers[code]
        gap = max(lowest - number, number - highest)
        neighbour = ordinary_codes[0 if number < lowest else -1]
        is_spike = row_counts[code] >= max(_MIN_SPIKE_ROW_COUNT, 2 * row_counts[neighbour])
        max_gap = max(Decimal(1), (highest - lowest) / (5 if is_spike else 1))
        # One ordinary value gives no range for a small number to lie outside.
        is_comparable = lowest < highest or abs(number) > 10
        if (is_comparable and gap > max_gap) or number < 0 <= lowest:
            yield code


def _parse_number(column: Column, code: int) -> Decimal:
    """Return the value of a numeric `code`. In a boolean column, its label may be a word."""
    number = parse_cell_number(column.get_label(code))
    return Decimal(code) if number is None else number


def _find_text_in_compared_column(
    column: Column, markers: Sequence[str], rules: ColumnRules
) -> str | None:
    text_codes = range(column.number_count, column.missing_code)
    if not (text_codes and column.number_count and _is_compared(column, rules)):
        return None
    label = column.get_label(text_codes[0])
    return (
        f"{column.format_location(text_codes[0])}: “{label[:60]}” in column “{column.name}” is not "
        "a number. Correct it. If it means that the value is missing, write "
        f"{rules.format_missing_key([*markers, label])} under [exercise.data]."
    )


def _find_anomalous_empty_cells(
    column: Column, markers: Sequence[str], rules: ColumnRules
) -> str | None:
    """Find empty cells that may stand for "no", or for the label of a merged cell above them."""
    empty_rows = column.source.empty_rows
    empty_count = int(np.count_nonzero(empty_rows))
    if not empty_count or not column.value_codes or "" in (rules.missing or ()):
        return None
    if len(column.value_codes) == 1:
        advice = (
            f"If they mean “not {column.get_label(0)[:60]}”, write a value such as “no” in them."
        )
    elif empty_count >= _MAX_EMPTY_SHARE * len(empty_rows) or _has_merged_cells(column):
        advice = "If they are under merged cells, or mean “as above”, write the value in every row."
    else:
        return None
    line_number = column.source.line_numbers[int(np.argmax(empty_rows))]
    return (
        f"{column.source.file_name}, line {line_number}: column “{column.name}” is empty in "
        f"{empty_count:,} of {len(empty_rows):,} rows, which would be left out. {advice} If the "
        f"values are missing, write {rules.format_missing_key([*markers, ''])} under "
        "[exercise.data]."
    )


def _has_merged_cells(column: Column) -> bool:
    """Return whether empty cells come in runs, each under the first cell of a new label."""
    empty_rows = column.source.empty_rows
    if empty_rows[0]:
        return False
    filled_codes = column.codes[~empty_rows]
    is_above_empty = np.append(empty_rows[1:], False)[~empty_rows]
    repeats_previous = np.append(False, filled_codes[1:] == filled_codes[:-1])
    if (is_above_empty & repeats_previous).any():
        return False
    empty_count, run_count = np.count_nonzero(empty_rows), np.count_nonzero(is_above_empty)
    has_long_runs = empty_count >= _MIN_MERGED_RUN_LENGTH * run_count
    return bool(has_long_runs or empty_count >= _MIN_MERGED_SHARE * len(empty_rows))
