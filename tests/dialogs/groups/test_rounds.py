import pytest

from dialogs.actions.groups import (
    RequestReveal,
    ShowOwnResult,
    StartNextRound,
    StartRevote,
    SubmitDigits,
)
from dialogs.events import BotAdded, BotBlocked, ChatKey, CommandMessage, TimerFired
from dialogs.groups.round_messages import RoundTimer
from dialogs.responses import EditMessage
from dialogs.state import Outcome
from dialogs.state.records import Verdict
from dialogs.views.group_notices import GroupNotice
from tests.support.dialog_harness import GROUP_CHAT_KEY


def test_round_uses_variant(starter):
    starter.send("/round anxiety")
    assert starter.attempt.item_id == "anxiety"
    assert starter.attempt.inputs != starter.view.item.default_inputs


@pytest.mark.parametrize("topic", ["", "Normal", "binomial"])
def test_round_draws_another_item_on_topic(course, starter, topic):
    previous_item = None
    for _ in range(12):
        starter.send_all(f"/round {topic}", "/stop")
        item = starter.view.item
        if topic:
            assert item in course.practice_items_by_topic[topic.lower()]
        else:
            assert item.model_class.is_introductory
        assert item is not previous_item
        previous_item = item


def test_unknown_exercise_starts_no_round(starter):
    assert "anxiety" in starter.send("/round zzz").text
    assert starter.round is None


def test_second_round_is_refused_while_one_is_open(starter, member):
    starter.send("/round")
    assert member.send("/round").codes == [GroupNotice.ROUND_ALREADY_OPEN]
    assert member.round.number == 1


def test_repeated_next_round_presses_start_one_round(harness, starter, member):
    starter.send_all("/round", "/reveal")
    button = member.find_button(StartNextRound)
    for _ in range(30):
        member.press(button)
    assert (member.round.number, len(harness.list_sent_messages())) == (2, 3)
    member.send("/reveal")
    assert member.press(button).codes == [GroupNotice.EARLIER_ROUND]


def test_timer_reveals_and_removes_keyboard(harness, starter):
    starter.send("/round anxiety")
    assert harness.advance_time(299) == []
    (turn,) = harness.advance_time(1)
    edit, _ = turn.responses
    assert (type(edit), edit.keyboard) == (EditMessage, ())
    assert turn.contains_numbers(starter.correct_answer)
    assert starter.send("/reveal").codes == [GroupNotice.NO_OPEN_ROUND]
    assert starter.press(RequestReveal).codes == [GroupNotice.ROUND_CLOSED]


def test_early_reveal_cancels_timers(harness, starter):
    starter.send("/round anxiety")
    starter.submit_digits(".5")
    starter.send("/reveal")
    assert harness.advance_time(600) == []


def test_close_time_allows_for_queue_delay(harness, starter):
    turn = starter.send_event(CommandMessage, name="round", queue_delay=40)
    assert turn.codes == [GroupNotice.GROUP_RATE_LIMITED]
    starter.send_event(CommandMessage, name="round", queue_delay=10)
    assert starter.round.closes_at == harness.now + 310


def test_answer_counter_is_edited_at_most_every_ten_seconds(harness, starter):
    starter.send("/round anxiety")
    turns = []
    for user_id in range(1, 101):
        harness.create_user(user_id, GROUP_CHAT_KEY).submit_digits(".5")
        turns += harness.advance_time(0.5)
    turns += harness.advance_time(20)
    edits = [each for each in harness.history[GROUP_CHAT_KEY] if isinstance(each, EditMessage)]
    assert len(edits) <= 6
    assert turns[-1].text.endswith(" 100")


def test_forum_topics_have_independent_rounds(harness):
    first, second = (harness.create_user(1, ChatKey(GROUP_CHAT_KEY.chat_id, n)) for n in (5, 6))
    first.send("/round anxiety")
    second.send("/round delivery")
    first.submit_digits(first.correct_answer)
    second.send("/reveal")
    assert harness.get_points_by_user() == {}
    first.send("/reveal")
    assert harness.get_points_by_user() == {1: 2}


