"""Parse a time of day, as minutes since midnight."""

from dialogs.parsing.english.date_words import TIME_OF_DAY, TIMES_BY_NAME

MINUTES_PER_DAY = 24 * 60


def parse_time_of_day(text: str) -> int | None:
    """Return the time in `text`, on the 24-hour clock unless it says am or pm, or else None."""
    return next(iter(list_clock_readings(text)), None)


def list_clock_readings(text: str) -> list[int]:
    """Return each time that `text` can mean: two for "2:35", and one for "02:35" or "2:35pm"."""
    text = text.lower().strip()
    match = TIME_OF_DAY.fullmatch(TIMES_BY_NAME.get(text, text))
    if match is None:
        return []
    hour, minute = int(match["hour"]), int(match["minute"] or 0)
    is_12_hour = 1 <= hour <= 12
    if hour >= 24 or minute >= 60 or (match["meridiem"] and not is_12_hour):
        return []
    if match["meridiem"]:
        hours = [hour % 12 + (12 if match["meridiem"] == "p" else 0)]
    elif is_12_hour and not match["hour"].startswith("0") and "h" not in text:
        hours = [hour, (hour + 12) % 24]
    else:
        hours = [hour]
    return [each * 60 + minute for each in hours]
