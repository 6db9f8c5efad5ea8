"""What a label says about its number. The expected codes are model-labelled."""

import pytest

from dialogs.actions.learning import PressOption
from dialogs.grading.result import GradeCode


@pytest.mark.parametrize(
    ("part", "template", "correct_value"),
    [
        ("anxiety", "P(man) = {}", "0.75"),
        ("anxiety", "man: {}", "0.75"),
        ("anxiety", "male: {}", "0.75"),
        ("anxiety", "P(not woman) = {}", "0.75"),
        ("anxiety", "P(¬W|A) = {}", "0.75"),
        ("anxiety", "P(W') = {}", "0.75"),
        ("anxiety", "P(M|A) = {}", "0.75"),
        ("anxiety", "P(A|W) = {}", "0.75"),
        ("anxiety", "P(man|anxiety) = {}", "0.75"),
        ("anxiety", "P(anxiety) = {}", "0.75"),
        ("fans", "P(Packers) = {}", "0.231"),
        ("second-test", "healthy: {}", "0.322"),
        ("second-test", "P(not ill) = {}", "0.322"),
    ],
)
def test_contradicting_label_is_refused_whatever_its_value(
    learner, answer_part, part, template, correct_value
):
    for value in (correct_value, "0.2501", "0.713"):
        assert answer_part(part, template.format(value)).codes == [GradeCode.UNMATCHED_LABEL]
        assert (learner.attempt.completed_parts, learner.attempt.missed_parts) == ((), ())


@pytest.mark.parametrize("label", ["P(man)", "P(not woman)", "men"])
def test_calculation_under_a_rivals_name_is_refused(answer_part, label):
    turn = answer_part("anxiety", f"{label} = 0.048/0.064 = 0.75")
    assert turn.codes == [GradeCode.UNMATCHED_LABEL]


@pytest.mark.parametrize(
    "text", ["variance = 1.87", "precision = 1.87", "variance = 3.5", "N(45.18, 3.5)"]
)
def test_another_measure_of_spread_is_not_an_answer(learner, answer_part, text):
    answer_part("delivery 2", text)
    assert (learner.attempt.completed_parts, learner.attempt.missed_parts) == ((0,), ())


@pytest.mark.parametrize("value", ["75%", "90%"])
@pytest.mark.parametrize(
    "template", ["Confidence: {}", "battery: {}", "wifi = {}", "the probability of guessing is {}"]
)
def test_unrelated_label_needs_confirmation(learner, answer_part, template, value):
    turn = answer_part("anxiety", template.format(value))
    assert PressOption(value) in turn.actions
    assert (learner.attempt.completed_parts, learner.attempt.missed_parts) == ((), ())


@pytest.mark.parametrize(
    ("part", "text"),
    [
        ("anxiety", "P(W|A) = 0.75"),
        ("anxiety", "P(H|E) = 0.75"),
        ("anxiety", "P(A|B) = 0.75"),
        ("anxiety", "P(not man) = 0.75"),
        ("anxiety", "female: 0.75"),
        ("anxiety", "final answer: 0.75"),
        ("anxiety", "awnser: 0.75"),
        ("anxiety", "Bayes: 0.75"),
        ("anxiety", "sorry I meant: 0.75"),
        ("anxiety", "the probability of a woman is 0.75"),
        ("anxiety", "0.75 woman, 0.25 man"),
        ("fans", "P(Bears) = 0.231"),
        ("fans", "P(B | no logo) = 0.231"),
        ("second-test", "32.2% ill, 67.8% healthy"),
        ("second-test", "P(H|+) = 0.322"),
        ("second-test", "P(disease) = 0.322"),
        ("second-test", "not healthy: 0.322"),
        ("delivery 2", "standard deviation: 1.87"),
        ("delivery 2", "uncertainty: 1.87"),
    ],
)
def test_label_for_the_asked_value_needs_no_confirmation(answer_part, part, text):
    assert answer_part(part, text).codes == [GradeCode.CORRECT]
