"""Opening a round's solution in private, and recording the view if it is a lesson's own.

Telegram does not say who has read a message, so a group is never shown such a solution.
"""

from msgspec.structs import replace

from dialogs.actions.groups import ConfirmRoundSolution, ShowRoundSolution
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.events import ChatKey
from dialogs.groups.lookup import find_open_round, find_round
from dialogs.html import escape_html
from dialogs.interaction.assignment_rules import find_hold
from dialogs.interaction.interruptions import (
    close_round_dialog,
    send_hold_notice,
    warn_if_score_at_risk,
)
from dialogs.questions.rounds import grade_submissions, has_later_parts, has_lesson_solution
from dialogs.state import Attempt, ChatState, PrivateRoundDialog
from dialogs.views import buttons
from dialogs.views.attempts import render_story
from dialogs.views.group_notices import GroupNotice
from dialogs.views.group_sets import build_results_button
from dialogs.views.round_results import describe_own_result, render_solution


def show_solution(context: TurnContext, action: ShowRoundSolution) -> None:
    found = find_round(context, action.round_code)
    if not found or found.round.is_stopped:
        context.responses.send_notice(GroupNotice.ROUND_CLOSED, [[buttons.BACK_TO_LESSON]])
        return
    round_, view = found
    if round_.revealed_at is None:
        context.responses.send_notice(GroupNotice.NOT_REVEALED)
        return
    dialog = context.state.subdialog
    if isinstance(dialog, PrivateRoundDialog) and not find_open_round(context, dialog.round_code):
        close_round_dialog(context)
    if hold := find_hold(context, view):
        send_hold_notice(context, hold)
        return
    submission = context.store.get_submission(round_.code, context.user_id)
    results = grade_submissions(view, [submission] if submission else [])
    if has_lesson_solution(view) and view.item.id not in context.get_progress().solved:
        own_view = context.recorder.apply_history(view)
        # Outside a lesson, the chart also answers the parts that were not asked.
        shows_more = has_later_parts(view) and not round_.in_lesson
        has_earned_it = bool(results) and results[0].is_correct and not shows_more
        if not (has_earned_it or own_view.attempt.solution_viewed):
            confirm = ConfirmRoundSolution(round_.code)
            if action != confirm and warn_if_score_at_risk(context, view, confirm):
                return
            own_view = context.recorder.record_solution_view(own_view)
        flag_open_attempts(context, context.user_id, own_view)
    own_result = escape_html(describe_own_result(view, results[0])) if results else ""
    back = build_results_button(round_.set_code) if round_.set_code else buttons.BACK_TO_LESSON
    message = render_solution(view, round_, own_result).with_keyboard([[back]])
    context.responses.send(message.with_preamble(render_story(view)))


def flag_open_attempts(context: TurnContext, user_id: int, *views: AttemptView) -> None:
    """Copy the flags of `views` to the user's own attempts, which read their history only once."""
    is_own_chat = context.chat_key == ChatKey(user_id)
    state = context.state if is_own_chat else context.store.get_chat_state(ChatKey(user_id))
    if not state:
        return
    flagged_state = state
    for view in views:
        flagged_state = _flag_state(flagged_state, view)
    if is_own_chat:
        context.chat.state = flagged_state
    elif flagged_state != state:
        context.add_change(flagged_state)


def _flag_state(state: ChatState, view: AttemptView) -> ChatState:
    item, source = view

    def flag_attempt(attempt: Attempt) -> Attempt:
        is_open = attempt.item_id == item.id and not attempt.is_closed
        if not (is_open and item.is_same_solution(attempt.inputs, source.inputs)):
            return attempt
        return replace(
            attempt,
            solution_viewed=attempt.solution_viewed or source.solution_viewed,
            has_first_outcome=attempt.has_first_outcome or source.has_first_outcome,
        )

    def flag_optional(attempt: Attempt | None) -> Attempt | None:
        return flag_attempt(attempt) if attempt else None

    return replace(
        state,
        attempt=flag_optional(state.attempt),
        interrupted_attempt=flag_optional(state.interrupted_attempt),
        attempt_before_own=flag_optional(state.attempt_before_own),
        suspended_attempts=tuple(map(flag_attempt, state.suspended_attempts)),
    )
