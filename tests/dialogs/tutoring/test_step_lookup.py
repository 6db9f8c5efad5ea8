import pytest

from dialogs.tutoring.step_lookup import MoveCode, find_mentioned_step, judge_proposed_move


@pytest.mark.parametrize(
    ("item_id", "text", "expected_name"),
    [
        ("ballot", "why do we divide?", "posterior_usual_a_voters"),
        ("ballot", "why add them", "seen"),
        ("ballot", "why add and not divide", "seen"),
        ("ballot", "why 1 - 0.2?", "likelihood_usual_b_voters"),
        ("delivery", "why is it n/sigma^2?", "data_precision"),
        ("delivery", "why do we square the 4", "prior_precision"),
        ("delivery", "why the square root", "posterior_sd"),
        ("newsletter", "why do we subtract", "posterior_b"),
        ("old-painting", "why divide the odds?", "needed_ratio"),
    ],
)
def test_find_mentioned_step(learner, item_id, text, expected_name):
    learner.send(f"/exercise {item_id}")
    assert find_mentioned_step(learner.view, text, is_strict=False).name == expected_name


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("do i multiply?", MoveCode.NEXT),
        ("add or multiply?", MoveCode.NEXT),
        ("do i add them?", MoveCode.LATER),
        ("should i square it", MoveCode.UNUSED),
        ("do i multiply 60% by 8%", MoveCode.VALID),
        ("do i multiply 0.6 and 0.04", MoveCode.WRONG_NUMBERS),
        ("do i add 0.6 and 0.08", MoveCode.WRONG_NUMBERS),
    ],
)
def test_judge_proposed_move(learner, text, expected):
    learner.send("/exercise anxiety")
    assert judge_proposed_move(learner.view, text).code is expected
