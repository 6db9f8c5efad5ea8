"""Working in a private chat and in a round: what it costs, records and reveals."""

import pytest

from content.grammar.errors import ParseErrorCode
from content.misconceptions import ARITHMETIC
from dialogs.grading.result import GradeCode
from dialogs.grading.working.findings import FaultKind
from dialogs.questions.numeric import NumericQuestion
from dialogs.questions.rounds import grade_round_answer
from dialogs.state import AttemptMode
from dialogs.state.records import ActivityKind, Verdict
from dialogs.views.questions import get_renderer
from tests.dialogs.grading.working.corpus import grade_text, open_exercise

MISCALCULATED = "48+16 = 54\n48/54 = 0.889"


def test_miscalculation_is_recorded_but_is_no_miss_and_steers_no_practice(learner):
    learner.send_all("/exercise anxiety", MISCALCULATED)
    (record,) = learner.list_records(ActivityKind.ANSWER)
    assert (record.verdict, record.misconceptions) == (Verdict.RETRY, (ARITHMETIC,))
    assert learner.attempt.missed_parts == learner.attempt.candidate_misconceptions == ()
    learner.send("0.75")
    assert learner.progress.recent_misconceptions == ()


def test_steps_lead_to_answer_at_no_cost(learner):
    learner.send("/exercise anxiety")
    for text, next_name in [("0.6*0.08 = 0.048", "product_men"), ("0.016", "total"), ("6.4%", "")]:
        assert learner.send(text).codes == [GradeCode.STEP_CONFIRMED]
        assert learner.attempt.prompted_step == next_name
    assert learner.send("0.75").codes == [GradeCode.CORRECT]
    assert not learner.attempt.used_help
    assert learner.attempt.missed_parts == ()


def test_wrong_reply_to_prompted_step_is_help_and_no_miss(learner):
    turn = learner.send_all("/exercise anxiety", "0.6*0.08 = 0.048", "0.017")
    assert turn.codes == [GradeCode.STEP_REJECTED]
    assert (learner.attempt.used_help, learner.attempt.missed_parts) == (True, ())


@pytest.mark.parametrize("text", ["0.6", "4%"])
def test_input_in_reply_to_prompted_step_leaves_attempt_unchanged(learner, text):
    learner.send_all("/exercise anxiety", "0.6*0.08 = 0.048")
    attempt = learner.attempt
    assert learner.send(text).codes == [GradeCode.STEP_REJECTED]
    assert learner.attempt == attempt


def test_fault_in_lone_number_quotes_whole_line(course):
    result = grade_text(open_exercise(course, "beat-the-target"), "Beta(21, 171)")
    assert [(fault.text, fault.value) for fault in result.faults] == [("Beta(21, 171)", 171)]


def test_answer_is_accepted_in_place_of_prompted_step(learner):
    assert learner.send_all("/exercise anxiety", "0.6*0.08", "0.75").codes == [GradeCode.CORRECT]


def test_guided_steps_continue_from_confirmed_step(learner):
    learner.send_all("/exercise delivery", "total precision = 0.2847", "/steps")
    assert learner.attempt.step_name == "weight"


@pytest.mark.parametrize(
    "template",
    [
        *("so far I have {}", "is my likelihood {} right?", "total = {}", "so far {}*1 = {}"),
        *("so far: 0.048 and {}", "so far 0.6*0.08 = 0.048, then {}", "first step: {} + 0.016"),
    ],
)
@pytest.mark.parametrize("value", ["0.75", "0.25"])
def test_step_claim_does_not_test_asked_value(course, template, value):
    view = open_exercise(course, "anxiety")
    responses = []
    for number in (value, "0.71"):
        result = grade_text(view, template.replace("{}", number))
        text = get_renderer(view).render_feedback(view, result).text
        responses.append((result.code, text.replace(number, "{}")))
    assert responses[0] == responses[1]


def test_rejected_value_can_be_sent_as_answer(learner):
    (action, *_) = learner.send_all("/exercise anxiety", "so far I have 0.75").actions
    assert learner.press(action).codes == [GradeCode.CORRECT]


@pytest.mark.parametrize(
    ("text", "expected_code"),
    [
        ("after much head-scratching, 0.064 came out", GradeCode.STEP_CONFIRMED),
        ("after much head-scratching, 0.75 came out", GradeCode.STEP_REJECTED),
        ("after much head-scratching", None),
    ],
)
def test_grade_step_claim(course, text, expected_code):
    view = open_exercise(course, "anxiety")
    assert not grade_text(view, text).is_step
    result = NumericQuestion().grade_step_claim(view, text)
    assert (result and result.code) == expected_code


@pytest.mark.parametrize(
    ("item_id", "text", "expected"),
    [
        ("anxiety", "0.6*0.8/(0.6*0.8+0.016)", [(FaultKind.UNEXPLAINED_NUMBER, 1, 0.8)]),
        ("ballot", "0.25*0.2 = 0.05\n0.075/0.125", [(FaultKind.MISPLACED_NUMBER, 1, 0.2)]),
        ("anxiety", "0.048+0.016 = 0.064\n0.048/0.046", [(FaultKind.MISCOPY, 2, 0.046)]),
        (
            "anxiety",
            "0.6*0.08 = 0.058\n0.058/0.016 = 3.625",
            [(FaultKind.FALSE_EQUATION, 1, None), (FaultKind.METHOD, 2, None)],
        ),
    ],
)
def test_faults(course, item_id, text, expected):
    faults = grade_text(open_exercise(course, item_id), text).faults
    assert [(fault.kind, fault.line_number, fault.value) for fault in faults] == expected


