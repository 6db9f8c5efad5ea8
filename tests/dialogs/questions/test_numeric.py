import pytest

from dialogs.actions.learning import ConfirmMisconception, PressOption, StartGuidedSteps
from dialogs.grading.result import GradeCode
from dialogs.state.records import ActivityKind


def list_suggestions(turn):
    return [action.value for action in turn.actions if isinstance(action, PressOption)]


def test_unexplained_answer_gets_no_diagnosis(learner):
    turn = learner.send_all("/exercise supplier", "0.9")
    (record,) = learner.list_records(ActivityKind.ANSWER)
    assert turn.codes == [GradeCode.INCORRECT]
    assert (record.part, record.expected_answer) == ("posterior_good", "0.245")
    assert record.misconceptions == ()
    assert StartGuidedSteps() in turn.actions
    assert ConfirmMisconception() not in turn.actions


def test_swap_is_forgiven_once_and_never_named(learner):
    turn = learner.send_all("/exercise supplier", "0.223")
    assert turn.codes == [GradeCode.SWAPPED_PARTS]
    assert "poor" not in turn.text
    assert learner.send("0.223").codes == [GradeCode.MISCONCEPTION]


@pytest.mark.parametrize(
    ("text", "expected_code"), [("32.2", GradeCode.CORRECT), ("90", GradeCode.INCORRECT)]
)
def test_percent_suggestion_is_independent_of_correctness(learner, text, expected_code):
    assert list_suggestions(learner.send_all("/exercise second-test", text)) == [f"{text}%"]
    assert learner.press(PressOption).codes == [expected_code]


@pytest.mark.parametrize("text", ["101", "-5", "120%", "64/2"])
def test_no_percent_suggestion_where_it_cannot_apply(learner, text):
    turn = learner.send_all("/exercise second-test", text)
    assert (turn.codes, list_suggestions(turn)) == ([GradeCode.OUT_OF_RANGE], [])


def test_ambiguous_separator_suggests_both_values(learner):
    turn = learner.send_all("/exercise delivery", "45.18", "1,874")
    assert set(list_suggestions(turn)) == {"1.874", "1874"}
    assert learner.press(PressOption("1.874")).codes == [GradeCode.CORRECT]


def test_suggestion_too_long_for_callback_data_is_dropped(learner):
    turn = learner.send_all("/exercise delivery", "1,874" + "+1" * 30)
    assert (turn.codes, list_suggestions(turn)) == ([GradeCode.PARSE_FAILURE], [])


def test_expression_value_is_echoed(learner):
    assert learner.send_all("/exercise anxiety", "0.6 x 0.08").contains_numbers("0.048")
    assert learner.send("0.048/(0.048+0.01601)").contains_numbers("0.750", "0.74988")


def test_accepted_part_is_echoed_when_next_is_wrong(learner):
    turn = learner.send_all("/exercise supplier", "0.2446, 0.9")
    assert turn.contains_numbers("0.245")
    assert not turn.contains_numbers("0.223")
    assert learner.attempt.part_index == 1


@pytest.mark.parametrize(
    ("texts", "expects_offer"),
    [
        (["0.248", "0.249"], False),
        (["0.248", "0.249", "0.242"], True),
        (["0.248", "0.249", "0.9", "0.242"], False),
    ],
)
def test_third_consecutive_near_miss_offers_guided_steps(learner, texts, expects_offer):
    learner.send_all("/exercise supplier", *texts, "yes")
    assert bool(learner.attempt.step_name) == expects_offer
