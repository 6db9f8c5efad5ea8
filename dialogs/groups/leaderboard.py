"""A group's top scores."""

from dialogs.actions.groups import ChangeSettings, ResetLeaderboard, ShowLeaderboard
from dialogs.context import TurnContext
from dialogs.events import CommandMessage
from dialogs.groups.lookup import load_settings
from dialogs.groups.notices import send_throttled_notice
from dialogs.groups.permissions import require_admin
from dialogs.groups.settings import change_settings
from dialogs.messages import Message
from dialogs.turn import DeleteScores
from dialogs.views.group_notices import GroupNotice
from dialogs.views.groups import render_leaderboard, render_reset_warning

LEADERBOARD_LENGTH = 5
_CONFIRMATION_TIMEOUT_SECONDS = 600


def show_leaderboard(context: TurnContext, action: ShowLeaderboard) -> None:
    if action.resets_scores:
        is_confirmed = action.text.lower().split()[1:] == ["confirm"]
        reset_leaderboard(context, ResetLeaderboard(str(int(context.now)) if is_confirmed else ""))
    elif action.changes_setting:
        change_settings(context, ChangeSettings(action.text))
    elif not load_settings(context).shows_leaderboard:
        send_throttled_notice(context, GroupNotice.LEADERBOARD_OFF)
    elif scores := context.store.list_top_scores(context.chat_key.chat_id, LEADERBOARD_LENGTH):
        user_ids = tuple(score.user_id for score in scores)
        event = context.event
        hidden_ids = event.hidden_user_ids if isinstance(event, CommandMessage) else user_ids
        send_throttled_notice(context, render_leaderboard(scores, hidden_ids), user_ids)
    else:
        send_throttled_notice(context, GroupNotice.NO_SCORES)


def reset_leaderboard(context: TurnContext, action: ResetLeaderboard) -> None:
    if not require_admin(context, GroupNotice.RESET_IS_ADMIN_ONLY):
        return
    reply = action.reply
    if reply == "cancel":
        message = Message(GroupNotice.RESET_CANCELLED)
    elif reply.isdecimal() and 0 <= context.now - int(reply) < _CONFIRMATION_TIMEOUT_SECONDS:
        context.add_change(DeleteScores(context.chat_key.chat_id))
        message = Message(GroupNotice.LEADERBOARD_RESET)
    else:
        message = render_reset_warning(context.now)
    context.responses.edit_or_send(message)
