import csv

import pytest

from bot.reports.model import compute_first_attempt_rates
from bot.reports.terminal_report import load_reports
from bot.turn_runner import TERMINAL_USER_ID
from tests.support.lessons import run_cli


def run_report(harness, *options):
    return run_cli("report", "--db", harness.database_path, *options)


def test_report_command_all_classes_during_write_transaction(harness, store, tmp_path):
    harness.create_class("belief", name="Stats <1> & 2", A=11)
    harness.create_class("belief", code="other", name="Maths", A=11, B=12)
    harness.record_solved(11, "fans", is_first_outcome=True)
    csv_path, chart_path = tmp_path / "all.csv", tmp_path / "all.png"
    with store.transaction():
        output = run_report(harness, "--csv", csv_path, "--chart", chart_path).output

    assert output.startswith("Stats <1> & 2: 1 ")
    assert "\nMaths: 2 " in output
    assert "<b>" not in output
    rows = csv.DictReader(csv_path.read_text("utf-8-sig").splitlines())
    assert [row["Class"] for row in rows] == ["Stats <1> & 2"] * 4 + ["Maths"] * 8
    assert csv_path.stat().st_mode & 0o077 == 0
    assert chart_path.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("query", ["stats <1>  & 2", "code"])
def test_load_reports_by_name_or_code(harness, course, query):
    harness.create_class(name="Stats <1> & 2")
    harness.create_class(code="other", name="code")
    reports = load_reports(harness.database_path, course, query, harness.now)
    assert [classroom.code for _, classroom in reports] == ["code"]


def test_report_command_empty_database(harness, tmp_path):
    assert run_report(harness, "--chart", tmp_path / "empty.png").exit_code == 0
    assert (tmp_path / "empty.png").read_bytes().startswith(b"\x89PNG")


def test_load_reports_without_classes_lists_all_learners(harness, course):
    harness.record_solved(11, "fans", is_first_outcome=True)
    harness.record_incorrect(TERMINAL_USER_ID, "fans", is_first_outcome=True)
    harness.record(-5, "group", "fans", part="belief")
    [(report, classroom)] = load_reports(harness.database_path, course, None, harness.now)
    assert classroom is None
    assert [learner.name for learner in report.learners] == ["id 11", "terminal"]
    assert compute_first_attempt_rates(report) == [(course.exercises["fans"], 1, 2)]


def test_report_command_escapes_control_characters(harness):
    controls = "\x1b]0;x\x07\x9b2J\x08\u202e"
    harness.create_class("updating", name=f"S{controls}")
    harness.add_members({11: f"A{controls}\r"})
    harness.record(11, "written", "manager", text=f"one\ntwo{controls}")
    assert r"one two\x1b]0;x\x07\x9b2J\x08\u202e" in run_report(harness).output
    for options in [], ["--class", "none"]:
        assert set(run_report(harness, *options).output).isdisjoint("\x1b\x07\x9b\x08\u202e\r")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--class", "Maths"], "Stats (code)"),
        (["--class", " "], "Stats (code)"),
        (["--csv", "missing/a.csv"], "Cannot write"),
        (["--csv", "tutor.db"], "is the database"),
        (["--db", "missing.db"], "no database"),
    ],
)
def test_report_command_error_is_one_line(harness, tmp_path, monkeypatch, options, expected):
    monkeypatch.chdir(tmp_path)
    harness.create_class("belief", A=11)
    result = run_report(harness, *options)
    [line] = result.output.splitlines()
    assert result.exit_code == 1
    assert expected in line
    assert len(harness.load_report().learners) == 1
