"""Decodes Bot API JSON into python-telegram-bot's objects, whichever API version wrote it.

The library rejects an object if any nested value lacks a field that its own API version requires.
The tutor reads few fields, and must not lose an update because of one that it does not read.
"""

import inspect
import json
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

import msgspec
from telegram import (
    CallbackQuery,
    Chat,
    ChatMemberAdministrator,
    ChatMemberRestricted,
    Message,
    MessageEntity,
    Update,
    User,
)

type JsonObject = dict[str, Any]

# The library has no exception type for JSON of the wrong shape.
DECODE_ERRORS = (
    ArithmeticError,
    AttributeError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
)

# A sender clears this to skip building a `Message` that it would discard, which is slow.
is_message_needed = ContextVar("is_message_needed", default=True)

_MESSAGE_SCALAR_FIELDS = (
    "text",
    "caption",
    "edit_date",
    "message_thread_id",
    "is_topic_message",
    "is_automatic_forward",
    "group_chat_created",
    "migrate_to_chat_id",
    "migrate_from_chat_id",
)
_PLAIN_MESSAGE_FIELDS = {"chat", "date", "entities", "from", "message_id", "text"}
_ECHOED_FIELDS = {"caption_entities", "entities", "from", "reply_markup", "reply_to_message"}
_CHAT_MEMBER_DEFAULTS = {
    "user": {"id": 0, "is_bot": False, "first_name": ""},
    "is_anonymous": False,
    "is_member": True,
    "until_date": 0,
} | {
    name: False
    for member_type in (ChatMemberAdministrator, ChatMemberRestricted)
    for name in inspect.signature(member_type).parameters
    if name.startswith("can_")
}


def decode_json(payload: bytes) -> Any:
    """Decode `payload`. Raise ValueError if it is not JSON."""
    try:
        return msgspec.json.decode(payload)
    except ValueError:
        # msgspec rejects a whole batch of updates for one unpaired surrogate. This is slower.
        return json.loads(payload.decode(errors="replace"))


def decode_update(data: JsonObject) -> Update:
    """Decode `data`. If that fails, decode only the fields that the tutor reads.

    Raises one of DECODE_ERRORS if those fields are malformed too.
    """
    try:
        return _decode_all_fields(data)
    except DECODE_ERRORS:
        return Update.de_json(_reduce_update(data))


def normalize_result(result: Any) -> Any:
    """Prepare the `result` of a call for decoding by the library."""
    match result:
        case {"message_id": _} if not is_message_needed.get():
            return True  # the library returns this as it is
        case {"message_id": _}:
            return _remove_echoed_fields(result)
        case {"status": _}:
            # A chat member lacks any right that was added after its server's API version.
            return _CHAT_MEMBER_DEFAULTS | result
        case [{"status": _}, *_]:
            return list(map(normalize_result, result))
    return result


def _decode_all_fields(data: JsonObject) -> Update:
    match data:
        case {"message": dict(message)} if message.keys() <= _PLAIN_MESSAGE_FIELDS:
            return Update(data["update_id"], _build_plain_message(message))
        # A message that the bot can no longer access has the date 0.
        case {"callback_query": {"message": {"date": date}} as query} if date:
            return Update(data["update_id"], callback_query=_build_button_press(query))
    return Update.de_json(data)


def _build_plain_message(message: JsonObject) -> Message:
    """Return what `Message.de_json` would, without its search for about 90 optional objects."""
    return Message(
        message["message_id"],
        datetime.fromtimestamp(message["date"], UTC),
        Chat.de_json(message["chat"]),
        User.de_json(message["from"]),
        text=message.get("text"),
        entities=MessageEntity.de_list(message.get("entities") or []),
    )


def _build_button_press(query: JsonObject) -> CallbackQuery:
    """Return `query` with only the location of its message, whose content is the bot's own."""
    message = query["message"]
    location = Message(
        message["message_id"],
        datetime.fromtimestamp(message["date"], UTC),
        Chat.de_json(message["chat"]),
        message_thread_id=message.get("message_thread_id"),
        is_topic_message=message.get("is_topic_message"),
    )
    sender = User.de_json(query["from"])
    return CallbackQuery(query["id"], sender, query["chat_instance"], location, query.get("data"))


def _remove_echoed_fields(message: JsonObject) -> JsonObject:
    """Return one of the bot's own messages without the objects that repeat what the bot sent.

    Nothing reads them, and decoding a keyboard takes longer than a turn.
    """
    return {name: message[name] for name in message.keys() - _ECHOED_FIELDS}


def _reduce_update(data: JsonObject) -> JsonObject:
    update = {"update_id": data["update_id"]}
    for name in (Update.MESSAGE, Update.EDITED_MESSAGE):
        if message := data.get(name):
            update[name] = _reduce_message(message)
    if query := data.get(Update.CALLBACK_QUERY):
        update[Update.CALLBACK_QUERY] = {
            "id": query["id"],
            "from": _reduce_user(query["from"]),
            "chat_instance": "",
            "data": query.get("data"),
            "message": query.get("message") and _reduce_message(query["message"]),
        }
    if change := data.get(Update.MY_CHAT_MEMBER):
        update[Update.MY_CHAT_MEMBER] = {
            "chat": _reduce_chat(change["chat"]),
            "from": _reduce_user(change["from"]),
            "date": change.get("date", 0),
            "old_chat_member": _reduce_chat_member(change["old_chat_member"]),
            "new_chat_member": _reduce_chat_member(change["new_chat_member"]),
        }
    return update


def _reduce_message(message: JsonObject) -> JsonObject:
    chat = _reduce_chat(message["chat"])
    reduced = {name: message.get(name) for name in _MESSAGE_SCALAR_FIELDS} | {
        "message_id": message.get("message_id", 0),
        "date": message.get("date", 0),
        "chat": chat,
        "entities": [
            {name: entity[name] for name in ("type", "offset", "length")}
            for entity in message.get("entities", ())
        ],
        "new_chat_members": list(map(_reduce_user, message.get("new_chat_members", ()))),
    }
    if user := message.get("from"):
        reduced["from"] = _reduce_user(user)
    if sender_chat := message.get("sender_chat"):
        reduced["sender_chat"] = _reduce_chat(sender_chat)
    if parent := message.get("reply_to_message"):
        reduced["reply_to_message"] = {
            "message_id": parent["message_id"],
            "date": 0,
            "chat": chat,
            "reply_markup": parent.get("reply_markup"),
        }
    return reduced


def _reduce_user(user: JsonObject) -> JsonObject:
    return {
        "id": user["id"],
        "is_bot": user.get("is_bot", False),
        "first_name": user.get("first_name", ""),
        "last_name": user.get("last_name"),
    }


def _reduce_chat(chat: JsonObject) -> JsonObject:
    return {"id": chat["id"], "type": chat.get("type", ""), "title": chat.get("title")}


def _reduce_chat_member(member: JsonObject) -> JsonObject:
    is_member = member.get("is_member", True)
    return _CHAT_MEMBER_DEFAULTS | {"status": member["status"], "is_member": is_member}
