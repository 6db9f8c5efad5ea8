"""A teacher's list of learners, and the messages about removing one."""

from collections.abc import Sequence
from itertools import batched
from typing import NamedTuple

from dialogs.actions import class_admin as actions
from dialogs.actions.start import ShowInvitation
from dialogs.html import (
    escape_html,
    format_bold,
    format_code,
    format_count,
    join_lines,
    join_paragraphs,
    join_sentences,
    truncate_text,
)
from dialogs.messages import ButtonSpec, Message
from dialogs.state import Classroom
from dialogs.views.pagination import Page, build_page

_PAGE_SIZE = 10
_BUTTONS_PER_ROW = 5
_MAX_NAME_LENGTH = 28


class RosterEntry(NamedTuple):
    """One person in a list. Buttons show only `number`, because a chat's state stores labels."""

    user_id: int
    number: int
    label: str
    student_id: str = ""


def select_roster_page(
    classroom: Classroom, entries: Sequence[RosterEntry], page_index: int
) -> Page[RosterEntry]:
    def build_action(index: int) -> actions.ShowRoster:
        return actions.ShowRoster.for_class(classroom.code, index + 1)

    return build_page(entries, page_index, _PAGE_SIZE, build_action)


def render_roster(classroom: Classroom, page: Page[RosterEntry], member_count: int) -> Message:
    title = f"{format_bold(classroom.name)}: {format_count(member_count, 'learner')}"
    text = join_paragraphs(
        join_sentences(title, page.position),
        _format_entries(page.entries, is_id_expected=classroom.id_kind is not None),
        "To remove someone, tap their number." if member_count else "",
    )
    last_row = [ButtonSpec("Manage the class", actions.ManageClass(classroom.code))]
    if classroom.removed_learners:
        last_row.append(ButtonSpec("Removed", actions.ReadmitLearner(classroom.code)))
    rows = _build_number_rows(classroom, page.entries, actions.RemoveLearner)
    return Message(text, [*rows, page.navigation_row, last_row])


def render_matches(classroom: Classroom, entries: Sequence[RosterEntry]) -> Message:
    return _render_choice("Which one should I remove?", classroom, entries, actions.RemoveLearner)


def render_removed_list(classroom: Classroom, entries: Sequence[RosterEntry]) -> Message:
    title = "These were removed. To let one join again, tap their number."
    return _render_choice(title, classroom, entries, actions.ReadmitLearner)


def render_removal_warning(classroom: Classroom, entry: RosterEntry) -> Message:
    confirm = actions.ConfirmLearnerRemoval.for_class(classroom.code, entry.number)
    text = join_paragraphs(
        f"Remove {format_bold(entry.label)} (#{entry.number}) from {escape_html(classroom.name)}?",
        "They leave your report and gradebook, and can't rejoin unless you let them. "
        "I'll tell them. They keep their progress.",
    )
    cancel = ButtonSpec("Keep them", actions.ShowRoster(classroom.code))
    return Message(text, [[ButtonSpec("Remove them", confirm), cancel]])


def render_removal(classroom: Classroom, entry: RosterEntry) -> Message:
    readmit = actions.ReadmitLearner.for_class(classroom.code, f"#{entry.number}")
    return Message(
        f"{format_bold(entry.label)} is removed. If they might come back on another account, "
        "replace the link too.",
        [
            [ButtonSpec("Replace the link", actions.ReplaceLink(classroom.code))],
            [ButtonSpec("Let them rejoin", readmit)],
        ],
    )


def render_removal_notice(classroom: Classroom) -> Message:
    return Message(
        f"A teacher has removed you from {format_bold(classroom.name)}, and no longer sees "
        "your results. Your progress stays yours."
    )


def render_readmission(entry: RosterEntry) -> Message:
    return Message(f"I've invited {format_bold(entry.label)} to join again.")


def render_readmission_notice(classroom: Classroom) -> Message:
    button = ButtonSpec(
        "See the invitation", ShowInvitation(classroom.join_code), is_persistent=True
    )
    return Message(f"You may join {format_bold(classroom.name)} again.", [[button]])


def _render_choice(
    title: str,
    classroom: Classroom,
    entries: Sequence[RosterEntry],
    action_type: type[actions.ClassCommand],
) -> Message:
    shown = entries[:_PAGE_SIZE]
    hidden_count = len(entries) - len(shown)
    advice = f"For the other {hidden_count}, send {format_code(f'/{action_type.verb}')} and a name."
    text = join_paragraphs(title, _format_entries(shown), advice if hidden_count else "")
    return Message(text, _build_number_rows(classroom, shown, action_type))


def _format_entries(entries: Sequence[RosterEntry], *, is_id_expected: bool = False) -> str:
    lines = []
    for entry in entries:
        line = f"#{entry.number} {escape_html(truncate_text(entry.label, _MAX_NAME_LENGTH))}"
        if entry.student_id:
            line += f" · {format_code(entry.student_id)}"
        elif is_id_expected:
            line += " · no id yet"
        lines.append(line)
    return join_lines(lines)


def _build_number_rows(
    classroom: Classroom, entries: Sequence[RosterEntry], action_type: type[actions.ClassCommand]
) -> list[Sequence[ButtonSpec]]:
    labels = (f"#{entry.number}" for entry in entries)
    buttons = (ButtonSpec(label, action_type.for_class(classroom.code, label)) for label in labels)
    return list(batched(buttons, _BUTTONS_PER_ROW, strict=False))
