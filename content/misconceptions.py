"""The catalogue of misconceptions. Models compute each one's value; this holds its wording."""

import hashlib
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import msgspec

# A miscalculated line of working. No model computes its value, and practice does not target it.
ARITHMETIC = "arithmetic"
# The id of a lesson's own misconception is its item's id, this character, and a hash.
_AUTHORED_SEPARATOR = "."


class Misconception(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of a file in models/misconceptions."""

    title: str  # for reports
    method: str  # completes "That is what you get if you ..."
    follow_up_question: str  # leads to the right method without revealing the answer
    # Whether it is diagnosed even when its value is also the answer to a later part.
    overrides_swap: bool = False


@cache
def load_misconceptions() -> dict[str, Misconception]:
    paths = sorted(files("content.models").joinpath("misconceptions").iterdir(), key=str)
    # As one document, an id that two files define is an error.
    text = "\n".join(path.read_text("utf-8") for path in paths)
    return msgspec.convert(tomllib.loads(text), dict[str, Misconception])


def build_authored_id(item_id: str, value_name: str, formula: str) -> str:
    """Return an id that survives reordering and rewording. It is stored, so it must not change."""
    text = "".join(f"{value_name}={formula}".lower().split())
    digest = hashlib.blake2s(text.encode(), digest_size=3).hexdigest()
    return f"{item_id}{_AUTHORED_SEPARATOR}{digest}"


def get_owner_id(misconception: str) -> str:
    """Return the id of the item that defines `misconception`, or "" if it is built in."""
    return misconception.rpartition(_AUTHORED_SEPARATOR)[0]


def prefer_authored(candidates: Sequence[str]) -> tuple[str, ...]:
    """Return the first of `candidates` that a lesson defines or, if there is none, all."""
    return tuple(filter(get_owner_id, candidates))[:1] or tuple(candidates)
