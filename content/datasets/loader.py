"""Loading a dataset from a CSV file."""

from collections.abc import Collection

from content.datasets.anomalies import find_column_ambiguity
from content.datasets.cell_values import make_comparison_key, normalize_cell
from content.datasets.column_rules import ColumnRules
from content.datasets.dataset import Dataset, DatasetSource, build_unknown_column_error
from content.datasets.dialect_detection import Row, detect_dialect
from content.datasets.frequencies import find_frequency_ambiguity, read_weights
from content.datasets.normalization import normalize_columns
from content.datasets.raw_table import RawTable
from content.datasets.row_reader import MAX_ROWS, build_size_limit_error, read_table
from content.errors import ContentError
from content.files import SourceFile, read_text_file

MAX_MEGABYTES = 50
MAX_COLUMNS = 500

_MAX_NON_DATA_LINES = 1000  # titles, notes and empty lines, in addition to MAX_ROWS


def load_dataset(path: SourceFile, rules: ColumnRules, *, synthetic: bool = False) -> Dataset:
    """Load the CSV file at `path`, and keep only the columns that `rules` let learners see.

    Raises ContentError if it is unreadable or too large, or if one of those columns is missing,
    is duplicated or contains an ambiguous number. Otherwise, see `DatasetSource.ambiguity`.
    """
    table = _read_file(path, [*rules.list_visible_columns(), *rules.values])
    columns = normalize_columns(table, rules)
    weight_column = next((each for each in columns if rules.is_weight_column(each.name)), None)
    names = (column.name for column in table.columns.values())
    source = DatasetSource(
        skipped_lines=table.skipped_lines,
        hidden_columns=[name for name in names if not rules.is_visible_column(name)],
        ambiguity=find_frequency_ambiguity(table, rules) or find_column_ambiguity(columns, rules),
    )
    return Dataset(
        path.name,
        columns,
        source,
        weight_column=weight_column.name if weight_column else None,
        weights=read_weights(weight_column, rules) if weight_column else None,
        synthetic=synthetic,
    )


def read_dataset_text(path: SourceFile) -> str:
    """Return the text of a CSV file. Raises ContentError."""
    return read_text_file(
        path,
        MAX_MEGABYTES,
        size_advice="Keep a sample of the rows, or only the columns that the lesson uses.",
        format_advice="In your spreadsheet, save it as “CSV UTF-8”.",
    )


def _read_file(path: SourceFile, required_columns: Collection[str]) -> RawTable:
    file_name, text = path.name, read_dataset_text(path)
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS + _MAX_NON_DATA_LINES:
        raise build_size_limit_error(file_name)
    dialect = detect_dialect(text, required_columns, file_name)
    column_names = _read_column_names(dialect.header, required_columns, file_name)
    table = read_table(text, dialect, column_names, file_name)
    if not table.line_numbers:
        raise ContentError(
            f"{file_name} has no data below the column names on line {dialect.header.line_number}. "
            "Add one row for each case."
        )
    return table


def _read_column_names(
    header: Row, required_columns: Collection[str], file_name: str
) -> dict[int, str]:
    """Return a unique name for each column index. Unnamed columns are omitted."""
    required_keys = set(map(make_comparison_key, required_columns))
    names: dict[int, str] = {}
    seen_keys = set()
    for column_index, cell in enumerate(header.cells):
        name = normalize_cell(cell)
        if (key := make_comparison_key(name)) in seen_keys:
            if key in required_keys:
                raise ContentError(
                    f"{file_name}, line {header.line_number}: two columns are called “{name}”. "
                    "Rename one."
                )
            name = f"{name} (column {column_index + 1})"
        if name:
            names[column_index] = name
            seen_keys.add(make_comparison_key(name))
        if len(names) > MAX_COLUMNS:
            raise ContentError(
                f"{file_name} has more than {MAX_COLUMNS} columns. Keep those that the lesson uses."
            )
    for name in required_columns:
        if make_comparison_key(name) not in seen_keys:
            raise build_unknown_column_error(file_name, name, names.values())
    return names
