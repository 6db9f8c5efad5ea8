from datetime import UTC, datetime

import pytest

from dialogs.actions.account import ChooseTimeZone, SetReminder
from dialogs.actions.learning import Practice, Review
from dialogs.events import BotBlocked, TimerFired
from dialogs.private.reminders import REMINDER_TIMER_KEY
from dialogs.state import Reminder, ReminderDialog
from dialogs.views.notices import Notice
from tests.support.dialog_harness import DAY_SECONDS, HOUR_SECONDS

STOP = SetReminder("off")


def wait_for_reminders(harness, seconds):
    """Advance the clock, and return the turns that sent a message."""
    return [turn for turn in harness.advance_time(seconds) if turn.sent_messages]


def get_next_utc_hour(harness):
    timer = harness.store.get_next_due_timer(harness.now + 2 * DAY_SECONDS)
    return datetime.fromtimestamp(timer.due_at, UTC).hour


def test_reminders_are_opt_in_and_stop_when_ignored(harness, learner):
    learner.send_all("/exercise anxiety", "0.75")
    assert wait_for_reminders(harness, 10 * DAY_SECONDS) == []
    learner.send("/remind 19:00 Berlin")
    actions = [turn.actions for turn in wait_for_reminders(harness, 30 * DAY_SECONDS)]
    assert actions == [[Review(), STOP], [Review(), STOP], [Review()]]
    assert harness.store.get_reminder(1).minute_of_day is None


@pytest.mark.parametrize(
    ("location", "expected_winter_hour", "expected_summer_hour"),
    [("Berlin", 18, 17), ("new york", 0, 23), ("UTC+5:30", 13, 13), ("11:02am", 16, 16)],
)
def test_reminder_keeps_local_time(
    harness, learner, location, expected_winter_hour, expected_summer_hour
):
    learner.send_all("/remind 7pm", location)
    assert get_next_utc_hour(harness) == expected_winter_hour
    for _ in range(120):
        assert len(wait_for_reminders(harness, DAY_SECONDS)) == 1
        learner.send("/progress")
    assert get_next_utc_hour(harness) == expected_summer_hour


def test_changed_time_sends_no_second_reminder_that_day(harness, learner):
    learner.send("/remind 09:00 UTC")
    assert len(wait_for_reminders(harness, 2 * HOUR_SECONDS)) == 1
    learner.send_all("/remind off", "/remind 12:00 UTC")
    assert wait_for_reminders(harness, 12 * HOUR_SECONDS) == []


def test_blocking_bot_ends_reminders(harness, learner):
    learner.send("/remind 09:00 UTC")
    learner.send_event(BotBlocked)
    assert harness.advance_time(5 * DAY_SECONDS) == []


def test_stop_button_ends_reminders(harness, learner):
    learner.send("/remind 09:00 UTC")
    (reminder,) = wait_for_reminders(harness, DAY_SECONDS)
    assert reminder.actions == [Practice(), STOP]
    learner.send("/exercise anxiety")
    assert learner.press(STOP).codes == [Notice.REMINDERS_OFF]
    assert harness.advance_time(5 * DAY_SECONDS) == []


@pytest.mark.parametrize(("lateness_minutes", "expected_count"), [(180, 1), (181, 0)])
def test_late_reminder_is_skipped_after_downtime(
    harness, learner, lateness_minutes, expected_count
):
    learner.send("/remind 09:00 UTC")
    harness.now += HOUR_SECONDS + lateness_minutes * 60
    assert len(wait_for_reminders(harness, 0)) == expected_count
    assert get_next_utc_hour(harness) == 9


def test_dialog_repeats_until_time_and_location_are_valid(harness, learner):
    assert learner.send_all("/remind", "whenever").codes == [Notice.INVALID_TIME]
    learner.send_all("7 pm in Zzyzzx", "Zzyzzx")
    assert learner.chat_state.subdialog == ReminderDialog(19 * 60)
    assert harness.store.get_reminder(1) is None
    learner.send("Berlin")
    assert learner.chat_state.subdialog is None
    assert harness.store.get_reminder(1).time_zone == "Europe/Berlin"
    assert STOP in learner.send("/remind").actions


def test_timer_without_reminder_does_nothing(learner):
    result = learner.send_event(TimerFired, key=REMINDER_TIMER_KEY).result
    assert (result.changes, result.responses, result.timers) == ([], [], [])


@pytest.mark.parametrize(
    ("time_zone", "month", "expected_hours"),
    [("America/Los_Angeles", 1, -8), ("America/Los_Angeles", 7, -7), (330, 7, 5.5), (0, 1, 0)],
)
def test_get_utc_offset(time_zone, month, expected_hours):
    timestamp = datetime(2027, month, 15, tzinfo=UTC).timestamp()
    assert Reminder(1, time_zone=time_zone).get_utc_offset(timestamp) == expected_hours * 3600


def test_turning_reminders_off_keeps_time_zone(harness, learner):
    learner.send_all("/remind 19:00 Berlin", "/remind off")
    assert harness.store.get_reminder(1) == Reminder(1, None, "Europe/Berlin")


def test_12_hour_time_asks_before_setting_zone(harness, learner):
    learner.send_all("/remind 19:00", "2:00")  # it is 08:00 UTC
    assert harness.store.get_reminder(1) is None
    learner.press(ChooseTimeZone("+0600"))
    assert harness.store.get_reminder(1) == Reminder(1, 19 * 60, 360)


def test_reminder_reuses_zone_and_follows_its_change(harness, learner):
    learner.send_all("/timezone Berlin", "/remind 19:00")
    assert get_next_utc_hour(harness) == 18
    learner.send("Tokyo")
    assert get_next_utc_hour(harness) == 10
