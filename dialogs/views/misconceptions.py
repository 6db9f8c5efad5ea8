"""Wording for diagnosed misconceptions."""

from collections.abc import Sequence
from functools import cache

from content.item import Item
from content.misconceptions import load_misconceptions
from dialogs.actions.learning import ConfirmMisconception
from dialogs.attempts import AttemptView
from dialogs.html import escape_html, join_lines, join_paragraphs
from dialogs.messages import OPTION_LETTERS, ButtonSpec, Message

_MAX_CANDIDATES = 5


def get_method(misconception: str, item: Item | None = None) -> str:
    """Return the plain text that completes "That is what you get if you"."""
    entry = item.find_misconception(misconception) if item else None
    return (entry or load_misconceptions()[misconception]).method


def render_authored_reply(view: AttemptView, candidates: Sequence[str]) -> str:
    """Return the lesson's own reply to the first of `candidates` that has one, or ""."""
    specs = filter(None, map(view.item.misconception_specs.get, candidates))
    return next((view.render_html(spec.reply) for spec in specs), "")


def render_misconception(view: AttemptView, misconception: str) -> str:
    return render_authored_reply(view, [misconception]) or _render_built_in(misconception)


@cache
def _render_built_in(misconception: str) -> str:
    entry = load_misconceptions()[misconception]
    explanation = f"That is what you get if you {entry.method}."
    return escape_html(join_paragraphs(explanation, entry.follow_up_question))


def render_diagnosis(view: AttemptView, candidates: Sequence[str]) -> Message:
    """Name the only candidate, or ask the learner which of several was theirs."""
    if len(candidates) == 1:
        return Message(render_misconception(view, candidates[0]))
    entries = list(zip(OPTION_LETTERS, candidates[:_MAX_CANDIDATES], strict=False))
    lines = (escape_html(f"{letter}) {get_method(name)}") for letter, name in entries)
    return Message(
        join_paragraphs(join_lines(["That is what you get if you…", *lines]), "Which did you do?"),
        [
            [ButtonSpec(letter, ConfirmMisconception(name)) for letter, name in entries],
            [ButtonSpec("None of these", ConfirmMisconception())],
        ],
    )
