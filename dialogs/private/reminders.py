"""The daily reminder. It is opt-in, is sent at most once a day, and stops when it is ignored."""

from datetime import timedelta

from msgspec.structs import replace

from dialogs.actions.account import SetReminder, SetTimeZone
from dialogs.context import TurnContext
from dialogs.interaction.prompts import expect_argument
from dialogs.interaction.time_zones import list_time_zones, read_time_zone
from dialogs.parsing.times_of_day import MINUTES_PER_DAY, parse_time_of_day
from dialogs.state import Reminder, ReminderDialog
from dialogs.state.time_zones import TimeZone
from dialogs.turn import Timer
from dialogs.views import buttons
from dialogs.views import reminders as reminder_views
from dialogs.views.notices import Notice

REMINDER_TIMER_KEY = "remind"
_MAX_UNANSWERED_REMINDERS = 3
_MAX_LATENESS_MINUTES = 3 * 60  # after downtime, a reminder at an odd hour is worse than none
_MAX_TIME_WORDS = 3
_OFF_WORDS = ("off", "stop", "no", "never")


def set_reminder(context: TurnContext, action: SetReminder) -> None:
    if action.text.lower() in _OFF_WORDS:
        disable_reminder(context)
        context.responses.send_notice(Notice.REMINDERS_OFF)
    elif action.text:
        handle_text(context, ReminderDialog(), action.text)
    else:
        context.chat.update(subdialog=ReminderDialog())
        minute_of_day = _load_reminder(context).minute_of_day
        context.responses.send(reminder_views.render_time_prompt(minute_of_day))


def disable_reminder(context: TurnContext) -> None:
    if reminder := context.store.get_reminder(context.user_id):
        _save_reminder(context, replace(reminder, minute_of_day=None))


def handle_text(context: TurnContext, dialog: ReminderDialog, text: str) -> None:
    """Take a time of day, a location, or both, and ask for whichever is still missing."""
    minute_of_day, location = dialog.minute_of_day, text
    if minute_of_day is None:
        minute_of_day, location = _split_time_and_location(text)
    if minute_of_day is None:
        context.chat.update(subdialog=ReminderDialog())
        context.responses.send_notice(Notice.INVALID_TIME, [[buttons.CANCEL]])
        return
    context.chat.update(subdialog=ReminderDialog(minute_of_day))
    if not location and (stored := context.store.get_reminder(context.user_id)):
        time_zone: TimeZone | None = stored.time_zone
        expect_argument(context, SetTimeZone)
    else:
        time_zone = read_time_zone(context, location)
    if time_zone is None:
        return
    reminder = replace(_load_reminder(context), minute_of_day=minute_of_day, time_zone=time_zone)
    _save_reminder(context, reminder)
    context.chat.update(subdialog=None)
    context.responses.send(
        reminder_views.render_confirmation(
            minute_of_day, time_zone, context.now, _MAX_UNANSWERED_REMINDERS
        )
    )


def is_dialog_input(context: TurnContext, dialog: ReminderDialog, text: str) -> bool:
    """Return whether `text` is what `dialog` asks for. "0.45" is a probability, not a time."""
    if dialog.minute_of_day is not None:
        return bool(list_time_zones(context, text))
    return not text.startswith("0.") and _split_time_and_location(text)[0] is not None


def save_time_zone(context: TurnContext, time_zone: TimeZone) -> None:
    """Save the user's zone. A reminder keeps its local time."""
    _save_reminder(context, replace(_load_reminder(context), time_zone=time_zone))


def handle_reminder_timer(context: TurnContext) -> None:
    reminder = _load_reminder(context)
    if reminder.minute_of_day is None:
        return
    local_now = reminder.to_local_time(context.now)
    lateness = (local_now.hour * 60 + local_now.minute - reminder.minute_of_day) % MINUTES_PER_DAY
    if lateness > _MAX_LATENESS_MINUTES:
        _save_reminder(context, reminder)
        return
    unanswered_count = context.state.unanswered_reminder_count + 1
    is_last = unanswered_count >= _MAX_UNANSWERED_REMINDERS
    minute_of_day = None if is_last else reminder.minute_of_day
    _save_reminder(context, replace(reminder, sent_at=context.now, minute_of_day=minute_of_day))
    context.chat.update(unanswered_reminder_count=unanswered_count)
    due_skills, has_exam = context.recorder.list_due_skills(), context.state.exam is not None
    message = reminder_views.render_reminder(due_skills, has_exam=has_exam, is_last=is_last)
    context.responses.send(message)


def _load_reminder(context: TurnContext) -> Reminder:
    return context.store.get_reminder(context.user_id) or Reminder(context.user_id)


def _save_reminder(context: TurnContext, reminder: Reminder) -> None:
    """Save `reminder`, and set or cancel its timer."""
    context.add_change(reminder)
    due_at = _compute_next_due_time(reminder, context.now)
    context.set_timer(Timer(context.chat_key, REMINDER_TIMER_KEY, due_at))


def _compute_next_due_time(reminder: Reminder, now: float) -> float | None:
    """Return the next occurrence of its time of day, on a later day than it was last sent."""
    if reminder.minute_of_day is None:
        return None
    hour, minute = divmod(reminder.minute_of_day, 60)
    due = reminder.to_local_time(now).replace(hour=hour, minute=minute, second=0, microsecond=0)
    last_sent_date = reminder.to_local_time(reminder.sent_at).date()
    while due.timestamp() <= now or due.date() <= last_sent_date:
        due += timedelta(days=1)
    return due.timestamp()


def _split_time_and_location(text: str) -> tuple[int | None, str]:
    """Parse the longest leading time of day, and return it with the text after it."""
    words = text.split()
    for word_count in range(min(len(words), _MAX_TIME_WORDS), 0, -1):
        if (minute_of_day := parse_time_of_day(" ".join(words[:word_count]))) is not None:
            return minute_of_day, " ".join(words[word_count:]).removeprefix("in ")
    return None, ""
