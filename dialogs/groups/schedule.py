"""The daily or weekly round, which an admin turns on, and which ends once nobody answers it."""

import re
from calendar import Day
from datetime import datetime, time, timedelta

from msgspec.structs import replace

from content.item import Item
from dialogs.actions.groups import ChangeSchedule
from dialogs.context import TurnContext
from dialogs.groups.lookup import find_sender_zone, load_settings
from dialogs.groups.notices import send_throttled_notice
from dialogs.groups.permissions import require_admin
from dialogs.groups.round_messages import RoundTimer
from dialogs.groups.rounds import (
    create_round_attempt,
    handle_round_timer,
    list_introductory_items,
    post_round,
)
from dialogs.parsing.english.date_words import WEEKDAYS_BY_PREFIX
from dialogs.parsing.time_zones import parse_named_zone
from dialogs.parsing.times_of_day import list_clock_readings
from dialogs.state.groups import MAX_UNANSWERED_ROUNDS, RoundSchedule
from dialogs.state.time_zones import to_local_time
from dialogs.turn import Timer
from dialogs.views.group_notices import GroupNotice
from dialogs.views.groups import render_schedule

SCHEDULE_TIMER_KEY = "schedule"
# A round closes this long before the next one is posted.
_DAILY_GAP_SECONDS = 3600
_WEEKLY_GAP_SECONDS = 24 * 3600
_MIN_ROUND_SECONDS = 3600
_FILLER = re.compile(r"\b(?:every|each|on|at|in|time)\b|,")
_DAILY_WORDS = frozenset({"daily", "day"})
_WEEKLY_WORDS = frozenset({"weekly", "week"})


def change_schedule(context: TurnContext, action: ChangeSchedule) -> None:
    if not require_admin(context, GroupNotice.SETTINGS_ARE_ADMIN_ONLY):
        return
    schedule, text = context.state.round_schedule, action.text.lower()
    if text in ("off", "stop", "none"):
        schedule = None
    elif text:
        if isinstance(parsed := _parse_schedule(context, text), GroupNotice):
            send_throttled_notice(context, parsed)
            return
        schedule = parsed
    next_at = _compute_next_time(schedule, context.now) if schedule else 0
    if text:
        _save_schedule(context, schedule)
    context.responses.edit_or_send(render_schedule(schedule, next_at))


def post_scheduled_round(context: TurnContext) -> None:
    if not (schedule := context.state.round_schedule):
        return
    previous = context.store.get_round(context.state.scheduled_round_code)
    if previous and previous.revealed_at is None:  # a second vote, or a changed schedule
        handle_round_timer(context, previous, RoundTimer.CLOSE)
    if schedule.unchecked_round_code:
        submissions = context.store.list_submissions(schedule.unchecked_round_code)
        is_answered = any(each.answers for each in submissions)
        count = 0 if is_answered else schedule.unanswered_count + 1
        schedule = replace(schedule, unanswered_count=count, unchecked_round_code="")
    if load_settings(context).is_bot_removed:
        _save_schedule(context, None)
        return
    if schedule.unanswered_count >= MAX_UNANSWERED_ROUNDS:
        _save_schedule(context, None)
        context.responses.send_notice(GroupNotice.SCHEDULE_STOPPED)
        return
    gap_seconds = _DAILY_GAP_SECONDS if schedule.weekday is None else _WEEKLY_GAP_SECONDS
    seconds = round(_compute_next_time(schedule, context.now) - context.now) - gap_seconds
    items = _list_items(context, previous.attempt.item_id if previous else "")
    if items and seconds >= _MIN_ROUND_SECONDS:  # after downtime, too little of it may be left
        view = create_round_attempt(context, context.rng.choice(items))
        post_round(context, view, starter_id=0, scheduled_seconds=seconds)
        schedule = replace(schedule, unchecked_round_code=context.state.scheduled_round_code)
    _save_schedule(context, schedule)


def _save_schedule(context: TurnContext, schedule: RoundSchedule | None) -> None:
    context.chat.update(round_schedule=schedule)
    due_at = _compute_next_time(schedule, context.now) if schedule else None
    context.set_timer(Timer(context.chat_key, SCHEDULE_TIMER_KEY, due_at))


def _compute_next_time(schedule: RoundSchedule, now: float) -> float:
    """Return the first Unix time of `schedule` after `now`. It follows daylight saving time."""
    local_now = to_local_time(now, schedule.time_zone)
    due = datetime.combine(local_now, time(*divmod(schedule.minute_of_day, 60)), local_now.tzinfo)
    while due.timestamp() <= now or schedule.weekday not in (None, due.weekday()):
        due += timedelta(days=1)
    return due.timestamp()


def _list_items(context: TurnContext, previous_item_id: str) -> list[Item]:
    """Return the problems with variants that are introductory, or from a lesson that is covered."""
    course, solved = context.course, context.get_progress().solved
    lesson_ids = {item.lesson.id for item in course.exercises.values() if item.id in solved}
    covered = (i for i in course.practice_items if i.spec.vary and i.lesson.id in lesson_ids)
    items = list(dict.fromkeys([*list_introductory_items(course), *covered]))
    return [item for item in items if item.id != previous_item_id] or items


def _parse_schedule(context: TurnContext, text: str) -> RoundSchedule | GroupNotice:
    """Read a period or a weekday, a time and a place. The present ones are the defaults."""
    words = _FILLER.sub(" ", text).split()
    names = (WEEKDAYS_BY_PREFIX.get(each.removesuffix("s")) for each in words)
    weekdays = {word: Day[name.upper()] for word, name in zip(words, names, strict=True) if name}
    is_daily = not _DAILY_WORDS.isdisjoint(words)
    is_weekly = bool(weekdays) or not _WEEKLY_WORDS.isdisjoint(words)
    if is_daily == is_weekly or len(weekdays) > 1:
        return GroupNotice.INVALID_SCHEDULE
    words = [word for word in words if word not in {*_DAILY_WORDS, *_WEEKLY_WORDS, *weekdays}]
    zone, minute = find_sender_zone(context), None
    if words:
        time_length = 2 if len(words) > 1 and list_clock_readings(" ".join(words[:2])) else 1
        time_text, place = " ".join(words[:time_length]), " ".join(words[time_length:])
        if not (readings := list_clock_readings(time_text)):
            return GroupNotice.INVALID_SCHEDULE
        if len(readings) > 1 and not re.fullmatch(r"1[012]:\d\d", time_text):
            return GroupNotice.AMBIGUOUS_SCHEDULE_TIME
        if place:
            zones = parse_named_zone(place, context.now)
            zone = zones[0] if len(zones) == 1 else zone if zone in zones else None
        if zone is None:
            return GroupNotice.TIME_NEEDS_ZONE
        minute = readings[0]
    local_now = to_local_time(context.now, zone or 0)
    return RoundSchedule(
        local_now.hour * 60 + local_now.minute if minute is None else minute,
        zone or 0,
        int(next(iter(weekdays.values()), local_now.weekday())) if is_weekly else None,
    )
