"""Showing a worked solution. Viewing it before solving forfeits mastery on those inputs."""

from dialogs.actions.learning import ShowSolution
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import (
    add_score_warning,
    build_resume_keyboard,
    reject_action,
)
from dialogs.private.assigned_exercises import refuse_if_held
from dialogs.private.miss_limits import reset_miss_count
from dialogs.private.warm_up import offer_warm_up
from dialogs.questions import get_question_type
from dialogs.views.attempts import render_solution, render_solution_warning
from dialogs.views.notices import Notice


def show_solution(context: TurnContext, action: ShowSolution) -> None:
    view = context.get_latest_attempt()
    if not view or not view.has_question:
        reject_action(context, Notice.NOTHING_OPEN)
        return
    if view.item.card:
        message = render_solution(view).with_keyboard(build_resume_keyboard(context))
        context.responses.send(offer_warm_up(context, view, message))
        return
    if refuse_if_held(context, view):
        return
    if not (view.attempt.solution_viewed or get_question_type(view).is_complete(view)):
        if not action.is_confirmed:
            context.responses.send(
                add_score_warning(context, render_solution_warning(view), [view])
            )
            return
        view = record_solution_view(context, view)
    elif not view.attempt.is_closed:
        reset_miss_count(context, view.item)
    context.responses.send(render_solution(view))


def record_solution_view(context: TurnContext, view: AttemptView) -> AttemptView:
    """Flag the chat's latest attempt as having seen its solution, and end its guided steps."""
    reset_miss_count(context, view.item)
    view = context.recorder.record_solution_view(view).with_changes(step_name="")
    context.chat.rotate_keyboard_token(attempt=view.attempt)
    return view
