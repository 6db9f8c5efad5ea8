"""/extend: a later deadline for one learner or for the class."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple

from msgspec.structs import replace

from dialogs.actions.assignments import EVERYONE, NO_EXTENSION, ChooseExtension, ExtendDeadline
from dialogs.classes.assign_command import WITHDRAW_WORD, is_recognized_deadline, split_work
from dialogs.classes.assignment_options import find_taught_assignment, list_taught_assignments
from dialogs.classes.assignments import get_time_zone, save_assignment
from dialogs.classes.due_work import schedule_reminder
from dialogs.classes.roster import get_label, get_learner_id
from dialogs.context import TurnContext
from dialogs.html import escape_html
from dialogs.interaction.interruptions import reject_action
from dialogs.interaction.prompts import expect_argument, is_answer
from dialogs.messages import Message
from dialogs.parsing.assignment_options import parse_extension_seconds, split_exam
from dialogs.parsing.datetimes import DateError
from dialogs.parsing.deadlines import TimeError, parse_deadline
from dialogs.state import Assignment, Classroom, Membership
from dialogs.state.time_zones import to_local_time
from dialogs.views import extensions as views
from dialogs.views.class_notices import ClassNotice
from dialogs.views.dates import describe_time_error
from dialogs.views.extensions import ExtensionNotice
from dialogs.views.parse_errors import describe_date_error

_OFFERED_DAYS = (1, 3, 7)
_MAX_EXTENSION_DAYS = 3 * 366
_MAX_WORDS = 20
_FILLER_WORDS = ("for", "to", "until", "till")
_EVERYONE_WORDS = ("all", "everyone", "everybody", "the class", "class")


class _Target(NamedTuple):
    """Whose deadline is extended."""

    classroom: Classroom
    assignment: Assignment
    member: Membership | None  # None for the whole class

    @property
    def current(self) -> Assignment:
        return self.assignment.apply_extension(self.member) if self.member else self.assignment

    def build_action(self, due_at: int | None = None) -> ChooseExtension:
        key = self.classroom.compute_assignment_key(self.assignment)
        return ChooseExtension(key, self.member.learner_number if self.member else EVERYONE, due_at)


def extend_deadline(context: TurnContext, action: ExtendDeadline) -> None:
    work_id, text = split_work(context.course, action.text)
    pairs = [pair for pair in list_taught_assignments(context) if pair[1].due_date]
    if not work_id and (exam := split_exam(text)):
        pairs, text = [pair for pair in pairs if pair[1].exam_lesson_ids], exam[1]
    if not context.store.list_taught_classes(context.user_id):
        context.responses.send_notice(ClassNotice.NO_TAUGHT_CLASS)
        return
    if not (pairs := [pair for pair in pairs if work_id in ("", pair[1].lesson_id)]):
        context.responses.send_notice(ExtensionNotice.NO_DEADLINE)
        return
    if not text:
        if len(pairs) == 1:
            _ask_for_learner(context, *pairs[0], 0)
        else:
            context.responses.send(views.render_assignment_menu(context.course, pairs))
        return
    targets, date_text = _find_targets(context, pairs, text)
    if not targets:
        context.responses.send(views.render_usage(context.course, pairs[0][1]))
        return
    _extend_from_text(context, targets, date_text)


def choose_extension(context: TurnContext, action: ChooseExtension) -> None:
    if not (target := _resolve_target(context, action)):
        reject_action(context, ExtensionNotice.GONE)
    elif action.learner_number is None:
        _ask_for_learner(context, target.classroom, target.assignment, action.page_index)
    elif action.due_at is None:
        _ask_for_deadline(context, target)
    else:
        _apply_extension(context, target, action.due_at)


def resolve_extension_prompt(
    context: TurnContext, argument: str, text: str
) -> ChooseExtension | ExtendDeadline | None:
    """Return the action for a learner's name or a deadline, typed after the list of either."""
    action = ChooseExtension.from_argument(argument)
    assert isinstance(action, ChooseExtension)
    if not (target := _resolve_target(context, action)):
        return None
    if not any(map(str.isalpha, text)) and ":" not in text and is_answer(context, text):
        return None
    if action.learner_number is None:
        targets, date_text = _find_targets(context, [target[:2]], text)
        if len(targets) != 1:
            return ExtendDeadline(f"{target.assignment.lesson_id} {text}") if targets else None
        target, text = targets[0], date_text
    if not _is_deadline_text(context, text):
        return None
    try:
        return target.build_action(_parse_due_time(context, target, text))
    except DateError, TimeError:  # the command explains the error
        learner = get_learner_id(target.member) if target.member else _EVERYONE_WORDS[0]
        return ExtendDeadline(f"{target.assignment.lesson_id} {text} for {learner}")