@pytest.mark.parametrize(
    ("item_id", "calculation", "value", "expected"),
    [
        ("guessers", "0.2*0.5/(0.2*0.5 + 0.6*0.8 + 0.2*1)", "0.128", "seen-once"),
        ("all-clear", "0.4*0.3/(0.6*0.9)", "0.222", "odds"),
        ("all-clear", "0.4*0.3/(0.4*0.3 + 0.6*0.7)", "0.222", "sensitivity-for-specificity"),
        ("two-negatives", "0.25*0.8/(0.75*0.4 + 0.25*0.8)", "0.4", "complement"),
        ("clear-morning", "0.6*0.2/(0.6*0.2 + 0.4*0.7)", "0.3", "priors-swapped"),
    ],
)
def test_expression_settles_shared_value(course, item_id, calculation, value, expected):
    view = open_exercise(course, item_id)
    assert len(grade_text(view, value).misconceptions) > 1
    assert grade_text(view, f"{calculation} = {value}").misconceptions == (expected,)


@pytest.mark.parametrize(
    ("item_id", "text", "expected_code", "expected_values"),
    [
        ("anxiety", "64 out of 16", GradeCode.OUT_OF_RANGE, [64, 16]),
        ("anxiety", "60 out of 40", GradeCode.OUT_OF_RANGE, [60, 40]),
        ("screening", "98/805", GradeCode.MISCONCEPTION, [98, 805]),
        ("anxiety", "13/17", GradeCode.INCORRECT, []),
    ],
)
def test_counts_of_wrong_ratio_are_identified(
    course, item_id, text, expected_code, expected_values
):
    result = grade_text(open_exercise(course, item_id), text)
    assert result.code is expected_code
    assert [count.value for count in result.count_meanings] == expected_values


@pytest.mark.parametrize(
    ("text", "expected_code", "expected_echo"),
    [
        ("0.6*0.08 = 0.048\n0.048/0.064 = 0.75", GradeCode.CORRECT, "0.750"),
        ("0.6*0.08/0.5 = 0.75", GradeCode.MISCALCULATION, "0.750"),
        ("0.6*0.08 = 0.048", GradeCode.MISCONCEPTION, "0.048"),
        ("0.048/0.064 = 0.75\n0.016/0.064 = 0.25", GradeCode.MISCONCEPTION, "0.250"),
    ],
)
def test_round_takes_last_value_of_working(course, text, expected_code, expected_echo):
    view = open_exercise(course, "anxiety").with_changes(mode=AttemptMode.ROUND)
    result = grade_round_answer(view, text)
    assert (result.code, result.normalized_answer) == (expected_code, expected_echo)


def test_round_says_nothing_of_steps_or_counts(course):
    view = open_exercise(course, "anxiety").with_changes(mode=AttemptMode.ROUND)
    assert not grade_round_answer(view, "so far I have 0.064").is_step
    assert not grade_round_answer(view, "48 out of 16").count_meanings


@pytest.mark.parametrize(
    ("template", "expected_code"),
    [
        ("0.6*0.08/0 = {}", ParseErrorCode.DIVISION_BY_ZERO),
        ("0.6*0.08/0, which is about {}", ParseErrorCode.DIVISION_BY_ZERO),
        ("0.048/0 = 0.064\n0.048/0.064 = {}", ParseErrorCode.DIVISION_BY_ZERO),
        ("sqrt(-1) = {}", ParseErrorCode.NOT_REAL),
        ("9^9^9^9 = {}", ParseErrorCode.OVERFLOW),
        ("0.6*/0.08 = {}", ParseErrorCode.INVALID_SYNTAX),
        ("0.6*0.08/ = {}", ParseErrorCode.INVALID_SYNTAX),
        ("0.6*0.08/0.5) = {}", ParseErrorCode.UNBALANCED_BRACKETS),
    ],
)
def test_equation_without_value_is_not_graded(course, template, expected_code):
    view = open_exercise(course, "anxiety")
    for value in ("0.75", "0.71"):
        assert grade_text(view, template.format(value)).parse_failure.code is expected_code


@pytest.mark.parametrize(
    ("item_id", "text", "expected_code"),
    [
        ("anxiety", "top = 0.048\nbottom = 0.57\ntop/bottom = 0.75", GradeCode.MISCALCULATION),
        ("next-visitor", "a = 2, b = 8\n2+7 = 9\na/(a+b) = 0.3462", GradeCode.CORRECT),
    ],
)
def test_only_name_of_true_value_may_be_reused(course, item_id, text, expected_code):
    assert grade_text(open_exercise(course, item_id), text).code is expected_code


@pytest.mark.parametrize(
    ("spread", "expected_code"),
    [
        ("1.87", GradeCode.CORRECT),
        ("1.87^2", GradeCode.CORRECT),
        ("3.51", GradeCode.STEP_CONFIRMED),
        ("2.5", GradeCode.INCORRECT),
    ],
)
def test_normal_notation_answers_sd(course, spread, expected_code):
    view = open_exercise(course, "delivery", ["45.18"])
    assert grade_text(view, f"N(45.18, {spread})").code is expected_code
