import pytest

from dialogs.actions.learning import Continue, EditExplanation
from dialogs.grading.result import GradeCode
from dialogs.state.records import ActivityKind
from dialogs.views.notices import Notice

FIRST_TEXT, SECOND_TEXT = "Forty parts is a small sample.", "An average supplier can be unlucky."


@pytest.fixture
def editor(learner):
    """A learner who has been asked for a new explanation."""
    learner.send_all("/exercise manager", FIRST_TEXT)
    learner.solve_item()
    assert learner.press(EditExplanation).codes == [Notice.SEND_NEW_EXPLANATION]
    return learner


def list_explanations(learner):
    return [(each.text, each.verdict) for each in learner.list_records(ActivityKind.EXPLANATION)]


def test_edit_records_valid_explanation(editor):
    assert editor.send("small sample").codes == [GradeCode.TEXT_TOO_SHORT]
    assert editor.send(SECOND_TEXT).codes == [Notice.EXPLANATION_SAVED]
    assert list_explanations(editor) == [(FIRST_TEXT, None), (SECOND_TEXT, None)]
    assert editor.chat_state.subdialog is None


def test_cancelled_edit_keeps_explanation(editor):
    editor.press(Continue)
    editor.send(SECOND_TEXT)
    assert list_explanations(editor) == [(FIRST_TEXT, None)]


def test_edit_without_explanation_is_stale(learner):
    learner.send("/exercise anxiety")
    assert learner.send_callback_data("!rewrite").codes == [Notice.STALE_BUTTON]
