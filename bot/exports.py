"""Builds the files and reports that take too long to build during a turn."""

from functools import lru_cache
from pathlib import Path

from bot.export_messages import DocumentPart, ExportMessage, TextPart
from bot.reports.telegram_report import build_class_report_messages, build_gradebook_messages
from bot.storage.connection import open_read_only
from bot.storage.uploads import list_live_lessons
from bot.storage.user_data import export_user_data
from bot.upload_exports import build_starter_messages, build_upload_archive, build_upload_message
from content.course import Course
from dialogs.html import escape_html
from dialogs.responses import (
    ClassReportExport,
    DatasetExport,
    ExportRequest,
    GradebookExport,
    StarterExport,
    UploadExport,
    UserDataExport,
)
lazy from content.datasets.dataset import Dataset


def build_export(
    request: ExportRequest, course: Course, database_path: Path, now: float
) -> list[ExportMessage]:
    """Return the messages for `request`. It opens its own connection, so any thread may call it."""
    match request:
        case UploadExport():
            return [build_upload_message(database_path, request)]
        case StarterExport():
            return build_starter_messages()
        case DatasetExport(item_id, owner_id):
            if owner_id:
                with open_read_only(database_path) as db:
                    course = Course([*course.all_lessons, *list_live_lessons(db.conn, [owner_id])])
            return [_build_dataset_message(course, item_id)]
        case UserDataExport(user_id):
            content = export_user_data(database_path, user_id)
            return [
                DocumentPart("bayes-tutor-data.json", content, "Everything I keep about you."),
                *build_upload_archive(database_path, user_id),
            ]
        case ClassReportExport(class_code):
            return build_class_report_messages(database_path, course, class_code, now)
        case GradebookExport():
            return build_gradebook_messages(database_path, course, request, now)


def _build_dataset_message(course: Course, item_id: str) -> ExportMessage:
    dataset = course.get_dataset(item_id)
    if dataset is None:
        return TextPart("That exercise no longer has a dataset.")
    filename = Path(dataset.name).name.removesuffix(".csv") + ".csv"
    caption = f"The data for {escape_html(course.items[item_id].local_id)}."
    if dataset.synthetic:
        caption += " These rows are synthetic: they describe nobody."
    if dataset.weight_column:
        caption += (
            f" Column “{escape_html(dataset.weight_column[:60])}” counts the cases in each row."
        )
    return DocumentPart(filename, _encode_dataset(dataset), caption)


# Keyed by the dataset and not by its file, which exercises can share with different columns.
@lru_cache(maxsize=2)
def _encode_dataset(dataset: Dataset) -> bytes:
    return dataset.to_csv()
