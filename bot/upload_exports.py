"""The starter lesson and a teacher's own uploads, as documents."""

import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from bot.authoring.scaffold import SAMPLE_DIRECTORY
from bot.export_messages import DocumentPart, ExportMessage, TextPart
from bot.storage.connection import open_read_only
from bot.storage.uploads import read_all_uploads, read_upload
from dialogs.responses import UploadExport
from dialogs.uploads import UploadKind, get_upload_kind


def build_starter_messages() -> list[ExportMessage]:
    return [
        DocumentPart(
            path.name,
            path.read_bytes(),
            "A lesson to start from. Edit it in a plain text editor, and send it back to me."
            if get_upload_kind(path.name) is UploadKind.LESSON
            else "The dataset of its second exercise. Send it too, if you keep that exercise.",
        )
        for path in sorted(SAMPLE_DIRECTORY.iterdir())
    ]


def build_upload_message(database_path: Path, request: UploadExport) -> ExportMessage:
    with open_read_only(database_path) as db:
        file = read_upload(db.conn, request.owner_id, request.kind, request.name)
    return DocumentPart(*file) if file else TextPart("That file has been deleted.")


def build_upload_archive(database_path: Path, owner_id: int) -> list[ExportMessage]:
    """Return one ZIP file of everything that `owner_id` has uploaded, or nothing."""
    with open_read_only(database_path) as db:
        files = read_all_uploads(db.conn, owner_id)
    if not files:
        return []
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for file in files:
            upload = file.upload
            # Two lessons may have come from files of one name.
            name = upload.file_name if upload.kind is UploadKind.DATASET else f"{upload.name}.toml"
            is_waiting = upload.kind is UploadKind.WAITING_LESSON
            archive.writestr(f"waiting/{name}" if is_waiting else name, file.content)
    return [DocumentPart("bayes-tutor-uploads.zip", buffer.getvalue(), "The files that you sent.")]
