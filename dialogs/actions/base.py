"""The base class of actions, and the format of callback data.

Callback data is `TOKEN:action`, which is valid while TOKEN is the chat's keyboard token, or
`!action`, which is persistent: its handler checks that it still applies.
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import astuple

PERSISTENT_PREFIX = "!"


class SubdialogPolicy(Enum):
    """What an action does to a private chat's open subdialog before it runs."""

    KEEP = auto()
    # Until another question is shown, typed answers are still meant for the round.
    CLOSE_UNLESS_ROUND = auto()
    CLOSE = auto()


class Action(Struct, frozen=True):
    """By default an action has no fields, or one `str` field that is its argument."""

    verb: ClassVar[str]
    subdialog_policy: ClassVar[SubdialogPolicy] = SubdialogPolicy.CLOSE_UNLESS_ROUND

    @property
    def requires_admin_check(self) -> bool:
        """Whether its handler in a group reads `Sender.is_admin`."""
        return False

    @classmethod
    def from_argument(cls, argument: str) -> Action:
        """Return the action that `argument` encodes. Raises ValueError if it is malformed."""
        return cls(*[argument for _ in cls.__struct_fields__])

    def encode_argument(self) -> str:
        return "".join(astuple(self))

    def encode(self) -> str:
        argument = self.encode_argument()
        return f"{self.verb}:{argument}" if argument else self.verb


type ActionTypes = Mapping[str, type[Action]]  # by verb


def decode_action(encoded: str, action_types: ActionTypes) -> Action | None:
    """Return the action that `encoded` names, or None. Callback data is untrusted input."""
    verb, _, argument = encoded.removeprefix(PERSISTENT_PREFIX).partition(":")
    if verb not in action_types:
        return None
    try:
        return action_types[verb].from_argument(argument)
    except ValueError, OverflowError:
        return None


def decode_callback_data(
    data: str, keyboard_token: str, action_types: ActionTypes
) -> Action | None:
    """Return the action of a pressed button, or None if the button is stale or unknown."""
    if data.startswith(PERSISTENT_PREFIX):
        return decode_action(data, action_types)
    token, _, encoded = data.partition(":")
    return decode_action(encoded, action_types) if token == keyboard_token else None


def parse_keyboard_token(data: str) -> str:
    """Return the token of the callback data `data`, or "" if it is persistent."""
    return "" if data.startswith(PERSISTENT_PREFIX) else data.partition(":")[0]


def parse_index(text: str, length: int) -> int | None:
    """Return `text` as an index below `length`, or None if it is not one."""
    return int(text) if text in map(str, range(length)) else None


def index_by_verb(*action_types: type[Action]) -> ActionTypes:
    return frozendict({action_type.verb: action_type for action_type in action_types})
