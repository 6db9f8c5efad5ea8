from itertools import pairwise

import pytest

from content.variants.generator import get_possible_misconceptions
from dialogs.actions.learning import Practice, Review, ShowHint
from dialogs.html import strip_html
from dialogs.progress.knowledge_tracing import MASTERY_THRESHOLD
from dialogs.state import AttemptMode
from dialogs.views.notices import Notice
from dialogs.views.questions import get_renderer
from tests.support.dialog_harness import DAY_SECONDS


def draw_items(learner, command, count):
    items = []
    for _ in range(count):
        learner.send(command)
        items.append(learner.view.item)
    return items


def test_practice_selects_variant_of_weakest_skill(learner):
    learner.send_all("/exercise anxiety", "0.75", "/exercise delivery", "50")
    for _ in range(5):
        learner.send("/practice")
        assert "normal" in learner.view.item.skills
        assert learner.attempt.inputs != learner.view.item.default_inputs


def test_practice_moves_to_new_skill_after_second_story(learner):
    for _ in range(3):
        learner.send("/exercise spam")
        learner.solve_item()
    assert learner.progress.skills["two-way"].mastery >= MASTERY_THRESHOLD
    learner.send("/practice")
    assert "two-way" in learner.view.item.skills
    assert learner.view.item.id != "spam"
    learner.solve_item()
    learner.send("/practice")
    assert "many-way" in learner.view.item.skills


def test_practice_favours_recent_misconception(harness):
    def count_exposing_items(learner):
        items = draw_items(learner, "/practice two-way", 150)
        return sum("opposite-missed" in get_possible_misconceptions(item) for item in items)

    learner, control = harness.create_user(2), harness.create_user(3)
    learner.send_all("/exercise ballot", "0.6")
    assert count_exposing_items(learner) > 1.3 * count_exposing_items(control)


def test_practice_never_repeats_previous_item(learner):
    items = draw_items(learner, "/practice normal", 20)
    assert all(first is not second for first, second in pairwise(items))


def test_practice_avoids_answered_items_without_variants(course, learner):
    last_item, *other_items = course.practice_items_by_skill["ingredients"]
    for item in other_items:
        learner.send(f"/exercise {item.id}")
        learner.solve_item()
    learner.send("/practice ingredients")
    assert learner.view.item is last_item


def test_practice_does_not_count_towards_lesson(course, learner):
    learner.send_all("/practice normal", "/skip")
    for _ in range(50):
        learner.send("/practice normal")
        if learner.attempt.item_id in course.exercises:
            break
    assert learner.attempt.item_id == "delivery"
    learner.solve_item()
    assert (learner.progress.solved, learner.progress.skipped) == (set(), set())


def test_practice_topic_allows_typo_or_shows_menu(course, learner):
    learner.send("/practice normall")
    assert "normal" in learner.view.item.skills
    turn = learner.send("/practice zzz")
    assert turn.codes == [Notice.CHOOSE_SKILL]
    topics = [action.topic for action in turn.actions if isinstance(action, Practice)]
    assert topics
    assert topics == list(course.practice_items_by_skill)[: len(topics)]


def test_help_fades_as_mastery_grows(learner):
    stages = []
    for _ in range(3):
        turn = learner.send("/exercise apples")
        first_hint = strip_html(get_renderer(learner.view).render_hint(learner.view, 0))
        stages.append((first_hint in turn.text, ShowHint() in turn.actions))
        learner.solve_item()
    assert stages == [(True, True), (False, True), (False, False)]
    assert learner.progress.skills["normal"].mastery >= MASTERY_THRESHOLD
    assert ShowHint() in learner.send_all("/exercise apples", "1").actions


def test_review_opens_due_skill_and_lengthens_interval(harness, learner):
    learner.send_all("/exercise delivery", "45.18, 1.87", "/review")
    assert learner.attempt.is_closed
    assert Review() not in learner.send("/progress").actions
    first_interval = learner.progress.skills["normal"].due_at - harness.now
    harness.advance_time(first_interval)
    learner.send("/progress")
    learner.press(Review)
    assert learner.attempt.mode == AttemptMode.REVIEW
    learner.solve_item()
    assert learner.progress.skills["normal"].due_at - harness.now > 2 * first_interval


def test_review_serves_most_overdue_skill_first(harness, learner):
    learner.send_all("/exercise anxiety", "0.75")
    harness.advance_time(5 * DAY_SECONDS)
    learner.send_all("/exercise delivery", "45.18, 1.87")
    harness.advance_time(5 * DAY_SECONDS)
    learner.send("/review")
    for expected_skill in ("two-way", "normal"):
        assert expected_skill in learner.view.item.skills
        learner.solve_item()
        learner.send("/next")


@pytest.mark.parametrize(
    ("city", "hours_to_midnight"), [("London", 15), ("Tokyo", 6), ("Los Angeles", 23)]
)
def test_skill_is_due_from_local_midnight(harness, learner, city, hours_to_midnight):
    harness.advance_time((9 * 3600 - harness.now) % DAY_SECONDS)  # 09:00 UTC
    learner.send_all("/exercise delivery", "45.18, 1.87", f"/remind 19:00 {city}", "/remind off")
    interval = learner.progress.skills["normal"].due_at - harness.now
    harness.advance_time(interval - DAY_SECONDS + hours_to_midnight * 3600 - 60)
    assert Review() not in learner.send("/progress").actions
    harness.advance_time(60)
    assert Review() in learner.send("/progress").actions


def test_reminder_offers_skill_due_later_that_day(harness, learner):
    harness.advance_time((19 * 3600 + 120 - harness.now) % DAY_SECONDS)  # 19:02 UTC
    learner.send_all("/exercise delivery", "45.18, 1.87", "/remind 19:00 London")
    harness.advance_time(learner.progress.skills["normal"].due_at - harness.now - DAY_SECONDS)
    learner.send("/help")
    (reminder,) = harness.advance_time(DAY_SECONDS - 60)
    assert Review() in reminder.actions
