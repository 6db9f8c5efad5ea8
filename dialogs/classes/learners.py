"""A teacher's list of learners: showing it, removing one, and letting one back."""

from collections.abc import Sequence

from msgspec.structs import replace

from dialogs.actions.base import parse_index
from dialogs.actions.class_admin import (
    ConfirmLearnerRemoval,
    ReadmitLearner,
    RemoveLearner,
    ShowRoster,
)
from dialogs.classes.commands import ask_for_confirmation, resolve_button, resolve_command
from dialogs.classes.roster import get_label, number_members, remove_member
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import reject_action
from dialogs.interaction.prompts import expect_argument
from dialogs.state import Classroom
from dialogs.state.classes import RemovedLearner
from dialogs.views import roster as views
from dialogs.views.class_notices import ClassNotice
from dialogs.views.roster import RosterEntry

_MAX_PAGE_NUMBER = 10_000


def show_roster(context: TurnContext, action: ShowRoster) -> None:
    if not (target := resolve_command(context, action)):
        return
    classroom, argument = target
    if (page_number := parse_index(argument or "1", _MAX_PAGE_NUMBER)) is None:
        reject_action(context, ClassNotice.NOT_THAT_TEACHER)
    else:
        _send_roster(context, classroom, list_entries(context, classroom), page_number - 1)


def request_removal(context: TurnContext, action: RemoveLearner) -> None:
    if not (target := resolve_command(context, action)):
        return
    classroom, query = target
    entries = list_entries(context, classroom)
    matches = find_entries(entries, query)
    if len(matches) == 1:
        (entry,) = matches
        repetition = RemoveLearner.for_class(classroom.code, f"#{entry.number}")
        warning = views.render_removal_warning(classroom, entry)
        ask_for_confirmation(context, warning, repetition, entry.user_id, classroom.teacher_id)
        return
    if matches:
        message = views.render_matches(classroom, matches)
        user_ids = tuple(each.user_id for each in matches)
        context.responses.send(message, mentioned_user_ids=user_ids)
    else:
        _send_roster(context, classroom, entries, 0, ClassNotice.UNKNOWN_LEARNER if query else "")
    expect_argument(context, RemoveLearner, classroom.code)


def remove_learner(context: TurnContext, action: ConfirmLearnerRemoval) -> None:
    if not (target := resolve_button(context, action)):
        return
    classroom, number = target
    entries = list_entries(context, classroom)
    if not (entry := next((each for each in entries if str(each.number) == number), None)):
        reject_action(context, ClassNotice.UNKNOWN_LEARNER)
        return
    removed = (
        *classroom.removed_learners,
        RemovedLearner(entry.user_id, entry.number, entry.label),
    )
    remove_member(context, replace(classroom, removed_learners=removed), entry.user_id)
    user_ids = (entry.user_id, classroom.teacher_id)
    context.responses.send_to_user(
        entry.user_id, views.render_removal_notice(classroom), mentioned_user_ids=user_ids
    )
    context.responses.send(views.render_removal(classroom, entry), mentioned_user_ids=user_ids)


def readmit_learner(context: TurnContext, action: ReadmitLearner) -> None:
    if not (target := resolve_command(context, action)):
        return
    classroom, query = target
    entries = [
        RosterEntry(each.user_id, each.learner_number, each.label)
        for each in reversed(classroom.removed_learners)
    ]
    matches = find_entries(entries, query)
    if not entries:
        reject_action(context, ClassNotice.NOBODY_REMOVED)
    elif len(matches) == 1:
        _readmit(context, classroom, matches[0])
    else:
        preamble = ClassNotice.UNKNOWN_LEARNER if query and not matches else ""
        message = views.render_removed_list(classroom, matches or entries).with_preamble(preamble)
        context.responses.send(message, mentioned_user_ids=tuple(each.user_id for each in entries))


def list_entries(context: TurnContext, classroom: Classroom) -> list[RosterEntry]:
    """Return the members in order of their names."""
    _, members = number_members(classroom, context.store.list_members(classroom.code))
    entries = (
        RosterEntry(each.user_id, each.learner_number, get_label(each), each.student_id)
        for each in members
    )
    return sorted(entries, key=lambda entry: entry.label.casefold())


def find_entries(entries: Sequence[RosterEntry], query: str) -> list[RosterEntry]:
    """Return the entries whose number is `query`, or else whose id or part of whose name is."""
    if not (query := " ".join(query.casefold().split())):
        return []
    # A number takes precedence, because a learner could take another's number as their name.
    by_number = [each for each in entries if str(each.number) == query.removeprefix("#")]
    if by_number or query.startswith("#"):
        return by_number
    return [
        each
        for each in entries
        if query == each.student_id.casefold() or f" {query}" in f" {each.label.casefold()}"
    ]


def _readmit(context: TurnContext, classroom: Classroom, entry: RosterEntry) -> None:
    others = tuple(each for each in classroom.removed_learners if each.user_id != entry.user_id)
    context.add_change(replace(classroom, removed_learners=others))
    user_ids = (entry.user_id, classroom.teacher_id)
    context.responses.send_to_user(
        entry.user_id, views.render_readmission_notice(classroom), mentioned_user_ids=user_ids
    )
    context.responses.send(views.render_readmission(entry), mentioned_user_ids=user_ids)


def _send_roster(
    context: TurnContext,
    classroom: Classroom,
    entries: Sequence[RosterEntry],
    page_index: int,
    preamble: str = "",
) -> None:
    page = views.select_roster_page(classroom, entries, page_index)
    message = views.render_roster(classroom, page, len(entries)).with_preamble(preamble)
    user_ids = (classroom.teacher_id, *(each.user_id for each in page.entries))
    context.responses.send(message, mentioned_user_ids=user_ids)
