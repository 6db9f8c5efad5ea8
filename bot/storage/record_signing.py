"""Giving signatures to the records of 0.1.0, so that a later edit to an exercise is noticed.

A record about a problem that was already replaced gets `!` and the signature that it does not have.
It is judged again whenever that exercise changes, so undoing the replacement restores its grade.
"""

from bot.storage.state_repository import StateRepository
from content.course import Course
from content.item import Item
from dialogs.progress.unsigned_records import UnsignedRecord, find_replaced_records

_REPLACED_PREFIX = "!"
# It is the condition of the index `unsigned_records`: "" and the prefix sort before any hash.
_IS_UNSIGNED_SQL = "problem < '0'"


def sign_records(store: StateRepository, course: Course) -> None:
    """Sign the unsigned records of each item in `course`. If there is none, nothing is written."""
    query = f"select distinct exercise, problem from records where {_IS_UNSIGNED_SQL}"
    pending_items = {
        item.id: item
        for item_id, signature in store.connection.execute(query).fetchall()
        if (item := course.items.get(item_id)) and signature != _REPLACED_PREFIX + item.signature
    }
    if pending_items:
        with store.transaction():
            for item in pending_items.values():
                _sign_item_records(store, item)


def list_replaced_item_ids(store: StateRepository) -> set[str]:
    """Return the ids whose problem was replaced before `sign_records` first saw them."""
    query = f"select distinct exercise from records where {_IS_UNSIGNED_SQL} and problem != ''"
    return {item_id for (item_id,) in store.connection.execute(query)}


def _sign_item_records(store: StateRepository, item: Item) -> None:
    rows = store.connection.execute(
        "select id, user_id, chat_id, kind, part, inputs, fresh, key from records"
        f" where {_IS_UNSIGNED_SQL} and exercise = ? order by id",
        (item.id,),
    )
    records = list(map(UnsignedRecord._make, rows))
    replaced_ids = find_replaced_records(item, records)
    marker = _REPLACED_PREFIX + item.signature
    store.connection.executemany(
        "update records set problem = ? where id = ?",
        (
            (marker if each.row_id in replaced_ids else item.signature, each.row_id)
            for each in records
        ),
    )
