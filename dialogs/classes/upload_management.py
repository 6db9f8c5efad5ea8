"""/uploads: listing, downloading and deleting a teacher's files."""

from collections.abc import Sequence

from msgspec.structs import replace

from content.files import get_file_key
from dialogs.actions.uploads import ConfirmUploadDeletion, ManageUploads, UploadOperation
from dialogs.classes.upload_intake import find_permission_refusal
from dialogs.context import TurnContext
from dialogs.interaction.interruptions import reject_action
from dialogs.interaction.prompts import expect_argument
from dialogs.messages import Message
from dialogs.responses import StarterExport, UploadExport
from dialogs.state import GroupSettings
from dialogs.turn import DeleteUpload
from dialogs.uploads import Upload, UploadKind
from dialogs.views import uploads as views
from dialogs.views.upload_findings import LIST, render_permission_refusal
from dialogs.views.upload_notices import UploadNotice


def manage_uploads(context: TurnContext, action: ManageUploads) -> None:
    uploads = context.store.list_uploads(context.user_id)
    upload = _find_upload(uploads, action.query)
    if action.operation is UploadOperation.STARTER:
        context.responses.send_export(StarterExport())
    elif action.operation is UploadOperation.UNBIND_GROUPS:
        for settings in _list_bound_groups(context):
            context.add_change(replace(settings, class_code=""))
        context.responses.send_notice(UploadNotice.GROUPS_UNBOUND)
    elif not upload:
        preamble = UploadNotice.UNKNOWN_FILE if action.query else ""
        context.responses.send(build_upload_list(context).with_preamble(preamble))
    elif action.operation is UploadOperation.DOWNLOAD:
        context.responses.send_export(UploadExport(upload.owner_id, upload.kind, upload.name))
    elif action.operation is UploadOperation.SHOW:
        context.responses.send(views.render_upload(upload, uploads, context.course))
    elif _require_unused(context, upload, uploads):
        context.responses.send(views.render_deletion_warning(upload))
        expect_argument(context, ConfirmUploadDeletion, upload.version)


def confirm_deletion(context: TurnContext, action: ConfirmUploadDeletion) -> None:
    uploads = context.store.list_uploads(context.user_id)
    if not (upload := next((each for each in uploads if each.version == action.version), None)):
        reject_action(context, UploadNotice.UNKNOWN_FILE)
    elif _require_unused(context, upload, uploads):
        context.add_change(DeleteUpload(upload.owner_id, upload.kind, upload.name))
        context.responses.send_notice(UploadNotice.DELETED, [[LIST]])


def build_upload_list(context: TurnContext, page_index: int = 0) -> Message:
    uploads = context.store.list_uploads(context.user_id)
    if not uploads and (refusal := find_permission_refusal(context.store, context.user_id)):
        return render_permission_refusal(refusal, context.user_id)
    return views.render_upload_list(uploads, len(_list_bound_groups(context)), page_index)


def _list_bound_groups(context: TurnContext) -> list[GroupSettings]:
    taught = context.store.list_taught_classes(context.user_id)
    return [
        each for classroom in taught for each in context.store.list_bound_groups(classroom.code)
    ]


def _find_upload(uploads: Sequence[Upload], query: str) -> Upload | None:
    key = get_file_key(query)
    matches = (
        each for each in uploads if key in (each.version, each.name, get_file_key(each.file_name))
    )
    return next(matches, None)


def _require_unused(context: TurnContext, upload: Upload, uploads: Sequence[Upload]) -> bool:
    """Return whether no live lesson needs `upload`. Otherwise say which do."""
    lessons = [
        each
        for each in uploads
        if each.kind is UploadKind.LESSON and upload.name in each.dataset_names
    ]
    if lessons:
        context.responses.codes.append(UploadNotice.DATASET_IN_USE)
        context.responses.send(views.render_dataset_in_use(lessons))
    return not lessons
