"""The daily reminder, and the dialog that sets it."""

from collections.abc import Sequence

from content.skills import SKILLS
from dialogs.actions.account import SetReminder
from dialogs.html import escape_html, format_list, join_paragraphs
from dialogs.messages import ButtonSpec, Message
from dialogs.state.time_zones import TimeZone
from dialogs.views import buttons
from dialogs.views.dates import format_time_of_day
from dialogs.views.time_zones import render_time_zone_confirmation

_MAX_NAMED_SKILLS = 4
_SUGGESTED_TIMES = ("08:00", "13:00", "19:00")
_STOP_BUTTON = ButtonSpec("Stop reminders", SetReminder("off"), is_persistent=True)


def render_time_prompt(current_minute_of_day: int | None) -> Message:
    status, last_row = "I can remind you once a day.", [buttons.CANCEL]
    if current_minute_of_day is not None:
        status = f"I remind you at {format_time_of_day(current_minute_of_day)} each day."
        last_row = [_STOP_BUTTON, buttons.CANCEL]
    time_buttons = [ButtonSpec(time, SetReminder(time)) for time in _SUGGESTED_TIMES]
    return Message(f"{status} What time suits you? Tap one, or type it.", [time_buttons, last_row])


def render_confirmation(
    minute_of_day: int, zone: TimeZone, now: float, max_unanswered: int
) -> Message:
    text = join_paragraphs(
        f"I'll remind you at {format_time_of_day(minute_of_day)} each day. "
        f"If you ignore {max_unanswered} in a row, I'll stop.",
        render_time_zone_confirmation(zone, now, has_deadlines=False).text,
    )
    return Message(text, [[buttons.CONTINUE, _STOP_BUTTON]])


def render_reminder(due_skills: Sequence[str], *, has_exam: bool, is_last: bool) -> Message:
    text, button = "⏰ Nothing is due today. Time for one fresh problem?", buttons.PRACTICE
    if has_exam:
        text, button = "⏰ Your exam is waiting.", buttons.CONTINUE
    elif due_skills:
        titles = [SKILLS[skill].lower() for skill in due_skills[:_MAX_NAMED_SKILLS]]
        other_count = len(due_skills) - len(titles)
        names = format_list([*titles, f"{other_count} more"] if other_count else titles)
        text, button = escape_html(f"⏰ Due for review: {names}."), buttons.REVIEW
    button = buttons.make_persistent(button)
    if is_last:
        farewell = "This is my last reminder. /remind starts them again."
        return Message(join_paragraphs(text, farewell), [[button]])
    return Message(text, [[button, _STOP_BUTTON]])
