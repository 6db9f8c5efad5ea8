"""Answering a group's round from a private chat, while the learner's own attempt waits."""

from msgspec.structs import replace

from dialogs.actions.learning import PressOption
from dialogs.actions.start import AnswerRoundPrivately
from dialogs.attempts import AttemptView
from dialogs.context import TurnContext
from dialogs.events import ButtonPress, MessageEdited
from dialogs.grading.result import GradeResult
from dialogs.groups import private_sets
from dialogs.groups.lookup import RoundView, find_open_round, is_sent_late, list_set_questions
from dialogs.groups.submissions import (
    compute_checksum,
    find_replaced_answer,
    load_submission,
    save_answers,
    use_hint,
)
from dialogs.interaction.interruptions import close_round_dialog, reject_action
from dialogs.interaction.options import press_option
from dialogs.messages import Message
from dialogs.questions.rounds import get_round_parts, grade_round_answer, select_round_part
from dialogs.state import PrivateRoundDialog, Round, RoundSubmission
from dialogs.state.groups import TypedMessage
from dialogs.views import buttons, round_message
from dialogs.views.group_notices import GroupNotice
from dialogs.views.notices import Notice

_MAX_EDITABLE_MESSAGES = 30


def start_answering(context: TurnContext, action: AnswerRoundPrivately) -> None:
    found = find_open_round(context, action.round_code)
    if not found or is_sent_late(context, found.round):
        report_closed_round(context)
        return
    round_, view = found
    if round_.set_code:
        private_sets.ask_question(context, found)
        return
    context.chat.rotate_keyboard_token(subdialog=PrivateRoundDialog(round_.code, view.attempt))
    seconds_left = round(round_.closes_at - context.now)
    context.responses.send(round_message.render_private_prompt(view, round_, seconds_left))


def find_dialog_round(context: TurnContext, dialog: PrivateRoundDialog) -> RoundView | None:
    """Return the dialog's round, if it is open, paired with the member's own attempt at it."""
    found = find_open_round(context, dialog.round_code)
    if not found or is_sent_late(context, found.round):
        return None
    return RoundView(found.round, found.view.with_attempt(dialog.attempt))


def report_closed_round(context: TurnContext) -> None:
    close_round_dialog(context)
    context.responses.send_notice(GroupNotice.ROUND_CLOSED, [[buttons.BACK_TO_LESSON]])


def reject_during_round(context: TurnContext) -> None:
    context.responses.send_notice(GroupNotice.UNAVAILABLE_DURING_ROUND, [[buttons.BACK_TO_LESSON]])


def show_hint(context: TurnContext, found: RoundView) -> None:
    if hint := use_hint(context, found):
        context.responses.send(Message(hint))
    else:
        reject_action(context, GroupNotice.NO_HINTS)


def handle_option_press(
    context: TurnContext, dialog: PrivateRoundDialog, found: RoundView, action: PressOption
) -> None:
    def show_selection(changed: AttemptView) -> None:
        context.chat.update(subdialog=replace(dialog, attempt=changed.attempt))
        context.responses.edit_or_send(round_message.render_private_prompt(changed, found.round))

    if (answer := press_option(context, found.view, action.value, show_selection)) is not None:
        handle_text(context, dialog, found, answer)


def handle_text(
    context: TurnContext, dialog: PrivateRoundDialog, found: RoundView, text: str
) -> None:
    view = found.view
    result = grade_round_answer(view, text)
    submission = _track_message(context, found.round, len(dialog.answers), text)
    if result.has_answer:
        _accept_answer(context, found, submission, (*dialog.answers, text), result)
    else:
        context.responses.codes.append(result.code)
        context.responses.send(round_message.render_private_retry(view, result))


def try_handle_edit(context: TurnContext, event: MessageEdited) -> bool:
    """Handle the edit of an answer to the round that the user has open. Otherwise return False."""
    dialog = context.state.subdialog
    if not isinstance(dialog, PrivateRoundDialog):
        return False
    submission = context.store.get_submission(dialog.round_code, context.user_id)
    if not (submission and (message := _find_message(submission, event.message_id))):
        return _try_edit_other_question(context, dialog, event)
    text, index = event.text.strip(), message.answer_index
    if message.checksum == compute_checksum(text):
        return True
    if not (found := find_dialog_round(context, dialog)):
        report_closed_round(context)
    elif index < len(dialog.answers or submission.answers) and len(get_round_parts(found.view)) > 1:
        _edit_part(context, dialog, found, index, text)
    elif index == len(dialog.answers):
        handle_text(context, dialog, found, text)
    else:
        return False
    return True


