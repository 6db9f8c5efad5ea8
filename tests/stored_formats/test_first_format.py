"""A database written by 0.1.0 opens whole. Never regenerate the file: add a migration instead."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage.outbox import OutboxRepository
from bot.storage.serialization import iter_records
from bot.storage.state_repository import StateRepository
from dialogs.events import ChatKey
from dialogs.state import Assignment
from tests.support.dialog_harness import GROUP_CHAT_KEY, DialogHarness


@pytest.fixture
def harness(course, tmp_path):
    copy = shutil.copy(Path(__file__).parents[1] / "data" / "first-format.db", tmp_path)
    with closing(StateRepository(Path(copy), "tutor_bot")) as store:
        yield DialogHarness(course, store=store)


def test_everything_stored_is_still_there(harness):
    store = harness.store
    records = [record for user in (1, 2, 3) for record in iter_records(store.connection, user)]
    assert len(records) == 16
    assert [(r.text, r.verdict, r.misconceptions) for r in records if r.kind == "answer"] == [
        ("0.048", "wrong", ("not-rescaled",)),
        ("0,75", "right", ()),
        ("0.245", "right", ()),
        ("0.462", "right", ()),
        ("3/4", "right", ()),
    ]
    assert [r.text for r in records if r.kind == "written"] == ["Forty parts is a small sample."]
    assert store.get_progress(2).solved == {"anxiety"}
    assert store.get_progress(2).skills["two-way"].mastery == 0.625
    assert (store.get_reminder(2).minute_of_day, store.get_reminder(2).time_zone) == (
        19 * 60,
        "Europe/Berlin",
    )
    (classroom,) = store.list_taught_classes(1)
    assert classroom.assignments == (Assignment("belief", "2027-02-01"),)
    assert [member.user_id for member in store.list_members(classroom.code)] == [2, 3]
    assert store.get_group_settings(GROUP_CHAT_KEY.chat_id).round_seconds == 120
    assert [
        (score.user_id, score.points) for score in store.list_top_scores(GROUP_CHAT_KEY.chat_id, 5)
    ] == [(2, 2)]
    (entry,) = OutboxRepository(store).list_entries()
    assert entry.response.chart.branches[0].evidence_count == 48


def test_everyone_carries_on_from_where_they_were(harness):
    learner, solver = harness.create_user(2), harness.create_user(3)
    assert "Step 3 of 4" in learner.send("0.2 x 0.14").text
    assert "Solved" in learner.send("0.223").text
    assert "won't count" in learner.send("/exercise ballot").text
    assert "(a): 2\nPrior failures (b): 98" in solver.send("98").text
    harness.advance_time(12 * 3600)
    assert "Round 2: the answer" in harness.list_sent_messages(GROUP_CHAT_KEY)[-1].text
    assert harness.store.get_group_settings(GROUP_CHAT_KEY.chat_id).lesson_totals
    assert harness.list_sent_messages(ChatKey(2))[-1].text.startswith("⏰")
    member = harness.create_user(3, GROUP_CHAT_KEY)
    member.send("/next")
    assert member.attempt.item_id == "belief/umbrella"
