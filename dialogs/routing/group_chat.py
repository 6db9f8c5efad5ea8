"""Routing in a group or forum topic, which is idle or has one round open.

A lesson taken together is a series of rounds. A set and a scheduled round may be open beside them.
"""

from dialogs.actions import groups, learning, menus, start, uploads
from dialogs.actions.base import Action, decode_callback_data
from dialogs.actions.registry import GROUP_ACTION_TYPES
from dialogs.commands import COMMANDS_BY_NAME
from dialogs.context import TurnContext
from dialogs.events import (
    BotAdded,
    BotBlocked,
    ButtonPress,
    CommandMessage,
    Event,
    MessageEdited,
    TextMessage,
    TimerFired,
)
from dialogs.groups import (
    catch_up,
    leaderboard,
    lessons,
    open_cards,
    public_replies,
    rounds,
    schedule,
    scoring,
    sets,
    settings,
    submissions,
    timers,
)
from dialogs.groups.notices import send_throttled_notice
from dialogs.messages import Message
from dialogs.routing.group_binding import bind_group
from dialogs.routing.handlers import HandlerTable
from dialogs.routing.typed_ids import resolve_typed_id
from dialogs.views.group_notices import GroupNotice
from dialogs.views.groups import render_private_only
from dialogs.views.help import GROUP_WELCOME, render_unknown_group_command


def _send_welcome(context: TurnContext, _: Action | None = None) -> None:
    send_throttled_notice(context, Message(GROUP_WELCOME))


HANDLERS: HandlerTable = frozendict(
    {
        start.Start: _send_welcome,
        start.AnswerRoundPrivately: _send_welcome,
        start.ShowSet: _send_welcome,
        groups.ShowCatchUp: _send_welcome,
        groups.ConfirmRoundSolution: _send_welcome,
        groups.ShowRoundSolution: _send_welcome,
        start.ShowInvitation: _send_welcome,
        learning.ShowHelp: _send_welcome,
        learning.ListLessons: lessons.list_lessons,
        learning.ShowProgress: lessons.list_lessons,
        menus.ShowPage: lessons.show_lesson_page,
        learning.OpenLesson: lessons.open_lesson,
        learning.Continue: lessons.continue_lesson,
        groups.ContinueAfterRound: lessons.continue_after_round,
        groups.StartRound: rounds.start_round,
        groups.StartNextRound: rounds.start_next_round,
        groups.RevealOpenRound: rounds.reveal_open_round,
        groups.RequestReveal: rounds.request_reveal,
        groups.StartRevote: rounds.start_revote,
        groups.StopRound: rounds.stop_round,
        groups.PressKeypadKey: submissions.press_keypad_key,
        groups.SubmitDigits: submissions.submit_digits,
        groups.SubmitOption: submissions.submit_option,
        groups.ShowOwnAnswer: submissions.show_own_answer,
        groups.ShowRoundHint: submissions.show_hint,
        groups.ShowOwnResult: scoring.show_own_result,
        groups.ShowLeaderboard: leaderboard.show_leaderboard,
        uploads.BindGroup: bind_group,
        groups.ResetLeaderboard: leaderboard.reset_leaderboard,
        groups.StartSet: sets.start_set,
        groups.ChooseSetLength: sets.choose_length,
        groups.EndSet: sets.end_set,
        groups.ShowOpenCards: open_cards.repost_open_cards,
        groups.OfferCatchUp: catch_up.offer_catch_up,
        groups.ChangeSchedule: schedule.change_schedule,
        groups.ChangeSettings: settings.change_settings,
    }
)


def parse_group_action(event: Event, keyboard_token: str) -> Action | None:
    """Return the action that a command or a valid button names."""
    if isinstance(event, ButtonPress):
        return decode_callback_data(event.data, keyboard_token, GROUP_ACTION_TYPES)
    if isinstance(event, CommandMessage) and (spec := COMMANDS_BY_NAME.get(event.name)):
        return spec.build_action(event.argument)
    return None


def route_group_event(context: TurnContext) -> None:
    event = context.event
    if action := parse_group_action(event, context.state.keyboard_token):
        if isinstance(event, CommandMessage) and not (action := resolve_typed_id(context, action)):
            return
        if handler := HANDLERS.get(type(action)):
            handler(context, action)
        else:
            send_throttled_notice(context, render_private_only())
        return
    match event:
        case ButtonPress():
            context.responses.answer_callback(GroupNotice.STALE_GROUP_BUTTON)
        case CommandMessage(is_addressed=True):  # a bare command may be for another bot
            send_throttled_notice(context, Message(render_unknown_group_command()))
        case TextMessage() | MessageEdited():
            public_replies.handle_reply(context, event)
        case BotAdded():
            settings.set_bot_removed(context, is_removed=False)
            _send_welcome(context)
        case BotBlocked():
            settings.set_bot_removed(context, is_removed=True)
        case TimerFired():
            timers.handle_timer(context, event.key)
