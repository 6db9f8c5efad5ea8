from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialogs.parsing.datetimes import (
    DateError,
    DateErrorCode,
    parse_due_date,
)

WEDNESDAY = date(2027, 3, 3)
TEXTS_BY_DATE = {
    "2027-03-03": ["today", "Tonight", "this wednesday", "3/3"],
    "2027-03-04": ["tomorrow", "by Tomorrow!", "thurs", "in a day"],
    "2027-03-05": ["friday", "Fri.", "on Friday", "this friday", "due: friday", "in 2 days"],
    "2027-03-08": ["monday", "next Monday"],
    "2027-03-10": ["wednesday", "weds", "next week", "in one week", "7 days", "oneweek"],
    "2027-03-20": [
        *("20 March", "march 20", "20mar", "20th March", "the 20th of March", "Mar. 20th, 2027"),
        *("2027-03-20", "2027/3/20", "2027 March 20", "20.3.", "20.03.2027", "3/20/27", "20/3"),
        *("20-Mar-27", "Saturday, 20 March 2027", "sat 20/3", "due by 20 March"),
    ],
    "2027-03-28": ["28 March 27", "March 28 27"],
    "2027-08-01": ["1st August", "august 1st"],
    "2027-09-04": ["sept 4", "4 Sep", "septem 4"],
    "2028-01-15": ["15 January", "15/1"],
    "2028-02-29": ["29 Feb"],
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [(text, expected) for expected, texts in TEXTS_BY_DATE.items() for text in texts],
)
def test_due_date_formats(text, expected):
    assert parse_due_date(text, WEDNESDAY) == date.fromisoformat(expected)


@pytest.mark.parametrize(
    ("text", "code", "dates"),
    [
        ("3/4", DateErrorCode.AMBIGUOUS_DAY_AND_MONTH, []),
        ("05.04.2027", DateErrorCode.AMBIGUOUS_DAY_AND_MONTH, []),
        ("next friday", DateErrorCode.AMBIGUOUS_WEEK, ["2027-03-05", "2027-03-12"]),
        ("friday 20 March", DateErrorCode.WEEKDAY_MISMATCH, ["2027-03-20"]),
        ("2027-03-01", DateErrorCode.IN_THE_PAST, ["2027-03-01"]),
        ("2 March", DateErrorCode.IN_THE_PAST, ["2027-03-02"]),
        ("20 March 26", DateErrorCode.IN_THE_PAST, ["2026-03-20"]),
        ("in 731 days", DateErrorCode.TOO_FAR_AHEAD, ["2029-03-03"]),
        ("1 May 2031", DateErrorCode.TOO_FAR_AHEAD, ["2031-05-01"]),
        *(
            (text, DateErrorCode.UNRECOGNIZED, ["2027-03-17"])
            for text in (
                *("31 April", "march", "20", "ma 3", "soon", "13/13", "friday 5pm", "by"),
                *("20 March 5", "20 March or 27 March", "20" + "-" * 60 + "March"),
                # dateparser alone would guess a date for each of these.
                *("tomorrow 3", "next month", "this week", "29 2028 may", "2027 28 sept"),
            )
        ),
    ],
)
def test_due_date_error(text, code, dates):
    with pytest.raises(DateError) as error_info:
        parse_due_date(text, WEDNESDAY)
    assert error_info.value.code is code
    assert [str(value) for value in error_info.value.dates] == dates


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(
    st.lists(st.sampled_from([*"0139/-. ,²٣", "9" * 30, "march", "fri", "next ", "in ", "weeks"]))
)
def test_due_date_arbitrary_text_is_in_range_or_rejected(fragments):
    try:
        due_date = parse_due_date("".join(fragments), WEDNESDAY)
    except DateError:
        return
    assert 0 <= (due_date - WEDNESDAY).days <= 730


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(
    st.dates(date(2020, 1, 1), date(2060, 1, 1)),
    st.integers(0, 363),
    st.sampled_from(["%d %B", "%b %d", "%A %d %b %y", "%Y-%m-%d"]),
)
def test_due_date_round_trip_from_any_day(today, days_ahead, date_format):
    due_date = today + timedelta(days_ahead)
    assert parse_due_date(due_date.strftime(date_format), today) == due_date
