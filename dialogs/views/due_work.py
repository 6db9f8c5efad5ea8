"""A learner's own assignments."""

from collections.abc import Sequence
from enum import unique

from content.course import Course
from dialogs.html import escape_html, format_bold, join_lines, join_paragraphs
from dialogs.messages import ButtonSpec, KeyboardSpec, Message
from dialogs.progress.assignments import WorkStatus
from dialogs.views.assignments import build_start_action, describe_assignment, get_work_title
from dialogs.views.dates import format_deadline
from dialogs.views.notices import BaseNotice

_MAX_LISTED_COUNT = 4


@unique
class DueNotice(BaseNotice):
    """The heading of a message about unfinished work."""

    LIST = "📌 <b>Your set work</b>"
    REMINDER = "⏰ <b>Due soon</b>"


def render_due_work(course: Course, work: Sequence[WorkStatus], now: float) -> Message:
    shown, omitted_count = work[:_MAX_LISTED_COUNT], len(work) - _MAX_LISTED_COUNT
    text = join_paragraphs(
        DueNotice.LIST,
        *(_describe_status(course, each, is_late=now >= each.assignment.late_at) for each in shown),
        f"/class lists {omitted_count} more." if omitted_count > 0 else "",
    )
    return Message(text, build_work_keyboard(course, shown))


def render_due_reminder(course: Course, status: WorkStatus) -> Message:
    text = join_paragraphs(DueNotice.REMINDER, _describe_status(course, status, is_late=False))
    return Message(text, build_work_keyboard(course, [status]))


def render_work_statuses(course: Course, work: Sequence[WorkStatus]) -> str:
    return join_lines(
        f"• {describe_assignment(course, each.assignment)}: {_format_count(each)}" for each in work
    )


def build_work_keyboard(course: Course, work: Sequence[WorkStatus]) -> KeyboardSpec:
    return [
        [
            ButtonSpec(
                get_work_title(course, each.assignment.lesson_id),
                build_start_action(each.classroom, each.assignment),
                is_persistent=True,
            )
        ]
        for each in work
    ]


def _describe_status(course: Course, status: WorkStatus, *, is_late: bool) -> str:
    title = format_bold(get_work_title(course, status.assignment.lesson_id))
    deadline = format_deadline(status.assignment)
    lines = [
        f"{title}, for {escape_html(status.classroom.name)}: {_format_count(status)}.",
        f"{'It was due' if is_late else 'Due'} {deadline}." if deadline else "",
    ]
    return join_lines(lines)


def _format_count(status: WorkStatus) -> str:
    if status.is_exam:
        return "taken" if status.is_finished else "not taken"
    return f"{status.solved_count} of {status.exercise_count}"
