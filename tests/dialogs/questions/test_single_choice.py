import pytest

from dialogs.actions.learning import PressOption
from dialogs.grading.result import GradeCode
from dialogs.questions import get_question_type
from dialogs.state.records import ActivityKind, Verdict
from dialogs.views.notices import Notice


def test_wrong_option_stays_open_and_repeated_press_is_one_answer(learner):
    learner.send("/exercise ingredients")
    wrong_button = learner.find_button(
        "posterior" if learner.correct_answer == "prior" else "prior"
    )
    assert learner.press(wrong_button).codes == [GradeCode.INCORRECT]
    assert learner.press(wrong_button).codes == [Notice.REPEATED_OPTION]
    assert learner.send(learner.correct_answer).codes == [GradeCode.CORRECT]
    verdicts = [record.verdict for record in learner.list_records(ActivityKind.ANSWER)]
    assert verdicts == [Verdict.WRONG, Verdict.RIGHT]


def test_option_of_previous_part_is_stale(learner):
    learner.send("/exercise ingredients")
    button = learner.find_button(learner.correct_answer)
    assert learner.press(button).codes == [GradeCode.CORRECT]
    assert learner.press(button).codes == [Notice.STALE_BUTTON]


@pytest.mark.parametrize(
    ("item_id", "value"),
    [
        ("ingredients", "3"),
        ("ingredients", "-1"),
        ("workflow", "6"),
        ("prior-weight", "+6"),
        ("prior-weight", ""),
        ("manager", "0"),
    ],
)
def test_unknown_option_value_is_rejected(learner, item_id, value):
    learner.send(f"/exercise {item_id}")
    turn = learner.send_callback_data(f"!{PressOption(value).encode()}")
    assert (turn.codes, turn.result.changes) == ([Notice.UNKNOWN_OPTION], [])


@pytest.mark.parametrize(
    ("command", "is_shuffled"), [("/exercise which-way-round", True), ("/lesson belief", False)]
)
def test_exercise_options_are_shuffled_but_card_options_are_not(learner, command, is_shuffled):
    learner.send(command)
    views = [learner.view.with_changes(seed=seed) for seed in range(10)]
    orders = {tuple(get_question_type(view).list_labels(view)) for view in views}
    assert (len(orders) > 1) == is_shuffled
