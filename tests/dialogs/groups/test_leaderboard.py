import pytest

from dialogs.events import CommandMessage
from dialogs.state import Score
from dialogs.turn import TurnResult
from dialogs.views.group_notices import GroupNotice
from tests.support.dialog_harness import GROUP_CHAT_KEY


def test_leaderboard_lists_top_five_with_shared_ranks(harness, member):
    points_by_user = {11: 4, 12: 9, 13: 7, 14: 1, 15: 3, 16: 7}
    scores = [
        Score(GROUP_CHAT_KEY.chat_id, user_id, "<Ada>", points)
        for user_id, points in points_by_user.items()
    ]
    harness.store.apply(TurnResult(scores))
    turn = member.send("/leaderboard")
    assert turn.contains_numbers(1, 9, 2, 7, 2, 7, 4, 4, 5, 3)  # each rank, and its points
    assert turn.text.count("<Ada>") == 5
    assert set(turn.sent_messages[0].mentioned_user_ids) == {11, 12, 13, 15, 16}


def test_leaderboard_names_scorer(starter):
    starter.send("/round anxiety")
    starter.submit_digits(starter.correct_answer)
    assert starter.sender.name in starter.send_all("/reveal", "/leaderboard").text


@pytest.mark.parametrize("command", ["/leaderboard", "/settings leaderboard"])
def test_admin_turns_leaderboard_off_and_on(admin, member, command):
    admin.send(f"{command} OFF")
    assert member.send("/leaderboard").codes == [GroupNotice.LEADERBOARD_OFF]
    admin.send(f"{command} on")
    assert member.send("/leaderboard").codes == [GroupNotice.NO_SCORES]


def test_leaderboard_does_not_name_hidden_user(harness, member):
    harness.store.apply(TurnResult([Score(GROUP_CHAT_KEY.chat_id, 11, "Ada", 4)]))
    turn = member.send_event(CommandMessage, name="leaderboard", hidden_user_ids=(11,))
    assert (turn.contains_numbers(1, 4), "Ada" in turn.text) == (True, False)


def test_reset_requires_admin_and_recent_confirmation(harness, starter, admin):
    starter.send("/round anxiety")
    starter.submit_digits(starter.correct_answer)
    starter.send_all("/reveal", "/leaderboard reset confirm")
    confirmation = admin.send("/leaderboard reset").buttons[0]
    assert GroupNotice.RESET_IS_ADMIN_ONLY in starter.press(confirmation).codes
    harness.advance_time(601)
    admin.press(confirmation)
    assert harness.get_points_by_user() == {1: 2}
    admin.press("Reset")
    assert harness.get_points_by_user() == {}
    assert starter.list_records()
