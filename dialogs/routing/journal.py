"""Keeps a private chat's `Journal`, in the state that the turn writes anyway.

Only turns about learning get an entry. Others may hold a name, a student id or a class's code.
"""

from zlib import crc32

from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import replace

from dialogs.actions import account, conversation, exams, learning, solver, start
from dialogs.actions.base import PERSISTENT_PREFIX, Action, decode_callback_data
from dialogs.actions.menus import Menu, ShowPage
from dialogs.actions.registry import PRIVATE_ACTION_TYPES
from dialogs.commands import PRIVATE_COMMANDS_BY_NAME
from dialogs.context import TurnContext
from dialogs.events import (
    AttachmentMessage,
    ButtonPress,
    CommandMessage,
    MessageEdited,
    TextMessage,
)
from dialogs.grading.result import GradeCode
from dialogs.parsing.intent_types import Topic
from dialogs.private.feedback import add_flag
from dialogs.responses import CallbackAnswer, join_response_text
from dialogs.state import Attempt, ChatState, ExplanationEditDialog, SolverDialog
from dialogs.state.journal import (
    NO_SNAPSHOT,
    RETENTION_SECONDS,
    EntryKind,
    FlagKind,
    Journal,
    JournalEntry,
)
from dialogs.views.conversation.small_talk import ConversationNotice
from dialogs.views.notices import APOLOGY

# Past either limit the journal starts again, and covers only the rest of the attempt.
MAX_ENTRY_COUNT = 80
MAX_SIZE = 16_000

_LEARNING_MODULES = frozenset(each.__name__ for each in (conversation, exams, learning, solver))
_LEARNING_VERBS = frozenset(
    verb
    for verb, action_type in PRIVATE_ACTION_TYPES.items()
    if action_type.__module__ in _LEARNING_MODULES
)
_LEARNING_ACTION_TYPES = frozenset(
    {type(None), *(PRIVATE_ACTION_TYPES[verb] for verb in _LEARNING_VERBS)}
)
_LEARNING_EVENT_TYPES = (TextMessage, ButtonPress, CommandMessage)
_TEACHER_MENUS = (Menu.ASSIGN, Menu.UPLOADS)
_LEARNING_SUBDIALOGS = (type(None), SolverDialog, ExplanationEditDialog)
_MISREAD_CODES = (Topic.UNKNOWN, ConversationNotice.UNSURE, GradeCode.PARSE_FAILURE)


def record_turn(context: TurnContext, previous: ChatState) -> None:
    """Add the finished turn to the journal. `previous` is the state before it."""
    if not context.store.bot_username:  # the terminal has no operator, and prunes nothing
        return
    responses = context.responses.build_responses()
    has_message = responses and type(responses[-1]) is not CallbackAnswer
    if not (has_message or context.chat.is_changed):  # a stale button must not cost a write
        return
    _record_response(context, previous, join_response_text(responses).encode())


def record_failed_turn(context: TurnContext) -> None:
    """Add the event of a turn that was rolled back, if the chat has a journal."""
    event, state = context.event, context.state
    if not state.journal:
        return
    if isinstance(event, ButtonPress):
        token = state.keyboard_token
        context.action = decode_callback_data(event.data, token, PRIVATE_ACTION_TYPES)
    elif isinstance(event, CommandMessage) and (spec := PRIVATE_COMMANDS_BY_NAME.get(event.name)):
        context.action = spec.build_action(event.argument)
    _record_response(context, state, APOLOGY.encode())


def _record_response(context: TurnContext, previous: ChatState, response: bytes) -> None:
    action, journal = context.action, previous.journal
    if journal and context.now - journal.started_at > RETENTION_SECONDS:
        journal = None
    # Most turns are an answer or a button on a question, which need none of the other checks.
    if (
        type(action) in _LEARNING_ACTION_TYPES
        and type(context.event) in _LEARNING_EVENT_TYPES
        and not (previous.prompt or previous.subdialog or context.chat.state.prompt)
    ):
        _record_entry(context, previous, journal, response)
    elif _may_name_others(context, previous):
        _record_gap(context, journal, b"")
    elif isinstance(action, account.SendFeedback):
        _record_gap(context, journal, journal.last_response if journal else b"")
    elif _is_about_account(action) or not isinstance(previous.subdialog, _LEARNING_SUBDIALOGS):
        _record_gap(context, journal, response)
    else:
        _record_entry(context, previous, journal, response)


