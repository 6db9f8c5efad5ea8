"""What an exercise counts from its dataset and what it leaves out, for the lesson's author."""

from collections.abc import Iterator, Sequence

lazy import numpy as np

from content.datasets.cross_tabulation import Conditions, CrossTabulation
from content.errors import ContentError
from content.item import Item
from content.models import DATASET_MODEL
from dialogs.html import format_count, truncate_text
lazy from content.datasets.column import Column, RowMask
lazy from content.datasets.dataset import Dataset
lazy from content.datasets.raw_table import SkipReason

_MAX_LISTED_ENTRIES = 20
_MAX_LISTED_NUMBERS = 6
_MAX_LABEL_LENGTH = 40


def describe_dataset_counts(item: Item) -> list[str]:
    """Return lines of plain text. There are none if `item` has no dataset that can be read."""
    try:
        table = item.cross_tabulation
        return list(_iter_report_lines(item, table)) if table else []
    except ContentError:
        return []  # validation reports the cause


def _iter_report_lines(item: Item, table: CrossTabulation) -> Iterator[str]:
    dataset, words = table.unvalidated_dataset, item.problem.words
    unit = f"weighted by {dataset.weight_column}" if dataset.weight_column else "one case each"
    yield f"{dataset.name} has {format_count(dataset.row_count, 'row')} of data, {unit}."
    yield from _describe_skipped_lines(dataset)
    hidden_columns = dataset.source.hidden_columns
    hidden_text = f" Hidden: {_join_entries(hidden_columns)}." if hidden_columns else ""
    yield f"Learners see the columns {', '.join(dataset.columns)}.{hidden_text}"
    splits = (
        (table.hypothesis, DATASET_MODEL.get_row_labels(words)),
        (table.evidence, DATASET_MODEL.get_column_labels(words)),
    )
    for group in table.groups:
        rows, exclusions = _select_counted_rows(table, group)
        conditions = ", ".join(_describe_condition(dataset, *entry) for entry in group.items())
        scope = f" for {conditions}" if group else ""
        yield f"Counted{scope}: {_format_size(dataset, rows)}"
        for condition, side_names in splits:
            column = dataset.get_column(*condition)
            for side_name, side in zip(side_names, dataset.split(condition), strict=False):
                values = _describe_values(dataset, column, rows & side)
                yield f"  {side_name}: {dataset.count_cases(rows & side):,}{values}"
        yield from (f"  Left out: {exclusion}" for exclusion in exclusions or ["none"])


def _describe_condition(dataset: Dataset, column_name: str, condition: str) -> str:
    column = dataset.get_column(column_name)
    if column.is_comparison(condition):
        return f"{column.name} {condition}"
    label = column.get_label(column.find_matching_codes(condition).start)
    return f"{column.name} {_quote_label(label)}"


def _describe_skipped_lines(dataset: Dataset) -> Iterator[str]:
    descriptions = {
        SkipReason.TITLE: "above the column names",
        SkipReason.REPEATED_HEADER: "the column names again",
        SkipReason.COMMENT: "a comment",
        SkipReason.UNITS: "units, or a rule",
        SkipReason.TOTAL_OR_NOTE: "a total or a note",
    }
    skipped_lines = sorted(dataset.source.skipped_lines.items())
    for reason, description in descriptions.items():
        if numbers := [str(number) for number, other in skipped_lines if other is reason]:
            noun = "line" if len(numbers) == 1 else "lines"
            yield f"Left out as not data: {noun} {_join_entries(numbers)} ({description})."


def _select_counted_rows(table: CrossTabulation, group: Conditions) -> tuple[RowMask, list[str]]:
    """Return the rows that are counted, and a description of the others, each under one reason."""
    dataset = table.unvalidated_dataset
    rows, exclusions = dataset.select({}), []
    for name, condition in group.items():
        _, other_rows = dataset.split({name: condition})
        if (excluded_rows := rows & other_rows).any():
            values = _describe_values(dataset, dataset.get_column(name), excluded_rows)
            exclusions.append(f"{_format_size(dataset, excluded_rows)}{values}")
            rows &= ~excluded_rows
    weight_columns = [dataset.weight_column] if dataset.weight_column else []
    for name in (*group, *table.hypothesis, *table.evidence, *weight_columns):
        column = dataset.get_column(name)
        if (excluded_rows := rows & ~dataset.get_non_missing_mask(name)).any():
            labels = [
                _quote_label(label) if label else "empty" for label in column.source.missing_labels
            ]
            line_number = column.source.line_numbers[int(np.argmax(excluded_rows))]
            exclusions.append(
                f"{_format_size(dataset, excluded_rows)}, where {column.name} is missing "
                f"({_join_entries(labels)}), first on line {line_number}"
            )
            rows &= ~excluded_rows
    return rows, exclusions


def _describe_values(dataset: Dataset, column: Column, rows: RowMask) -> str:
    """Return a clause that lists the values of `column` in `rows`, most frequent first."""
    row_counts = np.bincount(column.codes[rows], minlength=column.missing_code)
    codes, entries = np.flatnonzero(row_counts), []
    if not len(codes):
        return ""
    has_one_value = len(codes) == 1
    if len(numeric_codes := codes[codes < column.number_count]) > _MAX_LISTED_NUMBERS:
        lowest, highest = (column.get_label(int(numeric_codes[index])) for index in (0, -1))
        entries.append(f"{lowest} to {highest}")
        codes = codes[len(numeric_codes) :]
    for code in codes[np.argsort(-row_counts[codes], kind="stable")][:_MAX_LISTED_ENTRIES].tolist():
        spellings = [column.get_label(code), *column.source.other_spellings.get(code, ())]
        entry = " = ".join(map(_quote_label, spellings[:_MAX_LISTED_ENTRIES]))
        if not has_one_value:
            entry += f" ({dataset.count_cases(rows & (column.codes == code)):,})"
        entries.append(entry)
    remainder = len(codes) - _MAX_LISTED_ENTRIES
    suffix = f" and {remainder:,} more" if remainder > 0 else ""
    return f", where {column.name} is {', '.join(entries)}{suffix}"


def _format_size(dataset: Dataset, rows: RowMask) -> str:
    row_count = format_count(int(np.count_nonzero(rows)), "row")
    if dataset.weight_column:
        return f"{row_count} ({format_count(dataset.count_cases(rows), 'case')})"
    return row_count


def _join_entries(entries: Sequence[str]) -> str:
    text, remainder = ", ".join(entries[:_MAX_LISTED_ENTRIES]), len(entries) - _MAX_LISTED_ENTRIES
    return f"{text} and {remainder:,} more" if remainder > 0 else text


def _quote_label(label: str) -> str:
    return f"“{truncate_text(label, _MAX_LABEL_LENGTH)}”"
