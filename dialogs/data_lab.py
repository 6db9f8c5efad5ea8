"""The data lab's model: the columns of an exercise's dataset that a learner can filter by."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

lazy import numpy as np

from content.datasets.cross_tabulation import CrossTabulation
from content.item import Item
from content.models import DATASET_MODEL
lazy from content.datasets.column import RowMask

MAX_FACETS = 5
# A facet's filter is one of these characters: the first for none, and the rest for its levels.
_FILTER_CHARACTERS = "0123456789abc"
_MAX_LEVELS = len(_FILTER_CHARACTERS) - 1

type Filters = Sequence[int | None]  # for each facet, the index of its selected level
type _Masks = tuple[RowMask, ...]


@dataclass(frozen=True, eq=False)
class Facet:
    """A column, with a label and a row mask for each of its levels."""

    column: str
    labels: tuple[str, ...]
    masks: _Masks
    has_story_labels: bool = False  # if so, a label is clear without the column's name


@lru_cache(maxsize=64)
def list_facets(item: Item, table: CrossTabulation) -> tuple[Facet, ...]:
    """Return the hypothesis, the evidence, and then other columns that have few levels."""
    dataset, story_labels = table.dataset, item.problem.words
    facets = [
        Facet(dataset.get_column_name(*condition), labels, dataset.split(condition), True)
        for condition, labels in (
            (table.hypothesis, DATASET_MODEL.get_row_labels(story_labels)),
            (table.evidence, DATASET_MODEL.get_column_labels(story_labels)),
        )
    ]
    used_columns = {facet.column for facet in facets} | {dataset.weight_column}
    for column in dict.fromkeys([*map(dataset.get_column_name, table.groups[0]), *dataset.columns]):
        labels = dataset.get_levels(column) or _list_lesson_conditions(table, column)
        if labels and column not in used_columns and len(facets) < MAX_FACETS:
            masks = tuple(dataset.select({column: label}) for label in labels)
            facets.append(Facet(column, labels, masks))
    return tuple(facets)


def find_question_filters(item: Item, table: CrossTabulation, inputs: str) -> Filters:
    """Return the filters that select the rows of a question, as far as the facets allow."""
    dataset = table.dataset
    masks_by_column = {
        dataset.get_column_name(column): dataset.select({column: condition})
        for column, condition in item.get_row_filter(inputs).items()
    }
    filters = []
    for facet in list_facets(item, table):
        target = masks_by_column.get(facet.column)
        indexes = (
            index
            for index, mask in enumerate(facet.masks)
            if target is not None and np.array_equal(mask, target)
        )
        filters.append(next(indexes, None))
    return filters


def encode_filters(filters: Filters) -> str:
    return "".join(_FILTER_CHARACTERS[0 if level is None else level + 1] for level in filters)


def decode_filters(encoded: str, facets: Sequence[Facet]) -> Filters:
    """Decode untrusted callback data. An invalid or missing character selects no level."""
    levels = (_FILTER_CHARACTERS.find(character) - 1 for character in encoded.ljust(len(facets)))
    return [
        level if 0 <= level < len(facet.labels) else None
        for facet, level in zip(facets, levels, strict=False)
    ]


def select_rows(table: CrossTabulation, facets: Sequence[Facet], filters: Filters) -> RowMask:
    rows = table.dataset.select({})
    for facet, level in zip(facets, filters, strict=True):
        if level is not None:
            rows = rows & facet.masks[level]
    return rows


def list_facet_pairs(facets: Sequence[Facet]) -> list[tuple[Facet, Facet]]:
    """Return each table that the lab offers, as its row facet and its column facet."""
    hypothesis, evidence, *others = facets
    pairs = ((other, facet) for other in others for facet in (hypothesis, evidence))
    return [(hypothesis, evidence), *pairs]


def _list_lesson_conditions(table: CrossTabulation, column: str) -> tuple[str, ...]:
    """Return the conditions that the exercise puts on a column with too many levels to list."""
    conditions = dict.fromkeys(
        condition
        for group in table.groups
        for name, condition in group.items()
        if table.dataset.get_column_name(name) == column
    )
    return tuple(conditions)[:_MAX_LEVELS]