def test_revote_after_split_vote(harness, members):
    first, second, third, fourth, _ = members
    first.send("/round anxiety")
    answer = first.correct_answer
    for user, digits in ((first, answer), (second, ".011"), (third, ".011"), (fourth, ".999")):
        user.submit_digits(digits)
    assert first.press(RequestReveal).codes == [GroupNotice.REVOTE_OFFER]
    harness.advance_time(100)
    turn = first.press(StartRevote)
    assert turn.contains_numbers(2, "0.011", 1, answer, 1, "0.999")
    assert (first.round.revealed_at, first.round.closes_at) == (None, harness.now + 300)
    assert first.press(StartRevote).codes == [GroupNotice.REVOTE_ALREADY_OPEN]

    second.submit_digits(".5")
    second.submit_digits(answer)
    third.submit_digits(answer)
    assert second.submission.first_vote_answers == (".011",)
    turn = first.press(RequestReveal)
    # Correct in the second vote, correct in the first, changed to correct, and changed away.
    assert turn.contains_numbers(3, 4, 1, 4, 2, 0)
    assert [record.verdict for record in second.list_records()] == [Verdict.RIGHT]
    assert second.progress.skills["two-way"].outcome == Outcome.CORRECT_WITH_HELP
    assert len(harness.list_sent_messages()) == 3


@pytest.mark.parametrize(("other_digits", "expected_press_count"), [(".1", 1), (".2", 2)])
def test_reveal_button_offers_revote_once_if_split(
    starter, member, admin, other_digits, expected_press_count
):
    starter.send("/round anxiety")
    starter.submit_digits(".1")
    admin.submit_digits(".1")
    member.submit_digits(other_digits)
    for _ in range(expected_press_count):
        assert starter.round.revealed_at is None
        starter.press(RequestReveal)
    assert starter.round.revealed_at is not None


def test_revote_needs_two_answers(starter):
    starter.send("/round anxiety")
    starter.submit_digits(".1")
    assert starter.press(StartRevote).codes == [GroupNotice.TOO_FEW_ANSWERS]


def test_stop_records_nothing(harness, starter, member):
    starter.send("/round anxiety")
    member.submit_digits(member.correct_answer)
    assert starter.send("/stop").codes == [GroupNotice.ROUND_STOPPED]
    assert harness.advance_time(600) == []
    assert member.list_records() == []
    assert member.press(SubmitDigits).codes == [GroupNotice.ROUND_CLOSED]
    forged_data = f"!{ShowOwnResult(member.round.code).encode()}"
    assert member.send_callback_data(forged_data).codes == [GroupNotice.ROUND_CLOSED]
    assert starter.send("/stop").codes == [GroupNotice.NO_OPEN_ROUND]


@pytest.mark.parametrize(
    ("event_types", "expected_record_count"), [([BotBlocked], 0), ([BotBlocked, BotAdded], 1)]
)
def test_round_counts_only_if_bot_is_in_group(harness, starter, event_types, expected_record_count):
    starter.send("/round anxiety")
    starter.submit_digits(".011")
    for event_type in event_types:
        starter.send_event(event_type)
    harness.advance_time(600)
    assert len(starter.list_records()) == expected_record_count


def test_round_on_removed_exercise_is_stopped(course, harness, starter, extended_course):
    harness.course = extended_course
    starter.send("/round floating-seed")
    starter.submit_digits(".5")
    harness.course = course
    codes = [turn.codes for turn in harness.advance_time(600)]
    assert codes == [[], [GroupNotice.ROUND_EXERCISE_CHANGED]]
    assert (starter.round.is_stopped, starter.list_records()) == (True, [])


def test_close_timer_after_reveal_does_nothing(starter):
    starter.send_all("/round anxiety", "/reveal")
    assert starter.send_event(TimerFired, key=RoundTimer.CLOSE).responses == []


def test_new_round_counts_after_earlier_removal(harness, starter):
    starter.send_event(BotBlocked)
    starter.send("/round anxiety")
    starter.submit_digits(starter.correct_answer)
    harness.advance_time(600)
    assert harness.get_points_by_user() == {1: 2}
