from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialogs.parsing.datetimes import DateError, DateErrorCode
from dialogs.parsing.deadlines import TimeError, TimeErrorCode, parse_deadline

ZONE = "America/Los_Angeles"
NOW = datetime(2027, 3, 5, 3, tzinfo=UTC).timestamp()  # 19:00 on Thursday 4 March in ZONE
TEXTS_BY_DEADLINE = {
    "2027-03-04 21:00-08:00": ["9pm", "tonight at 9pm", "in 2 hours", "this thursday 21:00"],
    "2027-03-04 23:59-08:00": ["today", "tonight", "midnight", "end of day"],
    "2027-03-05 09:00-08:00": ["friday 9am", "friday 09:00", "tomorrow at 9 a.m.", "friday 9h"],
    "2027-03-05 10:30-08:00": ["friday 10:30"],
    "2027-03-05 12:00-08:00": ["friday noon", "tomorrow 12pm", "noon tomorrow"],
    "2027-03-05 17:00-08:00": [
        *("friday 5pm", "Friday at 5 PM", "5pm friday", "by 5pm on Friday", "fri 17:00"),
        *("friday, 5:00pm", "friday by 5 p.m.", "friday @ 17:00", "friday at 17", "5 March 5pm"),
        *("2027-03-05 17:00", "2027-03-05T17:00:00", "March 5th at 17.00", "friday 5pm PST"),
        *("5pm Pacific time friday", "tomorrow 5pm.", "friday 17h00"),
    ],
    "2027-03-05 23:59-08:00": [
        *("friday", "tomorrow", "friday midnight", "friday 11:59pm", "friday 23:59", "eod friday"),
        *("friday 24:00", "end of day friday"),
    ],
    "2027-03-05 17:00+00:00": ["friday 5 march 5pm UTC"],
    "2027-03-06 17:00+05:30": ["saturday 17:00 UTC+5:30", "5pm saturday India"],
    "2027-03-11 17:00-08:00": ["thursday 5pm", "next thursday 5pm", "in a week at 5pm"],
    "2027-03-20 17:30-07:00": ["20/3 5:30pm", "20.03.2027 17:30", "5.30pm 20 March"],
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [(text, expected) for expected, texts in TEXTS_BY_DEADLINE.items() for text in texts],
)
def test_deadline_counts_from_local_time(text, expected):
    assert parse_deadline(text, NOW, ZONE).due.isoformat(" ", "minutes") == expected


@pytest.mark.parametrize(
    ("text", "expected_code"),
    [
        ("friday at 5", TimeErrorCode.AMBIGUOUS_MERIDIEM),
        ("friday 5:30", TimeErrorCode.AMBIGUOUS_MERIDIEM),
        ("friday 11:59", TimeErrorCode.AMBIGUOUS_MERIDIEM),
        ("friday 5 o'clock", TimeErrorCode.AMBIGUOUS_MERIDIEM),
        ("today 5pm", TimeErrorCode.IN_THE_PAST),
        ("5pm", TimeErrorCode.IN_THE_PAST),
        ("3 March 5pm", DateErrorCode.IN_THE_PAST),
        *(
            (text, DateErrorCode.AMBIGUOUS_WEEK)
            for text in ("thursday 9pm", "thursday", "by Thu.", "due on Thursday!")
        ),
        ("3/4 5pm", DateErrorCode.AMBIGUOUS_DAY_AND_MONTH),
        *(
            (text, DateErrorCode.UNRECOGNIZED)
            for text in (
                *("friday 5", "friday 25:00", "friday 13pm", "friday 5pm 6pm", "friday evening"),
                *("friday 5pm IST", "friday 5pm atlantis", "friday 9am-5pm"),
            )
        ),
    ],
)
def test_deadline_error(text, expected_code):
    with pytest.raises((DateError, TimeError)) as error_info:
        parse_deadline(text, NOW, ZONE)
    assert error_info.value.code is expected_code


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.lists(st.sampled_from([*"0159:.,-+@ ²٣", "pm", "at ", "fri ", "h", "utc", "noon"])))
def test_arbitrary_text_is_in_future_or_rejected(fragments):
    try:
        due, _ = parse_deadline("".join(fragments), NOW, ZONE)
    except DateError, TimeError:
        return
    assert due.timestamp() + 60 > NOW
