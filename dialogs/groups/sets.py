"""A lesson as a set: one round for each exercise, all answered in private and revealed at once."""

import re
from collections import defaultdict

from msgspec.structs import replace

from content.item import Item
from content.lesson import Lesson
from dialogs.actions.groups import ChooseSetLength, EndSet, SetEnding, StartSet
from dialogs.context import TurnContext
from dialogs.events import ButtonPress
from dialogs.groups import round_messages
from dialogs.groups.held_solutions import is_item_held
from dialogs.groups.lookup import (
    RoundView,
    find_open_set,
    find_sender_zone,
    list_set_questions,
    list_set_rounds,
    load_settings,
)
from dialogs.groups.notices import send_throttled_notice
from dialogs.groups.permissions import get_starter_id, require_admin
from dialogs.groups.round_messages import RoundTimer
from dialogs.groups.rounds import ROUND_CODE_LENGTH, create_round_attempt
from dialogs.groups.scoring import record_member_results
from dialogs.html import escape_html
from dialogs.lookup import find_by_name, list_by_local_id
from dialogs.messages import Message
from dialogs.parsing.datetimes import DateError, DateErrorCode
from dialogs.parsing.deadlines import TimeError, parse_deadline
from dialogs.parsing.durations import parse_duration
from dialogs.questions.exams import is_examinable
from dialogs.questions.rounds import SubmissionResult, get_round_parts, grade_submissions
from dialogs.questions.set_results import QuestionResults, summarize_question
from dialogs.state import Round
from dialogs.state.groups import get_set_round_code
from dialogs.state.records import ActivityKind
from dialogs.views import group_sets as set_views
from dialogs.views.dates import describe_time_error
from dialogs.views.group_notices import GroupNotice
from dialogs.views.parse_errors import describe_date_error

_MAX_QUESTION_COUNT = 12
_DEFAULT_SECONDS = 3 * 86_400
_MIN_SECONDS = 600
_MAX_SECONDS = 14 * 86_400
_MAX_WORD_COUNT = 16
_LEADING_PREPOSITION = re.compile(r"^(?:for|in|by|until|till|due) ")


def start_set(context: TurnContext, action: StartSet) -> None:
    if action.ending:
        end_set(context, EndSet(context.state.set_code, action.ending))
        return
    if not _require_no_open_set(context):
        return
    lesson, closing_text = _split_lesson(context, action.text)
    if not lesson:
        menu = set_views.render_lesson_choice(context.course, context.get_progress())
        preamble = GroupNotice.UNKNOWN_LESSON if action.text else ""
        send_throttled_notice(context, menu.with_preamble(preamble))
    elif not (items := _select_items(context, lesson)):
        send_throttled_notice(context, GroupNotice.NO_SET_QUESTIONS)
    elif isinstance(seconds := _parse_length(context, closing_text), Message):
        send_throttled_notice(context, seconds)
    elif not _MIN_SECONDS <= seconds <= _MAX_SECONDS:
        send_throttled_notice(context, GroupNotice.INVALID_SET_LENGTH)
    else:
        if isinstance(context.event, ButtonPress):  # so that a later press starts no second set
            context.responses.edit_or_send(Message(GroupNotice.SET_POSTED))
        _post_set(context, items, seconds)


def choose_length(context: TurnContext, action: ChooseSetLength) -> None:
    if not (lesson := context.course.lessons.get(action.lesson_id)):
        send_throttled_notice(context, GroupNotice.UNKNOWN_LESSON)
    elif _require_no_open_set(context):
        context.responses.edit_or_send(set_views.render_length_choice(lesson))


def end_set(context: TurnContext, action: EndSet) -> None:
    first = find_open_set(context)
    if not first or first.code != action.round_code:
        is_press = isinstance(context.event, ButtonPress)
        notice = GroupNotice.SET_CLOSED if is_press else GroupNotice.NO_OPEN_SET
        send_throttled_notice(context, notice)
    elif require_admin(context, GroupNotice.SET_IS_STARTER_ONLY, starter_id=first.starter_id):
        match action.ending:
            case SetEnding.ASK:
                context.responses.send(set_views.render_ending_prompt(first))
            case SetEnding.CANCEL:
                context.responses.edit_or_send(Message(GroupNotice.SET_CONTINUES))
            case SetEnding.REVEAL:
                _reveal_set(context, first)
            case SetEnding.STOP:
                _close_set(context, first, is_stopped=True)
                context.responses.edit_or_send(Message(GroupNotice.SET_STOPPED))


def handle_set_timer(context: TurnContext, first: Round, timer: RoundTimer) -> None:
    if timer is RoundTimer.COUNTER:
        _refresh_card(context, first)
    elif timer is RoundTimer.NUDGE:
        repost_set(context, first, GroupNotice.CLOSING_SOON)
        questions = list_set_questions(context, first)
        for user_id, count in _count_answered_questions(context, questions).items():
            if count < len(questions):
                message = set_views.render_private_nudge(first, len(questions) - count)
                context.responses.send_to_user(user_id, message)
    elif load_settings(context).is_bot_removed:  # nobody could see a reveal, so nothing counts
        _close_set(context, first, is_stopped=True)
    else:
        _reveal_set(context, first)


def repost_set(context: TurnContext, first: Round, preamble: str = "") -> None:
    round_messages.post_copy(context, first, _render_card(context, first).with_preamble(preamble))


def _require_no_open_set(context: TurnContext) -> bool:
    if find_open_set(context):
        send_throttled_notice(context, GroupNotice.SET_ALREADY_OPEN)
        return False
    return True


