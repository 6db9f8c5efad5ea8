"""Converting raw cells to columns in which each value has one spelling."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import groupby, repeat

import numpy as np
from numpy.typing import NDArray

from content.datasets.cell_values import (
    FALSE_WORDS,
    TRUE_WORDS,
    is_genotype,
    make_comparison_key,
    normalize_cell,
    parse_cell_number,
    parse_cell_readings,
)
from content.datasets.column import Column, ColumnSource, ValueKey, make_value_key
from content.datasets.column_rules import ColumnRules
from content.datasets.missing_values import CellStatus, classify_markers
from content.datasets.raw_table import RawColumn, RawTable
from content.errors import ContentError


def normalize_columns(table: RawTable, rules: ColumnRules) -> list[Column]:
    """Return the columns of `table` that learners may see. Raises ContentError."""

    @cache
    def infer_file_marks() -> set[str]:
        cells_by_column = (column.codes_by_cell for column in table.columns.values())
        return set().union(*map(_infer_decimal_marks, cells_by_column))

    return [
        _normalize_column(table, column, rules, infer_file_marks)
        for column in table.columns.values()
        if rules.is_visible_column(column.name)
    ]


def _infer_decimal_marks(cells: Iterable[str]) -> set[str]:
    """Return each mark that some cell can use only as a decimal mark, as in "1,5" or "1.234,5"."""
    marked_cells = (normalize_cell(cell) for cell in cells if "." in cell or "," in cell)
    all_readings = map(parse_cell_readings, marked_cells)
    return {mark for readings in all_readings if len(readings) == 1 for mark in readings}


def _infer_marks_of_weights(column: RawColumn, delimiter: str) -> set[str]:
    """Return the decimal mark under which "1,200" or "1.200" is a whole number, if that is safe."""
    marks = {mark for mark in ".," if any(mark in cell for cell in column.codes_by_cell)}
    if delimiter == ",":
        return {"."} if marks == {","} else set()
    # "42.000" has decimal places if no other frequency is written without a mark.
    return {".", ","} - marks if any(map(str.isdigit, column.codes_by_cell)) else set()


def _normalize_column(
    table: RawTable,
    raw_column: RawColumn,
    rules: ColumnRules,
    infer_file_marks: Callable[[], set[str]],
) -> Column:
    name, row_counts = raw_column.name, raw_column.count_rows_by_code()
    is_weight = rules.is_weight_column(name)
    labels = _build_labels(table, raw_column, is_weight, infer_file_marks)
    real_values = rules.list_real_values(name)
    if is_weight:  # `missing = [99]` is about answers, and not about a frequency of 99
        real_values += filter(str.isdigit, labels)
    statuses = classify_markers(
        name, labels, row_counts, missing=rules.missing, real_values=real_values
    )
    raw_codes = np.asarray(raw_column.codes)
    empty_codes = [code for code in statuses if not labels[code]]
    missing_codes = [code for code in statuses if statuses[code] is CellStatus.MISSING]
    missing_labels = tuple(dict.fromkeys(labels[code] for code in missing_codes))
    for code in missing_codes:
        labels[code] = ""
    is_case_sensitive = _is_case_sensitive(labels, rules.list_declared_values(name))
    is_boolean = not is_case_sensitive and _is_boolean_column(labels, row_counts)
    keys = [make_value_key(label, is_boolean, is_case_sensitive) for label in labels]
    merged_labels, other_spellings, codes_by_raw_code = _merge_spellings(labels, keys, row_counts)
    source = ColumnSource(
        file_name=table.file_name,
        line_numbers=table.line_numbers,
        other_spellings=other_spellings,
        missing_labels=missing_labels,
        empty_rows=np.isin(raw_codes, empty_codes),
        ambiguous_locations={
            labels[code]: table.format_location(raw_column, code)
            for code, status in statuses.items()
            if status is CellStatus.AMBIGUOUS
        },
    )
    return Column(
        name,
        merged_labels,
        codes_by_raw_code.take(raw_codes),
        source,
        is_boolean=is_boolean,
        is_case_sensitive=is_case_sensitive,
    )


def _build_labels(
    table: RawTable, column: RawColumn, is_weight: bool, infer_file_marks: Callable[[], set[str]]
) -> list[str]:
    """Return a label for each distinct cell. A number's label is its plain numeral.

    A column whose own numbers do not determine its decimal mark uses the rest of the file's.
    Raises ContentError if a number is still ambiguous.
    """
    labels: list[str] = []
    decimal_marks = None
    for cell in column.codes_by_cell:
        label = _remove_text_escape(normalize_cell(cell))
        readings = parse_cell_readings(label)
        if len(set(readings.values())) == 1:
            label = readings.popitem()[1]
        elif readings:
            if decimal_marks is None:
                decimal_marks = _infer_decimal_marks(column.codes_by_cell) or (
                    _infer_marks_of_weights(column, table.delimiter)
                    if is_weight
                    else infer_file_marks()
                )
            # With no other evidence, "1.200" in a comma-separated file has a decimal point.
            has_default_mark = table.delimiter == "," and "," not in label and not is_weight
            if len(decimal_marks) > 1 or not (decimal_marks or has_default_mark):
                raise ContentError(
                    f"{table.format_location(column, len(labels))}: “{label}” in column "
                    f"“{column.name}” could mean {' or '.join(readings.values())}. Save the column "
                    "without thousands marks, or with other than three decimal places."
                )
            label = readings[min(decimal_marks, default=".")]
        labels.append(label)
    return labels


def _remove_text_escape(text: str) -> str:
    """Remove either notation that makes Excel keep a cell as text: ="40-59" or '40-59."""
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1]
    return text[1:] if text.startswith("'") and not text.endswith("'") else text


