import pytest

from dialogs.actions.learning import ShowMastery
from dialogs.progress.knowledge_tracing import MasteryStatus, get_mastery_status, update_estimate
from dialogs.progress.learner_days import LearnerCalendar
from dialogs.state import Outcome
from dialogs.views.notices import Notice
from tests.support.dialog_harness import DAY_SECONDS, START_TIMESTAMP

HOUR_SECONDS = 3600


def fold_outcomes(*outcomes, gap_seconds=0, item_ids=("a", "b"), utc_offset=0):
    """Return the estimate after `outcomes`, which alternate between `item_ids`."""
    estimate, calendar = None, LearnerCalendar(lambda _: utc_offset)
    for index, outcome in enumerate(outcomes):
        item_id, now = item_ids[index % len(item_ids)], START_TIMESTAMP + index * gap_seconds
        estimate = update_estimate(estimate, outcome, item_id, now, calendar)
    return estimate


def get_interval_days(estimate):
    return (estimate.due_at - estimate.reviewed_at) / DAY_SECONDS


@pytest.mark.parametrize(
    ("outcome", "posterior"),
    [
        (Outcome.CORRECT, 0.2 * 0.9 / (0.2 * 0.9 + 0.8 * 0.15)),
        (Outcome.INCORRECT, 0.2 * 0.1 / (0.2 * 0.1 + 0.8 * 0.85)),
        (Outcome.CORRECT_WITH_HELP, 0.2),
    ],
)
def test_update_estimate_applies_bayes_rule_then_learning(outcome, posterior):
    estimate = fold_outcomes(outcome)
    assert estimate.mastery == pytest.approx(posterior + (1 - posterior) * 0.15, abs=1e-4)


def test_update_estimate_allows_for_forgetting():
    first = fold_outcomes(Outcome.CORRECT)
    assert fold_outcomes(*[Outcome.CORRECT] * 2).prior_mastery == first.mastery
    later = fold_outcomes(*[Outcome.CORRECT] * 2, gap_seconds=60 * DAY_SECONDS)
    assert later.prior_mastery < 0.8 * first.mastery


def test_wrong_answer_lowers_any_estimate():
    assert fold_outcomes(*[Outcome.CORRECT] * 30).mastery < 1
    assert fold_outcomes(*[Outcome.CORRECT] * 30, *[Outcome.INCORRECT] * 5).mastery < 0.5


@pytest.mark.parametrize("gap_hours", [23.5, 23.9, 24.1, 24.5])
def test_interval_depends_on_dates_not_hours(gap_hours):
    daily = fold_outcomes(*[Outcome.CORRECT] * 14, gap_seconds=DAY_SECONDS)
    estimate = fold_outcomes(*[Outcome.CORRECT] * 14, gap_seconds=gap_hours * HOUR_SECONDS)
    assert get_interval_days(estimate) == get_interval_days(daily) > 30


@pytest.mark.parametrize("correct_count", [0, 3])
def test_help_does_not_count_as_remembering(correct_count):
    outcomes = [Outcome.CORRECT] * correct_count + [Outcome.CORRECT_WITH_HELP]
    before = fold_outcomes(*outcomes, gap_seconds=3 * DAY_SECONDS)
    after = fold_outcomes(*outcomes, *outcomes[-1:] * 9, gap_seconds=3 * DAY_SECONDS)
    assert (after.stability, get_interval_days(after)) == (before.stability, 1)


def test_help_alone_masters_nothing():
    estimate = fold_outcomes(*[Outcome.CORRECT_WITH_HELP] * 60, gap_seconds=HOUR_SECONDS)
    assert get_mastery_status(estimate) is not MasteryStatus.MASTERED


@pytest.mark.parametrize(
    ("item_ids", "gap_hours", "utc_offset_hours", "expected"),
    [
        ("a", 0.1, 0, MasteryStatus.NEEDS_ANOTHER_STORY),
        ("a", 24, 0, MasteryStatus.NEEDS_ANOTHER_STORY),
        ("ab", 0.1, 0, MasteryStatus.NEEDS_LATER_DAY),
        ("ab", 24, 0, MasteryStatus.MASTERED),
        ("ab", 0.5, 14, MasteryStatus.NEEDS_LATER_DAY),  # one sitting, from 23:00 to 01:30
        ("ab", 2, 0, MasteryStatus.NEEDS_LATER_DAY),  # 09:00 to 19:00
        ("ab", 2, 13, MasteryStatus.MASTERED),  # the same instants: 22:00 to 08:00
    ],
)
def test_mastery_needs_second_story_and_later_day(item_ids, gap_hours, utc_offset_hours, expected):
    estimate = fold_outcomes(
        *[Outcome.CORRECT] * 6,
        gap_seconds=gap_hours * HOUR_SECONDS,
        item_ids=item_ids,
        utc_offset=utc_offset_hours * HOUR_SECONDS,
    )
    assert get_mastery_status(estimate) is expected


def test_every_skill_has_two_stories(course):
    assert min(map(len, course.practice_items_by_skill.values())) >= 2


def test_show_mastery_explains_latest_update(harness, learner):
    assert learner.send_callback_data("!mastery").codes == [Notice.NO_SKILL_ESTIMATES]
    learner.send_all("/exercise delivery", "45.18, 1.87")
    harness.advance_time(60)
    learner.send_all("/exercise anxiety", "0.9", "0.95", "0.75", "/progress")
    assert learner.press(ShowMastery()).contains_numbers("0.2", "0.1", "0.02")
    assert learner.press(ShowMastery("normal")).contains_numbers("0.2", "0.9", "0.18")
