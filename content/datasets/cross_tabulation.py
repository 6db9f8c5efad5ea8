"""The two-by-two table that an exercise counts from a dataset."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from itertools import product

from content.errors import ContentError, ModelInputError
from content.files import SourceDirectory, resolve_file_name
from content.lesson_files.schema import DatasetSpec
from content.models.inputs import InputSpec
from content.models.lesson_inputs import serialize_toml_value
from content.variants.input_ranges import expand_choices

# Lazy, because every command imports this module, and few of them load a dataset.
lazy from content.datasets.column_rules import ColumnRules
lazy from content.datasets.dataset import Dataset
lazy from content.datasets.loader import load_dataset

MAX_GROUPS = 100

type Conditions = Mapping[str, str]  # a condition for each column name


class CrossTabulation:
    """Counts a dataset's rows by the `hypothesis` condition and the `evidence` condition.

    `groups` holds the row filters: first the lesson's `where`, then one for each variant. An
    invalid lesson raises ModelInputError, whose key is a path within the exercise.
    """

    def __init__(
        self, spec: DatasetSpec, vary: Mapping[str, object], lesson_directory: SourceDirectory
    ) -> None:
        self._spec = spec
        self._lesson_directory = lesson_directory
        self._counts_by_group: dict[int, tuple[int, ...]] = {}
        self.hypothesis = _serialize_conditions("data.hypothesis", spec.hypothesis)
        self.evidence = _serialize_conditions("data.evidence", spec.evidence)
        for key, conditions in (("hypothesis", self.hypothesis), ("evidence", self.evidence)):
            if len(conditions) != 1:
                message = 'name exactly one column, as in { ill = "yes" }.'
                raise ModelInputError(f"data.{key}", message)
        if self.hypothesis.keys() == self.evidence.keys():
            raise ModelInputError("data.evidence", "this is the hypothesis's column. Name another.")
        self.groups = _expand_groups(_serialize_conditions("data.where", spec.where), vary)

    @cached_property
    def dataset(self) -> Dataset:
        """The dataset, which is loaded on first use. Its counts are unambiguous."""
        dataset = self.unvalidated_dataset
        for key, conditions in (
            ("data.hypothesis", self.hypothesis),
            ("data.evidence", self.evidence),
            ("data.where", self.groups[0]),
            *(("vary", group) for group in self.groups[1:]),
        ):
            for column_name, condition in conditions.items():
                with _attach_error_key(f"{key}.{column_name}"):
                    dataset.select({column_name: condition})
        if dataset.source.ambiguity:
            raise ModelInputError("data", dataset.source.ambiguity)
        return dataset

    @cached_property
    def unvalidated_dataset(self) -> Dataset:
        """The dataset as it was read, which `check` describes even if its counts are ambiguous."""
        rules = self._build_column_rules()
        with _attach_error_key("data.file"):
            path = resolve_file_name(self._lesson_directory, self._spec.file)
        with _attach_error_key("data"):
            return load_dataset(path, rules, synthetic=self._spec.synthetic)

    def count_cells(self, group_index: int) -> tuple[int, ...]:
        """Return the two-by-two counts, row by row, among the rows of `groups[group_index]`."""
        if group_index not in self._counts_by_group:
            group_rows = self.dataset.select(self.groups[group_index])
            cells = product(self.dataset.split(self.hypothesis), self.dataset.split(self.evidence))
            self._counts_by_group[group_index] = tuple(
                self.dataset.count_cases(group_rows & hypothesis_rows & evidence_rows)
                for hypothesis_rows, evidence_rows in cells
            )
        return self._counts_by_group[group_index]

    def _build_column_rules(self) -> ColumnRules:
        spec = self._spec
        weight_column = spec.weight.strip() if isinstance(spec.weight, str) else None
        if not (weight_column or spec.weight is None or spec.weight is False):
            message = "make it the name of the column of frequencies, in quotes, or false."
            raise ModelInputError("data.weight", message)
        splits = self.hypothesis | self.evidence
        rules = ColumnRules(
            split_conditions={name: [condition] for name, condition in splits.items()},
            filter_conditions={name: [each[name] for each in self.groups] for name in spec.where},
            extra_columns=spec.columns,
            weight_column=weight_column,
            is_unweighted=spec.weight is False,
            missing=None if spec.missing is None else _serialize_list("data.missing", spec.missing),
            values={
                name: _serialize_list(f"data.values.{name}", entries)
                for name, entries in spec.values.items()
            },
        )
        if weight_column and rules.is_counted_column(weight_column):
            message = "this column also has a condition. Name the column of frequencies."
            raise ModelInputError("data.weight", message)
        return rules


@contextmanager
def _attach_error_key(key: str) -> Iterator[None]:
    """Convert a ContentError to a ModelInputError for `key`."""
    try:
        yield
    except ContentError as error:
        raise ModelInputError(key, str(error)) from None


def _serialize_conditions(key: str, table: Mapping[str, object]) -> dict[str, str]:
    """Return the TOML values of `table`, which is at `key` in the exercise, as text."""
    conditions = {}
    for column_name, value in table.items():
        with _attach_error_key(f"{key}.{column_name}"):
            conditions[column_name] = serialize_toml_value(column_name, value)
    return conditions


def _serialize_list(key: str, entries: object) -> list[str]:
    """Return the TOML list `entries`, which is at `key` in the exercise, as text."""
    if not isinstance(entries, list | tuple):
        raise ModelInputError(key, "make it a list, between [ and ].")
    with _attach_error_key(key):
        return [serialize_toml_value("each entry", entry) for entry in entries]


def _expand_groups(where: dict[str, str], vary: Mapping[str, object]) -> list[dict[str, str]]:
    """Return `where`, followed by each different filter that `vary` makes from it."""
    if unknown_columns := vary.keys() - where.keys():
        advice = f"Choose from {', '.join(where)}." if where else "Add it there."
        message = f"with a dataset, vary a column of where. {advice}"
        raise ModelInputError(f"vary.{min(unknown_columns)}", message)
    choices = []
    for column_name, entry in vary.items():
        with _attach_error_key(f"vary.{column_name}"):
            choices.append(expand_choices(InputSpec(column_name), entry))
    if math.prod(map(len, choices)) > MAX_GROUPS:
        message = f"this makes over {MAX_GROUPS} groups of rows. List fewer values."
        raise ModelInputError("vary", message)
    groups = (
        where | _serialize_conditions("vary", dict(zip(vary, values, strict=True)))
        for values in product(*choices)
    )
    return [where, *(group for group in groups if group != where)]
