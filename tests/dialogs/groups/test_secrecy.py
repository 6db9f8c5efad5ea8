"""What the group sees is the same whatever one of fewer than three secret answers is."""

from contextlib import closing

import pytest

from dialogs.actions.groups import RequestReveal, StartRevote
from tests.support.dialog_harness import GROUP_CHAT_KEY, DialogHarness

# A vote is (user id, is it public, answer). UNKNOWN is the answer that must not be deducible.
UNKNOWN, CORRECT = "unknown", "correct"
THREE_SECRET_VOTES = [(2, False, CORRECT), (3, False, "0.111"), (4, False, "0.111")]


def collect_group_texts(course, votes_by_ballot, unknown_answer):
    harness = DialogHarness(course)
    with closing(harness.store):
        starter = harness.create_user(9, GROUP_CHAT_KEY)
        starter.send("/round anxiety")
        for index, votes in enumerate(votes_by_ballot):
            if index:
                starter.press(StartRevote)
            for user_id, is_public, answer in votes:
                member = harness.create_user(user_id, GROUP_CHAT_KEY)
                answer = unknown_answer if answer == UNKNOWN else answer
                answer = starter.correct_answer if answer == CORRECT else answer
                (member.reply_to_round if is_public else member.submit_digits)(answer)
        response = starter.press(RequestReveal).text
        harness.advance_time(301)
        return [response, *(message.text for message in harness.history[GROUP_CHAT_KEY])]


@pytest.mark.parametrize(
    "votes_by_ballot",
    [
        [[(1, False, UNKNOWN)]],
        [[(1, False, UNKNOWN), (2, False, CORRECT)]],
        [[(1, False, UNKNOWN), (2, True, CORRECT)]],
        [[(1, False, UNKNOWN), (2, True, "0.111")], [(2, True, CORRECT)]],
        [THREE_SECRET_VOTES, [(1, False, UNKNOWN)]],
        [[(1, False, "0.333"), *THREE_SECRET_VOTES], [(1, False, UNKNOWN), (3, False, ".111")]],
        [[(1, True, "0.333"), *THREE_SECRET_VOTES], [(1, False, UNKNOWN)]],
        [THREE_SECRET_VOTES[:2], [(1, False, UNKNOWN)]],
    ],
    ids=[
        "alone",
        "pair",
        "beside public",
        "two votes",
        "joins",
        "changes",
        "was public",
        "third joins",
    ],
)
def test_lone_secret_answer_changes_nothing_visible(course, votes_by_ballot):
    first, *others = (
        collect_group_texts(course, votes_by_ballot, answer)
        for answer in (CORRECT, "0.111", "0.987")
    )
    assert others == [first, first]


@pytest.mark.parametrize(
    "votes_by_ballot",
    [
        [[(1, False, UNKNOWN), *THREE_SECRET_VOTES[:2]]],
        [THREE_SECRET_VOTES, [(1, True, UNKNOWN)]],
        [THREE_SECRET_VOTES, [(1, False, UNKNOWN), (3, False, CORRECT)]],
    ],
    ids=["three", "public change", "two changes"],
)
def test_other_answers_are_counted(course, votes_by_ballot):
    correct, incorrect = (
        collect_group_texts(course, votes_by_ballot, answer)[-1] for answer in (CORRECT, "0.987")
    )
    assert correct != incorrect
