"""Recognizing a frequency table, and counting it by its `weight`."""

from itertools import product
from random import Random

import pytest

KEYS = 'hypothesis = { ill = "yes" }\nevidence = { test = "pos" }'
WEIGHT = 'weight = "count"'
ROWS = "yes,pos,42\nyes,neg,5\nno,pos,24\nno,neg,341\n"
TABLE = f"ill,test,count\n{ROWS}"
COUNTS = (42, 5, 24, 341)


@pytest.mark.parametrize("name", ["count", "N", "Freq", "Number of patients", "weight", "Größe"])
def test_frequency_table_is_settled_by_either_suggested_key(dataset_file, name):
    dataset_file.write(f"ill,test,{name}\n{ROWS}")
    weighted, unweighted = dataset_file.list_suggested_keys(KEYS)
    assert dataset_file.count_cells(KEYS, weighted) == COUNTS
    assert dataset_file.count_cells(KEYS, unweighted) == (1, 1, 1, 1)


@pytest.mark.parametrize(
    "places",
    [["a,x", "a,y", "b,x", "b,y"], ["a,ax", "a,ay", "b,bx", "b,by", "c,cx"], ["a,2025", "a,2026"]],
    ids=["crossed", "nested", "numeric"],
)
def test_frequency_column_is_found_among_other_factors(dataset_file, places):
    combinations = list(product(places, ["yes", "no"], ["pos", "neg"]))[:-1]
    rows = (f"{n},{','.join(cells)},{n * n + 3}\n" for n, cells in enumerate(combinations, 1))
    dataset_file.write("row,region,town,ill,test,size\n" + "".join(rows))
    assert dataset_file.list_suggested_keys(KEYS)[0] == 'weight = "size"'


def test_frequency_column_is_found_by_name_if_combinations_repeat(dataset_file):
    dataset_file.write(f"ill,test,Total\n{ROWS}{ROWS}")
    weighted, _ = dataset_file.list_suggested_keys(KEYS)
    assert dataset_file.count_cells(KEYS, weighted) == (84, 10, 48, 682)


def test_row_numbers_and_prices_are_not_frequencies(dataset_file):
    rows = (f"{n},{line}.50\n" for n, line in enumerate(ROWS.splitlines() * 2, 1))
    dataset_file.write("N,ill,test,total\n" + "".join(rows))
    assert dataset_file.count_cells(KEYS) == (2, 2, 2, 2)


@pytest.mark.parametrize("row_count", [20, 60, 400])
@pytest.mark.parametrize("seed", range(5))
def test_cases_with_numeric_columns_are_not_a_frequency_table(dataset_file, seed, row_count):
    rng = Random(seed)
    choices = (["yes", "no"], ["pos", "neg"], "mf", range(18, 80), range(4), range(50, 90))
    rows = [[number, *map(rng.choice, choices)] for number in range(row_count)]
    lines = (",".join(map(str, row)) for row in rows)
    dataset_file.write("id,ill,test,sex,age,number of children,weight\n" + "\n".join(lines))
    assert sum(dataset_file.count_cells(KEYS)) == row_count


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TABLE + "Total,,412\n", COUNTS),
        (TABLE + "yes,pos,8\nno,neg,0\nyes,,7\n", (50, 5, 24, 341)),
        (TABLE.replace("341", '"1,341"'), (42, 5, 24, 1341)),
        (TABLE.replace("341", "341.0"), COUNTS),
        (TABLE.replace(",", ";").replace("341", "1.341"), (42, 5, 24, 1341)),
    ],
)
def test_weighted_counts(dataset_file, text, expected):
    dataset_file.write(text)
    assert dataset_file.count_cells(KEYS, WEIGHT) == expected


def test_missing_list_does_not_remove_a_frequency(dataset_file):
    dataset_file.write(TABLE.replace("42", "99") + "yes,99,6\n")
    assert dataset_file.count_cells(KEYS, WEIGHT, "missing = [99]") == (99, 5, 24, 341)


@pytest.mark.parametrize("cell", ["4.5", "42%", "1.000", "1e30"])
def test_weight_that_is_not_a_count(dataset_file, cell):
    dataset_file.write(TABLE.replace("42", cell))
    assert f"line 2: “{cell}”" in dataset_file.get_error(KEYS, WEIGHT)


@pytest.mark.parametrize("cell", ["", "NA", "<5", "-999", "#REF!"])
def test_unknown_weight_is_settled_by_missing(dataset_file, cell):
    dataset_file.write(f"{TABLE}yes,pos,{cell}\n")
    (missing,) = dataset_file.list_suggested_keys(KEYS, WEIGHT)
    assert dataset_file.count_cells(KEYS, WEIGHT, missing) == COUNTS


@pytest.mark.parametrize("row", ["a,yes,Total,47", "a,All,pos,66", "All sites,yes,pos,42"])
def test_subtotal_is_not_counted_again(dataset_file, row):
    lines = ["site,ill,test,count", *(f"a,{line}" for line in ROWS.splitlines()), row]
    dataset_file.write("\n".join(lines))
    assert "line 6" in dataset_file.get_error(KEYS, WEIGHT)
    (values,) = dataset_file.list_suggested_keys(KEYS, WEIGHT)
    assert sum(dataset_file.count_cells(KEYS, WEIGHT, values)) == 412 + int(row[-2:])
