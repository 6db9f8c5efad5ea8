import pytest

from dialogs.actions.groups import ShowOwnResult, StartRevote
from dialogs.responses import CallbackAnswer
from dialogs.state import Outcome
from dialogs.state.records import Verdict
from dialogs.views.feedback import VERDICT_SYMBOLS
from dialogs.views.group_notices import GroupNotice
from dialogs.views.misconceptions import get_method
from tests.support.dialog_harness import GROUP_CHAT_KEY, DialogHarness

EXPECTED_VERDICTS = [Verdict.RIGHT, Verdict.WRONG, Verdict.RIGHT, Verdict.RETRY]


@pytest.fixture
def reveal(members):
    """The reveal of a round in which users 1 to 4 get EXPECTED_VERDICTS, and 5 locks nothing."""
    first, second, third, fourth, fifth = members
    first.send("/round anxiety")
    answer = first.correct_answer
    first.submit_digits("0.001")
    first.submit_digits(answer)
    second.submit_digits(str(float(first.view.model.get_value("prior_women"))))
    third.follow_link().send(answer)
    fourth.reply_to_round(f"{float(answer) + 0.003:.3f}")
    fifth.press_keys("40")
    return first.send("/reveal")


def test_reveal_shows_counts_and_names_nobody(harness, reveal):
    assert reveal.contains_numbers(2, 4, 1)  # correct answers, all answers and near misses
    assert f"1 × {get_method('prior-only')}" in reveal.text
    assert "Member" not in reveal.text
    assert len(harness.list_sent_messages()) == 2


@pytest.mark.usefixtures("reveal")
def test_reveal_records_and_scores_each_final_answer_once(harness, members):
    records = [record for member in members for record in member.list_records()]
    assert [(each.user_id, each.verdict) for each in records] == [*enumerate(EXPECTED_VERDICTS, 1)]
    assert {record.chat_id for record in records} == {GROUP_CHAT_KEY.chat_id}
    assert members[0].progress.skills["two-way"].outcome == Outcome.CORRECT
    assert harness.get_points_by_user() == {1: 2, 3: 2, 4: 1}


def test_only_private_answerer_is_sent_result(reveal):
    chat_ids = {response.chat_key.chat_id for response in reveal.result.responses}
    assert chat_ids == {GROUP_CHAT_KEY.chat_id, 3}


@pytest.mark.usefixtures("reveal")
def test_own_result_is_shown_privately(members, admin):
    for member, verdict in zip(members, EXPECTED_VERDICTS, strict=False):
        (response,) = member.press(ShowOwnResult).responses
        assert isinstance(response, CallbackAnswer)
        assert response.text.startswith(VERDICT_SYMBOLS[verdict])
    assert get_method("prior-only") in members[1].press(ShowOwnResult).text
    assert members[4].press(ShowOwnResult).contains_numbers(40)
    assert admin.press(ShowOwnResult).codes == [GroupNotice.NO_SUBMISSION]


def test_own_result_is_withheld_before_reveal(member):
    member.send("/round anxiety")
    member.submit_digits(member.correct_answer)
    turn = member.send_callback_data(f"!{ShowOwnResult(member.round.code).encode()}")
    assert turn.codes == [GroupNotice.NOT_REVEALED]


def test_points_accumulate_across_rounds(harness, starter):
    for _ in range(2):
        starter.send("/round anxiety")
        starter.submit_digits(starter.correct_answer)
        starter.send("/reveal")
    assert harness.get_points_by_user() == {1: 4}


def test_reveal_is_independent_of_submission_order(course):
    def get_reveal_text(answers):
        harness = DialogHarness(course)
        starter = harness.create_user(1, GROUP_CHAT_KEY)
        starter.send("/round anxiety")
        for user_id, digits in enumerate(answers, 1):
            harness.create_user(user_id, GROUP_CHAT_KEY).submit_digits(digits)
        return starter.send("/reveal").text

    assert get_reveal_text([".1", ".2", ".3"]) == get_reveal_text([".3", ".1", ".2"])


def test_every_numeric_reveal_is_one_message_with_chart(course, harness, starter):
    members = [harness.create_user(user_id, GROUP_CHAT_KEY) for user_id in range(1, 9)]
    for item in course.practice_items:
        if not item.spec.ask or item.spec.data:
            continue
        starter.send(f"/round {item.id}")
        misconceptions = starter.view.model.get_misconceptions(item.spec.ask[0].value)
        for member, (_, value) in zip(members, misconceptions, strict=False):
            member.reply_to_round(f"{value:.4f}")
        (message,) = starter.send("/reveal").sent_messages
        assert message.chart, item.id


@pytest.mark.parametrize(("secret_count", "is_shown"), [(1, False), (2, False), (3, True)])
def test_few_secret_answers_are_not_shown(members, secret_count, is_shown):
    starter, *others = members
    starter.send("/round anxiety")
    starter.reply_to_round("0.111")
    prior = starter.view.model.get_value("prior_women")
    for member in others[:secret_count]:
        member.submit_digits(f"{float(prior):.3f}")
    first_vote = starter.press(StartRevote).sent_messages[0].text
    reveal = starter.send("/reveal").sent_messages[0].text
    for text in (first_vote, reveal):
        assert ("× 0.111" in text, f"× {float(prior):.3f}" in text) == (True, is_shown)
    assert (get_method("prior-only") in reveal) == is_shown
