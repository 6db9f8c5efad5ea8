"""What /feedback and misread messages store, and when it is deleted."""

import json

import msgspec
import pytest

from bot.storage.flags import MAX_FLAGS_PER_USER, list_flags
from bot.storage.user_data import export_user_data
from dialogs.actions.account import ConfirmDeletion
from dialogs.actions.exams import StartExam
from dialogs.state.journal import RETENTION_SECONDS, FlagKind
from dialogs.views.privacy import FeedbackNotice


@pytest.fixture
def learner(harness):
    user = harness.create_user()
    user.send("/exercise supplier")
    return user


def list_stored_flags(harness, kind=FlagKind.FEEDBACK):
    return [flag for _, flag in list_flags(harness.store.path, kind, now=0)]


def test_feedback_flags_last_response_and_changes_no_attempt(harness, learner):
    response, attempt = learner.send("0.9").responses[0].text, learner.attempt

    assert FeedbackNotice.FLAGGED in learner.send("/feedback").codes
    learner.send("/feedback 0.9 is right")

    flags = list_stored_flags(harness)
    assert [(flag.text, flag.journal.last_response.decode()) for flag in flags] == [
        ("", response),
        ("0.9 is right", response),
    ]
    assert learner.attempt == attempt


def test_feedback_works_during_exam(harness, learner):
    learner.send("/exam belief")
    learner.press(StartExam)
    exam = learner.chat_state.exam

    assert FeedbackNotice.FLAGGED in learner.send("/feedback").codes
    assert learner.chat_state.exam == exam


def test_feedback_before_any_response_stores_nothing(harness):
    assert FeedbackNotice.NOTHING_TO_FLAG in harness.create_user().send("/feedback").codes
    assert not list_stored_flags(harness)


def test_class_turns_are_not_kept(harness, learner):
    learner.send_all("/class Tuesday seminar", "/roster", "/feedback", "/hint", "/feedback")

    flags = list_stored_flags(harness)
    assert b"Tuesday" not in msgspec.json.encode(flags)
    assert [bool(flag.journal.last_response) for flag in flags] == [False, True]


def test_only_misread_messages_are_listed_up_to_limit(harness, learner):
    learner.send_all("qzx vvk", "0.9", "why do we divide?", "thanks")
    assert [flag.text for flag in list_stored_flags(harness, FlagKind.MISREAD)] == ["qzx vvk"]

    learner.send_all(*["qzx vvk"] * MAX_FLAGS_PER_USER)
    assert len(list_stored_flags(harness, FlagKind.MISREAD)) == MAX_FLAGS_PER_USER


def test_export_and_forget_cover_flags_and_journal(harness, learner):
    learner.send_all("qzx vvk", "/feedback unfair")

    document = json.loads(export_user_data(harness.store.path, 1))
    assert [flag["text"] for flag in document["flags"]] == ["qzx vvk", "unfair"]
    assert len(document["rooms"][0]["journal"]["entries"]) == 2

    learner.send("/forget")
    learner.press(ConfirmDeletion)
    assert not any(list_stored_flags(harness, kind) for kind in FlagKind)
    assert learner.chat_state is None


@pytest.mark.parametrize(("extra_seconds", "is_kept"), [(-1, True), (1, False)])
def test_pruning_removes_expired_flags_and_journal(harness, learner, extra_seconds, is_kept):
    learner.send("/feedback")

    with harness.store.transaction():
        harness.store.prune_expired_rows(harness.now + RETENTION_SECONDS + extra_seconds)

    assert bool(list_stored_flags(harness)) == is_kept
    assert bool(learner.chat_state.journal) == is_kept
    assert learner.attempt.item_id == "supplier"