def _may_name_others(context: TurnContext, previous: ChatState) -> bool:
    """Return whether the turn is about a class, a group or an upload."""
    event, action, prompt = context.event, context.action, context.state.prompt
    match event:
        case TextMessage():
            if previous.prompt and previous.prompt.verb not in _LEARNING_VERBS:
                return True
        case ButtonPress() | CommandMessage() | MessageEdited() | AttachmentMessage(document=None):
            pass
        case _:
            return True
    if _is_about_account(action):
        return False
    if prompt and prompt is not previous.prompt and prompt.verb not in _LEARNING_VERBS:
        return True
    if isinstance(action, start.Start):  # it lists a class's work
        return context.store.may_be_in_class(context.user_id)
    return action is not None and not _is_learning_action(action)


def _is_about_account(action: Action | None) -> bool:
    """Return whether `action` reads or changes the user's reminder, time zone or stored data."""
    is_account_action = action is not None and action.__module__ == account.__name__
    return is_account_action and not isinstance(action, account.ShowPrivacy)


def _is_learning_action(action: Action) -> bool:
    if isinstance(action, ShowPage):
        return action.menu not in _TEACHER_MENUS
    return action.__module__ in _LEARNING_MODULES or isinstance(action, account.ShowPrivacy)


def _record_gap(context: TurnContext, journal: Journal | None, response: bytes) -> None:
    if journal is None and not context.chat.is_changed:
        return
    journal = journal or Journal(context.now)
    record_count = journal.record_count + context.count_own_records()
    context.chat.update(
        journal=replace(journal, record_count=record_count, has_gap=True, last_response=response)
    )


def _record_entry(
    context: TurnContext, previous: ChatState, journal: Journal | None, response: bytes
) -> None:
    event, state, opened_inputs = context.event, context.chat.state, ""
    if state.attempt and _is_new_attempt(state.attempt, previous.attempt):
        journal, opened_inputs = None, state.attempt.inputs
    if (
        journal is None
        or (state.exam and not previous.exam)
        or not 0 < len(journal.entries) < MAX_ENTRY_COUNT
        or journal.size > MAX_SIZE
    ):
        journal = Journal(context.now, has_gap=True)
    if isinstance(event, TextMessage):
        kind, text = EntryKind.TEXT, event.text
        reply_id, reply_token = event.reply_to_message_id, event.reply_to_token
        for code in context.responses.codes:
            if code in _MISREAD_CODES:
                add_flag(context, FlagKind.MISREAD, text)
                break
    else:
        (kind, text), reply_id, reply_token = _describe_event(context), 0, ""
    timestamp, record_count = int(event.timestamp), context.count_own_records()
    entry = encode(
        JournalEntry(
            kind,
            text,
            timestamp,
            event.seed,
            event.message_id,
            journal.record_count,
            record_count,
            crc32(response),
            timestamp - int(context.sent_at),
            reply_id,
            reply_token,
            opened_inputs,
            _encode_snapshot(previous) if journal.has_gap else NO_SNAPSHOT,
        )
    )
    context.chat.update(
        journal=Journal(
            journal.started_at,
            (*journal.entries, Raw(entry)),
            journal.size + len(entry),
            journal.record_count + record_count,
            last_response=response,
        )
    )


def _is_new_attempt(attempt: Attempt, previous: Attempt | None) -> bool:
    return (
        previous is None
        or attempt.seed != previous.seed
        or attempt.item_id != previous.item_id
        or attempt.inputs != previous.inputs
    )


def _describe_event(context: TurnContext) -> tuple[EntryKind, str]:
    match event := context.event:
        case ButtonPress():  # any stale button gets the same response, and this may be a class's
            return EntryKind.PRESS, event.data if context.action else "stale"
        case CommandMessage():
            return EntryKind.TEXT, f"/{event.name} {event.argument}".rstrip()
        case MessageEdited():
            return EntryKind.EDIT, event.text
    assert isinstance(event, AttachmentMessage), "no other event has an entry"
    return EntryKind.ATTACHMENT, event.attachment_type


def _encode_snapshot(state: ChatState) -> Raw:
    """Encode `state` without its journal, or anything about a class or a group."""
    prompt = state.prompt
    snapshot = replace(
        state,
        journal=None,
        former_memberships=(),
        message_draft="",
        private_round_code="",
        prompt=prompt if prompt and prompt.verb in _LEARNING_VERBS else None,
        offered_buttons=tuple(
            [
                button
                for button in state.offered_buttons
                if button[1].removeprefix(PERSISTENT_PREFIX).partition(":")[0] in _LEARNING_VERBS
                or button[1].removeprefix(PERSISTENT_PREFIX).startswith(f"{ShowPage.verb}:")
            ]
        ),
    )
    return Raw(encode(snapshot))
