"""An exercise that had too many misses, and the ways to pass it."""

from enum import unique

from content.item import Item
from dialogs.html import format_bold, join_paragraphs
from dialogs.messages import Message
from dialogs.views import buttons
from dialogs.views.notices import BaseNotice


@unique
class MakeupNotice(BaseNotice):
    """Why correct answers do not solve a question."""

    NOT_SOLVED = "You got there, but with too many tries for it to count as solved."
    ANSWERS_KNOWN = "You have had too many tries at this one for it to count by itself."
    NO_FRESH_PROBLEM = (
        "Read its solution and answer once more. That completes it, as solved after the solution."
    )


def render_unsolved_practice() -> Message:
    return Message(MakeupNotice.NOT_SOLVED, [[buttons.NEXT]])


def render_makeup_offer(original: Item, *, is_retry: bool) -> str:
    reason = "That took extra tries, so let's make sure."
    if is_retry:
        reason = "That one can't count, so here is another."
    return f"{reason} Get this fresh problem right, and {format_bold(original.title)} is solved."


def render_solution_offer(original: Item) -> Message:
    status = f"{format_bold(original.title)} took too many tries to count as solved."
    text = join_paragraphs(status, MakeupNotice.NO_FRESH_PROBLEM)
    return Message(text, [[buttons.SOLUTION, buttons.SKIP]])
