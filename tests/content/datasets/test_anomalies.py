"""A column is counted correctly, or is refused with a key that settles the doubt."""

import pytest

YES_NO = ["yes"] * 6 + ["no"] * 9
SPAM = ["spam"] * 6 + ["legitimate"] * 9
AGES = [str(age) for age in range(20, 80, 4)]


@pytest.fixture
def write_column(dataset_file):
    """A function that writes `cells` as column x, and returns the keys that split by it."""

    def write_cells(cells, condition):
        rows = (f'{"ab"[index % 2]},"{cell}"\n' for index, cell in enumerate(cells))
        dataset_file.write("group,x\n" + "".join(rows))
        return f'hypothesis = {{ x = "{condition}" }}\nevidence = {{ group = "a" }}'

    return write_cells


def count_sides(dataset_file, *keys):
    cells = dataset_file.count_cells(*keys)
    return sum(cells[:2]), sum(cells[2:])


@pytest.mark.parametrize(
    ("cells", "condition", "expected"),
    [
        ([*YES_NO, "Yes", "YES", "No", "NO"], "yes", (8, 11)),
        ([*YES_NO, "Not sure"], "yes", (6, 10)),
        ([*YES_NO * 10, "Other", "Don't know", "maybe", "none"], "no", (90, 64)),
        ([*YES_NO, "Y", *["Not sure"] * 20], "true", (7, 29)),
        (["1", "0"] * 60 + ["Other"], "1", (60, 61)),
        (["1", "2", "3", "4", "5", "Not sure"], "5", (1, 5)),
        (["mother"] * 9 + ["father"] * 5 + ["other"], "mother", (9, 6)),
        (["mother"] + ["father"] * 5 + ["other"] * 9, "other", (9, 6)),
        (["typical"] * 9 + ["atypical", "none"], "typical", (9, 2)),
        (["northeast"] * 9 + ["north", "south"], "north", (1, 10)),
        (["shop A"] * 9 + ["shop B", "shop C"], "shop A", (9, 2)),
        (["A"] * 9 + ["AB", "O"], "A", (9, 2)),
        (["A+"] * 9 + ["A-", "O+"], "A+", (9, 2)),
        (["0", "1", "2", "3+"], "0", (1, 3)),
        (["aa", "Aa", "Aa", "AA", "AA", "AA"], "aa", (1, 5)),
        (["aa", "Aa", "Aa", "AA", "AA", "AA"], "Aa", (2, 4)),
        (["AaBb", "aabb", "aabb", "AABB"], "aabb", (2, 2)),
        (["M", "m", "F", "f", "F"], "m", (2, 3)),
        (["NA", "NA", "EU", "APAC", "EU"], "NA", (2, 3)),
        (["-", "-", "-", "1+", "2+"], "-", (3, 2)),
        (["+", "-", "-", "++"], "+", (1, 3)),
        (["positive", "-", "-"], "positive", (1, 2)),
        ([*YES_NO, "", "NA", "n/a", "-", "missing", "#DIV/0!", "#WERT!"], "yes", (6, 9)),
        ([*SPAM, "NA", "#REF!", "?", "-"], "spam", (6, 9)),
        ([*AGES, "#VALUE!", "Missing", "NaN"], "< 40", (5, 10)),
        ([*AGES, "99"], "< 40", (5, 11)),
        (["-1", "1", "1"], "1", (2, 1)),
        (["-12", "-9", "-1", "3", "9"], "< 0", (3, 2)),
    ],
)
def test_column_is_counted_without_a_key(dataset_file, write_column, cells, condition, expected):
    assert count_sides(dataset_file, write_column(cells, condition)) == expected


@pytest.mark.parametrize(
    ("cells", "ambiguous_cell", "condition"),
    [
        (["EU", "APAC"] * 5, "NA", "EU"),
        (["Europe", "Asia"], "NA", "Europe"),
        (["1+", "2+", "trace"] * 3, "-", "1+"),
        (["positive", "negative"] * 5, "-", "positive"),
        (["present", "filled"] * 5, "missing", "present"),
        ([*YES_NO, "NA"], "Unknown", "yes"),
        (YES_NO, "not recorded", "yes"),
        (YES_NO, "-999", "yes"),
        (SPAM, "-99", "spam"),
        (["1", "0"] * 5, "9", "1"),
        (AGES, "-999", "> 40"),
        (AGES, "-999.0", "> 40"),
        (AGES, "-1", "> 40"),
        ([*AGES, "N/A"], "9999", "< 40"),
    ],
)
def test_possible_marker_is_settled_by_either_suggested_key(
    dataset_file, write_column, cells, ambiguous_cell, condition
):
    matching, other = count_sides(dataset_file, write_column(cells, condition))
    keys = write_column([*cells, ambiguous_cell], condition)
    assert f"line {len(cells) + 2}: “{ambiguous_cell}”" in dataset_file.get_error(keys)
    missing, values = dataset_file.list_suggested_keys(keys)
    assert count_sides(dataset_file, keys, missing) == (matching, other)
    assert count_sides(dataset_file, keys, values) == (matching, other + 1)


