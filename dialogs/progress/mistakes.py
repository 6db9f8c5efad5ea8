"""A learner's mistakes, as their records show them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from content.course import Course
from content.misconceptions import ARITHMETIC
from content.variants.generator import get_possible_misconceptions
from dialogs.state.records import ActivityRecord, Verdict

_SUCCESSES_TO_CLEAR = 2


class Mistake(NamedTuple):
    """A misconception or, for misses that match none, the skill that they were on."""

    misconception: str
    skill: str  # that of the latest problem, if it has one
    problem_count: int


type _Key = tuple[str, str]  # a misconception and "", or "" and a skill


def list_mistakes(course: Course, records: Iterable[ActivityRecord]) -> list[Mistake]:
    """Return the mistakes in `records`, which are oldest first, by frequency and then recency.

    One is left out once the learner has since solved two problems that test it, unaided.
    """
    problems: defaultdict[_Key, set[tuple[str, str]]] = defaultdict(set)
    latest_records: dict[_Key, ActivityRecord] = {}
    success_counts: dict[_Key, int] = {}
    for record in records:
        for key in _iter_mistake_keys(record):
            problems[key].add((record.item_id, record.inputs))
            latest_records[key], success_counts[key] = record, 0
        is_unaided = not (record.used_help or record.solution_viewed)
        if record.is_first_outcome and record.verdict == Verdict.RIGHT and is_unaided:
            for key in success_counts:
                success_counts[key] += _can_diagnose_mistake(course, record, key)
    keys = [key for key, count in success_counts.items() if count < _SUCCESSES_TO_CLEAR]
    # A diagnosis says what to do, and so comes before a skill with as many misses.
    keys.sort(key=lambda key: (-len(problems[key]), not key[0], -latest_records[key].timestamp))
    return [
        Mistake(key[0], key[1] or next(iter(latest_records[key].skills), ""), len(problems[key]))
        for key in keys
    ]


def _iter_mistake_keys(record: ActivityRecord) -> Iterator[_Key]:
    # Of several misconceptions, only the learner knows which it was. They may confirm it later.
    if len(record.misconceptions) == 1:
        yield record.misconceptions[0], ""
    elif record.is_first_outcome and record.verdict == Verdict.WRONG:
        yield from (("", skill) for skill in record.skills[:1])


def _can_diagnose_mistake(course: Course, record: ActivityRecord, key: _Key) -> bool:
    (misconception, skill), item = key, course.items.get(record.item_id)
    if skill or item is None:
        return skill in record.skills
    if misconception == ARITHMETIC:
        return bool(item.spec.ask)
    return misconception in get_possible_misconceptions(item)
