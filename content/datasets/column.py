"""A dictionary-encoded column, in which every condition selects one range of codes."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import accumulate
from typing import NamedTuple

# Lazy, because annotations import `RowMask` before the terminal's first prompt.
lazy import numpy as np
lazy from numpy.typing import NDArray

from content.datasets.cell_values import (
    FALSE_WORDS,
    TRUE_WORDS,
    make_case_sensitive_key,
    make_comparison_key,
    make_natural_sort_key,
    normalize_cell,
    parse_cell_number,
    parse_cell_readings,
)
from content.errors import ContentError

MAX_LEVELS = 12

_COMPARISON = re.compile(r"(<=|>=|=<|=>|<|>|==?) ?(.+)")

type RowMask = NDArray[np.bool_]  # one flag for each row
type ValueKey = tuple[bool, Decimal | str]  # whether the value is text, and the value
_MIN_TEXT_KEY: ValueKey = (True, "")


def make_value_key(label: str, is_boolean: bool, is_case_sensitive: bool) -> ValueKey:
    """Return a sort key that is equal for all spellings of one value.

    Numbers sort before text, by value. If `is_boolean`, words for yes and no are 1 and 0.
    """
    if (number := parse_cell_number(label)) is not None:
        return False, number
    if is_case_sensitive:
        return True, make_case_sensitive_key(label)
    text = make_comparison_key(label)
    if is_boolean and (text in TRUE_WORDS or text in FALSE_WORDS):
        return False, Decimal(text in TRUE_WORDS)
    return True, text


class ColumnSource(NamedTuple):
    """How a column was written in its file, for `check` and for error messages."""

    file_name: str
    line_numbers: Sequence[int]  # of each row
    other_spellings: Mapping[int, Sequence[str]]  # by code
    missing_labels: Sequence[str]  # the cells that were read as missing, with "" for an empty one
    empty_rows: RowMask
    ambiguous_locations: Mapping[str, str]  # the first location of each label that may mean missing


class Column:
    """A column's distinct values, as `labels` sorted by `make_value_key`, and a code for each row.

    A code is an index into `labels`, or `missing_code`, which follows the last index. The codes
    below `number_count` are numbers.
    """

    def __init__(
        self,
        name: str,
        labels: Sequence[str],
        codes: NDArray[np.unsignedinteger],
        source: ColumnSource,
        *,
        is_boolean: bool,
        is_case_sensitive: bool,
    ) -> None:
        self.name = name
        self.codes = codes
        self.codes.setflags(write=False)
        self.is_boolean = is_boolean
        self.source = source
        self.missing_code = len(labels)
        self._is_case_sensitive = is_case_sensitive
        # One string, because a column of ids would otherwise keep an object for every row.
        self._joined_labels = "".join(labels)
        self._label_offsets = array("I", accumulate([*map(len, labels), 0], initial=0))
        self.number_count = bisect_left(self.value_codes, _MIN_TEXT_KEY, key=self._make_key)
        self.levels = self._sort_levels(labels) if len(labels) <= MAX_LEVELS else ()

    @property
    def value_codes(self) -> range:
        """Every code except `missing_code`."""
        return range(self.missing_code)

    def get_label(self, code: int) -> str:
        """Return the value of `code` as text, which is empty for `missing_code`."""
        return self._joined_labels[self._label_offsets[code] : self._label_offsets[code + 1]]

    def format_location(self, code: int) -> str:
        """Return the file name and the line number of the first row that has `code`."""
        line_number = self.source.line_numbers[int(np.argmax(self.codes == code))]
        return f"{self.source.file_name}, line {line_number}"

    def count_rows_by_code(self) -> NDArray[np.intp]:
        return np.bincount(self.codes, minlength=self.missing_code + 1)

    def build_mask(self, codes: range) -> RowMask:
        """Return a new mask of the rows whose code is in `codes`."""
        return (self.codes >= codes.start) & (self.codes < codes.stop)

    def is_comparison(self, condition: str) -> bool:
        """Return whether `condition` is a comparison, and not a value such as the level "<40"."""
        has_operator = _COMPARISON.fullmatch(normalize_cell(condition)) is not None
        return has_operator and not self._find_equal_codes(condition)

    def find_matching_codes(self, condition: str) -> range:
        """Return the codes that meet `condition`. Raises ContentError if that is ambiguous."""
        comparison = _COMPARISON.fullmatch(normalize_cell(condition))
        if comparison is None or not self.is_comparison(condition):
            return self._find_equal_codes(condition)
        operator, bound = comparison.groups()
        equal_codes = self._find_equal_codes(bound)
        if operator in ("=", "=="):
            return equal_codes
        if not self.number_count or not parse_cell_readings(bound):
            return range(0)
        if self.get_label(0).endswith("%") and not bound.endswith("%"):
            raise ContentError(
                f"{self.source.file_name}: column “{self.name}” holds percentages. "
                f"Write the condition “{condition}” with a % sign."
            )
        is_inclusive = "=" in operator
        if "<" in operator:
            return range(equal_codes.stop if is_inclusive else equal_codes.start)
        return range(equal_codes.start if is_inclusive else equal_codes.stop, self.number_count)

    def _find_equal_codes(self, value: str) -> range:
        """Return the code of `value`, or an empty range at the index where it would sort."""
        value = normalize_cell(value)
        readings = parse_cell_readings(value)
        if "," in value and len(readings) > 1:
            raise ContentError(
                f"{self.source.file_name}: in the condition on “{self.name}”, “{value}” could mean "
                f"{readings['.']} or {readings[',']}. Write one of those."
            )
        label = next(iter(readings.values()), value)
        key = make_value_key(label, self.is_boolean, self._is_case_sensitive)
        return range(
            bisect_left(self.value_codes, key, key=self._make_key),
            bisect_right(self.value_codes, key, key=self._make_key),
        )

    def _make_key(self, code: int) -> ValueKey:
        return make_value_key(self.get_label(code), self.is_boolean, self._is_case_sensitive)

    def _sort_levels(self, labels: Sequence[str]) -> tuple[str, ...]:
        """Return `labels` in display order: natural order, or yes before no."""
        if self.is_boolean:
            return (*reversed(labels[: self.number_count]), *labels[self.number_count :])
        return tuple(sorted(labels, key=make_natural_sort_key))
