"""Which of a round's results the group may see, so that no secret answer can be deduced.

A member who replied in public has given up secrecy. Every other answer is secret.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from dialogs.attempts import AttemptView
from dialogs.questions.rounds import SubmissionResult, grade_submissions
from dialogs.state import Round, RoundSubmission

MIN_SECRET_ANSWERS = 3  # of two, each voter could subtract their own from the count


class GroupResults(NamedTuple):
    """The results that a message to the group may be computed from."""

    counted: Sequence[SubmissionResult]
    hidden_count: int  # of the secret answers that are too few to be in `counted`
    hides_change: bool  # the second vote's only secret change is undone in `counted`
    shows_vote_change: bool  # the first vote's correct answers may be counted too


def select_group_results(
    view: AttemptView, round_: Round, results: Sequence[SubmissionResult]
) -> GroupResults:
    """Return what the group may see of `results`. The selection never depends on correctness."""
    changes = [each for each in results if round_.vote_number > 1 and _is_secret_change(view, each)]
    if hides_change := len(changes) == 1:  # it would be the difference between the two votes
        unchanged = [result for result in results if result is not changes[0]]
        results = [*unchanged, *grade_submissions(view, [_get_first_vote(changes[0].submission)])]
    public_results = [result for result in results if result.submission.reply_message_id]
    secret_count = len(results) - len(public_results)
    counted = results if secret_count >= MIN_SECRET_ANSWERS else public_results
    first_secret_count = _count_secret(_get_first_vote(result.submission) for result in counted)
    shows_vote_change = round_.vote_number > 1 and not (
        hides_change or 0 < first_secret_count < MIN_SECRET_ANSWERS
    )
    return GroupResults(counted, len(results) - len(counted), hides_change, shows_vote_change)


def _get_first_vote(submission: RoundSubmission) -> RoundSubmission:
    """Return `submission` as it stood when the first vote ended."""
    if submission.vote_number <= 1:
        return submission
    return replace(
        submission,
        answers=submission.first_vote_answers,
        vote_number=1 if submission.first_vote_answers else 0,
        reply_message_id=submission.first_vote_reply_id,
    )


def _count_secret(submissions: Iterable[RoundSubmission]) -> int:
    return sum(bool(each.answers) and not each.reply_message_id for each in submissions)


def _is_secret_change(view: AttemptView, result: SubmissionResult) -> bool:
    """Return whether the member's answer differs between the votes, and was secret in either."""
    submission = result.submission
    first_vote = _get_first_vote(submission)
    if first_vote is submission or not _count_secret([first_vote, submission]):
        return False
    earlier = [each.grades[0].normalized_answer for each in grade_submissions(view, [first_vote])]
    return earlier != [result.grades[0].normalized_answer]
