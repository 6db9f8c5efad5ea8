"""A teacher's list of uploaded files, and the page of each."""

from collections.abc import Sequence

from content.course import Course
from content.scoped_ids import build_scoped_id
from dialogs.actions.menus import Menu
from dialogs.actions.uploads import ConfirmUploadDeletion, ManageUploads, UploadOperation
from dialogs.html import (
    format_bold,
    format_code,
    format_count,
    format_list,
    join_lines,
    join_paragraphs,
    truncate_text,
)
from dialogs.messages import ButtonSpec, Message
from dialogs.state import Classroom
from dialogs.uploads import MAX_FILE_COUNT, MAX_TEACHER_BYTES, Upload, UploadKind
from dialogs.views.pagination import select_page
from dialogs.views.upload_findings import LIST, STARTER, build_lesson_buttons, format_size
from dialogs.views.upload_notices import UploadNotice

_FILES_PER_PAGE = 8
_MAX_LABEL_LENGTH = 28
_INTRODUCTION = (
    "Send me a lesson as a .toml file, and any dataset as a .csv file. I check it, and only "
    "your classes see it. To replace a lesson, send one with the same id."
)


def render_upload_list(uploads: Sequence[Upload], group_count: int, page_index: int) -> Message:
    if not uploads:
        return Message(_INTRODUCTION, [[STARTER]])
    page = select_page(uploads, Menu.UPLOADS, page_index, _FILES_PER_PAGE)
    usage = (
        f"{len(uploads)} of {MAX_FILE_COUNT} files, "
        f"{format_size(sum(each.size for each in uploads))} of {format_size(MAX_TEACHER_BYTES)}."
    )
    rows = [
        [ButtonSpec(_format_label(each), ManageUploads(query=each.version), is_persistent=True)]
        for each in page.entries
    ]
    rows += [page.navigation_row, [STARTER]]
    if group_count:
        usage += f" Shared with {format_count(group_count, 'group')}."
        action = ManageUploads(UploadOperation.UNBIND_GROUPS)
        rows.append([ButtonSpec("Stop sharing with groups", action)])
    heading = f"{format_bold('Your files')} {page.position}".strip()
    return Message(join_paragraphs(join_lines([heading, usage]), _INTRODUCTION), rows)


def render_upload(upload: Upload, uploads: Sequence[Upload], course: Course) -> Message:
    rows, status = [], ""
    if upload.kind is UploadKind.DATASET:
        names = [each.name for each in uploads if upload.name in each.dataset_names]
        status = f"Used by {format_list(sorted(set(names)))}." if names else "No lesson uses it."
    elif upload.kind is UploadKind.WAITING_LESSON:
        names = [format_code(name) for name in upload.dataset_names]
        status = f"It is not live until it passes its check with {format_list(names)}."
    elif build_scoped_id(upload.owner_id, upload.name) in (each.id for each in course.all_lessons):
        status = f"{format_bold(upload.title)} ({upload.name}) is live."
        rows.append(build_lesson_buttons(upload))
    else:
        status = "It no longer loads. Download it, and send it again to see why."
    rows.append(
        [
            ButtonSpec("Download", ManageUploads(UploadOperation.DOWNLOAD, upload.version), True),
            ButtonSpec("Delete", ManageUploads(UploadOperation.DELETE, upload.version), True),
        ]
    )
    heading = f"{format_code(upload.file_name)}, {format_size(upload.size)}"
    return Message(join_lines([heading, status]), rows)


def render_deletion_warning(upload: Upload) -> Message:
    text = f"Delete {format_code(upload.file_name)}?"
    if upload.kind is UploadKind.LESSON:
        text += (
            " Your classes will lose the lesson, and reports will leave it out. "
            "Sending it again restores everyone's grades."
        )
    confirm = ButtonSpec("Delete it", ConfirmUploadDeletion(upload.version))
    return Message(text, [[confirm, LIST._replace(label="Keep it")]])


def render_dataset_in_use(lessons: Sequence[Upload]) -> Message:
    names = format_list([format_code(each.file_name) for each in lessons])
    return Message(f"{UploadNotice.DATASET_IN_USE} {names}.", [[LIST]])


def render_group_binding(classroom: Classroom) -> Message:
    return Message(
        f"Everyone here can now see the lessons of {format_bold(classroom.name)}: try /lesson. "
        f"To undo this, send {format_code('/useclass off')}."
    )


def _format_label(upload: Upload) -> str:
    label = truncate_text(upload.file_name, _MAX_LABEL_LENGTH)
    return f"{label} (not live)" if upload.kind is UploadKind.WAITING_LESSON else label
