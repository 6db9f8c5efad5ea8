"""A group's settings, which admins change."""

import re

from msgspec.structs import replace

from dialogs.actions.groups import ChangeSettings
from dialogs.context import TurnContext
from dialogs.groups.lookup import load_settings
from dialogs.groups.notices import send_throttled_notice
from dialogs.groups.permissions import require_admin
from dialogs.parsing.durations import parse_duration
from dialogs.views import groups as group_views
from dialogs.views.group_notices import GroupNotice

_MIN_ROUND_SECONDS = 10
_MAX_ROUND_SECONDS = 24 * 3600
_LENGTH_WORDS = re.compile(r"^(?:(?:round|length|time|timer) )*")
_LEADERBOARD_SWITCH = re.compile(r"(?:leaderboard )?(on|off)")


def change_settings(context: TurnContext, action: ChangeSettings) -> None:
    if not require_admin(context, GroupNotice.SETTINGS_ARE_ADMIN_ONLY):
        return
    settings, text = load_settings(context), action.text.lower()
    if not text:
        send_throttled_notice(context, group_views.render_settings(settings))
        return
    if (seconds := parse_duration(_LENGTH_WORDS.sub("", text), default_unit="m")) is not None:
        if not _MIN_ROUND_SECONDS <= seconds <= _MAX_ROUND_SECONDS:
            limits = group_views.render_duration_limits(_MIN_ROUND_SECONDS, _MAX_ROUND_SECONDS)
            send_throttled_notice(context, limits)
            return
        settings = replace(settings, round_seconds=seconds)
    elif match := _LEADERBOARD_SWITCH.fullmatch(text):
        settings = replace(settings, shows_leaderboard=match[1] == "on")
    else:
        send_throttled_notice(context, group_views.render_invalid_setting())
        return
    context.add_change(settings)
    context.responses.edit_or_send(group_views.render_settings(settings))


def set_bot_removed(context: TurnContext, *, is_removed: bool) -> None:
    context.add_change(replace(load_settings(context), is_bot_removed=is_removed))
