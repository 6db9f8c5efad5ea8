from datetime import UTC, datetime

import pytest

from dialogs.parsing.english.place_names import PLACES_BY_ZONE, STATE_CODES_BY_ZONE
from dialogs.parsing.time_zones import parse_time_zone
from dialogs.parsing.times_of_day import parse_time_of_day
from dialogs.state.time_zones import get_tzinfo

NOON_UTC = datetime(2027, 3, 3, 12, tzinfo=UTC).timestamp()
TEXTS_BY_ZONE = {
    "America/Los_Angeles": [
        *("Pacific", "pacific time", "Pacific Standard Time", "PST", "California", "LA"),
        *("Portland, Oregon", "Portland OR", "I'm in San Francisco"),
    ],
    "America/New_York": ["Eastern", "New York City", "Washington, D.C.", "Columbus, Ohio"],
    "America/Chicago": ["Central time", "Paris, Texas", "Austin, TX", "Birmingham Alabama"],
    "America/Sao_Paulo": ["São Paulo", "Sao Paulo, Brazil", "SA\u0303O PAULO", "Brasília"],
    "America/Toronto": ["Montréal", "London, Ontario"],
    "Europe/Zurich": ["Zürich", "zurich", "Switzerland", "Geneva."],
    "Europe/Paris": ["Paris", "Paris France", "France"],
    "Europe/London": ["UK", "Britain", "Cambridge UK"],
    "Europe/Istanbul": ["İstanbul", "Türkiye"],
    "Europe/Moscow": ["St. Petersburg", "Saint Petersburg"],
    "Africa/Abidjan": ["Côte d'Ivoire"],
    "Asia/Kolkata": ["mumbai", "India"],
    "Asia/Manila": ["the Philippines"],
    "Asia/Tokyo": ["asia/tokyo", "Japan"],
    0: ["GMT", "utc"],
    330: ["utc+5:30", "UTC + 5:30", "+0530", "17:35", "5:35"],
    -480: ["−8", "4am", "04:00"],
    120: ["14:02", "2:02 pm", "14h"],
}


@pytest.mark.parametrize(
    ("text", "expected"), [(text, zone) for zone, texts in TEXTS_BY_ZONE.items() for text in texts]
)
def test_unambiguous_time_zone(text, expected):
    assert parse_time_zone(text, NOON_UTC) == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2:00", {-600, 120, 840}),
        ("7:03", {-300, 420}),
        ("12:00", {0, 720}),
        ("1am", {-660, 780}),  # on different days
        ("Mountain", {"America/Denver", "America/Phoenix"}),
        ("Georgia", {"America/New_York", "Asia/Tbilisi"}),
        ("Washington", {"America/New_York", "America/Los_Angeles"}),
        ("CST", {"America/Chicago", "Asia/Shanghai"}),
        ("Spain", {"Europe/Madrid", "Atlantic/Canary"}),
        ("Toronto, CA", {"America/Toronto", "America/Los_Angeles"}),
    ],
)
def test_ambiguous_time_zone_gives_every_candidate(text, expected):
    assert set(parse_time_zone(text, NOON_UTC)) == expected


@pytest.mark.parametrize(
    "text", ["", "+15", "atlantis", "7", "12:20", "east", "West", "South America", "in", "0.75"]
)
def test_unknown_time_zone(text):
    assert parse_time_zone(text, NOON_UTC) == []


@pytest.mark.parametrize("offset", [*range(-660, 841, 60), -210, 330, 345, 570])
def test_12_hour_clock_reading_includes_true_offset(offset):
    for timestamp in range(int(NOON_UTC), int(NOON_UTC) + 86_400, 4_700):
        local_time = datetime.fromtimestamp(timestamp, get_tzinfo(offset))
        text = f"{local_time.hour % 12 or 12}:{local_time:%M}"
        assert offset in parse_time_zone(text, timestamp), text


def test_listed_zones_exist():
    names = [*PLACES_BY_ZONE, *STATE_CODES_BY_ZONE]
    assert [str(get_tzinfo(name)) for name in names] == names


@pytest.mark.parametrize(
    ("text", "expected_minutes"),
    [
        *(("7", 420), ("at 7:30 PM", 1170), ("19h30", 1170), ("12am", 0), ("noon", 720)),
        *(("13pm", None), ("24:00", None), ("7:60", None), ("soon", None)),
    ],
)
def test_time_of_day(text, expected_minutes):
    assert parse_time_of_day(text) == expected_minutes