def _find_message(submission: RoundSubmission, message_id: int) -> TypedMessage | None:
    messages = submission.private_messages
    return next((each for each in messages if each.message_id == message_id), None)


def _try_edit_other_question(
    context: TurnContext, dialog: PrivateRoundDialog, event: MessageEdited
) -> bool:
    """Handle the edit of a locked answer to another question of the dialog's set."""
    current = find_dialog_round(context, dialog)
    first = context.store.get_round(current.round.set_code) if current else None
    for found in list_set_questions(context, first) if first else ():
        submission, text = load_submission(context, found.round), event.text.strip()
        message = _find_message(submission, event.message_id)
        if message and message.answer_index < len(submission.answers):
            if message.checksum != compute_checksum(text):
                locked_dialog = PrivateRoundDialog(found.round.code, found.view.attempt)
                _edit_part(context, locked_dialog, found, message.answer_index, text)
            return True
    return False


def _track_message(
    context: TurnContext, round_: Round, answer_index: int, text: str
) -> RoundSubmission:
    """Store which part the event's message answers, and return the user's submission."""
    submission, message_id = load_submission(context, round_), context.event.message_id
    if not isinstance(context.event, ButtonPress):
        others = (each for each in submission.private_messages if each.message_id != message_id)
        messages = (*others, TypedMessage(message_id, answer_index, compute_checksum(text)))
        submission = replace(submission, private_messages=messages[-_MAX_EDITABLE_MESSAGES:])
        context.add_change(submission)
    return submission


def _edit_part(
    context: TurnContext, dialog: PrivateRoundDialog, found: RoundView, index: int, text: str
) -> None:
    """Replace one of the answers being given or, if there are none, one of the locked answers."""
    round_, view = found
    submission = _track_message(context, round_, index, text)
    view = select_round_part(view, get_round_parts(view)[index])
    if not (result := grade_round_answer(view, text)).has_answer:
        # A suggestion's button would answer the open part instead.
        context.responses.codes.append(result.code)
        context.responses.send(round_message.render_declined_edit(view, result))
        return
    answers = dialog.answers or submission.answers
    answers = (*answers[:index], text, *answers[index + 1 :])
    if dialog.answers:
        context.chat.update(subdialog=replace(dialog, answers=answers))
    if len(answers) >= len(submission.answers):
        save_answers(context, round_, submission, answers)
    part_number = index + 1 if len(get_round_parts(view)) > 1 else None
    text = round_message.describe_edit(round_, part_number, result.normalized_answer or text)
    context.responses.send(Message(text))


def _accept_answer(
    context: TurnContext,
    found: RoundView,
    submission: RoundSubmission,
    answers: tuple[str, ...],
    result: GradeResult,
) -> None:
    """Save `answers`, whose last entry is for the open part, and ask for the next part if any."""
    round_, view = found
    # Each part counts at once, but new answers replace old ones only once there are as many.
    if is_saved := len(answers) >= len(submission.answers):
        save_answers(context, round_, replace(submission, in_private=True), answers)
    if (next_index := view.attempt.part_index + 1) in get_round_parts(view):
        view = select_round_part(view, next_index)
        dialog = PrivateRoundDialog(round_.code, view.attempt, answers)
        notice = Notice.PART_NOTED if is_saved else GroupNotice.EARLIER_ANSWERS_STAND
        message = round_message.render_private_prompt(view, round_).with_preamble(notice)
    else:
        dialog = PrivateRoundDialog(round_.code, round_.attempt)
        echo = replaced_answer = None
        if len(answers) == 1:
            echo = result.normalized_answer
            replaced_answer = find_replaced_answer(view, submission, result)
        confirmation = round_message.describe_private_answer(round_, echo, replaced_answer)
        if round_.set_code:
            context.chat.rotate_keyboard_token(subdialog=dialog)
            private_sets.ask_next_question(context, round_, confirmation, is_answered=True)
            return
        message = round_message.render_private_confirmation(round_, confirmation)
    context.chat.rotate_keyboard_token(subdialog=dialog)
    context.responses.send(message)
