"""Expected codes and misconceptions, from figures that were computed without the models."""

from itertools import batched

import pytest

from dialogs.grading.result import GradeCode
from dialogs.state.records import ActivityKind, Verdict
from dialogs.views.feedback import VERDICT_SYMBOLS
from dialogs.views.misconceptions import get_method

ANSWERS_BY_CODE = {
    GradeCode.CORRECT: {
        "second-test": "0.321 0.322 0.323 46/143 32.2% 0,3217 276/858",
        "second-test 2": "0.878 0.879 2116/2407",
        "supplier": "0.244 0.245 .2446 24.5%",
        "supplier 2": "0.223 0.224",
        "delivery": "45.17 45.18",
        "delivery 2": "1.87 1.874",
        "anxiety": "0.75 75% 3/4 48/64 0.750",
        "ballot": "0.272 3/11",
        "fans": "0.230 3/13",
        "guessers": "0.079 25/317",
        "newsletter": "67 15+52",
    },
    GradeCode.PARSE_FAILURE: {"delivery 2": "1,874", "ballot": "3:11 3/0"},
    GradeCode.OUT_OF_RANGE: {
        "second-test": "32.2 -0.1 120%",
        "delivery": "4518%",
        "delivery 2": "-1.87",
        "anxiety": "75",
        "newsletter": "67.5 -67",
    },
    GradeCode.TOO_FEW_DIGITS: {
        "second-test": "0.32 0.3",
        "second-test 2": "0.88 0.87",
        "supplier": "0.24",
        "supplier 2": "0.22",
        "delivery": "45",
        "delivery 2": "1.9",
        "anxiety": "0.7",
        "ballot": "27%",
        "fans": "0.23",
        "guessers": "0.08",
    },
    GradeCode.SWAPPED_PARTS: {
        "second-test": "0.879 0.88",
        "supplier": "0.223 0.224",
        "delivery": "1.87",
        "newsletter": "113",
    },
    GradeCode.MISCONCEPTION: {
        "second-test": "0.315",
        "second-test 2": "0.322",
        "supplier": "0.222",
        "supplier 2": "0.2 0.245",
        "ballot": "0.275",
        "fans": "0.273",
        "guessers": "0.068",
        "newsletter": "15 52 93",
    },
    GradeCode.REPEATED_ANSWER: {"second-test 2": "0.321", "delivery 2": "45.18"},
    GradeCode.ROUNDING_ERROR: {
        "second-test": "0.326 0.307 0.333",
        "second-test 2": "0.882 0.868 0.864 0.886",
        "supplier": "0.248 0.25 0.242 0.254",
        "supplier 2": "0.231 0.218 0.215",
        "delivery": "45.27 45.10 45.34 46.43",
        "delivery 2": "1.82 1.89",
        "anxiety": "0.714 0.800 0.752 0.755",
        "ballot": "0.286 0.268",
        "fans": "0.242 0.227",
        "guessers": "0.076 0.082",
    },
    GradeCode.INCORRECT: {
        "second-test": "0.5 0",
        "supplier": "0.4",
        "delivery": "50",
        "anxiety": "0.5 0.756",
        "newsletter": "66 68 135*0.5",
    },
}

