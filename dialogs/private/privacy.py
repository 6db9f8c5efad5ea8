"""A user's own data: what is stored, a copy of it, and its deletion."""

from dialogs.actions import account
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import reject_action
from dialogs.interaction.prompts import expect_argument
from dialogs.messages import Message
from dialogs.responses import UserDataExport
from dialogs.turn import DeleteUser
from dialogs.views import buttons
from dialogs.views.notices import Notice
from dialogs.views.privacy import PRIVACY_IN_TERMINAL, PRIVACY_ON_TELEGRAM, render_deletion_warning


def show_privacy(context: TurnContext, _: account.ShowPrivacy) -> None:
    text = PRIVACY_ON_TELEGRAM if context.is_on_telegram else PRIVACY_IN_TERMINAL
    context.responses.send(Message(text))


def export_user_data(context: TurnContext, _: account.ExportUserData) -> None:
    context.responses.send_export(UserDataExport(context.user_id))


def request_deletion(context: TurnContext, _: account.RequestDeletion) -> None:
    taught = context.store.list_taught_classes(context.user_id)
    is_teacher = any(each.teacher_id == context.user_id for each in taught)
    has_uploads = bool(context.store.list_uploads(context.user_id))
    context.responses.send(render_deletion_warning(is_teacher=is_teacher, has_uploads=has_uploads))
    expect_argument(context, account.RequestDeletion)


def cancel_deletion(context: TurnContext, _: account.CancelDeletion) -> None:
    context.responses.send_notice(Notice.DELETION_CANCELLED, [[buttons.CONTINUE]])


def confirm_deletion(context: TurnContext, action: account.ConfirmDeletion) -> None:
    """Delete the user's data, but only while the warning is the latest message."""
    if action.encode() not in (encoded for _, encoded in context.state.offered_buttons):
        reject_action(context, Notice.DELETION_EXPIRED)
        return
    context.add_change(DeleteUser(context.user_id))
    context.responses.send_notice(Notice.DELETED)
    context.chat.discard_changes()  # saving the chat's state would store the user's id again
