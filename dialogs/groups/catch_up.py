"""Catching up: the lessons that a group has covered, and what one member still lacks of them."""

from content.lesson import Lesson
from dialogs.actions.groups import OfferCatchUp, ShowCatchUp
from dialogs.context import TurnContext
from dialogs.groups.lookup import RoundView
from dialogs.groups.notices import send_throttled_notice
from dialogs.views import buttons
from dialogs.views.group_catch_up import render_catch_up, render_catch_up_offer
from dialogs.views.group_notices import GroupNotice


def offer_catch_up(context: TurnContext, _: OfferCatchUp) -> None:
    state = context.state
    # The link names a round, because a chat id could be guessed by someone outside the group.
    codes = (state.set_code, state.scheduled_round_code, state.round_code)
    rounds = list(filter(None, map(context.store.get_round, codes)))
    latest = max(rounds, key=lambda round_: round_.closes_at, default=None)
    lessons = _list_covered_lessons(context, context.chat_key.chat_id)
    has_open_card = any(round_.revealed_at is None for round_ in rounds)
    send_throttled_notice(context, render_catch_up_offer(lessons, latest, has_open_card))


def show_catch_up(context: TurnContext, action: ShowCatchUp) -> None:
    if not (linked := context.store.get_round(action.round_code)):
        context.responses.send_notice(GroupNotice.LINK_EXPIRED, [[buttons.LESSONS]])
        return
    state = context.store.get_chat_state(linked.chat_key)
    codes = (state.set_code, state.scheduled_round_code, state.round_code) if state else ()
    open_cards = [
        RoundView(round_, view)
        for round_ in map(context.store.get_round, codes)
        if round_ and round_.revealed_at is None
        if (view := context.resolve_attempt(round_.attempt))
    ]
    lessons = _list_covered_lessons(context, linked.chat_key.chat_id)
    context.responses.send(render_catch_up(lessons, context.get_progress(), open_cards))


def _list_covered_lessons(context: TurnContext, chat_id: int) -> list[Lesson]:
    """Return the lessons, of those that this chat can see, in which the group has answered."""
    progress = context.store.get_progress(chat_id)
    return [
        lesson
        for lesson in context.course.lessons.values()
        if progress and any(item.id in progress.solved for item in lesson.exercises)
    ]
