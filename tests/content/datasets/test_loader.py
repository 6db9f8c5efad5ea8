"""Loading one table from the formats in which people and spreadsheets save it."""

import pytest

from content.datasets import row_reader
from content.datasets.column_rules import ColumnRules
from content.datasets.loader import MAX_COLUMNS, MAX_MEGABYTES, load_dataset
from content.errors import ContentError

HEADER = "town,ill,dose\n"
ROWS = "Genève,yes,1.5\nBasel,no,2.25\nGenève,no,1200.5\nBasel,yes,4\n"
PLAIN = HEADER + ROWS
EXPECTED_ROWS = [tuple(line.split(",")) for line in ROWS.splitlines()]
SEMICOLONS = PLAIN.replace(",", ";").replace(".", ",")

FILE_FORMATS = {
    "tabs": PLAIN.replace(",", "\t"),
    "pipes with spaces": PLAIN.replace(",", " | "),
    "decimal commas": SEMICOLONS,
    "thousands separators": SEMICOLONS.replace("1200", "1.200"),
    "declared delimiter": "sep=;\n" + SEMICOLONS,
    "windows": PLAIN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": PLAIN.replace("\n", "\r"),
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "utf-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "quotes": "".join('"' + line.replace(",", '","') + '"\n' for line in PLAIN.splitlines()),
    "trailing delimiters": PLAIN.replace("\n", ",,\n"),
    "trailing delimiters on rows only": HEADER + ROWS.replace("\n", ",\n"),
    "empty first column": "".join(f",{line}\n" for line in PLAIN.splitlines()),
    "empty rows": PLAIN.replace("\n", "\n,,\n\n"),
    "title": "Trial results,,\nExported,2026-01-05,\n\n" + PLAIN,
    "title with commas": "Doses, by town, 2026\n" + PLAIN,
    "title over semicolons": "Doses, by town, 2026\n\n" + SEMICOLONS,
    "units": HEADER + ",(yes/no),mg\n" + ROWS,
    "totals": PLAIN + "Total,,1208.25\nAverage,0.5,302.06\n",
    "subtotal": PLAIN.replace("2.25\n", "2.25\nSubtotal,1,3.75\n"),
    "footer": PLAIN + "\nMade up for teaching\nSource:,the clinic\n",
    "footer with a comma": PLAIN + "\nSource: clinic records, 2026\n",
    "repeated header": PLAIN.replace("2.25\n", "2.25\nTOWN,ILL,DOSE\n"),
}


@pytest.fixture
def load_csv(tmp_path):
    def load_content(content, columns=("town", "ill", "dose")):
        path = tmp_path / "data.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_dataset(path, ColumnRules(extra_columns=columns))

    return load_content


def get_all_rows(dataset):
    return dataset.get_rows(dataset.select({}), dataset.row_count)


@pytest.mark.parametrize("file_format", FILE_FORMATS)
def test_file_formats_give_same_table(load_csv, file_format):
    dataset = load_csv(FILE_FORMATS[file_format], ["Ill", "dose", "TOWN"])
    assert dataset.columns == ("town", "ill", "dose")
    assert get_all_rows(dataset) == EXPECTED_ROWS


@pytest.mark.parametrize("value", ["✅", "→", "€", "Ж", "病", "m²"])
def test_non_ascii_value(load_csv, value):
    dataset = load_csv(f"a,b\n{value},yes\nx,no\n", ["a", "b"])
    assert get_all_rows(dataset) == [
        (value, "yes"),
        ("x", "no"),
    ]


def test_short_row_is_padded(load_csv):
    rows = get_all_rows(load_csv(PLAIN + "Basel,no\nBasel\n"))
    assert rows[4:] == [("Basel", "no", ""), ("Basel", "", "")]


def test_category_named_average_is_data(load_csv):
    dataset = load_csv("supplier,defects\ngood,1\naverage,2\npoor,5\naverage,3\n", ["supplier"])
    assert dataset.select({"supplier": "average"}).tolist() == [False, True, False, True]


@pytest.mark.parametrize(
    "text",
    [
        "operation,days\nTotal knee,4\nhip,3\nTotal knee,5\n",
        "shop,faulty\nnorth,\nsouth,yes\nnorth,\n",
        "colour,\nred,\nblue,\nred,\n",
    ],
)
def test_rows_resembling_totals_or_notes_are_data(load_csv, text):
    assert load_csv(text, [text.partition(",")[0]]).row_count == 3


def test_single_column_with_decimal_commas(load_csv):
    assert get_all_rows(load_csv("dose\n1,5\n2,25\n", ["dose"])) == [("1.5",), ("2.25",)]


def test_single_text_column(load_csv):
    dataset = load_csv("colour\nred\nblue\nred\n", ["colour"])
    assert get_all_rows(dataset) == [
        ("red",),
        ("blue",),
        ("red",),
    ]


def test_cell_with_line_break(load_csv):
    dataset = load_csv('note,ill\n"two\nlines",yes\n', ["note", "ill"])
    assert get_all_rows(dataset) == [("two lines", "yes")]


def test_decimal_mark_inferred_from_other_column(load_csv):
    assert get_all_rows(load_csv("dose;income\n1,5;1.200\n", ["income"])) == [("1200",)]


def test_ambiguous_number_rejected_only_in_required_column(load_csv):
    text = "ill;income\nyes;1.200\nno;950\n"
    assert load_csv(text, ["ill"]).row_count == 2
    with pytest.raises(ContentError, match=r"line 2: “1.200”.*1.200 or 1200"):
        load_csv(text, ["income"])


@pytest.mark.parametrize(
    ("content", "pattern"),
    [
        ("", "no table"),
        (HEADER, "no data.*line 1"),
        ("town,dose\nBasel,1\n", "“ill”.*“town”, “dose”"),
        ("ill,Ill\nyes,no\n", "line 1: .*“Ill”"),
        (PLAIN + "Basel,no,1,5\n", "line 6: .*more cells"),
        (PLAIN.replace("Basel,no", '"Basel,no'), "line 3: .*quote"),
        ("ill,n\nyes,1\nTotal,1\nno,2\n", "line 3: “Total”"),
        (b"PK\x03\x04\x14\x00\x06\x00\x08\x00", "CSV UTF-8"),
    ],
)
def test_invalid_file(load_csv, content, pattern):
    with pytest.raises(ContentError, match=pattern):
        load_csv(content, ["ill"])


def test_missing_file(tmp_path):
    with pytest.raises(ContentError, match=r"gone\.csv"):
        load_dataset(tmp_path / "gone.csv", ColumnRules())


def test_row_limit(load_csv):
    with pytest.raises(ContentError, match="1,000,000 rows"):
        load_csv("a\n" * (row_reader.MAX_ROWS + 5000))


def test_cell_limit(load_csv, monkeypatch):
    monkeypatch.setattr(row_reader, "MAX_CELLS", 12)
    assert load_csv(PLAIN).row_count == 4
    with pytest.raises(ContentError, match="12 cells"):
        load_csv(PLAIN + "Basel,no,1\n")


def test_column_limit(load_csv):
    header = ",".join(f"c{index}" for index in range(MAX_COLUMNS + 1))
    with pytest.raises(ContentError, match="500 columns"):
        load_csv(f"{header}\n1,2\n", ["c0"])


def test_file_size_limit(tmp_path):
    path = tmp_path / "large.csv"
    with path.open("wb") as file:
        file.truncate(MAX_MEGABYTES * 1_000_000 + 1)
    with pytest.raises(ContentError, match="50 MB"):
        load_dataset(path, ColumnRules())
