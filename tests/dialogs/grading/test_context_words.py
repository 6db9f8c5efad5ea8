import pytest

from dialogs.actions.learning import PressOption
from dialogs.grading.context_words import get_context_words
from dialogs.grading.result import GradeCode
from dialogs.state.records import ActivityKind


def test_input_name_is_included_only_if_asked_for(learner):
    learner.send("/exercise supplier")
    words = get_context_words(learner.view)
    assert {"good", "poor", "supplier"} <= words
    assert words.isdisjoint({"prior", "total"})
    learner.send("/exercise bold-banner")
    assert "weight" in get_context_words(learner.view)


@pytest.mark.parametrize(("value", "is_correct"), [("0.750", True), ("0.123", False)])
def test_offered_value_is_graded_only_when_confirmed(learner, value, is_correct):
    turn = learner.send_all("/exercise anxiety", f"no es {value}")
    assert turn.codes == [GradeCode.PARSE_FAILURE]
    assert PressOption(value) in turn.actions
    assert not any(record.is_first_outcome for record in learner.list_records(ActivityKind.ANSWER))
    assert (learner.press(PressOption).codes == [GradeCode.CORRECT]) is is_correct
    assert learner.list_records(ActivityKind.ANSWER)[-1].is_first_outcome
