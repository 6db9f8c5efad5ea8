"""Queries on a loaded dataset."""

import csv
import io
import operator

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content.datasets.column_rules import ColumnRules
from content.datasets.loader import load_dataset
from content.errors import ContentError

OPERATORS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
    "=": operator.eq,
    "": operator.eq,
}


@pytest.fixture(scope="module")
def build_dataset(tmp_path_factory):
    """A function from cells to a dataset with the columns `id` and `x`."""
    path = tmp_path_factory.mktemp("datasets") / "data.csv"

    def load_cells(cells):
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("id", "x"), *enumerate(cells)])
        return load_dataset(path, ColumnRules(extra_columns=["id", "x"]))

    return load_cells


def test_column_name_ignores_case_and_spacing(build_dataset):
    assert build_dataset([1]).get_column_name(" ID ") == "id"


def test_unknown_column_lists_known_columns(build_dataset):
    with pytest.raises(ContentError, match=r"“sex”.*“id”, “x”"):
        build_dataset([1]).get_column_name("sex")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.none() | st.integers(-40, 40), min_size=1, max_size=60), st.integers(-42, 42))
def test_masks_match_row_by_row_comparison(build_dataset, values, bound):
    dataset = build_dataset("NA" if value is None else value / 4 for value in values)
    assert dataset.get_non_missing_mask("x").tolist() == [value is not None for value in values]
    for symbol, compare in OPERATORS.items():
        condition = {"x": f"{symbol} {bound / 4}"}
        expected = [value is not None and compare(value, bound) for value in values]
        if any(expected):
            assert dataset.select(condition).tolist() == expected
        else:
            with pytest.raises(ContentError, match="no row"):
                dataset.select(condition)


@pytest.mark.parametrize("value_count", [255, 256, 257])
def test_missing_code_at_integer_width_boundary(build_dataset, value_count):
    dataset = build_dataset([*range(value_count), "NA"])
    assert dataset.get_non_missing_mask("x").sum() == value_count
    assert dataset.select({"x": ">= 1"}).sum() == value_count - 1
    assert dataset.to_csv().endswith(f",{value_count - 1}\r\n{value_count},\r\n".encode())


def test_modifying_a_mask_does_not_affect_later_queries(build_dataset):
    dataset = build_dataset(["a", "b", ""])

    def get_masks():
        return [dataset.select({}), dataset.select({"x": "a"}), dataset.get_non_missing_mask("x")]

    for mask in get_masks():
        mask[:] = False
    assert [mask.sum() for mask in get_masks()] == [3, 1, 2]


@pytest.mark.parametrize(
    ("cells", "condition", "expected_count"),
    [
        (["Yes", "y", "TRUE", "1", "yes.", "no", "N", "0"], "yes", 5),
        (["1", "0", "0"], "No", 2),
        (["positive", "POS", "+", "-", "neg"], "negative", 2),
        (["40–59", "40 - 59", "40-59\u00a0", "60+"], "40—59", 3),
        (["1,5", "1.50", "2"], "1.5", 2),
        (["1.5", "15"], "1,50", 1),
        (["<40", "< 40", "≥40"], "<40", 2),
        (["<40", "≥40"], ">=40", 1),
        (["5%", "12.5 %", "50%"], "> 10%", 2),
        (["$1,200.00", "(30.50)", "−2", "-"], "< 0", 2),
        (["1,200", "3,400,000", "5"], "> 1000", 2),
        (["1,200", "2,5"], "< 2", 1),
        (["1.200", "2"], "< 2", 1),
        (["None", "mild", "n/a"], "none", 1),
    ],
)
def test_equivalent_spellings_match(build_dataset, cells, condition, expected_count):
    dataset = build_dataset(cells)
    assert dataset.select({"x": condition}).sum() == expected_count


@pytest.mark.parametrize(
    ("cells", "condition", "pattern"),
    [
        (["red", "blue"], "green", "“green”.*“blue”, “red”"),
        (range(20), "> 50", "0 to 19"),
        (["1,200", "5"], "> 2", "line 2: “1,200”.*1200 or 1.200"),
        (["1200", "5"], "> 1,000", "1000 or 1.000"),
        (["5%", "50%"], "< 40", "“< 40”.*%"),
    ],
)
def test_select_rejects_unmatched_or_ambiguous_condition(build_dataset, cells, condition, pattern):
    with pytest.raises(ContentError, match=pattern):
        build_dataset(cells).select({"x": condition})


def test_get_rows_uses_most_frequent_spelling(build_dataset):
    dataset = build_dataset(["b", "", "A", "a", "a"])
    assert dataset.get_rows(dataset.select({"x": "a"}), 2) == [("2", "a"), ("3", "a")]
    assert dataset.get_rows(~dataset.get_non_missing_mask("x"), 5) == [("1", "")]


def test_levels_limit(build_dataset):
    assert build_dataset("abcdefghijkl").get_levels("x") == tuple("abcdefghijkl")
    assert build_dataset("abcdefghijklm").get_levels("x") == ()


def test_to_csv_normalizes_cells_and_escapes_formulas(build_dataset):
    content = build_dataset(["=1+1", "-2,5", "@home", "Élève, Jr", "NA"]).to_csv()
    assert content.startswith(b"\xef\xbb\xbfid,x\r\n")
    cells = [row[1] for row in csv.reader(io.StringIO(content.decode()))]
    assert cells == ["x", "'=1+1", "-2.5", "'@home", "Élève, Jr", ""]
