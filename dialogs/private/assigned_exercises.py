"""Enforcing an assignment's held solutions and attempt limit in a private chat."""

from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.interaction.assignment_rules import count_attempts_left, find_hold
from dialogs.interaction.interruptions import send_hold_notice
from dialogs.state import Assignment, AttemptMode
from dialogs.state.records import ActivityKind
from dialogs.views import assignment_rules as rule_views
from dialogs.views.assignment_rules import RuleNotice


def refuse_if_held(context: TurnContext, view: AttemptView) -> bool:
    """If the solution of `view` is held, say until when, and return True."""
    if hold := find_hold(context, view):
        send_hold_notice(context, hold)
    return hold is not None


def close_if_exhausted(context: TurnContext, view: AttemptView, preamble: str = "") -> bool:
    """If `view` has no attempts left, close it, and return True."""
    if not (found := count_attempts_left(context, view)) or found[0]:
        return False
    close_exhausted(context, view, found[1], preamble)
    return True


def close_exhausted(
    context: TurnContext, view: AttemptView, limit: Assignment, preamble: str
) -> None:
    """Close `view` as skipped, so that its lesson goes on without it."""
    if view.attempt.mode == AttemptMode.LESSON:
        context.recorder.record_activity(ActivityKind.SKIPPED, view)
    context.chat.rotate_keyboard_token(attempt=view.with_changes(is_closed=True).attempt)
    context.responses.codes.append(RuleNotice.NO_ATTEMPTS_LEFT)
    message = rule_views.render_no_attempts(view, limit, is_held=bool(find_hold(context, view)))
    context.responses.send(message.with_preamble(preamble))


def describe_rules(context: TurnContext, view: AttemptView) -> str:
    """Return the note that goes above an exercise with an attempt limit, or ""."""
    found = count_attempts_left(context, view)
    return rule_views.describe_attempts_left(found[0]) if found else ""
