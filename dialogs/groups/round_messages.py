"""Posting, refreshing and closing a round's message, with the timers that drive them."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec.structs import replace

from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.messages import Message
from dialogs.state import Round, RoundSubmission
from dialogs.turn import Timer
from dialogs.views.attempts import build_card_chart
from dialogs.views.round_message import render_round

_COUNTER_REFRESH_SECONDS = 10
_SET_COUNTER_REFRESH_SECONDS = 60
_MIN_SECONDS_FOR_NUDGE = 3600
_MAX_NUDGE_LEAD_SECONDS = 24 * 3600


class RoundTimer(StrEnum):
    """The start of a timer's key. Unless it is for the chat's own round, the code follows."""

    CLOSE = "close"
    COUNTER = "recount"
    NUDGE = "nudge"


def start_timers(context: TurnContext, round_: Round) -> None:
    """Close `round_` on time. If it is long, nudge the group when a quarter of it is left."""
    _set_timer(context, round_, RoundTimer.CLOSE, round_.closes_at)
    if round_.duration_seconds >= _MIN_SECONDS_FOR_NUDGE:
        lead_seconds = min(round_.duration_seconds / 4, _MAX_NUDGE_LEAD_SECONDS)
        _set_timer(context, round_, RoundTimer.NUDGE, round_.closes_at - lead_seconds)


def cancel_timers(context: TurnContext, round_: Round) -> None:
    for timer in RoundTimer:
        _set_timer(context, round_, timer, None)


def parse_round_code(message_key: str) -> str:
    """Return the code of the round whose message has `message_key`."""
    return message_key.partition(":")[0]


def open_vote(context: TurnContext, round_: Round, view: AttemptView, preamble: str = "") -> None:
    """Save `round_`, start its timer, and post its message."""
    closes_at = context.now + context.event.queue_delay + round_.duration_seconds
    round_ = replace(round_, closes_at=closes_at, counter_refresh_at=context.now)
    context.add_change(round_)
    start_timers(context, round_)
    if round_.is_scheduled:
        context.chat.update(scheduled_round_code=round_.code)
    else:
        context.chat.update(round_code=round_.code)
    # A photo cannot be edited as text, so the chart is a separate message.
    chart = build_card_chart(view) if round_.vote_number == 1 else None
    if chart or preamble:
        message = Message(preamble, chart=chart, shows_caption=True)
        context.responses.send(message, message_key=f"{round_.code}:opening")
    context.responses.send(render_round(view, round_), message_key=get_message_key(round_))


def refresh_message(
    context: TurnContext,
    round_: Round,
    view: AttemptView,
    submissions: Sequence[RoundSubmission] = (),
) -> None:
    """Edit the round's message. Pass `submissions` if this turn has changed the stored ones."""
    submissions = submissions or context.store.list_submissions(round_.code)
    message = render_round(view, round_, _count_answers(round_, submissions))
    context.responses.edit(round_.chat_key, get_message_key(round_), message)


def repost_round(
    context: TurnContext, round_: Round, view: AttemptView, preamble: str = ""
) -> None:
    answer_count = _count_answers(round_, context.store.list_submissions(round_.code))
    post_copy(context, round_, render_round(view, round_, answer_count).with_preamble(preamble))


def post_copy(context: TurnContext, round_: Round, message: Message) -> None:
    """Post `message` as the one that later edits change. Earlier copies still take answers."""
    round_ = replace(round_, repost_count=round_.repost_count + 1, reposted_at=context.now)
    context.add_change(round_)
    context.responses.send(message, message_key=get_message_key(round_))


def schedule_counter_refresh(context: TurnContext, round_: Round) -> None:
    """Refresh the answer count on a timer, so that any number of answers costs a few edits."""
    interval = _COUNTER_REFRESH_SECONDS
    if round_.set_code and (first := context.store.get_round(round_.set_code)):
        round_, interval = first, _SET_COUNTER_REFRESH_SECONDS
    if round_.counter_refresh_at <= context.now:
        due_at = max(context.now + 1, round_.counter_refresh_at + interval)
        _set_timer(context, round_, RoundTimer.COUNTER, due_at)
        context.add_change(replace(round_, counter_refresh_at=due_at))


def close_round(
    context: TurnContext,
    round_: Round,
    view: AttemptView,
    submissions: Sequence[RoundSubmission] = (),
) -> None:
    """Stop taking answers: cancel the timers, and remove the message's buttons."""
    round_ = replace(round_, revealed_at=context.now, reply_notice_sent=False)
    context.add_change(round_)
    cancel_timers(context, round_)
    refresh_message(context, round_, view, submissions)


def get_message_key(round_: Round) -> str:
    key = f"{round_.code}:{round_.vote_number}"
    return f"{key}.{round_.repost_count}" if round_.repost_count else key


def _count_answers(round_: Round, submissions: Sequence[RoundSubmission]) -> int:
    return sum(each.vote_number == round_.vote_number for each in submissions)


def _set_timer(
    context: TurnContext, round_: Round, timer: RoundTimer, due_at: float | None
) -> None:
    key = f"{timer}:{round_.code}" if round_.set_code or round_.is_scheduled else str(timer)
    context.set_timer(Timer(round_.chat_key, key, due_at))