COMMON_MISCONCEPTIONS = (
    "prior-only",
    "likelihood-only",
    "not-rescaled",
    "prior-ignored",
    "complement",
    "evidence-only",
)
# One answer for each of COMMON_MISCONCEPTIONS.
COMMON_MISCONCEPTION_ANSWERS = {
    "supplier": ".5 .061 .030 .145 .755 .124",
    "supplier 2": ".2 .139 .028 .331 .777 .124",
    "second-test": ".03 .92 .028 .939 .678 .086",
    "second-test 2": ".03 .846 .296 .996 .121 .337",
    "anxiety": ".6 .08 .048 .667 .25 .064",
    "ballot": ".75 .1 .075 .111 .727 .275",
    "fans": ".1 .75 .075 .5 .769 .325",
    "guessers": ".2 .25 .05 .132 .921 .634",
}
# Pairs of an answer and its misconception.
OTHER_MISCONCEPTION_ANSWERS = {
    "supplier": """.222 rate-as-likelihood .523 hypothesis-left-out .638 at-most-k
        .271 wrong-exponent .532 other-hypothesis 3/50 observed-rate""",
    "supplier 2": """.444 rate-as-likelihood .477 hypothesis-left-out .065 at-most-k
        .192 wrong-exponent .532 other-hypothesis .755 one-minus-a-rival .066 unweighted-total
        .239 added .828 misses-ignored .501 at-least-k""",
    "second-test": """.029 specificity-as-false-alarm .262 sensitivity-for-specificity
        .267 rates-swapped .315 rival-not-weighted .868 percent-misplaced
        .860 likelihoods-subtracted .940 false-alarm-complement .350 prior-over-total .474 odds""",
    "second-test 2": """.029 specificity-as-false-alarm .804 sensitivity-for-specificity
        .810 rates-swapped .831 rival-not-weighted .990 percent-misplaced .322 no-update
        .103 posteriors-multiplied .643 posteriors-added .836 old-rival-kept .025 not-rescaled
        .317 specificity-as-false-alarm .540 at-least-one .304 power-for-one""",
    "delivery": """38 prior-only 47.2 data-only 42.6 plain-average 45.75 sd-for-variance
        44.01 weights-from-sds 40.83 n-forgotten 40.02 weights-swapped 46.72 sds-swapped
        43.12 n-rooted 46.89 n-squared""",
    "delivery 2": """4 prior-only 2.12 data-only 6 data-only 0.79 sd-for-variance
        1.18 weights-from-sds 3.33 n-forgotten 1.38 sds-swapped 3.51 variance-as-sd
        0.28 precision-as-sd 4.53 variances-added 6.29 sd-of-one-more""",
    "anxiety": ".571 priors-swapped .04803 not-rescaled",
    "ballot": ".6 opposite-missed .931 wrong-evidence .231 rival-likelihood-dropped",
    "fans": ".037 opposite-missed .103 opposite-for-one .273 hypothesis-left-out",
    "guessers": ".128 seen-once .068 power-for-one .115 hypothesis-left-out",
}
MISCONCEPTION_CASES = [
    *(
        (part, text, misconception)
        for part, row in COMMON_MISCONCEPTION_ANSWERS.items()
        for text, misconception in zip(row.split(), COMMON_MISCONCEPTIONS, strict=True)
    ),
    *(
        (part, text, misconception)
        for part, row in OTHER_MISCONCEPTION_ANSWERS.items()
        for text, misconception in batched(row.split(), 2, strict=True)
    ),
]


@pytest.mark.parametrize(
    ("part", "text", "expected_code"),
    [
        (part, text, code)
        for code, answers_by_part in ANSWERS_BY_CODE.items()
        for part, texts in answers_by_part.items()
        for text in texts.split()
    ],
)
def test_grade_number(learner, answer_part, part, text, expected_code):
    turn = answer_part(part, text)
    record = learner.list_records(ActivityKind.ANSWER)[-1]
    assert turn.codes == [expected_code]
    assert record.text == text
    assert turn.text.startswith(VERDICT_SYMBOLS[record.verdict])


@pytest.mark.parametrize(("part", "text", "expected_misconception"), MISCONCEPTION_CASES)
def test_misconception_is_diagnosed(learner, answer_part, part, text, expected_misconception):
    turn = answer_part(part, text)
    record = learner.list_records(ActivityKind.ANSWER)[-1]
    assert (turn.codes, record.verdict) == ([GradeCode.MISCONCEPTION], Verdict.WRONG)
    assert expected_misconception in record.misconceptions
    assert get_method(expected_misconception) in turn.text
    assert record.expected_answer not in turn.text


def test_wrong_group_takes_precedence_over_swap(learner):
    turn = learner.send_all("/exercise screening", "120/805", "98/120")
    assert turn.codes == [GradeCode.MISCONCEPTION]
    assert learner.attempt.candidate_misconceptions == ("wrong-group",)


@pytest.mark.parametrize(
    ("text", "expected_code"),
    [
        ("0.0606", GradeCode.CORRECT),
        ("0.061", GradeCode.CORRECT),
        ("0.060", GradeCode.TOO_FEW_DIGITS),
        ("2/33", GradeCode.CORRECT),
        ("0.06", GradeCode.TOO_FEW_DIGITS),
        ("0.02", GradeCode.MISCONCEPTION),
        ("0.0612", GradeCode.INCORRECT),
        ("6", GradeCode.OUT_OF_RANGE),
    ],
)
def test_grade_step_needs_two_significant_digits(learner, text, expected_code):
    """The step's value is 0.06067, and the observed rate is 0.06."""
    assert learner.send_all("/exercise supplier", "/steps", text).codes == [expected_code]


@pytest.mark.parametrize(
    ("text", "expected_code"),
    [("600", GradeCode.CORRECT), ("601", GradeCode.INCORRECT), ("0.6", GradeCode.OUT_OF_RANGE)],
)
def test_grade_step_needs_exact_count(learner, text, expected_code):
    assert learner.send_all("/exercise anxiety", "/steps", text).codes == [expected_code]
