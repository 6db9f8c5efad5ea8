import pytest

from dialogs.attempts import AttemptView
from dialogs.grading.result import GradeCode
from dialogs.questions.rounds import (
    get_round_parts,
    grade_round_answer,
    grade_submissions,
    is_split,
    requires_private_chat,
)
from dialogs.state import Attempt, AttemptMode, RoundSubmission


@pytest.fixture
def create_view(course):
    def create_round_view(item_id):
        item = course.items[item_id]
        attempt = Attempt(item.id, item.fingerprint, item.default_inputs, mode=AttemptMode.ROUND)
        return AttemptView(item, attempt)

    return create_round_view


def create_submission(answer, vote_number=1, **fields):
    return RoundSubmission("code", 1, answers=(answer,), vote_number=vote_number, **fields)


@pytest.mark.parametrize(
    ("item_id", "expects_private_chat", "expected_part_count"),
    [
        ("supplier", False, 1),
        ("which-way-round", False, 1),
        ("screening", True, 3),
        ("ingredients", True, 6),
        ("workflow", True, 1),
        ("prior-weight", True, 1),
        ("manager", True, 4),
    ],
)
def test_round_parts(create_view, item_id, expects_private_chat, expected_part_count):
    view = create_view(item_id)
    assert requires_private_chat(view) == expects_private_chat
    assert get_round_parts(view) == range(expected_part_count)


@pytest.mark.parametrize(
    ("text", "expected_code"),
    [("0.223", GradeCode.MISCONCEPTION), ("0.245, 0.223", GradeCode.CORRECT)],
)
def test_round_grades_only_its_own_part(create_view, text, expected_code):
    result = grade_round_answer(create_view("supplier"), text)
    assert (result.code, result.part_name) == (expected_code, "posterior_good")


@pytest.mark.parametrize(
    ("answer", "expected_points"), [("3/4", 2), ("0.7", 1), ("0.753", 1), ("0.5", 0), ("0.6", 0)]
)
def test_submission_points(create_view, answer, expected_points):
    (result,) = grade_submissions(create_view("anxiety"), [create_submission(answer)])
    assert result.points == expected_points


def test_grade_submissions_compares_votes_and_omits_unlocked(create_view):
    submissions = [
        create_submission("0.75"),
        create_submission("0.75", 2, first_vote_answers=("0.5",)),
        create_submission("0.5", 2, first_vote_answers=("0.75",)),
        create_submission("0.75", 2),
        RoundSubmission("code", 1, digits="0.75"),
    ]
    results = grade_submissions(create_view("anxiety"), submissions)
    pairs = [(result.was_correct, result.is_correct) for result in results]
    assert pairs == [(True, True), (False, True), (True, False), (None, True)]


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ([], False),
        (["0.5", "1/2", "50%"], False),
        (["0.5"] * 7 + ["0.75"] * 3, False),
        (["0.5"] * 9 + ["0.75"] * 4, True),
    ],
)
def test_is_split_below_70_percent_agreement(create_view, answers, expected):
    results = grade_submissions(create_view("anxiety"), map(create_submission, answers))
    assert is_split(results) == expected
