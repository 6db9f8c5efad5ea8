"""Public replies to a round's message, and their edits.

Each one that may be an answer gets a status, which is a reaction. It is also sent as text if an
answer changes, and once for each kind of outcome, to explain the emoji.
"""

from msgspec.structs import replace

from dialogs.context import TurnContext
from dialogs.events import MessageEdited, TextMessage
from dialogs.grading.result import GradeResult
from dialogs.groups.lookup import RoundView, is_sent_late
from dialogs.groups.round_messages import parse_round_code
from dialogs.groups.submissions import (
    compute_checksum,
    find_replaced_answer,
    get_display_name,
    load_submission,
    save_answers,
)
from dialogs.questions.rounds import (
    grade_round_answer,
    is_remark,
    requires_private_chat,
    resembles_answer,
)
from dialogs.responses import ReplyStatus
from dialogs.state import Round, RoundSubmission
from dialogs.views import reply_statuses
from dialogs.views.group_notices import GroupNotice

_MAX_TRACKED_REPLIES = 1000


def handle_reply(context: TurnContext, event: TextMessage | MessageEdited) -> None:
    if not (round_ := context.store.get_round(parse_round_code(event.reply_to_key or ""))):
        return
    text, is_edit = event.text.strip(), isinstance(event, MessageEdited)
    previous_checksum = round_.reply_checksums.get(event.message_id)
    if is_edit and previous_checksum == compute_checksum(text):
        return
    is_late = round_.revealed_at is not None or is_sent_late(context, round_)
    if is_edit and previous_checksum is None and is_late:
        return  # it may be unchanged, and may have counted
    round_ = _track_reply(context, round_, text)
    if not (view := context.resolve_attempt(round_.attempt)):
        _send_reply_status(context, round_, GroupNotice.ROUND_EXERCISE_CHANGED, requires_text=True)
        return
    submission, result = load_submission(context, round_), grade_round_answer(view, text)
    edits_answer = is_edit and event.message_id == submission.reply_message_id != 0
    if not (edits_answer or resembles_answer(view, text, result)):
        return
    if is_late:
        notice = GroupNotice.LATE_EDIT if is_edit else GroupNotice.LATE_REPLY
        context.add_change(replace(round_, reply_notice_sent=True))
        is_explained = round_.revealed_at is not None and round_.reply_notice_sent
        _send_reply_status(context, round_, notice, is_edit or not is_explained)
    elif event.sender.is_anonymous:
        _send_reply_status(context, round_, GroupNotice.ANONYMOUS_REPLY, requires_text=True)
    elif result.has_answer and not (requires_private_chat(view) or is_remark(view, text, result)):
        _count_reply(context, RoundView(round_, view), submission, text, result)
    else:
        _decline_reply(context, RoundView(round_, view), submission, result, edits_answer)


def _track_reply(context: TurnContext, round_: Round, text: str) -> Round:
    """Store the checksum of `text`, by which a later edit is told from a reaction."""
    checksums = round_.reply_checksums | {context.event.message_id: compute_checksum(text)}
    if len(checksums) > _MAX_TRACKED_REPLIES:
        checksums = frozendict(list(checksums.items())[1:])
    round_ = replace(round_, reply_checksums=checksums)
    context.add_change(round_)
    return round_


def _count_reply(
    context: TurnContext,
    found: RoundView,
    submission: RoundSubmission,
    text: str,
    result: GradeResult,
) -> None:
    round_, view = found
    notice: str = GroupNotice.COUNTED_REPLY
    if is_changed := find_replaced_answer(view, submission, result) is not None:
        notice = reply_statuses.describe_changed_reply(result.normalized_answer)
        context.responses.codes.append(GroupNotice.COUNTED_REPLY)
    requires_text = is_changed or not round_.reply_notice_sent
    _send_reply_status(context, round_, notice, requires_text, reply_statuses.COUNTED_EMOJI)
    round_ = replace(round_, reply_notice_sent=True)
    context.add_change(round_)
    save_answers(context, round_, submission, (text,), reply_message_id=context.event.message_id)


def _decline_reply(
    context: TurnContext,
    found: RoundView,
    submission: RoundSubmission,
    result: GradeResult,
    edits_answer: bool,
) -> None:
    """Keep any locked answer, and store the reason for the "My answer" button."""
    round_, view = found
    reason, suggestion = str(GroupNotice.PRIVATE_ONLY_REPLY), ""
    if not requires_private_chat(view):
        reason = str(reply_statuses.describe_decline_reason(view, result))
        match (result.normalized_answer,) if result.has_answer else result.suggestions:
            case [only] if view.is_numeric and grade_round_answer(view, only).has_answer:
                suggestion = "" if submission.digits else only  # Lock in prefers the digits
    context.add_change(replace(submission, decline_reason=reason, suggestion=suggestion))
    context.add_change(replace(round_, decline_notice_sent=True))
    text = reply_statuses.render_declined_reply(reason, suggestion, has_earlier_answer=edits_answer)
    _send_reply_status(context, round_, text, edits_answer or not round_.decline_notice_sent)


def _send_reply_status(
    context: TurnContext,
    round_: Round,
    text: str,
    requires_text: bool,
    emoji: str = reply_statuses.DECLINED_EMOJI,
) -> None:
    status = ReplyStatus(
        chat_key=context.chat_key,
        round_code=round_.code,
        message_id=context.event.message_id,
        emoji=emoji,
        sender_name=get_display_name(context),
        text=text,
        requires_text=requires_text,
        mentioned_user_ids=(context.user_id,),
    )
    context.responses.send_reply_status(status)
