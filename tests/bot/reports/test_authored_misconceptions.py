"""A lesson's own misconception, as a teacher's reports and the export show it."""

import io

import pytest

from bot.storage.export import export_csv
from dialogs.html import strip_html
from tests.bot.reports.test_text_report import FORMATTER
from tests.support.dialog_harness import DialogHarness
from tests.support.formula_lesson import MANUAL_LESSON, load_lesson

LEARNER_ID = 11
TITLE = "Closed doors taken as equal"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return load_lesson(tmp_path_factory.mktemp("lessons"), MANUAL_LESSON)


@pytest.fixture(autouse=True)
def send_misconception(harness, course):
    harness.create_class("sheet", Ann=LEARNER_ID)
    learner = DialogHarness(course, store=harness.store).create_user(LEARNER_ID)
    learner.send_all("/exercise monty", "1/2")


def test_class_report_has_title_and_reply(harness):
    text = strip_html(FORMATTER.format_misconceptions(harness.load_report()))
    assert f"{TITLE}: 1 learner, 1 answer" in text
    assert "The closed doors are not alike." in text


def test_class_csv_has_title(harness):
    assert TITLE in harness.read_csv_rows()["Ann", "monty"].values()


def test_export_has_id(harness, course):
    (misconception_id,) = course.items["monty"].misconception_specs
    output = io.StringIO()
    export_csv(harness.database_path, output)
    assert misconception_id in output.getvalue()
