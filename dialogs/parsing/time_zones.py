"""Parse a time zone from a place, a UTC offset or the local time.

Each function returns every zone that the text can mean, so that the caller can ask which it is.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
lazy from importlib.resources import files
lazy from zoneinfo import available_timezones

from dialogs.parsing.english.place_names import (
    COUNTRY_CODES_BY_NAME,
    PLACE_FILLER,
    PLACES_BY_ZONE,
    STATE_CODES_BY_ZONE,
)
from dialogs.parsing.times_of_day import MINUTES_PER_DAY, list_clock_readings
from dialogs.state.time_zones import TimeZone, to_local_time

_MAX_PLACE_LENGTH = 60
_UTC_OFFSET = re.compile(
    r"(?:utc|gmt)? ?(?P<sign>[-+−–]) ?(?P<hours>\d{1,2})(?::?(?P<minutes>[0-5]\d))?"
)
_MAX_OFFSET_HOURS = 14
# The offsets that some inhabited place uses, in minutes.
_OFFSETS_IN_USE = (
    *range(-11 * 60, _MAX_OFFSET_HOURS * 60 + 1, 60),
    *(-570, -210, -150, 210, 270, 330, 345, 390, 570, 630),
)
_MAX_CLOCK_ERROR_MINUTES = 7
_SECONDS_PER_WEEK = 7 * 86_400
# Zones under other prefixes are named after regions, as Canada/Pacific and Brazil/East are.
_CITY_ZONE = re.compile(r"(?:Africa|America|Asia|Atlantic|Europe|Indian|Pacific)/")


def parse_time_zone(text: str, now: float) -> list[TimeZone]:
    """Return the zones that `text` names, or in which it is the time at the Unix time `now`."""
    readings = [] if text.strip().isdecimal() else list_clock_readings(text)
    return [
        offset
        for minute_of_day in readings
        for offset in _OFFSETS_IN_USE
        if (now // 60 + offset - minute_of_day + _MAX_CLOCK_ERROR_MINUTES) % MINUTES_PER_DAY
        <= 2 * _MAX_CLOCK_ERROR_MINUTES
    ] or parse_named_zone(text, now)


def parse_named_zone(text: str, now: float) -> list[TimeZone]:
    """Return the zones that a place, a zone name or a UTC offset can mean.

    Of the zones that keep the same time in the year after `now`, only the first is returned.
    """
    if len(text) > _MAX_PLACE_LENGTH:
        return []
    if match := _UTC_OFFSET.fullmatch(text.lower().strip()):
        offset = int(match["hours"]) * 60 + int(match["minutes"] or 0)
        if offset > _MAX_OFFSET_HOURS * 60:
            return []
        return [offset if match["sign"] == "+" else -offset]
    if any(map(str.isdigit, text)):
        return []
    place = PLACE_FILLER.sub("", _normalize_place(text))
    if place in ("utc", "gmt"):
        return [0]
    zones_by_place = _load_zones_by_place()
    region = _normalize_place(text.rpartition(",")[2])  # of an unknown town: "Columbus, Ohio"
    zones = (
        zones_by_place.get(place)
        or _find_qualified_place(place, now)
        or (zones_by_place.get(region, []) if len(region) > len("ny") else [])
    )
    zones_by_offsets: dict[tuple[object, ...], TimeZone] = {}
    for zone in zones:
        zones_by_offsets.setdefault(_sample_offsets(zone, now), zone)
    return list(zones_by_offsets.values())


def _find_qualified_place(place: str, now: float) -> list[str]:
    """Return the zones of a town and its region, such as "portland oregon" or "paris texas"."""
    zones_by_place, words = _load_zones_by_place(), place.split()
    for index in range(1, len(words)):
        town, region = " ".join(words[:index]), " ".join(words[index:])
        state_zones = [
            zone for zone, codes in STATE_CODES_BY_ZONE.items() if region in codes.split()
        ]
        region_zones = state_zones or zones_by_place.get(region, [])
        # An unknown first word may change the meaning, as in "south america" or "not berlin".
        if region_zones and (town_zones := zones_by_place.get(town)):
            offsets = {_sample_offsets(zone, now) for zone in region_zones}
            shared_zones = [zone for zone in town_zones if _sample_offsets(zone, now) in offsets]
            # A state's code may be a country's too, as in "Toronto, CA".
            return shared_zones or (town_zones + state_zones if state_zones else region_zones)
    return []


def _sample_offsets(zone: str, now: float) -> tuple[object, ...]:
    timestamps = (now + week * _SECONDS_PER_WEEK for week in range(52))
    return tuple(to_local_time(timestamp, zone).utcoffset() for timestamp in timestamps)


def _normalize_place(text: str) -> str:
    """Return the words of `text` in lower case, without accents or punctuation."""
    text = re.sub(r"[\u0300-\u036f.'’]", "", unicodedata.normalize("NFKD", text.casefold()))
    words = re.findall(r"[^\W_]+", text.replace("&", " and "))
    return " ".join("st" if word == "saint" else word for word in words)


@cache
def _load_zones_by_place() -> dict[str, list[str]]:
    """Return the IANA zone names for each normalized city, country, alias and zone name."""
    zones_by_country = _group_zones((row[0], row[2]) for row in _read_table("zone.tab"))
    populous_zones = {*PLACES_BY_ZONE, *(row[2] for row in _read_table("zonenow.tab"))}
    for zones in zones_by_country.values():
        zones.sort(key=lambda zone: (zone not in populous_zones, zone not in PLACES_BY_ZONE))
    # Some countries have a qualifier, as "Britain (UK)" does.
    countries = [(name.partition(" (")[0], code) for code, name in _read_table("iso3166.tab")]
    zone_names = sorted(zone for zone in available_timezones() if "/" in zone)
    city_zones = [zone for zones in zones_by_country.values() for zone in zones]
    city_zones += filter(_CITY_ZONE.match, zone_names)
    return (
        _group_zones((zone, zone) for zone in zone_names if not zone.startswith("Etc/"))
        | _group_zones((zone.rpartition("/")[2], zone) for zone in city_zones)
        | _group_zones(
            (name, zone)
            for name, code in (*countries, *COUNTRY_CODES_BY_NAME.items())
            for zone in zones_by_country.get(code.lower(), ())
        )
        | _group_zones(
            (place, zone) for zone, places in PLACES_BY_ZONE.items() for place in places.split(", ")
        )
    )


def _group_zones(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """Group (place, zone) pairs by their normalized place."""
    zones_by_place = defaultdict(list)
    for place, zone in pairs:
        zones_by_place[_normalize_place(place)].append(zone)
    return dict(zones_by_place)


def _read_table(filename: str) -> list[list[str]]:
    """Return the rows of one of the time zone database's tab-separated tables."""
    lines = files("tzdata.zoneinfo").joinpath(filename).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
