"""The @stored directive, which writes one row of the database."""

import json
from typing import Any

import msgspec

from dialogs.state import ChatState, Classroom, Membership, Progress, Reminder
from dialogs.state.records import ActivityRecord
from dialogs.turn import Change
from dialogs.uploads import SaveUpload

ROW_TYPES: dict[str, Any] = {
    "chat": ChatState,
    "progress": Progress,
    "record": ActivityRecord,
    "reminder": Reminder,
    "class": Classroom,
    "member": Membership,
    "upload": SaveUpload,
}
_NAMES_BY_TYPE = {row_type: name for name, row_type in ROW_TYPES.items()}


def parse_stored_row(argument: str) -> Change:
    """Return the row of "NAME JSON". Raises ValueError."""
    name, _, body = argument.partition(" ")
    if name not in ROW_TYPES:
        raise ValueError(f"it takes one of {', '.join(ROW_TYPES)}, and then JSON")
    row: Change = msgspec.json.decode(body, type=ROW_TYPES[name])
    return row


def format_stored_row(row: Change) -> str:
    return f"@stored {_NAMES_BY_TYPE[type(row)]} {format_json(row)}"


def format_json(value: object) -> str:
    """Return one line of JSON, in which every character is printable."""
    text = msgspec.json.encode(value).decode()
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)