def _is_boolean_column(labels: Sequence[str], row_counts: Sequence[int]) -> bool:
    """Return whether every number is 0 or 1, and the other values are mainly yes or no."""
    boolean_count = other_count = 0
    words = set()
    for label, row_count in zip(labels, row_counts, strict=True):
        number = parse_cell_number(label)
        if number not in (None, 0, 1):
            return False
        key = make_comparison_key(label)
        if number is not None or key in TRUE_WORDS or key in FALSE_WORDS:
            boolean_count += row_count
            words.add(key)
        elif label:
            other_count += row_count
    return boolean_count > 2 * other_count or words >= {"yes", "no"}


def _is_case_sensitive(labels: Sequence[str], declared_values: Sequence[str]) -> bool:
    """Return whether letter case is what tells the column's values apart, as in a genotype."""
    if len(set(declared_values)) > len(set(map(str.casefold, declared_values))):
        return True
    return any(is_genotype(text) and not (text.islower() or text.isupper()) for text in labels)


def _merge_spellings(
    labels: Sequence[str], keys: Sequence[ValueKey], row_counts: Sequence[int]
) -> tuple[list[str], dict[int, list[str]], NDArray[np.unsignedinteger]]:
    """Return the sorted distinct values, their other spellings, and the code of each of `labels`.

    Each value takes its most frequent spelling.
    """
    raw_codes = sorted((code for code, label in enumerate(labels) if label), key=keys.__getitem__)
    merged_labels: list[str] = []
    other_spellings: dict[int, list[str]] = {}
    sorted_codes = array("I")
    for code, (_, group) in enumerate(groupby(raw_codes, keys.__getitem__)):
        equal_codes = list(group)
        sorted_codes.extend(repeat(code, len(equal_codes)))
        label = labels[max(equal_codes, key=row_counts.__getitem__)]
        merged_labels.append(label)
        if len(equal_codes) > 1:
            other_spellings[code] = sorted({labels[other] for other in equal_codes} - {label})
    missing_code = len(merged_labels)
    codes = np.full(len(labels), missing_code, np.min_scalar_type(missing_code))
    codes[raw_codes] = sorted_codes
    return merged_labels, other_spellings, codes
