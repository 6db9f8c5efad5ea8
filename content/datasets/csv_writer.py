"""Writing CSV in which a spreadsheet interprets no cell as a formula."""

import csv
import io
from collections.abc import Iterable
from decimal import Decimal
from typing import TextIO

from content.number_parsing import parse_numeral

_FORMULA_PREFIXES = ("=", "+", "-", "@")


def escape_formula(cell: str) -> str:
    """Insert an apostrophe wherever a spreadsheet could read the text of `cell` as a formula."""
    # In locales that separate with semicolons, Excel starts a new cell at one, even within quotes.
    if ";" in cell:
        return ";".join(map(escape_formula, cell.split(";")))
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_PREFIXES) else cell


def convert_data_cell(cell: str) -> str | Decimal:
    """Return a plain signed number as a Decimal, so that `write_csv` does not escape its sign."""
    numeral = parse_numeral(cell) if cell.startswith(("+", "-")) else None
    if numeral is None or numeral.is_grouped or numeral.is_percent:
        return cell
    return numeral.to_decimal()


def write_csv(output: TextIO, rows: Iterable[Iterable[object]]) -> None:
    """Write `rows` to `output`, with `escape_formula` applied to every string."""
    csv.writer(output).writerows(
        [escape_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )


def encode_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Return `rows` as a CSV file, with the byte order mark that Excel needs to detect UTF-8."""
    buffer = io.BytesIO()
    with io.TextIOWrapper(buffer, "utf-8-sig", newline="") as output:
        write_csv(output, rows)
        output.flush()
        return buffer.getvalue()
