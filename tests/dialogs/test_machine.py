"""Seeded random users, who send any text and press any button, stale and forged ones included."""

from random import Random

import pytest
from msgspec.structs import replace

from dialogs.actions.registry import GROUP_ACTION_TYPES, PRIVATE_ACTION_TYPES
from dialogs.commands import COMMANDS_BY_NAME
from dialogs.events import AttachmentMessage, ChatKey, MessageEdited
from dialogs.progress.learner_days import LearnerCalendar
from dialogs.progress.summary import rebuild_progress
from dialogs.responses import CallbackAnswer
from tests.support.dialog_harness import GROUP_CHAT_KEY, DialogHarness, list_buttons

WORDS = """0.245 .5 0 1 2 32.2 -3 75% 1/3 3:11 1,874 1e400 1e-300 1e90 9^9^9^9 nan == a b c acd yes
    no ok idk ? prior posterior next skip hint steps calc undo check 7pm Berlin off friday ++-
    normal counts <b>&amp;</i> {0}{x.y} \u202e0.5"""
PHRASES = """1 3 4|b a c d e f|0.2, 0.3|what is a prior?|3 of 50 at 2%|sd=0, mean=0|k=1 k=2
    |3 of 1000000 at 99%|beta(1,1) above 2|a small sample can be unlucky|binomial n=5
    |test prevalence=0 sensitivity=1 specificity=1 results=+|beta a=1 b=1 k=1 n=2
    |discrete priors=.5,.5 likelihoods=.1,.2 names=<,>"""
EXTREME_TEXTS = ["🙂" * 900, "x" * 4096, "(" * 300, "1+" * 2000 + "1", "\n"]
TEXTS = [*WORDS.split(), *PHRASES.split("|"), *EXTREME_TEXTS]


def send_random_event(rng, harness, user):
    history, state = harness.history[user.chat_key], user.chat_state
    names = [*harness.course.items, *harness.course.lessons, "two-way"]
    argument = rng.choice(["", "", rng.choice(names), rng.choice(TEXTS)])
    round_code = state.round_code if state else ""
    draw = rng.random()
    if draw < 0.45 and history:
        buttons = list_buttons(history[-1] if draw < 0.35 else rng.choice(history))
        if buttons and (button := rng.choice(buttons)).is_link:
            return harness.create_user(user.sender.id).send(f"/start {button.data}")
        if buttons:
            return user.press(button)
    if draw < 0.5:
        verbs = list(GROUP_ACTION_TYPES if user.chat_key.is_group else PRIVATE_ACTION_TYPES)
        prefix = f"{round_code}," if round_code else ""
        return user.send_callback_data(f"!{rng.choice(verbs)}:{prefix}{argument[:40]}")
    if draw < 0.65:
        return user.send(f"/{rng.choice([*COMMANDS_BY_NAME, 'nonsense'])} {argument}")
    if draw < 0.66:
        return user.send_event(MessageEdited)
    if draw < 0.67:
        return user.send_event(AttachmentMessage, attachment_type="sticker")
    has_attempt = state and (state.attempt or round_code)
    text = user.correct_answer if draw < 0.8 and has_attempt else rng.choice(TEXTS)
    return user.reply_to_round(text) if round_code else user.send(text)


def assert_progress_matches_records(harness, user):
    course, has_time_zone = harness.course, harness.store.get_reminder(user.sender.id)
    rebuilt = rebuild_progress(course, user.sender.id, user.list_records(), LearnerCalendar())
    stored = replace(user.progress, rules_version=rebuilt.rules_version)
    if has_time_zone:  # it changed the learner's days partway through the records
        stored, rebuilt = (replace(each, skills=set(each.skills)) for each in (stored, rebuilt))
    assert stored == rebuilt


@pytest.mark.parametrize("seed", range(12))
def test_random_learner_always_gets_response_and_can_finish(course, seed):
    rng, harness = Random(seed), DialogHarness(course, seed)
    learner = harness.create_user()
    for _ in range(700):
        turn = send_random_event(rng, harness, learner)
        assert any(response != CallbackAnswer() for response in turn.responses)
        harness.advance_time(rng.choice([0, 1, 30_000]))
    if learner.chat_state.exam:
        learner.send_all("/exam finish", "Finish")
    assert_progress_matches_records(harness, learner)

    for lesson in course.lessons.values():
        for item in lesson.exercises:
            learner.send(f"/exercise {item.id}")
            learner.solve_item()
            while not learner.attempt.is_closed:  # a makeup problem
                learner.solve_item()
        learner.send(f"/lesson {lesson.id}")
        while not learner.attempt.is_closed:
            assert learner.view.item.card.at_end
            learner.solve_item()
    assert learner.progress.solved == set(course.exercises)


@pytest.mark.parametrize("seed", range(8))
def test_random_group_can_always_play_another_round(course, seed):
    rng, harness = Random(seed), DialogHarness(course, seed)
    topic_key = ChatKey(GROUP_CHAT_KEY.chat_id, 7)
    chat_keys = [GROUP_CHAT_KEY, GROUP_CHAT_KEY, GROUP_CHAT_KEY, topic_key, None]
    for _ in range(1200):
        user_id = rng.randint(1, 4)
        user = harness.create_user(user_id, rng.choice(chat_keys), is_admin=user_id == 1)
        if user.chat_key.is_group and rng.random() < 0.05:
            user.send(rng.choice(["/round", "/next", "/lesson updating", "/round workflow"]))
        send_random_event(rng, harness, user)
        harness.advance_time(rng.choice([0, 0, 1, 20]))
    for user_id in range(1, 5):
        assert_progress_matches_records(harness, harness.create_user(user_id))

    admin = harness.create_user(9, GROUP_CHAT_KEY, is_admin=True)
    admin.send_all("/stop", "/round anxiety")
    admin.submit_digits(admin.correct_answer)
    admin.send("/reveal")
    assert harness.get_points_by_user()[9] == 2


def test_same_events_give_same_results(course):
    def run_session():
        rng, harness = Random(0), DialogHarness(course)
        learner = harness.create_user()
        return [send_random_event(rng, harness, learner).result for _ in range(200)]

    assert run_session() == run_session()
