"""Stores teachers' uploaded files, and caches the lessons that are loaded from them."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from sqlite3 import Connection

from msgspec.json import decode

from bot.storage.serialization import to_json
from content import slow_work
from content.files import MemoryFile
from content.lesson import Lesson
from dialogs.turn import DeleteUpload
from dialogs.uploads import SaveUpload, Upload, UploadKind
lazy from content.lesson_files.uploads import LessonSource, load_uploaded_lesson

logger = logging.getLogger(__name__)

# By `Upload.version`, so every connection and thread can share it. None if loading failed.
_lessons_by_version: dict[str, Lesson | None] = {}


def list_uploads(connection: Connection, owner_id: int | None = None) -> list[Upload]:
    """Return the files of `owner_id`, or of everyone, in order of their names."""
    query = "select body from uploads where owner = :owner order by name, kind"
    if owner_id is None:
        query = "select body from uploads order by owner, name, kind"
    return [decode(body, type=Upload) for (body,) in connection.execute(query, {"owner": owner_id})]


def read_upload(
    connection: Connection, owner_id: int, kind: UploadKind, name: str
) -> MemoryFile | None:
    query = (
        "select body ->> 'file_name', content from uploads"
        " where owner = ? and kind = ? and name = ?"
    )
    row = connection.execute(query, (owner_id, kind, name)).fetchone()
    return row and MemoryFile(*row)


def read_all_uploads(connection: Connection, owner_id: int) -> tuple[SaveUpload, ...]:
    query = "select body, content from uploads where owner = ? order by name, kind"
    rows = connection.execute(query, (owner_id,))
    return tuple(SaveUpload(decode(body, type=Upload), content) for body, content in rows)


def read_lesson_source(connection: Connection, upload: Upload) -> LessonSource:
    """Return the stored lesson `upload`, with those of its datasets that exist."""
    read_file = partial(read_upload, connection, upload.owner_id)
    file = read_file(upload.kind, upload.name)
    assert file, "`upload` was listed in this transaction"
    datasets = (read_file(UploadKind.DATASET, name) for name in upload.dataset_names)
    return LessonSource(upload.owner_id, file, tuple(filter(None, datasets)))


def list_live_lessons(connection: Connection, owner_ids: Iterable[int]) -> list[Lesson]:
    """Return the lessons of `owner_ids`, loading any that is not cached.

    If `slow_work.is_deferring` is set, that raises SlowWorkError instead.
    """
    query = f"select version, body from uploads where owner = ? and kind = '{UploadKind.LESSON}'"
    rows = [row for owner_id in sorted(owner_ids) for row in connection.execute(query, (owner_id,))]
    sources = {
        version: read_lesson_source(connection, decode(body, type=Upload))
        for version, body in rows
        if version not in _lessons_by_version
    }
    if sources and slow_work.is_deferring.get():
        raise slow_work.SlowWorkError(partial(cache_lessons, sources))
    cache_lessons(sources)
    return [lesson for version, _ in rows if (lesson := _lessons_by_version.get(version))]


def cache_lessons(sources_by_version: Mapping[str, LessonSource]) -> None:
    """Load the lessons that are not cached. It uses no connection, so any thread may call it."""
    for version, source in sources_by_version.items():
        if version in _lessons_by_version:
            continue
        try:
            _lessons_by_version[version] = load_uploaded_lesson(source)
        except Exception as error:  # one teacher's file must not fail every turn of their classes
            logger.error("cannot load the uploaded lesson %s (%s)", version, type(error).__name__)
            _lessons_by_version[version] = None


def cache_new_lessons(files: Sequence[SaveUpload], stored_files: Sequence[SaveUpload]) -> None:
    """Load the live lessons among `files`, which are about to join or replace `stored_files`."""
    files_by_key = {
        (each.upload.kind, each.upload.name): MemoryFile(each.upload.file_name, each.content)
        for each in (*stored_files, *files)
    }
    for upload in (each.upload for each in files if each.upload.kind is UploadKind.LESSON):
        datasets = tuple(files_by_key[UploadKind.DATASET, name] for name in upload.dataset_names)
        file = files_by_key[upload.kind, upload.name]
        cache_lessons({upload.version: LessonSource(upload.owner_id, file, datasets)})


def evict_unstored_lessons(connection: Connection, files: Iterable[SaveUpload]) -> None:
    for upload in (each.upload for each in files):
        if upload.version not in (
            each.version for each in list_uploads(connection, upload.owner_id)
        ):
            _lessons_by_version.pop(upload.version, None)


def save_upload(connection: Connection, change: SaveUpload) -> None:
    upload = change.upload
    key = (upload.owner_id, upload.kind, upload.name)
    _delete_rows(connection, "owner = ? and kind = ? and name = ?", key, upload.version)
    connection.execute(
        "insert into uploads (owner, kind, name, version, body, content) values (?, ?, ?, ?, ?, ?)",
        (*key, upload.version, to_json(upload), change.content),
    )


def delete_upload(connection: Connection, change: DeleteUpload) -> None:
    key = (change.owner_id, change.kind, change.name)
    _delete_rows(connection, "owner = ? and kind = ? and name = ?", key)


def delete_user_uploads(connection: Connection, owner_id: int) -> None:
    _delete_rows(connection, "owner = ?", (owner_id,))


def _delete_rows(
    connection: Connection, condition: str, values: tuple[object, ...], kept_version: str = ""
) -> None:
    statement = f"delete from uploads where {condition} returning kind, version"
    for kind, version in connection.execute(statement, values).fetchall():
        if kind == UploadKind.LESSON and version != kept_version:
            _lessons_by_version.pop(version, None)
