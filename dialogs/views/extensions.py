"""/extend: its menus, and what the teacher and the learner are told."""

from collections.abc import Mapping, Sequence
from enum import unique
from itertools import batched

from content.course import Course
from dialogs.actions.assignments import EVERYONE, ChooseExtension, ExtendDeadline
from dialogs.html import (
    escape_html,
    format_bold,
    format_code,
    format_count,
    join_lines,
    join_paragraphs,
    truncate_text,
)
from dialogs.messages import ButtonSpec, Message
from dialogs.state import Assignment, Classroom, Membership
from dialogs.views.assignments import build_start_action, get_work_name, get_work_title
from dialogs.views.dates import format_deadline
from dialogs.views.notices import BaseNotice

_MAX_MENU_ENTRIES = 12
_LEARNERS_PER_PAGE = 12
_MAX_LABEL_LENGTH = 24
_EVERYONE_LABEL = "Everyone"


@unique
class ExtensionNotice(BaseNotice):
    """A notice to a teacher about /extend."""

    NO_DEADLINE = "That has no deadline to extend. /assign sets one."
    GONE = "That deadline or that learner is no longer there. Send /extend again."
    NOT_LATER = "An extension must be in the future, and later than the class's deadline"
    TOO_LONG = "That is more than three years away. Choose an earlier date."
    UNCHANGED = "That is already their deadline."


def render_usage(course: Course, assignment: Assignment) -> Message:
    name = get_work_name(course, assignment.lesson_id)
    examples = (f"/extend {name} {ending}" for ending in ("2 days", "monday 5pm for Sam"))
    text = join_paragraphs(
        "I couldn't find that learner or read that date, so nothing has changed. Examples:",
        join_lines(map(format_code, examples)),
    )
    return Message(text, [[ButtonSpec("Choose from a list", ExtendDeadline())]])


def render_assignment_menu(
    course: Course, pairs: Sequence[tuple[Classroom, Assignment]]
) -> Message:
    """Offer the latest deadlines."""
    latest = sorted(pairs, key=lambda pair: -pair[1].late_at)[:_MAX_MENU_ENTRIES]
    keyboard = [
        [
            ButtonSpec(
                f"{get_work_title(course, assignment.lesson_id)} ({classroom.name})",
                ChooseExtension(classroom.compute_assignment_key(assignment)),
            )
        ]
        for classroom, assignment in latest
    ]
    return Message("Which deadline shall I extend?", keyboard)


def render_target_menu(
    course: Course, entries: Sequence[tuple[Classroom, Assignment, str, ChooseExtension]]
) -> Message:
    """Ask which entry a typed command means. A learner's label is "" for the whole class."""
    has_several_works = len({assignment.lesson_id for _, assignment, _, _ in entries}) > 1
    keyboard = []
    for classroom, assignment, label, action in entries[:_MAX_MENU_ENTRIES]:
        title = get_work_title(course, assignment.lesson_id) if has_several_works else ""
        parts = (label or _EVERYONE_LABEL, classroom.name, title)
        keyboard.append([ButtonSpec(", ".join(filter(None, parts)), action)])
    return Message("Which do you mean?", keyboard)


def render_learner_menu(
    course: Course,
    classroom: Classroom,
    assignment: Assignment,
    entries: Sequence[tuple[str, Membership]],
    page_index: int,
) -> Message:
    """Offer the class, and one page of `entries`, which are labels and members."""
    key, start = classroom.compute_assignment_key(assignment), page_index * _LEARNERS_PER_PAGE
    learner_buttons = (
        ButtonSpec(
            ("" if assignment.apply_extension(member) is assignment else "⏳ ")
            + truncate_text(label, _MAX_LABEL_LENGTH),
            ChooseExtension(key, member.learner_number),
        )
        for label, member in entries[start : start + _LEARNERS_PER_PAGE]
    )
    keyboard = [[ButtonSpec(_EVERYONE_LABEL, ChooseExtension(key, EVERYONE))]]
    keyboard += map(list, batched(learner_buttons, 2, strict=False))
    if start + _LEARNERS_PER_PAGE < len(entries):
        keyboard.append([ButtonSpec("More ➜", ChooseExtension(key, page_index=page_index + 1))])
    title = format_bold(get_work_title(course, assignment.lesson_id))
    text = join_paragraphs(
        f"{title} is due {format_deadline(assignment)}.", "Who gets longer? Tap, or type a name."
    )
    return Message(text, keyboard)


def render_deadline_menu(
    current: Assignment,
    label: str,
    actions_by_days: Mapping[int, ChooseExtension],
    removal: ChooseExtension | None,
) -> Message:
    row = [ButtonSpec(f"+{format_count(n, 'day')}", each) for n, each in actions_by_days.items()]
    text = join_paragraphs(
        f"For {format_bold(label or 'everyone')}, it is due {format_deadline(current)}.",
        "How much longer? Tap, or type a date.",
    )
    return Message(text, [row, [ButtonSpec("Remove the extension", removal)] if removal else []])


def render_retry(reason: str) -> Message:
    return Message(f"{reason} Send the whole /extend command again.")


def render_not_later(assignment: Assignment) -> Message:
    return Message(f"{ExtensionNotice.NOT_LATER}, which is {format_deadline(assignment)}.")


def render_confirmation(course: Course, own: Assignment, label: str) -> Message:
    title = escape_html(get_work_title(course, own.lesson_id))
    return Message(
        f"For {format_bold(label)}, {title} is now due {format_deadline(own)}. I'm telling them."
    )


def render_learner_notice(course: Course, classroom: Classroom, own: Assignment) -> Message:
    title = format_bold(get_work_title(course, own.lesson_id))
    text = (
        f"📌 Your own deadline for {title}, in {escape_html(classroom.name)}, "
        f"is now {format_deadline(own)}."
    )
    action = build_start_action(classroom, own)
    return Message(text, [[ButtonSpec("Open it", action, is_persistent=True)]])
