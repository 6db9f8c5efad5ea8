import pytest

from dialogs.actions.learning import Calculate
from dialogs.grading.result import GradeCode
from dialogs.state.records import ActivityKind, HelpKind


@pytest.mark.parametrize(
    ("text", "expected_value"),
    [
        ("calc 3 of 50 at 2%", "0.0606697"),
        ("/calc 0.030335/0.12401", "0.244617"),
        ("/calc beta(40, 2060) above 2%", "0.357485"),
        ("/calc beta(40,2060) quantile 5%", "0.014416"),
        ("/calc 3 of 1000000 at 2%", "e-8762"),
    ],
)
def test_calculation_is_never_an_answer(learner, text, expected_value):
    assert expected_value in learner.send_all("/exercise supplier", text).text
    _, record = learner.list_records()
    assert (record.kind, record.part) == (ActivityKind.HELP, HelpKind.CALCULATOR)
    assert not record.used_help


def test_failed_calculation_records_nothing(learner):
    turn = learner.send_all("/exercise supplier", "/calc 9^9^9^9")
    assert "=" not in turn.text
    assert [record.kind for record in learner.list_records()] == [ActivityKind.OPENED]


def test_only_first_expression_after_opening_is_a_calculation(learner):
    learner.send("/exercise anxiety")
    learner.press(Calculate)
    turn = learner.send("0.6*0.08")
    assert turn.codes == []
    assert turn.contains_numbers("0.048")
    assert learner.send("0.048/0.064").codes == [GradeCode.CORRECT]


@pytest.mark.parametrize("text", ["0.75", "0.048/0.064 = 0.75"])
def test_stated_result_after_opening_is_an_answer(learner, text):
    assert learner.send_all("/exercise anxiety", "/calc", text).codes == [GradeCode.CORRECT]


def test_call_with_named_argument_after_opening_is_a_calculation(learner):
    turn = learner.send_all("/exercise anxiety", "/calc", "pnorm(1, sd=2)")
    assert turn.codes == []
    assert turn.contains_numbers("0.691462")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("normal(0, 1) below 0.6745", GradeCode.CORRECT),
        ("P = pnorm(0.6745, sd=1) = 0.75", GradeCode.CORRECT),
        ("beta(3, 1) above beta(1, 1)", GradeCode.CORRECT),
        ("beta(1, 1) above 1/4", GradeCode.CORRECT),
        ("normal(0, 1) below 0.3", GradeCode.INCORRECT),
        ("normal(0, -1) below 0.3", GradeCode.PARSE_FAILURE),
    ],
)
def test_distribution_call_is_graded_by_value(learner, text, code):
    assert learner.send_all("/exercise anxiety", text).codes == [code]
