"""Parse a deadline: a due date, with an optional time of day and time zone."""

import re
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from dialogs.parsing.datetimes import DateError, DateErrorCode, parse_due_date
from dialogs.parsing.english.date_words import (
    DATE_FILLER,
    DEADLINE_TIME,
    END_OF_DAY,
    RELATIVE_HOURS,
    WEEKDAYS_BY_PREFIX,
)
from dialogs.parsing.time_zones import parse_named_zone
from dialogs.parsing.times_of_day import MINUTES_PER_DAY, list_clock_readings
from dialogs.state.time_zones import TimeZone, to_local_time

_LAST_MINUTE = MINUTES_PER_DAY - 1
_MAX_ZONE_WORDS = 4
# The 24-hour clock has no other way to write these. "11:59" usually means the evening.
_24_HOUR_TIME = re.compile(r"(?:at )?(?!11:59)1[012]:\d\d")


class TimeErrorCode(Enum):
    """Why a deadline's time of day is not usable."""

    AMBIGUOUS_MERIDIEM = auto()
    IN_THE_PAST = auto()


class TimeError(ValueError):
    """Raised when a deadline's date is usable, but its time is not. `due` is as it was typed."""

    def __init__(self, code: TimeErrorCode, due: datetime) -> None:
        super().__init__(code)
        self.code = code
        self.due = due


class ParsedDeadline(NamedTuple):
    """`named_zone` is the zone that the text named, if any."""

    due: datetime
    named_zone: TimeZone | None = None


def parse_deadline(text: str, now: float, time_zone: TimeZone) -> ParsedDeadline:
    """Return the deadline in `text`, counted from the Unix time `now` in `time_zone`.

    With no time of day, it is the last minute of the day. Raises DateError or TimeError.
    """
    text = " ".join(text.lower().split())
    if hours_match := RELATIVE_HOURS.fullmatch(text):
        return ParsedDeadline(to_local_time(now + 3600 * int(hours_match["count"]), time_zone))
    readings, named_zone = [_LAST_MINUTE], None
    if (match := DEADLINE_TIME.search(text)) and (found := _list_time_readings(match["time"])):
        readings = found
        named_zone, remainder = _split_named_zone(text[match.end() :], now, time_zone)
        text = f"{text[: match.start()]} {remainder}".strip(" ,.!") or "today"
    local_now = to_local_time(now, time_zone if named_zone is None else named_zone)
    today = local_now.date()
    due_date = parse_due_date(text, today)
    due = datetime.combine(due_date, datetime.min.time(), local_now.tzinfo)
    due += timedelta(minutes=readings[0])
    if len(readings) > 1:
        raise TimeError(TimeErrorCode.AMBIGUOUS_MERIDIEM, due)
    if due + timedelta(minutes=1) <= local_now:
        raise TimeError(TimeErrorCode.IN_THE_PAST, due)
    is_bare_weekday = DATE_FILLER.sub(" ", text).strip(" .!") in WEEKDAYS_BY_PREFIX
    if is_bare_weekday and due - timedelta(weeks=1) + timedelta(minutes=1) > local_now:
        # On a Friday morning, "friday" and "friday 5pm" can mean today.
        raise DateError(DateErrorCode.AMBIGUOUS_WEEK, today, due_date)
    return ParsedDeadline(due, named_zone)


def _list_time_readings(text: str) -> list[int]:
    if END_OF_DAY.fullmatch(text):
        return [_LAST_MINUTE]
    readings = list_clock_readings(text)
    return readings[:1] if _24_HOUR_TIME.fullmatch(text) else readings


def _split_named_zone(text: str, now: float, own_zone: TimeZone) -> tuple[TimeZone | None, str]:
    """Return the zone at the start or the end of `text`, if any, and the other words."""
    words = text.split()
    for count in range(min(len(words), _MAX_ZONE_WORDS), 0, -1):
        for name, others in ((words[:count], words[count:]), (words[-count:], words[:-count])):
            zones = parse_named_zone(" ".join(name), now)
            if len(zones) == 1 or own_zone in zones:
                return own_zone if own_zone in zones else zones[0], " ".join(others)
    return None, text