@pytest.mark.parametrize(
    ("cells", "missing", "expected"),
    [
        (["EU", "APAC", "NA"], "[]", (1, 2)),
        (["EU", "APAC", "NA", ""], '[""]', (1, 2)),
        (["EU", "APAC", "NA", "x", "X", "#N/A"], '["x"]', (1, 2)),
        (["EU", "APAC", "-999", "-999.0"], "[-999]", (1, 1)),
    ],
)
def test_missing_list_replaces_usual_markers(dataset_file, write_column, cells, missing, expected):
    keys = write_column([*cells, *cells], "EU")
    assert count_sides(dataset_file, keys, f"missing = {missing}") == tuple(2 * n for n in expected)


@pytest.mark.parametrize("omitted_cell", ["NA", "-888"])
def test_marker_omitted_from_missing_list(dataset_file, write_column, omitted_cell):
    keys = write_column([*YES_NO, "-999", omitted_cell], "yes")
    missing, _ = dataset_file.list_suggested_keys(keys, "missing = [-999]")
    assert count_sides(dataset_file, keys, missing) == (6, 9)


def test_marker_is_a_value_in_one_column_and_missing_in_another(dataset_file):
    dataset_file.write("area,ill\n" + "EU,yes\nEU,no\nNA,yes\nNA,no\nNA,no\nEU,NA\n" * 3)
    keys = 'hypothesis = { ill = "yes" }\nevidence = { area = "EU" }'
    _, values = dataset_file.list_suggested_keys(keys)
    assert dataset_file.count_cells(keys, values) == (3, 3, 3, 6)


def test_text_in_compared_column_is_settled_by_missing(dataset_file, write_column):
    keys = write_column([*AGES, "NA", "about 30"], "< 40")
    (missing,) = dataset_file.list_suggested_keys(keys)
    assert count_sides(dataset_file, keys, missing) == (5, 10)


@pytest.mark.parametrize(
    ("cells", "anomalous_cell", "condition"),
    [
        (YES_NO, "yse", "yes"),
        (YES_NO, "✓", "yes"),
        (YES_NO, "Yes (confirmed)", "yes"),
        (["positive", "negative"] * 3, "postive", "positive"),
        (["positive", "negative"] * 3, "ositive", "positive"),
        (SPAM, "spma", "spam"),
        (SPAM, "spam?", "spam"),
        (SPAM, "legit", "legitimate"),
        (["male", "female"] * 3, "M", "male"),
        (["Iran", "Peru"] * 3, "Iraq", "Iran"),
        (["under 40", "40-59", "60+"] * 3, "60", "60+"),
        (["1", "2", "3"], "two", "2"),
        (["1", "0"] * 3, "about 1", "1"),
        (["mW", "kW"] * 3, "MW", "mW"),
        (["AA", "AG"] * 3, "aa", "AA"),
        (["T"] * 3, "t", "T"),
    ],
)
def test_possible_misspelling_is_settled_by_values(
    dataset_file, write_column, cells, anomalous_cell, condition
):
    keys = write_column([*cells, anomalous_cell], condition)
    assert f"“{anomalous_cell}”" in dataset_file.get_error(keys)
    (values,) = dataset_file.list_suggested_keys(keys)
    matching_count = cells.count(condition)
    expected = (matching_count, len(cells) + 1 - matching_count)
    assert count_sides(dataset_file, keys, values) == expected


@pytest.mark.parametrize(
    "cells",
    [
        ["yes", *[""] * 30, "no", *[""] * 90],
        ["yes", "", "no", ""],
        ["yes", *[""] * 5, *["no"] * 40],
        ["yes", "", "yes", "yes", "yes"],
        ["", "yes", "", "", "no", "no"],
    ],
    ids=["merged", "short merged", "partly merged", "empty means no", "mostly empty"],
)
def test_anomalous_empty_cells_are_settled_by_missing(dataset_file, write_column, cells):
    keys = write_column(cells, "yes")
    assert f"line {cells.index('') + 2}:" in dataset_file.get_error(keys)
    (missing,) = dataset_file.list_suggested_keys(keys)
    assert count_sides(dataset_file, keys, missing) == (cells.count("yes"), cells.count("no"))


def test_merged_cells_in_filter_column(dataset_file):
    rows = ",yes,pos\n,no,neg\n,no,pos\n,yes,neg\n" * 3
    dataset_file.write(f"crop,ill,test\npea{rows}bean{rows}")
    keys = 'hypothesis = { ill = "yes" }\nevidence = { test = "pos" }\nwhere = { crop = "pea" }'
    assert "22 of 24 rows" in dataset_file.get_error(keys)
