import pytest

from dialogs.actions.groups import (
    MINUS_KEY,
    PressKeypadKey,
    ShowOwnAnswer,
    ShowOwnResult,
    ShowRoundHint,
    StartRevote,
    SubmitDigits,
    SubmitOption,
)
from dialogs.events import ChatKey, TextMessage
from dialogs.grading.result import GradeCode
from dialogs.responses import CallbackAnswer
from dialogs.state import Outcome
from dialogs.views.group_notices import GroupNotice
from tests.support.dialog_harness import GROUP_CHAT_KEY, DialogHarness


@pytest.mark.parametrize(
    "submit_answer",
    [
        lambda member, answer: member.submit_digits(answer),
        lambda member, answer: member.follow_link().send(answer),
        lambda member, answer: member.reply_to_round(answer),
    ],
    ids=["keypad", "private", "reply"],
)
def test_nothing_before_reveal_depends_on_correctness(course, submit_answer):
    def collect_observations(is_correct):
        harness = DialogHarness(course)
        member, private_user = harness.create_user(2, GROUP_CHAT_KEY), harness.create_user(2)
        harness.create_user(1, GROUP_CHAT_KEY).send("/round ballot")
        answer = member.correct_answer if is_correct else "0.987"
        turns = [submit_answer(member, answer), *harness.advance_time(60)]
        turns += [member.send("/leaderboard"), private_user.send("/progress")]
        assert member.submission.answers == (answer,)
        observations = [*(turn.result.responses for turn in turns), member.list_records()]
        return repr(observations).replace(answer, "…")

    assert collect_observations(is_correct=True) == collect_observations(is_correct=False)


def test_keypad_edits_digits_in_secret(member):
    member.send("/round anxiety")
    for key in "3÷49⌫":
        turn = member.press(PressKeypadKey(member.round.code, key))
        assert list(map(type, turn.responses)) == [CallbackAnswer]
    assert (member.submission.digits, member.submission.answers) == ("3÷4", ())
    assert member.press(SubmitDigits).contains_numbers(3, 4)
    assert (member.submission.digits, member.submission.answers) == ("", ("3÷4",))


def test_keypad_limits_digit_count(member):
    member.send("/round anxiety")
    member.submit_digits("." + "1" * 20)
    assert member.submission.answers == ("." + "1" * 15,)


def test_submit_without_digits_changes_nothing(member):
    member.send("/round anxiety")
    assert member.press(SubmitDigits).codes == [GroupNotice.NO_DIGITS]
    member.submit_digits("0.5")
    turn = member.press(SubmitDigits)
    assert turn.contains_numbers("0.5")
    assert turn.result.changes == []


@pytest.mark.parametrize(
    ("digits", "expected_code"), [("40", GradeCode.OUT_OF_RANGE), ("1÷0", GradeCode.PARSE_FAILURE)]
)
def test_invalid_digits_keep_earlier_answer(member, digits, expected_code):
    member.send("/round anxiety")
    member.submit_digits(".5")
    assert member.submit_digits(digits).codes == [expected_code]
    assert (member.submission.digits, member.submission.answers) == ("", (".5",))


def test_option_press_replaces_earlier_option(harness, member):
    turn = member.send("/round which-way-round")
    answers = set()
    for action in turn.actions:
        if isinstance(action, SubmitOption):
            member.press(action)
            (answer,) = member.submission.answers
            answers.add(answer)
    assert len(answers) == len(member.view.item.spec.options)


def test_hint_is_private_and_counts_as_help(member):
    member.send("/round anxiety")
    (response,) = member.press(ShowRoundHint).responses
    assert response.show_alert
    member.submit_digits(member.correct_answer)
    member.send("/reveal")
    assert member.progress.skills["two-way"].outcome == Outcome.CORRECT_WITH_HELP


def test_button_from_other_group_is_rejected(harness, member):
    member.send("/round anxiety")
    outsider = harness.create_user(7, ChatKey(-200))
    assert outsider.press(member.find_button(PressKeypadKey)).codes == [GroupNotice.ROUND_CLOSED]


def test_private_only_round_rejects_group_buttons(member):
    member.send("/round ingredients")
    turn = member.send_callback_data(f"!{SubmitOption(member.round.code, '0').encode()}")
    assert (turn.codes, member.submission) == ([GroupNotice.ROUND_CLOSED], None)


