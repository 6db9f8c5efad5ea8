"""Loading a group's settings and rounds."""

from typing import NamedTuple

from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.state import GroupSettings, Round
from dialogs.state.groups import get_set_round_code
from dialogs.state.time_zones import TimeZone

_CLOCK_SKEW_SECONDS = 2  # between Telegram's clock and this machine's


class RoundView(NamedTuple):
    """A round, with its attempt paired with its item."""

    round: Round
    view: AttemptView


def load_settings(context: TurnContext) -> GroupSettings:
    chat_id = context.chat_key.chat_id
    return context.store.get_group_settings(chat_id) or GroupSettings(chat_id)


def find_sender_zone(context: TurnContext) -> TimeZone | None:
    reminder = context.store.get_reminder(context.user_id)
    return reminder.time_zone if reminder else None


def find_round(context: TurnContext, round_code: str) -> RoundView | None:
    """Return the round, unless it has expired or its item has changed."""
    round_ = context.store.get_round(round_code)
    view = context.resolve_attempt(round_.attempt) if round_ else None
    return RoundView(round_, view) if round_ and view else None


def find_open_round(context: TurnContext, round_code: str) -> RoundView | None:
    """Return the round if it takes answers from this chat: its own group, or a private chat."""
    found, chat_key = find_round(context, round_code), context.chat_key
    if not found or found.round.revealed_at is not None:
        return None
    is_other_group = chat_key.is_group and found.round.chat_key.chat_id != chat_key.chat_id
    return None if is_other_group else found


def list_set_rounds(context: TurnContext, first: Round) -> list[Round]:
    """Return the stored rounds of the set that begins with `first`."""
    codes = (get_set_round_code(first.code, index) for index in range(1, first.set_size))
    return [first, *filter(None, map(context.store.get_round, codes))]


def list_set_questions(context: TurnContext, first: Round) -> list[RoundView]:
    """Return the set's rounds whose items are unchanged."""
    rounds = list_set_rounds(context, first)
    views = (context.resolve_attempt(round_.attempt) for round_ in rounds)
    return [RoundView(round_, view) for round_, view in zip(rounds, views, strict=True) if view]


def find_open_set(context: TurnContext) -> Round | None:
    """Return the first round of the chat's set, if that is open."""
    first = context.store.get_round(context.state.set_code)
    return first if first and first.revealed_at is None else None


def is_sent_late(context: TurnContext, round_: Round) -> bool:
    """Return whether the event's message was sent after `round_` was due to close.

    After downtime, such a message arrives before the round's timer fires.
    """
    return bool(context.event.sent_at) and context.sent_at > round_.closes_at + _CLOCK_SKEW_SECONDS
