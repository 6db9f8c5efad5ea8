"""/useclass, which lets a group see the lessons that a class's teachers uploaded.

It is here because it needs both `groups` and `classes`, which do not import each other.
"""

from msgspec.structs import replace

from dialogs.actions.uploads import BindGroup
from dialogs.classes.lookup import find_classes
from dialogs.context import TurnContext
from dialogs.groups.lookup import load_settings
from dialogs.groups.notices import send_throttled_notice
from dialogs.groups.permissions import get_starter_id, require_admin
from dialogs.messages import Message
from dialogs.views.upload_notices import UploadNotice
from dialogs.views.uploads import render_group_binding

_UNBIND_WORD = "off"


def bind_group(context: TurnContext, action: BindGroup) -> None:
    if not require_admin(context, UploadNotice.BINDING_IS_ADMIN_ONLY):
        return
    settings = load_settings(context)
    if action.query.casefold() == _UNBIND_WORD:
        context.add_change(replace(settings, class_code=""))
        context.responses.send_notice(UploadNotice.GROUP_UNBOUND)
        return
    teacher_id = get_starter_id(context)
    taught = context.store.list_taught_classes(teacher_id)
    matches = find_classes(taught, action.query)
    if len(matches) == 1:
        context.add_change(replace(settings, class_code=matches[0].code, binder_id=teacher_id))
        message = render_group_binding(matches[0])
        context.responses.send(message, mentioned_user_ids=(matches[0].teacher_id,))
    else:
        notice = UploadNotice.NAME_THE_CLASS if taught else UploadNotice.BINDING_IS_TEACHER_ONLY
        send_throttled_notice(context, Message(notice))
