"""The base class of stored state."""

from msgspec import Struct


class StoredStruct(Struct, frozen=True, omit_defaults=True):
    """An immutable value whose JSON omits the fields that have their defaults."""
