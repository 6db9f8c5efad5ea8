import pytest

from dialogs.actions.groups import ChangeSettings
from dialogs.responses import EditMessage

DEFAULT_SECONDS = 300


@pytest.mark.parametrize(
    ("text", "expected_seconds"),
    [
        ("90s", 90),
        ("2", 120),
        ("1.5m", 90),
        ("1,5 h", 5400),
        ("round length 10 seconds", 10),
        ("1 day", 86_400),
        ("9s", DEFAULT_SECONDS),
        ("25h", DEFAULT_SECONDS),
        ("2:30", DEFAULT_SECONDS),
        ("1h30m", DEFAULT_SECONDS),
    ],
)
def test_round_duration_is_parsed_whole_or_rejected(harness, admin, member, text, expected_seconds):
    admin.send(f"/settings {text}")
    member.send("/round")
    assert member.round.closes_at == harness.now + expected_seconds


def test_settings_button_edits_its_message(admin):
    admin.send("/settings")
    turn = admin.press(ChangeSettings("off"))
    assert isinstance(turn.responses[-1], EditMessage)
    assert ChangeSettings("on") in turn.actions
