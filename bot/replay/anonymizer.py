"""Replaces the names, ids and class codes in a user's history with fixed ones."""

import re
from zlib import crc32

import msgspec
from msgspec.structs import replace

from bot.replay.interpreter import FIRST_GROUP_ID, FIRST_USER_ID
from bot.storage.attempt_history import AttemptHistory
from content.scoped_ids import build_scoped_id
from dialogs.events import ChatKey
from dialogs.state import ChatState, Classroom, Membership, Progress, Reminder
from dialogs.state.classes import CLASS_CODE_LENGTH, CoTeacher
from dialogs.state.records import ActivityRecord
from dialogs.turn import Change
from dialogs.uploads import SaveUpload

LEARNER_NAME = "Learner"
_TEACHER_NAME = "Teacher"
_WORD = re.compile(r"[a-z0-9_-]+")


class Anonymizer:
    """The learner gets the first id of a transcript, and their teachers get the next ones."""

    def __init__(self, history: AttemptHistory) -> None:
        self._history = history
        self._user_ids = {history.user_id: FIRST_USER_ID}
        # Class codes, and the ids that are hashes of a class code or of a teacher's id.
        self._replacements: dict[str, str] = {}
        for lesson in history.uploaded_lessons:
            owner_id = self._get_user_id(lesson.owner_id)
            self._replacements[lesson.id] = build_scoped_id(owner_id, lesson.local_id)
            for item in (*lesson.exercises, *lesson.practice):
                scoped_id = build_scoped_id(owner_id, lesson.local_id, item.local_id)
                self._replacements[item.id] = scoped_id
        for classroom in history.joined_classes:
            renamed = replace(classroom, code=self._get_class_code(classroom.code))
            for assignment in (*classroom.assignments, *classroom.exams):
                key = renamed.compute_assignment_key(self._replace_in_struct(assignment))
                self._replacements[classroom.compute_assignment_key(assignment)] = key

    def replace_ids(self, text: str) -> str:
        if not self._replacements:
            return text
        return _WORD.sub(lambda word: self._replacements.get(word[0], word[0]), text)

    def convert_state(self, state: ChatState) -> ChatState:
        for left in state.left_assignments:
            self._get_class_code(left.class_code)
        return self._replace_in_struct(replace(state, chat_key=ChatKey(FIRST_USER_ID)))

    def convert_progress(self, progress: Progress) -> Progress:
        return self._replace_in_struct(replace(progress, owner_id=FIRST_USER_ID))

    def convert_record(self, record: ActivityRecord) -> ActivityRecord:
        chat_id = FIRST_USER_ID if record.chat_id == record.user_id else FIRST_GROUP_ID
        return self._replace_in_struct(replace(record, chat_id=chat_id, user_id=FIRST_USER_ID))

    def list_time_zone_rows(self) -> list[Change]:
        reminder = self._history.reminder
        return [Reminder(FIRST_USER_ID, time_zone=reminder.time_zone)] if reminder else []

    def list_class_rows(self) -> list[Change]:
        rows: list[Change] = []
        for number, classroom in enumerate(self._history.joined_classes, start=1):
            code = self._get_class_code(classroom.code)
            owner_id, *co_teacher_ids = map(self._get_user_id, classroom.teacher_ids)
            renamed = Classroom(
                code,
                owner_id,
                _TEACHER_NAME,
                f"Class {number}",
                assignments=classroom.assignments,
                exams=classroom.exams,
                co_teachers=tuple(CoTeacher(each, _TEACHER_NAME, each) for each in co_teacher_ids),
            )
            rows += [
                self._replace_in_struct(renamed),
                Membership(code, FIRST_USER_ID, LEARNER_NAME),
            ]
        return rows

    def convert_upload(self, file: SaveUpload) -> SaveUpload:
        owner_id = self._get_user_id(file.upload.owner_id)
        version = f"{owner_id}-{crc32(file.upload.version.encode()):x}"  # it keys a shared cache
        return replace(file, upload=replace(file.upload, owner_id=owner_id, version=version))

    def _get_user_id(self, user_id: int) -> int:
        return self._user_ids.setdefault(user_id, FIRST_USER_ID + len(self._user_ids))

    def _get_class_code(self, code: str) -> str:
        new_code = f"class{len(self._replacements)}".ljust(CLASS_CODE_LENGTH, "x")
        return self._replacements.setdefault(code, new_code)

    def _replace_in_struct[T](self, value: T) -> T:
        text = self.replace_ids(msgspec.json.encode(value).decode())
        return msgspec.json.decode(text, type=type(value))
