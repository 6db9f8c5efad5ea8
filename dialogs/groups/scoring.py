"""The reveal, which is the only time that a round's answers are recorded and scored."""

from collections.abc import Sequence

from msgspec.structs import replace

from dialogs.actions.groups import ShowOwnResult
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.groups.lookup import RoundView, find_round, load_settings
from dialogs.groups.round_messages import close_round
from dialogs.groups.solution_views import flag_open_attempts
from dialogs.groups.submissions import end_vote
from dialogs.questions.round_secrecy import select_group_results
from dialogs.questions.rounds import (
    SubmissionResult,
    grade_submissions,
    has_later_parts,
    has_lesson_solution,
)
from dialogs.state import Round, Score
from dialogs.state.records import ActivityKind
from dialogs.views.group_notices import GroupNotice
from dialogs.views.round_results import (
    describe_missing_answer,
    describe_own_result,
    render_private_result,
    render_reveal,
)


def reveal_round(context: TurnContext, round_: Round, view: AttemptView) -> None:
    submissions = end_vote(context, round_, view)
    results = grade_submissions(view, submissions)
    close_round(context, round_, view, submissions)
    for result in results:
        record_member_results(context, [(RoundView(round_, view), result)])
        if result.submission.in_private:
            message = render_private_result(view, round_, result)
            context.responses.send_to_user(result.submission.user_id, message)
    shown = select_group_results(view, round_, results)
    if round_.in_lesson and results:
        _record_lesson_progress(context, view, shown.counted)
    unlocked_count = sum(bool(submission.digits) for submission in submissions)
    context.responses.send(render_reveal(view, round_, shown, unlocked_count))


def show_own_result(context: TurnContext, action: ShowOwnResult) -> None:
    found = find_round(context, action.round_code)
    if not found or found.round.is_stopped:
        context.responses.answer_callback(GroupNotice.ROUND_CLOSED)
    elif found.round.revealed_at is None:
        context.responses.answer_callback(GroupNotice.NOT_REVEALED)
    else:
        submission = context.store.get_submission(action.round_code, context.user_id)
        results = grade_submissions(found.view, [submission] if submission else [])
        if results:
            text = describe_own_result(found.view, results[0])
        else:
            text = describe_missing_answer(submission)
        context.responses.answer_callback(text, show_alert=True)


def record_member_results(
    context: TurnContext, results: Sequence[tuple[RoundView, SubmissionResult]]
) -> None:
    """Record and score one member's `results`. Call it once for each member in a turn."""
    chat_id, submission = context.chat_key.chat_id, results[0][1].submission
    views = [_record_submission(context, *found, result) for found, result in results]
    if unvaried_views := [view for view in views if has_lesson_solution(view)]:
        flag_open_attempts(context, submission.user_id, *unvaried_views)
    if points := sum(result.points for _, result in results):
        score = context.store.get_score(chat_id, submission.user_id)
        points += score.points if score else 0
        context.add_change(Score(chat_id, submission.user_id, submission.name, points))


def _record_submission(
    context: TurnContext, round_: Round, view: AttemptView, result: SubmissionResult
) -> AttemptView:
    """Record the member's answers, and return `view` with the flags of their history."""
    submission = result.submission
    recorder = context.get_recorder(submission.user_id)
    # A second vote follows a discussion, which counts as help.
    used_help = submission.used_help or round_.vote_number > 1
    view = recorder.apply_history(view).with_changes(used_help=used_help)
    for index, grade in enumerate(result.grades):
        solves_item = result.is_correct and index == len(result.grades) - 1
        text = submission.answers[index]
        view = recorder.record_answer(view, text, grade, solves_item=solves_item)
    # The member's own result explains a miss.
    is_exposed = has_lesson_solution(view) and bool(result.missed_indexes)
    is_solved = is_exposed and view.item.id in recorder.get_progress().solved
    if is_exposed and not (is_solved or view.attempt.solution_viewed):
        view = recorder.record_solution_view(view)
    return view


def _record_lesson_progress(
    context: TurnContext, view: AttemptView, results: Sequence[SubmissionResult]
) -> None:
    settings, lesson_id = load_settings(context), view.item.lesson.id
    correct_count, answer_count = settings.lesson_totals.get(lesson_id, (0, 0))
    correct_count += sum(result.is_correct for result in results)
    totals = settings.lesson_totals | {lesson_id: (correct_count, answer_count + len(results))}
    context.add_change(replace(settings, lesson_totals=totals))
    if not view.item.card and not has_later_parts(view):
        context.recorder.record_activity(ActivityKind.GROUP_SOLVED, view, part=lesson_id)
