import pytest

from dialogs.actions.groups import PressKeypadKey, SubmitDigits
from dialogs.events import BotBlocked
from dialogs.state.groups import RoundSchedule
from dialogs.views.group_notices import GroupNotice
from tests.support.dialog_harness import DAY_SECONDS, HOUR_SECONDS


def get_scheduled_round(harness, user):
    return harness.store.get_round(user.chat_state.scheduled_round_code)


def count_rounds(harness, user):
    return harness.store.get_group_settings(user.chat_key.chat_id).round_count


@pytest.mark.parametrize(
    ("text", "expected_schedule"),
    [
        ("daily", RoundSchedule(8 * 60, 0)),
        ("weekly", RoundSchedule(8 * 60, 0, 4)),
        ("every day at 6 pm Berlin time", RoundSchedule(18 * 60, "Europe/Berlin")),
        ("Mondays 09:30 new york", RoundSchedule(570, "America/New_York", 0)),
        ("weekly on tues, 10:00 UTC+2", RoundSchedule(600, 120, 1)),
    ],
)
def test_schedule_is_parsed(admin, text, expected_schedule):
    admin.send(f"/schedule {text}")
    assert admin.chat_state.round_schedule == expected_schedule


@pytest.mark.parametrize(
    ("text", "expected_notice"),
    [
        ("hourly", GroupNotice.INVALID_SCHEDULE),
        ("daily monday", GroupNotice.INVALID_SCHEDULE),
        ("monday thursday 6pm London", GroupNotice.INVALID_SCHEDULE),
        ("daily 25:00 London", GroupNotice.INVALID_SCHEDULE),
        ("daily 6 London", GroupNotice.AMBIGUOUS_SCHEDULE_TIME),
        ("daily 6pm", GroupNotice.TIME_NEEDS_ZONE),
        ("daily 6pm Narnia", GroupNotice.TIME_NEEDS_ZONE),
    ],
)
def test_invalid_schedule_changes_nothing(admin, text, expected_notice):
    assert admin.send(f"/schedule {text}").codes == [expected_notice]
    assert admin.chat_state.round_schedule is None


def test_member_cannot_schedule(member):
    assert GroupNotice.SETTINGS_ARE_ADMIN_ONLY in member.send("/schedule daily").codes
    assert member.chat_state.round_schedule is None


@pytest.mark.parametrize("period", ["daily", "weekly"])
def test_schedule_ends_after_three_unanswered_rounds(harness, admin, period):
    admin.send(f"/schedule {period}")
    turns = harness.advance_time(100 * DAY_SECONDS)
    assert turns[-1].codes == [GroupNotice.SCHEDULE_STOPPED]
    assert (count_rounds(harness, admin), admin.chat_state.round_schedule) == (3, None)


def test_answers_keep_schedule_at_local_time(harness, admin, member):
    harness.advance_time(69 * DAY_SECONDS)  # Berlin's clocks go forward on the fourth day
    admin.send("/schedule daily 6pm Berlin")
    utc_hours = []
    for _ in range(6):
        harness.advance_time(DAY_SECONDS)
        round_ = get_scheduled_round(harness, admin)
        utc_hours.append((round_.closes_at - round_.duration_seconds) % DAY_SECONDS / HOUR_SECONDS)
        for key in ".5":
            member.press(PressKeypadKey(round_.code, key))
        member.press(SubmitDigits(round_.code))
    assert utc_hours == [17, 17, 17, 16, 16, 16]


def test_scheduled_round_does_not_block_other_rounds(harness, admin, member):
    admin.send("/schedule daily")
    harness.advance_time(DAY_SECONDS)
    assert member.send("/round anxiety").codes == []
    harness.advance_time(HOUR_SECONDS)
    assert member.round.revealed_at is not None
    assert admin.send("/reveal").codes == [GroupNotice.ONLY_SCHEDULED_ROUND]
    assert get_scheduled_round(harness, admin).revealed_at is None


def test_downtime_posts_one_round(harness, admin):
    admin.send("/schedule daily")
    harness.now += 9.5 * DAY_SECONDS
    harness.advance_time(1)
    assert count_rounds(harness, admin) == 1


@pytest.mark.parametrize("is_removed", [False, True])
def test_schedule_ends_when_turned_off_or_bot_is_removed(harness, admin, is_removed):
    admin.send("/schedule daily")
    if is_removed:
        admin.send_event(BotBlocked)
    else:
        admin.press("Turn it off")
    assert not any(turn.responses for turn in harness.advance_time(9 * DAY_SECONDS))
    assert admin.chat_state.round_schedule is None
