"""The migration from 0.1.0's `first_format`, and reading that format without migrating it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage.state_repository import StateRepository
from dialogs.progress.summary import RULES_VERSION
from tests.support.dialog_harness import DialogHarness
from tests.support.lessons import run_cli


@pytest.fixture
def database_path(tmp_path):
    return Path(shutil.copy(Path(__file__).parents[1] / "data" / "first-format.db", tmp_path))


def run_query(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


def test_migration_moves_first_to_solving_answer(database_path):
    query = "select user_id, exercise, inputs from records where first order by id"
    expected = run_query(database_path, query)
    assert run_query(database_path, "select 1 from records where kind = 'solved' and first")
    StateRepository(database_path).close()
    assert run_query(database_path, query) == expected
    assert not run_query(database_path, "select 1 from records where kind = 'solved' and first")


@pytest.mark.parametrize("user_id", [2, 3])
def test_progress_is_rebuilt_without_loss(course, database_path, user_id):
    with closing(StateRepository(database_path, "tutor_bot")) as store:
        stored = store.get_progress(user_id)
        DialogHarness(course, store=store).create_user(user_id).send("/progress")
        rebuilt = store.get_progress(user_id)
    assert (stored.rules_version, rebuilt.rules_version) == (1, RULES_VERSION)
    for name in ("solved", "skipped", "with_first_outcome", "read_cards", "recent_misconceptions"):
        assert getattr(rebuilt, name) == getattr(stored, name)
    assert {skill: each.mastery for skill, each in rebuilt.skills.items()} == {
        skill: each.mastery for skill, each in stored.skills.items()
    }


@pytest.mark.parametrize("command", ["export", "export --format csv", "report"])
def test_read_only_command_needs_no_migration(database_path, command):
    contents = database_path.read_bytes()
    result = run_cli(*command.split(), "--db", database_path)
    assert (result.exit_code, database_path.read_bytes()) == (0, contents)
    StateRepository(database_path).close()
    assert run_cli(*command.split(), "--db", database_path).stdout == result.stdout


def test_export_marks_correct_first_answer(database_path):
    rows = map(json.loads, run_cli("export", "--db", database_path).stdout.splitlines())
    flags = {row["text"]: row["first"] for row in rows}
    assert (flags["0.048"], flags["0,75"], flags["3/4"]) == (True, False, True)


def test_backup_keeps_old_format(database_path, tmp_path):
    assert run_cli("backup", "--db", database_path, tmp_path / "copy.db").exit_code == 0
    query = "select sql from sqlite_schema order by name"
    assert run_query(tmp_path / "copy.db", query) == run_query(database_path, query)
