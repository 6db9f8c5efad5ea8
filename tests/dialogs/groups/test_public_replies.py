import pytest
from msgspec.structs import replace

from dialogs.actions.groups import ShowOwnAnswer, ShowOwnResult, StartRevote, SubmitDigits
from dialogs.events import TextMessage
from dialogs.turn import TurnResult
from dialogs.views.group_notices import GroupNotice
from dialogs.views.reply_statuses import COUNTED_EMOJI, DECLINED_EMOJI
from tests.support.dialog_harness import GROUP_CHAT_KEY


def get_reply_status(turn):
    """Return (emoji, whether it is also text) for the turn's only response."""
    (status,) = turn.responses
    assert status.message_id == turn.event.message_id
    return status.emoji, status.requires_text


@pytest.mark.parametrize(
    "template", ["{}", "ok {}", "actually {}", "P(A|B) = {}", "I think it's {}", " {}\n"]
)
def test_reply_counts(harness, member, template):
    member.send("/round anxiety")
    turn = member.reply_to_round(template.format(member.correct_answer))
    assert get_reply_status(turn) == (COUNTED_EMOJI, True)
    member.send("/reveal")
    assert harness.get_points_by_user() == {2: 2}


def test_only_first_status_of_each_kind_is_text(members):
    members[0].send("/round anxiety")
    texts = ["0.1", "0.2", "40", "50"]
    turns = [member.reply_to_round(text) for member, text in zip(members, texts, strict=False)]
    assert list(map(get_reply_status, turns)) == [
        *((COUNTED_EMOJI, True), (COUNTED_EMOJI, False)),
        *((DECLINED_EMOJI, True), (DECLINED_EMOJI, False)),
    ]
    assert turns[0].statuses[0].mentioned_user_ids == (1,)


@pytest.mark.parametrize(
    "remark",
    ["come on, only 1 answer so far", "+1", "give me 1 minute", "100%", "10/10", "5/5 lol", "0"],
)
def test_remark_is_declined_and_keeps_secret_answer(member, remark):
    member.send("/round anxiety")
    member.submit_digits(".5")
    assert get_reply_status(member.reply_to_round(remark))[0] == DECLINED_EMOJI
    assert member.submission.answers == (".5",)


@pytest.mark.parametrize("item_id", ["freezer", "which-way-round"])
def test_agreement_is_a_remark_in_any_round(member, item_id):
    member.send(f"/round {item_id}")
    assert get_reply_status(member.reply_to_round("+1"))[0] == DECLINED_EMOJI
    assert get_reply_status(member.reply_to_round("1"))[0] == COUNTED_EMOJI


def test_correction_is_announced_without_secret_answer(starter, member):
    starter.send("/round anxiety")
    starter.reply_to_round("0.1")
    member.submit_digits(".555")
    turn = member.reply_to_round("actually 0.692")
    assert get_reply_status(turn) == (COUNTED_EMOJI, True)
    assert (turn.contains_numbers("0.692"), "555" in turn.text) == (True, False)
    assert get_reply_status(member.reply_to_round("69.2%")) == (COUNTED_EMOJI, False)


def test_declined_reply_is_explained_and_confirmed_by_a_press(member):
    member.send("/round anxiety")
    assert get_reply_status(member.reply_to_round("69.2"))[0] == DECLINED_EMOJI
    assert member.submission.answers == ()
    assert "69.2%" in member.press(ShowOwnAnswer).text
    member.press(SubmitDigits)
    assert member.submission.answers == ("69.2%",)
    assert member.press(ShowOwnAnswer).contains_numbers("0.692")


def test_unconfirmed_suggestion_is_not_counted(member):
    member.send("/round anxiety")
    member.reply_to_round("69.2")
    member.send("/reveal")
    assert member.list_records() == []
    assert member.submission.decline_reason in member.press(ShowOwnResult).text


@pytest.mark.parametrize("original", ["0.5", "69.2", "thinking"])
def test_edit_counts(harness, member, original):
    member.send("/round anxiety")
    turn = member.edit(member.reply_to_round(original), member.correct_answer)
    assert get_reply_status(turn) == (COUNTED_EMOJI, True)
    member.send("/reveal")
    assert harness.get_points_by_user() == {2: 2}


