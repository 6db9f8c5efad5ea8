"""Reading a user's time zone, for /remind, /timezone and /assign."""

from dialogs.actions.account import ChooseTimeZone
from dialogs.actions.base import decode_action
from dialogs.actions.registry import PRIVATE_ACTION_TYPES
from dialogs.context import TurnContext
from dialogs.parsing.english.date_words import IS_AFTERNOON_BY_WORD
from dialogs.parsing.time_zones import parse_named_zone, parse_time_zone
from dialogs.state.time_zones import TimeZone, to_local_time
from dialogs.views.time_zones import UNKNOWN_PLACE, render_time_zone_menu, render_time_zone_prompt


def read_time_zone(context: TurnContext, text: str) -> TimeZone | None:
    """Return the one zone that `text` gives. Otherwise ask for it, and return None."""
    zones = list_time_zones(context, text)
    if len(zones) == 1:
        return zones[0]
    if zones:
        context.responses.send(render_time_zone_menu(zones, context.now))
    else:
        context.responses.send(render_time_zone_prompt(UNKNOWN_PLACE if text else ""))
    return None


def list_time_zones(context: TurnContext, text: str) -> list[TimeZone]:
    """Return the zones that `text` can mean. "am" and "pm" select among those just offered."""
    is_afternoon = IS_AFTERNOON_BY_WORD.get(text.lower().replace(".", ""))
    if is_afternoon is None:
        return parse_time_zone(text, context.sent_at)
    buttons = context.state.offered_buttons
    actions = (decode_action(encoded, PRIVATE_ACTION_TYPES) for _, encoded in buttons)
    return [
        zone
        for action in actions
        if isinstance(action, ChooseTimeZone)
        for zone in parse_named_zone(action.text, context.now)
        if (to_local_time(context.now, zone).hour >= 12) == is_afternoon
    ]
