"""The files that teachers upload, their limits, and the result of checking one."""

from enum import StrEnum, auto

from msgspec import Struct

from content.files import LESSON_SUFFIXES

BYTES_PER_MEGABYTE = 1_000_000
MAX_LESSON_BYTES = 200_000
MAX_DATASET_BYTES = 5 * BYTES_PER_MEGABYTE
# For each teacher.
MAX_FILE_COUNT = 40
MAX_TEACHER_BYTES = 20 * BYTES_PER_MEGABYTE


class UploadKind(StrEnum):
    """What a stored file is. The values are stored, and are in callback data."""

    LESSON = "lesson"
    WAITING_LESSON = "waiting"  # not live, until the datasets that it names are uploaded
    DATASET = "dataset"


class Upload(Struct, frozen=True, omit_defaults=True):
    """Describes a stored file. Its owner, kind and name identify it."""

    owner_id: int
    kind: UploadKind
    name: str  # a lesson's id as its author wrote it, or a dataset's `get_file_key`
    file_name: str
    size: int  # in bytes
    version: str  # a hash of everything that the file is loaded from
    uploaded_at: float = 0

    # Of a lesson.
    title: str = ""
    exercise_ids: tuple[str, ...] = ()  # as its author wrote them
    practice_ids: tuple[str, ...] = ()
    dataset_names: tuple[str, ...] = ()


class SaveUpload(Struct, frozen=True):
    """Store a file, replacing the one with the same owner, kind and name."""

    upload: Upload
    content: bytes


class UploadPolicy(Struct, frozen=True):
    """The operator's limits on uploads."""

    uploader_ids: frozenset[int] | None = None  # None allows everyone who teaches a class
    max_total_bytes: int = 500 * BYTES_PER_MEGABYTE  # of all teachers' files


class CheckFailure(StrEnum):
    """Why a file has no findings."""

    DOWNLOAD_FAILED = auto()
    TOO_LARGE = auto()
    BUSY = auto()
    TIMEOUT = auto()
    OUT_OF_MEMORY = auto()
    CRASHED = auto()


class LessonFindings(Struct, frozen=True):
    """What the check found in one lesson. All text is plain."""

    file_name: str
    errors: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()  # each exercise's answer, and what its dataset counts
    missing_files: tuple[str, ...] = ()
    upload: Upload | None = None  # set unless there is an error
    signatures: frozendict[str, str] = frozendict()  # by exercise id, if it can be live


class UploadCheck(Struct, frozen=True):
    """The result of checking one file, and each lesson that it affects."""

    failure: CheckFailure | None = None
    errors: tuple[str, ...] = ()  # of a dataset by itself
    lessons: tuple[LessonFindings, ...] = ()
    files: tuple[SaveUpload, ...] = ()  # empty if the file is refused
    superseded_names: tuple[str, ...] = ()  # any lesson that waits under one of these is obsolete


def get_upload_kind(file_name: str) -> UploadKind | None:
    """Return what a document with this name is, or None if it cannot be uploaded."""
    if file_name.lower().endswith(LESSON_SUFFIXES):
        return UploadKind.LESSON
    return UploadKind.DATASET if file_name.lower().endswith(".csv") else None


def get_max_size(file_name: str) -> int:
    is_lesson = get_upload_kind(file_name) is UploadKind.LESSON
    return MAX_LESSON_BYTES if is_lesson else MAX_DATASET_BYTES
