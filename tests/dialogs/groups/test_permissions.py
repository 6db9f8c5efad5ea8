import pytest

from dialogs.actions.groups import RequestReveal, StartRevote
from dialogs.views.group_notices import GroupNotice
from dialogs.views.groups import ADMIN_CHECK_FAILED
from tests.support.dialog_harness import GROUP_CHAT_KEY


@pytest.mark.parametrize(
    ("command", "expected_notice"),
    [
        ("/reveal", GroupNotice.STARTER_OR_ADMIN_ONLY),
        ("/stop", GroupNotice.STOP_IS_ADMIN_ONLY),
        ("/settings 1", GroupNotice.SETTINGS_ARE_ADMIN_ONLY),
        ("/leaderboard off", GroupNotice.SETTINGS_ARE_ADMIN_ONLY),
    ],
)
def test_member_command_is_refused(harness, starter, member, command, expected_notice):
    starter.send("/round anxiety")
    settings = harness.store.get_group_settings(GROUP_CHAT_KEY.chat_id)
    turn = member.send(command)
    assert turn.codes == [expected_notice]
    assert ADMIN_CHECK_FAILED not in turn.text
    assert member.round.revealed_at is None
    assert harness.store.get_group_settings(GROUP_CHAT_KEY.chat_id) == settings


@pytest.mark.parametrize("action_type", [RequestReveal, StartRevote])
def test_member_button_is_refused_privately(starter, member, action_type):
    starter.send("/round anxiety")
    turn = member.press(action_type)
    assert (turn.codes, turn.sent_messages) == ([GroupNotice.STARTER_OR_ADMIN_ONLY], [])
    assert turn.result.changes == []


@pytest.mark.parametrize("command", ["/reveal", "/stop"])
def test_admin_ends_round_of_other_user(starter, admin, command):
    starter.send("/round anxiety")
    admin.send(command)
    assert admin.round.revealed_at is not None


def test_failed_admin_lookup_is_refusal(harness):
    turn = harness.create_user(8, GROUP_CHAT_KEY, is_admin=None).send("/settings 1")
    assert turn.codes == [GroupNotice.SETTINGS_ARE_ADMIN_ONLY]
    assert ADMIN_CHECK_FAILED in turn.text


def test_anonymous_sender_is_not_starter(harness):
    channel = harness.create_user(136817688, GROUP_CHAT_KEY, is_anonymous=True)
    assert channel.send_all("/round", "/reveal").codes == [GroupNotice.STARTER_OR_ADMIN_ONLY]
    assert channel.round.starter_id == 0


def test_anonymous_sender_with_starter_id_is_refused(harness, starter):
    starter.send("/round")
    anonymous = harness.create_user(starter.sender.id, GROUP_CHAT_KEY, is_anonymous=True)
    assert anonymous.send("/reveal").codes == [GroupNotice.STARTER_OR_ADMIN_ONLY]
