from collections import Counter
from contextlib import closing

import pytest
from msgspec.structs import replace

from dialogs.actions.groups import EndSet, SetEnding, ShowRoundSolution
from dialogs.attempts import AttemptView
from dialogs.events import BotBlocked, ChatKey
from dialogs.responses import SendMessage
from dialogs.state.records import ActivityKind
from dialogs.turn import TurnResult
from dialogs.views.group_notices import GroupNotice
from tests.support.dialog_harness import (
    DAY_SECONDS,
    GROUP_CHAT_KEY,
    HOUR_SECONDS,
    START_TIMESTAMP,
    DialogHarness,
    get_correct_answer,
)

WRONG = "0.987"


def get_first_round(harness):
    return harness.store.get_round(harness.store.get_chat_state(GROUP_CHAT_KEY).set_code)


def open_set(harness, user_id):
    user = harness.create_user(user_id)
    user.send(f"/start s-{get_first_round(harness).code}")
    user.press("Start")
    return user


def get_open_view(harness, user):
    attempt = user.chat_state.subdialog.attempt
    return AttemptView(harness.course.items[attempt.item_id], attempt)


def answer_set(harness, user_id, answers):
    """Send each of `answers`, where None is the correct one. Return the turns."""
    user = open_set(harness, user_id)
    return [user.send(a or get_correct_answer(get_open_view(harness, user))) for a in answers]


def test_every_lesson_can_be_answered_in_full(harness, starter):
    expected_points = 0
    for lesson in harness.course.lessons.values():
        starter.send(f"/set {lesson.id}")
        size = get_first_round(harness).set_size
        for user_id in (2, 3, 4):
            user = open_set(harness, user_id)
            for _ in range(100):
                turn = user.send(get_correct_answer(get_open_view(harness, user)))
                if "Q1" in [button.label for button in turn.buttons]:
                    break
        assert len(starter.send("/set reveal").sent_messages) == 1
        expected_points += 2 * size
        assert harness.get_points_by_user() == dict.fromkeys((2, 3, 4), expected_points), lesson.id
        for action in user.send(f"/start s-{get_first_round(harness).code}").actions:
            if isinstance(action, ShowRoundSolution):
                assert user.press(action).codes == []
    assert user.list_records(ActivityKind.SOLUTION_VIEWED) == []


def test_nothing_depends_on_correctness_before_reveal(course):
    def collect_texts(answers):
        harness = DialogHarness(course)
        with closing(harness.store):
            harness.create_user(1, GROUP_CHAT_KEY).send("/set belief")
            turns = answer_set(harness, 2, answers)
            harness.advance_time(3 * DAY_SECONDS - 1)
            assert harness.create_user(2).list_records() == []
            # The first line of each response echoes the answer.
            texts = [turn.text.partition("\n")[2] for turn in turns]
            return texts, [message.text for message in harness.history[GROUP_CHAT_KEY]]

    assert collect_texts([None] * 4) == collect_texts([WRONG] * 4)


@pytest.mark.parametrize("command", ["/solution", "/steps", "/example", "/solve"])
def test_help_that_reveals_answer_is_refused(harness, starter, command):
    starter.send("/set belief")
    assert open_set(harness, 2).send(command).codes == [GroupNotice.UNAVAILABLE_DURING_ROUND]


def test_reveal_discusses_most_divided_question(harness, starter):
    starter.send("/set belief")
    answer_set(harness, 2, [None, WRONG, None, None])
    answer_set(harness, 3, [None, WRONG, None, None])
    answer_set(harness, 4, [None, WRONG, WRONG, None])
    assert harness.get_points_by_user() == {}
    reveal = harness.advance_time(3 * DAY_SECONDS)[-1]
    assert "discussing: Q3" in reveal.text
    assert harness.get_points_by_user() == {2: 6, 3: 6, 4: 4}
    private = [each for each in reveal.result.responses if not each.chat_key.is_group]
    assert [each.chat_key.chat_id for each in private] == [2, 3, 4]
    assert len(harness.store.get_progress(GROUP_CHAT_KEY.chat_id).solved) == 4


def test_reveal_hides_results_of_two_members(course):
    def get_reveal_text(answer):
        harness = DialogHarness(course)
        with closing(harness.store):
            starter = harness.create_user(1, GROUP_CHAT_KEY)
            starter.send("/set belief")
            answer_set(harness, 2, [None] * 4)
            answer_set(harness, 3, [answer] * 4)
            return starter.send("/set reveal").text

    assert get_reveal_text(None) == get_reveal_text(WRONG)


def test_late_member_gets_catch_up_and_no_solution(harness, starter, learner):
    starter.send("/set belief 1h")
    answer_set(harness, 2, [None])
    harness.advance_time(HOUR_SECONDS)
    turn = learner.send(f"/start s-{get_first_round(harness).code}")
    assert ShowRoundSolution not in map(type, turn.actions)
    learner.press("Catch up")
    learner.press(harness.course.lessons["belief"].title)
    assert learner.view.item.lesson.id == "belief"


def test_nudge_reaches_only_unfinished_members(harness, starter):
    starter.send("/set belief 4h")
    answer_set(harness, 2, [None] * 4)
    answer_set(harness, 3, [None])
    harness.advance_time(3 * HOUR_SECONDS - 1)
    (nudge,) = harness.advance_time(1)
    assert [each.chat_key for each in nudge.result.responses] == [GROUP_CHAT_KEY, ChatKey(3)]


