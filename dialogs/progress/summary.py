"""Folding activity records into a `Progress` summary."""

from collections.abc import Iterable
from zlib import crc32

from msgspec.structs import replace

from content.course import Course
from content.misconceptions import ARITHMETIC
from dialogs.progress.knowledge_tracing import update_estimate
from dialogs.progress.learner_days import LearnerCalendar
from dialogs.state import Attempt, AttemptMode, Outcome, Progress
from dialogs.state.records import ActivityKind, ActivityRecord, Verdict

# Increase it when the fold changes, and every stored `Progress` is rebuilt on its next use.
RULES_VERSION = 2

_MAX_RECENT_MISCONCEPTIONS = 5
_MAX_RECENT_VARIANTS = 8
_COMPLETION_KINDS = frozenset(
    {ActivityKind.SOLVED, ActivityKind.GROUP_SOLVED, ActivityKind.SKIPPED, ActivityKind.CARD_READ}
)


def affects_progress(record: ActivityRecord) -> bool:
    """Return whether `apply_record` could change anything. Most turns then load no progress."""
    if record.is_first_outcome or record.misconceptions or record.kind in _COMPLETION_KINDS:
        return True
    return _is_help_on_default_inputs(record)


def create_progress(owner_id: int) -> Progress:
    return Progress(owner_id, rules_version=RULES_VERSION)


def apply_record(progress: Progress, record: ActivityRecord, calendar: LearnerCalendar) -> Progress:
    """Return `progress` with one more record, which is about its item's current problem."""
    updated = _apply_first_outcome(_apply_completion(progress, record), record)
    if updated is not progress and record.kind != ActivityKind.CARD_READ:
        updated = replace(
            updated, signatures=updated.signatures | {record.item_id: record.signature}
        )
    return _apply_evidence(updated, record, calendar)


def is_outdated(progress: Progress, course: Course) -> bool:
    """Return whether the rules or one of the exercises have changed since `progress` was folded."""
    if progress.rules_version != RULES_VERSION:
        return True
    items = course.items
    for item_id, signature in progress.signatures.items():
        if item_id in items and items[item_id].signature != signature:
            return True
    return False


def rebuild_progress(
    course: Course, owner_id: int, records: Iterable[ActivityRecord], calendar: LearnerCalendar
) -> Progress:
    """Fold `records`. One about a replaced or removed problem is evidence of skill, and no more."""
    progress, signatures = create_progress(owner_id), {}
    for record in filter(affects_progress, records):
        item = course.items.get(record.item_id)
        if record.kind == ActivityKind.CARD_READ or (
            item
            and item.is_problem_of(record.signature, record.inputs, is_variant=record.is_variant)
        ):
            progress = apply_record(progress, record, calendar)
        else:
            progress = _apply_evidence(progress, record, calendar)
            signatures[record.item_id] = ""
    # If a problem is put back, its signature differs from this one, which restores its records.
    for item_id in [*signatures, *progress.signatures]:
        signatures[item_id] = course.items[item_id].signature if item_id in course.items else ""
    return replace(progress, signatures=frozendict(signatures))


def _apply_evidence(
    progress: Progress, record: ActivityRecord, calendar: LearnerCalendar
) -> Progress:
    """Update the recent misconceptions and the skill estimates."""
    # Of several, only the learner knows which it was. No exercise practises arithmetic.
    if len(record.misconceptions) == 1 and ARITHMETIC not in record.misconceptions:
        others = [
            name for name in progress.recent_misconceptions if name not in record.misconceptions
        ]
        recent = (*others, *record.misconceptions)[-_MAX_RECENT_MISCONCEPTIONS:]
        progress = replace(progress, recent_misconceptions=recent)
    if outcome := _get_outcome(record):
        estimates = {
            skill: update_estimate(
                progress.skills.get(skill), outcome, record.item_id, record.timestamp, calendar
            )
            for skill in record.skills
        }
        progress = replace(progress, skills=progress.skills | estimates)
    return progress


def has_first_outcome(progress: Progress, attempt: Attempt) -> bool:
    """Return whether an earlier attempt with the same inputs has had a first outcome."""
    if attempt.mode == AttemptMode.REVIEW:  # a review is due, so it always counts
        return False
    if attempt.is_variant:  # variants can recur: a small dataset has only a few
        return _hash_variant(attempt.item_id, attempt.inputs) in progress.recent_variants
    return attempt.item_id in progress.with_first_outcome


def _apply_completion(progress: Progress, record: ActivityRecord) -> Progress:
    item_ids = {record.item_id}
    match record.kind:
        case ActivityKind.CARD_READ:
            return replace(progress, read_cards=progress.read_cards | item_ids)
        case ActivityKind.SKIPPED if record.item_id not in progress.solved:
            return replace(progress, skipped=progress.skipped | item_ids)
        case ActivityKind.SOLVED | ActivityKind.GROUP_SOLVED if record.part:
            after_solution = progress.solved_after_solution
            if record.solution_viewed and record.item_id not in progress.solved - after_solution:
                after_solution |= item_ids
            else:
                after_solution -= item_ids
            return replace(
                progress,
                solved=progress.solved | item_ids,
                skipped=progress.skipped - item_ids,
                solved_after_solution=after_solution,
            )
    return progress


def _apply_first_outcome(progress: Progress, record: ActivityRecord) -> Progress:
    """Remember which inputs have a first outcome, and which have had help before one."""
    item_ids = {record.item_id}
    if record.is_first_outcome and record.is_variant:
        recent = (*progress.recent_variants, _hash_variant(record.item_id, record.inputs))
        return replace(progress, recent_variants=recent[-_MAX_RECENT_VARIANTS:])
    if record.is_first_outcome:
        return replace(
            progress,
            with_first_outcome=progress.with_first_outcome | item_ids,
            with_help=progress.with_help - item_ids,
        )
    if _is_help_on_default_inputs(record) and record.item_id not in progress.with_first_outcome:
        return replace(progress, with_help=progress.with_help | item_ids)
    return progress


def _is_help_on_default_inputs(record: ActivityRecord) -> bool:
    # A hint that is asked for in words is recorded as an answer with no part.
    is_help = record.kind == ActivityKind.HELP or not record.part
    return is_help and record.used_help and not record.is_variant


def _hash_variant(item_id: str, inputs: str) -> int:
    return crc32(f"{item_id} {inputs}".encode())


def _get_outcome(record: ActivityRecord) -> Outcome | None:
    """Return what `record` shows about its skills, if anything."""
    if not record.is_first_outcome or record.solution_viewed:
        return None
    if record.verdict == Verdict.WRONG:
        return Outcome.INCORRECT
    if record.verdict == Verdict.RIGHT:
        return Outcome.CORRECT_WITH_HELP if record.used_help else Outcome.CORRECT
    return None
