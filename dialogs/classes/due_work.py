"""Telling a learner what is due: at /start, and in one reminder before each deadline."""

from dialogs.context import TurnContext
from dialogs.events import ChatKey
from dialogs.interaction.own_work import list_own_work
from dialogs.state import Assignment, Classroom
from dialogs.turn import Timer
from dialogs.views import due_work as due_views

DUE_TIMER_PREFIX = "due "
_HOUR_SECONDS = 3600
# The first that leaves the announcement a moment to itself is used.
_REMINDER_LEAD_HOURS = (24, 3)
_MIN_REMINDER_DELAY_HOURS = 1
_OVERDUE_LISTING_DAYS = 14


def show_due_work(context: TurnContext) -> None:
    """List the unfinished work, if there is any, earliest deadline first."""
    earliest = context.now - _OVERDUE_LISTING_DAYS * 24 * _HOUR_SECONDS
    work = [
        status
        for status in list_own_work(context)
        if not status.is_finished and status.assignment.late_at > earliest
    ]
    if work:
        work.sort(
            key=lambda each: (each.assignment.late_at <= context.now, each.assignment.late_at)
        )
        context.responses.codes.append(due_views.DueNotice.LIST)
        context.responses.send(
            due_views.render_due_work(context.course, work, context.now),
            mentioned_user_ids=tuple({each.classroom.teacher_id for each in work}),
        )


def schedule_reminder(
    context: TurnContext, classroom: Classroom, assignment: Assignment, user_id: int
) -> None:
    """Replace the user's reminder. `assignment` has the deadline that applies to them."""
    due_at = None
    if assignment.sends_reminder and (due := assignment.due):
        earliest = context.now + _MIN_REMINDER_DELAY_HOURS * _HOUR_SECONDS
        times = (due.timestamp() - hours * _HOUR_SECONDS for hours in _REMINDER_LEAD_HOURS)
        due_at = next((time for time in times if time >= earliest), None)
    key = DUE_TIMER_PREFIX + classroom.compute_assignment_key(assignment)
    context.set_timer(Timer(ChatKey(user_id), key, due_at))


def send_reminder(context: TurnContext, timer_key: str) -> None:
    """Remind the learner, unless the work is finished, withdrawn or already late."""
    key = timer_key.removeprefix(DUE_TIMER_PREFIX)
    status = next((each for each in list_own_work(context) if each.key == key), None)
    if status and not status.is_finished and context.now < status.assignment.late_at:
        context.responses.codes.append(due_views.DueNotice.REMINDER)
        context.responses.send_to_user(
            context.user_id,
            due_views.render_due_reminder(context.course, status),
            mentioned_user_ids=(status.classroom.teacher_id,),
        )