def _split_lesson(context: TurnContext, text: str) -> tuple[Lesson | None, str]:
    """Return the lesson whose id or title begins `text`, and the remaining words."""
    lessons, words = context.course.lessons, text.split()[:_MAX_WORD_COUNT]
    titles = {lesson.title.lower(): lesson for lesson in lessons.values()}
    for count in range(len(words), 0, -1):
        name = " ".join(words[:count]).strip(",:").lower()
        # A button carries a stored id, which must not be read as an uploaded lesson's own id.
        is_typed = not isinstance(context.event, ButtonPress)
        matches = list_by_local_id(name, lessons.values()) if is_typed else []
        if lesson := next(iter(matches), None) or lessons.get(name) or titles.get(name):
            return lesson, " ".join(words[count:])
    return find_by_name(" ".join(words[:1]), lessons), " ".join(words[1:])


def _parse_length(context: TurnContext, text: str) -> int | Message:
    """Return the seconds until the closing time in `text`, or why it is not usable."""
    if not (text := _LEADING_PREPOSITION.sub("", text.lower())):
        return _DEFAULT_SECONDS
    if (seconds := parse_duration(text, default_unit="d")) is not None:
        return seconds
    zone = find_sender_zone(context)
    try:
        deadline = parse_deadline(text, context.now, zone or 0)
    except DateError as error:
        if error.code is DateErrorCode.UNRECOGNIZED:
            return Message(GroupNotice.UNCLEAR_CLOSING_TIME)
        return Message(escape_html(describe_date_error(error)))
    except TimeError as error:
        return Message(escape_html(describe_time_error(error)))
    if zone is None and deadline.named_zone is None:
        return Message(GroupNotice.TIME_NEEDS_ZONE)
    return int(deadline.due.timestamp()) - int(context.now)


def _select_items(context: TurnContext, lesson: Lesson) -> list[Item]:
    """Return the exercises that need no feedback. Of too many, prefer the group's unsolved ones."""
    items = [
        item for item in lesson.exercises if is_examinable(item) and not is_item_held(context, item)
    ]
    if len(items) > _MAX_QUESTION_COUNT:
        solved = context.get_progress().solved
        items = [item for item in items if item.id not in solved] or items
    return items[:_MAX_QUESTION_COUNT]


def _post_set(context: TurnContext, items: list[Item], seconds: int) -> None:
    settings, code = load_settings(context), context.generate_code(ROUND_CODE_LENGTH)
    context.add_change(replace(settings, set_count=settings.set_count + 1, is_bot_removed=False))
    rounds = [
        Round(
            get_set_round_code(code, index),
            context.chat_key,
            replace(create_round_attempt(context, item).attempt, is_in_set=True),
            settings.set_count + 1,
            seconds,
            closes_at=context.now + seconds,
            starter_id=get_starter_id(context),
            counter_refresh_at=context.now,
            set_code=code,
            set_index=index,
            set_size=len(items),
        )
        for index, item in enumerate(items)
    ]
    for round_ in rounds:
        context.add_change(round_)
    first = rounds[0]
    context.chat.update(set_code=code)
    round_messages.start_timers(context, first)
    card = set_views.render_card(first, items[0].lesson, started_count=0, finished_count=0)
    context.responses.send(card, message_key=round_messages.get_message_key(first))


def _count_answered_questions(context: TurnContext, questions: list[RoundView]) -> dict[int, int]:
    """Return the number of fully answered `questions` for each member who has opened one."""
    counts: dict[int, int] = defaultdict(int)
    for round_, view in questions:
        part_count = len(get_round_parts(view))
        for submission in context.store.list_submissions(round_.code):
            if submission.in_private:  # a declined public reply also leaves a submission
                counts[submission.user_id] += len(submission.answers) == part_count
    return counts


def _render_card(context: TurnContext, first: Round) -> Message:
    questions = list_set_questions(context, first)
    counts = list(_count_answered_questions(context, questions).values())
    lesson = questions[0].view.item.lesson if questions else None
    return set_views.render_card(first, lesson, len(counts), counts.count(len(questions)))


def _refresh_card(context: TurnContext, first: Round) -> None:
    message_key = round_messages.get_message_key(first)
    context.responses.edit(first.chat_key, message_key, _render_card(context, first))


def _close_set(context: TurnContext, first: Round, *, is_stopped: bool) -> None:
    for round_ in list_set_rounds(context, first):
        context.add_change(replace(round_, revealed_at=context.now, is_stopped=is_stopped))
    round_messages.cancel_timers(context, first)
    _refresh_card(context, replace(first, revealed_at=context.now, is_stopped=is_stopped))


def _reveal_set(context: TurnContext, first: Round) -> None:
    _close_set(context, first, is_stopped=False)
    questions = list_set_questions(context, first)
    results_by_user: dict[int, list[tuple[RoundView, SubmissionResult]]] = defaultdict(list)
    summaries: list[QuestionResults] = []
    for found in questions:
        round_, view = found
        results = grade_submissions(view, context.store.list_submissions(round_.code))
        summaries.append(summarize_question(view, round_, results))
        for result in results:
            results_by_user[result.submission.user_id].append((found, result))
        if results:
            lesson_id = view.item.lesson.id
            context.recorder.record_activity(ActivityKind.GROUP_SOLVED, view, part=lesson_id)
    context.responses.send(set_views.render_reveal(first, summaries, len(results_by_user)))
    for user_id, own_results in results_by_user.items():
        record_member_results(context, own_results)
        results_by_code = {found.round.code: result for found, result in own_results}
        message = set_views.render_own_results(first, questions, results_by_code)
        context.responses.send_to_user(user_id, message)
