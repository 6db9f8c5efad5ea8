"""Learners reach only the columns that an exercise names, and see its weighted counts."""

import csv
import io
from contextlib import closing
from itertools import product

import pytest

from bot.exports import build_export
from content.lesson_files.loader import load_course
from dialogs.actions.learning import OpenDataLab
from dialogs.responses import DatasetExport
from tests.support.dialog_harness import DialogHarness
from tests.support.lessons import run_cli

DATASET = """Clinic records
name,email,ward,ill,test,count
Secret A,a@secret.example,east,yes,pos,42
Secret B,b@secret.example,east,Yes,neg,5
Secret A,a@secret.example,west,no,pos,24
Secret B,b@secret.example,west,no,neg,300
Secret A,a@secret.example,west,no,Not sure,41
Secret B,b@secret.example,west,no,-999,17
"""
EXERCISE = """
[[exercise]]
id = "{id}"
model = "counts"
story = "Look at the table."
ask = [{{ value = "posterior", prompt = "How likely?" }}]
[exercise.data]
file = "clinic.csv"
hypothesis = {{ ill = "yes" }}
evidence = {{ test = "pos" }}
weight = "count"
missing = [-999]
{keys}
"""


@pytest.fixture
def clinic_directory(lesson_directory):
    (lesson_directory.path / "clinic.csv").write_text(DATASET)
    lesson_directory.add(EXERCISE.format(id="wide", keys='columns = ["Ward"]'))
    lesson_directory.add(EXERCISE.format(id="narrow", keys=""))
    return lesson_directory


@pytest.fixture
def harness(clinic_directory):
    harness = DialogHarness(load_course(clinic_directory.path))
    with closing(harness.store):
        yield harness


def download_rows(course, item_id):
    (document,) = build_export(DatasetExport(item_id), course, None, 0)
    return list(csv.reader(io.StringIO(document.content.decode("utf-8-sig"))))


def test_exercises_that_share_a_file_export_their_own_columns(harness):
    assert download_rows(harness.course, "wide")[0] == ["ward", "ill", "test", "count"]
    header, *rows = download_rows(harness.course, "narrow")
    assert header == ["ill", "test", "count"]
    assert (rows[0], rows[-1]) == (["yes", "pos", "42"], ["no", "", "17"])


@pytest.mark.parametrize(("item_id", "shows_ward"), [("wide", True), ("narrow", False)])
def test_no_lab_button_reveals_a_hidden_column(harness, item_id, shows_ward):
    learner = harness.create_user()
    # Buttons from before columns were hidden can hold filters and tables for five facets.
    buttons = product(["000", "00111", "00020"], ["rows", *map(str, range(7))])
    turns = [learner.send_callback_data(f"!lab:{item_id},{','.join(each)}") for each in buttons]
    output = repr([turn.responses for turn in turns]).lower()
    assert "secret" not in output
    assert "email" not in output
    assert ("east" in output) == shows_ward


def test_lab_counts_cases(harness):
    learner = harness.create_user()
    assert learner.send_all("/exercise wide", "/lab").contains_numbers(66, 346, 412, 17)
    assert learner.press(OpenDataLab("wide", "001", "0")).contains_numbers(47, 429, 42, 5)


def test_check_shows_what_it_counted(clinic_directory):
    result = run_cli("check", clinic_directory.path)
    assert result.exit_code == 0
    assert result.output.partition("  narrow: ")[2].splitlines()[:10] == [
        "posterior = 0.636",
        "    clinic.csv has 6 rows of data, weighted by count.",
        "    Left out as not data: line 1 (above the column names).",
        "    Learners see the columns ill, test, count. Hidden: name, email, ward.",
        "    Counted: 5 rows (412 cases)",
        "      ill: 47, where ill is “yes” = “Yes”",
        "      healthy: 365, where ill is “no”",
        "      Test +: 66, where test is “pos”",
        "      Test −: 346, where test is “neg” (305), “Not sure” (41)",
        "      Left out: 1 row (17 cases), where test is missing (“-999”), first on line 8",
    ]


def test_check_shows_counts_of_ambiguous_dataset(clinic_directory):
    clinic_directory.edit('weight = "count"', "")
    result = run_cli("check", clinic_directory.path)
    assert result.exit_code == 1
    assert 'weight = "count"' in result.output
    assert "Counted: 5 rows\n" in result.output
