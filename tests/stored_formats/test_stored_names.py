"""Guard the JSON tags, keys and values that a release has stored.

A renamed field decodes to its default with no error, so only these tests notice one.
`every-field.db` was written by 0.1.0. Never regenerate it: add a migration instead.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from msgspec import inspect

from bot.storage.inbox import IncomingUpdate
from bot.storage.outbox import QueuedResponse
from bot.storage.serialization import RECORD_JSON
from bot.storage.state_repository import StateRepository
from dialogs.state import (
    ChatState,
    Classroom,
    GroupSettings,
    Membership,
    Progress,
    Reminder,
    Round,
    RoundSubmission,
    Score,
)
from dialogs.state.journal import Flag
from dialogs.state.records import ActivityRecord
from dialogs.uploads import Upload

DATA_DIRECTORY = Path(__file__).parents[1] / "data"
ADDED_TABLES = (
    "uploads",
    "flags",
)  # 0.1.0 did not have these
ROW_TYPES = {
    "rooms": ChatState,
    "progress": Progress,
    "rounds": Round,
    "ballots": RoundSubmission,
    "groups": GroupSettings,
    "scores": Score,
    "classrooms": Classroom,
    "memberships": Membership,
    "reminders": Reminder,
    "uploads": Upload,
    "flags": Flag,
    "records": ActivityRecord,
    "outbox": QueuedResponse.__value__,
    "inbox": IncomingUpdate,
}


@pytest.fixture
def stored_rows(tmp_path):
    """Each table's rows in the fixture database, as JSON text."""
    copy = Path(shutil.copy(DATA_DIRECTORY / "every-field.db", tmp_path))
    with closing(StateRepository(copy)) as store:
        return {
            table: [
                body
                for (body,) in store.connection.execute(
                    f"select {RECORD_JSON if table == 'records' else 'body'} from {table}"
                )
            ]
            for table in ROW_TYPES
        }


def iter_stored_names(type_info, path, visited):
    """Yield `path`-qualified tags, keys and enumerated values. A struct is listed once."""
    match type_info:
        case inspect.UnionType(types=types) | inspect.TupleType(item_types=types):
            for member in types:
                yield from iter_stored_names(member, path, visited)
        case inspect.StructType() if type_info.cls not in visited:
            visited.add(type_info.cls)
            if type_info.tag:
                path = f"{path}<{type_info.tag}>"
                yield path
            for index, field in enumerate(type_info.fields):
                field_path = f"{path}.{index if type_info.array_like else field.encode_name}"
                yield field_path
                yield from iter_stored_names(field.type, field_path, visited)
        case inspect.LiteralType(values=values):
            yield from (f"{path}={value}" for value in values)
        case inspect.EnumType(cls=enumeration):
            yield from (f"{path}={member.value}" for member in enumeration)
        case _ if nested := getattr(type_info, "value_type", getattr(type_info, "item_type", None)):
            yield from iter_stored_names(nested, path, visited)


def load_pinned_names():
    paths = (DATA_DIRECTORY / "stored-names").glob("*.txt")
    return {name for path in paths for name in path.read_text("utf-8").split()}


def test_stored_names_match_pinned_list():
    visited = set()
    names = {
        name
        for table, row_type in ROW_TYPES.items()
        for name in iter_stored_names(inspect.type_info(row_type), table, visited)
    }

    assert not load_pinned_names() - names, "a stored name changed: pin it with name= or tag="
    assert not names - load_pinned_names(), "add each new name to tests/data/stored-names/"


def normalize_json(value):
    """Sort each list of strings, because a frozenset is encoded in arbitrary order."""
    if isinstance(value, dict):
        return {key: normalize_json(entry) for key, entry in value.items()}
    if isinstance(value, list) and all(isinstance(entry, str) for entry in value):
        return sorted(value)
    return value


def drop_added_keys(value, stored):
    """Return `value` without the keys and trailing array items that are newer than `stored`."""
    if isinstance(value, dict) and isinstance(stored, dict):
        return {key: drop_added_keys(value[key], stored[key]) for key in value.keys() & stored}
    if isinstance(value, list) and isinstance(stored, list):
        return value[: len(stored)]
    return value


@pytest.mark.parametrize("table", [table for table in ROW_TYPES if table not in ADDED_TABLES])
def test_fixture_rows_round_trip_without_loss(stored_rows, table):
    assert stored_rows[table]
    for body in stored_rows[table]:
        encoded = msgspec.json.encode(msgspec.json.decode(body, type=ROW_TYPES[table]))
        stored = json.loads(body)
        assert normalize_json(drop_added_keys(json.loads(encoded), stored)) == normalize_json(
            stored
        )
