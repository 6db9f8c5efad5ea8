"""Formats the bot's messages, edits and callback answers as the lines of a transcript."""

from collections.abc import Callable, Iterable

from bot.replay.api_objects import SentMessage
from bot.replay.fake_bot_api import ApiEvent, CallbackAnswered, MessageChanged, ReactionSet
from dialogs.events import ChatKey

INDENT = " " * len("Bot: ")
PNG_SIGNATURE = b"\x89PNG"


def format_events(
    events: Iterable[ApiEvent], active_chat_key: ChatKey, get_chat_name: Callable[[ChatKey], str]
) -> list[str]:
    """Format callback answers and reactions, then the active chat's messages, then the others'."""

    def get_sort_key(event: ApiEvent) -> tuple[int, int]:
        if isinstance(event, CallbackAnswered | ReactionSet):
            return 0, 0
        chat_id = event.after.chat_id
        return (1 if chat_id == active_chat_key.chat_id else 2), abs(chat_id)

    lines = []
    for event in sorted(events, key=get_sort_key):
        if isinstance(event, MessageChanged):
            annotations, body = _format_change(event)
            chat_key = ChatKey(event.after.chat_id, event.after.topic_id)
            if chat_key != active_chat_key:
                preposition = "in" if chat_key.is_group else "to"
                annotations.append(f"{preposition} {get_chat_name(chat_key)}")
            lines += format_bot_lines(annotations, body)
        elif isinstance(event, ReactionSet):
            lines += format_bot_lines(["reacts"], [event.emoji])
        elif event.text:
            answer_type = "popup" if event.show_alert else "toast"
            annotation = f"{answer_type} to {get_chat_name(ChatKey(event.user_id))}"
            lines += format_bot_lines([annotation], event.text.splitlines())
    return lines


def format_bot_lines(annotations: list[str], body: list[str]) -> list[str]:
    """Format one entry: "Bot (annotations): " and then `body`, with its later lines indented."""
    prefix = f"Bot ({', '.join(annotations)})" if annotations else "Bot"
    while body and not body[-1].strip():
        body = body[:-1]
    if not body:
        return [prefix]
    lines = [f"{prefix}: {body[0]}", *(INDENT + line for line in body[1:])]
    return [line.rstrip() for line in lines]


def _format_change(change: MessageChanged) -> tuple[list[str], list[str]]:
    """Return the annotations and body of a new message, or of the changed parts of an edit."""
    after, before = change.after, change.before
    text, buttons = after.text.splitlines(), _format_buttons(after)
    if before is None:
        return [], _format_attachment(after) + text + buttons
    if before.html == after.html:
        return ["changes the buttons" if buttons else "removes the buttons"], buttons
    return ["edits"], text if before.buttons == after.buttons else text + buttons


def _format_attachment(message: SentMessage) -> list[str]:
    if message.document:
        return [f"(file {message.document.name})"]
    if message.photo is None:
        return []
    if message.photo.content.startswith(PNG_SIGNATURE):
        return ["(picture)"]
    # The harness uploads a chart's text form in place of its PNG.
    return ["(picture)", *(f"│ {line}" for line in message.photo.content.decode().splitlines())]


def _format_buttons(message: SentMessage) -> list[str]:
    return [" ".join(f"[{button['text']}]" for button in row) for row in message.buttons]
