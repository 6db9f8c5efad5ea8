"""Completing the classes that 0.1.0 stored, which lack learner numbers and exercise lists."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.storage.record_signing import list_replaced_item_ids
from bot.storage.report_queries import ReportReader
from bot.storage.serialization import iter_records
from bot.storage.state_repository import StateRepository
from content.course import Course
from dialogs.classes.roster import number_members
from dialogs.state import Assignment, Classroom, Membership
from dialogs.state.records import ActivityKind
from dialogs.turn import TurnResult

# One learner may stop anywhere, but several rarely stop at the same exercise.
_MIN_FINISHER_COUNT = 2


def upgrade_stored_classes(store: StateRepository, course: Course, now: float) -> None:
    """Save the result of `load_upgraded_class`, so that later edits and deletions leave it.

    Call `sign_records` first.
    """
    reader, replaced_ids = ReportReader(store.connection), list_replaced_item_ids(store)
    with store.transaction():
        for stored in reader.list_classrooms():
            classroom, members = load_upgraded_class(reader, course, stored, now)
            assignments = (_sign_assignment(course, a, replaced_ids) for a in classroom.assignments)
            classroom = replace(classroom, assignments=tuple(assignments))
            if classroom != stored:
                store.apply(TurnResult([classroom, *members]))


def load_upgraded_class(
    reader: ReportReader, course: Course, classroom: Classroom, now: float
) -> tuple[Classroom, list[Membership]]:
    """Return `classroom` with each assignment's exercises, and its members with their numbers."""
    classroom, members = number_members(classroom, reader.list_members(classroom.code))
    assignments = []
    for assignment in classroom.assignments:
        item_ids = assignment.exercise_ids
        if not item_ids and (lesson := course.lessons.get(assignment.lesson_id)):
            item_ids = tuple(item.id for item in lesson.exercises)
            if assignment.late_at <= now:
                item_ids = _infer_assigned_ids(reader, assignment, item_ids, members)
        assignments.append(replace(assignment, exercise_ids=item_ids))
    return replace(classroom, assignments=tuple(assignments)), members


def _sign_assignment(course: Course, assignment: Assignment, replaced_ids: set[str]) -> Assignment:
    """Add any missing signatures. Either problem may have been assigned under `replaced_ids`."""
    if assignment.signatures or assignment.lesson_id not in course.lessons:
        return assignment
    signatures = (
        item.signature
        if (item := course.items.get(item_id)) and item_id not in replaced_ids
        else ""
        for item_id in assignment.exercise_ids
    )
    return replace(assignment, signatures=tuple(signatures))


def _infer_assigned_ids(
    reader: ReportReader,
    assignment: Assignment,
    item_ids: tuple[str, ...],
    members: Sequence[Membership],
) -> tuple[str, ...]:
    """Return `item_ids` without those that were evidently added after the deadline.

    Those are a minority that no member had opened by then, while several had solved all the rest.
    """
    late_at = assignment.late_at
    opened_ids: set[str] = set()
    solved_id_sets = []
    for member in members:
        records = iter_records(reader.connection, member.user_id)
        on_time = [record for record in records if record.timestamp < late_at]
        opened_ids.update(record.item_id for record in on_time)
        if opened_ids.issuperset(item_ids):
            return item_ids
        solved_id_sets.append(
            {each.item_id for each in on_time if each.kind == ActivityKind.SOLVED and each.part}
        )
    earlier_ids = tuple(item_id for item_id in item_ids if item_id in opened_ids)
    finisher_count = sum(solved_ids.issuperset(earlier_ids) for solved_ids in solved_id_sets)
    is_evident = finisher_count >= _MIN_FINISHER_COUNT and 2 * len(earlier_ids) > len(item_ids)
    return earlier_ids if is_evident else item_ids