def _extend_from_text(context: TurnContext, targets: Sequence[_Target], date_text: str) -> None:
    try:
        actions = [each.build_action(_parse_due_time(context, each, date_text)) for each in targets]
    except (DateError, TimeError) as error:
        if isinstance(error, TimeError):
            reason = describe_time_error(error)
        else:
            reason = escape_html(describe_date_error(error))
        # A reply such as "5pm" would lose the date, and one for several targets their choice.
        awaits_reply = len(targets) == 1 and isinstance(error, DateError)
        if awaits_reply:
            expect_argument(context, ChooseExtension, targets[0].build_action().encode_argument())
        context.responses.send(Message(reason) if awaits_reply else views.render_retry(reason))
        return
    if len(actions) == 1:
        choose_extension(context, actions[0])
        return
    entries = [
        (each.classroom, each.assignment, _get_label(each.member), action)
        for each, action in zip(targets, actions, strict=True)
    ]
    members = [each.member for each in targets if each.member]
    _send_learner_buttons(context, views.render_target_menu(context.course, entries), members)


def _apply_extension(context: TurnContext, target: _Target, due_at: int) -> None:
    classroom, assignment, member = target
    is_removal = member is not None and due_at == NO_EXTENSION
    if not is_removal and (due_at < assignment.late_at or due_at + 60 <= context.now):
        context.responses.codes.append(ExtensionNotice.NOT_LATER)
        context.responses.send(views.render_not_later(assignment))
    elif due_at > context.now + timedelta(days=_MAX_EXTENSION_DAYS).total_seconds():
        reject_action(context, ExtensionNotice.TOO_LONG)
    elif member is None:
        if (zone := get_time_zone(context)) is not None:
            assignment = replace(assignment, time_zone=zone)
        save_assignment(context, classroom, assignment.move_deadline(due_at))
    else:
        member = member.replace_extension(assignment.lesson_id, None if is_removal else due_at)
        own = replace(assignment.apply_extension(member), sends_reminder=True)
        if own.due == target.current.due:
            reject_action(context, ExtensionNotice.UNCHANGED)
            return
        context.add_change(member)
        schedule_reminder(context, classroom, own, member.user_id)
        context.responses.send_to_user(
            member.user_id,
            views.render_learner_notice(context.course, classroom, own),
            mentioned_user_ids=(classroom.teacher_id,),
        )
        context.responses.send(
            views.render_confirmation(context.course, own, _get_label(member)),
            mentioned_user_ids=(member.user_id,),
        )


def _ask_for_learner(
    context: TurnContext, classroom: Classroom, assignment: Assignment, page_index: int
) -> None:
    members = sorted(context.store.list_members(classroom.code), key=_get_sort_key)
    entries = [(_get_label(each), each) for each in members]
    message = views.render_learner_menu(context.course, classroom, assignment, entries, page_index)
    _send_learner_buttons(context, message, members)
    key = classroom.compute_assignment_key(assignment)
    expect_argument(context, ChooseExtension, ChooseExtension(key).encode_argument())


def _send_learner_buttons(
    context: TurnContext, message: Message, members: Sequence[Membership]
) -> None:
    """Send `message` without storing its labels, which are names that /forget must reach."""
    context.chat.update(offered_buttons=())
    user_ids = tuple(each.user_id for each in members)
    context.responses.send_to_user(context.user_id, message, mentioned_user_ids=user_ids)


