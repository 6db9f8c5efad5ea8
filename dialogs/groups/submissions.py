"""Taking secret answers from a round's buttons. Right and wrong ones get the same response."""

from zlib import crc32

from msgspec.structs import replace

from dialogs.actions import groups
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.grading.result import GradeResult
from dialogs.groups.lookup import RoundView, find_open_round
from dialogs.groups.round_messages import schedule_counter_refresh
from dialogs.html import strip_html, truncate_text
from dialogs.interaction.options import press_option
from dialogs.questions import get_question_type
from dialogs.questions.rounds import grade_round_answer, is_remark, requires_private_chat
from dialogs.state import Round, RoundSubmission
from dialogs.views import round_message
from dialogs.views.group_notices import GroupNotice
from dialogs.views.questions import get_renderer

_MAX_DIGIT_COUNT = 16
_MAX_NAME_LENGTH = 32


def get_display_name(context: TurnContext) -> str:
    return truncate_text(context.event.sender.name, _MAX_NAME_LENGTH)


def load_submission(context: TurnContext, round_: Round) -> RoundSubmission:
    """Return the sender's submission, or an empty one."""
    submission = context.store.get_submission(round_.code, context.user_id)
    return submission or RoundSubmission(round_.code, context.user_id, get_display_name(context))


def compute_checksum(text: str) -> int:
    return crc32(text.encode("utf-8", "replace"))


def find_replaced_answer(
    view: AttemptView, submission: RoundSubmission, result: GradeResult
) -> str | None:
    """Return the locked answer of a one-part round, normalized, if `result` differs from it."""
    if not submission.answers:
        return None
    locked_answer = grade_round_answer(view, submission.answers[0]).normalized_answer
    return None if locked_answer == result.normalized_answer else locked_answer


def save_answers(
    context: TurnContext,
    round_: Round,
    submission: RoundSubmission,
    answers: tuple[str, ...],
    *,
    reply_message_id: int = 0,
) -> None:
    """Lock `answers` in for the round's current vote. The caller announces any change."""
    context.add_change(_lock_answers(round_, submission, answers, reply_message_id))
    if submission.vote_number < round_.vote_number:
        schedule_counter_refresh(context, round_)


def list_final_submissions(
    context: TurnContext, round_: Round, view: AttemptView
) -> list[RoundSubmission]:
    """Return the submissions as they stand if the vote ends now."""
    submissions = list(context.store.list_submissions(round_.code))
    for index, submission in enumerate(submissions):
        if _counts_without_lock_in(view, submission):
            submissions[index] = _lock_answers(round_, submission, (submission.digits,))
    return submissions


def end_vote(context: TurnContext, round_: Round, view: AttemptView) -> list[RoundSubmission]:
    """Save and return the final submissions of the current vote."""
    stored = context.store.list_submissions(round_.code)
    submissions = list_final_submissions(context, round_, view)
    for before, after in zip(stored, submissions, strict=True):
        if before != after:
            context.add_change(after)
    return submissions


def use_hint(context: TurnContext, found: RoundView) -> str | None:
    """Return the round's first hint, and flag the sender's submission. None if it has no hint."""
    round_, view = found
    if not get_question_type(view).count_hints(view):
        return None
    context.add_change(replace(load_submission(context, round_), used_help=True))
    return get_renderer(view).render_hint(view, 0)


def press_keypad_key(context: TurnContext, action: groups.PressKeypadKey) -> None:
    if not (found := _require_open_round(context, action)):
        return
    submission = load_submission(context, found.round)
    if action.key == groups.BACKSPACE_KEY:
        digits = submission.digits[:-1]
    elif action.key == groups.MINUS_KEY:
        digits = submission.digits
        digits = digits[1:] if digits.startswith("-") else f"-{digits}"
    else:
        digits = (submission.digits + action.key)[:_MAX_DIGIT_COUNT]
    submission = replace(submission, digits=digits, suggestion="")
    context.add_change(submission)
    text = round_message.describe_digits(submission, _replaces_answer(found.view, submission))
    context.responses.answer_callback(text)


