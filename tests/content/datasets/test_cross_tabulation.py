"""Counting an exercise's two-by-two table from a dataset."""

import pytest

from content.datasets.cross_tabulation import CrossTabulation
from content.lesson_files.schema import DatasetSpec

SECTION = "exercise weighed-seeds"
FILE_NAME = '"synthetic-seeds.csv"'


def test_count_cells_per_group_omits_missing_values(tmp_path):
    rows = ["pea,yes,1", *["pea,yes,5"] * 2, *["pea,no,1"] * 3, *["pea,no,5"] * 4]
    rows += ["pea,,1", "pea,no,", *["bean,no,1"] * 5]
    (tmp_path / "seeds.csv").write_text("\n".join(["crop,dud,grams", *rows]))
    spec = DatasetSpec(
        file="seeds.csv", hypothesis={"dud": True}, evidence={"grams": "< 2"}, where={"crop": "pea"}
    )
    table = CrossTabulation(spec, {"crop": ["pea", "bean"]}, tmp_path)
    assert table.groups == [{"crop": "pea"}, {"crop": "bean"}]
    assert [table.count_cells(index) for index in (0, 1, 0)] == [
        (1, 2, 3, 4),
        (0, 0, 5, 0),
        (1, 2, 3, 4),
    ]


@pytest.mark.parametrize(
    ("old", "new", "key", "detail"),
    [
        ('["bean"]', '["bean", "leek"]', "vary.crop", "“leek”"),
        ('crop = ["bean"]', 'corp = ["bean"]', "vary.corp", "crop"),
        ('["bean"]', "{from=1, to=9999, step=1}", "vary", "100"),
        ('["bean"]', '"bean"', "vary.crop", "list"),
        ('crop = "pea"', 'crop = "pea", plot = 1', "data", "“plot”"),
        ('dud = "yes"', 'dud = "rotten"', "data.hypothesis.dud", "“yes”, “no”"),
        ('dud = "yes"', 'dud = ["yes"]', "data.hypothesis.dud", "number"),
        ('dud = "yes"', 'dud = "yes", crop = "pea"', "data.hypothesis", ""),
        ('grams = "< 0.3"', 'dud = "no"', "data.evidence", ""),
        ('"< 0.3"', '"< 9"', "data", "empty"),
        (FILE_NAME, '"gone.csv"', "data", "“gone.csv”"),
        (FILE_NAME, f'"{"x" * 5000}"', "data", "no file"),
        (FILE_NAME, f"{FILE_NAME}\nweight = true", "data.weight", "false"),
        (FILE_NAME, f'{FILE_NAME}\nweight = "Grams"', "data.weight", "condition"),
        (FILE_NAME, f'{FILE_NAME}\nweight = "count"', "data", "“count”"),
        (FILE_NAME, f'{FILE_NAME}\ncolumns = ["plot"]', "data", "“plot”"),
        (FILE_NAME, f'{FILE_NAME}\nmissing = "NA"', "data.missing", "list"),
        (FILE_NAME, f'{FILE_NAME}\nmissing = [["NA"]]', "data.missing", "text"),
        (FILE_NAME, f'{FILE_NAME}\nvalues = {{ dud = "NA" }}', "data.values.dud", "list"),
        (FILE_NAME, f'{FILE_NAME}\nvalues = {{ plot = ["NA"] }}', "data", "“plot”"),
    ],
    ids=lambda text: text[:24],
)
def test_invalid_dataset_spec(sample, old, new, key, detail):
    sample.edit(old, new)
    sample.assert_single_error(SECTION, key, detail)
