"""Reads the stored state that the dialog layer requests during a turn."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from sqlite3 import Connection

from msgspec.json import decode

from bot.storage import uploads
from bot.storage.serialization import RECORD_JSON, iter_records, to_json
from content.lesson import Lesson
from dialogs.events import ChatKey
from dialogs.state import (
    ChatState,
    Classroom,
    GroupSettings,
    Membership,
    Progress,
    Reminder,
    Round,
    RoundSubmission,
    Score,
)
from dialogs.state.records import ActivityRecord
from dialogs.uploads import Upload, UploadPolicy


class SqliteStateReader:
    """Implements `dialogs.turn.StateReader` on a writable or read-only connection."""

    def __init__(self, connection: Connection, bot_username: str | None = None) -> None:
        self.connection = connection
        self.bot_username = bot_username
        self.upload_policy = UploadPolicy()

    def get_chat_state(self, chat_key: ChatKey) -> ChatState | None:
        return self._load_one(
            ChatState, "select body from rooms where chat = ? and topic = ?", *chat_key
        )

    def get_progress(self, owner_id: int) -> Progress | None:
        return self._load_one(Progress, "select body from progress where owner = ?", owner_id)

    def iter_records(self, owner_id: int) -> Iterator[ActivityRecord]:
        return iter_records(self.connection, owner_id)

    def list_recent_records(self, user_id: int, limit: int) -> Sequence[ActivityRecord]:
        query = f"select {RECORD_JSON} from records where user_id = ? order by id desc limit ?"
        return self._load_all(ActivityRecord, query, user_id, limit)

    def list_item_records(self, user_id: int, item_id: str) -> Sequence[ActivityRecord]:
        query = f"select {RECORD_JSON} from records where user_id = ? and exercise = ? order by id"
        return self._load_all(ActivityRecord, query, user_id, item_id)

    def list_viewed_solutions(self, user_id: int, item_id: str, inputs: str) -> Sequence[str]:
        query = (
            "select problem from records"
            " where kind = 'solution' and user_id = ? and exercise = ? and inputs = ?"
        )
        return [row[0] for row in self.connection.execute(query, (user_id, item_id, inputs))]

    def get_round(self, code: str) -> Round | None:
        return self._load_one(Round, "select body from rounds where code = ?", code)

    def list_open_rounds(self, user_id: int) -> Sequence[Round]:
        query = (
            "select body from rounds where revealed_at is null and chat in ("
            " select chat from scores where user = ?"
            " union select chat from rounds where starter = ?"
            " union select chat from ballots join rounds on code = round where user = ?)"
        )
        return self._load_all(Round, query, user_id, user_id, user_id)

    def get_submission(self, code: str, user_id: int) -> RoundSubmission | None:
        query = "select body from ballots where round = ? and user = ?"
        return self._load_one(RoundSubmission, query, code, user_id)

    def list_submissions(self, code: str) -> Sequence[RoundSubmission]:
        return self._load_all(
            RoundSubmission, "select body from ballots where round = ? order by rowid", code
        )

    def get_group_settings(self, chat_id: int) -> GroupSettings | None:
        return self._load_one(GroupSettings, "select body from groups where chat = ?", chat_id)

    def get_score(self, chat_id: int, user_id: int) -> Score | None:
        return self._load_one(
            Score, "select body from scores where chat = ? and user = ?", chat_id, user_id
        )

    def list_top_scores(self, chat_id: int, limit: int) -> Sequence[Score]:
        query = (
            "select body from scores where chat = ? and points > 0"
            " order by points desc, rowid limit ?"
        )
        return self._load_all(Score, query, chat_id, limit)

    def get_classroom(self, code: str) -> Classroom | None:
        return self._load_one(Classroom, "select body from classrooms where code = ?", code)

    def list_taught_classes(self, teacher_id: int) -> Sequence[Classroom]:
        if not (codes := self._co_taught_codes.get(teacher_id)):
            query = "select body from classrooms where teacher = ? order by rowid"
            return self._load_all(Classroom, query, teacher_id)
        query = (
            "select body from classrooms"
            " where teacher = ? or code in (select value from json_each(?)) order by rowid"
        )
        classrooms = self._load_all(Classroom, query, teacher_id, to_json(codes))
        return [each for each in classrooms if teacher_id in each.teacher_ids]

    def list_joined_classes(self, user_id: int) -> Sequence[Classroom]:
        query = (
            "select classrooms.body from memberships join classrooms on code = classroom"
            " where user = ? order by memberships.rowid"
        )
        return self._load_all(Classroom, query, user_id)

    def list_members(self, code: str) -> Sequence[Membership]:
        query = "select body from memberships where classroom = ? order by rowid"
        return self._load_all(Membership, query, code)

    def get_membership(self, code: str, user_id: int) -> Membership | None:
        query = "select body from memberships where classroom = ? and user = ?"
        return self._load_one(Membership, query, code, user_id)

    def may_be_in_class(self, user_id: int) -> bool:
        return user_id in self._class_user_ids

    def get_reminder(self, user_id: int) -> Reminder | None:
        return self._load_one(Reminder, "select body from reminders where user = ?", user_id)

    def list_bound_groups(self, class_code: str) -> Sequence[GroupSettings]:
        query = "select body from groups where body ->> 'class_code' = ?"
        return self._load_all(GroupSettings, query, class_code)

    def count_upload_bytes(self) -> int:
        query = "select total(length(content)) from uploads"
        return int(self.connection.execute(query).fetchone()[0])

    def has_uploads(self) -> bool:
        return bool(self._uploader_ids)

    def may_see_uploads(self, user_id: int) -> bool:
        uploader_ids = self._uploader_ids
        return bool(uploader_ids) and (user_id in uploader_ids or user_id in self._class_user_ids)

    def list_uploads(self, owner_id: int) -> Sequence[Upload]:
        return uploads.list_uploads(self.connection, owner_id)

    def list_uploaded_lessons(self, owner_ids: Iterable[int]) -> Sequence[Lesson]:
        return uploads.list_live_lessons(
            self.connection, self._uploader_ids.intersection(owner_ids)
        )

    # These sets only grow, so a rollback cannot make them wrong: an extra id costs a query.

    @cached_property
    def _uploader_ids(self) -> set[int]:
        return {row[0] for row in self.connection.execute("select distinct owner from uploads")}

    @cached_property
    def _class_user_ids(self) -> set[int]:
        classrooms = self._load_all(Classroom, "select body from classrooms")
        member_ids = {row[0] for row in self.connection.execute("select user from memberships")}
        return member_ids.union(*(each.teacher_ids for each in classrooms))

    @cached_property
    def _co_taught_codes(self) -> defaultdict[int, set[str]]:
        query = "select value ->> 'user', code from classrooms, json_each(body, '$.co_teachers')"
        codes_by_user_id = defaultdict(set)
        for user_id, code in self.connection.execute(query):
            codes_by_user_id[user_id].add(code)
        return codes_by_user_id

    def _load_one[T](self, row_type: type[T], query: str, *values: object) -> T | None:
        row = self.connection.execute(query, values).fetchone()
        return None if row is None else decode(row[0], type=row_type)

    def _load_all[T](self, row_type: type[T], query: str, *values: object) -> list[T]:
        return [decode(body, type=row_type) for (body,) in self.connection.execute(query, values)]
