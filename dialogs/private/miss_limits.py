"""Counting the misses on a question that elimination could pass.

A lesson exercise keeps its count between attempts, until it is solved or its solution is viewed.
"""

from content.item import Item
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.questions.guessing import get_miss_limit
from dialogs.state import AttemptMode


def record_miss(context: TurnContext, view: AttemptView) -> None:
    if get_miss_limit(view.item) is not None and is_pending_exercise(context, view):
        counts, key = context.state.miss_counts, _get_key(view.item)
        context.chat.update(miss_counts=counts | {key: counts.get(key, 0) + 1})


def reset_miss_count(context: TurnContext, item: Item) -> None:
    if (counts := context.state.miss_counts) and (key := _get_key(item)) in counts:
        others = {other: count for other, count in counts.items() if other != key}
        context.chat.update(miss_counts=frozendict(others))


def exceeds_miss_limit(context: TurnContext, view: AttemptView) -> bool:
    if (limit := get_miss_limit(view.item)) is None:
        return False
    if is_pending_exercise(context, view):
        return context.state.miss_counts.get(_get_key(view.item), 0) > limit
    # A makeup problem is a second chance already.
    return len(view.attempt.missed_parts) > (
        0 if view.attempt.mode == AttemptMode.MAKEUP else limit
    )


def is_pending_exercise(context: TurnContext, view: AttemptView) -> bool:
    """Return whether solving `view` would add to the solved exercises of its lesson."""
    return view.counts_towards_lesson and view.item.id not in context.get_progress().solved


def _get_key(item: Item) -> str:
    return f"{item.id} {item.signature}"  # another problem under this id inherits no misses
