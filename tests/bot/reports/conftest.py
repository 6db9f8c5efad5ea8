import csv
import io

import pytest

from bot.reports.csv_report import build_csv
from bot.reports.model import load_class_report
from bot.reports.telegram_report import build_class_report_messages
from bot.storage.report_queries import open_report_reader
from dialogs.state import Assignment, Classroom, Membership
from dialogs.state.records import ActivityRecord
from tests.support.rows import save_changes

START_TIME = 1_803_891_600.0  # 1 March 2027, 09:00 UTC
CLASS_CODE = "code"
TEACHER_ID = 1


class ReportHarness:
    """Writes classes and activity records directly to the database, and builds their reports."""

    def __init__(self, store, course):
        self.store = store
        self.course = course
        self.database_path = store.path
        self.now = START_TIME

    def save(self, *changes):
        save_changes(self.store, *changes)

    def create_class(self, *lesson_ids, code=CLASS_CODE, name="Stats", due_date=None, **user_ids):
        """Create a class with `lesson_ids` assigned, and a member for each name=user_id."""
        fields = {"due_date": due_date} if due_date else {}
        assignments = tuple(Assignment(lesson_id, **fields) for lesson_id in lesson_ids)
        self.save(Classroom(code, TEACHER_ID, "Teacher", name, assignments))
        self.add_members({user_id: name for name, user_id in user_ids.items()}, code)

    def add_members(self, names_by_user_id, code=CLASS_CODE):
        self.save(*(Membership(code, user_id, name) for user_id, name in names_by_user_id.items()))

    def build_record(self, user_id, kind, item_id, chat_id=None, **fields):
        if item := self.course.items.get(item_id):
            fields.setdefault("signature", item.signature)
        return ActivityRecord(self.now, chat_id or user_id, user_id, kind, item_id, **fields)

    def record(self, *arguments, **fields):
        self.save(self.build_record(*arguments, **fields))

    def record_incorrect(self, user_id, item_id, *misconceptions, **fields):
        fields |= {"verdict": "wrong", "misconceptions": misconceptions}
        self.record(user_id, "answer", item_id, **fields)

    def record_solved(self, user_id, *item_ids, part="lesson-id", **fields):
        for item_id in item_ids:
            self.record(user_id, "solved", item_id, part=part, **fields)

    def load_report(self, code=CLASS_CODE):
        with open_report_reader(self.database_path) as reader:
            [classroom] = [each for each in reader.list_classrooms() if each.code == code]
            return load_class_report(reader, self.course, classroom, self.now)

    def build_messages(self):
        return build_class_report_messages(self.database_path, self.course, CLASS_CODE, self.now)

    def read_csv_rows(self):
        """Return the rows of the report's CSV by (learner name, exercise id)."""
        text = build_csv([self.load_report()]).decode("utf-8-sig")
        rows = csv.DictReader(io.StringIO(text, newline=""))
        return {(row["Learner"], row["Exercise id"]): row for row in rows}


@pytest.fixture
def harness(store, course):
    return ReportHarness(store, course)
