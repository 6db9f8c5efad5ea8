"""Retention periods, and the deletion of rows that are older."""

from sqlite3 import Connection

from dialogs.state import journal

SECONDS_PER_DAY = 86_400
UPDATE_ID_RETENTION_SECONDS = 2 * SECONDS_PER_DAY  # Telegram redelivers for up to one day
OUTBOX_RETENTION_SECONDS = 7 * SECONDS_PER_DAY  # applied when the outbox is loaded at startup
ROUND_RETENTION_SECONDS = 28 * SECONDS_PER_DAY
GROUP_SEND_RETENTION_SECONDS = 120

# Each statement deletes a bounded number of rows, so that pruning never delays a turn.
_BATCH_SIZE = 500
_EXPIRED_ROUNDS = (
    f"select code from rounds where revealed_at < :now - {ROUND_RETENTION_SECONDS} limit 5"
)
_PRUNE_STATEMENTS = (
    f"delete from seen where id in (select id from seen order by id limit {_BATCH_SIZE})"
    f" and at < :now - {UPDATE_ID_RETENTION_SECONDS}",
    "delete from sent where rowid in"
    f" (select rowid from sent where at < :now - {ROUND_RETENTION_SECONDS} limit {_BATCH_SIZE})",
    "delete from flags where id in"
    f" (select id from flags where at < :now - {journal.RETENTION_SECONDS} limit {_BATCH_SIZE})",
    f"delete from group_sends where at < :now - {GROUP_SEND_RETENTION_SECONDS}",
    f"delete from ballots where round in ({_EXPIRED_ROUNDS})",
    f"delete from rounds where code in ({_EXPIRED_ROUNDS})",
)


def prune_expired_rows(connection: Connection, now: float) -> int:
    """Delete one batch of expired rows and return their number. Repeat until it returns 0."""
    return sum(
        connection.execute(statement, {"now": now}).rowcount for statement in _PRUNE_STATEMENTS
    )


def prune_journals(connection: Connection, now: float, after_rowid: int) -> int:
    """Remove expired journals from one batch of chats. Return the next call's `after_rowid`.

    An index of their ages would slow every turn, so successive calls cycle through the table.
    """
    query = f"select rowid from rooms where rowid > ? order by rowid limit {_BATCH_SIZE}"
    rowids = [rowid for (rowid,) in connection.execute(query, (after_rowid,))]
    if not rowids:
        return 0
    connection.execute(
        "update rooms set body = json_remove(body, '$.journal')"
        " where rowid between ? and ? and body ->> '$.journal.started_at' < ?",
        (rowids[0], rowids[-1], now - journal.RETENTION_SECONDS),
    )
    return rowids[-1] if len(rowids) == _BATCH_SIZE else 0
