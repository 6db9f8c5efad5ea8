"""A class's control panel, and replacing its link."""

from msgspec.structs import replace

from dialogs.actions.class_admin import ConfirmLinkReplacement, ManageClass, ReplaceLink
from dialogs.classes.commands import ask_for_confirmation, resolve_button, resolve_class
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import reject_action
from dialogs.views import class_settings as views
from dialogs.views.class_notices import ClassNotice

_LINK_SECRET_LENGTH = 12


def show_settings(context: TurnContext, action: ManageClass) -> None:
    if classroom := resolve_class(context, action):
        member_count = len(context.store.list_members(classroom.code))
        message = views.render_settings(classroom, member_count, context.store.bot_username or "")
        context.responses.send(message, mentioned_user_ids=(classroom.teacher_id,))


def request_link_replacement(context: TurnContext, action: ReplaceLink) -> None:
    if classroom := resolve_class(context, action):
        warning = views.render_link_warning(classroom)
        ask_for_confirmation(context, warning, ReplaceLink(classroom.code), classroom.teacher_id)


def replace_link(context: TurnContext, action: ConfirmLinkReplacement) -> None:
    if not (target := resolve_button(context, action)):
        return
    classroom, old_secret = target
    if old_secret != classroom.link_secret:
        reject_action(context, ClassNotice.LINK_ALREADY_REPLACED)
        return
    classroom = replace(classroom, link_secret=context.generate_code(_LINK_SECRET_LENGTH))
    context.add_change(classroom)
    message = views.render_new_link(classroom, context.store.bot_username or "")
    context.responses.send(message, mentioned_user_ids=(classroom.teacher_id,))
