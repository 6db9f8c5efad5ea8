"""Spaced review of skills, scheduled by FSRS in the learner's days."""

from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from typing import NamedTuple

lazy import fsrs

from content.course import Course
from dialogs.progress.learner_days import LearnerCalendar
from dialogs.state import Outcome, Progress, SkillEstimate

# py-fsrs floors the time between two reviews to whole days, so it is given exact days from here.
_EPOCH = datetime(2000, 1, 1, tzinfo=UTC)


class MemoryState(NamedTuple):
    """A skill's FSRS parameters, and the days until its next review."""

    stability: float
    difficulty: float
    interval_days: int


def compute_retrievability(estimate: SkillEstimate, elapsed_days: int) -> float:
    """Return the probability that the skill is remembered `elapsed_days` after its last outcome."""
    if not elapsed_days:
        return 1
    card = _build_card(estimate.stability, estimate.difficulty)
    return _get_scheduler().get_card_retrievability(card, _EPOCH + timedelta(elapsed_days))


def schedule_review(
    estimate: SkillEstimate | None, outcome: Outcome, elapsed_days: int
) -> MemoryState:
    """Return the skill's memory state after `outcome`."""
    if estimate and outcome == Outcome.CORRECT_WITH_HELP:
        # It shows neither remembering nor forgetting, so only the next review moves.
        return MemoryState(estimate.stability, estimate.difficulty, interval_days=1)
    parameters = (estimate.stability, estimate.difficulty) if estimate else None
    return _review_card(parameters, outcome == Outcome.CORRECT, elapsed_days)


@lru_cache(maxsize=1024)  # learners with the same outcomes so far have the same parameters
def _review_card(
    parameters: tuple[float, float] | None, is_recalled: bool, elapsed_days: int
) -> MemoryState:
    rating = fsrs.Rating.Good if is_recalled else fsrs.Rating.Again
    card = _build_card(*parameters) if parameters else fsrs.Card(0, due=_EPOCH)
    review_time = _EPOCH + timedelta(elapsed_days)
    card, _ = _get_scheduler().review_card(card, rating, review_time)
    return MemoryState(card.stability or 0, card.difficulty or 0, (card.due - review_time).days)


def count_days_until_due(
    course: Course, progress: Progress, calendar: LearnerCalendar, now: float
) -> dict[str, int]:
    """Return the days until each skill that `course` has practice for is due, earliest first.

    A skill is due for the whole of its day, so the count is then 0 or less.
    """
    schedule = sorted((estimate.due_at, skill) for skill, estimate in progress.skills.items())
    return {
        skill: calendar.count_days_between(now, due_at)
        for due_at, skill in schedule
        if skill in course.practice_items_by_skill
    }


@cache
def _get_scheduler() -> fsrs.Scheduler:
    # Skills recur in days, not minutes. Fuzzing would use global randomness.
    return fsrs.Scheduler(
        learning_steps=(), relearning_steps=(), maximum_interval=365, enable_fuzzing=False
    )


def _build_card(stability: float, difficulty: float) -> fsrs.Card:
    return fsrs.Card(
        0,
        fsrs.State.Review,
        stability=stability,
        difficulty=difficulty,
        due=_EPOCH,
        last_review=_EPOCH,
    )
