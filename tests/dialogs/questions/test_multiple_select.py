import pytest

from dialogs.actions.learning import PressOption
from dialogs.grading.result import GradeCode
from dialogs.questions.base import CHECK_OPTION
from dialogs.responses import EditMessage
from dialogs.views.notices import Notice

TRUE_STATEMENTS = ("For any number", "With 4 trips", "A vaguer prior")
CHECK = PressOption(CHECK_OPTION)


@pytest.fixture
def true_indexes(learner):
    """The display indexes of the true statements, in the newly opened exercise `prior-weight`."""
    lines = learner.send("/exercise prior-weight").text.splitlines()
    return [int(line[0]) - 1 for line in lines if line[3:].startswith(TRUE_STATEMENTS)]


def test_pressed_selection(learner, true_indexes):
    first, *others = true_indexes
    assert learner.press(CHECK).codes == [Notice.EMPTY_SELECTION]
    learner.press(PressOption(f"+{first}"))
    assert isinstance(learner.press(PressOption(f"+{first}")).responses[-1], EditMessage)
    assert learner.attempt.selection == (first,)
    assert learner.press(CHECK).codes == [GradeCode.INCORRECT]
    for index in others:
        learner.press(PressOption(f"+{index}"))
    assert learner.press(CHECK).codes == [GradeCode.CORRECT]


def test_deselect_removes_statement(learner):
    learner.send("/exercise prior-weight")
    for value in ("+0", "+1", "-0"):
        learner.press(PressOption(value))
    assert learner.attempt.selection == (1,)


def test_typed_selection(learner, true_indexes):
    assert learner.send("1 2 3 4 5 6").codes == [GradeCode.INCORRECT]
    assert learner.attempt.selection == (0, 1, 2, 3, 4, 5)
    assert learner.send("7").codes == [GradeCode.UNMATCHED_OPTION]
    turn = learner.send(" ".join(str(index + 1) for index in true_indexes))
    assert turn.codes == [GradeCode.CORRECT]
