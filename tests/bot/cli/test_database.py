import csv
import io
import json

import pytest

from tests.support.lessons import run_cli
from tests.support.rows import build_answer_record, save_changes

FORMULA_TEXTS = ["=1+1", "+1", "-0.5", "@me", " \t=cmd"]
PLAIN_TEXT = 'a "b",\nc é😀'


@pytest.fixture
def database_path(store):
    answers = [
        build_answer_record(7, text, chat_id=-5, misconceptions=("a", "b"))
        for text in (*FORMULA_TEXTS, PLAIN_TEXT)
    ]
    save_changes(store, build_answer_record(7, kind="opened", verdict=None), *answers)
    return store.path


def test_export_json_graded_answers_verbatim(database_path, monkeypatch):
    monkeypatch.setenv("BAYES_TUTOR_DB", str(database_path))
    rows = [json.loads(line) for line in run_cli("export").stdout.splitlines()]
    assert [row["text"] for row in rows] == [*FORMULA_TEXTS, PLAIN_TEXT]
    assert (rows[0]["chat_id"], rows[0]["slips"], rows[0]["first"]) == (-5, ["a", "b"], False)


def test_export_csv_escapes_text_but_not_numbers(database_path):
    output = run_cli("export", "--db", database_path, "--format", "csv").stdout
    rows = list(csv.DictReader(io.StringIO(output)))
    assert [row["text"] for row in rows] == [*(f"'{text}" for text in FORMULA_TEXTS), PLAIN_TEXT]
    assert (rows[0]["chat_id"], rows[0]["slips"]) == ("-5", "a b")


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("export --db missing.db", "no database"),
        ("export --format xml", "xml"),
        ("backup --db tutor.db tutor.db", "already exists"),
        ("backup --db tutor.db missing/copy.db", "Cannot write the backup"),
        ("replay missing.txt", "does not exist"),
    ],
)
def test_error_is_one_line(database_path, monkeypatch, command, expected):
    monkeypatch.chdir(database_path.parent)
    result = run_cli(*command.split())
    [line] = result.output.splitlines()
    assert result.exit_code != 0
    assert expected in line
    assert not database_path.with_name("missing.db").exists()
