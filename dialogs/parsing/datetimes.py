"""Parse a due date. No result depends on the clock.

dateparser computes each date, but it guesses where a phrase is unclear: it skips unknown numbers
("tomorrow 3"), reads "3/4" as 4 March, and ignores a weekday that contradicts the date. So a
phrase is checked before dateparser sees it.
"""

import re
from calendar import Day
from datetime import date, datetime, timedelta
from enum import Enum, auto

lazy from dateparser.date import DateDataParser

from dialogs.parsing.english.date_words import (
    DATE_FILLER,
    MONTHS_BY_PREFIX,
    RELATIVE_DATE,
    WEEKDAYS_BY_PREFIX,
)

MAX_DAYS_AHEAD = 730
MAX_DATE_PHRASE_LENGTH = 60

# This also splits "20mar", and any run of digits that is longer than a year.
_DATE_FIELD_SEPARATOR = re.compile(r"[ ./-]+|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)|(?<=\d{4})(?=\d)")


class DateErrorCode(Enum):
    """Why text is not a usable due date. Each comment lists the contents of `DateError.dates`."""

    UNRECOGNIZED = auto()  # a valid due date, for use as an example
    AMBIGUOUS_DAY_AND_MONTH = auto()  # empty
    AMBIGUOUS_WEEK = auto()  # the two dates that "next friday" can mean
    WEEKDAY_MISMATCH = auto()  # the parsed date
    IN_THE_PAST = auto()  # the parsed date
    TOO_FAR_AHEAD = auto()  # the parsed date


class DateError(ValueError):
    """Raised when text is not a usable due date. `code` determines the meaning of `dates`."""

    def __init__(self, code: DateErrorCode, *dates: date) -> None:
        super().__init__(code)
        self.code = code
        self.dates = dates


def load_date_parser() -> None:
    """Import dateparser and load its English data, which otherwise delays the first due date."""
    for text in ("tomorrow", "friday", "20 march"):
        parse_due_date(text, date(2027, 1, 1))


def parse_due_date(text: str, today: date) -> date:
    """Return the date that `text` names. A date with no year is the next such date.

    `today` is the writer's date.
    Raises DateError if `text` is unrecognized or ambiguous, or the date is out of range.
    """
    phrase = " ".join(DATE_FILLER.sub(" ", text.lower()).split()).strip(".!")
    due_date = _parse_date_phrase(phrase, today) if len(phrase) <= MAX_DATE_PHRASE_LENGTH else None
    if due_date is None:
        raise DateError(DateErrorCode.UNRECOGNIZED, today + timedelta(weeks=2))
    days_ahead = (due_date - today).days
    if days_ahead < 0:
        raise DateError(DateErrorCode.IN_THE_PAST, due_date)
    if days_ahead > MAX_DAYS_AHEAD:
        raise DateError(DateErrorCode.TOO_FAR_AHEAD, due_date)
    return due_date


def _parse_date_phrase(phrase: str, today: date) -> date | None:
    if match := RELATIVE_DATE.fullmatch(phrase):
        spaced_phrase = f"in {match['count']} {match['unit']}" if match["count"] else phrase
        return _run_dateparser(spaced_phrase, today)
    first_word, _, remainder = phrase.removeprefix("this ").removeprefix("next ").partition(" ")
    weekday = WEEKDAYS_BY_PREFIX.get(first_word.rstrip("."))
    if weekday is None:
        return _parse_calendar_date(phrase, today)
    if remainder:
        due_date = _parse_calendar_date(remainder, today)
        if due_date and due_date.weekday() != Day[weekday.upper()]:
            raise DateError(DateErrorCode.WEEKDAY_MISMATCH, due_date)
        return due_date
    base_date = today - timedelta(days=1) if phrase.startswith("this ") else today
    due_date = _run_dateparser(weekday, base_date)
    if due_date and phrase.startswith("next ") and due_date.weekday() > today.weekday():
        # The day is still to come this week, and people disagree on which week "next" means.
        raise DateError(DateErrorCode.AMBIGUOUS_WEEK, due_date, due_date + timedelta(weeks=1))
    return due_date


def _parse_calendar_date(phrase: str, today: date) -> date | None:
    """Parse a day and a month with an optional year, such as "20 march" or "2027-03-20"."""
    fields = [
        int(field) if field.isdecimal() else MONTHS_BY_PREFIX.get(field)
        for field in _DATE_FIELD_SEPARATOR.split(phrase)
    ]
    match fields:
        case [int(year), int() | str() as month, int(day)] if year > 999:
            fields = [day, month, year]
        case [int(first), int(second), *other_fields]:
            month, day = sorted((first, second))
            if 0 < month < day <= 12:
                raise DateError(DateErrorCode.AMBIGUOUS_DAY_AND_MONTH)
            fields = [day, month, *other_fields]
        case [str(month), int(day), *other_fields]:
            fields = [day, month, *other_fields]
    base_date = today - timedelta(days=2)  # so that yesterday is past, and not next year's
    match fields:
        case [int(day), int() | str() as month]:
            return _run_dateparser(f"{day} {month}", base_date, REQUIRE_PARTS=["day", "month"])
        case [int(day), int() | str() as month, int(year)] if year > 9:
            full_year = year + 2000 if year < 100 else year
            return _run_dateparser(f"{day} {month} {full_year:04}", base_date, STRICT_PARSING=True)
    return None


def _run_dateparser(phrase: str, base_date: date, **extra_settings: object) -> date | None:
    """Return the date in `phrase`, whose numbers are in day, month, year order.

    A relative phrase counts from `base_date`. A weekday, or a date with no year, is the first
    such date after `base_date`.
    """
    settings = {
        "RELATIVE_BASE": datetime.combine(base_date, datetime.min.time()),
        "TIMEZONE": "UTC",
        "PARSERS": ["relative-time", "absolute-time"],
        "PREFER_DATES_FROM": "future",
        "DATE_ORDER": "DMY",
        "STRICT_DATE_ORDER": "all",
    }
    parser = DateDataParser(languages=["en"], settings=settings | extra_settings)
    result: datetime | None = parser.get_date_data(phrase).date_obj
    return result.date() if result else None
