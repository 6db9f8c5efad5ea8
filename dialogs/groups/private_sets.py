"""A member's way through a set, in their private chat. `private_answers` takes each answer."""

from msgspec.structs import replace

from dialogs.actions.start import ShowSet
from dialogs.context import TurnContext
from dialogs.groups.lookup import RoundView, is_sent_late, list_set_questions
from dialogs.groups.round_messages import schedule_counter_refresh
from dialogs.groups.submissions import load_submission
from dialogs.interaction.interruptions import close_round_dialog
from dialogs.questions.rounds import get_round_parts, grade_submissions
from dialogs.state import PrivateRoundDialog, Round
from dialogs.views import buttons
from dialogs.views import group_sets as set_views
from dialogs.views.group_notices import GroupNotice
from dialogs.views.round_message import render_private_prompt


def show_set(context: TurnContext, action: ShowSet) -> None:
    first = context.store.get_round(action.set_code)
    questions = list_set_questions(context, first) if first else []
    if not (first and first.code == first.set_code and questions) or first.is_stopped:
        context.responses.send_notice(GroupNotice.SET_CLOSED, [[buttons.BACK_TO_LESSON]])
    elif first.revealed_at is not None:
        close_round_dialog(context)
        results_by_code = {
            round_.code: result
            for round_, view in questions
            for result in grade_submissions(view, [load_submission(context, round_)])
        }
        context.responses.send(set_views.render_own_results(first, questions, results_by_code))
    elif is_sent_late(context, first):
        context.responses.send_notice(GroupNotice.NOT_REVEALED)
    else:
        # The empty submission lets /open find the set before any question has been opened.
        context.add_change(load_submission(context, first))
        _send_overview(context, first, questions, _list_answered_codes(context, questions))


def ask_question(context: TurnContext, found: RoundView, preamble: str = "") -> None:
    round_, view = found
    if not (submission := load_submission(context, round_)).in_private:
        # The empty submission makes the user a participant, whom /solve refuses and a nudge finds.
        context.add_change(replace(submission, in_private=True))
        schedule_counter_refresh(context, round_)
    context.chat.rotate_keyboard_token(subdialog=PrivateRoundDialog(round_.code, view.attempt))
    context.responses.send(render_private_prompt(view, round_).with_preamble(preamble))


def ask_next_question(
    context: TurnContext, current: Round, preamble: str = "", *, is_answered: bool = False
) -> None:
    """Ask the first unanswered question after `current`, or else list them all.

    `is_answered` is set if this turn has answered `current`, which the store does not yet reflect.
    """
    first = context.store.get_round(current.set_code) or current
    questions = list_set_questions(context, first)
    answered_codes = _list_answered_codes(context, questions)
    if is_answered:
        answered_codes.add(current.code)
    for found in questions:
        if found.round.set_index > current.set_index and found.round.code not in answered_codes:
            ask_question(context, found, preamble)
            return
    _send_overview(context, first, questions, answered_codes, preamble)


def _list_answered_codes(context: TurnContext, questions: list[RoundView]) -> set[str]:
    return {
        round_.code
        for round_, view in questions
        if len(load_submission(context, round_).answers) == len(get_round_parts(view))
    }


def _send_overview(
    context: TurnContext,
    first: Round,
    questions: list[RoundView],
    answered_codes: set[str],
    preamble: str = "",
) -> None:
    has_lesson = questions[0].view.item.lesson.id in context.course.lessons
    message = set_views.render_overview(first, questions, answered_codes, has_lesson=has_lesson)
    context.responses.send(message.with_preamble(preamble))
