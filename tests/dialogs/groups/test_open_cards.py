import pytest

from dialogs.actions.start import ShowSet
from dialogs.responses import EditMessage
from dialogs.views.group_notices import GroupNotice
from tests.support.dialog_harness import HOUR_SECONDS


def test_copy_takes_answers_and_later_edits(starter, member):
    starter.send("/round anxiety")
    (copy,) = member.send("/open").sent_messages
    assert member.send("/open").responses == []
    member.reply_to_round("0.5")
    assert member.submission.answers == ("0.5",)
    edits = [each for each in starter.send("/reveal").responses if isinstance(each, EditMessage)]
    assert [edit.target for edit in edits] == [copy.message_key]


def test_nothing_open(member, learner):
    assert member.send("/open").codes == [GroupNotice.NOTHING_OPEN]
    assert learner.send("/open").codes == [GroupNotice.NOTHING_OPEN_IN_GROUPS]


@pytest.mark.parametrize(("length", "expected_count"), [("59m", 2), ("1h", 3), ("24h", 3)])
def test_only_long_round_gets_nudge(harness, admin, length, expected_count):
    admin.send_all(f"/settings {length}", "/round anxiety")
    harness.advance_time(25 * HOUR_SECONDS)
    assert len(harness.list_sent_messages()[1:]) == expected_count


def test_nudge_is_dropped_after_downtime(harness, admin):
    admin.send_all("/settings 1h", "/round anxiety")
    harness.now += 2 * HOUR_SECONDS
    assert [len(turn.sent_messages) for turn in harness.advance_time(1)] == [0, 1]


def test_set_is_listed_before_first_question_is_opened(starter, member):
    starter.send("/set belief 2 days")
    user = member.follow_link()

    assert user.send("/open").actions == [ShowSet(member.chat_state.set_code)]
