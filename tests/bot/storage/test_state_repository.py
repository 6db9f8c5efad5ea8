import sqlite3
from contextlib import closing

import pytest

from bot.errors import CommandError
from bot.storage.connection import open_read_only
from bot.storage.inbox import InboxRepository
from bot.storage.retention import SECONDS_PER_DAY
from bot.storage.sent_messages import SentMessageRepository
from bot.storage.serialization import iter_records
from bot.storage.state_repository import StateRepository
from dialogs.events import ChatKey
from dialogs.state import (
    ChatState,
    Classroom,
    GroupSettings,
    Membership,
    Progress,
    Reminder,
    RoundSubmission,
    Score,
)
from dialogs.turn import DeleteClassroom, DeleteMembership, Timer, TurnResult
from tests.support.rows import build_answer_record, build_round, save_changes


def test_every_row_type_round_trips(store):
    rows = [
        ChatState(ChatKey(-5, 3), keyboard_token="é😀"),
        Progress(7, solved=frozenset({"supplier"})),
        build_round("r", -5, starter_id=7),
        RoundSubmission("r", 7, "Learner"),
        GroupSettings(-5, round_seconds=60),
        Score(-5, 7, "Learner", 2),
        Classroom("c", 9, "Tess", "Stats"),
        Reminder(7, minute_of_day=600),
    ]
    record = build_answer_record(
        7, "'\"\0", misconceptions=("a", "b"), skills=("bayes",), is_first_outcome=True
    )
    save_changes(store, *rows, record)
    assert rows == [
        store.get_chat_state(ChatKey(-5, 3)),
        store.get_progress(7),
        store.get_round("r"),
        store.get_submission("r", 7),
        store.get_group_settings(-5),
        store.get_score(-5, 7),
        store.get_classroom("c"),
        store.get_reminder(7),
    ]
    assert list(iter_records(store.connection, 7)) == [record]
    assert store.get_chat_state(ChatKey(-5)) is None


def test_upsert_keeps_insertion_order(store):
    first, second = Classroom("z", 9, "Tess", "One"), Classroom("a", 9, "Tess", "Two")
    save_changes(store, first, second, Membership("z", 7, "Learner"), Membership("a", 7, "Learner"))
    save_changes(store, first, Membership("z", 7, "Learner L"), Membership("z", 8, "Peer"))
    assert store.list_taught_classes(9) == store.list_joined_classes(7) == [first, second]
    save_changes(store, DeleteMembership("z", 7), DeleteClassroom("a"))
    assert store.list_joined_classes(7) == store.list_members("a") == []
    assert store.list_members("z") == [Membership("z", 8, "Peer")]


def test_top_scores_are_positive_and_descending(store):
    save_changes(
        store, *(Score(-5, user_id, "x", user_id) for user_id in range(4)), Score(-6, 9, "x", 9)
    )
    assert [score.user_id for score in store.list_top_scores(-5, 2)] == [3, 2]
    assert len(store.list_top_scores(-5, 10)) == 3


def test_solution_view_is_per_user_and_inputs(store):
    save_changes(
        store,
        build_answer_record(7, kind="solution", inputs="k=1"),
        build_answer_record(7, inputs="k=2"),
    )
    assert store.list_viewed_solutions(7, "supplier", "k=1")
    assert not store.list_viewed_solutions(7, "supplier", "k=2")
    assert not store.list_viewed_solutions(8, "supplier", "k=1")


def test_timer_is_replaced_or_cancelled_by_key(store):
    save_changes(
        store,
        timers=[Timer(ChatKey(7), "a", 5), Timer(ChatKey(7), "b", 6), Timer(ChatKey(7), "a", 9)],
    )
    assert store.get_next_due_timer(5) is None
    assert store.get_next_due_timer(10).key == "b"
    save_changes(store, timers=[Timer(ChatKey(7), "b", None)])
    assert store.get_next_due_timer(10) == Timer(ChatKey(7), "a", 9)


def test_turn_queries_use_indexes(store):
    store.list_taught_classes(7)  # the first call in a process indexes the co-teachers
    queries = []
    store.connection.set_trace_callback(queries.append)
    store.get_chat_state(ChatKey(7))
    store.get_progress(7)
    store.list_viewed_solutions(7, "x", "y")
    store.get_reminder(7)
    store.get_round("r")
    store.get_submission("r", 7)
    store.list_submissions("r")
    store.list_top_scores(-5, 3)
    store.list_taught_classes(7)
    store.list_joined_classes(7)
    store.list_members("c")
    store.get_next_due_timer(1)
    InboxRepository(store).has_deferred_updates(-5)
    SentMessageRepository(store).get_message_key(-5, 1)
    SentMessageRepository(store).get_message_id(ChatKey(7), "k")
    store.connection.set_trace_callback(None)
    plans = [
        row[3] for sql in queries for row in store.connection.execute(f"explain query plan {sql}")
    ]
    assert [plan for plan in plans if plan.startswith("SCAN")] == []
    assert any("solutions_opened" in plan for plan in plans)


def test_failed_transaction_is_rolled_back(store):
    with pytest.raises(KeyError), store.transaction():
        store.apply(TurnResult([Progress(7), "not a change"]))
    assert store.get_progress(7) is None


def test_database_is_durable_and_private(store, tmp_path):
    save_changes(store, Progress(7))
    assert store.connection.execute("pragma journal_mode").fetchone() == ("wal",)
    assert store.connection.execute("pragma synchronous").fetchone() == (2,)
    assert {path.name: path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {
        "tutor.db": 0o600,
        "tutor.db-wal": 0o600,
        "tutor.db-shm": 0o600,
    }


def test_public_file_is_made_private(store):
    store.close()
    store.path.chmod(0o644)
    with closing(StateRepository(store.path)):
        assert {path.stat().st_mode & 0o777 for path in store.path.parent.iterdir()} == {0o600}


def test_foreign_file_is_rejected_unchanged(tmp_path):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("create table things (name)")
    (tmp_path / "notes.txt").write_text("not a database " * 50)
    for name, reason in (("other.db", "another program"), ("notes.txt", "not a database")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(CommandError, match=reason):
            StateRepository(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def test_reader_keeps_snapshot_without_blocking_writer(store):
    save_changes(store, build_answer_record(7))
    with open_read_only(store.path) as db:
        save_changes(store, build_answer_record(7))
        assert db["records"].count == 1


def test_prune_deletes_only_expired_rows(store):
    inbox, sent_messages = InboxRepository(store), SentMessageRepository(store)
    now = 100 * SECONDS_PER_DAY
    rounds = {"old": 1, "recent": now - SECONDS_PER_DAY, "open": None}
    for code, revealed_at in rounds.items():
        save_changes(
            store, build_round(code, -5, revealed_at=revealed_at), RoundSubmission(code, 7)
        )
    with store.transaction():
        for update_id in range(1200):
            inbox.try_mark_seen(update_id, 0, 1 if update_id < 1199 else now)
        sent_messages.save_message_id(ChatKey(-5), "old", 1, 1)
        sent_messages.save_message_id(ChatKey(-5), "recent", 2, now)
        while store.prune_expired_rows(now):
            pass
    assert store.connection.execute("select count(*) from seen").fetchone() == (1,)
    assert not inbox.try_mark_seen(1199, 0, now)
    assert [sent_messages.get_message_key(-5, message_id) for message_id in (1, 2)] == [
        None,
        "recent",
    ]
    assert [code for code in rounds if store.get_round(code)] == ["recent", "open"]
    assert [code for code in rounds if store.list_submissions(code)] == ["recent", "open"]
