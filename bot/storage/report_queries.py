"""The queries behind class reports.

SQLite aggregates each learner's records without holding the GIL, so a long activity log does not
delay other chats. Because of the index on `user_id`, other users' records are never read.

A report covers only a learner's private chat. A group may have nothing to do with the class, and
its members answer in secret. Only a record's `spoiled` flag can stem from a group's reveal.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import msgspec

from bot.storage.connection import open_read_only
from bot.storage.serialization import to_json
from bot.storage.state_reader import SqliteStateReader
from content.course import Course
from dialogs.state import Classroom


class FirstOutcome(StrEnum):
    """A learner's earliest miss, solution view or success on an exercise."""

    CORRECT = "correct"
    CORRECT_WITH_HELP = "correct_with_help"
    INCORRECT = "incorrect"
    SOLUTION_VIEWED = "solution_viewed"


class ExerciseStatistics(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """One learner's activity on one item. The field order is that of _STATISTICS_SQL's array."""

    started: bool = False  # in its lesson; /practice alone does not count
    solved_at: float | None = None  # when it first counted toward its lesson
    solved_without_solution_at: float | None = None
    skipped: bool = False
    first_outcome: FirstOutcome | None = None
    incorrect_count: int = 0
    unresolved_incorrect_count: int = 0  # with no success since
    help_count: int = 0
    solution_viewed: bool = False
    last_active_at: float | None = None
    last_incorrect_answer: str | None = None
    last_expected_answer: str | None = None  # what `last_incorrect_answer` was graded against
    explanation: str | None = None
    explained_at: float | None = None
    # The candidate misconceptions of each diagnosed answer: one if the learner confirmed which.
    diagnoses: tuple[tuple[str, ...], ...] = ()

    @property
    def solved_without_solution(self) -> bool:
        return self.solved_without_solution_at is not None


class ReplacedWork(NamedTuple):
    """One learner's work on a problem that has been replaced by another with the same id."""

    problem_key: str  # the value of _PROBLEM_SQL
    item_id: str
    signature: str
    solved_at: float | None
    solved_without_solution_at: float | None


_IS_INCORRECT_SQL = "verdict = 'wrong' and kind in ('answer', 'step')"
_IS_OPENED_IN_LESSON_SQL = "kind = 'opened' and part = 'lesson'"
_IS_SOLVED_IN_LESSON_SQL = "kind = 'solved' and part != ''"
_UNSPOILED_AT_SQL = f"min(at) filter (where {_IS_SOLVED_IN_LESSON_SQL} and not spoiled)"
# A learner can confirm a misconception until their next graded answer in the same chat.
_CONFIRMED_MISCONCEPTION_SQL = """
    select iif(later.kind = 'slip', later.slips, null) from records as later
    where later.user_id = :user_id and later.id > records.id and later.chat_id = records.chat_id
        and (later.kind = 'slip' or later.verdict in ('right', 'wrong'))
    order by later.id limit 1
"""
_IS_OUTCOME_SQL = "verdict = 'wrong' and kind = 'answer' or kind in ('solution', 'solved')"
# What `Item.is_problem_of` needs. The inputs matter only if there is no signature.
_INPUTS_SQL = "iif(problem = '' and not fresh, inputs, null)"
_PROBLEM_SQL = f"json_array(exercise, problem, {_INPUTS_SQL})"
_PROBLEMS_SQL = f"""
    select json_group_array(
        json_array(key || '', exercise, problem, default_inputs, solved_at, unspoiled_at)
    )
    from (
        select {_PROBLEM_SQL} as key, exercise, problem, {_INPUTS_SQL} as default_inputs,
            min(at) filter (where {_IS_SOLVED_IN_LESSON_SQL}) as solved_at,
            {_UNSPOILED_AT_SQL} as unspoiled_at
        from records where user_id = :user_id and chat_id = :user_id
        group by exercise, problem, default_inputs
    )
"""
_IS_REPORTED_SQL = f"""
    user_id = :user_id and chat_id = :user_id
    and (:replaced = '[]' or {_PROBLEM_SQL} not in (select value from json_each(:replaced)))
"""
_STATISTICS_SQL = f"""
    with totals as (
        select
            exercise,
            max(not fresh or {_IS_OPENED_IN_LESSON_SQL} or {_IS_SOLVED_IN_LESSON_SQL}) as started,
            min(at) filter (where {_IS_SOLVED_IN_LESSON_SQL}) as solved_at,
            {_UNSPOILED_AT_SQL} as unspoiled_at,
            max(kind = 'skipped') as skipped,
            count(*) filter (where {_IS_INCORRECT_SQL}) as incorrect_count,
            sum(kind = 'help') as help_count,
            max(kind = 'solution' or spoiled) as solution_viewed,
            max(at) as last_active_at,
            min(id) filter (where {_IS_OUTCOME_SQL}) as first_outcome_id,
            max(id) filter (where kind = 'solved') as last_solved_id,
            max(id) filter (where verdict = 'wrong' and kind = 'answer') as last_incorrect_id,
            max(id) filter (where kind = 'written') as explanation_id,
            json_group_array(json(
                iif(slips like '%,%', coalesce(({_CONFIRMED_MISCONCEPTION_SQL}), slips), slips)
            )) filter (where slips != '[]' and kind != 'slip') as diagnoses
        from records where {_IS_REPORTED_SQL} group by exercise
    )
    select json_group_object(totals.exercise, json_array(
        started, solved_at, unspoiled_at, skipped,
        case
            when outcome.id is null then null
            when outcome.kind = 'solution' then '{FirstOutcome.SOLUTION_VIEWED}'
            when outcome.spoiled then null  -- a group's reveal left no first try
            when outcome.verdict = 'wrong' then '{FirstOutcome.INCORRECT}'
            when outcome.helped then '{FirstOutcome.CORRECT_WITH_HELP}'
            else '{FirstOutcome.CORRECT}'
        end,
        incorrect_count,
        case
            when solved_at is not null then 0
            when last_solved_id is null then incorrect_count
            else (
                select count(*) from records where {_IS_REPORTED_SQL} and id > last_solved_id
                    and exercise = totals.exercise and {_IS_INCORRECT_SQL}
            )
        end,
        help_count, solution_viewed, last_active_at, last_incorrect.text, last_incorrect.key,
        explanation.text, explanation.at, json(diagnoses)
    ))
    from totals
    left join records as outcome on outcome.id = first_outcome_id
    left join records as last_incorrect on last_incorrect.id = last_incorrect_id
    left join records as explanation on explanation.id = explanation_id
"""
# Not strict, because SQLite writes a boolean as 0 or 1.
_STATISTICS_DECODER = msgspec.json.Decoder(dict[str, ExerciseStatistics], strict=False)


class ReportReader(SqliteStateReader):
    """Adds the queries that only reports need."""

    def load_exercise_statistics(
        self, user_id: int, replaced_work: Sequence[ReplacedWork]
    ) -> dict[str, ExerciseStatistics]:
        """Return a user's statistics by item id, including items that the course no longer has.

        The records of `replaced_work` are left out.
        """
        problem_keys = [work.problem_key for work in replaced_work]
        parameters = {"user_id": user_id, "replaced": to_json(problem_keys)}
        (statistics_json,) = self.connection.execute(_STATISTICS_SQL, parameters).fetchone()
        return _STATISTICS_DECODER.decode(statistics_json)

    def list_replaced_work(self, user_id: int, course: Course) -> list[ReplacedWork]:
        """Return the user's work on each problem whose id `course` now uses for another."""
        (rows_json,) = self.connection.execute(_PROBLEMS_SQL, {"user_id": user_id}).fetchone()
        return [
            ReplacedWork(problem_key, item_id, signature, *times)
            for problem_key, item_id, signature, inputs, *times in msgspec.json.decode(rows_json)
            if (item := course.items.get(item_id))
            and not item.is_problem_of(signature, inputs, is_variant=inputs is None)
        ]

    def list_classrooms(self) -> list[Classroom]:
        """Return every teacher's classes, oldest first."""
        rows = self.connection.execute("select body from classrooms order by rowid")
        return [msgspec.json.decode(body, type=Classroom) for (body,) in rows]

    def list_learner_ids(self) -> list[int]:
        """Return the id of each user with an activity record, excluding groups' negative ids."""
        query = "select distinct user_id from records where user_id > 0 order by user_id"
        return [user_id for (user_id,) in self.connection.execute(query)]


@contextmanager
def open_report_reader(database_path: Path) -> Iterator[ReportReader]:
    """Yield a reader of one read-only snapshot. Raises CommandError."""
    with open_read_only(database_path) as database:
        yield ReportReader(database.conn)
