"""A miscalculation in typed working, as a teacher's reports and the export show it."""

import csv
import io

import pytest

from bot.storage.export import export_csv
from content.misconceptions import ARITHMETIC, load_misconceptions
from dialogs.html import strip_html
from tests.bot.reports.test_text_report import FORMATTER
from tests.support.dialog_harness import DialogHarness

LEARNER_ID = 11


@pytest.fixture(autouse=True)
def send_miscalculation(harness, course):
    harness.create_class("belief", Ann=LEARNER_ID)
    learner = DialogHarness(course, store=harness.store).create_user(LEARNER_ID)
    learner.send_all("/exercise anxiety", "48+16 = 54\n48/54 = 0.889")


def test_class_report_describes_miscalculation(harness):
    text = strip_html(FORMATTER.format_misconceptions(harness.load_report()))
    entry = load_misconceptions()[ARITHMETIC]
    assert f"{entry.title}: 1 learner, 1 answer" in text
    assert f"They {entry.method}." in text
    assert entry.follow_up_question in text


def test_class_csv_names_miscalculation(harness):
    assert (
        load_misconceptions()[ARITHMETIC].title
        in harness.read_csv_rows()["Ann", "anxiety"].values()
    )


def test_export_has_misconception_id(harness):
    output = io.StringIO()
    export_csv(harness.database_path, output)
    (row,) = [row for row in csv.reader(io.StringIO(output.getvalue())) if ARITHMETIC in row]
    assert {"anxiety", "retry"} <= set(row)
