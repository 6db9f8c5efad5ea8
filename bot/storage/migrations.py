"""The database schema. Never edit or rename a released migration: add another below it."""

from sqlite_utils import Database, Migrations

migrations = Migrations("bayes-tutor")


@migrations()
def first_format(db: Database) -> None:
    def create_table(name: str, primary_key: str, /, *indexes: str, **columns: type) -> None:
        """Create a table. `primary_key` and each index are column names separated by spaces."""
        keys = primary_key.split()
        table = db.create_table(name, columns, pk=keys[0] if len(keys) == 1 else tuple(keys))
        for index in indexes:
            table.create_index(index.split())

    # Dialog state. `body` is a struct as JSON, and the other columns are its lookup keys.
    # `rooms` holds ChatState, `ballots` RoundSubmission, `groups` GroupSettings and `wakes` Timer.
    create_table("rooms", "chat topic", chat=int, topic=int, body=str)
    create_table("progress", "owner", owner=int, body=str)
    create_table(
        "rounds",
        "code",
        "chat",
        "starter",
        "revealed_at",
        code=str,
        chat=int,
        starter=int,
        revealed_at=float,
        body=str,
    )
    create_table("ballots", "round user", "user", round=str, user=int, body=str)
    create_table("groups", "chat", chat=int, body=str)
    create_table("scores", "chat user", "user", chat=int, user=int, points=int, body=str)
    create_table("classrooms", "code", "teacher", code=str, teacher=int, body=str)
    create_table("memberships", "classroom user", "user", classroom=str, user=int, body=str)
    create_table("reminders", "user", user=int, body=str)
    create_table("wakes", "chat topic key", "at", chat=int, topic=int, key=str, at=float)

    # ActivityRecord. `slips` (misconception ids) and `skills` are JSON arrays.
    create_table(
        "records",
        "id",
        "user_id",
        id=int,
        at=float,
        chat_id=int,
        user_id=int,
        kind=str,
        exercise=str,
        part=str,
        inputs=str,
        key=str,
        text=str,
        verdict=str,
        slips=str,
        skills=str,
        first=bool,
        fresh=bool,
        helped=bool,
        spoiled=bool,
    )
    db.execute(
        "create index solutions_opened on records (user_id, exercise, inputs)"
        " where kind = 'solution'"
    )
    db.execute("create index records_in_groups on records (chat_id) where chat_id < 0")

    # Ids of processed updates, deferred updates, and queued responses.
    create_table("seen", "id", id=int, update_id=int, digest=int, at=float)
    db.table("seen").create_index(["update_id", "digest"], unique=True)
    create_table("inbox", "id", "chat", id=int, chat=int, user=int, body=str)
    create_table("outbox", "id", id=int, chat=int, at=float, body=str)
    # The message id of each message key, and the times of recent sends to groups.
    create_table(
        "sent",
        "chat topic key",
        "chat message",
        "at",
        chat=int,
        topic=int,
        key=str,
        message=int,
        editable=bool,
        at=float,
    )
    create_table("group_sends", "id", id=int, chat=int, at=float)
    # Joined and paused chats, chat migrations, and the pending VACUUM request.
    create_table("chats", "chat", chat=int, state=str)
    create_table("moves", "old", old=int, new=int)
    create_table("chores", "name", name=str, at=float)


@migrations()
def second_format(db: Database) -> None:
    """Add each record's problem signature, and move `first` to the answer that earned it."""
    db.execute("alter table records add column problem text not null default ''")
    db.execute("create index unsigned_records on records (exercise, problem) where problem < '0'")
    # A turn that solved an exercise wrote its answer's record, and then the SOLVED record.
    db.execute(
        "update records set first = 1 where verdict = 'right' and (id, user_id, exercise) in"
        " (select id - 1, user_id, exercise from records where kind = 'solved' and first)"
    )
    db.execute(
        "update records set first = 0 where kind = 'solved' and first and exists"
        " (select 1 from records as answer where answer.id = records.id - 1 and answer.first"
        " and answer.user_id = records.user_id and answer.verdict = 'right')"
    )


@migrations()
def add_uploads(db: Database) -> None:
    """Add teachers' files, and the exercises of a lesson directory that have a scoped id."""
    # `body` is an Upload. `content` is last, so that reading another column does not load it.
    db.create_table(
        "uploads",
        {"owner": int, "kind": str, "name": str, "version": str, "body": str, "content": bytes},
        pk=("owner", "kind", "name"),
    )
    db.create_table("scoped_exercises", {"lesson": str, "exercise": str}, pk=("lesson", "exercise"))


@migrations()
def add_flags(db: Database) -> None:
    """Add /feedback's reports, and the messages that were not understood."""
    # `body` is a Flag. `last_record` is the id of the user's latest record at that time.
    columns = {"id": int, "user": int, "kind": str, "at": float, "last_record": int, "body": str}
    table = db.create_table("flags", columns, pk="id")
    table.create_index(["user"])
    table.create_index(["at"])
