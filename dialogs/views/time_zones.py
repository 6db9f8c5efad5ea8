"""Asking for a user's time zone."""

from collections.abc import Sequence

from dialogs.actions.account import ChooseTimeZone
from dialogs.html import join_paragraphs, join_sentences
from dialogs.messages import ButtonSpec, Message
from dialogs.state.time_zones import TimeZone, to_local_time
from dialogs.views import buttons
from dialogs.views.dates import format_12_hour_time, format_time_zone, format_zone_city

UNKNOWN_PLACE = "I don't know that place or time."
ZONE_NEEDED_FOR_DEADLINE = "Before I set that, I need your time zone. I'll ask only once."


def render_time_zone_prompt(preamble: str = "") -> Message:
    question = (
        "Where are you? Send your nearest big city or your country. "
        "Or send your time now, like 14:35 or 2:35pm."
    )
    return Message(join_paragraphs(preamble, question), [[buttons.CANCEL]])


def render_time_zone_menu(zones: Sequence[TimeZone], now: float) -> Message:
    keyboard = []
    for zone in zones:
        local_now = to_local_time(now, zone)
        if isinstance(zone, str):
            place, action = f"{format_zone_city(zone)},", ChooseTimeZone(zone)
        else:
            place, action = f"{local_now:%A}", ChooseTimeZone(f"{local_now:%z}")
        keyboard.append([ButtonSpec(f"{place} {format_12_hour_time(local_now)}", action)])
    text = "That fits more than one time zone. Which is yours?"
    return Message(text, [*keyboard, [buttons.CANCEL]])


def describe_time_zone(zone: TimeZone, now: float) -> str:
    local_now = to_local_time(now, zone)
    return f"You are on {format_time_zone(zone)}, where it is {local_now:%A %H:%M}."


def render_time_zone_confirmation(zone: TimeZone, now: float, *, has_deadlines: bool) -> Message:
    note = "Deadlines that you have already set stay as they are." if has_deadlines else ""
    return Message(join_sentences(describe_time_zone(zone, now), "/timezone changes that.", note))
