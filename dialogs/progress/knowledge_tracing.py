"""Bayesian knowledge tracing: the probability that a learner has a skill."""

from collections.abc import Iterable
from enum import Enum, auto

from msgspec.structs import replace

from content.skills import SKILLS
from dialogs.progress.learner_days import SECONDS_PER_DAY, LearnerCalendar
from dialogs.progress.review_schedule import compute_retrievability, schedule_review
from dialogs.state import Outcome, Progress, SkillEstimate

P_INITIAL = 0.2  # that a new learner already has a skill
P_LEARN = 0.15  # of acquiring it from one problem
P_CORRECT_IF_MASTERED = 0.9
P_GUESS = 0.15  # of a correct answer without the skill
MASTERY_THRESHOLD = 0.95
REQUIRED_STORY_COUNT = 2

_MAX_MASTERY = 0.9999  # rounded to 1, the estimate would not fall after a wrong answer
_GUIDED_BELOW = 0.4
_UNAIDED_FROM = 0.8


class MasteryStatus(Enum):
    """Whether a skill is mastered or, if not, the next thing that it lacks."""

    LEARNING = auto()  # the estimate is below the threshold
    NEEDS_ANOTHER_STORY = auto()
    NEEDS_LATER_DAY = auto()
    MASTERED = auto()


class HelpLevel(Enum):
    """How much help a question offers unprompted."""

    GUIDED = auto()  # the first hint is shown with the question
    STANDARD = auto()
    UNAIDED = auto()  # no help buttons until the first miss
    HINTS_ONLY = auto()  # an assignment holds the solution and the guided steps


def get_likelihoods(outcome: Outcome) -> tuple[float, float]:
    """Return the probability of `outcome` with the skill and without it."""
    if outcome == Outcome.CORRECT_WITH_HELP:  # help is free, so this is no evidence
        return 1, 1
    if outcome == Outcome.CORRECT:
        return P_CORRECT_IF_MASTERED, P_GUESS
    return 1 - P_CORRECT_IF_MASTERED, 1 - P_GUESS


def update_estimate(
    estimate: SkillEstimate | None,
    outcome: Outcome,
    item_id: str,
    now: float,
    calendar: LearnerCalendar,
) -> SkillEstimate:
    """Apply forgetting, Bayes' rule and the chance of learning, and schedule a review."""
    prior, elapsed_days = P_INITIAL, 0
    if estimate:
        elapsed_days = calendar.count_elapsed_days(estimate.reviewed_at, now)
        prior = estimate.mastery * compute_retrievability(estimate, elapsed_days)
    if_mastered, if_not_mastered = get_likelihoods(outcome)
    posterior = prior * if_mastered / (prior * if_mastered + (1 - prior) * if_not_mastered)
    memory = schedule_review(estimate, outcome, elapsed_days)
    updated = SkillEstimate(
        mastery=min(round(posterior + (1 - posterior) * P_LEARN, 4), _MAX_MASTERY),
        prior_mastery=round(prior, 4),
        outcome=outcome,
        stability=round(memory.stability, 4),
        difficulty=round(memory.difficulty, 4),
        reviewed_at=now,
        due_at=now + memory.interval_days * SECONDS_PER_DAY,
        solved_item_ids=estimate.solved_item_ids if estimate else (),
        first_solved_at=estimate.first_solved_at if estimate else None,
        is_solved_on_later_day=estimate.is_solved_on_later_day if estimate else False,
    )
    if outcome == Outcome.CORRECT:
        return _add_unaided_success(updated, item_id, now, calendar)
    return updated


def _add_unaided_success(
    estimate: SkillEstimate, item_id: str, now: float, calendar: LearnerCalendar
) -> SkillEstimate:
    item_ids = tuple(dict.fromkeys((*estimate.solved_item_ids, item_id)))
    first_solved_at = now if estimate.first_solved_at is None else estimate.first_solved_at
    is_later_day = calendar.count_elapsed_days(first_solved_at, now) > 0
    return replace(
        estimate,
        solved_item_ids=item_ids[:REQUIRED_STORY_COUNT],
        first_solved_at=first_solved_at,
        is_solved_on_later_day=estimate.is_solved_on_later_day or is_later_day,
    )


def list_estimated_skills(progress: Progress) -> list[str]:
    """Return the skills that have an estimate, in teaching order."""
    return [skill for skill in SKILLS if skill in progress.skills]


def get_mastery_status(estimate: SkillEstimate) -> MasteryStatus:
    if estimate.mastery < MASTERY_THRESHOLD:
        return MasteryStatus.LEARNING
    if len(estimate.solved_item_ids) < REQUIRED_STORY_COUNT:
        return MasteryStatus.NEEDS_ANOTHER_STORY
    if not estimate.is_solved_on_later_day:
        return MasteryStatus.NEEDS_LATER_DAY
    return MasteryStatus.MASTERED


def choose_help_level(progress: Progress, skills: Iterable[str]) -> HelpLevel:
    """Return the level for a practice problem, which fades as the weakest of `skills` grows."""
    estimates = (progress.skills.get(skill) for skill in skills)
    mastery = min((each.mastery if each else P_INITIAL for each in estimates), default=0)
    if mastery < _GUIDED_BELOW:
        return HelpLevel.GUIDED
    return HelpLevel.UNAIDED if mastery >= _UNAIDED_FROM else HelpLevel.STANDARD
