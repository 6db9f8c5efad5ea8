"""Flagging a turn for the maintainer."""

from dialogs.actions.account import SendFeedback
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import send_with_resume_keyboard
from dialogs.private.attempts import get_current_attempt
from dialogs.state.journal import Flag, FlagKind, Journal
from dialogs.views.privacy import FeedbackNotice


def send_feedback(context: TurnContext, action: SendFeedback) -> None:
    journal = context.state.journal
    if not (journal or action.comment):
        send_with_resume_keyboard(context, FeedbackNotice.NOTHING_TO_FLAG)
        return
    add_flag(context, FlagKind.FEEDBACK, action.comment, journal)
    notice = FeedbackNotice.FLAGGED_WITH_COMMENT if action.comment else FeedbackNotice.FLAGGED
    send_with_resume_keyboard(context, notice)


def add_flag(
    context: TurnContext, kind: FlagKind, text: str, journal: Journal | None = None
) -> None:
    view = get_current_attempt(context)
    item_id, inputs = (view.item.local_id, view.attempt.inputs) if view else ("", "")
    context.add_change(Flag(context.user_id, kind, context.now, text, item_id, inputs, journal))
