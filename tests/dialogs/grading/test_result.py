import pytest

from dialogs.grading.result import GradeCode
from dialogs.questions.own_answers import grade_whole_answer
from dialogs.state.records import Verdict
from tests.support.formula_lesson import MANUAL_LESSON, load_lesson

# For each code: an exercise, messages whose last gets that code, and the recorded verdict.
SCENARIOS = {
    GradeCode.CORRECT: ("anxiety", ["0.75"], Verdict.RIGHT),
    GradeCode.FOLLOWS_FROM_OWN_VALUES: (
        "supplier",
        ["/steps", "0.061", "0.0305", "0.12", "0.254"],
        Verdict.RIGHT,
    ),
    GradeCode.MISCONCEPTION: ("anxiety", ["0.048"], Verdict.WRONG),
    GradeCode.REPEATED_ANSWER: ("delivery", ["45.18", "45.18"], Verdict.WRONG),
    GradeCode.INCORRECT: ("anxiety", ["0.5"], Verdict.WRONG),
    GradeCode.TOO_FEW_DIGITS: ("anxiety", ["0.7"], Verdict.RETRY),
    GradeCode.ROUNDING_ERROR: ("anxiety", ["0.753"], Verdict.RETRY),
    GradeCode.SWAPPED_PARTS: ("supplier", ["0.223"], Verdict.RETRY),
    GradeCode.MISCALCULATION: ("anxiety", ["48+16 = 54\n48/54 = 0.889"], Verdict.RETRY),
    GradeCode.STEP_CONFIRMED: ("anxiety", ["so far I have 0.064"], None),
    GradeCode.STEP_REJECTED: ("anxiety", ["so far I have 0.074"], Verdict.RETRY),
    GradeCode.PARSE_FAILURE: ("anxiety", ["3/0"], Verdict.RETRY),
    GradeCode.OUT_OF_RANGE: ("anxiety", ["75"], Verdict.RETRY),
    GradeCode.TOO_MANY_VALUES: ("anxiety", ["0.6, 0.75, 0.25"], Verdict.RETRY),
    GradeCode.UNMATCHED_LABEL: ("supplier", ["average 0.245"], Verdict.RETRY),
    GradeCode.UNMATCHED_OPTION: ("ingredients", ["the prior or the posterior"], Verdict.RETRY),
    GradeCode.INCOMPLETE_ORDER: ("workflow", ["a b"], Verdict.RETRY),
    GradeCode.STEP_FORMULA: ("guessing", ["total = p + (1-p)/m"], Verdict.RETRY),
    GradeCode.MALFORMED_FORMULA: ("guessing", ["p/(m"], Verdict.RETRY),
    GradeCode.UNKNOWN_NAME: ("guessing", ["p/q"], Verdict.RETRY),
    GradeCode.NUMBER_FOR_FORMULA: ("guessing", ["0.857"], Verdict.RETRY),
    GradeCode.UNDEFINED_FORMULA: ("guessing", ["p/0"], Verdict.RETRY),
    GradeCode.TEXT_TOO_SHORT: ("manager", ["small sample"], Verdict.RETRY),
    GradeCode.TEXT_TOO_LONG: ("manager", ["word " * 400], Verdict.RETRY),
    GradeCode.LATE_CORRECTION: ("supplier", ["0.245", "I meant 0.244"], Verdict.RETRY),
    GradeCode.TEXT_SAVED: ("manager", ["Forty parts is a small sample."], None),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """The built-in lessons, and one that has a symbolic part."""
    return load_lesson(tmp_path_factory.mktemp("lessons"), MANUAL_LESSON)


def test_step_as_whole_answer_is_incomplete(learner):
    learner.send("/exercise anxiety")
    result, _ = grade_whole_answer(learner.view, "so far I have 0.064")
    assert (result.code, result.verdict) == (GradeCode.INCOMPLETE_ANSWER, Verdict.RETRY)


# Only the `answer` of /solve, which is not recorded, can be incomplete.
@pytest.mark.parametrize("code", [c for c in GradeCode if c is not GradeCode.INCOMPLETE_ANSWER])
def test_every_grade_code_is_produced_with_its_verdict(learner, code):
    item_id, texts, expected_verdict = SCENARIOS[code]
    assert learner.send_all(f"/exercise {item_id}", *texts).codes == [code]
    last_text = texts[-1].strip()
    record = [record for record in learner.list_records() if record.text == last_text][-1]
    assert record.verdict == expected_verdict
    assert len(learner.attempt.missed_parts) == (1 if expected_verdict == Verdict.WRONG else 0)