def test_late_answer_scores_nothing(harness, members):
    members[0].send("/round anxiety")
    answer, private_user = members[0].correct_answer, members[2].follow_link()
    harness.advance_time(301)
    assert members[1].submit_digits(answer).codes == [GroupNotice.ROUND_CLOSED]
    assert private_user.send(answer).codes == [GroupNotice.ROUND_CLOSED]
    codes = [member.reply_to_round(answer).codes for member in members[:3]]
    assert codes == [[GroupNotice.LATE_REPLY]] * 3
    assert [member.submission for member in members] == [None] * 5
    assert harness.get_points_by_user() == {}


@pytest.mark.parametrize("has_second_vote", [False, True])
def test_digits_without_lock_in_count(harness, starter, member, has_second_vote):
    starter.send("/round anxiety")
    starter.press_keys(".1")
    member.press_keys(member.correct_answer)
    if has_second_vote:
        starter.press(StartRevote)
        assert (member.round.vote_number, member.submission.vote_number) == (2, 1)
    harness.advance_time(301)
    assert harness.get_points_by_user() == {2: 2}
    assert (starter.submission.digits, starter.submission.answers) == ("", (".1",))


@pytest.mark.parametrize("digits", ["0", "0.", "40", "3÷"])
def test_unfinished_digits_are_not_an_answer(member, digits):
    member.send("/round anxiety")
    member.press_keys(digits)
    member.send("/reveal")
    assert member.list_records() == []


@pytest.mark.parametrize("has_second_vote", [False, True])
def test_correction_without_lock_in_counts(starter, member, has_second_vote):
    starter.send("/round anxiety")
    starter.submit_digits(".1")
    member.submit_digits(".5")
    assert member.submit_digits(".6").contains_numbers("0.6", "0.500")
    if has_second_vote:
        starter.press(StartRevote)
    member.press_keys(".7")
    assert member.press(ShowOwnAnswer).contains_numbers("0.600", 7)
    starter.send("/reveal")
    assert [record.text for record in member.list_records()] == [".7"]


@pytest.mark.parametrize(
    ("item_id", "locked", "digits"),
    [("anxiety", ".692", "0.69"), ("anxiety", ".692", "40"), ("delivery", "45.2", "7")],
)
def test_unusable_correction_is_reported_to_its_author(member, item_id, locked, digits):
    member.send(f"/round {item_id}")
    member.submit_digits(locked)
    member.press_keys(digits)
    member.send("/reveal")
    assert [record.text for record in member.list_records()] == [locked]
    assert member.press(ShowOwnResult).contains_numbers(locked.lstrip("."), digits)


@pytest.mark.parametrize(("seconds_late", "is_counted"), [(-5, True), (1, True), (5, False)])
def test_message_after_downtime_counts_only_if_sent_in_time(
    harness, starter, member, seconds_late, is_counted
):
    starter.send("/round anxiety")
    private_user, round_ = member.follow_link(), starter.round
    harness.now += 3600  # no timer fires
    fields = {"text": "0.5", "sent_at": round_.closes_at + seconds_late}
    turns = [
        starter.send_event(TextMessage, reply_to_key=f"{round_.code}:1", **fields),
        private_user.send_event(TextMessage, **fields),
    ]
    if not is_counted:
        assert [each.codes for each in turns] == [
            [GroupNotice.LATE_REPLY],
            [GroupNotice.ROUND_CLOSED],
        ]
    harness.advance_time(1)
    assert [bool(user.list_records()) for user in (starter, member)] == [is_counted] * 2


@pytest.mark.parametrize(
    ("item_id", "has_minus"), [("freezer", True), ("apples", True), ("anxiety", False)]
)
def test_minus_key_depends_on_quantity_type(member, item_id, has_minus):
    actions = member.send(f"/round {item_id}").actions
    assert (PressKeypadKey(member.round.code, MINUS_KEY) in actions) == has_minus


@pytest.mark.parametrize("template", ["-{}", "{}-", "--{}-"])
def test_minus_key_toggles_sign(harness, member, template):
    member.send("/round freezer")
    member.submit_digits(template.format(member.correct_answer.lstrip("-−")))
    member.send("/reveal")
    assert harness.get_points_by_user() == {2: 2}
