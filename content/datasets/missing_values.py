"""Deciding which cells of a column are missing, and which only the lesson's author can decide."""

import re
from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto

from content.datasets.cell_values import (
    FALSE_WORDS,
    MISSING_MARKERS,
    TRUE_WORDS,
    make_comparison_key,
    parse_cell_number,
)

# The share of rows from which a marker that can also be a category is ambiguous.
_MIN_CATEGORY_SHARE = 0.25
_MAX_MARKER_LENGTH = 20
_SPREADSHEET_ERROR = re.compile(r"#¡?¿?[^\W\d][\w/.]*[!?]|#n/[ad]|#nv|err:\d+")
# These usually mean missing, but each is a real category in some datasets.
_POSSIBLE_MARKER = re.compile(
    r"missing( data| value)?|unknown|unk|undefined|unavailable|un(recorded|tested)|pending|tb[acd]"
    r"|not (available|applicable|collected|done|given|known|measured|recorded|reported|stated)"
    r"|not tested|no (answer|data|response|result)|refused|\(?(blank|empty)\)?"
    r"|-?inf|n[./][dkr]\.?|[#?*]+|\.{2,}|…"
    r"|unbekannt|fehlt|k\.a\.|inconnu|manquant|desconocido|desconhecido|sconosciuto|onbekend"
    r"|нет данных|неизвестно|н/д"
)
_ABBREVIATION = re.compile(r"[A-Z]{2,5}|[A-Z][a-z]")  # such as "EU", "APAC" or "Ca"
_GEOGRAPHIC_COLUMN = re.compile(r"region|continent|country|market|territory", re.IGNORECASE)


class CellStatus(Enum):
    """What a label that resembles a missing value means."""

    VALUE = auto()
    MISSING = auto()
    AMBIGUOUS = auto()  # it is kept as a value, and is an error where that would affect a count


def classify_markers(
    column_name: str,
    labels: Sequence[str],
    row_counts: Sequence[int],
    *,
    missing: Collection[str] | None,
    real_values: Collection[str],
) -> dict[int, CellStatus]:
    """Return the status of each index of `labels` that may mean missing.

    `missing` is the lesson's list, or None to use the usual markers. `real_values` are never
    missing. Empty cells and spreadsheet errors are missing with any list.
    """
    is_listed, is_real = LabelSet(missing or ()).__contains__, LabelSet(real_values).__contains__
    statuses: dict[int, CellStatus] = {}
    markers: dict[int, str] = {}
    for index, label in enumerate(labels):
        text = label.casefold()
        if not label or (missing and is_listed(label)):
            statuses[index] = CellStatus.MISSING
        elif len(text) > _MAX_MARKER_LENGTH or text[0].isdigit():
            continue
        elif _SPREADSHEET_ERROR.fullmatch(text):
            statuses[index] = CellStatus.MISSING
        elif _is_usual_marker(text) or _POSSIBLE_MARKER.fullmatch(text):
            markers[index] = text
    if markers and (missing is None or missing):  # under `missing = []`, every marker is a value
        values = {
            label: row_counts[index]
            for index, label in enumerate(labels)
            if index not in statuses and index not in markers
        }
        is_typed, row_count = _is_numeric_or_boolean(values), sum(row_counts)
        for index, marker in markers.items():
            share = row_counts[index] / row_count
            status = _infer_status(marker, share, column_name, values, is_typed)
            if missing:
                # A list replaces the usual markers, so one that it omits may be an oversight.
                can_be_category = not is_typed and (marker == "na" or _is_dash(marker))
                is_oversight = status is CellStatus.MISSING and not can_be_category
                status = CellStatus.AMBIGUOUS if is_oversight else CellStatus.VALUE
            statuses[index] = status
    return {
        index: status
        for index, status in statuses.items()
        if not labels[index] or not is_real(labels[index])
    }


class LabelSet:
    """Values from a lesson file, which match a label in any letter case or numeric notation."""

    def __init__(self, values: Collection[str]) -> None:
        self._keys = set(map(make_comparison_key, values))
        self._numbers = {parse_cell_number(value) for value in values} - {None}

    def __contains__(self, label: str) -> bool:
        if self._numbers and parse_cell_number(label) in self._numbers:
            return True
        return make_comparison_key(label) in self._keys


def _is_dash(text: str) -> bool:
    return not text.strip("-")


def _is_usual_marker(text: str) -> bool:
    return text in MISSING_MARKERS or _is_dash(text)


def _is_numeric_or_boolean(row_counts_by_label: Mapping[str, int]) -> bool:
    """Return whether most rows hold a number, or a word for yes or no."""
    typed_row_count = sum(
        row_count
        for label, row_count in row_counts_by_label.items()
        if (key := label.casefold()) in TRUE_WORDS
        or key in FALSE_WORDS
        or parse_cell_number(label) is not None
    )
    return 2 * typed_row_count > sum(row_counts_by_label.values())


def _infer_status(
    marker: str, row_share: float, column_name: str, values: Collection[str], is_typed: bool
) -> CellStatus:
    """Return what `marker` means beside `values`, in a lesson that has no `missing` list."""
    if not _is_usual_marker(marker):
        return CellStatus.MISSING if is_typed and marker == "missing" else CellStatus.AMBIGUOUS
    is_frequent = row_share >= _MIN_CATEGORY_SHARE
    is_ambiguous = False
    if _is_dash(marker):
        keys = {value.casefold() for value in values}
        is_beside_positive = not keys.isdisjoint(("pos", "positive"))
        if "+" * len(marker) in keys or (is_beside_positive and keys.isdisjoint(FALSE_WORDS)):
            return CellStatus.VALUE
        is_ambiguous = is_frequent or is_beside_positive or any(key.endswith("+") for key in keys)
    elif marker == "na" and values and not is_typed:
        abbreviation_count = sum(_ABBREVIATION.fullmatch(value) is not None for value in values)
        is_geographic = _GEOGRAPHIC_COLUMN.search(column_name) is not None
        is_ambiguous = is_frequent or is_geographic or 2 * abbreviation_count >= len(values)
    return CellStatus.AMBIGUOUS if is_ambiguous else CellStatus.MISSING
