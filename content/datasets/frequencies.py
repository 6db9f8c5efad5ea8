"""Frequency tables, in which one column gives the number of cases that each row stands for."""

import re
from collections.abc import Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from content.datasets.cell_values import (
    make_comparison_key,
    normalize_cell,
    parse_cell_number,
    parse_cell_readings,
)
from content.datasets.column import Column
from content.datasets.column_rules import ColumnRules, format_toml_string
from content.datasets.missing_values import LabelSet
from content.datasets.raw_table import RawColumn, RawTable
from content.errors import ContentError

MAX_WEIGHT = 10**12  # keeps the sum of a million rows within 64 bits

_CELL_SAMPLE_SIZE = 200
_MAX_COMBINATIONS_PER_ROW = 3  # a frequency table may omit the combinations that have no case
_FREQUENCY_NAME = re.compile(
    r"n|nobs|counts?|cnt|freq|frequenc(y|ies)|tally|how many\??|count of .*|count\(.*\)"
    r"|total|number|num|quantity|qty"
    r"|((n|no|num|number|count|total)\W?( ?of)? ?|#( ?of)? ?)?"
    r"(cases|people|persons|patients|respondents|participants|subjects|individuals|observations)"
    r"|anzahl|häufigkeit|effectifs?|fréquence|frecuencia|recuento|frequenza|aantal|частота"
)
_TOTAL_LABEL = re.compile(r"(.* )?(sub-?)?totals?|(all|total)( .*)?|\(all\)|overall|sum|gesamt")


def read_weights(column: Column, rules: ColumnRules) -> NDArray[np.int64]:
    """Return the frequency of each row, which is 0 if it is missing. Raises ContentError."""
    listed_labels = LabelSet(rules.missing or ())
    if unlisted := [label for label in column.source.missing_labels if label not in listed_labels]:
        raise ContentError(
            f"{column.format_location(column.missing_code)}: the frequency in column "
            f"“{column.name}” is missing. Write it, with 0 for no cases. To leave such rows out, "
            f"write {rules.format_missing_key(unlisted)}."
        )
    weights = []
    for code in column.value_codes:
        label = column.get_label(code)
        number = parse_cell_number(label)
        if number is None or "%" in label or not 0 <= number <= MAX_WEIGHT or number % 1:
            advice = "Write whole counts in it, or set weight to another column or to false."
            if number is None or number < 0:
                advice += f" To leave such rows out, write {rules.format_missing_key([label])}."
            raise ContentError(
                f"{column.format_location(code)}: “{label[:60]}” in column “{column.name}” is not "
                f"a number of cases. {advice}"
            )
        weights.append(int(number))
    row_weights: NDArray[np.int64] = np.array([*weights, 0], np.int64).take(column.codes)
    return row_weights


def find_frequency_ambiguity(table: RawTable, rules: ColumnRules) -> str | None:
    """Return an error message if `rules` may give a row the wrong number of cases."""
    if rules.weight_column:
        return _find_total_label(table, rules)
    if rules.is_unweighted or not (column := _find_frequency_column(table, rules)):
        return None
    return (
        f"{table.file_name}: column “{column.name}” may give the number of cases that each row "
        f"stands for. If so, write weight = {format_toml_string(column.name)} under "
        "[exercise.data]. If each row is one case, write weight = false."
    )


def _find_total_label(table: RawTable, rules: ColumnRules) -> str | None:
    """Find a row such as "yes,Total,47", which would count the cases of other rows again."""
    for column in table.columns.values():
        settled_labels = rules.list_real_values(column.name)
        if rules.is_split_column(column.name):
            settled_labels += rules.missing or ()
        for cell, code in column.codes_by_cell.items():
            if _TOTAL_LABEL.fullmatch(cell.casefold()) and cell not in LabelSet(settled_labels):
                return (
                    f"{table.format_location(column, code)}: “{cell[:60]}” in column "
                    f"“{column.name}” may be a total of other rows, whose cases would count twice. "
                    "Delete the rows of totals. If it is a real value, write "
                    f"{rules.format_values_key(column.name, [cell])}."
                )
    return None


def _find_frequency_column(table: RawTable, rules: ColumnRules) -> RawColumn | None:
    """Return a numeric column that is named like a frequency, or that fills a table's cells."""
    columns = list(table.columns.values())
    candidates = [
        column
        for column in columns
        if not rules.is_counted_column(column.name)
        and _can_hold_frequencies(column, is_last=column is columns[-1])
    ]
    for column in candidates:
        has_frequency_name = _FREQUENCY_NAME.fullmatch(make_comparison_key(column.name))
        if has_frequency_name and not any(map(_is_fractional, _sample_cells(column))):
            return column
    if not candidates:
        return None

    def rank_factor(column: RawColumn) -> tuple[int, int]:
        level_count = len(column.codes_by_cell)
        if column in candidates:
            return 2, level_count  # last, so that it is a factor only if the rows still repeat
        # A town precedes its region, which then adds no combinations.
        return 0 if rules.is_split_column(column.name) else 1, -level_count

    factors = sorted(columns, key=rank_factor)
    if used_factors := _find_table_factors(factors, len(table.line_numbers)):
        return next((column for column in candidates if column not in used_factors), None)
    return None


def _sample_cells(column: RawColumn) -> list[str]:
    return [normalize_cell(cell) for cell in islice(column.codes_by_cell, _CELL_SAMPLE_SIZE)]


def _is_fractional(cell: str) -> bool:
    """Return whether `cell` is a number that is not whole under any decimal mark."""
    numbers = [parse_cell_number(numeral) for numeral in parse_cell_readings(cell).values()]
    return bool(numbers) and all(number and number != number.to_integral() for number in numbers)


def _can_hold_frequencies(column: RawColumn, *, is_last: bool) -> bool:
    """Return whether `column` is mainly numbers, other than all 1s or consecutive row numbers."""
    cells = _sample_cells(column)
    numerals = [cell for cell in cells if parse_cell_readings(cell)]
    if 2 * len(numerals) < len(cells) or numerals == ["1"]:
        return False
    is_unique = len(column.codes_by_cell) == len(column.codes)
    if is_last or not is_unique:
        return True
    first = parse_cell_number(cells[0])
    return first is None or any(
        parse_cell_number(cell) != first + index for index, cell in enumerate(cells)
    )


def _find_table_factors(columns: Sequence[RawColumn], row_count: int) -> list[RawColumn]:
    """Return the first of `columns` if the rows list most combinations of their values, once each.

    Rows that are single cases repeat a combination long before they cover most of them.
    """
    group_codes, group_count, combination_count = np.zeros(row_count, np.int64), 1, 1
    factors = []
    for column in columns:
        level_count = len(column.codes_by_cell)
        if 2 * level_count > row_count + 1:
            continue  # an id, a measurement or a remark
        pairs, group_codes = np.unique(
            group_codes * level_count + np.asarray(column.codes), return_inverse=True
        )
        if len(pairs) == group_count:
            continue
        factors.append(column)
        combination_count *= level_count
        if combination_count > _MAX_COMBINATIONS_PER_ROW * row_count:
            break
        if (group_count := len(pairs)) == row_count:
            return factors
    return []
