import pytest

from dialogs.grading.result import GradeCode
from dialogs.parsing.intent_types import Topic
from dialogs.questions.free_text import FreeTextQuestion, validate_explanation
from dialogs.state.records import ActivityKind

EXPLANATION = "Luck <b>happens</b> & 40 is few"


@pytest.mark.parametrize(
    ("text", "expected_code"),
    [
        ("it is luck", None),
        ("unrepresentative sample", GradeCode.TEXT_TOO_SHORT),
        ("四十个零件是一个很小的样本", None),
        ("运气", GradeCode.TEXT_TOO_SHORT),
        ("a " * 750, None),
        ("a " * 750 + "a", GradeCode.TEXT_TOO_LONG),
    ],
    ids=lambda value: str(value)[:25],
)
def test_validate_explanation(text, expected_code):
    assert validate_explanation(text) == expected_code


def test_explanation_is_saved_ungraded_and_shown_with_model_answer(learner):
    assert learner.send_all("/exercise manager", "idk").codes == [Topic.HINT]
    assert learner.send(EXPLANATION).codes == [GradeCode.TEXT_SAVED]
    turn, view = learner.solve_item(), learner.view
    (record,) = learner.list_records(ActivityKind.EXPLANATION)
    assert (record.text, record.verdict) == (EXPLANATION, None)
    assert EXPLANATION in turn.text
    assert view.render_plain(view.item.spec.model_answer) in turn.text


def test_missed_idea_returns_last_with_two_other_questions(learner):
    question = FreeTextQuestion()
    learner.send_all("/exercise manager", EXPLANATION)
    first_choice, labels = question.get_choice(learner.view), question.list_labels(learner.view)
    labels.remove(learner.correct_answer)
    assert learner.send(labels[0]).codes == [GradeCode.INCORRECT]
    for expected_part_index in (2, 3):
        assert learner.attempt.part_index == expected_part_index
        turn = learner.send(learner.correct_answer)
    assert learner.attempt.part_index == 1
    assert learner.view.render_plain(first_choice.prompt) not in turn.text
    second_choice = question.get_choice(learner.view)
    learner.send(learner.correct_answer)
    assert question.get_choice(learner.view) not in (first_choice, second_choice)
    learner.send(learner.correct_answer)
    assert learner.progress.solved == {"manager"}
