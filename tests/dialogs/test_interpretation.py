import pytest

from dialogs.grading.result import GradeCode
from dialogs.parsing.intent_types import Topic
from dialogs.state.records import ActivityKind
from tests.support.dialog_harness import DialogHarness


@pytest.mark.parametrize(
    "text", ["idk", "I'm stuck", "no idea", "help", "how do I do this?", "??", "im 100% lost"]
)
def test_help_request_gets_hint_and_is_not_a_miss(learner, text):
    assert learner.send_all("/exercise fans", text).codes == [Topic.HINT]
    assert (learner.attempt.hint_count, learner.attempt.missed_parts) == (1, ())


@pytest.mark.parametrize(
    ("texts", "expected_code"),
    [
        (["/exercise anxiety", "I was confused but it's 0.75"], GradeCode.CORRECT),
        (["/exercise anxiety", "not sure, 0.5"], GradeCode.INCORRECT),
        (["/exercise anxiety", "I meant 0.5"], GradeCode.INCORRECT),
        (["/exercise anxiety", "likelihood"], Topic.DEFINE),
        (["/exercise supplier", "0.245", "sorry I meant 0.244"], GradeCode.LATE_CORRECTION),
        (["/exercise supplier", "0.245", "0.9", "I meant 0.95"], GradeCode.INCORRECT),
        (["/exercise ingredients", "what is a prior?"], Topic.DEFINE),
        (
            ["/exercise manager", "One small sample should not leave us confused."],
            GradeCode.TEXT_SAVED,
        ),
    ],
)
def test_request_is_distinguished_from_answer(learner, texts, expected_code):
    assert learner.send_all(*texts).codes == [expected_code]


def test_definition_request_does_not_select_option(course, learner):
    turn = learner.send_all("/exercise ingredients", "what is a prior?")
    assert course.terms["prior"].meaning in turn.text
    assert (learner.attempt.completed_parts, learner.attempt.missed_parts) == ((), ())


@pytest.mark.parametrize(
    ("text", "command"),
    [
        ("can i skip this one", "/skip"),
        ("show me the answer", "/solution"),
        ("give me a hint please", "/hint"),
        ("repeat the question", "/next"),
    ],
)
def test_command_in_words_is_not_saved_as_explanation(course, text, command):
    def run_turn(message):
        return DialogHarness(course).create_user().send_all("/exercise manager", message).responses

    assert run_turn(text) == run_turn(command)


def test_short_question_is_not_saved_as_explanation(learner):
    turn = learner.send_all("/exercise manager", "what do you mean by that?")
    assert (turn.codes, learner.attempt.hint_count) == ([Topic.REPHRASE], 0)
    assert learner.list_records(ActivityKind.EXPLANATION) == []


def test_yes_accepts_single_suggestion(learner):
    assert learner.send_all("/exercise anxiety", "75", "yes").codes == [GradeCode.CORRECT]


def test_yes_selects_none_of_several_suggestions(learner):
    turn = learner.send_all("/exercise delivery", "45.18", "1,874", "yes")
    assert turn.codes == [GradeCode.PARSE_FAILURE]
