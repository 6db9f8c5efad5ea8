"""What follows a complete problem: its result, or an attempt at it."""

from contextlib import suppress

from msgspec.structs import replace

from content.errors import ModelInputError
from content.models.own_problems import build_own_model, format_problem, remove_answer
from content.models.queries.inputs import ANSWER_KEY
from dialogs.actions.learning import ConfirmSolver, ShowSolution
from dialogs.actions.solver import ProblemAction, ShowProblemResult, TryProblem
from dialogs.attempts import AttemptView, create_own_attempt
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import (
    add_score_warning,
    build_resume_keyboard,
    reject_action,
    send_hold_notice,
    send_with_resume_keyboard,
)
from dialogs.private.answers import apply_grade
from dialogs.private.attempts import show_attempt
from dialogs.private.solutions import record_solution_view
from dialogs.private.solver.leaks import (
    find_revealed_exercises,
    find_revealed_hold,
    reveals_open_round,
)
from dialogs.private.solver.own_attempt import (
    enter_own_attempt,
    leave_own_attempt,
    remember_problem,
    to_dialog,
)
from dialogs.questions import get_question_type
from dialogs.questions.own_answers import grade_whole_answer
from dialogs.state import SolverDialog
from dialogs.views import buttons
from dialogs.views.notices import Notice
from dialogs.views.solver import results as views


def find_problem(context: TurnContext, action: ProblemAction) -> str:
    """Return the line of the open or the latest problem, if `action` is about it, or else ""."""
    dialog = context.state.subdialog
    if not isinstance(dialog, SolverDialog | None):
        return ""
    for problem in filter(None, (dialog, context.state.latest_problem)):
        with suppress(ModelInputError):
            line = format_problem(problem.model_name, dict(problem.inputs))
            if views.compute_checksum(line) == action.checksum and build_own_model(line):
                return line
    return ""


def handle_problem_action(context: TurnContext, action: TryProblem | ShowProblemResult) -> None:
    if not (line := find_problem(context, action)):
        reject_action(context, Notice.STALE_BUTTON)
        return
    dialog = context.state.subdialog
    is_guided = isinstance(dialog, SolverDialog) and dialog.is_guided
    problem = replace(to_dialog(line), is_guided=is_guided, is_tried=isinstance(action, TryProblem))
    solve_problem(context, problem)


def confirm_solver(context: TurnContext, _: ConfirmSolver) -> None:
    dialog = context.state.subdialog
    if isinstance(dialog, SolverDialog) and dialog.awaits_confirmation:
        with suppress(ModelInputError):  # a later release has stricter limits
            build_own_model(format_problem(dialog.model_name, dict(dialog.inputs)))
            solve_problem(context, dialog, is_confirmed=True)
            return
    reject_action(context, Notice.STALE_BUTTON)


def repeat_warning(context: TurnContext, problem: SolverDialog) -> None:
    """Ask again for the confirmation that `problem` awaits."""
    try:
        solve_problem(context, problem, warning_preamble=views.UNMARKED_ANSWER)
    except ModelInputError:  # a later release has stricter limits
        context.chat.update(subdialog=None)
        send_with_resume_keyboard(context, Notice.STALE_BUTTON)


def asks_for_open_solution(context: TurnContext, problem: SolverDialog) -> bool:
    """Return whether the warning about `problem` offers to show the open exercise's solution."""
    with suppress(ModelInputError):
        model = build_own_model(format_problem(problem.model_name, dict(problem.inputs)))
        revealed = find_revealed_exercises(context, model)
        return not _is_attempted(problem) and revealed[:1] == [context.get_open_attempt()]
    return False


def _is_attempted(problem: SolverDialog) -> bool:
    return problem.is_tried or ANSWER_KEY in dict(problem.inputs)


def show_own_solution(context: TurnContext, _: ShowSolution) -> None:
    """End the open attempt at the learner's own problem, with its result."""
    assert context.state.attempt
    line = remove_answer(context.state.attempt.inputs)
    solve_problem(context, replace(to_dialog(line), is_guided=True))


def solve_problem(
    context: TurnContext,
    problem: SolverDialog,
    *,
    is_confirmed: bool = False,
    warning_preamble: str = "",
) -> None:
    """Show the result of the valid `problem`, grade its answer, or open it as an exercise."""
    inputs = dict(problem.inputs)
    line = format_problem(problem.model_name, inputs)
    leave_own_attempt(context)
    if not _allow_problem(context, problem, line, warning_preamble, is_confirmed=is_confirmed):
        return
    context.chat.update(subdialog=None, problem_numbers=())
    if _is_attempted(problem):
        view = create_own_attempt(remove_answer(line))
        enter_own_attempt(context, view)
        if (answer := inputs.get(ANSWER_KEY)) is not None:
            _grade_first_answer(context, view, line, answer)
        else:
            show_attempt(context, view)
        return
    remember_problem(context, line)
    message = views.render_chat_result(line, shows_line=problem.is_guided)
    if (open_view := context.get_open_attempt()) and open_view.attempt.solution_viewed:
        message = message.with_keyboard([[buttons.NEW_NUMBERS], *build_resume_keyboard(context)])
    context.responses.send(message)


def _grade_first_answer(context: TurnContext, view: AttemptView, line: str, answer: str) -> None:
    """Grade `answer` against the first query of `line`, and go on with `view`, which has all."""
    first_view = create_own_attempt(line)
    result, graded = grade_whole_answer(first_view, answer)
    question, attempt = get_question_type(view), replace(result.attempt, inputs=view.attempt.inputs)
    if question.is_complete(first_view.with_attempt(attempt)):
        attempt = question.advance_to_next_part(view.with_attempt(attempt), attempt.completed_parts)
    feedback = views.render_own_feedback(first_view, graded)
    apply_grade(context, view, answer, replace(result, attempt=attempt), feedback)


def _allow_problem(
    context: TurnContext, problem: SolverDialog, line: str, preamble: str, *, is_confirmed: bool
) -> bool:
    """Return whether to go on. Answering an exercise needs confirmation, and is a solution view.

    Hints and verdicts give an answer away as a result does, so an attempt has the same rule.
    """
    model = build_own_model(line)
    if reveals_open_round(context, model):
        context.chat.update(subdialog=None)
        send_with_resume_keyboard(context, Notice.SOLVER_HAS_OPEN_ROUND)
        return False
    if hold := find_revealed_hold(context, model):
        context.chat.update(subdialog=None)
        send_hold_notice(context, hold)
        return False
    revealed = find_revealed_exercises(context, model)
    for view in revealed:
        is_open = view == context.get_open_attempt()
        if not is_confirmed:
            context.chat.update(subdialog=replace(problem, awaits_confirmation=True))
            is_shown = not _is_attempted(problem)
            warning = views.render_reveal_warning(view.item, is_open=is_open, is_shown=is_shown)
            warning = add_score_warning(context, warning, revealed)
            context.responses.send(warning.with_preamble(preamble))
            return False
        if is_open:
            record_solution_view(context, view)
        else:
            context.recorder.record_solution_view(view)
            others = (each for each in context.state.suspended_attempts if each != view.attempt)
            context.chat.update(suspended_attempts=tuple(others))
    return True
