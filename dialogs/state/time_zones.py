"""A stored time zone, and conversion to local time."""

from datetime import datetime, timedelta, timezone, tzinfo
lazy from zoneinfo import ZoneInfo

type TimeZone = str | int  # an IANA name, or minutes ahead of UTC


def get_tzinfo(time_zone: TimeZone) -> tzinfo:
    if isinstance(time_zone, str):
        return ZoneInfo(time_zone)
    return timezone(timedelta(minutes=time_zone))


def to_local_time(timestamp: float, time_zone: TimeZone) -> datetime:
    return datetime.fromtimestamp(timestamp, get_tzinfo(time_zone))
