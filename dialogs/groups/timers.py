"""Dispatching a group's timers."""

from dialogs.context import TurnContext
from dialogs.groups.lookup import load_settings
from dialogs.groups.round_messages import RoundTimer
from dialogs.groups.rounds import handle_round_timer
from dialogs.groups.schedule import SCHEDULE_TIMER_KEY, post_scheduled_round
from dialogs.groups.sets import handle_set_timer

_MIN_NUDGE_LEAD_SECONDS = 300  # after downtime, a later nudge would be of no use


def handle_timer(context: TurnContext, key: str) -> None:
    if key == SCHEDULE_TIMER_KEY:
        post_scheduled_round(context)
        return
    name, _, round_code = key.partition(":")
    round_ = context.store.get_round(round_code or context.state.round_code)
    if name not in RoundTimer or not round_ or round_.revealed_at is not None:
        return
    timer = RoundTimer(name)
    if timer is RoundTimer.NUDGE and (
        round_.closes_at - context.now < _MIN_NUDGE_LEAD_SECONDS
        or load_settings(context).is_bot_removed
    ):
        return
    handler = handle_set_timer if round_.set_code else handle_round_timer
    handler(context, round_, timer)
