"""An attempt at the learner's own problem. It interrupts the chat's attempt, and has no records."""

from content.errors import ModelInputError
from content.models.own_problems import format_problem, parse_problem, remove_answer
from content.own_item import OWN_ITEM_ID
from dialogs.attempts import AttemptView, create_own_attempt
from dialogs.context import TurnContext
from dialogs.grading.result import GradeResult
from dialogs.state import AttemptMode, SolverDialog
from dialogs.state.chat import OwnAnswer
from dialogs.state.records import ActivityKind, ActivityRecord, Verdict
from dialogs.views.solver.results import render_own_completion


def has_own_attempt(context: TurnContext) -> bool:
    attempt = context.state.attempt
    return bool(attempt and attempt.mode == AttemptMode.OWN)


def enter_own_attempt(context: TurnContext, view: AttemptView) -> None:
    context.chat.rotate_keyboard_token(
        attempt=view.attempt, attempt_before_own=context.state.attempt, solved_problem=None
    )


def leave_own_attempt(context: TurnContext) -> None:
    """Restore the attempt that the learner's own problem interrupted, if one is open."""
    if has_own_attempt(context):
        context.chat.rotate_keyboard_token(
            attempt=context.state.attempt_before_own, attempt_before_own=None, own_answer=None
        )


def complete_own_attempt(context: TurnContext, view: AttemptView, feedback_text: str) -> None:
    line = remove_answer(view.attempt.inputs)
    leave_own_attempt(context)
    remember_problem(context, line)
    context.responses.send(render_own_completion(line).with_preamble(feedback_text))


def remember_answer(context: TurnContext, text: str, result: GradeResult) -> None:
    """Keep a graded message, so that the learner can ask about its grade."""
    if result.verdict:
        context.chat.update(own_answer=OwnAnswer(text, result.part_name, result.verdict))


def get_last_own_answer(context: TurnContext) -> ActivityRecord | None:
    """Return the last graded message as a record, which is never stored."""
    if not (answer := context.state.own_answer):
        return None
    ids = context.chat_key.chat_id, context.user_id
    return ActivityRecord(
        context.now,
        *ids,
        ActivityKind.ANSWER,
        OWN_ITEM_ID,
        answer.part,
        text=answer.text,
        verdict=Verdict(answer.verdict),
    )


def to_dialog(line: str) -> SolverDialog:
    model_name, inputs = parse_problem(line)
    return SolverDialog(model_name, tuple(inputs.items()))


def remember_problem(context: TurnContext, line: str) -> None:
    """Make `line` the problem that questions and the result's buttons are about."""
    problem = to_dialog(line)
    context.chat.update(solved_problem=problem, latest_problem=problem)


def get_solved_problem(context: TurnContext) -> AttemptView | None:
    """Return the result of /solve, unless the learner has gone back to their lesson since."""
    if not (problem := context.state.solved_problem):
        return None
    try:
        view = create_own_attempt(format_problem(problem.model_name, dict(problem.inputs)))
    except ModelInputError:  # a later release has stricter limits
        return None
    parts = tuple(range(len(view.item.spec.ask)))
    return view.with_changes(is_closed=True, completed_parts=parts, solution_viewed=True)
