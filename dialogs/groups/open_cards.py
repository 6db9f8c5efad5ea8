"""The way back to a round, a set or a lesson's card that the conversation has buried."""

from dialogs.actions.groups import ShowOpenCards
from dialogs.context import TurnContext
from dialogs.groups.lookup import RoundView, find_open_round, find_open_set
from dialogs.groups.notices import send_throttled_notice
from dialogs.groups.round_messages import repost_round
from dialogs.groups.sets import repost_set
from dialogs.interaction.interruptions import send_with_resume_keyboard
from dialogs.state import Round
from dialogs.views.group_catch_up import render_open_cards
from dialogs.views.group_notices import GroupNotice
from dialogs.views.groups import render_reading_card

_MIN_REPOST_INTERVAL_SECONDS = 60


def repost_open_cards(context: TurnContext, _: ShowOpenCards) -> None:
    def can_repost(round_: Round) -> bool:
        return context.now - round_.reposted_at >= _MIN_REPOST_INTERVAL_SECONDS

    state = context.state
    if (first := find_open_set(context)) and can_repost(first):
        repost_set(context, first)
    scheduled = find_open_round(context, state.scheduled_round_code)
    current = find_open_round(context, state.round_code)
    for found in (scheduled, current):
        if found and can_repost(found.round):
            repost_round(context, *found)
    lesson_view = context.resolve_attempt(
        state.group_lesson.attempt if state.group_lesson else None
    )
    if lesson_view and not current:
        is_question = lesson_view.has_question
        card = GroupNotice.LESSON_PAUSED if is_question else render_reading_card(lesson_view)
        send_throttled_notice(context, card)
    elif not (first or scheduled or current):
        send_throttled_notice(context, GroupNotice.NOTHING_OPEN)


def list_open_cards(context: TurnContext, _: ShowOpenCards) -> None:
    """List, in a private chat, the open rounds and sets of the user's groups."""
    cards: dict[str, RoundView] = {}
    for round_ in context.store.list_open_rounds(context.user_id):
        if view := context.resolve_attempt(round_.attempt):
            cards.setdefault(round_.set_code or round_.code, RoundView(round_, view))
    if cards:
        context.responses.send(render_open_cards(list(cards.values())))
    else:
        send_with_resume_keyboard(context, GroupNotice.NOTHING_OPEN_IN_GROUPS)
