"""The tutor as one pure function, which Telegram, the terminal, preview and replay all call.

Every event is handled in every state, and nothing that a user sends raises an exception.
`dialogs.routing` describes the states of each chat type.
"""

from content.course import Course
from dialogs.actions.groups import ShowLeaderboard
from dialogs.actions.learning import OpenLesson
from dialogs.classes.upload_intake import is_checkable
from dialogs.context import TurnContext
from dialogs.events import AttachmentMessage, ButtonPress, CommandMessage, Event, MessageEdited
from dialogs.groups.leaderboard import LEADERBOARD_LENGTH
from dialogs.groups.private_answers import try_handle_edit
from dialogs.routing import journal
from dialogs.routing.group_chat import parse_group_action, route_group_event
from dialogs.routing.private_chat import route_private_event
from dialogs.turn import StateReader, TurnResult


def handle_event(course: Course, store: StateReader, event: Event) -> TurnResult:
    """Return the changes, responses and timers that `event` causes."""
    context = TurnContext(course, store, event)
    if event.chat_key.is_group:
        route_group_event(context)
    elif not (isinstance(event, MessageEdited) and try_handle_edit(context, event)):
        route_private_event(context)
    return context.build_result()


def record_failure(course: Course, store: StateReader, event: Event) -> TurnResult:
    """Return the changes that let a maintainer replay `event`, whose turn raised an exception."""
    context = TurnContext(course, store, event)
    journal.record_failed_turn(context)
    return TurnResult(context.build_result().changes)


def requires_admin_check(event: Event) -> bool:
    """Return whether the caller must set `Sender.is_admin` before it calls `handle_event`."""
    if not event.chat_key.is_group:
        return False
    # The chat's keyboard token is not known here, so a stale button is treated as a valid one.
    keyboard_token = event.data.partition(":")[0] if isinstance(event, ButtonPress) else ""
    action = parse_group_action(event, keyboard_token)
    if isinstance(action, OpenLesson):  # it may replace the group's lesson
        return bool(action.query)
    return action is not None and action.requires_admin_check


def requires_upload_check(store: StateReader, event: Event) -> bool:
    """Return whether the caller must check the document after its turn, for an `UploadChecked`."""
    document = event.document if isinstance(event, AttachmentMessage) else None
    return document is not None and is_checkable(store, event.sender.id, document)


def names_members(event: Event) -> bool:
    """Return whether the caller must set `hidden_user_ids` before it calls `handle_event`."""
    if not (event.chat_key.is_group and isinstance(event, CommandMessage)):
        return False
    action = parse_group_action(event, keyboard_token="")
    return isinstance(action, ShowLeaderboard) and not action.changes_setting


def list_named_user_ids(store: StateReader, chat_id: int) -> list[int]:
    """Return the users whom an event that `names_members` would name."""
    return [score.user_id for score in store.list_top_scores(chat_id, LEADERBOARD_LENGTH)]
