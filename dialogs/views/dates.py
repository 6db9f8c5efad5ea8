"""Wording for dates, times and durations."""

import math
from datetime import datetime

from dialogs.html import format_count
from dialogs.parsing.deadlines import TimeError, TimeErrorCode
from dialogs.state import Assignment
from dialogs.state.time_zones import TimeZone, to_local_time


def format_deadline(assignment: Assignment) -> str:
    """Return the assignment's deadline with its time and zone, or "" if it has none."""
    if (due := assignment.due) is None:
        return ""
    return f"{due:%A} {due.day} {due:%B %Y} at {due:%H:%M} {format_time_zone(assignment.time_zone)}"


def format_time_zone(zone: TimeZone) -> str:
    if isinstance(zone, str):
        return f"{format_zone_city(zone)} time"
    hours, minutes = divmod(abs(zone), 60)
    offset = f"{hours}:{minutes:02}" if minutes else str(hours)
    return f"UTC{'+' if zone > 0 else '−'}{offset}" if zone else "UTC"


def format_zone_city(zone_name: str) -> str:
    return zone_name.rpartition("/")[2].replace("_", " ")


def format_12_hour_time(time: datetime) -> str:
    return f"{time.hour % 12 or 12}:{time:%M}{'am' if time.hour < 12 else 'pm'}"


def describe_time_error(error: TimeError) -> str:
    """Return plain text that tells the teacher why a deadline's time was rejected."""
    due = error.due
    match error.code:
        case TimeErrorCode.AMBIGUOUS_MERIDIEM:
            morning, evening = (due.replace(hour=due.hour % 12 + hours) for hours in (0, 12))
            return f"Is that {format_12_hour_time(morning)} or {format_12_hour_time(evening)}?"
        case TimeErrorCode.IN_THE_PAST:
            return f"{due:%H:%M} has already passed today. Send a later time or another day."


def format_time_of_day(minute_of_day: int) -> str:
    return f"{minute_of_day // 60:02}:{minute_of_day % 60:02}"


def format_reader_time(timestamp: float, fallback_zone: TimeZone = 0) -> str:
    """Return HTML that Telegram shows in each reader's zone, or else in `fallback_zone`."""
    time = to_local_time(timestamp, fallback_zone)
    text = f"{time:%a} {time.day} {time:%b}, {time:%H:%M} {format_time_zone(fallback_zone)}"
    return f'<tg-time unix="{int(timestamp)}" format="wdt">{text}</tg-time>'


def format_duration(seconds: float) -> str:
    if seconds < 60 or (seconds < 180 and seconds % 60):
        return format_count(max(math.ceil(seconds), 1), "second")
    if seconds >= 2 * 86_400:
        return format_count(round(seconds / 86_400), "day")
    if seconds >= 6 * 3600 or not seconds % 3600:
        return format_count(round(seconds / 3600), "hour")
    return format_count(round(seconds / 60), "minute")