def test_large_group_costs_few_messages(harness, starter):
    starter.send("/set belief 1h")
    counts_by_minute = Counter()
    for index in range(360):
        previous_count = len(harness.history[GROUP_CHAT_KEY])
        if index < 200:
            answer_set(harness, 100 + index, [None, WRONG, None, WRONG])
            harness.create_user(100 + index, GROUP_CHAT_KEY).send_all("/open", "/set", "/catchup")
        harness.advance_time(10)
        counts_by_minute[index // 6] += len(harness.history[GROUP_CHAT_KEY]) - previous_count
    assert max(counts_by_minute.values()) <= 5
    assert counts_by_minute[59] == 2  # the closed card and the reveal
    assert harness.get_points_by_user() == dict.fromkeys(range(100, 300), 4)


@pytest.mark.parametrize(
    ("text", "expected_hours"),
    [
        ("belief", 72),
        ("Belief 2", 48),
        ("belif for a week", 168),
        ("Evidence and belief, 36 hours", 36),
        ("belief until monday 6pm Berlin", 81),
    ],
)
def test_closing_time(harness, starter, text, expected_hours):
    card = starter.send(f"/set {text}").sent_messages[0]
    expected_time = int(START_TIMESTAMP) + expected_hours * HOUR_SECONDS
    assert get_first_round(harness).closes_at == expected_time
    assert f'<tg-time unix="{expected_time}"' in card.text


@pytest.mark.parametrize(
    ("text", "expected_notice"),
    [
        ("belief 5 min", GroupNotice.INVALID_SET_LENGTH),
        ("belief 3 weeks", GroupNotice.INVALID_SET_LENGTH),
        ("belief monday 6pm", GroupNotice.TIME_NEEDS_ZONE),
        ("belief <b>soonish", GroupNotice.UNCLEAR_CLOSING_TIME),
        ("reveal", GroupNotice.NO_OPEN_SET),
    ],
)
def test_invalid_argument_posts_no_set(starter, text, expected_notice):
    assert starter.send(f"/set {text}").codes == [expected_notice]
    assert not starter.chat_state.set_code


def test_set_runs_beside_rounds_and_ends_only_when_confirmed(harness, starter, member):
    starter.send_all("/set belief", "/round anxiety", "/reveal", "/reveal", "/stop")
    code = get_first_round(harness).code
    answer_set(harness, 3, [None])
    assert member.press(EndSet(code, SetEnding.STOP)).codes == [GroupNotice.SET_IS_STARTER_ONLY]
    assert get_first_round(harness).revealed_at is None
    assert starter.press(EndSet(code, SetEnding.STOP)).result.timers
    assert get_first_round(harness).is_stopped
    assert harness.advance_time(4 * DAY_SECONDS) == []
    assert harness.get_points_by_user() == {}


def test_public_reply_does_not_count(harness, starter):
    starter.send("/set belief")
    assert starter.reply_to_round("0.5").statuses
    assert not harness.store.get_submission(get_first_round(harness).code, 1).answers
    nudge = harness.advance_time(3 * DAY_SECONDS - 1)[-1]
    assert [each.chat_key for each in nudge.result.responses] == [GROUP_CHAT_KEY]


def test_removed_bot_reveals_nothing(harness, starter):
    starter.send("/set belief")
    answer_set(harness, 2, [None])
    starter.send_event(BotBlocked)
    turns = harness.advance_time(3 * DAY_SECONDS)
    assert not any(isinstance(each, SendMessage) for t in turns for each in t.result.responses)
    assert get_first_round(harness).is_stopped


def test_open_command_resumes_set_in_private(harness, starter):
    starter.send("/set belief")
    answer_set(harness, 2, [None])
    user = harness.create_user(2)
    user.send("/exercise supplier")
    user.press(user.send("/open").buttons[0])
    user.press("Carry on")
    assert get_open_view(harness, user).item.id == "ballot"


def test_forgotten_member_is_left_out(harness, starter):
    starter.send("/set belief")
    answer_set(harness, 2, [None] * 4)
    user = harness.create_user(2)
    user.send("/forget")
    user.press("Erase everything")
    harness.advance_time(3 * DAY_SECONDS)
    assert (harness.get_points_by_user(), user.list_records()) == ({}, [])


def test_edit_changes_answer_to_earlier_question(harness, starter):
    starter.send("/set belief")
    user = open_set(harness, 2)
    correct_answer = get_correct_answer(get_open_view(harness, user))
    user.edit(user.send(WRONG), correct_answer)
    assert get_open_view(harness, user).item.id == "ballot"
    starter.send("/set reveal")
    assert harness.get_points_by_user() == {2: 2}


def test_changed_exercise_is_left_out(harness, starter):
    starter.send("/set belief")
    answer_set(harness, 2, [None] * 4)
    first = get_first_round(harness)
    changed = replace(first, attempt=replace(first.attempt, fingerprint="changed"))
    harness.store.apply(TurnResult([changed]))
    harness.advance_time(3 * DAY_SECONDS)
    assert harness.get_points_by_user() == {2: 6}
