"""Writing a turn's activity records, under the first-outcome rule.

An outcome is a wrong answer, a view of the solution, or the answer that solves the exercise. Only a
learner's first outcome on one set of inputs counts towards mastery. A card has no outcomes.
All the variants of an exercise with a symbolic part count as one set of inputs.
"""

from functools import cached_property
from typing import Any

from content.course import Course
from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeResult
from dialogs.progress.learner_days import LearnerCalendar
from dialogs.progress.review_schedule import count_days_until_due
from dialogs.progress.summary import (
    affects_progress,
    apply_record,
    create_progress,
    has_first_outcome,
    is_outdated,
    rebuild_progress,
)
from dialogs.state import AttemptMode, Progress
from dialogs.state.records import ActivityKind, ActivityRecord, HelpKind
from dialogs.turn import StateReader


class ProgressRecorder:
    """Collects one owner's records in one turn, and keeps their `Progress` up to date."""

    def __init__(
        self, course: Course, store: StateReader, chat_id: int, owner_id: int, now: float
    ) -> None:
        self._course = course
        self._store = store
        self._chat_id = chat_id
        self._owner_id = owner_id
        self._now = now
        self._records: list[ActivityRecord] = []
        self._progress: Progress | None = None
        self._is_progress_changed = False

    def get_progress(self) -> Progress:
        """Return the owner's progress, with this turn's records applied."""
        if self._progress is None:
            owner_id = self._owner_id
            self._progress = self._store.get_progress(owner_id) or create_progress(owner_id)
            if is_outdated(self._progress, self._course):
                records = self._store.iter_records(owner_id)
                self._progress = rebuild_progress(self._course, owner_id, records, self._calendar)
                self._is_progress_changed = True
        return self._progress

    def count_days_until_due(self) -> dict[str, int]:
        """Return the days until each skill's review, earliest first."""
        return count_days_until_due(self._course, self.get_progress(), self._calendar, self._now)

    def list_due_skills(self) -> list[str]:
        """Return the skills that are due today or earlier, the most overdue first."""
        return [skill for skill, days in self.count_days_until_due().items() if days <= 0]

    @cached_property
    def _calendar(self) -> LearnerCalendar:
        reminder = self._store.get_reminder(self._owner_id)
        return LearnerCalendar(reminder.get_utc_offset) if reminder else LearnerCalendar()

    def count_records(self) -> int:
        return len(self._records)

    def list_changes(self) -> list[ActivityRecord | Progress]:
        if self._is_progress_changed:
            return [*self._records, self.get_progress()]
        return [*self._records]

    def apply_history(self, view: AttemptView) -> AttemptView:
        """Return a new attempt with the flags that earlier attempts at its inputs imply."""
        if view.item.card:
            return view
        if view.item.has_symbolic_part:
            return self._apply_symbolic_history(view)
        attempt, progress = view.attempt, self.get_progress()
        viewed = self._store.list_viewed_solutions(self._owner_id, attempt.item_id, attempt.inputs)
        is_viewed = any(
            view.item.is_problem_of(signature, attempt.inputs, is_variant=attempt.is_variant)
            for signature in viewed
        )
        return view.with_changes(
            solution_viewed=is_viewed,
            has_first_outcome=is_viewed or has_first_outcome(progress, attempt),
            used_help=not attempt.is_variant and attempt.item_id in progress.with_help,
        )

    def apply_variant_history(self, view: AttemptView) -> AttemptView:
        """Add the flags that `Progress` keeps only briefly, for a variant that always recurs."""
        attempt, records = view.attempt, self._list_same_solution_records(view)
        has_outcome = attempt.has_first_outcome or any(each.is_first_outcome for each in records)
        used_help = not has_outcome and any(each.used_help for each in records)
        return view.with_changes(has_first_outcome=has_outcome, used_help=used_help)

    def _apply_symbolic_history(self, view: AttemptView) -> AttemptView:
        records = self._list_same_solution_records(view)
        is_viewed = any(each.kind == ActivityKind.SOLUTION_VIEWED for each in records)
        view = view.with_changes(solution_viewed=is_viewed, has_first_outcome=is_viewed)
        # A review is due, so it counts despite earlier outcomes.
        return view if view.attempt.mode == AttemptMode.REVIEW else self.apply_variant_history(view)

    def _list_same_solution_records(self, view: AttemptView) -> list[ActivityRecord]:
        item, attempt = view
        return [
            record
            for record in self._store.list_item_records(self._owner_id, attempt.item_id)
            if item.is_same_solution(record.inputs, attempt.inputs)
            and item.is_problem_of(record.signature, record.inputs, is_variant=True)
        ]

    def record_activity(
        self,
        kind: ActivityKind,
        view: AttemptView,
        *,
        skills: tuple[str, ...] | None = None,
        **fields: Any,
    ) -> None:
        """Append a record about `view`. `fields` are further fields of `ActivityRecord`."""
        if view.is_own_problem:  # it counts for nothing, and no report shows it
            return
        attempt = view.attempt
        record = ActivityRecord(
            self._now,
            self._chat_id,
            self._owner_id,
            kind,
            attempt.item_id,
            inputs=attempt.inputs,
            skills=skills or view.item.skills,
            is_variant=attempt.is_variant,
            used_help=attempt.used_help,
            solution_viewed=attempt.solution_viewed,
            signature=view.item.signature,
            **fields,
        )
        self._records.append(record)
        if affects_progress(record):
            previous_progress = self.get_progress()
            self._progress = apply_record(previous_progress, record, self._calendar)
            self._is_progress_changed |= self._progress != previous_progress

    def record_help(self, view: AttemptView, help_kind: HelpKind) -> None:
        self.record_activity(ActivityKind.HELP, view, part=help_kind.value)

    def record_answer(
        self,
        view: AttemptView,
        text: str,
        result: GradeResult,
        *,
        solves_item: bool = False,
    ) -> AttemptView:
        """Record a graded message, and return `view` with `has_first_outcome` up to date.

        `solves_item` is set for the answer that completes the item, which is an outcome.
        """
        kind = ActivityKind.CARD_ANSWER if view.item.card else result.kind
        fields: dict[str, Any] = {
            "part": result.part_name,
            "expected_answer": result.expected_answer,
            "text": text,
            "verdict": result.verdict,
            "misconceptions": result.misconceptions,
        }
        if result.is_miss or solves_item:
            return self._record_outcome(kind, view, **fields)
        self.record_activity(kind, view, **fields)
        return view

    def record_solved(self, view: AttemptView, lesson_id: str) -> None:
        """Record that `view` is solved. `lesson_id` is empty if it counts towards no lesson."""
        self.record_activity(ActivityKind.SOLVED, view, part=lesson_id)

    def record_solution_view(self, view: AttemptView) -> AttemptView:
        """Record a view of an unsolved exercise's solution, and return the flagged attempt."""
        view = self._record_outcome(ActivityKind.SOLUTION_VIEWED, view)
        return view.with_changes(solution_viewed=True)

    def _record_outcome(self, kind: ActivityKind, view: AttemptView, **fields: Any) -> AttemptView:
        is_first = not view.item.card and not view.attempt.has_first_outcome
        self.record_activity(kind, view, is_first_outcome=is_first, **fields)
        return view.with_changes(has_first_outcome=True)
