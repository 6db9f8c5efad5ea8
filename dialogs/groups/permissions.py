"""Who may control a group's rounds and settings."""

from dialogs.context import TurnContext
from dialogs.groups.notices import send_throttled_notice
from dialogs.html import join_sentences
from dialogs.messages import Message
from dialogs.views.groups import ADMIN_CHECK_FAILED
from dialogs.views.notices import BaseNotice


def get_starter_id(context: TurnContext) -> int:
    """Return the sender's id, or 0 for an anonymous sender, whose id many users share."""
    return 0 if context.event.sender.is_anonymous else context.user_id


def require_admin(
    context: TurnContext, refusal: BaseNotice, *, starter_id: int | None = None, detail: str = ""
) -> bool:
    """Return whether the sender is an admin or is `starter_id`. If not, send `refusal`."""
    sender = context.event.sender
    if sender.is_admin or (sender.id == starter_id and not sender.is_anonymous):
        return True
    context.responses.codes.append(refusal)
    text = join_sentences(refusal, detail, ADMIN_CHECK_FAILED if sender.is_admin is None else "")
    send_throttled_notice(context, Message(text))
    return False
