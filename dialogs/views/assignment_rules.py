"""What a learner is told about held solutions and attempt limits."""

from enum import unique

from content.item import Item
from dialogs.actions.base import Action
from dialogs.attempts import AttemptView
from dialogs.html import format_bold, format_count, format_italic, join_sentences
from dialogs.messages import ButtonSpec, Message
from dialogs.state import Assignment
from dialogs.views import buttons
from dialogs.views.dates import format_deadline
from dialogs.views.notices import BaseNotice


@unique
class RuleNotice(BaseNotice):
    """A notice that an assignment's options cause."""

    SOLUTION_HELD = "That is set work, so its solution and steps are held"
    NO_ATTEMPTS_LEFT = "You have no attempts left"
    HINTS_HELD = "Any more hints would give it away, and this is set work. Try /example."
    NUMBERS_FIXED = "Your set work keeps its numbers, so this one is only practice."
    SCORE_AT_RISK = "is set work. If you go on, it scores 0 in your teacher's gradebook"
    ROUND_HELD = "That exercise is set work, and its solution is held until the deadline."


def describe_hold(hold: Assignment) -> str:
    return (
        f"{RuleNotice.SOLUTION_HELD} until you solve it, or until {format_deadline(hold)}. "
        "Try /example."
    )


def describe_score_risk(item: Item) -> str:
    remedy = ", unless you then solve it with new numbers" if item.has_variant_solutions else ""
    return f"{format_bold(item.title)} {RuleNotice.SCORE_AT_RISK}{remedy}."


def render_solution_prompt(confirm: Action) -> Message:
    return Message("Show its solution?", [[ButtonSpec("Show it", confirm), buttons.BACK_TO_LESSON]])


def describe_attempts_left(count: int) -> str:
    return format_italic(f"{format_count(count, 'attempt')} left. Each wrong answer uses one.")


def render_no_attempts(view: AttemptView, limit: Assignment, *, is_held: bool) -> Message:
    text = join_sentences(
        f"{RuleNotice.NO_ATTEMPTS_LEFT} at {format_bold(view.item.title)}.",
        f"It opens again after {format_deadline(limit)}.",
    )
    return Message(text, [[buttons.NEXT] if is_held else [buttons.NEXT, buttons.SOLUTION]])
