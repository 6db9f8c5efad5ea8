"""Stored ids for lessons and exercises whose authors' ids are not unique.

A scoped id is `q1_HASH`. It is no longer than an author's id, so it fits the same callback data
and deep links, and no author can write one. Records store it, so the hash must never change.
"""

import base64
import hashlib
import re

_SEPARATOR = "_"
_MAX_PREFIX_LENGTH = 21
_HASH_LENGTH = 10
_SCOPED_ID = re.compile(f"[a-z0-9-]+{_SEPARATOR}[a-z2-7]{{{_HASH_LENGTH}}}")


def build_scoped_id(owner_id: int, lesson_local_id: str, item_local_id: str = "") -> str:
    """Return the stored id of a lesson or of its exercise. `owner_id` is 0 for a directory's."""
    digest = hashlib.blake2s(f"{owner_id}/{lesson_local_id}/{item_local_id}".encode()).digest()
    prefix = (item_local_id or lesson_local_id)[:_MAX_PREFIX_LENGTH]
    return prefix + _SEPARATOR + base64.b32encode(digest)[:_HASH_LENGTH].decode().lower()


def is_scoped_id(text: str) -> bool:
    return bool(_SCOPED_ID.fullmatch(text))


def remove_scope(stored_id: str) -> str:
    """Return the start of the author's id, for a lesson or exercise that no longer exists."""
    return stored_id.partition(_SEPARATOR)[0]
