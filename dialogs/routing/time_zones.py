"""/timezone, and passing a time zone on to the /remind or /assign that asked for it."""

from dialogs.actions.account import ChooseTimeZone, SetTimeZone
from dialogs.actions.classes import AssignLesson
from dialogs.classes.assign_command import assign_lesson
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import build_resume_keyboard, reject_action
from dialogs.interaction.time_zones import read_time_zone
from dialogs.private import reminders
from dialogs.state import ReminderDialog, TimeZoneDialog
from dialogs.views import time_zones as zone_views
from dialogs.views.notices import Notice


def set_time_zone(context: TurnContext, action: SetTimeZone) -> None:
    context.chat.update(subdialog=TimeZoneDialog())
    if not action.text and (reminder := context.store.get_reminder(context.user_id)):
        status = zone_views.describe_time_zone(reminder.time_zone, context.now)
        context.responses.send(zone_views.render_time_zone_prompt(status))
    else:
        handle_text(context, TimeZoneDialog(), action.text)


def choose_time_zone(context: TurnContext, action: ChooseTimeZone) -> None:
    match context.state.subdialog:
        case TimeZoneDialog() as dialog:
            handle_text(context, dialog, action.text)
        case ReminderDialog(minute_of_day=int()) as dialog:
            reminders.handle_text(context, dialog, action.text)
        case _:
            reject_action(context, Notice.STALE_BUTTON)


def handle_text(context: TurnContext, dialog: TimeZoneDialog, text: str) -> None:
    if (zone := read_time_zone(context, text)) is None:
        return
    reminders.save_time_zone(context, zone)
    context.chat.update(subdialog=None)
    has_deadlines = any(
        assignment.due_date
        for classroom in context.store.list_taught_classes(context.user_id)
        for assignment in classroom.all_assignments
    )
    message = zone_views.render_time_zone_confirmation(
        zone, context.now, has_deadlines=has_deadlines
    )
    if dialog.assignment_text:
        context.responses.send(message)
        assign_lesson(context, AssignLesson(dialog.assignment_text), zone)
    else:
        context.responses.send(message.with_keyboard(build_resume_keyboard(context)))
