"""A lesson or a dataset that a teacher sends as a document.

It takes two turns. The first refuses it, or says that it is being checked. `bot` then downloads
and checks it, and the second turn stores it and reports the findings.
"""

from collections.abc import Sequence

from content.course import Course
from content.item import Item
from content.problem_signatures import is_same_problem
from content.scoped_ids import build_scoped_id
from dialogs.context import TurnContext
from dialogs.events import AttachmentMessage, Document, UploadChecked
from dialogs.interaction.interruptions import send_with_resume_keyboard
from dialogs.turn import DeleteUpload, StateReader
from dialogs.uploads import (
    MAX_FILE_COUNT,
    MAX_TEACHER_BYTES,
    CheckFailure,
    LessonFindings,
    Upload,
    UploadKind,
    get_max_size,
    get_upload_kind,
)
from dialogs.views import upload_findings as views
from dialogs.views.help import render_unsupported_attachment
from dialogs.views.upload_notices import UploadNotice


def find_permission_refusal(store: StateReader, user_id: int) -> UploadNotice | None:
    uploader_ids = store.upload_policy.uploader_ids
    if uploader_ids is not None and user_id not in uploader_ids:
        return UploadNotice.NOT_PERMITTED if uploader_ids else UploadNotice.TURNED_OFF
    return None if store.list_taught_classes(user_id) else UploadNotice.NO_CLASS


def is_checkable(store: StateReader, user_id: int, document: Document) -> bool:
    """Return whether `document` may be downloaded and checked."""
    return (
        get_upload_kind(document.name) is not None
        and document.size <= get_max_size(document.name)
        and find_permission_refusal(store, user_id) is None
    )


def handle_attachment(context: TurnContext, event: AttachmentMessage) -> None:
    document, user_id = event.document, context.user_id
    refusal = find_permission_refusal(context.store, user_id) if document else None
    if not document or (refusal and not get_upload_kind(document.name)):
        send_with_resume_keyboard(context, render_unsupported_attachment(event.attachment_type))
    elif is_checkable(context.store, user_id, document):
        context.responses.codes.append(UploadNotice.CHECKING)
        context.responses.send(views.render_check_start(document.name))
    elif refusal:
        context.responses.send(views.render_permission_refusal(refusal, user_id))
    elif not get_upload_kind(document.name):
        context.responses.send_notice(UploadNotice.UNKNOWN_FORMAT, [[views.STARTER]])
    else:
        _report_failure(context, document.name, CheckFailure.TOO_LARGE)


def handle_checked_upload(context: TurnContext, event: UploadChecked) -> None:
    check, file_name = event.check, event.file_name
    uploads = [file.upload for file in check.files]
    if check.failure:
        _report_failure(context, file_name, check.failure)
    elif not uploads:
        context.responses.codes.append(UploadNotice.HAS_FAULTS)
        context.responses.send(views.render_rejection(file_name, check))
    elif refusal := _find_quota_refusal(context.store, context.user_id, uploads):
        context.responses.send_notice(refusal, [[views.LIST]])
    else:
        for file in check.files:
            context.add_change(file)
        for name in check.superseded_names:
            context.add_change(DeleteUpload(context.user_id, UploadKind.WAITING_LESSON, name))
        context.responses.codes.append(UploadNotice.SAVED)
        if not check.lessons:
            context.responses.send(views.render_unused_dataset(file_name))
        for findings in check.lessons:
            changed_items = _list_changed_exercises(context.course, findings)
            context.responses.send(views.render_findings(file_name, findings, changed_items))


def _report_failure(context: TurnContext, file_name: str, failure: CheckFailure) -> None:
    context.responses.codes.append(failure)
    context.responses.send(views.render_failure(file_name, failure))


def _find_quota_refusal(
    store: StateReader, owner_id: int, uploads: Sequence[Upload]
) -> UploadNotice | None:
    old_sizes = {(each.kind, each.name): each.size for each in store.list_uploads(owner_id)}
    sizes = old_sizes | {(each.kind, each.name): each.size for each in uploads}
    # A lesson counts once, even if a new version of it is waiting.
    file_count = len({(kind is UploadKind.DATASET, name) for kind, name in sizes})
    if file_count > MAX_FILE_COUNT or sum(sizes.values()) > MAX_TEACHER_BYTES:
        return UploadNotice.OVER_QUOTA
    growth = sum(sizes.values()) - sum(old_sizes.values())
    if growth > 0 and store.count_upload_bytes() + growth > store.upload_policy.max_total_bytes:
        return UploadNotice.SERVER_FULL
    return None


def _list_changed_exercises(course: Course, findings: LessonFindings) -> list[Item]:
    """Return the live lesson's exercises that the checked one removes, or makes other problems."""
    upload = findings.upload
    if not upload or upload.kind is not UploadKind.LESSON:
        return []
    lesson = course.lessons.get(build_scoped_id(upload.owner_id, upload.name))
    return [
        item
        for item in (lesson.exercises if lesson else ())
        if not is_same_problem(item.signature, findings.signatures.get(item.local_id, ""))
    ]
