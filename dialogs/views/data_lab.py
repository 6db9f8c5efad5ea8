"""The data lab: a dataset's counts or rows, with buttons that filter it."""

from collections.abc import Sequence
from itertools import batched

from content.datasets.cross_tabulation import CrossTabulation
from content.item import Item
from content.tables import build_count_table
from dialogs import data_lab
from dialogs.actions.base import parse_index
from dialogs.actions.learning import OpenDataLab, SendDataset
from dialogs.data_lab import Facet, Filters
from dialogs.html import (
    escape_html,
    format_bold,
    format_count,
    format_table,
    join_lines,
    join_paragraphs,
    truncate_text,
)
from dialogs.messages import ButtonSpec, Message
from dialogs.views.questions.numeric import SYNTHETIC_NOTICE
lazy from content.datasets.column import RowMask
lazy from content.datasets.dataset import Dataset

_SAMPLE_ROW_COUNT = 6
_MAX_CELL_LENGTH = 14
_MAX_LABEL_LENGTH = 24
_MAX_FILTER_SUMMARY_LENGTH = 300
_INSTRUCTIONS = (
    "Tap a value to filter by it, and again to stop. Exploring never counts as an answer."
)


def render_data_lab(item: Item, table: CrossTabulation, filters: Filters, display: str) -> Message:
    """Show the rows that `filters` select. `display` is as in `OpenDataLab`."""
    facets, dataset = data_lab.list_facets(item, table), table.dataset
    rows = data_lab.select_rows(table, facets, filters)
    if display == OpenDataLab.SAMPLE_ROWS:
        body = _render_sample(dataset, rows)
        display_buttons = [_build_button("Counts", item, filters, "0")]
    else:
        pairs = data_lab.list_facet_pairs(facets)
        index = parse_index(display, len(pairs)) or 0
        body, display = _render_counts(dataset, *pairs[index], rows), str(index)
        display_buttons = [_build_button("See rows", item, filters, OpenDataLab.SAMPLE_ROWS)]
        if len(pairs) > 1:
            next_display = str((index + 1) % len(pairs))
            display_buttons.append(_build_button("Other table", item, filters, next_display))
    case_count = format_count(dataset.count_cases(rows), "case" if dataset.weight_column else "row")
    title = f"{format_bold('Data lab')} · {case_count} of {dataset.case_count:,}"
    text = join_paragraphs(
        join_lines([title, _render_filter_summary(facets, filters)]),
        join_lines([body, SYNTHETIC_NOTICE if dataset.synthetic else ""]),
        _INSTRUCTIONS,
    )
    download = ButtonSpec("Get CSV", SendDataset(item.id), is_persistent=True)
    filter_rows = _build_filter_rows(item, facets, filters, display)
    return Message(text, [*filter_rows, [*display_buttons, download]])


def _describe_level(facet: Facet, level: int) -> str:
    label = facet.labels[level]
    return label if facet.has_story_labels else f"{facet.column} {label}"


def _render_filter_summary(facets: Sequence[Facet], filters: Filters) -> str:
    pairs = zip(facets, filters, strict=True)
    summary = ", ".join(
        _describe_level(facet, level) for facet, level in pairs if level is not None
    )
    return escape_html(f"Filter: {truncate_text(summary, _MAX_FILTER_SUMMARY_LENGTH) or 'none'}")


def _render_counts(dataset: Dataset, row_facet: Facet, column_facet: Facet, rows: RowMask) -> str:
    counts = [
        [dataset.count_cases(rows & row_mask & column_mask) for column_mask in column_facet.masks]
        for row_mask in row_facet.masks
    ]
    table = format_table(build_count_table(row_facet.labels, column_facet.labels, counts))
    complete_rows = rows.copy()
    for facet in (row_facet, column_facet):
        complete_rows &= dataset.get_non_missing_mask(facet.column)
    if missing_count := dataset.count_cases(rows & ~complete_rows):
        return join_lines([table, f"Left out for a missing value: {missing_count:,}"])
    return table


def _render_sample(dataset: Dataset, rows: RowMask) -> str:
    # A row of a frequency table is misleading without its weight, so that column always fits.
    indexes = range(len(dataset.columns))
    by_priority = sorted(indexes, key=lambda index: dataset.columns[index] != dataset.weight_column)
    shown_indexes = sorted(by_priority[: data_lab.MAX_FACETS])
    sample = (dataset.columns, *dataset.get_rows(rows, _SAMPLE_ROW_COUNT))
    return format_table(
        [[truncate_text(row[index], _MAX_CELL_LENGTH) for index in shown_indexes] for row in sample]
    )


def _build_button(label: str, item: Item, filters: Filters, display: str) -> ButtonSpec:
    action = OpenDataLab(item.id, data_lab.encode_filters(filters), display)
    return ButtonSpec(label, action, is_persistent=True)


def _build_filter_rows(
    item: Item, facets: Sequence[Facet], filters: Filters, display: str
) -> list[Sequence[ButtonSpec]]:
    """Return a toggle button for each level of each facet."""
    keyboard: list[Sequence[ButtonSpec]] = []
    for index, facet in enumerate(facets):
        buttons = []
        for level in range(len(facet.labels)):
            label = truncate_text(_describe_level(facet, level), _MAX_LABEL_LENGTH)
            is_active = filters[index] == level
            toggled = [*filters[:index], None if is_active else level, *filters[index + 1 :]]
            buttons.append(
                _build_button(f"● {label}" if is_active else label, item, toggled, display)
            )
        keyboard += batched(buttons, 3, strict=False)
    return keyboard
