"""Checks an uploaded file as `check` would, together with each lesson that depends on it."""

import hashlib
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from bot.authoring.check import list_answer_lines, simulate_lesson
from content.course import Course
from content.datasets.loader import read_dataset_text
from content.errors import ContentError
from content.files import MemoryFile, get_file_key
from content.lesson import Lesson
from content.lesson_files.loader import validate_parsed_lessons
from content.lesson_files.uploads import LessonSource, parse_uploaded_lesson
from content.validation.diagnostics import Diagnostic
from content.validation.lessons import find_duplicate_ids
from dialogs.uploads import (
    LessonFindings,
    SaveUpload,
    Upload,
    UploadCheck,
    UploadKind,
    get_upload_kind,
)

_VERSION_BYTE_COUNT = 12

# Takes the built-in course and a valid lesson, and yields an error if the lesson is too slow.
type SpeedCheck = Callable[[Course, LessonSource], Iterable[Diagnostic]]


class CheckRequest(Struct, frozen=True):
    """A teacher's new file, and the files that they already have."""

    owner_id: int
    file: MemoryFile
    stored_files: tuple[SaveUpload, ...]
    timestamp: float


def check_upload(
    request: CheckRequest, course: Course, check_speed: SpeedCheck | None = None
) -> UploadCheck:
    """Return the findings, and the files to store. `course` holds no uploaded lesson."""
    return _UploadChecker(request, course, check_speed).check()


class _UploadChecker:
    def __init__(
        self, request: CheckRequest, course: Course, check_speed: SpeedCheck | None
    ) -> None:
        self._request = request
        self._course = course
        self._check_speed = check_speed
        self._datasets = {
            each.upload.name: MemoryFile(each.upload.file_name, each.content)
            for each in request.stored_files
            if each.upload.kind is UploadKind.DATASET
        }

    def check(self) -> UploadCheck:
        file = self._request.file
        if get_upload_kind(file.name) is UploadKind.DATASET:
            return self._check_dataset(file)
        findings = self._check_lesson(file, self._request.timestamp)
        files = (SaveUpload(findings.upload, file.content),) if findings.upload else ()
        names = tuple(each.upload.name for each in files if each.upload.kind is UploadKind.LESSON)
        return UploadCheck(lessons=(findings,), files=files, superseded_names=names)

    def _check_dataset(self, file: MemoryFile) -> UploadCheck:
        """Check each lesson that names `file`. Only a live one that would break refuses it."""
        try:
            if not read_dataset_text(file).strip():
                raise ContentError(f"{file.name} is empty. Add the column names and the rows.")
        except ContentError as error:
            return UploadCheck(errors=(str(error),))
        name, now = get_file_key(file.name), self._request.timestamp
        self._datasets[name] = file
        version = self._compute_version(UploadKind.DATASET, [file])
        size = len(file.content)
        dataset = Upload(
            self._request.owner_id, UploadKind.DATASET, name, file.name, size, version, now
        )
        files, lessons, promoted_names = [SaveUpload(dataset, file.content)], [], []
        dependents = [
            each for each in self._request.stored_files if name in each.upload.dataset_names
        ]
        # A waiting lesson goes first: if it passes, it replaces the live one, which may then break.
        for stored in sorted(dependents, key=lambda each: each.upload.kind is UploadKind.LESSON):
            upload, is_live = stored.upload, stored.upload.kind is UploadKind.LESSON
            if upload.name in promoted_names:
                continue
            lesson_file = MemoryFile(upload.file_name, stored.content)
            findings = self._check_lesson(lesson_file, upload.uploaded_at)
            if is_live and findings.errors:
                return UploadCheck(lessons=(findings,))
            lessons.append(findings)
            if findings.upload and findings.upload.kind is UploadKind.LESSON:
                files.append(SaveUpload(findings.upload, stored.content))
                if not is_live:
                    promoted_names.append(upload.name)
        return UploadCheck(None, (), tuple(lessons), tuple(files), tuple(promoted_names))

    def _check_lesson(self, file: MemoryFile, uploaded_at: float) -> LessonFindings:
        owner_id = self._request.owner_id
        diagnostics: list[Diagnostic] = []
        source = LessonSource(owner_id, file, tuple(self._datasets.values()))
        if not (lesson := parse_uploaded_lesson(source, diagnostics)):
            return LessonFindings(file.name, tuple(map(str, diagnostics)))
        items = (*lesson.exercises, *lesson.practice)
        file_names = {item: item.spec.data.file for item in items if item.spec.data}
        dataset_names = sorted(set(map(get_file_key, file_names.values())))
        missing_files = {
            Diagnostic.from_item(item, "data.file", "")[:3]: name
            for item, name in file_names.items()
            if get_file_key(name) not in self._datasets and _is_uploadable_name(name)
        }
        diagnostics += validate_parsed_lessons([lesson], diagnostics)
        diagnostics += find_duplicate_ids([lesson], ())
        diagnostics = [each for each in diagnostics if each[:3] not in missing_files]
        datasets = tuple(self._datasets[each] for each in dataset_names if each in self._datasets)
        if not (missing_files or any(each.is_error for each in diagnostics)):
            diagnostics += self._run_lesson(lesson, source._replace(datasets=datasets))
        if errors := tuple(str(each) for each in diagnostics if each.is_error):
            return LessonFindings(file.name, errors)
        kind = UploadKind.WAITING_LESSON if missing_files else UploadKind.LESSON
        upload = Upload(
            owner_id,
            kind,
            lesson.local_id,
            file.name,
            len(file.content),
            self._compute_version(kind, [file, *datasets]),
            uploaded_at,
            lesson.title,
            tuple(item.local_id for item in lesson.exercises),
            tuple(item.local_id for item in lesson.practice),
            tuple(dataset_names),
        )
        if missing_files:
            names = tuple(dict.fromkeys(missing_files.values()))
            return LessonFindings(file.name, missing_files=names, upload=upload)
        return LessonFindings(
            file.name,
            warnings=tuple(map(str, diagnostics)),
            answers=tuple(list_answer_lines(lesson)),
            upload=upload,
            signatures=frozendict({item.local_id: item.signature for item in lesson.exercises}),
        )

    def _run_lesson(self, lesson: Lesson, source: LessonSource) -> list[Diagnostic]:
        errors = list(simulate_lesson(Course([*self._course.all_lessons, lesson]), lesson))
        if not errors and self._check_speed:
            errors += self._check_speed(self._course, source)
        return errors

    def _compute_version(self, kind: UploadKind, files: Sequence[MemoryFile]) -> str:
        digests = [(file.name, hashlib.blake2b(file.content).hexdigest()) for file in files]
        text = ascii((self._request.owner_id, kind.value, digests))
        return hashlib.blake2b(text.encode(), digest_size=_VERSION_BYTE_COUNT).hexdigest()


def _is_uploadable_name(name: str) -> bool:
    """Return whether a document could have this name. Otherwise, waiting for it is pointless."""
    return get_upload_kind(name.strip()) is UploadKind.DATASET and not {"/", "\\"} & set(name)
