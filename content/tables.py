"""Tables of text cells, for display."""

from collections.abc import Sequence

type Table = list[tuple[str, ...]]  # the first row is the header


def build_count_table(
    row_labels: Sequence[str], column_labels: Sequence[str], counts: Sequence[Sequence[int]]
) -> Table:
    """Return `counts` with a total for each row and each column."""
    rows = [*counts, [sum(column) for column in zip(*counts, strict=True)]]
    return [
        ("", *column_labels, "All"),
        *(
            (label, *(str(count) for count in (*row, sum(row))))
            for label, row in zip((*row_labels, "All"), rows, strict=True)
        ),
    ]