def submit_digits(context: TurnContext, action: groups.SubmitDigits) -> None:
    if not (found := _require_open_round(context, action)):
        return
    round_, view = found
    submission = load_submission(context, round_)
    digits = submission.digits or submission.suggestion
    if not digits and submission.answers:
        text = round_message.describe_unchanged_answer(submission.answers[0])
    elif not digits or not view.is_numeric:
        text = GroupNotice.NO_DIGITS
    elif (result := grade_round_answer(view, digits)).has_answer:
        save_answers(context, round_, submission, (digits,))
        replaced_answer = find_replaced_answer(view, submission, result)
        text = round_message.describe_locked_digits(digits, replaced_answer)
    else:
        context.add_change(replace(submission, digits=""))
        context.responses.codes.append(result.code)
        text = round_message.describe_rejected_digits(view, digits, result)
    context.responses.answer_callback(text, show_alert=True)


def submit_option(context: TurnContext, action: groups.SubmitOption) -> None:
    if not (found := _require_open_round(context, action)):
        return
    round_, view = found
    answer = press_option(context, view, action.value)
    if answer is not None and (result := grade_round_answer(view, answer)).has_answer:
        submission = load_submission(context, round_)
        save_answers(context, round_, submission, (answer,))
        replaced_answer = find_replaced_answer(view, submission, result)
        text = round_message.describe_locked_answer(answer, replaced_answer)
        context.responses.answer_callback(text, show_alert=replaced_answer is not None)


def show_own_answer(context: TurnContext, action: groups.ShowOwnAnswer) -> None:
    text: str = GroupNotice.ROUND_CLOSED
    if found := find_open_round(context, action.round_code):
        view, submission = found.view, load_submission(context, found.round)
        replaces_answer = _replaces_answer(view, submission)
        text = round_message.describe_own_answer(view, submission, replaces_answer)
    context.responses.answer_callback(text, show_alert=True)


def show_hint(context: TurnContext, action: groups.ShowRoundHint) -> None:
    if (found := _require_open_round(context, action)) and (hint := use_hint(context, found)):
        context.responses.answer_callback(strip_html(hint), show_alert=True)


def _replaces_answer(view: AttemptView, submission: RoundSubmission) -> bool:
    return bool(submission.answers) and _counts_without_lock_in(view, submission)


def _counts_without_lock_in(view: AttemptView, submission: RoundSubmission) -> bool:
    """Return whether the submission's digits become its answer when the vote ends."""
    if not ((digits := submission.digits) and view.is_numeric):
        return False
    # An accidental key, or an interrupted repetition of the locked answer, is not a correction.
    if submission.answers:
        locked, typed = submission.answers[0].lstrip("0"), digits.lstrip("0")
        if len(digits) == 1 or (locked != typed and locked.startswith(typed)):
            return False
    result = grade_round_answer(view, digits)
    # A lone 0 is the start of a probability.
    return result.has_answer and not is_remark(view, digits, result)


def _lock_answers(
    round_: Round, submission: RoundSubmission, answers: tuple[str, ...], reply_message_id: int = 0
) -> RoundSubmission:
    if 0 < submission.vote_number < round_.vote_number:
        submission = replace(
            submission,
            first_vote_answers=submission.answers,
            first_vote_reply_id=submission.reply_message_id,
        )
    return replace(
        submission,
        digits="",
        answers=answers,
        vote_number=round_.vote_number,
        reply_message_id=reply_message_id,
        decline_reason="",
        suggestion="",
    )


def _require_open_round(context: TurnContext, action: groups.RoundAction) -> RoundView | None:
    """Return the round if it takes answers in the group. Otherwise respond, and return None."""
    found = find_open_round(context, action.round_code)
    if found and not requires_private_chat(found.view):
        return found
    context.responses.answer_callback(GroupNotice.ROUND_CLOSED)
    return None
