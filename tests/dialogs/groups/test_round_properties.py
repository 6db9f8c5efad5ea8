"""Random rounds, in which no answer vanishes or changes unannounced."""

from random import Random

import pytest

from dialogs.actions.groups import StartRevote, SubmitDigits
from dialogs.questions.rounds import grade_round_answer
from dialogs.state.records import ActivityKind
from dialogs.views.reply_statuses import COUNTED_EMOJI, DECLINED_EMOJI

ITEM_IDS = ["anxiety", "supplier", "freezer", "newsletter", "break-even", "screening"]
TEMPLATES = [
    *("{}", "{}", "ok {}", "actually {}", "P(A|B) = {}", "{}%", "{}?", "<{}>", "-{}", "{}x"),
    *("not {}", "{} or 0.3", "no es {}", "give me {} minutes", "the handout has {}", "{} 🎉"),
]
VALUES = ["0.692", ".5", "69.2", "3/4", "10/10", "1", "2", "+1", "0", "1,250", "1/0", "٣", "½"]
STEP_COUNT = 60


def get_answers(member):
    return member.submission.answers if member.submission else ()


def check_reply(member, turn, previous_answers):
    (status,) = turn.responses
    if status.emoji == DECLINED_EMOJI:
        assert get_answers(member) == previous_answers
        assert member.round.revealed_at or member.submission.decline_reason
        return
    assert (status.emoji, get_answers(member)) == (COUNTED_EMOJI, (turn.event.text,))
    values = [
        grade_round_answer(member.view, text).normalized_answer
        for text in (*previous_answers, turn.event.text)
    ]
    if values[0] != values[-1]:
        assert status.requires_text
        assert values[-1] in turn.text


@pytest.mark.parametrize("seed", range(24))
def test_each_reply_is_counted_or_declined(harness, members, seed):
    rng, replies = Random(seed), {member: [] for member in members}
    members[0].send(f"/round {ITEM_IDS[seed % len(ITEM_IDS)]}")
    can_revote = members[0].view.item.id != "screening"
    has_keypad = can_revote and members[0].view.is_numeric
    for step in range(STEP_COUNT):
        member, text = rng.choice(members), rng.choice(TEMPLATES).format(rng.choice(VALUES))
        answers_before = {each: get_answers(each) for each in members}
        digits_before = {each: each.submission and each.submission.digits for each in members}
        operation = rng.choice(["reply", "reply", "edit", "react", "keys", "lock"])
        if step == STEP_COUNT // 2 and can_revote:
            operation = "revote"
            members[0].press(StartRevote)
        elif step == STEP_COUNT - 10:
            operation = "reveal"
            members[0].send("/reveal")
        elif operation == "reply":
            replies[member].append(member.reply_to_round(text))
            check_reply(member, replies[member][-1], answers_before.pop(member))
        elif operation in ("edit", "react") and replies[member]:
            index = rng.randrange(len(replies[member]))
            reply = replies[member][index]
            turn = member.edit(reply, text if operation == "edit" else reply.event.text)
            if turn.event.text == reply.event.text:
                assert (turn.responses, turn.result.changes) == ([], [])
            else:
                check_reply(member, turn, answers_before.pop(member))
            replies[member][index] = turn
        elif operation == "keys" and has_keypad:
            member.press_keys(rng.choice([".4", "7", "0"]))
        elif operation == "lock" and has_keypad:
            turn = member.press(SubmitDigits)
            if answers_before.pop(member) != get_answers(member):
                assert turn.responses[0].show_alert
                assert get_answers(member)[0] in turn.text
        for each, answers in answers_before.items():
            ends_vote = operation in ("revote", "reveal")  # which counts usable digits
            assert get_answers(each) in (answers, ends_vote and (digits_before[each],))

    for member in members:
        records = member.list_records(ActivityKind.ANSWER)
        assert tuple(record.text for record in records) == get_answers(member)