def test_edit_to_no_answer_is_announced_and_keeps_answer(starter, member):
    starter.send("/round anxiety")
    starter.reply_to_round("40")
    turn = member.edit(member.reply_to_round("0.5"), "never mind")
    assert get_reply_status(turn) == (DECLINED_EMOJI, True)
    assert member.submission.answers == ("0.5",)


@pytest.mark.parametrize("later_action", ["0.7", "/reveal"])
def test_edit_with_unchanged_text_changes_nothing(member, later_action):
    member.send("/round anxiety")
    reply = member.reply_to_round("0.5")
    member.submit_digits(".6")
    (member.send if later_action == "/reveal" else member.reply_to_round)(later_action)
    assert member.edit(reply, "0.5").result == TurnResult([], [], [], [])


def test_edit_can_restore_original_text(member):
    member.send("/round anxiety")
    reply = member.reply_to_round("0.5")
    member.edit(reply, "0.6")
    member.edit(reply, "0.5")
    assert member.submission.answers == ("0.5",)


def test_late_reply_and_edit_are_declined(starter, member):
    member.send("/round anxiety")
    reply = member.reply_to_round("0.5")
    member.send("/reveal")
    assert get_reply_status(member.reply_to_round("0.6")) == (DECLINED_EMOJI, True)
    assert get_reply_status(starter.reply_to_round("0.6")) == (DECLINED_EMOJI, False)
    assert member.edit(reply, "0.7").codes == [GroupNotice.LATE_EDIT]
    assert (member.submission.answers, starter.submission) == (("0.5",), None)


def test_reply_in_second_vote_is_announced_and_keeps_first_vote(starter, member):
    starter.send("/round anxiety")
    starter.reply_to_round("0.1")
    reply = member.reply_to_round("0.2")
    starter.press(StartRevote)
    assert get_reply_status(member.edit(reply, "0.3")) == (COUNTED_EMOJI, True)
    assert (member.submission.first_vote_answers, member.submission.answers) == (("0.2",), ("0.3",))


def test_reply_to_status_counts(member):
    member.send("/round anxiety")
    (status,) = member.reply_to_round("69.2").statuses
    member.send_event(TextMessage, text="0.692", reply_to_key=status.message_key)
    assert member.submission.answers == ("0.692",)


def test_reply_that_names_options_gets_status(member):
    member.send("/round which-way-round")
    assert get_reply_status(member.reply_to_round("option b"))[0] == COUNTED_EMOJI
    for text in ("b or c", f"not {member.correct_answer}"):
        assert get_reply_status(member.reply_to_round(text))[0] == DECLINED_EMOJI
    assert member.reply_to_round("hmm, tricky").responses == []
    assert member.submission.answers == ("option b",)


def test_reply_to_private_only_round_is_declined(member):
    member.send("/round ingredients")
    assert get_reply_status(member.reply_to_round("prior"))[0] == DECLINED_EMOJI
    assert member.submission.answers == ()
    assert GroupNotice.PRIVATE_ONLY_REPLY in member.press(ShowOwnAnswer).text


def test_reply_to_changed_exercise_is_declined(harness, member):
    member.send("/round anxiety")
    attempt = replace(member.attempt, fingerprint="changed")
    harness.store.apply(TurnResult([replace(member.round, attempt=attempt)]))
    assert member.reply_to_round("0.5").codes == [GroupNotice.ROUND_EXERCISE_CHANGED]


def test_anonymous_admin_runs_round_but_never_scores(harness):
    anonymous = harness.create_user(1087968824, GROUP_CHAT_KEY, is_admin=True, is_anonymous=True)
    anonymous.send("/round anxiety")
    for text in (anonymous.correct_answer, "40"):
        assert get_reply_status(anonymous.reply_to_round(text)) == (DECLINED_EMOJI, True)
    anonymous.send("/reveal")
    assert anonymous.round.revealed_at is not None
    assert (anonymous.submission, harness.get_points_by_user()) == (None, {})


def test_remark_with_number_is_not_offered_for_grading(member):
    member.send("/round anxiety")
    (status,) = member.reply_to_round("I have 2 questions").statuses
    assert member.submission.decline_reason == GroupNotice.UNCLEAR_NUMBER_REPLY
    assert "?" not in status.text
