"""A learner or a group that 0.1.0 left on a card of `belief` continues, and loses no progress."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from dialogs.state import Attempt
from dialogs.turn import TurnResult
from dialogs.views.notices import Notice
from tests.support.dialog_harness import GROUP_CHAT_KEY, DialogHarness

# The fingerprints of 0.1.0's cards, in its order. All of them preceded the first exercise.
RELEASED_CARDS = {
    "belief/degrees": "11a1089d",
    "belief/law": "872d2713",
    "belief/likelihood": "2543c9f4",
    "belief/strength": "5c240692",
    "belief/surprise": "724643c3",
    "belief/total": "2b414514",
    "belief/peach": "40d1d143",
}
RELEASED_INPUTS = {"belief/peach": "priors=0.2,0.8 likelihoods=0.4,0.2"}


@pytest.fixture
def harness(course):
    harness = DialogHarness(course)
    with closing(harness.store):
        yield harness


def create_released_attempt(card_id):
    return Attempt(card_id, RELEASED_CARDS[card_id], RELEASED_INPUTS.get(card_id, ""))


def save_rows(harness, *rows):
    with harness.store.transaction():
        harness.store.apply(TurnResult(list(rows), [], [], []))


def test_exercises_keep_their_fingerprints(course):
    fingerprints = [item.fingerprint for item in course.lessons["belief"].exercises]
    assert fingerprints == ["ef289991", "f5aaddfd", "5acc2c6b", "4ecfa0db"]


@pytest.mark.parametrize("card_id", RELEASED_CARDS)
def test_learner_is_shown_each_unread_card_in_order(course, harness, card_id):
    learner, lesson = harness.create_user(), course.lessons["belief"]
    learner.send_all("/exercise supplier", "0.245", "0.223", "/lesson belief")
    read_ids = frozenset(list(RELEASED_CARDS)[: list(RELEASED_CARDS).index(card_id)])
    attempt, skills = create_released_attempt(card_id), learner.progress.skills
    save_rows(
        harness,
        replace(learner.chat_state, attempt=attempt),
        replace(learner.progress, read_cards=read_ids),
    )

    is_changed = course.items[card_id].fingerprint != attempt.fingerprint
    assert (Notice.QUESTION_CHANGED in learner.send("/next").text) == is_changed
    assert (learner.progress.solved, learner.progress.skills) == ({"supplier"}, skills)

    shown_ids = []
    while not learner.attempt.is_closed:
        shown_ids.append(learner.attempt.item_id)
        learner.solve_item()
        if learner.attempt.is_closed:
            learner.send("/next")
    open_ids = [] if is_changed else [card_id]
    unread_ids = [item.id for item in lesson.items if item.id not in {*read_ids, *open_ids}]
    assert shown_ids == open_ids + unread_ids


@pytest.mark.parametrize("card_id", RELEASED_CARDS)
def test_group_passes_over_no_exercise(course, harness, card_id):
    starter, lesson = harness.create_user(1, GROUP_CHAT_KEY), course.lessons["belief"]
    starter.send_all("/lesson belief", "/reveal")
    state = starter.chat_state
    group_lesson = replace(state.group_lesson, attempt=create_released_attempt(card_id))
    save_rows(harness, replace(state, group_lesson=group_lesson))

    starter.send("/next")

    assert lesson.items.index(starter.view.item) <= lesson.items.index(lesson.exercises[0])