def _ask_for_deadline(context: TurnContext, target: _Target) -> None:
    actions = {
        days: target.build_action(_add_duration(context, target, timedelta(days=days)))
        for days in _OFFERED_DAYS
    }
    removal = None if target.current is target.assignment else target.build_action(NO_EXTENSION)
    context.responses.send(
        views.render_deadline_menu(target.current, _get_label(target.member), actions, removal),
        mentioned_user_ids=(target.member.user_id,) if target.member else (),
    )
    expect_argument(context, ChooseExtension, target.build_action().encode_argument())


def _resolve_target(context: TurnContext, action: ChooseExtension) -> _Target | None:
    if not (found := find_taught_assignment(context, action.key)) or not found[1].due_date:
        return None
    if not action.learner_number:
        return _Target(*found, None)
    members = context.store.list_members(found[0].code)
    member = next((m for m in members if m.learner_number == action.learner_number), None)
    return _Target(*found, member) if member else None


def _find_targets(
    context: TurnContext, pairs: Sequence[tuple[Classroom, Assignment]], text: str
) -> tuple[list[_Target], str]:
    """Split `text` into a deadline and whom it is for. With no name, that is the whole class."""
    members = {each.code: context.store.list_members(each.code) for each, _ in pairs}
    for name, date_text in _iter_splits(text.split()[:_MAX_WORDS]):
        if not _is_deadline_text(context, date_text):
            continue
        if not name or name in _EVERYONE_WORDS:
            return [_Target(*pair, None) for pair in pairs], date_text
        candidates = [_Target(*pair, each) for pair in pairs for each in members[pair[0].code]]
        exact = [each for each in candidates if each.member and name in _list_ids(each.member)]
        partial = [t for t in candidates if f" {name} " in f" {_get_label(t.member).casefold()} "]
        if exact or partial:
            return exact or partial, date_text
    return [], ""


def _iter_splits(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yield each (name, deadline). A name after "for" comes first, because May is also a date."""
    lowered = [word.casefold() for word in words]
    splits = [(words[i + 1 :], words[:i]) for i, word in enumerate(lowered) if word == "for"]
    for count in range(len(words) + 1):
        boundary = len(words) - count
        splits += [(words[:count], words[count:]), (words[boundary:], words[:boundary])]
    for name_words, date_words in splits:
        yield _join_words(name_words).casefold(), _join_words(date_words)


def _join_words(words: Sequence[str]) -> str:
    has_filler = bool(words) and words[0].casefold() in _FILLER_WORDS
    return " ".join(words[1:] if has_filler else words).strip(" ,")


def _is_deadline_text(context: TurnContext, text: str) -> bool:
    """Return whether `text` is empty or is meant as a deadline, even if it needs clarifying."""
    return parse_extension_seconds(text) is not None or is_recognized_deadline(context, text)


def _parse_due_time(context: TurnContext, target: _Target, text: str) -> int | None:
    """Return `ChooseExtension.due_at` for `text`. Raises DateError or TimeError."""
    if not text:
        return None
    if text.casefold() == WITHDRAW_WORD:
        return NO_EXTENSION
    if (seconds := parse_extension_seconds(text)) is not None:
        return _add_duration(context, target, timedelta(seconds=seconds))
    zone = get_time_zone(context)
    zone = target.assignment.time_zone if zone is None else zone
    return int(parse_deadline(text, context.sent_at, zone).due.timestamp()) // 60 * 60


def _add_duration(context: TurnContext, target: _Target, duration: timedelta) -> int:
    """Count on the local clock from the deadline or, if that has passed, from now."""
    start = max(target.current.late_at - 60, context.now // 60 * 60)
    due = to_local_time(start, target.assignment.time_zone) + duration
    return int(due.timestamp()) // 60 * 60


def _list_ids(member: Membership) -> list[str]:
    """Return the ids of `member`. A label is not one, since "Sam" may also mean "Sam (2)"."""
    ids = [get_learner_id(member), member.student_id]
    return [each.casefold() for each in ids if each]


def _get_label(member: Membership | None) -> str:
    return get_label(member) if member else ""


def _get_sort_key(member: Membership) -> str:
    return _get_label(member).casefold()
